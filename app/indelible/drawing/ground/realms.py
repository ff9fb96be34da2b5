"""Shares out the land among realms, by taking their borders in the order of their Marks."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.catalogue import DISASTERS
from indelible.drawing.geometry.areas import box_of
from indelible.drawing.geometry.lines import Points
from indelible.drawing.ground.claims import (
    NOTHING,
    Holding,
    cut_off_by,
    exactly,
    holding_of,
    inside_of,
    line_of_border,
    outlines_of,
    reach_of,
    shared_out,
)
from indelible.drawing.ground.coasts import Coasts
from indelible.drawing.ground.crowding import is_too_long
from indelible.drawing.ground.dividing import FURTHEST
from indelible.drawing.ground.plots import Exchange, Plots, meeting, shapes_of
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
    ink: Ink
    # The last border that gave it land, and that border's Mark.
    border: Stroke
    mark: int
    # It was founded with a loop that is all at sea, and so it holds water too.
    at_sea: bool
    holding: Holding = NOTHING


class Realms:
    """The realms that some Marks make. Each point belongs to one at most."""

    def __init__(self, marks: Sequence[Mark], places: Places, coasts: Coasts) -> None:
        # The borders that enclose nothing, such as fronts, by Mark. A later border may close one.
        self.lines: dict[int, list[Stroke]] = {}
        # The place of each Mark that claimed land.
        self.claims: dict[int, int] = {}
        # For each Mark with a ruin or a flood, what each place held at the time.
        self.held_then: dict[int, dict[int, BaseGeometry]] = {}
        self._land, self._old_frontiers = Plots(), Plots()
        self._founded: dict[int, Realm] = {}
        self._inks: Counter[Ink] = Counter()
        self._places = places
        for mark in sorted(marks, key=lambda mark: mark.id):
            self._add_mark(mark, coasts)
        self._founded = {place: realm._replace(holding=self._holding(place)) for place, realm in self._founded.items()}
        # In the order of their founding. One that has ended, or has lost all its land, holds nothing.
        self.realms = list(self._founded.values())

    def of(self, place: int) -> Realm | None:
        return self._founded.get(place)

    def _holding(self, place: int) -> Holding:
        return holding_of(self._land.of(place), self._old_frontiers.of(place))

    def _add_mark(self, mark: Mark, coasts: Coasts) -> None:
        place = self._places.of(mark.id)
        if mark.id != place.id and (mark.replaces or (mark.change == "ruined" and not mark.fog)):
            for earlier in place.marks:
                self.lines.pop(earlier.id, None)
            if land := self._land.of(place.id):
                self._land.make(Exchange(land, ()))
                self._old_frontiers.make(Exchange(self._old_frontiers.of(place.id), outlines_of(land)))
        pens = {stroke.pen for stroke in mark.strokes}
        if pens & DISASTERS:
            self.held_then[mark.id] = {place: self._holding(place).area for place in self._founded}
        # A ruin that is moved is still a ruin, and holds no land.
        if "border" in pens and (mark.change != "moves" or place.as_of(mark.id).states[-1] == "standing"):
            for stroke in mark.strokes:
                if stroke.pen == "border" and not is_too_long(stroke):
                    self._add_border(stroke, mark.id, place.id, coasts.after(mark.id))
                    checkpoint()

    def _add_border(self, border: Stroke, mark: int, place: int, waters: Waters) -> None:
        old, grows = self.of(place), place if self._land.of(place) else None
        at, claim = line_of_border(border, waters.kind), NOTHING
        if border.exact:
            claim = exactly(border, waters.sheet)
        elif not is_tangled(at):
            claim = inside_of(border, waters.kind) if at[0] == at[-1] else self._cut_off(border, waters, grows)
        if not claim.area:
            self.lines.setdefault(mark, []).append(border)
            return
        self.claims[mark], box = place, reach_of(claim.area)
        near = self._land.near(box), self._old_frontiers.near(box)
        land, old_frontiers = shared_out(claim, place, *near, waters.near(box), border.exact)
        self._land.make(land)
        self._old_frontiers.make(old_frontiers)
        # A realm keeps its colour, unless it begins afresh in one that the table has chosen.
        ink = old.ink if old and (grows or border.ink in _UNCHOSEN) else self._ink_for(border, place)
        if old and grows:
            at_sea = old.at_sea
        else:
            at_sea = bool(border.open_sea) if border.exact else _is_all_at_sea(claim.area, waters, at)
        self._founded[place] = Realm(place, ink, border, mark, at_sea)
        self._inks[ink] += 1
        if old:
            self._inks[old.ink] -= 1

    def _cut_off(self, border: Stroke, waters: Waters, grows: int | None) -> Holding:
        """Looks further only while it must, so that a short border costs the same on any map."""
        box, claim, margin = bounds((border,)), None, _FIRST_LOOK
        while claim is None:
            window, margin = box.grown(margin).clipped(waters.bounds), 3 * margin
            if window.width <= 0 or window.height <= 0:
                return NOTHING
            drawn = (line for lines in reversed(self.lines.values()) for line in lines)
            lines = tuple(islice((line for line in drawn if _meet(bounds((line,)), window)), _MOST_LINES))
            claim = cut_off_by(border, window, waters.near(window.grown(10)), self._land.near(window), grows, lines)
        return claim

    def _ink_for(self, border: Stroke, place: int) -> Ink:
        """The colour that the table chose, unless a neighbour has it, and else the one that is least used."""
        own = shapely.MultiPolygon(list(shapes_of(self._land.of(place))))
        near = meeting(own, self._land.near(box_of(own).grown(_NEXT_DOOR)), _NEXT_DOOR)
        taken = {self._founded[plot.place].ink for plot in near if plot.place != place}
        if border.exact or border.ink not in (*_UNCHOSEN, *taken):
            return border.ink
        return min(_HUES, key=lambda hue: (hue in taken, self._inks[hue]))


def _meet(one: Box, other: Box) -> bool:
    common = one.clipped(other)
    return common.width >= 0 and common.height >= 0


def _is_all_at_sea(area: BaseGeometry, waters: Waters, line: Points) -> bool:
    box = box_of(area)
    return bool(waters.is_wet(line[::8]).all()) and waters.area_in(box.grown(1)).contains(area)
