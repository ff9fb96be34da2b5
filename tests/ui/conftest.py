import gc
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from indelible.session.session import Session
from indelible.ui.play import rest
from indelible.ui.settings import Settings
from indelible.ui.setup import page as setup_page
from indelible.ui.shell.window import Window
from indelible.ui.widgets.theme import apply_theme
from tests.ui.hand import Hand, settle


@pytest.fixture
def launch(qtbot, monkeypatch):
    """Starts the app, as often as a test likes. Afterwards no widget may be left behind."""
    monkeypatch.setattr(setup_page, "chance", lambda: Random(7))
    # No test is timed, so a rest begins only when one asks for it.
    for wait in "IDLE_MILLISECONDS", "DISCUSSION_MILLISECONDS":
        monkeypatch.setattr(rest, wait, 100 * getattr(rest, wait))
    settle()
    before = set(map(id, QApplication.topLevelWidgets()))
    windows = []

    def launch(path=None, size=(1366, 768), recap=False):
        settings = Settings.load()
        apply_theme(settings.light)
        window = Window(settings, path)
        windows.append(window)
        window.showNormal()
        window.resize(*size)
        with qtbot.waitActive(window):
            window.activateWindow()
        settle()
        if window.play_page and not recap:
            window.play_page.recap.skip()
            settle()
        return Hand(window)

    yield launch
    for window in windows:
        window.close()
        window.deleteLater()
    windows.clear()
    settle()
    gc.collect()
    apply_theme()
    assert [widget for widget in QApplication.topLevelWidgets() if id(widget) not in before] == []


@pytest.fixture
def sit(launch):
    """Opens the window on a game that has been played in memory up to some point."""

    def sit(played, size=(1366, 768), recap=False):
        session = Session.create(played.events)
        session.close()
        return launch(session.path, size, recap)

    return sit
