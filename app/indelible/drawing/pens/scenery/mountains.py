"""Mountains and hills, seen from the south and lit from the west."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import shapely

from indelible.drawing.geometry.areas import points_of
from indelible.drawing.geometry.lines import Floats, Ints, Points, pairs, to_points
from indelible.drawing.geometry.noise import hashed_random
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery.context import PenContext
from indelible.drawing.pens.scenery.debris import litter, rubble
from indelible.drawing.pens.scenery.glyphs import GlyphPart, GlyphSet, Paints, area, curve, line
from indelible.drawing.pens.scenery.outline import is_click, natural_area, smoothed, traced
from indelible.drawing.pens.scenery.shapes import plane_noise

# Half the breadth of the band along an open line, in widths of the stroke.
RANGE_BAND, HILL_BAND = 13.0, 11.0
_MAX_GLYPHS = 700
# How many shapes there are of each sort, and where each sort begins in the set.
_SHAPES_PER_SORT = 6
_BARE, _SNOWY, _LOW, _HILL, _SHATTERED = range(0, 5 * _SHAPES_PER_SORT, _SHAPES_PER_SORT)
# The heights, in widths of the stroke, at which a hill gives way to a low, a bare and a snowy peak.
_SORT_HEIGHTS = (8.5, 14, 20.5)


def _slope(apex: complex, side: int, random: Floats) -> Points:
    """The line from a summit down to one foot, over a shoulder."""
    across = np.array([0, 0.1, 0.2, 0.3, 0.4, 0.52, 0.66, 0.82, 1]) + 0.05 * (random[:9] - 0.5) * (np.arange(9) % 8 > 0)
    height = (1 - across) ** 1.3
    height[1:-1] += 0.06 * (random[9:16] - 0.5)
    shoulder = 3 + int(random[16] * 3)
    height[shoulder] = height[shoulder - 1] + 0.07 * random[17] - 0.03
    return np.asarray(apex.real + across * (side - apex.real) + 1j * apex.imag * height)


def _peak(number: int, *, snow: bool = False, hatches: int = 6, broken: bool = False) -> list[GlyphPart]:
    """The glyph of a peak. `number` seeds its shape."""
    random = hashed_random(400 + number, np.arange(80))
    apex = complex(0.24 * (random[40] - 0.5), -1.05)
    west, east = _slope(apex, -1, random), _slope(apex, 1, random[20:])
    spur = apex + np.array([0, -0.05, 0.07, -0.04, 0.12, 0.04, 0.24]) + 1j * np.linspace(0, 1.16, 7)
    spur[1:] += 0.09 * (random[41:47] - 0.5)
    if broken:
        notch = apex.real + np.array([-0.12 - 0.56j, -0.02 - 0.66j, 0.06 - 0.46j])
        west, east = np.append(notch[::-1], west[2:]), np.append(notch[-1], east[3:])
        spur = np.append(notch[-1], spur[4:])
    skyline = np.concatenate([west[::-1], east[1:]])
    # The second coat stops short of the foot, so that the peak fades into the ground.
    waist = np.linspace(0.6, -0.6, 7) - 1j * (0.1 + 0.13 * (np.arange(7) % 2) * (0.4 + random[72:79]))
    parts = [
        area("body", [*skyline, 0.62 + 0.08j, spur[-1], -0.2 + 0.07j, -0.55 + 0.1j], 0.14),
        area("body", [*skyline[1:-1], *waist], 0.16),
        area("shade", [*east[:-1], 0.88 - 0.02j, 0.62 - 0.09j, 0.6 + 0.02j, 0.42 - 0.08j, *spur[:0:-1]], 0.14),
    ]
    if snow:
        hem = np.linspace(-0.7, 0.7, 13) - 1j * (0.55 + 0.1 * (-1) ** np.arange(13) * (0.3 + random[50:63]))
        cap = shapely.Polygon(pairs(skyline)) & shapely.Polygon(pairs(np.append(hem, [0.7 - 2j, -0.7 - 2j])))
        largest = max(shapely.get_parts(cap), key=shapely.area)
        parts.append(area("snow", to_points(shapely.get_coordinates(largest))[:-1], 0.14))
    # A lesser spur on the lit side, with a sliver of shade.
    top = west[-5]
    lesser = top + np.array([0, 0.05 + 0.14j, 0.0 + 0.25j, 0.1 + 0.42j])
    parts += [
        area("shade", [*lesser, top + 0.08 + 0.26j, top + 0.13 + 0.15j], 0.14),
        line(lesser, 0.2, 0.14, 0.03),
        line(skyline, 0.06, 0.3, 0.4, 0.44, 0.36, 0.08),
        line(spur[:-1], 0.3, 0.22, 0.05),
    ]
    for n in range(hatches):
        share = (n + 1.2) / (hatches + 1.8)
        start = complex(np.interp(share * (len(east) - 1), np.arange(len(east)), east)) + 0.035j
        length = min(0.22 + 0.16 * random[64 + n], 0.75 * -start.imag + 0.04)
        parts.append(line([start, start + length * (-0.3 + 0.95j)], 0.16, 0.04, step=0.2))
    return parts


def _hill(number: int) -> list[GlyphPart]:
    random = hashed_random(500 + number, np.arange(8))
    x = np.linspace(-1, 1, 17)
    height = (0.5 + 0.16 * random[0]) * (0.35 * np.cos(x * np.pi / 2) ** 2 + 0.65 * (1 - x * x))
    skyline = x - 1j * height * (1 + 0.5 * (random[1] - 0.6) * x + 0.07 * np.sin(5 * x + 6 * random[2]))
    parts = [
        area("turf", [*skyline, 0.5 + 0.09j, 0.12j, -0.5 + 0.09j], 0.25),
        area("turf", [*skyline[2:-2], *curve(skyline[-2], -0.3j, skyline[1], 7)], 0.25),
        area("shade", [*skyline[8:], 0.6 + 0.07j, *curve(0.15 + 0.1j, 0.5 - 0.25j, skyline[8])[:-1]], 0.2),
        line(skyline, 0.05, 0.26, 0.33, 0.3, 0.06),
    ]
    hatching = [curve(top + 0.07j - 0.04, top + 0.15j, top.real - 0.06 + 0.3j * top.imag, 3) for top in skyline[10:14]]
    return parts + [line(points, 0.15, 0.04) for points in hatching[:3]]


@cache
def _glyphs() -> GlyphSet:
    shapes = range(_SHAPES_PER_SORT)
    return GlyphSet(
        [
            *(_peak(n) for n in shapes),
            *(_peak(10 + n, snow=True, hatches=7) for n in shapes),
            *(_peak(20 + n, hatches=3) for n in shapes),
            *(_hill(n) for n in shapes),
            *(_peak(30 + n, hatches=4, broken=True) for n in shapes),
        ]
    )


def _paints(ctx: PenContext, shade: str) -> Paints:
    return ctx.paints(body="rock", turf="turf", snow="snow", shade=shade, line="outline")


def mountains(ctx: PenContext) -> Iterator[Coat]:
    """Draws a range along a line, or a massif inside a loop. The tallest peaks have snow."""
    w = ctx.w
    feet, heights, keys = _massif(ctx) if traced(ctx.stroke).loop else _range(ctx)
    # The middle of each peak and its two shoulders.
    body = feet[:, None] + heights[:, None] * np.array([-0.38j, -0.5 - 0.1j, 0.5 - 0.1j])
    free = ctx.surroundings.free(body, heights[:, None] * np.array([0.42, 0.16, 0.16])).all(axis=1)
    feet, heights, keys = feet[free], heights[free], keys[free]
    sort = np.array([_HILL, _LOW, _BARE, _SNOWY])[np.searchsorted(_SORT_HEIGHTS, heights / w)]
    if ctx.ruined:
        sort[sort != _HILL] = _SHATTERED
    kinds, weight = sort + ctx.pick(1, keys, _SHAPES_PER_SORT), w * (0.6 + 0.022 * heights / w)
    paints = _paints(ctx, "peak_shade")
    yield from _glyphs().coats(kinds, feet, heights, weight, paints, stretch=0.88 + 0.22 * ctx.random(2, keys))
    if ctx.ruined:
        yield from rubble(ctx, feet + 1j * w, keys, 1.7 * w)


def _range(ctx: PenContext) -> tuple[Points, Floats, Ints]:
    """The feet, heights and keys of a range: summits on the line, lesser peaks beside it, and foothills beyond."""
    w, path = ctx.w, smoothed(traced(ctx.stroke), 8 * ctx.w)
    if is_click(ctx.stroke):
        return ctx.start + w * np.array([7j, -12 + 10j, 13 + 11j]), w * np.array([23.0, 12, 10]), np.arange(3)
    spacing = max(3.9 * w, path.length / _MAX_GLYPHS)
    keys = np.arange(int(path.length / spacing) + 1)
    distance = (keys + ctx.random(3, keys) - 0.5) * spacing
    rank = np.array([0, 1, -2, -1, 0, 2, 1, -1])[keys % 8]
    out = np.abs(rank)
    middle = np.minimum(np.minimum(distance, path.length - distance) / (30 * w), 1).clip(0)
    size = np.array([20, 11, 6.0])[out] + np.array([9, 6, 2.4])[out] * ctx.random(4, keys)
    heights = w * size * np.where(out < 2, 0.7 + 0.3 * middle, 1)
    right = np.interp(distance, path.distance, path.right)
    aside = np.sign(rank) * (np.array([0, 8, 16])[out] + 4 * ctx.random(5, keys)) * (0.7 + 0.3 * middle)
    # A range that runs north and south needs more room to either side, since peaks are wider than they are deep.
    feet = path.point(distance) + w * aside * (right + 0.5 * right.real) + 1j * (0.15 * heights + 3 * w)
    feet += 2 * w * ctx.jitter(6, keys) + (out == 0) * w * right.real * np.where(keys % 8, 5.5, -5.5)
    kept = _one_per_square((feet - ctx.start) / (6 * w))
    return feet[kept], heights[kept], keys[kept]


def _massif(ctx: PenContext) -> tuple[Points, Floats, Ints]:
    """The feet, heights and keys of the peaks in a loop, which are highest in the middle."""
    w, ground = ctx.w, natural_area(ctx.stroke, RANGE_BAND)
    at, keys = ctx.lattice(ground, 22 * w, 11 * w, _MAX_GLYPHS)
    if len(at) < 3:
        return _range(ctx)
    depth = shapely.distance(ground.boundary, shapely.points(at.real, at.imag))
    inward = np.minimum(depth / min(26 * w, depth.max()), 1)
    rugged = 0.85 + 0.3 * ctx.random(4, keys) ** 2 + 0.14 * plane_noise(ctx.stroke.seed, (at - ctx.start) / (50 * w))
    heights = w * (7.5 + 16 * inward) * rugged
    return at + 0.25j * heights, heights, keys


def hills(ctx: PenContext) -> Iterator[Coat]:
    """Draws rolling hills on a tinted floor. Ruined, they are broken rock."""
    w = ctx.w * (1.5 if ctx.kind == "village" else 1)
    ground = natural_area(ctx.stroke, HILL_BAND)
    at, keys = ctx.lattice(ground, 18 * w, 8 * w, _MAX_GLYPHS)
    if not len(at):
        # A loop that falls between the lattice's points still gets a hill.
        at = points_of(ground.representative_point())
        keys = np.zeros(len(at), np.intp)
    sizes = w * (8 + 4.5 * ctx.random(1, keys))
    kept = ((ctx.random(2, keys) < 0.86) | (keys == 0)) & ctx.surroundings.free(at, 0.55 * sizes)
    feet, keys, sizes = (at + 0.25j * sizes)[kept], keys[kept], sizes[kept]
    paints = _paints(ctx, "hill_shade")
    kinds = (_SHATTERED if ctx.ruined else _HILL) + ctx.pick(3, keys, _SHAPES_PER_SORT)
    if ctx.ruined:
        yield from _glyphs().coats(kinds, feet, 0.7 * sizes, 0.8 * w, paints, stretch=1.4)
        yield from litter(ctx, feet + 2j * w, keys, 1.8 * w)
    else:
        yield from ctx.floor(ground, ctx.paint("hill_floor"))
        yield from _glyphs().coats(kinds, feet, sizes, w, paints)


def _one_per_square(cells: Points) -> Ints:
    """The index of the first point in each unit square, so that going over a stretch twice adds nothing."""
    return np.sort(np.unique(np.floor(cells.real) * 2**24 + np.floor(cells.imag), return_index=True)[1])
