"""The games to offer on the start screen."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path

from indelible.files import data_folder, written_whole
from indelible.refusal import Refusal
from indelible.session.storage.locations import SUFFIX, games_folder, key_of
from indelible.session.storage.spare import spares_without

MOST_REMEMBERED = 50
_LONGEST_LIST = 1_000_000


def remember(path: Path) -> None:
    _store([(path.absolute(), time.time()), *_others(path)])


def forget(path: Path) -> None:
    """A game in the data folder is listed regardless, since the list is the only way to open it."""
    _store(_others(path))


def recent() -> list[Path]:
    """Newest first, by when each was last opened or played. Only files that are there now."""
    opened = dict.fromkeys(_sessions_in(games_folder()), 0.0) | dict(_remembered())
    present = {path: when for path, when in opened.items() if os.path.isfile(path)}  # noqa: PTH113 (it never raises)
    with suppress(OSError):
        present |= dict.fromkeys(spares_without(present), 0.0)
    newest_first = sorted(present, key=lambda path: max(present[path], _changed(path)), reverse=True)
    unique: dict[str, Path] = {}
    for path in newest_first:
        unique.setdefault(key_of(path), path)
    return list(unique.values())


def _sessions_in(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.lower() == SUFFIX)
    except OSError:
        return []


def _changed(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def _others(path: Path) -> list[tuple[Path, float]]:
    return [(other, when) for other, when in _remembered() if other != path.absolute()]


def _remembered() -> list[tuple[Path, float]]:
    """A list that cannot be read counts as empty. The json module, unlike msgspec, keeps names that are not UTF-8."""
    try:
        with _list_file().open("rb") as file:
            entries = json.loads(file.read(_LONGEST_LIST))
        return [(Path(name), float(when)) for name, when in entries[:MOST_REMEMBERED]]
    except (OSError, ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return []


def _store(entries: list[tuple[Path, float]]) -> None:
    """The list is a convenience, so neither a failure nor a busy disk holds up a game."""
    with suppress(OSError, Refusal):
        _list_file().parent.mkdir(parents=True, exist_ok=True)
        with written_whole(_list_file(), sync=False) as draft:
            draft.write_text(json.dumps([(str(path), when) for path, when in entries[:MOST_REMEMBERED]]))


def _list_file() -> Path:
    return data_folder("recent.json")
