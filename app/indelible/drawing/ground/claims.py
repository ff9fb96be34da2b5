"""The land that one border claims, and what that leaves of the realms round it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import (
    NOWHERE,
    box_of,
    enclosed,
    grown,
    inside,
    line_of,
    only_area,
    points_of,
    polygons_in,
    within,
)
from indelible.drawing.geometry.curves import respaced, smoothed
from indelible.drawing.geometry.lines import Points, rows, thinned
from indelible.drawing.ground.dividing import anchor, sides
from indelible.drawing.ground.shoreline import gap_share, hand_path, is_tangled, roughened, size_of, without_overshoot
from indelible.drawing.ground.waters import Waters
from indelible.drawing.pens.exact import exact_area, exact_lines
from indelible.world.marks import MAX_TERRAIN, Kind
from indelible.world.stroke import Box, Stroke

STEP = 4.0
# The widest gap that closes a border into a loop, as a share of its size.
_WIDEST_GAP = 0.3
_SMALLEST = 30.0
# How far to either side a corner is rounded among the stars.
_SWEEP = 180.0
# No hand traces a frontier or a shore exactly. A strip beside a claim that is under twice this wide goes with it.
_SLIVER = 52.0
# An open border is only a line unless this share of it bounds the land that it cuts off.
_BOUNDING = 0.6


@dataclass(frozen=True, eq=False)
class Holding:
    """What a realm holds, which may run out to sea, and where its frontier used to run. It compares by identity."""

    area: BaseGeometry = NOWHERE
    old_frontier: BaseGeometry = NOWHERE


NOTHING = Holding()


@lru_cache(MAX_TERRAIN + 100)
def line_of_border(stroke: Stroke, kind: Kind) -> Points:
    """A border's line: ruled straight in a city, in sweeping curves among the stars, and roughened elsewhere."""
    if stroke.exact:
        return exact_lines(stroke)[0]
    at, size = hand_path(stroke, STEP), size_of(stroke)
    if is_tangled(at):
        return at
    ring = without_overshoot(at)
    if closed := gap_share(ring) < _WIDEST_GAP:
        at = np.append(ring, ring[0])
    if kind in ("stars", "city"):
        at = respaced(points_of(shapely.simplify(line_of(at), 22 * size, preserve_topology=False)), STEP)
        return _swept(at, _SWEEP * size, closed) if kind == "stars" else at
    at = smoothed(roughened(at, stroke.seed, "village", 0.8 * size, closed=closed), 2, closed=closed)
    return np.append(at[:-1], at[0]) if closed else at


def _swept(at: Points, sweep: float, closed: bool) -> Points:
    """Turns a line's corners into curves about `sweep` long, or shorter on a short line."""
    spread = min(sweep / STEP, len(at) / 20)
    soft = smoothed(at, spread, closed=closed)
    # Blurring shrinks a loop. Adding back what a second blur takes keeps what was ringed inside it.
    at = 2 * soft - smoothed(soft, spread, closed=closed)
    return np.append(at[:-1], at[0]) if closed else at


@lru_cache(MAX_TERRAIN + 100)
def inside_of(loop: Stroke, kind: Kind) -> Holding:
    return Holding(only_area(enclosed(_thinned(line_of_border(loop, kind))), _SMALLEST))


@lru_cache(MAX_TERRAIN + 100)
def exactly(border: Stroke, sheet: Box) -> Holding:
    return Holding(exact_area(border, sheet))


@lru_cache(MAX_TERRAIN + 100)
def cut_off_by(
    border: Stroke, window: Box, waters: Waters, held: tuple[Holding, ...], own: Holding, lines: tuple[Stroke, ...]
) -> Holding | None:
    """The land on one side of an open border, as far as the shores, frontiers, `lines` and edges that it meets.

    Only what lies in the window is looked at. None means that the land runs on past it.
    """
    drawn = at = line_of_border(border, waters.kind)
    water, areas = waters.area_in(window.grown(10)), [holding.area for holding in held]
    whole = [area.boundary for area in (water, *areas) if area]
    whole += [line_of(_thinned(line_of_border(line, waters.kind))) for line in lines]
    edges = [edge for edge in shapely.clip_by_rect(whole, *window.grown(5)) if edge]
    for _ in range(2):
        at = at[::-1]
        if (end := anchor(at, shapely.GeometryCollection(edges), waters.sheet)) is not None and end != at[-1]:
            at = np.concatenate([at, respaced(np.array([at[-1], end]), STEP)[1:]])
    frame, sheet = shapely.box(*window), shapely.box(*waters.sheet)
    rim = frame.boundary - shapely.box(*waters.bounds).boundary

    def drawbacks(side: BaseGeometry) -> tuple[float, ...]:
        """A realm grows outward from what it has. A new one takes the unclaimed side, or else the smaller."""
        counted = [own.area] if own.area else areas
        taken = sum((side & area).area for area in counted) > side.area / 2
        return taken, bool(own.area) and not side.dwithin(own.area, 1), side.intersects(rim), (side & sheet).area

    area = min((only_area(side - water, _SMALLEST) for side in sides(_thinned(at), edges, frame)), key=drawbacks)
    if area.intersects(rim):
        return None
    ashore = drawn[~waters.is_wet(drawn)]
    length = STEP * len(ashore)
    # A line that runs along a shore or an edge is not meant to found a realm on the strip between them.
    if not (area and length) or (not own.area and (area & sheet).area < length * min(2 * _SLIVER, length / 5)):
        return NOTHING
    # What overshoots into the realm's own land is not wasted.
    bounded = grown(shapely.GeometryCollection([area, own.area]), 8)
    return Holding(area) if inside(bounded, ashore).mean() > _BOUNDING else NOTHING


