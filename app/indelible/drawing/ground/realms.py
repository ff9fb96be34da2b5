"""Realms: the land that a border cuts off, with the shores, borders and edges that it meets."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import NOWHERE, enclosed, grown, inside, line_of, only_area, points_of, rings_of
from indelible.drawing.geometry.curves import respaced, smoothed, where
from indelible.drawing.geometry.lines import Points, joined, rows, thinned, travelled
from indelible.drawing.ground.dividing import anchor, sides
from indelible.drawing.ground.shoreline import gap_share, hand_path, is_tangled, roughened, size_of, without_overshoot
from indelible.drawing.ground.waters import Waters
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.style import MapStyle
from indelible.world.marks import Kind
from indelible.world.stroke import Ink, Stroke

_HUES: tuple[Ink, ...] = ("rust", "plum", "gold", "moss", "sea", "earth")
# How far in from a realm's edge each layer of colour reaches.
_BANDS = (9, 22, 42, 70)
_STEP = 4.0
# The widest gap that closes a border into a loop, as a share of its size.
_WIDEST_GAP = 0.3
_serials = count()


class Realm(NamedTuple):
    line: Points
    area: BaseGeometry
    ink: Ink
    serial: int


class Realms:
    """The realms after some borders. It compares by identity, so it is cheap as a cache key."""

    def __init__(self, waters: Waters, realms: tuple[Realm, ...] = ()) -> None:
        self.waters, self.realms = waters, realms


@lru_cache(4)
def no_realms(waters: Waters) -> Realms:
    return Realms(waters)


@lru_cache(512)
def line_of_border(stroke: Stroke, kind: Kind) -> Points:
    """A border's line: ruled straight among the stars and in a city, and roughened elsewhere."""
    at, size = hand_path(stroke, _STEP), size_of(stroke)
    if is_tangled(at):
        return at
    ring = without_overshoot(at)
    if closed := gap_share(ring) < _WIDEST_GAP:
        at = np.append(ring, ring[0])
    if kind in ("stars", "city"):
        return respaced(points_of(shapely.simplify(line_of(at), 22 * size, preserve_topology=False)), _STEP)
    at = smoothed(roughened(at, stroke.seed, "village", 0.8 * size, closed=closed), 2, closed=closed)
    return np.append(at[:-1], at[0]) if closed else at


@lru_cache(160)
def with_border(before: Realms, stroke: Stroke) -> Realms:
    """Adds a border's realm, which is its smaller or unclaimed side, and takes that land from older realms."""
    waters = before.waters
    at, area = line_of_border(stroke, waters.kind), NOWHERE
    near = [realm for realm in before.realms if not realm.area.is_empty]
    if at[0] == at[-1]:
        area = enclosed(at) if not is_tangled(at) else NOWHERE
        # A loop that is all at sea claims the sea.
        area = area.difference(waters.area) if not waters.area.contains(area) else area
    elif not is_tangled(at):
        borders = [line_of(thinned(rows(realm.line), 0.2).at) for realm in before.realms]
        edges = shapely.GeometryCollection([waters.edge, *borders] if waters.edge else borders)
        for _ in range(2):
            at = at[::-1]
            if (end := anchor(at, edges, waters.sheet)) is not None and end != at[-1]:
                at = np.concatenate([at, respaced(np.array([at[-1], end]), _STEP)[1:]])
        both = sides(thinned(rows(at), 0.2).at, [waters.edge, *borders], waters.bounds)
        left, right = (only_area(side.difference(waters.area)) for side in both)
        held = shapely.union_all([realm.area for realm in near])
        sheet = shapely.box(*waters.sheet)
        area = min(left, right, key=lambda side: (side.intersection(held).area > side.area / 2, (side & sheet).area))
    area = only_area(area, 30)
    taken = {realm.ink for realm in near if realm.area.dwithin(area if area else line_of(at), 30)}
    ink = stroke.ink
    # The pen's own colour gives way to a neighbour's. One that a player chose does not.
    if ink in ("ink", "rust"):
        used = [realm.ink for realm in near]
        ink = min(_HUES, key=lambda hue: (hue in taken, used.count(hue) + (hue in ("sea", "earth"))))
    kept = [_without(realm, area) for realm in before.realms]
    return Realms(waters, (*kept, Realm(at, area, ink, next(_serials))))


def _without(realm: Realm, taken: BaseGeometry) -> Realm:
    if not realm.area.intersects(taken):
        return realm
    return realm._replace(area=only_area(realm.area.difference(taken), 30), serial=next(_serials))


def tint_coats(realm: Realm, style: MapStyle) -> Iterator[Coat]:
    """Draws a realm's tint, thin in the middle and strong along the edge."""
    area = shapely.simplify(realm.area, 0.8)
    edge = rings_of(area)
    yield coat(edge, style.paint("realm", realm.ink), "region", faint=True)
    reached = 0.0
    for reach, paint in zip(_BANDS, style.paint("realm_edge", realm.ink).layers, strict=True):
        area, reached = grown(area, reached - reach), reach
        yield coat(joined([edge, rings_of(area)]), paint, "region", faint=True)


def border_coats(stroke: Stroke, at: Points, ink: Ink, water: BaseGeometry, style: MapStyle) -> Iterator[Coat]:
    """Draws a border's dashes and dots, which stop at the shore unless it is all at sea."""
    size, distance = size_of(stroke), travelled(at)
    dry = ~inside(water, at)
    dry |= not dry.any()
    period = max(44 * size, distance[-1] / 1_500)
    starts = np.arange(0, distance[-1], period)
    starts = starts[np.interp(starts + 0.3 * period, distance, dry) > 0.5]
    share = 0.72 if style.kind == "stars" else 0.5
    dashes = np.interp(starts[:, None] + np.linspace(0, share * period, 4), distance, at)
    dots = np.interp(starts + 0.75 * period, distance, at)[: 0 if style.kind == "stars" else None]
    band, line = style.paint("border_band", ink), style.paint("border", ink)
    yield coat(where(rows(at, band.weight * size), dry), band)
    yield coat(joined([rows(dashes, line.weight * size), rows(dots[:, None], 2.6 * size)]), line)
