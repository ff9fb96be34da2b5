"""Runs a function on the worker, and steps in at its checkpoints."""

import sys
from concurrent.futures import CancelledError, Future

import pytest

from indelible import worker


def _run(function, at_checkpoint):
    """Calls `at_checkpoint(job, number)` just before each checkpoint, and returns the function's result."""
    submitted, passed = Future(), 0

    def watch(frame, event, _):
        nonlocal passed
        if event == "call" and frame.f_code is worker.checkpoint.__code__:
            passed += 1
            at_checkpoint(submitted.result(), passed)

    def watched():
        sys.setprofile(watch)
        try:
            return function()
        finally:
            sys.setprofile(None)

    submitted.set_result(job := worker.submit(watched, worker.Priority.MAP))
    return job.future.result()


def count_checkpoints(function):
    numbers = []
    _run(function, lambda _, number: numbers.append(number))
    return len(numbers)


def cancel_at(checkpoint, function):
    """Cancels the function at its checkpoint of that number, and fails if it runs to its end."""
    with pytest.raises(CancelledError):
        _run(function, lambda job, number: number == checkpoint and job.cancel())


def interrupt_at(checkpoint, function, urgent):
    """The function's result, when a more urgent job has run at its checkpoint of that number."""
    jobs = []

    def interrupt(_, number):
        if number == checkpoint:
            jobs.append(worker.submit(urgent, worker.Priority.PREVIEW))

    result = _run(function, interrupt)
    jobs[0].future.result(timeout=0)
    return result
