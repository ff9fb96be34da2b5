"""Roads, paths, streets, rails and journeys. Kerbs stop where another way joins, so that crossings are open."""

import numpy as np

from indelible.drawing.geometry.lines import Floats, Lines, Points, cut, joined, rows, thinned, travelled, unit
from indelible.drawing.geometry.noise import smooth_noise
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.course import Course, wandering
from indelible.drawing.pens.scenery.context import PenContext, fill
from indelible.drawing.pens.scenery.debris import litter, surviving
from indelible.drawing.pens.scenery.outline import is_click, smoothed, straightened, traced
from indelible.drawing.pens.scenery.park import treetops
from indelible.drawing.pens.scenery.shapes import bars, circle, closed, discs, mitres, outside, ribbons, weighted
from indelible.drawing.style import MapStyle, Paint
from indelible.world.stroke import Stroke

_MAX_DASHES = 1_200
# A way closes into a ring only if its ends all but meet.
_RING_GAP = 0.5
# In widths of the stroke: how far a country road wanders, and by how much a way may miss the one that it joins.
_WANDER, _MISS = 2.6, 5


def is_ring(way: Stroke) -> bool:
    return traced(way, _RING_GAP).loop


def way_course(stroke: Stroke, style: MapStyle) -> Course:
    """A way's centre line. Streets are ruled, rails and journeys take wide curves, and roads and paths wander."""
    w, path = stroke.width, traced(stroke, 0 if stroke.pen == "journey" else _RING_GAP)
    if is_click(stroke):
        distance = np.linspace(0, 8 * w, 7)
        return Course(path.at[0] + distance - 4 * w, distance, loop=False)
    if stroke.pen in ("street", "avenue"):
        return smoothed(straightened(path, 1.3 * w), (3 if stroke.pen == "street" else 7) * w)
    if stroke.pen in ("rail", "journey"):
        return smoothed(path, (24 if stroke.pen == "rail" else 40) * w)
    return wandering(smoothed(path, 16 * w), stroke.seed, [(24 * w, _WANDER * w * min(path.length / (60 * w), 1))])


def way_half_width(stroke: Stroke, style: MapStyle) -> float:
    village = style.kind == "village"
    half = {
        "road": 1.7 if village else 0.48,
        "path": 1.2 if village else 0.4,
        "street": 1.8,
        "avenue": 3.3,
        "rail": 1.6,
    }
    return stroke.width * (2.2 if stroke.pen == "road" and style.kind == "city" else half[stroke.pen])


def even_distances(path: Course, period: float) -> Floats:
    """Distances along a path, one for each `period`, which stay put as it grows."""
    period = max(period, path.length / _MAX_DASHES)
    return np.arange(min(period, path.length) / 2, path.length, period)


def dashes(path: Course, period: float, share: float, radius: Floats | float) -> Lines:
    """A dash for each `period` along a path, which fills a `share` of it."""
    half = max(period, path.length / _MAX_DASHES) * share / 2
    return rows(path.point(even_distances(path, period)[:, None] + half * np.linspace(-1, 1, 4)), radius)


def _with_round_ends(line: Lines) -> Points:
    """The closed outline of a single line."""
    at, aside, arc = line.at, mitres(line) * line.radius, circle(12)[1:6]
    return closed(np.concatenate([at - aside, at[-1] - aside[-1] * arc, (at + aside)[::-1], at[0] + aside[0] * arc]))


def _joined_up(path: Course, ctx: PenContext) -> Course:
    """Extends or trims each end that nearly meets another way, so that it stops at that way's near side."""
    w = ctx.w
    if ctx.obstacles is None or path.loop or path.length < 30 * w:
        return path
    for _ in range(2):
        tip = path.at[-1]
        ahead = unit(path.at[-1:] - path.at[-3])[0]
        beyond = np.arange(-14, _MISS + 0.1, 0.5) * w
        at = np.where(beyond < 0, path.point(path.length + beyond), tip + ahead * beyond)
        met = ~ctx.surroundings.free(at)
        if not met[0] and met[beyond > -_MISS * w].any():
            entry = int(met.argmax())
            at = np.append(path.at[path.distance < path.length + beyond[entry] - w], at[entry])
        else:
            at = path.at
        path = Course(at[::-1], travelled(at[::-1]), loop=False)
    return path


