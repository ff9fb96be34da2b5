"""Paints the newest step of a line before it is smoothed, to cut the pen's latency.

Finding the widget under a move, and then smoothing it into the line, takes as long again as showing it. So each move is
seen as it reaches the window, and shown at once as a straight step. It then goes on its usual way, and the true line
takes that step's place.
"""

from PySide6.QtCore import QEvent, QLineF, QObject, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QSinglePointEvent

from indelible.ui.canvas.live_line import LiveLine
from indelible.ui.canvas.map_widget import MapWidget
from indelible.ui.canvas.smoothing import Device, Sample
from indelible.ui.canvas.view import around

MOVES: dict[Device, QEvent.Type] = {"mouse": QEvent.Type.MouseMove, "stylus": QEvent.Type.TabletMove}


class InkPreview(QObject):
    """An event filter on the window, installed for the length of one line."""

    def __init__(self, surface: MapWidget, line: LiveLine, start: Sample) -> None:
        super().__init__(surface)
        self._surface, self._move = surface, MOVES.get(start.device)
        self._window = surface.window().windowHandle()
        self._corner = QPointF(surface.mapTo(surface.window(), QPoint()))
        self._paper = surface.view.rect_of(surface.state.scene.sheet).toRect() & surface.rect()
        # As fine as a brisk line, so that the true one swells it and is not seen to shrink.
        width = line.narrow_width * surface.view.scale
        self._pen, self._reach = QPen(line.colour, width, c=Qt.PenCapStyle.RoundCap), width / 2 + 1
        self._step = QLineF(start.at, start.at)
        self._showing: QRect | None = None
        for watched in filter(None, (self._window, surface)):
            watched.installEventFilter(self)

    def end(self) -> None:
        self._move = None
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._window:
            if isinstance(event, QSinglePointEvent) and event.type() == self._move:
                self._show(self._step.p2(), event.position() - self._corner)
        elif self._showing and isinstance(event, QPaintEvent) and event.rect() == self._showing:
            # The newest filter is asked first, so this paint is spared all the others.
            with QPainter(self._surface) as painter:
                self._surface.layer.paint(painter, self._showing)
                painter.setPen(self._pen)
                painter.drawLine(self._step)
            return True
        return False

    def _show(self, start: QPointF, end: QPointF) -> None:
        self._step = QLineF(start, end)
        self._showing = rect = around(QRectF(start, end).normalized(), self._reach) & self._paper
        self._surface.repaint(rect)
        self._showing = None
        self._surface.update(rect)
