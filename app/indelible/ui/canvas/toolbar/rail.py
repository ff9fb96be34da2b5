"""The narrow column of tools beside the map."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from indelible.ui.canvas.toolbar.pickers import LinePicker, Picker, StampPicker, TerrainPicker, wave
from indelible.ui.canvas.toolbar.swatches import ChoiceButton, InkButton, InkSample, ToolButton
from indelible.ui.canvas.tools import INKED, TOOLS, Tool, Tools
from indelible.ui.widgets.controls import TARGET
from indelible.ui.widgets.layouts import column
from indelible.world.marks import Paper
from indelible.world.stroke import Ink, Stroke

WIDTH = 56
GAP = 10
# Each tool's name, icon, and what it does.
LOOKS: dict[Tool, tuple[str, str, str]] = {
    "pen": ("Pen", "fountain-pen-tip", "Draw a line, or click for a dot."),
    "terrain": ("Terrain", "image-filter-hdr", "One rough line becomes mountains, a forest, a coast or a river."),
    "wash": ("Wash", "brush-variant", "Draw a loose loop, or click inside an outline, to tint it."),
    "stamp": ("Stamp", "stamper", "Click to place one. Drag to size and turn it."),
    "hand": ("Hand", "hand-back-right-outline", "Drag the map, a name or wet ink. Click a Mark to open it."),
    "pointer": ("Pointer", "flare", "Show the table where you mean. It leaves no ink."),
}
Opener = Callable[[QWidget, Tools], Picker]
DRAWERS: dict[Tool, Opener] = {"terrain": TerrainPicker, "stamp": StampPicker}


class ToolRail(QWidget):
    def __init__(self, tools: Tools, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._tools = tools
        self._paper: Paper = "parchment"
        # Made when first opened, to keep them off the way to the first map.
        self._pickers: dict[QWidget, Picker] = {}
        self.buttons = {tool: self._tool_button(tool) for tool in TOOLS}
        tip = "Width and ink, and lines from click to click for a trackpad"
        self.line = InkSample("Width and ink", self._open_line, self._line, 0.5, tip=tip, captioned=False, opens=True)
        self.line.setCheckable(False)
        self.inks = [InkButton(ink, tools) for ink in get_args(Ink)]
        self._extras = column(spacing=0)
        layout = column(*self.buttons.values(), spacing=0)
        layout.addSpacing(GAP)
        layout.addLayout(self._extras)
        layout.addSpacing(GAP)
        for button in (self.line, *self.inks):
            layout.addWidget(button)
        layout.addStretch()
        layout.setContentsMargins(6, 4, 6, 0)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self.setFixedWidth(WIDTH)
        self.setAccessibleName("Drawing tools")
        tools.changed.connect(self._show_tools)
        self._show_tools()

    def add_button(self, widget: QWidget) -> None:
        last = self._extras.itemAt(self._extras.count() - 1)
        self._extras.addWidget(widget, alignment=Qt.AlignmentFlag.AlignHCenter)
        self.setTabOrder((last and last.widget()) or self.buttons[TOOLS[-1]], widget)
        self.updateGeometry()
        self._show_inks_that_fit()

    def set_paper(self, paper: Paper) -> None:
        if paper != self._paper:
            self._paper = paper
            self._show_tools()

    def set_closed(self, closed: bool) -> None:
        """Nothing can be drawn on a finished map, or on the past."""
        for button in (*(self.buttons[tool] for tool in INKED), self.line, *self.inks):
            button.setEnabled(not closed)

    def minimumSizeHint(self) -> QSize:
        return QSize(WIDTH, 4 + (len(TOOLS) + 1) * TARGET + 2 * GAP + self._extras.count() * (TARGET + 2))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_inks_that_fit()

    def hideEvent(self, event: QHideEvent) -> None:
        for picker in self._pickers.values():
            picker.hide()

    def _show_inks_that_fit(self) -> None:
        """Any that do not are still in the fly-out."""
        room = (self.height() - self.minimumSizeHint().height()) // TARGET
        for place, button in enumerate(self.inks):
            button.setVisible(place < room)

    def _tool_button(self, tool: Tool) -> ToolButton:
        name, icon, does = LOOKS[tool]
        keys = QKeySequence(f"Ctrl+{TOOLS.index(tool) + 1}").toString(QKeySequence.SequenceFormat.NativeText)
        return ToolButton(name, partial(self._choose, tool), f"{name} ({keys})\n{does}", icon, tool in DRAWERS)

    def _line(self) -> tuple[Stroke, ...]:
        return wave(44, self._tools.ink, self._tools.width)

    def _choose(self, tool: Tool) -> None:
        self._tools.choose(tool)
        if tool in DRAWERS:
            self._toggle(self.buttons[tool], DRAWERS[tool])

    def _open_line(self) -> None:
        self._toggle(self.line, LinePicker)

    def _toggle(self, button: QWidget, make: Opener) -> None:
        was_open = button in self._pickers and self._pickers[button].isVisible()
        for picker in self._pickers.values():
            picker.dismiss()
        if not was_open:
            if button not in self._pickers:
                self._pickers[button] = make(button, self._tools)
            self._show_tools()
            self._pickers[button].open()

    def _show_tools(self) -> None:
        for tool, button in self.buttons.items():
            button.setChecked(tool == self._tools.tool)
            if not button.isChecked() and button in self._pickers:
                self._pickers[button].dismiss()
        for ink in self.inks:
            ink.setChecked(ink.ink == self._tools.ink)
        for holder in (self, *self._pickers.values()):
            for choice in holder.findChildren(ChoiceButton):
                choice.paper = self._paper
            holder.update()
        for picker in self._pickers.values():
            picker.show_tools()
