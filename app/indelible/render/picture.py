"""Paints the photo or scan under the map."""

import math

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize
from PySide6.QtGui import QImage, QImageReader, QPainter

from indelible.render.brush import Brush, meet, rect
from indelible.render.qt_logging import silence_qt_logging
from indelible.worker import checkpoint
from indelible.world.marks import MAX_PICTURE_SIDE, Picture
from indelible.world.stroke import Box

_FORMATS = ("jpeg", "png")
# A tile of the screen never gets more pixels than this, however far it zooms in.
_SCREEN_PIXELS = 6_000_000
# Anything wider or higher than this is taken to be an export, and gets all the pixels that it can show.
_LARGE_DEVICE = 3_000


def _format(reader: QImageReader) -> str:
    return bytes(reader.format().data()).decode()


def _shrunk(size: QSize, share: float) -> QSize:
    share = min(share, 1)
    return QSize(max(round(size.width() * share), 1), max(round(size.height() * share), 1))


class DecodedPicture:
    """A stored picture, decoded no larger than it has yet been needed. One that cannot be decoded paints nothing."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self._box = Box(*picture.box)
        self._image = QImage()
        self._share = 0.0
        reader, _buffer = self._reader()
        self._size = reader.size() if _format(reader) in _FORMATS else QSize()

    def paint(self, brush: Brush) -> None:
        box, size = self._box, self._size
        valid = not size.isEmpty() and max(size.width(), size.height()) <= MAX_PICTURE_SIDE
        if not valid or min(box.width, box.height) < 1e-3 or not meet(box, brush.area):
            return
        share = self._share_for(brush)
        if share > self._share:
            self._image = QImage()
            reader, _buffer = self._reader()
            reader.setScaledSize(_shrunk(size, share))
            self._image, self._share = reader.read(), share
            checkpoint()
        if not self._image.isNull():
            brush.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            brush.painter.drawImage(rect(box), self._image, QRectF(self._image.rect()))
            checkpoint()

    def _share_for(self, brush: Brush) -> float:
        """The share of its stored width at which to decode the picture for this brush."""
        if not brush.raster:
            return 1.0
        needed = brush.scale * self._box.width / self._size.width()
        share = min(2.0 ** math.ceil(math.log2(needed)), 1.0)
        device = brush.painter.device()
        if max(device.width(), device.height()) >= _LARGE_DEVICE:
            return share
        return min(share, math.sqrt(_SCREEN_PIXELS / (self._size.width() * self._size.height())))

    def _reader(self) -> tuple[QImageReader, QBuffer]:
        """A new reader and its buffer. The reader does not keep the buffer alive, so the caller must."""
        silence_qt_logging()
        buffer = QBuffer()
        buffer.setData(QByteArray(self.picture.data))
        kind = b"png" if self.picture.data.startswith(b"\x89PNG") else b"jpeg"
        reader = QImageReader(buffer, kind)
        reader.setAutoDetectImageFormat(False)
        return reader, buffer
