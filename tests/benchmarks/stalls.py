"""The longest that each everyday action holds the event loop, on an evening's map. Prints the times as JSON.

Usage: KIND MAP [OTHER_RECENT_GAME ...]. It runs in a process of its own, so that first uses pay for their imports.
"""

import json
import math
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep, thread_time

from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from indelible.cli import tune_process
from indelible.drawing.starts.roll import starts_for
from indelible.games import engine
from indelible.games.core.sheet import ChooseKind
from indelible.session import recent
from indelible.ui.background import BackgroundTask
from indelible.ui.exporting import dialog as export_dialog
from indelible.ui.shell.app import open_window
from tests.benchmarks.inside import Stopwatch
from tests.games.tables import year_opening
from tests.ui.hand import LEFT, PLAIN, is_preparing

# The pens that are drawn as loops and dried. The last is then ruined.
LOOPS = {
    "world": ("coast", "forest"),
    "village": ("coast", "field"),
    "city": ("coast", "towers", "oldtown"),
    "stars": ("border", "nebula"),
}
# Seconds in which the loop has had nothing to do, after which an action counts as over.
QUIET = 0.1
# The thumbnail of a file of more bytes than this is waited for only so many seconds.
HUGE, PATIENCE = 5_000_000, 10


class StallWatch(Stopwatch):
    def __init__(self, window):
        super().__init__(window)
        # For each action: the milliseconds of its longest pass, by the clock and by the window thread's processor time.
        self.longest = {}
        # What the clicks and keys of a whole turn are counted under.
        self.doing = None

    def one_pass(self, action, act=None):
        began, used = perf_counter(), thread_time()
        if act:
            act()
        QApplication.processEvents()
        times = 1000 * (perf_counter() - began), 1000 * (thread_time() - used)
        self.longest[action] = list(map(max, times, self.longest.get(action, times)))
        return times[1]

    def timed(self, action, *acts, until=lambda: True):
        for act in acts:
            self.one_pass(action, act)
        busy = began = perf_counter()
        while perf_counter() - busy < QUIET or not until() or self.working:
            if self.one_pass(action) > 1.5:
                busy = min(perf_counter(), began + 3)
            else:
                sleep(0.0005)
            if perf_counter() - began > 200:
                raise SystemExit(f"{action}: it never came to an end.")

    @property
    def working(self):
        return is_preparing(self.window) or (self.page and not self.canvas.layer.finished)

    def clicking(self, target):
        handle, at = self._aim(target)
        return partial(QTest.mouseClick, handle, LEFT, PLAIN, at)

    def click(self, *targets):
        for target in targets:
            self.timed(self.doing, self.clicking(target))

    def press(self, *keys):
        self.timed(self.doing, *self.keying(*keys))

    def ask(self, action, *entries):
        for entry in entries:
            self.timed(action, self.asking(entry))

    def asking(self, action):
        return partial(self.window.menus.trigger, action)

    def keying(self, *chords):
        handle, chords = self.window.windowHandle(), [QKeySequence(chord)[0] for chord in chords]
        halves = QTest.keyPress, QTest.keyRelease
        return [partial(half, handle, chord.key(), chord.keyboardModifiers()) for chord in chords for half in halves]

    def moves_to(self, spots):
        handle = self.window.windowHandle()
        places = [self.canvas.mapTo(self.window, self.on_map(x, y)) for x, y in spots]
        return handle, places, [partial(QTest.mouseMove, handle, place) for place in places]

    def open_games(self, path):
        start = self.window.centralWidget()
        games, began = [game for game in start.recent if game.path.stat().st_size < HUGE], perf_counter()
        self.timed(
            "the start page and its thumbnails",
            until=lambda: (
                start.thumbnails.finished
                or (all(game.thumbnail.picture for game in games) and perf_counter() - began > PATIENCE)
            ),
        )
        assert all(game.thumbnail.picture for game in games)
        self.timed("opening a game", self.clicking(next(game for game in start.recent if game.path == path)))

    def hover(self):
        for mark in self.canvas.state.scene.marks[5:40:5]:
            handle, (at,), (move,) = self.moves_to([self.canvas.state.extent(mark.id).centre])
            self.timed("hovering", move, partial(QTest.mouseMove, handle, at + QPoint(1, 0)))

    def step_back(self):
        for _ in range(4):
            self.timed("the timeline", *self.keying("Ctrl+["))
        for turn in 0, None:
            self.timed("the timeline", partial(self.page.timeline.go_to, turn))

    def dry_loop(self, pen, x, y):
        self.timed("Ctrl+4 and a search", *self.keying("Ctrl+4", *pen.upper()))
        self.timed("Ctrl+4 and a search", *self.keying("Escape"))
        self.canvas.tools.choose_pen(pen)
        ring = [(x + 520 * math.cos(n / 10), y + 380 * math.sin(n / 10) + 40 * math.sin(n / 2)) for n in range(62)]
        handle, places, moves = self.moves_to(ring)
        press = partial(QTest.mousePress, handle, LEFT, PLAIN, places[0])
        self.timed("drawing terrain", press, *moves, partial(QTest.mouseRelease, handle, LEFT, PLAIN, places[-1]))
        self.timed("drying a coast or a district", *self.keying(*"NEW", "Return"))
        assert self.table.world.marks[-1].strokes[0].pen == pen

    def ruin_the_last(self):
        self.timed("ruining one", partial(self.page.map_area.places.open, len(self.table.world.marks)))
        buttons = self.all(QAbstractButton, self.page.map_area.places.menu)
        self.timed("ruining one", self.clicking(next(each for each in buttons if "ruin" in each.text().lower())))
        assert self.table.world.marks[-1].change == "ruined"

    def look_around(self):
        self.ask("the chronicle", "chronicle", "chronicle")
        self.ask("the other sheets", "loose-end", "names", "layers", "players", "agreement", "rules", "shortcuts")
        self.timed("the other sheets", self.page.sheet_host.close_sheet)
        self.timed("the terrain pens", self.clicking("Pens and stamps"))
        self.timed("the terrain pens", *self.keying("Escape"))
        self.ask("pausing", "pause")
        self.timed("pausing", self.clicking("Veil"))
        self.ask("pausing", "pause")
        self.ask("table mode", "large-type", "projector")
        self.ask("the projector", "projector-window", "projector-window")
        self.ask("the other theme", "light", "light")

    def export_everything(self, folder):
        self.ask("the export dialog", "export")
        dialog, written = self.window.handlers.export_dialog, []
        dialog.exported.connect(written.append)
        export_dialog.ask_where = lambda _, suggested, wiki: folder / f"{len(written)}-{suggested.name}"
        for kind in self.all(QAbstractButton, dialog.kinds):
            self.timed("previewing each export", self.clicking(kind), until=lambda: self.idle(dialog))
            self.timed("making each export", self.clicking(dialog._export), until=lambda: self.idle(dialog))
        assert len(written) == len(self.all(QAbstractButton, dialog.kinds))
        dialog.close()
        self.timed("copying the map", self.asking("copy-map"), until=lambda: self.idle(self.window.handlers))

    def idle(self, widget):
        return not any(task.busy for task in widget.findChildren(BackgroundTask))

    def go_closer(self):
        self.ask("the Go closer page", "closer")
        page = self.window.centralWidget()
        self.timed("going closer", self.clicking(page.picker), until=lambda: self.idle(page))
        self.timed("going closer", self.clicking(page.gold), until=lambda: self.window.centralWidget() is not page)

    def play_weeks(self, count):
        self.doing, last = "a card and its week", self.table.turn + count
        self.play(until=lambda hand: hand.table.turn > last)
        self.ask("taking a step back", "take-back")

    def set_up_a_year(self):
        self.doing = "set-up"
        self.click("The Quiet Year")
        self.press(*"ADA", "Return", *"BO")
        self.click("Next", "Next")

    def roll_starts(self, kind):
        events = list(year_opening())
        events += engine.decide(engine.fold(events), ChooseKind(kind))
        self.timed("beginning a game", partial(self.window.begin, events))
        for name in starts_for(kind).values():
            self.timed("rolling a start", self.clicking(name))
            assert self.table.world.wet


def measure(kind, path, *others):
    for game in *others, path:
        recent.remember(game)
    tune_process()
    hand = StallWatch(open_window(None))
    QTest.qWaitForWindowActive(hand.window)
    hand.open_games(path)
    hand.hover()
    hand.step_back()
    for number, pen in enumerate(LOOPS[kind]):
        hand.dry_loop(pen, 1300 + 700 * number, 1000)
    hand.ruin_the_last()
    hand.look_around()
    with TemporaryDirectory() as folder:
        hand.export_everything(Path(folder))
    hand.go_closer()
    hand.roll_starts(kind)
    hand.timed("the start page and its thumbnails", hand.asking("start"))
    hand.timed("opening the example", hand.clicking("Look at an example"), until=lambda: hand.page)
    for _ in range(5):
        hand.timed("where we left off", hand.page.recap.tell_next, until=lambda: hand.idle(hand.page.recap))
    hand.timed("where we left off", hand.clicking("Play on"))
    hand.play_weeks(3)
    hand.ask("closing a game", "start")
    hand.ask("the deck editor", "decks")
    hand.ask("the start page and its thumbnails", "start")
    hand.set_up_a_year()
    hand.window.close()
    return hand.longest


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], *map(Path, sys.argv[2:]))))
