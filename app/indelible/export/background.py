"""Runs work on another thread. This is a module of its own because a thread pool is slow to import at start-up."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from indelible.export.progress import T, Work


def in_thread(job: Callable[[], T]) -> Work[T]:
    """One long call that needs no painter, on another thread so that the steps stay short."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(job)
    pool.shutdown(wait=False)
    while not wait([future], 0.005).done:
        yield 0
    return future.result()
