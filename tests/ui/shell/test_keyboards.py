"""Shortcuts on other people's keyboards: real X layouts, and what Qt reports on Windows and macOS."""

import json
import sys

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from indelible.ui.shell.keyboards import ALT, CTRL
from indelible.ui.widgets import key_names
from tests.tools import tool
from tests.ui.hand import settle
from tests.ui.shell.desktops import run_module, x_display
from tests.ui.tables import year

LAYOUTS = ["fr", "de", "us(dvorak)", "ru", "ara", "il"]
LEFT_CTRL, LEFT_ALT, RIGHT_ALT = 0x2, 0x4, 0x40


def test_every_shortcut_works_on_real_layouts():
    tool("setxkbmap")
    with x_display() as display:
        printed = run_module("tests.ui.shell.typist", *LAYOUTS, DISPLAY=display, QT_QPA_PLATFORM="xcb")
    assert json.loads(printed) == {layout: [] for layout in LAYOUTS}


@pytest.fixture
def naming(sit, monkeypatch):
    """Presses a key in the name box as `platform` would report it, and gives the actions run and the text typed."""

    def press(platform, key, held, text, code, native=0):
        hand, heard = sit(year()), []
        hand.draw()
        monkeypatch.setattr(hand.window.menus, "trigger", heard.append)
        hand.window.keyboard.platform = platform
        field = QApplication.focusWidget()
        QApplication.sendEvent(field, QKeyEvent(QEvent.Type.KeyPress, ord(key), held, code, code, native, text))
        settle()
        return heard, field.text()

    return press


@pytest.mark.parametrize(
    ("pressed", "outcome"),
    [
        (("windows", "2", CTRL | ALT, "@", 3, LEFT_CTRL | RIGHT_ALT), ([], "@")),
        (("windows", "2", CTRL | ALT, "@", 3, LEFT_CTRL | LEFT_ALT), (["Player 2 returns one"], "")),
        (("windows", "&", ALT, "&", 2, LEFT_ALT), (["Player 1 takes a token"], "")),
        (("windows", "У", CTRL, "", 18, LEFT_CTRL), (["export"], "")),
        (("cocoa", "2", ALT, "@", 19), ([], "@")),
        (("cocoa", "&", CTRL, "", 18), (["pen"], "")),
        (("cocoa", "З", CTRL, "", 35), (["pause"], "")),
    ],
    ids=["AltGr types", "Ctrl+Alt", "AZERTY", "Russian", "Option types", "AZERTY Mac", "Russian Mac"],
)
def test_windows_and_macos_report_keys_in_their_own_ways(naming, pressed, outcome):
    assert naming(*pressed) == outcome


def test_a_mac_is_shown_keys_that_it_delivers_and_keeps_the_others(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    keys = key_names.pause_keys(), key_names.projector_keys(), key_names.contempt_keys(0, True)
    assert keys == (("Ctrl+P", "F4", "Pause"), ("Ctrl+T", "F5"), ("Meta+1", "Alt+1"))


@pytest.mark.parametrize("keys", ["F4", "Pause", "Ctrl+P"])
def test_each_key_for_pause_pauses(sit, keys):
    hand = sit(year())
    hand.press(keys)
    assert hand.page.covered


@pytest.mark.parametrize("keys", ["F5", "Ctrl+T"])
def test_each_key_for_the_projector_works(sit, keys):
    hand = sit(year())
    hand.press(keys)
    assert hand.page.table_mode
