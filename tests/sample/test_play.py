from collections import Counter
from functools import cache
from typing import get_args

import pytest
import shapely

from indelible.drawing.ground.ground import ground_of
from indelible.drawing.stamps import find_stamp
from indelible.games import engine
from indelible.games.catalogue import prompt_of
from indelible.games.record import record_of
from indelible.games.viewpoint import scene_of
from indelible.sample.play import sample_events
from indelible.sample.words import repertoire, word_lists
from indelible.world.marks import Change, Kind

GAMES = ("three-ages", "quiet-year")
SOME = [
    ("three-ages", 2, 0, "world"),
    ("three-ages", 6, -5, "city"),
    ("three-ages", 4, 1, "stars"),
    ("three-ages", 4, 1, "village"),
    ("quiet-year", 5, 9, "village"),
    ("quiet-year", 3, 2, "city"),
    ("quiet-year", 4, 2, "stars"),
    ("quiet-year", 4, 2, "world"),
]
AFLOAT = {"ship", "boat", "barge", "serpent", "whale", "kraken", "whirlpool", "storm", "fish"}


@cache
def sample(game, players=4, seed=1, kind=None, turns=None):
    return engine.fold(sample_events(game, players, seed, turns, kind=kind))


def strokes_of(table):
    return [stroke for mark in table.world.marks for stroke in mark.strokes]


@pytest.mark.parametrize(("game", "players", "seed", "kind"), SOME)
def test_a_whole_game_is_played_under_names_that_differ(game, players, seed, kind):
    table = sample(game, players, seed, kind)
    names = [mark.name for mark in table.world.marks if mark.name and not mark.change]
    assert (table.game, len(table.players), table.play.over, table.play.finished_early) == (game, players, True, False)
    assert record_of(table)["map"]["kind"] == kind
    assert len(set(names)) == len(names)
    assert not any("{" in name for name in names)


@pytest.mark.parametrize(("game", "players", "seed", "kind"), SOME)
def test_a_mark_takes_three_gestures_at_most_and_no_name_is_dragged(game, players, seed, kind):
    marks = sample(game, players, seed, kind).world.marks
    assert max(len(mark.strokes) for mark in marks if mark.turn) <= 3
    assert not any(mark.name_at for mark in marks)


@pytest.mark.parametrize(("game", "players", "seed", "kind"), [some for some in SOME if some[3] != "stars"])
def test_ships_are_at_sea_and_houses_on_land(game, players, seed, kind):
    table = sample(game, players, seed, kind)
    water = ground_of(scene_of(table)).water or shapely.Polygon()
    for first in (mark.strokes[0] for mark in table.world.marks if mark.strokes and not mark.change):
        if first.pen == "stamp" and first.stamp not in ("rocks", "compass", "balloon", "palace"):
            assert shapely.contains_xy(water, *first.points[0, :2]) == (first.stamp in AFLOAT), first.stamp


def test_each_game_has_its_usual_kind_of_map():
    assert [sample(game).world.kind for game in GAMES] == ["world", "village"]


def test_places_change_in_every_way():
    changes = {mark.change for some in SOME for mark in sample(*some).world.marks}
    assert changes == {None, *get_args(Change)}


def test_a_year_has_named_projects_and_some_contempt():
    table = sample("quiet-year")
    assert len(table.play.projects) > 8
    assert all(project.name for project in table.play.projects)
    assert any(player.contempt for player in table.players)


@pytest.mark.parametrize("game", GAMES)
def test_the_same_seed_gives_the_same_game_and_another_seed_another(game):
    assert engine.fold(sample_events(game)) == sample(game)
    assert sample(game, seed=2, turns=0).world.marks[0].strokes != sample(game).world.marks[0].strokes


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("turns", [0, 13])
def test_a_game_cut_short_is_the_start_of_the_whole_one_and_waits_at_the_next_draw(game, turns):
    table, whole = sample(game, turns=turns), sample(game)
    assert (table.turn, prompt_of(table).step, len(table.world.wet)) == (turns, "draw", 0)
    assert table.world.marks == whole.world.marks[: len(table.world.marks)]


def test_more_turns_than_the_game_has_play_it_to_its_end():
    assert sample("three-ages", turns=10**9).play.over


@pytest.mark.parametrize(("game", "turns", "count"), [("quiet-year", None, 500), ("three-ages", 12, 3_000)])
def test_strokes_are_spread_over_the_whole_map_and_among_its_marks(game, turns, count):
    events = sample_events(game, turns=turns, strokes=count)
    table = engine.fold(events)
    doodles = [stroke for stroke in strokes_of(table) if stroke.pen == "pen" and len(stroke.points) == 60]
    ninths = Counter((x // 1280, y // 720) for x, y, _ in (stroke.points[0] for stroke in doodles))
    assert len(strokes_of(table)) == count
    assert len(doodles) > count - 150
    assert len(ninths) == 9
    assert max(len(mark.strokes) for mark in table.world.marks) < count / 3


@pytest.mark.parametrize("turns", [0, 1])
def test_strokes_find_a_mark_before_any_card_is_drawn(turns):
    assert len(strokes_of(engine.fold(sample_events("three-ages", turns=turns, strokes=300, kind="city")))) == 300


@pytest.mark.parametrize("kind", get_args(Kind))
def test_the_word_lists_name_only_stamps_and_kinds_of_place_that_exist(kind):
    ideas = repertoire(kind).features + repertoire(kind).sites
    assert [id for idea in ideas for id in (*idea.stamps, idea.becomes) if id and not find_stamp(id)] == []
    assert {idea.kind for idea in ideas} <= {"", *word_lists()["works"]}
