"""What the rail's fly-outs hold: terrain pens, stamps, and the line's ink and width."""

from functools import partial
from typing import get_args

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from indelible.ui.canvas.toolbar.flyout import Flyout
from indelible.ui.canvas.toolbar.swatches import ChoiceButton, InkButton, InkSample
from indelible.ui.canvas.tools import NATURAL_INKS, WIDTHS, Tools
from indelible.ui.widgets.controls import Switch, Text, caption
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import column, row, scrolling
from indelible.world.stroke import Ink, Pen, Stroke, pack

PEN_NAMES: dict[Pen, tuple[str, str]] = {
    "ridge": ("Mountains", "One line raises a range of peaks."),
    "forest": ("Forest", "Draw a line of trees, or a loop to fill with them."),
    "coast": ("Coast", "A shore with ripples. Close the loop for an island. A click with the wash tints the sea."),
    "river": ("River", "Draw from the source: it widens as it goes."),
    "road": ("Road", "A way between two places."),
    "border": ("Border", "A dashed line between two lands."),
    "wall": ("Wall", "A rampart, along your line."),
}
STAMP_COLUMNS = 5


def wave(length: float, ink: Ink, width: float, pen: Pen = "pen") -> tuple[Stroke, ...]:
    """A specimen line about (0, 0). Peaks and trees stand on their line, so theirs lies lower."""
    along = np.linspace(-0.5, 0.5, 40)
    down = np.sin(along * 2 * np.pi) * min(length / 8, 16) + {"ridge": 40, "forest": 12}.get(pen, 0)
    return (Stroke(pack(np.column_stack([along * length, down])), ink, width, pen, seed=7),)


def _grid(spacing: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(spacing)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
    return grid


class Picker(Flyout):
    def show_tools(self) -> None:
        raise NotImplementedError

    def first(self) -> QWidget:
        choices = self.findChildren(ChoiceButton)
        return next((choice for choice in choices if choice.isChecked()), choices[0])


class TerrainPicker(Picker):
    def __init__(self, button: QWidget, tools: Tools) -> None:
        grid = _grid(4)
        super().__init__(button, "Terrain pens", column(caption("Terrain pens"), grid, margin=12), 2 * 168 + 28)
        self._tools = tools
        self._pens: dict[Pen, InkSample] = {}
        for place, (pen, (name, tip)) in enumerate(PEN_NAMES.items()):
            line = partial(wave, 330, NATURAL_INKS[pen], WIDTHS["Medium"], pen)
            self._pens[pen] = specimen = InkSample(
                name, partial(self._choose, pen), line, 0.28 if pen in ("ridge", "forest") else 0.4, tip=tip
            )
            specimen.setFixedSize(168, 96)
            grid.addWidget(specimen, *divmod(place, 2))

    def _choose(self, pen: Pen) -> None:
        self._tools.choose_pen(pen)
        self.dismiss()

    def show_tools(self) -> None:
        for pen, specimen in self._pens.items():
            specimen.setChecked(pen == self._tools.pen)


class StampPicker(Picker):
    def __init__(self, button: QWidget, tools: Tools) -> None:
        from indelible.drawing.stamps import all_stamps

        self._grid, sheet = _grid(2), QWidget()
        sheet.setLayout(self._grid)
        self._area = scrolling(sheet)
        self._area.setFixedHeight(4 * 92 + 30)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.search = TextField("Find a stamp: tower, tree, ship…")
        self._help = Text("", 14, "muted", wrap=False)
        layout = column(self.search, self._area, self._help, margin=12)
        super().__init__(button, "Stamps", layout, STAMP_COLUMNS * 94 + 38)
        self._tools = tools
        self._stamps: dict[str, InkSample] = {}
        self._found: list[str] = []
        for stamp in all_stamps():
            specimen = InkSample(stamp.name, partial(self._choose, stamp.id), partial(self._print, stamp.id), 0.4)
            specimen.setFixedSize(92, 90)
            specimen.setParent(sheet)
            self._stamps[stamp.id] = specimen
        self.search.textChanged.connect(self._find)
        self.search.entered.connect(self._choose_first)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._keep_focus_in_sight)
        self._find("")

    def first(self) -> QWidget:
        self.search.selectAll()
        return self.search

    def _print(self, stamp: str) -> tuple[Stroke, ...]:
        from indelible.drawing.stamps import stamped

        return (stamped(stamp, 0, 0, 130, self._tools.ink),)

    def _find(self, words: str) -> None:
        from indelible.drawing.stamps import search_stamps

        for specimen in self._stamps.values():
            self._grid.removeWidget(specimen)
            specimen.hide()
        self._found = [stamp.id for stamp in search_stamps(words)]
        before: QWidget = self.search
        for place, specimen in enumerate(self._stamps[id] for id in self._found):
            self._grid.addWidget(specimen, *divmod(place, STAMP_COLUMNS))
            specimen.show()
            self.setTabOrder(before, specimen)
            before = specimen
        placing = "Click the map to place it. Drag to size and turn it."
        self._help.setText(placing if self._found else "No stamp by that name. The pen can draw anything.")

    def _choose(self, stamp: str) -> None:
        self._tools.choose_stamp(stamp)
        self.dismiss()

    def _choose_first(self) -> None:
        if self._found:
            self._choose(self._found[0])

    def _keep_focus_in_sight(self, _before: QWidget | None, now: QWidget | None) -> None:
        if now and now in self._stamps.values():
            self._area.ensureWidgetVisible(now, 0, 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self._found:
            self._stamps[self._found[0]].setFocus()
        else:
            event.ignore()

    def show_tools(self) -> None:
        for stamp, specimen in self._stamps.items():
            specimen.setChecked(stamp == self._tools.stamp)


class LinePicker(Picker):
    def __init__(self, button: QWidget, tools: Tools) -> None:
        self._tools = tools
        self._inks = [InkButton(ink, tools) for ink in get_args(Ink)]
        self._widths = {
            width: InkSample(name, partial(tools.choose_width, width), partial(self._line, width), 0.5)
            for name, width in WIDTHS.items()
        }
        for specimen in self._widths.values():
            specimen.setFixedSize(100, 68)
        self._clicks = Switch("Click to start a line, click again to end it", False, tools.set_click_to_draw)
        widths, inks = row(*self._widths.values(), spacing=4), row(*self._inks, spacing=0)
        layout = column(caption("Width"), widths, caption("Ink"), inks, caption("Trackpad"), self._clicks, margin=12)
        super().__init__(button, "Width and ink", layout, 7 * 44 + 24)

    def _line(self, width: float) -> tuple[Stroke, ...]:
        return wave(140, self._tools.ink, width)

    def show_tools(self) -> None:
        for button in self._inks:
            button.setChecked(button.ink == self._tools.ink)
        for width, specimen in self._widths.items():
            specimen.setChecked(width == self._tools.width)
        self._clicks.setChecked(self._tools.click_to_draw)
        self.update()
