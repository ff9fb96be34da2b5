"""A stack that shares its tail, so that keeping every earlier version costs nothing."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Stack(Struct, Generic[T], frozen=True):
    top: T
    under: "Stack[T] | None" = None


def from_the_top(pile: Stack[T] | None) -> Iterator[T]:
    while pile is not None:
        yield pile.top
        pile = pile.under
