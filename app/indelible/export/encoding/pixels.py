"""Hands Qt's pictures to Pillow, which writes the formats that Qt does not."""

from PIL import Image
from PySide6.QtGui import QImage


def as_pillow(image: QImage) -> Image.Image:
    rgb = image.convertToFormat(QImage.Format.Format_RGB888)
    return Image.frombytes("RGB", (rgb.width(), rgb.height()), bytes(rgb.constBits()), "raw", "RGB", rgb.bytesPerLine())
