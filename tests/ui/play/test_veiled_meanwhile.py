"""A veil reaches whatever was already looking at the Mark."""

from PySide6.QtGui import QGuiApplication

from indelible.games.core.ink import VeilMark
from tests.ui.tables import ages


def copied(hand, qtbot, meanwhile=lambda: None):
    clipboard = QGuiApplication.clipboard()
    clipboard.clear()
    hand.window.menus.trigger("copy-map")
    meanwhile()
    qtbot.waitUntil(lambda: not clipboard.image().isNull(), timeout=60_000)
    return clipboard.image()


def test_a_copy_under_way_does_not_hold_a_mark_veiled_meanwhile(sit, qtbot):
    hand = sit(ages("draw", 1))
    during = copied(hand, qtbot, lambda: hand.page.controller.send(VeilMark(1)))
    assert during == copied(hand, qtbot)


def test_a_read_only_window_follows_a_veil(sit, launch, qtbot):
    playing = sit(ages("draw", 1))
    watching = launch(playing.page.controller.session.path)
    assert [mark.name for mark in watching.page.canvas.state.scene.marks] == ["Place 1"]
    playing.page.controller.send(VeilMark(1))
    qtbot.waitUntil(lambda: [mark.name for mark in watching.page.canvas.state.scene.marks] == [""])
