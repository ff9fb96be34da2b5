"""Where the preview stands, and the bar that shows how far an export has got."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAccessible, QBrush, QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from indelible.render.fonts import SANS, font
from indelible.ui.widgets.controls import paint_panel
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.typeset import TextBlock

_INSET, _SQUARE = 14, 8


class PreviewPane(QWidget):
    accessible_role = QAccessible.Role.Graphic

    def __init__(self) -> None:
        super().__init__()
        self.picture = QImage()
        self._chequered = False
        self._instead = ""
        self.setAccessibleName("Preview")
        self.setMinimumSize(260, 200)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_picture(self, picture: QImage, chequered: bool) -> None:
        self.picture, self._chequered = picture, chequered
        self.update()

    def show_words(self, words: str) -> None:
        self.picture, self._instead = QImage(), words
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        with QPainter(self) as painter:
            paint_panel(painter, QRectF(self.rect()), c.raised, radius=12)
            if self.picture.isNull():
                words = TextBlock(self._instead, font(SANS, 16), self.width() - 60, True)
                words.paint(painter, 30, (self.height() - words.height) / 2, c.muted)
                return
            ratio = self.devicePixelRatioF()
            room = (self.size() - QSize(2 * _INSET, 2 * _INSET)) * ratio
            fitted = self.picture.scaled(
                room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
            fitted.setDevicePixelRatio(ratio)
            place = QRectF(0, 0, fitted.width() / ratio, fitted.height() / ratio)
            place.moveTo((self.width() - place.width()) // 2, (self.height() - place.height()) // 2)
            if self._chequered:
                painter.fillRect(place, QBrush(_chequer()))
            painter.drawImage(place.topLeft(), fitted)


def _chequer() -> QImage:
    tile = QImage(2, 2, QImage.Format.Format_RGB32)
    tile.fill(QColor("#dcdcdc"))
    for corner in (0, 1):
        tile.setPixelColor(corner, corner, QColor("#c2c2c2"))
    return tile.scaled(2 * _SQUARE, 2 * _SQUARE)


class ProgressBar(QWidget):
    accessible_role = QAccessible.Role.ProgressBar

    def __init__(self) -> None:
        super().__init__()
        self.done = 0.0
        self.setAccessibleName("Progress")
        self.setFixedHeight(8)

    def set_done(self, done: float) -> None:
        self.done = done
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_panel(painter, QRectF(self.rect()), colours().hover, radius=4)
            paint_panel(painter, QRectF(0, 0, max(self.done * self.width(), 8), 8), colours().gold, radius=4)
