"""The path of a terrain pen: the hand's line, simplified and evenly spaced."""

from typing import NamedTuple

import numpy as np

from indelible.drawing.geometry.lines import Floats, Spots, rows, spots, travelled, unit
from indelible.drawing.geometry.nib import curved, shortened
from indelible.drawing.pens.coats import waver
from indelible.world.stroke import Stroke

_LONGEST = 120_000.0
_MOST_POINTS = 4_000


class Course(NamedTuple):
    """Points, and how far along each is. A loop's last point is its first."""

    at: Spots
    far: Floats
    loop: bool

    @property
    def length(self) -> float:
        return float(self.far[-1])

    @property
    def right(self) -> Spots:
        """At each point, the direction of the traveller's right hand as seen on screen."""
        ahead = np.gradient(self.at)
        if self.loop:
            ahead[0] = ahead[-1] = ahead[0] + ahead[-1]
        return unit(ahead) * 1j

    def point(self, far: Floats) -> Spots:
        return np.interp(far, self.far, self.at)


def span(at: Spots) -> float:
    return float(np.hypot(np.ptp(at.real), np.ptp(at.imag)))


def is_loop(at: Spots) -> bool:
    """True if a line encloses something and ends near its start, or has run on past it."""
    return _loop(at) is not None


def surrounds(at: Spots) -> bool:
    """True if a line goes most of the way round some ground, as three sides of a box do. An L or an S does not."""
    gap = abs(at[-1] - at[0])
    if 2 * gap >= np.abs(np.diff(at)).sum():
        return False
    local = at - at[0]
    return bool(abs((local[:-1].conj() * local[1:]).imag.sum()) / 2 > 0.15 * span(at) ** 2)


def _loop(at: Spots) -> Spots | None:
    size, far = span(at), travelled(at)
    # Where the last stretch comes nearest to the start, so that an overshoot is trimmed.
    tail = int(far.searchsorted(far[-1] * 0.85))
    ring = at[: tail + int(np.abs(at[tail:] - at[0]).argmin()) + 1]
    area = abs(((ring - ring[0]).conj() * np.roll(ring - ring[0], -1)).imag.sum()) / 2
    if abs(ring[-1] - ring[0]) < size * 0.2 and area > size * size * 0.03:
        return np.append(ring, ring[0])
    return None


def course(stroke: Stroke, step: float, *, closes: bool = True) -> Course:
    """At least two points, about `step` widths apart, or further on a very long line."""
    at = curved(shortened(rows(spots(stroke.points)), _LONGEST), 0.15).at
    ring = _loop(at) if closes else None
    at = at if ring is None else ring
    far = travelled(at)
    spacing = max(step * stroke.width, far[-1] / _MOST_POINTS)
    even = np.append(np.arange(0, max(far[-1] - spacing / 2, 1e-6), spacing), max(far[-1], 1e-3))
    return Course(np.interp(even, far, at), even, ring is not None)


def eased(path: Course, passes: int) -> Course:
    """With the hand's tremor smoothed away."""
    at = path.at.copy()
    for _ in range(passes):
        join = (at[-2] + 2 * at[0] + at[1]) / 4
        at[1:-1] = (at[:-2] + 2 * at[1:-1] + at[2:]) / 4
        if path.loop:
            at[0] = at[-1] = join
    return path._replace(at=at)


def wandering(path: Course, seed: int, waves: list[tuple[float, float]]) -> Course:
    """Pushed from side to side by waves of these lengths and heights. Its ends stay, to meet other lines."""
    aside = sum(height * waver(seed + n, path.far / length) for n, (length, height) in enumerate(waves))
    free = np.minimum(np.minimum(path.far, path.length - path.far) / (waves[0][0] / 2), 1)
    return path._replace(at=path.at + path.right * aside * free)
