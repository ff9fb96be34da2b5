"""Gives each settlement its houses or its streets when a world is seen closer."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from indelible.drawing.catalogue import FILLING, TOWNS, WATER_PENS, pen_info
from indelible.drawing.closer.fates import Fates
from indelible.drawing.geometry.areas import line_of, polygons_in
from indelible.drawing.geometry.lines import Points, pairs, split_rings, to_points
from indelible.drawing.geometry.noise import hashed_random
from indelible.drawing.ranks import outgrown_in
from indelible.drawing.stamps import stamped, usual_size
from indelible.worker import checkpoint
from indelible.world.marks import FIRST_SHEET, Kind, Mark
from indelible.world.places import Places
from indelible.world.stroke import Stroke, pack

# How many houses each stamp of a settlement stands for.
_HOUSES = {
    "hamlet": 3, "village": 7, "town": 12, "city": 16, "capital": 20,
    "houses": 7, "shanties": 7, "skyline": 12, "castle": 5, "palace": 5, "farm": 2,
}  # fmt: skip
_BUILDINGS = ("cottage", "house", "cottage", "barn", "hut", "house", "cottage", "log-cabin")
# These are drawings of several houses, which would look tiny among the new ones.
_CENTRES = {"hamlet": "well", "village": "well", "houses": "well", "shanties": "campfire"}
# A house's width, as a share of its usual, and the room that it needs round its middle, in map units.
_SIZE, _ROOM = 0.85, 80.0
# Where houses are tried: points spread evenly over a disc, the nearest first.
_LOTS = 62 * np.sqrt(np.arange(150)) * np.exp(2.399963j * np.arange(150))
# A city's district has this radius times the square root of its number of houses.
_DISTRICT_REACH = 190.0
# With less land than this for its streets, a town stays a stamp.
_LEAST_DISTRICT = 160.0**2
# Houses may stand within these.
_OPEN_GROUND = frozenset({"wash", "ruin", *WATER_PENS})


def built_up(marks: Sequence[Mark], fates: Fates, kind: Kind) -> dict[int, Mark]:
    """The Marks that have a settlement, by number, with houses on a village or streets on a city.

    What is added shares the stamp's fate, so a drowned town has drowned streets. One drawn at sea stays a stamp.
    """
    if kind not in ("village", "city"):
        return {}
    taken = [_footprint(stroke) for mark in marks for stroke in mark.strokes if stroke.pen not in _OPEN_GROUND]
    built, outgrown = {}, outgrown_in(Places(marks))
    for mark in marks:
        own: list[Stroke] = []
        added: list[Stroke] = []
        for stroke in mark.strokes:
            new: list[Stroke] = []
            if stroke.stamp in _HOUSES and fates.is_ashore(mark.id, at := to_points(stroke.points)[0]):
                room, land = fates.alike(mark.id, at), fates.land_under(mark.id)
                new = _district(stroke, room, land) if kind == "city" else list(_houses(stroke, room & land, taken))
                checkpoint()
            if not new:
                own.append(stroke)
            elif stroke not in outgrown.get(mark.id, ()):
                own += _centre(stroke, kind)
            added += new
        if added:
            built[mark.id] = replace(mark, strokes=(*own, *added))
    return built


def _centre(stamp: Stroke, kind: Kind) -> list[Stroke]:
    """What is left of a settlement's stamp: on a city only a building, and on a village a well for several houses."""
    if kind == "city":
        return [] if stamp.stamp in TOWNS else [stamp]
    if id := _CENTRES.get(stamp.stamp):
        at = to_points(stamp.points)[0]
        return [stamped(id, at.real, at.imag, usual_size(id, "village"), stamp.ink)]
    return [stamp]


def _footprint(stroke: Stroke) -> BaseGeometry:
    """The area of a stroke that houses keep off."""
    at = to_points(stroke.points)
    if stroke.pen == "stamp":
        return shapely.Point(at[0].real, at[0].imag).buffer(abs(at[1] - at[0]), 3)
    line = shapely.GeometryCollection([line_of(ring) for ring in split_rings(at, stroke.rings)])
    return line.convex_hull if stroke.pen in (*FILLING, "ridge") else line.buffer(4 * stroke.width, 2)


def _jitter(stamp: Stroke, count: int) -> Points:
    """Random offsets of up to 0.5 each way, seeded by the stamp's position so that a village never reshuffles."""
    keys, seed = np.arange(count), int(abs(to_points(stamp.points)[0]))
    return hashed_random(seed, keys) + 1j * hashed_random(seed + 1, keys) - (0.5 + 0.5j)


def _houses(stamp: Stroke, room: BaseGeometry, taken: list[BaseGeometry]) -> Iterator[Stroke]:
    """Stamps a settlement's houses on the nearest free lots, and adds each to `taken`."""
    lots = to_points(stamp.points)[0] + _LOTS.real + 0.75j * _LOTS.imag + 60 * _jitter(stamp, len(_LOTS))
    inner, count = room.buffer(-_ROOM, 2) & shapely.box(*FIRST_SHEET.grown(-1.5 * _ROOM)), 0
    for lot in map(shapely.Point, pairs(lots)):
        if count < _HOUSES[stamp.stamp] and inner.contains(lot) and not shapely.dwithin(taken, lot, _ROOM).any():
            id = _BUILDINGS[count % len(_BUILDINGS)]
            house = stamped(id, lot.x, lot.y, _SIZE * usual_size(id, "village"), stamp.ink)
            taken.append(_footprint(house))
            count += 1
            yield house


def _district(stamp: Stroke, room: BaseGeometry, land: BaseGeometry) -> list[Stroke]:
    """A loop of old town round a settlement's stamp, if there is land enough."""
    reach = _DISTRICT_REACH * np.sqrt(_HOUSES[stamp.stamp]) * (1 + 0.35 * _jitter(stamp, 9).real)
    around = reach * np.exp(2j * np.pi * np.arange(9) / 9)
    corners = to_points(stamp.points)[0] + around.real + 0.75j * around.imag
    parts = polygons_in(shapely.Polygon(pairs(corners)) & room & land)
    area = min(parts, key=shapely.Point(stamp.points[0, :2]).distance, default=None)
    if area is None or area.area < _LEAST_DISTRICT:
        return []
    edge = shapely.get_coordinates(area.exterior.simplify(3).segmentize(24))
    seed = int(abs(corners[0]))
    return [Stroke(pack(edge), pen_info("oldtown", "city").ink, pen="oldtown", seed=seed)]
