"""One stroke being drawn: its seeded random numbers, its colours on this paper, and the ground that is open to it."""

from functools import cache, cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.lines import Floats, Ints, Lines, Points
from indelible.drawing.geometry.noise import hashed_random
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery.shapes import rings_of
from indelible.drawing.pens.surroundings import Surroundings
from indelible.world.marks import Paper
from indelible.world.palette import PAPERS, ink_colour, tint_colour
from indelible.world.stroke import Ink, Stroke

_MOST_CELLS = 40_000
# Below this opacity, an edge needs no antialiasing.
_FAINT = 0.06


@cache
def mixed(ink: Ink, paper: Paper, strength: float) -> str:
    """An opaque colour: the paper at 0, the full pigment at 1, and the darkest ink (or lightest, by night) at 2."""
    stops = [bytes.fromhex(colour[1:]) for colour in (PAPERS[paper], tint_colour(ink, paper), ink_colour("ink", paper))]
    return "#" + bytes(round(np.interp(strength, (0, 1, 2), channel)) for channel in zip(*stops, strict=True)).hex()


class PenContext:
    def __init__(self, stroke: Stroke, surroundings: Surroundings) -> None:
        self.stroke, self.surroundings = stroke, surroundings
        self.w = stroke.width
        self.kind, self.paper = surroundings.style.kind, surroundings.style.paper
        self.night = self.paper == "night"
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
        return (self.random(salt, keys) * count).astype(np.intp)

    def keys_at(self, at: Points) -> Ints:
        """Keys for things that have none but their place."""
        return ((at - self.start) * (1 - 7j) / self.w).real.astype(np.intp)

    def hue(self, natural: Ink) -> Ink:
        """The stroke's own ink, or `natural` if that is black."""
        return self.fixed(natural if self.stroke.ink == "ink" else self.stroke.ink)

    def fixed(self, ink: Ink) -> Ink:
        """An ink that the table does not choose. Ruins have no colour."""
        return "ink" if self.ruined else ink

    def tone(self, ink: Ink, day: float, night: float) -> str:
        """An opaque colour, with its strength on light paper and on dark. A ruin's grey is darker than any ink."""
        return mixed(self.fixed(ink), self.paper, (night if self.night else day) * (0.66 if self.ruined else 1))

    def line(self, ink: Ink = "ink") -> str:
        """For outlines. A whole wood outlined in white would glare, so by night they take the colour of `ink`."""
        if self.ruined:
            return mixed("ink", self.paper, 0.75 if self.night else 0.92)
        return mixed(ink, self.paper, (0.95 if ink == "ink" else 1.0) if self.night else 1.78)

    @property
    def shadow(self) -> str:
        return "#04060f" if self.night else "#3a2c2a"

    @cached_property
    def obstacles(self) -> BaseGeometry | None:
        return self.surroundings.keep_clear if len(self.surroundings.obstacles) else None

    def open_part(self, area: BaseGeometry) -> BaseGeometry:
        if self.obstacles is not None:
            area = area.difference(self.obstacles)
            shapely.prepare(area)
        return area

    def floor(self, area: BaseGeometry, ink: str, opacity: float) -> list[Coat]:
        """A tint that thins toward its edge. A small one is not worth the second coat."""
        area, opacity = self.open_part(area), min(opacity, 0.11) if self.ruined else opacity
        if area.area < 900 * self.w**2:
            return [region(rings_of(area), ink, 0.8 * opacity)]
        return [region(rings_of(part), ink, 0.53 * opacity) for part in (area, area.buffer(-2.8 * self.w, 2))]

    def sites(
        self, area: BaseGeometry, across: float, down: float, most: int, *, loose: float = 0.3, salt: int = 0
    ) -> tuple[Points, Ints]:
        """About `most` points at most, on a loose lattice in `area`, and a key that each keeps as the area grows."""
        if area.is_empty:
            return np.empty(0, complex), np.empty(0, np.intp)
        left, top, right, bottom = np.array(area.bounds) - (self.start.real, self.start.imag) * 2
        while ((right - left) / across + 3) * ((bottom - top) / down + 3) > _MOST_CELLS:
            across, down = 2 * across, 2 * down
        column = np.arange(left // across - 1, right // across + 2)
        row = np.arange(top // down, bottom // down + 2)[:, None]
        keys = (column * 1_009 + row).astype(np.intp).ravel()
        astray = loose * self.jitter(salt + 90, keys) * (keys != 0)
        at = self.start + ((column + row % 2 / 2) * across + 1j * row * down).ravel()
        at += astray.real * across + 1j * astray.imag * down
        kept = shapely.contains_xy(area, at.real, at.imag)
        if (count := kept.sum()) > most:
            kept &= self.random(salt + 91, keys) < most / count
        return at[kept], keys[kept]


def fill(lines: Lines, ink: str, opacity: float = 1.0) -> Coat:
    return Coat(lines, ink, opacity, "patches", faint=opacity < _FAINT)


def region(lines: Lines, ink: str, opacity: float = 1.0) -> Coat:
    """For an area with holes. Qt fills separate shapes several times faster one by one."""
    return Coat(lines, ink, opacity, "region", faint=opacity < _FAINT)
