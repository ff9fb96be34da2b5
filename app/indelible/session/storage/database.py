"""The SQLite inside a session file. Nothing from a file is run: its schema must be ours, word for word."""

import os
import re
import sqlite3
import sys
import threading
from collections.abc import Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import BinaryIO, Literal

from indelible.files import draft_in
from indelible.session.storage import limits
from indelible.session.storage.errors import Corruption, Replaced
from indelible.session.storage.rows import EventRow, Head

APPLICATION_ID = b"Indl"
VERSION = 3
PAGE_SIZE = 4096
BUSY_SECONDS = 3.0

_TABLES = (
    "CREATE TABLE session (id TEXT NOT NULL, events INTEGER NOT NULL, seal BLOB NOT NULL)",
    "CREATE TABLE events (number INTEGER PRIMARY KEY, time INTEGER NOT NULL, marks INTEGER NOT NULL, "
    "rules INTEGER NOT NULL, data BLOB NOT NULL, checksum BLOB NOT NULL)",
)
_TRIGGERS = (
    "CREATE TRIGGER never_change BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'events never change'); END",
    "CREATE TRIGGER never_erase BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'events are never erased'); END",
)
_ROWS_AT_A_TIME = 500
_SCHEMA_INSTRUCTIONS = 5_000

_turns: dict[str, threading.Lock] = {}


@contextmanager
def connected(path: Path, mode: Literal["ro", "rw"]) -> Iterator[sqlite3.Connection]:
    """Never creates the file, so a drive that has gone is not mistaken for an empty one."""
    # An empty authority keeps a Windows share's server name in the path, where SQLite wants it.
    address = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())
    connection = sqlite3.connect(f"{address}?mode={mode}", timeout=BUSY_SECONDS, isolation_level=None, uri=True)
    with closing(connection) as database:
        database.text_factory = bytes
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.MAX_EVENT_BYTES + 100)
        database.setlimit(sqlite3.SQLITE_LIMIT_SQL_LENGTH, 2_000)
        database.execute("PRAGMA trusted_schema = OFF")
        database.execute("PRAGMA cell_size_check = ON")
        yield database


@contextmanager
def raw(path: Path) -> Iterator[BinaryIO]:
    """The file's bytes. Closing any descriptor drops the process's POSIX locks, so this waits out our own commit."""
    with _turn_at(path), path.open("rb") as file:
        yield file


@contextmanager
def _turn_at(path: Path) -> Iterator[None]:
    turn = _turns.setdefault(os.path.realpath(path), threading.Lock())
    taken = turn.acquire(timeout=BUSY_SECONDS)
    try:
        yield
    finally:
        if taken:
            turn.release()


def journal_of(path: Path) -> Path:
    return Path(f"{os.path.realpath(path)}-journal")


def within_reach(path: Path) -> bool:
    """SQLite takes paths of 512 bytes at most, and the journal's name must be a legal one too."""
    journal = journal_of(path)
    if sys.platform == "win32":
        # Windows, as installed, stops short of 260 UTF-16 units. The draft's journal must fit too.
        longest = max(str(journal), str(journal_of(draft_in(journal.parent))), key=len)
        return len(longest.encode("utf-16-le", "surrogatepass")) // 2 < 260
    return len(os.fsencode(journal)) < 500 and len(os.fsencode(journal.name)) <= 255


def read_head(database: sqlite3.Connection) -> Head:
    _require_our_schema(database)
    query = "SELECT id, events, seal, (SELECT max(number) FROM events) FROM session LIMIT 2"
    match database.execute(query).fetchall():
        case [(bytes(name), int(events), bytes(seal), last)] if re.fullmatch(b"[0-9a-f]{32}", name) and events >= 0:
            if events > limits.MAX_EVENTS:
                raise limits.past_event_count()
            if (last or 0) > events:
                raise Corruption(f"it should end at event {events:,}, but goes on")
            return Head(name.decode(), events, seal)
    raise Corruption("the note of where it ends cannot be read")


def read_version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchall()[0][0])


