"""The field pen: furrowed strips inside a hedge. Ruined, it has gone to weeds."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.lines import Lines, Points, cut, index_in_line, pairs, travelled
from indelible.drawing.geometry.noise import smooth_noise
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery import lots
from indelible.drawing.pens.scenery.context import PenContext, fill, region
from indelible.drawing.pens.scenery.debris import litter
from indelible.drawing.pens.scenery.outline import stroke_area, warped
from indelible.drawing.pens.scenery.shapes import (
    Shapes,
    lines_of,
    outside,
    plane_noise,
    polygons_of,
    ribbons,
    rings_of,
)

BAND = 12.0
# The most ground, in square widths, that is ploughed before the strips grow instead.
_MAX_GROUND = 120_000
_CROPS = ("corn", "stubble", "green_crop", "fallow")
_STRIPS_AT_ONCE = 16


def field(ctx: PenContext) -> Iterator[Coat]:
    """Draws strips of crops with furrows, inside a hedge."""
    ground = warped(stroke_area(ctx.stroke, BAND), ctx.stroke.seed, ctx.start, 36 * ctx.w, 1.5 * ctx.w)
    w = lots.scale_for(ctx, ground, _MAX_GROUND) * (1 if ctx.kind == "village" else 0.65)
    land = ctx.open_part(ground.simplify(0.15 * w))
    if land.is_empty:
        return
    table, keys = lots.divided(ctx, *lots.cells(ctx, ground, 62 * w, 0.1), 40 * w, 0.02)
    table, keys = lots.touching(lots.lengthwise(lots.inset(table, 0.55 * w))[0], keys, land)
    furrow = ctx.paint("furrow")
    for first in range(0, len(keys), _STRIPS_AT_ONCE):
        batch = slice(first, first + _STRIPS_AT_ONCE)
        strips = shapely.intersection(polygons_of(table[batch]), land)
        for crop, strip in zip(ctx.pick(1, keys[batch], len(_CROPS)), strips, strict=True):
            yield region(rings_of(strip), ctx.paint(_CROPS[crop]))
        yield fill(ribbons(_furrows(ctx, table[batch], strips, w, furrow.weight)), furrow)
    yield from _hedge(ctx, ground, 1.15 * min(w, ctx.w))
    if ctx.ruined:
        at, keys = ctx.lattice(ground, 12 * w, 9.5 * w, 900, loose=0.45)
        free = ctx.surroundings.free(at, 2 * w)
        yield from litter(ctx, at[free], keys[free], 1.9 * w, 0.14)


def _furrows(ctx: PenContext, table: Points, strips: Shapes, w: float, weight: float) -> Lines:
    """Slightly wavy lines along each strip, clipped to it."""
    a, b, c, d = table.T
    counts = np.minimum(np.abs(d - a) / (2.5 * w), 40).astype(np.intp) + 1
    strip = np.arange(len(table)).repeat(counts)
    share = (index_in_line(counts) + 0.5) / counts[strip]
    ends = np.column_stack([a[strip] + (d - a)[strip] * share, b[strip] + (c - b)[strip] * share])
    ploughed = shapely.multilinestrings(np.asarray(shapely.linestrings(pairs(ends))), indices=strip)
    clipped = shapely.get_parts(shapely.intersection(ploughed, shapely.buffer(strips, -0.7 * w, quad_segs=1)))
    lines = lines_of(shapely.segmentize(clipped[shapely.length(clipped) > w], 6 * w))
    sway = plane_noise(ctx.stroke.seed + 3, (lines.at - ctx.start) / (18 * w))
    lines = Lines(lines.at + (0.25 + 0.25j) * w * sway, w * (weight + 0.05 * sway), lines.counts)
    return cut(lines, sway - 0.2) if ctx.ruined else lines


def _hedge(ctx: PenContext, ground: BaseGeometry, w: float) -> list[Coat]:
    """Draws a bushy line round the field, with a gap here and there."""
    edge = rings_of(ground.segmentize(max(0.8 * w, ground.length / 2_500)))
    distance = travelled(edge.at) / w
    bushes = np.abs(np.sin(distance * 0.85 + 1.6 * smooth_noise(ctx.stroke.seed, distance / 7)))
    edge = edge._replace(
        radius=w * (0.55 + 0.75 * bushes * (1 + 0.35 * smooth_noise(ctx.stroke.seed + 1, distance / 9)))
    )
    edge = cut(edge, smooth_noise(ctx.stroke.seed + 2, distance / 11) + (-0.15 if ctx.ruined else 0.8))
    edge = outside(edge, ctx.obstacles)
    lit = edge._replace(at=edge.at - (0.1 + 0.16j) * w, radius=edge.radius - 0.3 * w)
    return [fill(ribbons(edge), ctx.paint("hedge_edge")), fill(ribbons(lit), ctx.paint("hedge"))]
