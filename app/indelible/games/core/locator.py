"""What a locator holds of the wider map. It keeps strokes and not pixels, so that a later veil can take some out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
from msgspec.structs import replace

from indelible.world.marks import Locator, Mark, WiderMark, World
from indelible.world.stroke import Box, PointRows, Stroke, pack

# Most of the wider map's Marks do not come along, so nobody could veil them there. Drawings are therefore left out.
_DRAWING_PENS = frozenset({"pen", "dotted", "wash", "stamp"})
# Each Mark gets an equal share, so that no Mark's ink decides how much is kept of another's.
_MOST_POINTS = 400_000
_MOST_POINTS_IN_A_STROKE = 400
_LEAST_COST_OF_A_STROKE = 20


def locator_of(world: World, area: Box, numbers: Mapping[int, int], picture: bytes = b"") -> Locator:
    """The locator that marks `area` on this map. `numbers` has the new number of each Mark that comes along."""
    sheet, marks = world.sheet, world.marks
    across = [(x - sheet.left) / sheet.width for x in (area.left, area.right)]
    down = [(y - sheet.top) / sheet.height for y in (area.top, area.bottom)]
    left, right, top, bottom = (min(max(float(share), 0.0), 1.0) for share in across + down)
    # A stamped copy keeps its original's seed.
    carriers: defaultdict[int, set[int]] = defaultdict(set)
    for old, new in numbers.items():
        for stroke in _terrain(world.mark(old)):
            carriers[stroke.seed].update([new] if stroke.seed else [])

    def wider(mark: Mark) -> WiderMark:
        if mark.fog:
            return _blank(mark)
        strokes = tuple(_thinned(_terrain(mark), _MOST_POINTS // len(marks)))
        own = {numbers[mark.id]} if mark.id in numbers else set()
        shown_by = own.union(*(carriers[stroke.seed] for stroke in strokes))
        return WiderMark(strokes, mark.changes, mark.change, tuple(sorted(shown_by)))

    part = left, top, right, bottom
    return Locator(part, sheet, world.kind, tuple(map(wider, marks)), picture, open_sea=world.open_sea)


def _terrain(mark: Mark) -> list[Stroke]:
    return [stroke for stroke in mark.strokes if stroke.pen not in _DRAWING_PENS]


def _thinned(strokes: list[Stroke], points_left: int) -> Iterator[Stroke]:
    """As many of the strokes as fit, each with no more points than so small a picture needs."""
    most = min(_MOST_POINTS_IN_A_STROKE, points_left)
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
    marks = (_blank(mark) if veiled.keys() & mark.shown_by else mark for mark in locator.marks)
    return replace(locator, marks=tuple(marks))


def locator_to_show(world: World) -> Locator | None:
    """None if it would be bare paper."""
    locator = unveiled_locator(world)
    return locator if locator and (locator.picture or any(mark.strokes for mark in locator.marks)) else None
