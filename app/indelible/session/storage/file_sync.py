"""Keeps one file up to date with the log in memory."""

import sqlite3
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from indelible.refusal import Refusal
from indelible.session.storage import database
from indelible.session.storage.errors import Corruption, Replaced, is_drive_error
from indelible.session.storage.event_words import same_but_for_removed_words
from indelible.session.storage.limits import decode_within_limits
from indelible.session.storage.log import Log
from indelible.session.storage.rewriting import rewrite
from indelible.session.storage.rows import Head, TimedEvent, rows_of
from indelible.session.storage.source import readable
from indelible.session.storage.writing import write_whole

FileState = tuple[int, ...]


def file_state(path: Path) -> FileState:
    """Changes whenever anything touches the file."""
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class FileSync:
    """The file is opened afresh for each write, so it is always the one that now bears the name."""

    def __init__(self, path: Path, log: Log, head: Head | None = None, state: FileState | None = None) -> None:
        """Without a `head`, the file has yet to be made. Without a `state`, it is read through before any write."""
        self.path = path
        # The file and the log tell the same game, but one has words that were scrubbed from the other.
        self.words_differ = False
        self._log = log
        self._state = state
        self._foreign: FileState | None = None
        self._head: Head | None = None
        self._marks = self._rules = 0
        self._start_from(head)

    @property
    def events(self) -> int:
        """How many of the log's events the file is known to hold."""
        return self._head.events if self._head else 0

    def catch_up(self) -> None:
        """Writes the whole actions that the file lacks, in one transaction."""
        if self._head is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.write_afresh()
                return
        head = self._verified()
        timed_events = self._log.timed_events[head.events :]
        if timed_events and self.words_differ:
            # Later events may refer to a name that the file has under a placeholder, or the other way round.
            self.rewrite(self._log.timed_events[:])
        elif timed_events:
            # If this fails there is no telling how far it got, so the next attempt looks.
            self._state = None
            rows = rows_of(timed_events, head.events + 1, self._marks, self._rules)
            self._head = database.append(self.path, head, rows)
            self._count(timed_events)
            self._state = file_state(self.path)

    def write_afresh(self, overwrite: bool = False) -> None:
        self._start_from(write_whole(self._log.id, self._log.timed_events[:], self.path, overwrite))
        self.words_differ = False
        with suppress(OSError):
            self._state = file_state(self.path)

    def rewrite(self, timed_events: Sequence[TimedEvent], lock: AbstractContextManager[object] | None = None) -> None:
        """Replaces the file with these events, provided that it still ends where it did."""
        assert self._head
        self._state = None
        self._start_from(rewrite(self.path, self._head, timed_events, lock))
        self.words_differ = False

    def remove(self) -> None:
        """Deletes the file, unless it holds something that the log does not."""
        with suppress(OSError, sqlite3.Error, Replaced):
            self._verified()
            self.path.unlink()
            database.journal_of(self.path).unlink(missing_ok=True)

    def _verified(self) -> Head:
        state = file_state(self.path)
        if state == self._foreign:
            raise Replaced
        if self._head and state == self._state:
            return self._head
        try:
            head = self._compare()
        except (Replaced, Corruption, Refusal, sqlite3.Error, UnicodeDecodeError) as error:
            if is_drive_error(error):
                raise
            self._foreign = state
            raise Replaced from error
        self._start_from(head)
        self._state = state
        return head

    def _compare(self) -> Head:
        """A file that was only touched, or put back to an earlier state of this game, is still ours to add to."""
        timed_events = self._log.timed_events
        with readable(self.path) as connection:
            head = database.read_head(connection)
            if database.read_version(connection) != database.VERSION:
                raise Replaced
            if head.id != self._log.id or head.events > len(timed_events):
                raise Replaced
            words_differ = False
            with database.read_rows(connection, head) as rows:
                for row in rows:
                    found, ours = TimedEvent(decode_within_limits(row.data), row.time), timed_events[row.number - 1]
                    if not same_but_for_removed_words(found, ours):
                        raise Replaced
                    words_differ |= found != ours
        self.words_differ = words_differ
        return head

    def _start_from(self, head: Head | None) -> None:
        self._head = head
        self._marks = self._rules = 0
        self._count(self._log.timed_events[: self.events])

    def _count(self, timed_events: list[TimedEvent]) -> None:
        self._marks += sum(event.marks_added for event, _ in timed_events)
        self._rules += sum(event.is_rule for event, _ in timed_events)
