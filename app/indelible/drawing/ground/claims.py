"""The land that one border claims, and what that leaves of the realms round it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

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
    valid,
    within,
)
from indelible.drawing.geometry.curves import respaced, smoothed
from indelible.drawing.geometry.lines import Points, rows, thinned
from indelible.drawing.ground.dividing import anchor, sides
from indelible.drawing.ground.plots import Exchange, Plot, meeting, not_within, shapes_of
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
# With more plots than this along a claim's edge, no strip is looked for. The narrow plots go with it whole.
_CROWD = 12
# An open border is only a line unless this share of it bounds the land that it cuts off.
_BOUNDING = 0.6
# Shapes this close are taken to touch.
_HAIR = 0.1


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


@lru_cache(256)
def _edge_of(border: Stroke, kind: Kind) -> BaseGeometry:
    return line_of(_thinned(line_of_border(border, kind)))


@lru_cache(MAX_TERRAIN + 100)
def exactly(border: Stroke, sheet: Box) -> Holding:
    return Holding(exact_area(border, sheet))


@lru_cache(MAX_TERRAIN + 100)
def cut_off_by(
    border: Stroke, window: Box, waters: Waters, land: tuple[Plot, ...], grows: int | None, lines: tuple[Stroke, ...]
) -> Holding | None:
    """The land on one side of an open border, as far as the shores, frontiers, `lines` and edges that it meets.

    `grows` is the border's place, if that has land already. Only what lies in the window is looked at. None
    means that the land runs on past it.
    """
    drawn = at = line_of_border(border, waters.kind)
    water, own = waters.area_in(window.grown(10)), [plot for plot in land if plot.place == grows]
    others = [_edge_of(line, waters.kind) for line in lines]

    def edges_among(plots: Sequence[Plot]) -> list[BaseGeometry]:
        whole = [area.boundary for area in (water, *shapes_of(plots)) if area]
        return [edge for edge in shapely.clip_by_rect([*whole, *others], *window.grown(5)) if edge]

    edges = edges_among(land)
    for _ in range(2):
        at = at[::-1]
        if (end := anchor(at, shapely.GeometryCollection(edges), waters.sheet)) is not None and end != at[-1]:
            at = np.concatenate([at, respaced(np.array([at[-1], end]), STEP)[1:]])
    frame, sheet = shapely.box(*window), shapely.box(*waters.sheet)
    rim = frame.boundary - shapely.box(*waters.bounds).boundary
    line = line_of(at := _thinned(at))
    crossed = meeting(line, land, _HAIR)
    # Only unclaimed land is bounded by plots that the line does not cross.
    if all_claimed := reduce(shapely.difference, shapes_of(crossed), line & frame).length < _HAIR:
        edges = edges_among(crossed)

    def drawbacks(side: BaseGeometry) -> tuple[float, ...]:
        """A realm grows outward from what it has. A new one takes the unclaimed side, or else the smaller."""
        held = (plot.shape for plot in crossed if not grows or plot.place == grows)
        taken = side.area if all_claimed and not grows else sum((side & shape).area for shape in held)
        apart = bool(grows) and not meeting(side, own, 1)
        return taken > side.area / 2, apart, side.intersects(rim), (side & sheet).area

    area = min((only_area(side - water, _SMALLEST) for side in sides(at, edges, frame)), key=drawbacks)
    if (area := valid(area)).intersects(rim):
        return None
    ashore = drawn[~waters.is_wet(drawn)]
    length = STEP * len(ashore)
    # A line that runs along a shore or an edge is not meant to found a realm on the strip between them.
    if not (area and length) or (not grows and (area & sheet).area < length * min(2 * _SLIVER, length / 5)):
        return NOTHING
    # What overshoots into the realm's own land is not wasted.
    overshot = shapes_of(meeting(line, own, 10))
    bounded = grown(shapely.GeometryCollection([area, *overshot]), 8)
    return Holding(area) if inside(bounded, ashore).mean() > _BOUNDING else NOTHING


@lru_cache(MAX_TERRAIN + 100)
def shared_out(
    claim: Holding, place: int, land: tuple[Plot, ...], old_frontiers: tuple[Plot, ...], waters: Waters, exact: bool
) -> tuple[Exchange, Exchange]:
    """How the land and the old frontiers near a claim change when a place makes it."""
    gained = claim.area if exact else _gained_by(claim.area, place, land, waters)
    met = meeting(gained, land)
    own = shapes_of(plot for plot in met if plot.place == place)
    # Each cut leaves a point behind on a straight edge, such as the map's own, and these would pile up.
    whole = shapely.simplify(shapely.union_all([*own, gained]), 0, preserve_topology=False) if own.size else gained
    held = [Plot(place, part) for part in polygons_in(valid(whole))]
    held += [
        Plot(plot.place, part)
        for plot in not_within(gained, met)
        if plot.place != place
        for part in polygons_in(valid(plot.shape - gained))
        if part.area > _SMALLEST
    ]
    # Only the latest change shows anywhere, or much-traded land would be all ghosts.
    covered = meeting(gained, old_frontiers)
    lines = [(plot.place, plot.shape - gained) for plot in not_within(gained, covered)]
    lines += [(plot.place, plot.shape.boundary & gained) for plot in met]
    ghosts = [Plot(owner, shapely.line_merge(line)) for owner, line in lines if line.length > STEP]
    return Exchange(met, held), Exchange(covered, ghosts)


def _gained_by(claim: BaseGeometry, place: int, land: Sequence[Plot], waters: Waters) -> BaseGeometry:
    """A claim that a hand drew, with the strips, notches and scraps that go with it."""
    gained = valid(_with_slivers(claim, land, waters))
    if waters.kind == "stars" and any(plot.place == place for plot in land):
        gained = valid(only_area(shapely.union_all([gained, *_fillets(claim, place, land)])))
    gained = _with_specks(gained, claim, place, land, waters)
    # No open border reaches past the bounds, so scraps there would pile up for ever.
    box = box_of(gained)
    return gained if box.clipped(waters.bounds) == box else within(gained, waters.bounds)


@lru_cache(MAX_TERRAIN + 100)
def outlines_of(land: tuple[Plot, ...]) -> list[Plot]:
    """The old frontiers that some land leaves when its realm ends."""
    return [Plot(plot.place, plot.shape.boundary) for plot in land]


@lru_cache(MAX_TERRAIN + 100)
def holding_of(land: tuple[Plot, ...], old_frontiers: tuple[Plot, ...]) -> Holding:
    """One place's plots, put together."""
    lines = shapely.MultiLineString(list(shapely.get_parts(shapes_of(old_frontiers))))
    return Holding(_area_of(land), lines) if land or old_frontiers else NOTHING


