"""A park from above: lawn, a pond, a walk, and the tops of trees."""

import numpy as np
import shapely

from indelible.drawing.geometry.lines import NO_LINES, Ints, Points
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery.context import PenContext, fill, region, stroked
from indelible.drawing.pens.scenery.debris import litter
from indelible.drawing.pens.scenery.outline import stroke_area, traced, warped
from indelible.drawing.pens.scenery.shapes import circle, copies, plane_noise, rings_of
from indelible.drawing.pens.scenery.woods import dead_trees

BAND = 10.0
_MAX_TREES = 900
_CROWN = circle(21) * np.tile([0.84, 1.02, 1.02], 7)


def treetops(ctx: PenContext, at: Points, keys: Ints, radius: float) -> list[Coat]:
    """Draws a tree from above at each point, or in ruin a stump or a dead tree."""
    if not len(at):
        return []
    sizes = radius * (0.8 + 0.4 * ctx.random(30, keys))
    pose = sizes * np.exp(7j * ctx.random(31, keys))
    if ctx.ruined:
        return dead_trees(ctx, at, keys, radius)
    return [
        fill(copies(circle(10), at + (0.25 + 0.32j) * sizes, sizes), ctx.paint("treetop_shadow")),
        fill(copies(_CROWN, at, pose * 1.1), ctx.paint("treetop_edge")),
        fill(copies(_CROWN, at, pose * 0.97), ctx.paint("treetop")),
        fill(copies(_CROWN, at - (0.14 + 0.17j) * sizes, pose * 0.68), ctx.paint("treetop_light")),
    ]


def park(ctx: PenContext) -> list[Coat]:
    """Draws a lawn with trees, and a pond and a walk in a large loop."""
    w, ground, seed = ctx.w, stroke_area(ctx.stroke, BAND), ctx.stroke.seed
    lawn = ctx.open_part(ground)
    if lawn.is_empty:
        return []
    edge = rings_of(lawn)
    coats = [region(edge, ctx.paint("lawn"))]
    at, keys = ctx.lattice(ground, 7.2 * w, 6.2 * w, _MAX_TREES, loose=0.2)
    kept = plane_noise(seed, (at - ctx.start) / (18 * w)) + 1.3 * ctx.random(1, keys) > 0.6
    points = shapely.points(at.real, at.imag)
    kept &= ~shapely.dwithin(ground.boundary, points, 2 * w) & ctx.surroundings.free(at, 3 * w)
    if traced(ctx.stroke).loop:
        middle, rim = shapely.get_coordinates(shapely.maximum_inscribed_circle([ground], w))
        room = float(np.hypot(*(rim - middle)))
        if room > 14 * w:
            heart = shapely.Point(middle)
            pond = warped(heart.buffer(0.36 * room, 6), seed, ctx.start, 0.5 * room, 0.085 * room)
            ring = ground.buffer(-0.75 * room, 3).buffer(0.45 * room, 8)
            loop = warped(ring, seed + 1, ctx.start, 0.9 * room, 0.1 * room).boundary
            gates = shapely.points(
                shapely.get_coordinates(ground)[:-1][:: shapely.get_num_coordinates(ground) // 6 + 1]
            )
            walk = shapely.GeometryCollection([loop, *np.asarray(shapely.shortest_line(gates, loop))]).buffer(
                0.85 * w, 2
            )
            shapely.prepare(walk)
            kept &= ~shapely.dwithin(walk, points, 2 * w) & ~shapely.dwithin(pond, points, 2.6 * w)
            # Whatever stands in the middle of the park takes the pond's place.
            shore = rings_of(pond) if lawn.contains(pond) else NO_LINES
            coats += [
                region(rings_of(walk & lawn), ctx.paint("park_walk")),
                region(shore, ctx.paint("pond")),
                stroked(shore, ctx.paint("pond_edge"), w),
            ]
    if ctx.ruined:
        bare = ~kept & ctx.surroundings.free(at, 2 * w) & (ctx.random(2, keys) < 0.45)
        coats += litter(ctx, at[bare], keys[bare], 1.4 * w, 0.3)
    else:
        coats.append(stroked(edge, ctx.paint("lawn_edge"), w))
    return coats + treetops(ctx, at[kept], keys[kept], 3.1 * w)
