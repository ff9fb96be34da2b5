"""Turns the hand's crude line into a natural shore."""

from functools import lru_cache

import numpy as np
import shapely

from indelible.drawing.geometry.areas import line_of, points_of, polygons_in
from indelible.drawing.geometry.curves import respaced, right_of, smoothed
from indelible.drawing.geometry.lines import Points, rows, to_points, travelled
from indelible.drawing.geometry.nib import shortened
from indelible.drawing.geometry.noise import smooth_noise
from indelible.drawing.pens.course import span
from indelible.drawing.pens.disaster import disaster_area
from indelible.drawing.pens.exact import exact_lines
from indelible.world.marks import MAX_TERRAIN, Kind
from indelible.world.stroke import Stroke

# The length and height of the bays, coves and nicks that a medium pen adds, from the largest down.
_WAVES: dict[Kind, tuple[tuple[float, float], ...]] = {
    "world": ((400, 58), (170, 42), (72, 27), (31, 12), (13, 4.2)),
    "village": ((460, 50), (200, 34), (84, 15), (32, 4.5)),
    "city": ((260, 24), (90, 7)),
    "stars": ((210, 22),),
}
# The most that a corner is rounded, and the length of straight that marks a line as crudely drawn.
_ROUNDING, _CRUDE = 120.0, 190.0
_LONGEST = 60_000.0
# A line this many times longer than it is across is a scribble, with no side for water to be on.
_TANGLED = 10
STEP = 4.0


def size_of(stroke: Stroke) -> float:
    """The scale of a stroke's features, which is 1 for a medium pen."""
    return min(max(stroke.width / 6, 0.15), 4)


def hand_path(stroke: Stroke, step: float) -> Points:
    """A stroke's points, respaced `step` apart."""
    return respaced(shortened(rows(to_points(stroke.points)), _LONGEST).at, step)


def is_tangled(at: Points) -> bool:
    return bool(travelled(at)[-1] > _TANGLED * span(at) + 1)


def meeting(tail: Points, head: Points) -> tuple[int, int]:
    """The indexes at which to leave `tail` and join `head`: their ends, unless they cross or pass close before."""
    leave, join = (np.linspace(0, len(at) - 1, min(len(at), 60)).astype(np.intp) for at in (tail, head))
    before, after = travelled(tail), travelled(head)
    waste = (before[-1] - before[leave])[:, None] + after[join]
    row, column = divmod(int((np.abs(tail[leave, None] - head[join]) + 0.12 * waste).argmin()), len(join))
    return int(leave[row]), int(join[column])


def without_overshoot(at: Points) -> Points:
    """Trims a line that comes back to its start of whatever runs on past it."""
    part = len(at) // 4 + 1
    leave, join = meeting(at[-part:], at[:part])
    return at[join : len(at) - part + leave + 1]


def turning(at: Points) -> float:
    """The signed area that a line encloses: positive if it goes clockwise on screen."""
    ring = at - at[0]
    return float((ring.conj() * np.roll(ring, -1)).imag.sum() / 2)


def gap_share(at: Points) -> float:
    """How wide a loop's opening is, as a share of its size. Infinite for a line that goes round nothing."""
    size = span(at)
    # The two halves of a figure of eight turn opposite ways, so they are measured apart.
    swept = np.abs(((at[:-1] - at.mean()).conj() * np.diff(at)).imag).sum() / 2
    return abs(at[-1] - at[0]) / size if swept > 0.03 * size * size > 0 else np.inf


def straights(at: Points) -> float:
    """The usual length of a line's straight stretches: long for a polygon, and short for a line drawn with care."""
    corners = points_of(shapely.simplify(line_of(at), 7, preserve_topology=False))
    lengths = np.abs(np.diff(corners))
    return float((lengths**2).sum() / max(lengths.sum(), 1))


def rounded(at: Points, step: float, by: float, *, closed: bool = False) -> Points:
    """Rounds the corners of evenly spaced points. Adding back what a second blur removes keeps a loop's size."""
    once = smoothed(at, by / step, closed=closed)
    return 2 * once - smoothed(once, by / step, closed=closed)


def roughened(at: Points, seed: int, kind: Kind, size: float, *, closed: bool = False) -> Points:
    """Adds bays and coves to a line, and fewer the more carefully it was drawn. Its ends stay put.

    Each wave displaces the line that the last one left, which curls it into coves.
    """
    length, step, straight = travelled(at)[-1], STEP * min(size, 1), straights(at)
    at = rounded(respaced(at, step), step, min(_ROUNDING * size, 0.27 * straight, length / 16), closed=closed)
    for number, (wavelength, height) in enumerate(_WAVES[kind]):
        distance, wavelength = travelled(at), wavelength * size
        # A small island has no room for large bays.
        room = min(length / 38 / (number + 1) ** 0.3, length**2 / wavelength / 90)
        height = min(height * size * min(straight / (wavelength + _CRUDE * size) * 1.4, 1), room)
        # Some stretches are rocky and some are beaches.
        rugged = 0.85 + (0.5 if wavelength < 100 * size else 0.15) * smooth_noise(seed + 9, distance / (430 * size))
        fade = np.minimum(np.minimum(distance, distance[-1] - distance) / (0.4 * wavelength), 1)
        across = right_of(smoothed(at, wavelength / step / 5, closed=closed))
        aside = smooth_noise(seed + number, distance / wavelength) + 0.35j * smooth_noise(
            seed + 20 + number, distance / wavelength
        )
        at = respaced(at + across * aside * height * rugged * fade, step)
    return smoothed(at, 0.55, closed=closed)


def bare_line(stroke: Stroke) -> Stroke:
    """A coast without its ink or its water side, which have no bearing on its shape."""
    return Stroke(
        stroke.packed, width=stroke.width, pen=stroke.pen, rings=stroke.rings, seed=stroke.seed, exact=stroke.exact
    )


def shore_of(stroke: Stroke, kind: Kind) -> Points:
    """A coast's roughened line, closed if it is nearly a loop. It has the same shape whichever way it was drawn."""
    return _shore_of(bare_line(stroke), kind)


@lru_cache(MAX_TERRAIN + 100)
def _shore_of(stroke: Stroke, kind: Kind) -> Points:
    if stroke.exact:
        return exact_lines(stroke)[0]
    size = size_of(stroke)
    if stroke.pen == "flood":
        rim = max(polygons_in(disaster_area(stroke)), key=lambda part: part.area).exterior
        at = smoothed(respaced(points_of(rim), STEP), 1.5, closed=True)
        return np.append(at[:-1], at[0])
    at = hand_path(stroke, STEP * min(size, 1))
    if span(at) < 16 * size:
        at = at.mean() + size * (27 + 12 * smooth_noise(stroke.seed, np.arange(30) % 29 / 4.2)) * np.exp(
            2j * np.pi * np.arange(30) / 29
        )
    elif is_tangled(at):
        return at
    backward = (at[0].real, at[0].imag) > (at[-1].real, at[-1].imag)
    at = at[::-1] if backward else at
    ring = without_overshoot(at)
    if closed := gap_share(ring) < 0.13:
        at = np.append(ring, ring[0])
    at = roughened(at, stroke.seed, kind, size, closed=closed)
    if closed:
        at[-1] = at[0]
    return at[::-1] if backward else at
