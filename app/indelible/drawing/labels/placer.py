"""Places names and dice one at a time, each in the best position that the earlier ones have left."""

from collections.abc import Iterator
from copy import copy
from math import inf
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from indelible.drawing.geometry.lines import Floats
from indelible.drawing.labels import positions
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
from indelible.drawing.labels.style import LabelRequest
from indelible.drawing.labels.subject import Subject
from indelible.world.stroke import MAX_REACH, Box

ANYWHERE = Box(0, 0, 0, 0).grown(100 * MAX_REACH)
# Clear paper around a name, and between it and its drawing, in ems.
PADDING = 0.2 + 0.07j
GAP = 0.1
# Costs are in the units of positions.beside: about 2 for the least liked side of a drawing.
INK_COST = 14.0
HIDING_COST = 7.0
AMBIGUITY_COST = 4.0
EVICTION_COST = 6.0
LEADER_COST = 2.0
WRONG_SHORE_COST = 2.5
OVERHANG_COST = 2.0
GOOD_ENOUGH = 1.4
# In ems.
AMBIGUOUS_GAP = 0.8
LEADER_REACH = 5.0
LEADER_TRIES = 24
# Once this many names have found no room, the rest get one try each.
CROWDED = 150
# Where along its width a name is tested for water.
_ALONG = np.array([-0.4, 0, 0.4])

