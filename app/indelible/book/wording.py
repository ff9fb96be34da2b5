"""Phrases that several formats share."""

import re

from indelible.games.catalogue import game_of
from indelible.games.core.table import AnyTable
from indelible.world.words import listed

# Control characters and the like, which no page can show and XML cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text.replace("\r\n", "\n"))


def drawn_by(table: AnyTable) -> str:
    return f"Drawn by {listed([table.players[seat].name for seat in table.seats])}"


def moment(table: AnyTable, turn: int | None) -> str:
    """When the map stood so, such as "Summer, week 18"."""
    turn = table.turn if turn is None else min(turn, table.turn)
    return f"{table.play.turns[turn - 1].chapter}, {game_of(table).turn_word} {turn}" if turn > 0 else "The beginning"


def byline(table: AnyTable, turn: int | None = None) -> str:
    """Who made the map, and how far they had got unless they had finished."""
    finished = table.play.over and (turn is None or turn >= table.turn)
    return " · ".join([drawn_by(table), game_of(table).name, *([] if finished else [moment(table, turn)])])
