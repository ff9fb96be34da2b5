"""Puts names and dice down one at a time, each in the best spot that the earlier ones have left."""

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
    Pose,
    Setter,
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
# Costs are in the units of spots.beside: about 2 for the least liked side of a drawing.
INK_COST = 14.0
HIDING_COST = 7.0
MISLEADING_COST = 4.0
EVICTION_COST = 6.0
LEADER_COST = 2.0
ADRIFT_COST = 2.5
OVERHANG_COST = 2.0
GOOD_ENOUGH = 1.4
# In ems.
MISLEADING = 0.8
LEADER_REACH = 5.0
LEADER_TRIES = 24
# Once this many names have found no room, the rest get one try each.
CROWDED = 150
# Where along its width a name is tested for water.
_ALONG = np.array([-0.4, 0, 0.4])

Placement = Literal["along", "over", "inside", "across", "beside", "apart", "pinned"]


class PlacedLabel(NamedTuple):
    label: Label
    ground: Boxes
    # The share of that ground which had ink on it.
    inked: float
    # Which of the positions of that placement it took, so that it can take the same at another size.
    manner: Placement
    n: int


class Candidate(NamedTuple):
    """The best of some spots for one setting of a name."""

    cost: float
    setting: MeasuredName
    size: float
    spots: Positions
    n: int
    inked: float
    manner: Placement
    # The ink that even the clearest of those spots had under it.
    unavoidable: float = 0


