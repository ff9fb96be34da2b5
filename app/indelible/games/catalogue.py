"""The games that Indelible plays."""

from indelible.games.core.game import Game
from indelible.games.core.protocol import Prompt
from indelible.games.core.table import AnyTable
from indelible.games.quiet_year.game import QUIET_YEAR
from indelible.games.three_ages.game import THREE_AGES
from indelible.refusal import require
from indelible.world.stroke import Ink

GAMES = {game.key: game for game in (THREE_AGES, QUIET_YEAR)}
NOT_AFFILIATED = "Indelible is not affiliated with or endorsed by the makers of either game."


def game_of(table: AnyTable) -> Game:
    require(table.game in GAMES, "No game has been dealt at this table.")
    return GAMES[table.game]


def prompt_of(table: AnyTable) -> Prompt:
    return game_of(table).prompt(table)


def moods() -> dict[str, Ink]:
    """The ink in which each Tone, season and Age is printed."""
    return {mood: ink for game in GAMES.values() for mood, ink in game.moods.items()}
