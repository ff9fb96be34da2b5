"""Stores a water side on each coast of a file that has none."""

from collections.abc import Callable
from itertools import count

from msgspec.structs import replace

from indelible.games.core.ink import AddInk, InkDried
from indelible.games.core.opening import MarkInherited
from indelible.games.core.protocol import Event
from indelible.games.core.table import EMPTY
from indelible.session.drying import as_shown, lacks_side, with_water
from indelible.session.storage.log import Log
from indelible.session.storage.rows import TimedEvent
from indelible.world.stroke import Stroke


def with_water_sides(log: Log) -> Log:
    """For version 1's pens, whose coasts made no water: sides that leave nothing on the map under water."""
    events = log.timed_events
    if not any(_has_coast(timed.event) for timed in events):
        return log
    # Imported here because `check` and the record need no geometry, which takes over 50 ms to load.
    from indelible.drawing.water_sides import choose_water_sides

    # Ink is moved and copied on its way to the map. A coast has no stamp, so that field can say which one it was.
    tags = map(str, count())
    tagged = log.with_events(_with_coasts(timed, lambda coast: replace(coast, stamp=next(tags))) for timed in events)
    sides = choose_water_sides(tagged.table.world, key=lambda coast: coast.stamp)
    in_order = (sides.get(tag) for tag in map(str, count()))
    return log.with_events(_with_coasts(timed, lambda coast: replace(coast, water=next(in_order))) for timed in events)


def with_dried_sides(log: Log, *, is_older: bool) -> Log:
    """The same game, with each coast read as it was when it dried. Only a rescue leaves a newer one unread."""
    world = log.table.world
    if not any(lacks_side(stroke) for mark in (*world.marks, *world.withheld) for stroke in mark.strokes):
        return log
    # Imported here for the same reason.
    from indelible.session.storage.migration.coast_readings import CoastReader

    events, times = zip(*log.timed_events, strict=True)
    return log.with_events(map(TimedEvent, with_water(events, EMPTY, CoastReader() if is_older else as_shown), times))


def without_water_sides(timed: TimedEvent) -> TimedEvent:
    if isinstance(timed.event, InkDried):
        return TimedEvent(replace(timed.event, water=()), timed.time)
    return _with_coasts(timed, lambda coast: replace(coast, water=None, open_sea=None))


def _strokes_of(event: Event) -> tuple[Stroke, ...]:
    if isinstance(event, MarkInherited):
        return event.mark.strokes
    return event.strokes if isinstance(event, AddInk) else ()


def _has_coast(event: Event) -> bool:
    return any(stroke.pen == "coast" for stroke in _strokes_of(event))


def _with_coasts(timed: TimedEvent, change: Callable[[Stroke], Stroke]) -> TimedEvent:
    """The event with each of its coasts put through `change`."""
    event = timed.event
    if not _has_coast(event):
        return timed
    strokes = tuple(change(stroke) if stroke.pen == "coast" else stroke for stroke in _strokes_of(event))
    if isinstance(event, MarkInherited):
        return TimedEvent(replace(event, mark=replace(event.mark, strokes=strokes)), timed.time)
    return TimedEvent(replace(event, strokes=strokes), timed.time)
