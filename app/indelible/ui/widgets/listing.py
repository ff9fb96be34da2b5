"""A list whose rows have a title, and perhaps a fainter line under it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6 import QtWidgets
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.widgets.controls import ENTER, TARGET, magnify, paint_panel
from indelible.ui.widgets.theme import colours, paint_icon, styled
from indelible.ui.widgets.touch import scroll_by_finger
from indelible.ui.widgets.typeset import TextBlock, measured

ModelIndex = QModelIndex | QPersistentModelIndex
MARGIN, ICON, PICTURE = 8, 32, 44


class ListRow(NamedTuple):
    title: str
    under: str = ""
    icon: str = ""
    struck: bool = False
    # Paints into a square, in place of the icon.
    picture: Callable[[QPainter, QRectF], None] | None = None


class Listing(QListWidget):
    # A row was clicked, or chosen with Enter or Space.
    pressed_row = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        scroll_by_finger(styled(self))
        self.rows: list[ListRow] = []
        self.has_pictures = False
        self.zoom = magnify(100) / 100
        self.setAccessibleName(name)
        self.setItemDelegate(_RowPainter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.clicked.connect(lambda index: self.pressed_row.emit(index.row()))

    def show_rows(self, rows: Iterable[ListRow]) -> None:
        """The same number of rows as before keeps the place in the list."""
        self.rows = list(rows)
        self.has_pictures = any(each.picture for each in self.rows)
        if len(self.rows) != self.count():
            self.clear()
            self.addItems([""] * len(self.rows))
        for place, each in enumerate(self.rows):
            # For screen readers; the painter reads `rows`.
            self.item(place).setText(f"{each.title}. {each.under}" + ". Struck" * each.struck)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (*ENTER, Qt.Key.Key_Space):
            super().keyPressEvent(event)
        elif (place := self.currentRow()) >= 0 and not self.isRowHidden(place):
            self.pressed_row.emit(place)


class _RowPainter(QStyledItemDelegate):
    def __init__(self, listing: Listing) -> None:
        super().__init__(listing)
        self._listing = listing

    def _lines(self, index: ModelIndex) -> tuple[ListRow, list[tuple[str, QFont]], int]:
        rows, zoom = self._listing.rows, self._listing.zoom
        shown = rows[index.row()] if index.row() < len(rows) else ListRow("")
        title = font(SERIF, 20 * zoom)
        title.setStrikeOut(shown.struck)
        lines = [(shown.title, title)] + [(shown.under, font(SANS, 14 * zoom))] * bool(shown.under)
        return shown, lines, self._listing.viewport().width() - 2 * MARGIN - self._indent(shown)

    def _indent(self, shown: ListRow) -> int:
        return round(PICTURE * self._listing.zoom) + MARGIN if self._listing.has_pictures else ICON * bool(shown.icon)

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        _, lines, room = self._lines(index)
        return QSize(room, max(TARGET, sum(measured(text, face, room)[1] for text, face in lines) + 12))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        c, rect = colours(), QRectF(option.rect).adjusted(0, 1, 0, -1)
        shown, lines, room = self._lines(index)
        # Looked up here, because PySide takes a while to make QStyle's enums and few tables need them.
        states = QtWidgets.QStyle.StateFlag
        chosen = bool(option.state & states.State_Selected)
        painter.save()
        if chosen or option.state & states.State_MouseOver:
            paint_panel(painter, rect, c.raised, c.accent if chosen else "")
        indent = self._indent(shown)
        side = max(indent - MARGIN, 0)
        square = QRectF(rect.left() + MARGIN, rect.center().y() - side / 2, side, side)
        if shown.picture:
            shown.picture(painter, square)
        elif shown.icon:
            box = QRectF(square.center(), square.center()).adjusted(-11, -11, 11, 11)
            paint_icon(painter, box, shown.icon, c.warning if shown.struck else c.text)
        left, top = rect.left() + MARGIN + indent, rect.top() + 5
        for (text, face), colour in zip(lines, (c.text, c.muted), strict=False):
            words = TextBlock(text, face, room)
            words.paint(painter, left, top, colour)
            top += words.height
        painter.restore()
