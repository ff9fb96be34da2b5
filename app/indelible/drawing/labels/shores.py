"""Decides whether a coast names its land or its water, from the ground alone."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import inside, only_area, points_of, polygons_in, within
from indelible.drawing.geometry.lines import Flags, Points, pairs
from indelible.drawing.ground.ground import Ground
from indelible.drawing.labels.label import boxes_at, touching

# In map units: a point this near a shore is on it.
_ON_SHORE = 4.0
_MOST_PROBES = 200
# A first shore names its land if there is this many times more water.
_HEADLAND = 3
# Water is a scrap if there is this many times more land.
_SCRAP = 20
# The least share of a loop that may be kept as its bay or its cape.
_LEAST_KEPT = 0.15


def names_water(ground: Ground, mark: int, land: BaseGeometry, water: BaseGeometry) -> bool:
    """Whether a Mark whose coasts make this land and this water is named for the water."""
    if land.is_empty or water.is_empty:
        return land.is_empty
    # A coast divides land or water that was one piece. The side that it left unchanged still has the older shores.
    older = _older_shores(ground, mark)
    by_land, by_water = (int(_near(side, older).sum()) for side in (land, water))
    if by_land != by_water:
        return by_land > by_water
    # An island that was drawn with its lake, or a lake with its island.
    if (is_lake := _surrounds(water, land)) or _surrounds(land, water):
        return is_lake
    # Going closer cuts an island's coast into open shores, and may leave it a scrap of a larger sea.
    if ground.scene.locator and _SCRAP * water.area < land.area and _is_beside_more_water(ground, water):
        return False
    return bool(water.area < _HEADLAND * land.area)


def between_shores(ground: Ground, area: BaseGeometry) -> BaseGeometry | None:
    """A bay or a cape, less what lies beyond the ends of its shore. None for an area with shores all round it."""
    corners = points_of(area.simplify(6, preserve_topology=False))
    inner = ground.scene.sheet.grown(-_ON_SHORE)
    real = _on_shore(ground, corners) | ~touching(boxes_at(corners, 0, 0), inner)
    if real.all() or real.sum() < 3:
        return None if real.all() else area
    kept = only_area(area & shapely.MultiPoint(pairs(corners[real])).convex_hull.buffer(2 * _ON_SHORE, 1))
    return kept if kept.area > _LEAST_KEPT * area.area else area


def _older_shores(ground: Ground, mark: int) -> Points:
    """Some points of the lines that earlier coasts drew, where those are still shores."""
    lines = [
        line
        for earlier in ground.scene.marks
        if earlier.id < mark and any(stroke.pen == "coast" for stroke in earlier.strokes[:50])
        for line in ground.lines_of(earlier.id)
    ]
    at = np.concatenate([np.empty(0, np.complex128), *lines])
    at = at[:: 1 + len(at) // _MOST_PROBES]
    return at[_on_shore(ground, at)]


def _on_shore(ground: Ground, at: Points) -> Flags:
    """Which points have both land and water close by."""
    if ground.water is None:
        return np.zeros(at.shape, dtype=np.bool_)
    wet = _around(ground.water, at)
    return np.asarray(wet.any(axis=1) & ~wet.all(axis=1))


def _near(area: BaseGeometry, at: Points) -> Flags:
    return np.asarray(_around(area, at).any(axis=1))


def _around(area: BaseGeometry, at: Points) -> Flags:
    """For each point, which of four points around it lie in an area."""
    return inside(area, at[:, None] + _ON_SHORE * np.array([1, 1j, -1, -1j]))


def _surrounds(outer: BaseGeometry, inner: BaseGeometry) -> bool:
    point = inner.representative_point()
    return any(shapely.Polygon(part.exterior).contains(point) for part in polygons_in(outer))


def _is_beside_more_water(ground: Ground, water: BaseGeometry) -> bool:
    """Whether most of the map's water is other water than this."""
    return bool(ground.water and within(ground.water, ground.scene.sheet).area > 2 * water.area)
