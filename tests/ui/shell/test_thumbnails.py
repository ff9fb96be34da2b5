import shutil
import threading

import pytest
from PySide6.QtCore import QObject

from indelible import worker
from indelible.games.commands import NameMark
from indelible.games.core.ink import VeilMark
from indelible.session.session import Session
from indelible.ui.shell.thumbnails import ThumbnailLoader
from tests.games.tables import year_opening
from tests.session.games import ink
from tests.ui.play.test_pause import veil


def game_at(path):
    session = Session.create(year_opening(), path)
    session.do(ink(1_500_900, points=400))
    session.do(NameMark("Secret"))
    assert session.flush()
    return session


@pytest.fixture
def load(qtbot):
    def load(*paths, meanwhile=lambda: None):
        found, owner = {}, QObject()
        loader = ThumbnailLoader({path: lambda it, path=path: found.update({path: it}) for path in paths}, owner)
        loader.start()
        meanwhile()
        qtbot.waitUntil(lambda: loader.finished, timeout=60_000)
        loader.stop()
        return [found.get(path) for path in paths]

    return load


def test_a_thumbnail_does_not_outlive_a_veil_that_only_reached_the_spare(load, tmp_path):
    (drive := tmp_path / "drive").mkdir()
    session = game_at(drive / "game.indelible")
    (before,) = load(session.path)
    away = drive.rename(tmp_path / "away")
    session.do(VeilMark(1))
    session.close()
    away.rename(drive)
    (after,) = load(session.path)
    assert after.picture != before.picture


def test_a_file_that_cannot_be_read_says_so_and_the_rest_are_drawn_only_once(load, tmp_path, monkeypatch):
    (bad := tmp_path / "notes.indelible").write_text("milk, bread")
    game_at(good := tmp_path / "game.indelible").close()
    unread, drawn = load(bad, good)
    assert unread == ("notes", "Cannot be read. Open it to see why.", "", None)
    assert drawn.about == "The Quiet Year · setting up"
    monkeypatch.delattr("indelible.ui.shell.thumbnails.MapPainter")
    assert load(good) == [drawn]


def test_leaving_the_start_page_ends_the_drawing(launch, qtbot, monkeypatch):
    def endless(_):
        begun.set()
        while True:
            worker.checkpoint()

    begun = threading.Event()
    monkeypatch.setattr("indelible.ui.shell.thumbnails.MapPainter", endless)
    Session.create(year_opening()).close()
    hand = launch()
    qtbot.waitUntil(begun.is_set)
    hand.click("Decks")
    qtbot.waitUntil(worker.is_idle)


def test_opening_a_game_deletes_its_thumbnail_and_any_pixels_of_an_earlier_release(load, launch, tmp_path, home):
    game_at(path := tmp_path / "game.indelible").close()
    load(path)
    (home / "thumbnails" / "another-game.pixels").write_bytes(b"a map")
    assert len(list(home.glob("thumbnails/*"))) == 2
    launch(path)
    assert not list(home.glob("thumbnails/*"))


@pytest.mark.parametrize("elsewhere", [shutil.move, shutil.copy])
def test_no_thumbnail_outlives_a_veil_in_a_file_that_was_moved_or_copied(load, launch, tmp_path, home, elsewhere):
    game_at(path := tmp_path / "game.indelible").close()
    load(path)
    hand = launch(elsewhere(path, tmp_path / "other.indelible"))
    assert list(home.glob("thumbnails/*"))
    veil(hand, "Secret")
    assert not list(home.glob("thumbnails/*"))


def test_the_start_screen_deletes_the_thumbnail_of_a_file_that_has_gone(load, launch, qtbot, tmp_path, home):
    game_at(path := tmp_path / "game.indelible").close()
    load(path)
    path.rename(tmp_path / "veiled on another computer.indelible")
    launch()
    qtbot.waitUntil(lambda: not list(home.glob("thumbnails/*")))
