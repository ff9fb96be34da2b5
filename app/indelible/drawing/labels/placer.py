"""Places names and dice one at a time, each in the best position that the earlier ones have left."""

from collections.abc import Iterator
from copy import copy
from itertools import product
from math import inf
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from indelible.drawing.geometry.lines import Floats
from indelible.drawing.labels import misreading, positions
from indelible.drawing.labels.attempts import Placement, attempts, may_lie_on_drawing, sizes_of, wrappings
from indelible.drawing.labels.label import (
    MEASURE,
    Boxes,
    Label,
    MeasuredName,
    Measurer,
    Pose,
    box_around,
    clashes,
    touching,
)
from indelible.drawing.labels.obstacles import InkMap, Occupied
from indelible.drawing.labels.positions import Positions
from indelible.drawing.labels.style import GREAT_REGION, LabelRequest
from indelible.drawing.labels.subject import Subject
from indelible.world.stroke import MAX_REACH, Box

ANYWHERE = Box(0, 0, 0, 0).grown(100 * MAX_REACH)
# Clear paper around a name, and between it and its drawing, in ems.
PADDING = 0.2 + 0.07j
GAP = 0.1
# Costs are in the units of positions.beside: about 2 for the least liked side of a drawing.
INK_COST = 14.0
HIDING_COST = 7.0
EVICTION_COST = 6.0
LEADER_COST = 2.0
OVERHANG_COST = 2.0
GOOD_ENOUGH = 1.4
# In ems.
LEADER_REACH = 5.0
LEADER_TRIES = 24
# Once this many names have found no room, the rest get one try each.
CROWDED = 150
_ON_OWN_GROUND: tuple[Placement, ...] = ("inside", "slanted")


class PlacedLabel(NamedTuple):
    """A label, the boxes that it covers, and how its position was chosen."""

    label: Label
    footprint: Boxes
    # The share of the footprint that had ink on it.
    inked: float
    # Which of the positions of that placement it took, so that it can take the same at another size.
    placement: Placement
    n: int


class Candidate(NamedTuple):
    """The cheapest of some positions, number `n`, for one wrapping and size of a name."""

    cost: float
    measured: MeasuredName
    size: float
    positions: Positions
    n: int
    inked: float
    placement: Placement
    # The ink that even the clearest of those positions had under it.
    unavoidable: float = 0


