"""What moves over the still layer: the tip of the line, a stamp or wet ink being dragged, the pointer and pulses."""

import math
from itertools import pairwise

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QRadialGradient, QRegion, QTransform

from indelible.render.painter import paint_strokes, stroke_extent
from indelible.ui.canvas.painting.tile import Tile
from indelible.ui.canvas.smoothing import PressurePoint
from indelible.ui.canvas.state import PULSE_SECONDS, TRAIL_SECONDS, CanvasState, Pulse
from indelible.ui.canvas.view import View, as_rect, on_grid
from indelible.world.stroke import Stroke

GOLD = "#e3ab3d"
EMBER = "#f0502a"
# In points: the radius of the pin on a spot that is being named.
SPOT = 7
MOST_LIFTED_PIXELS = 1_000_000


def tinted(colour: str, opacity: float) -> QColor:
    tint = QColor(colour)
    tint.setAlphaF(min(max(opacity, 0), 1))
    return tint


def around(rect: QRectF, margin: float = 2) -> QRect:
    return rect.adjusted(-margin, -margin, margin, margin).toAlignedRect()


class Overlay:
    def __init__(self, state: CanvasState) -> None:
        self._state = state
        self._tip: list[PressurePoint] = []
        # What is being dragged, as a picture, so that dragging a forest costs no more than dragging a dot.
        self._lifted: Tile | None = None
        self._move = QTransform()

    def catch_up(self, view: View) -> QRegion:
        """Returns the part of the widget that it now covers."""
        state, region = self._state, QRegion()
        if line := state.line:
            self._tip = line.path.settled[-1:] + line.path.tip
            region += around(view.rect_of(line.extent(self._tip)))
        if state.stamp and not state.stamp_move:
            region += around(view.rect_of(stroke_extent(state.stamp)))
        strokes, move = (state.wet, state.wet_move) if state.wet_move else (state.stamp, state.stamp_move)
        if strokes and move:
            self._lifted, self._move = self._lifted or self._lift(view, strokes), QTransform(*move)
            region += around((self._move * view.from_map).mapRect(as_rect(self._lifted.box)))
        else:
            self._lifted = None
        if places := [
            *(point[:2] for point in state.trail),
            *([state.pointer] if state.pointer else []),
        ]:
            reach = QPolygonF([view.to_widget(*place) for place in places]).boundingRect()
            region += around(reach, _glow(view) + 2)
        if state.spot:
            region += around(QRectF(at := view.to_widget(*state.spot), at), SPOT + 3)
        for pulse in state.pulses:
            centre, _, widest = _rings(pulse, view)
            region += around(QRectF(centre, centre), widest + _glow(view))
        return region

    def _lift(self, view: View, strokes: tuple[Stroke, ...]) -> Tile:
        box = stroke_extent(strokes)
        density = min(view.density, math.sqrt(MOST_LIFTED_PIXELS / max(box.width * box.height, 1)))
        tile = Tile(on_grid(box, density), density)
        tile.pixels.fill(Qt.GlobalColor.transparent)
        with tile.on_map() as painter:
            paint_strokes(painter, strokes, self._state.style, glow=True)
        return tile

    def paint(self, painter: QPainter, view: View) -> None:
        state = self._state
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.save()
        painter.setTransform(view.from_map)
        painter.setClipRect(as_rect(state.scene.sheet))
        if state.line and self._tip:
            state.line.paint(painter, self._tip)
        if state.stamp and not state.stamp_move:
            paint_strokes(painter, state.stamp, state.style, glow=True)
        if self._lifted:
            painter.setTransform(self._move, combine=True)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self._lifted.draw(painter, 1)
        painter.restore()
        if state.spot:
            painter.setPen(QPen(QColor("#2b2118"), 1.5))
            painter.setBrush(QColor(GOLD))
            painter.drawEllipse(view.to_widget(*state.spot), SPOT, SPOT)
        for pulse in state.pulses:
            self._paint_pulse(painter, view, pulse)
        if state.pointer or state.trail:
            self._paint_pointer(painter, view)

    def _paint_pulse(self, painter: QPainter, view: View, pulse: Pulse) -> None:
        centre, least, widest = _rings(pulse, view)
        age = (self._state.now - pulse.born) / PULSE_SECONDS
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for share in [0.2] if self._state.reduced_motion else [age * 1.6 - ring * 0.3 for ring in range(3)]:
            if 0 <= share <= 1:
                radius = least + (widest - least) * (1 - (1 - share) ** 2)
                painter.setPen(QPen(tinted(GOLD, 1.3 * (1 - share)), _glow(view) * 0.28 * (1.2 - share)))
                painter.drawEllipse(centre, radius, radius)

    def _paint_pointer(self, painter: QPainter, view: View) -> None:
        state, glow = self._state, _glow(view)
        for start, end in pairwise(state.trail):
            life = max(1 - (state.now - end.born) / TRAIL_SECONDS, 0.01)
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
