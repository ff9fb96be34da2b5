"""What only Indelible's own event loop can tell: how long each frame holds it. Prints the times as JSON."""

import json
import math
import sys
from functools import partial
from pathlib import Path
from time import perf_counter, sleep

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from indelible.cli import tune_process
from indelible.drawing.starts.roll import rough_start
from indelible.games.core.ink import AddInk, ClearInk
from indelible.ui.shell.app import open_window
from tests.ui.hand import LEFT, PLAIN, Hand, settle

FRAME = 1 / 60


def frame(act=None):
    """Milliseconds for an event, and for the pass of the event loop that works, paints and shows the result."""
    began = perf_counter()
    if act:
        act()
    QApplication.processEvents()
    return 1000 * (perf_counter() - began)


def frames_for(seconds):
    times, end = [], perf_counter() + seconds
    while perf_counter() < end:
        times.append(frame())
        if times[-1] < 0.1:
            sleep(0.0005)
    return times


class Stopwatch(Hand):
    @property
    def canvas(self):
        return self.page.canvas

    def until_sharp(self):
        times = [frame()]
        while not self.canvas.layer.finished:
            times += frames_for(0.001)
        return [*times, frame()]

    def until_idle(self):
        return self.until_sharp() + frames_for(0.6)

    def wheel(self, by, modifier=PLAIN):
        at = self.canvas.mapTo(self.window, self.canvas.rect().center())
        QTest.wheelEvent(self.window.windowHandle(), at, by, QPoint(), modifier)

    def roam(self):
        """The longest hold in each sixtieth of a second of zooming in, panning in a circle and zooming out.

        Also the longest hold while the picture sharpens after each of the three.
        """
        zooms = [partial(self.wheel, QPoint(0, by), Qt.KeyboardModifier.ControlModifier) for by in (20, -20)]
        pans = [
            partial(self.wheel, QPoint(round(40 * math.cos(n / 19)), round(40 * math.sin(n / 19)))) for n in range(120)
        ]
        longest, after = [], []
        for gesture in ([zooms[0]] * 30, pans, [zooms[1]] * 30):
            for act in gesture:
                first = frame(act)
                longest.append(max([first, *frames_for(FRAME - first / 1000)]))
            after.append(max(self.until_idle()))
        return longest, after

    def key(self, chord):
        chord = QKeySequence(chord)[0]
        QTest.keyClick(self.window.windowHandle(), chord.key(), chord.keyboardModifiers())

    def step_through_time(self):
        """For each step back to the beginning and forward again: its longest hold, and the time until it is sharp."""
        holds, wholes, turns = [], [], self.table.turn
        for chord in ["Ctrl+["] * turns + ["Ctrl+]"] * turns:
            began, before = perf_counter(), self.page.controller.view.turn
            holds.append(max(frame(partial(self.key, chord)), *self.until_sharp()))
            wholes.append(1000 * (perf_counter() - began))
            assert self.page.controller.view.turn != before
            frames_for(0.05)
        return holds, wholes

    def scribble(self, x, y):
        """How long the press, each move and the release of one line hold the loop."""
        handle, at = self._aim(self.canvas, self.on_map(x, y))
        places = [at + QPoint(4 * n, round(25 * math.sin(n / 3))) for n in range(1, 40)]
        return [
            frame(partial(QTest.mousePress, handle, LEFT, PLAIN, at)),
            *(frame(partial(QTest.mouseMove, handle, place)) for place in places),
            frame(partial(QTest.mouseRelease, handle, LEFT, PLAIN, places[-1])),
        ]

    def dry_marks(self):
        """For several Marks: the longest hold while drawing it, and from Enter until it and its name are in place."""
        drawing, drying = [], []
        for n in range(8):
            drawing.append(max(self.scribble(900 + 250 * n, 700 + 90 * n)))
            self.type(f"New place {n}")
            self.until_idle()
            marks = len(self.table.world.marks)
            drying.append(max(frame(partial(self.key, "Return")), *self.until_idle()))
            assert len(self.table.world.marks) == marks + 1
        return drawing, drying

    def roam_when_wet(self):
        """The longest hold while a rolled start is laid down as wet ink, and then the holds of roaming over it."""
        send = self.page.controller.send
        strokes = sum(rough_start("continents", self.table.world.sheet, 1), ())
        laying = max(frame(partial(send, AddInk(strokes))), *self.until_idle())
        assert self.table.world.wet
        roaming = self.roam()
        send(ClearInk())
        return [laying], *roaming


def measure(path):
    tune_process()
    hand = Stopwatch(open_window(path))
    QTest.qWaitForWindowActive(hand.window)
    settle()
    hand.until_idle()
    times = {}
    times["a frame of panning or zooming"], times["sharpening afterwards, longest stall"] = hand.roam()
    hand.key("Ctrl+0")
    hand.until_idle()
    times["a timeline step, longest stall"], times["a timeline step, until sharp"] = hand.step_through_time()
    times["a line is drawn, longest stall"], times["a Mark dries, longest stall"] = hand.dry_marks()
    wet = (
        "a rolled start is laid, longest stall",
        "a frame over that wet ink",
        "sharpening it afterwards, longest stall",
    )
    times |= dict(zip(wet, hand.roam_when_wet(), strict=True))
    hand.window.close()
    return times


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1]))))
