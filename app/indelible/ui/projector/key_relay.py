"""Wayland gives a new window the keyboard even if it asks not to have it, so the projector hands each key back."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget


class KeyRelay(QObject):
    def __init__(self, projector: QWidget, laptop: QWidget) -> None:
        super().__init__(projector)
        self._laptop = laptop
        projector.addActions([action for action in laptop.findChildren(QAction) if action.shortcuts()])
        projector.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        QApplication.sendEvent(self._laptop.focusWidget() or self._laptop, event)
        return True
