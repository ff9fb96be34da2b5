"""Moving, sizing and turning wet ink by the handles of a frame around it."""

import math
from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTransform

from indelible.ui.canvas.input.drag import Drag
from indelible.ui.canvas.input.gestures import distance
from indelible.ui.canvas.painting.colours import DARK, GOLD
from indelible.ui.canvas.smoothing import Sample
from indelible.ui.canvas.state import CanvasState
from indelible.ui.canvas.view import View, around, as_rect
from indelible.ui.widgets.theme import paint_icon
from indelible.world.stroke import STILL, Box, Matrix, Stroke, bounds

Grip = Literal["move", "size", "turn"]

# In points. A handle is drawn small, but is caught from REACH away.
PADDING, HANDLE, REACH, STALK, LEAST_FRAME = 12, 7, 20, 34, 56
# In map units: the smallest that a drawing can be made.
SMALLEST = 36
# A turn within this many degrees of a right angle is one.
SQUARE = 4


def arranged(
    box: Box,
    sheet: Box,
    by: tuple[float, float] = (0, 0),
    size: float = 1,
    degrees: float = 0,
    about: QPointF | None = None,
) -> Matrix:
    """The move that was asked for, held to a size that can be seen and to a centre that is on the paper."""
    side = max(box.width, box.height, 1)
    size = min(max(size, min(SMALLEST / side, 1)), max(max(sheet.width, sheet.height) / side, 1))
    x, y = box.centre if about is None else (about.x(), about.y())
    move = QTransform().translate(x + by[0], y + by[1]).rotate(degrees).scale(size, size).translate(-x, -y)
    centre = move.map(QPointF(*box.centre))
    across = min(max(centre.x(), sheet.left), sheet.right) - centre.x()
    down = min(max(centre.y(), sheet.top), sheet.bottom) - centre.y()
    return move.m11(), move.m12(), move.m21(), move.m22(), move.dx() + across, move.dy() + down


class HandleFrame:
    """The frame and handles around the wet ink, in the widget's points."""

    def __init__(self, wet: tuple[Stroke, ...], view: View, move: Matrix | None = None) -> None:
        self.box = bounds(wet)
        rect = view.rect_of(self.box)
        wider, taller = (max(PADDING, (LEAST_FRAME - side) / 2) for side in (rect.width(), rect.height()))
        rect.adjust(-wider, -taller, wider, taller)
        # Handles stay in sight, even when the drawing runs off the screen.
        seen = rect & QRectF(0, 0, view.width, view.height).adjusted(HANDLE + 2, HANDLE + 2, -HANDLE - 2, -HANDLE - 2)
        self.rect = rect = rect if seen.isEmpty() else seen
        moved = view.from_map.inverted()[0] * QTransform(*(move or STILL)) * view.from_map
        self._corners = [
            moved.map(at) for at in (rect.topLeft(), rect.topRight(), rect.bottomRight(), rect.bottomLeft())
        ]
        root = QPointF(rect.center().x(), rect.top())
        self._root = moved.map(root)
        self._knob = moved.map(root + QPointF(0, -STALK if rect.top() > STALK + REACH else STALK))

    @property
    def bounds(self) -> QRect:
        return around(QPolygonF([*self._corners, self._knob]).boundingRect(), REACH)

    def grip(self, at: QPointF) -> Grip | None:
        if distance(at, self._knob) <= REACH:
            return "turn"
        # The corners of a small frame would otherwise leave little of its inside to drag it by.
        small = min(self.rect.width(), self.rect.height()) < 4 * REACH
        reach = HANDLE + 3 if small and self.rect.contains(at) else REACH
        if any(distance(at, corner) <= reach for corner in self._corners):
            return "size"
        return "move" if self.rect.contains(at) else None

    def paint(self, painter: QPainter) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for pen in (QPen(QColor(GOLD), 2), QPen(QColor(DARK), 1, Qt.PenStyle.DashLine)):
            painter.setPen(pen)
            painter.drawPolygon(QPolygonF(self._corners))
            painter.drawLine(self._root, self._knob)
        painter.setPen(QPen(QColor(DARK), 1.5))
        painter.setBrush(QColor(GOLD))
        for corner in self._corners:
            painter.drawEllipse(corner, HANDLE, HANDLE)
        painter.drawEllipse(self._knob, 12, 12)
        paint_icon(painter, QRectF(self._knob, self._knob).adjusted(-9, -9, 9, 9), "rotate-right", DARK)


class ArrangeDrag(Drag):
    def __init__(
        self, start: Sample, view: View, state: CanvasState, grip: Grip, done: Callable[[Matrix], None]
    ) -> None:
        super().__init__(start)
        self._state, self._grip, self._done = state, grip, done
        self._box, self._from, self._matrix = bounds(state.wet), QPointF(*view.to_map(start.at)), STILL
        self._pivot = as_rect(self._box).center()
        if grip == "size":
            # The corner across from the handle stays where it is.
            box, pivot = self._box, self._pivot
            x = box.left if self._from.x() > pivot.x() else box.right
            self._pivot = QPointF(x, box.top if self._from.y() > pivot.y() else box.bottom)

    def _move(self, sample: Sample, view: View) -> None:
        if not self.has_moved:
            return
        was, now = self._from - self._pivot, QPointF(*view.to_map(sample.at)) - self._pivot
        box, sheet = self._box, self._state.scene.sheet
        if self._grip == "move":
            self._matrix = arranged(box, sheet, by=(now.x() - was.x(), now.y() - was.y()))
        elif self._grip == "size":
            size = QPointF.dotProduct(now, was) / max(QPointF.dotProduct(was, was), 1e-6)
            self._matrix = arranged(box, sheet, size=size, about=self._pivot)
        else:
            degrees = math.degrees(math.atan2(now.y(), now.x()) - math.atan2(was.y(), was.x()))
            off_square = math.remainder(degrees, 90)
            self._matrix = arranged(box, sheet, degrees=degrees - off_square if abs(off_square) < SQUARE else degrees)
        self._state.wet_move = self._matrix

    def finish(self) -> tuple[Stroke, ...]:
        if self._matrix != STILL:
            self._done(self._matrix)
        return ()
