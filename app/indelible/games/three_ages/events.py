"""What happens in Three Ages."""

from typing import Annotated

from msgspec import Meta

from indelible.cards.ages import AgeCard
from indelible.games.core.opening import with_game
from indelible.games.core.protocol import Event, events_in, with_turn
from indelible.games.core.table import AnyTable
from indelible.games.core.turns import with_new_turn
from indelible.games.three_ages.arcs import AGES, Arc
from indelible.games.three_ages.state import KEY, Ages, AgeTurn, current_card
from indelible.refusal import require
from indelible.world.marks import Index
from indelible.world.words import Name

AgeCards = Annotated[tuple[AgeCard, ...], Meta(max_length=19)]


def require_ages(table: AnyTable) -> None:
    require(table.game == KEY, "This table is not playing Three Ages.")


class AgesDealt(Event, frozen=True):
    """The decks in order, with their words, so that the game reopens the same anywhere."""

    deck_name: Name
    arc: Arc
    decks: tuple[AgeCards, AgeCards, AgeCards]
    reserve: Annotated[tuple[AgeCard, ...], Meta(max_length=1_000)] = ()
    # The table draws real cards, which have these Verbs.
    by_hand: bool = False
    verbs: Annotated[tuple[Name, ...], Meta(max_length=40)] = ()

    def apply(self, table: AnyTable) -> AnyTable:
        whole = all(sum(card.is_end for card in deck) == 1 for deck in self.decks)
        require(whole or self.by_hand, "Each Age needs one End of Age card.")
        ages = Ages(
            deck_name=self.deck_name,
            arc=self.arc,
            decks=self.decks,
            reserve=self.reserve,
            by_hand=self.by_hand,
            verbs=self.verbs,
        )
        return with_game(table, KEY, ages, AGES)


class AgeCardDrawn(Event, frozen=True):
    player: Index
    # Given only when the table drew a real card.
    card: AgeCard | None = None

    def apply(self, table: AnyTable) -> AnyTable:
        require_ages(table)
        ages: Ages = table.play
        cards = (self.card,) if self.card else ages.undrawn(ages.age)
        require(cards, "This Age has no cards left.")
        turn = AgeTurn(number=table.turn + 1, player=self.player, chapter=AGES[ages.age], drawn=cards[0])
        return with_new_turn(table, turn)


class QuestionChosen(Event, frozen=True):
    question: Index

    def apply(self, table: AnyTable) -> AnyTable:
        require_ages(table)
        require(table.play.mid_turn, "No card is in hand.")
        card = current_card(table)
        require(0 <= self.question < len(card.questions), "The card has no such question.")
        return with_turn(table, question=(card.id, self.question))


EVENTS = events_in(globals())
