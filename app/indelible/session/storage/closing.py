"""Leaves no deleted words in the file, or the spare, of a game that has been closed."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from indelible.refusal import Refusal
from indelible.session.storage.errors import Corruption, Replaced
from indelible.session.storage.file_sync import FileSync
from indelible.session.storage.lock import briefly_locked
from indelible.session.storage.log import Log
from indelible.session.storage.scrubbing import scrubbed


def scrub_files(path: Path, log: Log, files: Sequence[FileSync]) -> None:
    """Rewrites those of the game's `files` that need it. Each holds the whole log.

    A file that cannot be written, or that a window has opened since, waits until it is next closed.
    """
    clean = scrubbed(log) if files else log
    for file in files:
        if clean is not log or file.words_differ:
            with suppress(Refusal, Corruption, Replaced, OSError, sqlite3.Error):
                file.rewrite(clean.timed_events, briefly_locked(path))
