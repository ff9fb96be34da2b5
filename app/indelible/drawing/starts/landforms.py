"""Random natural shapes: land masses, ovals and wandering lines. A point is the complex number x + yi."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import polygons_in
from indelible.drawing.geometry.lines import Points, pairs
from indelible.world.stroke import Box

Heights = NDArray[np.float64]

_CELL = 24


def polygons_by_area(shape: BaseGeometry) -> list[Polygon]:
    """A shape's polygons, the largest first."""
    return sorted(polygons_in(shape), key=lambda part: -part.area)


def lines_by_length(shape: BaseGeometry) -> list[LineString]:
    """A shape's lines, the longest first."""
    parts = [part for part in shapely.get_parts(shape) if isinstance(part, LineString) and part.length]
    return sorted(parts, key=lambda part: -part.length)


def grid(box: Box) -> Points:
    """Rows of evenly spaced points over a box."""
    down, across = np.arange(box.top, box.bottom, _CELL), np.arange(box.left, box.right, _CELL)
    return np.asarray(across + 1j * down[:, None], dtype=np.complex128)


def distance_inside(points: Points, box: Box) -> Heights:
    """How far each point lies inside the box."""
    return np.asarray(
        np.min(
            [points.real - box.left, box.right - points.real, points.imag - box.top, box.bottom - points.imag], axis=0
        )
    )


def height_noise(random: "np.random.Generator", points: Points, size: float, steepness: float = 1.85) -> Heights:
    """Random heights over a grid, with hills up to about `size` across and a standard deviation of 1."""
    rows, columns = points.shape
    # Sides that are multiples of 32 keep the transform quick.
    shape = rows + -rows % 32, columns + -columns % 32
    frequency = np.hypot(np.fft.fftfreq(shape[0], _CELL)[:, None], np.fft.rfftfreq(shape[1], _CELL)) * size
    strength = frequency**2 / (1 + frequency**2) ** (1 + steepness / 2)
    heights = np.fft.irfft2(strength * np.exp(2j * np.pi * random.random(strength.shape)), shape)[:rows, :columns]
    return np.asarray(heights / heights.std(), dtype=np.float64)


def land_above(points: Points, heights: Heights, least: float) -> list[Polygon]:
    """The land that stands above 0, largest first, without lakes or scraps smaller than `least`."""
    heights = np.pad(heights[1:-1, 1:-1], 1, constant_values=-1)
    around = [np.s_[:-1, :-1], np.s_[:-1, 1:], np.s_[1:, 1:], np.s_[1:, :-1]]
    dry = sum((heights[corner] > 0).astype(int) for corner in around)
    shore = (dry > 0) & (dry < 4)
    # Marching squares: the shore crosses two or four sides of each of these cells, and the crossings pair up.
    height, at = (np.column_stack([field[corner][shore] for corner in around]) for field in (heights, points))
    cell, side = np.nonzero((height > 0) != (np.roll(height, -1, axis=1) > 0))
    # Always from the wet corner, so that neighbouring cells agree to the last digit.
    low, high = np.where(height[cell, side] > 0, [(side + 1) % 4, side], [side, (side + 1) % 4])
    share = height[cell, low] / (height[cell, low] - height[cell, high])
    crossings = at[cell, low] + share * (at[cell, high] - at[cell, low])
    edges = np.asarray(shapely.linestrings(pairs(crossings).reshape(-1, 2, 2)))
    shores = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(edges)))
    rings = [Polygon(shore) for shore in shores if shore.length**2 > least * 12]
    # Swelling and shrinking closes the creeks and cuts the spits that are thinner than a pen could draw.
    swollen = shapely.buffer(shapely.simplify(rings, 2, preserve_topology=False), 18, quad_segs=2)
    land = shapely.union_all(swollen).buffer(-33, quad_segs=2).buffer(15, quad_segs=2)
    parts = polygons_by_area(land.simplify(1.5, preserve_topology=False))
    return [Polygon(part.exterior) for part in parts if part.area > least]


def lumpy_oval(
    random: "np.random.Generator", centre: complex, radius: float, stretch: float = 1, corners: int = 48
) -> Polygon:
    """An oval with random lumps, `stretch` times as wide as it is high."""
    turn = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    lumps = sum(random.uniform(0.1, 0.3) / n * np.sin(n * turn + random.uniform(0, 7)) for n in range(2, 7))
    rim = radius * (1 + lumps) * (np.cos(turn) + 1j * np.sin(turn) / stretch)
    return Polygon(pairs(centre + rim))


def wandering_line(
    random: "np.random.Generator",
    start: complex,
    end: complex,
    bend: float = 0.1,
    meander: float = 0,
    loop: float = 300,
) -> LineString:
    """A line that bows by about `bend` of its length, and every `loop` swings up to `meander` radians off course."""
    length = abs(end - start)
    along = np.linspace(0, 1, int(length / 14) + 4)
    knots = np.linspace(0, 1, int(length / loop * 1.5) + 2)
    pace, swing = (np.interp(along, knots, random.uniform(low, 1, len(knots))) for low in (0.3, 0.15))
    # It is the heading that swings, as a real river's does, which makes loops rather than zigzags.
    heading = meander * swing * np.sin(random.uniform(0, 7) + pace.cumsum() * 140 / loop)
    path = np.exp(1j * heading).cumsum()
    path = (path - path[0]) / (path[-1] - path[0])
    bow = sum(random.uniform(-bend, bend) / n * np.sin(np.pi * n * path.real) for n in (1, 2, 3))
    return LineString(pairs(start + (end - start) * (path + 1j * bow)))
