"""Redraws a Mark's rivers, ways, woods, districts and ruined areas."""

from collections.abc import Iterator

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from indelible.drawing.catalogue import FILLING, WATER_PENS
from indelible.drawing.closer.symbols import MOST_GROWTH
from indelible.drawing.closer.zoom import Zoom, following
from indelible.drawing.geometry.areas import points_of, within
from indelible.drawing.geometry.lines import Points, pairs, to_points
from indelible.drawing.ground.drawings import VisibleMark
from indelible.drawing.ground.ground import Ground
from indelible.drawing.ground.rivers import SNAP
from indelible.drawing.pens.disaster import disaster_area
from indelible.drawing.pens.registry import spec_of
from indelible.worker import checkpoint
from indelible.world.marks import FIRST_SHEET
from indelible.world.stroke import Pen, Stroke, pack

_IN_A_CITY: dict[Pen, Pen] = {"road": "avenue", "path": "street"}
# In the new sheet's units: less than this is not worth drawing, if it is only the end or the corner of something.
_SHORTEST, _SMALLEST = 120.0, 120.0**2
# In the new sheet's units: an area is cut this far outside it, so that its edge does not show.
_MARGIN = 120.0
# A way that ends within this many of a stamp's half widths from its middle leads to it.
_LEADS_TO_STAMP = 2.0


def closer_scenery(visible: VisibleMark, ground: Ground, zoom: Zoom, stamps: list[Points]) -> Iterator[Stroke]:
    """`stamps` has the two points of each stamp that stands in the part."""
    for stroke, box in visible.geometry.boxed_terrain:
        if stroke.pen in (*WATER_PENS, "border", "wash") or not zoom.meets(box.grown(SNAP)):
            continue
        if stroke.pen == "ruin":
            yield from zoom.exact_loops(stroke, disaster_area(stroke))
        elif stroke.pen in (*FILLING, "ridge") and (footprint := spec_of(stroke.pen).footprint):
            area = footprint(stroke, zoom.before)
            least = min(_SMALLEST, area.area * zoom.scale**2 / 4)
            parts = (part for part in zoom.polygons(area, _MARGIN) if within(part, FIRST_SHEET).area > least)
            yield from (following(stroke, part.exterior) for part in parts)
        else:
            pen = _IN_A_CITY.get(stroke.pen, stroke.pen) if zoom.kind == "city" else stroke.pen
            for at in _courses(stroke, visible, ground, zoom, stamps):
                yield from _ways(replace(stroke, pen=pen), at, zoom)
        checkpoint()


def _ways(stroke: Stroke, at: Points, zoom: Zoom) -> list[Stroke]:
    length = np.abs(np.diff(at)).sum() * zoom.scale
    if not length and zoom.holds(at[0]):
        return [replace(stroke, packed=pack(pairs(np.array([zoom.point(at[0])]))))]
    return [following(stroke, line) for line in zoom.lines(at) if line.length > min(_SHORTEST, length / 4)]


def _courses(stroke: Stroke, visible: VisibleMark, ground: Ground, zoom: Zoom, stamps: list[Points]) -> list[Points]:
    at = to_points(stroke.points)
    if stroke.pen == "river" and len(visible.mark.strokes) == 1 and (courses := ground.lines_of(visible.mark.id)):
        return courses
    if stroke.pen in ("river", "canal") and (water := ground.water):
        return [_extended_to_water(at, water)]
    return [_extended_to_stamps(at, stamps, zoom) if stroke.pen in ("road", "path") else at]


def _extended_to_water(at: Points, water: BaseGeometry) -> Points:
    """Extends a river to water that it nearly meets, since the gap would be too wide to close here."""
    gaps = shapely.shortest_line(shapely.points(pairs(at[[0, -1]])), water)
    head, tail = (points_of(gap)[1:] if 0 < gap.length < SNAP else at[:0] for gap in np.asarray(gaps))
    return np.concatenate([head, at, tail])


def _extended_to_stamps(at: Points, stamps: list[Points], zoom: Zoom) -> Points:
    """Extends a way to still reach a stamp that it ended at, since stamps grow less than the ground."""
    if not stamps or len(at) < 2:
        return at
    centres, edges = np.array(stamps).T
    radii = np.abs(edges - centres)

    def beyond(end: complex) -> list[complex]:
        far = np.abs(end - centres) / np.maximum(radii, 1)
        n, wanted = far.argmin(), MOST_GROWTH / zoom.scale
        return [centres[n] + (end - centres[n]) * wanted / far[n]] if wanted < far[n] < _LEADS_TO_STAMP else []

    return np.concatenate([beyond(at[0]), at, beyond(at[-1])])
