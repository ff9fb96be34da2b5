"""Help with the beginning map: a rough start to reroll, a photo, and the choice of paper."""

import random
from functools import partial

from indelible.games.core.ink import AddInk, ChoosePaper
from indelible.ui.controller import GameController
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import Button, caption
from indelible.ui.widgets.layouts import Part, flowing
from indelible.world.marks import Paper
from indelible.world.palette import PAPER_NAMES
from indelible.world.stroke import Stroke


def _likeness(strokes: tuple[Stroke, ...]) -> list[object]:
    """The same however they have been moved."""
    return [(stroke.pen, stroke.seed, len(stroke.packed)) for stroke in strokes]


class Beginning:
    def __init__(self, controller: GameController) -> None:
        self._controller = controller
        self._rolled: list[list[object]] = []
        # What the paper was before a star field turned it to night.
        self._paper_by_day: Paper | None = None

    def _roll(self, kind: str) -> None:
        """A new start replaces the last one, and keeps whatever was drawn by hand."""
        from indelible.drawing.starts.roll import rough_start

        world = self._controller.table.world
        start = rough_start(kind, world.sheet, random.getrandbits(31))
        wet = world.wet.strokes
        last = max((len(roll) for roll in self._rolled if _likeness(wet[: len(roll)]) == roll), default=0)
        by_hand = wet[last:]
        self._rolled.append(_likeness(start))
        sent = self._controller.send(AddInk(start + by_hand, instead=True))
        if not sent or world.marks:
            return
        if kind == "stars" and world.paper != "night":
            self._paper_by_day = world.paper
            self._controller.send(ChoosePaper("night"))
        elif kind != "stars" and self._paper_by_day and world.paper == "night":
            self._controller.send(ChoosePaper(self._paper_by_day))
            self._paper_by_day = None

    def controls(self) -> list[Part]:
        from indelible.drawing.starts.roll import STARTS

        controller = self._controller
        starts = [
            Button(name, partial(self._roll, kind), tip="Click again for another.") for kind, name in STARTS.items()
        ]
        for start in starts:
            start.repeats = True
        if controller.table.world.picture:
            turn = Button("Turn the photo", partial(controller.asked.emit, "turn-photo"), icon="rotate-right")
            turn.repeats = True
            remove = Button("Remove the photo", partial(controller.asked.emit, "no-photo"), icon="image-off-outline")
            photo = [turn, remove]
        else:
            photo = [Button("A photo or scan…", partial(controller.asked.emit, "photo"), icon="image-outline")]
        papers = OneOf(PAPER_NAMES, controller.table.world.paper, lambda paper: controller.send(ChoosePaper(paper)))
        return [
            caption("Or give us a start (click again to reroll)"),
            flowing([*starts, *photo]),
            caption("Paper"),
            papers,
        ]
