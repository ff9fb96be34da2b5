"""A game being played, and the file that it is kept in."""

import atexit
import os
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from indelible import worker
from indelible.files import same_file
from indelible.games.catalogue import game_of
from indelible.games.core.protocol import Command, Event
from indelible.games.core.table import AnyTable
from indelible.games.core.titles import veiled_title
from indelible.refusal import Refusal, require
from indelible.session import drying, recent, seen
from indelible.session.storage import database, spare
from indelible.session.storage.closing import scrub_files
from indelible.session.storage.errors import Damaged
from indelible.session.storage.file_sync import FileSync, file_state
from indelible.session.storage.locations import free_paths, games_folder, safe_stem, spare_of, with_suffix
from indelible.session.storage.lock import FileLocked, Lock
from indelible.session.storage.log import Log, stamped
from indelible.session.storage.migration.conversion import leads_to
from indelible.session.storage.reading import errors_as_refusals, load, load_latest, stamp_of
from indelible.session.storage.scrubbing import EarlyScrub, scrubbed
from indelible.session.storage.upgrade import needs_upgrade, upgrade, upgrade_spare
from indelible.session.storage.writer import SAVED, Status, Writer
from indelible.session.storage.writing import require_free
from indelible.sweeping import sweep_folder

__all__ = ["Damaged", "Session", "Status"]

_PLAY_IN_A_COPY = "You can look and export here, or use Save As to play on in a copy."


