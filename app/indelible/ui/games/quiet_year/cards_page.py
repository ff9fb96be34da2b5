"""The Quiet Year's cards: which Oracle, and how long a year."""

from random import Random
from typing import Literal

from indelible.cards.ages import AgeCard
from indelible.cards.decks import BUNDLED_KEYS
from indelible.cards.library import BOOKLET_KEY, LibraryEntry
from indelible.cards.oracle import FACES, Oracle, OracleCard
from indelible.games.core.protocol import Event
from indelible.games.quiet_year import dealing
from indelible.games.quiet_year.state import KEY, Year
from indelible.session.seen import seen_counts
from indelible.ui.games.library_cards_page import LibraryCardsPage, heading
from indelible.ui.widgets.card_face import CardFace, CardPassage
from indelible.ui.widgets.choosers import OneOf, Stepper
from indelible.ui.widgets.controls import Text
from indelible.ui.widgets.layouts import holding, row
from indelible.ui.widgets.screening import Screenable, oracle_choices
from indelible.world.words import count_of

LengthKind = Literal["full", "fleeting", "one-hour"]
LENGTHS: dict[LengthKind, str] = {"full": "A full year", "fleeting": "A fleeting year", "one-hour": "The one-hour game"}


class YearCards(LibraryCardsPage):
    screened_by = "choice"

    def __init__(self) -> None:
        super().__init__(KEY)
        self._kind = OneOf(LENGTHS, "full")
        self._aside = Stepper("Cards set aside", 4, 1, dealing.MOST_SET_ASIDE)
        self._kept = Stepper("Cards a season", 4, 3, 4)
        self._rows = {
            "fleeting": holding(row(Text("Cards of each suit set aside", wrap=False), self._aside, None)),
            "one-hour": holding(row(Text("Cards a season", wrap=False), self._kept, None)),
        }
        self._weeks = Text("", 15, "muted")
        for control in (self._kind, self._aside, self._kept):
            control.changed.connect(self.refresh)
        self.lay_out(early=(heading("The year’s length"), self._kind, *self._rows.values(), self._weeks, 6))

    @property
    def _oracle(self) -> Oracle:
        assert isinstance(self.library_entry.deck, Oracle)
        return self.library_entry.deck

    @property
    def _length(self) -> dealing.Length:
        return dealing.Length(self._kind.value, (self._kept if self._kind.value == "one-hour" else self._aside).value)

    def refresh(self) -> None:
        super().refresh()
        for kind, line in self._rows.items():
            line.setVisible(kind == self._kind.value)
        fewest, most = self._length.weeks
        short = self._kind.value == "one-hour"
        self._weeks.setText(
            f"{most} weeks, and dice fall by three each turn." if short else f"{fewest} to {most} weeks."
        )

    def flavour(self, entry: LibraryEntry) -> str:
        booklet = "The game as Avery Alder wrote it. Bring your own copy to read from."
        return booklet if entry.key == BOOKLET_KEY else super().flavour(entry)

    def sample_face(self, card: AgeCard | OracleCard) -> CardFace:
        assert isinstance(card, OracleCard)
        passages = [part for option in card.options for part in (CardPassage("", "or"), CardPassage(option.text))]
        return CardFace(str(card.face), card.face.season, card.face.season, tuple(passages[1:]), playing_card=card.face)

    def deck_credit(self, entry: LibraryEntry) -> str:
        if entry.key == BOOKLET_KEY:
            return "The app deals each card. You read its entry and do what it says, to the dice and the lists."
        missing = len(FACES) - len(entry.deck.cards)
        lacks = f" It lacks {count_of(missing, 'card')}: read any such from the booklet, or call for the weather."
        return (super().deck_credit(entry) + lacks * bool(missing)).strip()

    def screenables(self) -> list[Screenable]:
        return list(oracle_choices(Year(oracle=self._oracle)).values())

    def stacking(self) -> str:
        return dealing.instructions(self._length, published=self.library_entry.key not in BUNDLED_KEYS)

    def deal(self, chance: Random) -> Event:
        choices = list(oracle_choices(Year(oracle=self._oracle)))
        struck = [choices[at] for at in self.struck]
        by_hand = self.by_hand.isChecked()
        return dealing.deal(
            self._oracle,
            chance,
            self._length,
            shelf_key=self.library_entry.key,
            struck=struck,
            by_hand=by_hand,
            seen=seen_counts(),
        )
