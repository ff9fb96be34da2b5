"""What a terrain pen draws with: a stroke's random numbers, its paints, and the ground that is open to it."""

from functools import cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.lines import Floats, Ints, Lines, Points
from indelible.drawing.geometry.noise import hashed_random
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.scenery.shapes import ribbons, rings_of, weighted
from indelible.drawing.pens.surroundings import Surroundings
from indelible.drawing.style import Paint
from indelible.world.stroke import Stroke

_MAX_CELLS = 40_000
# Below this opacity, an edge needs no antialiasing.
_FAINT = 0.06
# In square widths of the stroke.
_SMALL_FLOOR = 900


class PenContext:
    """One stroke being drawn. Each use of its random numbers has its own `salt`, so that they are unrelated."""

    def __init__(self, stroke: Stroke, surroundings: Surroundings) -> None:
        self.stroke, self.surroundings = stroke, surroundings
        # The unit of every size in a pen.
        self.w = stroke.width
        self.kind = surroundings.style.kind
        self.ruined = surroundings.ruined
        # Lattices and noise are tied to this, so that they hold still while the line grows or is moved.
        self.start = complex(*stroke.points[0, :2])

    def random(self, salt: int, keys: ArrayLike) -> Floats:
        """A repeatable random number from 0 to 1 for each key."""
        return hashed_random(self.stroke.seed + salt, keys)

    def jitter(self, salt: int, keys: ArrayLike) -> Points:
        """A repeatable random point in the square from -1 to 1 for each key."""
        point: Points = 2 * (self.random(salt, keys) + 1j * self.random(salt + 50, keys)) - (1 + 1j)
        return point

    def pick(self, salt: int, keys: ArrayLike, count: int) -> Ints:
        """A repeatable random integer below `count` for each key."""
        return (self.random(salt, keys) * count).astype(np.intp)

    def keys_at(self, at: Points) -> Ints:
        """Random-number keys made from positions, for things that have no other identity."""
        return ((at - self.start) * (1 - 7j) / self.w).real.astype(np.intp)

    def paint(self, role: str) -> Paint:
        """How to paint a role of the style file, for this stroke on this paper."""
        return self.surroundings.style.paint(role, self.stroke.ink, ruined=self.ruined)

    def paints(self, **roles: str) -> dict[str, Paint]:
        """The paint for each layer of a `GlyphSet`, given its role. Layers are painted in this order."""
        return {layer: self.paint(role) for layer, role in roles.items()}

    @cached_property
    def obstacles(self) -> BaseGeometry | None:
        """All the obstacles as one shape, or None if there are none."""
        return (
            self.surroundings.obstacle_union
            if len(self.surroundings.obstacles) or self.surroundings.elsewhere
            else None
        )

    def open_part(self, area: BaseGeometry) -> BaseGeometry:
        """The part of an area that no obstacle covers."""
        if self.obstacles is not None:
            area = area.difference(self.obstacles)
            shapely.prepare(area)
        return area

    def floor(self, area: BaseGeometry, paint: Paint) -> list[Coat]:
        """The `tint` of wild ground, on a map where no landscape colours it."""
        return self.tint(area, paint) if self.surroundings.floors else []

    def tint(self, area: BaseGeometry, paint: Paint) -> list[Coat]:
        """Tints the open part of an area, paler toward its edge. A small one gets a single coat."""
        area = self.open_part(area)
        if area.area < _SMALL_FLOOR * self.w**2:
            return [region(rings_of(area), paint.scaled(0.8))]
        return [region(rings_of(part), paint.scaled(0.53)) for part in (area, area.buffer(-2.8 * self.w, 2))]

    def lattice(
        self, area: BaseGeometry, across: float, down: float, limit: int, *, loose: float = 0.3, salt: int = 0
    ) -> tuple[Points, Ints]:
        """Points on a jittered lattice in `area`, and a key for each that holds as the area grows.

        `across` and `down` are the spacing, and `loose` is the share of jitter. Points over `limit` are thinned.
        """
        if area.is_empty:
            return np.empty(0, complex), np.empty(0, np.intp)
        left, top, right, bottom = np.array(area.bounds) - (self.start.real, self.start.imag) * 2
        while ((right - left) / across + 3) * ((bottom - top) / down + 3) > _MAX_CELLS:
            across, down = 2 * across, 2 * down
        column = np.arange(left // across - 1, right // across + 2)
        row = np.arange(top // down, bottom // down + 2)[:, None]
        keys = (column * 1_009 + row).astype(np.intp).ravel()
        jitter = loose * self.jitter(salt + 90, keys) * (keys != 0)
        at = self.start + ((column + row % 2 / 2) * across + 1j * row * down).ravel()
        at += jitter.real * across + 1j * jitter.imag * down
        kept = shapely.contains_xy(area, at.real, at.imag)
        if (count := kept.sum()) > limit:
            kept &= self.random(salt + 91, keys) < limit / count
        return at[kept], keys[kept]


def fill(lines: Lines, paint: Paint) -> Coat:
    """A coat that fills each polygon by itself, which Qt does several times faster than a `region`."""
    return coat(lines, paint, "patches", faint=paint.opacity < _FAINT)


def region(lines: Lines, paint: Paint) -> Coat:
    """A coat that fills its rings together, for an area with holes."""
    return coat(lines, paint, "region", faint=paint.opacity < _FAINT)


def stroked(lines: Lines, paint: Paint, scale: float) -> Coat:
    """Draws along lines at the paint's weight, of which `scale` is the unit."""
    return fill(ribbons(weighted(lines, paint.weight * scale)), paint)
