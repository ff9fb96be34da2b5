"""Draws a part of a map again on a fresh sheet, at the scale of a village or a city."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from indelible.drawing.catalogue import FILLING
from indelible.drawing.geometry.areas import NOWHERE, even_odd, inside, line_of, points_of, polygons_in
from indelible.drawing.geometry.curves import right_of
from indelible.drawing.geometry.lines import Points, pairs, split_rings, to_points
from indelible.drawing.ground.ground import ground_of
from indelible.drawing.ground.rivers import SNAP
from indelible.drawing.pens.registry import spec_of
from indelible.drawing.settlements import built_up
from indelible.drawing.stamps import usual_size
from indelible.drawing.starts.landforms import lines_by_length
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.marks import FIRST_SHEET, Kind, Mark
from indelible.world.places import Place
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Pen, Stroke, bounds, pack

# The least width of a part, in the wider map's units, and the usual one around a place.
LEAST_WIDTH, USUAL_WIDTH = 240.0, 720.0
_IN_A_CITY: dict[Pen, Pen] = {"road": "avenue", "path": "street"}
# In the new sheet's units: less than this is not worth drawing.
_SHORTEST, _SMALLEST = 120.0, 120.0**2
# A small drawing stays a symbol, and grows by no more than this.
_MOST_GROWTH = 1.6
_STEP = 24
# A way that ends within this many of a stamp's half widths from its middle leads to it.
_LEADS_TO_STAMP = 2.0
# In the new sheet's units: how far off the sheet or the shore a line goes unseen.
_OUTSIDE = 120.0


def framed(box: Box, sheet: Box) -> Box:
    """The smallest box with a fresh sheet's proportions that holds `box`, moved or shrunk to lie on the map."""
    shape = FIRST_SHEET.width / FIRST_SHEET.height
    width = min(max(box.width, box.height * shape, LEAST_WIDTH), sheet.width, sheet.height * shape)
    height, (x, y) = width / shape, box.centre
    left = min(max(x - width / 2, sheet.left), sheet.right - width)
    top = min(max(y - height / 2, sheet.top), sheet.bottom - height)
    return Box(left, top, left + width, top + height)


def around(place: Place, sheet: Box) -> Box:
    """The part of the map that shows a place and its surroundings."""
    strokes = tuple(stroke for mark in place.present for stroke in mark.strokes)
    spot = next((mark.spot for mark in place.present if mark.spot), sheet.centre)
    box = bounds(strokes) if strokes else Box(*spot, *spot)
    x, half = box.centre[0], max(USUAL_WIDTH, box.width + 120) / 2
    return framed(Box(x - half, box.top - 60, x + half, box.bottom + 60), sheet)


class _Zoom(NamedTuple):
    """Maps `area` of the old map, whose style is `before`, on to a fresh sheet of the new `kind`."""

    area: Box
    kind: Kind
    before: MapStyle

    @property
    def scale(self) -> float:
        return FIRST_SHEET.width / self.area.width

    def point(self, at: complex) -> complex:
        return (at - complex(self.area.left, self.area.top)) * self.scale

    def shape(self, shape: BaseGeometry, margin: float = 0) -> BaseGeometry:
        """The part of a shape that lies in the area, in the new sheet's units."""
        part = shape & shapely.box(*self.area.grown(margin))
        return shapely.transform(part, lambda at: (at - self.area[:2]) * self.scale)

    def holds(self, at: complex, margin: float = 0) -> bool:
        area = self.area.grown(margin)
        return area.left <= at.real <= area.right and area.top <= at.imag <= area.bottom