class _Way:
    """The parts that all ways are drawn from."""

    def __init__(self, ctx: PenContext) -> None:
        self.ctx = ctx
        self.path = _joined_up(way_course(ctx.stroke, ctx.surroundings.style), ctx)
        self.half = way_half_width(ctx.stroke, ctx.surroundings.style)
        self.right = self.path.right

    def intact(self, distance: Floats) -> Floats:
        """A value at each distance along the way, which is above zero except in a ruin's gaps."""
        if not self.ctx.ruined:
            return np.ones(len(distance))
        return surviving(self.ctx, distance, 7) + 0.35

    def line(
        self, aside: Floats | float, radius: Floats | float, shown: Floats | float = 1.0, stops: bool = True
    ) -> Lines:
        """A line `aside` half-widths to the way's right, where `shown` is above zero. It `stops` at other ways."""
        lines = rows(self.path.at + self.right * aside * self.half, radius)
        if self.ctx.ruined or isinstance(shown, np.ndarray):
            ragged = 0.35 * smooth_noise(
                self.ctx.stroke.seed + 3, self.path.distance / (3 * self.ctx.w) + 40 * np.mean(aside)
            )
            lines = cut(lines, np.minimum(self.intact(self.path.distance) + ragged - 0.3 * np.abs(aside), shown))
        if stops:
            lines = outside(lines, self.ctx.obstacles)
        return self._simplified(lines)

    def surface(self, role: str) -> Coat:
        """Fills the way. An opaque surface also covers the kerbs of an older way where the two join."""
        # What is left of a ruined way narrows toward each gap.
        body = self.line(0, self.half * (0.1 + 1.6 * self.intact(self.path.distance)).clip(0.25, 1), stops=False)
        shape = ribbons(body) if self.ctx.ruined or self.path.loop else rows(_with_round_ends(body))
        return fill(shape, self.ctx.paint(role))

    def kerbs(self, radius: float) -> Lines:
        """The way's outline, which is left open where other ways join."""
        if self.ctx.ruined or self.path.loop:
            return joined([self.line(side, radius) for side in (-1, 1)])
        outline = rows(_with_round_ends(rows(self.path.at, self.half)), radius)
        return self._simplified(outside(outline, self.ctx.obstacles))

    def _simplified(self, lines: Lines) -> Lines:
        """Drops the points that a long line does not need."""
        return thinned(lines, 0.02 * self.ctx.w, 2) if len(lines.at) > 150 else lines

    def beside(self, period: float, aside: float) -> tuple[Points, Points]:
        """Points along the way that are clear of other ways, and its right-hand normal at each."""
        distance = even_distances(self.path, period)
        right = np.interp(distance, self.path.distance, self.right)
        at = self.path.point(distance) + right * aside * self.half
        kept = (self.intact(distance) > 0) & self.ctx.surroundings.free(at, self.ctx.w)
        return at[kept], right[kept]

    def debris(self) -> list[Coat]:
        """Draws stones and weeds in a ruin's gaps."""
        ctx = self.ctx
        if not ctx.ruined:
            return []
        distance = even_distances(self.path, 3.4 * ctx.w)
        keys = np.arange(len(distance))
        lost = (self.intact(distance) < 0.3) & (ctx.random(1, keys) < 0.72)
        at = self.path.point(distance) + (self.half + 0.5 * ctx.w) * ctx.jitter(2, keys) + 0.6j * ctx.w
        return litter(ctx, at[lost], keys[lost], 1.25 * ctx.w, 0.55)


def road(ctx: PenContext) -> list[Coat]:
    """Draws a road between two edges, with ruts in a village."""
    way, w, ink = _Way(ctx), ctx.w, ctx.paint("road_edge")
    along = way.path.distance / w
    # A narrow road has finer edges, which leave its surface open.
    lines = [way.kerbs(ink.weight * min(w, 1.3 * way.half))]
    if ctx.kind == "village":
        lines += [
            way.line(side, ink.weight / 2 * w, smooth_noise(ctx.stroke.seed + 5, along / 5 + 99 * side))
            for side in (-0.36, 0.36)
        ]
    return [way.surface("road"), fill(ribbons(joined(lines)), ink), *way.debris()]


