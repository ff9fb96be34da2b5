"""The cards page of a game whose decks are in the library: a deck, screening, real cards and twists."""

from collections.abc import Sequence

from indelible.cards.ages import AgeCard
from indelible.cards.decks import BUNDLED_KEYS, introduction
from indelible.cards.library import LibraryEntry, list_decks
from indelible.cards.oracle import OracleCard
from indelible.cards.twists import Twist, bundled_twists
from indelible.games.core.table import Agreement
from indelible.ui.games.cards_page import CardsPage
from indelible.ui.games.deck_chooser import DeckChooser
from indelible.ui.widgets.card_face import CardFace
from indelible.ui.widgets.controls import Button, Switch, Text
from indelible.ui.widgets.layouts import Part, column, flowing, row
from indelible.ui.widgets.screening import Screenable, Screening, ruled_out, subjects_named


def _entries_by_key(game: str) -> dict[str, LibraryEntry]:
    """The bundled decks first."""
    return {entry.key: entry for entry in sorted(list_decks(game), key=lambda each: each.key not in BUNDLED_KEYS)}


def heading(text: str) -> Text:
    return Text(text, 25, "accent", serif=True)


class LibraryCardsPage(CardsPage):
    topic = "the deck, length, screening, real cards and twists"
    # What screening strikes.
    screened_by = "card"

    def __init__(self, game: str) -> None:
        super().__init__()
        self._game, self._entries = game, _entries_by_key(game)
        self._deck = DeckChooser({key: (s.deck.name, self.flavour(s)) for key, s in self._entries.items()})
        self._credit = Text("", 15, "muted")
        self._screening_column, self._stacking = column(), Text("", 18, serif=True)
        self._ruled_out = Text("", 19, serif=True, italic=True)
        self._agreement, self._agreed_subjects = Agreement(), set[str]()
        self._screenings: dict[str, Screening] = {}
        self.by_hand = Switch(
            "We will draw real cards, and tell the app what came up", on_change=lambda _: self.refresh()
        )
        self._twists = {twist: Button(twist.name, self._show_twists, tip=twist.about) for twist in bundled_twists(game)}
        for button in self._twists.values():
            button.setCheckable(True)
        self._twist_words = Text("", 18, serif=True)
        self._deck.changed.connect(self._change_deck)

    def lay_out(self, *own: Part, early: Sequence[Part] = ()) -> None:
        """The game's own controls follow the screening, apart from `early` ones, which are seen without scrolling."""
        library = Button("Import or edit decks…", self.decks_wanted.emit, "quiet", icon="cards-outline", size=15)
        self.setLayout(
            column(
                *(row(heading("The deck, and one of its cards"), None, library), self._deck, self._credit, 6),
                *early,
                *(heading("Screen the cards"), self._ruled_out, self._screening_column, 6),
                *(*own, self.by_hand, self._stacking, 6),
                *(heading("Story twists"), flowing(self._twists.values()), self._twist_words),
                None,
                spacing=6,
            )
        )
        self._show_twists()
        self._change_deck()

    def matches_library(self) -> bool:
        return self._entries == _entries_by_key(self._game)

    @property
    def library_entry(self) -> LibraryEntry:
        return self._entries[self._deck.key]

    @property
    def twists(self) -> tuple[Twist, ...]:
        return tuple(twist for twist, button in self._twists.items() if button.isChecked())

    @property
    def struck(self) -> set[int]:
        """Places in `screenables()`."""
        return self._screenings[self.library_entry.key].struck

    def set_agreement(self, agreement: Agreement) -> None:
        self._ruled_out.setText(ruled_out(agreement))
        self._ruled_out.setVisible(bool(self._ruled_out.text()))
        self._agreement = agreement
        self.strike(self.subjects)

    def set_players(self, players: int) -> None:
        super().set_players(players)
        self.refresh()

    def strike(self, subjects: tuple[str, ...]) -> None:
        """Also strikes those that the agreement names, once each, so that the table can restore them."""
        named = subjects_named(self._agreement, (tag for each in self.screenables() for tag in each.tags))
        super().strike(tuple(sorted({*subjects, *named - self._agreed_subjects})))
        self._agreed_subjects |= named
        self._screenings[self.library_entry.key].strike(self.subjects)

    def _change_deck(self) -> None:
        key = self.library_entry.key
        if key not in self._screenings:
            self._screenings[key] = Screening(self.screenables(), self.screened_by)
            self._screenings[key].changed.connect(self._screened_again)
            self._screening_column.addWidget(self._screenings[key])
        for deck, screening in self._screenings.items():
            screening.setVisible(deck == key)
        introduced = introduction(self._game, key)
        self._deck.sample.show_face(self.sample_face(introduced.sample) if introduced else None)
        self._credit.setText(self.deck_credit(self.library_entry))
        self.strike(self.subjects)

    def _screened_again(self) -> None:
        self.subjects = self._screenings[self.library_entry.key].subjects(self.subjects)
        self.refresh()

    def refresh(self) -> None:
        self._stacking.setText(self.stacking())
        self._stacking.setVisible(self.by_hand.isChecked())

    def _show_twists(self) -> None:
        chosen = "\n".join(f"{twist.name}: {twist.about}" for twist in self.twists)
        self._twist_words.setText(chosen or "Optional. A twist changes the story and none of the counts.")

    def flavour(self, entry: LibraryEntry) -> str:
        introduced = introduction(self._game, entry.key)
        return introduced.flavour if introduced else "From your deck library."

    def deck_credit(self, entry: LibraryEntry) -> str:
        return entry.deck.credit

    def sample_face(self, card: AgeCard | OracleCard) -> CardFace:
        raise NotImplementedError

    def screenables(self) -> list[Screenable]:
        raise NotImplementedError

    def stacking(self) -> str:
        """How to build the deck from real cards."""
        raise NotImplementedError
