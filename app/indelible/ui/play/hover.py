"""Keeps the hover light on whatever lies under a pointer that has not moved."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QCursor, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

# Long enough for nested layouts to have settled.
SETTLE_MILLISECONDS = 30


class HoverKeeper(QObject):
    """Qt decides what is hovered as a new widget is shown, before it is laid out, and not again until a move."""

    def __init__(self, page: QWidget, canvas: QWidget) -> None:
        super().__init__(page)
        self._page, self._canvas = page, canvas
        self._due = QTimer(self, singleShot=True, interval=SETTLE_MILLISECONDS)
        self._due.timeout.connect(self._move_in_place)

    def check_soon(self) -> None:
        self._due.start()

    def _move_in_place(self) -> None:
        window, pointer = self._page.window(), QCursor.pos()
        at = window.mapFromGlobal(pointer)
        busy = QApplication.mouseButtons() or QApplication.activePopupWidget() or not window.isActiveWindow()
        if not busy and self._page.underMouse() and not self._canvas.underMouse():
            button, held = Qt.MouseButton.NoButton, QApplication.keyboardModifiers()
            move = QMouseEvent(QEvent.Type.MouseMove, QPointF(at), QPointF(pointer), button, button, held)
            QApplication.sendEvent(window.windowHandle(), move)
