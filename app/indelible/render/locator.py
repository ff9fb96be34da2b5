"""The small picture in a corner of a map, which shows where it lies in the wider world."""

from functools import lru_cache

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPen

from indelible.drawing.style import MapStyle
from indelible.render.brush import rect
from indelible.render.fills import solid_colour
from indelible.render.image_bytes import image_bytes
from indelible.world.marks import Locator
from indelible.world.scene import Scene
from indelible.world.stroke import Box

# The longer side of a locator's picture, in pixels.
SIDE = 900


def land_of(scene: Scene) -> Scene:
    """The scene to make a locator from. It has no stamps or fog, since a picture cannot take up a later veil."""
    marks = (replace(mark, strokes=tuple(s for s in mark.strokes if s.pen != "stamp")) for mark in scene.marks)
    return replace(scene, marks=tuple(mark for mark in marks if mark.fog is None), scatter=False, dice=())


def locator_of(picture: QImage, sheet: Box, area: Box) -> Locator:
    """Makes the locator that marks `area` on a `picture` of the whole sheet."""
    across = [(x - sheet.left) / sheet.width for x in (area.left, area.right)]
    down = [(y - sheet.top) / sheet.height for y in (area.top, area.bottom)]
    left, right, top, bottom = (min(max(share, 0.0), 1.0) for share in across + down)
    return Locator(image_bytes(picture, "JPEG", 85), sheet.width / sheet.height, (left, top, right, bottom))


@lru_cache(2)
def _decoded(data: bytes) -> QImage:
    """Decodes a locator's picture. It is null unless it is a JPEG of a sane size, since files come from anyone."""
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer, b"JPEG")
    return reader.read() if 0 < max(reader.size().width(), reader.size().height()) <= 2 * SIDE else QImage()


def paint_locator(painter: QPainter, box: Box, locator: Locator, style: MapStyle) -> None:
    """Paints a locator's picture in a frame, with a box round the part that this map shows."""
    line, marker = max(box.width, box.height) / 150, style.paint("locator_box")
    panel, ink = (solid_colour(style.paint(role), style.paper) for role in ("panel", "panel_ink"))
    inner = box.grown(-3 * line)
    painter.fillRect(rect(box), panel)
    painter.drawImage(rect(inner), _decoded(locator.picture))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for frame, width in ((box, line), (inner, line / 2)):
        painter.setPen(QPen(ink, width, j=Qt.PenJoinStyle.MiterJoin))
        painter.drawRect(rect(frame))
    left, top, right, bottom = locator.part
    part = QRectF(
        inner.left + left * inner.width,
        inner.top + top * inner.height,
        (right - left) * inner.width,
        (bottom - top) * inner.height,
    )
    for colour, width in ((panel, 3.2 * line), (solid_colour(marker, style.paper), 2 * marker.weight * line)):
        painter.setPen(QPen(colour, width, j=Qt.PenJoinStyle.MiterJoin))
        painter.drawRect(part)
