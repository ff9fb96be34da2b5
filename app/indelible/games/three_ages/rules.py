"""The steps of Three Ages."""

from typing import ClassVar

from indelible.cards.ages import END_OF_AGE, SEED, AgeCard, Tone
from indelible.games.core.players import NoteDropped
from indelible.games.core.protocol import GAME_OVER, Draft, Step
from indelible.games.core.table import AnyTable
from indelible.games.core.turns import (
    CardReplaced,
    ChapterBegan,
    GameEnded,
    PlayBegan,
    TakeBack,
    TurnEnded,
    dry_unnamed,
)
from indelible.games.three_ages.arcs import AGES
from indelible.games.three_ages.events import AgeCardDrawn, QuestionChosen, require_ages
from indelible.games.three_ages.state import Ages, Due, current_card, due
from indelible.refusal import require
from indelible.world.words import visible_name

_FIRST: dict[Due, str] = {
    "beginning": "Finish the beginning map first.",
    "draw": "Draw a card first.",
    "mark": "Draw it on the map and name it first.",
    "question": "Choose one of the questions first.",
    "answer": "Finish this turn first.",
    "end-of-age": "Close the Age first.",
    "between": "Agree how much time passes first.",
    "over": GAME_OVER,
}


class _AgesStep(Step, frozen=True):
    when: ClassVar[tuple[Due, ...]]

    def check(self, table: AnyTable) -> None:
        require_ages(table)
        require(due(table) in self.when, _FIRST[due(table)])


class FinishBeginning(_AgesStep, frozen=True):
    called, when, moves_on = "the start of play", ("beginning",), False

    def take(self, draft: Draft[Ages]) -> None:
        dry_unnamed(draft, None)
        draft.do(PlayBegan(), ChapterBegan(AGES[0]))


class DrawCard(_AgesStep, frozen=True):
    called, when = "the draw", ("draw",)

    def take(self, draft: Draft[Ages]) -> None:
        require(not draft.play.by_hand, "Draw from your own deck, and say what came up.")
        draft.do(AgeCardDrawn(draft.table.active.id))


class TellCard(_AgesStep, frozen=True):
    """The table drew a real card, and reads its words from the card."""

    tone: Tone
    verb: str
    called, when = "the draw", ("draw",)

    def take(self, draft: Draft[Ages]) -> None:
        require(draft.play.by_hand, "The app holds the cards in this game.")
        verb = visible_name(self.verb)
        require(verb, "Say which Verb the card has.")
        verb = next((known for known in (SEED, END_OF_AGE) if known.casefold() == verb.casefold()), verb)
        prompts = ("", "", "") if verb == END_OF_AGE else ()
        card = AgeCard(f"real-{draft.table.turn + 1}", self.tone, verb, prompts=prompts)
        draft.do(AgeCardDrawn(draft.table.active.id, card))


class ChooseQuestion(_AgesStep, frozen=True):
    question: int
    called, when, moves_on = "the choice of question", ("question", "answer"), False

    def take(self, draft: Draft[Ages]) -> None:
        draft.do(QuestionChosen(self.question))


class EndTurn(_AgesStep, frozen=True):
    called, when = "the end of the turn", ("answer", "end-of-age")

    def take(self, draft: Draft[Ages]) -> None:
        draft.do(TurnEnded())
        if current_card(draft.table).is_end and draft.play.chapter == AGES[-1]:
            draft.do(GameEnded())


class BeginAge(_AgesStep, frozen=True):
    called, when = "the new Age", ("between",)

    def take(self, draft: Draft[Ages]) -> None:
        draft.do(ChapterBegan(AGES[draft.play.age + 1]))


def replace_card(draft: Draft[Ages]) -> None:
    """An unused card of the same Tone takes its place: a Seed for a Seed, and an End for an End."""
    table = draft.table
    require(table.play.mid_turn and not table.play.over, "No card is in hand.")
    drawn = table.play.turns[-1].drawn
    used = {by for _, by in table.replaced}
    kind = (drawn.tone, drawn.is_seed, drawn.is_end)
    spare = (c.id for c in table.play.reserve if (c.tone, c.is_seed, c.is_end) == kind and c.id not in used)
    if table.play.by_hand:
        # The table holds the spare cards, so the turn goes back to saying what came up.
        while draft.table.turn == table.turn:
            draft.do(TakeBack())
    draft.do(CardReplaced(drawn.id, next(spare, "")))
    for about in ("prompt", "answer"):
        written = (key for key in table.note_keys(table.turn, about) if key in table.notes or key in table.veiled_notes)
        draft.do(*map(NoteDropped, written))
