"""A photo or scan under the map: reading one in, and painting it."""

import math
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from indelible.files import cause
from indelible.refusal import Refusal, require
from indelible.render.brush import Brush, Steps, meet, rect
from indelible.render.qt_logging import hush
from indelible.world.marks import MAX_PICTURE_BYTES, MAX_PICTURE_SIDE, Picture
from indelible.world.stroke import Box

MAX_MEGAPIXELS = 250
_FORMATS = ("jpeg", "png", "webp", "bmp", "gif", "tiff")
_STORED = ("jpeg", "png")
# A tile of the screen never gets more pixels than this, however far it zooms in.
_SCREEN_PIXELS = 6_000_000
# Anything wider or higher than this is taken to be an export, and gets all the pixels that it can show.
_LARGE_DEVICE = 3_000


def read_picture(path: Path, sheet: Box) -> Picture:
    """Upright, no larger than we store, and as large as fits in the middle of the sheet."""
    image, photo = _read(path)
    data = b"" if photo else _encoded(image, "png", 80)
    if not data or len(data) > MAX_PICTURE_BYTES:
        data = _encoded(_on_white(image), "jpeg", 88)
    require(0 < len(data) <= MAX_PICTURE_BYTES, f"{path.name} is too detailed to keep. Try a smaller copy.")
    scale = min(sheet.width / image.width(), sheet.height / image.height()) / 2
    (x, y), across, down = sheet.centre, image.width() * scale, image.height() * scale
    return Picture(data, (x - across, y - down, x + across, y + down))


def _read(path: Path) -> tuple[QImage, bool]:
    """The image, and whether it is a photograph."""
    try:
        require(path.is_file() or not path.exists(), f"{path.name} is not a picture file.")
        path.open("rb").close()
    except OSError as error:
        raise Refusal(f"Could not read {path}: {cause(error)}.") from error
    hush()
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    kind = _format(reader)
    require(kind in _FORMATS, f"{path.name} is not a picture that Indelible can read. Try a JPEG or a PNG.")
    size = reader.size()
    require(not size.isEmpty(), f"{path.name} is damaged, and cannot be read as a picture.")
    require(
        size.width() * size.height() <= MAX_MEGAPIXELS * 1_000_000,
        f"{path.name} is too large: a picture can have up to {MAX_MEGAPIXELS} megapixels.",
    )
    reader.setScaledSize(_shrunk(size, MAX_PICTURE_SIDE / max(size.width(), size.height())))
    # Only a JPEG can be shrunk as it is decoded; the rest need room for every pixel.
    limit = QImageReader.allocationLimit()
    QImageReader.setAllocationLimit(4 * MAX_MEGAPIXELS)
    try:
        image = reader.read()
    finally:
        QImageReader.setAllocationLimit(limit)
    require(not image.isNull(), f"{path.name} is damaged, and cannot be read as a picture.")
    return image, kind == "jpeg"


def _format(reader: QImageReader) -> str:
    return bytes(reader.format().data()).decode()


def _shrunk(size: QSize, share: float) -> QSize:
    share = min(share, 1)
    return QSize(max(round(size.width() * share), 1), max(round(size.height() * share), 1))


def _on_white(image: QImage) -> QImage:
    if not image.hasAlphaChannel():
        return image
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(0, 0, image)
    return flat


def _encoded(image: QImage, kind: str, quality: int) -> bytes:
    # A copy of the pixels alone, so that a photo's place and date do not travel with the game.
    bare = QImage(image.constBits(), image.width(), image.height(), image.bytesPerLine(), image.format())
    bare.setColorTable(image.colorTable())
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    bare.save(buffer, kind, quality)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


class DecodedPicture:
    """A stored picture, decoded no larger than it has yet been needed. One that cannot be decoded paints nothing."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self._box = Box(*picture.box)
        self._image = QImage()
        self._share = 0.0
        reader, _buffer = self._reader()
        self._size = reader.size() if _format(reader) in _STORED else QSize()

    def steps(self, brush: Brush) -> Steps:
        box, size = self._box, self._size
        sane = not size.isEmpty() and max(size.width(), size.height()) <= MAX_PICTURE_SIDE
        if not sane or min(box.width, box.height) < 1e-3 or not meet(box, brush.area):
            return
        share = self._share_for(brush)
        if share > self._share:
            self._image = QImage()
            reader, _buffer = self._reader()
            reader.setScaledSize(_shrunk(size, share))
            self._image, self._share = reader.read(), share
            yield
        if not self._image.isNull():
            brush.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            brush.painter.drawImage(rect(box), self._image, QRectF(self._image.rect()))
            yield

    def _share_for(self, brush: Brush) -> float:
        """How much of the stored width is worth decoding."""
        if not brush.raster:
            return 1.0
        needed = brush.scale * self._box.width / self._size.width()
        share = min(2.0 ** math.ceil(math.log2(needed)), 1.0)
        device = brush.painter.device()
        if max(device.width(), device.height()) >= _LARGE_DEVICE:
            return share
        return min(share, math.sqrt(_SCREEN_PIXELS / (self._size.width() * self._size.height())))

    def _reader(self) -> tuple[QImageReader, QBuffer]:
        """The reader does not keep its buffer alive, so the caller must."""
        hush()
        buffer = QBuffer()
        buffer.setData(QByteArray(self.picture.data))
        kind = b"png" if self.picture.data.startswith(b"\x89PNG") else b"jpeg"
        reader = QImageReader(buffer, kind)
        reader.setAutoDetectImageFormat(False)
        return reader, buffer
