"""Places a scene's names and dice, for the screen or for a picture.

Each name takes the position that history.py gave it, if there is room for it there at this size.
"""

from dataclasses import dataclass, field

import numpy as np

from indelible.drawing.labels import key, style
from indelible.drawing.labels.history import EDGE, History, request_for
from indelible.drawing.labels.key import NameKey, Slots
from indelible.drawing.labels.label import Label, Measurer, clashes
from indelible.drawing.labels.obstacles import InkMap, Occupied
from indelible.drawing.labels.placer import PlacedLabel, Placer
from indelible.drawing.labels.style import LabelRequest, Sizes
from indelible.worker import checkpoint
from indelible.world.scene import Scene
from indelible.world.stroke import Box

# In ems.
DIE_SIDE = 1.7
# After this many names in a row find no room even by a leader, the picture is full.
MOST_FAILURES = 40
# If no more than MOST_RETRIED names find no room, they go first in up to RETRIES more tries.
MOST_RETRIED, RETRIES = 12, 3
# The locator's longer side, and its distance from the edge, in map units.
LOCATOR, LOCATOR_MARGIN = 560, 52


@dataclass
class LabelLayout:
    """Where the names, the dice, the key and the locator lie. `placed` is by Mark, and `dice` by project."""

    scene: Scene
    history: History
    placed: dict[int, PlacedLabel] = field(default_factory=dict)
    dice: dict[int, Box] = field(default_factory=dict)
    key: NameKey | None = None
    locator: Box | None = None

    @property
    def labels(self) -> list[Label]:
        return [placed.label for placed in self.placed.values()] + (self.key.entries if self.key else [])


def for_screen(
    scene: Scene, measure: Measurer, scale: float, least_pixels: float, *, names: bool, previous: LabelLayout | None
) -> LabelLayout:
    """Lays out the names for a view at `scale`, leaving out the least important where there is no room."""
    history = History.of(scene, measure, previous.history if previous else None)
    sizes = style.on_screen(style.count_names(scene), scale, least_pixels)
    requests = _requests(scene, history, sizes, scene.sheet, every=False) if names else []
    placer = Placer(scene.sheet.grown(-EDGE * sizes.usual), history.placer.ink, measure, strict=False)
    _place_fixed(placer, scene, history, requests, sizes)
    newest = max(requests, key=lambda request: scene.places.of(request.mark.id).latest.id, default=None)
    bare = placer.copy()
    _repeat_positions(placer, history, requests, previous)
    if newest and not (newest.mark.id in placer.placed or placer.place(newest) or placer.place_with_leader(newest)):
        # What was just named always shows, even at its neighbours' cost.
        placer = bare
        placer.force_place(newest)
        _repeat_positions(placer, history, requests, previous)
    for request in requests:
        if request.mark.id not in placer.placed and not placer.place(request) and _earns_leader(request):
            placer.place_with_leader(request, 2)
        checkpoint()
    return LabelLayout(scene, history, placer.placed, placer.dice, locator=_locator(scene, history))


def for_picture(
    scene: Scene, measure: Measurer, area: Box, *, names: bool, previous: LabelLayout | None
) -> LabelLayout:
    """Lays out every name in `area` for an export: by its drawing, at the end of a leader, or in the key."""
    history = History.of(scene, measure, previous.history if previous else None)
    if area.width <= 0 or area.height <= 0:
        return LabelLayout(scene, history)
    ink = history.placer.ink
    if area != scene.sheet:
        ink = InkMap(area, ink.water)
        for subject in history.subjects.values():
            ink.add(subject)
            checkpoint()
    count = 0
    for named in history.places.values():
        count += bool(named.is_named and named.subject.cropped(area))
        checkpoint()
    sizes = style.in_picture(count, area)
    requests = _requests(scene, history, sizes, area, every=True) if names else []
    frame = area.grown(-min(EDGE * sizes.usual, area.width / 20, area.height / 20))

    def begin(panel: Box | None) -> Placer:
        placer = Placer(frame, ink, measure, strict=True)
        if panel:
            placer.taken.add(np.array(panel)[:, None])
        _place_fixed(placer, scene, history, requests, sizes, area)
        return placer

    def fill(placer: Placer, wanted: list[LabelRequest]) -> list[LabelRequest]:
        _repeat_positions(placer, history, wanted, None)
        return _fill(placer, wanted)

    placer = begin(None)
    keyed = blocked = fill(placer, requests)
    for _ in range(RETRIES):
        if not keyed or len(blocked) > MOST_RETRIED:
            break
        # A few names walled in by their neighbours' can often get out by going first, and that saves a key.
        placer = begin(None)
        for request in blocked:
            if request.mark.id not in placer.placed:
                placer.place_with_leader(request, outer_only=True)
                checkpoint()
        left = fill(placer, requests)
        keyed = min(keyed, left, key=len)
        blocked = left + blocked
    name_key = None
    if keyed:
        # The key and the numbers need room too, so they go first and the names are placed again around them.
        panel = key.reserve(placer, keyed, requests, sizes.least)
        placer = begin(panel)
        slots = Slots(placer, len(requests), 0.9 * sizes.least)
        for request in keyed:
            if request.mark.id not in placer.placed:
                slots.assign(request)
                checkpoint()
        for request in fill(placer, [one for one in requests if one.mark.id not in slots.assigned]):
            slots.assign(request)
            checkpoint()
        if keyed := [request for request in requests if request.mark.id in slots.assigned]:
            name_key = key.lay_out(placer, panel, keyed, slots, sizes.least)
    return LabelLayout(scene, history, placer.placed, placer.dice, name_key, _locator(scene, history, area))


