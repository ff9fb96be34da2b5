"""Roughly where a place lies: enough to point at it, to tap it and to find its neighbours."""

from typing import NamedTuple

import numpy as np
import shapely

from indelible.drawing.catalogue import FILLING
from indelible.drawing.geometry.areas import made_valid
from indelible.drawing.geometry.lines import Points, pairs, split_rings, to_points
from indelible.drawing.pens.course import is_loop, surrounds
from indelible.world.marks import Mark
from indelible.world.stroke import Box, bounds

# How far a simplified line may stray, and the size of a drawing that is taken in at a glance, in map units.
_STRAY, _SMALL = 3.0, 300.0
_MOST_SAMPLES = 48
# The radius given to a named bare spot.
_SPOT = 40.0
# Those that fill a loop.
_AREA_PENS = frozenset({*FILLING, "border"})


class Footprint(NamedTuple):
    box: Box
    lines: list[Points]
    # The rings of each wash, wood, realm or district, filled even-odd.
    areas: list[list[Points]]
    # Each stamp's or bare spot's centre and radius.
    discs: list[tuple[complex, float]]
    # Closed coasts. An island drawn with its sea is found on the land.
    islands: list[Points]

    @classmethod
    def of(cls, *marks: Mark) -> "Footprint":
        """At least one of the Marks must have ink or a spot."""
        strokes = tuple(stroke for mark in marks for stroke in mark.strokes)
        bare = [mark.spot for mark in marks if mark.spot and not mark.strokes]
        boxes = np.array([Box(*at, *at).grown(_SPOT) for at in bare] + ([bounds(strokes)] if strokes else []))
        box = Box(*boxes[:, :2].min(axis=0).tolist(), *boxes[:, 2:].max(axis=0).tolist())
        made = cls(box, [], [], [(complex(*at), _SPOT) for at in bare], [])
        for stroke in strokes:
            at = to_points(stroke.points)
            filled = stroke.pen in FILLING and surrounds(at)
            if stroke.pen == "stamp":
                made.discs.append((complex(at[0]), float(abs(at[1] - at[0]))))
            elif filled or stroke.pen == "wash" or (stroke.pen in _AREA_PENS and is_loop(at)):
                made.areas.append([_simple(ring) for ring in split_rings(at, stroke.rings)])
            else:
                made.lines.append(_simple(at))
                made.islands.extend(made.lines[-1:] if stroke.pen == "coast" and is_loop(at) else ())
        return made

    @property
    def small(self) -> bool:
        return max(self.box.width, self.box.height) < _SMALL

    def samples(self) -> Points:
        """A few points spread over it."""
        rings = [ring for area in self.areas for ring in area]
        at = np.concatenate([*self.lines, *rings, np.array([centre for centre, _ in self.discs], dtype=complex)])
        return at[:: len(at) // _MOST_SAMPLES + 1]

    def heart(self, within: Box) -> complex | None:
        """The point that stands for the part of it `within` a box, if any is."""
        frame = shapely.box(*within)
        if self.small and frame.intersects(shapely.Point(self.box.centre)):
            return complex(*self.box.centre)
        areas = [_polygon(rings).intersection(frame) for rings in self.areas]
        for regions in ([_polygon([ring]).intersection(frame) for ring in self.islands], areas):
            largest = max(regions, key=lambda region: region.area, default=None)
            if largest and largest.area > 0.15 * shapely.box(*self.box).intersection(frame).area:
                return complex(*largest.point_on_surface().coords[0])
        parts = [*areas, *map(_line, self.lines), *(shapely.Point(at.real, at.imag) for at, _ in self.discs)]
        seen = shapely.GeometryCollection([part for part in shapely.intersection(parts, frame) if not part.is_empty])
        if seen.is_empty:
            return None
        return complex(*shapely.shortest_line(seen, seen.envelope.centroid).coords[0])


def _line(at: Points) -> shapely.Point | shapely.LineString:
    points = pairs(at)
    return shapely.LineString(points) if (at != at[0]).any() else shapely.Point(points[0])


def _simple(at: Points) -> Points:
    return to_points(shapely.get_coordinates(_line(at).simplify(_STRAY, preserve_topology=False)))


def _polygon(rings: list[Points]) -> shapely.geometry.base.BaseGeometry:
    whole: shapely.geometry.base.BaseGeometry = shapely.Polygon()
    for ring in rings:
        if len(ring) > 3:
            drawn = shapely.Polygon(pairs(ring))
            whole = whole.symmetric_difference(made_valid(drawn))
    return whole
