"""How long each export takes from the Export dialog, until the file is written. Prints the seconds as JSON.

Usage: SUFFIX MAP. Each format runs in a process of its own, so that it finds nothing that another has cached.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from indelible.cli import tune_process
from indelible.ui.background import BackgroundTask
from indelible.ui.exporting import dialog as export_dialog
from indelible.ui.shell.app import open_window
from tests.benchmarks.inside import Stopwatch, frames_for
from tests.ui.hand import settle


def until_done(dialog):
    while any(task.busy for task in dialog.findChildren(BackgroundTask)):
        frames_for(0.01)


def measure(suffix, path, folder):
    tune_process()
    hand = Stopwatch(open_window(path))
    QTest.qWaitForWindowActive(hand.window)
    settle()
    hand.until_idle()
    hand.window.menus.trigger("export")
    while not (dialog := hand.window.handlers.export_dialog):
        frames_for(0.01)
    written = []
    dialog.exported.connect(written.append)
    export_dialog.ask_where = lambda _, suggested, wiki: folder / suggested.name
    next(button for button in dialog.kinds.findChildren(QAbstractButton) if button.kind.suffix == suffix).click()
    until_done(dialog)
    began = perf_counter()
    dialog._export.click()
    until_done(dialog)
    seconds = perf_counter() - began
    assert written, dialog.message.text()
    dialog.close()
    hand.window.close()
    return seconds


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print(json.dumps(measure(sys.argv[1], Path(sys.argv[2]), Path(scratch))))
