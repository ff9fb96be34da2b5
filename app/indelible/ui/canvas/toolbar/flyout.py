"""A panel that opens beside a button of the rail. A press elsewhere closes it and still counts, but leaves no dot."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QSinglePointEvent, QTouchEvent
from PySide6.QtWidgets import QLayout, QWidget

from indelible.ui.canvas.canvas import Canvas
from indelible.ui.widgets.controls import ENTER
from indelible.ui.widgets.layouts import Floating

GAP = 10
PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.TabletPress, QEvent.Type.TouchBegin)


class Flyout(Floating):
    def __init__(self, button: QWidget, name: str, layout: QLayout, width: int) -> None:
        super().__init__(button.window(), layout)
        self._button, self._width = button, width
        self._focused_before: QWidget | None = None
        self.setAccessibleName(name)

    def first(self) -> QWidget:
        """The widget that gets the focus when it opens."""
        return self.nextInFocusChain() or self

    def _room_to_grow(self) -> int:
        """How much taller it may become while it is open."""
        return 0

    def _invites_a_click(self) -> bool:
        """Whether a click on the map that closes it should also leave its dot."""
        return False

    def open(self) -> None:
        window = self._button.window()
        self.setParent(window)
        self.fit(self._width)
        beside = self._button.mapTo(window, QPoint(self._button.width() + GAP, -GAP))
        self.move(beside.x(), max(min(beside.y(), window.height() - self.height() - self._room_to_grow() - GAP), 0))
        self._focused_before = window.focusWidget()
        self.show()
        self.raise_()
        self.first().setFocus()
        # Only while it is open, since a filter slows every event, the pen's included.
        if handle := window.windowHandle():
            handle.installEventFilter(self)

    def dismiss(self) -> None:
        """Closes it, and hands the keyboard back."""
        before, self._focused_before = self._focused_before, None
        if before and before in self.window().findChildren(QWidget) and before.isVisible():
            before.setFocus()
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Closes on Escape, and keeps Enter from the gold control behind it."""
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            event.setAccepted(event.key() in ENTER)

    def hideEvent(self, event: QHideEvent) -> None:
        if handle := self.window().windowHandle():
            handle.removeEventFilter(self)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in PRESSES and isinstance(event, QSinglePointEvent | QTouchEvent):
            at = event.point(0).globalPosition().toPoint()
            if not any(widget.rect().contains(widget.mapFromGlobal(at)) for widget in (self, self._button)):
                only_closes = not self._invites_a_click()
                self.dismiss()
                if only_closes and isinstance(under := self.window().childAt(self.window().mapFromGlobal(at)), Canvas):
                    under.editor.covered = True
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            # The keyboard may have left it by Tab.
            self.dismiss()
            return True
        return False
