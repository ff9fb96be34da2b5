"""Snow, fire and blight. They lie over land, water and scenery alike, and clear nothing away."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.lines import Points, rows
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery.context import PenContext, fill, region
from indelible.drawing.pens.scenery.glyphs import GlyphPart, GlyphSet, area, curve, line
from indelible.drawing.pens.scenery.outline import is_click, natural_area
from indelible.drawing.pens.scenery.shapes import bars, circle, discs, ribbons, rings_of

# Half the width of the band along an open line, in widths of the stroke.
BAND = 8.0
_MAX_GLYPHS = 700
# Each layer of a cover lies this many widths inside the one before.
_FEATHER = 1.7


def _cover(ctx: PenContext, ground: BaseGeometry, role: str) -> Iterator[Coat]:
    """Tints an area in layers, so that it has no hard edge."""
    for paint in ctx.paint(role).layers:
        yield region(rings_of(ground), paint)
        ground = ground.buffer(-_FEATHER * ctx.w, 2)


def snow(ctx: PenContext) -> Iterator[Coat]:
    """Draws a white cover with drifts and a few flakes. Over water it is ice. Ruined, it is grey slush."""
    w, ground = ctx.w, natural_area(ctx.stroke, BAND)
    yield from _cover(ctx, ground, "snow_cover")
    at, keys = ctx.lattice(ground.buffer(-5 * w, 2), 20 * w, 9 * w, _MAX_GLYPHS, loose=0.4)
    across, flaked = np.linspace(-1, 1, 9), ctx.random(1, keys) < 0.3
    crest = across + 0.2j * (across**2 - 0.6 * np.sin(2.4 * across))
    drifts = at[~flaked, None] + w * (4 + 3 * ctx.random(2, keys[~flaked, None])) * crest
    yield fill(ribbons(rows(drifts, w * (0.04 + 0.3 * (1 - across**2)))), ctx.paint("snowdrift"))
    arms = 1.9 * w * circle(6)[:3] * np.exp(1j * ctx.random(3, keys[flaked, None]))
    flakes = at[flaked, None]
    yield fill(bars((flakes - arms).ravel(), (flakes + arms).ravel(), 0.17 * w), ctx.paint("snowflake"))


def _flame(lean: float, height: float) -> list[GlyphPart]:
    def tongue(size: float) -> Points:
        tip, side = lean - 1j * height, -0.5 + 0.5 * lean - 0.62j * height
        left = [curve(0, -0.95 - 0.1j, side), curve(side, -0.4 - 0.4j * height, -0.2 - 0.42j * height)]
        middle = curve(-0.2 - 0.42j * height, -0.3 - 0.75j * height, tip)
        right = [curve(tip, 0.2 - 0.62j * height, 0.55 - 0.35j * height), curve(0.55 - 0.35j * height, 0.85 - 0.05j, 0)]
        return size * np.concatenate([part[:-1] for part in (*left, middle, *right)])

    outer = tongue(1)
    return [area("flame", outer), area("heart", tongue(0.55)), line([*outer, outer[0]], 0.16, 0.1, 0.16)]


@cache
def _flames() -> GlyphSet:
    return GlyphSet([_flame(0.25, 2.2), _flame(-0.1, 1.8), _flame(0.4, 2.6)])


def fire(ctx: PenContext) -> Iterator[Coat]:
    """Draws flames on a glow, with smoke above them. Ruined, only the smoke is left."""
    w, ground = ctx.w * (1.3 if ctx.kind == "village" else 1), natural_area(ctx.stroke, BAND)
    yield from _cover(ctx, ground, "fire_glow")
    at, keys = ctx.lattice(ground.buffer(-2 * ctx.w, 2), 12 * w, 9 * w, _MAX_GLYPHS, loose=0.45)
    if is_click(ctx.stroke):
        at, keys = np.array([ctx.start]), np.zeros(1, np.intp)
    sizes = w * (2.2 + 1.9 * ctx.random(1, keys))
    smoking = ctx.random(2, keys) < 0.45
    puffs = at[smoking, None] + sizes[smoking, None] * np.array([0.5 - 1.7j, 1.1 - 2.4j, 2 - 2.9j])
    yield fill(discs(puffs.ravel(), (sizes[smoking, None] * (0.55, 0.75, 0.95)).ravel(), 12), ctx.paint("smoke"))
    if not ctx.ruined:
        paints = ctx.paints(flame="flame", heart="flame_heart", line="flame_edge")
        yield from _flames().coats(ctx.pick(3, keys, 3), at + 1j * sizes, sizes, w, paints, crowded=False)


def blight(ctx: PenContext) -> Iterator[Coat]:
    """Draws a sickly stain, with blotches that put out threads."""
    w, ground = ctx.w, natural_area(ctx.stroke, BAND)
    yield from _cover(ctx, ground, "blight")
    at, keys = ctx.lattice(ground.buffer(-3 * w, 2), 13 * w, 11 * w, _MAX_GLYPHS, loose=0.5)
    sizes, corners = w * (0.9 + 2.2 * ctx.random(1, keys[:, None]) ** 2), 10 * keys[:, None] + np.arange(10)
    yield fill(rows(at[:, None] + sizes * circle(10) * (0.7 + 0.6 * ctx.random(2, corners))), ctx.paint("blotch"))
    ways = circle(5) * np.exp(1j * ctx.random(3, corners[:, :5])) * sizes * (1.6 + 1.4 * ctx.random(4, corners[:, :5]))
    threads = at[:, None, None] + ways[..., None] * np.array([0.2, 0.5 + 0.12j, 0.75 - 0.08j, 1 + 0.14j])
    yield fill(ribbons(rows(threads.reshape(-1, 4), w * np.array([0.26, 0.19, 0.13, 0.03]))), ctx.paint("blotch"))
