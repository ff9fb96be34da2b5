"""Finds the areas that a few rough lines enclose together, though their ends do not quite meet."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import line_of, nearest
from indelible.drawing.geometry.lines import Points, travelled, unit
from indelible.worker import checkpoint

Shapes = NDArray[np.object_]

# An end reaches no further than this share of its own line's length, so that a hand does not join a hip.
_REACH = 0.3
# Where lines meet at a corner, each end is joined to this many of the others.
_MOST_JOINS = 3
# A join runs a little past the line that it meets, so that rounding leaves no gap.
_OVERSHOOT = 0.05
# A loose line is closed if the gap is under this share of its length. An arch may be wider, as a hill or a tent is.
_OPEN_SIDE, _OPEN_ARCH = 0.42, 0.75


class Enclosure(NamedTuple):
    area: BaseGeometry
    # The index of the line that makes most of its edge.
    owner: int
    # Much of its edge is a closed gap, where there is no line.
    open: bool


def enclosures(paths: list[Points], gap: float, least: float, most: int) -> list[Enclosure]:
    """Up to `most` areas over `least` between the lines, largest first. Gaps of up to `gap` are closed."""
    lines = np.array([line_of(at) for at in paths], object)
    joins = [join for index in range(len(paths)) for join in _joins(index, paths[index], lines, gap)]
    areas = shapely.get_parts(shapely.polygonize([shapely.union_all([*lines, *joins])]))
    sizes = shapely.area(areas)
    largest = np.argsort(-sizes)[:most]
    return _owned(areas[largest[sizes[largest] > least]], lines)


def _joins(index: int, at: Points, lines: Shapes, gap: float) -> list[BaseGeometry]:
    """Short lines from a line's ends to whatever they nearly meet, and one across its open side if it has one."""
    checkpoint()
    far = travelled(at)
    reach, joins, loose_ends = min(gap, _REACH * far[-1]), [], 0
    for end, from_end in (at[0], far), (at[-1], far[-1] - far):
        targets, rest = lines.copy(), at[from_end > 3 * reach]
        targets[index] = line_of(rest) if len(rest) else shapely.LineString()
        apart = shapely.distance(targets, shapely.Point(end.real, end.imag))
        near = [row for row in np.argsort(apart)[:_MOST_JOINS] if apart[row] <= reach]
        # A line that closes on itself, such as an eye, is complete.
        near = [index] if index in near and _is_loop(at, reach) else near
        joins += [_join(end, nearest(targets[row], end)) for row in near if apart[row]]
        loose_ends += not near
    if loose_ends and _has_open_side(at, far[-1], alone=len(lines) == 1):
        joins.append(line_of(at[[0, -1]]))
    return joins


def _is_loop(at: Points, gap: float) -> bool:
    return bool(abs(at[-1] - at[0]) <= gap)


def _join(start: complex, end: complex) -> BaseGeometry:
    return line_of(np.array([start, end, end + _OVERSHOOT * unit(np.array(end - start))]))


def _has_open_side(at: Points, length: float, *, alone: bool) -> bool:
    """Whether a line is an outline that lacks a side. A tower with no floor is; a zigzag or a pair of legs is not."""
    at = at - at[0]
    gap, area = abs(at[-1]), abs((at[:-1].conj() * at[1:]).imag.sum()) / 2
    arch = alone and at.imag.max() < max(at[-1].imag, 0) + 0.05 * gap
    return bool(gap < (_OPEN_ARCH if arch else _OPEN_SIDE) * length and area > 0.02 * (length + gap) ** 2)


def _owned(areas: Shapes, lines: Shapes) -> list[Enclosure]:
    """Finds each area's owner, by which line is nearest to each of some points round its edge."""
    edges = shapely.get_exterior_ring(areas)[:, None]
    along = shapely.line_interpolate_point(edges, np.arange(16) / 16, normalized=True)
    apart = shapely.distance(along[..., None], lines)
    owners = [int(np.bincount(row).argmax()) for row in apart.argmin(axis=2)]
    return list(map(Enclosure, areas, owners, ((apart.min(axis=2) > 0.01).mean(axis=1) > 0.22).tolist()))
