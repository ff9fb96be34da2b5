"""Ruined drawings: grey and broken, with rubble and weeds. Each terrain pen draws its own ruin."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.lines import Floats, Lines, Spots, cut, joined, pairs, rows, spots
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.course import span
from indelible.drawing.pens.looks import extents, stamp_coats
from indelible.drawing.pens.plain import closed_shapes, dots, plain_lines
from indelible.drawing.pens.scenery.context import PenContext, fill, mixed, specks
from indelible.drawing.pens.scenery.debris import green, litter, rubble, surviving, weeds
from indelible.drawing.pens.scenery.outline import is_click, traced
from indelible.drawing.pens.scenery.shapes import (
    circle,
    copies,
    lines_of,
    outside,
    polygons_of,
    rings_of,
    shifted,
    weighted,
)
from indelible.drawing.pens.setting import Setting
from indelible.drawing.stamps import find_stamp
from indelible.world.stroke import Stroke

# What is built loses its top. What lives is left leaning like an old statue, and the rest splits in two.
_BUILT = frozenset({"settlements", "districts", "buildings", "land", "plants"})
_LIVING = frozenset({"creatures", "animals", "people"})
_LEAF = np.array([-1, -0.3 - 0.65j, 0.5 - 0.5j, 1.1, 0.5 + 0.5j, -0.3 + 0.65j])


def ruined_symbol(stroke: Stroke, setting: Setting) -> list[Coat]:
    ctx = PenContext(stroke, setting)
    if stroke.pen == "stamp":
        coats = _ruined_stamp(ctx)
    elif stroke.pen == "dotted":
        marks = dots(stroke)
        keys = np.arange(len(marks.at))
        marks = shifted(marks, 0.6 * ctx.w * ctx.astray(1, keys))
        coats = [Coat(marks.chosen((ctx.luck(2, keys // 2) < 0.6) | (keys == 0)), ctx.line())]
    else:
        coats = _kept_within(_ruined_line(ctx), extents([stroke])[0])
    return [coat for coat in coats if len(coat.lines.at)]


def _stone(ctx: PenContext) -> str:
    return mixed("ink", ctx.paper, 0.2 if ctx.night else 0.17)


def _ruined_line(ctx: PenContext) -> list[Coat]:
    """Cracked into pieces that have slipped, with stones in the gaps."""
    w, path = ctx.w, traced(ctx.stroke, 0)
    if is_click(ctx.stroke):
        return rubble(ctx, ctx.start + w * np.array([-0.8 + 0.5j, 0.8 + 1j]), np.arange(2), 1.1 * w, crowded=True)
    piece = min(max(span(path.at) / 9, 2.2 * w), 5 * w, path.length / 5)
    sound = surviving(ctx, path.far, 0.6 * piece / w) + 0.55
    pieces = cut(rows(path.at, 0.42 * w), sound)
    slip = 0.45 * w * ctx.astray(1, np.arange(len(pieces.counts)))
    gaps = ((sound[1:-1] < 0) & (sound[1:-1] <= sound[2:]) & (sound[1:-1] < sound[:-2])).nonzero()[0] + 1
    whole = plain_lines([ctx.stroke])
    coats = [Coat(shifted(pieces, slip.repeat(pieces.counts)), ctx.line())]
    if closed_shapes(whole)[0]:
        body = shapely.make_valid(shapely.Polygon(pairs(path.at[[*range(len(path.at)), 0, 0]])), method="structure")
        body = body.buffer(0) - shapely.union_all(polygons_of(path.at[gaps, None] + 1.3 * piece * circle(5)))
        cracks = _cracks(ctx, path.at[gaps[:3]], path.at.mean(), body, 0.24 * w)
        coats = [specks(rings_of(body), _stone(ctx), 0.85), Coat(cracks, ctx.line()), *coats]
    keys = 2 * gaps[:, None] + np.arange(2)
    fallen = path.at[gaps, None] + w * (np.array([-0.9 + 0.6j, 1 + 1.2j]) + 0.5 * ctx.astray(2, keys))
    left, top, right, bottom = extents([ctx.stroke])[0]
    fallen = fallen.real.clip(left + 1.4 * w, right - 1.4 * w) + 1j * fallen.imag.clip(top + 2 * w, bottom - 0.4 * w)
    return coats + litter(ctx, fallen.ravel(), keys.ravel(), 1.05 * w)


def _kept_within(coats: list[Coat], box: Floats) -> list[Coat]:
    """A ruin may reach no further than the line did when it stood."""
    kept = []
    for coat in coats:
        at, margin = coat.lines.at, coat.lines.radius + 1e-3
        at = at.real.clip(box[0] + margin, box[2] - margin) + 1j * at.imag.clip(box[1] + margin, box[3] - margin)
        kept.append(coat._replace(lines=coat.lines._replace(at=at)))
    return kept


def _cracks(ctx: PenContext, starts: Spots, toward: Spots | complex, body: BaseGeometry, radius: float) -> Lines:
    """Zigzags from each start, kept inside `body`."""
    keys = np.arange(len(starts))[:, None] * 9 + np.arange(6)
    zigzag = np.linspace(0, 1, 6) + 0.16j * (-1) ** np.arange(6) * ctx.luck(8, keys) * (np.arange(6) > 0)
    cracks = rows(starts[:, None] + (toward - starts)[:, None] * zigzag, radius * np.linspace(1.25, 0.3, 6))
    return cut(cracks, np.where(shapely.dwithin(body, shapely.points(pairs(cracks.at)), radius), 1.0, -1.0))


def _ruined_stamp(ctx: PenContext) -> list[Coat]:
    centre, edge = spots(ctx.stroke.points)
    size, stamp = abs(edge - centre), find_stamp(ctx.stroke.stamp)
    *areas, strokes = (coat.lines for coat in stamp_coats(ctx.stroke))
    if stamp is None or size < 1 or not len(strokes.at):
        return [Coat(strokes, ctx.line())]
    tints, solids = (_area(lines) for lines in areas[-2:])
    body = _silhouette(strokes, tints | solids, size)
    left, top, right, bottom = body.bounds
    weight = float(np.median(strokes.radius[strokes.radius >= 0.7 * strokes.radius.max()]))
    side = 1 if ctx.luck(1, int(centre.real + centre.imag)) < 0.5 else -1

    def spot(across: Floats, down: Floats) -> Spots:
        """From -1 to 1 across the drawing, and 0 to 1 down it."""
        return (left + right + side * across * (right - left)) / 2 + 1j * (top + down * (bottom - top))

    def piece(within: BaseGeometry, turn: complex = 1, move: complex = 0) -> list[Coat]:
        shown = body & within
        broken = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(_lines_in(within.boundary & body))))
        lines = joined(
            [outside(strokes, body.envelope.buffer(size, 1) - within), weighted(lines_of(broken), 0.85 * weight)]
        )
        starts = spot(np.array([-0.35, 0.3]), np.array([0.25, 0.5]))
        cracks = _cracks(ctx, starts, starts + 0.42j * (bottom - top), shown, 0.62 * weight)
        pivot = complex((left + right) / 2, bottom)
        coats = [
            specks(rings_of(shown), _stone(ctx)),
            specks(rings_of(tints & within), "ink", 0.2),
            specks(rings_of(solids & within), ctx.line()),
            Coat(joined([lines, cracks]), ctx.line()),
        ]
        return [
            coat._replace(lines=coat.lines._replace(at=pivot + move + turn * (coat.lines.at - pivot))) for coat in coats
        ]

    keys = np.arange(12) + int(centre.real)
    if stamp.group in _BUILT and ctx.kind != "stars":
        across = np.array([-1.3, -0.62, -0.5, -0.3, -0.2, 0.02, 0.1, 0.3, 0.42, 0.6, 0.72, 1.3])
        down = np.array([0.08, 0.12, 0.27, 0.2, 0.42, 0.38, 0.58, 0.52, 0.7, 0.6, 0.72, 0.66])
        skyline = spot(across + 0.04 * ctx.astray(2, keys).real, down + 0.04 * ctx.astray(3, keys).real)
        coats = piece(_polygon(np.append(skyline, spot(np.array([1.3, -1.3]), np.array([1.2, 1.2])))))
    elif stamp.group in _LIVING:
        across, down = (
            np.array([-1.4, 1.4, 1.4, 0.7, 0.55, 0.3, -0.2, -1.4]),
            np.array([-1, -1, 0.6, 0.7, 0.84, 0.8, 0.94, 1.02]),
        )
        coats = piece(_polygon(spot(across, down)), 0.92 * np.exp(0.2j * side), -0.1 * side * size)
    else:
        crack = spot(
            np.array([0.3, 0.2, -0.05, 0.2, -0.12, 0.08, -0.15]), np.array([-0.2, 0.1, 0.28, 0.45, 0.62, 0.8, 1.2])
        )
        coats = []
        for half in (-1, 1):
            within = _polygon(np.append(crack, spot(np.array([1.4, 1.4]) * half, np.array([1.2, -0.2]))))
            coats += piece(within, 0.84 * np.exp(0.14j * half * side), 0.04 * half * side * size - 0.04j * size)
    if ctx.kind == "stars" or stamp.group == "space":
        shards = centre + 0.85 * size * circle(7) * np.exp(0.3j * ctx.astray(4, keys[:7]).real)
        return _boxed(coats + rubble(ctx, shards, keys[:7], 0.07 * size), centre, size)
    heap = spot(
        np.array([0.5, 0.72, 0.28, 0.92, 0.58, -0.8, 0.05]), np.array([0.93, 0.96, 1.0, 1.01, 1.03, 1.02, 1.04])
    )
    heap = (
        centre.real
        + (heap.real - centre.real).clip(-0.86 * size, 0.86 * size)
        + 1j * np.minimum(heap.imag, centre.imag + size)
    )
    coats += _ivy(ctx, spot(np.array([-0.62, -0.35]), np.array([1.0, 0.45])), body, size)
    coats += rubble(ctx, heap[:6], keys[:6], 0.14 * size, crowded=True)
    coats += weeds(ctx, np.array([heap[6], heap[5] + 0.22 * side * size]), keys[:2], 0.15 * size)
    return _boxed(coats, centre, size)


def _ivy(ctx: PenContext, ends: Spots, body: BaseGeometry, size: float) -> list[Coat]:
    keys = np.arange(16)
    climb = np.linspace(0, 1, 16) ** 1.4
    at = ends[0] + (ends[1] - ends[0]) * climb + size * (0.17 - 0.11 * climb) * ctx.astray(6, keys) - 0.1j * size
    clinging = shapely.dwithin(body, shapely.points(pairs(at)), 0.05 * size)
    pose = (0.075 * size * np.exp(7j * ctx.luck(7, keys)))[clinging]
    dark = mixed("moss", ctx.paper, 0.35 if ctx.night else 1.55)
    return [
        fill(copies(_LEAF, at[clinging], 1.25 * pose), dark),
        fill(copies(_LEAF, at[clinging], 0.9 * pose), green(ctx)),
    ]


def _boxed(coats: list[Coat], centre: complex, size: float) -> list[Coat]:
    """Drawn in, if need be, to the square that the standing stamp could fill."""
    away = np.concatenate([coat.lines.at for coat in coats]) - centre
    fit = min(1.0, 1.05 * size / max(np.abs(away.real).max(), np.abs(away.imag).max()))
    return [coat._replace(lines=coat.lines._replace(at=centre + fit * (coat.lines.at - centre))) for coat in coats]


def _polygon(at: Spots) -> BaseGeometry:
    return shapely.make_valid(shapely.Polygon(pairs(at)), method="structure", keep_collapsed=False)


def _lines_in(shape: BaseGeometry) -> list[BaseGeometry]:
    return [part for part in shapely.get_parts(shape) if part.geom_type == "LineString" and not part.is_empty]


def _area(lines: Lines) -> BaseGeometry:
    return shapely.union_all([_polygon(at) for at in np.split(lines.at, lines.firsts[1:]) if len(at) > 3])


def _silhouette(strokes: Lines, filled: BaseGeometry, size: float) -> BaseGeometry:
    """All that the stamp's lines enclose."""
    lines = [shapely.LineString(pairs(at)) for at in np.split(strokes.at, strokes.firsts[1:]) if len(at) > 1]
    reach = 0.04 * size
    grown = shapely.union_all(shapely.buffer(shapely.simplify([*lines, filled], 0.01 * size), reach, quad_segs=1))
    whole = shapely.union_all(shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(grown))))
    return whole.buffer(-0.8 * reach, 1)
