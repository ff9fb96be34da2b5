"""Walls and fences. A wall is seen from the south, except in a city, where it is seen from above."""

from functools import cache

import numpy as np

from indelible.drawing.geometry.areas import enclosed
from indelible.drawing.geometry.lines import (
    Floats,
    Lines,
    Points,
    cut,
    index_in_line,
    joined,
    rows,
    thinned,
    travelled,
    unit,
)
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.course import Course
from indelible.drawing.pens.scenery.context import PenContext, fill
from indelible.drawing.pens.scenery.debris import litter, surviving
from indelible.drawing.pens.scenery.glyphs import GlyphPart, GlyphSet, area, curve, line
from indelible.drawing.pens.scenery.outline import corners, smoothed, straightened, traced
from indelible.drawing.pens.scenery.roads import even_distances
from indelible.drawing.pens.scenery.shapes import (
    bars,
    circle,
    closed,
    copies,
    discs,
    mitres,
    polygons_between,
    ribbons,
    shifted,
    weighted,
)
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Stroke

_MAX_TOWERS = 150
# Scales the widest gap that closes a wall into a ring.
_RING_GAP = 0.6
_FROM_ABOVE = ("city", "stars")


def _towers(stroke: Stroke, style: MapStyle) -> Course:
    """Where a wall's towers stand: at each end and corner, and along any long stretch."""
    w, path = stroke.width, traced(stroke, _RING_GAP)
    bends = corners(path, 2 * w).tolist()
    apart = max(11 * w, path.length / _MAX_TOWERS)
    towers = [bends[0]]
    for corner in bends[1:-1]:
        if min(abs(corner - towers[-1]), abs(corner - bends[-1])) > apart:
            towers.append(corner)
    at = np.array([*towers, bends[-1]])
    spans = np.diff(at)
    bays = (np.abs(spans) / ((6 if style.kind == "village" else 4) * apart)).astype(np.intp) + 1
    at = np.append(at[:-1].repeat(bays) + (spans / bays).repeat(bays) * index_in_line(bays), at[-1])
    return Course(at, travelled(at), path.loop)


def wall_course(stroke: Stroke, style: MapStyle) -> Course:
    """A wall's line, which runs straight from tower to tower."""
    towers = _towers(stroke, style)
    distance = np.linspace(0, max(towers.length, 1e-3), min(int(towers.length / stroke.width), 2_500) + 2)
    return Course(towers.point(distance), distance, towers.loop)


def _scale(ctx: PenContext) -> float:
    return ctx.w * (1.75 if ctx.kind == "village" else 1)


def _standing(ctx: PenContext, distance: Floats) -> Floats:
    """A value at each distance along a wall or fence, which is above zero except in a ruin's breaches."""
    return surviving(ctx, distance, 6) + 0.45 if ctx.ruined else np.ones(len(distance))


def _debris(ctx: PenContext, path: Course, size: float) -> list[Coat]:
    """Draws the stones and weeds along a ruin, most of them in its breaches."""
    if not ctx.ruined:
        return []
    distance = even_distances(path, 1.7 * size)
    keys = np.arange(len(distance))
    lying = ctx.random(1, keys) < np.where(_standing(ctx, distance) < 0.3, 0.9, 0.16)
    at = path.point(distance) + 1.5 * size * ctx.jitter(2, keys) + 1j * size
    return litter(ctx, at[lying], keys[lying], size, 0.75)


def wall(ctx: PenContext) -> list[Coat]:
    """Draws a wall with towers, and a gate wherever a way passes through."""
    w, style = ctx.w, ctx.surroundings.style
    towers, path = _towers(ctx.stroke, style), wall_course(ctx.stroke, style)
    at = towers.at[:-1] if towers.loop or towers.length < 6 * w else towers.at
    gates = np.empty(0, complex)
    if ctx.obstacles is not None:
        # A tower stands on each side of a way that passes through.
        free = ctx.surroundings.free(path.at, 2.6 * w)
        if ctx.kind not in _FROM_ABOVE:
            free &= ctx.surroundings.free(path.at - 4j * _scale(ctx), 2.6 * _scale(ctx))
        edges = (free[1:] != free[:-1]).nonzero()[0]
        gates = path.at[edges + free[edges + 1]][:_MAX_TOWERS]
        at = at[ctx.surroundings.free(at, 2.2 * w) & (np.abs(at[:, None] - gates) > 12 * w).all(axis=1)]
        curtain = cut(rows(path.at, path.distance), np.where(free, _standing(ctx, path.distance), -1))
    else:
        curtain = cut(rows(path.at, path.distance), _standing(ctx, path.distance))
    at = np.append(at, gates)
    draw = _from_above if ctx.kind in _FROM_ABOVE else _from_the_south
    return draw(ctx, curtain, at) + _debris(ctx, path, (1.7 if ctx.kind == "village" else 1.3) * w)


