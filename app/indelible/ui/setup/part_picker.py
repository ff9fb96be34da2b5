"""A picture of the whole map, on which the table chooses a part: by clicking a place, or dragging a rectangle."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QAccessible, QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from indelible.drawing.closer.framing import framed
from indelible.ui.widgets.theme import colours
from indelible.world.stroke import Box

# A press that moves by fewer pixels than this is a click.
CLICK = 8
_ARROWS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1j, Qt.Key.Key_Down: 1j}
_SIZES = {Qt.Key.Key_Plus: 1.2, Qt.Key.Key_Equal: 1.2, Qt.Key.Key_Minus: 1 / 1.2}


class PartPicker(QWidget):
    accessible_role = QAccessible.Role.Canvas
    # A point of the map.
    clicked = Signal(float, float)
    # `area` was dragged out, or moved by a key.
    chosen = Signal()

    def __init__(self, sheet: Box, area: Box) -> None:
        super().__init__()
        self.sheet, self.area, self._picture = sheet, area, QImage()
        self._pressed: QPointF | None = None
        self._dragged = False
        self.setAccessibleName("The map. The arrows move the chosen part, and plus and minus size it")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_picture(self, picture: QImage) -> None:
        self._picture = picture
        self.update()

    def show_area(self, area: Box) -> None:
        self.area = framed(area, self.sheet)
        self.update()

    @property
    def _scale(self) -> float:
        return min(self.width() / self.sheet.width, self.height() / self.sheet.height)

    def to_widget(self, x: float, y: float) -> QPointF:
        return QRectF(self.rect()).center() + (QPointF(x, y) - QPointF(*self.sheet.centre)) * self._scale

    def _to_map(self, at: QPointF) -> QPointF:
        return QPointF(*self.sheet.centre) + (at - QRectF(self.rect()).center()) / self._scale

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._dragged = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None and (
            self._dragged or (event.position() - self._pressed).manhattanLength() > CLICK
        ):
            self._dragged = True
            box = QRectF(self._to_map(self._pressed), self._to_map(event.position())).normalized()
            self.show_area(Box(box.left(), box.top(), box.right(), box.bottom()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if self._dragged:
            self.chosen.emit()
        elif pressed is not None:
            self.clicked.emit(self._to_map(pressed).x(), self._to_map(pressed).y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key not in _ARROWS and key not in _SIZES:
            event.ignore()
            return
        middle = complex(*self.area.centre) + _ARROWS.get(key, 0) * self.area.height / 6
        half = self.area.width * _SIZES.get(key, 1) / 2
        self.show_area(Box(middle.real - half, middle.imag, middle.real + half, middle.imag))
        self.chosen.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        sheet, area = (QRectF(self.to_widget(*box[:2]), self.to_widget(*box[2:])) for box in (self.sheet, self.area))
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(sheet, QColor(colours().raised))
            painter.drawImage(sheet, self._picture)
            outside = QPainterPath()
            outside.addRect(sheet)
            outside.addRect(area)
            painter.fillPath(outside, QColor(0, 0, 0, 70))
            painter.setPen(QPen(QColor(colours().gold), 5 if self.hasFocus() else 3))
            painter.drawRect(area)
