"""Stores which side of each coast is water as it dries or is mended, since the rules know no geometry."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from indelible import worker
from indelible.games import engine
from indelible.games.core.ink import AddInk, InkDried
from indelible.games.core.mending import MarkMended
from indelible.games.core.opening import MarkInherited
from indelible.games.core.protocol import Command, Event, with_world
from indelible.games.core.table import AnyTable
from indelible.games.viewpoint import scene_of
from indelible.world.stroke import Stroke

# Gives the strokes of a table's last Mark, with a side on each coast.
ReadWater = Callable[[AnyTable], tuple[Stroke, ...]]


def decide(table: AnyTable, command: Command) -> tuple[Event, ...]:
    """The events that a command leads to, as they are stored."""
    events = engine.decide(table, command)
    return tuple(with_water(events, table, as_shown)) if {InkDried, MarkMended} & set(map(type, events)) else events


def as_shown(table: AnyTable, mark: int | None = None) -> tuple[Stroke, ...]:
    """The strokes of a Mark, by default the last, with the sides that the map shows."""
    # Imported here because geometry takes over 50 ms to load, and `check` and the record need none.
    from indelible.drawing.coast_sides import with_sides

    return worker.call(partial(with_sides, scene_of(table), mark or len(table.world.marks)))


def with_water(events: Iterable[Event], table: AnyTable, read: ReadWater) -> Iterator[Event]:
    """Events that are known to follow from `table`, with a side for each coast that they would leave without one."""
    for event in events:
        if type(event) is AddInk:
            # Checking each stroke again would double the time that a large file takes to open.
            table = with_world(table, wet=table.world.wet.added(event.strokes, event.instead, event.groups))
            yield event
            continue
        after = event.apply(table)
        if isinstance(event, InkDried | MarkInherited) and any(map(lacks_side, after.world.marks[-1].strokes)):
            event = _with_strokes(event, read(after))
            after = event.apply(table)
        elif isinstance(event, MarkMended) and any(map(lacks_side, event.strokes)):
            event = replace(event, strokes=as_shown(after, event.mark))
            after = event.apply(table)
        table = after
        yield event


def lacks_side(stroke: Stroke) -> bool:
    return stroke.pen == "coast" and (stroke.water is None or stroke.open_sea is None)


def _with_strokes(event: InkDried | MarkInherited, strokes: tuple[Stroke, ...]) -> Event:
    if isinstance(event, MarkInherited):
        return replace(event, mark=replace(event.mark, strokes=strokes))
    return replace(event, water=tuple((coast.water, coast.open_sea) for coast in strokes if coast.pen == "coast"))
