"""The map as a PNG, drawn from its strokes at the size asked for."""

from pathlib import Path
from typing import BinaryIO

from indelible.export.encoding.png_file import PngFile
from indelible.export.layout.map_layout import MapLayout, map_layout_of
from indelible.export.options import DPI, Options
from indelible.files import written_whole
from indelible.games.core.table import AnyTable

# The most of a picture that is in memory at once.
STRIP_PIXELS = 24_000_000


def write(table: AnyTable, path: Path, options: Options) -> None:
    map_layout = map_layout_of(table, options)
    with written_whole(path) as draft, draft.open("wb") as file:
        encode(map_layout, file)


def encode(map_layout: MapLayout, file: BinaryIO) -> None:
    png = PngFile(file, map_layout.width, map_layout.height, map_layout.transparent, DPI)
    rows = STRIP_PIXELS // map_layout.width
    tops = range(0, map_layout.height, rows)
    for top in tops:
        png.add(map_layout.image(top, rows))
    png.end()
