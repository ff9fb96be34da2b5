"""Writing a whole session file, or none."""

import os
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from indelible.files import drafted, rename, sync, sync_file
from indelible.games.catalogue import game_of
from indelible.games.core.protocol import Event
from indelible.refusal import Refusal, require
from indelible.session.storage import database
from indelible.session.storage.errors import Corruption, reason
from indelible.session.storage.log import Log, stamped
from indelible.session.storage.rows import Head, TimedEvent, rows_of


def write_session(events: Iterable[Event], path: Path, times: Sequence[float] | None = None) -> None:
    """Writes a new file, never over another. `times` are seconds since 1970, one for each event."""
    if times is None:
        timed_events = stamped(events)
    else:
        timed_events = [TimedEvent(event, round(time * 1000)) for event, time in zip(events, times, strict=True)]
    require_free(path)
    log = Log()
    try:
        log.replay(rows_of(timed_events))
    except Corruption as flaw:
        raise Refusal(f"That game cannot be saved: {flaw}.") from flaw
    game_of(log.table)
    write_whole(log.id, timed_events, path)


def require_free(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists. Choose another name.")


def write_whole(session_id: str, timed_events: Iterable[TimedEvent], path: Path, overwrite: bool = False) -> Head:
    if overwrite:
        path = Path(os.path.realpath(path))
    require(database.within_reach(path), f"The path of {path.name} is too long. Choose a shorter name or folder.")
    try:
        with drafted(path.parent) as draft:
            draft.touch(exist_ok=False)
            head = database.fill(draft, session_id, rows_of(timed_events))
            sync_file(draft)
            _publish(draft, path, overwrite)
        return head
    except (OSError, sqlite3.Error) as error:
        why = "there is no such folder" if isinstance(error, FileNotFoundError) else reason(error)
        raise Refusal(f"Could not write {path}: {why}.") from error


def _publish(draft: Path, path: Path, overwrite: bool) -> None:
    if not overwrite:
        require_free(path)
    # SQLite would roll an earlier file's journal back into this one.
    database.journal_of(path).unlink(missing_ok=True)
    if overwrite:
        rename(draft, path, overwrite=True)
    else:
        try:
            # Unlike renaming, linking fails if the name was taken in the meantime.
            os.link(draft, path)
        except OSError:
            # A memory stick has no links.
            require_free(path)
            rename(draft, path)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Makes a new name outlast a power cut. Windows cannot open a folder, and has no need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
