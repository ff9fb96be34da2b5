"""Loads what the window's next page needs on the worker, while the present page stays in sight."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from indelible.ui.background import BackgroundTask, window_first
from indelible.worker import Priority

T = TypeVar("T")


class PageChange(QObject):
    """Keys that are typed meanwhile are meant for the new page, and wait for it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._keys: list[QKeyEvent] = []
        self._show: Callable[[Any], object] | None = None
        self._task = BackgroundTask(self, Priority.MAP)
        self._task.finished.connect(self._finish)
        self._task.refused.connect(self.cancel)

    @property
    def busy(self) -> bool:
        return self._task.busy

    def start(
        self, load: Callable[[], T], show: Callable[[T], object], release: Callable[[T], object] | None = None
    ) -> None:
        """Replaces any change that is under way. What `load` returns goes to `show`, or if cancelled to `release`."""
        self._show = show
        self._task.start(load, release)
        if handle := self._window.windowHandle():
            handle.installEventFilter(self)

    def cancel(self) -> None:
        self._task.cancel()
        self._keys, self._show = [], None
        if handle := self._window.windowHandle():
            handle.removeEventFilter(self)

    def _finish(self, loaded: object) -> None:
        keys, show = self._keys, self._show
        self.cancel()
        assert show
        window_first()
        show(loaded)
        for key in keys:
            if self.busy:
                self._keys.append(key)
            else:
                QCoreApplication.sendEvent(self._window.focusWidget() or self._window, key)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.ShortcutOverride:
            return False
        self._keys.append(event.clone())
        return True
