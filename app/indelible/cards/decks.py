"""The decks that come with the app, and a one-line summary of any deck."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import msgspec

from indelible.bundled import resource
from indelible.cards.ages import TONES, AgeCard, AgeDeck
from indelible.cards.oracle import SEASONS, Oracle, OracleCard
from indelible.world.words import count_of

Deck = AgeDeck | Oracle

# Saved games store these keys, so they never change. The first is each game's default deck.
BUNDLED_KEY = "bundled"
EPIC_KEY = "bundled-epic"
HARD_KEY = "bundled-hard"


class Introduction(NamedTuple):
    """What a table is shown of a deck before choosing it."""

    flavour: str
    sample: AgeCard | OracleCard


class _BundledDeck(NamedTuple):
    file: str
    flavour: str
    # A card's id, or the name of a playing card. It has no content tags, as it is seen before any screening.
    sample: str


_LISTINGS = {
    "three-ages": {
        BUNDLED_KEY: _BundledDeck(
            "three-ages.toml", "Witty and close to home: odd towns, small gods and stubborn people.", "twilight-seed-01"
        ),
        EPIC_KEY: _BundledDeck(
            "three-ages-epic.toml", "Grave and epic: empires, faiths, wars and cataclysms.", "twilight-seed-01"
        ),
    },
    "quiet-year": {
        BUNDLED_KEY: _BundledDeck(
            "oracle.toml", "A wry and tender year of neighbours, visitors and making do.", "4 of hearts"
        ),
        HARD_KEY: _BundledDeck(
            "oracle-hard.toml",
            "A hard year of factions, rivals and shortages, where every choice costs.",
            "6 of hearts",
        ),
    },
}
# The games whose decks are in the library. Any other brings its own cards.
LIBRARY_GAMES = frozenset(_LISTINGS)
BUNDLED_KEYS = frozenset(key for listings in _LISTINGS.values() for key in listings)


def bundled_ages(key: str = BUNDLED_KEY) -> AgeDeck:
    deck = _read("three-ages", key)
    assert isinstance(deck, AgeDeck)
    return deck


def bundled_oracle(key: str = BUNDLED_KEY) -> Oracle:
    deck = _read("quiet-year", key)
    assert isinstance(deck, Oracle)
    return deck


def bundled_decks(game: str) -> dict[str, Deck]:
    """A game's bundled decks by key, with the default first. A game need not have any."""
    return {key: _read(game, key) for key in _LISTINGS.get(game, ())}


def introduction(game: str, key: str) -> Introduction | None:
    """A line on a bundled deck's flavour, and one of its cards. None for any other deck."""
    listing = _LISTINGS[game].get(key)
    if listing is None:
        return None
    cards = {card.id if isinstance(card, AgeCard) else str(card.face): card for card in _read(game, key).cards}
    return Introduction(listing.flavour, cards[listing.sample])


@cache
def _read(game: str, key: str) -> Deck:
    deck: Deck = msgspec.toml.decode(resource("decks", _LISTINGS[game][key].file).read_bytes(), type=Deck)
    return deck


def summary(deck: Deck) -> str:
    if isinstance(deck, Oracle):
        suits = Counter(card.suit for card in deck.cards)
        game, parts = "The Quiet Year", [f"{suits[suit]} {season}" for suit, season in SEASONS.items()]
    else:
        tones = Counter(card.tone for card in deck.cards)
        game, parts = "Three Ages", [f"{tones[tone]} {tone.title()}" for tone in TONES]
    return f"{count_of(len(deck.cards), 'card')} for {game} ({', '.join(parts)})"
