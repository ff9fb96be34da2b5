"""The inside of a realm, an island or a body of water, reduced to the points where a name may be centred."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Literal, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import box_of, inside, points_of, polygons_in, within
from indelible.drawing.geometry.lines import Flags, Floats, Points, to_points
from indelible.drawing.labels.label import holds
from indelible.world.stroke import Box, Ink

# Points along each side of the lattice. A thin area gets a finer one, until it holds about _FEWEST.
_LATTICE, _FINEST, _FEWEST = 22, 90, 150
# In map units: how far the outline is simplified, and the least step along it.
_TOLERANCE, _STEP = 3.0, 10.0
_MOST_STEPS = 300
# In map units: how far a depth may be out.
_ROUGH = 12.0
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


@dataclass(frozen=True, eq=False)
class Interior:
    """The largest part of a region that shows in some frame."""

    region: Region
    part: BaseGeometry
    # Points in it, the best for a name first, and roughly how far each is from its edge.
    points: Points
    depths: Floats
    # Points all along that edge.
    outline: Points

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

    def holds(self, at: Points) -> Flags:
        """Which points lie in the region, in this part or another."""
        return inside(self.region.area, at)

    def fits(self, at: Points, half: complex, turn: float = 0) -> Flags:
        """For each point in it, whether a name that is centred there stays clear of its edge."""
        at, edge = ((points * np.exp(-1j * turn)).astype(np.complex64) for points in (at, self.outline))
        # Few points of the edge are level with a name, so only those are tested across.
        rows, columns = (np.abs(at.imag[:, None] - edge.imag) < half.imag).nonzero()
        clear = np.ones(len(at), dtype=np.bool_)
        clear[rows[np.abs(at.real[rows] - edge.real[columns]) < half.real]] = False
        return clear

    def room_for(self, half: complex, turn: float) -> Flags:
        """As `fits` for its own points, most of which their depth settles."""
        room = self.depths > abs(half) + _ROUGH
        unsure = ~room & (self.depths > min(half.real, half.imag) - _ROUGH)
        if unsure.any() and 4 * half.real * half.imag < self.part.area:
            room[unsure] = self.fits(self.points[unsure], half, turn)
        return room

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
    if part is None or not len(points := _lattice_in(part)):
        return None
    edge = part.boundary.simplify(_TOLERANCE, preserve_topology=False)
    depths = _distances(points, edge.simplify(_ROUGH - _TOLERANCE, preserve_topology=False))
    middle = toward if region.role == "water" else points.mean()
    order = np.argsort(0.15 * np.abs(points - middle) - np.minimum(depths, _DEEP), kind="stable")
    outline = points_of(edge.segmentize(max(_STEP, edge.length / _MOST_STEPS)))
    return Interior(region, part, points[order], depths[order], outline)


def _distances(at: Points, edge: BaseGeometry) -> Floats:
    """How far each point is from some lines. Shapely takes longer to make the points than this does."""
    corners, line = shapely.get_coordinates(shapely.get_parts(edge), return_index=True)
    ends, joined = to_points(corners).astype(np.complex64), line[1:] == line[:-1]
    starts, steps = ends[:-1][joined], np.diff(ends)[joined]
    offsets = at.astype(np.complex64)[:, None] - starts
    shares = (offsets * (steps.conj() / np.maximum(np.abs(steps) ** 2, 1e-6))).real.clip(0, 1)
    return np.asarray(np.abs(offsets - shares * steps).min(axis=1, initial=np.inf), np.float64)


def _lattice_in(part: BaseGeometry) -> Points:
    left, top, right, bottom = part.bounds
    count = min(max(_LATTICE, round(sqrt(_FEWEST * (right - left) * (bottom - top) / part.area))), _FINEST)
    steps = (np.arange(count) + 0.5) / count
    lattice: Points = (left + steps * (right - left) + 1j * (top + steps * (bottom - top))[:, None]).ravel()
    return lattice[inside(part, lattice)]
