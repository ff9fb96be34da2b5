"""The style sheet is given to Qt's own controls one by one, so none may be missed."""

import pytest
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QLineEdit, QMenu, QMenuBar, QScrollArea, QScrollBar

from indelible.ui.widgets.theme import DARK, LIGHT
from tests.ui.hand import settle
from tests.ui.tables import year


def sheet_of(widget):
    return widget and (widget.styleSheet() or sheet_of(widget.parentWidget()))


def qt_controls():
    for widget in QApplication.allWidgets():
        if isinstance(widget, QScrollArea):
            yield widget.verticalScrollBar()
        elif isinstance(widget, QAbstractScrollArea | QLineEdit | QMenu | QMenuBar) or (
            isinstance(widget, QScrollBar) and widget.isVisible()
        ):
            yield widget


@pytest.mark.parametrize("entry", ["chronicle", "names", "players", "stamp", "export", "about", "decks", "closer"])
def test_every_control_of_qts_own_follows_the_theme(sit, entry):
    hand = sit(year("tell"))
    hand.window.menus.trigger(entry)
    settle()
    for theme in LIGHT, DARK:
        hand.menu("View", "Light theme")
        controls = list(qt_controls())
        assert controls
        assert [control for control in controls if theme.hover not in (sheet_of(control) or "")] == []
