"""Fits one coast to the shores that were there when it was drawn."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import NOWHERE, box_of, enclosed, line_of, only_area, polygons_in
from indelible.drawing.geometry.curves import where
from indelible.drawing.geometry.lines import Lines, Points, joined, rows, thinned
from indelible.drawing.ground.dividing import FURTHEST, anchor, sides
from indelible.drawing.ground.shoreline import (
    bare_line,
    gap_share,
    is_tangled,
    meeting,
    roughened,
    shore_of,
    size_of,
    turning,
    without_overshoot,
)
from indelible.drawing.ground.waters import Layer, Waters, edge_in
from indelible.drawing.pens.exact import exact_area, exact_lines
from indelible.world.marks import MAX_TERRAIN
from indelible.world.stroke import Box, Stroke, WaterSide

# The widest opening that is closed, as a share of the loop's size, and the widest gap between two coasts that join.
_WIDEST_OPENING, _WIDEST_JOIN = 0.75, 170.0


class Outline:
    """A coast's line, carried on to what it nearly meets, and the areas beside it. It compares by identity."""

    def __init__(self, at: Points, lines: Lines, joins: tuple["Outline", ...] = ()) -> None:
        # The whole line, with any earlier ones that it `joins`, and the parts of it that are this coast's own.
        self.at, self.lines, self.joins = at, lines, joins
        # A loop has only its inside. A line that divides nothing has neither, and a later coast may carry it on.
        self.left: BaseGeometry = NOWHERE
        self.right: BaseGeometry = NOWHERE

    @property
    def is_loose(self) -> bool:
        return not (self.left or self.right)

    @property
    def is_loop(self) -> bool:
        return bool(self.left) != bool(self.right)

    @property
    def inner_side(self) -> WaterSide:
        """For a loop."""
        return "left" if self.left else "right"

    @property
    def outer_side(self) -> WaterSide:
        return "right" if self.left else "left"

    def shore_in(self, waters: Waters) -> Lines:
        """Its lines, without whatever overshot and so was never a shore."""
        lines = where(self.lines, waters.on_shore(self.lines))
        return lines if len(lines.at) else self.lines

    def land_and_water(self, side: WaterSide | None) -> tuple[BaseGeometry, BaseGeometry]:
        return (self.right, self.left) if side == "left" else (self.left, self.right)


class Shore(NamedTuple):
    """A coast or a flood, fitted to the ground."""

    # With its water side.
    stroke: Stroke
    outline: Outline
    # What it changes. None while it divides nothing.
    layer: Layer | None = None
    # The water as it left it.
    after: Waters | None = None

    @property
    def land(self) -> BaseGeometry:
        return self.outline.land_and_water(self.stroke.water)[0]

    @property
    def water(self) -> BaseGeometry:
        return self.outline.land_and_water(self.stroke.water)[1]


def outline_of(stroke: Stroke, before: Waters, loose: tuple[Outline, ...]) -> Outline:
    """The line of a coast, which may carry on one or two `loose` ones."""
    if stroke.exact and stroke.water != "nowhere":
        return _exact_outline(bare_line(stroke), before.sheet)
    at, line = shore_of(stroke, before.kind), bare_line(stroke)
    if stroke.water == "nowhere" or is_tangled(at):
        return Outline(at[:0], rows(at))
    if at[0] == at[-1]:
        return _outline_of(line, Waters(before.sheet, before.kind), ())
    return _outline_of(line, before, loose)


@lru_cache(MAX_TERRAIN + 100)
def _exact_outline(stroke: Stroke, sheet: Box) -> Outline:
    rings = exact_lines(stroke, sheet)
    outline = Outline(rings[0], joined([rows(ring) for ring in rings]))
    outline.right = exact_area(stroke, sheet)
    return outline


