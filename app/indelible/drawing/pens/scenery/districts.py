"""Old towns and slums, from above: tiled roofs by day, lit windows by night, and roofless shells in ruin."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import made_valid
from indelible.drawing.geometry.lines import Flags, Ints, Lines, Points, cut, index_in_line, joined, rows, unit
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery import lots
from indelible.drawing.pens.scenery.context import PenContext, fill, stroked
from indelible.drawing.pens.scenery.debris import litter
from indelible.drawing.pens.scenery.lots import NEXT, PREVIOUS
from indelible.drawing.pens.scenery.outline import traced
from indelible.drawing.pens.scenery.park import treetops
from indelible.drawing.pens.scenery.shapes import (
    Shapes,
    circle,
    closed,
    copies,
    discs,
    lines_of,
    polygons_of,
    ribbons,
    rings_of,
    shifted,
    weighted,
)
from indelible.drawing.pens.scenery.site import Site

# The most ground, in square widths, that is built on before the houses grow instead.
_MAX_GROUND = 110_000
_SCALES = {"village": 1.5, "world": 0.75}
# The roles of a district's roofs, from the commonest down, and the random numbers at which each gives way to the next.
_TOWN_ROOFS = ("roof", "pale_roof", "dark_roof", "thatch")
_SLUM_ROOFS = ("shack_roof", "pale_shack_roof", "tin_roof", "rusty_roof")
_ROOF_THRESHOLDS = (0.4, 0.66, 0.86)


def oldtown(ctx: PenContext) -> Iterator[Coat]:
    """Draws terraces round each block's yard, and a square with a hall and a fountain in a large district."""
    site = Site(ctx)
    ground, land = site.ground, site.land
    w = lots.scale_for(ctx, site.drawn, _MAX_GROUND) * _SCALES.get(ctx.kind, 1)
    yield from site.floor("town_paving")
    if land.is_empty:
        return
    blocks, keys = lots.touching(*lots.divided(ctx, *lots.cells(ctx, ground, 50 * w, 0.15), 30 * w, 0.06), ground)
    blocks = lots.inset(blocks, 1.35 * w)
    middles = blocks.mean(axis=1)
    square = ctx.random(16, keys) < 0.025
    # Only what was drawn decides this, so that a later wall moves no square.
    own = shapely.intersects(site.drawn, polygons_of(blocks))
    if traced(ctx.stroke).loop and site.drawn.area > 6_000 * w * w and not (square & own).any():
        square[np.abs(middles - complex(*site.drawn.centroid.coords[0])).argmin()] = True
    houses, house_keys = _terraces(ctx, blocks[~square], keys[~square], w)
    houses, house_keys, gardens = _thinned(ctx, site, houses, house_keys)
    if not ctx.ruined:
        yards = lines_of(lots.trimmed(lots.inset(blocks[~square], 2 * w), land, 0.1)[0])
        yield fill(yards, ctx.paint("yard"))
        yield from _gardens(ctx, gardens, land, w)
        roomy = np.abs(blocks[:, NEXT] - blocks).min(axis=1) > 15 * w
        planted = roomy & ~square & _has_room(land, middles, 3 * w)
        yield from treetops(ctx, (middles + w * ctx.jitter(1, keys))[planted], keys[planted], 2.1 * w)
    if square.any():
        hall, fountain = _squares(blocks[square])
        houses, house_keys = np.concatenate([houses, hall]), np.append(house_keys, keys[square])
        yield from _fountain(ctx, fountain[_has_room(land, fountain, 3 * w)], w)
    yield from _houses(ctx, houses, house_keys, land, w, _TOWN_ROOFS)


