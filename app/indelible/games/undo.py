"""One Undo for ink, Marks, steps and deeds.

Each of the four has its own pile, whose entries say at what moment they were done. Undo takes the latest of the tops.
"""

from typing import Any, Literal

from indelible.games import engine
from indelible.games.catalogue import game_of
from indelible.games.commands import UndoMark
from indelible.games.core.deeds import DeedUndone
from indelible.games.core.ink import UndoInk
from indelible.games.core.protocol import Command, Draft
from indelible.games.core.table import AnyTable
from indelible.games.core.turns import TakeBack
from indelible.refusal import Refusal
from indelible.world.marks import Mark
from indelible.world.places import places_of
from indelible.world.wet import Edit

Pile = Literal["ink", "mark", "step", "deed"]


class Undo(Command, frozen=True):
    """Reverses the last thing done since the card was drawn. Typed words, veils and replaced cards stay as they are."""

    def decide(self, draft: Draft[Any]) -> None:
        match _latest(draft.table):
            case "ink":
                UndoInk().decide(draft)
            case "mark":
                UndoMark().decide(draft)
            case "step":
                TakeBack().decide(draft)
            case "deed":
                deed = draft.table.deeds[-1]
                deed.check(draft.table)
                draft.do(DeedUndone(deed.kind))


def undo_label(table: AnyTable) -> str:
    """What Undo would reverse, to complete "Undo …". Empty if it would refuse."""
    try:
        after = engine.fold(engine.decide(table, Undo()), table)
    except Refusal:
        return ""
    match _latest(table):
        case "ink" if edits := table.world.wet.done:
            return _edit_label(edits.top)
        case "step" if table.steps:
            return table.steps.top.step
        case "deed":
            return table.deeds[-1].called
    return _mark_label(table, table.world.marks[len(after.world.marks) :])


def _latest(table: AnyTable) -> Pile:
    """The pile with the latest thing on it. Refuses if that is history."""
    tops: dict[Pile, int] = {
        "mark": table.slips.top.at if table.slips else 0,
        "step": table.steps.top.at if table.steps else 0,
        "deed": table.deeds[-1].at if table.deeds else 0,
    }
    pile = max(tops, key=tops.__getitem__)
    # Wet ink is never history. An edit has the moment of whatever came before it.
    if (edits := table.world.wet.done) and (edits.top.at >= tops[pile] or tops[pile] <= table.settled):
        return "ink"
    if tops[pile] <= table.settled:
        raise Refusal(_why_not(table))
    return "mark" if pile == "step" and tops["mark"] == tops["step"] - 1 and _mark_took_the_step(table) else pile


def _mark_took_the_step(table: AnyTable) -> bool:
    """Whether the last step is one that the last Mark takes by itself, as a discovery does."""
    if not table.slips or table.world.wet or (mark := table.world.marks[-1]).fog or not table.play.relies_on(mark.id):
        return False
    draft = Draft(TakeBack().apply(table))
    game_of(table).after_mark(draft, mark)
    return bool(draft.events)


def _why_not(table: AnyTable) -> str:
    if not table.steps:
        return "There is nothing to undo."
    if table.has_afterword:
        return "In an afterword, only the latest Mark can be undone."
    if len(table.steps.top.play.turns) < table.turn:
        return (
            "Nothing is left to undo since this card was drawn. Right-click an older drawing to mend it, "
            "or use Take back in the Table menu."
        )
    return f"What came before is history, though the Table menu can still take back {table.steps.top.step}."


def _edit_label(edit: Edit) -> str:
    if edit.strokes:
        return "the last stamp" if edit.strokes[-1].stamp else "the last stroke" + "s" * (len(edit.strokes) > 1)
    return "the clearing of the ink" if edit.clears else "the move of the ink"


def _mark_label(table: AnyTable, marks: tuple[Mark, ...]) -> str:
    """Several can dry at once, and then at most one has a name."""
    mark = next((mark for mark in marks if mark.name or mark.change), marks[-1])
    if not mark.change:
        return mark.name or "the last drawing"
    name = places_of(table.world.marks).of(mark.id).name_at(mark.id - 1)
    return f"the change to {name}" if name else "the last change"
