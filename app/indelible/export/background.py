"""Runs work on another thread. This is a module of its own because a thread pool is slow to import at start-up."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from indelible.export.progress import T, Work


def in_thread(job: Callable[[], T], release: Callable[[T], object] | None = None) -> Work[T]:
    """One long call that needs no painter, on another thread so that the steps stay short.

    With `release`, cancelling waits for the call to end, and releases what it returned.
    """
    pool = ThreadPoolExecutor(1)
    future = pool.submit(job)
    pool.shutdown(wait=False)
    try:
        while not wait([future], 0.005).done:
            yield 0
    except GeneratorExit:
        if release and not future.exception():
            release(future.result())
        raise
    return future.result()
