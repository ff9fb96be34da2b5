"""How long the map takes to be sharp after a new coast and a new season, on an evening's map. Prints JSON.

Usage: KIND MAP. It runs in a process of its own, so that nothing is cached from another map.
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
from tests.benchmarks.inside import Stopwatch, frame
from tests.ui.hand import LEFT, PLAIN, settle

# The middle and the half-width of each loop.
LOOPS = {"a small coast": (3100, 500, 200), "a large coast": (1300, 1000, 520)}


def time_until_sharp(hand, act):
    began = perf_counter()
    frame(act)
    hand.until_sharp()
    milliseconds = round(1000 * (perf_counter() - began))
    hand.until_idle()
    return milliseconds


def coast(hand, kind, x, y, half):
    """From the end of the stroke, and from the Enter that dries it."""
    hand.canvas.tools.choose_pen("border" if kind == "stars" else "coast")
    ring = [
        (x + half * math.cos(n / 10), y + half * (0.73 * math.sin(n / 10) + math.sin(n / 2) / 13)) for n in range(62)
    ]
    handle, places = hand.window.windowHandle(), [hand.canvas.mapTo(hand.window, hand.on_map(*at)) for at in ring]
    QTest.mousePress(handle, LEFT, PLAIN, places[0])
    for place in places[1:]:
        frame(partial(QTest.mouseMove, handle, place))
    wet = time_until_sharp(hand, partial(QTest.mouseRelease, handle, LEFT, PLAIN, places[-1]))
    hand.type("Sorrow")
    hand.until_idle()
    marks = len(hand.table.world.marks)
    dried = time_until_sharp(hand, partial(hand.key, "Return"))
    assert len(hand.table.world.marks) == marks + 1
    return wet, dried


def season(hand):
    """For the step back along the timeline that leaves winter."""
    while True:
        milliseconds = time_until_sharp(hand, partial(hand.key, "Ctrl+["))
        if hand.canvas.state.scene.season.name != "winter":
            return milliseconds


def measure(kind, path):
    tune_process()
    hand = Stopwatch(open_window(path))
    QTest.qWaitForWindowActive(hand.window)
    settle()
    hand.until_idle()
    times = {}
    for name, loop in LOOPS.items():
        times[f"{name} is drawn"], times[f"{name} dries"] = coast(hand, kind, *loop)
    times["a new season"] = season(hand)
    hand.window.close()
    return times


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], Path(sys.argv[2]))))
