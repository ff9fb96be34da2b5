"""Fields that write themselves to the session, so that a crash costs less than a second of typing.

`read` gives what the session holds, which a field shows whenever it has nothing of its own left to write.
"""

import zlib
from collections.abc import Callable

from PySide6.QtCore import QTimer

from indelible.games.core.protocol import Command
from indelible.ui.controller import GameController
from indelible.ui.widgets.fields import Notes, TextField

# Counted from the first unwritten key, so that typing without a pause cannot put it off.
WRITE_MILLISECONDS = 500
Read = Callable[[], str]
Write = Callable[[str], Command]


class AutosaveNotes(Notes):
    def __init__(self, controller: GameController, name: str, read: Read, write: Write, lines: int = 2) -> None:
        super().__init__(name, read(), lines, most_lines=max(5, 3 * lines))
        self._controller, self._read, self._write = controller, read, write
        self._due = QTimer(self, singleShot=True, interval=WRITE_MILLISECONDS)
        self._due.timeout.connect(self._keep)
        self._unwritten = False
        self._follow()
        self.textChanged.connect(self._typed)
        self.left.connect(self._keep)
        controller.flushing.connect(self._keep)
        controller.changed.connect(self._follow)

    def _typed(self) -> None:
        self._unwritten = True
        if not self._due.isActive():
            self._due.start()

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


class DraftField(TextField):
    """A name that means nothing until it is sent. Until then it is kept as a draft, and comes back that turn.

    `subject` tells it from other fields of the same name.
    """

    def __init__(self, controller: GameController, name: str, subject: object, text: str = "") -> None:
        super().__init__(name, text)
        self._controller = controller
        self._key = self._key_for(subject)
        self._due = QTimer(self, singleShot=True, interval=WRITE_MILLISECONDS)
        self._due.timeout.connect(self._keep_draft)
        if draft := controller.table.note(self._key):
            self.setText(draft)
            self.setModified(True)
        self.textEdited.connect(self._typed)
        controller.flushing.connect(self._flush)

    def _key_for(self, subject: object) -> str:
        field = repr((self._controller.table.era, self.accessibleName(), subject))
        return self._controller.draft_key(f"{zlib.crc32(field.encode()):08x}")

    def send(self, command: Write) -> bool:
        """Sends what is typed. If that is refused, the draft stays."""
        modified = self.isModified()
        self._due.stop()
        # Both come first, or a field that is rebuilt by the command would be filled in again.
        self.setModified(False)
        self._controller.keep_draft(self._key, "")
        if not (sent := self._controller.send(command(self.text()))) and modified:
            self.setModified(True)
            self._keep_draft()
        return sent

    def forget(self) -> None:
        self._due.stop()
        self.setModified(False)
        self._controller.keep_draft(self._key, "")

    def _typed(self) -> None:
        if not self._due.isActive():
            self._due.start()

    def _flush(self) -> None:
        if self._due.isActive():
            self._keep_draft()

    def _keep_draft(self) -> None:
        self._due.stop()
        self._controller.keep_draft(self._key, self.text())


class AutosaveField(DraftField):
    """A name that can be corrected. It is written on Enter, on leaving the field, or before any other command."""

    def __init__(self, controller: GameController, name: str, read: Read, write: Write, subject: object = None) -> None:
        super().__init__(controller, name, (subject, read()), read())
        self._read, self._write, self._subject = read, write, subject
        self._follow()
        for signal in (self.entered, self.editingFinished, controller.flushing):
            signal.connect(self._keep)
        controller.changed.connect(self._follow)

    def _keep(self) -> None:
        if self.isModified():
            self.forget()
            if not self._controller.send(self._write(self.text())):
                self._follow()

    def _follow(self) -> None:
        self.setReadOnly(bool(self._controller.session.read_only))
        if not self.isModified():
            kept = self._read()
            self._key = self._key_for((self._subject, kept))
            if kept != self.text():
                self.setText(kept)
