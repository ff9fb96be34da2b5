"""The narrow column beside the map. It holds what a table uses every turn, and the rest is one click deeper."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QHideEvent, QKeySequence
from PySide6.QtWidgets import QLayout, QWidget

from indelible.drawing.style import MapStyle
from indelible.ui.canvas.toolbar.in_hand import InHand
from indelible.ui.canvas.toolbar.pickers import Extra, LinePicker, MorePicker, Picker
from indelible.ui.canvas.toolbar.search_picker import SearchPicker, Surroundings
from indelible.ui.canvas.toolbar.specimens import Specimen, line_specimen
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.canvas.toolbar.swatches import InkSample, ToolButton
from indelible.ui.canvas.tools import TOOLS, Tool, Tools
from indelible.ui.widgets.layouts import column
from indelible.world.palette import Palette

WIDTH = 56
GAP = 4


class ToolRail(QWidget):
    accessible_role = QAccessible.Role.Grouping

    def __init__(self, tools: Tools, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._tools, self._swatches = tools, SwatchCache(self)
        self.surroundings: Surroundings = lambda: ("", ())
        # Made when first opened, to keep them off the way to the first map.
        self._pickers: dict[QWidget, Picker] = {}
        self._extras = [Extra("flare", "Pointer", partial(self.use, "pointer"))]
        self.pen = self._tool_button("pen", "fountain-pen-tip", "Draw a line, or click for a dot.")
        self.hand = self._tool_button(
            "hand", "hand-back-right-outline", "Click a place to change it. Drag the map, a name or wet ink."
        )
        tip = "Width, ink, a dotted line, and lines from click to click for a trackpad"
        self.line = InkSample(
            "Width and ink",
            lambda: self._toggle(self.line),
            self._line,
            self._swatches,
            tip=tip,
            captioned=False,
            opens=True,
        )
        self.line.setCheckable(False)
        tip = f"Pens and stamps ({_keys_for('stamp')})\nRivers, woods, a wash of colour, and pictures to search."
        self.search = ToolButton("Pens and stamps", lambda: self._toggle(self.search), tip, "stamper", True)
        self.in_hand = InHand(tools, self._swatches)
        tip = "More: the pointer, layers, and finding a name"
        self.more = ToolButton("More tools", lambda: self._toggle(self.more), tip, "dots-horizontal", True)
        self._lay_out()
        self.setAccessibleName("Drawing tools")
        tools.changed.connect(self._show_tools)
        self._show_tools()

    def add_extra(self, icon: str, name: str, on_press: Callable[[], object]) -> None:
        """Adds an entry to the last button's fly-out."""
        self._extras.append(Extra(icon, name, on_press))

    def set_palette(self, palette: Palette) -> None:
        if palette != self._swatches.style.palette:
            self._swatches.style = MapStyle(self._tools.kind, palette.paper, None, palette.style)
            self._show_tools()

    def set_closed(self, closed: bool) -> None:
        """Disables or enables the tools that draw."""
        for button in (self.pen, self.line, self.search, self.in_hand):
            button.setEnabled(not closed)

    def use(self, tool: Tool) -> None:
        """Chooses a tool. The stamp also opens the search."""
        self.close_flyouts()
        self._tools.choose(tool)
        if tool == "stamp" and self.search.isEnabled():
            self._toggle(self.search)

    def close_flyouts(self) -> None:
        for picker in self._pickers.values():
            picker.dismiss()

    def hideEvent(self, event: QHideEvent) -> None:
        for picker in self._pickers.values():
            picker.hide()

    def _lay_out(self) -> None:
        # What is in hand comes and goes, so nothing lies straight below it.
        layout = column(self.pen, self.hand, self.line, self.search, self.in_hand, None, self.more, spacing=GAP)
        for button in (self.pen, self.hand, self.line, self.search, self.in_hand, self.more):
            layout.setAlignment(button, Qt.AlignmentFlag.AlignHCenter)
        layout.setContentsMargins(0, GAP, 0, GAP)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self.setFixedWidth(WIDTH)

    def _tool_button(self, tool: Tool, icon: str, does: str) -> ToolButton:
        name = tool.capitalize()
        return ToolButton(name, partial(self.use, tool), f"{name} ({_keys_for(tool)})\n{does}", icon, False)

    def _line(self) -> Specimen:
        tools = self._tools
        return line_specimen(44, tools.ink, tools.width, "dotted" if tools.line_pen == "dotted" else "pen")

    def _toggle(self, button: QWidget) -> None:
        was_open = button in self._pickers and self._pickers[button].isVisible()
        self.close_flyouts()
        if not was_open:
            if button not in self._pickers:
                self._pickers[button] = self._make_picker(button)
            self._pickers[button].show_tools()
            self._pickers[button].open()

    def _make_picker(self, button: QWidget) -> Picker:
        if button is self.search:
            return SearchPicker(button, self._tools, self._swatches, self.surroundings)
        if button is self.line:
            return LinePicker(button, self._tools, self._swatches)
        return MorePicker(button, self._extras)

    def _show_tools(self) -> None:
        self._swatches.style = self._swatches.style._replace(kind=self._tools.kind)
        for tool, button in ("pen", self.pen), ("hand", self.hand), ("pointer", self.more):
            button.setChecked(tool == self._tools.tool)
        self.in_hand.show_tools()
        self.update()
        for picker in self._pickers.values():
            picker.show_tools()


def _keys_for(tool: Tool) -> str:
    return QKeySequence(f"Ctrl+{TOOLS.index(tool) + 1}").toString(QKeySequence.SequenceFormat.NativeText)
