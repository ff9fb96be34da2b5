"""Places to type. Whatever goes in stays plain text."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from indelible.render.fonts import SERIF, font
from indelible.ui.widgets.controls import ENTER, TARGET, magnify
from indelible.world.words import MAX_NAME, MAX_TEXT


class TextField(QLineEdit):
    """One line to type in. `name` is its placeholder and its accessible name."""

    entered = Signal()

    def __init__(self, name: str, text: str = "", limit: int = MAX_NAME, size: int = 20) -> None:
        super().__init__()
        self.setMaxLength(limit)
        self.setText(text)
        self.setPlaceholderText(name)
        self.setAccessibleName(name)
        self.setFont(font(SERIF, magnify(size)))
        self.setMinimumHeight(TARGET + 2)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER or not self.receivers("2entered()"):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            # Kept from the window, where Enter would also press the gold control.
            self.entered.emit()


class Notes(QPlainTextEdit):
    """A few lines to type in, which grow. Shift+Enter breaks a line; Enter itself goes on to the window."""

    left = Signal()

    def __init__(self, name: str, text: str = "", lines: int = 2, limit: int = MAX_TEXT, most_lines: int = 5) -> None:
        super().__init__()
        self._limit = limit
        self.setPlainText(text)
        self.moveCursor(self.textCursor().MoveOperation.End)
        self.setPlaceholderText(name)
        self.setAccessibleName(name)
        self.setFont(font(SERIF, magnify(19)))
        self.setTabChangesFocus(True)
        self._least_lines, self._most_lines = lines, most_lines
        self._grow()
        self.textChanged.connect(self._grow)
        self.textChanged.connect(self._keep_to_limit)

    def _grow(self) -> None:
        line = self.fontMetrics().lineSpacing() + 1
        blocks = map(self.document().findBlockByNumber, range(min(self.blockCount(), self._most_lines)))
        needed = round(sum(self.blockBoundingRect(block).height() for block in blocks))
        self.setFixedHeight(20 + min(max(needed, self._least_lines * line), self._most_lines * line))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._grow()

    def _keep_to_limit(self) -> None:
        if len(text := self.toPlainText()) > self._limit:
            self.setPlainText(text[: self._limit])
            self.moveCursor(self.textCursor().MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()


def half_typed(within: QWidget) -> dict[str, str]:
    """What has been typed into these fields and not yet sent anywhere, by their names."""
    return {
        f.accessibleName(): f.text() for f in within.findChildren(TextField) if f.isModified() and f.isVisibleTo(within)
    }


def retype(within: QWidget, typed: dict[str, str]) -> None:
    """Puts it back after a rebuild."""
    for field in within.findChildren(TextField):
        if field.accessibleName() in typed and field.isVisibleTo(within):
            field.setText(typed[field.accessibleName()])
            field.setModified(True)
