"""Starts the window."""

import gc
import linecache
import signal
import sys
import threading
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from indelible import __version__, worker
from indelible.bundled import resource
from indelible.files import same_file
from indelible.render.fonts import allow_for_wine
from indelible.sweeping import sweep_at_start
from indelible.ui.settings import Settings
from indelible.ui.shell.crashes import report_crashes
from indelible.ui.shell.overrides import guard_overrides
from indelible.ui.shell.preflight import check_qt_can_start
from indelible.ui.shell.window import Window
from indelible.ui.widgets.theme import apply_theme


class FileOpener(QObject):
    """macOS hands over a double-clicked file as an event to the application, not as an argument."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            path = Path(event.file())
            # Cocoa also reports each file on Python's command line, and the first is the script that started us.
            if event.file() and not same_file(path, Path(sys.argv[0])):
                self._window.open_path(path, asked=True)
            return True
        return False


def run(path: Path | None) -> int:
    window = open_window(path)
    report_crashes(window.recover)
    # Not on the worker, since a draft may lie on a drive that no longer answers.
    threading.Thread(target=sweep_at_start, name="sweep", daemon=True).start()
    status = QApplication.exec()
    # While Qt is still there for a job to clean up with.
    worker.cancel_all()
    return status


def open_window(path: Path | None) -> Window:
    check_qt_can_start()
    # Every action is already on disk, so Ctrl+C in a terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    allow_for_wine()
    app = QApplication(["indelible"])
    app.setApplicationName("Indelible")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("indelible")
    app.setWindowIcon(QIcon(str(resource("icon.png"))))
    guard_overrides()
    settings = Settings.load()
    apply_theme(settings.light)
    # PySide has read the source of every module that it saw imported, and Python has kept it all.
    linecache.clearcache()
    window = Window(settings, path)
    if app.platformName() == "cocoa":
        app.installEventFilter(FileOpener(window))
    window.show()
    # What is loaded by now lives until the end. Collections that leave it out, and come often, never stall the pen.
    gc.freeze()
    gc.set_threshold(10_000)
    # Qt gives up Python's lock in many calls, and each time the window waits this long for the worker to hand it back.
    sys.setswitchinterval(0.0005)
    return window
