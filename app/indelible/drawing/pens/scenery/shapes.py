"""Builds many simple polygons at once. They have no round joins, so they are cheap and serve every zoom."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.lines import (
    NO_LINES,
    Floats,
    Ints,
    Lines,
    Points,
    cut,
    firsts_of,
    index_in_line,
    pairs,
    rows,
    to_points,
    unit,
)

# An array of shapely's shapes.
Shapes = NDArray[Any]

_WAVE_HEIGHTS = np.array([0.45, 0.38, 0.28, 0.19])


def polygons_between(left: Points, right: Points, counts: Ints) -> Lines:
    """For each line, the polygon that goes out along `left` and back along `right`."""
    sizes = 2 * counts
    index, count, first = index_in_line(sizes), counts.repeat(sizes), firsts_of(counts).repeat(sizes)
    at = np.concatenate([left, right])[first + np.where(index < count, index, len(left) + 2 * count - 1 - index)]
    return Lines(at, np.zeros(len(at)), sizes)


def mitres(lines: Lines) -> Points:
    """The offset at each point that puts a parallel line one unit to the right. A closed line joins itself."""
    at, firsts, lasts = lines.at, lines.firsts, lines.lasts
    ahead, behind = np.ones(len(at), complex), np.ones(len(at), complex)
    ahead[:-1] = behind[1:] = unit(at[1:] - at[:-1])
    closed = at[firsts] == at[lasts]
    behind[firsts] = np.where(closed, behind[lasts], ahead[firsts])
    ahead[lasts] = np.where(closed, ahead[firsts], behind[lasts])
    mitre: Points = 1j * (ahead + behind) / np.maximum(1 + (ahead * behind.conj()).real, 0.6)
    return mitre


def ribbons(lines: Lines) -> Lines:
    """The outline of each line's ink, with square ends."""
    if not len(lines.at):
        return NO_LINES
    aside = mitres(lines) * lines.radius
    return polygons_between(lines.at - aside, lines.at + aside, lines.counts)


def bars(starts: Points, ends: Points, radius: Floats | float, end_share: float = 1.0) -> Lines:
    """A straight bar from each start to its end, where it narrows to `end_share` of its width."""
    aside = (unit(ends - starts) * 1j * radius).ravel()
    starts, ends = starts.ravel(), ends.ravel()
    return rows(np.column_stack([starts - aside, ends - aside * end_share, ends + aside * end_share, starts + aside]))


def circle(corners: int) -> Points:
    """The corners of a regular polygon of radius 1."""
    return np.exp(2j * np.pi * np.arange(corners) / corners)


def copies(shape: ArrayLike, at: Points, pose: Points | Floats | float) -> Lines:
    """A copy of a shape at each point, scaled and turned by its `pose`."""
    return rows(at.reshape(-1, 1) + np.reshape(pose, (-1, 1)) * np.asarray(shape))


def discs(at: Points, radius: Floats | float, corners: int = 8) -> Lines:
    return copies(circle(corners), at, radius)


def closed(table: Points) -> Points:
    """Closes each row of corners by repeating its first."""
    return np.concatenate([table, table[..., :1]], axis=-1)


def shifted(lines: Lines, step: Points | complex) -> Lines:
    return lines._replace(at=lines.at + step)


def weighted(lines: Lines, radius: float) -> Lines:
    """The same lines, all of one half-width."""
    return lines._replace(radius=np.full(len(lines.at), radius))


def lines_of(shapes: Shapes) -> Lines:
    """Converts shapely lines, rings, or polygons without holes."""
    counts = shapely.get_num_coordinates(shapes).astype(np.intp)
    at = to_points(shapely.get_coordinates(shapes))
    return Lines(at, np.zeros(len(at)), counts[counts > 0])


def rings_of(area: BaseGeometry | Shapes) -> Lines:
    """The outlines and holes of an area, or of an array of them."""
    return lines_of(shapely.get_rings(shapely.get_parts(area)))


def polygons_of(table: Points) -> Shapes:
    """A shapely polygon for each row of corners."""
    return np.asarray(shapely.polygons(pairs(table)))


def outside(lines: Lines, area: BaseGeometry | None) -> Lines:
    """The parts of the lines that lie outside `area`. It misses an area narrower than the lines' steps."""
    if area is None or not len(lines.at):
        return lines
    x, y = lines.at.real, lines.at.imag
    inside = shapely.intersects_xy(area, x, y)
    if not inside.any():
        return lines
    clearance = np.where(inside, -1.0, 1.0)
    crossed = inside[1:] != inside[:-1]
    crossed[lines.lasts[:-1]] = False
    ends = (np.append(crossed, False) | np.append(False, crossed)).nonzero()[0]
    if len(ends) and (edge := area.boundary) is not None:
        clearance[ends] *= shapely.distance(edge, shapely.points(x[ends], y[ends])) + 1e-3
    return cut(lines, clearance)


def plane_noise(seed: int, at: Points) -> Floats:
    """Smooth noise over the plane, from about -1 to 1, which changes about once for each unit."""
    turn = seed % 997
    waves = np.exp(1j * (turn + np.array([0.0, 1.1, 2.3, 4.0]))) * np.array([1.9, 2.7, 3.6, 4.9])
    noise: Floats = np.sin((at[..., None] * waves).real + turn * np.array([1.3, 2.9, 4.1, 5.3])) @ _WAVE_HEIGHTS
    return noise
