"""Where a way meets water: a bridge over a river or a narrow strait, and a ferry line over anything wider."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import enclosed, even_odd, inside, line_of, points_of, rings_of
from indelible.drawing.geometry.curves import respaced, right_of, runs, subdivided, where
from indelible.drawing.geometry.lines import NO_LINES, Points, boxes, joined, pairs, rows, to_points, travelled, unit
from indelible.drawing.geometry.nib import LONGEST, shortened
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.scenery.roads import is_ring
from indelible.drawing.style import MapStyle
from indelible.world.marks import MAX_TERRAIN, Kind
from indelible.world.stroke import MAX_POINTS, Box, Stroke, pack

_LONGEST_BRIDGE: dict[Kind, float] = {"world": 130, "village": 330, "city": 700, "stars": 130}
# A patch smaller than this is not clipped, but kept or dropped whole by where its middle is.
_SMALL_PATCH = 70.0
# One bridge serves two channels that have less land than this between them.
_NARROWEST_SPIT = 24
# The furthest that a way is extended to meet another, or the sheet's edge.
NEAR_WAY, _NEAR_EDGE = 60.0, 130.0


class Crossing(NamedTuple):
    """A stretch of a way that lies over water."""

    at: Points
    bridge: bool


@lru_cache(MAX_TERRAIN + 100)
def extended_way(way: Stroke, sheet: Box, others: tuple[Stroke, ...]) -> Stroke:
    """Extends a way that stops just short of the sheet's edge, or of one of the `others`, to meet it."""
    if is_ring(way):
        return way
    # Shapely finds all of a line's own crossings before it intersects, which takes minutes for an unshortened knot.
    lines = [line_of(shortened(rows(to_points(other.points)), LONGEST).at) for other in others]
    points = way.points
    for _ in range(2):
        points = points[::-1]
        at = respaced(to_points(points), 4)
        end, length = complex(at[-1]), travelled(at)[-1]
        heading = complex(unit(at[-1:] - at[max(len(at) - 16, 0)])[0])
        ahead = line_of(np.array([end, end + heading * min(NEAR_WAY, length / 3)]))
        met = np.concatenate([NO_LINES.at, *(points_of(ahead & line) for line in lines)])
        beyond = end + heading * min(_NEAR_EDGE, length / 3)
        if len(met):
            points = np.vstack([points, [*pairs(met[np.abs(met - end).argmin()]), 0.5]])
        elif not (sheet.left < beyond.real < sheet.right and sheet.top < beyond.imag < sheet.bottom):
            points = np.vstack([points, [beyond.real, beyond.imag, 0.5]])
    return way if len(points) > MAX_POINTS else replace(way, packed=pack(points))


def crossings_of(course: Points, waters: Iterable[BaseGeometry], kind: Kind) -> list[Crossing]:
    """Finds where a way's line is over water. A short crossing with land at both ends is a bridge."""
    at = respaced(course, 2.5)
    distance, wet = travelled(at), np.zeros(len(at), bool)
    for water in waters:
        wet |= inside(water, at)
    for first, last in runs(~wet):
        wet[first : last + 1] = first > 0 and last < len(at) - 1 and distance[last] - distance[first] < _NARROWEST_SPIT
    crossings = []
    for first, last in runs(wet):
        first, last = max(first - 1, 0), min(last + 1, len(at) - 1)
        bridge = not (wet[first] or wet[last]) and distance[last] - distance[first] < _LONGEST_BRIDGE[kind]
        crossings.append(Crossing(at[first : last + 1], bool(bridge)))
    return crossings


def crossing_coats(crossings: list[Crossing], half: float, style: MapStyle) -> Iterator[Coat]:
    """Draws the bridges and ferry lines, which lie under the way. `half` is half the way's width."""
    for crossing in crossings:
        yield from _bridge(crossing.at, half, style) if crossing.bridge else _ferry(crossing.at, half, style)


def _bridge(at: Points, half: float, style: MapStyle) -> Iterator[Coat]:
    ink = style.paint("parapet")
    half += 4 + 0.12 * half
    ends = unit(at[[0, -1]] - at[[1, -2]])
    at = respaced(np.concatenate([at[:1] + ends[0] * 11, at, at[-1:] + ends[1] * 11]), 9)
    aside = right_of(at) * half
    deck = np.concatenate([at + aside, (at - aside)[::-1]])
    yield coat(rows(deck + 4 + 7j), style.paint("bridge_shadow"), "patches")
    distance = travelled(at)
    piers = np.searchsorted(distance, np.linspace(0, distance[-1], int(distance[-1] / (2.4 * half + 14)) + 2)[1:-1])
    shape = np.array([1 - 0.22j, 1.42, 1 + 0.22j])
    cutwaters = np.concatenate([at[piers, None] + side * aside[piers, None] * shape for side in (1, -1)])
    yield coat(rows(cutwaters), ink, "patches")
    yield coat(rows(deck), style.paint("masonry"), "patches")
    parapets = []
    for side in (1, -1):
        wall = at + side * aside
        wings = wall[[0, -1]] + (ends * 0.8 + side * unit(aside[[0, -1]])) * (4 + 0.22 * half)
        parapets.append(rows(np.concatenate([wings[:1], wall, wings[1:]]), ink.weight + half / 40))
    yield coat(joined(parapets), ink)


def _ferry(at: Points, half: float, style: MapStyle) -> Iterator[Coat]:
    distance = travelled(at)
    if distance[-1] > 60:
        starts = np.arange(14, distance[-1] - 20, max(27, distance[-1] / 600))
        dashes, ink = np.interp(starts[:, None] + np.array([0, 6.5, 13]), distance, at), style.paint("ferry")
        yield coat(rows(dashes, min(ink.weight + half / 14, 2 * ink.weight)), ink)


def clipped_coats(coats: Iterable[Coat], area: BaseGeometry, *, within: bool) -> Iterator[Coat]:
    """Clips coats to what lies within an area, or to what lies outside it."""
    for original in coats:
        lines = original.lines
        if not len(lines.at):
            continue
        if original.form == "lines":
            lines = subdivided(lines, 5)
            yield original._replace(lines=where(lines, inside(area, lines.at) == within))
            continue
        rings = np.split(lines.at, lines.firsts[1:])
        if original.form == "region":
            crossing = [even_odd(rings)]
        else:
            around = boxes(lines.at, lines.counts)
            middles = to_points(around[:, :2] + around[:, 2:]) / 2
            large = (around[:, 2:] - around[:, :2]).max(axis=1) > _SMALL_PATCH
            large[large] = shapely.intersects(area, shapely.box(*around[large].T))
            yield original._replace(lines=lines.chosen(~large & (inside(area, middles) == within)))
            crossing = [enclosed(rings[row]) for row in np.flatnonzero(large)]
        for shape in crossing:
            part = shape.intersection(area) if within else shape.difference(area)
            yield original._replace(lines=rings_of(part), form="region")
