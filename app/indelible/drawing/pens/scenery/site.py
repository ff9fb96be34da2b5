"""Fits a district into a city: it fills out to walls and shores, and leaves room for squares and quays."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import NOWHERE, grown, inside, only_area
from indelible.drawing.geometry.lines import Flags, Floats, Points, joined, rows, unit
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery.context import PenContext, fill, region, stroked
from indelible.drawing.pens.scenery.outline import stroke_area
from indelible.drawing.pens.scenery.outskirts import farms
from indelible.drawing.pens.scenery.shapes import (
    Shapes,
    bars,
    circle,
    closed,
    discs,
    lines_of,
    polygons_of,
    rings_of,
)
from indelible.drawing.pens.town import Town

BAND = 13.0
# In widths of the stroke: the width of a quay, how far in from an open edge the houses thin, and the radius of the
# square at a gate or a crossroads.
_QUAY, _FRINGE, _MEETING = 5.5, 13.0, 11.0
# A stamp with a larger radius than this is a backdrop, and gets no square.
_LARGEST_LANDMARK = 45.0
# How far a street runs from a square to a road or another square.
_LONGEST_STREET = 62.0
_MAX_SQUARES = 40
_OCTAGON = circle(8) * np.exp(1j * np.pi / 8)


def _middles(shapes: Shapes) -> Points:
    return lines_of(shapely.centroid(shapes)).at


class Site:
    """The ground of one district. Outside a city it is only what was drawn. No street cuts a `gridded` one."""

    def __init__(self, ctx: PenContext, *, gridded: bool = False) -> None:
        self._ctx, w = ctx, ctx.w
        self._town = town = ctx.surroundings.town or Town()
        self.drawn = stroke_area(ctx.stroke, BAND)
        self.ground = town.ground or self.drawn
        self._open = ctx.open_part(self.ground)
        self._squares = self._lanes = NOWHERE
        if town.landmarks or town.roads:
            at, radii = self._square_centres()
            if len(at):
                self._squares = self._square_areas(at, radii)
                self._lanes = NOWHERE if gridded else only_area(self._streets(at) & self._open)
        self._quay = only_area(shapely.buffer(town.sea, _QUAY * w, quad_segs=3) & self._open) if town.sea else NOWHERE
        # Where houses may stand.
        self.land = self._open
        for paved in filter(None, (self._squares, self._lanes, self._quay)):
            self.land = only_area(self.land - paved)
        # The stretches of its outline that face open country.
        self._edge = self._open_edge() if ctx.surroundings.town else NOWHERE
        shapely.prepare([self.land, self._edge])

    def built(self, at: Points, luck: Floats) -> Flags:
        """Which lots have a house, given a random number for each. Fewer do toward an open edge."""
        if not self._edge:
            return np.ones(len(at), bool)
        inward = shapely.distance(self._edge, shapely.points(at.real, at.imag)) / (_FRINGE * self._ctx.w)
        return np.asarray(luck < 0.22 + 0.78 * inward)

    def floor(self, paving: str) -> Iterator[Coat]:
        """Draws all that lies under the houses: farms, the `paving` role, the quays and the squares."""
        ctx, w = self._ctx, self._ctx.w
        if self._edge:
            yield from farms(ctx, self.ground, self._edge, self._town)
        yield region(rings_of(self._open), ctx.paint(paving))
        if ctx.surroundings.town:
            fringe = shapely.buffer(self._edge, 0.5 * _FRINGE * w, quad_segs=2)
            yield region(rings_of(only_area(self.land - fringe)), ctx.paint("city_lanes"))
        if self._lanes:
            yield region(rings_of(self._lanes), ctx.paint("square"))
        if self._quay:
            yield region(rings_of(self._quay), ctx.paint("wharf"))
            yield stroked(rings_of(self._quay), ctx.paint("wharf_kerb"), w)
            yield from self._jetties()
        if self._squares:
            yield region(rings_of(self._squares), ctx.paint("square"))

    def _open_edge(self) -> BaseGeometry:
        edge, margin = self.ground.boundary, 8 * self._ctx.w
        near = [shape for shape in (*self._town.barriers, *self._town.areas) if shape.dwithin(edge, margin)]
        return edge - shapely.union_all([grown(shape, margin) for shape in near]) if near else edge

    def _square_centres(self) -> tuple[Points, Floats]:
        """The middle and radius of each square: round landmarks, in their order, and then at gates and crossroads."""
        town, w = self._town, self._ctx.w
        landmarks, meetings = np.array(town.landmarks, object), self._meetings()
        at = np.append(_middles(shapely.minimum_bounding_circle(landmarks)), meetings)
        radii = np.append(shapely.minimum_bounding_radius(landmarks) + 2.5 * w, np.full(len(meetings), _MEETING * w))
        kept = shapely.dwithin(self.ground, shapely.points(at.real, at.imag), 5 * w) & ~inside(town.sea, at)
        kept &= radii < _LARGEST_LANDMARK * w
        return at[kept][:_MAX_SQUARES], radii[kept][:_MAX_SQUARES]

    def _square_areas(self, at: Points, radii: Floats) -> BaseGeometry:
        """The paved ground of the squares."""
        town = self._town
        squares = only_area(shapely.union_all(polygons_of(at[:, None] + radii[:, None] * _OCTAGON)))
        squares = only_area(squares & self.ground)
        # It is paved under its landmark and its roads, though houses keep clear of those.
        others = (
            area - self._open - shapely.union_all(town.landmarks) for area in town.areas if area.intersects(squares)
        )
        for shape in filter(None, [*town.barriers, *others, self._ctx.surroundings.elsewhere]):
            squares = only_area(squares - shape)
        return squares

    def _streets(self, at: Points) -> BaseGeometry:
        """A street from each square to every road and square close by."""
        w, points = self._ctx.w, np.asarray(shapely.points(at.real, at.imag))
        to_roads = shapely.shortest_line(points[:, None], np.array(self._town.roads, object)).ravel()
        first, second = np.triu_indices(len(at), 1)
        lines = np.append(to_roads, shapely.shortest_line(points[first], points[second]))
        # Every one that is short enough is kept, so that a new square or road moves no older street.
        lines = lines[shapely.length(lines) < _LONGEST_STREET * w]
        return only_area(shapely.union_all(shapely.buffer(lines, 1.7 * w, quad_segs=1))) if len(lines) else NOWHERE

    def _meetings(self) -> Points:
        """Where a road meets another road or a wall."""
        roads, ways = self._town.roads, np.array([*self._town.roads, *self._town.walls], object)
        if not roads:
            return np.empty(0, complex)
        road, other = shapely.STRtree(ways).query(ways[: len(roads)], "intersects")
        shared = shapely.intersection(ways[road[road < other]], ways[other[road < other]])
        return _middles(shapely.get_parts(shared))

    def _jetties(self) -> list[Coat]:
        """Draws short jetties out from the quay, wherever there is open water for one. A ruin has lost them."""
        ctx, town, w = self._ctx, self._town, self._ctx.w
        at, keys = ctx.lattice(self._quay, 5 * w, 5 * w, 400, loose=0.1, salt=60)
        if ctx.ruined or not len(at):
            return []
        feet = lines_of(np.asarray(shapely.shortest_line(town.sea, shapely.points(at.real, at.imag)))).at[::2]
        out = unit(feet - at)
        tips = feet + out * w * (6 + 4 * ctx.random(61, keys))
        taken = shapely.GeometryCollection([*town.landmarks, *town.roads, *town.walls, *town.rivers])
        kept = inside(town.sea, tips) & inside(town.sea, 2 * tips - feet)
        # Of two that would crowd each other, the luckier stands.
        luck = np.where(kept, ctx.random(62, keys), -1)
        kept &= ~((np.abs(feet[:, None] - feet) < 11 * w) & (luck > luck[:, None])).any(axis=1)
        kept &= ctx.random(63, keys) < 0.7
        kept &= ~shapely.dwithin(taken, shapely.points(tips.real, tips.imag), 9 * w)
        decks = bars(feet[kept], tips[kept], 0.95 * w)
        outline = rows(closed(decks.at.reshape(-1, 4)))
        bollards = discs((feet - 2.6 * w * out)[kept], 0.45 * w)
        return [
            fill(joined([decks, bollards]), ctx.paint("jetty")),
            stroked(outline, ctx.paint("house_outline"), w),
        ]
