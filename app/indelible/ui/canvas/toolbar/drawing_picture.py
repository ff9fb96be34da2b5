"""A small picture of one drawing, for a list in which its name may say nothing."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from indelible.ui.canvas.toolbar.specimens import drawing_specimen
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.widgets.controls import paint_panel
from indelible.world.stroke import Stroke


def paint_drawing(strokes: tuple[Stroke, ...], swatches: SwatchCache, painter: QPainter, rect: QRectF) -> None:
    """Only its paper, if this frame has no time left. Paint again when `swatches` is ready."""
    paint_panel(painter, rect, swatches.style.palette.background, radius=5)
    if picture := swatches.picture(*drawing_specimen(strokes), rect.size(), painter.device().devicePixelRatioF()):
        painter.drawImage(rect.topLeft(), picture)
