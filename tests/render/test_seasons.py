"""The map is in the season of the moment that is shown."""

from itertools import pairwise
from typing import get_args

import numpy as np
import pytest
from PIL import Image

from indelible.cards.ages import TONES
from indelible.cli import main
from indelible.drawing.stamps import stamped
from indelible.drawing.style import MapStyle
from indelible.games import engine
from indelible.games.core.sheet import ShowSeasons
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.render.ink import paint_strokes
from indelible.sample.play import sample_events
from indelible.world.season import STAGES, Season, SeasonName
from indelible.world.stroke import Box
from indelible.world.style_file import season_file, style_file
from tests.render.drawn import painted

NAMES = get_args(SeasonName)


@pytest.fixture(scope="module")
def year():
    return engine.fold(sample_events("quiet-year"))


def test_each_week_is_shown_in_its_season_which_deepens_to_the_frost_shepherds(year):
    shown = [scene_of(year, Viewpoint(turn=turn)).season for turn in range(year.turn + 1)]
    assert [season.name for season in shown] == ["spring", *(week.chapter.lower() for week in year.play.turns)]
    assert all(one.stage <= later.stage for one, later in pairwise(shown) if one.name == later.name)
    assert {season.stage for season in shown if season.name == "summer"} == set(range(STAGES))
    assert shown[-1] == scene_of(year).season == Season("winter", frost=True) and not any(
        each.frost for each in shown[:-1]
    )


def test_seasons_can_be_switched_off_and_three_ages_has_none(year):
    plain = engine.apply(year, ShowSeasons(False))
    assert scene_of(plain).season is None and scene_of(plain, Viewpoint(season="autumn")).season == Season("autumn")
    assert scene_of(engine.fold(sample_events("three-ages", turns=2))).season is None


@pytest.mark.parametrize("style", ["painted", "ink"])
def test_the_seasons_name_only_roles_that_exist(style):
    file = season_file(style)
    changes = [file.frost, *file.tones.values(), *(season.roles for season in file.seasons.values())]
    assert set().union(*changes) <= set(style_file(style).roles)


def test_in_three_ages_the_light_leans_to_the_tone_that_ended_the_last_age():
    table, last = engine.fold(sample_events("three-ages", players=2)), None
    for turn in table.play.turns:
        last = turn.drawn.tone if turn.drawn.is_end else last
        assert scene_of(table, Viewpoint(turn=turn.number)).tone == last
    assert len({MapStyle(tone=tone).paint("open_land") for tone in (None, *TONES)}) == 4


def test_a_ruin_and_a_colour_that_the_table_chose_are_the_same_all_year():
    styles = [MapStyle(season=Season(name)) for name in NAMES]
    assert len({style.paint("leaf", "moss") for style in styles}) == len(NAMES)
    assert len({(style.paint("leaf", "plum"), style.paint("leaf", "moss", ruined=True)) for style in styles}) == 1


def test_the_weeds_in_a_ruin_wither():
    summer, winter = (MapStyle(season=Season(name)).paint("weed", ruined=True) for name in ("summer", "winter"))
    assert summer != winter


def test_only_a_leafy_stamp_turns_with_the_year_and_only_a_building_or_a_tree_gets_snow(qapp):
    def looks(stamp):
        strokes, styles = [stamped(stamp, 100, 100)], (MapStyle(season=Season(name)) for name in NAMES)
        pictures = (
            painted(lambda p, s=style: paint_strokes(p, strokes, s), Box(0, 0, 200, 200), 1) for style in styles
        )
        return [picture.tobytes() for picture in pictures]

    barn, tree, leafy = looks("barn"), looks("cypress"), looks("fruit-tree")
    assert leafy[0] == leafy[1] and len(set(leafy)) == 3
    assert tree[0] == tree[1] == tree[2] != tree[3]
    assert len(set(looks("goose"))) == 1 and barn[0] == barn[1] == barn[2] != barn[3]


def test_a_picture_can_be_exported_in_any_season(tmp_path):
    game = str(tmp_path / "year.indelible")
    assert main(["sample", game, "--game", "quiet-year", "--turns", "3"]) == 0
    means = {}
    for name in NAMES:
        assert main(["export", game, str(tmp_path / f"{name}.png"), "--width", "400", "--season", name]) == 0
        with Image.open(tmp_path / f"{name}.png") as picture:
            means[name] = np.asarray(picture.convert("RGB")).mean(axis=(0, 1))
    assert max(NAMES, key=lambda name: means[name][2]) == "winter"
    assert max(NAMES, key=lambda name: means[name][0] - means[name][1]) == "autumn"
