"""Adding Marks to the map, those that need no drawing included, and saying which place each one changes."""

from msgspec.structs import replace

from indelible.games.core.deeds import without_void_deeds
from indelible.games.core.protocol import STILL_WET, Event, FreeCommand, events_in, with_world
from indelible.games.core.table import AnyTable, Slip
from indelible.refusal import Refusal, require
from indelible.world.marks import (
    INKLESS,
    MAX_MARKS,
    MAX_STROKES,
    MAX_TERRAIN,
    MAX_TOTAL_POINTS,
    Change,
    Index,
    Mark,
    Point,
)
from indelible.world.places import places_of
from indelible.world.stack import Stack
from indelible.world.stroke import MAX_REACH, SYMBOLS, Stroke, point_count, within_reach
from indelible.world.wet import Wet
from indelible.world.words import Name, Text, visible_name

PUT_ASIDE = "That Mark is a stray. Bring it back first."


def require_reach(strokes: tuple[Stroke, ...]) -> None:
    require(not strokes or within_reach(strokes), "That line runs too far off the map.")


def counted(table: AnyTable, strokes: tuple[Stroke, ...], instead_of: tuple[Stroke, ...] = ()) -> AnyTable:
    """Checks new strokes, and counts against the map's limits what they add to those that they restate."""
    require_reach(strokes)
    drawn = table.world.strokes_drawn + max(len(strokes) - len(instead_of), 0)
    points = table.world.points_drawn + max(point_count(strokes) - point_count(instead_of), 0)
    require(drawn <= MAX_STROKES, f"A map holds at most {MAX_STROKES:,} strokes.")
    require(points <= MAX_TOTAL_POINTS, f"A map's strokes hold at most {MAX_TOTAL_POINTS:,} points.")
    return with_world(table, strokes_drawn=drawn, points_drawn=points)


def require_room(before: AnyTable, after: AnyTable, strokes: tuple[Stroke, ...]) -> None:
    """Refuses new strokes that take a map's terrain past its limit. No `apply` checks this, so any file opens."""
    if after.world.strokes_drawn > MAX_TERRAIN and any(stroke.pen not in SYMBOLS for stroke in strokes):
        require(
            _terrain_on(after) <= max(MAX_TERRAIN, _terrain_on(before)),
            f"This map is full: it holds {MAX_TERRAIN:,} strokes of terrain. The plain pen and the stamps still work.",
        )


def _terrain_on(table: AnyTable) -> int:
    world = table.world
    drawings = (world.wet.strokes, *(mark.strokes for mark in (*world.marks, *world.withheld, *world.strays)))
    return sum(stroke.pen not in SYMBOLS for strokes in drawings for stroke in strokes)


def unveiled(table: AnyTable, number: int) -> Mark:
    """The Mark of this number, unless it is veiled or put aside."""
    mark = table.world.mark(number)
    require(mark.fog is None, "That Mark is veiled.")
    require(not mark.stray, PUT_ASIDE)
    return mark


def with_mark(table: AnyTable, mark: Mark) -> AnyTable:
    """Adds a Mark or replaces the one of its number, once everything it points to is known to exist."""
    marks = table.world.marks
    require(1 <= mark.id <= min(len(marks) + 1, MAX_MARKS), f"A map holds at most {MAX_MARKS:,} Marks, in order.")
    require(mark.era <= table.era, "That Mark belongs to no game on this map.")
    authors = len(table.players) if mark.era == table.era else len(table.past[mark.era].players)
    require(mark.player is None or mark.player < authors, "That Mark's author was not at the table.")
    require(mark.changes is None or 1 <= mark.changes < mark.id, "A Mark can only change an earlier one.")
    require(all(1 <= source < mark.id for source in mark.copies), "A Mark can only copy an earlier one.")
    require(mark.changes or not mark.change, "Say which place it changes.")
    holds = mark.strokes or mark.sketch or mark.spot or mark.name or mark.note
    require(not (mark.fog and holds), "A veiled Mark holds nothing.")
    require(not (mark.stray and (holds or mark.fog or mark.changes or mark.copies)), "A stray’s blank holds nothing.")
    require(not any(marks[earlier - 1].stray for earlier in (mark.changes, *mark.copies) if earlier), PUT_ASIDE)
    require(mark.strokes or mark.spot or mark.fog or mark.stray or mark.change in INKLESS, "Draw something first.")
    table.world.layer(mark.layer)
    if mark.name and not visible_name(mark.name):
        mark = replace(mark, name="")
    return with_world(table, marks=(*marks[: mark.id - 1], mark, *marks[mark.id :]))


