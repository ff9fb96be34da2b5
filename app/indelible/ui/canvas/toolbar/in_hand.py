"""The rail's picture of the pen, wash or stamp that is in hand. A click puts it down."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from indelible.drawing.catalogue import pen_info
from indelible.drawing.stamps import find_stamp
from indelible.render.fonts import SANS, font
from indelible.ui.canvas.toolbar.specimens import Specimen, drawing_specimen, pen_specimen, stamp_specimen
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.canvas.toolbar.swatches import InkSample
from indelible.ui.canvas.tools import Tool, Tools
from indelible.ui.widgets.controls import paint_panel, set_tip
from indelible.ui.widgets.theme import colours, paint_icon

PICKED: tuple[Tool, ...] = ("terrain", "wash", "stamp")
WIDTH, PICTURE, WAY_BACK = 54, 74, 52


class InHand(InkSample):
    def __init__(self, tools: Tools, swatches: SwatchCache) -> None:
        super().__init__("", partial(tools.choose, "pen"), self._held, swatches)
        self._tools = tools
        self.setFixedSize(WIDTH, PICTURE + WAY_BACK)
        self.setChecked(True)

    def show_tools(self) -> None:
        """Shows what is in hand, or hides if that is the plain pen, the hand or the pointer."""
        self.setVisible(self._tools.tool in PICKED)
        self.set_label(name := self._name())
        self.setAccessibleName("Back to pen")
        set_tip(self, f"In hand: {name}\nClick to put it down and take the plain pen.")
        self.update()

    def _name(self) -> str:
        tools = self._tools
        if tools.tool != "stamp":
            return "Wash" if tools.tool == "wash" else pen_info(tools.pen, tools.kind).name
        if tools.drawing:
            return tools.drawing[0].name or "Drawing"
        return stamp.name if (stamp := find_stamp(tools.stamp)) else "Stamp"

    def _held(self) -> Specimen:
        tools = self._tools
        if tools.tool != "stamp":
            return pen_specimen(tools.line_pen, tools.kind)
        if tools.drawing:
            return drawing_specimen(tuple(stroke for mark in tools.drawing for stroke in mark.strokes))
        return stamp_specimen(tools.stamp, tools.ink)

    def _paint(self, painter: QPainter, rect: QRectF) -> None:
        c = colours()
        paint_panel(painter, rect, "", c.gold)
        super()._paint(painter, rect.adjusted(0, 0, 0, -WAY_BACK))
        paint_icon(painter, QRectF(0, PICTURE + 3, WIDTH, 16), "close", c.text)
        painter.setFont(font(SANS, 12))
        painter.setPen(QColor(c.text))
        painter.drawText(rect.adjusted(0, PICTURE + 16, 0, -2), Qt.AlignmentFlag.AlignCenter, "Back\nto pen")
