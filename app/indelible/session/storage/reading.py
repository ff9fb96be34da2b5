"""Reading a session. Nothing here holds the file against a window that is playing, or writes to it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from indelible.games.catalogue import game_of
from indelible.games.core.table import AnyTable
from indelible.refusal import Refusal
from indelible.session.refitting import refitted
from indelible.session.storage import database, limits
from indelible.session.storage.errors import Corruption, Damaged, is_drive_error, reason, sqlite_code
from indelible.session.storage.locations import spare_of
from indelible.session.storage.log import Log, require_playable
from indelible.session.storage.migration.conversion import leads_to, replay
from indelible.session.storage.rows import Head
from indelible.session.storage.source import header_of, readable
from indelible.world.words import count_of, listed

__all__ = ["Damaged", "check", "errors_as_refusals", "load", "load_latest", "read_table", "stamp_of"]


def read_table(path: Path) -> AnyTable:
    """The table to show or export. A window that was killed just after a veil may have left a refit undone."""
    return refitted(load_latest(path).table)


def load_latest(path: Path) -> Log:
    """With any moves that have only reached the spare, since one of them may be a veil."""
    # The spare is read first: its window deletes it once the file has caught up.
    kept = None
    with suppress(Refusal):
        kept, _ = load(spare_of(path))
    stored, _ = load(path)
    return kept if kept and leads_to(stored, kept) else stored


def stamp_of(path: Path) -> tuple[int, ...]:
    """Changes whenever what `read_table` would give may have."""
    stamp: list[int] = []
    for file in path, spare_of(path):
        with suppress(OSError):
            status = file.stat()
            stamp += status.st_ino, status.st_size, status.st_mtime_ns
    return tuple(stamp)


def check(path: Path) -> str:
    """A summary of a whole session, or a Refusal that says what is wrong and where."""
    log, head = load(path)
    table, game = log.table, game_of(log.table)
    world = table.world
    stage = "over" if table.play.over else "being set up" if table.play.setting_up else "in play"
    counts = (
        count_of(table.turn, game.turn_word),
        count_of(len(world.marks), "Mark"),
        count_of(sum(len(mark.strokes) for mark in world.marks), "dried stroke"),
        count_of(len(world.wet), "wet stroke"),
    )
    return (
        f"{path.name} is whole: {count_of(head.events, 'event')}, each matching its checksum.\n"
        f"{table.title}: {game.name}, {stage}, with {listed([table.players[seat].name for seat in table.seats])}.\n"
        f"{', '.join(counts)}."
    )


def load(path: Path) -> tuple[Log, Head]:
    """The game in today's events, whatever the file's version, and where the file itself ends."""
    with errors_as_refusals(path), readable(path) as connection:
        head = database.read_head(connection)
        log = Log(head.id)
        try:
            with database.read_rows(connection, head) as rows:
                log = replay(log, rows, database.read_version(connection))
        except Corruption as flaw:
            raise Corruption(_cut_short(path) or flaw) from flaw
        except sqlite3.DatabaseError as error:
            if sqlite_code(error) != sqlite3.SQLITE_CORRUPT:
                raise
            where = f"a page after event {len(log.timed_events):,} of {head.events:,} cannot be read"
            raise Corruption(_cut_short(path) or where) from error
        database.require_sound_pages(connection)
        require_playable(log.table)
        return log, head


@contextmanager
def errors_as_refusals(path: Path) -> Iterator[None]:
    """Turns whatever goes wrong in reading `path` into a Refusal."""
    try:
        yield
    except limits.PastLimit as limit:
        raise Refusal(f"{path.name} is past a limit. {limit}") from limit
    except Corruption as flaw:
        raise Damaged(f"{path.name} is damaged: {flaw}.") from flaw
    except FileNotFoundError as error:
        raise Refusal(f"There is no file at {path}.") from error
    # SQLite quotes a broken schema in its message, which then may not be UTF-8.
    except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
        if is_drive_error(error):
            raise Refusal(f"Could not read {path}: {reason(error)}.") from error
        if sqlite_code(error) == sqlite3.SQLITE_TOOBIG:
            raise Refusal(f"{path.name} is past a limit. {limits.past_event_size()}") from error
        raise Damaged(f"{path.name} is damaged: {_cut_short(path) or 'its tables cannot be read'}.") from error


def _cut_short(path: Path) -> str:
    with suppress(Corruption, Refusal, OSError):
        header = header_of(path)
        if header.found_bytes < header.stated_bytes:
            return f"it has been cut short, to {header.found_bytes:,} of its {header.stated_bytes:,} bytes"
    return ""
