"""A small picture of one drawing, for a list in which its name may say nothing."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QPixmapCache

from indelible.drawing.style import MapStyle
from indelible.render.painter import paint_strokes
from indelible.ui.canvas.toolbar.specimens import drawing_specimen
from indelible.ui.widgets.controls import paint_panel
from indelible.world.palette import PAPERS
from indelible.world.stroke import Stroke


def paint_drawing(strokes: tuple[Stroke, ...], style: MapStyle, painter: QPainter, rect: QRectF) -> None:
    ratio = painter.device().devicePixelRatioF()
    key = f"drawing/{hash((strokes, style, rect.size().toTuple(), ratio))}"
    picture = QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = QPixmap((rect.size() * ratio).toSize())
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as small:
            _paint(small, QRectF(0, 0, rect.width(), rect.height()), strokes, style)
        QPixmapCache.insert(key, picture)
    painter.drawPixmap(rect.topLeft(), picture)


def _paint(painter: QPainter, rect: QRectF, strokes: tuple[Stroke, ...], style: MapStyle) -> None:
    shown, area = drawing_specimen(strokes)
    paint_panel(painter, rect, PAPERS[style.paper], radius=5)
    scale = min(rect.width() / area.width, rect.height() / area.height)
    painter.translate(rect.center())
    painter.scale(scale, scale)
    painter.translate(-area.centre[0], -area.centre[1])
    paint_strokes(painter, shown, style)
