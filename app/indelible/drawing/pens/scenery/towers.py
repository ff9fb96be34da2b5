"""A district of towers on a square grid, seen from high in the south-east so that two faces of each show."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely import affinity

from indelible.drawing.geometry.lines import Ints, Lines, Points, index_in_line, joined, rows, unit
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery import lots
from indelible.drawing.pens.scenery.context import PenContext, fill, stroked
from indelible.drawing.pens.scenery.districts import ruined_houses
from indelible.drawing.pens.scenery.park import treetops
from indelible.drawing.pens.scenery.shapes import (
    bars,
    copies,
    lines_of,
    plane_noise,
    ribbons,
    shifted,
    weighted,
)
from indelible.drawing.pens.scenery.site import Site

# The most ground, in square widths, that is built on before the towers grow instead.
_MAX_GROUND = 120_000
# From a roof down to the street, for each storey, in widths of the stroke.
_STOREY = 0.5 + 1.25j


def towers(ctx: PenContext) -> Iterator[Coat]:
    """Draws blocks of towers, with a few gardens among them."""
    site = Site(ctx, gridded=True)
    ground, land = site.ground, site.land
    w = lots.scale_for(ctx, site.drawn, _MAX_GROUND)
    yield from site.floor("tower_paving")
    if land.is_empty:
        return
    blocks, keys = lots.cells(ctx, ground, 31 * w, 0.0)
    blocks = lots.inset(blocks, 1.5 * w)
    yield fill(lines_of(lots.trimmed(blocks, land, 0.03)[0]), ctx.paint("tower_plot"))
    table, keys = lots.divided(ctx, blocks, keys, 18 * w, 0.0)
    middles = table.mean(axis=1)
    garden = (ctx.random(1, keys) < 0.07) | ~site.built(middles, ctx.random(7, keys))
    trees = (middles[garden, None] + 0.45 * (table[garden] - middles[garden, None])).ravel()
    trees = trees[shapely.contains_xy(land, trees.real, trees.imag)]
    yield from treetops(ctx, trees, ctx.keys_at(trees), 2 * w)
    table, keys, middles = table[~garden], keys[~garden], middles[~garden]
    if ctx.ruined:
        shapes, row, _ = lots.trimmed(lots.inset(table, w), land, 0.3)
        yield from ruined_houses(ctx, shapes, keys[row], 1.3 * w, heap=5)
        return
    downtown = plane_noise(ctx.stroke.seed, (middles - ctx.start) / (70 * w))
    narrowest = np.abs(table[:, lots.NEXT] - table).min(axis=1) / w
    storeys = np.minimum(2.2 + 4 * ctx.random(2, keys) + 1.2 * downtown, narrowest - 6.5).clip(1, 6).astype(np.intp)
    # Each roof is drawn in, so that the whole tower fits its lot.
    roofs = lots.inset(table, w * (0.45 + 0.42 * storeys)) - (0.5 * _STOREY * w * storeys)[:, None]
    room = land & affinity.translate(land, -3 * w * _STOREY.real, -3 * w * _STOREY.imag)
    shapely.prepare(room)
    shapes, row, was_cut = lots.trimmed(roofs, room, 0.3)
    if not len(row):
        return
    roofs, keys, storeys = roofs[row], keys[row], storeys[row]
    storeys[was_cut] = np.minimum(storeys[was_cut], 3)
    tops = lines_of(shapes)
    yield from _faces(ctx, tops, keys, storeys, w)
    pale = ctx.random(3, keys) < 0.4
    yield fill(tops.chosen(pale), ctx.paint("pale_tower_roof"))
    yield fill(tops.chosen(~pale), ctx.paint("tower_roof"))
    whole = len(row) - len(was_cut)
    penthouses = _rooftops(ctx, roofs[:whole], keys[:whole])
    yield fill(shifted(penthouses, 0.6 * w * _STOREY), ctx.paint("penthouse_shadow"))
    yield fill(penthouses, ctx.paint("penthouse"))
    ink = ctx.paint("tower_outline")
    yield fill(ribbons(joined([weighted(tops, ink.weight * w), weighted(penthouses, ink.weight / 2 * w)])), ink)


def _rooftops(ctx: PenContext, roofs: Points, keys: Ints) -> Lines:
    """The outline of a penthouse on each roof."""
    middles = roofs.mean(axis=1, keepdims=True)
    share = 0.3 + 0.35 * ctx.random(4, keys)[:, None]
    corner = np.take_along_axis(roofs, ctx.pick(5, keys, 4)[:, None], 1)
    at = middles + share * (roofs - middles) + (0.65 - share) * (corner - middles)
    return rows(at[:, [0, 1, 2, 3, 0]])


def _faces(ctx: PenContext, tops: Lines, keys: Ints, storeys: Ints, w: float) -> Iterator[Coat]:
    """Draws the south and east walls below each roof, with their shadows and windows."""
    steps = np.diff(tops.at, append=0)
    steps[tops.lasts] = 0
    seen = ((steps * _STOREY.conjugate()).imag > 0.05 * w).nonzero()[0]
    owner = np.arange(len(keys)).repeat(tops.counts)[seen]
    start, along, storeys = tops.at[seen], steps[seen], storeys[owner]
    down = _STOREY * w * storeys
    faces = np.column_stack([start, start + along, start + along + down, start + down])
    cast = (0.55 + 0.1j) * w * storeys
    yield fill(
        rows(np.column_stack([faces[:, :3], faces[:, 2] + cast, faces[:, 3] + cast, faces[:, 3]])),
        ctx.paint("tower_shadow"),
    )
    south = np.abs(along.real) > np.abs(along.imag)
    yield fill(rows(faces[south]), ctx.paint("tower_south_face"))
    yield fill(rows(faces[~south]), ctx.paint("tower_east_face"))
    yield from _windows(ctx, start, along, storeys, keys[owner] * 37 + south * 500, w)
    yield stroked(rows(faces[:, [1, 2, 3, 0]]), ctx.paint("tower_corner"), w)


def _windows(ctx: PenContext, start: Points, along: Points, storeys: Ints, keys: Ints, w: float) -> Iterator[Coat]:
    """Draws a band of glass on each storey, or the rooms that are lit, as the style has them."""
    face, storey = np.arange(len(start)).repeat(storeys), index_in_line(storeys)
    left, along = start[face] + _STOREY * w * (storey + 0.5), along[face]
    glass, light = ctx.paint("tower_glass"), ctx.paint("lit_window")
    if glass.shows:
        yield fill(bars(left + 0.08 * along, left + 0.92 * along, glass.weight * w), glass)
    if not light.shows:
        return
    counts = (np.abs(along) / (1.7 * w)).astype(np.intp)
    floor, room = np.arange(len(left)).repeat(counts), index_in_line(counts)
    lit = ctx.random(6, (keys[face] + 19 * storey)[floor] + room) < 0.55
    floor, room = floor[lit], room[lit]
    at = left[floor] + along[floor] * (room + 0.5) / counts[floor]
    pane = np.array([-0.5 - 0.3j, 0.5 - 0.3j, 0.5 + 0.3j, -0.5 + 0.3j])
    yield fill(copies(pane, at, w * unit(along[floor])), light)
