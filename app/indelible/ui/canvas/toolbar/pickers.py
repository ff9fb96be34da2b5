"""What the rail's fly-outs hold: the terrain pens, and the line's width and ink."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from indelible.drawing.catalogue import KINDS, all_pens
from indelible.ui.canvas.toolbar.flyout import Flyout
from indelible.ui.canvas.toolbar.specimens import Specimen, line_specimen, pen_specimen
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.canvas.toolbar.swatches import ChoiceButton, InkButton, InkSample
from indelible.ui.canvas.tools import WIDTHS, Tools
from indelible.ui.widgets.controls import Switch, caption
from indelible.ui.widgets.layouts import ScrollArea, column, discard, row
from indelible.world.stroke import Ink, Pen

# A heading, and the swatches under it.
Section = tuple[str, Sequence[InkSample]]
GAP, SCROLL_BAR, TALLEST = 2, 14, 460


class SwatchGrid(ScrollArea):
    def __init__(self, columns: int, cell: tuple[int, int]) -> None:
        super().__init__()
        self._columns, self._cell = columns, cell
        self.swatches: list[InkSample] = []
        self._tallest = TALLEST
        self.setFixedWidth(columns * (cell[0] + GAP) + SCROLL_BAR)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._keep_focus_in_sight)

    @property
    def room_to_grow(self) -> int:
        return self._tallest - self.maximumHeight()

    def fit_window(self, window: QWidget, spare: int) -> None:
        """Leaves `spare` pixels of the window's height to the rest of the fly-out."""
        self._tallest = min(TALLEST, window.height() - spare)

    def show_sections(self, sections: Sequence[Section], after: QWidget | None = None) -> None:
        """Fills the grid with swatches, which follow `after` in the Tab order."""
        if old := self.takeWidget():
            # A click on one of its swatches may be what replaces it.
            old.setParent(self)
            discard(old)
        sheet, grid, line = QWidget(), QGridLayout(), 0
        grid.setSpacing(GAP)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        for heading, swatches in sections:
            if heading and swatches:
                grid.addWidget(words := caption(heading), line, 0, 1, self._columns)
                words.setFixedHeight(26)
            for place, swatch in enumerate(swatches):
                swatch.setFixedSize(*self._cell)
                grid.addWidget(swatch, line + 1 + place // self._columns, place % self._columns)
            line = grid.rowCount()
        sheet.setLayout(grid)
        self.hold(sheet)
        self.setFixedHeight(min(self._tallest, grid.sizeHint().height() + GAP))
        self.swatches = [swatch for _, swatches in sections for swatch in swatches]
        for swatch in self.swatches:
            if after:
                self.setTabOrder(after, swatch)
            after = swatch

    def _keep_focus_in_sight(self, _before: QWidget | None, now: QWidget | None) -> None:
        if now and now in self.swatches:
            self.ensureWidgetVisible(now, 0, 30)


class Picker(Flyout):
    def show_tools(self) -> None:
        """Marks the present width and ink."""

    def first(self) -> QWidget:
        choices = [choice for choice in self.findChildren(ChoiceButton) if choice.isVisible()]
        return next((choice for choice in choices if choice.isChecked()), choices[0])


class TerrainPicker(Picker):
    """The pens of the map's kind, and under them all the others."""

    def __init__(self, button: QWidget, tools: Tools, swatches: SwatchCache) -> None:
        self._grid = SwatchGrid(4, (124, 102))
        super().__init__(button, "Terrain pens", column(self._grid, margin=12), self._grid.width() + 24)
        self._tools, self._swatches = tools, swatches

    def open(self) -> None:
        self._grid.fit_window(self._button.window(), 44)
        kind = self._tools.kind
        cells: dict[Pen, InkSample] = {
            info.pen: InkSample(
                info.name, partial(self._choose, info.pen), partial(pen_specimen, info.pen, kind), self._swatches
            )
            for info in all_pens(kind)
            if info.pen != "dotted"
        }
        cells[self._tools.pen].setChecked(True)
        first = [cells.pop(pen) for pen in KINDS[kind].pens]
        self._grid.show_sections([("One rough line or loop becomes", first), ("More pens", list(cells.values()))])
        super().open()

    def _choose(self, pen: Pen) -> None:
        self.dismiss()
        self._tools.choose_pen(pen)


class LinePicker(Picker):
    def __init__(self, button: QWidget, tools: Tools, swatches: SwatchCache) -> None:
        self._tools = tools
        self._inks = [InkButton(ink, partial(tools.choose_ink, ink), swatches) for ink in get_args(Ink)]
        self._widths = {
            width: InkSample(name, partial(tools.choose_width, width), partial(self._line, width), swatches)
            for name, width in WIDTHS.items()
        }
        styles: dict[Pen, str] = {"pen": "Solid", "dotted": "Dotted"}
        self._styles = {
            pen: InkSample(name, partial(tools.choose_pen, pen), partial(self._line, WIDTHS["Medium"], pen), swatches)
            for pen, name in styles.items()
        }
        for swatch in (*self._widths.values(), *self._styles.values()):
            swatch.setFixedSize(100, 64)
        self._clicks = Switch("Click to start a line, click again to end it", False, tools.set_click_to_draw)
        layout = column(
            caption("Width, or a stamp’s size"),
            row(*self._widths.values(), spacing=4),
            caption("The plain pen’s line"),
            row(*self._styles.values(), None, spacing=4),
            caption("Ink"),
            row(*self._inks, spacing=0),
            caption("On a trackpad"),
            self._clicks,
            margin=12,
            spacing=6,
        )
        super().__init__(button, "Width and ink", layout, 7 * 44 + 24)

    def _line(self, width: float, pen: Pen = "pen") -> Specimen:
        return line_specimen(140, self._tools.ink, width, pen)

    def show_tools(self) -> None:
        for button in self._inks:
            button.setChecked(button.ink == self._tools.ink)
        for width, swatch in self._widths.items():
            swatch.setChecked(width == self._tools.width)
        for pen, swatch in self._styles.items():
            swatch.setChecked(pen == self._tools.line_pen)
        self._clicks.setChecked(self._tools.click_to_draw)
        self.update()
