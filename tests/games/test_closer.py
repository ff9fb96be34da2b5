from functools import cache
from random import Random

import numpy as np
import pytest
import shapely

from indelible.book.book import book_of
from indelible.drawing.closer.framing import around, framed
from indelible.drawing.closer.redraw import redrawn
from indelible.drawing.ground.ground import ground_of
from indelible.drawing.ground.rivers import SNAP
from indelible.drawing.stamps import stamped
from indelible.games import engine
from indelible.games.catalogue import GAMES
from indelible.games.closer import closer_map
from indelible.games.core.ink import VeilMark
from indelible.games.core.opening import TableSet
from indelible.games.core.turns import FinishEarly
from indelible.games.lives import life_of
from indelible.games.viewpoint import scene_of
from indelible.sample.play import sample_events
from indelible.session.storage.reading import read_table
from indelible.world.marks import FIRST_SHEET
from indelible.world.places import places_of
from indelible.world.stroke import Box, Stroke, bounds, pack
from tests.drawing.ground.crude import blank, crude, plus
from tests.games.tables import Played, year_opening
from tests.render.references import FOLDER


@cache
def world(seed=1):
    return engine.fold(sample_events("three-ages", seed=seed))


def opening(table, area, kind="village", game="quiet-year"):
    events = closer_map(table, redrawn(scene_of(table), area, kind), area)
    return engine.begin(TableSet("Closer", ("Ann", "Bo")), GAMES[game].deal(2, Random(1)), table, closer=events)


def closer(*arguments):
    return engine.fold(opening(*arguments))


def water_of(table):
    return (ground_of(scene_of(table)).water or shapely.Polygon()) & shapely.box(*table.world.sheet)


def told(table, place):
    return [(m.who, m.what, [line.text for line in m.words]) for m in life_of(table, place.id)]