def path(ctx: PenContext) -> list[Coat]:
    """Draws trodden earth with broken edges in a village, and a dashed line elsewhere."""
    way, w = _Way(ctx), ctx.w
    along, seed, ink = way.path.distance / w, ctx.stroke.seed, ctx.paint("path_edge")
    if ctx.kind != "village":
        marks = dashes(way.path, 4.2 * w, 0.58, w * np.array([0.25, 0.42, 0.42, 0.25]))
        return [fill(ribbons(marks.chosen(way.intact(even_distances(way.path, 4.2 * w)) > 0)), ink), *way.debris()]
    edges = []
    for side in (-1, 1):
        wear = smooth_noise(seed + side + 2, along / 4.5)
        edges.append(
            way.line(side * (1 + 0.12 * smooth_noise(seed + side + 6, along / 7)), w * (0.2 + 0.1 * wear), wear + 0.6)
        )
    at = way.beside(6 * w, 0)[0]
    keys = ctx.keys_at(at)
    pebbles = discs(at + 0.6 * way.half * ctx.jitter(3, keys), w * (0.14 + 0.2 * ctx.random(4, keys)), 6)
    return [
        way.surface("path"),
        fill(joined([ribbons(joined(edges)), pebbles]), ink),
        *way.debris(),
    ]


def _paved(way: _Way, kerb: Paint) -> list[Coat]:
    """The surface and kerbs of a street or an avenue, over the glow of its lights."""
    w, glow = way.ctx.w, way.ctx.paint("street_glow")
    edges = way.kerbs(kerb.weight * w)
    lit = [fill(ribbons(weighted(edges, spread * kerb.weight * w)), glow) for spread in (8, 4) if glow.shows]
    return [*lit, way.surface("street"), fill(ribbons(edges), kerb)]


def street(ctx: PenContext) -> list[Coat]:
    way = _Way(ctx)
    return _paved(way, ctx.paint("street_kerb")) + way.debris()


def avenue(ctx: PenContext) -> list[Coat]:
    """Draws a wide street with lamps, or with trees if the style has no lamps."""
    way, w = _Way(ctx), ctx.w
    coats, lamp = _paved(way, ctx.paint("avenue_kerb")), ctx.paint("lamp")
    at, right = way.beside(6 * w, 0)
    if lamp.shows and not ctx.ruined:
        lamps = np.concatenate([way.beside(9 * w, side)[0] for side in (-1, 1)])
        centre = bars(at - 1.4j * w * right, at + 1.4j * w * right, 0.2 * w)
        glow = fill(discs(lamps, 1.5 * w), ctx.paint("lamp_glow"))
        return [*coats, glow, fill(joined([centre, discs(lamps, 0.55 * w)]), lamp)]
    return coats + (way.debris() if ctx.ruined else treetops(ctx, at, ctx.keys_at(at), 1.3 * w))


def rail(ctx: PenContext) -> list[Coat]:
    """Draws two rails on sleepers and ballast."""
    way, w = _Way(ctx), ctx.w
    at, right = way.beside(2.6 * w, 0)
    if ctx.ruined:
        right = right * np.exp(0.4j * ctx.jitter(3, np.arange(len(at))).real)
    steel, sleeper = ctx.paint("rail"), ctx.paint("sleeper")
    rails = ribbons(joined([way.line(side, steel.weight * w, stops=False) for side in (-0.52, 0.52)]))
    return [
        way.surface("ballast"),
        fill(bars(at - way.half * right, at + way.half * right, sleeper.weight * w), sleeper),
        fill(rails, steel),
        *way.debris(),
    ]


def journey(ctx: PenContext) -> list[Coat]:
    """Draws dashes from a ring to an arrowhead."""
    w, route = ctx.w, way_course(ctx.stroke, ctx.surroundings.style)
    tip = route.at[-1]
    ahead = unit(tip - route.point(np.array([route.length - 6 * w])))[0]
    head = tip + w * ahead * np.array([1, -6.2 + 3j, -4.6, -6.2 - 3j])
    distance = even_distances(route, 6 * w)
    shown = (distance < route.length - 5.5 * w) & (distance > 4 * w)
    if ctx.ruined:
        shown &= ctx.random(1, np.arange(len(distance))) < 0.6
    marks = dashes(route, 6 * w, 0.62, w * np.array([0.4, 0.66, 0.66, 0.4])).chosen(shown)
    ring = rows(route.at[0] + 1.4 * w * closed(circle(16)), 0.45 * w)
    ink = ctx.paint("outline" if ctx.ruined else "journey")
    return [fill(joined([ribbons(joined([marks, ring])), rows(head)]), ink)]
