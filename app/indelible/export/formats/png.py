"""The map as a PNG, drawn from its strokes at the size asked for."""

from pathlib import Path
from typing import BinaryIO

from indelible.export.encoding.png_file import PngFile
from indelible.export.layout.map_layout import Plate, plate_of
from indelible.export.options import DPI, Options
from indelible.export.progress import Work, between, share
from indelible.files import written_whole
from indelible.games.core.table import AnyTable

# The most of a picture that is in memory at once.
STRIP_PIXELS = 24_000_000


def write(table: AnyTable, path: Path, options: Options) -> Work[None]:
    plate = yield from between(0, 0.1, plate_of(table, options))
    with written_whole(path) as draft, draft.open("wb") as file:
        yield from between(0.1, 1, encode(plate, file))


def encode(plate: Plate, file: BinaryIO) -> Work[None]:
    png = PngFile(file, plate.width, plate.height, plate.transparent, DPI)
    rows = STRIP_PIXELS // plate.width
    tops = range(0, plate.height, rows)
    for number, top in enumerate(tops):
        strip = yield from share(number, len(tops), between(0, 0.7, plate.image(top, rows)))
        yield from share(number, len(tops), between(0.7, 1, png.add(strip)))
        del strip
    png.end()
