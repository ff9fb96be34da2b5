"""The nebula pen: a cloud with a bright core, glowing filaments and dark lanes. Ruined, it has burnt out."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import inside, points_of
from indelible.drawing.geometry.lines import Floats, Ints, Lines, Points, cut, joined, rows, unit
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery.context import PenContext, fill, region
from indelible.drawing.pens.scenery.debris import rubble
from indelible.drawing.pens.scenery.outline import natural_area
from indelible.drawing.pens.scenery.shapes import Shapes, circle, copies, discs, plane_noise, ribbons, rings_of

BAND = 16.0
_PUFFS = ("cool_puff", "warm_puff")
_SPARKLE = circle(8) * np.tile([1, 0.2], 4)
# The length, height and lag between layers of each size of eddy. The first two are in widths of the stroke.
_EDDIES = ((3, 0.45, 0.5), (7, 1.1, 0.3), (17, 3.4, 0.09), (42, 6.5, 0.025))
# How many steps a strand takes each way from its middle.
_STRAND_STEPS = 16


def nebula(ctx: PenContext) -> Iterator[Coat]:
    """Draws a cloud with stars in it. It has many thin layers, each bent differently, so that no edge shows."""
    w = ctx.w
    cloud = natural_area(ctx.stroke, BAND)
    if cloud.is_empty:
        return
    depth = min(1.7 * cloud.area / cloud.length, 60 * w)
    rough = cloud.simplify(2 * w)
    levels = np.linspace(-6 * w, 0.62 * depth, 3 if ctx.ruined else 6)
    contours = shapely.segmentize(shapely.buffer(rough, -levels, quad_segs=3), max(1.4 * w, cloud.length / 400))
    for level, contour in enumerate(contours):
        edge, paint = rings_of(contour), ctx.paint("nebula").scaled(1 + level / 6)
        for number in 2 * level, 2 * level + 1:
            yield region(edge._replace(at=_stirred(ctx, edge.at, number)), paint)
    if ctx.ruined:
        yield from _cinders(ctx, cloud, contours[1:])
    else:
        heart = complex(points_of(shapely.maximum_inscribed_circle([rough], w)[0])[0])
        yield from _puffs(ctx, rough, depth)
        yield from _filaments(ctx, rough, heart, depth)
        yield from _dark_lanes(ctx, rough, heart, depth)
        yield from _core(ctx, heart, depth)
    yield from _stars(ctx, cloud)


def _puffs(ctx: PenContext, cloud: BaseGeometry, depth: float) -> Iterator[Coat]:
    """Draws puffs of other colours."""
    w = ctx.w
    at, keys = ctx.lattice(cloud.buffer(-0.15 * depth, 2), 0.6 * depth + 7 * w, 0.55 * depth + 6 * w, 20, loose=0.45)
    sizes = np.minimum(depth * (0.3 + 0.35 * ctx.random(1, keys)), 0.15 * depth + 15 * w)
    layers = np.arange(5)[:, None]
    puffs = _stirred(ctx, at[:, None, None] + sizes[:, None, None] * (0.24 + 0.19 * layers) * circle(48), layers)
    hue = ctx.pick(2, keys, len(_PUFFS))
    for number, role in enumerate(_PUFFS):
        yield fill(rows(puffs[hue == number].reshape(-1, 48)), ctx.paint(role))


def _core(ctx: PenContext, heart: complex, depth: float) -> Iterator[Coat]:
    """Draws the bright middle, which shines through any dust."""
    layers = np.arange(14)[:, None]
    core = _stirred(ctx, heart + depth * (0.05 + 0.7 * (layers / 13) ** 1.5) * circle(96), layers)
    yield fill(rows(core[5:]), ctx.paint("nebula_core_glow"))
    yield fill(rows(core[:9]), ctx.paint("nebula_core"))


def _filaments(ctx: PenContext, cloud: BaseGeometry, heart: complex, depth: float) -> Iterator[Coat]:
    """Draws bright threads of gas, each inside a wider haze."""
    w, apart = ctx.w, 0.14 * depth + 4 * ctx.w
    at, keys = ctx.lattice(cloud, apart, apart, 70, loose=0.5, salt=10)
    spines, swell = _strands(ctx, cloud, at, heart, depth * (0.35 + 0.5 * ctx.random(11, keys)), 1j)
    swell = swell * (0.4 + 0.6 * ctx.random(12, keys))[:, None]
    for half, paint in zip((3.0, 1.2, 0.32), ctx.paint("nebula_filament").layers, strict=True):
        yield fill(ribbons(rows(spines, half * w * swell)), paint)


def _dark_lanes(ctx: PenContext, cloud: BaseGeometry, heart: complex, depth: float) -> Iterator[Coat]:
    """Draws ragged lanes of dust, which lie across the filaments."""
    apart = 0.62 * depth + 6 * ctx.w
    at, keys = ctx.lattice(cloud.buffer(-0.2 * depth, 2), apart, apart, 12, loose=0.5, salt=20)
    spines, swell = _strands(ctx, cloud, at, heart, depth * (0.6 + 0.5 * ctx.random(21, keys)), 0.6 + 0.8j)
    for layer, share in enumerate((1, 0.75, 0.52, 0.3)):
        edge = ribbons(rows(spines, share * min(0.11 * depth, 6 * ctx.w) * swell))
        yield fill(edge._replace(at=_stirred(ctx, edge.at, layer, sizes=2)), ctx.paint("nebula_dust"))


def _strands(
    ctx: PenContext, cloud: BaseGeometry, middles: Points, heart: complex, lengths: Floats, heading: complex
) -> tuple[Points, Floats]:
    """A line through each middle, which winds round the `heart`, and its thickness from 0 to 1 at each point.

    `heading` is their direction, as against straight out from the heart. They thin to nothing outside the cloud.
    """
    seed, w = ctx.stroke.seed, ctx.w
    step = np.array([[-1], [1]]) * np.minimum(lengths, 40 * w) / _STRAND_STEPS
    trail = [np.stack([middles, middles])]
    for _ in range(_STRAND_STEPS):
        at = trail[-1]
        sway = np.exp(1.15j * plane_noise(seed + 5, (at - ctx.start) / (46 * w)))
        trail.append(at + step * heading * unit(at - heart) * sway * inside(cloud, at))
    back, on = np.stack(trail, axis=-1)
    spines = np.hstack([back[:, :0:-1], on])
    along = np.abs(np.diff(spines, prepend=spines[:, :1])).cumsum(axis=1)
    taper = np.sin(np.pi * along / (along[:, -1:] + 1e-6)).clip(0)
    knots = 0.75 + 0.45 * plane_noise(seed + 6, (spines - ctx.start) / (9 * w))
    return _stirred(ctx, spines, 0, sizes=2), taper * knots


def _cinders(ctx: PenContext, cloud: BaseGeometry, contours: Shapes) -> list[Coat]:
    """Draws the torn edges of a burnt-out cloud's layers, and cinders."""
    w, edge = ctx.w, rings_of(contours)
    wisps = _stirred(ctx, edge.at, 2)
    remaining = plane_noise(ctx.stroke.seed, (wisps - ctx.start) / (11 * w)) - 0.05
    torn = cut(Lines(wisps, w * (0.08 + 0.5 * remaining.clip(0)), edge.counts), remaining)
    cinders = rubble(ctx, *ctx.lattice(cloud, 17 * w, 15 * w, 200, loose=0.5), 1.1 * w)
    return [fill(ribbons(torn), ctx.paint("outline")), *cinders]


