"""Help with the beginning map: a rough start to reroll, a photo, and the choice of paper."""

import random
from functools import partial

from indelible.drawing.starts.roll import rough_start, starts_for
from indelible.games.core.ink import AddInk, ChoosePaper
from indelible.ui.background import BackgroundTask
from indelible.ui.controller import GameController
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import Button, caption
from indelible.ui.widgets.layouts import Part, flowing
from indelible.worker import Priority
from indelible.world.palette import PAPER_NAMES
from indelible.world.stroke import Stroke


class Roll(BackgroundTask):
    """Works a start out on the worker. Any command waits for it, so the two keep the order they were asked in."""

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller, Priority.PREVIEW)
        self._controller = controller
        self.finished.connect(self._ink)
        controller.flushing.connect(self.wait)

    def begin(self, key: str) -> None:
        self.start(partial(rough_start, key, self._controller.table.world.sheet, random.getrandbits(31)))

    def _ink(self, marks: tuple[tuple[Stroke, ...], ...]) -> None:
        """A new start replaces the last one, and keeps whatever was drawn by hand."""
        wet = self._controller.table.world.wet
        strokes = (*(stroke for mark in marks for stroke in mark), *wet.strokes[sum(wet.groups) :])
        self._controller.send(AddInk(strokes, instead=True, groups=tuple(map(len, marks))))


class Beginning:
    def __init__(self, controller: GameController) -> None:
        self._controller, self._roll = controller, Roll(controller).begin

    def controls(self) -> list[Part]:
        controller = self._controller
        offered = starts_for(controller.table.world.kind)
        starts = [
            Button(name, partial(self._roll, key), tip="Click again for another.") for key, name in offered.items()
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
            caption("Or roll a start"),
            flowing([*starts, *photo]),
            caption("Paper"),
            papers,
        ]