class Placer:
    def __init__(self, frame: Box, ink: InkMap, setter: Setter, *, strict: bool) -> None:
        """Names keep within `frame`. Unless `strict`, those of Marks that lie outside it may follow them."""
        self.frame, self.ink, self.setter, self.strict = frame, ink, setter, strict
        self.taken = Occupied()
        # Ground that may be taken, but only if nothing else will do.
        self.avoided: Occupied | None = None
        self.placed: dict[int, PlacedLabel] = {}
        self.dice: dict[int, Box] = {}
        self._refused = 0

    def copy(self) -> "Placer":
        other = copy(self)
        other.ink, other.taken = self.ink.copy(), self.taken.copy()
        other.placed, other.dice = dict(self.placed), dict(self.dice)
        return other

    def remove(self, mark: int) -> PlacedLabel | None:
        if placed := self.placed.pop(mark, None):
            self.taken.remove(placed.ground)
        return placed

    def pin(self, request: LabelRequest, at: complex) -> bool:
        """Centres a name where it was dragged to."""
        setting, size = self.setter(request.mark.name, request.style.face, MEASURE), request.style.size
        half, places = _half(setting, size), np.array([at])
        if self.strict:
            if 2 * half.real > self.frame.width or 2 * half.imag > self.frame.height:
                return False
            places = positions.pushed_into(self.frame, places, half)
        option = self._best(positions.upright(places, half, np.zeros(1)), setting, size, "pinned")
        if option.cost == inf:
            return False
        placed = self._labelled(request, option)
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
        counts = np.array([one.ground.shape[1] for one in placed])
        shares = self.ink.share(np.concatenate([one.ground for one in placed], axis=1))
        means = np.add.reduceat(shares, counts.cumsum() - counts) / counts
        return [mark for mark, one, mean in zip(marks, placed, means, strict=True) if mean > one.inked + 0.05]

    def repeat(self, request: LabelRequest, was: PlacedLabel) -> bool:
        """Sets a name in the same position by its drawing as it `was`, at its present size, if there is room."""
        old, style = was.label, request.style
        setting = old.setting
        if (old.text, old.style.face) != (request.mark.name, style.face):
            settings = list(self._settings(request))
            setting = settings[-1] if len(setting.lines) > 1 else settings[0]
        if was.manner == "pinned" or (was.manner in ("along", "over") and len(setting.lines) > 1):
            return False
        wanted = max(style.size * old.size / old.style.size, style.least)
        for size in dict.fromkeys((wanted, style.least)):
            if was.manner == "apart":
                # With much smaller letters there is probably room beside the drawing again.
                if size > 0.7 * old.size and self._apart(request, setting, size, old.pose.at):
                    return True
            elif (found := self._spots(request, was.manner, setting, size)) and (n := found.row(was.n)) is not None:
                ground = found.chains[:, n]
                if not self.taken.blocks(ground):
                    inked = float(self.ink.share(ground).sum()) / ground.shape[1]
                    self._put(self._labelled(request, Candidate(0, setting, size, found, n, inked, was.manner)))
                    return True
        return False

    def place(self, request: LabelRequest) -> bool:
        """Sets a name by its drawing, if there is room."""
        best: Candidate | None = None
        for reluctance, setting, size, manner in self._manners(request):
            if best and best.cost <= reluctance:
                continue
            if found := self._spots(request, manner, setting, size):
                if manner == "beside" and request.subject.kind != "spot":
                    found = self._weighed(request.subject, found, size)
                option = self._best(found, setting, size, manner, reluctance)
                if option.cost < (best.cost if best else inf):
                    best = option
            excused = INK_COST * best.unavoidable if best and not _bears_its_name(request) else 0
            if (best and best.cost - excused <= reluctance + GOOD_ENOUGH) or self._refused > CROWDED:
                break
        if not best:
            self._refused += 1
            return False
        if not self._step_aside(request, best):
            self._put(self._labelled(request, best))
        return True

    def _step_aside(self, request: LabelRequest, best: Candidate) -> bool:
        """A short leader is better than hiding a neighbour's drawing, if there is clear paper near by."""
        if not best.inked or best.manner == "over" or self._refused > CROWDED:
            return False
        hiding = clashes(best.spots.chains[:, best.n], self.ink.hearts).any()
        if request.subject.is_realm and best.manner != "beside" and not hiding:
            return False
        ceiling = INK_COST * best.inked + HIDING_COST * hiding - LEADER_COST
        if ceiling < 2 or ceiling < 2 + 0.75 * INK_COST * self.ink.share(
            np.array(request.subject.box.grown(8 * best.size))
        ):
            return False
        return self.lead(request, 3, ceiling=ceiling)

    def lead(
        self,
        request: LabelRequest,
        reach: float = LEADER_REACH,
        *,
        ceiling: float = inf,
        crossing: bool = False,
        aloof: bool = False,
    ) -> bool:
        """Sets a name a little way off, with a line to its drawing that crosses no other name unless `crossing`."""
        size, frame = request.style.least, self._frame(request.subject)
        for setting in self._settings(request):
            found = request.subject.kept(positions.near, _half(setting, size), reach * size, frame, aloof=aloof)
            if not found:
                continue
            costs, _ = self._costs(found)
            if ceiling < inf:
                costs = costs + self._adrift(request.subject, found)
            for n in np.argsort(costs, kind="stable")[:LEADER_TRIES].tolist():
                if costs[n] >= ceiling:
                    break
                if self._apart(request, setting, size, found.at[n], crossing=crossing):
                    return True
        return False

    def _apart(
        self, request: LabelRequest, setting: MeasuredName, size: float, at: complex, *, crossing: bool = False
    ) -> bool:
        found = positions.framed(
            positions.upright(np.array([at]), _half(setting, size), np.zeros(1)), self._frame(request.subject)
        )
        if not found or touching(request.subject.blots, box_around(found.chains)).any():
            return False
        option = self._best(found, setting, size, "apart")
        if option.cost == inf:
            return False
        placed = self._labelled(request, option)
        start, end = positions.leader(request.subject, placed.label.box.grown(GAP * size))
        if abs(end - start) > 0.6 * size:
            chain = positions.leader_chain(start, end)
            if self.taken.blocks(chain) and not crossing:
                return False
            ground = np.concatenate([placed.ground, chain], axis=1)
            inked = float(self.ink.share(ground).mean())
            placed = placed._replace(label=replace(placed.label, leader=(start, end)), ground=ground, inked=inked)
        self._put(placed)
        return True

    def force_place(self, request: LabelRequest) -> None:
        """Finds a name some place, however far off, and at worst past the edge of the paper."""
        if self.place(request) or self.lead(request) or self.lead(request, 3 * LEADER_REACH, crossing=True):
            return
        x, bottom = request.subject.box.centre[0], request.subject.box.bottom
        drop = request.style.size * self.setter(request.mark.name, request.style.face, MEASURE).height
        while not self.pin(request, complex(x, bottom + drop)):
            drop *= 1.5

    def stand(self, project: int, site: Subject, side: float) -> None:
        """Stands a die by its site, or on it if it is a region. A die always shows, even with no room."""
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

    def _manners(self, request: LabelRequest) -> Iterator[tuple[float, MeasuredName, float, Placement]]:
        """The ways to letter a name, each with its extra cost. Later ones are seldom worked out."""
        style, kind = request.style, request.subject.kind
        sizes = (style.size, style.least) if style.least < style.size else (style.size,)
        start = 0.0
        if kind == "line":
            whole = self.setter(request.mark.name, style.face, 2 * MEASURE)
            if len(whole.lines) == 1:
                for n, size in enumerate(sizes):
                    yield 1.5 * n, whole, size, "along"
                if _bears_its_name(request):
                    yield 3.5, whole, style.least, "over"
            start = 5
        elif kind == "region" and not self._would_hide(request):
            for n, size in enumerate(sizes):
                for m, setting in enumerate(self._settings(request)):
                    yield 1.4 * n + 0.7 * m, setting, size, "inside"
            if request.subject.pen not in ("pen", "coast", "fence", "wall", "forest", "wash"):
                for m, setting in enumerate(self._settings(request)):
                    yield 4.5 - 0.7 * m, setting, style.least, "across"
            # Beside a realm's border is outside the realm.
            start = 13 if request.subject.is_realm else 8
        for n, size in enumerate(sizes):
            for m, setting in enumerate(self._settings(request)):
                yield start + 1.5 * n + 0.9 * m, setting, size, "beside"

    def _would_hide(self, request: LabelRequest) -> bool:
        """Whether a name in a wood or a marsh would cover much of it."""
        setting, subject = self.setter(request.mark.name, request.style.face, MEASURE), request.subject
        covered = setting.width * setting.height * request.style.size**2
        return subject.pen in ("forest", "marsh", "hills", "desert") and covered > 0.3 * subject.area

    def _settings(self, request: LabelRequest) -> Iterator[MeasuredName]:
        wide = self.setter(request.mark.name, request.style.face, MEASURE)
        yield wide
        if wide.width > 4.5:
            narrow = self.setter(request.mark.name, request.style.face, 0.7 * wide.width)
            if len(narrow.lines) > len(wide.lines):
                yield narrow

    def _spots(self, request: LabelRequest, manner: Placement, setting: MeasuredName, size: float) -> Positions | None:
        subject, half, frame = request.subject, _half(setting, size), self._frame(request.subject)
        if manner in ("along", "over"):
            return subject.kept(
                positions.along if manner == "along" else positions.over, half, frame, supple=setting.supple
            )
        if manner == "inside":
            return subject.kept(positions.inside, half, frame)
        if manner == "across":
            # The region is too small for its name, which overhangs it, and over land if it can.
            if not (found := subject.kept(positions.across, half, frame)):
                return None
            wet = self.ink.afloat(found.at[:, None] + np.array([-0.9, 0.9]) * half.real).sum(axis=1)
            return found._replace(cost=found.cost + OVERHANG_COST * wet)
        if subject.kind == "spot":
            return positions.around(subject, half, frame)
        return subject.kept(positions.beside, half, GAP * size, frame, "above" if request.style.receded else "below")

    def _weighed(self, subject: Subject, found: Positions, size: float) -> Positions:
        """Spots beside a drawing, with the cost of seeming to name something else."""
        boxes = found.chains[..., 0]
        cost = found.cost + MISLEADING_COST * clashes(boxes, self.ink.neighbours(subject, MISLEADING * size))
        cost += self._adrift(subject, found)
        if subject.kind != "site":
            # Beside a ridge, a river or a copse but over another wood, it would read as that wood's name.
            cost += np.where(clashes(boxes, self.ink.woods), INK_COST if self.strict else inf, 0)
        return found._replace(cost=cost)

    def _adrift(self, subject: Subject, found: Positions) -> Floats | float:
        """A name belongs on land if its drawing does, and at sea if that is."""
        if self.ink.water is None or subject.pen == "coast":
            return 0
        along = found.at[:, None] + _ALONG * (found.chains[2, 0, 0] - found.chains[0, 0, 0])
        wet = self.ink.afloat(np.append(along, complex(*subject.box.centre)))
        return np.asarray(ADRIFT_COST / 2 * (wet[:-1] != wet[-1]).reshape(along.shape).sum(axis=1))

    def _frame(self, subject: Subject) -> Box:
        box, frame = subject.box, self.ink.frame
        shows = (
            box.left <= frame.right and box.right >= frame.left and box.top <= frame.bottom and box.bottom >= frame.top
        )
        return self.frame if shows or self.strict else ANYWHERE

    def _costs(self, found: Positions) -> tuple[Floats, Floats]:
        """What each spot costs, all things considered, and the share of it that is inked."""
        costs = np.where(self.taken.blocks(found.chains), inf, found.cost)
        if costs[costs.argmin()] == inf:
            return costs, costs
        shares = np.add.reduce(self.ink.share(found.chains), axis=1) / found.chains.shape[2]
        if self.ink.hearts.size and shares.any():
            costs += HIDING_COST * clashes(found.chains, self.ink.hearts).any(axis=1)
        if self.avoided:
            costs += EVICTION_COST * self.avoided.blocks(found.chains)
        return costs + INK_COST * shares, shares

    def _best(
        self, found: Positions, setting: MeasuredName, size: float, manner: Placement, reluctance: float = 0
    ) -> Candidate:
        costs, shares = self._costs(found)
        least = float(shares.min())
        if manner == "over" and least < inf:
            # The ink under it is its own drawing's.
            costs, least = costs - INK_COST * shares, 0
        n = int(costs.argmin())
        return Candidate(float(costs[n]) + reluctance, setting, size, found, n, float(shares[n]), manner, least)

    def _labelled(self, request: LabelRequest, option: Candidate) -> PlacedLabel:
        _, setting, size, found, n, inked, manner, _ = option
        pose, ground = found.pose(n), found.chains[:, n]
        box = level_box(pose, setting, size) if found.turn is None else box_around(ground)
        afloat = bool(self.ink.afloat(np.array([pose.at]))[0])
        label = Label(
            request.mark.id, request.mark.name, request.style, setting, size, pose, box, round(inked, 2), afloat
        )
        return PlacedLabel(label, ground, inked, manner, found.number(n))

    def _put(self, placed: PlacedLabel) -> None:
        self.placed[placed.label.mark] = placed
        self.taken.add(placed.ground)


def level_box(pose: Pose, setting: MeasuredName, size: float) -> Box:
    x, y, across, down = pose.at.real, pose.at.imag, setting.width * size / 2, setting.height * size / 2
    return Box(x - across, y - down, x + across, y + down)


def _bears_its_name(request: LabelRequest) -> bool:
    """Whether its name may lie on it. Peaks are tall enough to show on both sides of a name that lies on them."""
    return request.subject.pen == "ridge"


def _half(setting: MeasuredName, size: float) -> complex:
    return (complex(setting.width, setting.height) / 2 + PADDING) * size
