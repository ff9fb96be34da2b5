"""An exception that nobody expected is logged and reported, and play goes on."""

import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal

from indelible import __version__
from indelible.files import log_folder
from indelible.refusal import Refusal

# In bytes. A full log is set aside, in place of the one before it.
LOG_LIMIT = 256_000
LONGEST_ENTRY = 16_000
# In seconds. A fault in painting comes back with every frame, and is reported only once.
QUIET = 300


def report_crashes(tell: Callable[[str], None]) -> None:
    """`tell` is called later, on this thread: never in the middle of the paint or the click that failed."""
    reporter = _Reporter(tell)
    sys.excepthook = lambda _kind, error, trace: reporter.report(error, trace)
    threading.excepthook = lambda fault: reporter.report(fault.exc_value, fault.exc_traceback)
    sys.unraisablehook = lambda fault: reporter.report(fault.exc_value, fault.exc_traceback)


class _Reporter(QObject):
    _said = Signal(str)

    def __init__(self, tell: Callable[[str], None]) -> None:
        super().__init__()
        self._tell = tell
        # When each fault was last reported. The key is a place in the code, so this stays small.
        self._reported: dict[object, float] = {}
        self._said.connect(self._pass_on, Qt.ConnectionType.QueuedConnection)

    def report(self, error: BaseException | None, trace: TracebackType | None) -> None:
        if error is None or isinstance(error, SystemExit):
            return
        places = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)]
        fault, now = (type(error), *places[-1:]), time.monotonic()
        if fault not in self._reported or now - self._reported[fault] > QUIET:
            self._reported[fault] = now
            log = _log("".join(traceback.format_exception(type(error), error, trace)))
            self._said.emit(_in_plain_words(error, log))
        # Python keeps the last traceback, and with it any QPainter left open there, which Qt does not survive.
        traceback.clear_frames(trace)

    def _pass_on(self, words: str) -> None:
        self._tell(words)


def _in_plain_words(error: BaseException, log: Path | None) -> str:
    if isinstance(error, Refusal):
        return str(error)
    cause = "The computer ran short of memory" if isinstance(error, MemoryError) else "Indelible made a mistake"
    details = f" The details are in {log}." if log else ""
    return f"{cause}, so the last thing you did may not have happened. You can play on.{details}"


def _log(details: str) -> Path | None:
    if len(details) > LONGEST_ENTRY:
        details = f"{details[: LONGEST_ENTRY // 2]}\n[…]\n{details[-LONGEST_ENTRY // 2 :]}"
    path = log_folder() / "faults.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > LOG_LIMIT:
            path.replace(path.with_name("faults-earlier.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}, Indelible {__version__} on {sys.platform}\n{details}\n")
    except OSError:
        return None
    return path
