"""Reads the HEIC photos that phones take. Qt can do so only on macOS, where it uses the system's decoder."""

from pathlib import Path

from PySide6.QtGui import QImageReader

from indelible.refusal import require
from indelible.render.qt_logging import silence_qt_logging

_FORMAT = b"heic"
_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"hevm", b"hevs", b"mif1", b"msf1")


def is_heic(path: Path) -> bool:
    """Whether the file's first box names a HEIC, whatever the file is called."""
    with path.open("rb") as file:
        start = file.read(256)
    box = start[: int.from_bytes(start[:4])]
    # An AVIF may lead with the same generic brands, and Pillow reads it.
    return box[4:8] == b"ftyp" and box[8:12] in _BRANDS and b"avif" not in box


def heic_reader(path: Path) -> QImageReader:
    """A reader that gives the photo upright. Where Qt has no decoder, refuses and says how to get a JPEG."""
    require(
        _FORMAT in (name.data() for name in QImageReader.supportedImageFormats()),
        f"{path.name} is a HEIC photo, which Indelible reads only on a Mac. Save it as a JPEG in a photo viewer, "
        "or on an iPhone choose Settings › Camera › Formats › Most Compatible and take it again.",
    )
    silence_qt_logging()
    reader = QImageReader(str(path), _FORMAT)
    reader.setAutoDetectImageFormat(False)
    reader.setAutoTransform(True)
    return reader
