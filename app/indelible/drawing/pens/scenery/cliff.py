"""The cliff pen: a broken brow, and a face that falls toward the south. A loop is a pit."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.lines import cut, joined, pairs, rows, unit
from indelible.drawing.geometry.noise import smooth_noise
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.course import Course
from indelible.drawing.pens.scenery.context import PenContext, fill
from indelible.drawing.pens.scenery.debris import litter, rubble
from indelible.drawing.pens.scenery.outline import corners, is_click, smoothed, traced
from indelible.drawing.pens.scenery.roads import even_distances
from indelible.drawing.pens.scenery.shapes import bars, polygons_between, ribbons
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Stroke


def cliff_course(stroke: Stroke, style: MapStyle) -> Course:
    """The line of a cliff's top, directed so that its face is on the right."""
    path = traced(stroke, 0.6)
    if is_click(stroke):
        distance = np.linspace(0, 14 * stroke.width, 9)
        return Course(path.at[0] + distance - distance[4], distance, loop=False)
    path = smoothed(path, 4 * stroke.width)
    # The face is on the right hand, so the path must run clockwise or toward the east.
    at = path.at - path.at[0]
    onward = (at[:-1].conj() * at[1:]).imag.sum() if path.loop else at[-1].real
    return path if onward >= 0 else Course(path.at[::-1], path.length - path.distance[::-1], path.loop)


def _scale(stroke: Stroke, style: MapStyle) -> float:
    return stroke.width * (1 if style.kind == "village" else 0.7)


def cliff_footprint(stroke: Stroke, style: MapStyle) -> BaseGeometry:
    """The area that a cliff's top and face cover."""
    u, path = _scale(stroke, style), cliff_course(stroke, style)
    middle = path._replace(at=path.at + 4 * u * unit(smoothed(path, 14 * u).right + 0.55j))
    return shapely.LineString(pairs(corners(middle, u))).buffer(5.5 * u, 2)


def cliff(ctx: PenContext) -> list[Coat]:
    """Draws a cliff: a jagged top, a face of folds with every second one in shade, and scree at its foot."""
    u, path = _scale(ctx.stroke, ctx.surroundings.style), cliff_course(ctx.stroke, ctx.surroundings.style)
    distance = np.concatenate([[0], even_distances(path, 4.8 * u), [path.length]])
    keys = np.arange(len(distance))
    distance[1:-1] += u * (1.3 * ctx.jitter(1, keys[1:-1]).real + 0.8 * (-1) ** keys[1:-1])
    right = np.interp(distance, path.distance, smoothed(path, 14 * u).right)
    # Buttresses and gullies by turns.
    jut = (keys % 2 - 0.5) * (0.5 + 1.6 * ctx.random(2, keys))
    brow = path.point(distance) + u * right * (jut + 1.8 * smooth_noise(ctx.stroke.seed + 2, distance / (9 * u)))
    height_share = 1 if path.loop else np.minimum(0.2 + np.minimum(distance, path.length - distance) / (16 * u), 1)
    drop = (
        unit(right + 0.55j)
        * u
        * height_share
        * (9.5 + 3 * right.imag + 2 * smooth_noise(ctx.stroke.seed, distance / (18 * u)))
    )
    foot = brow + drop * (0.82 + 0.12 * jut + 0.36 * ctx.random(7, keys))
    if path.loop:
        brow[-1], foot[-1] = brow[0], foot[0]
    intact = np.where(ctx.surroundings.free(brow + drop / 2, 0.5 * u), 1.0, -1.0)
    if ctx.ruined:
        intact = np.minimum(intact, smooth_noise(ctx.stroke.seed + 1, distance / (12 * u)) + 0.35)
    whole = (intact[1:] > 0) & (intact[:-1] > 0)
    # Each fold of the rock steps aside at a ledge.
    ledge = brow + (foot - brow) * (0.3 + 0.35 * ctx.random(3, keys))
    step = drop * (0.08 + 0.09j * ctx.jitter(8, keys).real)
    folds = np.column_stack([brow, ledge, ledge + step, foot])
    facets = np.hstack([folds[:-1], folds[1:, ::-1]])
    ink = ctx.paint("cliff_edge")
    edge, base = cut(rows(brow, ink.weight * u), intact), cut(rows(foot), intact)
    ribs = rows(folds[intact > 0], u * np.array([0.32, 0.24, 0.2, 0.04]))
    between_ribs = ((brow[1:] + brow[:-1]) / 2)[whole]
    hatching = bars(between_ribs, between_ribs + (drop * (0.3 + 0.3 * ctx.random(4, keys)))[1:][whole], 0.17 * u, 0.2)
    fallen = np.where(intact > 0, ctx.random(5, keys) < 0.45, ctx.ruined)
    scree = foot + drop * np.where(intact > 0, 0.25 * ctx.random(6, keys), -ctx.random(6, keys)) + 0.8j * u
    fallen &= ctx.surroundings.free(scree, u)
    rock = ctx.paint("cliff_face")
    return [
        *(fill(polygons_between(edge.at, low, edge.counts), rock) for low in (base.at, 0.3 * edge.at + 0.7 * base.at)),
        fill(rows(facets[whole & (keys[1:] % 2 == 0)]), ctx.paint("cliff_shade")),
        fill(joined([ribbons(joined([edge, ribs])), hatching]), ink),
        *(litter if ctx.ruined else rubble)(ctx, scree[fallen], keys[fallen], (1.8 if ctx.ruined else 1.15) * u),
    ]
