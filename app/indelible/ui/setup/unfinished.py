"""What has been typed at set-up, kept against a crash until there is a session to hold it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject, QTimer

from indelible.files import data_folder, written_whole
from indelible.refusal import Refusal
from indelible.ui.widgets.autosave_fields import WRITE_MILLISECONDS
from indelible.ui.widgets.fields import Notes, TextField

MAX_BYTES = 1_000_000


class _SetupFile(msgspec.Struct):
    # By the fields' names.
    fields: dict[str, str] = {}
    version: int = 1


class UnfinishedSetup(QObject):
    """Fills these fields in from the last set-up if that was cut short, and keeps what is typed into them."""

    def __init__(self, fields: Sequence[TextField | Notes], parent: QObject, restore: bool) -> None:
        super().__init__(parent)
        self._fields = fields
        self._due = QTimer(self, singleShot=True, interval=WRITE_MILLISECONDS)
        self._due.timeout.connect(self.keep)
        typed = _read() if restore else {}
        for field in fields:
            if text := typed.get(field.accessibleName()):
                field.insert(text) if isinstance(field, TextField) else field.insertPlainText(text)
            field.textChanged.connect(self._typed)

    def forget(self) -> None:
        self._due.stop()
        with suppress(OSError):
            _file().unlink(missing_ok=True)

    def _typed(self) -> None:
        if not self._due.isActive():
            self._due.start()

    def keep(self) -> None:
        typed = {f.accessibleName(): f.text() if isinstance(f, TextField) else f.toPlainText() for f in self._fields}
        with suppress(OSError, Refusal, UnicodeError):
            _file().parent.mkdir(parents=True, exist_ok=True)
            with written_whole(_file()) as draft:
                draft.write_bytes(msgspec.json.encode(_SetupFile(typed)))


def _read() -> dict[str, str]:
    """A file that cannot be read counts as empty."""
    with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
        if _file().is_file():
            with _file().open("rb") as file:
                return msgspec.json.decode(file.read(MAX_BYTES), type=_SetupFile).fields
    return {}


def _file() -> Path:
    return data_folder("setup.json")