@lru_cache(MAX_TERRAIN + 100)
def _outline_of(stroke: Stroke, before: Waters, loose: tuple[Outline, ...]) -> Outline:
    at = shore_of(stroke, before.kind)
    own, joins = [at], list[Outline]()

    def link(start: complex, end: complex) -> Points:
        own.append(roughened(np.array([start, end]), stroke.seed + len(own), before.kind, size_of(stroke)))
        return own[-1]

    ends: list[complex] = []
    if at[0] != at[-1]:
        for _ in range(2):
            if found := _next_in_line(at, [other for other in loose if other not in joins]):
                earlier, other = found
                tail = max(len(at) - 60, len(at) // 2)
                leave, join = meeting(at[tail:], other[: min(60, len(other) // 2 + 1)])
                at = np.concatenate([at[: tail + leave], link(at[tail + leave], other[join]), other[join + 1 :]])
                joins += [earlier, *earlier.joins]
            at = at[::-1]
        at, ends = _completed(at, before, link)
    bounds, left, right = shapely.box(*before.bounds), NOWHERE, NOWHERE
    if at[0] == at[-1]:
        within = enclosed(_thinned(at))
        within = within if bounds.contains(within.envelope) else only_area(within & bounds)
        left, right = (NOWHERE, within) if turning(at) > 0 else (within, NOWHERE)
    elif len(ends) == 2:
        whole = np.concatenate([link(at[0], ends[0])[:0:-1], at, link(at[-1], ends[1])[1:]])
        left, right = sides(_thinned(whole), [before.edge], bounds)
        if not left:
            del own[-2:]
    outline = Outline(at, joined([rows(part) for part in own]), tuple(joins))
    outline.left, outline.right = left, right
    return outline


def layer_of(outline: Outline, side: WaterSide, before: Waters) -> Layer:
    """What a coast changes. A loop makes all of its inside land or water, and a line only what was not so already."""
    return _layer_of(outline, side, None if outline.is_loop else before)


@lru_cache(MAX_TERRAIN + 100)
def _layer_of(outline: Outline, side: WaterSide, before: Waters | None) -> Layer:
    land, water = outline.land_and_water(side)
    if before is None:
        return Layer(land, water)
    raised, sunk = only_area(land & before.area, 1), only_area(water - before.area, 1)
    # A lake in what was flooded is now part of the flood, and must leave no island if it goes.
    lakes = only_area(_filled(sunk) & before.area, 1)
    return Layer(raised, only_area(sunk | lakes))


def _filled(area: BaseGeometry) -> BaseGeometry:
    return shapely.union_all([shapely.Polygon(part.exterior) for part in polygons_in(area)])


def _thinned(at: Points) -> Points:
    return thinned(rows(at), 0.2).at


def _next_in_line(at: Points, loose: list[Outline]) -> tuple[Outline, Points] | None:
    """The loose coast that begins or ends nearest this line's end, and its line turned to run on from there."""
    ways = [(other, way) for other in loose for way in (other.at, other.at[::-1])]
    best = min(ways, key=lambda way: abs(way[1][0] - at[-1]), default=None)
    return best if best and abs(best[1][0] - at[-1]) < min(_WIDEST_JOIN, abs(best[1][0] - at[0]) + 1) else None


def _run_on(at: Points, shores: BaseGeometry, sheet: Box) -> Iterator[complex]:
    """The points that a line's ends must be extended to, for each end that is near a shore or an edge."""
    for way in (at[::-1], at):
        if (end := anchor(way, shores, sheet)) is not None:
            yield end


def _completed(at: Points, before: Waters, link: Callable[[complex, complex], Points]) -> tuple[Points, list[complex]]:
    """Closes a wide-open loop, unless its ends are nearer to a shore or an edge than to each other.

    For a line that stays open, it also gives the points that its ends run on to.
    """
    ring = without_overshoot(at)
    opening = gap_share(ring)
    if opening > 0.13:
        shores = edge_in(before, box_of(line_of(at)).grown(FURTHEST))
        ends = list(_run_on(at, shores, before.sheet))
        edges = shapely.GeometryCollection([shapely.box(*before.sheet).boundary, *([shores] if shores else [])])
        gaps = sum(edges.distance(shapely.Point(end.real, end.imag)) for end in at[[0, -1]].tolist())
        if opening > _WIDEST_OPENING or (len(ends) == 2 and gaps < 1.2 * abs(at[-1] - at[0])):
            return at, ends
    return np.concatenate([ring, link(ring[-1], ring[0])[1:-1], ring[:1]]), []