def _stars(ctx: PenContext, cloud: BaseGeometry) -> list[Coat]:
    w = ctx.w
    at, keys = ctx.lattice(cloud, 9 * w, 8 * w, 500, loose=0.5, salt=3)
    shine = ctx.random(4, keys) * ctx.surroundings.free(at, 2 * w)
    bright, faint = (shine > 0.94) & (not ctx.ruined), (shine > 0.35) & (shine <= 0.94)
    stars = joined([copies(_SPARKLE, at[bright], 2.6 * w), discs(at[faint], 0.48 * w * shine[faint] ** 2, 6)])
    return [fill(discs(at[bright], 1.5 * w, 12), ctx.paint("nebula_star_glow")), fill(stars, ctx.paint("nebula_star"))]


def _stirred(ctx: PenContext, at: Points, layer: Ints | int, sizes: int = len(_EDDIES)) -> Points:
    """Displaces points by so many `sizes` of eddy, from the smallest up, which differ a little from layer to layer."""
    seed = ctx.stroke.seed
    for wave, height, lag in _EDDIES[:sizes]:
        here = (at - ctx.start) / (wave * ctx.w) + lag * layer
        at = at + height * ctx.w * (plane_noise(seed + wave, here) + 1j * plane_noise(seed + wave + 13, here))
    return at
