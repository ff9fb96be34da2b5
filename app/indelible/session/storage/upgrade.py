"""Rewrites an older file in today's format, so that it can be played on."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from indelible.refusal import Refusal
from indelible.session.storage import database
from indelible.session.storage.errors import Corruption, Replaced, reason
from indelible.session.storage.file_sync import FileState, file_state
from indelible.session.storage.log import Log
from indelible.session.storage.reading import errors_as_refusals
from indelible.session.storage.rewriting import head_of, rewrite
from indelible.session.storage.rows import Head
from indelible.session.storage.source import header_of


def needs_upgrade(path: Path, stored: Log, log: Log) -> bool:
    """Whether `log` cannot be added to the file that holds `stored`: it is older, or was converted differently."""
    with errors_as_refusals(path):
        return header_of(path).version < database.VERSION or not stored.begins(log)


def upgrade(path: Path, head: Head, log: Log, events: int) -> tuple[Head, FileState]:
    """Replaces the file that ends at `head` with so many of the log's events."""
    try:
        return rewrite(path, head, log.timed_events[:events]), file_state(path)
    except (Refusal, Corruption, Replaced, OSError, sqlite3.Error) as error:
        why = "another program has changed it" if isinstance(error, Replaced) else reason(error)
        raise Refusal(f"{path.name} cannot be brought up to date: {why}.") from error


def upgrade_spare(spare: Path, log: Log) -> None:
    """Lets the spare that `log` was read from take more moves. If that fails, it keeps those that it has."""
    with suppress(Refusal), errors_as_refusals(spare):
        if header_of(spare).version < database.VERSION:
            upgrade(spare, head_of(spare), log, len(log.timed_events))
