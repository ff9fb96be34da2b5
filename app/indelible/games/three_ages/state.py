"""The state of a game of Three Ages."""

from typing import Literal

from msgspec.structs import replace

from indelible.cards.ages import AgeCard
from indelible.games.core.table import Play, Table, Turn
from indelible.games.three_ages.arcs import AGES, FIRST_GAME, Arc
from indelible.world.marks import Mark

KEY = "three-ages"
Due = Literal["beginning", "draw", "mark", "question", "answer", "end-of-age", "between", "over"]


class AgeTurn(Turn, frozen=True, kw_only=True):
    drawn: AgeCard
    # The chosen question, with the id of the card that it was on, in case that card is replaced.
    question: tuple[str, int] | None = None


class Ages(Play[AgeTurn], frozen=True, kw_only=True):
    deck_name: str = ""
    arc: Arc = FIRST_GAME
    decks: tuple[tuple[AgeCard, ...], ...] = ()
    reserve: tuple[AgeCard, ...] = ()
    by_hand: bool = False
    verbs: tuple[str, ...] = ()

    @property
    def age(self) -> int:
        return AGES.index(self.chapter) if self.chapter in AGES else 0

    def needs_name(self, role: str) -> bool:
        """Only the Marks that a card asks for do."""
        return role.startswith("answer")

    def drawn_in(self, age: int) -> int:
        return sum(turn.chapter == AGES[age] for turn in self.turns)

    def undrawn(self, age: int) -> tuple[AgeCard, ...]:
        return self.decks[age][self.drawn_in(age) :]


AgesTable = Table[Ages]


def standing(table: AgesTable, drawn: AgeCard) -> AgeCard:
    """The card that stands in a drawn card's place: itself, one from the reserve, or a blank for the table to word."""
    by = dict(table.replaced).get(drawn.id)
    if by is None:
        return drawn
    blank = replace(drawn, id=f"{drawn.id}/own", prompt="", questions=(), vibe="", tags=())
    found = next((card for card in table.play.reserve if card.id == by), None)
    return found or replace(blank, prompts=("", "", "") if drawn.is_end else ())


def current_card(table: AgesTable) -> AgeCard:
    return standing(table, table.play.turns[-1].drawn)


def question_of(table: AgesTable, turn: AgeTurn) -> str | None:
    card = standing(table, turn.drawn)
    if turn.question is None or turn.question[0] != card.id:
        return None
    return dict(enumerate(card.questions)).get(turn.question[1])


def mark_role(table: AgesTable, turn: AgeTurn | None = None) -> str:
    """Of a Mark that answers the card in hand. One drawn for a card since replaced does not answer its successor."""
    replacements = sum(card == (turn or table.play.turns[-1]).drawn.id for card, _ in table.replaced)
    return f"answer#{replacements}" if replacements else "answer"


def end_marks(table: AgesTable, turn: AgeTurn) -> list[tuple[Mark, str]]:
    """The Marks made so far for an End of Age, each with the prompt that it answers."""
    made = (m for m in table.world.marks if (m.era, m.turn, m.role) == (table.era, turn.number, mark_role(table, turn)))
    return list(zip(made, standing(table, turn.drawn).prompts, strict=False))


def marks_made(table: AgesTable) -> int:
    return len(table.marks_of_turn(mark_role(table)))


def due(table: AgesTable) -> Due:
    ages = table.play
    if ages.over:
        return "over"
    if ages.setting_up:
        return "beginning"
    if not ages.mid_turn:
        last = ages.turns[-1] if ages.turns else None
        return "between" if last and last.drawn.is_end and last.chapter == ages.chapter != AGES[-1] else "draw"
    card = current_card(table)
    if marks_made(table) < (3 if card.is_end else 1):
        return "mark"
    if card.is_end:
        return "end-of-age"
    return "question" if card.questions and question_of(table, ages.turns[-1]) is None else "answer"
