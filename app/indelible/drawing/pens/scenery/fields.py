"""The field pen: furrowed strips inside a hedge. Ruined, it has gone to weeds."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.lines import Lines, Spots, cut, pairs, places, travelled
from indelible.drawing.pens.coats import Coat, waver
from indelible.drawing.pens.scenery import lots
from indelible.drawing.pens.scenery.context import PenContext, fill, region
from indelible.drawing.pens.scenery.debris import litter
from indelible.drawing.pens.scenery.outline import plot, warped
from indelible.drawing.pens.scenery.shapes import (
    Shapes,
    drift,
    lines_of,
    outside,
    polygons_of,
    ribbons,
    rings_of,
)

BAND = 12.0
_MOST_GROUND = 150_000


def field(ctx: PenContext) -> list[Coat]:
    ground = warped(plot(ctx.stroke, BAND), ctx.stroke.seed, ctx.start, 36 * ctx.w, 1.5 * ctx.w)
    w = lots.scale_for(ctx, ground, _MOST_GROUND) * (1 if ctx.kind == "village" else 0.65)
    land = ctx.open_part(ground)
    if land.is_empty:
        return []
    table, keys = lots.divided(ctx, *lots.cells(ctx, ground, 62 * w, 0.1), 40 * w, 0.02)
    table = lots.lengthwise(lots.inset(table, 0.55 * w))[0]
    strips = shapely.intersection(polygons_of(table), land)
    sown = shapely.area(strips) > 4 * w * w
    table, keys, strips = table[sown], keys[sown], strips[sown]
    crop, own = ctx.pick(1, keys, 4), ctx.hue("gold")
    crops = (own, 0.46), (own, 0.26), (ctx.fixed("moss"), 0.34), (ctx.fixed("earth"), 0.36)
    dim = 0.3 if ctx.ruined else 0.55 if ctx.night else 1
    coats = [region(rings_of(strip), crops[n][0], dim * crops[n][1]) for n, strip in zip(crop, strips, strict=True)]
    furrows = _furrows(ctx, table, strips, w)
    if ctx.ruined:
        furrows = cut(furrows, drift(ctx.stroke.seed, (furrows.at - ctx.start) / (14 * w)) - 0.2)
        at, weed_keys = ctx.sites(ground, 12 * w, 9.5 * w, 900, loose=0.45)
        free = ctx.setting.free(at, 2 * w)
        at, weed_keys = at[free], weed_keys[free]
        coats += litter(ctx, at, weed_keys, 1.9 * w, 0.14)
    coats.insert(len(strips), fill(ribbons(furrows), ctx.tone("earth", 0.92, 0.6)))
    return coats + _hedge(ctx, ground, min(1.15 * w, 1.15 * ctx.w))


def _furrows(ctx: PenContext, table: Spots, strips: Shapes, w: float) -> Lines:
    a, b, c, d = table.T
    counts = np.minimum(np.abs(d - a) / (2.5 * w), 40).astype(np.intp) + 1
    strip = np.arange(len(table)).repeat(counts)
    share = (places(counts) + 0.5) / counts[strip]
    ends = np.column_stack([a[strip] + (d - a)[strip] * share, b[strip] + (c - b)[strip] * share])
    ploughed = shapely.multilinestrings(np.asarray(shapely.linestrings(pairs(ends))), indices=strip)
    found = shapely.get_parts(shapely.intersection(ploughed, shapely.buffer(strips, -0.7 * w, quad_segs=1)))
    lines = lines_of(shapely.segmentize(found[shapely.length(found) > w], 6 * w))
    here = (lines.at - ctx.start) / (24 * w)
    sway = drift(ctx.stroke.seed + 3, here)
    return Lines(lines.at + (0.25 + 0.25j) * w * sway, w * (0.17 + 0.05 * sway), lines.counts)


def _hedge(ctx: PenContext, ground: BaseGeometry, w: float) -> list[Coat]:
    """A bushy line, with a gap here and there."""
    edge = rings_of(ground.segmentize(max(0.8 * w, ground.length / 2_500)))
    far = travelled(edge.at) / w
    bushes = np.abs(np.sin(far * 0.85 + 1.6 * waver(ctx.stroke.seed, far / 7)))
    edge = edge._replace(radius=w * (0.55 + 0.75 * bushes * (1 + 0.35 * waver(ctx.stroke.seed + 1, far / 9))))
    edge = cut(edge, waver(ctx.stroke.seed + 2, far / 11) + (-0.15 if ctx.ruined else 0.8))
    edge = outside(edge, ctx.obstacles)
    lit = edge._replace(at=edge.at - (0.1 + 0.16j) * w, radius=edge.radius - 0.3 * w)
    return [fill(ribbons(edge), ctx.tone("moss", 1.65, 0.7)), fill(ribbons(lit), ctx.tone("moss", 0.75, 0.35))]
