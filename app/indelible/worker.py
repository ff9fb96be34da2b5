"""The background thread on which maps are worked out and painted.

Shapely's prepared geometry must not be used from two threads, so in the window this thread owns all geometry and its
caches. Work is written as plain functions that call `checkpoint` between short stretches. Outside a job, as on the
command line, the same functions simply run to their end.
"""

import atexit
import heapq
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from enum import IntEnum, auto
from itertools import count
from typing import Any, Generic, TypeVar

T = TypeVar("T")

# How often the worker looks for other jobs while `off_worker` waits.
_POLL_SECONDS = 0.002
# A pause ends by itself, in case the window is waiting for a job.
LONGEST_PAUSE_SECONDS = 0.1


class Priority(IntEnum):
    """A job interrupts any job further down this list, at that job's next checkpoint."""

    # The window is waiting for the answer.
    CALL = auto()
    # A small picture, such as a swatch or the line that is being drawn.
    PREVIEW = auto()
    MAP = auto()
    # An export, a thumbnail or a file being read.
    LONG = auto()


class Cancelled(BaseException):
    """Ends a cancelled job. It is no `Exception`, so that only clean-up code sees it."""


class Job(Generic[T]):
    """A function that has been given to the worker. `future` gets its outcome, or is cancelled."""

    def __init__(self, function: Callable[[], T], priority: Priority) -> None:
        self.function, self.priority = function, priority
        self.future: Future[T] = Future()
        self.cancelled = False
        # From 0 to 1, as the function last reported it.
        self.progress = 0.0

    def cancel(self) -> None:
        """Stops it at its next checkpoint, or before it starts."""
        self.cancelled = True


class _UnstoppableJob(Job[T]):
    def cancel(self) -> None:
        """Does nothing, so quitting waits for its end."""


class _Worker(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="worker", daemon=True)
        self.changed = threading.Condition()
        self.waiting: list[tuple[Priority, int, Job[Any]]] = []
        # The job in hand is last. Those before it have been interrupted.
        self.running: list[Job[Any]] = []
        # By the monotonic clock, or None if it is not paused.
        self.paused_until: float | None = None
        self._order = count()

    def add(self, job: Job[Any]) -> None:
        with self.changed:
            heapq.heappush(self.waiting, (job.priority, next(self._order), job))
            self.changed.notify_all()
            if not self.ident:
                self.start()

    def run(self) -> None:
        while True:
            with self.changed:
                self.changed.wait_for(lambda: self.waiting)
            self.run_next()

    def wait_out_pause(self, job: Job[Any]) -> None:
        def must_go_on() -> bool:
            called = job.priority == Priority.CALL or (self.waiting and self.waiting[0][0] == Priority.CALL)
            return bool(called or job.cancelled or self.paused_until is None)

        with self.changed:
            if self.paused_until and not self.changed.wait_for(must_go_on, self.paused_until - time.monotonic()):
                self.paused_until = None

    def run_next(self) -> None:
        with self.changed:
            self.running.append(job := heapq.heappop(self.waiting)[2])
        try:
            checkpoint()
            result = job.function()
        except Cancelled:
            job.future.cancel()
        except BaseException as error:
            job.future.set_exception(error)
        else:
            job.future.set_result(result)
        with self.changed:
            self.running.pop()
            self.changed.notify_all()


_worker = _Worker()


def submit(function: Callable[[], T], priority: Priority) -> Job[T]:
    """Queues a function behind those of the same priority."""
    _worker.add(job := Job(function, priority))
    return job


def finish_later(function: Callable[[], T]) -> Job[T]:
    """Queues long work that must be done even if the app quits first."""
    _worker.add(job := _UnstoppableJob(function, Priority.LONG))
    return job


def call(function: Callable[[], T]) -> T:
    """Runs a short function on the worker, ahead of all other work, and waits for its result."""
    if threading.get_ident() == _worker.ident:
        return function()
    return submit(function, Priority.CALL).future.result()


def checkpoint() -> None:
    """Runs any more urgent jobs, and raises `Cancelled` if this one has been. Caches must be consistent here."""
    if threading.get_ident() != _worker.ident:
        return
    job = _worker.running[-1]
    while not job.cancelled:
        if _worker.paused_until:
            _worker.wait_out_pause(job)
        if not (_worker.waiting and _worker.waiting[0][0] < job.priority):
            break
        _worker.run_next()
    if job.cancelled:
        raise Cancelled


def pause() -> None:
    """Holds all jobs but calls at their next checkpoint, for a moment. Python runs only one thread at a time."""
    _worker.paused_until = time.monotonic() + LONGEST_PAUSE_SECONDS


def resume() -> None:
    with _worker.changed:
        _worker.paused_until = None
        _worker.changed.notify_all()


def report_progress(share: float) -> None:
    """A checkpoint that also says how much of the job is done, from 0 to 1."""
    if threading.get_ident() == _worker.ident:
        _worker.running[-1].progress = share
    checkpoint()


def off_worker(function: Callable[[], T]) -> T:
    """Runs a long library call, which has no checkpoints, on its own thread. It must not touch geometry."""
    if threading.get_ident() != _worker.ident:
        return function()
    pool = ThreadPoolExecutor(1)
    future = pool.submit(function)
    pool.shutdown(wait=False)
    while not wait([future], _POLL_SECONDS).done:
        checkpoint()
    return future.result()


def is_idle() -> bool:
    return not (_worker.waiting or _worker.running)


@atexit.register
def cancel_all() -> None:
    """Stops every job and waits until it has cleaned up, so that quitting leaves no half-written export."""
    with _worker.changed:
        for job in [*_worker.running, *(job for _, _, job in _worker.waiting)]:
            job.cancel()
        _worker.changed.wait_for(is_idle)
