from collections import Counter
from functools import cache, reduce
from typing import get_args

import numpy as np
import pytest
import shapely

from indelible.drawing.stamps import find_stamp
from indelible.games import engine
from indelible.games.catalogue import prompt_of
from indelible.games.core.ink import AddInk
from indelible.sample.play import sample_events
from indelible.sample.words import repertoire, word_lists
from indelible.world.stroke import Pen

GAMES = ("three-ages", "quiet-year")
SOME = [("three-ages", 2, 0), ("three-ages", 4, 1), ("three-ages", 6, -5), ("quiet-year", 4, 1), ("quiet-year", 5, 9)]
AFLOAT = {"ship", "boat", "serpent", "whale", "kraken", "whirlpool", "storm", "waves", "fish", "ripples", "compass"}


@cache
def sample(game, players=4, seed=1, **more):
    return engine.fold(sample_events(game, players, seed, **more))


def strokes_of(table):
    return [stroke for mark in table.world.marks for stroke in mark.strokes]


def sea_of(table):
    (wash,) = table.world.marks[1].strokes
    rings = np.split(wash.points[:, :2], np.cumsum(wash.rings)[:-1].astype(int))
    return reduce(shapely.symmetric_difference, [shapely.make_valid(shapely.Polygon(ring)) for ring in rings])


@pytest.mark.parametrize(("game", "players", "seed"), SOME)
def test_a_whole_game_is_played_under_names_that_differ(game, players, seed):
    table = sample(game, players, seed)
    names = [mark.name for mark in table.world.marks[1:]]
    assert (table.game, len(table.players), table.play.over, table.play.finished_early) == (game, players, True, False)
    assert len(set(names)) == len(names)
    assert all(name and "{" not in name for name in names)


@pytest.mark.parametrize(("game", "players", "seed"), SOME)
def test_nothing_is_on_the_wrong_side_of_the_coast_or_off_the_sheet(game, players, seed):
    table = sample(game, players, seed)
    sea = sea_of(table)
    for stroke in strokes_of(table):
        points = stroke.points[:, :2]
        assert (points >= 0).all()
        assert (points <= (3840, 2160)).all()
        if stroke.pen == "stamp" and stroke.stamp not in ("rocks", "flame", "flag"):
            assert shapely.contains_xy(sea, *points[0]) == (stroke.stamp in AFLOAT), stroke.stamp
        elif stroke.pen in ("road", "river", "ridge", "forest", "wall", "border"):
            assert not sea.buffer(-12).intersects(shapely.LineString(points)), stroke.pen


@pytest.mark.parametrize(("game", "players", "seed"), SOME)
def test_rivers_run_from_the_mountains_to_the_sea(game, players, seed):
    table = sample(game, players, seed)
    ranges = [shapely.LineString(s.points[:, :2]) for s in strokes_of(table) if s.pen == "ridge"]
    rivers = [mark.strokes[0].points[:, :2] for mark in table.world.marks if mark.strokes[0].pen == "river"]
    assert rivers
    for river in rivers:
        assert shapely.distance(shapely.Point(river[0]), ranges).min() < 170
        assert sea_of(table).distance(shapely.Point(river[-1])) < 5


@pytest.mark.parametrize("game", GAMES)
def test_the_standard_sample_shows_every_tool_and_a_change_on_what_it_changes(game):
    table = sample(game)
    changes = [mark for mark in table.world.marks if mark.changes]
    assert {stroke.pen for stroke in strokes_of(table)} == set(get_args(Pen))
    assert changes
    assert table.notes
    for mark in changes:
        old = np.concatenate([stroke.points[:, :2] for stroke in table.world.mark(mark.changes).strokes])
        assert shapely.box(*old.min(0), *old.max(0)).distance(shapely.Point(mark.strokes[-1].points[0, :2])) < 100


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


@pytest.mark.parametrize(("game", "turns", "count"), [("quiet-year", None, 500), ("three-ages", 3, 3_000)])
def test_strokes_are_spread_over_the_whole_map_and_among_its_marks(game, turns, count):
    events = sample_events(game, turns=turns, strokes=count)
    table = engine.fold(events)
    doodles = [stroke for stroke in strokes_of(table) if stroke.pen == "pen" and len(stroke.points) == 60]
    ninths = Counter((x // 1280, y // 720) for x, y, _ in (stroke.points[0] for stroke in doodles))
    assert len(strokes_of(table)) == count == sum(isinstance(event, AddInk) for event in events)
    assert len(doodles) > count - 150
    assert len(ninths) == 9
    assert max(len(mark.strokes) for mark in table.world.marks) < count / 3


def test_the_word_lists_name_only_stamps_and_kinds_of_place_that_exist():
    sites, changes = repertoire().sites, repertoire().changes
    kinds = {site.kind for site in sites} | {"town", "wood", "marsh", "lake", "fields"}
    assert all(find_stamp(stamp) for site in sites for stamp in site.stamps)
    assert all(find_stamp(change.sign) for change in changes)
    assert {kind for change in changes for kind in change.of.split()} | set(word_lists()["works"]) <= kinds
