"""The example: an ordinary game, which is played the first time that it is asked for."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from indelible.games.core.protocol import Event
from indelible.sample.play import sample_events
from indelible.session.session import Session
from indelible.session.storage.locations import SUFFIX, games_folder
from indelible.ui.background import BackgroundTask
from indelible.ui.play.notices import Banner
from indelible.worker import Priority


def example_path() -> Path:
    return games_folder() / f"The example{SUFFIX}"


def create_example(events: list[Event]) -> Session:
    path = example_path()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    return Session.create(events, path if os.access(path.parent, os.W_OK) else None)


class ExamplePlayer(QObject):
    # Its events.
    played = Signal(object)

    def __init__(self, banner: Banner) -> None:
        super().__init__(banner)
        self._banner, self._task = banner, BackgroundTask(self, Priority.MAP)
        self._task.finished.connect(banner.hide)
        self._task.finished.connect(self.played)

    def start(self) -> None:
        if not self._task.busy:
            self._banner.say("Playing the example…", "Cancel", self.cancel)
            self._banner.raise_()
            self._task.start(partial(sample_events, "quiet-year", turns=30))

    def cancel(self) -> None:
        if self._task.busy:
            self._task.cancel()
            self._banner.hide()
