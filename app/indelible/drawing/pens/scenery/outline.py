"""Interprets a rough stroke as a steady line, or as the area that it encloses or runs through."""

from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.catalogue import FILLING
from indelible.drawing.geometry.areas import made_valid, valid
from indelible.drawing.geometry.lines import Floats, Points, pairs, rows, to_points, travelled
from indelible.drawing.geometry.nib import shortened
from indelible.drawing.pens.course import Course, span, surrounds
from indelible.drawing.pens.scenery.shapes import plane_noise
from indelible.world.stroke import Stroke

_LONGEST = 60_000.0
_MAX_POINTS = 2_000
_MAX_CORNERS = 120
# A line this many times longer than it is across is shading, and means all the ground that it covers.
_TANGLED = 14
# The widest gap that still closes a loop, as shares of its span and of its length.
_GAP_OF_SPAN, _GAP_OF_LENGTH = 0.36, 0.15


@lru_cache(512)
def traced(stroke: Stroke, gap: float = 1.0) -> Course:
    """A stroke as at least two evenly spaced points. `gap` scales the widest gap that closes a loop; 0 closes none."""
    at, w = to_points(stroke.points), stroke.width
    distance = travelled(at)
    if distance[-1] > _LONGEST:
        at = shortened(rows(at), _LONGEST).at
    path = _evenly(at, 1.5 * w, loop=False)
    if not gap or path.length <= 12 * w:
        return path
    ring = _ring(path, gap)
    if ring is None and stroke.pen in FILLING and surrounds(path.at):
        ring = np.append(path.at, path.at[0])
    return path if ring is None else _evenly(ring, 1.5 * w, loop=True)


def _evenly(at: Points, step: float, loop: bool) -> Course:
    """Resamples a line every `step`, or further apart on a very long one."""
    distance = travelled(at)
    step = max(step, distance[-1] / _MAX_POINTS)
    even = np.append(np.arange(0, max(distance[-1] - step / 2, 1e-6), step), max(distance[-1], 1e-3))
    return Course(np.interp(even, distance, at), even, loop)


def _ring(path: Course, gap: float) -> Points | None:
    """The closed loop that a path makes, without the ends that overshoot. None if it is no loop."""
    at, size = path.at, span(path.at)
    stride = len(at) // 200 + 1
    count = len(at) // (4 * stride) + 1
    apart = np.abs(at[::stride][:count, None] - at[::-stride][:count])
    head, tail = np.unravel_index(apart.argmin(), apart.shape)
    if apart[head, tail] > gap * min(_GAP_OF_SPAN * size, _GAP_OF_LENGTH * path.length):
        return None
    # Ends that never met are kept whole.
    met = apart[head, tail] < 2 * stride * path.distance[1]
    ring = at[head * stride : len(at) - tail * stride] if met else at
    around = ring - ring.mean()
    # Unsigned, so that the two halves of a figure of eight do not cancel.
    swept = np.abs((around[:-1].conj() * around[1:]).imag).sum() / 2
    return np.append(ring, ring[0]) if swept > 0.05 * size * size else None


def smoothed(path: Course, radius: float) -> Course:
    """Rounds a path's corners over about `radius`. The ends of an open line stay where they were."""
    at = path.at
    half = min(int(radius / path.distance[1]), (len(at) - 1) // (8 if path.loop else 2))
    if half < 1:
        return path
    if path.loop:
        padded = np.concatenate([at[-half - 1 : -1], at, at[1 : half + 1]])
    else:
        padded = np.concatenate([2 * at[0] - at[half:0:-1], at, 2 * at[-1] - at[-2 : -half - 2 : -1]])
    weights = half + 1.0 - np.abs(np.arange(-half, half + 1))
    at = np.convolve(padded, weights / weights.sum(), "valid").astype(complex)
    if path.loop:
        at[-1] = at[0]
    return path._replace(at=at)


def corners(path: Course, tolerance: float) -> Points:
    """Simplifies a path to the ends of its straight stretches."""
    line = shapely.linestrings(pairs(path.at))
    while True:
        points = to_points(shapely.get_coordinates(shapely.simplify(line, tolerance, preserve_topology=False)))
        if len(points) <= _MAX_CORNERS:
            return points
        tolerance *= 2


def straightened(path: Course, tolerance: float) -> Course:
    """Redraws a path straight from corner to corner."""
    return _evenly(corners(path, tolerance), path.distance[1], path.loop)


def is_click(stroke: Stroke) -> bool:
    return traced(stroke).length < 3 * stroke.width


@lru_cache(512)
def stroke_area(stroke: Stroke, band: float) -> BaseGeometry:
    """The area inside a loop, with straight sides, or that within `band` widths of an open line."""
    path, w = traced(stroke), stroke.width
    at = corners(path, 1.2 * w)
    line = shapely.LineString(pairs(at))
    area: BaseGeometry
    if path.length > _TANGLED * span(at) + w:
        area = line.convex_hull.buffer(w, 2)
    elif path.loop and len(at) > 3:
        area = made_valid(shapely.Polygon(pairs(at)))
    else:
        area = shapely.Polygon()
    if area.area < 30 * w * w:
        area = line.buffer(band * w, 5)
    shapely.prepare(area)
    return area


@lru_cache(512)
def natural_area(stroke: Stroke, band: float) -> BaseGeometry:
    """The `stroke_area`, rounded and with an irregular edge up to 7 widths further out."""
    w, area = stroke.width, stroke_area(stroke, band)
    if traced(stroke).loop:
        blunt = min(18 * w, 0.7 * area.area / area.length)
        area = area.buffer(-blunt, 2).buffer(blunt + 3 * w, 6)
    return warped(area, stroke.seed, start=complex(*stroke.points[0, :2]), wave=22 * w, height=2.6 * w)


def warped(area: BaseGeometry, seed: int, start: complex, wave: float, height: float) -> BaseGeometry:
    """Displaces an area's edge by noise of this wavelength and height, which is anchored at `start`."""

    def moved(points: Floats) -> Floats:
        at = to_points(points)
        here = (at - start) / wave
        return pairs(at + height * (plane_noise(seed, here) + 1j * plane_noise(seed + 7, here)))

    area = valid(shapely.transform(area.segmentize(max(wave / 9, area.length / 600)), moved))
    shapely.prepare(area)
    return area
