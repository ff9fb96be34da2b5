"""Holds one sheet at a time: at the side of the map, or as a popover by the control that opened it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from indelible.render.fonts import SERIF, font
from indelible.ui.canvas.canvas import Canvas
from indelible.ui.controller import GameController
from indelible.ui.sheets.mark import MarkSheet
from indelible.ui.widgets.controls import ENTER, IconButton, Text, magnified
from indelible.ui.widgets.layouts import Floating, Slot, column, row
from indelible.ui.widgets.sheet import Popover, Sheet

MARGIN, PADDING, SPACING = 8, 12, 4
TITLE, LEAST_WIDTH, MOST_WIDTH, POPOVER_WIDTH = 26, 380, 470, 370
MakeSheet = Callable[[GameController], Sheet]


class SheetHost(Floating):
    opened = Signal()
    closed = Signal()

    def __init__(self, controller: GameController, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._controller, self._canvas = controller, canvas
        self.sheet: Sheet | None = None
        self._make: MakeSheet | None = None
        self._anchor, self._zoom, self._at_right = QRect(), 1.0, False
        self._title, self._slot = Text("", TITLE, serif=True, wrap=False), Slot()
        self._close = IconButton("close", "Close", self.close_sheet)
        layout = column(row(self._title, None, self._close), self._slot, margin=PADDING, spacing=SPACING)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        canvas.installEventFilter(self)
        canvas.editor.stroke_began.connect(self._close_popover)
        controller.mark_opened.connect(self._open_mark)
        controller.mark_sought.connect(self._seek)
        controller.mark_uncovered.connect(self._uncover)
        controller.sheet_wanted.connect(self.open)

    def set_zoom(self, zoom: float) -> None:
        if zoom != self._zoom:
            self._zoom, self._title.face = zoom, font(SERIF, TITLE * zoom)
            self._title.updateGeometry()
            if self.sheet and self._make:
                self.open(self._make)

    def toggle(self, kind: MakeSheet) -> None:
        if type(self.sheet) is kind:
            self.close_sheet()
        else:
            self.open(kind)

    def open(self, make: MakeSheet, anchor: QWidget | None = None) -> None:
        self.opened.emit()
        self._controller.flush_fields()
        self._put_out_lights()
        if anchor:
            self._anchor = QRect(self._canvas.mapFromGlobal(anchor.mapToGlobal(QPoint())), anchor.size())
        with magnified(self._zoom):
            self.sheet = sheet = make(self._controller)
        self._make, self._at_right = make, False
        sheet.finished.connect(self._close_popover)
        sheet.outgrown.connect(self.refresh)
        self._title.setText(sheet.title)
        self._place()
        self.show()
        self.raise_()
        self._slot.hold(sheet)
        self.refresh()
        (sheet.first or sheet).setFocus()

    def close_sheet(self) -> None:
        self._controller.flush_fields()
        self.sheet = None
        self._put_out_lights()
        self.hide()
        self._slot.hold(None)
        self.closed.emit()

    def _put_out_lights(self) -> None:
        self._canvas.picker.highlight(None)
        self._canvas.state.spotlight(())

    def _close_popover(self) -> None:
        if self.sheet and self.sheet.closes_at_a_click:
            self.close_sheet()

    def refresh(self) -> None:
        if isinstance(self.sheet, Popover) and self.sheet.outdated():
            self.close_sheet()
        elif self.sheet:
            with magnified(self._zoom):
                self.sheet.refresh()
            if isinstance(self.sheet, Popover):
                self._place()

    def has_focus(self) -> bool:
        focus = QApplication.focusWidget()
        return focus is not None and self.isAncestorOf(focus)

    def _open_mark(self, mark: int) -> None:
        self.open(partial(MarkSheet, number=mark))
        self._canvas.picker.highlight(mark)

    def _seek(self, number: int) -> None:
        controller = self._controller
        self._close_popover()
        layer = controller.table.world.mark(number).layer
        solo = controller.view.solo if controller.view.solo == layer else None
        controller.look(turn=None, hidden=controller.view.hidden - {layer}, solo=solo)
        self._canvas.camera.fly_to(number, self.geometry().right() if self.sheet else 0)
        self._canvas.picker.highlight(number)

    def _uncover(self, number: int) -> None:
        """Moves the sheet to the map's other side, if it hides the Mark."""
        canvas = self._canvas
        self._at_right = canvas.view.rect_of(canvas.state.extent(number)).center().x() < self.geometry().right()
        self._place()

    def _place(self) -> None:
        room, zoom = self._canvas.rect().adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN), self._zoom
        if isinstance(self.sheet, Popover):
            width = min(round(POPOVER_WIDTH * zoom), room.width())
            head = max(self._close.height(), self._title.sizeHint().height()) + SPACING + 2 * PADDING
            height = min(head + self.sheet.needed_height(width - 2 * PADDING), room.height())
            if self._canvas.state.spotlit:
                self.setGeometry(self._clearest_corner(room, QSize(width, height)))
                return
            left = min(max(self._anchor.center().x() - width // 2, room.left()), room.right() + 1 - width)
            top = min(max(self._anchor.center().y() - height // 2, room.top()), room.bottom() + 1 - height)
            self.setGeometry(left, top, width, height)
        else:
            width = round(max(LEAST_WIDTH * zoom, min(MOST_WIDTH * zoom, room.width() / 3)))
            width = min(width, room.width())
            self.setGeometry(room.right() + 1 - width if self._at_right else MARGIN, MARGIN, width, room.height())

    def _clearest_corner(self, room: QRect, size: QSize) -> QRect:
        """The one that hides fewest of the lit places."""
        lit = [self._canvas.view.rect_of(box).center().toPoint() for box in self._canvas.state.spotlit]
        corners = (
            QRect(QPoint(left, top), size)
            for top in (room.bottom() + 1 - size.height(), room.top())
            for left in (room.right() + 1 - size.width(), room.left())
        )
        return min(corners, key=lambda corner: sum(map(corner.contains, lit)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a sheet must not press the gold control behind it."""
        event.setAccepted(event.key() in ENTER)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        elif event.type() == QEvent.Type.MouseButtonPress and self.sheet and self.sheet.closes_at_a_click:
            # The click only closes it, and leaves no dot.
            self.close_sheet()
            return True
        return False
