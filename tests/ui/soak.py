"""Game after game in one window, and what each leaves behind."""

import gc
import sys
from collections import Counter

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication
from shiboken6.Shiboken import createdByPython

from indelible.drawing.ground import ground
from indelible.render import fills
from indelible.ui.shell.start_page import RecentGame
from tests.ui.hand import settle

GAMES = ("Three Ages (TWWY)", "The Quiet Year")


def play_game(hand, game, turns=None):
    """From the start page, with the projector on, to the end or to the given turn."""
    hand.set_up(game, "North", "East", "South")
    hand.click("Unroll the map")
    hand.press("Shift+F5")
    hand.activate()
    hand.draw()
    hand.play(until=lambda hand: hand.table.turn == turns)
    hand.window.menus.trigger("earlier")
    hand.page.canvas.settle()
    hand.window.menus.trigger("now")
    hand.page.canvas.settle()


def put_away(hand):
    """The file goes too, since the start page rightly grows by a picture for each game that it can reopen."""
    path = hand.page.controller.session.path
    hand.window.menus.trigger("start")
    path.unlink()
    hand.window.menus.trigger("start")
    hand.activate()
    assert not hand.page and not hand.all(RecentGame)


def census(window):
    """How many widgets and other Qt objects are alive, and how many Python objects of each type."""
    # Caches have limits of their own, which a few games do not reach.
    for module in [module for name, module in sys.modules.items() if name.startswith("indelible.")]:
        for value in vars(module).values():
            if hasattr(value, "cache_clear") and value.cache_parameters()["maxsize"]:
                value.cache_clear()
    fills._cache.__init__()
    ground._recent.clear()
    # Count everything, including what the app keeps out of collections.
    gc.unfreeze()
    for _ in range(2):
        settle()
        gc.collect()
    # Searching the window for a control, as a Hand does, leaves Python a handle on each of Qt's own parts.
    things = (thing for thing in gc.get_objects() if QObject not in type(thing).__mro__ or createdByPython(thing))
    kinds = Counter(f"{type(thing).__module__}.{type(thing).__qualname__}" for thing in things)
    return len(QApplication.allWidgets()), len(window.findChildren(QObject)), kinds
