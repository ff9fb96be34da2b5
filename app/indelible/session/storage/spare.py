"""The spare: a whole copy of a game, kept in the data folder for as long as its own file cannot be written.

Being whole, it is a session like any other, and still of use if the drive never comes back.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from indelible.files import rename
from indelible.refusal import Refusal
from indelible.session.storage import database
from indelible.session.storage.locations import SUFFIX, free_paths, games_folder, key_of, spare_of, spares_folder
from indelible.session.storage.log import Log
from indelible.session.storage.migration.conversion import leads_to
from indelible.session.storage.reading import load


def is_spare(path: Path) -> bool:
    return key_of(path.parent.parent) == key_of(spares_folder())


def spares_without(paths: Iterable[Path]) -> list[Path]:
    """The spares that opening none of these files would bring back."""
    keys = set(map(key_of, paths))
    return [spare for spare in spares_folder().glob(f"*/*{SUFFIX}") if spare.parent.name not in keys]


def recover(path: Path, stored: Log) -> tuple[Log, str]:
    """The log to play on from, given the file's own, and what to tell the table."""
    spare = spare_of(path)
    with suppress(Refusal):
        kept, _ = load(spare)
        if leads_to(kept, stored):
            discard(spare)
        elif leads_to(stored, kept):
            return kept, "The last moves of this game could not be saved at the time. They have been recovered."
    return stored, set_aside(path)


def set_aside(path: Path) -> str:
    """Keeps as a game of its own any spare that cannot be merged into `path`, and says so."""
    spare = spare_of(path)
    if not os.path.lexists(spare):
        return ""
    with suppress(OSError):
        spare = adopt(spare)
    return f"A version with moves that never reached this file is among your recent games, as {spare.name}."


def adopt(spare: Path) -> Path:
    """Makes a spare a game in its own right."""
    games_folder().mkdir(parents=True, exist_ok=True)
    home = next(free_paths(games_folder(), spare.stem))
    with suppress(FileNotFoundError):
        rename(database.journal_of(spare), database.journal_of(home))
    rename(spare, home)
    tidy(spare)
    return home


def discard(spare: Path) -> None:
    with suppress(OSError):
        spare.unlink()
        database.journal_of(spare).unlink(missing_ok=True)
    tidy(spare)


def tidy(spare: Path) -> None:
    with suppress(OSError):
        spare.parent.rmdir()
