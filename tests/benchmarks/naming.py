"""How long the map takes to show what a name says, from the key that completes its telling word. Prints JSON.

Usage: KIND MAP. It runs in a process of its own, so that the first name pays for loading the words.
"""

import json
import math
import sys
from functools import partial
from pathlib import Path
from time import perf_counter

from PySide6.QtTest import QTest

from indelible.cli import tune_process
from indelible.ui.shell.app import open_window
from tests.benchmarks.inside import Stopwatch, frame, frames_for
from tests.ui.hand import settle

LINE = [(700 + 60 * n, 900 + 260 * math.sin(n / 7)) for n in range(36)]
LOOP = [(2000 + 420 * math.cos(n / 5), 1050 + 300 * math.sin(n / 5)) for n in range(32)]
NAMES = {
    "world": ("Cold River", "Grey Mountain", "Widow Wood", "Black Lake", "Ash Kingdom", "Old Mill"),
    "village": ("Cold River", "Wolf Fence", "Widow Wood", "Black Lake", "Barley Field", "Old Mill"),
    "city": ("Grand Canal", "Long Wall", "Tanners Quarter", "Black Lake", "Great Fire", "Old Mill"),
    "stars": ("Spice Run", "Long Voyage", "Crab Nebula", "Ore Belt", "Ash Empire", "Last Station"),
}
GESTURES = {"a line": LINE, "another line": LINE, "a loop": LOOP, "another loop": LOOP, "a third loop": LOOP}
# Seconds between keys: a brisk typist's.
TYPING = 0.12


def measure(kind, path):
    tune_process()
    hand = Stopwatch(open_window(path))
    QTest.qWaitForWindowActive(hand.window)
    settle()
    hand.until_idle()
    times, stalls = {}, []
    for (gesture, points), name in zip([*GESTURES.items(), ("a click", None)], NAMES[kind], strict=True):
        if points:
            hand.drag(hand.canvas, *(hand.on_map(*at) for at in points))
        else:
            hand.click(hand.canvas, at=hand.on_map(*bare_spot(hand)))
        frames_for(0.4)
        for letter in name[:-1]:
            stalls += [frame(partial(QTest.keyClick, hand.window.windowHandle(), letter)), *frames_for(TYPING)]
        before, began = hand.wet, perf_counter()
        stalls.append(frame(partial(QTest.keyClick, hand.window.windowHandle(), name[-1])))
        while not hand.canvas.layer.shows_wet_ink:
            stalls += frames_for(0.001)
        stalls.append(frame())
        shown = perf_counter()
        stalls += hand.until_sharp()
        times[gesture] = f"{1000 * (shown - began):.0f} ({1000 * (perf_counter() - began):.0f}) {name}"
        assert hand.wet != before and hand.wet[0].pen != "pen", name
        hand.page.map_area.name_box.clear()
        hand.until_idle()
    hand.window.close()
    return times | {"longest stall": f"{max(stalls):.0f}"}


def bare_spot(hand):
    """Where a click opens no place."""
    spots, picker = ((x, y) for x in range(1500, 3500, 130) for y in range(500, 1800, 130)), hand.canvas.picker
    return next(at for at in spots if not picker.mark_under(hand.on_map(*at).toPointF()))


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], Path(sys.argv[2]))))
