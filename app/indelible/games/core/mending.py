"""Mending a Mark's look. It reaches back to every turn, as mending a typo does, and never loses a line."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from indelible.games.core.deeds import with_deed
from indelible.games.core.marks import counted, require_reach, require_room, unveiled, with_mark
from indelible.games.core.protocol import Command, Draft, Event, events_in
from indelible.games.core.table import AnyTable, Deed
from indelible.refusal import require
from indelible.world.marks import Index, Mark, Point
from indelible.world.places import places_of
from indelible.world.stack import from_the_top
from indelible.world.stroke import STILL, Box, Stroke, bounds
from indelible.world.tracing import find_shifted, stamps_in, trace

# In map units: the widest gap between where a Mark was and where its mended drawing is.
_LEEWAY = 100
_NOT_ERASING = "Mending is not erasing. To say that something is gone, mark the change."
_NOT_DRAWING = "Mending changes only how a drawing looks. To add to it, make a new Mark."


class MarkMended(Event, frozen=True):
    mark: Index
    strokes: tuple[Stroke, ...]
    sketch: tuple[Stroke, ...] = ()
    # It repeats the mend before it on a copy, and is undone with that.
    follows: bool = False
    is_rule = False

    def apply(self, table: AnyTable) -> AnyTable:
        old = unveiled(table, self.mark)
        require(old.drawn and self.strokes, "Only a drawing can be mended.")
        table = counted(table, self.strokes, instead_of=old.strokes + old.sketch)
        require_reach(self.sketch)
        table = with_mark(table, replace(old, strokes=self.strokes, sketch=self.sketch, spot=None, fitted_without=None))
        looks = {old.id: _Look(old.strokes, old.sketch, old.spot, old.fitted_without)}
        if self.follows and table.deeds and isinstance(first := table.deeds[-1], _Mended):
            table, looks = replace(table, deeds=table.deeds[:-1]), looks | first.were
        return with_deed(table, _Mended(looks, max(looks)))


class _Look(NamedTuple):
    strokes: tuple[Stroke, ...]
    sketch: tuple[Stroke, ...]
    spot: Point | None
    fitted_without: tuple[int, ...] | None


class _Mended(Deed, frozen=True):
    # By the number of each Mark, and the highest of those.
    were: dict[int, _Look]
    last: int
    kind, called = "mend", "the mend"

    def stands(self, table: AnyTable) -> bool:
        return self.last <= len(table.world.marks)

    def reverse(self, table: AnyTable) -> AnyTable:
        for number, look in self.were.items():
            table = with_mark(table, replace(unveiled(table, number), **look._asdict()))
        return table


class MendMark(Command, frozen=True):
    """Restates a Mark's pen, stamp, ink, width or size. Where its place moved, the copies of its ink follow."""

    mark: int
    strokes: tuple[Stroke, ...]

    def decide(self, draft: Draft[Any]) -> None:
        before = draft.table
        mark = unveiled(before, self.mark)
        require(mark.strokes or (mark.spot and not mark.beyond), "It has no drawing on this map to mend.")
        require(self.strokes, _NOT_ERASING)
        require_reach(self.strokes)
        mend = _mend_of(mark, self.strokes)
        _require_in_place(mark, self.strokes)
        if mend.strokes != mark.strokes:
            draft.do(*_with_copies(before.world.marks, mend))
            require_room(before, draft.table, self.strokes)


class ShiftMark(Command, frozen=True):
    """Puts a drawing where it was meant to be. Once its turn is history, a place can only move in the story."""

    mark: int
    by: Point

    def decide(self, draft: Draft[Any]) -> None:
        require(can_shift(draft.table, self.mark), "That drawing is history. Say that the place moves.")
        mark, shift = draft.table.world.mark(self.mark), (*STILL[:4], *self.by)
        strokes, sketch = (tuple(each.moved(shift) for each in lines) for lines in (mark.strokes, mark.sketch))
        require_reach(strokes)
        draft.do(MarkMended(mark.id, strokes, sketch))


def can_shift(table: AnyTable, number: int) -> bool:
    """Whether a Mark is a drawing made since the last card, and the whole of its place."""
    marks, mark = table.world.marks, table.world.mark(number)
    is_recent = number > len(marks) - sum(1 for _ in from_the_top(table.slips))
    return is_recent and bool(mark.strokes) and len(places_of(marks).of(number).marks) == 1


def _mend_of(mark: Mark, strokes: tuple[Stroke, ...]) -> MarkMended:
    """Refuses strokes that add a line to the Mark, or take anything from it with nothing in its stead."""
    traced = trace(strokes, mark.lines)
    require(not traced.invents, _NOT_DRAWING)
    hides, restores = set(traced.left_out) - set(mark.sketch), set(mark.sketch) - set(traced.left_out)
    had, has = stamps_in(mark.strokes), stamps_in(strokes)
    require(not hides or set(has) - set(had), _NOT_ERASING)
    require(len(has) >= len(had) or (restores and (has or not traced.left_out)), _NOT_ERASING)
    # Any number of stamps may stand in for a line, whether or not one did before.
    require(len(has) <= len(had) + bool(mark.spot) or traced.left_out, _NOT_DRAWING)
    return MarkMended(mark.id, traced.strokes, traced.left_out)


def _require_in_place(mark: Mark, strokes: tuple[Stroke, ...]) -> None:
    was = Box(*mark.spot, *mark.spot) if mark.spot and not mark.strokes else bounds(mark.strokes + mark.sketch)
    shared = bounds(strokes).clipped(was.grown(_LEEWAY))
    require(shared.width >= 0 and shared.height >= 0, "Mending leaves a drawing where it is. Say that the place moves.")


def _with_copies(marks: tuple[Mark, ...], first: MarkMended) -> Iterator[MarkMended]:
    """A mend, and the same for each Mark that repeats the mended ink whole, whether as its copy or its source."""
    copies = [mark for mark in marks if mark.copies]
    waiting, met = [first], {first.mark}
    while waiting:
        yield (mend := waiting.pop())
        old = marks[mend.mark - 1]
        sources = [marks[source - 1] for source in old.copies]
        for other in (*sources, *(copy for copy in copies if old.id in copy.copies)):
            if other.id not in met and (found := find_shifted(old.strokes, other.strokes)):
                start, shift = found
                moved = (stroke.moved(shift) for stroke in mend.strokes)
                strokes = (*other.strokes[:start], *moved, *other.strokes[start + len(old.strokes) :])
                waiting.append(MarkMended(other.id, strokes, trace(strokes, other.lines).left_out, follows=True))
                met.add(other.id)


EVENTS = events_in(globals())
