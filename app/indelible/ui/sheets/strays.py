"""The Marks that were put aside, at the foot of the names. It shows only when there are some."""

from functools import partial

from PySide6.QtWidgets import QWidget

from indelible.drawing.style import MapStyle
from indelible.games.chronicle import when_made
from indelible.games.core.strays import BringBack, strays_of
from indelible.ui.canvas.toolbar.drawing_picture import paint_drawing
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.controller import GameController
from indelible.ui.widgets.controls import Button, caption
from indelible.ui.widgets.layouts import column
from indelible.ui.widgets.listing import Listing, ListRow
from indelible.world.marks import Mark

# Any more are scrolled to, so that the names keep their room.
MOST_ROWS = 2.5


class StrayList(QWidget):
    def __init__(self, controller: GameController) -> None:
        super().__init__()
        self._controller = controller
        self._shows: object = None
        self._strays: tuple[Mark, ...] = ()
        self._list = Listing("Strays")
        self._swatches = SwatchCache(self._list)
        self._swatches.ready.connect(self._list.viewport().update)
        bring_back = Button("Bring it back", self._bring_back, icon="restore")
        self.setLayout(column(caption("Strays that were put aside"), self._list, bring_back, spacing=4))

    def refresh(self) -> None:
        table = self._controller.table
        world = table.world
        if (
            shows := (world.strays, world.withheld, MapStyle.of_world(world), table.players, table.turn)
        ) == self._shows:
            return
        self._shows, self._strays = shows, strays_of(table)[::-1]
        self._swatches.style = MapStyle.of_world(world)
        self._list.show_rows(map(self._row, self._strays))
        self.setVisible(bool(self._strays))
        if self._strays:
            self._list.setCurrentRow(max(self._list.currentRow(), 0))
            row, frame = self._list.sizeHintForRow(0), 2 * self._list.frameWidth()
            self._list.setMinimumHeight(row + frame)
            self._list.setMaximumHeight(round(min(len(self._strays), MOST_ROWS) * row) + frame)

    def _row(self, mark: Mark) -> ListRow:
        table = self._controller.table
        picture = partial(paint_drawing, mark.strokes, self._swatches) if mark.strokes else None
        return ListRow(
            f"By {table.author(mark) or 'the table'}", when_made(table, mark), "map-marker-outline", False, picture
        )

    def _bring_back(self) -> None:
        mark = self._strays[max(self._list.currentRow(), 0)]
        if self._controller.send(BringBack(mark.id)):
            self._controller.mark_sought.emit(mark.id)
