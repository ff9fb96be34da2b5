"""The map as a PNG."""

from pathlib import Path

from indelible.export.options import Options
from indelible.export.png import write_png
from indelible.export.progress import Work
from indelible.games.table import AnyTable
from indelible.games.viewpoint import scene_of


def write(table: AnyTable, path: Path, options: Options) -> Work[None]:
    yield 0
    write_png(scene_of(table, options.view), path, options.width or 3840, names=options.names)
