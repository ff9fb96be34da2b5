"""The path of a terrain pen: the hand's line, simplified and evenly spaced."""

from typing import NamedTuple

import numpy as np

from indelible.drawing.geometry.lines import Floats, Points, travelled, unit
from indelible.drawing.geometry.noise import smooth_noise


class Course(NamedTuple):
    """A line's points, and the distance along it to each. A loop's last point is its first."""

    at: Points
    distance: Floats
    loop: bool

    @property
    def length(self) -> float:
        return float(self.distance[-1])

    @property
    def right(self) -> Points:
        """The unit normal at each point, pointing to the right of the line's direction as seen on screen."""
        ahead = np.gradient(self.at)
        if self.loop:
            ahead[0] = ahead[-1] = ahead[0] + ahead[-1]
        return unit(ahead) * 1j

    def point(self, distance: Floats) -> Points:
        """The points at these distances along the line."""
        return np.interp(distance, self.distance, self.at)


def span(at: Points) -> float:
    """The diagonal of the points' bounding box."""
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
    """The closed ring that a line makes, or None if it is no loop."""
    size, distance = span(at), travelled(at)
    # Where the last stretch comes nearest to the start, so that an overshoot is trimmed.
    tail = int(distance.searchsorted(distance[-1] * 0.85))
    ring = at[: tail + int(np.abs(at[tail:] - at[0]).argmin()) + 1]
    area = abs(((ring - ring[0]).conj() * np.roll(ring - ring[0], -1)).imag.sum()) / 2
    if abs(ring[-1] - ring[0]) < size * 0.2 and area > size * size * 0.03:
        return np.append(ring, ring[0])
    return None


def wandering(path: Course, seed: int, waves: list[tuple[float, float]]) -> Course:
    """Displaces a path sideways by waves of these lengths and heights. Its ends stay put, to meet other lines."""
    offset = sum(height * smooth_noise(seed + n, path.distance / length) for n, (length, height) in enumerate(waves))
    fade = np.minimum(np.minimum(path.distance, path.length - path.distance) / (waves[0][0] / 2), 1)
    return path._replace(at=path.at + path.right * offset * fade)
