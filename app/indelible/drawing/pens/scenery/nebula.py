"""The nebula pen: a cloud with a bright core, glowing filaments and dark lanes. Ruined, it has burnt out."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import inside, points_of
from indelible.drawing.geometry.lines import Floats, Ints, Lines, Points, cut, joined, rows, unit
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.course import span
from indelible.drawing.pens.scenery.context import PenContext, fill, region
from indelible.drawing.pens.scenery.debris import rubble
from indelible.drawing.pens.scenery.outline import natural_area, traced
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
        edge, paint = rings_of(contour), ctx.paint("nebula")
        for number in 2 * level, 2 * level + 1:
            yield region(edge._replace(at=_stirred(ctx, edge.at, number)), paint.scaled(0.96 + number / 12))
    if ctx.ruined:
        yield from _cinders(ctx, cloud, contours[1:])
    else:
        heart = complex(points_of(shapely.maximum_inscribed_circle([rough], w)[0])[0])
        yield from _puffs(ctx, rough, heart, depth)
        yield from _filaments(ctx, rough, heart, depth)
        yield from _dark_lanes(ctx, rough, heart, depth)
        yield from _core(ctx, heart, depth)
    yield from _stars(ctx, cloud)


def _puffs(ctx: PenContext, cloud: BaseGeometry, heart: complex, depth: float) -> Iterator[Coat]:
    """Draws billows of other colours, drawn out along the flow."""
    w = ctx.w
    at, keys = ctx.lattice(cloud.buffer(-0.15 * depth, 2), 0.6 * depth + 7 * w, 0.55 * depth + 6 * w, 20, loose=0.45)
    sizes = np.minimum(depth * (0.28 + 0.3 * ctx.random(1, keys)), 0.15 * depth + 13 * w)
    spines, _ = _strands(ctx, cloud, at, heart, 2.6 * sizes)
    puffs = _billows(ctx, spines, sizes, np.linspace(0.25, 1, 7))
    # Neighbours share a colour, or it would be confetti.
    warm = plane_noise(ctx.stroke.seed + 2, (at - ctx.start) / (2.2 * depth + 20 * w)) > 0
    for role, own in zip(_PUFFS, (~warm, warm), strict=True):
        yield fill(rows(puffs[own].reshape(-1, puffs.shape[-1])), ctx.paint(role))


def _core(ctx: PenContext, heart: complex, depth: float) -> Iterator[Coat]:
    """Draws the bright middle, which shines through any dust. A stream's runs along it."""
    path, shares = traced(ctx.stroke), 0.07 + 0.93 * np.linspace(0, 1, 14) ** 1.5
    if _is_stream(ctx):
        spine = np.interp(np.linspace(0, path.length, 65), path.distance, path.at)
        core = _billows(ctx, spine[None], np.array([0.36 * min(depth, 2 * BAND * ctx.w)]), shares, shortest=0.5)[0]
    else:
        core = _stirred(ctx, heart + 0.75 * depth * shares[:, None] * circle(96), np.arange(14)[:, None])
    yield fill(rows(core[5:]), ctx.paint("nebula_core_glow"))
    yield fill(rows(core[:9]), ctx.paint("nebula_core"))


def _billows(ctx: PenContext, spines: Points, sizes: Floats, shares: Floats, shortest: float = 0) -> Points:
    """For each spine, an outline round it at each share of its size. None is under `shortest` of its length."""
    turn, last = circle(2 * spines.shape[1]), spines.shape[1] - 1
    lengths = shortest + (1 - shortest) * shares[:, None]
    along = np.rint(last / 2 * (1 + lengths * turn.real)).astype(np.intp)
    ahead = unit(spines[:, np.minimum(along + 4, last)] - spines[:, np.maximum(along - 4, 0)])
    around = ahead * sizes[:, None, None] * shares[:, None] * (0.3 * turn.real + 1j * turn.imag)
    return _stirred(ctx, spines[:, along] + around, np.arange(len(shares))[:, None])


def _is_stream(ctx: PenContext) -> bool:
    """Whether it was drawn as a line that is longer than the cloud is wide, and is no scribble."""
    path = traced(ctx.stroke)
    return not path.loop and 2 * BAND * ctx.w < path.length < 3 * span(path.at)


def _filaments(ctx: PenContext, cloud: BaseGeometry, heart: complex, depth: float) -> Iterator[Coat]:
    """Draws bright threads of gas, each inside a wider haze."""
    w, apart = ctx.w, 0.14 * depth + 4 * ctx.w
    at, keys = ctx.lattice(cloud, apart, apart, 44, loose=0.5, salt=10)
    spines, swell = _strands(ctx, cloud, at, heart, (depth + 16 * w) * (0.3 + 0.5 * ctx.random(11, keys)))
    swell = swell * (0.4 + 0.6 * ctx.random(12, keys))[:, None]
    for half, paint in zip((3.6, 1.6, 0.4), ctx.paint("nebula_filament").layers, strict=True):
        yield fill(ribbons(rows(spines, half * w * swell)), paint)


def _dark_lanes(ctx: PenContext, cloud: BaseGeometry, heart: complex, depth: float) -> Iterator[Coat]:
    """Draws ragged lanes of dust, which lie between the filaments."""
    apart = 0.62 * depth + 6 * ctx.w
    at, keys = ctx.lattice(cloud.buffer(-0.2 * depth, 2), apart, apart, 12, loose=0.5, salt=20)
    spines, swell = _strands(ctx, cloud, at, heart, depth * (0.8 + 0.6 * ctx.random(21, keys)))
    for layer, share in enumerate((1, 0.75, 0.52, 0.3)):
        edge = ribbons(rows(spines, share * min(0.11 * depth, 6 * ctx.w) * swell))
        yield fill(edge._replace(at=_stirred(ctx, edge.at, layer, sizes=2)), ctx.paint("nebula_dust"))


def _strands(
    ctx: PenContext, cloud: BaseGeometry, middles: Points, heart: complex, lengths: Floats
) -> tuple[Points, Floats]:
    """A line through each middle, and its thickness from 0 to 1 at each point.

    They run along a stream, and else spiral out from the `heart`. They thin to nothing outside the cloud.
    """
    path, streams = traced(ctx.stroke).at, _is_stream(ctx)
    path = path[:: len(path) // 40 + 1]
    ahead = unit(np.gradient(path))
    seed, w = ctx.stroke.seed, ctx.w
    step = np.array([[-1], [1]]) * np.minimum(lengths, 40 * w) / _STRAND_STEPS
    trail = [np.stack([middles, middles])]
    for _ in range(_STRAND_STEPS):
        at = trail[-1]
        flow = ahead[np.abs(at[..., None] - path).argmin(axis=-1)] if streams else (0.7 + 0.7j) * unit(at - heart)
        sway = np.exp((0.4j if streams else 0.8j) * plane_noise(seed + 5, (at - ctx.start) / (46 * w)))
        trail.append(at + step * flow * sway * inside(cloud, at))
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
