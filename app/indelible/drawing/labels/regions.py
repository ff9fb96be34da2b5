"""What the ground says of each named place: its realm, land or water, the line of its front, or that it is lost."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.catalogue import WATER_PENS
from indelible.drawing.geometry.areas import inside, only_area, polygons_in
from indelible.drawing.geometry.lines import Points
from indelible.drawing.ground.ground import Ground, ground_of
from indelible.drawing.labels.interior import Region
from indelible.drawing.labels.label import centres, touching
from indelible.drawing.labels.lakes import MOST_LAKES, Lake
from indelible.drawing.labels.shores import between_shores, names_water
from indelible.drawing.labels.trace import stamp_boxes
from indelible.worker import checkpoint
from indelible.world.marks import Mark
from indelible.world.places import Place
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Pen, bounds

# A map with more regions than this names the rest by their lines.
_MOST = 200
# Of a Mark's strokes, so many are looked at.
_MOST_STROKES = 50
# The land and the water that a Mark's coasts make.
_Sides = Callable[[int], tuple[BaseGeometry, BaseGeometry] | None]


class Regions(NamedTuple):
    """A scene's water, and what has become of its named places. All are by place."""

    scene: Scene
    water: BaseGeometry | None
    named: dict[int, Region]
    # The lines of borders that enclose nothing.
    fronts: dict[int, tuple[complex, ...]]
    # The places that water has covered, and the realms that have lost all their land.
    lost: frozenset[int]
    # The latest lakes in its named lands and realms.
    lakes: list[Lake]

    def realm_at(self, at: complex) -> int | None:
        """The place whose realm holds a point."""
        realms = ((place, region.area) for place, region in self.named.items() if region.role == "realm")
        return next((place for place, area in realms if inside(area, np.array(at))), None)


def regions_of(scene: Scene, previous: Regions | None) -> Regions:
    """A scene's regions. Lands and waters are taken from `previous` if the water has not changed."""
    if previous and previous.scene is scene:
        return previous
    ground = ground_of(scene)
    if previous and (previous.water is not ground.water or previous.scene.sheet != scene.sheet):
        previous = None
    sides_of = cache(ground.sides_of)
    named: dict[int, Region] = {}
    fronts: dict[int, tuple[complex, ...]] = {}
    lost = {place.id for place in scene.places if ground.has_drowned(place)}
    for place in scene.places:
        if len(named) >= _MOST or not place.name or place.state == "ghost":
            continue
        borders = _drawn_with(place, "border")
        if realms := [(mark.id, ink) for mark in borders if (ink := ground.ink_of(mark.id))]:
            mark, ink = realms[0]
            if area := ground.area_of(mark):
                named[place.id] = Region(area, "realm", ink)
                # It outlives a castle that was drawn with it.
                lost.discard(place.id)
            else:
                lost.add(place.id)
        elif lines := [line for mark in borders for line in ground.lines_of(mark.id)]:
            fronts[place.id] = tuple(max(lines, key=len).tolist())
        elif region := _unchanged(previous, place) or _land_or_water(ground, place, sides_of):
            named[place.id] = region
        checkpoint()
    lakes = _lakes(scene, named, sides_of)
    return Regions(scene, ground.water, _with_claims(named), fronts, frozenset(lost), lakes)


def _lakes(scene: Scene, named: dict[int, Region], sides_of: _Sides) -> list[Lake]:
    """The latest Marks that have made a hole in a named land or realm."""
    parts = (part for region in named.values() if region.role != "water" for part in polygons_in(region.area))
    if not (holes := [shapely.Polygon(ring) for part in parts for ring in part.interiors]):
        return []
    lakes, boxes = [], shapely.bounds(holes).T
    coasts = (mark for place in scene.places for mark in _drawn_with(place, *WATER_PENS))
    for mark in sorted(coasts, key=lambda mark: -mark.id):
        # Finding a Mark's sides is slow, so only those whose middle is in a hole are asked.
        middle = Box(*bounds(mark.strokes[:_MOST_STROKES]).centre * 2)
        if touching(boxes, middle).any() and (sides := sides_of(mark.id)) and sides[1] and not sides[0]:
            lakes.append(Lake(mark.id, sides[1].representative_point()))
        if len(lakes) == MOST_LAKES:
            break
    return lakes


def _unchanged(previous: Regions | None, place: Place) -> Region | None:
    """The land or water that a place had before, if it still has the same Marks."""
    region = previous.named.get(place.id) if previous else None
    same = previous and region and region.role != "realm" and previous.scene.places.of(place.id) == place
    return region if same else None


def _drawn_with(place: Place, *pens: Pen) -> list[Mark]:
    return [mark for mark in place.present if any(stroke.pen in pens for stroke in mark.strokes[:_MOST_STROKES])]


def _land_or_water(ground: Ground, place: Place, sides_of: _Sides) -> Region | None:
    """The region that a place's coasts make. The first of them says whether that is land or water."""
    coasts = _drawn_with(place, *WATER_PENS)
    # A town that grows a pond is still a town.
    if not coasts or coasts[0] is not place.present[0]:
        return None
    made = [(mark, sides) for mark in coasts if (sides := sides_of(mark.id)) and any(sides)]
    if not made:
        return None
    first, (land, water) = made[0]
    is_water = names_water(ground, first.id, land, water)
    area = water if is_water else land
    # An island with its lighthouse is an island, but a town drawn beside its pond is a town.
    if len(stamps := _stamps_of(first)) and not inside(area, stamps).any():
        return None
    if len(made) > 1:
        area = only_area(shapely.union_all([sides[is_water] for _, sides in made]))
    part = between_shores(ground, area)
    region = Region(part or area, "water", "sea") if is_water else Region(part or area, "land", "ink")
    return region._replace(is_part=part is not None)


def _stamps_of(mark: Mark) -> Points:
    stamps = [stroke for stroke in mark.strokes[:_MOST_STROKES] if stroke.pen == "stamp"]
    return centres(stamp_boxes(stamps)) if stamps else np.empty(0, np.complex128)


def _with_claims(named: dict[int, Region]) -> dict[int, Region]:
    """Tells each land of the realms and lesser lands on it, and each water of the lesser waters in it."""
    regions = list(named.values())
    tree = shapely.STRtree([region.area for region in regions])

    def claims(region: Region, other: Region) -> bool:
        if other.role == "realm":
            return region.role == "land"
        return other.role == region.role and other.area.area < region.area.area

    def with_claims(region: Region) -> Region:
        shapely.prepare(region.area)
        near = [regions[n] for n in sorted(tree.query(region.area).tolist())]
        near = [other for other in near if claims(region, other) and region.area.intersects(other.area)]
        return region._replace(claimed=tuple(other.area for other in near))

    return {place: with_claims(region) for place, region in named.items()}
