"""A land or a realm as it was before its later lakes, so that a new lake changes no earlier choice of position."""

from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import polygons_in
from indelible.drawing.labels.interior import Region

# Each lake has the lands round it surveyed again, so only the latest few are told apart from the land's own shape.
MOST_LAKES = 6


class Lake(NamedTuple):
    """The Mark that made some water, and a point in that water."""

    mark: int
    point: shapely.Point


def without(region: Region, lakes: list[Lake]) -> Region:
    """A land or a realm with these lakes filled in, or the same region if none of them is in it."""
    if region.role == "water" or not lakes or (area := _filled(region.area, lakes)) is region.area:
        return region
    return region._replace(area=area, claimed=tuple(_filled(part, lakes) for part in region.claimed))


def _filled(area: BaseGeometry, lakes: list[Lake]) -> BaseGeometry:
    parts, points = polygons_in(area), [lake.point for lake in lakes]
    holes = [[ring for ring in part.interiors if not _surrounds(ring, points)] for part in parts]
    if all(len(kept) == len(part.interiors) for part, kept in zip(parts, holes, strict=True)):
        return area
    filled = [shapely.Polygon(part.exterior, kept) for part, kept in zip(parts, holes, strict=True)]
    # An island in a lake overlaps the land that fills the lake.
    return filled[0] if len(filled) == 1 else shapely.union_all(filled)


def _surrounds(ring: shapely.LinearRing, points: list[shapely.Point]) -> bool:
    return bool(shapely.contains(shapely.Polygon(ring), points).any())
