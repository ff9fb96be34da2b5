"""Turns a loose loop, or a click inside an outline, into a wash."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import ArrayLike

from indelible.refusal import require
from indelible.world.stroke import Box, Ink, Stroke, pack


def wash_loop(points: ArrayLike, ink: Ink) -> Stroke:
    xy = np.asarray(points, float)
    require(len(xy) > 3, "Draw a loop around the area to tint, or click inside an outline.")
    return _wash(shapely.make_valid(shapely.Polygon(xy[:, :2]), method="structure", keep_collapsed=False), ink)


def wash_inside(x: float, y: float, strokes: Sequence[Stroke], sheet: Box, ink: Ink) -> Stroke:
    lines = [
        shapely.LineString(s.points[:, :2]) for s in strokes if s.pen not in ("wash", "stamp") and len(s.points) > 1
    ]
    free = shapely.get_parts(shapely.box(*sheet).difference(shapely.union_all(shapely.buffer(lines, 20))))
    return _wash(min(free, key=shapely.Point(x, y).distance).buffer(20), ink)


def _wash(shape: shapely.Geometry, ink: Ink) -> Stroke:
    require(shapely.area(shape) > 20, "Draw a loop around the area to tint, or click inside an outline.")
    rings = [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(shapely.get_parts(shape))]
    return Stroke(pack(np.concatenate(rings)), ink, pen="wash", rings=tuple(map(len, rings)))
