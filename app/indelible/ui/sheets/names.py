"""Every place, person and faction that has a name, to search. Choosing a place flies there."""

from typing import NamedTuple

from indelible.games.chronicle import provenance
from indelible.games.core.cast import cast_of
from indelible.games.core.table import AnyTable
from indelible.ui.controller import GameController
from indelible.ui.sheets.strays import StrayList
from indelible.ui.widgets.change_labels import CONDITIONS
from indelible.ui.widgets.controls import Button, Text
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import column, row
from indelible.ui.widgets.listing import Listing, ListRow
from indelible.ui.widgets.sheet import Sheet
from indelible.world.harm import Harms
from indelible.world.places import places_of
from indelible.world.words import excerpt, folded, listed


class Named(NamedTuple):
    row: ListRow
    # All that it answers to, folded.
    words: str
    # A Mark of the place, or None for a person or a faction.
    mark: int | None


def _named(table: AnyTable, harms: Harms) -> list[Named]:
    found = []
    for place in places_of(table.world.marks):
        if place.name:
            first = next(mark for mark in place.marks if not mark.fog)
            once = f"Once {listed(list(place.former_names))}" if place.former_names else ""
            under = " · ".join(filter(None, (CONDITIONS[harms.condition_of(place)], once, provenance(table, first))))
            words = folded(" ".join((place.name, *place.former_names)))
            found.append(Named(ListRow(place.name, under, "map-marker-outline"), words, first.id))
    for figure in cast_of(table):
        if not figure.veiled:
            under = " · ".join(filter(None, (figure.kind.capitalize(), excerpt(figure.note, 120))))
            icon = "account-outline" if figure.kind == "person" else "account-group-outline"
            found.append(Named(ListRow(figure.name, under, icon), folded(f"{figure.name} {figure.kind}"), None))
    return sorted(found, key=lambda named: folded(named.row.title))


class NamesSheet(Sheet):
    title = "Names"

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        self._shows: object = None
        self._all: list[Named] = []
        self._found: list[Named] = []
        self._search, self._list = TextField("Search the names"), Listing("Names on the map")
        self._none = Text("", 16, "muted")
        self._story = Button("Open its story", self._open, icon="book-open-variant")
        self._change = Button("Change it…", self._ask_change, icon="autorenew")
        self._search.textChanged.connect(self._fill)
        self._search.entered.connect(lambda: self._list.setCurrentRow(0))
        self._list.currentRowChanged.connect(self._fly)
        self._list.pressed_row.connect(self._fly)
        self.first = self._search
        self._strays = StrayList(controller)
        self.setLayout(column(self._search, self._none, self._list, row(self._story, self._change), self._strays))

    def refresh(self) -> None:
        self._strays.refresh()
        table, harms = self.controller.table, self.controller.harms
        if (shows := (table.world.marks, table.figures, harms)) != self._shows:
            self._shows, self._all = shows, _named(table, harms)
            self._fill()

    def _fill(self) -> None:
        words = folded(self._search.text()).split()
        self._found = []
        self._list.clear()
        self._found = [named for named in self._all if all(word in named.words for word in words)]
        self._list.show_rows(named.row for named in self._found)
        self._none.setText("No name has that in it." if self._all else "Nothing has been named yet.")
        self._none.setVisible(not self._found)
        self._fly(-1)

    def _mark(self, place: int) -> int | None:
        return self._found[place].mark if 0 <= place < len(self._found) else None

    def _fly(self, place: int) -> None:
        mark = self._mark(place)
        self._story.setEnabled(mark is not None)
        self._change.setEnabled(mark is not None)
        if mark:
            self.controller.mark_sought.emit(mark)

    def _open(self) -> None:
        self.controller.mark_opened.emit(self._mark(self._list.currentRow()))

    def _ask_change(self) -> None:
        self.controller.change_asked.emit(self._mark(self._list.currentRow()), None)
