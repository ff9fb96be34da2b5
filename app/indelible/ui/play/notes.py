"""Fields that write themselves to the session, so that nothing typed waits for a Save button."""

from collections.abc import Callable

from PySide6.QtCore import QTimer

from indelible.games.protocol import Command
from indelible.ui.fields import Field, Notes
from indelible.ui.sitting import Sitting

PAUSE_MILLISECONDS = 700


class KeptNotes(Notes):
    """Written whenever the typing pauses."""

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


class KeptField(Field):
    """A name that can be corrected. It is written on Enter, on leaving the field, or before any other command."""

    def __init__(self, sitting: Sitting, name: str, text: str, write: Callable[[str], Command]) -> None:
        super().__init__(name, text)
        self._sitting, self._write = sitting, write
        self.setReadOnly(bool(sitting.session.read_only))
        for signal in (self.entered, self.editingFinished, sitting.gathering):
            signal.connect(self._keep)

    def _keep(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._sitting.send(self._write(self.text()))
