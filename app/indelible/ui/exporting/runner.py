"""Does long work a slice at a time, between the window's events."""

from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from indelible.export.progress import Work
from indelible.refusal import Refusal

SLICE = 0.012


class Runner(QObject):
    advanced = Signal(float)
    finished = Signal(object)
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Work[object] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._slice)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, work: Work[object], after: int = 0) -> None:
        """In place of whatever it was doing. `after` is in milliseconds."""
        self.cancel()
        self._work = work
        self._timer.start(after)

    def cancel(self) -> None:
        self._timer.stop()
        work, self._work = self._work, None
        if work:
            work.close()

    def hurry(self) -> None:
        """Does all that is left, now."""
        while self._work:
            self._slice()

    def _slice(self) -> None:
        assert self._work
        self._timer.setInterval(0)
        due = perf_counter() + SLICE
        try:
            done = next(self._work)
            while perf_counter() < due:
                done = next(self._work)
        except StopIteration as end:
            self.cancel()
            self.finished.emit(end.value)
        except Refusal as refusal:
            self.cancel()
            self.refused.emit(str(refusal))
        except Exception:
            self.cancel()
            self.refused.emit("Something went wrong, and nothing was written.")
            raise
        else:
            self.advanced.emit(done)
