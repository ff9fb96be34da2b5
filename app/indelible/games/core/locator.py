"""What a locator holds of the wider map. It keeps strokes and not pixels, so that a later veil can take some out.

The closer map's own Marks are refitted from the same strokes.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set

import numpy as np
from msgspec.structs import replace

from indelible.world.marks import Locator, Mark, WiderMark, World
from indelible.world.stroke import Box, PointRows, Stroke, pack, point_count

# Most of the wider map's Marks do not come along, so nobody could veil them there. Drawings are therefore not shown.
_DRAWING_PENS = frozenset({"pen", "dotted", "wash", "stamp"})
# Each Mark gets an equal share, so that no Mark's ink decides how much is kept of another's.
_MOST_POINTS = 600_000
# In a Mark that is past its share, a stroke may still keep this many.
_POINTS_IN_A_STROKE = 400
_LEAST_COST_OF_A_STROKE = 20


def locator_of(world: World, area: Box, numbers: Mapping[int, int]) -> Locator:
    """The locator that marks `area` on this map. `numbers` has the new number of each Mark that comes along."""
    sheet, marks = world.sheet, world.marks
    across = [(x - sheet.left) / sheet.width for x in (area.left, area.right)]
    down = [(y - sheet.top) / sheet.height for y in (area.top, area.bottom)]
    left, right, top, bottom = (min(max(float(share), 0.0), 1.0) for share in across + down)
    # A stamped copy keeps its original's seed.
    carriers: defaultdict[int, set[int]] = defaultdict(set)
    for old, new in numbers.items():
        for stroke in world.mark(old).strokes:
            carriers[stroke.seed].update([new] if stroke.seed else [])

    def wider(mark: Mark) -> WiderMark:
        if mark.fog:
            return _blank(mark)
        terrain, share, number = terrain_in(mark.strokes), _MOST_POINTS // len(marks), numbers.get(mark.id)
        shown_by = {number} if number else set[int]()
        shown_by.update(*(carriers[stroke.seed] for stroke in (mark.strokes if number else terrain)))
        kept = WiderMark(terrain, mark.changes, mark.change, tuple(sorted(shown_by)), mark.layer)
        if number and _cost_of(mark.strokes) <= share:
            return replace(kept, number=number, drawings=drawings_in(mark.strokes), spot=mark.spot, beyond=mark.beyond)
        return kept if _cost_of(terrain) <= share else replace(kept, strokes=tuple(_thinned(terrain, share)))

    part = left, top, right, bottom
    locator = Locator(part, sheet, world.kind, tuple(map(wider, marks)), open_sea=world.open_sea)
    return replace(locator, area=Box(*map(float, area)), wider=_handed_on(world))


def _handed_on(world: World) -> Locator | None:
    """What a map that is closer still needs of this one's locator. A Mark that was mended is not refitted."""
    if (locator := unveiled_locator(world)) is None:
        return None
    fitted = {mark.id for mark in world.marks if mark.fitted_without is not None}
    marks = (mark if mark.number in fitted else replace(mark, number=None, drawings=()) for mark in locator.marks)
    return replace(locator, marks=tuple(marks), picture=b"", pictured_games=0)


def terrain_in(strokes: tuple[Stroke, ...]) -> tuple[Stroke, ...]:
    return tuple(stroke for stroke in strokes if stroke.pen not in _DRAWING_PENS)


def drawings_in(strokes: tuple[Stroke, ...]) -> tuple[Stroke, ...]:
    return tuple(stroke for stroke in strokes if stroke.pen in _DRAWING_PENS)


def _cost_of(strokes: tuple[Stroke, ...]) -> int:
    return sum(max(point_count((stroke,)), _LEAST_COST_OF_A_STROKE) for stroke in strokes)


def _thinned(strokes: tuple[Stroke, ...], points_left: int) -> Iterator[Stroke]:
    """As many of the strokes as fit, each with fewer points."""
    most = min(max(_POINTS_IN_A_STROKE, points_left // len(strokes)), points_left)
    for stroke in strokes:
        points = stroke.points
        count = min(len(points), most)
        points_left -= max(count, _LEAST_COST_OF_A_STROKE)
        if points_left < 0:
            return
        rings = [_evenly(ring, count * len(ring) // len(points)) for ring in _rings_of(stroke)]
        lengths = tuple(map(len, rings)) if stroke.rings else ()
        yield replace(stroke, packed=pack(np.concatenate(rings)), rings=lengths)


def _rings_of(stroke: Stroke) -> list[PointRows]:
    return np.split(stroke.points, np.cumsum(stroke.rings[:-1], dtype=np.intp))


def _evenly(points: PointRows, count: int) -> PointRows:
    """So many of the points, with both ends, and enough to enclose something."""
    count = min(max(count, 4), len(points))
    return points[np.arange(count) * (len(points) - 1) // max(count - 1, 1)]


def _blank(mark: Mark | WiderMark) -> WiderMark:
    """A veiled Mark still joins its place's Marks, but changes nothing."""
    return WiderMark(changes=mark.changes, change="renamed") if mark.change else WiderMark()


def unveiled_locator(world: World) -> Locator | None:
    """A map's locator, without whatever its veils cover, and without its strays."""
    locator = world.locator
    if locator is None or not (veiled := {mark.id: mark for mark in world.marks if mark.fog or mark.stray}):
        return locator
    if any(mark.era < locator.pictured_games for mark in veiled.values()):
        locator = replace(locator, picture=b"", pictured_games=0)
    return _without(locator, veiled.keys())


def _without(locator: Locator, numbers: Set[int]) -> Locator:
    """Without what these Marks of the closer map show, at every scale."""
    gone = {n for n, mark in enumerate(locator.marks, 1) if not numbers.isdisjoint(mark.shown_by)}
    marks = tuple(_blank(mark) if n in gone else mark for n, mark in enumerate(locator.marks, 1))
    return replace(locator, marks=marks, wider=locator.wider and _without(locator.wider, gone))


def locator_to_show(world: World) -> Locator | None:
    """None if it would be bare paper."""
    locator = unveiled_locator(world)
    is_drawn = locator and (locator.picture or any(mark.strokes for mark in locator.marks))
    return replace(locator, wider=None) if locator and is_drawn else None