def redrawn(scene: Scene, area: Box, kind: Kind) -> dict[int, Mark]:
    """Redraws the Marks that have something in `area` on a fresh sheet, by number. Only ink and spots change."""
    zoom, ground = _Zoom(area, kind, MapStyle(scene.kind, scene.paper)), ground_of(scene)
    shores, found = _shores(scene, zoom), {}
    present = [mark for place in scene.places for mark in place.present]
    drawn = (stroke for mark in present for stroke in mark.strokes)
    stamps = [ends for s in drawn if s.pen == "stamp" and zoom.holds((ends := to_points(s.points))[0])]
    for mark in scene.marks:
        checkpoint()
        own = list(mark.strokes)
        if len(own) == 1 and own[0].pen == "river" and (courses := ground.lines_of(mark.id)):
            own = [replace(own[0], packed=pack(pairs(at))) for at in courses]
        elif water := ground.water:
            own = [_extended_to_water(stroke, water) if stroke.pen in ("river", "canal") else stroke for stroke in own]
        own = [
            _extended_to_stamps(stroke, stamps, zoom) if stroke.pen in ("road", "path") else stroke for stroke in own
        ]
        strokes = (*shores.get(mark.id, ()), *_zoomed_strokes(own, zoom))
        borders = [stroke for stroke in strokes if stroke.pen == "border"]
        if borders and (ink := ground.ink_of(mark.id)) and (realm := ground.area_of(mark.id)):
            loops = _realm_loops(replace(borders[0], ink=ink), realm, ground.water or NOWHERE, zoom)
            strokes = (*(stroke for stroke in strokes if stroke.pen != "border"), *(loops or borders))
        if strokes:
            found[mark.id] = replace(mark, strokes=strokes, spot=None)
        elif mark.spot and zoom.holds(at := complex(*mark.spot)):
            found[mark.id] = replace(mark, spot=(zoom.point(at).real, zoom.point(at).imag))
    if scene.kind != "world":
        return found
    standing = [found[mark.id] for mark in present if mark.id in found]
    return found | built_up(standing, zoom.shape(ground.water or NOWHERE), kind)


def _extended_to_water(river: Stroke, water: BaseGeometry) -> Stroke:
    """Extends a river to water that it nearly meets, since the gap would be too wide to close here."""
    at = to_points(river.points)
    gaps = shapely.shortest_line(shapely.points(pairs(at[[0, -1]])), water)
    head, tail = (points_of(gap)[1:] if 0 < gap.length < SNAP else at[:0] for gap in np.asarray(gaps))
    return replace(river, packed=pack(pairs(np.concatenate([head, at, tail]))))


def _realm_loops(border: Stroke, realm: BaseGeometry, water: BaseGeometry, zoom: _Zoom) -> list[Stroke]:
    """A realm's outline, closed at sea or off the sheet, since it may now be on its border's larger side."""
    margin = _OUTSIDE / zoom.scale
    whole = (realm | (realm.buffer(margin, 2) & water)).buffer(1, 1)
    return [_with_path(border, part.exterior) for part in _large_polygons(zoom.shape(whole, margin))]


def _extended_to_stamps(way: Stroke, stamps: list[Points], zoom: _Zoom) -> Stroke:
    """Extends a way to still reach a stamp that it ended at, since stamps grow less than the ground."""
    at = to_points(way.points)
    if not stamps or len(at) < 2:
        return way
    centres, edges = np.array(stamps).T
    radii = np.abs(edges - centres)

    def beyond(end: complex) -> list[complex]:
        far = np.abs(end - centres) / np.maximum(radii, 1)
        n, wanted = far.argmin(), _MOST_GROWTH / zoom.scale
        return [centres[n] + (end - centres[n]) * wanted / far[n]] if wanted < far[n] < _LEADS_TO_STAMP else []

    at = np.concatenate([beyond(at[0]), at, beyond(at[-1])])
    return replace(way, packed=pack(pairs(at)))


