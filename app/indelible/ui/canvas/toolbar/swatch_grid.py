"""A scrolling grid of swatches, under headings."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from indelible.ui.canvas.toolbar.swatches import InkSample
from indelible.ui.widgets.controls import caption
from indelible.ui.widgets.layouts import ScrollArea, discard

# A heading, and the swatches under it.
Section = tuple[str, Sequence[InkSample]]
GAP, SCROLL_BAR, TALLEST = 2, 14, 560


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
