"""The picture that Copy map puts on the clipboard."""

from PySide6.QtGui import QImage

from indelible.export.layout.map_layout import map_layout_of
from indelible.export.options import USUAL_WIDTH, Options
from indelible.games.core.table import AnyTable
from indelible.games.viewpoint import Viewpoint


def map_image(table: AnyTable, view: Viewpoint, names: bool) -> QImage:
    """The whole map, as the usual PNG would show it but never higher than that is wide."""
    sheet = table.world.sheet
    width = round(USUAL_WIDTH * min(sheet.width / sheet.height, 1))
    map_layout = map_layout_of(table, Options(width, names, view))
    return map_layout.image()
