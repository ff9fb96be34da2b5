"""Makes a stored picture from a photo or scan. Pillow does the work, since it lets other threads run meanwhile."""

import io
import warnings
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QImageReader

from indelible.files import cause
from indelible.refusal import Refusal, require
from indelible.render.heic import heic_reader, is_heic
from indelible.world.marks import MAX_PICTURE_BYTES, MAX_PICTURE_SIDE, Picture
from indelible.world.stroke import MAX_REACH, Box

MAX_MEGAPIXELS = 250
_FORMATS = ("JPEG", "PNG", "AVIF", "WEBP", "TIFF", "BMP", "GIF")
_PHOTOGRAPHS = ("JPEG", "MPO", "AVIF")
# A PNG cannot be decoded in part, so a larger one would hold up the window each time that its game opens.
_LARGEST_PNG = 4_000_000

# MAX_MEGAPIXELS takes the place of Pillow's own limit, which a 200-megapixel phone would pass.
Image.MAX_IMAGE_PIXELS = None
# Pillow remarks on each camera tag that it cannot read, and goes on without it.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")


def read_picture(path: Path, sheet: Box) -> Picture:
    """Upright, no larger than we store, and as large as fits in the middle of the sheet."""
    try:
        require(path.is_file() or not path.exists(), f"{path.name} is not a picture file.")
        if is_heic(path):
            return _stored(_decoded_heic(path), True, sheet, path.name)
        with path.open("rb") as file:
            return _stored(*_decoded(file, path.name), sheet, path.name)
    except OSError as error:
        raise Refusal(f"Could not read {path}: {cause(error)}.") from error


def picture_of_image(image: QImage, sheet: Box) -> Picture:
    _require_small_enough(image.width(), image.height(), "The picture")
    return _stored(_shrunk(_from_qt(image)), False, sheet, "The picture")


def turned(picture: Picture, sheet: Box) -> Picture:
    """A quarter turn clockwise, fitted to the sheet again."""
    image, photograph = _decoded(io.BytesIO(picture.data), "The picture")
    return _stored(image.transpose(Image.Transpose.ROTATE_270), photograph, sheet, "The picture")


def part_of(picture: Picture, area: Box, sheet: Box) -> Picture | None:
    """What lies in an area of the map, stretched as that area is over a new sheet. None if nothing readable does."""
    box = Box(*picture.box)
    shown = box.clipped(area)
    if min(shown.width, shown.height) < 1:
        return None
    try:
        image, photograph = _decoded(io.BytesIO(picture.data), "The picture")
    except Refusal:
        return None
    corner, pixel = np.array(box[:2] * 2), np.array([box.width / image.width, box.height / image.height] * 2)
    edges = ((shown - corner) / pixel).round(6)
    left, top, right, bottom = whole = np.concatenate([np.floor(edges[:2]), np.ceil(edges[2:])])
    data = _stored(image.crop((left, top, right, bottom)), photograph, sheet, "The picture").data
    on_sheet = (corner + whole * pixel - area[:2] * 2) * sheet.width / area.width + sheet[:2] * 2
    return Picture(data, Box(*on_sheet.clip(-MAX_REACH, MAX_REACH).tolist()))


def holds_picture(path: Path) -> bool:
    """By its first bytes, whatever it is called."""
    try:
        if not path.is_file():
            return False
        if not is_heic(path):
            Image.open(path, formats=_readable()).close()
    except (OSError, ValueError, SyntaxError, RuntimeError, EOFError):
        return False
    return True


def _from_qt(image: QImage) -> Image.Image:
    rgba = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return Image.frombytes("RGBA", (rgba.width(), rgba.height()), bytes(rgba.constBits()))


def _decoded_heic(path: Path) -> Image.Image:
    """The photo, upright and shrunk."""
    reader, damaged = heic_reader(path), f"{path.name} is damaged, and cannot be read as a picture."
    size = reader.size()
    require(not size.isEmpty(), damaged)
    _require_small_enough(size.width(), size.height(), path.name)
    reader.setScaledSize(QSize(*_size_to_store(size.width(), size.height())))
    # Qt's own limit, which is shared by every reader, stops at 67 megapixels.
    usual_limit = QImageReader.allocationLimit()
    QImageReader.setAllocationLimit(4 * MAX_MEGAPIXELS)
    try:
        image = reader.read()
    finally:
        QImageReader.setAllocationLimit(usual_limit)
    require(not image.isNull(), damaged)
    return _shrunk(_from_qt(image))


def _readable() -> list[str]:
    Image.init()
    return [kind for kind in _FORMATS if kind in Image.OPEN]


def _decoded(file: IO[bytes], name: str) -> tuple[Image.Image, bool]:
    """The image, upright and shrunk, and whether it is a photograph."""
    try:
        image = Image.open(file, formats=_readable())
        _require_small_enough(*image.size, name)
        photograph = image.format in _PHOTOGRAPHS
        # A JPEG can be shrunk as it is decoded.
        image.draft(None, _size_to_store(*image.size))
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        return _shrunk(image), photograph
    except UnidentifiedImageError as error:
        raise Refusal(f"{name} is damaged, or not a picture that Indelible can read. Try a JPEG or a PNG.") from error
    except (Refusal, MemoryError):
        raise
    except Exception as error:
        # Each decoder has its own exceptions for a damaged file.
        raise Refusal(f"{name} is damaged, and cannot be read as a picture.") from error


def _require_small_enough(width: int, height: int, name: str) -> None:
    limit = f"{name} is too large: a picture can have up to {MAX_MEGAPIXELS} megapixels."
    require(width * height <= MAX_MEGAPIXELS * 1_000_000, limit)


def _size_to_store(width: int, height: int) -> tuple[int, int]:
    share = min(MAX_PICTURE_SIDE / max(width, height), 1)
    return max(round(width * share), 1), max(round(height * share), 1)


def _shrunk(image: Image.Image) -> Image.Image:
    """In eight bits a channel, with an alpha channel only if something shows through."""
    if image.mode.startswith("I"):
        # Pillow would clip a scanner's 16-bit greys, and leave the page white.
        greys = np.asarray(image)
        image = Image.fromarray((greys >> 8 if greys.max() > 255 else greys).astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
    if image.mode != "RGBA" or image.getchannel("A").getextrema() == (255, 255):
        mode = "L" if image.mode in ("1", "L", "F") else "RGB"
        image = image if image.mode == mode else image.convert(mode)
    return image.resize(_size_to_store(*image.size), Image.Resampling.HAMMING)


def _stored(image: Image.Image, photograph: bool, sheet: Box, name: str) -> Picture:
    # The pixels alone, so that a photo's place and date do not travel with the game.
    image.info = {}
    lossless = image.mode == "RGBA" or (not photograph and image.width * image.height <= _LARGEST_PNG)
    data = _encoded(image, "PNG", compress_level=3) if lossless else b""
    if not data or len(data) > MAX_PICTURE_BYTES:
        data = _encoded(_on_white(image), "JPEG", quality=88)
    require(len(data) <= MAX_PICTURE_BYTES, f"{name} is too detailed to keep. Try a smaller copy.")
    scale = min(sheet.width / image.width, sheet.height / image.height) / 2
    (x, y), across, down = sheet.centre, image.width * scale, image.height * scale
    return Picture(data, (x - across, y - down, x + across, y + down))


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode != "RGBA":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _encoded(image: Image.Image, kind: str, **settings: int) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **settings)
    return file.getvalue()
