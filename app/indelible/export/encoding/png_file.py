"""Encodes a QImage as a PNG, in bands that are compressed side by side.

Qt's own writer tries every filter on every row, on one thread, and takes longer than drawing the map does.
"""

import os
import struct
import zlib
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import BinaryIO

import numpy as np
from PySide6.QtGui import QImage

from indelible.worker import checkpoint

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_RGB, _RGBA = 2, 6
# The filter that stores each byte less the one above it, which turns paper and washes into runs of zeros.
_UP = 2
_AS_IT_IS = 0
_BAND_PIXELS = 250_000
_ADLER_PRIME = 65_521
_INCHES_IN_A_METRE = 39.3701

# A chunk that can follow any other, with the checksum and the size of what it holds.
_Band = tuple[bytes, int, int]


class PngFile:
    """Takes a picture one strip after another, so that the whole of it need never be in memory.

    The file is finished on leaving the `with` block.
    """

    def __init__(self, file: BinaryIO, width: int, height: int, transparent: bool, dpi: float | None = None) -> None:
        self._file, self._checksum = file, 1
        # One core is left to the thread that paints.
        self._pool = ThreadPoolExecutor(min(max((os.cpu_count() or 1) - 1, 1), 8))
        self._packing: dict[Future[_Band], Callable[[], _Band]] = {}
        header = struct.pack(">IIBBBBB", width, height, 8, _RGBA if transparent else _RGB, 0, 0, 0)
        file.write(_SIGNATURE + _chunk(b"IHDR", header))
        if dpi:
            dots = round(dpi * _INCHES_IN_A_METRE)
            file.write(_chunk(b"pHYs", struct.pack(">IIB", dots, dots, 1)))
        file.write(_chunk(b"IDAT", _ZLIB_HEADER))

    def __enter__(self) -> "PngFile":
        return self

    def __exit__(self, fault: type[BaseException] | None, *_: object) -> None:
        try:
            if not fault:
                self._write_packed()
                self._file.write(
                    _chunk(b"IDAT", _LAST_BLOCK + struct.pack(">I", self._checksum)) + _chunk(b"IEND", b"")
                )
        finally:
            self._pool.shutdown(cancel_futures=True)

    def add(self, strip: QImage) -> None:
        """Starts compressing a strip on other cores, so that the next can be painted meanwhile."""
        self._write_packed()
        rows = max(_BAND_PIXELS // strip.width(), 1)
        bands = (partial(_band, strip, rows, top) for top in range(0, strip.height(), rows))
        self._packing = {self._pool.submit(band): band for band in bands}

    def _write_packed(self) -> None:
        """Writes the latest strip. Rather than wait for the pool, it takes over bands from the last one back."""
        taken = {}
        for future, band in reversed(self._packing.items()):
            if future.cancel():
                taken[future] = band()
                checkpoint()
        for future in self._packing:
            chunk, adler, size = taken.get(future) or future.result()
            self._file.write(chunk)
            self._checksum = _adler_of_both(self._checksum, adler, size)
            checkpoint()


def encode_png(image: QImage, file: BinaryIO, dpi: float | None = None) -> None:
    """Keeps transparency if the image has a channel for it."""
    with PngFile(file, image.width(), image.height(), image.hasAlphaChannel(), dpi) as png:
        png.add(image)


def _band(image: QImage, rows: int, top: int) -> _Band:
    """Filters and compresses some rows of an image."""
    rows = min(rows, image.height() - top)
    form, depth = (QImage.Format.Format_RGBA8888, 4) if image.hasAlphaChannel() else (QImage.Format.Format_RGB888, 3)
    band = image.copy(0, top - 1, image.width(), rows + 1).convertToFormat(form)
    pixels = np.frombuffer(band.bits(), np.uint8).reshape(rows + 1, -1)[:, : depth * image.width()]
    filtered = np.empty((rows, pixels.shape[1] + 1), np.uint8)
    filtered[:, 0] = _UP
    np.subtract(pixels[1:], pixels[:-1], out=filtered[:, 1:])
    if top == 0:
        # The row above is in another strip, if there is one.
        filtered[0, 0], filtered[0, 1:] = _AS_IT_IS, pixels[1]
    # Looking only for runs is a fifth quicker than the fastest usual search, and packs these rows as small.
    packer = zlib.compressobj(1, wbits=-15, strategy=zlib.Z_RLE)
    packed = packer.compress(filtered.data) + packer.flush(zlib.Z_SYNC_FLUSH)
    return _chunk(b"IDAT", packed), zlib.adler32(filtered.data), filtered.size


def _adler_of_both(first: int, second: int, second_size: int) -> int:
    """The Adler-32 checksum of one run of bytes followed by another, from the checksum of each."""
    carried = (first & 0xFFFF) - 1
    low = (carried + (second & 0xFFFF)) % _ADLER_PRIME
    high = ((first >> 16) + (second >> 16) + second_size * carried) % _ADLER_PRIME
    return high << 16 | low


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))
