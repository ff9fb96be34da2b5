"""A new season crosses the map from west to east, or frost closes in from its edges, and the old picture gives way."""

from PySide6.QtCore import QEasingCurve, QObject, QRect, QVariantAnimation
from PySide6.QtGui import QPainter, QRegion

from indelible.render.brush import saved
from indelible.ui.canvas.painting.tile import Tile, rects

MILLISECONDS = 1_400
# The soft edge is this share of the picture's width, in so many strips.
EDGE, STRIPS = 0.3, 24


class Wipe(QVariantAnimation):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.old: Tile | None = None
        self._inward = False
        self.setStartValue(-EDGE)
        self.setEndValue(1.0)
        self.setDuration(MILLISECONDS)
        self.setEasingCurve(QEasingCurve.Type.InOutSine)
        self.finished.connect(self.end)

    def begin(self, old: Tile, inward: bool) -> None:
        self.end()
        self.old, self._inward = old, inward
        self.start()

    def end(self) -> None:
        self.stop()
        self.old = None

    def paint(self, painter: QPainter) -> None:
        """Paints what is left of the old picture, on its own grid."""
        if not (old := self.old):
            return
        front = float(self.currentValue())
        left = [self._part_left(old.pixels.rect(), front + EDGE * strip / STRIPS) for strip in range(STRIPS + 1)]
        with saved(painter):
            for strip, (outer, inner) in enumerate(zip(left, [*left[1:], QRect()], strict=True), 1):
                painter.setOpacity(strip / (STRIPS + 1))
                for part in rects(QRegion(outer).subtracted(QRegion(inner))):
                    painter.drawImage(old.rect.topLeft() + part.topLeft(), old.pixels, part)

    def _part_left(self, whole: QRect, gone: float) -> QRect:
        across, down = (round(side * min(max(gone, 0), 1)) for side in (whole.width(), whole.height()))
        if self._inward:
            return QRect(across // 2, down // 2, whole.width() - across, whole.height() - down)
        return QRect(across, 0, whole.width() - across, whole.height())
