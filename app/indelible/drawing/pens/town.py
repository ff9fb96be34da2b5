"""What lies round a district of a city, and the ground that the district fills because of it."""

from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import NOWHERE, box_of, only_area, polygons_in, within

# In widths of the stroke: the widest gap to a wall or a shore that a district fills.
WIDEST_GAP = 36.0
# How far its houses and farms can lie beyond the line that was drawn.
SPREAD = WIDEST_GAP + 22
# In map units: the steps in which neighbours share out the ground between them.
_STEP = 36.0


class Town(NamedTuple):
    """The things near a district, by what they are to it."""

    walls: tuple[BaseGeometry, ...] = ()
    roads: tuple[BaseGeometry, ...] = ()
    # Other districts, parks and woods, whether earlier or later.
    areas: tuple[BaseGeometry, ...] = ()
    # The footprints of stamps.
    landmarks: tuple[BaseGeometry, ...] = ()
    rivers: tuple[BaseGeometry, ...] = ()
    # The seas and lakes that were there when it was drawn. Nobody builds out to a flood.
    sea: BaseGeometry = NOWHERE
    # What the district fills, once `filled_out` has found that.
    ground: BaseGeometry = NOWHERE

    @property
    def barriers(self) -> list[BaseGeometry]:
        """What a district fills out to, and does not cross."""
        return [shape for shape in (*self.walls, *self.rivers, self.sea) if shape]


def filled_out(drawn: BaseGeometry, town: Town, w: float) -> BaseGeometry:
    """The area that was drawn, with the gaps between it and any wall or shore that runs close by."""
    near = tuple(shape for shape in town.barriers if shape.dwithin(drawn, WIDEST_GAP * w))
    return _filled_to(drawn, near, town.areas, w) if near else drawn


@lru_cache(1_024)
def _filled_to(
    drawn: BaseGeometry, near: tuple[BaseGeometry, ...], areas: tuple[BaseGeometry, ...], w: float
) -> BaseGeometry:
    gap, barriers = WIDEST_GAP * w, shapely.union_all(near)
    held, limit = _main_parts(drawn, barriers), shapely.buffer(drawn, gap, quad_segs=3)
    this_side = shapely.MultiPolygon([part for part in polygons_in(limit - barriers) if part.intersects(held)])
    # Closing the two together fills whatever is too narrow for a disc of this radius.
    both = drawn | only_area(within(barriers, box_of(limit).grown(gap / 2)))
    closed = shapely.buffer(shapely.buffer(both.simplify(w / 2), gap / 2, quad_segs=4), -gap / 2, quad_segs=4)
    gaps = only_area(closed & this_side)
    others = (_main_parts(area, barriers) for area in areas if area.dwithin(gaps, gap))
    if rivals := [area for area in others if area.dwithin(this_side, 1) or not area.dwithin(limit, 1)]:
        gaps = only_area(gaps & _nearer_to(drawn, shapely.union_all(rivals), gap))
    gained = [part for part in polygons_in(gaps - drawn) if part.dwithin(held, 1) and part.dwithin(barriers, w)]
    ground = only_area(shapely.union_all([drawn, *shapely.buffer(gained, 0.1, quad_segs=1)])) if gained else drawn
    shapely.prepare(ground)
    return ground


def _main_parts(area: BaseGeometry, barriers: BaseGeometry) -> BaseGeometry:
    """An area without the barriers, or the slivers that a rough line left on their far side."""
    return only_area(area - barriers, 0.15 * area.area)


def _nearer_to(own: BaseGeometry, others: BaseGeometry, reach: float) -> BaseGeometry:
    """The ground within `reach` of `own` that is clearly nearer to it than to `others`."""
    steps = [_STEP * count for count in range(1, min(int(reach / _STEP), 12) + 2)]
    ours, theirs = (shapely.buffer(shape, steps, quad_segs=3) for shape in (own, others))
    return only_area(shapely.union_all(shapely.difference(ours, theirs)))
