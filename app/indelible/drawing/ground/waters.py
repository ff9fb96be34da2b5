"""What is water, found by taking the coasts one after another.

A coast may say which side its water is on. If it does not, an open one has water on its right hand, and a loop is land
if it is drawn in water and water if it is drawn on land, unless it has been flipped.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import NOWHERE, enclosed, inside, only_area, polygons_in, within
from indelible.drawing.geometry.curves import where
from indelible.drawing.geometry.lines import NO_LINES, Flags, Lines, Points, joined, rows, thinned, unit
from indelible.drawing.ground.dividing import BEYOND, anchor, sides
from indelible.drawing.ground.shoreline import (
    gap_share,
    is_tangled,
    meeting,
    roughened,
    shore_of,
    size_of,
    turning,
    without_overshoot,
)
from indelible.world.marks import Kind
from indelible.world.stroke import Box, Stroke, WaterSide

# A loop with more of its line than this in water is land, and one with less is a bay or a lake.
_AFLOAT = 0.36
# A first loop that takes this share of the sheet is an island on any kind of map.
_ISLAND_SHARE = 0.28
# The widest opening that is closed, as a share of the loop's size, and the widest gap between two coasts that join.
_WIDEST_OPENING, _WIDEST_JOIN = 0.75, 170.0
_SMALLEST = 30.0
_serials = count()


class Shore(NamedTuple):
    """The result of fitting one coast stroke."""

    lines: Lines
    # The areas that it made land and water. A loop has only its inside.
    land: BaseGeometry = NOWHERE
    water: BaseGeometry = NOWHERE
    # It divides nothing yet. A later coast may carry it on.
    loose: bool = False
    # It put the open sea round the first island. That drowns nothing, since a ship may have been drawn first.
    opens_sea: bool = False
    # The side that its water was put on, unless it is loose.
    side: WaterSide = "right"


class _Chain(NamedTuple):
    """Loose coasts joined end to end, and their indexes among the shores."""

    at: Points
    members: tuple[int, ...]


class Waters:
    """The water after some coasts. It compares by identity, and `serial` stands for it in keys."""

    def __init__(
        self,
        sheet: Box,
        kind: Kind,
        area: BaseGeometry = NOWHERE,
        shores: tuple[Shore, ...] = (),
        chains: tuple[_Chain, ...] = (),
    ) -> None:
        self.sheet, self.kind, self.area, self.shores, self.chains = sheet, kind, area, shores, chains
        self.serial = next(_serials)
        self.bounds = shapely.box(*sheet.grown(BEYOND))
        shapely.prepare(area)

    @cached_property
    def edge(self) -> BaseGeometry:
        edge = NOWHERE if self.area.is_empty else self.area.boundary
        shapely.prepare(edge)
        return edge

    @cached_property
    def land(self) -> BaseGeometry:
        return self.bounds.difference(self.area)

    def on_shore(self, lines: Lines) -> Flags:
        """Which points begin or end a step that has water on one side only."""
        steps = np.roll(lines.at, -1) - lines.at
        middles, aside = lines.at + steps / 2, unit(steps) * 0.8j
        shore: Flags = inside(self.area, middles + aside) != inside(self.area, middles - aside)
        shore[lines.lasts] = False
        return shore | np.roll(shore, 1)


@lru_cache(4)
def dry_land(sheet: Box, kind: Kind) -> Waters:
    return Waters(sheet, kind)


@lru_cache(256)
def flooded(then: Waters, now: Waters, box: Box) -> BaseGeometry:
    """The area within a box that was land and is now water. Without the box, this would be slow."""
    if then is now:
        return NOWHERE
    before, after = within(then.area, box), within(now.area, box)
    lost = NOWHERE if after.equals_exact(before, 0) else only_area(after.difference(before), _SMALLEST)
    shapely.prepare(lost)
    return lost


def is_flooded(then: Waters, now: Waters, at: Points) -> Flags:
    """Which points were on land and are now in water."""
    return inside(now.area, at) & ~inside(then.area, at)


def is_flipped(loop: Stroke) -> bool:
    """A coast takes no notice of pressure, so a loop is stored with none to say that its water is on the other side."""
    return not loop.points[:, 2].any()


@lru_cache(160)
def with_coast(before: Waters, stroke: Stroke) -> Waters:
    at, members = shore_of(stroke, before.kind), [len(before.shores)]
    chains, own = list(before.chains), [at]
    if stroke.water == "nowhere" or is_tangled(at):
        return Waters(
            before.sheet, before.kind, before.area, (*before.shores, Shore(rows(at), loose=True)), tuple(chains)
        )

    def link(start: complex, end: complex) -> Points:
        own.append(roughened(np.array([start, end]), stroke.seed + len(own), before.kind, size_of(stroke)))
        return own[-1]

    if at[0] != at[-1]:
        for _ in range(2):
            if found := _next_chain(at, chains):
                chain, other = found
                chains = [loose for loose in chains if loose is not chain]
                tail = max(len(at) - 60, len(at) // 2)
                leave, join = meeting(at[tail:], other[: min(60, len(other) // 2 + 1)])
                at = np.concatenate([at[: tail + leave], link(at[tail + leave], other[join]), other[join + 1 :]])
                members += chain.members
            at = at[::-1]
        at = _completed(at, before, link)
    area, shore = before.area, None
    if at[0] == at[-1]:
        area, shore = _with_loop(before, at, stroke)
    elif (ends := list(_run_on(at, before))) and len(ends) == 2:
        whole = np.concatenate([link(at[0], ends[0])[:0:-1], at, link(at[-1], ends[1])[1:]])
        land, water = sides(_thinned(whole), [before.edge], before.bounds)
        if stroke.water == "left":
            land, water = water, land
        if not water.is_empty:
            area, shore = area.difference(land).union(water), Shore(NO_LINES, land, water, side=stroke.water or "right")
        else:
            del own[-2:]
    lines = joined([rows(part) for part in own])
    if shore is None:
        shores = (*before.shores, Shore(lines, loose=True))
        return Waters(before.sheet, before.kind, before.area, shores, (*chains, _Chain(at, tuple(members))))
    after = Waters(before.sheet, before.kind, only_area(area, _SMALLEST), (), tuple(chains))
    kept = [*before.shores, shore._replace(lines=lines)]
    for member in members:
        # What overshot was never a shore, so it is not kept to show as an old one.
        whole_lines = kept[member].lines
        shown = where(whole_lines, after.on_shore(whole_lines))
        kept[member] = shore._replace(lines=shown if len(shown.at) else whole_lines)
    after.shores = tuple(kept)
    return after


@lru_cache(16)
def with_sunken(before: Waters, stroke: Stroke) -> Waters:
    """The water after a coast that is gone. It is unchanged, except that a first island leaves its sea."""
    if before.area.is_empty and with_coast(before, stroke).shores[-1].opens_sea:
        return Waters(before.sheet, before.kind, before.bounds, before.shores, before.chains)
    return before


def _thinned(at: Points) -> Points:
    return thinned(rows(at), 0.2).at


def _next_chain(at: Points, chains: list[_Chain]) -> tuple[_Chain, Points] | None:
    """The loose coast that begins or ends nearest this line's end, turned to run on from it."""
    ways = [(chain, way) for chain in chains for way in (chain.at, chain.at[::-1])]
    best = min(ways, key=lambda way: abs(way[1][0] - at[-1]), default=None)
    return best if best and abs(best[1][0] - at[-1]) < min(_WIDEST_JOIN, abs(best[1][0] - at[0]) + 1) else None


