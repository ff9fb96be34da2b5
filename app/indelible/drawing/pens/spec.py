"""What a terrain pen states about itself, so that the ground can fit it among the others."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.course import Course
from indelible.drawing.pens.surroundings import Surroundings
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Stroke


class Level(IntEnum):
    """The order of painting. Within a level, later strokes lie on top."""

    # Lies flat, and keeps clear of water, ways, drawings and later areas: a field, a marsh, a district.
    AREA = 1
    # A road, a wall, a border.
    WAY = 2
    # Stands up, and keeps clear as an area does: trees, peaks.
    SCENERY = 3
    # Lies over all terrain, and ignores it: a journey, snow.
    SYMBOL = 4


class PenSpec(NamedTuple):
    """All that the ground knows about a terrain pen."""

    draw: Callable[[Stroke, Surroundings], Iterable[Coat]]
    level: Level
    # How far its ink can lie from the hand's path on any kind of map, in widths of the stroke.
    reach: float
    # The valid polygon that it takes up. Others keep clear of it, and a click inside it finds the Mark.
    footprint: Callable[[Stroke, MapStyle], BaseGeometry] | None = None
    # A way's centre line, and half its width in map units. Without a `footprint`, these make one.
    course: Callable[[Stroke, MapStyle], Course] | None = None
    half_width: Callable[[Stroke, MapStyle], float] = lambda stroke, _: stroke.width
    # Whether the ground gives it a bridge or a ferry line where it crosses water.
    bridged: bool = False
    # Whether all of its ink keeps clear of obstacles. A partial ruin of any other pen is cut from two whole drawings.
    gives_way: bool = False
    # Whether it is a district, which on a city map is told of its `Town` and spreads beyond its footprint.
    district: bool = False
