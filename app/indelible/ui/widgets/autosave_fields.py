"""Fields that write themselves to the session, so that nothing typed waits for a Save button.

`read` gives what the session holds, which a field shows whenever it has nothing of its own left to write.
"""

from collections.abc import Callable

from PySide6.QtCore import QTimer

from indelible.games.core.protocol import Command
from indelible.ui.controller import GameController
from indelible.ui.widgets.fields import Notes, TextField

PAUSE_MILLISECONDS = 700
Read = Callable[[], str]
Write = Callable[[str], Command]


class AutosaveNotes(Notes):
    """Written whenever the typing pauses."""

    def __init__(self, controller: GameController, name: str, read: Read, write: Write, lines: int = 2) -> None:
        super().__init__(name, read(), lines)
        self._controller, self._read, self._write = controller, read, write
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._keep)
        self._unwritten = False
        self._follow()
        self.textChanged.connect(self._typed)
        self.left.connect(self._keep)
        controller.flushing.connect(self._keep)
        controller.changed.connect(self._follow)

    def _typed(self) -> None:
        self._unwritten = True
        self._pause.start()

    def _keep(self) -> None:
        if self._unwritten:
            self._unwritten = False
            self._controller.send(self._write(self.toPlainText()))

    def _follow(self) -> None:
        self.setReadOnly(bool(self._controller.session.read_only))
        if not self._unwritten and (kept := self._read()).strip() != self.toPlainText().strip():
            self.setPlainText(kept)
            self.moveCursor(self.textCursor().MoveOperation.End)
            self._unwritten = False


class AutosaveField(TextField):
    """A name that can be corrected. It is written on Enter, on leaving the field, or before any other command."""

    def __init__(self, controller: GameController, name: str, read: Read, write: Write) -> None:
        super().__init__(name, read())
        self._controller, self._read, self._write = controller, read, write
        self._follow()
        for signal in (self.entered, self.editingFinished, controller.flushing):
            signal.connect(self._keep)
        controller.changed.connect(self._follow)

    def _keep(self) -> None:
        if self.isModified():
            self.setModified(False)
            if not self._controller.send(self._write(self.text())):
                self._follow()

    def _follow(self) -> None:
        self.setReadOnly(bool(self._controller.session.read_only))
        if not self.isModified() and (kept := self._read()) != self.text():
            self.setText(kept)