def _run_on(at: Points, before: Waters) -> Iterator[complex]:
    """The points that a line's ends must be extended to, for each end that is near a shore or an edge."""
    for way in (at[::-1], at):
        if (end := anchor(way, before.edge, before.sheet)) is not None:
            yield end


def _completed(at: Points, before: Waters, link: Callable[[complex, complex], Points]) -> Points:
    """Closes a wide-open loop, unless its ends are nearer to a shore or an edge than to each other."""
    ring = without_overshoot(at)
    opening = gap_share(ring)
    if opening > _WIDEST_OPENING:
        return at
    if opening > 0.13:
        edges = shapely.union(before.edge, shapely.box(*before.sheet).boundary)
        gaps = [edges.distance(shapely.Point(end.real, end.imag)) for end in at[[0, -1]].tolist()]
        if len(list(_run_on(at, before))) == 2 and sum(gaps) < 1.2 * abs(at[-1] - at[0]):
            return at
    return np.concatenate([ring, link(ring[-1], ring[0])[1:-1], ring[:1]])


def _with_loop(before: Waters, at: Points, stroke: Stroke) -> tuple[BaseGeometry, Shore | None]:
    loop = only_area(enclosed(_thinned(at)).intersection(before.bounds))
    if loop.is_empty:
        return before.area, None
    afloat = float(inside(before.area, at).mean())
    clockwise, flipped = turning(at) > 0, is_flipped(stroke)
    if stroke.water:
        is_land = (stroke.water == "left") == clockwise
    elif before.area.is_empty:
        large = loop.area > _ISLAND_SHARE * before.sheet.width * before.sheet.height
        is_land = (before.kind == "world" or large) != flipped
    else:
        is_land = (afloat > _AFLOAT) != flipped
    side: WaterSide = "left" if is_land == clockwise else "right"
    area = before.area
    if is_land and afloat == 0:
        # An island on dry land needs a sea to be in.
        area = area.union(_parts_meeting(before.land, loop))
    elif not is_land and afloat == 1:
        area = area.difference(_parts_meeting(area, loop))
    if is_land:
        return area.difference(loop), Shore(NO_LINES, land=loop, opens_sea=before.area.is_empty, side=side)
    return area.union(loop), Shore(NO_LINES, water=loop, side=side)


def _parts_meeting(area: BaseGeometry, other: BaseGeometry) -> BaseGeometry:
    return shapely.union_all([part for part in polygons_in(area) if part.intersects(other)])
