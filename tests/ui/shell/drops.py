from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.ui.hand import LEFT, PLAIN, settle


def holding(thing):
    """A file or an image, as another program hands it over."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(thing))]) if isinstance(thing, Path) else data.setImageData(thing)
    return data


def drop(hand, thing):
    data, at, copy = holding(thing), QPointF(300, 300), Qt.DropAction.CopyAction
    try:
        entering = QDragEnterEvent(at, copy, data, LEFT, PLAIN)
    except TypeError:
        # Older releases of Qt take only whole pixels, which newer ones deprecate.
        entering = QDragEnterEvent(at.toPoint(), copy, data, LEFT, PLAIN)
    QApplication.sendEvent(hand.window, entering)
    QApplication.sendEvent(hand.window, QDropEvent(at, copy, data, LEFT, PLAIN))
    settle()
