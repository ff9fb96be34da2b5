"""The gardens and farms that a district thins into, where it faces open country."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import only_area
from indelible.drawing.geometry.lines import Flags, Ints, Points
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery import lots
from indelible.drawing.pens.scenery.context import PenContext, fill, stroked
from indelible.drawing.pens.scenery.park import treetops
from indelible.drawing.pens.scenery.shapes import Shapes, bars, lines_of
from indelible.drawing.pens.town import Town

# In widths of the stroke: how far out the middle of a farm's plot can lie, and how far any of it can.
_FURTHEST_MIDDLE, FARM_BELT = 13.0, 22.0
# How much nearer a plot must be to its own district than to another area, and so how far off an area can rule it out.
_CLEARLY_NEARER = 16.0
RIVALRY = 2 * _FURTHEST_MIDDLE + _CLEARLY_NEARER
_CROPS = ("garden", "garden_corn", "garden", "garden_fallow")
_FURROWS = (np.arange(5) + 0.5) / 5
_MAX_PLOTS = 600


def farms(ctx: PenContext, ground: BaseGeometry, edge: BaseGeometry, town: Town) -> Iterator[Coat]:
    """Draws a ragged belt of small plots outside the open `edge` of a district's `ground`."""
    w = ctx.w
    belt = only_area(shapely.buffer(edge, FARM_BELT * w, quad_segs=2) - shapely.buffer(ground, w, quad_segs=1))
    if not belt:
        return
    shapely.prepare(belt)
    table, keys = lots.divided(ctx, *lots.cells(ctx, belt, 36 * w, 0.16), 17 * w, 0.04)
    middles = table.mean(axis=1)
    paths = shapely.shortest_line(edge, shapely.points(middles.real, middles.imag))
    out = shapely.length(paths)
    kept = out < _FURTHEST_MIDDLE * w * (0.45 + 0.55 * ctx.random(70, keys))
    for barrier in town.barriers:
        kept[kept] = ~shapely.intersects(barrier, paths[kept])
    # A neighbour's own houses and farms may lie anywhere that is nearer to it.
    for area in town.areas:
        kept[kept] = ~shapely.dwithin(area, shapely.get_point(paths[kept], 1), out[kept] + _CLEARLY_NEARER * w)
    table, keys = lots.lengthwise(lots.inset(table[kept], 0.55 * w))[0][:_MAX_PLOTS], keys[kept][:_MAX_PLOTS]
    land = ctx.open_part(belt)
    plots, row, _ = lots.trimmed(table, land, 0.3)
    if not len(row):
        return
    outlines, crop = lines_of(plots), ctx.pick(71, keys[row], len(_CROPS))
    for number, role in enumerate(_CROPS):
        yield fill(outlines.chosen(crop == number), ctx.paint(role))
    if not ctx.ruined:
        yield stroked(outlines, ctx.paint("garden_hedge"), w)
        yield from _crops(ctx, table[row], keys[row], plots, crop == 0)


def _crops(ctx: PenContext, table: Points, keys: Ints, plots: Shapes, orchard: Flags) -> Iterator[Coat]:
    """Draws fruit trees in each plot that is an `orchard`, and furrows in the rest."""
    w, (a, b, c, d) = ctx.w, lots.inset(table, 0.9 * ctx.w).T[:, :, None]
    starts, ends = a + (d - a) * _FURROWS, b + (c - b) * _FURROWS
    # Furrows are made of short lengths, so that they can stop where a plot is cut.
    at = starts[..., None] + (ends - starts)[..., None] * np.linspace(0, 1, 7)
    within = shapely.contains_xy(plots[:, None, None], at.real, at.imag)
    ploughed = within[..., 1:] & within[..., :-1] & ~orchard[:, None, None]
    furrow = ctx.paint("garden_furrow")
    yield fill(bars(at[..., :-1][ploughed], at[..., 1:][ploughed], furrow.weight * w), furrow)
    trees = at[:, 1::2, 1::2][(within & orchard[:, None, None])[:, 1::2, 1::2]]
    trees = trees[ctx.surroundings.free(trees, 1.5 * w)]
    yield from treetops(ctx, trees, ctx.keys_at(trees), 1.3 * w)
