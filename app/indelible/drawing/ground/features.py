"""Which terrain shapes the landscape, and as what."""

from collections.abc import Iterator
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import grown, line_of
from indelible.drawing.ground.clearings import TerrainStroke, footprint_of
from indelible.drawing.ground.disasters import ruined_area
from indelible.drawing.ground.rivers import River
from indelible.drawing.landscape.cover import CELL, Cover, Feature
from indelible.drawing.style import MapStyle
from indelible.world.marks import MAX_TERRAIN
from indelible.world.stroke import Pen, Stroke

_COVERS: dict[Pen, Cover] = {
    "ridge": Cover.RANGE,
    "hills": Cover.HILLS,
    "forest": Cover.WOOD,
    "marsh": Cover.MARSH,
    "desert": Cover.DESERT,
}
# A ruined wood or marsh is this much of a desert.
_WASTE = 0.2
_GREEN_FRINGE = 130.0


def area_features(terrain: TerrainStroke, style: MapStyle) -> Iterator[Feature]:
    """What a stroke gives the landscape. A ruin dries out a wood or a marsh, and leaves high ground high."""
    stroke, opacity = terrain.stroke, terrain.owner.finish.opacity
    if (cover := _COVERS.get(stroke.pen)) is None:
        return
    kind, shape, can_die = style.kind, footprint_of(stroke, style), cover in (Cover.WOOD, Cover.MARSH)
    if can_die and terrain.owner.state == "ruined":
        yield Feature((stroke, kind), shape, Cover.DESERT, _WASTE * opacity)
        return
    yield Feature((stroke, kind), shape, cover, opacity)
    if can_die and terrain.ruins and (waste := _waste_of(stroke, style, terrain.ruins)):
        yield Feature((stroke, kind, terrain.ruins), waste, Cover.WASTE, opacity)


def river_feature(river: River, opacity: float) -> Feature:
    return Feature(river.serial, _valley_of(river), Cover.RIVER, opacity)


@lru_cache(MAX_TERRAIN + 100)
def _waste_of(stroke: Stroke, style: MapStyle, ruins: tuple[Stroke, ...]) -> BaseGeometry:
    """The ruined part of an area, and of the green ground round it."""
    return grown(footprint_of(stroke, style), _GREEN_FRINGE) & ruined_area(ruins)


@lru_cache(MAX_TERRAIN + 100)
def _valley_of(river: River) -> BaseGeometry:
    """A band along a river, wide enough that no stretch of it falls between cells."""
    line = shapely.simplify(line_of(river.at), CELL / 2, preserve_topology=False)
    return shapely.buffer(line, float(river.radius.mean()) + 1.2 * CELL, quad_segs=2)