@lru_cache(MAX_TERRAIN + 100)
def shared_out(
    claim: Holding, own: Holding, others: tuple[Holding, ...], waters: Waters, exact: bool
) -> tuple[Holding, tuple[Holding, ...]]:
    """A realm's holding once it has a claim too, and what the others are left with."""
    gained = claim.area if exact else _with_slivers(claim.area, [own.area, *(other.area for other in others)], waters)
    if waters.kind == "stars" and own.area and claim.area and not exact:
        gained = only_area(shapely.union_all([gained, *_fillets(claim.area, own.area, others)]))
    kept = _after_losing(own, gained)
    whole = only_area(own.area | gained) if own.area else gained
    return Holding(whole, kept.old_frontier), tuple(_after_losing(other, gained) for other in others)


@lru_cache(MAX_TERRAIN + 100)
def ended(holding: Holding) -> Holding:
    return Holding(old_frontier=holding.area.boundary) if holding.area else holding


def _after_losing(holding: Holding, lost: BaseGeometry) -> Holding:
    area, old = holding.area, holding.old_frontier
    shapely.prepare(lost)
    # Only the latest change shows anywhere, or much-traded land would be all ghosts.
    covered, meets = lost.intersects(old), lost.intersects(area)
    old = old - lost if covered else old
    if meets:
        lines = shapely.get_parts([old, area.boundary & lost])
        area, old = only_area(area - lost, _SMALLEST), shapely.MultiLineString(list(lines[shapely.length(lines) > 0]))
    return Holding(area, old) if covered or meets else holding


def reach_of(claim: BaseGeometry) -> Box:
    """The box outside which a claim affects no land, and no land affects it."""
    return box_of(claim).grown(5.5 * _half_sliver(claim) + 10)


def _half_sliver(claim: BaseGeometry) -> float:
    return float(min(_SLIVER, 0.05 * claim.area**0.5))


def _with_slivers(claim: BaseGeometry, held: list[BaseGeometry], waters: Waters) -> BaseGeometry:
    """A claim, with the thin strips of land that it would leave between itself and a shore or a frontier."""
    half, window = _half_sliver(claim), reach_of(claim)
    around = shapely.buffer(claim.simplify(2), 3.4 * half, quad_segs=2)
    shapely.prepare(around)
    water, held = waters.area_in(window), [area for area in held if around.intersects(area)]
    if not (held or around.intersects(water)):
        return claim
    frontiers = [shapely.clip_by_rect(area.boundary, *window) for area in held]
    blocked = shapely.simplify(shapely.GeometryCollection([claim, water, *frontiers]), 1.5, preserve_topology=False)
    open_ground = shapely.box(*window) - shapely.buffer(blocked, half, quad_segs=2)
    # Where a strip of unclaimed land widens a little, it must leave no pocket.
    wide = [part for part in polygons_in(open_ground) if part.buffer(-0.6 * half, 1) or any(map(part.intersects, held))]
    thick = shapely.buffer(shapely.MultiPolygon(wide), half + 1.5, quad_segs=4)
    thin = around - thick
    # A neighbour that the claim does not even touch loses nothing, however narrow it is.
    for shape in claim, water, *(area for area in held if not area.intersects(claim)):
        thin = only_area(thin - shape)
    beside = [part for part in polygons_in(thin) if part.dwithin(claim, 0.5)]
    # The corners of wider land are thin too, and stay with it.
    slivers = [part for part in beside if part.area > 1.5 * half**2 or not part.dwithin(thick, 0.5)]
    return only_area(shapely.union_all([claim, *shapely.buffer(slivers, 4, quad_segs=1)])) if slivers else claim


def _fillets(claim: BaseGeometry, own: BaseGeometry, others: tuple[Holding, ...]) -> list[BaseGeometry]:
    """The unclaimed space that rounds off the notches where a claim joins its realm."""
    radius = 2.4 * _half_sliver(claim)
    both = only_area(claim | own)
    notches = shapely.buffer(shapely.buffer(both, radius), -radius) - shapely.buffer(both, 0.5)
    joining = [part for part in polygons_in(notches) if part.dwithin(claim, 1) and part.dwithin(own, 1)]
    near = within(shapely.union_all(shapely.buffer(joining, 1.5, quad_segs=1)), reach_of(claim)) if joining else NOWHERE
    for other in others:
        near = only_area(near - other.area)
    return list(polygons_in(near))


def _thinned(at: Points) -> Points:
    return thinned(rows(at), 0.3).at
