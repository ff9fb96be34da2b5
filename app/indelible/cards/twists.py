"""Story twists: agreements that colour a game and change no count."""

from functools import cache

import msgspec
from msgspec import Struct

from indelible.bundled import resource
from indelible.cards.limits import CardText
from indelible.world.words import Name


class Twist(Struct, frozen=True):
    name: Name
    # Shown at set-up.
    about: CardText
    # Shown during play.
    reminder: CardText
    games: tuple[Name, ...]


class _TwistFile(Struct, frozen=True):
    twists: tuple[Twist, ...]


@cache
def bundled_twists(game: str) -> tuple[Twist, ...]:
    """The twists that suit "three-ages" or "quiet-year"."""
    twists = msgspec.toml.decode(resource("decks", "twists.toml").read_bytes(), type=_TwistFile).twists
    return tuple(twist for twist in twists if game in twist.games)
