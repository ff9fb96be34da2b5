"""Stacks the year's deck. This is the only place where chance enters the game."""

from collections.abc import Iterable, Mapping
from functools import partial
from random import Random
from typing import Literal, NamedTuple

from indelible.cards.decks import BUNDLED_KEY, BUNDLED_KEYS, bundled_oracle
from indelible.cards.oracle import KING_OF_SPADES, RANKS, SUITS, Face, Oracle
from indelible.games.core.variety import least_seen, seen_key
from indelible.games.quiet_year.events import YearDealt
from indelible.games.quiet_year.state import YearTable
from indelible.refusal import require

KING_OF_DIAMONDS = Face("K", "diamonds")
MOST_SET_ASIDE = 9


class Length(NamedTuple):
    kind: Literal["full", "fleeting", "one-hour"] = "full"
    # fleeting: how many cards of each suit are set aside. one-hour: how many stay.
    cards: int = 4

    @property
    def per_season(self) -> int:
        return {"full": len(RANKS), "fleeting": len(RANKS) - self.cards, "one-hour": self.cards}[self.kind]

    @property
    def name(self) -> str:
        return {"full": "", "fleeting": "A fleeting year", "one-hour": "The one-hour game"}[self.kind]

    @property
    def weeks(self) -> tuple[int, int]:
        """The fewest and the most weeks, without discards."""
        most = 4 * self.per_season
        return most if self.kind == "one-hour" else 3 * self.per_season + 1, most


FULL_YEAR = Length()


def deal(
    oracle: Oracle,
    chance: Random,
    length: Length = FULL_YEAR,
    *,
    shelf_key: str = BUNDLED_KEY,
    struck: Iterable[tuple[Face, int]] = (),
    by_hand: bool = False,
    seen: Mapping[str, int] | None = None,
) -> YearDealt:
    """A short year keeps the cards with the lowest count in `seen`."""
    require(length.kind != "fleeting" or 1 <= length.cards <= MOST_SET_ASIDE, f"Set aside 1 to {MOST_SET_ASIDE} cards.")
    require(length.kind != "one-hour" or length.cards in (3, 4), "A one-hour game has three or four cards a season.")
    # Any Oracle but ours may be the published one, whose fleeting year goes without this king.
    left_out = KING_OF_DIAMONDS if length.kind == "fleeting" and shelf_key not in BUNDLED_KEYS else None
    deck: list[Face] = []
    for suit in SUITS:
        faces = [face for rank in RANKS if (face := Face(rank, suit)) not in (KING_OF_SPADES, left_out)]
        season = least_seen(faces, length.per_season - (suit == "spades"), chance, seen or {}, partial(_key, oracle))
        if suit == "spades":
            last = length.kind == "one-hour" or by_hand
            season.insert(len(season) if last else chance.randint(0, len(season)), KING_OF_SPADES)
        deck += season
    pace = 3 if length.kind == "one-hour" else 1
    return YearDealt(oracle, tuple(deck), shelf_key, tuple(sorted(struck)), by_hand, pace, length.name)


def usual_deal(players: int, chance: Random) -> YearDealt:
    return deal(bundled_oracle(), chance)


def cards_seen(table: YearTable) -> set[str]:
    return {_key(table.play.oracle, week.face) for week in table.play.turns}


def _key(oracle: Oracle, face: Face) -> str:
    return seen_key(f"{face}: {oracle.entry(face).options[0].text}")


def instructions(length: Length, published: bool) -> str:
    """How to stack real cards."""
    stack = "Shuffle each suit alone, and stack hearts on diamonds on clubs on spades."
    if length.kind == "one-hour":
        return f"Take {length.cards} cards of each suit, the king of spades among them. {stack} Put that king last."
    if length.kind == "fleeting":
        king = ", with the king of diamonds among them" if published else ""
        return f"Set aside {length.cards} cards of each suit{king}, but never the king of spades. {stack}"
    return f"Take 52 cards, without jokers. {stack}"
