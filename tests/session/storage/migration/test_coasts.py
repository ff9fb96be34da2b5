"""The `coast-` files of version 1 were written by that release, through its own commands."""

from contextlib import suppress
from pathlib import Path
from random import Random

import numpy as np
import pytest
import shapely
from msgspec.structs import replace

from indelible.drawing.ground.ground import Ground
from indelible.drawing.stamps import stamped
from indelible.drawing.washes import wash_loop
from indelible.games import engine
from indelible.games.commands import NameMark, UndoMark
from indelible.games.core.ink import AddInk, LiftMarkVeil, MoveInk, VeilMark
from indelible.games.core.opening import TableSet
from indelible.games.record import record_of
from indelible.games.viewpoint import scene_of
from indelible.refusal import Refusal
from indelible.session.storage.reading import read_table
from tests.drawing.ground.crude import any_stroke, box, crude, wet
from tests.games.tables import PLAYERS, Played, year_opening
from tests.session.games import forge

VERSION_1 = Path(__file__).parents[2] / "fixtures" / "version-1"
CORNER = 60, 60
ISLAND = box("coast", 600, 400, 3200, 1800)
SHORE = crude("coast", (1400, 0), (1400, 2160))


def kept(name):
    return read_table(VERSION_1 / f"coast-{name}.indelible")


def playing(table):
    game = Played(())
    game.table = table
    return game


def old_game(*strokes):
    game = Played([TableSet("", PLAYERS[:2]), year_opening(players=2)[-1]])
    for stroke in strokes:
        game.do(AddInk((stroke,)), NameMark("A place"))
    return game


def converted(path, game):
    return read_table(forge(path, game.events, version=1))


def drowned(scene):
    ground = Ground(scene)
    return [mark.id for mark in scene.marks if ground.harmed(mark.id)]


@pytest.mark.parametrize(
    ("name", "land", "water"),
    [
        ("town-in-a-loop", [(1000, 1000), (2200, 1100)], [CORNER]),
        ("two-islands", [(900, 800), (2900, 1200)], [CORNER, (2000, 1100)]),
        ("inherited", [(900, 800), (3100, 1400)], [CORNER, (2000, 1100)]),
        ("pond", [CORNER, (1300, 800), (2500, 900), (1800, 1600)], [(1900, 1050)]),
        ("shore-southward", [(1900, 1000)], [CORNER]),
        ("shore-northward", [(1900, 1000)], [CORNER]),
        ("sea-wash", [CORNER], [(2600, 900), (2375, 1500)]),
        ("veiled-town", [(1000, 1000), (2200, 1100)], [CORNER, (1450, 1350)]),
    ],
)
def test_an_old_map_gains_its_water_and_nothing_drowns(name, land, water):
    scene = scene_of(kept(name))
    assert wet(scene, *land, *water) == [False] * len(land) + [True] * len(water)
    assert not drowned(scene)


def test_wet_coasts_get_their_sides_where_they_were_moved_to():
    scene = scene_of(playing(kept("wet")).do(NameMark("All")).table)
    assert wet(scene, (1000, 1000), (2200, 1100), CORNER) == [False, False, True]


def test_a_coast_keeps_its_side_when_its_mark_is_undone():
    game = playing(kept("pond"))
    strokes = game.table.world.marks[-1].strokes
    assert strokes[0].water
    assert game.do(UndoMark()).table.world.wet.strokes == (replace(strokes[0], open_sea=None), *strokes[1:])


def test_a_wet_island_does_not_excuse_a_sea_over_a_dried_town(path):
    game = old_game(box("coast", 200, 400, 1500, 1800), stamped("town", 800, 1000), stamped("town", 2800, 1000))
    game.do(AddInk((box("coast", 2200, 400, 3500, 1800),)))
    assert wet(scene_of(converted(path, game)), (800, 1000), (2800, 1000)) == [False, False]


@pytest.mark.parametrize("thing", [stamped("ship", 300, 1000), stamped("lighthouse", 1380, 1000)])
def test_a_ship_or_a_building_on_the_shore_does_not_cost_a_map_its_sea(path, thing):
    shore = replace(SHORE, width=0.5)
    scene = scene_of(converted(path, old_game(shore, stamped("town", 2500, 1000), thing)))
    assert wet(scene, tuple(thing.points[0, :2]), CORNER, (2500, 1000)) == [True, True, False]


def test_a_ship_on_a_blue_wash_is_not_paled_by_a_later_coast(path):
    sea = wash_loop([(0, 0), (1400, 0), (1400, 2160), (0, 2160)], "sea")
    scene = scene_of(converted(path, old_game(sea, stamped("ship", 600, 1000), SHORE)))
    assert (drowned(scene), wet(scene, (2500, 1000))) == ([], [False])


def test_a_blue_wash_makes_a_lake_of_a_first_loop(path):
    lake = wash_loop([(600, 400), (3200, 400), (3200, 1800), (600, 1800)], "sea")
    assert wet(scene_of(converted(path, old_game(ISLAND, lake))), (2000, 1000), CORNER) == [True, False]


def test_a_loop_round_a_town_does_not_sink_the_bare_island_that_it_is_on(path):
    game = old_game(ISLAND, stamped("town", 2000, 1100), box("coast", 1600, 800, 2400, 1400))
    assert wet(scene_of(converted(path, game)), (2000, 1100), (1000, 1000), CORNER) == [False, False, True]


def test_a_loop_that_a_later_island_would_swallow_keeps_its_line(path):
    table = converted(path, old_game(box("coast", 1600, 800, 2400, 1400), ISLAND))
    assert table.world.mark(1).strokes[0].water == "nowhere"
    assert wet(scene_of(table), (1000, 1000), CORNER) == [False, True]


def any_old_game(chance):
    """With the pens of version 1, and the changes that version 2 could add. It has no blue wash and no boat."""
    game = old_game()
    for _ in range(chance.randint(3, 14)):
        pens = chance.choice([("coast",), ("coast",), ("forest", "ridge", "road", "river", "wall"), None])
        town = stamped("town", chance.uniform(0, 3840), chance.uniform(0, 2160))
        stroke = any_stroke(chance, pens, 1300 if pens == ("coast",) else 300) if pens else town
        game.do(AddInk((stroke,)), *[MoveInk((1, 0, 0, 1, 200, -100))] * (chance.random() < 0.2), NameMark("A place"))
        mark = chance.randint(1, len(game.table.world.marks))
        later = [VeilMark(mark), NameMark("", mark, change="gone"), NameMark("", mark, change="moves", shift=(300, 0))]
        with suppress(Refusal):
            game.do(*[chance.choice(later)] * (chance.random() < 0.2))
    return game


@pytest.mark.parametrize("seed", range(40))
def test_whatever_was_drawn_keeps_its_record_and_stays_out_of_the_water(path, seed):
    game = any_old_game(Random(seed))
    table = converted(path, game)
    assert record_of(table) == game.record
    unveiled = table
    while unveiled.world.veils:
        unveiled = engine.apply(unveiled, LiftMarkVeil(min(unveiled.world.veils)))
    for scene in map(scene_of, (table, unveiled)):
        water = Ground(scene).water or shapely.Polygon()
        assert not drowned(scene)
        for stroke in (s for mark in scene.marks if scene.places.state(mark.id) != "ghost" for s in mark.strokes):
            if stroke.pen == "coast":
                assert stroke.water
            elif stroke.pen == "stamp":
                assert not water.contains(shapely.Point(stroke.points[0, :2]).buffer(45))
            else:
                assert np.mean(shapely.contains_xy(water, stroke.points[:, :2])) <= 0.5
