"""What a locator holds of the wider map."""

from io import BytesIO

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from indelible.drawing.closer.redraw import redrawn
from indelible.drawing.stamps import stamped
from indelible.games import engine
from indelible.games.closer import closer_map
from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk, LayPicture, LiftMarkVeil, VeilMark
from indelible.games.core.opening import TableSet
from indelible.games.viewpoint import scene_of
from indelible.refusal import Refusal
from indelible.render.locator import photo_of
from indelible.session.recovery.salvage import SurvivingRow, salvage
from indelible.session.storage.rows import TimedEvent, rows_of
from indelible.world.marks import FIRST_SHEET, Locator, Picture, WiderMark
from indelible.world.stroke import Stroke, pack
from tests.drawing.ground.crude import box
from tests.export.worlds import export, pixels
from tests.games.tables import PLAYERS, Played, ages_opening, line
from tests.games.twins import PART, gone_closer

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
    [_, wood] = game.table.world.marks
    assert pens_in_locator(game.do(VeilMark(wood.id))) == ["coast"]
    assert pens_in_locator(game.do(LiftMarkVeil(wood.id))) == ["coast", "forest", "forest"]


def test_one_that_would_be_bare_paper_is_not_shown():
    assert scene_of(closer_to(WOOD).do(VeilMark(1)).table).locator is None


@pytest.mark.parametrize(
    "fault",
    [
        {"sheet": (0, 0, 0, 0)},
        {"area": (0, 0, 0, 0)},
        {"wider": Locator((0, 0, 1, 1))},
        {"marks": (WiderMark(changes=1, change="gone"),)},
        {"marks": (WiderMark((Stroke(pack([(0, float("nan"))]), pen="road"),)),)},
    ],
)
def test_a_senseless_one_is_refused(fault):
    event = closer_to(ISLE).events[0]
    with pytest.raises(Refusal):
        engine.fold([replace(event, locator=replace(event.locator, **fault))])


def test_it_shows_the_wider_maps_photo(qapp, tmp_path):
    Image.new("RGB", (16, 9), "#c02090").save(photo := BytesIO(), "PNG")
    wider = Played(ages_opening(2)).do(LayPicture(Picture(photo.getvalue(), FIRST_SHEET))).table
    events = closer_map(wider, redrawn(scene_of(wider), PART, "village"), PART, photo_of(scene_of(wider)))
    near = engine.fold(engine.begin(TableSet("", PLAYERS[:2]), ages_opening(2)[-1], wider, closer=events))
    picture = pixels(export(near, tmp_path, "near.png", width=640))
    assert (np.abs(picture[..., :3] - (0xC0, 0x20, 0x90)).max(axis=2) < 12).sum() > 2000


def test_a_rescue_that_renumbers_the_marks_keeps_no_terrain_that_a_veil_would_miss():
    events = closer_to(ISLE, line(1200, 700), WOOD).events
    rows = rows_of(TimedEvent(event, 0) for event in events)
    found = [SurvivingRow(*row[:4], event) for row, event in zip(rows, events, strict=True)]
    assert scene_of(salvage(found, True).log.table).locator
    assert scene_of(salvage([found[0], *found[2:]], True).log.table).locator is None
