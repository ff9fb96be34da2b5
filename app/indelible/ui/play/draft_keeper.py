"""Keeps the draft of the next Mark in the session, so that it outlives a crash."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer

from indelible.drawing.dressing.wet import Choice
from indelible.ui.controller import GameController
from indelible.ui.play.mark_draft import Intent, MarkDraft
from indelible.ui.widgets.autosave_fields import WRITE_MILLISECONDS


class DraftKeeper(QObject):
    def __init__(self, controller: GameController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._key = self._present_key()
        self.draft = self._read()
        self._due = QTimer(self, singleShot=True, interval=WRITE_MILLISECONDS)
        self._due.timeout.connect(self.write)
        controller.closing.connect(self.write)

    def keep(self, draft: MarkDraft) -> None:
        """It is written a moment later."""
        self.draft = draft
        if not self._due.isActive():
            self._due.start()

    def write(self) -> None:
        self._due.stop()
        if (key := self._present_key()) != self._key:
            self._write(MarkDraft())
            self._key = key
        self._write(self.draft)

    def _present_key(self) -> str:
        table = self._controller.table
        return table.note_key(table.turn, f"wet-{len(table.world.marks)}")

    def _write(self, draft: MarkDraft) -> None:
        keep = self._controller.keep_draft
        keep(self._key, draft.name)
        keep(f"{self._key}-for", msgspec.json.encode(draft.intent).decode() * (draft.intent != Intent()))
        keep(f"{self._key}-as", msgspec.json.encode(draft.choices).decode() * bool(draft.choices))

    def _read(self) -> MarkDraft:
        note = self._controller.table.note
        draft = MarkDraft(note(self._key))
        with suppress(msgspec.DecodeError):
            draft = replace(draft, intent=msgspec.json.decode(note(f"{self._key}-for"), type=Intent))
        with suppress(msgspec.DecodeError):
            draft = replace(draft, choices=msgspec.json.decode(note(f"{self._key}-as"), type=tuple[Choice, ...]))
        return draft
