"""The forest pen: broadleaves and stands of fir on a green floor. Ruined, it is stumps and dead trees."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from indelible.drawing.geometry.lines import Ints, Points
from indelible.drawing.geometry.noise import hashed_random
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery.context import PenContext
from indelible.drawing.pens.scenery.debris import tuft
from indelible.drawing.pens.scenery.glyphs import GlyphPart, GlyphSet, Paints, area, line
from indelible.drawing.pens.scenery.outline import is_click, natural_area
from indelible.drawing.pens.scenery.shapes import plane_noise
from indelible.world.marks import Kind

# The radius of a crown, in widths of the stroke.
_CROWN_RADIUS: dict[Kind, float] = {"world": 4.3, "village": 8.6, "city": 4.6, "stars": 4.3}
_MAX_TREES = 2_000
# Where each sort begins in a set, and how many shapes of it there are.
_GREEN, _GOLDEN, _FIR, _DEAD = (0, 4), (4, 2), (6, 2), (8, 9)
_LEAVES = ("leaf", "dark_leaf", "leaf", "late_leaf", "golden_leaf", "golden_leaf")


def band(kind: Kind) -> float:
    """Half the width of the wood along an open line, in widths of the stroke."""
    return 2.1 * _CROWN_RADIUS[kind]


def _lobes(count: int, number: int, points: int) -> Points:
    """The outline of a billowing crown, clockwise from the top of its trunk."""
    random = hashed_random(600 + number, np.arange(2 * count + 2))
    turns = (np.arange(count + 1) + 0.45 * (random[: count + 1] - 0.5) * (np.arange(count + 1) % count > 0)) / count
    notches = 1j * np.exp(2j * np.pi * turns) * (0.8 + 0.1 * random[count + 1 :])
    notches[-1] = notches[0]
    steps = np.diff(notches)[:, None]
    t = (1 - np.cos(np.arange(points) / points * np.pi)) / 2
    return np.asarray(notches[:-1, None] + steps * (t - 0.62j * np.sqrt(t * (1 - t)))).ravel()


def _broadleaf(number: int, leaf: str, detailed: bool) -> list[GlyphPart]:
    """The glyph of a broadleaved tree, whose crown is in the layer `leaf`."""
    crown = _lobes((8 if detailed else 6) + number % 2, number, 5 if detailed else 4)
    tall = (0.92, 1.0, 0.88, 1.08)[number % 4]
    middle = -1j * (0.5 + 0.85 * tall)
    crown = middle + crown.real + 1j * tall * crown.imag
    count = len(crown)
    rim = np.append(crown[int(0.62 * count) :], crown[: int(0.17 * count)])
    inner = rim[-2:0:-2]
    dent = np.sin(np.linspace(0, np.pi, len(inner) + 2)[1:-1]) ** 0.7
    parts = [
        area("trunk", [-0.2, -0.1 - 0.2j, -0.11 - 0.62j, 0.11 - 0.62j, 0.1 - 0.2j, 0.22]),
        area(leaf, crown),
        area("shade", [*rim, *(inner + (middle - 0.3 - 0.4j - inner) * 0.4 * dent)]),
        line([*crown, crown[0]], 0.27, 0.19, 0.17, 0.25, 0.27, layer="crown"),
        *_boughs(number, tall, detailed),
        *_blossom(number, middle, 11 if detailed else 5),
    ]
    if detailed:
        # The edges of two inner masses of leaves.
        for at, size, first in (-0.3 - 0.3j, 0.42, 2), (0.16 + 0.06j, 0.5, 0):
            billow = _lobes(7, number + 20, 4)[[*range(-4 - 4 * first, 5 - 2 * first)]]
            parts.append(
                line(
                    middle + at * (1, 0.8 + 0.3j, 0.9 - 0.4j)[number % 3] + size * billow,
                    0.03,
                    0.14,
                    0.03,
                    layer="crown",
                )
            )
    return parts


def _boughs(number: int, tall: float, detailed: bool) -> list[GlyphPart]:
    """What holds a crown up, which shows once its leaves have fallen."""
    side, weight = (-1) ** number, 1 if detailed else 0.62
    limbs = [
        (0.6, -0.05j, -0.5j, 0.04 - 1.1j, -0.06 - 1.6j, 0.05 - 2.15j),
        (0.36, -0.6j, 0.42 - 1.0j, 0.66 - 1.62j),
        (0.34, 0.02 - 0.8j, -0.42 - 1.2j, -0.6 - 1.78j),
        (0.22, -1.35j, 0.3 - 1.65j, 0.38 - 2.0j),
        (0.2, 0.38 - 0.98j, 0.84 - 1.14j),
        (0.2, -0.36 - 1.15j, -0.84 - 1.3j),
        (0.18, -0.05 - 1.55j, -0.3 - 2.02j),
    ]
    paths = ((radius.real * weight, np.array(points)) for radius, *points in limbs[: 7 if detailed else 4])
    return [
        line(side * at.real + 1j * tall * at.imag, radius, 0.6 * radius, 0.1, layer="bough", step=0.3)
        for radius, at in paths
    ]


def _blossom(number: int, middle: complex, count: int) -> list[GlyphPart]:
    """Half of the trees flower."""
    seeds, petals = np.arange(count * (number % 2 == 0)), np.exp(2j * np.pi * np.arange(6) / 6)
    spots = middle + 0.74 * np.sqrt((seeds + 0.5) / count) * np.exp(1j * (2.4 * seeds + number))
    return [area("blossom", spot + petals * 0.5 / count**0.5) for spot in spots.tolist()]


def _fir(tiers: int, half: float) -> list[GlyphPart]:
    east = [-2.75j]
    for tier in range(1, tiers + 1):
        out, level = half * (0.2 + 0.8 * tier / tiers), -2.75j + 2.35j * tier / tiers
        east += [out + level, 0.5 * out + level - 0.04j]
    side = np.array(east[:-1])
    outline = np.concatenate([side, [-0.33j], -side[:0:-1].conj()])
    return [
        area("trunk", [-0.12, -0.09 - 0.42j, 0.09 - 0.42j, 0.12]),
        area("needle", outline, 0.35),
        area("shade", [*side, 0.05 - 0.33j, 0.12 - 1.0j, -0.02 - 1.7j], 0.35),
        *(area("snow", _snow_on(top, tip), 0.35) for top, tip in zip(side[::2], side[1::2], strict=True)),
        line([*outline, outline[0]], 0.2, 0.27, 0.24, 0.17, step=0.5),
    ]


def _snow_on(top: complex, tip: complex) -> list[complex]:
    """The snow on one tier of a fir, whose eastern side runs from `top` to `tip`."""
    low = top + 0.72 * (tip - top)
    hem = [low, 0.45 * low.real + 1j * (low.imag - 0.14), 1j * (low.imag + 0.04)]
    return [top, *hem, *(-point.conjugate() for point in (hem[1], low, top))]


def _dead_tree(side: int, height: float) -> list[GlyphPart]:
    def bough(*points: complex, radius: float) -> GlyphPart:
        at = np.array(points)
        return line(side * at.real + 1j * height * at.imag, radius, 0.7 * radius, 0.08)

    return [
        bough(0, 0.05 - 0.6j, -0.08 - 1.2j, 0.12 - 2.1j, radius=0.62),
        bough(0.04 - 0.65j, 0.5 - 1.05j, 0.62 - 1.65j, radius=0.36),
        bough(-0.04 - 1.0j, -0.5 - 1.35j, -0.58 - 1.85j, radius=0.32),
        bough(0.46 - 1.02j, 0.88 - 1.15j, radius=0.2),
        bough(-1.55j, -0.25 - 2.0j, radius=0.2),
        line([-0.45, -0.04j, 0.45], 0.05, 0.3, 0.05),
    ]


def _stump(top: tuple[complex, ...]) -> list[GlyphPart]:
    outline = [-0.52, -0.3 - 0.2j, *top, 0.3 - 0.2j, 0.54]
    return [
        area("wood", outline),
        line(outline, 0.14, 0.26, 0.28, 0.16),
        line([0.08 - 0.36j, 0.12 - 0.05j], 0.14, 0.06),
    ]


def _log() -> list[GlyphPart]:
    outline = [-0.9 - 0.02j, -0.98 - 0.2j, -0.88 - 0.38j, 0.7 - 0.6j, 0.58 - 0.46j, 0.92 - 0.42j, 0.72 - 0.24j]
    return [area("wood", outline), line([*outline, outline[0]], 0.22), line([-0.5j, 0.2 - 0.9j], 0.26, 0.1)]


@cache
def _glyphs(detailed: bool) -> GlyphSet:
    return GlyphSet(
        [
            *(_broadleaf(number, leaf, detailed) for number, leaf in enumerate(_LEAVES)),
            _fir(4 if detailed else 3, 0.86),
            _fir(5 if detailed else 3, 0.74),
            _dead_tree(1, 1.0),
            _dead_tree(-1, 0.85),
            _dead_tree(-1, 1.1),
            _dead_tree(1, 0.7),
            _stump((-0.28 - 0.55j, 0.28 - 0.62j)),
            _stump((-0.27 - 0.95j, -0.1 - 0.62j, 0.05 - 0.8j, 0.26 - 0.5j)),
            _stump((-0.27 - 0.5j, -0.05 - 0.7j, 0.08 - 0.52j, 0.26 - 0.85j)),
            _log(),
            [part._replace(at=0.55 * part.at) for part in tuft((-0.9 - 0.8j, -0.1 - 1.4j, 0.85 - 1.0j))],
        ]
    )


def _paints(ctx: PenContext) -> Paints:
    return ctx.paints(
        trunk="trunk",
        wood="dead_wood",
        leaf="leaf",
        dark_leaf="dark_leaf",
        late_leaf="late_leaf",
        golden_leaf="golden_leaf",
        needle="needle",
        shade="leaf_shade",
        blossom="blossom",
        snow="fir_snow",
        crown="crown_outline",
        blade="weed",
        line="tree_outline",
        bough="bare_bough",
    )


def dead_trees(ctx: PenContext, at: Points, keys: Ints, crown: float) -> list[Coat]:
    kinds = _DEAD[0] + ctx.pick(4, keys, _DEAD[1])
    sizes = np.full(len(at), crown)
    return list(_glyphs(False).coats(kinds, at + 0.9j * crown, sizes, crown / 4.2, _paints(ctx), crowded=False))


def forest(ctx: PenContext) -> Iterator[Coat]:
    """Draws trees on a tinted floor, with glades and stands of fir. A click gives one tree."""
    crown = _CROWN_RADIUS[ctx.kind] * ctx.w
    ground = natural_area(ctx.stroke, band(ctx.kind))
    if is_click(ctx.stroke):
        at, keys = np.array([ctx.start]), np.zeros(1, np.intp)
    else:
        at, keys = ctx.lattice(ground, 1.95 * crown, 1.42 * crown, _MAX_TREES, loose=0.27)
        yield from ctx.floor(ground, ctx.paint("forest_floor"))
    here = (at - ctx.start) / crown
    glade = plane_noise(ctx.stroke.seed + 1, here / 7) + ctx.random(1, keys) > 1.45
    if ctx.ruined:
        glade |= ctx.random(6, keys) < 0.22
    kept = (~glade | (keys == 0)) & ctx.surroundings.free(at - 0.3j * crown, 0.95 * crown)
    at, keys, here = at[kept], keys[kept], here[kept]
    # Firs keep together, in stands.
    stand = plane_noise(ctx.stroke.seed + 2, here / 11) + 0.9 * ctx.random(2, keys)
    sort = np.where(stand > 0.8, 2, ctx.random(3, keys) < 0.24)
    first, count = np.array([_GREEN, _GOLDEN, _FIR, _DEAD])[np.full_like(sort, 3) if ctx.ruined else sort].T
    kinds = first + (ctx.random(4, keys) * count).astype(np.intp)
    sizes = crown * (0.84 + 0.32 * ctx.random(5, keys))
    detailed = ctx.kind == "village"
    weight = ctx.w * ((1.6 if ctx.ruined else 1.3) if detailed else 0.95)
    paints, feet = _paints(ctx), at + 0.9j * crown
    # A crown that can be seen through hides nothing.
    solid = (kinds >= _FIR[0]) | (paints["leaf"].opacity == 1)
    yield from _glyphs(detailed).coats(kinds, feet, sizes, weight, paints, crowded=not ctx.ruined, solid=solid)
