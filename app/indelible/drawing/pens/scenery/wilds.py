"""Marsh and desert: a tinted floor with a few things scattered on it."""

from functools import cache

import numpy as np

from indelible.drawing.geometry.lines import rows
from indelible.drawing.geometry.noise import hashed_random
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery.context import PenContext, fill
from indelible.drawing.pens.scenery.debris import litter, tuft
from indelible.drawing.pens.scenery.glyphs import GlyphPart, GlyphSet, area, curve, line
from indelible.drawing.pens.scenery.outline import natural_area
from indelible.drawing.pens.scenery.shapes import discs, plane_noise, ribbons

# Half the width of the band along an open line, in widths of the stroke.
BAND = 10.0
_MAX_GLYPHS = 1_200


def _water_line(left: float, right: float, level: float) -> GlyphPart:
    return line(
        [left + 1j * level, right + 1j * level], 0.06, 0.2, 0.2, 0.06, layer="ripple", step=(right - left) / 2.5
    )


def _reeds(tips: tuple[complex, ...], heads: tuple[complex, ...]) -> list[GlyphPart]:
    """The glyph of a clump of reeds in water, with these leaf tips and bulrush heads."""
    parts = [part._replace(at=0.5 * part.at) for part in tuft(tips)]
    for head in heads:
        parts += [
            line(curve(0.3 * head.real, 0.4 * head.real + 0.6j * head.imag, head, 3), 0.13, 0.09),
            line([0.78 * head, head], 0.14, 0.4, 0.4, 0.14, layer="head", step=0.09),
        ]
    return [*parts, _water_line(-0.75, 0.75, 0.06), _water_line(-0.3, 0.45, 0.26)]


def _pool(number: int) -> list[GlyphPart]:
    turn = np.linspace(0, 2 * np.pi, 22, endpoint=False)
    swell = 1 + 0.13 * np.sin(3 * turn + 2 * number + 1) + 0.08 * np.sin(5 * turn + number)
    ring = swell * (0.88 * np.cos(turn) + 0.3j * np.sin(turn) * swell)
    return [area("pool", ring), line(ring[10:], 0.04, 0.16, 0.16, 0.04, layer="ripple"), _water_line(-0.3, 0.25, 0.04)]


@cache
def _marsh_glyphs() -> GlyphSet:
    return GlyphSet(
        [
            *(_pool(n) for n in range(3)),
            _reeds((-1 - 0.9j, -0.4 - 1.5j, 0.45 - 1.3j, 1 - 0.7j), (0.05 - 1.15j,)),
            _reeds((-0.9 - 1.1j, -1.4j, 0.9 - 1.0j), (-0.25 - 1.1j, 0.28 - 0.95j)),
            _reeds((-1.1 - 0.6j, -0.55 - 1.2j, -1.5j, 0.55 - 1.25j, 1.1 - 0.7j), ()),
            [_water_line(-0.8, 0.3, -0.15), _water_line(-0.2, 0.8, 0.12)],
        ]
    )


def marsh(ctx: PenContext) -> list[Coat]:
    """Draws pools and reeds on a tinted floor. Ruined, stones and weeds replace the reeds."""
    w = ctx.w * (1.35 if ctx.kind == "village" else 1)
    ground = natural_area(ctx.stroke, BAND)
    at, keys = ctx.lattice(ground.buffer(-2 * w, 2), 12 * w, 6 * w, _MAX_GLYPHS, loose=0.22)
    wet = (0.22 * plane_noise(ctx.stroke.seed, (at - ctx.start) / (20 * w)) + ctx.random(1, keys) > 0.72) & (keys != 0)
    kinds = np.where(wet, ctx.pick(2, keys, 3), 3 + ctx.pick(2, keys, 4))
    sizes = w * np.where(wet, 7.2, 4.8) * (0.85 + 0.35 * ctx.random(3, keys))
    kept = ctx.surroundings.free(at, 0.8 * sizes)
    floor = ctx.floor(ground, ctx.paint("marsh_floor"))
    if ctx.ruined:
        dry = kept & ~wet
        kept &= wet
        remains = litter(ctx, at[dry], keys[dry], 1.5 * w, 0.35)
    else:
        remains = []
    paints = ctx.paints(pool="pool", ripple="pool_ripple", blade="reed", line="reed_stem", head="reed_head")
    return [*floor, *_marsh_glyphs().coats(kinds[kept], at[kept], sizes[kept], w, paints, crowded=False), *remains]


def _dune(number: int) -> list[GlyphPart]:
    random = hashed_random(700 + number, np.arange(4))
    crest = complex(0.3 * random[0] - 0.1, -0.36 - 0.12 * random[1])
    windward = curve(-1.05, -0.45 - 0.08j, crest, 8)
    lee = curve(crest, 0.55 - 0.12j, 1.05 - 0.02j, 7)
    waist = crest.real + 0.02 - 0.14j
    spine = np.append(curve(crest, crest + 0.2 + 0.18j, waist), curve(waist, waist - 0.25 + 0.16j, 0.25 + 0.16j)[1:])
    return [
        area("sand", [*windward, *spine[1:], -0.4 + 0.1j], 0.2),
        area("shade", [*lee, *spine[:0:-1]], 0.2),
        line([*windward, *lee[1:]], 0.03, 0.16, 0.27, 0.18, 0.03),
        line(spine, 0.2, 0.15, 0.03),
    ]


@cache
def _dunes() -> GlyphSet:
    ripples = [line(curve(x - 0.35, x - 0.12j, x + 0.35 + 0.02j), 0.03, 0.13, 0.03) for x in (-0.2 - 0.1j, 0.2 + 0.08j)]
    return GlyphSet([*(_dune(n) for n in range(4)), ripples])


def desert(ctx: PenContext) -> list[Coat]:
    """Draws dunes and grains of sand on a tinted floor. Ruined, cracks replace the dunes."""
    w = ctx.w
    ground = natural_area(ctx.stroke, BAND)
    at, keys = ctx.lattice(ground.buffer(-6 * w, 2), 21 * w, 9 * w, _MAX_GLYPHS)
    sizes = w * (9 + 5 * ctx.random(1, keys))
    kept = ctx.surroundings.free(at, 0.7 * sizes)
    at, keys, sizes = at[kept], keys[kept], sizes[kept]
    grains, grain_keys = ctx.lattice(ground, 6 * w, 5 * w, 2 * _MAX_GLYPHS, loose=0.5, salt=5)
    seen = (ctx.random(6, grain_keys) < 0.5) & ctx.surroundings.free(grains)
    coats = [
        *ctx.floor(ground, ctx.paint("desert_floor")),
        fill(discs(grains[seen], 0.26 * w, 5), ctx.paint("sand_grain")),
    ]
    if ctx.ruined:
        cracks = at[:, None] + sizes[:, None] * (
            np.linspace(-0.8, 0.8, 6) + 0.2 * ctx.jitter(7, 6 * keys[:, None] + np.arange(6))
        )
        crazing = ribbons(rows(cracks, w * np.array([0.05, 0.2, 0.3, 0.3, 0.2, 0.05])))
        return [*coats, fill(crazing, ctx.paint("outline")), *litter(ctx, at + 3j * w, keys, 1.5 * w, 0.9)]
    paints = ctx.paints(sand="dune", shade="dune_shade", line="dune_outline")
    return [*coats, *_dunes().coats(ctx.pick(2, keys, 5), at + 0.15j * sizes, sizes, w, paints)]