def slum(ctx: PenContext) -> Iterator[Coat]:
    """Draws shacks at all angles, along crooked alleys."""
    site = Site(ctx)
    ground, land = site.ground, site.land
    w = lots.scale_for(ctx, site.drawn, _MAX_GROUND / 2) * _SCALES.get(ctx.kind, 1)
    yield from site.floor("slum_paving")
    if land.is_empty:
        return
    blocks, keys = lots.touching(*lots.divided(ctx, *lots.cells(ctx, ground, 36 * w, 0.22), 24 * w, 0.12), ground)
    shacks, keys = lots.divided(ctx, lots.inset(blocks, 1.15 * w), keys, 6.2 * w, 0.04)
    kept = ctx.random(2, keys) > 0.06
    (shacks, length), keys = lots.lengthwise(shacks[kept]), keys[kept]
    # Each is a true rectangle, set askew in its lot.
    a, b, c, d = shacks.T
    ahead = unit(b - a + c - d)
    breadth = np.abs(((d - a + c - b) / ahead).imag) / 2
    half = (length + 1j * breadth) * (0.4 + 0.09 * ctx.random(3, keys))
    box = np.column_stack([-half, half.conj(), half, -half.conj()])
    shacks = shacks.mean(axis=1)[:, None] + box * (ahead * np.exp(0.13j * ctx.jitter(4, keys).real))[:, None]
    shacks, keys, gardens = _thinned(ctx, site, shacks[breadth > 1.6 * w], keys[breadth > 1.6 * w])
    if not ctx.ruined:
        yield from _gardens(ctx, gardens, land, 0.8 * w)
    yield from _houses(ctx, shacks, keys, land, 0.8 * w, _SLUM_ROOFS, hipped=False)


def _thinned(ctx: PenContext, site: Site, table: Points, keys: Ints) -> tuple[Points, Ints, Points]:
    """The lots that have a house and their keys, and the lots that are left as gardens."""
    built = site.built(table.mean(axis=1), ctx.random(17, keys))
    return table[built], keys[built], table[~built]


def _gardens(ctx: PenContext, table: Points, land: BaseGeometry, w: float) -> Iterator[Coat]:
    """Draws a green plot on each lot, and a tree on some."""
    yield fill(lines_of(lots.trimmed(table, land, 0.42)[0]), ctx.paint("garden"))
    at = table.mean(axis=1)
    keys = ctx.keys_at(at)
    planted = (ctx.random(18, keys) < 0.3) & _has_room(land, at, 1.8 * w)
    yield from treetops(ctx, at[planted], keys[planted], 1.7 * w)


def _has_room(land: BaseGeometry, at: Points, radius: float) -> Flags:
    """Which points have `radius` of land all round them."""
    around = at[:, None] + radius * circle(6)
    return np.asarray(shapely.contains_xy(land, around.real, around.imag).all(axis=1))


def _terraces(ctx: PenContext, blocks: Points, keys: Ints, w: float) -> tuple[Points, Ints]:
    """A row of houses along each side of each block, which stops short of the next row's corner house."""
    sides = blocks[:, NEXT] - blocks
    lengths = np.abs(sides)
    depth = np.minimum(5.8 * w, 0.46 * lengths.min(axis=1, keepdims=True)).repeat(4)
    ahead = unit(sides)
    first_wall, last_wall = -ahead[:, PREVIOUS].ravel(), ahead[:, NEXT].ravel()
    frontage = lengths.ravel() - depth
    counts = np.maximum((frontage / (4.9 * w)).round(), 1).astype(np.intp) * (depth > 2 * w)
    side, index = np.arange(len(counts)).repeat(counts), index_in_line(counts)
    house_keys = (keys[:, None] * 53 + np.arange(4) * 11).ravel()[side] + index
    ends = index[:, None] + np.array([0, 1])
    inner = (ends > 0) & (ends < counts[side, None])
    share = (ends + 0.5 * inner * (ctx.random(5, house_keys[:, None] + np.array([0, 1])) - 0.5)) / counts[side, None]
    front = blocks.ravel()[side, None] + (ahead.ravel() * frontage)[side, None] * share
    inward = first_wall[side, None] * (1 - share) + last_wall[side, None] * share
    back = front + inward * (depth[side] * (0.72 + 0.3 * ctx.random(6, house_keys)))[:, None]
    built = ctx.random(7, house_keys) > 0.05
    return np.hstack([front, back[:, ::-1]])[built], house_keys[built]


def _squares(blocks: Points) -> tuple[Points, Points]:
    """For each square, the corners of a hall across one end, and the position of its fountain."""
    a, b, c, d = lots.lengthwise(blocks)[0].T
    ends = np.column_stack([a, a + 0.34 * (b - a), d + 0.34 * (c - d), d])
    return ends + 0.12 * (ends[:, ::-1] - ends), (a + d + 2 * (b + c)) / 6


