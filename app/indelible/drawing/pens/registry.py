"""The table of terrain pens: how each draws, and how it fits among the others."""

from collections.abc import Callable, Iterable, Iterator

from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.nib import pen_lines
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery import (
    cliff,
    districts,
    fields,
    mountains,
    nebula,
    park,
    roads,
    site,
    stars,
    towers,
    walls,
    weather,
    wilds,
    woods,
)
from indelible.drawing.pens.scenery.context import PenContext
from indelible.drawing.pens.scenery.outline import stroke_area
from indelible.drawing.pens.spec import Level, PenSpec
from indelible.drawing.pens.surroundings import Surroundings
from indelible.drawing.pens.town import SPREAD
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Pen, Stroke

_Draw = Callable[[PenContext], Iterable[Coat]]


def _with_context(draw: _Draw) -> Callable[[Stroke, Surroundings], Iterator[Coat]]:
    """Adapts a pen's function to `PenSpec.draw`, and drops its empty coats."""
    return lambda stroke, surroundings: (coat for coat in draw(PenContext(stroke, surroundings)) if len(coat.lines.at))


def _area(draw: _Draw, band: float, reach: float, level: Level = Level.AREA) -> PenSpec:
    """The spec of a pen that fills a loop, or a band of `band` widths to either side of a line."""
    return PenSpec(
        _with_context(draw), level, reach, footprint=lambda stroke, _: stroke_area(stroke, band), gives_way=True
    )


def _weather(draw: _Draw) -> PenSpec:
    return _area(draw, weather.BAND, 38, Level.SYMBOL)._replace(gives_way=False)


def _district(draw: _Draw) -> PenSpec:
    return _area(draw, site.BAND, site.BAND + SPREAD + 4)._replace(district=True)


def _way(draw: _Draw, reach: float) -> PenSpec:
    """The spec of a road, path, street or rail."""
    return PenSpec(
        _with_context(draw), Level.WAY, reach, course=roads.way_course, half_width=roads.way_half_width, bridged=True
    )


def _widths(count: float) -> Callable[[Stroke, MapStyle], float]:
    """A `PenSpec.half_width` of so many stroke widths."""
    return lambda stroke, _: count * stroke.width


def _forest_footprint(stroke: Stroke, style: MapStyle) -> BaseGeometry:
    return stroke_area(stroke, woods.band(style.kind))


# The `GROUND_PENS` shape the ground itself, and are drawn in drawing/ground.
PENS: dict[Pen, PenSpec] = {
    "ridge": _area(mountains.mountains, mountains.RANGE_BAND, 48, Level.SCENERY),
    "hills": _area(mountains.hills, mountains.HILL_BAND, 36, Level.SCENERY),
    "forest": PenSpec(_with_context(woods.forest), Level.SCENERY, 47, footprint=_forest_footprint, gives_way=True),
    "marsh": _area(wilds.marsh, wilds.BAND, 27),
    "desert": _area(wilds.desert, wilds.BAND, 27),
    "field": _area(fields.field, fields.BAND, 17),
    "slum": _district(districts.slum),
    "oldtown": _district(districts.oldtown),
    "towers": _district(towers.towers),
    "park": _area(park.park, park.BAND, 15),
    "road": _way(roads.road, 13),
    "path": _way(roads.path, 12),
    "street": _way(roads.street, 10),
    "avenue": _way(roads.avenue, 12),
    "rail": _way(roads.rail, 10),
    "wall": PenSpec(_with_context(walls.wall), Level.WAY, 15, course=walls.wall_course, half_width=_widths(3)),
    "fence": PenSpec(_with_context(walls.fence), Level.WAY, 7, course=walls.fence_course, half_width=_widths(0.6)),
    "cliff": PenSpec(
        _with_context(cliff.cliff), Level.WAY, 29, footprint=cliff.cliff_footprint, course=cliff.cliff_course
    ),
    "snow": _weather(weather.snow),
    "fire": _weather(weather.fire),
    "blight": _weather(weather.blight),
    "journey": PenSpec(_with_context(roads.journey), Level.SYMBOL, 9, course=roads.way_course),
    "lane": PenSpec(_with_context(stars.lane), Level.WAY, 5, course=stars.lane_course),
    "orbit": PenSpec(_with_context(stars.orbit), Level.WAY, stars.ORBIT_SLACK + 5, course=stars.orbit_course),
    "belt": PenSpec(_with_context(stars.belt), Level.SCENERY, 24),
    "nebula": _area(nebula.nebula, nebula.BAND, 48)._replace(gives_way=False),
}
_PLAIN = PenSpec(lambda stroke, _: [Coat(pen_lines([stroke]), stroke.ink)], Level.SYMBOL, 1.2)


def spec_of(pen: Pen) -> PenSpec:
    """A pen's spec. A pen that is not listed gets that of a plain line."""
    return PENS.get(pen, _PLAIN)
