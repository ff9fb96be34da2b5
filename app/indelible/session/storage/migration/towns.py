"""Marks the town stamps that version 2 left standing in the streets that going closer made from them."""

from msgspec.structs import replace

from indelible.drawing.catalogue import TOWNS
from indelible.games.core.opening import MapInherited, MarkInherited
from indelible.session.storage.log import Log
from indelible.session.storage.rows import TimedEvent
from indelible.world.marks import Mark
from indelible.world.stroke import Box, Stroke


def with_replaced_towns(log: Log) -> Log:
    """A town in the water has no streets to show, so it keeps its stamp."""
    opening, world = log.timed_events[0].event if log.timed_events else None, log.table.world
    if not (isinstance(opening, MapInherited) and opening.locator):
        return log
    marks = [timed.event.mark for timed in log.timed_events if isinstance(timed.event, MarkInherited)]
    if not any(map(_has_streets, marks)):
        return log
    # Imported here because `check` and the record need no geometry, which takes over 50 ms to load.
    from indelible.drawing.geometry.lines import to_points
    from indelible.drawing.ground.coasts import Coasts

    coasts = Coasts(Box(*opening.sheet), world.kind, marks)

    def is_replaced(stroke: Stroke, mark: int) -> bool:
        return stroke.stamp in TOWNS and not coasts.under(mark).is_wet(to_points(stroke.points)[:1])[0]

    def converted(timed: TimedEvent) -> TimedEvent:
        if not (isinstance(timed.event, MarkInherited) and _has_streets(mark := timed.event.mark)):
            return timed
        strokes = tuple(replace(each, replaced=True) if is_replaced(each, mark.id) else each for each in mark.strokes)
        return TimedEvent(MarkInherited(replace(mark, strokes=strokes)), timed.time)

    return log.with_events(map(converted, log.timed_events))


def _has_streets(mark: Mark) -> bool:
    """Going closer seeded a district with its first point's distance from the origin. A hand's seed is random."""
    last = mark.strokes[-1] if mark.strokes else None
    return bool(last and last.pen == "oldtown" and abs(abs(complex(*last.points[0, :2])) - last.seed - 0.5) < 0.51)
