"""The decks that come with the app."""

from functools import cache

import msgspec

from indelible.bundled import resource
from indelible.cards.ages import AgeDeck
from indelible.cards.oracle import Oracle

Deck = AgeDeck | Oracle


@cache
def bundled_ages() -> AgeDeck:
    return msgspec.toml.decode(resource("decks", "three-ages.toml").read_bytes(), type=AgeDeck)


@cache
def bundled_oracle() -> Oracle:
    return msgspec.toml.decode(resource("decks", "oracle.toml").read_bytes(), type=Oracle)
