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
from indelible.drawing.ground.colours import colours_of
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery.roads import is_ring
from indelible.drawing.style import MapStyle
from indelible.world.marks import Kind
from indelible.world.stroke import MAX_POINTS, Box, Stroke, pack

_LONGEST_BRIDGE: dict[Kind, float] = {"world": 130, "village": 330, "city": 700, "stars": 130}
# A patch smaller than this is not cut: it goes with its middle.
_SMALL_PATCH = 70.0
# A way that would meet another, or leave the sheet, if it ran on this far, does.
NEAR_WAY, _NEAR_EDGE = 60.0, 130.0


class Crossing(NamedTuple):
    at: Points
    # How far along the way it begins and ends.
    stretch: tuple[float, float]
    bridge: bool


@lru_cache(512)
def carried_on(way: Stroke, sheet: Box, others: tuple[Stroke, ...]) -> Stroke:
    """A way that stops just short of the sheet's edge, or of one of the `others`, runs on to it. A ring has no ends."""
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
    at = respaced(course, 2.5)
    far, wet = travelled(at), np.zeros(len(at), bool)
    for water in waters:
        wet |= inside(water, at)
    # One bridge serves two channels with only a spit between them.
    for first, last in runs(~wet):
        wet[first : last + 1] = first > 0 and last < len(at) - 1 and far[last] - far[first] < 24
    found = []
    for first, last in runs(wet):
        first, last = max(first - 1, 0), min(last + 1, len(at) - 1)
        bridge = not (wet[first] or wet[last]) and far[last] - far[first] < _LONGEST_BRIDGE[kind]
        found.append(Crossing(at[first : last + 1], (float(far[first]), float(far[last])), bool(bridge)))
    return found


def crossing_coats(crossings: list[Crossing], half: float, style: MapStyle) -> Iterator[Coat]:
    """These lie under the way, which runs over a bridge's deck."""
    for crossing in crossings:
        yield from _bridge(crossing.at, half, style) if crossing.bridge else _ferry(crossing.at, half)


def _bridge(at: Points, half: float, style: MapStyle) -> Iterator[Coat]:
    half += 4 + 0.12 * half
    ends = unit(at[[0, -1]] - at[[1, -2]])
    at = respaced(np.concatenate([at[:1] + ends[0] * 11, at, at[-1:] + ends[1] * 11]), 9)
    aside = right_of(at) * half
    deck = np.concatenate([at + aside, (at - aside)[::-1]])
    yield Coat(rows(deck + 4 + 7j), "#04101e", 0.24, "patches")
    far = travelled(at)
    piers = np.searchsorted(far, np.linspace(0, far[-1], int(far[-1] / (2.4 * half + 14)) + 2)[1:-1])
    shape = np.array([1 - 0.22j, 1.42, 1 + 0.22j])
    cutwaters = np.concatenate([at[piers, None] + side * aside[piers, None] * shape for side in (1, -1)])
    yield Coat(rows(cutwaters), "ink", form="patches")
    yield Coat(rows(deck), colours_of(style).stone, form="patches")
    parapets = []
    for side in (1, -1):
        wall = at + side * aside
        wings = wall[[0, -1]] + (ends * 0.8 + side * unit(aside[[0, -1]])) * (4 + 0.22 * half)
        parapets.append(rows(np.concatenate([wings[:1], wall, wings[1:]]), 2.1 + half / 40))
    yield Coat(joined(parapets), "ink")


def _ferry(at: Points, half: float) -> Iterator[Coat]:
    far = travelled(at)
    if far[-1] > 60:
        starts = np.arange(14, far[-1] - 20, max(27, far[-1] / 600))
        yield Coat(
            rows(np.interp(starts[:, None] + np.array([0, 6.5, 13]), far, at), min(1.5 + half / 14, 3)), "ink", 0.8
        )


def part_of(coats: Iterable[Coat], area: BaseGeometry, *, within: bool) -> Iterator[Coat]:
    """What lies of some coats within an area, or outside it."""
    for coat in coats:
        lines = coat.lines
        if not len(lines.at):
            continue
        if coat.form == "lines":
            lines = subdivided(lines, 5)
            yield coat._replace(lines=where(lines, inside(area, lines.at) == within))
            continue
        rings = np.split(lines.at, lines.firsts[1:])
        if coat.form == "region":
            crossing = [even_odd(rings)]
        else:
            around = boxes(lines.at, lines.counts)
            middles = to_points(around[:, :2] + around[:, 2:]) / 2
            large = (around[:, 2:] - around[:, :2]).max(axis=1) > _SMALL_PATCH
            large[large] = shapely.intersects(area, shapely.box(*around[large].T))
            yield coat._replace(lines=lines.chosen(~large & (inside(area, middles) == within)))
            crossing = [enclosed(rings[row]) for row in np.flatnonzero(large)]
        for shape in crossing:
            part = shape.intersection(area) if within else shape.difference(area)
            yield coat._replace(lines=rings_of(part), form="region")
