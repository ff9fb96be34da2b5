"""Places to type. Whatever goes in stays plain text."""

from PySide6.QtCore import QSizeF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from indelible.render.fonts import SERIF, font
from indelible.ui.controls import ENTER, TARGET, magnify
from indelible.world.words import MAX_NAME, MAX_TEXT


class Field(QLineEdit):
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
    """A few lines to type in, which grow with the words. Shift+Enter breaks a line; Enter itself goes on to the window."""

    left = Signal()

    def __init__(self, name: str, text: str = "", lines: int = 2, limit: int = MAX_TEXT, most_lines: int = 5) -> None:
        super().__init__()
        self._limit = limit
        self.setPlainText(text)
        self.setPlaceholderText(name)
        self.setAccessibleName(name)
        self.setFont(font(SERIF, magnify(19)))
        self.setTabChangesFocus(True)
        self._least_lines, self._most_lines, self._line_height = lines, most_lines, magnify(25)
        self._grow(QSizeF())
        self.document().documentLayout().documentSizeChanged.connect(self._grow)
        self.textChanged.connect(self._keep_to_limit)

    def _grow(self, text: QSizeF) -> None:
        """A plain text document gives its height in lines."""
        lines = min(max(round(text.height()), self._least_lines), self._most_lines)
        self.setFixedHeight(20 + self._line_height * lines)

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
