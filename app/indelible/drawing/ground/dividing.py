"""Extends a line to whatever it nearly meets, and finds the areas on each side of it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import NOWHERE, inside, line_of, nearest
from indelible.drawing.geometry.lines import Points, travelled, unit
from indelible.world.marks import FIRST_SHEET
from indelible.world.stroke import Box

# Areas run on this far beyond the sheet, so that no shore or shallows show along its edge.
BEYOND = 520.0
# The least and the most that a line's end can be extended by.
_NEAR, FURTHEST = 230.0, 560.0
# Paper is added in strips this wide. A line that ended at an old edge must still reach the new one.
_STRIP, _NEAR_OLD_EDGE = 960.0, 260.0
# A stretch decides the sides of both its faces only if it is over this share of the longest stretch.
_DECISIVE = 0.4
_OUTWARD = (-1 + 0j, -1j, 1 + 0j, 1j)


def nearest_exit(at: Points, sheet: Box, reach: float) -> tuple[float, complex] | None:
    """A cost for leaving the sheet from a line's last point, and the point to leave by. None if no edge is near."""
    end, heading = complex(at[-1]), complex(unit(at[-1:] - at[max(len(at) - 20, 0)])[0])
    exits = []
    for edge, first, out in zip(sheet, FIRST_SHEET, _OUTWARD, strict=True):
        sign, position = out.real + out.imag, (end * out.conjugate()).real
        gap, ahead = edge * sign - position, (heading * out.conjugate()).real
        old = np.abs(np.arange(first * sign, edge * sign - 1, _STRIP) - position).min(initial=np.inf)
        if gap < reach * (1 if ahead > -0.2 else 0.3):
            exits.append((max(gap, 0) * (1.4 - 0.4 * ahead) + min(gap, 0) / 1e3, end + out * max(gap + BEYOND + 9, 1)))
        elif old < _NEAR_OLD_EDGE and ahead > 0.2:
            exits.append((_NEAR + float(old), end + out * (gap + BEYOND + 9)))
    return min(exits, key=lambda found: found[0], default=None)


def anchor(at: Points, edges: BaseGeometry, sheet: Box) -> complex | None:
    """The point to extend a line's end to, so that it crosses `edges` or leaves the sheet. None if it is too far."""
    distance, end = travelled(at), complex(at[-1])
    reach = min(max(_NEAR, 0.25 * distance[-1]), FURTHEST, 0.8 * distance[-1])
    way_out = nearest_exit(at, sheet, reach)
    if not edges.is_empty and not (way_out and way_out[0] <= 0):
        shapely.prepare(edges)
        if edges.intersects(line_of(at[distance.searchsorted(distance[-1] - min(0.4 * distance[-1], FURTHEST)) :])):
            return end
        gap = edges.distance(shapely.Point(end.real, end.imag))
        if gap < reach and not (way_out and way_out[0] < gap):
            ahead = end + complex(unit(at[-1:] - at[max(len(at) - 20, 0)])[0]) * gap * 0.6
            target = nearest(edges, ahead)
            return target + complex(unit(np.array([target - end]))[0]) * 4
    return way_out[1] if way_out else None


def sides(at: Points, edges: Sequence[BaseGeometry], bounds: BaseGeometry) -> tuple[BaseGeometry, BaseGeometry]:
    """The areas to the left and right of a line, as far as the next edge. A line that divides nothing has neither."""
    network = shapely.union_all([line_of(at), bounds.boundary, *edges])
    faces = shapely.get_parts(shapely.polygonize([network]))
    middles, aside = (at[1:] + at[:-1]) / 2, unit(np.diff(at)) * 0.05j
    # For each step of the line, the face on its left and the face on its right.
    beside = np.full((2, len(middles)), -1)
    for face in shapely.STRtree(faces).query(line_of(at)).tolist():
        if bounds.intersects(faces[face].representative_point()):
            beside[inside(faces[face], middles + aside * np.array([[-1], [1]]))] = face
    lengths: dict[tuple[int, int], float] = defaultdict(float)
    for (left_face, right_face), length in zip(beside.T.tolist(), np.abs(np.diff(at)).tolist(), strict=True):
        # Along a loose end, the same face is on both sides.
        if left_face != right_face and min(left_face, right_face) >= 0:
            lengths[left_face, right_face] += length
    votes: dict[int, float] = defaultdict(float)
    for pair, length in lengths.items():
        # An end that wavers across a shore cuts off slivers, which say nothing about the whole sea beside them.
        decisive = length > _DECISIVE * max(lengths.values())
        for face, sign in zip(pair, (-1, 1), strict=True):
            if decisive or face == pair[int(shapely.area(faces[list(pair)]).argmin())]:
                votes[face] += sign * length
    left, right = ([faces[face] for face, vote in votes.items() if vote * sign > 0] for sign in (-1, 1))
    return (shapely.union_all(left), shapely.union_all(right)) if left and right else (NOWHERE, NOWHERE)
