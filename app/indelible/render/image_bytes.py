"""Packs one of Qt's images as the contents of a picture file."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage


def image_bytes(image: QImage, file_format: str, quality: int = -1) -> bytes:
    """Empty if Qt could not pack it. A quality of -1 is the format's default."""
    buffer = QBuffer()
    saved = image.save(buffer, file_format, quality)  # type: ignore[call-overload]
    return bytes(buffer.data().data()) if saved else b""
