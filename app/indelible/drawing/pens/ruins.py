"""Ruined drawings: grey and broken, with rubble and ivy. Each terrain pen draws its own ruin."""

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import made_valid
from indelible.drawing.geometry.lines import Lines, Points, cut, joined, pairs, rows, to_points
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.course import span
from indelible.drawing.pens.extents import extents
from indelible.drawing.pens.plain import closed_shapes, dots, plain_lines
from indelible.drawing.pens.scenery.context import PenContext, fill, region
from indelible.drawing.pens.scenery.debris import litter, rubble, surviving, weeds
from indelible.drawing.pens.scenery.outline import is_click, traced
from indelible.drawing.pens.scenery.shapes import circle, copies, lines_of, outside, rings_of, shifted, weighted
from indelible.drawing.pens.stamp import stamp_shapes
from indelible.drawing.pens.surroundings import Surroundings
from indelible.drawing.stamps import Stamp, find_stamp
from indelible.world.stroke import Box, Stroke

_BUILT = frozenset({"settlements", "districts", "buildings", "land", "plants"})
_LIVING = frozenset({"creatures", "animals", "people"})
_IN_SPACE = frozenset({"space", "future"})
_AFLOAT = frozenset({"boat", "ship", "canoe", "raft"})
# A closed scribble between these sizes, in widths of the stroke, is taken for a building.
_SMALLEST_BUILDING, _LARGEST_BUILDING = 14, 70
_LEAF = np.array([-1, -0.3 - 0.65j, 0.5 - 0.5j, 1.1, 0.5 + 0.5j, -0.3 + 0.65j])


def ruined_symbol(stroke: Stroke, surroundings: Surroundings) -> list[Coat]:
    """Draws the ruin of a stamp, a plain line or a dotted line."""
    ctx = PenContext(stroke, surroundings)
    coats = {"stamp": _ruined_stamp, "dotted": _ruined_dots}.get(stroke.pen, _ruined_line)(ctx)
    return [_clamped(part, Box(*extents([stroke])[0])) for part in coats if len(part.lines.at)]


def _clamped(whole: Coat, box: Box) -> Coat:
    """Clamps a coat's points to a box, since a ruin may reach no further than the drawing did."""
    at, margin = whole.lines.at, whole.lines.radius + 1e-3
    at = at.real.clip(box.left + margin, box.right - margin) + 1j * at.imag.clip(box.top + margin, box.bottom - margin)
    return whole._replace(lines=whole.lines._replace(at=at))


