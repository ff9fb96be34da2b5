"""The few things that get the whole screen."""

from PySide6.QtCore import QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QAccessible, QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QRadialGradient
from PySide6.QtWidgets import QWidget

from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.widgets.card_face import Announcement
from indelible.ui.widgets.theme import DARK, mood_look, paint_icon
from indelible.ui.widgets.typeset import TextBlock, fitted

FADE_MILLISECONDS = 500


def paint_moment(painter: QPainter, rect: QRectF, moment: Announcement, footnote: str = "") -> None:
    deep, light, symbol = mood_look(moment.mood)
    unit, width = rect.height() / 1080, rect.width() * 0.74
    glow = QRadialGradient(rect.center(), rect.width() * 0.6)
    glow.setColorAt(0, QColor(deep).darker(170))
    glow.setColorAt(1, QColor("#0f0e10"))
    painter.fillRect(rect, glow)
    title = TextBlock(moment.title, font(SERIF, 96 * unit), width, centred=True)
    words = fitted(moment.words, font(SERIF, 54 * unit, italic=True), width, 480 * unit, 14, centred=True)
    top = (rect.height() - 150 * unit - title.height - words.height) / 2 - 30 * unit
    left = (rect.width() - width) / 2
    paint_icon(painter, QRectF(rect.center().x() - 55 * unit, top, 110 * unit, 110 * unit), symbol, light)
    title.paint(painter, left, top + 130 * unit, DARK.text)
    words.paint(painter, left, top + 160 * unit + title.height, DARK.text)
    TextBlock(footnote, font(SANS, 15), width, centred=True).paint(painter, left, rect.height() - 50, DARK.muted)


class AnnouncementOverlay(QWidget):
    """It stays until a key or a click."""

    accessible_role = QAccessible.Role.StaticText
    changed = Signal()

    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self.moment: Announcement | None = None
        self._fade = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._fade.valueChanged.connect(self._step)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.hide()

    def play(self, moment: Announcement, still: bool) -> None:
        self.moment = moment
        self.setAccessibleName(f"{moment.title}. {moment.words}")
        self._fade.setDuration(0 if still else FADE_MILLISECONDS)
        self._fade.start()
        self.show()
        self.raise_()
        self.setFocus()
        self.changed.emit()

    def skip(self) -> None:
        if self.moment:
            self.moment = None
            self.hide()
            self.changed.emit()

    def _step(self) -> None:
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.skip()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second half of a double click on Draw must not skip it."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.skip()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.moment:
            with QPainter(self) as painter:
                painter.setOpacity(self._fade.currentValue())
                paint_moment(painter, QRectF(self.rect()), self.moment, "Click or press any key to go on")
