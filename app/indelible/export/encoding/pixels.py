"""Hands Qt's pictures to Pillow, which writes the formats that Qt does not."""

from io import BytesIO

from PIL import Image
from PySide6.QtGui import QImage


def as_pillow(image: QImage) -> Image.Image:
    rgb = image.convertToFormat(QImage.Format.Format_RGB888)
    return Image.frombytes("RGB", (rgb.width(), rgb.height()), bytes(rgb.constBits()), "raw", "RGB", rgb.bytesPerLine())


def as_webp(image: QImage) -> bytes:
    packed = BytesIO()
    as_pillow(image).save(packed, "WEBP", quality=82, method=2)
    return packed.getvalue()
