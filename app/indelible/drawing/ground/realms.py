"""Shares out the land among realms, by taking their borders in the order of their Marks."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from shapely.geometry.base import BaseGeometry

from indelible.drawing.catalogue import DISASTERS
from indelible.drawing.geometry.areas import box_of
from indelible.drawing.geometry.lines import Points, touching
from indelible.drawing.ground.claims import (
    NOTHING,
    Holding,
    cut_off_by,
    ended,
    exactly,
    inside_of,
    line_of_border,
    reach_of,
    shared_out,
)
from indelible.drawing.ground.coasts import Coasts
from indelible.drawing.ground.crowding import is_too_long
from indelible.drawing.ground.dividing import FURTHEST
from indelible.drawing.ground.shoreline import is_tangled
from indelible.drawing.ground.waters import Waters
from indelible.worker import checkpoint
from indelible.world.marks import Mark
from indelible.world.places import Places
from indelible.world.stroke import Box, Ink, Stroke, bounds

_HUES: tuple[Ink, ...] = ("rust", "plum", "gold", "moss", "sea", "earth")
# With the border pen's own ink, or the plain one, the table has not chosen a colour.
_UNCHOSEN = ("ink", "rust")
# How far round an open border to look at first: past all that its ends can run on to.
_FIRST_LOOK = FURTHEST + 100
_NEXT_DOOR = 130.0
# An open border can join only the latest few of the lines near it.
_MOST_LINES = 8


class Realm(NamedTuple):
    place: int
    holding: Holding
    ink: Ink
    # The last border that gave it land, and that border's Mark.
    border: Stroke
    mark: int
    # It was founded with a loop that is all at sea, and so it holds water too.
    at_sea: bool


class Realms:
    """The realms that some Marks make. Each point belongs to one at most."""

    def __init__(self, marks: Sequence[Mark], places: Places, coasts: Coasts) -> None:
        # In the order of their founding. One that has ended, or has lost all its land, holds nothing.
        self.realms: list[Realm] = []
        # The borders that enclose nothing, such as fronts, by Mark. A later border may close one.
        self.lines: dict[int, list[Stroke]] = {}
        # The place of each Mark that claimed land.
        self.claims: dict[int, int] = {}
        # For each Mark with a ruin or a flood, what each place held at the time.
        self.held_then: dict[int, dict[int, BaseGeometry]] = {}
        self._rows: dict[int, int] = {}
        # A box round each claim so far, and the row of the realm that made it.
        self._boxes, self._claimants = np.empty((0, 4)), np.empty(0, np.intp)
        self._places = places
        for mark in sorted(marks, key=lambda mark: mark.id):
            self._add_mark(mark, coasts)

    def of(self, place: int) -> Realm | None:
        return self.realms[self._rows[place]] if place in self._rows else None

    def _add_mark(self, mark: Mark, coasts: Coasts) -> None:
        place = self._places.of(mark.id)
        if mark.id != place.id and (mark.replaces or (mark.change == "ruined" and not mark.fog)):
            for earlier in place.marks:
                self.lines.pop(earlier.id, None)
            if realm := self.of(place.id):
                self.realms[self._rows[place.id]] = realm._replace(holding=ended(realm.holding))
        pens = {stroke.pen for stroke in mark.strokes}
        if pens & DISASTERS:
            self.held_then[mark.id] = {realm.place: realm.holding.area for realm in self.realms}
        # A ruin that is moved is still a ruin, and holds no land.
        if "border" in pens and place.as_of(mark.id).states[-1] == "standing":
            for stroke in mark.strokes:
                if stroke.pen == "border" and not is_too_long(stroke):
                    self._add_border(stroke, mark.id, place.id, coasts.after(mark.id))
                    checkpoint()

    def _add_border(self, border: Stroke, mark: int, place: int, waters: Waters) -> None:
        old = self.of(place)
        own = old.holding if old else NOTHING
        at, claim = line_of_border(border, waters.kind), NOTHING
        if border.exact:
            claim = exactly(border, waters.sheet)
        elif not is_tangled(at):
            claim = inside_of(border, waters.kind) if at[0] == at[-1] else self._cut_off(border, waters, own)
        if not claim.area:
            self.lines.setdefault(mark, []).append(border)
            return
        self.claims[mark], box = place, reach_of(claim.area)
        rows = [row for row in self._rows_near(box) if self.realms[row] is not old]
        rows = [row for row in rows if (other := self.realms[row].holding).area or other.old_frontier]
        others = tuple(self.realms[row].holding for row in rows)
        holding, others = shared_out(claim, own, others, waters.near(box), border.exact)
        for row, other in zip(rows, others, strict=True):
            self.realms[row] = self.realms[row]._replace(holding=other)
        # A realm keeps its colour, unless it begins afresh in one that the table has chosen.
        keeps = old and (own.area or border.ink in _UNCHOSEN)
        ink = old.ink if old and keeps else self._ink_for(border, holding, place)
        if old and own.area:
            at_sea = old.at_sea
        else:
            at_sea = bool(border.open_sea) if border.exact else _is_all_at_sea(claim.area, waters, at)
        realm = Realm(place, holding, ink, border, mark, at_sea)
        if old:
            self.realms[self._rows[place]] = realm
        else:
            self._rows[place] = len(self.realms)
            self.realms.append(realm)
        self._boxes, self._claimants = np.vstack([self._boxes, box]), np.append(self._claimants, self._rows[place])

    def _rows_near(self, box: Box) -> list[int]:
        """The realms that have ever held land in a box."""
        return sorted(set(self._claimants[touching(self._boxes, box)].tolist()))

    def _cut_off(self, border: Stroke, waters: Waters, own: Holding) -> Holding:
        """Looks further only while it must, so that a short border costs the same on any map."""
        box, claim, margin = bounds((border,)), None, _FIRST_LOOK
        while claim is None:
            window, margin = box.grown(margin).clipped(waters.bounds), 3 * margin
            if window.width <= 0 or window.height <= 0:
                return NOTHING
            near = (self.realms[row].holding for row in self._rows_near(window))
            drawn = (line for lines in reversed(self.lines.values()) for line in lines)
            lines = tuple(islice((line for line in drawn if _meet(bounds((line,)), window)), _MOST_LINES))
            held = tuple(holding for holding in near if holding.area)
            claim = cut_off_by(border, window, waters.near(window.grown(10)), held, own, lines)
        return claim

    def _ink_for(self, border: Stroke, holding: Holding, place: int) -> Ink:
        """The colour that the table chose, unless a neighbour has it, and else the one that is least used."""
        rows = self._rows_near(box_of(holding.area).grown(_NEXT_DOOR))
        near = [self.realms[row] for row in rows if self.realms[row].place != place]
        taken = {
            realm.ink for realm in near if realm.holding.area and realm.holding.area.dwithin(holding.area, _NEXT_DOOR)
        }
        if border.exact or border.ink not in (*_UNCHOSEN, *taken):
            return border.ink
        used = Counter(realm.ink for realm in self.realms)
        return min(_HUES, key=lambda hue: (hue in taken, used[hue]))


def _meet(one: Box, other: Box) -> bool:
    common = one.clipped(other)
    return common.width >= 0 and common.height >= 0


def _is_all_at_sea(area: BaseGeometry, waters: Waters, line: Points) -> bool:
    box = box_of(area)
    return bool(waters.is_wet(line[::8]).all()) and waters.area_in(box.grown(1)).contains(area)
