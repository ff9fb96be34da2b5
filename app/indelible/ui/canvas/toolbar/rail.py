"""The narrow column of tools beside the map."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from indelible.drawing.style import MapStyle
from indelible.ui.canvas.toolbar.pickers import LinePicker, Picker, TerrainPicker
from indelible.ui.canvas.toolbar.search_picker import SearchPicker
from indelible.ui.canvas.toolbar.specimens import Specimen, line_specimen
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.canvas.toolbar.swatches import InkButton, InkSample, ToolButton
from indelible.ui.canvas.tools import INKED, TOOLS, Tool, Tools
from indelible.ui.widgets.controls import TARGET
from indelible.ui.widgets.layouts import column
from indelible.world.marks import Mark, Paper
from indelible.world.stroke import Ink

WIDTH = 56
GAP = 4
# Each tool's name, icon, and what it does.
TOOL_BUTTONS: dict[Tool, tuple[str, str, str]] = {
    "pen": ("Pen", "fountain-pen-tip", "Draw a line, or click for a dot."),
    "terrain": ("Terrain", "image-filter-hdr", "One rough line becomes a coast, a wood, a river or a district."),
    "wash": (
        "Wash",
        "format-color-fill",
        "Click inside an outline to fill it. Or draw a loop, or a band.",
    ),
    "stamp": ("Stamp", "stamper", "Search every stamp and pen. Click the map to place one, or drag to size it."),
    "hand": ("Hand", "hand-back-right-outline", "Click a place to change it. Drag the map, a name or wet ink."),
    "pointer": ("Pointer", "flare", "Show the table where you mean. It leaves no ink."),
}
HAS_FLYOUT: tuple[Tool, ...] = ("pen", "terrain", "stamp")


class ToolRail(QWidget):
    def __init__(self, tools: Tools, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._tools, self._swatches = tools, SwatchCache(self)
        # What the search opens on: the present card's words, and the Marks in sight.
        self.surroundings: Callable[[], tuple[str, Sequence[Mark]]] = lambda: ("", ())
        # Made when first opened, to keep them off the way to the first map.
        self._pickers: dict[QWidget, Picker] = {}
        self.buttons = {tool: self._tool_button(tool) for tool in TOOLS}
        tip = "Width, ink, a dotted line, and lines from click to click for a trackpad"
        self.line = InkSample(
            "Width and ink", self._toggle_line, self._line, self._swatches, tip=tip, captioned=False, opens=True
        )
        self.line.setCheckable(False)
        self.inks = [InkButton(ink, partial(tools.choose_ink, ink), self._swatches) for ink in get_args(Ink)]
        self._extras = column(spacing=0)
        self._added: list[QWidget] = []
        layout = column(*self.buttons.values(), GAP, self._extras, GAP, self.line, *self.inks, None, spacing=0)
        layout.setContentsMargins(6, GAP, 6, 0)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self.setFixedWidth(WIDTH)
        self.setAccessibleName("Drawing tools")
        tools.changed.connect(self._show_tools)
        self._show_tools()

    def add_button(self, widget: QWidget) -> None:
        widget.setFixedSize(TARGET + 4, TARGET)
        self._extras.addWidget(widget, alignment=Qt.AlignmentFlag.AlignHCenter)
        self.setTabOrder(self._added[-1] if self._added else self.buttons[TOOLS[-1]], widget)
        self._added.append(widget)
        self._show_what_fits()

    def set_paper(self, paper: Paper) -> None:
        if paper != self._swatches.style.paper:
            self._swatches.style = MapStyle(self._tools.kind, paper)
            self._show_tools()

    def set_closed(self, closed: bool) -> None:
        """Disables or enables the tools that draw."""
        for button in (*(self.buttons[tool] for tool in INKED), self.line, *self.inks):
            button.setEnabled(not closed)

    def use(self, tool: Tool) -> None:
        """Chooses a tool by its shortcut. The stamp's also opens the search."""
        self._tools.choose(tool)
        if tool == "stamp" and self.buttons[tool].isEnabled():
            self.close_flyouts()
            self._toggle(self.buttons[tool])

    def close_flyouts(self) -> None:
        for picker in self._pickers.values():
            picker.dismiss()

    def minimumSizeHint(self) -> QSize:
        return QSize(WIDTH, 3 * GAP + (len(TOOLS) + 1) * TARGET)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_what_fits()

    def hideEvent(self, event: QHideEvent) -> None:
        for picker in self._pickers.values():
            picker.hide()

    def _show_what_fits(self) -> None:
        """Hides the buttons that a short window has no room for. The menus and the fly-out have them too."""
        room = (self.height() - self.minimumSizeHint().height()) // TARGET
        for place, button in enumerate((*self._added, *self.inks)):
            button.setVisible(place < room)

    def _tool_button(self, tool: Tool) -> ToolButton:
        name, icon, does = TOOL_BUTTONS[tool]
        keys = QKeySequence(f"Ctrl+{TOOLS.index(tool) + 1}").toString(QKeySequence.SequenceFormat.NativeText)
        return ToolButton(name, partial(self._choose, tool), f"{name} ({keys})\n{does}", icon, tool in HAS_FLYOUT)

    def _line(self) -> Specimen:
        tools = self._tools
        return line_specimen(44, tools.ink, tools.width, "dotted" if tools.line_pen == "dotted" else "pen")

    def _choose(self, tool: Tool) -> None:
        again = tool == self._tools.tool
        self._tools.choose(tool)
        if tool in ("terrain", "stamp"):
            self._toggle(self.buttons[tool])
        elif tool == "pen" and again:
            self._toggle_line()

    def _toggle_line(self) -> None:
        self._toggle(self.line)

    def _toggle(self, button: QWidget) -> None:
        was_open = button in self._pickers and self._pickers[button].isVisible()
        self.close_flyouts()
        if not was_open:
            if button not in self._pickers:
                self._pickers[button] = self._make_picker(button)
            self._pickers[button].show_tools()
            self._pickers[button].open()

    def _make_picker(self, button: QWidget) -> Picker:
        if button is self.buttons["stamp"]:
            return SearchPicker(button, self._tools, self._swatches, self.surroundings)
        return (LinePicker if button is self.line else TerrainPicker)(button, self._tools, self._swatches)

    def _show_tools(self) -> None:
        self._swatches.style = self._swatches.style._replace(kind=self._tools.kind)
        for tool, button in self.buttons.items():
            button.setChecked(tool == self._tools.tool)
            if not button.isChecked() and button in self._pickers:
                self._pickers[button].dismiss()
        for ink in self.inks:
            ink.setChecked(ink.ink == self._tools.ink)
        self.update()
        for picker in self._pickers.values():
            picker.show_tools()