def _from_above(ctx: PenContext, curtain: Lines, towers: Points) -> list[Coat]:
    """Draws a wall in plan. The radius of each point of `curtain` holds its distance along the wall."""
    w = ctx.w
    stone, ink, lamp = ctx.paint("rampart"), ctx.paint("rampart_outline"), ctx.paint("rampart_lamp")
    body = ribbons(weighted(curtain, 1.35 * w))
    rounds = discs(towers, 3.1 * w, 20)
    merlons = np.empty(0, np.intp) if ctx.ruined else np.arange(0, len(curtain.at) - 1, 2)
    right = unit(mitres(curtain))[merlons] if len(merlons) else np.empty(0, complex)
    notches = curtain.at[merlons]
    rim = copies(closed(circle(20)), towers, 1.9 * w)
    if ctx.ruined:
        rim = cut(rim, ctx.random(3, np.arange(len(rim.at)) // 4) - 0.4)
    return [
        fill(shifted(joined([body, rounds]), (0.8 + 1j) * w), ctx.paint("rampart_shadow")),
        fill(body, ink),
        fill(ribbons(weighted(curtain, 0.55 * w)), stone),
        fill(bars(notches + 0.5 * w * right, notches + 1.05 * w * right, 0.35 * w), stone),
        fill(rounds, ink),
        fill(discs(towers, 2.5 * w, 20), stone),
        fill(ribbons(weighted(rim, 0.18 * w)), ink),
        fill(discs(towers, 0.7 * w), lamp if lamp.shows else ink),
    ]


def _edged(shapes: Lines, radius: float) -> Lines:
    """Outlines shapes, without the many points that a straight wall does not need."""
    return ribbons(weighted(thinned(shapes, 0.1 * radius), radius))


def _tower(top: list[complex]) -> list[GlyphPart]:
    """The glyph of a tower whose top runs through these points, from west to east."""
    foot = curve(0.9, 0.45j, -0.9)
    outline = [*foot, *top]
    east = [point for point in top if point.real > 0.25]
    return [
        area("stone", outline),
        area("shade", [0.9, foot[1], 0.3 + 0.2j, 0.3 + 1j * east[0].imag, *east]),
        line([*outline, outline[0]], 0.26),
        line([-0.1 - 1.0j, -0.1 - 1.55j], 0.3, 0.24),
    ]


@cache
def _tower_glyphs() -> GlyphSet:
    west = [-0.8 - 2.1j, -1.05 - 2.35j, -1.05 - 3.1j, -0.6 - 3.1j, -0.6 - 2.7j, -0.24 - 2.7j, -0.24 - 3.1j]
    return GlyphSet(
        [
            _tower([*west, *(-point.conjugate() for point in reversed(west))]),
            _tower([-0.82 - 2.5j, -0.4 - 2.6j, -0.3 - 2.0j, 0.15 - 1.9j, 0.3 - 1.3j, 0.6 - 1.4j, 0.85 - 0.9j]),
            _tower([-0.85 - 1.2j, -0.5 - 1.7j, -0.1 - 1.75j, 0.3 - 2.2j, 0.5 - 1.9j, 0.82 - 2.3j]),
        ]
    )


def _from_the_south(ctx: PenContext, curtain: Lines, towers: Points) -> list[Coat]:
    """Draws a wall's face and top. The radius of each point of `curtain` holds its distance along the wall."""
    u = _scale(ctx)
    lit, dim, ink = ctx.paint("wall_top"), ctx.paint("wall_face"), ctx.paint("outline")
    coats = []
    if len(curtain.at):
        at, distance, counts = curtain
        height = np.full(len(at), 3.3 * u)
        if ctx.ruined:
            # In whole courses of stone.
            height *= (
                np.ceil(4 * _standing(ctx, distance).clip(0.2, 1) * (0.5 + 0.7 * ctx.random(4, distance // (2.3 * u))))
                / 4
            )
        right = unit(mitres(curtain))
        # Half the thickness, toward the south; it turns over quickly where the wall runs due north.
        half = u * (np.where(np.abs(right.imag) > 0.5, 0.22, 0.55) if ctx.ruined else np.full(len(at), 0.7))
        front = half * right * np.where(right.imag < 0, -1, 1)
        walk = Lines(at - 1j * height, half, counts)
        face = polygons_between(at + front, at + front - 1j * height, counts)
        top = ribbons(walk)
        beat = np.diff(distance // (2.3 * u), prepend=-1) != 0
        block = (at + front)[beat]
        rise, odd = height[beat], distance[beat] // (2.3 * u) % 2
        joint = block - 1j * rise * (0.12 + 0.36 * odd)
        marks = [bars(joint, joint - 0.3j * rise, 0.1 * u)]
        if not ctx.ruined:
            marks.append(bars(block - 1j * (rise - 0.1 * u), block - 1j * (rise + 1.0 * u), 0.55 * u))
        coats = [
            fill(ribbons(Lines(at + (0.7 + 0.5j) * u, walk.radius * 1.4, counts)), ctx.paint("wall_shadow")),
            fill(face, dim),
            fill(_edged(face, 0.2 * u), ink),
            fill(top, lit),
            fill(joined([_edged(top, 0.17 * u), *marks]), ink),
        ]
    keys = np.arange(len(towers))
    kinds = 1 + ctx.pick(5, keys, 2) if ctx.ruined else np.zeros_like(keys)
    paints = {"stone": lit, "shade": dim, "line": ink}
    sizes = np.full(len(keys), 2.6 * u)
    return [*coats, *_tower_glyphs().coats(kinds, towers + 0.8j * u, sizes, u, paints, crowded=False)]


def fence_course(stroke: Stroke, style: MapStyle) -> Course:
    return smoothed(straightened(traced(stroke, _RING_GAP), 1.5 * stroke.width), 2 * stroke.width)


def fence(ctx: PenContext) -> list[Coat]:
    """Draws posts and two rails, with a gap for any way that passes through. In a village, a loop holds pasture."""
    u, path = ctx.w * (1 if ctx.kind == "village" else 0.65), fence_course(ctx.stroke, ctx.surroundings.style)
    distance = np.concatenate([[0], even_distances(path, 5.2 * u)[:-1] + 2.6 * u, [path.length]])
    keys = np.arange(len(distance))
    feet = path.point(distance) + 1.5j * u
    rise = -4.4j * u * (1 + (0.5j if ctx.ruined else 0.07j) * ctx.jitter(1, keys).real + 0.2 * ctx.random(2, keys))
    upright = ctx.surroundings.free(feet - 1.5j * u, u) & (_standing(ctx, distance) > -0.2)
    spanned = upright[1:] & upright[:-1] & ctx.surroundings.free((feet[1:] + feet[:-1]) / 2 - 1.5j * u)
    rails = []
    for level in 0.32, 0.72:
        at = feet + level * rise
        starts, ends, kept = at[:-1], at[1:], spanned
        if ctx.ruined:
            random = ctx.random(int(10 * level), keys[1:])
            ends, kept = np.where(random < 0.35, feet[1:], ends), spanned & (random < 0.7)
        rails.append(np.column_stack([starts, ends])[kept])
    starts, ends = np.concatenate(rails).T
    feet, rise = feet[upright], rise[upright]
    ink = ctx.paint("fence_outline")
    grazed = path.loop and not ctx.ruined and ctx.kind == "village"
    return [
        *(ctx.tint(enclosed(path.at), ctx.paint("pasture")) if grazed else ()),
        fill(bars(starts, ends, 0.36 * u), ink),
        fill(bars(starts, ends, 0.14 * u), ctx.paint("fence_rail")),
        fill(bars(feet, feet + rise, 0.58 * u, 0.85), ink),
        fill(bars(feet + 0.05 * rise, feet + 0.94 * rise, 0.28 * u, 0.85), ctx.paint("fence_post")),
        *_debris(ctx, path, 1.1 * u)[-1:],
    ]