def _ruined_dots(ctx: PenContext) -> list[Coat]:
    """Drops some of the dots and displaces the rest."""
    marks = dots(ctx.stroke)
    keys = np.arange(len(marks.at))
    marks = shifted(marks, 0.6 * ctx.w * ctx.jitter(1, keys))
    return [coat(marks.chosen((ctx.random(2, keys // 2) < 0.6) | (keys == 0)), ctx.paint("outline"))]


def _ruined_line(ctx: PenContext) -> list[Coat]:
    """Cracks a line into displaced pieces, with stones in the gaps. A small closed line falls like a building."""
    w, path = ctx.w, traced(ctx.stroke, 0)
    if is_click(ctx.stroke):
        return rubble(ctx, ctx.start + w * np.array([-0.3 + 0.1j, 0.3 + 0.5j]), np.arange(2), 0.5 * w, crowded=True)
    size, line = span(path.at), rows(path.at, 0.42 * w)
    if _SMALLEST_BUILDING < size / w < _LARGEST_BUILDING and closed_shapes(plain_lines([ctx.stroke]))[0]:
        figure = _Breakable(ctx, line, _polygon(path.at), shapely.Polygon(), 0.33 * size)
        return figure.fallen() + figure.overgrown()
    intact = surviving(ctx, path.distance, 0.6 * min(max(size / 9, 2.2 * w), 5 * w, path.length / 5) / w) + 0.55
    pieces = cut(line, intact)
    slip = 0.45 * w * ctx.jitter(1, np.arange(len(pieces.counts)))
    gaps = ((intact[1:-1] < 0) & (intact[1:-1] <= intact[2:]) & (intact[1:-1] < intact[:-2])).nonzero()[0] + 1
    keys = 2 * gaps[:, None] + np.arange(2)
    fallen = path.at[gaps, None] + w * (np.array([-0.9 + 0.6j, 1 + 1.2j]) + 0.5 * ctx.jitter(2, keys))
    left, top, right, bottom = extents([ctx.stroke])[0]
    fallen = fallen.real.clip(left + 1.4 * w, right - 1.4 * w) + 1j * fallen.imag.clip(top + 2 * w, bottom - 0.4 * w)
    slipped = coat(shifted(pieces, slip.repeat(pieces.counts)), ctx.paint("outline"))
    return [slipped, *litter(ctx, fallen.ravel(), keys.ravel(), 1.05 * w)]


def _ruined_stamp(ctx: PenContext) -> list[Coat]:
    """Breaks a stamp by its group: a building falls, a boat sinks, a creature leans and the rest split in two."""
    centre, edge = to_points(ctx.stroke.points)
    size, stamp = abs(edge - centre), find_stamp(ctx.stroke.stamp)
    tints, solids, lines, _ = stamp_shapes(ctx.stroke)
    if stamp is None or size < 1 or not len(lines.at):
        return [coat(lines, ctx.paint("outline"))]
    figure = _Breakable(ctx, lines, _union_of(tints), _union_of(solids), size)
    if ctx.kind == "stars" or stamp.group in _IN_SPACE:
        return figure.split() + figure.shards()
    if _is_boat(stamp):
        return figure.sunk()
    broken = figure.fallen if stamp.group in _BUILT else figure.leaning if stamp.group in _LIVING else figure.split
    return broken() + figure.overgrown()


def _is_boat(stamp: Stamp) -> bool:
    return any(stamp.id.endswith(word) for word in _AFLOAT) and "air" not in stamp.id


class _Breakable:
    """A drawing, and the ways to break it. `size` is about half its width."""

    def __init__(self, ctx: PenContext, lines: Lines, tints: BaseGeometry, solids: BaseGeometry, size: float) -> None:
        self.ctx, self.lines, self.tints, self.solids, self.size = ctx, lines, tints, solids, size
        self.body = _silhouette(lines, tints | solids, size)
        self.box = Box(*self.body.bounds)
        # Not np.median, whose first call imports all of numpy.ma.
        heavy = np.sort(lines.radius[lines.radius >= 0.7 * lines.radius.max()])
        self.weight = float(heavy[len(heavy) // 2])
        # Stamps have no seed, so their position decides how they break.
        self.keys = np.arange(16) + int(ctx.start.real + 3 * ctx.start.imag)
        self.side = 1 if ctx.random(1, self.keys[0]) < 0.5 else -1

    def point(self, across: ArrayLike, down: ArrayLike) -> Points:
        """A point in the drawing's box: `across` from -1 to 1, toward its more broken side, and `down` from 0 to 1."""
        x = self.box.centre[0] + self.side * np.asarray(across) * self.box.width / 2
        return np.asarray(x + 1j * (self.box.top + np.asarray(down) * self.box.height))

    def fallen(self) -> list[Coat]:
        """The drawing with its top broken off."""
        across = np.array([-1.3, -0.62, -0.5, -0.3, -0.2, 0.02, 0.1, 0.3, 0.42, 0.6, 0.72, 1.3, 1.3, -1.3])
        down = np.array([0.08, 0.12, 0.27, 0.2, 0.42, 0.38, 0.58, 0.52, 0.7, 0.6, 0.72, 0.66, 1.2, 1.2])
        jitter = 0.04 * self.ctx.jitter(2, self.keys[:14])
        below = _polygon(self.point(across + jitter.real, down + jitter.imag))
        # Nothing is left hanging in the air.
        parts = shapely.get_parts(self.body & below)
        aloft = parts[shapely.bounds(parts)[:, 3] < self.box.top + 0.6 * self.box.height]
        return self._piece(below - shapely.union_all(shapely.buffer(aloft, 3 * self.weight, quad_segs=1)))

    def leaning(self) -> list[Coat]:
        """The drawing tilted, like an old statue."""
        above = _polygon(self.point([-1.4, 1.4, 1.4, -1.4], [-1, -1, 0.78, 1.08]))
        return self._piece(above, 0.9 * np.exp(0.2j * self.side), -0.12 * self.side * self.size)

    def split(self) -> list[Coat]:
        """The drawing in two halves that lean apart."""
        crack = self.point([0.3, 0.2, -0.05, 0.2, -0.12, 0.08, -0.15], [-0.2, 0.1, 0.28, 0.45, 0.62, 0.8, 1.2])
        coats = []
        for half in (-1, 1):
            within = _polygon(np.append(crack, self.point(1.4 * half, [1.2, -0.2])))
            away = half * self.side
            coats += self._piece(within, 0.8 * np.exp(0.14j * away), (0.04 * away - 0.07j) * self.size)
        return coats

    def sunk(self) -> list[Coat]:
        """The drawing tilted and half under waves."""
        afloat = _polygon(self.point([-1.4, -0.1, 0.1, 0.3, 1.4, 1.4, -1.4], [0.2, 0.1, 0.26, 0.16, 0.3, 0.42, 1.2]))
        turn = 0.86 * np.exp(1j * self.side * np.arctan2(0.78 * self.box.height, 1.4 * self.box.width))
        coats = self._piece(afloat, turn, (0.02j - 0.25 * self.side) * self.size)
        level = max(part.lines.at.imag.max(initial=self.box.top) for part in coats)
        along = np.linspace(-1, 1, 25)
        swell = -0.07j * np.abs(np.sin(along * 2.5 * np.pi))
        waves = complex(self.box.centre[0], level) + self.size * np.array(
            [0.9 * along + swell + 0.03j, 0.5 * along + 0.6 * swell + 0.16j]
        )
        return [*coats, coat(rows(waves, 0.7 * self.weight), self.ctx.paint("outline"))]

    def shards(self) -> list[Coat]:
        """A ring of fragments round the drawing."""
        keys = self.keys[:7]
        around = 0.85 * self.size * circle(7) * np.exp(0.3j * self.ctx.jitter(4, keys).real)
        return rubble(self.ctx, complex(*self.box.centre) + around, keys, 0.07 * self.size)

    def overgrown(self) -> list[Coat]:
        """Ivy on the side that stands, and a heap under the side that fell."""
        ctx, size = self.ctx, self.size
        heap = self.point([0.45, 0.66, 0.25, 0.8, 0.55, -0.78], [0.93, 0.96, 1.0, 1.01, 1.03, 1.02])
        climb = np.linspace(0, 1, 13) ** 1.5
        vine = self.point(-0.62 + 0.25 * climb, 0.95 - 0.45 * climb)
        vine += size * (0.15 - 0.1 * climb) * ctx.jitter(6, self.keys[:13])
        clinging = shapely.dwithin(self.body, shapely.points(pairs(vine)), 0.05 * size)
        vine, pose = vine[clinging], (0.07 * size * np.exp(7j * ctx.random(7, self.keys[:13])))[clinging]
        return [
            fill(copies(_LEAF, vine, 1.25 * pose), ctx.paint("ivy_edge")),
            fill(copies(_LEAF, vine, 0.9 * pose), ctx.paint("weed")),
            *rubble(ctx, heap, self.keys[:6], 0.14 * size, crowded=True),
            *weeds(ctx, self.point([0.02, -0.5], 1.03), self.keys[:2], 0.15 * size),
        ]

    def _piece(self, within: BaseGeometry, turn: complex = 1, move: complex = 0) -> list[Coat]:
        """The part of the drawing `within` an area, cracked, and turned about the middle of its foot."""
        ctx, shown = self.ctx, self.body & within
        edges = shapely.get_parts(shapely.line_merge(within.boundary & self.body))
        lines = outside(self.lines, self.body.envelope.buffer(self.size, 1) - within)
        lines = joined([lines, weighted(lines_of(edges), 0.85 * self.weight), self._cracks(shown)])
        outline = ctx.paint("outline")
        coats = [
            region(rings_of(shown), ctx.paint("ruin_body")),
            region(rings_of(self.tints & within), ctx.paint("ruin_tint")),
            region(rings_of(self.solids & within), outline),
            coat(lines._replace(radius=lines.radius * outline.weight), outline),
        ]
        pivot = complex(self.box.centre[0], self.box.bottom)
        return [c._replace(lines=c.lines._replace(at=pivot + move + turn * (c.lines.at - pivot))) for c in coats]

    def _cracks(self, shown: BaseGeometry) -> Lines:
        zigzag = np.linspace(0, 1, 6) + 0.16j * (-1) ** np.arange(6) * self.ctx.random(8, self.keys[:12]).reshape(2, 6)
        starts = self.point([-0.25, 0.25], [0.32, 0.5])[:, None]
        cracks = rows(starts + 0.4j * self.box.height * zigzag, self.weight * np.linspace(0.75, 0.2, 6))
        return cut(cracks, np.where(shapely.intersects_xy(shown, cracks.at.real, cracks.at.imag), 1.0, -1e3))


def _polygon(at: Points) -> BaseGeometry:
    return made_valid(shapely.Polygon(pairs(at)))


def _union_of(lines: Lines) -> BaseGeometry:
    shapes = [_polygon(at) for at in np.split(lines.at, lines.firsts[1:]) if len(at) > 3]
    return shapely.union_all(shapes) if shapes else shapely.Polygon()


def _silhouette(lines: Lines, filled: BaseGeometry, size: float) -> BaseGeometry:
    """The area that the lines and `filled` cover or enclose."""
    strings = [shapely.LineString(pairs(at)) for at in np.split(lines.at, lines.firsts[1:]) if len(at) > 2]
    reach = 0.04 * size
    grown = shapely.union_all(shapely.buffer(shapely.simplify([*strings, filled], 0.01 * size), reach, quad_segs=1))
    whole = shapely.union_all(shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(grown))))
    return whole.buffer(-0.7 * reach, 1)