def _locator(scene: Scene, history: History, area: Box | None = None) -> Box | None:
    """The locator's box, in the corner where it hides least. A picture of only part of the map has none."""
    if scene.locator is None or area not in (None, scene.sheet):
        return None
    width, height = LOCATOR * min(scene.locator.shape, 1), LOCATOR / max(scene.locator.shape, 1)
    inner = scene.sheet.grown(-LOCATOR_MARGIN)
    corners = [(x, y) for y in (inner.bottom - height, inner.top) for x in (inner.right - width, inner.left)]
    boxes = np.array([(x, y, x + width, y + height) for x, y in corners]).T
    ink = history.placer.ink
    costs = ink.share(boxes) + clashes(boxes, ink.drawing_cores) + 0.01 * np.arange(4)
    return Box(*boxes[:, costs.argmin()].tolist())


def _requests(scene: Scene, history: History, sizes: Sizes, area: Box, *, every: bool) -> list[LabelRequest]:
    """The names to place, the most important first. With `every`, those outside `area` are left out."""
    requests = []
    for named in history.places.values():
        part = named.subject.cropped(area) or (None if every else named.subject)
        if part and named.is_named and (scene.ghosts or named.place.state != "ghost"):
            opacity = scene.dimmed.get(named.place.latest.layer, 1.0)
            requests.append(request_for(named._replace(subject=part), sizes, history.map_style, opacity))
            checkpoint()
    return sorted(requests, key=lambda request: request.rank)


def _place_fixed(
    placer: Placer, scene: Scene, history: History, requests: list[LabelRequest], sizes: Sizes, area: Box | None = None
) -> None:
    """Places the locator, the dice and names that were dragged by hand, and then the other dice."""
    side = DIE_SIDE * sizes.usual
    if locator := _locator(scene, history, area):
        placer.taken.add(np.array(locator)[:, None])
    for die in scene.dice:
        if die.at:
            placer.put_die(die.project, complex(*die.at), side)
    for request in sorted(requests, key=lambda request: -request.mark.id):
        # A realm may since have lost the land that its name was dragged to.
        if request.mark.name_at and not history.is_abroad(request, complex(*request.mark.name_at)):
            placer.pin(request, complex(*request.mark.name_at))
            checkpoint()
    realms = {request.mark.id for request in requests if request.subject.is_realm}
    for die in scene.dice:
        if die.at or die.mark not in scene.places:
            continue
        site = history.places[scene.places.of(die.mark).id].subject
        if part := site.cropped(area or scene.sheet) or (None if area else site):
            # It keeps off realms' names, and those that were there before it. Later ones keep off it.
            placer.avoided = Occupied()
            for number, placed in history.placer.placed.items():
                if number <= die.mark or number in realms:
                    placer.avoided.add(placed.footprint)
            placer.place_die(die.project, part, side)
            placer.avoided = None
            checkpoint()


def _repeat_positions(
    placer: Placer, history: History, requests: list[LabelRequest], previous: LabelLayout | None
) -> None:
    """Gives names their positions from the history: realms' first, and then the oldest, which so keep their room."""
    for request in sorted(requests, key=lambda request: (not request.subject.is_realm, request.mark.id)):
        number = request.mark.id
        wanted = history.placer.placed.get(number)
        if number in placer.placed or (wanted and placer.repeat(request, wanted)):
            pass
        elif request.subject.is_realm:
            placer.place(request)
        elif (
            previous and (shown := previous.placed.get(number)) and previous.history.placer.placed.get(number) is wanted
        ):
            # It had no room at this size a moment ago either, and keeps the position that it found instead.
            placer.repeat(request, shown)
        checkpoint()


def _fill(placer: Placer, requests: list[LabelRequest]) -> list[LabelRequest]:
    """Places what names it can, and returns the rest."""
    crowded = []
    for request in requests:
        if request.mark.id not in placer.placed and not placer.place(request):
            crowded.append(request)
        checkpoint()
    left, failures = [], 0
    for request in crowded:
        if failures < MOST_FAILURES and (placer.place_with_leader(request) or placer.place_with_leader(request, 12)):
            failures = 0
        else:
            failures += 1
            left.append(request)
        checkpoint()
    return left


def _earns_leader(request: LabelRequest) -> bool:
    """Whether a drawing is a realm, or so large that its name might find room in the midst of it."""
    box = request.subject.box
    return request.subject.is_realm or max(box.width, box.height) > 10 * request.style.size
