"""Blocks, lots and fields, by cutting four-sided cells across their longest side again and again.

A table of cells has a row of four corners for each, clockwise.
"""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.lines import Floats, Ints, Points, unit
from indelible.drawing.pens.scenery.context import PenContext
from indelible.drawing.pens.scenery.outline import traced
from indelible.drawing.pens.scenery.shapes import Shapes, polygons_of

NEXT, PREVIOUS = [1, 2, 3, 0], [3, 0, 1, 2]
_MAX_CELLS = 4_000


def scale_for(ctx: PenContext, area: BaseGeometry, limit: float) -> float:
    """The unit for lots: the stroke's width, enlarged in steps until `area` holds at most `limit` square units."""
    w = ctx.w
    while area.area > limit * w * w:
        w *= 1.3
    return w


def cells(ctx: PenContext, area: BaseGeometry, side: float, loose: float) -> tuple[Points, Ints]:
    """A jittered grid over `area`, and each cell's key. It lines up with the first stretch of the stroke."""
    first = traced(ctx.stroke, 0).point(np.array([30 * ctx.w]))
    heading = unit(first - ctx.start)[0]
    left, top, right, bottom = area.bounds
    box = (np.array([left, right]) + 1j * np.array([[top], [bottom]]) - ctx.start) / heading
    while np.ptp(box.real) * np.ptp(box.imag) > _MAX_CELLS * side * side:
        side *= 2
    column = np.arange(box.real.min() // side - 1, box.real.max() // side + 3)
    row = np.arange(box.imag.min() // side - 1, box.imag.max() // side + 3)[:, None]
    keys = (column * 1_009 + row * 31).astype(np.intp)
    jitter = loose * ctx.jitter(20, keys)
    # The first row of corners stays straight, so that lots front the side that was drawn first.
    at = ctx.start + heading * side * (column + 1j * row + np.where(row == 0, jitter.real, jitter))
    table = np.stack([at[:-1, :-1], at[:-1, 1:], at[1:, 1:], at[1:, :-1]], axis=-1).reshape(-1, 4)
    return touching(table, keys[:-1, :-1].ravel(), area)


def touching(table: Points, keys: Ints, area: BaseGeometry) -> tuple[Points, Ints]:
    """The cells that meet `area`, and their keys."""
    kept = shapely.intersects(area, polygons_of(table))
    return table[kept], keys[kept]


def lengthwise(table: Points) -> tuple[Points, Floats]:
    """Rotates each cell's corners so that it starts on a longer side. Also returns the cells' lengths."""
    sides = np.abs(table[:, NEXT] - table)
    along, across = sides[:, 0] + sides[:, 2], sides[:, 1] + sides[:, 3]
    return np.where((across > along)[:, None], table[:, NEXT], table), np.maximum(along, across) / 2


def divided(ctx: PenContext, table: Points, keys: Ints, longest: float, slant: float) -> tuple[Points, Ints]:
    """Cuts cells in two until none is much longer than `longest`. A cut leans by up to `slant`."""
    for _ in range(7):
        table, length = lengthwise(table)
        long = length > longest * (0.8 + 0.4 * ctx.random(21, keys))
        if not long.any():
            break
        (a, b, c, d), cut_keys = table[long].T, keys[long]
        jitter = ctx.jitter(22, cut_keys)
        share, lean = 0.5 + 0.13 * jitter.real, slant * jitter.imag
        cut_start, cut_end = a + (b - a) * (share + lean), d + (c - d) * (share - lean)
        table = np.concatenate(
            [table[~long], np.column_stack([a, cut_start, cut_end, d]), np.column_stack([cut_start, b, c, cut_end])]
        )
        keys = np.concatenate([keys[~long], cut_keys * 5 + 101, cut_keys * 7 + 4_003])
    return table, keys


def inset(table: Points, depth: Floats | float) -> Points:
    """Moves every side of each cell inward by `depth`."""
    ahead = unit(table[:, NEXT] - table)
    behind = ahead[:, PREVIOUS]
    mitre = 1j * (ahead + behind) / np.maximum(1 + (ahead * behind.conj()).real, 0.4)
    moved: Points = table + mitre * np.reshape(depth, (-1, 1))
    return moved


def trimmed(table: Points, area: BaseGeometry, least: float) -> tuple[Shapes, Ints, Ints]:
    """Clips cells to `area`. Returns the polygons, the row of each, and the indexes of those that were cut.

    A piece that is less than a share `least` of its cell is dropped, and so is one with a hole.
    """
    shapes = polygons_of(table)
    whole = shapely.contains_properly(area, shapes)
    edge = (~whole & shapely.intersects(area, shapes) & shapely.is_valid(shapes)).nonzero()[0]
    pieces, source = shapely.get_parts(shapely.intersection(shapes[edge], area), return_index=True)
    row = edge[source]
    kept = (shapely.area(pieces) > least * shapely.area(shapes[row])) & (shapely.get_num_interior_rings(pieces) == 0)
    polygons = np.concatenate([shapes[whole], shapely.orient_polygons(pieces[kept])])
    return polygons, np.concatenate([whole.nonzero()[0], row[kept]]), np.arange(whole.sum(), len(polygons))
