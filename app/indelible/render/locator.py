"""The small picture in a corner of a map, which shows where it lies in the wider world."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPaintEngine, QPainter, QPen

from indelible.drawing.style import MapStyle
from indelible.render.brush import rect
from indelible.render.fills import solid_colour
from indelible.render.image_bytes import image_bytes
from indelible.render.painter import MapPainter
from indelible.world.marks import Locator, Mark
from indelible.world.palette import Palette
from indelible.world.scene import Scene
from indelible.world.stroke import Box

# The longer side of a locator's picture, in pixels.
SIDE = 900


def photo_of(scene: Scene) -> bytes:
    """A small JPEG of the sheet with its photo and no ink. Empty if it has no photo."""
    if scene.picture is None:
        return b""
    return image_bytes(_painted(Scene(scene.sheet, scene.paper, scene.picture), QImage()), "JPEG", 85)


@lru_cache(2)
def _picture_of(locator: Locator, palette: Palette) -> QImage:
    under = _decoded(locator.picture) if locator.picture else QImage()
    if palette.has_one_ink and not under.isNull():
        under = _in_one_ink(under, palette)
    if not locator.marks and not under.isNull():
        return under
    marks = (Mark(n, "", m.strokes, changes=m.changes, change=m.change) for n, m in enumerate(locator.marks, 1))
    sheet, kind = Box(*locator.sheet), locator.kind
    scene = Scene(sheet, palette.paper, marks=tuple(marks), kind=kind, scatter=False, open_sea=locator.open_sea)
    return _painted(replace(scene, style=palette.style), under)


def _in_one_ink(picture: QImage, palette: Palette) -> QImage:
    """A picture in light tones of the ink, on paper."""
    greys = picture.convertToFormat(QImage.Format.Format_Grayscale8)
    levels = np.frombuffer(greys.bits(), np.uint8)
    # On a dark picture the lines are the light parts.
    shares = np.linspace(1, 0, 256) if levels.mean() > 90 else np.linspace(0, 1, 256)
    paper, ink = (np.array(list(bytes.fromhex(colour[1:]))) for colour in (palette.background, palette.ink("ink")))
    tones = paper + (ink - paper) * (1.5 * shares[:, None] ** 2 - 0.02).clip(0, 1)
    greys.reinterpretAsFormat(QImage.Format.Format_Indexed8)
    greys.setColorTable([QColor(*tone).rgb() for tone in tones.round().astype(int).tolist()])
    return greys.convertToFormat(QImage.Format.Format_RGB32)


def _painted(scene: Scene, under: QImage) -> QImage:
    """The whole of a scene, on `under` in place of paper unless that is null."""
    sheet = scene.sheet
    scale = SIDE / max(sheet.width, sheet.height)
    image = QImage(round(sheet.width * scale), round(sheet.height * scale), QImage.Format.Format_RGB32)
    image.fill(QColor(scene.palette.background))
    with QPainter(image) as painter:
        painter.drawImage(image.rect(), under)
        painter.scale(scale, scale)
        painter.translate(-sheet.left, -sheet.top)
        MapPainter(scene).paint(painter, sheet, paper=under.isNull())
    return image


def _decoded(data: bytes) -> QImage:
    """Decodes a locator's picture. It is null unless it is a JPEG of a sane size, since files come from anyone."""
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer, b"JPEG")
    return reader.read() if 0 < max(reader.size().width(), reader.size().height()) <= 2 * SIDE else QImage()


def paint_locator(painter: QPainter, box: Box, locator: Locator, style: MapStyle) -> None:
    """Paints a locator's picture in a frame, with a box round the part that this map shows."""
    line, marker = max(box.width, box.height) / 150, style.paint("locator_box")
    panel, ink = (solid_colour(style.paint(role), style.palette) for role in ("panel", "panel_ink"))
    inner = box.grown(-3 * line)
    painter.fillRect(rect(box), panel)
    picture, pixels = _picture_of(locator, style.palette), painter.deviceTransform().mapRect(rect(inner)).width()
    # A painter skips pixels when it shrinks a picture to under half, which breaks fine lines.
    if painter.paintEngine().type() == QPaintEngine.Type.Raster and 1 < 2 * pixels < picture.width():
        picture = picture.scaledToWidth(round(1.5 * pixels), Qt.TransformationMode.SmoothTransformation)
    painter.drawImage(rect(inner), picture)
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
    for colour, width in ((panel, 3.2 * line), (solid_colour(marker, style.palette), 2 * marker.weight * line)):
        painter.setPen(QPen(colour, width, j=Qt.PenJoinStyle.MiterJoin))
        painter.drawRect(part)
