"""Takes points and shapes from the wider map to the closer one, and writes shapes as strokes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import box_of, line_of, points_of, polygons_in, within
from indelible.drawing.geometry.curves import respaced, smoothed
from indelible.drawing.geometry.lines import Points, pairs
from indelible.drawing.ground.crowding import is_too_long
from indelible.drawing.pens.exact import CUT_MARGIN
from indelible.drawing.style import MapStyle
from indelible.world.marks import FIRST_SHEET, Kind
from indelible.world.stroke import MAX_POINTS, Box, Stroke, pack

# In the new sheet's units: the most between a stroke's points, and the least area that is more than a crumb.
_STEP, _CRUMB = 24.0, 40.0
# In the wider map's units: corners are rounded over this much, since the steps of its lines would show.
_ROUNDING = 1.0
_SHEET = shapely.box(*FIRST_SHEET)


class Zoom(NamedTuple):
    """Maps `area` of the old map, whose style is `before`, on to a fresh sheet of the new `kind`."""

    area: Box
    kind: Kind
    before: MapStyle

    @property
    def scale(self) -> float:
        return FIRST_SHEET.width / self.area.width

    @property
    def window(self) -> Box:
        """The area with the margin that exact strokes are cut at."""
        return self.area.grown(CUT_MARGIN / self.scale)

    def point(self, at: complex) -> complex:
        return (at - complex(self.area.left, self.area.top)) * self.scale

    def holds(self, at: complex, margin: float = 0) -> bool:
        area = self.area.grown(margin)
        return area.left <= at.real <= area.right and area.top <= at.imag <= area.bottom

    def meets(self, box: Box) -> bool:
        shared = box.clipped(self.area)
        return shared.width >= 0 and shared.height >= 0

    def moved(self, shape: BaseGeometry) -> BaseGeometry:
        """A shape in the new sheet's units."""
        return shapely.transform(shape, lambda at: (at - self.area[:2]) * self.scale)

    def polygons(self, shape: BaseGeometry, margin: float = CUT_MARGIN) -> list[Polygon]:
        """The parts of an area that show on the new sheet, cut this far outside it."""
        parts = polygons_in(self.moved(within(shape, self.area.grown(margin / self.scale))))
        return [part for part in parts if part.area > _CRUMB and part.intersects(_SHEET)]

    def lines(self, at: Points) -> list[LineString]:
        """The stretches of a line that lie on the new sheet."""
        parts = shapely.get_parts(self.moved(shapely.clip_by_rect(line_of(at), *self.area)))
        return [part for part in parts if isinstance(part, LineString) and part.length]

    def exact_loops(self, stroke: Stroke, area: BaseGeometry) -> list[Stroke]:
        """Exact copies of a stroke, which enclose what shows of an area."""
        return [loop for part in self.polygons(area) for loop in self._loops(stroke, part)]

    def _loops(self, stroke: Stroke, part: Polygon) -> Iterator[Stroke]:
        holes = (hole for hole in part.interiors if Polygon(hole).area > _CRUMB)
        outline = part.exterior if part.exterior.is_ccw else part.exterior.reverse()
        rings = [self._rounded(ring) for ring in (outline, *holes)]
        if sum(map(len, rings)) <= MAX_POINTS:
            lengths = tuple(map(len, rings)) if len(rings) > 1 else ()
            loop = replace(stroke, packed=pack(pairs(np.concatenate(rings))), rings=lengths, exact=True)
            if not is_too_long(loop):
                yield loop
                return
        for half in _halves(box_of(part)):
            for piece in polygons_in(within(part, half)):
                yield from self._loops(stroke, piece)

    def _rounded(self, ring: BaseGeometry) -> Points:
        step = min(_STEP / 4, ring.length / 12)
        at = smoothed(respaced(points_of(ring), step), min(_ROUNDING * self.scale / step, 3), closed=True)
        return points_of(line_of(np.append(at[:-1], at[0])).simplify(0.25).segmentize(_STEP))


def _halves(box: Box) -> tuple[Box, Box]:
    """They overlap, so that no gap opens between them."""
    (x, y), overlap = box.centre, max(box.width, box.height) / 20
    if box.width > box.height:
        return box._replace(right=x + overlap), box._replace(left=x - overlap)
    return box._replace(bottom=y + overlap), box._replace(top=y - overlap)


def following(stroke: Stroke, line: BaseGeometry) -> Stroke:
    """A copy of a stroke that follows a line on the new sheet."""
    points = shapely.get_coordinates(line.simplify(3).segmentize(max(_STEP, 4 * line.length / MAX_POINTS)))
    return replace(stroke, packed=pack(points[:: len(points) // MAX_POINTS + 1]), rings=())


def out_of_sight(stroke: Stroke) -> Stroke:
    """A tiny exact loop beyond the sheet, for a Mark that must be a land, a water or a realm but shows none here."""
    corners = np.array([0, 20, 20 + 20j, 20j, 0]) + complex(-CUT_MARGIN - 40, FIRST_SHEET.centre[1])
    return replace(stroke, packed=pack(pairs(corners)), rings=(), exact=True)
