"""The map drawing itself, as a GIF. Each frame holds only the pixels that changed, which keeps it small."""

from math import ceil
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image, ImageColor
from PySide6.QtGui import QImage

from indelible.export.encoding.pixels import as_pillow
from indelible.export.layout.film import BAND, ENDING, FAINT, WORDS, Film
from indelible.export.layout.map_layout import area_of, width_within
from indelible.export.options import Options
from indelible.files import written_whole
from indelible.games.core.table import AnyTable
from indelible.games.viewpoint import scene_of
from indelible.refusal import require
from indelible.render.dice import IVORY, LAST_WEEK, SHADED
from indelible.worker import off_worker
from indelible.world.palette import Palette

USUAL_PIXELS, MAX_SIDE = 1280 * 720, 3_840
MOST_BYTES = 9_900_000
# The finished map comes first too, since that is the frame which a chat shows before the film plays.
GLIMPSE = 900
_SAMPLED_PIXELS = 60_000
_UNCHANGED = 255
_KEEP_THE_LAST = 1


def write(table: AnyTable, path: Path, options: Options) -> None:
    width = options.width or usual_width(table, options)
    with written_whole(path) as draft:
        while True:
            film = Film(table, options, width)
            require(
                max(width, film.map_layout.height) <= MAX_SIDE, f"A GIF can be up to {MAX_SIDE:,} pixels on a side."
            )
            with draft.open("wb") as file:
                _shoot(film, file)
            size = draft.stat().st_size
            if options.width or size <= MOST_BYTES:
                return
            width = int(0.9 * width * (MOST_BYTES / size) ** 0.5)


def preview(table: AnyTable, options: Options, width: int) -> QImage:
    return Film(table, options, width_within(table, options, width)).last()


def usual_width(table: AnyTable, options: Options) -> int:
    area = area_of(scene_of(table), options)
    return min(round((USUAL_PIXELS * area.width / area.height) ** 0.5), 1920)


def _shoot(film: Film, file: BinaryIO) -> None:
    last = film.last()
    earlier = film.colours()
    palette = off_worker(lambda: _palette(last, earlier, film.map_layout.scene.palette.background))
    writer = _GifWriter(file, palette)
    writer.add(last, GLIMPSE)
    for frame in film.frames():
        writer.add(*frame)
    writer.add(last, ENDING)
    file.write(b";")


def _palette(last: QImage, earlier: list[QImage], paper: str) -> Image.Image:
    """The finished map's colours, and those that may come and go before it."""
    passing = [paper, BAND, WORDS, FAINT, IVORY, SHADED, LAST_WEEK]
    passing += [Palette("night").ink(ink) for ink in ("gold", "plum", "sea", "moss", "rust", "earth")]
    colours = [part for colour in passing for part in ImageColor.getrgb(colour)]
    both = as_pillow(last)
    for picture in earlier:
        top = both.height
        both = both.crop((0, 0, last.width(), top + picture.height()))
        for left in 0, picture.width():
            both.paste(as_pillow(picture), (left, top))
    # Choosing colours is slow, and a sample of the pixels gives much the same ones.
    step = ceil((both.width * both.height / _SAMPLED_PIXELS) ** 0.5)
    sample = Image.fromarray(np.asarray(both)[::step, ::step])
    found = sample.quantize(_UNCHANGED - len(passing), Image.Quantize.MEDIANCUT, kmeans=1)
    colours += (found.getpalette() or [])[: 3 * (_UNCHANGED - len(passing))]
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours + colours[:3] * (_UNCHANGED - len(colours) // 3))
    return palette


class _GifWriter:
    def __init__(self, file: BinaryIO, palette: Image.Image) -> None:
        self._file, self._palette = file, palette
        self._showing: np.ndarray | None = None

    def add(self, image: QImage, milliseconds: int) -> None:
        indexed = as_pillow(image).quantize(palette=self._palette, dither=Image.Dither.NONE)
        pixels, corner = np.asarray(indexed), (0, 0)
        if self._showing is None:
            indexed.putpalette([*(self._palette.getpalette() or []), 0, 0, 0])
            self._file.writelines(GifImagePlugin.getheader(indexed, info={"loop": 0})[0])
        else:
            same = pixels == self._showing
            indexed = Image.fromarray(np.where(same, np.uint8(_UNCHANGED), pixels))
            changed = Image.fromarray(~same).getbbox() or (0, 0, 1, 1)
            indexed, corner = indexed.crop(changed), changed[:2]
        self._showing = pixels
        timing = {"duration": milliseconds, "transparency": _UNCHANGED, "disposal": _KEEP_THE_LAST}
        self._file.writelines(GifImagePlugin.getdata(indexed, corner, **timing))
