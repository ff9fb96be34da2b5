from base64 import b64decode
from io import BytesIO

import numpy as np
from PIL import Image

from indelible.export.web.pictures import data_address, overlay_address


def test_an_overlay_covers_what_differs_and_little_else():
    base = Image.fromarray(np.random.default_rng(1).integers(0, 200, (203, 301, 3), dtype=np.uint8))
    earlier = base.copy()
    earlier.paste("white", (295, 198, 301, 203))
    address = overlay_address(earlier, base)
    with Image.open(BytesIO(b64decode(address.partition(",")[2]))) as overlay:
        assert overlay.getchannel("A").getbbox() == (272, 176, 301, 203)
    assert len(address) < len(data_address(earlier)) / 10
    assert overlay_address(base, base) == ""
