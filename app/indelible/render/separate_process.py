"""Calls functions in a process of their own: a decoder that a damaged file can crash, or work too long to wait for."""

import multiprocessing
import signal
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

T = TypeVar("T")


class Crashed(Exception):
    """The other process ended without an answer."""


class SeparateCalls(Generic[T]):
    """Starts calling the functions, in order. They and their results must be fit to pickle."""

    def __init__(self, functions: Sequence[Callable[[], T]]) -> None:
        # Not fork, which is unsafe in a process with threads.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe(duplex=False)
        self._process = context.Process(target=_answer, args=(functions, theirs), daemon=True)
        with theirs:
            self._process.start()

    def ready(self) -> bool:
        """Whether `result` would return at once."""
        try:
            return self._pipe.poll()
        except OSError:
            return True

    def result(self) -> T:
        """Gives what the next function returns, or raises what it raises."""
        try:
            outcome: T | Exception = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise Crashed from error
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def call_separately(function: Callable[[], T]) -> T:
    calls = SeparateCalls([function])
    try:
        return calls.result()
    finally:
        calls.close()


def _answer(functions: Sequence[Callable[[], object]], pipe: Connection) -> None:
    # Ctrl+C in a terminal reaches this process too, and should print no traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    for function in functions:
        try:
            outcome = function()
        except Exception as error:
            outcome = error
        try:
            pipe.send(outcome)
        except OSError:
            # Nobody is listening any more.
            return
