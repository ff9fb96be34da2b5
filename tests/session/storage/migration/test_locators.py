"""A version 2 game that went closer. Its locator's picture shows a drawing that has been veiled since."""

import shutil
from pathlib import Path

import pytest

from indelible.games import engine
from indelible.games.core.ink import LiftMarkVeil, VeilMark
from indelible.games.core.opening import TableSet
from indelible.games.core.table import UNTITLED
from indelible.games.core.turns import FinishEarly
from indelible.games.viewpoint import scene_of
from indelible.session.storage.reading import load, read_table
from tests.export.worlds import export
from tests.games.tables import PLAYERS, Played, year_opening
from tests.session.storage.migration.test_conversion import version_2

FILE = Path(__file__).parent / "veiled-in-locator.indelible"


@pytest.fixture
def game():
    return Played([timed.event for timed in load(FILE)[0].timed_events])


def test_the_picture_is_in_no_view_or_sequel_while_an_inherited_mark_is_veiled(game):
    picture = game.table.world.locator.picture
    assert picture and scene_of(game.table).locator is None
    later = year_opening(after=game.do(FinishEarly()).table)
    assert picture not in b"".join(map(engine.encode, later))


def test_it_shows_without_that_veil_and_despite_one_on_a_later_mark(game, qapp, tmp_path):
    game.do(*map(LiftMarkVeil, game.table.world.veils))
    game.do(VeilMark(game.mark("Hut").id))
    assert scene_of(game.table).locator.shape == pytest.approx(16 / 9)
    assert b"<image" in export(game.table, tmp_path, "near.svg").read_bytes()


def test_the_file_is_the_same_game_once_it_is_upgraded(sessions, path):
    shutil.copyfile(FILE, path)
    sessions.open(path).close()
    assert scene_of(read_table(path)).locator is None
    assert read_table(path).world.locator.pictured_games == 1


def test_a_title_that_was_taken_from_a_veiled_place_goes(game, path):
    [veiled] = game.table.world.withheld
    old = TableSet(veiled.name, PLAYERS[:2], kind="village")
    version_2(path, *(old if isinstance(event, TableSet) else event for event in game.events))
    assert read_table(path).title == UNTITLED
