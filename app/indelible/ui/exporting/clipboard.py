"""The picture that Copy map puts on the clipboard."""

from typing import cast

from PySide6.QtGui import QImage

from indelible.export.dispatch import preview
from indelible.export.options import USUAL_WIDTH, Options
from indelible.games.core.table import AnyTable
from indelible.games.viewpoint import Viewpoint


def map_image(table: AnyTable, view: Viewpoint, names: bool) -> QImage:
    """The whole map, as the usual PNG would show it but never higher than that is wide."""
    return cast(QImage, preview(table, ".png", Options(names=names, view=view), USUAL_WIDTH))
