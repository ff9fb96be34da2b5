"""Getting at a stored session without changing it, or anything beside it."""

import os
import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from indelible.files import scratch_folder
from indelible.refusal import Refusal, require
from indelible.session.storage import database, limits
from indelible.session.storage.errors import Corruption
from indelible.session.storage.page_scan import carve

_SQLITE = b"SQLite format 3\0"
_JOURNAL = bytes.fromhex("d9d505f920a163d7")
_GLANCE = 2_000_000


class FileHeader(NamedTuple):
    version: int
    # Another program switched it to write-ahead logging, under which even a reader makes files beside it.
    logs_ahead: bool
    # What the file should measure, and what it does.
    stated_bytes: int
    found_bytes: int


def header_of(path: Path) -> FileHeader:
    """Refuses what is not a session, is too large or is too new, before SQLite sees it."""
    status = path.stat()
    require(not stat.S_ISDIR(status.st_mode), f"{path.name} is a folder, not an Indelible session.")
    require(stat.S_ISREG(status.st_mode), f"{path.name} is not an Indelible session.")
    require(status.st_size, f"{path.name} is empty, so it is not an Indelible session.")
    if status.st_size > limits.MAX_FILE_BYTES:
        raise limits.PastLimit(f"A session file measures at most {limits.megabytes(limits.MAX_FILE_BYTES)}.")
    with database.raw(path) as file:
        start = file.read(100)
        if not start.startswith(_SQLITE) or start[68:72] != database.APPLICATION_ID:
            require(any(carve(file, _GLANCE)), f"{path.name} is not an Indelible session.")
            raise Corruption("its first page has been overwritten")
    version = int.from_bytes(start[60:64])
    if version > database.VERSION:
        raise Refusal(
            f"{path.name} comes from a newer version of Indelible (format {version}; this one reads up to "
            f"{database.VERSION}). Update Indelible to open it."
        )
    return FileHeader(
        version, 2 in start[18:20], int.from_bytes(start[16:18]) * int.from_bytes(start[28:32]), status.st_size
    )


@contextmanager
def readable(path: Path) -> Iterator[sqlite3.Connection]:
    """A read-only connection: to the file itself, or to a copy if it must first be rolled back."""
    header = header_of(path)
    require_plain_journal(path)
    if not header.logs_ahead and database.within_reach(path):
        with database.connected(path, "ro") as connection:
            if not _needs_rolling_back(connection):
                yield connection
                return
    with scratch_folder() as folder:
        copy = folder / "copy"
        copy_settled(path, copy)
        with database.connected(copy, "ro") as connection:
            yield connection


def copy_settled(path: Path, copy: Path) -> None:
    """Copies a session as of its last commit."""
    # The journal goes first: if another window rolls the file back meanwhile, doing so again is harmless.
    for beside in ("-journal", "-wal"):
        companion = Path(f"{path.resolve()}{beside}")
        with suppress(FileNotFoundError):
            if os.path.lexists(companion) and companion.is_file() and companion.stat().st_size <= limits.MAX_FILE_BYTES:
                shutil.copyfile(companion, f"{copy}{beside}")
    with database.raw(path) as original, copy.open("wb") as file:
        shutil.copyfileobj(original, file)
    require_plain_journal(copy)
    with database.connected(copy, "rw") as connection:
        database.read_schema(connection)
        connection.execute("PRAGMA journal_mode = DELETE")


def require_plain_journal(path: Path) -> None:
    """A journal can end with the name of another file for SQLite to delete. Ours never do."""
    journal = database.journal_of(path)
    if not os.path.lexists(journal):
        return
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(journal.stat().st_mode):
            raise Corruption("the journal beside it is not one of ours")
        with journal.open("rb") as file:
            file.seek(max(0, file.seek(0, 2) - len(_JOURNAL)))
            if file.tell() and file.read(len(_JOURNAL)) == _JOURNAL:
                raise Corruption("the journal beside it is not one of ours")


def _needs_rolling_back(connection: sqlite3.Connection) -> bool:
    try:
        connection.execute("PRAGMA schema_version").fetchall()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
            return True
        raise
    return False