def _zoomed_strokes(strokes: list[Stroke], zoom: _Zoom) -> Iterator[Stroke]:
    """One Mark's strokes on the new sheet, apart from its coasts, which `_shores` draws."""
    plain = tuple(stroke for stroke in strokes if stroke.pen in ("pen", "dotted"))
    if plain and max((box := bounds(plain)).width, box.height) < min(zoom.area.height, 300):
        if zoom.holds(middle := complex(*box.centre)):
            growth = min(zoom.scale, _MOST_GROWTH)
            shift = zoom.point(middle) - growth * middle
            yield from (stroke.moved((growth, 0, 0, growth, shift.real, shift.imag)) for stroke in plain)
        strokes = [stroke for stroke in strokes if stroke.pen not in ("pen", "dotted")]
    for stroke in strokes:
        at = to_points(stroke.points)
        if stroke.pen == "stamp":
            yield from _zoomed_stamp(stroke, zoom) if zoom.holds(at[0], 0.5 * abs(at[1] - at[0])) else ()
        elif stroke.pen == "wash":
            for part in _large_polygons(zoom.shape(even_odd(list(split_rings(at, stroke.rings))))):
                yield _with_path(replace(stroke, rings=()), part.exterior)
        elif stroke.pen in (*FILLING, "ridge") and (footprint := spec_of(stroke.pen).footprint):
            for part in _large_polygons(zoom.shape(footprint(stroke, zoom.before))):
                yield _with_path(stroke, part.exterior)
        elif stroke.pen != "coast" and len(at) > 1:
            pen = _IN_A_CITY.get(stroke.pen, stroke.pen) if zoom.kind == "city" else stroke.pen
            yield from (_with_path(replace(stroke, pen=pen), line) for line in _long_lines(zoom.shape(line_of(at))))


def _zoomed_stamp(stroke: Stroke, zoom: _Zoom) -> list[Stroke]:
    """A stamp on the new sheet, grown to about its usual size on that kind of map."""
    centre, edge = to_points(stroke.points)
    growth = min(zoom.scale, 1.15 * usual_size(stroke.stamp, zoom.kind) / usual_size(stroke.stamp, zoom.before.kind))
    # One at the edge of the part is brought in far enough to show whole.
    at, inner = zoom.point(centre), FIRST_SHEET.grown(-min(abs(edge - centre) * growth + 50, 500))
    at = complex(min(max(at.real, inner.left), inner.right), min(max(at.imag, inner.top), inner.bottom))
    ends = at + np.array([0, (edge - centre) * growth])
    return [replace(stroke, packed=pack(pairs(ends)))]


def _large_polygons(shape: BaseGeometry) -> list[Polygon]:
    return [part for part in polygons_in(shape) if part.area > _SMALLEST]


def _long_lines(shape: BaseGeometry) -> list[LineString]:
    merged = shapely.line_merge(shapely.MultiLineString(lines_by_length(shape)), directed=True)
    return [line for line in lines_by_length(merged) if line.length > _SHORTEST]


def _with_path(stroke: Stroke, line: BaseGeometry) -> Stroke:
    """A copy of a stroke that follows `line`."""
    return replace(stroke, packed=pack(shapely.get_coordinates(line.simplify(3).segmentize(_STEP))))


def _shores(scene: Scene, zoom: _Zoom) -> dict[int, list[Stroke]]:
    """The shore as it now runs, each stretch given to the Mark whose coast is nearest."""
    ground = ground_of(scene)
    standing = (mark for mark in scene.marks if scene.places.state(mark.id) != "ghost")
    coasts = [(mark.id, stroke) for mark in standing for stroke in mark.strokes if stroke.pen == "coast"]
    if ground.water is None or not coasts:
        return {}
    water, paths = zoom.shape(ground.water), [line_of(to_points(stroke.points)) for _, stroke in coasts]
    stretches = []
    for line in _long_lines(zoom.shape(ground.water.boundary)):
        x, y = shapely.get_coordinates(line.interpolate(0.5, normalized=True))[0] / zoom.scale + zoom.area[:2]
        stretches.append((coasts[int(np.argmin(shapely.distance(shapely.Point(x, y), paths)))], line))
    found: dict[int, list[Stroke]] = {}
    for (mark, coast), line in sorted(stretches, key=lambda stretch: stretch[0][0]):
        at = points_of(line)
        wet_right = inside(water, at + right_of(at)).mean() > 0.5
        sided = replace(
            coast,
            water="right" if wet_right else "left",
            open_sea=line.is_closed
            and bool(water.intersects(shapely.box(*FIRST_SHEET).boundary))
            and wet_right != shapely.is_ccw(line),
        )
        found.setdefault(mark, []).append(_with_path(sided, line))
    return found