Placement = Literal["along", "over", "inside", "across", "beside", "apart", "pinned"]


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
        measured, size = self.measure(request.mark.name, request.style.face, MEASURE), request.style.size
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
        x, y = at.real, at.imag
        box = request.subject.box
        if abs(end - start) > 2 * size and not (box.left < x < box.right and box.top < y < box.bottom):
            placed = placed._replace(label=replace(placed.label, leader=(start, end)))
        self._put(placed)
        return True

    def covered(self, marks: list[int]) -> list[int]:
        """Those of these names under which something has been drawn since they were placed."""
        if not (placed := [self.placed[mark] for mark in marks]):
            return []
        counts = np.array([one.footprint.shape[1] for one in placed])
        shares = self.ink.share(np.concatenate([one.footprint for one in placed], axis=1))
        means = np.add.reduceat(shares, counts.cumsum() - counts) / counts
        return [mark for mark, one, mean in zip(marks, placed, means, strict=True) if mean > one.inked + 0.05]

    def repeat(self, request: LabelRequest, was: PlacedLabel) -> bool:
        """Places a name as it `was` placed before, at its present size, and returns whether there was room."""
        old, style = was.label, request.style
        measured = old.setting
        if (old.text, old.style.face) != (request.mark.name, style.face):
            wrappings = list(self._wrappings(request))
            measured = wrappings[-1] if len(measured.lines) > 1 else wrappings[0]
        if was.placement == "pinned" or (was.placement in ("along", "over") and len(measured.lines) > 1):
            return False
        wanted = max(style.size * old.size / old.style.size, style.least)
        for size in dict.fromkeys((wanted, style.least)):
            if was.placement == "apart":
                # With much smaller letters there is probably room beside the drawing again.
                if size > 0.7 * old.size and self._place_apart(request, measured, size, old.pose.at):
                    return True
                continue
            found = self._positions(request, was.placement, measured, size)
            if found and (n := found.row(was.n)) is not None:
                footprint = found.footprints[:, n]
                if not self.taken.blocks(footprint):
                    inked = float(self.ink.share(footprint).sum()) / footprint.shape[1]
                    self._put(self._label_for(request, Candidate(0, measured, size, found, n, inked, was.placement)))
                    return True
        return False

    def place(self, request: LabelRequest) -> bool:
        """Places a name by its drawing, and returns whether there was room."""
        best: Candidate | None = None
        for penalty, measured, size, placement in self._attempts(request):
            if best and best.cost <= penalty:
                continue
            if found := self._positions(request, placement, measured, size):
                if placement == "beside" and request.subject.kind != "spot":
                    found = self._with_ambiguity_costs(request.subject, found, size)
                option = self._best(found, measured, size, placement, penalty)
                if option.cost < (best.cost if best else inf):
                    best = option
            excused = INK_COST * best.unavoidable if best and not _may_lie_on_drawing(request) else 0
            if (best and best.cost - excused <= penalty + GOOD_ENOUGH) or self._failures > CROWDED:
                break
        if not best:
            self._failures += 1
            return False
        if not self._lead_instead_of_hiding(request, best):
            self._put(self._label_for(request, best))
        return True

    def _lead_instead_of_hiding(self, request: LabelRequest, best: Candidate) -> bool:
        """Places a name with a short leader, if that costs less than what `best` would hide."""
        if not best.inked or best.placement == "over" or self._failures > CROWDED:
            return False
        hiding = clashes(best.positions.footprints[:, best.n], self.ink.drawing_cores).any()
        if request.subject.is_realm and best.placement != "beside" and not hiding:
            return False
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
        for measured in self._wrappings(request):
            found = request.subject.cached(
                positions.near, _half_size(measured, size), reach * size, frame, outer_only=outer_only
            )
            if not found:
                continue
            costs, _ = self._costs(found)
            if ceiling < inf:
                costs = costs + self._shore_cost(request.subject, found)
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
        if abs(end - start) > 0.6 * size:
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

    def _attempts(self, request: LabelRequest) -> Iterator[tuple[float, MeasuredName, float, Placement]]:
        """The penalty, wrapping, size and placement of each way to try a name, the most wanted first."""
        style, kind = request.style, request.subject.kind
        sizes = (style.size, style.least) if style.least < style.size else (style.size,)
        start = 0.0
        if kind == "line":
            whole = self.measure(request.mark.name, style.face, 2 * MEASURE)
            if len(whole.lines) == 1:
                for n, size in enumerate(sizes):
                    yield 1.5 * n, whole, size, "along"
                if _may_lie_on_drawing(request):
                    yield 3.5, whole, style.least, "over"
            start = 5
        elif kind == "region" and not self._would_hide(request):
            for n, size in enumerate(sizes):
                for m, measured in enumerate(self._wrappings(request)):
                    yield 1.4 * n + 0.7 * m, measured, size, "inside"
            if request.subject.pen not in ("pen", "coast", "fence", "wall", "forest", "wash"):
                for m, measured in enumerate(self._wrappings(request)):
                    yield 4.5 - 0.7 * m, measured, style.least, "across"
            # Beside a realm's border is outside the realm.
            start = 13 if request.subject.is_realm else 8
        for n, size in enumerate(sizes):
            for m, measured in enumerate(self._wrappings(request)):
                yield start + 1.5 * n + 0.9 * m, measured, size, "beside"

    def _would_hide(self, request: LabelRequest) -> bool:
        """Whether a name in a wood or a marsh would cover much of it."""
        measured, subject = self.measure(request.mark.name, request.style.face, MEASURE), request.subject
        covered = measured.width * measured.height * request.style.size**2
        return subject.pen in ("forest", "marsh", "hills", "desert") and covered > 0.3 * subject.area

    def _wrappings(self, request: LabelRequest) -> Iterator[MeasuredName]:
        """The name at the usual measure, and then on more lines if it is long enough to break."""
        wide = self.measure(request.mark.name, request.style.face, MEASURE)
        yield wide
        if wide.width > 4.5:
            narrow = self.measure(request.mark.name, request.style.face, 0.7 * wide.width)
            if len(narrow.lines) > len(wide.lines):
                yield narrow

    def _positions(
        self, request: LabelRequest, placement: Placement, measured: MeasuredName, size: float
    ) -> Positions | None:
        subject, half, frame = request.subject, _half_size(measured, size), self._frame(request.subject)
        if placement in ("along", "over"):
            return subject.cached(
                positions.along if placement == "along" else positions.over, half, frame, can_bend=measured.supple
            )
        if placement == "inside":
            return subject.cached(positions.inside, half, frame)
        if placement == "across":
            # The region is too small for its name, which overhangs it, and over land if it can.
            if not (found := subject.cached(positions.across, half, frame)):
                return None
            wet = self.ink.afloat(found.at[:, None] + np.array([-0.9, 0.9]) * half.real).sum(axis=1)
            return found._replace(cost=found.cost + OVERHANG_COST * wet)
        if subject.kind == "spot":
            return positions.around(subject, half, frame)
        return subject.cached(positions.beside, half, GAP * size, frame, "above" if request.style.receded else "below")

    def _with_ambiguity_costs(self, subject: Subject, found: Positions, size: float) -> Positions:
        """Adds to each position the cost of seeming to name some other drawing."""
        boxes = found.footprints[..., 0]
        cost = found.cost + AMBIGUITY_COST * clashes(boxes, self.ink.neighbours(subject, AMBIGUOUS_GAP * size))
        cost += self._shore_cost(subject, found)
        if subject.kind != "site":
            # Beside a ridge, a river or a copse but over another wood, it would read as that wood's name.
            cost += np.where(clashes(boxes, self.ink.woods), INK_COST if self.strict else inf, 0)
        return found._replace(cost=cost)

    def _shore_cost(self, subject: Subject, found: Positions) -> Floats | float:
        """The cost of each position for lying at sea when its drawing is on land, or the reverse."""
        if self.ink.water is None or subject.pen == "coast":
            return 0
        along = found.at[:, None] + _ALONG * (found.footprints[2, 0, 0] - found.footprints[0, 0, 0])
        wet = self.ink.afloat(np.append(along, complex(*subject.box.centre)))
        return np.asarray(WRONG_SHORE_COST / 2 * (wet[:-1] != wet[-1]).reshape(along.shape).sum(axis=1))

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

    def _best(
        self, found: Positions, measured: MeasuredName, size: float, placement: Placement, penalty: float = 0
    ) -> Candidate:
        costs, shares = self._costs(found)
        least = float(shares.min())
        if placement == "over" and least < inf:
            # The ink under it is its own drawing's.
            costs, least = costs - INK_COST * shares, 0
        n = int(costs.argmin())
        return Candidate(float(costs[n]) + penalty, measured, size, found, n, float(shares[n]), placement, least)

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


def level_box(pose: Pose, measured: MeasuredName, size: float) -> Box:
    """The box of a name that is neither turned nor bent."""
    x, y, across, down = pose.at.real, pose.at.imag, measured.width * size / 2, measured.height * size / 2
    return Box(x - across, y - down, x + across, y + down)


def _may_lie_on_drawing(request: LabelRequest) -> bool:
    """Whether a name may lie on its own drawing. Only peaks are tall enough to show on both sides."""
    return request.subject.pen == "ridge"


def _half_size(measured: MeasuredName, size: float) -> complex:
    """Half a name's width (real) and height (imaginary), with its padding."""
    return (complex(measured.width, measured.height) / 2 + PADDING) * size
