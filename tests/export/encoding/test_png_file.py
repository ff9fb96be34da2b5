import io

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QImage

from indelible.export.encoding.png_file import encode_png


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1001, 777)])
@pytest.mark.parametrize(("form", "depth"), [(QImage.Format.Format_RGB888, 3), (QImage.Format.Format_RGBA8888, 4)])
def test_other_decoders_read_back_every_pixel(width, height, form, depth):
    noise = np.random.default_rng(1).integers(0, 256, (height, width, depth), np.uint8)
    image, file = QImage(noise.data, width, height, width * depth, form), io.BytesIO()
    encode_png(image, file, dpi=300)
    read = Image.open(file)
    assert np.array_equal(read, noise)
    assert read.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    # Qt's libpng also checks the checksums.
    assert QImage.fromData(file.getvalue()).convertToFormat(form) == image
