"""Arranges all of a scene's names and dice, for the screen or for a picture.

The work is done by generators that pause after each Mark, so that it can be spread over frames.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field

import numpy as np
from msgspec.structs import replace

from indelible.drawing.labels import key, style
from indelible.drawing.labels.key import Key, Slots
from indelible.drawing.labels.label import Label, Setter
from indelible.drawing.labels.obstacles import InkMap, Taken
from indelible.drawing.labels.placer import Page, Placed
from indelible.drawing.labels.style import Sizes, Wish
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
class Plan:
    scene: Scene
    marks: dict[int, Mark]
    subjects: dict[int, Subject]
    ink: InkMap
    placed: dict[int, Placed] = field(default_factory=dict)
    dice: dict[int, Box] = field(default_factory=dict)
    key: Key | None = None

    @property
    def labels(self) -> list[Label]:
        return [placed.label for placed in self.placed.values()] + (self.key.entries if self.key else [])


def for_screen(
    scene: Scene, setter: Setter, scale: float, least_pixels: float, *, names: bool, previous: Plan | None
) -> Generator[None, None, Plan]:
    """Where there is no room, the lesser names are left out."""
    plan = yield from _surveyed(scene, scene.sheet, previous)
    subjects = {}
    for number, subject in plan.subjects.items():
        subjects[number] = subject.cropped(scene.sheet) or subject
        yield
    sizes = style.on_screen(len(_named(scene, subjects)), scale, least_pixels)
    wishes = (yield from _wishes(scene, subjects, sizes)) if names else []
    page = Page(scene.sheet.grown(-EDGE * sizes.usual), plan.ink, setter, strict=False)
    before = _standing(wishes, plan, previous)
    newest = max(wishes, key=lambda wish: wish.mark.id, default=None)

    for wish in sorted(wishes, key=lambda wish: wish is not newest):
        if wish.mark.name_at:
            page.pin(wish, complex(*wish.mark.name_at))
            yield
    page.promised = Taken()
    for number, placed in before.items():
        if not newest or number != newest.mark.id:
            page.promised.add(placed.ground)
    yield from _stand_dice(page, scene, subjects, sizes, previous)
    free = [wish for wish in wishes if not wish.mark.name_at]
    if newest and not newest.mark.name_at and not (newest.mark.id in before and page.keep(before[newest.mark.id])):
        page.insist(newest)
    page.promised = None

    for receded in (False, True):
        waiting = []
        for wish in free:
            if wish.style.receded == receded and wish is not newest:
                if not (wish.mark.id in before and page.keep(before[wish.mark.id])):
                    waiting.append(wish)
                yield
        for wish in waiting:
            if not page.place(wish) and _sprawls(wish):
                page.lead(wish, 2)
            yield
    plan.placed, plan.dice = page.placed, page.dice
    return plan


def for_picture(
    scene: Scene, setter: Setter, area: Box, *, names: bool, previous: Plan | None
) -> Generator[None, None, Plan]:
    """Every name of a Mark in `area` appears in it: in its place, at the end of a leader, or in the key."""
    plan = yield from _surveyed(scene, area, previous)
    subjects = {number: part for number, subject in plan.subjects.items() if (part := subject.cropped(area))}
    if area.width <= 0 or area.height <= 0:
        return plan
    sizes = style.in_picture(len(_named(scene, subjects)), area)
    wishes = (yield from _wishes(scene, subjects, sizes)) if names else []
    frame = area.grown(-min(EDGE * sizes.usual, area.width / 20, area.height / 20))

    def begin(panel: Box | None) -> Generator[None, None, Page]:
        page = Page(frame, plan.ink, setter, strict=True)
        if panel:
            page.taken.add(np.array(panel)[:, None])
        for wish in wishes:
            if wish.mark.name_at:
                page.pin(wish, complex(*wish.mark.name_at))
                yield
        yield from _stand_dice(page, scene, subjects, sizes, None)
        return page

    page = yield from begin(None)
    keyed = yield from _fill(page, wishes)
    hemmed_in = keyed
    for _ in range(RETRIES):
        if not keyed or len(hemmed_in) > FEW:
            break
        # A few names walled in by their neighbours' can often get out by going first, and that saves a key.
        page = yield from begin(None)
        for wish in hemmed_in:
            if wish.mark.id not in page.placed:
                page.lead(wish, aloof=True)
                yield
        left = yield from _fill(page, wishes)
        keyed = min(keyed, left, key=len)
        hemmed_in = left + hemmed_in
    if keyed:
        # The key and the numbers need room too, so they go first and the names are placed again around them.
        panel = key.reserve(page, keyed, wishes, sizes.least)
        page = yield from begin(panel)
        slots = Slots(page, len(wishes), 0.9 * sizes.least)
        for wish in keyed:
            if wish.mark.id not in page.placed:
                slots.give(wish)
                yield
        for wish in (yield from _fill(page, [wish for wish in wishes if wish.mark.id not in slots.given])):
            slots.give(wish)
            yield
        if keyed := [wish for wish in wishes if wish.mark.id in slots.given]:
            plan.key = yield from key.draw_up(page, panel, keyed, slots, sizes.least)
    plan.placed, plan.dice = page.placed, page.dice
    return plan


def _fill(page: Page, wishes: list[Wish]) -> Generator[None, None, list[Wish]]:
    """Places what names it can, and returns the rest."""
    crowded = []
    for wish in wishes:
        if wish.mark.id not in page.placed and not page.place(wish):
            crowded.append(wish)
        yield
    left, failures = [], 0
    for wish in crowded:
        if failures < PATIENCE and (page.lead(wish) or page.lead(wish, 12)):
            failures = 0
        else:
            failures += 1
            left.append(wish)
        yield
    return left


def _surveyed(scene: Scene, frame: Box, previous: Plan | None) -> Generator[None, None, Plan]:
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
    return Plan(scene, {mark.id: mark for mark in scene.marks}, subjects, ink)


def _named(scene: Scene, subjects: dict[int, Subject]) -> list[Mark]:
    return [mark for mark in scene.marks if mark.name.strip() and not mark.fog and mark.id in subjects]


def _wishes(scene: Scene, subjects: dict[int, Subject], sizes: Sizes) -> Generator[None, None, list[Wish]]:
    changed, wishes = scene.changed, []
    for mark in _named(scene, subjects):
        opacity = scene.dimmed.get(mark.layer, 1.0)
        wishes.append(style.wish(mark, subjects[mark.id], sizes, receded=mark.id in changed, opacity=opacity))
        yield
    return sorted(wishes, key=lambda wish: wish.rank)


def _standing(wishes: list[Wish], plan: Plan, previous: Plan | None) -> dict[int, Placed]:
    """The names that could stay just where they are."""
    if not previous or previous.ink.frame != plan.ink.frame:
        return {}
    standing = {}
    for mark, _, style in wishes:
        placed = previous.placed.get(mark.id)
        if not placed or mark.name_at or previous.marks[mark.id].name_at:
            continue
        label = placed.label
        same = label.text == mark.name and label.style._replace(opacity=style.opacity) == style
        if same and previous.subjects[mark.id] is plan.subjects[mark.id]:
            standing[mark.id] = placed._replace(label=replace(label, style=style))
    return standing


def _stand_dice(
    page: Page, scene: Scene, subjects: dict[int, Subject], sizes: Sizes, previous: Plan | None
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


def _sprawls(wish: Wish) -> bool:
    """Whether a drawing is so large that its name might find room in the midst of it."""
    box = wish.subject.box
    return max(box.width, box.height) > 10 * wish.style.size