def without_slips(table: AnyTable) -> AnyTable:
    """Makes history of the Marks so far, and so of all that was done before the last of them."""
    return replace(table, slips=None, settled=max(table.settled, table.slips.top.at)) if table.slips else table


def with_new_mark(table: AnyTable, mark: Mark, still_wet: Wet) -> AnyTable:
    """Gives a Mark the next number and the present turn, and remembers how to undo it."""
    world, play = table.world, table.play
    mark = replace(
        mark,
        id=len(world.marks) + 1,
        name=visible_name(mark.name),
        note=mark.note.strip(),
        turn=None if play.over else table.turn or None,
        era=table.era,
        afterword=play.over,
    )
    # No card follows an afterword to make it history, so each of its Marks does that for the one before.
    if play.over and not (table.slips and table.slips.top.partial):
        table = without_slips(table)
    slips = Stack(Slip(world.wet.undressed(), play.position, bool(still_wet), table.moment + 1), table.slips)
    return with_world(with_mark(replace(table, slips=slips, undone_mark=None), mark), wet=still_wet)


class MarkPlaced(Event, frozen=True):
    """A Mark that nobody drew: a change that needs no ink, a name on a bare `spot`, or a place moved by `shift`."""

    name: Name
    layer: Index
    player: Index | None = None
    changes: Index | None = None
    role: Name = ""
    change: Change | None = None
    note: Text = ""
    spot: Point | None = None
    shift: Point | None = None
    is_rule, marks_added = False, 1

    def apply(self, table: AnyTable) -> AnyTable:
        require(not table.world.wet, STILL_WET)
        mark = Mark(0, self.name, (), self.layer, self.player, changes=self.changes, role=self.role)
        mark = replace(mark, change=self.change, note=self.note, spot=self.spot)
        if self.shift:
            require(self.change == "moves" and self.changes, "Only a place that moves is copied.")
            mark = _with_copy(table, mark, self.shift)
        return with_new_mark(counted(table, mark.strokes + mark.sketch), mark, Wet())


def _with_copy(table: AnyTable, mark: Mark, shift: Point) -> Mark:
    sources = places_of(table.world.marks).of(table.world.mark(mark.changes or 0).id).present
    require(sources, "Nothing of that place can be seen, so draw it where it goes.")
    strokes = tuple(stroke.moved((1, 0, 0, 1, *shift)) for source in sources for stroke in source.strokes)
    sketch = tuple(line.moved((1, 0, 0, 1, *shift)) for source in sources for line in source.sketch)
    spot = None
    if not strokes and (old := sources[-1].spot):
        x, y = (min(max(at + by, -MAX_REACH), MAX_REACH) for at, by in zip(old, shift, strict=True))
        spot = x, y
    copies = tuple(source.id for source in sources if source.strokes)
    return replace(mark, strokes=strokes, sketch=sketch, spot=spot, copies=copies)


class LinkMark(FreeCommand, frozen=True):
    """Says afresh which place a Mark changes, and how."""

    mark: Index
    changes: Index | None
    change: Change | None

    def apply(self, table: AnyTable) -> AnyTable:
        mark = unveiled(table, self.mark)
        require(mark.drawn or self.change in INKLESS, "It has no drawing, so it can only rename, ruin or end a place.")
        return with_mark(table, replace(mark, changes=self.changes, change=self.change))


class MarkUndone(Event, frozen=True):
    """The last Mark was a slip. Its ink, if it had any of its own, is wet again."""

    mark: Index
    is_rule, marks_added = False, -1

    def apply(self, table: AnyTable) -> AnyTable:
        slips, marks = table.slips, table.world.marks
        if slips is None or self.mark != len(marks) or table.play.relies_on(self.mark):
            raise Refusal("That Mark can no longer be undone.")
        require(slips.top.partial or not table.world.wet, STILL_WET)
        mark = unveiled(table, self.mark)
        # Of a rolled start's Marks, the one to remember is the one that took the typed name.
        undone = (table.undone_mark or mark) if slips.top.partial and not mark.name else mark
        table = with_world(replace(table, slips=slips.under, undone_mark=undone), marks=marks[:-1], wet=slips.top.wet)
        return without_void_deeds(table)


EVENTS = events_in(globals())
