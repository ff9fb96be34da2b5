"""Calls a function in a process of its own, for a decoder that a damaged file can crash."""

import multiprocessing
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import TypeVar

T = TypeVar("T")


class Crashed(Exception):
    """The other process ended without an answer."""


def call_separately(function: Callable[[], T]) -> T:
    """Gives what `function` returns, or raises what it raises. It and its result must be fit to pickle."""
    # Not fork, which is unsafe in a process with threads.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_answer, args=(function, theirs), daemon=True)
    with ours:
        with theirs:
            process.start()
        try:
            outcome: T | Exception = ours.recv()
        except (EOFError, OSError) as error:
            raise Crashed from error
        finally:
            process.join()
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _answer(function: Callable[[], object], pipe: Connection) -> None:
    try:
        pipe.send(function())
    except Exception as error:
        pipe.send(error)
