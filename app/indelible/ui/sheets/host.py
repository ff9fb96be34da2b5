"""Holds one sheet at a time, at the side of the map."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from indelible.ui.canvas.canvas import Canvas
from indelible.ui.controller import GameController
from indelible.ui.games.quiet_year.project_sheet import ProjectSheet
from indelible.ui.sheets.mark import MarkSheet
from indelible.ui.widgets.controls import ENTER, IconButton, Text
from indelible.ui.widgets.layouts import Floating, Slot, column, row
from indelible.ui.widgets.sheet import Sheet

MARGIN = 8


class SheetHost(Floating):
    closed = Signal()
    # How many pixels of the map it covers, from the left.
    covers = Signal(int)

    def __init__(self, controller: GameController, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._controller, self._canvas = controller, canvas
        self.sheet: Sheet | None = None
        self._title, self._slot = Text("", 27, serif=True, wrap=False), Slot()
        layout = column(row(self._title, None, IconButton("close", "Close", self.close_sheet)), self._slot, margin=14)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        canvas.installEventFilter(self)
        controller.mark_opened.connect(self._open_mark)
        controller.mark_sought.connect(self._seek)
        controller.project_opened.connect(self._open_project)

    def toggle(self, kind: Callable[[GameController], Sheet]) -> None:
        if type(self.sheet) is kind:
            self.close_sheet()
        else:
            self.open(kind(self._controller))

    def open(self, sheet: Sheet) -> None:
        self._controller.flush_fields()
        self._canvas.highlight(None)
        self.sheet = sheet
        self._title.setText(sheet.title)
        self._place()
        self.show()
        self.raise_()
        self._slot.hold(sheet)
        sheet.refresh()
        (sheet.first or sheet).setFocus()

    def close_sheet(self) -> None:
        self._controller.flush_fields()
        self.sheet = None
        self._canvas.highlight(None)
        self.hide()
        self._slot.hold(None)
        self.covers.emit(0)
        self.closed.emit()

    def refresh(self) -> None:
        if self.sheet:
            self.sheet.refresh()

    def has_focus(self) -> bool:
        focus = QApplication.focusWidget()
        return focus is not None and self.isAncestorOf(focus)

    def _open_mark(self, mark: int) -> None:
        self.open(MarkSheet(self._controller, mark))
        self._canvas.highlight(mark)

    def _open_project(self, project: int) -> None:
        self.open(ProjectSheet(self._controller, project))
        self._canvas.pulse(self._controller.table.play.project(project).mark)

    def _seek(self, number: int) -> None:
        controller = self._controller
        layer = controller.table.world.mark(number).layer
        solo = controller.view.solo if controller.view.solo == layer else None
        controller.look(turn=None, hidden=controller.view.hidden - {layer}, solo=solo)
        self._canvas.fly_to(number, self.geometry().right() if self.sheet else 0)
        self._canvas.highlight(number)

    def _place(self) -> None:
        canvas = self._canvas
        self.setGeometry(MARGIN, MARGIN, max(380, min(470, canvas.width() // 3)), canvas.height() - 2 * MARGIN)
        self.covers.emit(self.geometry().right() if self.sheet else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a sheet must not press the gold control behind it."""
        event.setAccepted(event.key() in ENTER)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
