"""Help with the beginning map: a rough start to reroll, a photo, and the choice of paper."""

import random
from functools import partial

from indelible.games.ink import AddInk, ChoosePaper
from indelible.ui.choosing import OneOf
from indelible.ui.controls import Button, caption
from indelible.ui.layouts import Part, flowing
from indelible.ui.sitting import Sitting
from indelible.world.marks import Paper

PAPER_NAMES: dict[Paper, str] = {"parchment": "Parchment", "plain": "Plain", "night": "Night sky"}


def beginning_controls(sitting: Sitting) -> list[Part]:
    from indelible.world.starts import STARTS, rough_start

    def roll(kind: str) -> None:
        strokes = rough_start(kind, sitting.table.world.sheet, random.getrandbits(31))
        if sitting.send(AddInk(strokes, instead=True)) and kind == "stars" and not sitting.table.world.marks:
            sitting.send(ChoosePaper("night"))

    starts = [Button(name, partial(roll, kind), tip="Click again for another.") for kind, name in STARTS.items()]
    for start in starts:
        start.repeats = True
    if sitting.table.world.picture:
        photo = Button("Remove the photo", partial(sitting.asked.emit, "no-photo"), icon="image-off-outline")
    else:
        photo = Button("A photo or scan…", partial(sitting.asked.emit, "photo"), icon="image-outline")
    papers = OneOf(PAPER_NAMES, sitting.table.world.paper, lambda paper: sitting.send(ChoosePaper(paper)))
    return [caption("Or give us a start (click again to reroll)"), flowing([*starts, photo]), caption("Paper"), papers]
