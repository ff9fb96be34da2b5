"""How realms look: a tint on the land that each holds, each frontier once, and old frontiers as ghosts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import box_of, grown, line_of, only_area, points_of, polygons_in, rings_of
from indelible.drawing.geometry.curves import respaced, right_of, runs
from indelible.drawing.geometry.lines import Flags, Points, cut, joined, rows, travelled
from indelible.drawing.ground.claims import STEP, Holding
from indelible.drawing.ground.waters import Waters
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.style import MapStyle
from indelible.world.marks import MAX_TERRAIN
from indelible.world.stroke import Ink

# How far in from a realm's edge each layer of colour reaches.
_BANDS, _RIBBON_BANDS = (9, 22, 42, 70), (15, 23, 32, 44)
# A line with water this close beside it is a shore, and two lines this close are one.
_SAME_LINE = 3.0
# An old frontier this near to a present one would only blur it.
_BESIDE = 34.0
_SMALLEST, _FEWEST_POINTS = 30.0, 5


@lru_cache(MAX_TERRAIN + 100)
def land_of(holding: Holding, waters: Waters) -> BaseGeometry:
    """The part of a holding that is dry."""
    return only_area(holding.area - waters.area_in(box_of(holding.area).grown(1)), _SMALLEST)


@lru_cache(MAX_TERRAIN + 100)
def frontier_of(holding: Holding, waters: Waters, drawn: tuple[Holding, ...]) -> list[Points]:
    """A holding's frontier on land, without what it shares with those that are `drawn` already."""
    return stretches(holding.area.boundary, waters, [other.area for other in drawn], _SAME_LINE)


@lru_cache(MAX_TERRAIN + 100)
def old_frontier_of(holding: Holding, waters: Waters, near: tuple[Holding, ...]) -> list[Points]:
    lines = shapely.line_merge(holding.old_frontier)
    return stretches(lines, waters, [other.area.boundary for other in near], _BESIDE)


def front_of(at: Points, waters: Waters, near: Sequence[Holding]) -> list[Points]:
    """What shows of a border that encloses nothing. It stops at the shore unless it is all at sea."""
    dry = Waters(waters.sheet, waters.kind)
    avoided = [other.area.boundary for other in near]
    return stretches(line_of(at), dry if waters.is_wet(at).all() else waters, avoided, _SAME_LINE)


def stretches(lines: BaseGeometry, waters: Waters, avoided: Sequence[BaseGeometry], gap: float) -> list[Points]:
    """The parts of some lines that have land on both sides, and keep a gap from what is `avoided`."""
    parts = [respaced(points_of(line), STEP) for line in shapely.get_parts(lines) if line.length]
    if not parts:
        return []
    at, aside = np.concatenate(parts), np.concatenate([right_of(part) for part in parts]) * _SAME_LINE
    wet = waters.is_wet(np.array([at + aside, at - aside]))
    clear: Flags = ~(wet[0] | wet[1])
    points = shapely.STRtree(np.asarray(shapely.points(at.real, at.imag)))
    clear[points.query(shapely.get_parts(np.array(avoided, object)), "dwithin", gap)[1]] = False
    shown = np.split(clear, np.cumsum([len(part) for part in parts[:-1]]))
    return [
        part[first : last + 1]
        for part, flags in zip(parts, shown, strict=True)
        for first, last in runs(flags)
        if last - first >= _FEWEST_POINTS
    ]


def tint_coats(land: BaseGeometry, unedged: BaseGeometry, ink: Ink, style: MapStyle, *, ribbon: bool) -> Iterator[Coat]:
    """Draws a realm's tint, thin in the middle and strong along any edge that is not in `unedged`.

    A `ribbon` lets the landscape show.
    """
    fill, rim, bands = ("realm_fill", "realm_ribbon", _RIBBON_BANDS) if ribbon else ("realm", "realm_edge", _BANDS)
    area = shapely.simplify(land, 0.8)
    edge = rings_of(area)
    yield coat(edge, style.paint(fill, ink), "region", faint=True)
    inner, reached = area | unedged if unedged else area, 0.0
    for reach, paint in zip(bands, style.paint(rim, ink).layers, strict=True):
        if paint.shows:
            inner, reached = grown(inner, reached - reach), reach
            yield coat(joined([edge, rings_of(inner & area if unedged else inner)]), paint, "region", faint=True)


def lakes_in(land: BaseGeometry, holding: Holding) -> list[BaseGeometry]:
    """The lakes that a holding's land surrounds, each with a little of its shore."""
    holes = (shapely.Polygon(ring) for part in polygons_in(land) for ring in part.interiors)
    return [grown(hole, _SAME_LINE) for hole in holes if holding.area.covers(hole)]


def frontier_coats(lines: Sequence[Points], ink: Ink, size: float, style: MapStyle) -> Iterator[Coat]:
    """Draws frontiers as dashes and dots."""
    band, line = style.paint("border_band", ink), style.paint("border", ink)
    yield coat(joined([rows(at, band.weight * size) for at in lines]), band)
    marks = []
    for at in lines:
        distance = travelled(at)
        period = max(44 * size, distance[-1] / 1_500)
        starts, share = np.arange(0, distance[-1], period), 0.72 if style.kind == "stars" else 0.5
        dashes = np.interp(starts[:, None] + np.linspace(0, share * period, 4), distance, at)
        dots = np.interp(starts + 0.75 * period, distance, at)[: 0 if style.kind == "stars" else None]
        marks += [rows(dashes, line.weight * size), rows(dots[:, None], 2.6 * size)]
    yield coat(joined(marks), line)


def old_frontier_coats(lines: Sequence[Points], ink: Ink, size: float, style: MapStyle) -> Iterator[Coat]:
    """Draws where frontiers used to run, as fine broken lines."""
    paint = style.paint("old_frontier", ink)
    broken = (cut(rows(at, paint.weight * size), np.cos(travelled(at) / (3.4 * size)) + 0.2) for at in lines)
    yield coat(joined(list(broken)), paint)
