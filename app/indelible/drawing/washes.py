"""Turns a loose loop, or a click inside an outline, into a wash."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from indelible.drawing.catalogue import GROUND_PENS
from indelible.drawing.geometry.areas import line_of, made_valid
from indelible.drawing.geometry.curves import respaced
from indelible.drawing.geometry.flood import flood
from indelible.drawing.geometry.lines import TINY, Lines, Points, joined, pairs, rows, to_points, touching, travelled
from indelible.drawing.geometry.nib import LONGEST, paths, shortened
from indelible.drawing.ground.alone import line_alone
from indelible.drawing.ground.shoreline import rounded, straights
from indelible.drawing.pens.course import is_loop, span
from indelible.drawing.pens.extents import extents
from indelible.drawing.pens.registry import spec_of
from indelible.drawing.style import MapStyle
from indelible.refusal import require
from indelible.world.marks import Kind
from indelible.world.stroke import MAX_REACH, SYMBOLS, Box, Ink, Stroke, pack

_NO_AREA = "That loop has no inside. Draw around the area to tint, or click inside an outline."
_NO_ROOM = "There is no room for a wash there. Click in a clear space, or draw a loop around the area."
_SMALLEST, _SMALLEST_HOLE = 16.0, 120.0
_MOST_POINTS = 10_000
# A line this many times longer than it is across is shading, not a loop.
_TANGLED = 30
_BATCH = 400
# A line is a loop if its ends are nearer than this share of its size.
_LOOP_GAP = 0.45
_ROUNDING = 50.0
# Every multiple of this within reach is exact in a stroke's 32-bit numbers, so a valid shape stays valid.
_GRID = 1 / 64


def wash_along(points: ArrayLike, ink: Ink, radius: float) -> Stroke:
    """The wash of a dragged line. A loop is tinted inside, and any other line is a band `radius` to either side."""
    at = np.asarray(points)[:, :2]
    size, (x, y) = float(np.hypot(*np.ptp(at, axis=0))), (at - at[0]).T
    area = abs(x[:-1] @ y[1:] - y[:-1] @ x[1:]) / 2
    if np.hypot(x[-1], y[-1]) < _LOOP_GAP * size and area > 0.03 * size * size:
        return wash_loop(at, ink)
    band = line_of(to_points(at)).simplify(radius / 20, preserve_topology=False).buffer(radius)
    return wash_loop(shapely.get_coordinates(band.exterior.segmentize(radius)), ink)


def wash_loop(points: ArrayLike, ink: Ink) -> Stroke:
    """A wash of all that a line goes round, however it crosses itself. Points are rows that begin with x and y."""
    table = np.asarray(points, np.float64)
    require(len(table) >= 3 and np.abs(table).max() <= MAX_REACH, _NO_AREA)
    at = to_points(table)
    shape: BaseGeometry
    if travelled(at)[-1] > _TANGLED * span(at):
        shape = shapely.LineString(pairs(at)).convex_hull
    else:
        shape = _enclosed(_with_round_corners(at), 0.25)
    require(shapely.area(shape) > max(_SMALLEST, shapely.length(shape) * 0.75), _NO_AREA)
    return _wash(shape, ink, _NO_AREA)


def _with_round_corners(at: Points) -> Points:
    """Closes a loop and rounds its corners, since a brush turns no sharp ones."""
    step = max(span(at) / 200, 0.5)
    ring = respaced(np.append(at, at[0]), step)
    return rounded(ring, abs(ring[1] - ring[0]) + TINY, min(0.16 * straights(ring), _ROUNDING), closed=True)


def wash_inside(x: float, y: float, strokes: Sequence[Stroke], sheet: Box, ink: Ink, kind: Kind) -> Stroke:
    """A wash that fills from a click to the lines around it and the sheet's edge. Islands are left as holes.

    Terrain runs where it does on that `kind` of map.
    """
    require(sheet.left <= x <= sheet.right and sheet.top <= y <= sheet.bottom, "Click on the paper to tint it.")
    barriers = [stroke for stroke in strokes if _bounds_a_wash(stroke, x, y)]
    rings = flood(complex(x, y), sheet, lambda window: _barrier_lines(barriers, window, kind))
    require(rings, _NO_ROOM)
    outer, *holes = sorted(rings, key=span, reverse=True)
    islands = np.array([_enclosed(hole, 0.7) for hole in holes if len(hole) > 8], object)
    islands = islands[shapely.area(islands) > np.maximum(_SMALLEST_HOLE, shapely.length(islands))]
    return _wash(shapely.difference(_enclosed(outer, 0.7), shapely.union_all(islands)), ink, _NO_ROOM)


def _bounds_a_wash(stroke: Stroke, x: float, y: float) -> bool:
    """Whether a stroke stops a wash. Colour runs under stamps, and under a wood unless the click is in it."""
    if stroke.pen == "forest":
        at = to_points(stroke.points)
        return is_loop(at) and bool(shapely.contains_xy(shapely.polygons(pairs(at)), x, y))
    return stroke.pen not in ("wash", "stamp")


def _barrier_lines(strokes: list[Stroke], window: Box, kind: Kind) -> Iterator[Lines]:
    """The lines of the strokes that meet `window`, in batches."""
    for first in range(0, len(strokes), _BATCH):
        some = strokes[first : first + _BATCH]
        some = [some[row] for row in touching(extents(some), window).tolist()]
        courses = [_ink_path(stroke, kind) for stroke in some]
        if plain := [stroke for stroke, at in zip(some, courses, strict=True) if at is None]:
            yield _with_gaps_closed(shortened(paths(plain), LONGEST))
        if terrain := [rows(at) for at in courses if at is not None]:
            yield _with_gaps_closed(joined(terrain))


def _ink_path(stroke: Stroke, kind: Kind) -> Points | None:
    """Where a pen's ink runs, if that is not where the hand went."""
    if stroke.pen in GROUND_PENS:
        return line_alone(stroke, kind)
    course = None if stroke.pen in SYMBOLS else spec_of(stroke.pen).course
    return course(stroke, MapStyle(kind)).at if course else None


