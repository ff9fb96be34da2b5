"""Runs a widget's long work on the worker, and brings the result back to the window's thread."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from indelible import worker
from indelible.refusal import Refusal
from indelible.worker import Job, Priority

PROGRESS_MILLISECONDS = 50
# Long enough for the layouts and repaints that an event has posted to begin.
RESUME_MILLISECONDS = 2


class _Relay(QObject):
    """Outlives every widget, so the worker can always signal through it."""

    job_ended = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.resuming = QTimer(self, singleShot=True, interval=RESUME_MILLISECONDS)
        self.resuming.timeout.connect(worker.resume)


@cache
def _relay() -> _Relay:
    return _Relay()


def window_first() -> None:
    """Pauses the worker until the window has dealt with the present event, and laid out and painted the result."""
    worker.pause()
    (resuming := _relay().resuming).stop()
    QTimer.singleShot(0, resuming.start)


class BackgroundTask(QObject):
    """One job at a time. Starting another cancels it, and a cancelled job's result is never signalled."""

    finished = Signal(object)
    refused = Signal(str)
    # The job's progress, from 0 to 1, several times a second.
    advanced = Signal(float)

    def __init__(self, parent: QObject, priority: Priority = Priority.LONG) -> None:
        super().__init__(parent)
        self._priority = priority
        # Empty or one job. A list, so that the job can be cancelled once this object has been destroyed.
        self._jobs: list[Job[Any]] = []
        self._release: Callable[[Any], object] | None = None
        self._progress = QTimer(self, interval=PROGRESS_MILLISECONDS)
        self._progress.timeout.connect(self._report)
        _relay().job_ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(partial(_cancel, self._jobs))

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def start(self, function: Callable[[], object], release: Callable[[Any], object] | None = None) -> None:
        """`function` must touch no widget. `release` is given a result that came too late to be signalled."""
        self.cancel()
        self._jobs.append(job := worker.submit(function, self._priority))
        self._release = release
        job.future.add_done_callback(_announce)
        if self._priority == Priority.LONG:
            self._progress.start()

    def cancel(self) -> None:
        self._progress.stop()
        if self._jobs and self._release:
            self._jobs[0].future.add_done_callback(partial(_release_result, self._release))
        _cancel(self._jobs)

    def stop(self) -> None:
        """Cancels the job and waits for it to end. If it was too near its end to stop, its result is signalled."""
        if self._jobs:
            self._jobs[0].cancel()
            self.wait()

    def wait(self) -> None:
        """Blocks until the job has ended, and signals its result."""
        if self._jobs:
            worker.resume()
            with suppress(CancelledError):
                self._jobs[0].future.exception()
            self._deliver()

    def _report(self) -> None:
        self.advanced.emit(self._jobs[0].progress)

    def _deliver(self) -> None:
        if not self._jobs or not self._jobs[0].future.done():
            return
        future = self._jobs.pop().future
        self._progress.stop()
        try:
            result = future.result()
        except CancelledError:
            pass
        except Refusal as refusal:
            self.refused.emit(str(refusal))
        except Exception:
            self.refused.emit("Something went wrong, and nothing was written.")
            raise
        else:
            self.finished.emit(result)


def _cancel(jobs: list[Job[Any]], *_: object) -> None:
    while jobs:
        jobs.pop().cancel()


def _announce(future: Future[Any]) -> None:
    if not future.cancelled():
        _relay().job_ended.emit()


def _release_result(release: Callable[[Any], object], future: Future[Any]) -> None:
    if not future.cancelled() and not future.exception():
        release(future.result())
