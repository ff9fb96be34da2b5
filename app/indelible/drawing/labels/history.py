"""Gives each name its position by going through the Marks in the order that they were drawn.

So a new Mark moves only the names that it covers, and the screen, the projector and every export start from the same
positions, whatever size they letter them in.
"""

from copy import copy
from math import inf
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from indelible.drawing.labels import fitting, lakes, style
from indelible.drawing.labels.label import Measurer, clashes, touching
from indelible.drawing.labels.misreading import TITLE_GAP
from indelible.drawing.labels.obstacles import InkMap, pictures_in
from indelible.drawing.labels.placer import Placer
from indelible.drawing.labels.regions import Regions, regions_of
from indelible.drawing.labels.style import LabelRequest, Sizes
from indelible.drawing.labels.subject import Subject, at_spot, fog
from indelible.drawing.labels.survey import subject_of
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.marks import Mark
from indelible.world.places import Place
from indelible.world.scene import Scene
from indelible.world.stroke import SYMBOLS, Box, Stroke

# In ems: how far names keep from the edge of the paper.
EDGE = 0.62
# In ems: a name this near a new picture would seem to be its name.
_CROWDING = 0.3
# A way's name that costs more than this is out at sea. It gets no position, since smaller letters may do better.
_ASTRAY = 22.0
# A place is surveyed again each time that it grows, so only this many of its first and its latest drawings count.
_DRAWINGS_AT_EACH_END = 8


class NamedPlace(NamedTuple):
    """A place, the shape of its drawing, and whether it is lost: drowned, or a realm with no land."""

    place: Place
    subject: Subject
    lost: bool = False

    @property
    def is_named(self) -> bool:
        """A realm with no land left has nothing for its name to lie on, unless it was drawn with a building."""
        pens = {stroke.pen for mark in self.place.present for stroke in mark.strokes} if self.lost else set()
        return bool(self.place.name.strip()) and not ("border" in pens and not pens & SYMBOLS)

    @property
    def mark(self) -> Mark:
        """The Mark that carries the place's name, given that name. A move forgets where it was dragged to."""
        marks = [mark for mark in self.place.marks if mark.fog is None] or [self.place.latest]
        since = marks[max((n for n, mark in enumerate(marks) if mark.change == "moves"), default=0) :]
        dragged = next((mark.name_at for mark in reversed(since) if mark.name_at), None)
        return replace(since[0], name=self.place.name, name_at=dragged, layer=self.place.latest.layer)


