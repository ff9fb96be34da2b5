"""A new season crosses the map from west to east, and the old picture gives way before it."""

from PySide6.QtCore import QEasingCurve, QObject, QRect, QVariantAnimation
from PySide6.QtGui import QPainter

from indelible.render.brush import saved
from indelible.ui.canvas.painting.tile import Tile

MILLISECONDS = 1_400
# The soft edge is this share of the picture's width, in so many strips.
EDGE, STRIPS = 0.3, 24


class Wipe(QVariantAnimation):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.old: Tile | None = None
        self.setStartValue(-EDGE)
        self.setEndValue(1.0)
        self.setDuration(MILLISECONDS)
        self.setEasingCurve(QEasingCurve.Type.InOutSine)
        self.finished.connect(self.end)

    def begin(self, old: Tile) -> None:
        self.end()
        self.old = old
        self.start()

    def end(self) -> None:
        self.stop()
        self.old = None

    def paint(self, painter: QPainter) -> None:
        """Paints what is left of the old picture, on its own grid."""
        if not (old := self.old):
            return
        whole, front = old.pixels.rect(), float(self.currentValue())
        edges = [round(whole.width() * (front + EDGE * strip / STRIPS)) for strip in range(STRIPS + 1)]
        with saved(painter):
            for strip, (left, right) in enumerate(zip(edges, [*edges[1:], whole.width()], strict=True), 1):
                if not (part := QRect(left, 0, max(right - left, 0), whole.height()) & whole).isEmpty():
                    painter.setOpacity(strip / (STRIPS + 1))
                    painter.drawImage(old.rect.topLeft() + part.topLeft(), old.pixels, part)
