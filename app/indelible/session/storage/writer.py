"""Saving in the background, in order, whatever the drive does.

One thread writes the session's file. A second keeps the spare, because a drive that stops answering takes the first
thread with it.
"""

import os
import threading
import time
from collections.abc import Callable
from typing import Literal, NamedTuple

from indelible.session.storage.errors import Replaced, reason
from indelible.session.storage.file_sync import FileSync
from indelible.session.storage.locations import spare_of
from indelible.session.storage.log import Log
from indelible.session.storage.spare import tidy

# How often an idle file is looked at, and a failed write tried again.
LOOK_SECONDS = 1.0
# A write that takes longer than this counts as trouble.
STALL_SECONDS = 3.0
FLUSH_SECONDS = 5.0
CLOSE_SECONDS = 2.5


class Status(NamedTuple):
    kind: Literal["saved", "saving", "trouble"]
    message: str


SAVED = Status("saved", "Saved")
SAVING = Status("saving", "Saving…")


class Worker:
    """A thread that does one job when asked, and now and then unasked."""

    def __init__(self, name: str, job: Callable[[], None]) -> None:
        self._job = job
        self._changed = threading.Condition()
        self._asked = self._answered = 0
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def ask(self, timeout: float = 0) -> bool:
        """Whether a run that began after this call has ended within `timeout` seconds."""
        with self._changed:
            self._asked = request = self._asked + 1
            self._changed.notify_all()
            return self._changed.wait_for(lambda: self._answered >= request, timeout)

    def stop(self, timeout: float) -> None:
        """After one last run."""
        with self._changed:
            self._stopping = True
            self._changed.notify_all()
        self._thread.join(timeout)

    def _run(self) -> None:
        last = False
        while not last:
            with self._changed:
                self._changed.wait_for(lambda: self._asked > self._answered or self._stopping, LOOK_SECONDS)
                request, last = self._asked, self._stopping
            self._job()
            with self._changed:
                self._answered = request
                self._changed.notify_all()


class Writer:
    def __init__(self, file_sync: FileSync, log: Log, failure: Exception | None = None) -> None:
        self.file_sync = file_sync
        self._log = log
        self._spare = FileSync(spare_of(file_sync.path), log)
        self._spare_failed = False
        self._fault = self._describe(failure) if failure else ""
        self._busy_since: float | None = None
        self._superseded = self._closed = False
        self._saving = Worker("session writer", self._save)
        self._sparing = Worker("session spare", self._keep_spare)
        self._saving.start()
        self._sparing.start()

    @property
    def status(self) -> Status:
        if not (trouble := self.trouble):
            return SAVED if self._level(self.file_sync) else SAVING
        if self._spare_failed:
            return Status("trouble", f"{trouble} No spare copy can be kept either: use Save As before you close.")
        return Status("trouble", f"{trouble} Play on: a spare copy is being kept. Save As gives the game a new home.")

    @property
    def trouble(self) -> str:
        return self._fault or (self._cannot_save("the drive is not answering") if self._stalled() else "")

    @property
    def safe(self) -> bool:
        """Whether every action is on some disk: in the file, or failing that in the spare."""
        return self.status == SAVED or (not self._spare_failed and self._level(self._spare))

    @property
    def complete_files(self) -> list[FileSync]:
        """Whichever of the file and its spare hold every action."""
        if self.status == SAVED:
            return [self.file_sync]
        return [self._spare] if self.safe and not self._superseded else []

    def wake(self) -> None:
        self._saving.ask()
        if self.trouble:
            self._sparing.ask()

    def flush(self) -> bool:
        if not self._closed:
            self._saving.ask(0 if self._stalled() else FLUSH_SECONDS)
            self._sparing.ask(FLUSH_SECONDS)
        return self.status == SAVED

    def close(self, superseded: bool = False) -> None:
        """`superseded` says that the whole game is in another file now, so no spare is needed."""
        self._superseded = superseded
        self._saving.stop(0 if self._stalled() else CLOSE_SECONDS)
        self._closed = True
        self._sparing.stop(CLOSE_SECONDS)

    def _save(self) -> None:
        self._busy_since = time.monotonic()
        try:
            self.file_sync.catch_up()
            self._fault = ""
        except Exception as error:  # Whatever it was, the thread must live to try again, and the table must hear.
            self._fault = self._describe(error)
            self._sparing.ask()
        self._busy_since = None

    def _keep_spare(self) -> None:
        if self._superseded or self.status == SAVED:
            self._spare_failed = False
            if os.path.lexists(self._spare.path):
                self._spare.remove()
                tidy(self._spare.path)
            if self._spare.events:
                self._spare = FileSync(self._spare.path, self._log)
        elif self._closed or self.trouble:
            try:
                if not self._spare.path.exists():
                    self._spare = FileSync(self._spare.path, self._log)
                self._spare.catch_up()
                self._spare_failed = False
            except Exception:
                self._spare_failed = True

    def _level(self, file_sync: FileSync) -> bool:
        return file_sync.events == len(self._log.timed_events)

    def _stalled(self) -> bool:
        since = self._busy_since
        return since is not None and time.monotonic() - since > STALL_SECONDS

    def _describe(self, error: Exception) -> str:
        if isinstance(error, Replaced):
            return f"Another program has changed {self.file_sync.path.name}, and that version is being left as it is."
        return self._cannot_save(reason(error))

    def _cannot_save(self, why: str) -> str:
        return f"{self.file_sync.path.name} cannot be saved: {why}."