@pytest.mark.parametrize("kind", ["village", "city"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_water_lies_where_it_did(seed, kind):
    table, chance = world(seed), Random(seed)
    shore = ground_of(scene_of(table)).water.boundary & shapely.box(*FIRST_SHEET)
    for _ in range(4):
        at = shore.interpolate(chance.random(), normalized=True)
        area = framed(Box(at.x, at.y, at.x, at.y).grown(chance.choice([120, 200, 450])), FIRST_SHEET)
        scale = FIRST_SHEET.width / area.width
        was = shapely.transform(water_of(table) & shapely.box(*area), lambda xy, a=area, s=scale: (xy - a[:2]) * s)
        assert (water_of(closer(table, area, kind)) ^ was).area < 0.06 * FIRST_SHEET.width * FIRST_SHEET.height


@pytest.mark.parametrize("game", GAMES)
def test_a_place_keeps_its_name_its_state_and_its_life(game):
    table = world()
    changed = [place for place in places_of(table.world.marks) if len(place.marks) > 1]
    assert len(changed) >= 3
    for place in changed:
        near = closer(table, around(place, FIRST_SHEET), "village", game)
        [there] = [other for other in places_of(near.world.marks) if other.name == place.name]
        assert (there.state, there.former_names) == (place.state, place.former_names)
        assert told(near, there) == told(table, place)
        assert 0 < len(near.past[0].entries) < table.turn
        assert (near.world.kind, near.turn, near.world.sheet) == ("village", 0, FIRST_SHEET)


def test_rivers_roads_and_woods_that_cross_it_carry_over():
    table = world()
    for pen, in_a_city in (("river", "river"), ("road", "avenue"), ("forest", "forest")):
        mark = next(mark for mark in table.world.marks if mark.strokes and mark.strokes[0].pen == pen)
        x, y, _ = mark.strokes[0].points[len(mark.strokes[0].points) // 2]
        near = closer(table, framed(Box(x, y, x, y).grown(200), FIRST_SHEET), "city")
        assert {s.pen for other in near.world.marks if other.name == mark.name for s in other.strokes} == {in_a_city}


def test_nothing_veiled_comes_along():
    place = next(p for p in places_of(world().world.marks) if p.name and p.marks[0].turn and len(p.marks) == 1)
    table = engine.fold(engine.decide(world(), VeilMark(place.id)), world())
    area = around(place, FIRST_SHEET)
    assert place.name.encode() in b"".join(map(engine.encode, opening(world(), area)))
    assert place.name.encode() not in b"".join(map(engine.encode, opening(table, area)))


def test_a_map_of_version_1_gets_its_sea_and_keeps_its_names():
    table = read_table(FOLDER / "version-1" / "sample.indelible")
    near = closer(table, FIRST_SHEET)
    assert water_of(near).area > 10**6
    assert len({mark.name for mark in table.world.marks} - {mark.name for mark in near.world.marks}) <= 1


@pytest.mark.parametrize(("short", "arrives"), [(90, True), (250, False)])
def test_a_road_that_led_to_a_town_still_reaches_it(short, arrives):
    road = Stroke(pack([(1000, 1000), (1500 - short, 1000)]), pen="road")
    scene = plus(plus(blank(), stamped("town", 1500, 1000, 132)), road)
    town, road = redrawn(scene, framed(Box(1140, 1000, 1860, 1000), FIRST_SHEET), "village").marks
    gap = bounds(town.strokes).centre[0] - bounds(road.strokes).right
    assert (60 < gap < 130) if arrives else gap > 1000


def test_the_wider_worlds_history_is_one_chapter_of_the_book():
    near = closer(world(), FIRST_SHEET)
    chapters = book_of(near).chapters
    assert [chapter.title for chapter in chapters] == [world().title, "The beginning"]
    assert len(chapters[0].passages) == 1 + len(near.past[0].entries) > 20


def coastal_town(stamp="town"):
    land = crude("coast", (-20, 1200), (3860, 1200)), crude("river", (1700, 200), (1700, 1090))
    scene = plus(blank(), *land, crude("road", (900, 1000), (1880, 1000)))
    return plus(scene, stamped(stamp, 1920, 1000, 132)), framed(Box(1560, 900, 2280, 1300), FIRST_SHEET)


def test_a_town_gets_houses_that_keep_off_the_water_the_road_and_each_other():
    near = redrawn(*coastal_town(), "village")
    town, *houses = near.marks[-1].strokes
    lots = shapely.points([house.points[0, :2] for house in houses])
    ways = [shapely.LineString(stroke.points[:, :2]) for stroke in near.marks[0].strokes]
    assert (town.stamp, len(houses)) == ("town", 12)
    assert shapely.distance(lots, shapely.union_all([*ways, ground_of(near).water])).min() > 60
    assert np.sort([shapely.distance(lot, lots) for lot in lots])[:, 1].min() > 130


def test_a_town_is_replaced_by_its_streets_on_a_city_and_a_tower_stays_alone():
    assert [stroke.pen for stroke in redrawn(*coastal_town(), "city").marks[-1].strokes] == ["oldtown"]
    assert len(redrawn(*coastal_town("tower"), "village").marks[-1].strokes) == 1


def test_a_river_that_stopped_short_still_reaches_the_sea():
    near = redrawn(*coastal_town(), "village")
    [river] = [stroke for stroke in near.marks[0].strokes if stroke.pen == "river"]
    assert ground_of(near).water.distance(shapely.Point(river.points[-1, :2])) < SNAP


def test_a_realm_stays_on_its_own_side_of_the_border():
    scene = plus(blank(), crude("border", (3000, 0), (3000, 2160)))
    realm = ground_of(redrawn(scene, framed(Box(2900, 800, 3700, 1200), FIRST_SHEET), "village")).area_of(1)
    assert shapely.contains_xy(realm, [200, 2500], [1000, 1000]).tolist() == [False, True]


def test_the_open_sea_is_kept_in_the_file_and_in_a_sequel():
    game = Played(sample_events("three-ages", seed=1))
    far = shapely.box(*FIRST_SHEET.grown(-130)) & water_of(game.table).buffer(-140)
    x, y = far.representative_point().coords[0]
    near = Played(opening(game.table, framed(Box(x, y, x, y), FIRST_SHEET)))
    assert water_of(near.table).area == FIRST_SHEET.width * FIRST_SHEET.height
    near.do(FinishEarly())
    assert water_of(engine.fold(year_opening(after=near.table))).area == FIRST_SHEET.width * FIRST_SHEET.height