class Session:
    """Made by `create` or `open`. Use it from one thread; `status` may be read from any."""

    def __init__(self, log: Log, path: Path, read_only: str = "", notice: str = "") -> None:
        self.path = path
        # Why nothing can be played here, or empty.
        self.read_only = read_only
        # Something to tell the table once, on opening.
        self.notice = notice
        self._log = log
        self._lock: Lock | None = None
        self._writer: Writer | None = None
        self._closed = False
        self._early_scrub: EarlyScrub | None = None
        # How the file looked when a read-only session last read it.
        self._stamp: tuple[int, ...] = ()

    @classmethod
    def create(cls, events: Iterable[Event], path: Path | None = None) -> "Session":
        """Starts a game, by default in the data folder. If that cannot be written, `status` says so."""
        log = Log()
        log.add(stamped(events))
        game_of(log.table)
        if path:
            session = cls(log, path.absolute())
            session._move_to(session.path, overwrite=False)
            return session
        path, lock = _claim_new_name(log.table.title)
        session, file_sync, failure = cls(log, path), FileSync(path, log), None
        try:
            file_sync.catch_up()
        except (OSError, Refusal) as error:
            failure = error
        session._play_in(Writer(file_sync, log, failure), lock)
        return session

    @classmethod
    def open(cls, path: Path) -> "Session":
        path = path.absolute()
        if spare.is_spare(path):
            with suppress(OSError):
                path = spare.adopt(path)
        try:
            lock = Lock(path)
        except FileLocked as taken:
            stamp = stamp_of(path)
            session = cls(load_latest(path), path, f"{taken} {_PLAY_IN_A_COPY}")
            session._stamp = stamp
            return session
        try:
            return cls._open_locked(path, lock)
        except BaseException:
            lock.release()
            raise

    @classmethod
    def _open_locked(cls, path: Path, lock: Lock) -> "Session":
        for file in os.path.realpath(path), spare_of(path):
            sweep_folder(Path(file).parent)
        obstacle = _why_not_writable(path)
        try:
            with errors_as_refusals(path):
                state = file_state(path)
            stored, head = load(path)
        except Refusal as refusal:
            if aside := spare.set_aside(path):
                raise type(refusal)(f"{refusal} {aside}") from refusal
            raise
        log, notice = spare.recover(path, stored)
        if not obstacle and needs_upgrade(path, stored, log):
            try:
                head, state = upgrade(path, head, log, len(stored.timed_events))
            except Refusal as refusal:
                obstacle = str(refusal)
        if obstacle:
            lock.release()
            return cls(log, path, f"{obstacle} {_PLAY_IN_A_COPY}", notice)
        if log is not stored:
            upgrade_spare(spare_of(path), log)
        if database.journal_of(path).exists():
            with suppress(OSError, sqlite3.Error):
                database.clear_journal(path)
        session = cls(log, path, notice=notice)
        session._play_in(Writer(FileSync(path, log, head, state if log is stored else None), log), lock)
        return session

    @property
    def table(self) -> AnyTable:
        return self._log.table

    @property
    def id(self) -> str:
        return self._log.id

    @property
    def events_count(self) -> int:
        return len(self._log.timed_events)

    @property
    def seconds_per_turn(self) -> Mapping[int, float]:
        """By turn number, with set-up as 0. A pause of over 15 minutes counts as 15."""
        return dict(self._log.seconds_per_turn)

    @property
    def status(self) -> Status:
        writer = self._writer
        return writer.status if writer else SAVED

    @property
    def safe(self) -> bool:
        """After a `flush`: whether closing would lose nothing, since the file or its spare holds every action."""
        return self._writer is None or self._writer.safe

    def do(self, command: Command) -> tuple[Event, ...]:
        """Takes effect at once, and is saved in the background. A Refusal changes nothing."""
        require(not self._closed, "This game has been closed.")
        if self._writer is None:
            raise Refusal(self.read_only)
        events = drying.decide(self.table, command)
        self._log.add(stamped(events))
        self._writer.wake()
        return events

    def refresh(self) -> bool:
        """Reads a read-only game again if it has been played on elsewhere, and says whether the table changed."""
        if self._writer or self._closed or (stamp := stamp_of(self.path)) == self._stamp:
            return False
        self._stamp = stamp
        # While the drive is away, only the spare can be read.
        for path in self.path, spare_of(self.path):
            with suppress(Refusal):
                log = load_latest(path)
                # An earlier state of this game could lack a veil, and another game is not this window's.
                if log.id == self.id and not leads_to(log, self._log):
                    self._log = log
                    return True
        return False

    def flush(self) -> bool:
        """Waits for the writer, and says whether the file holds everything."""
        return self._writer is None or self._writer.flush()

    def close(self, background: bool = False) -> None:
        """Waits for the writer, but only for a few seconds. What has not reached the file by then is in the spare.

        Deleted words are then scrubbed from the file, with `background` on the worker.
        """
        if not self._closed:
            self._closed = True
            self._leave()
            if self._writer:
                seen.remember(self.id, game_of(self.table).cards_seen(self.table))
                _scrub(self._writer, self._log, background)

    def prepare_save_as(self) -> None:
        """Begins scrubbing the copy while a name is being chosen, so that `save_as` has only to write it."""
        self._early_scrub = EarlyScrub(self._log)

    def save_as(self, path: Path, overwrite: bool = False, background: bool = False) -> Path:
        """Plays on in another file. The present one is closed, and left in place unless it is in the data folder."""
        require(not self._closed, "This game has been closed.")
        path = with_suffix(path.absolute())
        # The name is compared first, so that a dead drive is not asked about a file that is plainly another.
        if (path.name == self.path.name or os.path.lexists(path)) and same_file(path, self.path):
            return self._save_in_place()
        old, old_log = self._writer, self._log
        self._move_to(path, overwrite)
        if old and same_file(old.file_sync.path.parent, games_folder()):
            old.file_sync.remove()
        elif old:
            _scrub(old, old_log, background)
        return path

    def drop_veiled_name(self) -> None:
        """Renames a game in the data folder whose file is named for a title that is now veiled."""
        title = veiled_title(self.table)
        named_so = title and self.path.stem.startswith(safe_stem(title))
        if named_so and self._writer and same_file(self.path.parent, games_folder()):
            # If the disk is in trouble, the game keeps its name until it is next opened.
            with suppress(Refusal, OSError):
                path, lock = _claim_new_name(self.table.title)
                lock.release()
                old = self.path
                recent.remember(self.save_as(path))
                recent.forget(old)

    def _save_in_place(self) -> Path:
        """Puts the file back if it was deleted, but never writes over a version that came from elsewhere."""
        if self._writer is None:
            raise Refusal(f"{self.read_only.removesuffix(_PLAY_IN_A_COPY)}Choose another name or folder.")
        if not self.flush() and not os.path.lexists(self.path):
            FileSync(self.path, self._log).write_afresh()
            self.flush()
        require(not self._writer.trouble, f"{self._writer.trouble} Choose another name or folder.")
        return self.path

    def _move_to(self, path: Path, overwrite: bool) -> None:
        if not overwrite:
            require_free(path)
        early, self._early_scrub = self._early_scrub, None
        log = (early and early.result_for(self._log)) or scrubbed(self._log.snapshot())
        file_sync = FileSync(path, log)
        with ExitStack() as on_failure:
            lock = Lock(path)
            on_failure.callback(lock.release)
            file_sync.write_afresh(overwrite)
            on_failure.pop_all()
        spare.set_aside(path)
        self._leave(superseded=True)
        self.path, self.read_only, self._log = path, "", log
        self._play_in(Writer(file_sync, self._log), lock)

    def _play_in(self, writer: Writer, lock: Lock) -> None:
        self._writer, self._lock = writer, lock
        writer.wake()
        atexit.register(self.close)

    def _leave(self, superseded: bool = False) -> None:
        atexit.unregister(self.close)
        if self._writer:
            self._writer.close(superseded)
        if self._lock:
            self._lock.release()


def _scrub(writer: Writer, log: Log, background: bool) -> None:
    job = partial(scrub_files, writer.file_sync.path, log, writer.complete_files)
    if background:
        worker.finish_later(job)
    else:
        job()


def _claim_new_name(title: str) -> tuple[Path, Lock]:
    """A name is not free while another window, or a spare, holds a game that is still waiting for it."""
    for path in free_paths(games_folder(), title):
        with suppress(FileLocked):
            if not os.path.lexists(spare_of(path)):
                return path, Lock(path)
    raise AssertionError("there is always another number")


def _why_not_writable(path: Path) -> str:
    if not database.within_reach(path):
        return f"The path of {path.name} is too long to save in."
    # The folder counts too, since the journal is made in it.
    writable = os.access(path, os.W_OK) and os.access(database.journal_of(path).parent, os.W_OK)
    return "" if writable else f"{path.name} or its drive is read-only."
