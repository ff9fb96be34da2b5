"""The map as a PNG, drawn from its strokes at the size asked for."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from indelible.export.encoding.png_file import PngFile
from indelible.export.layout.map_layout import MapLayout, map_layout_of
from indelible.export.options import DPI, Options
from indelible.files import written_whole
from indelible.games.core.table import AnyTable
from indelible.worker import report_progress

# The most of a picture that is in memory at once.
STRIP_PIXELS = 24_000_000
# Of the time that a strip takes. The rest goes on packing it.
_PAINTING_SHARE = 0.7


def write(table: AnyTable, path: Path, options: Options) -> None:
    map_layout = map_layout_of(table, options)
    with written_whole(path) as draft, draft.open("wb") as file:
        encode(map_layout, file, report_progress)


def encode(map_layout: MapLayout, file: BinaryIO, report: Callable[[float], object] = lambda share: None) -> None:
    """Paints and writes the picture a strip at a time. `report` is told how much is done."""
    png = PngFile(file, map_layout.width, map_layout.height, map_layout.transparent, DPI)
    rows = STRIP_PIXELS // map_layout.width
    for top in range(0, map_layout.height, rows):
        strip = map_layout.image(top, rows)
        report((top + _PAINTING_SHARE * strip.height()) / map_layout.height)
        png.add(strip)
        del strip
    png.end()
