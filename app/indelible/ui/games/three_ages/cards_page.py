"""Three Ages' cards: which deck, and which arc."""

from random import Random

from msgspec.structs import replace

from indelible.cards.ages import AgeCard, AgeDeck
from indelible.cards.oracle import OracleCard
from indelible.games.core.protocol import Event
from indelible.games.three_ages import dealing
from indelible.games.three_ages.arcs import SOLO_LENGTHS, USUAL_SOLO_LENGTH
from indelible.games.three_ages.by_hand import instructions
from indelible.games.three_ages.state import KEY
from indelible.session.seen import seen_counts
from indelible.ui.games.library_cards_page import LibraryCardsPage, heading
from indelible.ui.games.three_ages.arc_designer import ArcDesigner
from indelible.ui.widgets.card_face import CardFace, CardPassage
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import Text
from indelible.ui.widgets.layouts import column, holding
from indelible.ui.widgets.screening import Screenable


class AgesCards(LibraryCardsPage):
    def __init__(self) -> None:
        super().__init__(KEY)
        self._arc = ArcDesigner()
        self._short = Text("", 16, "warning")
        self._arc.changed.connect(self.refresh)
        tones = Text("Each card has a Tone: Bright, Twilight or Bleak. The arc is each Age’s mix of them.")
        self._length = OneOf(SOLO_LENGTHS, USUAL_SOLO_LENGTH, lambda _: self.set_players(1))
        self._turns = Text("", 15, "muted")
        self._alone = holding(column(heading("The game’s length"), self._length, self._turns, 6, spacing=6))
        self.lay_out(heading("The arc"), tones, self._arc, self._short, early=[self._alone])

    @property
    def _whole(self) -> AgeDeck:
        assert isinstance(self.library_entry.deck, AgeDeck)
        return self.library_entry.deck

    def _screened(self) -> AgeDeck:
        struck = self.struck
        return replace(self._whole, cards=tuple(card for at, card in enumerate(self._whole.cards) if at not in struck))

    def set_players(self, players: int) -> None:
        self._alone.setVisible(players == 1)
        players = self._length.value if players == 1 else players
        self._arc.set_players(players)
        super().set_players(players)

    def refresh(self) -> None:
        super().refresh()
        short = dealing.shortfall(self._screened().cards, self._arc.arc, self.players, self._arc.odd)
        self._turns.setText("{} to {} turns.".format(*self._arc.arc.length(self.players)))
        advice = " Strike fewer cards, or change the arc." * bool(self.struck)
        self._short.setText(" ".join(short) + advice)
        self._short.setVisible(bool(short) and not self.by_hand.isChecked())

    def sample_face(self, card: AgeCard | OracleCard) -> CardFace:
        assert isinstance(card, AgeCard)
        passages = (CardPassage(card.prompt), *(CardPassage(f"· {text}", "item") for text in card.questions))
        return CardFace(card.id, f"{card.tone.title()} · {card.verb}", card.tone, passages)

    def screenables(self) -> list[Screenable]:
        return [
            Screenable(
                f"{card.tone.title()} · {card.verb}",
                " ".join(filter(None, (card.prompt, *card.questions, card.vibe, *card.prompts))),
                card.tags,
            )
            for card in self._whole.cards
        ]

    def stacking(self) -> str:
        steps = instructions(self._arc.arc, self.players, self._arc.odd)
        return "\n".join(f"{number}. {part}: {words}" for number, (part, words) in enumerate(steps, 1))

    def deal(self, chance: Random) -> Event:
        if self.by_hand.isChecked():
            return dealing.deal_by_hand(self._whole, self._arc.arc, self.players)
        return dealing.deal(self._screened(), self._arc.arc, self.players, chance, self._arc.odd, seen_counts())
