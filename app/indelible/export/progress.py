"""Long work as a run of short steps. Each step says how much is done, from 0 to 1; closing the run cancels it."""

from collections.abc import Generator, Iterator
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


def share(number: int, count: int, work: Work[T]) -> Work[T]:
    """`work` as one of `count` equal stretches."""
    return between(number / count, (number + 1) / count, work)


def guessed(steps: Generator[None, None, T] | Iterator[None], about: int = 300) -> Work[T]:
    """Steps whose number is not known. Half is said to be done after `about` of them."""
    taken = 0
    try:
        while True:
            next(steps)
            taken += 1
            yield taken / (taken + about)
    except StopIteration as done:
        result: T = done.value
        return result
