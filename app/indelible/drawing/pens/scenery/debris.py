"""What lies about a ruin: fallen stones, and the weeds that are its only colour."""

from functools import cache

import numpy as np

from indelible.drawing.geometry.lines import Floats, Ints, Points
from indelible.drawing.geometry.noise import smooth_noise
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery.context import PenContext
from indelible.drawing.pens.scenery.glyphs import GlyphPart, GlyphSet, area, curve, line

_STONES = (
    (-0.9, -0.75 - 0.7j, 0.1 - 1.0j, 0.8 - 0.55j, 0.95),
    (-0.95 - 0.15j, -0.65 - 1.05j, 0.95 - 0.65j, 0.7 + 0.15j, -0.1 + 0.05j),
    (-0.9, -0.5 - 0.65j, 0.0 - 1.2j, 0.65 - 0.6j, 0.8),
    (-0.8 + 0.1j, -1.0 - 0.7j, 0.5 - 1.05j, 0.75 - 0.6j, 0.85 - 0.2j),
)


def stone(corners: tuple[complex, ...]) -> list[GlyphPart]:
    """The glyph of a stone with these corners."""
    at = np.array(corners)
    return [
        area("stone", at, 0.6),
        area("shade", [*at[2:], (at[0] + at[-1]) / 2, at.mean()], 0.6),
        line([*at, at[0]], 0.17, 0.17, 0.24, 0.24, step=0.7),
    ]


@cache
def _stones() -> GlyphSet:
    return GlyphSet([stone(corners) for corners in _STONES])


def tuft(tips: tuple[complex, ...], layer: str = "blade") -> list[GlyphPart]:
    """The glyph of blades that spring from one root, as a single polygon."""
    outline = []
    for tip in tips:
        root = tip.real * 0.4
        middle = curve(root, root + 0.7j * tip.imag, tip, 3)[1]
        outline += [root - 0.13, middle - 0.09, tip, middle + 0.09, root + 0.13]
    return [area(layer, outline)]


@cache
def _tufts() -> GlyphSet:
    return GlyphSet(
        [
            tuft((-0.85 - 0.8j, -0.1 - 1.35j, 0.8 - 0.95j)),
            tuft((-1.0 - 0.55j, -0.45 - 1.15j, 0.3 - 1.4j, 0.95 - 0.7j)),
        ]
    )


def surviving(ctx: PenContext, distance: Floats, stretch: float) -> Floats:
    """How intact a ruined line is at each distance, from -1 (lost) to 1.

    Its start is intact, and its gaps are about six times `stretch` widths apart.
    """
    along = distance / (stretch * ctx.w)
    return np.sin(along + 1 + np.minimum(along, 2) * smooth_noise(ctx.stroke.seed, along / 3.4))


def rubble(ctx: PenContext, at: Points, keys: Ints, size: float, *, crowded: bool = False) -> list[Coat]:
    """Draws a stone of about `size` in radius at each point."""
    paints = ctx.paints(stone="stone", shade="stone_shade", line="outline")
    sizes = size * (0.55 + 0.8 * ctx.random(71, keys) ** 2)
    weight = min(ctx.w * 1.1, size * 0.75)
    return list(_stones().coats(ctx.pick(72, keys, len(_STONES)), at, sizes, weight, paints, crowded=crowded))


def weeds(ctx: PenContext, at: Points, keys: Ints, size: float) -> list[Coat]:
    """Draws a tuft of weeds at each point."""
    sizes = size * (0.75 + 0.5 * ctx.random(73, keys))
    return list(_tufts().coats(ctx.pick(74, keys, 2), at, sizes, 0.0, ctx.paints(blade="weed"), crowded=False))


def litter(ctx: PenContext, at: Points, keys: Ints, size: float, stony: float = 0.68) -> list[Coat]:
    """Draws a stone or a weed at each point. `stony` is the share that are stones."""
    stones = ctx.random(75, keys) < stony
    return rubble(ctx, at[stones], keys[stones], size) + weeds(ctx, at[~stones], keys[~stones], 1.35 * size)
