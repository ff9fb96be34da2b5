"""The inside of a realm, an island or a body of water, reduced to the points where a name may be centred."""

from dataclasses import dataclass, field
from functools import cached_property
from math import sqrt
from typing import Literal, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import box_of, inside, polygons_in, within
from indelible.drawing.geometry.lines import Flags, Floats, Ints, Points, index_in_line, to_points
from indelible.drawing.labels.label import holds
from indelible.world.stroke import Box, Ink

# Points along each side of the lattice. A thin area gets a finer one, until it holds about _FEWEST.
_LATTICE, _FINEST, _FEWEST = 22, 90, 150
# In map units: how far the outline is simplified, and the least step along it.
_TOLERANCE, _STEP = 3.0, 10.0
_MOST_STEPS = 500
_LEAST_AREA = 20.0**2
_CELLS = 120
# In map units: a point further than this from the edge is no better for it.
_DEEP = 320
# An area is long if its points spread this many times further one way than the other.
_LONG = 1.4


class Region(NamedTuple):
    """The ground that a place's name lies on, and the name's colour."""

    area: BaseGeometry
    role: Literal["realm", "land", "water"]
    ink: Ink
    # The parts of it that have names of their own, where this name would seem to be theirs.
    claimed: tuple[BaseGeometry, ...] = ()
    # Whether it is part of a larger water or land, as a bay or a cape is.
    is_part: bool = False

    def __hash__(self) -> int:
        # Shapely hashes a shape by writing out all of its points.
        return hash(self.area.bounds)


class _PointGrid:
    """A summed-area table of some points, which counts those in any box in four look-ups."""

    def __init__(self, points: Points) -> None:
        both = np.array([points.real, points.imag])
        self._corner = both.min(axis=1, keepdims=True)
        self._scale = (_CELLS - 1) / np.maximum(np.ptp(both, axis=1, keepdims=True), 1)
        x, y = ((both - self._corner) * self._scale).astype(np.intp) + 1
        counts = np.bincount(y * (_CELLS + 1) + x, minlength=(_CELLS + 1) ** 2).reshape(_CELLS + 1, -1)
        self._sums = counts.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)

    def count(self, at: Points, half: complex) -> Ints:
        """How many points lie in the cells that a box touches, for a box centred on each of `at`."""
        middle = (np.array([at.real, at.imag]) - self._corner) * self._scale
        reach = np.array([[half.real], [half.imag]]) * self._scale
        (left, top), (right, bottom) = np.minimum(np.maximum([middle - reach, middle + reach + 1], 0), _CELLS).astype(
            np.intp
        )
        sums = self._sums
        return np.asarray(sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left])


@dataclass(frozen=True, eq=False)
class Interior:
    """The largest part of a region that shows in some frame."""

    region: Region
    part: BaseGeometry
    # Points in it, the best for a name first, and points all along its edge.
    points: Points
    outline: Points
    # That edge as a name sees it, by the name's turn.
    _edges: dict[float, _PointGrid] = field(default_factory=dict, init=False)

    @cached_property
    def slant(self) -> float | None:
        """The direction in which it is longest, in radians, unless it is round or lies level."""
        offsets = self.points - self.points.mean()
        moment, spread = complex((offsets**2).sum()), float((np.abs(offsets) ** 2).sum())
        turn = float(np.angle(moment)) / 2
        if spread + abs(moment) <= _LONG**2 * (spread - abs(moment)) or abs(turn) < 0.1:
            return None
        # A name that is nearly upright reads upward.
        return turn - np.pi if turn > 1.45 else turn

    @cached_property
    def _area(self) -> float:
        return self.part.area

    def holds(self, at: Points) -> Flags:
        """Which points lie in the region, in this part or another."""
        return inside(self.region.area, at)

    def fits(self, at: Points, half: complex, turn: float = 0) -> Flags:
        """For each point in it, whether a name that is centred there stays clear of its edge."""
        if 4 * half.real * half.imag > self._area:
            return np.zeros(at.shape, dtype=np.bool_)
        if turn not in self._edges:
            self._edges[turn] = _PointGrid(self.outline * np.exp(-1j * turn))
        return np.asarray(self._edges[turn].count(at * np.exp(-1j * turn), half) == 0)

    def is_claimed(self, at: Points) -> Flags:
        """Which points lie in a part that has a name of its own."""
        claimed = np.zeros(at.shape, dtype=np.bool_)
        for area in self.region.claimed:
            claimed |= inside(area, at)
        return claimed


def interior_of(region: Region, frame: Box, toward: complex) -> Interior | None:
    """A region's interior, if any of it shows in `frame`. Of a water's points, those nearer `toward` are better."""
    shown = region.area if holds(frame, box_of(region.area)) else within(region.area, frame)
    part = max(polygons_in(shown), key=lambda part: part.area, default=None)
    if part is None or part.area < _LEAST_AREA or not len(points := _lattice_in(part)):
        return None
    edge = part.boundary.simplify(_TOLERANCE, preserve_topology=False)
    depths = _distances(points, *_segments(edge.simplify(3 * _TOLERANCE, preserve_topology=False)))
    middle = toward if region.role == "water" else points.mean()
    order = np.argsort(0.15 * np.abs(points - middle) - np.minimum(depths, _DEEP), kind="stable")
    starts, steps = _segments(edge)
    counts = (np.abs(steps) / max(_STEP, edge.length / _MOST_STEPS)).astype(np.intp) + 1
    outline = starts.repeat(counts) + (steps / counts).repeat(counts) * index_in_line(counts)
    return Interior(region, part, points[order], outline)


def _segments(lines: BaseGeometry) -> tuple[Points, Points]:
    """Where each straight stretch of some lines starts, and the step to its end."""
    corners, line = shapely.get_coordinates(shapely.get_parts(lines), return_index=True)
    ends, joined = to_points(corners), line[1:] == line[:-1]
    return ends[:-1][joined], np.diff(ends)[joined]


def _distances(at: Points, starts: Points, steps: Points) -> Floats:
    """How far each point is from the nearest segment. Shapely takes longer to make the points than this does."""
    x, y, across, down = (
        part.astype(np.float32)
        for part in (at.real[:, None] - starts.real, at.imag[:, None] - starts.imag, steps.real, steps.imag)
    )
    shares = ((x * across + y * down) / np.maximum(across**2 + down**2, 1e-6)).clip(0, 1)
    squares = (x - shares * across) ** 2 + (y - shares * down) ** 2
    return np.asarray(np.sqrt(squares.min(axis=1, initial=np.inf)), np.float64)


def _lattice_in(part: BaseGeometry) -> Points:
    left, top, right, bottom = part.bounds
    count = min(max(_LATTICE, round(sqrt(_FEWEST * (right - left) * (bottom - top) / part.area))), _FINEST)
    steps = (np.arange(count) + 0.5) / count
    lattice: Points = (left + steps * (right - left) + 1j * (top + steps * (bottom - top))[:, None]).ravel()
    return lattice[inside(part, lattice)]