def read_schema(database: sqlite3.Connection) -> set[bytes]:
    # SQLite parses a whole schema before its first answer. Ours takes a few dozen instructions.
    database.set_progress_handler(lambda: 1, _SCHEMA_INSTRUCTIONS)
    try:
        return {sql for (sql,) in database.execute("SELECT substr(sql, 1, 500) FROM sqlite_master LIMIT 5")}
    finally:
        database.set_progress_handler(None, 0)


def _require_our_schema(database: sqlite3.Connection) -> None:
    tables, triggers = ({statement.encode() for statement in kind} for kind in (_TABLES, _TRIGGERS))
    if not tables <= read_schema(database) <= tables | triggers:
        raise Corruption("its tables are not those of a session")


def read_rows(database: sqlite3.Connection, head: Head) -> AbstractContextManager[Iterator[EventRow]]:
    """The rows that `head` vouches for, each checked. Leaving the block lets go of the file, read to its end or not."""
    return closing(_checked_rows(database, head))


def _checked_rows(database: sqlite3.Connection, head: Head) -> Generator[EventRow]:
    """Short queries let a window that is playing commit between them."""
    reached = Head.before_any(head.id)
    query = "SELECT number, time, marks, rules, data, checksum FROM events WHERE number BETWEEN ? AND ? ORDER BY number"
    while reached.events < head.events:
        last = min(reached.events + _ROWS_AT_A_TIME, head.events)
        with closing(database.execute(query, (reached.events + 1, last))) as found:
            for row in map(EventRow._make, found):
                if row.number != reached.events + 1:
                    break
                if not row.sound:
                    raise Corruption(f"event {row.number:,} of {head.events:,} does not match its checksum")
                reached = reached.after(row)
                yield row
        if reached.events != last:
            raise Corruption(f"event {reached.events + 1:,} of {head.events:,} is missing")
    if reached != head:
        raise Corruption("its events are not the ones that were saved in it")


def require_sound_pages(database: sqlite3.Connection) -> None:
    """Finds damage that reading passes by, but that the next write would trip over."""
    if database.execute("PRAGMA quick_check(1)").fetchall() != [(b"ok",)]:
        raise Corruption("its events can all be read, but the pages that hold them are out of order")


def fill(draft: Path, session_id: str, rows: Iterable[EventRow]) -> Head:
    """Makes a session of an empty file. A draft needs no journal: if this fails, it is thrown away."""
    head = Head.before_any(session_id)
    with connected(draft, "rw") as database:
        for setting in (f"page_size = {PAGE_SIZE}", "journal_mode = OFF", "synchronous = OFF"):
            database.execute(f"PRAGMA {setting}")
        database.execute("BEGIN")
        database.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
        database.execute(f"PRAGMA user_version = {VERSION}")
        for statement in _TABLES + _TRIGGERS:
            database.execute(statement)
        database.execute("INSERT INTO session VALUES (?, ?, ?)", head)
        return _commit(database, head, rows)


def append(path: Path, head: Head, rows: Iterable[EventRow]) -> Head:
    """Adds rows in one transaction, provided that the file still ends at `head`."""
    with _turn_at(path), connected(path, "rw") as database:
        _require_our_schema(database)
        # EXTRA is FULL, and also syncs the folder once the journal is deleted, which is the moment of commit.
        for setting in ("journal_mode = DELETE", "synchronous = EXTRA", "fullfsync = ON"):
            database.execute(f"PRAGMA {setting}")
        database.execute("BEGIN IMMEDIATE")
        if read_head(database) != head:
            raise Replaced
        return _commit(database, head, rows)


def clear_journal(path: Path) -> None:
    """Clears away the journal that a crash left, rolling back the half-written action if there is one."""
    with _turn_at(path), connected(path, "rw") as database:
        database.execute("BEGIN IMMEDIATE")
        # SQLite ignores a journal that never became hot. While we hold the write lock, it is nobody's.
        journal_of(path).unlink(missing_ok=True)


def _commit(database: sqlite3.Connection, head: Head, rows: Iterable[EventRow]) -> Head:
    for row in rows:
        database.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", row)
        head = head.after(row)
    database.execute("UPDATE session SET events = ?, seal = ?", (head.events, head.seal))
    database.execute("COMMIT")
    return head
