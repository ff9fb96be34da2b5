"""Arranges all of a scene's names and dice, for the screen or for a picture.

The work is done by generators that pause after each Mark, so that it can be spread over frames.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field

import numpy as np
from msgspec.structs import replace

from indelible.drawing.labels import key, style
from indelible.drawing.labels.key import NameKey, Slots
from indelible.drawing.labels.label import Label, Setter
from indelible.drawing.labels.obstacles import InkMap, Occupied
from indelible.drawing.labels.placer import Placed, Placer
from indelible.drawing.labels.style import LabelRequest, Sizes
from indelible.drawing.labels.subject import Subject, fog, survey
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Box

# In ems.
DIE = 1.7
EDGE = 0.3
# After this many names in a row find no room even by a leader, the picture is full.
PATIENCE = 40
FEW, RETRIES = 12, 3


@dataclass
class LabelLayout:
    scene: Scene
    marks: dict[int, Mark]
    subjects: dict[int, Subject]
    ink: InkMap
    placed: dict[int, Placed] = field(default_factory=dict)
    dice: dict[int, Box] = field(default_factory=dict)
    key: NameKey | None = None

    @property
    def labels(self) -> list[Label]:
        return [placed.label for placed in self.placed.values()] + (self.key.entries if self.key else [])


def for_screen(
    scene: Scene, setter: Setter, scale: float, least_pixels: float, *, names: bool, previous: LabelLayout | None
) -> Generator[None, None, LabelLayout]:
    """Where there is no room, the lesser names are left out."""
    plan = yield from _surveyed(scene, scene.sheet, previous)
    subjects = {}
    for number, subject in plan.subjects.items():
        subjects[number] = subject.cropped(scene.sheet) or subject
        yield
    sizes = style.on_screen(len(_named(scene, subjects)), scale, least_pixels)
    requests = (yield from _requests(scene, subjects, sizes)) if names else []
    page = Placer(scene.sheet.grown(-EDGE * sizes.usual), plan.ink, setter, strict=False)
    before = _standing(requests, plan, previous)
    newest = max(requests, key=lambda request: request.mark.id, default=None)

    for request in sorted(requests, key=lambda request: request is not newest):
        if request.mark.name_at:
            page.pin(request, complex(*request.mark.name_at))
            yield
    page.promised = Occupied()
    for number, placed in before.items():
        if not newest or number != newest.mark.id:
            page.promised.add(placed.ground)
    yield from _stand_dice(page, scene, subjects, sizes, previous)
    free = [request for request in requests if not request.mark.name_at]
    if newest and not newest.mark.name_at and not (newest.mark.id in before and page.keep(before[newest.mark.id])):
        page.force_place(newest)
    page.promised = None

    for receded in (False, True):
        waiting = []
        for request in free:
            if request.style.receded == receded and request is not newest:
                if not (request.mark.id in before and page.keep(before[request.mark.id])):
                    waiting.append(request)
                yield
        for request in waiting:
            if not page.place(request) and _sprawls(request):
                page.lead(request, 2)
            yield
    plan.placed, plan.dice = page.placed, page.dice
    return plan


def for_picture(
    scene: Scene, setter: Setter, area: Box, *, names: bool, previous: LabelLayout | None
) -> Generator[None, None, LabelLayout]:
    """Every name of a Mark in `area` appears in it: in its place, at the end of a leader, or in the key."""
    plan = yield from _surveyed(scene, area, previous)
    subjects = {number: part for number, subject in plan.subjects.items() if (part := subject.cropped(area))}
    if area.width <= 0 or area.height <= 0:
        return plan
    sizes = style.in_picture(len(_named(scene, subjects)), area)
    requests = (yield from _requests(scene, subjects, sizes)) if names else []
    frame = area.grown(-min(EDGE * sizes.usual, area.width / 20, area.height / 20))

    def begin(panel: Box | None) -> Generator[None, None, Placer]:
        page = Placer(frame, plan.ink, setter, strict=True)
        if panel:
            page.taken.add(np.array(panel)[:, None])
        for request in requests:
            if request.mark.name_at:
                page.pin(request, complex(*request.mark.name_at))
                yield
        yield from _stand_dice(page, scene, subjects, sizes, None)
        return page

    page = yield from begin(None)
    keyed = yield from _fill(page, requests)
    hemmed_in = keyed
    for _ in range(RETRIES):
        if not keyed or len(hemmed_in) > FEW:
            break
        # A few names walled in by their neighbours' can often get out by going first, and that saves a key.
        page = yield from begin(None)
        for request in hemmed_in:
            if request.mark.id not in page.placed:
                page.lead(request, aloof=True)
                yield
        left = yield from _fill(page, requests)
        keyed = min(keyed, left, key=len)
        hemmed_in = left + hemmed_in
    if keyed:
        # The key and the numbers need room too, so they go first and the names are placed again around them.
        panel = key.reserve(page, keyed, requests, sizes.least)
        page = yield from begin(panel)
        slots = Slots(page, len(requests), 0.9 * sizes.least)
        for request in keyed:
            if request.mark.id not in page.placed:
                slots.give(request)
                yield
        for request in (
            yield from _fill(page, [request for request in requests if request.mark.id not in slots.given])
        ):
            slots.give(request)
            yield
        if keyed := [request for request in requests if request.mark.id in slots.given]:
            plan.key = yield from key.draw_up(page, panel, keyed, slots, sizes.least)
    plan.placed, plan.dice = page.placed, page.dice
    return plan


def _fill(page: Placer, requests: list[LabelRequest]) -> Generator[None, None, list[LabelRequest]]:
    """Places what names it can, and returns the rest."""
    crowded = []
    for request in requests:
        if request.mark.id not in page.placed and not page.place(request):
            crowded.append(request)
        yield
    left, failures = [], 0
    for request in crowded:
        if failures < PATIENCE and (page.lead(request) or page.lead(request, 12)):
            failures = 0
        else:
            failures += 1
            left.append(request)
        yield
    return left


def _surveyed(scene: Scene, frame: Box, previous: LabelLayout | None) -> Generator[None, None, LabelLayout]:
    subjects = {}
    for mark in scene.marks:
        old = previous.marks.get(mark.id) if previous else None
        if previous and old and old.strokes is mark.strokes and old.fog == mark.fog and mark.id in previous.subjects:
            subjects[mark.id] = previous.subjects[mark.id]
        elif mark.fog or mark.strokes:
            subjects[mark.id] = fog(Box(*mark.fog)) if mark.fog else survey(mark.strokes)
            yield
    if previous and previous.ink.frame == frame and previous.subjects == subjects:
        ink = previous.ink
    else:
        ink = InkMap(frame)
        yield from ink.absorb(list(subjects.values()))
    return LabelLayout(scene, {mark.id: mark for mark in scene.marks}, subjects, ink)


def _named(scene: Scene, subjects: dict[int, Subject]) -> list[Mark]:
    return [mark for mark in scene.marks if mark.name.strip() and not mark.fog and mark.id in subjects]


def _requests(scene: Scene, subjects: dict[int, Subject], sizes: Sizes) -> Generator[None, None, list[LabelRequest]]:
    changed, requests = scene.changed, []
    for mark in _named(scene, subjects):
        opacity = scene.dimmed.get(mark.layer, 1.0)
        requests.append(style.request(mark, subjects[mark.id], sizes, receded=mark.id in changed, opacity=opacity))
        yield
    return sorted(requests, key=lambda request: request.rank)


def _standing(requests: list[LabelRequest], plan: LabelLayout, previous: LabelLayout | None) -> dict[int, Placed]:
    """The names that could stay just where they are."""
    if not previous or previous.ink.frame != plan.ink.frame:
        return {}
    standing = {}
    for mark, _, wanted in requests:
        placed = previous.placed.get(mark.id)
        if not placed or mark.name_at or previous.marks[mark.id].name_at:
            continue
        label = placed.label
        same = label.text == mark.name and label.style._replace(opacity=wanted.opacity) == wanted
        if same and previous.subjects[mark.id] is plan.subjects[mark.id]:
            standing[mark.id] = placed._replace(label=replace(label, style=wanted))
    return standing


def _stand_dice(
    page: Placer, scene: Scene, subjects: dict[int, Subject], sizes: Sizes, previous: LabelLayout | None
) -> Iterator[None]:
    side = DIE * sizes.usual
    sites = {(die.project, die.mark) for die in previous.scene.dice} if previous else set()
    stood = {}
    for die in scene.dice:
        was = previous.dice.get(die.project) if previous and (die.project, die.mark) in sites else None
        if was and abs(was.width - side) < side / 1000:
            stood[die.project] = was
    for die in sorted(scene.dice, key=lambda die: die.project not in stood):
        if die.mark in subjects:
            page.stand(die.project, subjects[die.mark], side, stood.get(die.project))
            yield


def _sprawls(request: LabelRequest) -> bool:
    """Whether a drawing is so large that its name might find room in the midst of it."""
    box = request.subject.box
    return max(box.width, box.height) > 10 * request.style.size
