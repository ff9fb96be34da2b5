"""A page is prepared between events, and the table may act in the meantime."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from indelible.games.core.ink import VeilMark
from indelible.session import recent
from indelible.session.session import Session
from indelible.ui.play.page import PlayPage
from indelible.ui.setup.closer_page import CloserPage
from indelible.ui.setup.page import SetupPage
from indelible.ui.shell.start_page import RecentGame, StartPage
from indelible.ui.widgets.listing import Listing
from tests.session.games import forge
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


def test_a_game_that_is_clicked_twice_opens_once_and_can_be_played(launch, saved, monkeypatch):
    monkeypatch.setattr("indelible.ui.exporting.runner.SLICE", 0)
    hand = launch()
    for _ in range(2):
        hand.click_in_haste(hand.all(RecentGame)[0])
        QApplication.processEvents()
    settle()
    assert not hand.page.controller.session.read_only


@pytest.mark.parametrize("steps", range(1, 5))
def test_a_game_that_gives_way_to_another_choice_is_let_go(launch, saved, monkeypatch, steps):
    monkeypatch.setattr("indelible.ui.exporting.runner.SLICE", 0)
    hand = launch()
    hand.click_in_haste(hand.all(RecentGame)[0])
    while steps > 1 and not any(isinstance(each, PlayPage) for each in QApplication.topLevelWidgets()):
        QApplication.processEvents()
    for _ in range(steps - 2):
        QApplication.processEvents()
    hand.window.set_up("quiet-year")
    settle()
    assert isinstance(hand.window.centralWidget(), SetupPage)
    assert is_free(saved)


def test_closing_the_window_lets_go_of_a_game_that_is_being_opened(launch, saved):
    hand = launch()
    hand.click_in_haste(hand.all(RecentGame)[0])
    QApplication.processEvents()
    hand.window.close()
    settle()
    assert not hand.page and is_free(saved)


def test_a_veil_drawn_while_going_closer_is_prepared_holds_there(launch, saved, monkeypatch):
    monkeypatch.setattr("indelible.ui.exporting.runner.SLICE", 0)
    hand = launch(saved)
    veiled, kept = (mark.name for mark in hand.table.world.marks[:2])
    hand.window.go_closer()
    while not any(isinstance(each, CloserPage) for each in QApplication.topLevelWidgets()):
        QApplication.processEvents()
    assert hand.page.controller.send(VeilMark(1))
    settle()
    names = [row.title for row in hand.find("Places", Listing).rows]
    assert kept in names and veiled not in names


def test_a_veil_drawn_while_a_sequel_is_prepared_holds_in_it(launch, saved):
    hand = launch(saved)
    hand.menu("Table", "Finish the game early")
    hand.window.set_up("three-ages", hand.table)
    assert hand.page.controller.send(VeilMark(1))
    settle()
    hand.click("Next", "Next", "Unroll the map")
    assert hand.table.world.mark(1).fog
