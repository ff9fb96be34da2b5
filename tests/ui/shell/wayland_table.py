"""Plays under Weston, whose two displays are windows on an X screen: python -m ...wayland_table FOLDER

Every click and key goes in through the compositor. The export is left in FOLDER.
"""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from PIL import ImageGrab
from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from indelible.ui.exporting import dialog
from indelible.ui.shell.app import open_window
from tests.ui.hand import Hand
from tests.ui.tables import ages

WIDTH, HEIGHT = 1280, 720


def until(condition, what):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"{what} never happened"
        QTest.qWait(30)


def xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True)
    QTest.qWait(60)


def tv():
    """How many colours the second display shows: a map has thousands, and a pause next to none."""
    top = ImageGrab.grab((WIDTH, 0, 2 * WIDTH, HEIGHT // 3)).convert("RGB")
    return len(np.unique(np.asarray(top).reshape(-1, 3), axis=0))


def ink_on_tv(mirror):
    """The line was drawn in the middle of the map."""
    middle = mirror.mapTo(mirror.window(), mirror.rect().center()) + QPoint(WIDTH, 0)
    greys = ImageGrab.grab((middle.x() - 90, middle.y() - 60, middle.x() + 90, middle.y() + 60)).convert("L")
    return greys.getextrema()[0] < 100 < greys.getextrema()[1]


class Pointer:
    def __init__(self, window):
        self.window = window
        # A Wayland window is not told where it is, but it is told where the pointer is in it.
        before = QCursor.pos()
        xdotool("mousemove", 500, 400)
        until(lambda: QCursor.pos() != before, "the pointer's arrival")
        QTest.qWait(300)
        self.corner = QPoint(500, 400) - window.mapFromGlobal(QCursor.pos())

    def move(self, widget, at=None):
        point = self.corner + widget.mapTo(self.window, at or widget.rect().center())
        xdotool("mousemove", point.x(), point.y())

    def click(self, widget):
        self.move(widget)
        xdotool("click", 1)


def play_a_turn(hand, pointer):
    pointer.click(hand.find("Draw a card"))
    until(lambda: hand.page.controller.prompt.needs_mark, "drawing a card")
    canvas = hand.page.canvas
    pointer.move(canvas)
    xdotool("mousedown", 1)
    for step in range(1, 5):
        pointer.move(canvas, canvas.rect().center() + QPoint(20 * step, -20 * (step % 2)))
    xdotool("mouseup", 1)
    until(lambda: hand.table.world.wet, "a line")
    xdotool("type", "Gull Rock")
    xdotool("key", "Return")
    until(lambda: hand.table.world.marks[-1].name == "Gull Rock", "naming")


def export(hand, folder):
    dialog.ask_where = lambda *_: folder / "map.png"
    xdotool("key", "ctrl+e")
    until(lambda: isinstance(QApplication.activeWindow(), dialog.ExportDialog), "the export dialog")
    xdotool("key", "Return")
    until(lambda: (folder / "map.png").exists(), "the export")
    xdotool("key", "Escape")
    until(hand.window.isActiveWindow, "the keyboard's return from the dialog")


def project(hand, folder):
    displays, desktop = hand.window.handlers.displays, tv()
    xdotool("key", "F5")
    until(lambda: tv() > desktop + 200, "a map on the second display")
    until(lambda: ink_on_tv(displays.projector.mirror), "ink on the second display")
    assert displays.projector.screen() is not hand.window.screen()
    ImageGrab.grab().save(folder / "projector.png")
    # The compositor gives the new window the keyboard, whatever that asked for.
    xdotool("key", "F4")
    until(lambda: hand.page.covered and tv() == 1, "a pause on both displays")
    xdotool("key", "Return")
    until(lambda: not hand.page.covered, "going on, by Enter")
    xdotool("key", "F5")
    until(lambda: displays.projector is None and tv() <= desktop, "closing the projector by its key")


def main(folder):
    window = open_window(None)
    assert (QGuiApplication.platformName(), len(QGuiApplication.screens())) == ("wayland", 2)
    window.begin(ages("draw", 2).events)
    until(lambda: window.isActiveWindow() and window.width() > WIDTH - 20, "a maximised window")
    hand = Hand(window)
    try:
        play_a_turn(hand, Pointer(window))
        export(hand, folder)
        project(hand, folder)
    finally:
        ImageGrab.grab().save(folder / "last.png")
        window.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
