"""The map's pictures. The last is whole; an earlier one holds only what differs from it, and is laid over it."""

from base64 import b64encode
from io import BytesIO

import numpy as np
from PIL import Image, ImageChops

# WebP codes blocks of this many pixels, so an edge that follows them costs nothing and leaves no seam.
BLOCK = 16
# Smaller differences in a colour than this are lost in the encoding anyway.
UNSEEN = 3


def data_address(picture: Image.Image) -> str:
    packed = BytesIO()
    picture.save(packed, "WEBP", quality=82, method=2)
    return f"data:image/webp;base64,{b64encode(packed.getvalue()).decode()}"


def overlay_address(picture: Image.Image, base: Image.Image) -> str:
    """What turns `base` into `picture`, and is clear elsewhere. Empty if they look the same."""
    differs = np.asarray(ImageChops.difference(picture, base)).reshape(picture.height, -1) > UNSEEN
    rows = np.logical_or.reduceat(differs, np.arange(0, picture.height, BLOCK), axis=0)
    blocks = np.logical_or.reduceat(rows, np.arange(0, 3 * picture.width, 3 * BLOCK), axis=1)
    if not blocks.any():
        return ""
    # One block more all round, or a browser's scaling would blend the base's ink into the edges.
    padded = np.pad(blocks, 1)
    grown = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).any(axis=(2, 3))
    alpha = (grown * np.uint8(255)).repeat(BLOCK, axis=0).repeat(BLOCK, axis=1)[: picture.height, : picture.width]
    overlay = picture.copy()
    overlay.putalpha(Image.fromarray(alpha))
    return data_address(overlay)
