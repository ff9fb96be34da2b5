"""Makes a stored picture from a photo or scan. Pillow does the work, since it lets other threads run meanwhile."""

import io
import warnings
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from indelible.files import cause
from indelible.refusal import Refusal, require
from indelible.render.separate_process import Crashed, call_separately
from indelible.world.marks import MAX_PICTURE_BYTES, MAX_PICTURE_SIDE, Picture
from indelible.world.stroke import Box

MAX_MEGAPIXELS = 250
_FORMATS = ("JPEG", "PNG", "HEIF", "AVIF", "WEBP", "TIFF", "BMP", "GIF")
_PHOTOGRAPHS = ("JPEG", "MPO", "HEIF", "AVIF")
# A PNG cannot be decoded in part, so a larger one would hold up the window each time that its game opens.
_LARGEST_PNG = 4_000_000

_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"hevm", b"hevs", b"mif1", b"msf1")

READS_HEIC = find_spec("pi_heif") is not None
if READS_HEIC:
    import pi_heif

    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# MAX_MEGAPIXELS takes the place of Pillow's own limit, which a 200-megapixel phone would pass.
Image.MAX_IMAGE_PIXELS = None
# Pillow remarks on each camera tag that it cannot read, and goes on without it.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")


def read_picture(path: Path, sheet: Box) -> Picture:
    """Upright, no larger than we store, and as large as fits in the middle of the sheet."""
    try:
        require(path.is_file() or not path.exists(), f"{path.name} is not a picture file.")
        require(
            READS_HEIC or not _is_heif(path),
            f"{path.name} is a HEIC photo, which cannot be read on this version of Python. Save it as a JPEG.",
        )
        # pi-heif 1.4 crashes on some damaged files, and would take the window with it.
        return call_separately(partial(_read, path, sheet)) if _is_heif(path) else _read(path, sheet)
    except OSError as error:
        raise Refusal(f"Could not read {path}: {cause(error)}.") from error
    except Crashed as error:
        raise Refusal(f"{path.name} is damaged, and cannot be read as a picture.") from error


def picture_of_pixels(rgba: bytes, width: int, height: int, sheet: Box) -> Picture:
    _require_small_enough(width, height, "The picture")
    return _stored(_shrunk(Image.frombytes("RGBA", (width, height), rgba)), False, sheet, "The picture")


def turned(picture: Picture, sheet: Box) -> Picture:
    """A quarter turn clockwise, fitted to the sheet again."""
    image, photograph = _decoded(io.BytesIO(picture.data), "The picture")
    return _stored(image.transpose(Image.Transpose.ROTATE_270), photograph, sheet, "The picture")


def holds_picture(path: Path) -> bool:
    """By its first bytes, whatever it is called."""
    try:
        if not path.is_file():
            return False
        if not _is_heif(path):
            Image.open(path, formats=_readable()).close()
    except (OSError, ValueError, SyntaxError, RuntimeError, EOFError):
        return False
    return True


def _is_heif(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(12)
    return start[4:8] == b"ftyp" and start[8:] in _HEIF_BRANDS


def _read(path: Path, sheet: Box) -> Picture:
    with path.open("rb") as file:
        return _stored(*_decoded(file, path.name), sheet, path.name)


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
        image.draft(None, _size_to_store(image))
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


def _size_to_store(image: Image.Image) -> tuple[int, int]:
    share = min(MAX_PICTURE_SIDE / max(image.size), 1)
    return max(round(image.width * share), 1), max(round(image.height * share), 1)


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
    return image.resize(_size_to_store(image), Image.Resampling.HAMMING)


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
