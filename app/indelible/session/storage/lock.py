"""One window at a time plays in a file.

The lock is an open SQLite transaction on an empty file in the data folder. So nothing lies beside the session, the
system releases it when a process dies, and SQLite makes it hold on every system, also between windows of one process.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from indelible.files import canonical, data_folder
from indelible.refusal import Refusal
from indelible.session.storage.errors import sqlite_code
from indelible.session.storage.locations import key_of

# Held along with a brief lock, so that this process waits for that one and does not take it for another window's.
_brief = threading.RLock()


class FileLocked(Refusal):
    """Another window is playing in the file."""


class Lock:
    def __init__(self, session: Path) -> None:
        self._path = data_folder("locks") / key_of(Path(canonical(session)))
        self._held: sqlite3.Connection | None = None
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with _brief:
                self._held = sqlite3.connect(self._path, timeout=0, isolation_level=None, check_same_thread=False)
                self._held.execute("PRAGMA journal_mode = OFF")
                self._held.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            self._let_go()
            if sqlite_code(error) == sqlite3.SQLITE_BUSY:
                raise FileLocked(f"{session.name} is already open in another window.") from None
            # Play goes on unlocked: every write still checks that the file ends where this window left it.

    def release(self) -> None:
        if self._held:
            self._let_go()
            with suppress(OSError):
                self._path.unlink()

    def _let_go(self) -> None:
        if self._held:
            self._held.close()
        self._held = None


@contextmanager
def briefly_locked(session: Path) -> Iterator[None]:
    """Keeps windows out of a closed file for a moment. Raises FileLocked if one is playing in it."""
    with _brief:
        lock = Lock(session)
        try:
            yield
        finally:
            lock.release()
