"""Copy map."""

from PySide6.QtGui import QGuiApplication

from indelible.export.layout.map_layout import map_layout_of
from indelible.export.options import USUAL_WIDTH, Options
from indelible.export.progress import Work
from indelible.games.core.table import AnyTable
from indelible.games.viewpoint import Viewpoint


def copy_map(table: AnyTable, view: Viewpoint, names: bool) -> Work[None]:
    """Puts the whole map on the clipboard, as the usual PNG would show it but never higher than that is wide."""
    sheet = table.world.sheet
    width = round(USUAL_WIDTH * min(sheet.width / sheet.height, 1))
    map_layout = yield from map_layout_of(table, Options(width, names, view))
    QGuiApplication.clipboard().setImage((yield from map_layout.image()))
