import io
import struct
import zlib

from PIL import Image


def png(image):
    file = io.BytesIO()
    image.save(file, "png", compress_level=1)
    return file.getvalue()


def claiming(side):
    """A small PNG whose header says that it is not."""
    data = png(Image.new("RGB", (8, 8)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
