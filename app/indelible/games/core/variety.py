"""Preferring the cards that a table has seen least."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from random import Random
from typing import TypeVar

T = TypeVar("T")


def seen_key(words: str) -> str:
    """A card is known by its words, so it is the same card in a copy of its deck."""
    return blake2b(words.encode(errors="replace"), digest_size=6).hexdigest()


def least_seen(
    cards: Sequence[T], count: int, chance: Random, seen: Mapping[str, int], key: Callable[[T], str]
) -> list[T]:
    """`count` cards in a random order. Chance settles ties, and if none has been seen this is a plain sample."""
    if not seen or not any(seen.get(key(card)) for card in cards):
        return chance.sample(cards, count)
    freshest = sorted(chance.sample(cards, len(cards)), key=lambda card: seen.get(key(card), 0))[:count]
    return chance.sample(freshest, count)
