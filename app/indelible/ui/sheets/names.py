"""Every name on the map, to search. Choosing one flies there."""

from indelible.games.chronicle import provenance
from indelible.ui.controller import GameController
from indelible.ui.widgets.controls import Button
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import column
from indelible.ui.widgets.listing import Listing, ListRow
from indelible.ui.widgets.sheet import Sheet
from indelible.world.marks import Mark
from indelible.world.words import folded


class NamesSheet(Sheet):
    title = "Names"

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        self._marks: tuple[Mark, ...] | None = None
        self._found: list[int] = []
        self._search, self._list = TextField("Search the names"), Listing("Names on the map")
        self._story = Button("Open its story, or correct it", self._open, icon="book-open-variant")
        self._search.textChanged.connect(self._fill)
        self._search.entered.connect(lambda: self._list.setCurrentRow(0))
        self._list.currentRowChanged.connect(self._fly)
        self._list.pressed_row.connect(self._fly)
        self.first = self._search
        self.setLayout(column(self._search, self._list, self._story))

    def refresh(self) -> None:
        if self.controller.table.world.marks is not self._marks:
            self._marks = self.controller.table.world.marks
            self._fill()

    def _fill(self) -> None:
        table, words = self.controller.table, folded(self._search.text()).split()
        named = (mark for mark in table.world.marks if mark.name and all(w in folded(mark.name) for w in words))
        marks = sorted(named, key=lambda mark: folded(mark.name))
        self._found = []
        self._list.clear()
        self._found = [mark.id for mark in marks]
        self._list.show_rows(ListRow(mark.name, provenance(table, mark)) for mark in marks)
        self._story.setEnabled(False)

    def _fly(self, place: int) -> None:
        if 0 <= place < len(self._found):
            self._story.setEnabled(True)
            self.controller.mark_sought.emit(self._found[place])

    def _open(self) -> None:
        self.controller.mark_opened.emit(self._found[self._list.currentRow()])