def _area_of(land: Sequence[Plot]) -> BaseGeometry:
    # Plots that were cut one by one can overlap by a rounding error.
    return land[0].shape if len(land) == 1 else valid(shapely.MultiPolygon(list(shapes_of(land))))


def reach_of(claim: BaseGeometry) -> Box:
    """The box outside which a claim affects no land, and no land affects it."""
    return box_of(claim).grown(_reach(claim))


def _reach(claim: BaseGeometry) -> float:
    return 5.5 * _half_sliver(claim) + 10


def _half_sliver(claim: BaseGeometry) -> float:
    return float(min(_SLIVER, 0.05 * claim.area**0.5))


def _with_slivers(claim: BaseGeometry, land: Sequence[Plot], waters: Waters) -> BaseGeometry:
    """A claim, with the thin strips of land that it would leave between itself and a shore or a frontier."""
    half, window = _half_sliver(claim), reach_of(claim)
    around = shapely.buffer(claim.simplify(2), 3.4 * half, quad_segs=2)
    water, nearby = waters.area_in(window), meeting(around, land)
    if not (nearby or around.intersects(water)):
        return claim
    if len(along := not_within(claim, nearby)) > _CROWD:
        scraps = [plot.shape for plot in meeting(claim, along, _HAIR) if plot.shape.area < half * plot.shape.length / 2]
        return _joined(claim, scraps)
    neighbours = {plot.place for plot in nearby}
    near = not_within(claim, meeting(claim, land, _reach(claim)))
    held = shapes_of(plot for plot in near if plot.place in neighbours)
    frontiers = shapely.clip_by_rect(shapely.boundary(held), *window)
    blocked = shapely.simplify([claim, water, *frontiers], 1.5, preserve_topology=False)
    # Buffering them as one collection takes longer, and more so the more of them there are.
    open_ground = shapely.box(*window) - shapely.union_all(shapely.buffer(blocked, half, quad_segs=2))
    # Where a strip of unclaimed land widens a little, it must leave no pocket.
    wide = [
        part for part in polygons_in(open_ground) if shapely.intersects(held, part).any() or part.buffer(-0.6 * half, 1)
    ]
    thick = shapely.buffer(shapely.MultiPolygon(wide), half + 1.5, quad_segs=4)
    thin = around - thick
    # A neighbour that the claim does not even touch loses nothing, however narrow it is.
    touched = {plot.place for plot in meeting(claim, land)}
    for shape in claim, water, *(plot.shape for plot in nearby if plot.place not in touched):
        thin = only_area(thin - shape)
    beside = [part for part in polygons_in(thin) if part.dwithin(claim, 0.5)]
    # The corners of wider land are thin too, and stay with it.
    slivers = [part for part in beside if part.area > 1.5 * half**2 or not part.dwithin(thick, 0.5)]
    return only_area(shapely.union_all([claim, *shapely.buffer(slivers, 4, quad_segs=1)])) if slivers else claim


def _with_specks(
    gained: BaseGeometry, claim: BaseGeometry, place: int, land: Sequence[Plot], waters: Waters
) -> BaseGeometry:
    """What is gained, with any scrap of another realm that it would cut off against a shore."""
    window, least = reach_of(claim), (3 * _half_sliver(claim)) ** 2
    others = [plot.shape for plot in meeting(gained, land) if plot.place != place]
    if not (others and (water := waters.area_in(window))):
        return gained
    specks = [
        part
        for shape in others
        for part in polygons_in(only_area(only_area(within(shape, window) - gained) - water))
        if part.area < min(least, shape.area / 20) and part.dwithin(gained, _HAIR)
    ]
    return _joined(gained, specks)


def _joined(area: BaseGeometry, scraps: Sequence[BaseGeometry]) -> BaseGeometry:
    return valid(shapely.union_all([area, *shapely.buffer(scraps, _HAIR, quad_segs=1)])) if scraps else area


def _fillets(claim: BaseGeometry, place: int, land: Sequence[Plot]) -> list[BaseGeometry]:
    """The unclaimed space that rounds off the notches where a claim joins its realm."""
    radius, own = 2.4 * _half_sliver(claim), _area_of([plot for plot in land if plot.place == place])
    both = only_area(claim | own)
    notches = shapely.buffer(shapely.buffer(both, radius), -radius) - shapely.buffer(both, 0.5)
    joining = [part for part in polygons_in(notches) if part.dwithin(claim, 1) and part.dwithin(own, 1)]
    near = within(shapely.union_all(shapely.buffer(joining, 1.5, quad_segs=1)), reach_of(claim)) if joining else NOWHERE
    for plot in land:
        near = only_area(near - plot.shape) if plot.place != place else near
    return list(polygons_in(near))


def _thinned(at: Points) -> Points:
    return thinned(rows(at), 0.3).at
