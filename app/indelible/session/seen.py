"""Which cards have come up in the games played on this computer, so that a new deal can prefer the others."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from indelible.files import data_folder, written_whole
from indelible.refusal import Refusal

MOST_GAMES = 100
_MAX_BYTES = 2_000_000


class _Seen(msgspec.Struct):
    # The keys of each session's cards, oldest session first. Reopening a game then counts nothing twice.
    games: dict[str, list[str]] = {}
    version: Literal[1] = 1


def seen_counts() -> Counter[str]:
    """In how many games each card has come up."""
    return Counter(key for keys in _read().values() for key in keys)


def remember(session_id: str, cards: Iterable[str]) -> None:
    """The counts are a convenience, so failing to keep them never stops a game."""
    games, keys = _read(), sorted(cards)
    if games.get(session_id, []) == keys:
        return
    games[session_id] = keys
    with suppress(OSError, Refusal):
        _file().parent.mkdir(parents=True, exist_ok=True)
        with written_whole(_file()) as draft:
            draft.write_bytes(msgspec.json.encode(_Seen(dict(list(games.items())[-MOST_GAMES:]))))


def _read() -> dict[str, list[str]]:
    """A file that cannot be read counts as empty."""
    with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
        if _file().is_file():
            with _file().open("rb") as file:
                return msgspec.json.decode(file.read(_MAX_BYTES), type=_Seen).games
    return {}


def _file() -> Path:
    return data_folder("seen.json")
