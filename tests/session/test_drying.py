"""Water sides are stored as ink dries, read from older files, and kept by a rescue."""

import numpy as np
import pytest
from msgspec.structs import replace

from indelible.drawing.stamps import stamped
from indelible.games.commands import NameMark, UndoMark
from indelible.games.core.ink import AddInk, InkDried, MoveInk, VeilMark
from indelible.games.viewpoint import scene_of
from indelible.session.recovery.rescue import rescue
from indelible.session.storage.reading import read_table
from indelible.world.stroke import pack
from tests.drawing.ground.crude import box, crude, wet
from tests.games.tables import Played, year_opening
from tests.session.games import forge, tamper

ISLAND, LAKE = box("coast", 600, 400, 2400, 1700), box("coast", 1300, 800, 1700, 1200)
INLAND, AT_SEA, FAR_OUT = (1500, 1000), (3300, 1000), (3300, 200)


def played(*strokes):
    game = Played(year_opening())
    for stroke in strokes:
        game.do(AddInk((stroke,)), NameMark("A place"))
    return game


def as_version_2(path, game):
    return scene_of(read_table(forge(path, game.events, version=2)))


def test_a_loop_is_read_where_it_dries_and_afresh_if_it_is_undone():
    game = played(ISLAND).do(AddInk((LAKE,)), MoveInk((1, 0, 0, 1, 1800, 0)), NameMark("Islet"))
    assert wet(scene_of(game.table), INLAND, AT_SEA) == [False, False]
    game.do(UndoMark(), MoveInk((1, 0, 0, 1, -1800, 0)), NameMark("Lake"))
    assert wet(scene_of(game.table), INLAND, AT_SEA) == [True, True]


def test_version_2_had_water_on_an_open_coasts_right_hand_however_much_that_was(path):
    game = played(crude("coast", (3000, 0), (3000, 2160)))
    assert wet(scene_of(game.table), INLAND, AT_SEA) == [False, True]
    assert wet(as_version_2(path, game), INLAND, AT_SEA) == [True, False]


def test_version_2_stored_a_flipped_loop_with_no_pressure(path):
    flipped = replace(ISLAND, packed=pack(np.column_stack([ISLAND.points[:, :2], np.zeros(len(ISLAND.points))])))
    assert wet(as_version_2(path, played(flipped)), INLAND, AT_SEA) == [True, False]


def test_a_lake_that_was_drawn_again_in_version_2_after_its_island_dried_it_is_a_lake(path):
    game = played(ISLAND, LAKE).do(AddInk((box("coast", 400, 250, 2800, 1900),)), NameMark("", 1, change="grows"))
    game.do(AddInk((box("coast", 1350, 850, 1650, 1150),)), NameMark("The lake again"))
    assert wet(as_version_2(path, game), INLAND) == [True]


def test_an_islet_of_version_2_floods_nothing_once_its_sea_is_veiled(path):
    game = played(crude("coast", (2800, 2160), (2800, 0)), box("coast", 3150, 850, 3450, 1150)).do(VeilMark(1))
    assert wet(as_version_2(path, game), INLAND, AT_SEA, FAR_OUT) == [False, False, False]


@pytest.mark.parametrize("lost", [None, InkDried, AddInk])
def test_a_rescue_leaves_no_coast_without_its_side_and_keeps_ruins_and_floods(path, lost):
    game = played(
        ISLAND, stamped("town", 900, 600), box("ruin", 700, 450, 1100, 800), box("flood", 2000, 400, 2500, 800)
    )
    game.do(AddInk((box("coast", 3150, 850, 3450, 1150),)), AddInk((LAKE,)), NameMark("Two"), AddInk((ISLAND,)))
    number = max(
        n
        for n, event in enumerate(game.events[:-2] if lost is AddInk else game.events, 1)
        if type(event) is (lost or AddInk)
    )
    forge(path, game.events)
    tamper(path, f"UPDATE events SET data = x'00' WHERE number = {number}")
    world = read_table(rescue(path).path).world
    assert world.marks[:4] == game.table.world.marks[:4]
    assert world.marks[4].strokes[0] == game.table.world.marks[4].strokes[0]