def _with_gaps_closed(lines: Lines) -> Lines:
    """Adds a line across the gap of each line whose ends are within a tenth of its length."""
    far, firsts, lasts = travelled(lines.at), lines.firsts, lines.lasts
    ends = np.column_stack([lines.at[firsts], lines.at[lasts]])
    return joined([lines, rows(ends[np.abs(ends[:, 0] - ends[:, 1]) < (far[lasts] - far[firsts]) * 0.1])])


def _enclosed(ring: Points, tolerance: float) -> BaseGeometry:
    line = shapely.simplify(shapely.linestrings(pairs(np.append(ring, ring[0]))), tolerance, preserve_topology=False)
    if shapely.get_num_points(line) < 4:
        return shapely.Polygon()
    return made_valid(shapely.Polygon(shapely.get_coordinates(line)))


def _wash(shape: BaseGeometry, ink: Ink, refusal: str) -> Stroke:
    """Stores a shape as a wash stroke. Raises `refusal` if no part of it is large enough."""
    tolerance = 1.0
    while shapely.get_num_coordinates(shape) > _MOST_POINTS:
        shape, tolerance = shapely.simplify(shape, tolerance, preserve_topology=False), tolerance * 2
    parts = shapely.get_parts(shapely.set_precision(shape, _GRID))
    rings = [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(parts[shapely.area(parts) > _SMALLEST])]
    require(rings, refusal)
    at = np.concatenate(rings).clip(-MAX_REACH, MAX_REACH)
    counts = tuple(map(len, rings)) if len(rings) > 1 else ()
    return Stroke(pack(at), ink, pen="wash", rings=counts, seed=int(np.abs(at).sum()) % 2**32)
