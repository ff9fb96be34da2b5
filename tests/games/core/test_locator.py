"""What a locator holds of the wider map."""

import pytest
from msgspec.structs import replace

from indelible.drawing.stamps import stamped
from indelible.games import engine
from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk, LiftMarkVeil, VeilMark
from indelible.games.viewpoint import scene_of
from indelible.refusal import Refusal
from indelible.world.marks import WiderMark
from indelible.world.stroke import Stroke, pack
from tests.drawing.ground.crude import box
from tests.games.tables import Played, ages_opening, line
from tests.games.twins import gone_closer

ISLE, WOOD = box("coast", 250, 200, 3550, 1950, seed=1), box("forest", 1500, 800, 1900, 1200, seed=2)


def closer_to(*strokes):
    wider = Played(ages_opening(2))
    for stroke in strokes:
        wider.do(AddInk((stroke,)), NameMark(stroke.pen))
    return gone_closer(wider.table)


def pens_in_locator(game):
    return [stroke.pen for mark in scene_of(game.table).locator.marks for stroke in mark.strokes]


def test_it_has_the_terrain_and_no_drawings():
    game = closer_to(ISLE, WOOD, line(400, 400), stamped("castle", 3200, 1700), box("wash", 400, 400, 700, 700))
    assert pens_in_locator(game) == ["coast", "forest"]


def test_a_veil_takes_out_that_terrain_and_its_stamped_copies_until_it_is_lifted():
    game = closer_to(ISLE, WOOD, WOOD.moved((1, 0, 0, 1, -1100, 0)))
    [wood] = game.table.world.marks
    assert pens_in_locator(game.do(VeilMark(wood.id))) == ["coast"]
    assert pens_in_locator(game.do(LiftMarkVeil(wood.id))) == ["coast", "forest", "forest"]


def test_one_that_would_be_bare_paper_is_not_shown():
    assert scene_of(closer_to(WOOD).do(VeilMark(1)).table).locator is None


@pytest.mark.parametrize(
    "fault",
    [
        {"sheet": (0, 0, 0, 0)},
        {"marks": (WiderMark(changes=1, change="gone"),)},
        {"marks": (WiderMark((Stroke(pack([(0, float("nan"))]), pen="road"),)),)},
    ],
)
def test_a_senseless_one_is_refused(fault):
    event = closer_to(ISLE).events[0]
    with pytest.raises(Refusal):
        engine.fold([replace(event, locator=replace(event.locator, **fault))])