def _fountain(ctx: PenContext, at: Points, w: float) -> list[Coat]:
    ink = ctx.paint("fountain_rim")
    rim = weighted(copies(closed(circle(16)), at, 2.2 * w), ink.weight * w)
    return [
        fill(discs(at, 4.4 * w, 20), ctx.paint("fountain_paving")),
        fill(rim, ctx.paint("fountain_water")),
        fill(joined([ribbons(rim), discs(at, 0.5 * w)]), ink),
    ]


def _houses(
    ctx: PenContext, table: Points, keys: Ints, land: BaseGeometry, w: float, roofs: Sequence[str], hipped: bool = True
) -> Iterator[Coat]:
    """Draws a house on each cell that lies on `land`, with one of the `roofs` roles."""
    table = lots.lengthwise(table)[0]
    shapes, row, was_cut = lots.trimmed(table, land, 0.42)
    if not len(row):
        return
    table, keys = table[row], keys[row]
    if ctx.ruined:
        yield from ruined_houses(ctx, shapes, keys, w)
        return
    walls = lines_of(shapes)
    yield fill(shifted(walls, (0.55 + 0.7j) * w), ctx.paint("house_shadow"))
    colour = np.searchsorted(_ROOF_THRESHOLDS, ctx.random(8, keys))
    for number, roof in enumerate(roofs):
        yield fill(walls.chosen(colour == number), ctx.paint(roof))
    yield fill(_shaded_slopes(table, shapes, was_cut, ctx.random(9, keys) * hipped > 0.45), ctx.paint("roof_shade"))
    yield stroked(walls, ctx.paint("house_outline"), w)
    if (light := ctx.paint("lit_window")).shows:
        lit = ctx.random(10, keys) < 0.42
        lit[was_cut] = False
        a, b, c, d = table[lit].T
        windows = (a + b + c + d) / 4 + 0.24 * (a - d) + 0.25 * (b - a) * ctx.jitter(11, keys[lit]).real
        yield fill(discs(windows, 1.7 * w), ctx.paint("window_glow"))
        yield fill(copies(circle(4) * (1 + 1j), windows, 0.46 * w * unit(b - a)), light)


def _shaded_slopes(table: Points, shapes: Shapes, was_cut: Ints, hipped: Flags) -> Lines:
    """The side of each roof that faces away from a light in the north-west, with its hip if it has one."""
    a, b, c, d = table.T
    hip = unit(b - a + c - d) * np.abs(d - a) * 0.42 * hipped
    ridge = np.column_stack([(a + d) / 2 + hip, (b + c) / 2 - hip])[:, [0, 1, 1, 0]]
    darkest = (table * (0.6 - 0.8j)).real.argmax(axis=1)[:, None]
    around = (darkest + np.array([-1, 0, 1])) % 4
    slopes = np.hstack([np.take_along_axis(table, around, 1), np.take_along_axis(ridge, around[:, [2, 0]], 1)])
    whole = len(table) - len(was_cut)
    valid = made_valid(polygons_of(slopes[whole:]))
    return joined([rows(slopes[:whole]), rings_of(shapely.intersection(valid, shapes[whole:]))])


def ruined_houses(ctx: PenContext, shapes: Shapes, keys: Ints, w: float, heap: int = 1) -> list[Coat]:
    """Draws broken walls with no roofs, and up to `heap` stones where a house has fallen altogether."""
    standing = ctx.random(12, keys) < 0.62
    stone_keys = keys[:, None] * 5 + np.arange(heap)
    at = lines_of(shapely.centroid(shapes)).at[:, None] + heap**0.7 * w * ctx.jitter(13, stone_keys)
    heaped = ctx.random(14, stone_keys) < np.where(standing, 0.16, 0.75)[:, None]
    remains = litter(ctx, at[heaped] + 0.5j * w, stone_keys[heaped], 1.3 * w, 0.7)
    if not standing.any():
        return remains
    floors = lines_of(shapes[standing])
    walls = lines_of(shapely.segmentize(shapes[standing], 2.4 * w))
    stones = (keys[standing] * 17).repeat(walls.counts) + index_in_line(walls.counts) // 2
    ink = ctx.paint("shell_wall")
    walls = ribbons(cut(weighted(walls, ink.weight * w), ctx.random(15, stones) - 0.36))
    return [
        fill(floors, ctx.paint("shell_floor")),
        fill(shifted(walls, (0.4 + 0.5j) * w), ctx.paint("shell_shadow")),
        fill(walls, ink),
        *remains,
    ]
