"""The sheet itself."""

from PySide6.QtGui import QColor

from indelible.render.brush import Brush, rect
from indelible.world.marks import Paper
from indelible.world.palette import PAPERS
from indelible.world.stroke import Box


def paint_sheet(brush: Brush, sheet: Box, paper: Paper) -> None:
    brush.painter.fillRect(rect(brush.area), QColor(PAPERS[paper]))
