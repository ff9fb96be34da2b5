"""Help with the beginning map: a rough start to reroll, a photo, and the choice of paper."""

import random
from functools import partial

from indelible.games.core.ink import AddInk, ChoosePaper
from indelible.ui.controller import GameController
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import Button, caption
from indelible.ui.widgets.layouts import Part, flowing
from indelible.world.palette import PAPER_NAMES


class Beginning:
    def __init__(self, controller: GameController) -> None:
        self._controller = controller

    def _roll(self, key: str) -> None:
        """A new start replaces the last one, and keeps whatever was drawn by hand."""
        from indelible.drawing.starts.roll import rough_start

        world = self._controller.table.world
        marks = rough_start(key, world.sheet, random.getrandbits(31))
        by_hand = world.wet.strokes[sum(world.wet.groups) :]
        strokes = (*(stroke for mark in marks for stroke in mark), *by_hand)
        self._controller.send(AddInk(strokes, instead=True, groups=tuple(map(len, marks))))

    def controls(self) -> list[Part]:
        from indelible.drawing.starts.roll import starts_for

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
