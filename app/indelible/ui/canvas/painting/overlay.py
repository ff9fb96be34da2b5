"""What moves over the picture of the map: the tip of the line, pins, outlines, spotlights, the pointer and pulses."""

from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QRadialGradient, QRegion

from indelible.ui.canvas.painting.colours import DARK, EMBER, GOLD, tinted
from indelible.ui.canvas.smoothing import PressurePoint
from indelible.ui.canvas.state import PULSE_SECONDS, TRAIL_SECONDS, CanvasState, Pulse
from indelible.ui.canvas.view import View, around

# In points: the radius of the pin on a spot that is being named.
SPOT = 7
# In points: how far an outline stands off its ink.
OUTLINE = 12
# How dark the map is outside the spotlights.
SHADE = 0.34


class Overlay:
    def __init__(self, state: CanvasState) -> None:
        self._state = state
        self._tip: list[PressurePoint] = []

    def catch_up(self, view: View) -> QRegion:
        """Takes in the state, and returns the part of the widget that it now covers."""
        state, region = self._state, QRegion()
        if state.spotlit:
            region += around(view.rect_of(state.scene.sheet))
        if line := state.line:
            self._tip = line.path.settled[-1:] + line.path.tip
            region += around(view.rect_of(line.extent(self._tip)))
        if places := [
            *(point[:2] for point in state.trail),
            *([state.pointer] if state.pointer else []),
        ]:
            reach = QPolygonF([view.to_widget(*place) for place in places]).boundingRect()
            region += around(reach, _glow(view) + 2)
        if state.spot:
            region += around(QRectF(at := view.to_widget(*state.spot), at), SPOT + 3)
        if state.outlined:
            rect = view.rect_of(state.outlined)
            region += QRegion(around(rect, OUTLINE + 3)) - QRegion(rect.toRect())
        for pulse in state.pulses:
            centre, _, widest = _rings(pulse, view)
            region += around(QRectF(centre, centre), widest + _glow(view))
        return region

    def paint(self, painter: QPainter, view: View) -> None:
        state = self._state
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if state.spotlit:
            self._paint_spotlights(painter, view)
        if state.line and self._tip:
            with view.on_sheet(painter, state.scene.sheet):
                state.line.paint(painter, self._tip)
        if state.spot:
            painter.setPen(QPen(QColor(DARK), 1.5))
            painter.setBrush(QColor(GOLD))
            painter.drawEllipse(view.to_widget(*state.spot), SPOT, SPOT)
        if state.outlined and not state.wet_move:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for pen in QPen(QColor(GOLD), 4), QPen(QColor(DARK), 2, Qt.PenStyle.DashLine):
                painter.setPen(pen)
                painter.drawRoundedRect(
                    view.rect_of(state.outlined).adjusted(-OUTLINE, -OUTLINE, OUTLINE, OUTLINE), 9, 9
                )
        for pulse in state.pulses:
            self._paint_pulse(painter, view, pulse)
        if state.pointer or state.trail:
            self._paint_pointer(painter, view)

    def _paint_spotlights(self, painter: QPainter, view: View) -> None:
        sheet, lights, glow = QPainterPath(), QPainterPath(), _glow(view)
        sheet.addRect(view.rect_of(self._state.scene.sheet))
        lights.setFillRule(Qt.FillRule.WindingFill)
        for box in self._state.spotlit:
            # With room for its name.
            lights.addRoundedRect(view.rect_of(box).adjusted(-1.5 * glow, -glow, 1.5 * glow, glow), glow, glow)
        lights = lights.simplified() & sheet
        painter.fillPath(sheet - lights, tinted(DARK, SHADE))
        painter.save()
        painter.setClipPath(sheet)
        painter.strokePath(lights, QPen(QColor(GOLD), glow / 7))
        painter.restore()

    def _paint_pulse(self, painter: QPainter, view: View, pulse: Pulse) -> None:
        centre, least, widest = _rings(pulse, view)
        age = (self._state.now - pulse.time) / PULSE_SECONDS
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for share in [0.2] if self._state.reduced_motion else [age * 1.6 - ring * 0.3 for ring in range(3)]:
            if 0 <= share <= 1:
                radius = least + (widest - least) * (1 - (1 - share) ** 2)
                painter.setPen(QPen(tinted(GOLD, 1.3 * (1 - share)), _glow(view) * 0.28 * (1.2 - share)))
                painter.drawEllipse(centre, radius, radius)

    def _paint_pointer(self, painter: QPainter, view: View) -> None:
        state, glow = self._state, _glow(view)
        for start, end in pairwise(state.trail):
            life = max(1 - (state.now - end.time) / TRAIL_SECONDS, 0.01)
            painter.setPen(QPen(QColor(EMBER), glow * 0.3 * life, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            painter.drawLine(view.to_widget(start.x, start.y), view.to_widget(end.x, end.y))
        if state.pointer:
            at = view.to_widget(*state.pointer)
            light = QRadialGradient(at, glow)
            light.setStops(
                [(0.1, QColor("#fff6e0")), (0.3, QColor(EMBER)), (0.42, tinted(EMBER, 0.5)), (1, tinted(EMBER, 0))]
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(light)
            painter.drawEllipse(at, glow, glow)


def _glow(view: View) -> float:
    """The pointer's radius. It grows with the screen, so that it shows across a room."""
    return max(22, view.height / 32)


def _rings(pulse: Pulse, view: View) -> tuple[QPointF, float, float]:
    """A pulse's centre, and its first and last radius."""
    rect = view.rect_of(pulse.around)
    least = min(max(rect.width() / 2, rect.height() / 2, _glow(view)), 5 * _glow(view))
    return rect.center(), least, least + 2.5 * _glow(view)
