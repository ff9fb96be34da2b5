"""Long work as a run of short steps. Each step says how much is done, from 0 to 1; closing the run cancels it."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]


def finish(work: Work[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result


def between(start: float, end: float, work: Work[T]) -> Work[T]:
    """`work` as one stretch of a larger job."""
    try:
        while True:
            yield start + (end - start) * next(work)
    except StopIteration as done:
        result: T = done.value
        return result
    finally:
        work.close()
