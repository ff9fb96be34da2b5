"""The map's pictures. The last is whole; an earlier one holds only what differs from it, and is laid over it."""

from base64 import b64encode

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from indelible.refusal import require
from indelible.render.image_bytes import image_bytes

# WebP codes blocks of this many pixels, so an edge that follows them costs nothing and leaves no seam.
BLOCK = 16
# Smaller differences in a colour than this are lost in the encoding anyway.
UNSEEN = 3


def data_address(picture: QImage) -> str:
    # Pillow's encoder is quicker, but keeps Python's lock for long enough to stall the window.
    packed = image_bytes(picture, "WEBP", 82)
    require(packed, "The map could not be packed as a WebP picture. There may be too little memory.")
    return f"data:image/webp;base64,{b64encode(packed).decode()}"


def overlay_address(picture: QImage, base: QImage) -> str:
    """What turns `base` into `picture`, and is clear elsewhere. Empty if they look the same. Both are RGB32."""
    ours, theirs = _pixels(picture), _pixels(base)
    height, width = ours.shape
    bands = [slice(top, top + BLOCK) for top in range(0, height, BLOCK)]
    blocks = np.array([_differing(ours[band], theirs[band]) for band in bands])
    if not blocks.any():
        return ""
    # One block more all round, or a browser's scaling would blend the base's ink into the edges.
    around = np.lib.stride_tricks.sliding_window_view(np.pad(blocks, 1), (3, 3))
    overlay = np.empty_like(ours)
    for band, near in zip(bands, around, strict=True):
        overlay[band] = ours[band] * near.any(axis=(1, 2)).repeat(BLOCK)[:width]
    return data_address(QImage(overlay.data, width, height, QImage.Format.Format_ARGB32))


def _pixels(picture: QImage) -> NDArray[np.uint32]:
    return np.frombuffer(picture.constBits(), np.uint32).reshape(picture.height(), picture.width())


def _differing(ours: NDArray[np.uint32], theirs: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """For each block of a band."""
    differs = abs(ours.view(np.uint8).astype(np.int16) - theirs.view(np.uint8)).max(axis=0) > UNSEEN
    return np.logical_or.reduceat(differs, np.arange(0, len(differs), 4 * BLOCK))
