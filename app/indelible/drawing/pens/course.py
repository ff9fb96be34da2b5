"""The path of a terrain pen: the hand's line, simplified and evenly spaced."""

from typing import NamedTuple

import numpy as np

from indelible.drawing.geometry.lines import Floats, Points, travelled, unit
from indelible.drawing.geometry.noise import smooth_noise


class Course(NamedTuple):
    """Points, and how far along each is. A loop's last point is its first."""

    at: Points
    far: Floats
    loop: bool

    @property
    def length(self) -> float:
        return float(self.far[-1])

    @property
    def right(self) -> Points:
        """At each point, the direction of the traveller's right hand as seen on screen."""
        ahead = np.gradient(self.at)
        if self.loop:
            ahead[0] = ahead[-1] = ahead[0] + ahead[-1]
        return unit(ahead) * 1j

    def point(self, far: Floats) -> Points:
        return np.interp(far, self.far, self.at)


def span(at: Points) -> float:
    return float(np.hypot(np.ptp(at.real), np.ptp(at.imag)))


def is_loop(at: Points) -> bool:
    """True if a line encloses something and ends near its start, or has run on past it."""
    return _loop(at) is not None


def surrounds(at: Points) -> bool:
    """True if a line goes most of the way round some ground, as three sides of a box do. An L or an S does not."""
    gap = abs(at[-1] - at[0])
    if 2 * gap >= np.abs(np.diff(at)).sum():
        return False
    local = at - at[0]
    return bool(abs((local[:-1].conj() * local[1:]).imag.sum()) / 2 > 0.15 * span(at) ** 2)


def _loop(at: Points) -> Points | None:
    size, far = span(at), travelled(at)
    # Where the last stretch comes nearest to the start, so that an overshoot is trimmed.
    tail = int(far.searchsorted(far[-1] * 0.85))
    ring = at[: tail + int(np.abs(at[tail:] - at[0]).argmin()) + 1]
    area = abs(((ring - ring[0]).conj() * np.roll(ring - ring[0], -1)).imag.sum()) / 2
    if abs(ring[-1] - ring[0]) < size * 0.2 and area > size * size * 0.03:
        return np.append(ring, ring[0])
    return None


def wandering(path: Course, seed: int, waves: list[tuple[float, float]]) -> Course:
    """Pushed from side to side by waves of these lengths and heights. Its ends stay, to meet other lines."""
    aside = sum(height * smooth_noise(seed + n, path.far / length) for n, (length, height) in enumerate(waves))
    free = np.minimum(np.minimum(path.far, path.length - path.far) / (waves[0][0] / 2), 1)
    return path._replace(at=path.at + path.right * aside * free)