class Placer:
    """Places names within `frame`. Unless it is `strict`, those of Marks outside the frame may lie outside too."""

    def __init__(self, frame: Box, ink: InkMap, measure: Measurer, *, strict: bool) -> None:
        self.frame, self.ink, self.measure, self.strict = frame, ink, measure, strict
        self.taken = Occupied()
        # Boxes that may be covered, but only if nothing else will do.
        self.avoided: Occupied | None = None
        self.placed: dict[int, PlacedLabel] = {}
        self.dice: dict[int, Box] = {}
        self._failures = 0

    def copy(self) -> "Placer":
        other = copy(self)
        other.ink, other.taken = self.ink.copy(), self.taken.copy()
        other.placed, other.dice = dict(self.placed), dict(self.dice)
        return other

    def remove(self, mark: int) -> PlacedLabel | None:
        if placed := self.placed.pop(mark, None):
            self.taken.remove(placed.footprint)
        return placed

    def pin(self, request: LabelRequest, at: complex) -> bool:
        """Centres a name where it was dragged to, and returns whether there was room."""
        measured, size = self._setting_at(request, at)
        half, points = _half_size(measured, size), np.array([at])
        if self.strict:
            if 2 * half.real > self.frame.width or 2 * half.imag > self.frame.height:
                return False
            points = positions.pushed_into(self.frame, points, half)
        option = self._best(positions.upright(points, half, np.zeros(1)), measured, size, "pinned")
        if option.cost == inf:
            return False
        placed = self._label_for(request, option)
        start, end = positions.leader(request.subject, placed.label.box.grown(GAP * size))
        box, interior = request.subject.box, request.subject.interior
        if interior and request.subject.is_realm:
            apart = not interior.holds(points)[0]
        else:
            apart = abs(end - start) > 2 * size and not touching(np.array(box), Box(at.real, at.imag, at.real, at.imag))
        if apart:
            placed = placed._replace(label=replace(placed.label, leader=(start, end)))
        self._put(placed)
        return True

    def _setting_at(self, request: LabelRequest, at: complex) -> tuple[MeasuredName, float]:
        """The wrapping and size of a dragged name: the usual ones, unless others keep it on its own ground."""
        shapes, interior, points = list(wrappings(request, self.measure)), request.subject.interior, np.array([at])
        if interior and interior.holds(points)[0]:
            for size, measured in product(sizes_of(request), shapes):
                if interior.fits(points, _half_size(measured, size))[0]:
                    return measured, size
        return shapes[0], request.style.size

    def covered(self, marks: list[int]) -> list[int]:
        """Those of these names under which something has been drawn since they were placed."""
        if not (placed := [self.placed[mark] for mark in marks]):
            return []
        counts = np.array([one.footprint.shape[1] for one in placed])
        shares = self.ink.share(np.concatenate([one.footprint for one in placed], axis=1))
        means = np.add.reduceat(shares, counts.cumsum() - counts) / counts
        # A name that is spread across its ground lets a road or a river pass between its letters.
        slack = [0.1 if one.label.setting.spacing else 0.05 for one in placed]
        return [mark for n, mark in enumerate(marks) if means[n] > placed[n].inked + slack[n]]

    def repeat(self, request: LabelRequest, was: PlacedLabel) -> bool:
        """Places a name as it `was` placed before, at its present size, and returns whether there was room."""
        old, style = was.label, request.style
        measured = old.setting
        if (old.text, old.style.face) != (request.mark.name, style.face):
            shapes = list(wrappings(request, self.measure))
            measured = shapes[-1] if len(measured.lines) > 1 else shapes[0]
        if was.placement == "pinned" or (was.placement in ("along", "over") and len(measured.lines) > 1):
            return False
        wanted = max(style.size * old.size / old.style.size, style.least)
        sizes = [wanted, style.least]
        if request.subject.interior and was.placement in (*_ON_OWN_GROUND, "across"):
            fitted = min(max(old.size, request.smallest), style.size)
            sizes = [fitted, *(size for size in sizes_of(request) if size < fitted)]
        for size in dict.fromkeys(sizes):
            if was.placement == "apart":
                # With much smaller letters there is probably room beside the drawing again.
                if size > 0.7 * old.size and self._place_apart(request, measured, size, old.pose.at):
                    return True
                continue
            for found, n in self._same_positions(request, was, measured, size):
                footprint = found.footprints[:, n]
                if not self.taken.blocks(footprint):
                    inked = float(self.ink.share(footprint).sum()) / footprint.shape[1]
                    placed = self._label_for(request, Candidate(0, measured, size, found, n, inked, was.placement))
                    self._put(placed._replace(n=was.n))
                    return True
        return False

    def _same_positions(
        self, request: LabelRequest, was: PlacedLabel, measured: MeasuredName, size: float
    ) -> Iterator[tuple[Positions, int]]:
        """Positions, and the row in each, that put a name of another size where it `was`."""
        old, half, interior = was.label, _half_size(measured, size), request.subject.interior
        at, frame = np.array([old.pose.at]), self._frame(request.subject)
        if interior and was.placement in (*_ON_OWN_GROUND, "across"):
            found = positions.within_frame(positions.posed(at, half, np.zeros(1), old.pose.turn), frame)
            shrunk = was.placement != "across" and measured == old.setting and size <= old.size
            if found and (shrunk or interior.fits(at, half, old.pose.turn)[0]):
                yield found, 0
            return
        if was.placement == "along" and measured == old.setting and size <= 1.02 * old.size:
            # Worked out afresh, a shorter name, or one rounded up to a pixel, would follow another stretch of the line.
            at[0] = positions.drawn_in(old.pose, was.n, _half_size(measured, old.size).imag - half.imag)
            if found := positions.within_frame(positions.posed(at, half, np.zeros(1), *old.pose[1:]), frame):
                yield found, 0
        found = self._positions(request, was.placement, measured, size)
        if found and (n := found.row(was.n)) is not None:
            yield found, n

    def place(self, request: LabelRequest, ceiling: float = inf) -> bool:
        """Places a name by its drawing, and returns whether there was room that cost no more than `ceiling`."""
        if not (best := self._choose(request)) or best.cost > ceiling:
            self._failures += 1
            return False
        if not self._lead_instead_of_hiding(request, best):
            self._put(self._label_for(request, best))
        return True

    def place_over(self, request: LabelRequest, lesser: list[int]) -> list[int] | None:
        """Places a name, and removes and returns those of the `lesser` names that it covers on its own ground.

        Returns None, and changes nothing, if that finds it no room.
        """
        taken, self.avoided = self.taken, Occupied()
        self.avoided.add(np.concatenate([self.placed[mark].footprint for mark in lesser], axis=1))
        self.taken = taken.without(self.avoided)
        best = self._choose(request)
        self.taken, self.avoided = taken, None
        if not best or (best.placement == "beside" and taken.blocks(best.positions.footprints[:, best.n])):
            return None
        placed = self._label_for(request, best)
        covering = taken.blocks(placed.footprint)
        covered = [mark for mark in lesser if covering and clashes(placed.footprint, self.placed[mark].footprint).any()]
        for mark in covered:
            self.remove(mark)
        self._put(placed)
        return covered

    def _choose(self, request: LabelRequest) -> Candidate | None:
        """The cheapest way to set a name by its drawing."""
        best: Candidate | None = None
        subject = request.subject
        for penalty, measured, size, placement in attempts(request, self.measure):
            overhangs = placement == "across" and subject.is_realm
            if best and (best.cost <= penalty or (overhangs and best.placement in _ON_OWN_GROUND)):
                continue
            if found := self._positions(request, placement, measured, size):
                costs, shares = self._costs(found)
                to_beat = best.cost if best else inf
                # Misreading is the slower part of the cost, and can only add to it.
                if placement == "over" or costs[costs.argmin()] + penalty < to_beat:
                    costs = costs + self._misreading_cost(subject, found, placement, size)
                    option = _cheapest(found, costs, shares, measured, size, placement, penalty)
                    best = option if option.cost < to_beat else best
            # Ink under every position is excused, unless a smaller name or one on the peaks might do better.
            excused = (
                INK_COST * best.unavoidable if best and not (subject.interior or may_lie_on_drawing(request)) else 0
            )
            if best and best.cost - excused <= penalty + GOOD_ENOUGH:
                break
            if self._failures > CROWDED and not subject.is_realm:
                break
        return best

    def _misreading_cost(self, subject: Subject, found: Positions, placement: Placement, size: float) -> Floats | float:
        if placement == "beside" and subject.kind != "spot":
            return misreading.beside_cost(self.ink, subject, found, size, strict=self.strict)
        if subject.interior and subject.area > GREAT_REGION and placement in _ON_OWN_GROUND:
            return misreading.title_cost(self.ink, self.taken, found, size)
        if not subject.is_overland:
            return 0
        return misreading.afloat_cost(self.ink, subject, found) + misreading.enclosure_cost(self.ink, subject, found)

    def _lead_instead_of_hiding(self, request: LabelRequest, best: Candidate) -> bool:
        """Places a name with a short leader, if that costs less than what `best` would hide."""
        if not best.inked or best.placement == "over" or self._failures > CROWDED:
            return False
        if request.subject.interior and best.placement != "beside":
            return False
        hiding = clashes(best.positions.footprints[:, best.n], self.ink.drawing_cores).any()
        ceiling = INK_COST * best.inked + HIDING_COST * hiding - LEADER_COST
        if ceiling < 2 or ceiling < 2 + 0.75 * INK_COST * self.ink.share(
            np.array(request.subject.box.grown(8 * best.size))
        ):
            return False
        return self.place_with_leader(request, 3, ceiling=ceiling)

    def place_with_leader(
        self,
        request: LabelRequest,
        reach: float = LEADER_REACH,
        *,
        ceiling: float = inf,
        crossing: bool = False,
        outer_only: bool = False,
    ) -> bool:
        """Places a name up to `reach` ems off, with a line to its drawing, for less than `ceiling`.

        The line crosses no other name unless `crossing`. Returns whether there was room.
        """
        size, frame = request.style.least, self._frame(request.subject)
        for measured in wrappings(request, self.measure):
            found = request.subject.cached(
                positions.near, _half_size(measured, size), reach * size, frame, outer_only=outer_only
            )
            if not found:
                continue
            costs, _ = self._costs(found.dearer(misreading.enclosure_cost(self.ink, request.subject, found)))
            if ceiling < inf:
                costs = costs + misreading.shore_cost(self.ink, request.subject, found)
            for n in np.argsort(costs, kind="stable")[:LEADER_TRIES].tolist():
                if costs[n] >= ceiling:
                    break
                if self._place_apart(request, measured, size, found.at[n], crossing=crossing):
                    return True
        return False

    def _place_apart(
        self, request: LabelRequest, measured: MeasuredName, size: float, at: complex, *, crossing: bool = False
    ) -> bool:
        """Places a name at a point off its drawing, with a leader if it is far enough to need one."""
        found = positions.within_frame(
            positions.upright(np.array([at]), _half_size(measured, size), np.zeros(1)), self._frame(request.subject)
        )
        if not found or touching(request.subject.ink_boxes, box_around(found.footprints)).any():
            return False
        option = self._best(found, measured, size, "apart")
        if option.cost == inf:
            return False
        placed = self._label_for(request, option)
        start, end = positions.leader(request.subject, placed.label.box.grown(GAP * size))
        if abs(end - start) > 0.6 * size or request.subject.is_realm:
            line = positions.leader_footprint(start, end)
            if self.taken.blocks(line) and not crossing:
                return False
            footprint = np.concatenate([placed.footprint, line], axis=1)
            inked = float(self.ink.share(footprint).mean())
            placed = placed._replace(label=replace(placed.label, leader=(start, end)), footprint=footprint, inked=inked)
        self._put(placed)
        return True

    def force_place(self, request: LabelRequest) -> None:
        """Places a name without fail: far off if need be, and at worst past the edge of the paper."""
        if (
            self.place(request)
            or self.place_with_leader(request)
            or self.place_with_leader(request, 3 * LEADER_REACH, crossing=True)
        ):
            return
        x, bottom = request.subject.box.centre[0], request.subject.box.bottom
        drop = request.style.size * self.measure(request.mark.name, request.style.face, MEASURE).height
        while not self.pin(request, complex(x, bottom + drop)):
            drop *= 1.5

    def place_die(self, project: int, site: Subject, side: float) -> None:
        """Places a die by its site, or on it if it is a region. A die always shows, even with no room."""
        half, frame = complex(side, side) * 0.56, self._frame(site)

        def tries() -> Iterator[Positions | None]:
            if site.within.size:
                yield positions.inside(site, half, frame)
            yield positions.beside(site, half, 0, frame, "aside")
            yield positions.near(site, half, 2 * side, frame)
            yield positions.near(site, half, 8 * side, frame)
            # Its site may lie under the key.
            yield positions.near(site, half, self.frame.height / 2, frame)

        at = positions.pushed_into(frame, np.array([complex(*site.box.centre)]), half)[0]
        for found in filter(None, tries()):
            costs, _ = self._costs(found)
            if costs.min() < inf:
                at = found.at[costs.argmin()]
                break
        self.put_die(project, complex(at), side)

    def put_die(self, project: int, at: complex, side: float) -> None:
        point = Box(at.real, at.imag, at.real, at.imag)
        self.dice[project] = point.grown(side / 2)
        self.taken.add(np.array(point.grown(0.56 * side))[:, None])

    def _positions(
        self, request: LabelRequest, placement: Placement, measured: MeasuredName, size: float
    ) -> Positions | None:
        subject, half, frame = request.subject, _half_size(measured, size), self._frame(request.subject)
        if placement in ("along", "over"):
            return subject.cached(
                positions.along if placement == "along" else positions.over, half, frame, can_bend=measured.supple
            )
        if placement in _ON_OWN_GROUND:
            return subject.cached(positions.inside, half, frame, slanted=placement == "slanted")
        if placement == "across":
            # The region is too small for its name, which overhangs it, and over land if it can.
            if not (found := subject.cached(positions.across, half, frame)):
                return None
            wet = self.ink.afloat(found.at[:, None] + np.array([-0.9, 0.9]) * half.real).sum(axis=1)
            return found.dearer(OVERHANG_COST * wet)
        if subject.kind == "spot":
            return positions.around(subject, half, frame)
        return subject.cached(positions.beside, half, GAP * size, frame, request.side)

    def _frame(self, subject: Subject) -> Box:
        """The box that a subject's name must lie in."""
        box, frame = subject.box, self.ink.frame
        shows = (
            box.left <= frame.right and box.right >= frame.left and box.top <= frame.bottom and box.bottom >= frame.top
        )
        return self.frame if shows or self.strict else ANYWHERE

    def _costs(self, found: Positions) -> tuple[Floats, Floats]:
        """Each position's whole cost, which is infinite if it is taken, and the share of it that is inked."""
        costs = np.where(self.taken.blocks(found.footprints), inf, found.cost)
        if costs[costs.argmin()] == inf:
            return costs, costs
        shares = np.add.reduce(self.ink.share(found.footprints), axis=1) / found.footprints.shape[2]
        if self.ink.drawing_cores.size and shares.any():
            costs += HIDING_COST * clashes(found.footprints, self.ink.drawing_cores).any(axis=1)
        if self.avoided:
            costs += EVICTION_COST * self.avoided.blocks(found.footprints)
        return costs + INK_COST * shares, shares

    def _best(self, found: Positions, measured: MeasuredName, size: float, placement: Placement) -> Candidate:
        return _cheapest(found, *self._costs(found), measured, size, placement)

    def _label_for(self, request: LabelRequest, option: Candidate) -> PlacedLabel:
        _, measured, size, found, n, inked, placement, _ = option
        pose, footprint = found.pose(n), found.footprints[:, n]
        box = level_box(pose, measured, size) if found.turn is None else box_around(footprint)
        afloat = bool(self.ink.afloat(np.array([pose.at]))[0])
        label = Label(
            request.mark.id, request.mark.name, request.style, measured, size, pose, box, round(inked, 2), afloat
        )
        return PlacedLabel(label, footprint, inked, placement, found.number(n))

    def _put(self, placed: PlacedLabel) -> None:
        self.placed[placed.label.mark] = placed
        self.taken.add(placed.footprint)


def _cheapest(
    found: Positions,
    costs: Floats,
    shares: Floats,
    measured: MeasuredName,
    size: float,
    placement: Placement,
    penalty: float = 0,
) -> Candidate:
    least = float(shares.min())
    if placement == "over" and least < inf:
        # The ink under it is its own drawing's.
        costs, least = costs - INK_COST * shares, 0
    n = int(costs.argmin())
    return Candidate(float(costs[n]) + penalty, measured, size, found, n, float(shares[n]), placement, least)


def level_box(pose: Pose, measured: MeasuredName, size: float) -> Box:
    """The box of a name that is neither turned nor bent."""
    x, y, across, down = pose.at.real, pose.at.imag, measured.width * size / 2, measured.height * size / 2
    return Box(x - across, y - down, x + across, y + down)


def _half_size(measured: MeasuredName, size: float) -> complex:
    """Half a name's width (real) and height (imaginary), with its padding."""
    return (complex(measured.width, measured.height) / 2 + PADDING) * size
