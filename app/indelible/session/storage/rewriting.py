"""Replaces a session file with other events for the same game, whole or not at all."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

from indelible.files import drafted, rename, sync_file
from indelible.session.storage import database
from indelible.session.storage.errors import Corruption, Replaced
from indelible.session.storage.reading import load
from indelible.session.storage.rows import Head, TimedEvent, rows_of
from indelible.session.storage.source import readable
from indelible.session.storage.writing import sync_folder
from indelible.worker import checkpoint, off_worker


def rewrite(
    path: Path, head: Head, timed_events: Sequence[TimedEvent], lock: AbstractContextManager[object] | None = None
) -> Head:
    """Puts these events in place of the file that ends at `head`, once they have all been read back.

    A caller that does not hold the file's lock gives one, which is held only for the last moment.
    """
    path = path.resolve()
    with drafted(path.parent) as draft:
        # Private until it has the original's permissions.
        draft.touch(mode=0o600, exist_ok=False)
        written = database.fill(draft, head.id, rows_of(_paced(timed_events)))
        off_worker(lambda: sync_file(draft))
        found = load(draft)[0].timed_events
        if len(found) != len(timed_events) or any(a != b for a, b in zip(_paced(found), timed_events, strict=True)):
            raise Corruption("its copy differs")
        with suppress(OSError):
            shutil.copymode(path, draft)
        with lock or nullcontext():
            # SQLite would roll the old file's journal back into the new one.
            if database.journal_of(path).exists():
                database.clear_journal(path)
            if head_of(path) != head:
                raise Replaced
            rename(draft, path, overwrite=True)
    sync_folder(path.parent)
    return written


def head_of(path: Path) -> Head:
    with readable(path) as connection:
        return database.read_head(connection)


def _paced(timed_events: Sequence[TimedEvent]) -> Iterator[TimedEvent]:
    for timed_event in timed_events:
        checkpoint()
        yield timed_event
