"""Merges the mouse moves that queue up, where only the latest matters.

Qt would merge them as it reads them, before it is known whether a press among them begins a line. A circle drawn while
the app is busy would then arrive as a chord. So Qt's merging is switched off for good, and is done here instead.
"""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer


class MoveMerger(QObject):
    """Of the moves in one pass of the event loop, it makes the first at once and the last afterwards."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents, False)
        self._waiting: Callable[[], None] | None = None
        self._pass = QTimer(self, singleShot=True, interval=0)
        self._pass.timeout.connect(self.flush)

    def add(self, move: Callable[[], None]) -> None:
        if self._pass.isActive():
            self._waiting = move
        else:
            self._pass.start()
            move()

    def flush(self) -> None:
        """Makes the move that is waiting, if there is one."""
        move, self._waiting = self._waiting, None
        if move:
            move()
