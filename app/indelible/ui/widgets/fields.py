"""Places to type. Whatever goes in stays plain text."""

from typing import NamedTuple

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QRegularExpressionValidator,
    QResizeEvent,
)
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.widgets.callout import call_out
from indelible.ui.widgets.controls import ENTER, TARGET, magnify
from indelible.ui.widgets.theme import colours, styled
from indelible.ui.widgets.touch import scroll_by_finger
from indelible.ui.widgets.typeset import measured
from indelible.world.words import MAX_NAME, MAX_TEXT

# The theme's border and padding above and below a note, and its document's margin.
FRAME = 16


def _too_long(limit: int) -> str:
    return f"This holds {limit:,} characters at most, so that was not added. What was here is unchanged."


class TextField(QLineEdit):
    """One line to type in. `name` is its placeholder and its accessible name."""

    entered = Signal()

    def __init__(self, name: str, text: str = "", limit: int = MAX_NAME, size: int = 20) -> None:
        super().__init__()
        styled(self)
        self._limit = limit
        # setMaxLength would cut a paste short without a word. A validator turns all of it away.
        self.setValidator(QRegularExpressionValidator(QRegularExpression(f"(?s).{{0,{limit}}}"), self))
        self.inputRejected.connect(self._say_too_long)
        self.setText(text)
        self.setPlaceholderText(name)
        self.setAccessibleName(name)
        self.setFont(font(SERIF, magnify(size)))
        self.setMinimumHeight(TARGET + 2)

    def _say_too_long(self) -> None:
        call_out(self, _too_long(self._limit))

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
        scroll_by_finger(styled(self))
        # Set where going on would take the field away: Enter then breaks a line, and only goes on from an empty one.
        self.guards_enter = False
        self._limit = limit
        self._accepted = (text, 0)
        self.setPlainText(text)
        self.moveCursor(self.textCursor().MoveOperation.End)
        self.setPlaceholderText(name)
        self.setAccessibleName(name)
        self.setFont(font(SERIF, magnify(18)))
        self.document().setDocumentMargin(2)
        self.setTabChangesFocus(True)
        # Lines wrap, but Qt can leave this bar showing after a resize, over the last of them.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._least_lines, self._most_lines = lines, most_lines
        self._keep_to_limit()
        self._grow()
        self.textChanged.connect(self._keep_to_limit)
        self.textChanged.connect(self._grow)

    def _grow(self) -> None:
        line = self.fontMetrics().lineSpacing() + 1
        blocks = map(self.document().findBlockByNumber, range(min(self.blockCount(), self._most_lines + 1)))
        needed = round(sum(self.blockBoundingRect(block).height() for block in blocks))
        if self.document().isEmpty():
            needed = measured(self.placeholderText(), self.font(), max(self.maximumViewportSize().width() - 5, 120))[1]
        most = self._most_lines * line + 4
        # Left to itself, Qt keeps a scroll bar whose own width is the only reason for it.
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAsNeeded if needed > most else policy.ScrollBarAlwaysOff)
        self.setFixedHeight(max(TARGET, FRAME + min(max(needed, self._least_lines * line), most)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._grow()

    def _keep_to_limit(self) -> None:
        """Turns the whole of an overlong edit away, and leaves the cursor where it was."""
        # The cursor counts in UTF-16, as characterCount does; the limit counts characters.
        text, units = self.toPlainText(), self.document().characterCount()
        accepted, accepted_units = self._accepted
        if len(text) <= max(self._limit, len(accepted)):
            self._accepted = (text, units)
            return
        place = self.textCursor().position() - (units - accepted_units)
        self.setPlainText(accepted)
        cursor = self.textCursor()
        cursor.setPosition(min(max(place, 0), accepted_units - 1))
        self.setTextCursor(cursor)
        call_out(self, _too_long(self._limit))

    def _on_empty_last_line(self) -> bool:
        cursor = self.textCursor()
        return cursor.atEnd() and not cursor.block().text().strip()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            super().keyPressEvent(event)
        elif not self.guards_enter or self.isReadOnly() or self._on_empty_last_line():
            event.ignore()
        elif not event.isAutoRepeat():
            cursor = self.textCursor()
            cursor.clearSelection()
            cursor.insertBlock()
            self.setTextCursor(cursor)
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.guards_enter and self.hasFocus() and self.blockCount() > 1 and self._on_empty_last_line():
            line = self.cursorRect().translated(6, 0)
            line.setRight(self.viewport().width())
            with QPainter(self.viewport()) as painter:
                painter.setFont(font(SANS, self.font().pixelSize() * 0.68))
                painter.setPen(QColor(colours().faint_on_card))
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, "Write on, or Enter again")

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()


class Typed(NamedTuple):
    text: str
    cursor: int


def half_typed(within: QWidget) -> dict[str, Typed]:
    """What has been typed into these fields and not yet sent anywhere, by their names."""
    fields = (field for field in within.findChildren(TextField) if field.isModified() and field.isVisibleTo(within))
    return {field.accessibleName(): Typed(field.text(), field.cursorPosition()) for field in fields}


def retype(within: QWidget, typed: dict[str, Typed]) -> None:
    """Puts it back after a rebuild."""
    for field in within.findChildren(TextField):
        if field.accessibleName() in typed and field.isVisibleTo(within):
            field.setText(typed[field.accessibleName()].text)
            field.setCursorPosition(typed[field.accessibleName()].cursor)
            field.setModified(True)
