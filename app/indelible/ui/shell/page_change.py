"""Prepares the window's next page between events, while the present one stays in sight."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from indelible.export.progress import Work
from indelible.ui.exporting.runner import Runner
from indelible.ui.widgets.layouts import discard

# Steps that prepare a page, and return the call that shows it.
Preparation = Work[Callable[[], object]]


class PageChange(QObject):
    """Keys that are typed meanwhile are meant for the new page, and wait for it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._keys: list[QKeyEvent] = []
        self._runner = Runner(self)
        self._runner.finished.connect(self._finish)
        self._runner.refused.connect(self.cancel)

    @property
    def busy(self) -> bool:
        return self._runner.busy

    def start(self, preparation: Preparation) -> None:
        """In place of any change that is under way."""
        self._runner.start(preparation)
        if handle := self._window.windowHandle():
            handle.installEventFilter(self)

    def cancel(self) -> None:
        self._runner.cancel()
        self._keys = []
        if handle := self._window.windowHandle():
            handle.removeEventFilter(self)

    def _finish(self, show: Callable[[], object]) -> None:
        keys = self._keys
        self.cancel()
        show()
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


@contextmanager
def discarded_on_failure(page: QWidget) -> Iterator[None]:
    """For steps that hold a page which has no parent yet. Being cancelled counts as failing."""
    try:
        yield
    except BaseException:
        discard(page)
        raise


def laid_out(page: QWidget, like: QWidget | None) -> Work[None]:
    """Lays a new page out, at the size of the one that it is `like`."""
    with discarded_on_failure(page):
        yield 0
        if like:
            page.resize(like.size())
        page.ensurePolished()
        if layout := page.layout():
            layout.activate()
        yield 0
