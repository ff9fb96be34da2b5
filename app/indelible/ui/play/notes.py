"""A field for a note, which writes itself to the session as people pause."""

from collections.abc import Callable

from PySide6.QtCore import QTimer

from indelible.games.protocol import Command
from indelible.ui.controls import Notes
from indelible.ui.sitting import Sitting

PAUSE_MILLISECONDS = 700


class KeptNotes(Notes):
    def __init__(self, sitting: Sitting, name: str, text: str, write: Callable[[str], Command], lines: int = 2) -> None:
        super().__init__(name, text, lines)
        self._sitting, self._write = sitting, write
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._keep)
        self._unwritten = False
        self.setReadOnly(bool(sitting.session.read_only))
        self.textChanged.connect(self._typed)
        self.left.connect(self._keep)
        sitting.gathering.connect(self._keep)

    def _typed(self) -> None:
        self._unwritten = True
        self._pause.start()

    def _keep(self) -> None:
        if self._unwritten:
            self._unwritten = False
            self._sitting.send(self._write(self.toPlainText()))
