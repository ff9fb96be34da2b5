"""The map as a finished picture: its ink, its dice and every name."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from indelible.refusal import require
from indelible.render.fonts import start_headless
from indelible.render.names import lay_out
from indelible.render.painter import MapPainter
from indelible.world.scene import Scene
from indelible.world.stroke import Box


def map_image(scene: Scene, width: int, *, area: Box | None = None, names: bool = True, paper: bool = True) -> QImage:
    """`area`, or the whole sheet, drawn `width` pixels wide. Where there is no paper it is transparent."""
    start_headless()
    area = area or scene.sheet
    require(width > 0 and area.width > 0 and area.height > 0, "A picture must be at least one pixel wide and high.")
    scale = width / area.width
    height = max(round(area.height * scale), 1)
    sheet = scene.sheet
    covered = (
        sheet.left <= area.left and sheet.top <= area.top and area.right <= sheet.right and area.bottom <= sheet.bottom
    )
    opaque = paper and covered
    image = QImage(width, height, QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied)
    require(not image.isNull(), f"There is not enough memory for a picture of {width:,} by {height:,} pixels.")
    if not opaque:
        image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-area.left, -area.top)
        paint_still(painter, MapPainter(scene), area, scale, names, paper)
    return image


def paint_still(
    painter: QPainter, map_painter: MapPainter, area: Box, scale: float, names: bool = True, paper: bool = True
) -> None:
    """`painter` is in map units, at `scale` pixels to each."""
    map_painter.paint(painter, area, paper=paper)
    lay_out(map_painter.scene, scale, names=names, every=True, area=area).paint(painter, area)
