"""Plays whole games through one real window. Prints, as JSON, what was left after each and how the pen felt."""

import json
import re
import sys
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from PySide6.QtTest import QTest

from indelible.ui.shell.app import open_window
from tests.benchmarks.inside import Stopwatch
from tests.ui.soak import GAMES, census, play_game, put_away


class Player(Stopwatch):
    """Times the pen in every line that the game calls for."""

    def __init__(self, window):
        super().__init__(window)
        self.moves = []

    def draw(self, x=None, y=None):
        self.moves += self.scribble(self._chance.uniform(300, 3000), self._chance.uniform(500, 1500))

    def activate(self):
        super().activate()
        QTest.qWaitForWindowActive(self.window)


def resident_megabytes():
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) // 1024


def soak(games):
    hand = Player(open_window(None))
    hand.activate()
    for number, game in enumerate(islice(cycle(GAMES), games), 1):
        play_game(hand, game)
        turns, pen = hand.table.turn, median(hand.moves)
        hand.moves.clear()
        put_away(hand)
        widgets, qt_objects, kinds = census(hand.window)
        yield {
            "Soak": f"{number}. {game}",
            "Turns": turns,
            "Widgets": widgets,
            "Qt objects": qt_objects,
            "Python objects": f"{kinds.total():,}",
            "Memory (MB)": resident_megabytes(),
            "A move of the pen (ms)": f"{pen:.2f}",
        }
    hand.window.close()


if __name__ == "__main__":
    print(json.dumps(list(soak(int(sys.argv[1])))))