class History:
    """The names' positions after some Marks. It is copied to add more, so a cancelled layout spoils nothing."""

    def __init__(self, sheet: Box, map_style: MapStyle, sizes: Sizes, measure: Measurer, regions: Regions) -> None:
        self.sheet, self.map_style, self.sizes, self._regions = sheet, map_style, sizes, regions
        self.marks: list[Mark] = []
        # By Mark, and by place.
        self.subjects: dict[int, Subject] = {}
        self.places: dict[int, NamedPlace] = {}
        self.placer = Placer(sheet.grown(-EDGE * sizes.usual), InkMap(sheet, regions.water), measure, strict=True)
        self._requests: dict[int, LabelRequest] = {}

    @classmethod
    def of(cls, scene: Scene, measure: Measurer, previous: "History | None") -> "History":
        """The history of a scene, carried on from `previous` if the scene only adds Marks to that."""
        marks = sorted(scene.marks, key=lambda mark: mark.id)
        map_style = MapStyle(scene.kind, scene.paper)
        # Names stay where they are when the style changes, unless their typeface changes with it.
        if MapStyle.of(scene).sans_serif != map_style.sans_serif:
            map_style = map_style._replace(name=scene.style)
        sizes = style.for_history(style.count_names(scene), scene.sheet)
        previous = previous if previous and previous.map_style._replace(paper=scene.paper) == map_style else None
        known = {id(m.strokes): previous.subjects.get(m.id) for m in previous.marks if m.strokes} if previous else {}
        regions = regions_of(scene, previous._regions if previous else None)
        if previous and previous._is_prefix_of(marks, regions) and previous._key() == (scene.sheet, map_style, sizes):
            history = previous._copy()
            history._regions = regions
        else:
            history = cls(scene.sheet, map_style, sizes, measure, regions)
        for mark in marks[len(history.marks) :]:
            subject = known.get(id(mark.strokes)) or _subject(mark, map_style)
            checkpoint()
            history._add(mark, subject, scene.places.of(mark.id).id)
        for place in scene.places:
            # What no position depends on, such as where a name was dragged to, is taken as it is now.
            if named := history.places.get(place.id):
                history.places[place.id] = named._replace(place=place)
        return history

    def is_abroad(self, request: LabelRequest, at: complex) -> bool:
        """Whether a realm's name, which has room on its own land, would lie on another realm's at this point."""
        placed, holder = self.placer.placed.get(request.mark.id), self._regions.realm_at(at)
        if not request.subject.is_realm or holder is None or not placed or placed.label.leader:
            return False
        return self.places[holder].mark.id != request.mark.id

    def _key(self) -> tuple[Box, MapStyle, Sizes]:
        return self.sheet, self.map_style, self.sizes

    def _is_prefix_of(self, marks: list[Mark], regions: Regions) -> bool:
        """Whether these Marks only add to its own, and leave the water and its regions as they were."""
        ours = self._regions
        if (ours.water, ours.lost) != (regions.water, regions.lost):
            return False
        if any(
            (ours.named.get(n), ours.fronts.get(n)) != (regions.named.get(n), regions.fronts.get(n))
            for n in self.places
        ):
            return False
        return len(marks) >= len(self.marks) and all(map(_same_for_layout, self.marks, marks))

    def _copy(self) -> "History":
        other = copy(self)
        other.marks, other.subjects, other.places = list(self.marks), dict(self.subjects), dict(self.places)
        other.placer, other._requests = self.placer.copy(), dict(self._requests)
        return other

    def _add(self, mark: Mark, subject: Subject | None, first: int) -> None:
        """Adds a Mark to the place whose id is `first`, and places its name and those that it covers."""
        self.marks.append(mark)
        covered = []
        if subject:
            self.subjects[mark.id] = subject
            if self.placer.ink.add(subject):
                covered = self.placer.covered(self._names_touching(subject.box))
            checkpoint()
        waiting = [self._requests[number] for number in covered]
        for number in covered:
            self.placer.remove(number)
        if subject and any(lake.mark == mark.id for lake in self._regions.lakes):
            self._flood(subject.box, waiting)
        before = self.places.get(first)
        place = before.place.changed_by(mark) if before else Place((mark,), ("standing",), "standing")
        shown = self._present(place, subject or (before.subject if before else None))
        self._update(first, self._on_ground(place, shown), waiting)
        self._settle(waiting)
        # These keep their room until now, so that the worst they can do is to stay.
        for number in self._crowded_by(subject, self.places[first].mark.id) if subject else ():
            if self.placer.remove(number):
                self._settle([self._requests[number]])

    def _settle(self, waiting: list[LabelRequest]) -> None:
        """Places some names, and then those that they put out."""
        waiting.sort(key=lambda request: (-request.precedence, request.style.receded))
        # The list grows as names give up their room.
        for request in waiting:
            waiting += [self._requests[number] for number in self._place(request)]
            for number in self._titles_over(request):
                self.placer.remove(number)
                waiting.append(self._requests[number])
            checkpoint()

    def _titles_over(self, request: LabelRequest) -> list[int]:
        """The names of continents and seas that lie so near a realm's that they would read as its title."""
        if request.precedence < 2 or not (placed := self.placer.placed.get(request.mark.id)):
            return []
        near = self._names_touching(placed.label.box.grown(TITLE_GAP * placed.label.size))
        others = ((number, self._requests[number]) for number in near)
        return [number for number, other in others if other.precedence == 1 and other.subject.area > style.CONTINENT]

    def _crowded_by(self, subject: Subject, own: int) -> list[int]:
        """The names, but for its `own`, that lie on one of a new drawing's pictures or would seem to name one."""
        if not (pictures := pictures_in(subject)).size:
            return []
        reach = _CROWDING * self.sizes.usual
        around = pictures + reach * np.array([[-1], [-1], [1], [1]])
        near = ((n, self.placer.placed[n]) for n in self._names_touching(subject.box.grown(reach)) if n != own)
        cores = self.placer.ink.drawing_cores[:, -pictures.shape[1] :]
        return [n for n, one in near if clashes(one.footprint, around if one.placement == "beside" else cores).any()]

    def _flood(self, lake: Box, waiting: list[LabelRequest]) -> None:
        """Cuts a new lake out of the lands and realms round it. A name that it wets is added to `waiting`."""
        for first, named in self.places.items():
            was = named.subject.interior
            if not was or was.region.role == "water" or not touching(np.array(named.subject.box), lake):
                continue
            named = self.places[first] = self._on_ground(named.place, self._present(named.place, named.subject))
            if not (old := self._requests.get(number := named.mark.id)):
                continue
            new = self._requests[number] = request_for(named, self.sizes, self.map_style)
            waiting[:] = [new if request is old else request for request in waiting]
            if (placed := self.placer.placed.get(number)) and placed.label.outline.intersects(self._regions.water):
                self.placer.remove(number)
                waiting.append(new)

    def _on_ground(self, place: Place, subject: Subject) -> NamedPlace:
        """A place with its subject as the ground shows it."""
        regions, lost = self._regions, place.id in self._regions.lost
        if region := regions.named.get(place.id):
            region = lakes.without(region, [lake for lake in regions.lakes if lake.mark > self.marks[-1].id])
            if inside := subject.cached(Subject.inside, region, self.sheet):
                return NamedPlace(place, inside, lost)
            # What is left of it is too little to see.
            lost = lost or region.role == "realm"
        if lost:
            subject = subject.cropped(self.sheet) or subject
        if front := regions.fronts.get(place.id):
            subject = subject.cached(fitting.along_front, front)
        if regions.water and subject.is_overland:
            subject = subject.cached(fitting.ashore, regions.water, self.sheet)
        return NamedPlace(place, subject, lost)

    def _place(self, request: LabelRequest) -> list[int]:
        """Places a name, and returns the Marks whose lesser names it has put out."""
        if request.precedence:
            near = self._names_touching(request.subject.box)
            lesser = [number for number in near if self._requests[number].precedence < request.precedence]
            if lesser and (evicted := self.placer.place_over(request, lesser)) is not None:
                return evicted
        ceiling = _ASTRAY if request.subject.is_overland else inf
        if not self.placer.place(request, ceiling):
            self.placer.place_with_leader(request, 2, ceiling=ceiling / 3)
        return []

    def _names_touching(self, box: Box) -> list[int]:
        left, top, right, bottom = box
        boxes = ((number, one.label.box_with_leader) for number, one in self.placer.placed.items())
        return [n for n, its in boxes if its[0] < right and its[2] > left and its[1] < bottom and its[3] > top]

    def _present(self, place: Place, fallback: Subject | None) -> Subject:
        """The shape of all that now shows of a place."""
        marks = [mark for mark in place.present if mark.id in self.subjects]
        drawn = [mark for mark in marks if mark.strokes]
        if len(drawn) > 1:
            del drawn[_DRAWINGS_AT_EACH_END:-_DRAWINGS_AT_EACH_END]
            strokes = tuple(stroke for mark in drawn for stroke in mark.strokes)
            # A road that gains an inn is still a road.
            is_way = self.subjects[drawn[0].id].kind == "line"
            return self.subjects[drawn[-1].id].cached(_grown, strokes, self.map_style, is_way)
        return self.subjects[(drawn or marks)[-1].id] if marks else fallback or at_spot(self.sheet.centre)

    def _update(self, first: int, named: NamedPlace, waiting: list[LabelRequest]) -> None:
        """Records the place, and adds its name to `waiting` unless the name can keep its position."""
        before, self.places[first] = self.places.get(first), named
        old = self._requests.pop(before.mark.id, None) if before else None
        new = request_for(named, self.sizes, self.map_style) if named.is_named else None
        if new:
            self._requests[new.mark.id] = new
        if old:
            waiting[:] = [request for request in waiting if request is not old]
            was = self.placer.remove(old.mark.id)
            grew = named.place.marks[-1].change in ("grows", "renamed", "ruined")
            if new and was and new.side == "low" != old.side and was.label.pose.at.imag < new.subject.box.top:
                # It stood above what has now fallen.
                was = None
            if new and was and grew and new.mark.id == old.mark.id and self.placer.repeat(new, was):
                return
        if new:
            waiting.insert(0, new)


def request_for(named: NamedPlace, sizes: Sizes, map_style: MapStyle, opacity: float = 1.0) -> LabelRequest:
    state = "ghost" if named.lost else named.place.state
    return style.request(named.mark, named.subject, sizes, map_style, state, opacity)


def _same_for_layout(old: Mark, new: Mark) -> bool:
    return old is new or (old.strokes is new.strokes and replace(old, note=new.note, name_at=new.name_at) == new)


def _grown(_: Subject, strokes: tuple[Stroke, ...], map_style: MapStyle, is_way: bool) -> Subject:
    return subject_of(strokes, map_style, is_way=is_way)


def _subject(mark: Mark, map_style: MapStyle) -> Subject | None:
    if mark.fog:
        return fog(Box(*mark.fog))
    if mark.strokes:
        return subject_of(mark.strokes, map_style)
    return mark.spot and at_spot(mark.spot)
