"""The example: an ordinary game, which is played the first time that it is asked for."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from indelible.export.background import in_thread
from indelible.games.core.protocol import Event
from indelible.session.session import Session
from indelible.session.storage.locations import SUFFIX, games_folder
from indelible.ui.exporting.runner import Runner
from indelible.ui.play.notices import Banner


def example_path() -> Path:
    return games_folder() / f"The example{SUFFIX}"


def create_example(events: list[Event]) -> Session:
    path = example_path()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    return Session.create(events, path if os.access(path.parent, os.W_OK) else None)


def _events() -> list[Event]:
    from indelible.sample.play import sample_events

    return sample_events("quiet-year", turns=30)


class ExamplePlayer(QObject):
    # Its events.
    played = Signal(object)

    def __init__(self, banner: Banner) -> None:
        super().__init__(banner)
        self._banner, self._runner = banner, Runner(self)
        self._runner.finished.connect(banner.hide)
        self._runner.finished.connect(self.played)

    def start(self) -> None:
        if not self._runner.busy:
            self._banner.say("Playing the example…", "Cancel", self.cancel)
            self._banner.raise_()
            self._runner.start(in_thread(_events))

    def cancel(self) -> None:
        if self._runner.busy:
            self._runner.cancel()
            self._banner.hide()
