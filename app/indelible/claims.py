"""Says which drafts a process is still writing, and where those of a dead one lie.

A claim is a small SQLite file that holds a draft's path. Its process keeps it locked, and the system lets go if that
dies. SQLite makes the lock hold on every system, also between the threads of one process.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

# Long enough for another process to finish looking at a new claim.
_BUSY_SECONDS = 1.0


class StillClaimed(Exception):
    """The draft is being written."""


@contextmanager
def claimed(claim: Path, draft: Path) -> Iterator[None]:
    """Holds a claim for the block. If none can be made, the draft is written without one."""
    with ExitStack() as stack:
        stack.callback(drop, claim)
        with suppress(OSError, sqlite3.Error):
            claim.parent.mkdir(parents=True, exist_ok=True)
            held = stack.enter_context(closing(sqlite3.connect(claim, _BUSY_SECONDS, isolation_level=None)))
            for setting in ("journal_mode = OFF", "synchronous = OFF", "locking_mode = EXCLUSIVE"):
                held.execute(f"PRAGMA {setting}")
            held.execute("CREATE TABLE draft AS SELECT ? AS path", (os.fsencode(draft.absolute()),))
        yield


def abandoned_draft(claim: Path) -> Path | None:
    """The draft of a claim that nobody holds, or None if it names none. Raises StillClaimed if it is held."""
    try:
        with closing(sqlite3.connect(claim, timeout=0)) as connection:
            (path,) = connection.execute("SELECT path FROM draft").fetchone()
        return Path(os.fsdecode(path))
    except (sqlite3.Error, TypeError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
            raise StillClaimed from None
        return None


def drop(claim: Path) -> None:
    with suppress(OSError):
        claim.unlink()
