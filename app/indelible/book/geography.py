"""Where each named place lies, by the ground: in which realm, on which land, and beside which river or road."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.book.gazetteer import LANDS, GazetteerEntry
from indelible.drawing.catalogue import DISASTERS
from indelible.drawing.geometry.areas import line_of
from indelible.drawing.geometry.lines import Points, pairs
from indelible.drawing.ground.ground import Ground
from indelible.worker import checkpoint

# An area is a wood, a district, a lake or the like.
Role = Literal["realm", "land", "area"]

_WAYS = frozenset({"river", "canal", "road", "path", "street", "avenue", "rail", "lane"})
# In map units: how far outside a shore a port may be drawn, how near a way a place is on it, and a frontier's width.
_OFFSHORE, _BESIDE, _FRONTIER = 45.0, 50.0, 25.0
# A large place lies in each region that has this share of it.
_LEAST_SHARE = 0.3
_MOST_WAYS = 3


class Region(NamedTuple):
    place: int
    role: Role
    shape: BaseGeometry


@dataclass
class Whereabouts:
    """The places that one lies in or beside, each by the number of its first Mark."""

    # Each list begins with the one that has most of it.
    within: defaultdict[Role, list[int]] = field(default_factory=lambda: defaultdict(list))
    ways: list[int] = field(default_factory=list)

    def first(self, role: Role) -> int | None:
        return next(iter(self.within[role]), None)


class Geography:
    def __init__(self, ground: Ground, places: Mapping[int, GazetteerEntry]) -> None:
        self._places = [place for place in places.values() if place.named and place.state != "gone"]
        self.regions = {region.place: region for place in self._places if (region := _region_of(ground, place))}
        self.has_realms = any(region.role == "realm" for region in self.regions.values())
        self.of: defaultdict[int, Whereabouts] = defaultdict(Whereabouts)
        # By region or way, the places in it or on it.
        self.holds: defaultdict[int, list[int]] = defaultdict(list)
        self._regions = list(self.regions.values())
        self._tree = shapely.STRtree([region.shape for region in self._regions])
        for place in self._places:
            self._locate(place)
            checkpoint()
        self._find_ways()

    def neighbours(self, place: int) -> list[int]:
        """The regions of the same role that touch this one."""
        own = self.regions[place]
        near = (self._regions[n] for n in sorted(self._tree.query(own.shape, "dwithin", _FRONTIER).tolist()))
        return [other.place for other in near if other.role == own.role and other is not own]

    def _locate(self, place: GazetteerEntry) -> None:
        own = self.regions.get(place.id)
        points = np.asarray(shapely.points(pairs(_spread_over(place, own))))
        counts = Counter(self._tree.query(points, "intersects")[1].tolist())
        if place.footprint.small:
            # A port is drawn on the shore, and a town on a frontier. Each goes to the nearest of its sort.
            near = self._tree.query(points[0], "dwithin", _OFFSHORE).tolist()
            for role in {"realm", "land"} - {self._regions[n].role for n in counts}:
                apart = {n: self._regions[n].shape.distance(points[0]) for n in near if self._regions[n].role == role}
                counts.update(sorted(apart, key=apart.__getitem__)[:1])
        for number in sorted(counts, key=lambda n: (-counts[n], self._regions[n].shape.area, n)):
            region = self._regions[number]
            if counts[number] >= _LEAST_SHARE * len(points) and _can_hold(region, own):
                self.of[place.id].within[region.role].append(region.place)
                self.holds[region.place].append(place.id)

    def _find_ways(self) -> None:
        ways = [
            (place.id, line_of(line)) for place in self._places if _is_a_way(place) for line in place.footprint.lines
        ]
        tree = shapely.STRtree([line for _, line in ways])
        for place in (place for place in self._places if place.footprint.small and not _is_a_way(place)):
            box, middle = place.footprint.box, shapely.Point(place.heart.real, place.heart.imag)
            near = tree.query(middle, "dwithin", _BESIDE + max(box.width, box.height) / 2).tolist()
            nearest = dict.fromkeys(ways[n][0] for n in sorted(near, key=lambda n: (ways[n][1].distance(middle), n)))
            self.of[place.id].ways = list(nearest)[:_MOST_WAYS]
            for way in self.of[place.id].ways:
                self.holds[way].append(place.id)
            checkpoint()


def _pens_of(place: GazetteerEntry) -> set[str]:
    return {stroke.pen for mark in place.marks for stroke in mark.strokes}


def _is_a_way(place: GazetteerEntry) -> bool:
    return bool(_pens_of(place) & _WAYS) and not place.footprint.discs


def _region_of(ground: Ground, place: GazetteerEntry) -> Region | None:
    if (realm := ground.realms.of(place.id)) and realm.holding.area:
        return Region(place.id, "realm", realm.holding.area)
    if realm or _pens_of(place) & DISASTERS:
        return None
    shapes = [shape for mark in place.marks if (shape := ground.area_of(mark.id))]
    return Region(place.id, "land" if place.kind in LANDS else "area", shapely.union_all(shapes)) if shapes else None


def _spread_over(place: GazetteerEntry, own: Region | None) -> Points:
    """A few points that stand for a place."""
    if place.footprint.small:
        return np.array([place.heart])
    if not own:
        return place.footprint.samples()
    left, top, right, bottom = own.shape.bounds
    grid = (np.linspace(left, right, 9)[1:-1] + 1j * np.linspace(top, bottom, 9)[1:-1, None]).ravel()
    inside = grid[shapely.contains_xy(own.shape, grid.real, grid.imag)]
    return inside if len(inside) else np.array([place.heart])


def _can_hold(region: Region, own: Region | None) -> bool:
    """A realm is in no other realm and no wood, and otherwise the larger holds the smaller."""
    if own is None or region is own:
        return own is None
    if own.role == "realm":
        return region.role == "land"
    return (region.role == "realm" and own.role == "area") or bool(region.shape.area > own.shape.area)
