"""The map as a PNG, drawn from its strokes at the size asked for."""

from collections.abc import Callable
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import BinaryIO

from PySide6.QtGui import QImage

from indelible.export.encoding.png_file import PngFile
from indelible.export.layout.map_layout import MapLayout, map_layout_of, width_within
from indelible.export.options import DPI, Options
from indelible.files import written_whole
from indelible.games.core.table import AnyTable
from indelible.worker import report_progress

# A picture is painted in at least this many strips, so that one is compressed while the next is painted.
FEWEST_STRIPS = 4
# The least and the most in a strip. Two strips are in memory at once.
LEAST_STRIP_PIXELS, STRIP_PIXELS = 1_000_000, 12_000_000


def write(table: AnyTable, path: Path, options: Options) -> None:
    map_layout = map_layout_of(table, options)
    with written_whole(path) as draft, draft.open("wb") as file:
        _encode(map_layout, file, report_progress)


def preview(table: AnyTable, options: Options, width: int) -> QImage:
    return map_layout_of(table, options, width_within(table, options, width)).image()


def png_bytes(map_layout: MapLayout, report: Callable[[float], object] = lambda share: None) -> bytes:
    """The picture as a PNG in memory, for a format that includes one."""
    _encode(map_layout, file := BytesIO(), report)
    return file.getvalue()


def _encode(map_layout: MapLayout, file: BinaryIO, report: Callable[[float], object]) -> None:
    """Paints and writes the picture a strip at a time. `report` is told how much is done."""
    width, height = map_layout.width, map_layout.height
    pixels = min(max(width * height / FEWEST_STRIPS, LEAST_STRIP_PIXELS), STRIP_PIXELS)
    rows = ceil(pixels / width)
    with PngFile(file, width, height, map_layout.transparent, DPI) as png:
        for top in range(0, height, rows):
            png.add(map_layout.image(top, rows))
            report(min(top + rows, height) / height)
