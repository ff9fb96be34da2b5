from base64 import b64decode
from io import BytesIO

import numpy as np
from PIL import Image
from PySide6.QtGui import QImage

from indelible.export.web.pictures import data_address, overlay_address


def picture_of(pixels):
    height, width, _ = pixels.shape
    return QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888).convertToFormat(
        QImage.Format.Format_RGB32
    )


def test_an_overlay_covers_what_differs_and_little_else(qapp):
    pixels = np.random.default_rng(1).integers(0, 200, (203, 301, 3), dtype=np.uint8)
    base = picture_of(pixels)
    pixels[198:, 295:] = 255
    earlier = picture_of(pixels)
    address = overlay_address(earlier, base)
    with Image.open(BytesIO(b64decode(address.partition(",")[2]))) as overlay:
        assert overlay.getchannel("A").getbbox() == (272, 176, 301, 203)
        assert min(overlay.getpixel((299, 201))) > 240
    assert len(address) < len(data_address(earlier)) / 10
    assert overlay_address(base, base) == ""
