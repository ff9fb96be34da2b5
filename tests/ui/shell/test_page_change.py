"""A page is loaded on the worker, and the table may act in the meantime."""

import threading
from contextlib import nullcontext

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from indelible import worker
from indelible.games.core.ink import VeilMark
from indelible.session import recent
from indelible.session.session import Session
from indelible.ui.setup.page import SetupPage
from indelible.ui.shell.start_page import RecentGame, StartPage
from tests.session.games import forge
from tests.ui.canvas.harness import worker_held
from tests.ui.hand import settle
from tests.ui.tables import ages


@pytest.fixture
def saved(tmp_path):
    recent.remember(path := forge(tmp_path / "game.indelible", ages("draw", 4).events))
    return path


def is_free(path):
    session = Session.open(path)
    session.close()
    return not session.read_only


def test_the_start_page_goes_on_answering_while_a_game_is_read(launch, saved, qtbot, monkeypatch):
    hand, read, go_on = launch(), Session.open, threading.Event()
    monkeypatch.setattr(Session, "open", lambda path: go_on.wait(60) and read(path))
    hand.click_in_haste(hand.all(RecentGame)[0])
    qtbot.wait(50)
    assert hand.find("Look at an example") and not hand.page
    go_on.set()
    settle()
    assert hand.table.turn == 4


def test_keys_that_are_typed_ahead_reach_the_new_page(launch):
    hand = launch()
    hand.click_in_haste("The Quiet Year")
    assert isinstance(hand.window.centralWidget(), StartPage)
    for key in Qt.Key.Key_A, Qt.Key.Key_L, Qt.Key.Key_Return, Qt.Key.Key_B, Qt.Key.Key_O:
        QTest.keyClick(hand.window.windowHandle(), key)
    settle()
    assert [field.text() for field in hand.window.centralWidget().seating.fields[:2]] == ["al", "bo"]


def test_a_game_that_is_clicked_twice_opens_once_and_can_be_played(launch, saved):
    hand = launch()
    for _ in range(2):
        hand.click_in_haste(hand.all(RecentGame)[0])
        worker.call(lambda: None)
    settle()
    assert not hand.page.controller.session.read_only


@pytest.mark.parametrize("stage", ["waiting", "being read", "read"])
def test_a_game_that_gives_way_to_another_choice_is_let_go(launch, saved, qtbot, stage):
    hand = launch()
    qtbot.waitUntil(lambda: hand.window.centralWidget().thumbnails.finished, timeout=60_000)
    with worker_held() if stage == "waiting" else nullcontext():
        hand.click_in_haste(hand.all(RecentGame)[0])
        if stage == "being read":
            worker.call(lambda: None)
        elif stage == "read":
            worker.submit(lambda: None, worker.Priority.LONG).future.result()
        hand.window.set_up("quiet-year")
    settle()
    assert isinstance(hand.window.centralWidget(), SetupPage)
    assert is_free(saved)


def test_closing_the_window_lets_go_of_a_game_that_is_being_opened(launch, saved):
    hand = launch()
    hand.click_in_haste(hand.all(RecentGame)[0])
    hand.window.close()
    worker.cancel_all()
    settle()
    assert not hand.page and is_free(saved)


def test_a_veil_drawn_while_a_sequel_is_prepared_holds_in_it(launch, saved):
    hand = launch(saved)
    hand.menu("Table", "Finish the game early")
    hand.window.set_up("three-ages", hand.table)
    assert hand.page.controller.send(VeilMark(1))
    settle()
    hand.click("Next", "Next", "Unroll the map")
    assert hand.table.world.mark(1).fog
