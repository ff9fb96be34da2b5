"""What the window does on Windows and macOS, imitated on whichever system runs this."""

import ctypes
import os
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFileOpenEvent, QGuiApplication
from PySide6.QtWidgets import QApplication

from indelible.cli import main
from indelible.ui.projector import displays
from indelible.ui.shell import alert, app, keep_awake
from indelible.ui.shell.start_page import StartPage
from tests.session.games import forge
from tests.ui.hand import settle
from tests.ui.tables import ages, year


def imitate(monkeypatch, module, platform, **more):
    monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform, **more))


@pytest.fixture
def windll(monkeypatch):
    monkeypatch.setattr(ctypes, "windll", Mock(), raising=False)
    return ctypes.windll


def open_from_the_finder(hand, path):
    app.FileOpener(hand.window).eventFilter(QApplication.instance(), QFileOpenEvent(str(path)))
    settle()


def test_macos_reporting_our_own_launcher_opens_nothing(launch, monkeypatch, tmp_path):
    (launcher := tmp_path / "indelible").write_text("#!/usr/bin/python3\n")
    monkeypatch.setattr(sys, "argv", [str(launcher)])
    hand = launch()
    open_from_the_finder(hand, launcher)
    assert isinstance(hand.window.centralWidget(), StartPage)


def test_a_game_that_is_double_clicked_on_macos_takes_the_open_ones_place(sit, tmp_path):
    hand = sit(year())
    open_from_the_finder(hand, forge(tmp_path / "other.indelible", ages().events))
    assert hand.table.game == "three-ages"


def test_windows_is_kept_from_sleeping_as_well_as_from_darkening(qapp, monkeypatch, windll):
    imitate(monkeypatch, keep_awake, "win32")
    keep_awake.KeepAwake(None).nudge()
    windll.kernel32.SetThreadExecutionState.assert_called_once_with(0x1 | 0x2)


def test_macos_is_kept_awake_until_the_game_is_put_away(qapp, monkeypatch):
    imitate(monkeypatch, keep_awake, "darwin")
    monkeypatch.setattr(subprocess, "Popen", started := Mock())
    awake = keep_awake.KeepAwake(None)
    awake.nudge()
    awake.nudge()
    awake.release()
    started.assert_called_once_with(["/usr/bin/caffeinate", "-di", "-w", str(os.getpid())])
    started().terminate.assert_called_once()


@pytest.fixture
def broken_start(monkeypatch):
    monkeypatch.setattr(app, "run", lambda path: 1 / 0)


@pytest.mark.parametrize(("stderr", "words", "boxes"), [(None, [], 1), (object(), [], 0), (None, ["check", "gone"], 0)])
def test_a_fault_at_start_gets_a_box_on_windows_only_where_nobody_would_see_it(
    monkeypatch, windll, broken_start, stderr, words, boxes
):
    imitate(monkeypatch, alert, "win32", stderr=stderr)
    assert main(words) == 1
    assert ["last-fault.txt" in call.args[1] for call in windll.user32.MessageBoxW.mock_calls] == [True] * boxes


@pytest.mark.parametrize(("parent", "boxes"), [(1, 1), (4321, 0)])
def test_a_fault_at_start_gets_a_box_if_the_finder_started_it(monkeypatch, broken_start, parent, boxes):
    imitate(monkeypatch, alert, "darwin")
    monkeypatch.setattr(os, "getppid", lambda: parent)
    monkeypatch.setattr(subprocess, "run", ran := Mock())
    assert main([]) == 1
    assert ["last-fault.txt" in call.args[0][-1] for call in ran.mock_calls] == [True] * boxes


@pytest.fixture
def others(monkeypatch):
    """The displays that are apart from the laptop's. The one real screen stands in for a TV."""
    screens = [QGuiApplication.primaryScreen()]
    monkeypatch.setattr(displays, "other_screens", lambda page: list(screens))
    monkeypatch.setattr(displays, "SETTLE_MILLISECONDS", 0)
    return screens


def test_on_macos_the_projector_fills_the_tv_without_going_full_screen(sit, monkeypatch, others):
    imitate(monkeypatch, displays, "darwin")
    hand = sit(year())
    hand.press("Ctrl+T")
    shown = hand.window.handlers.displays.projector
    assert shown.windowFlags() & Qt.WindowType.FramelessWindowHint
    assert (shown.isFullScreen(), shown.geometry()) == (False, others[0].availableGeometry())


def test_a_display_that_returns_mirrored_is_left_alone_until_it_is_apart_again(sit, qtbot, others):
    hand = sit(year())
    hand.press("F5")
    shown, tv = hand.window.handlers.displays, others.pop()
    shown.unplugged(tv)
    QGuiApplication.instance().screenAdded.emit(tv)
    qtbot.wait(30)
    assert (shown.projector, hand.page.table_mode) == (None, False)
    others.append(tv)
    tv.geometryChanged.emit(tv.geometry())
    qtbot.waitUntil(lambda: shown.projector is not None)


def test_the_projector_makes_way_when_its_display_becomes_the_only_one(sit, qtbot, others):
    hand = sit(year())
    hand.press("F5")
    tv = others.pop()
    tv.geometryChanged.emit(tv.geometry())
    qtbot.waitUntil(lambda: hand.window.handlers.displays.projector is None)
