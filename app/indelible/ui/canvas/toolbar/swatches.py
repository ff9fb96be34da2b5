"""Buttons that show what they will draw."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QPainter, QPaintEvent, QPen, QPolygonF

from indelible.render.fonts import SANS, font
from indelible.ui.canvas.input.crosshair import ARROWS, next_toward
from indelible.ui.canvas.toolbar.specimens import Specimen
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.widgets.controls import TARGET, Focusable, paint_panel, set_tip
from indelible.ui.widgets.theme import colours, paint_icon
from indelible.world.stroke import Ink


class ChoiceButton(Focusable):
    """A button that is one of several. The arrow keys lead to its neighbours."""

    def __init__(self, name: str, on_press: Callable[[], object], tip: str = "") -> None:
        super().__init__(name, on_press)
        self.setCheckable(True)
        self.setFixedSize(TARGET + 4, TARGET)
        set_tip(self, tip or name)

    def nextCheckState(self) -> None:
        """Does nothing: the tools say which is chosen, and a click only asks."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ARROWS or not (parent := self.parentWidget()):
            super().keyPressEvent(event)
            return
        others = [other for other in parent.findChildren(Focusable) if other.isVisible() and other is not self]
        places = [(index, _centre(other)) for index, other in enumerate(others)]
        if (found := next_toward(_centre(self), ARROWS[Qt.Key(event.key())], places, 0)) is not None:
            others[found].setFocus(Qt.FocusReason.TabFocusReason)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.35)
            paint_panel(painter, QRectF(self.rect()), colours().hover if self.underMouse() else "")
            self._paint(painter, QRectF(self.rect()))
            self.paint_focus(painter)

    def _paint(self, painter: QPainter, rect: QRectF) -> None:
        raise NotImplementedError


def _centre(button: Focusable) -> tuple[float, float]:
    centre = button.geometry().center()
    return centre.x(), centre.y()


def _paint_corner(painter: QPainter, rect: QRectF, colour: str) -> None:
    """Paints the sign that a button opens a fly-out."""
    corner = rect.bottomRight() - QPointF(4, 4)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([corner, corner - QPointF(6, 0), corner - QPointF(0, 6)]))


class ToolButton(ChoiceButton):
    def __init__(self, name: str, on_press: Callable[[], object], tip: str, icon: str, opens: bool) -> None:
        super().__init__(name, on_press, tip)
        self._icon, self._opens = icon, opens

    def _paint(self, painter: QPainter, rect: QRectF) -> None:
        c = colours()
        ink = c.on_gold if self.isChecked() else c.text
        paint_panel(painter, rect, c.gold if self.isChecked() else "")
        paint_icon(painter, rect.adjusted(8, 8, -8, -8), self._icon, ink)
        if self._opens:
            _paint_corner(painter, rect, ink)


class InkButton(ChoiceButton):
    def __init__(self, ink: Ink, on_press: Callable[[], object], swatches: SwatchCache) -> None:
        super().__init__("Plain ink" if ink == "ink" else f"{ink.capitalize()} ink", on_press)
        self.ink, self._swatches = ink, swatches

    def _paint(self, painter: QPainter, rect: QRectF) -> None:
        c, palette = colours(), self._swatches.style.palette
        painter.setPen(QPen(QColor(c.muted), 1))
        painter.setBrush(QColor(palette.ink(self.ink)))
        painter.drawEllipse(rect.center(), 13, 13)
        if self.isChecked():
            painter.setPen(QPen(QColor(c.accent), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(rect.center(), 17, 17)
            paint_icon(painter, rect.adjusted(12, 12, -12, -12), "check-bold", palette.background)


class InkSample(ChoiceButton):
    """A swatch that the map's own painter draws. `badge` is an icon for its corner."""

    def __init__(
        self,
        name: str,
        on_press: Callable[[], object],
        specimen: Callable[[], Specimen],
        swatches: SwatchCache,
        *,
        tip: str = "",
        captioned: bool = True,
        opens: bool = False,
        badge: str = "",
    ) -> None:
        super().__init__(name, on_press, tip)
        self._specimen, self._swatches = specimen, swatches
        self._captioned, self._opens, self._badge = captioned, opens, badge
        self._waiting = False
        swatches.ready.connect(self._ask_again)

    def _ask_again(self) -> None:
        if self._waiting:
            self.update()

    def _paint(self, painter: QPainter, rect: QRectF) -> None:
        c, palette = colours(), self._swatches.style.palette
        tile = rect.adjusted(4, 4, -4, -24 if self._captioned else -4)
        if self.isChecked():
            paint_panel(painter, rect, c.gold)
        paint_panel(painter, tile, palette.background, c.hover, 7, 1)
        inner = tile.adjusted(2, 2, -2, -2)
        picture = self._swatches.picture(*self._specimen(), inner.size(), self.devicePixelRatioF())
        self._waiting = picture is None
        if picture:
            painter.drawImage(inner.topLeft(), picture)
        if self._badge:
            corner = QRectF(tile.left() + 2, tile.top() + 2, 20, 20)
            paint_panel(painter, corner, c.frame, radius=10)
            paint_icon(painter, corner.adjusted(3, 3, -3, -3), self._badge, c.text)
        if self._opens:
            _paint_corner(painter, tile, palette.ink("ink"))
        if self._captioned:
            for size in 14, 13, 12, 11:
                face = font(SANS, size, bold=self.isChecked())
                if QFontMetricsF(face).horizontalAdvance(self.label) <= self.width() - 6:
                    break
            painter.setFont(face)
            painter.setPen(QColor(c.on_gold if self.isChecked() else c.text))
            words = painter.fontMetrics().elidedText(self.label, Qt.TextElideMode.ElideRight, self.width() - 6)
            painter.drawText(QRectF(0, tile.bottom(), rect.width(), 23), Qt.AlignmentFlag.AlignCenter, words)
