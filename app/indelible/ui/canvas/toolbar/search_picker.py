"""The search fly-out: one search over pens, stamps and the map's own drawings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from indelible.drawing.catalogue import KINDS
from indelible.drawing.search import DRAWINGS, PENS, Drawable, Search, drawings_among, pens_and_stamps
from indelible.drawing.suggestions import suggestions
from indelible.ui.canvas.toolbar.pickers import Picker
from indelible.ui.canvas.toolbar.specimens import Specimen, drawing_specimen, pen_specimen, stamp_specimen
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.canvas.toolbar.swatch_grid import Section, SwatchGrid
from indelible.ui.canvas.toolbar.swatches import InkSample
from indelible.ui.canvas.tools import Tools
from indelible.ui.widgets.controls import IconButton, Text
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import column, row
from indelible.world.marks import Kind, Mark
from indelible.world.stroke import Pen
from indelible.world.words import excerpt, listed

COLUMNS, CELL = 7, (88, 84)
MOST_MATCHES = 5 * COLUMNS
MOST_IN_GROUP = 20 * COLUMNS
EXAMPLES: dict[Kind, str] = {
    "world": "A coast, a goat, a tower",
    "village": "A field, a goat, a well",
    "city": "A canal, a market, a statue",
    "stars": "A sun, an orbit, a fleet",
}
# The categories that follow the map's own drawings.
LEADING: dict[Kind, tuple[str, ...]] = {"city": ("Buildings", "City districts"), "stars": ("Space", "Future")}
# The present card's words, and the Marks in sight.
Surroundings = Callable[[], tuple[str, Sequence[Mark]]]


class SearchPicker(Picker):
    def __init__(self, button: QWidget, tools: Tools, swatches: SwatchCache, surroundings: Surroundings) -> None:
        self.field = TextField("What do you want to draw?")
        self._back = IconButton("arrow-left", "Back to all the categories", self._show_start)
        self._grid, self._help = SwatchGrid(COLUMNS, CELL), Text("", 15, "muted", wrap=False)
        layout = column(row(self._back, self.field, spacing=4), self._help, self._grid, margin=12, spacing=6)
        super().__init__(button, "Pens and stamps", layout, self._grid.width() + 24)
        self._tools, self._swatches, self._surroundings = tools, swatches, surroundings
        self._search, self._card = Search(()), ""
        self._marks: dict[str, Mark] = {}
        # What Enter takes.
        self._best: Drawable | None = None
        self._found_nothing = False
        self.field.textChanged.connect(self._find)
        self.field.entered.connect(self._choose_best)

    def open(self) -> None:
        self._card, marks = self._surroundings()
        self._marks = {str(mark.id): mark for mark in marks}
        self._search = Search([*pens_and_stamps(self._tools.kind), *drawings_among(marks)])
        self.field.setPlaceholderText(f"What do you want to draw? {EXAMPLES[self._tools.kind]}…")
        self._grid.fit_window(self._button.window(), 125)
        self._show_start()
        super().open()

    def _room_to_grow(self) -> int:
        return self._grid.room_to_grow

    def _invites_a_click(self) -> bool:
        return self._found_nothing

    def first(self) -> QWidget:
        return self.field

    def hideEvent(self, event: QHideEvent) -> None:
        """Goes back to the pen after a search that found nothing."""
        super().hideEvent(event)
        if self._found_nothing:
            self._found_nothing = False
            self._tools.choose("pen")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self._grid.swatches:
            self._grid.swatches[0].setFocus(Qt.FocusReason.TabFocusReason)
        elif not self.field.hasFocus() and (event.text().isalnum() or event.key() == Qt.Key.Key_Backspace):
            self.field.setFocus()
            QApplication.sendEvent(self.field, event)
        else:
            super().keyPressEvent(event)

    def _show_start(self) -> None:
        self.field.blockSignals(True)
        self.field.clear()
        self.field.blockSignals(False)
        by_id = {each.id: each for each in self._search.drawables if each.type == "pen"}
        pens = [by_id[pen] for pen in (*KINDS[self._tools.kind].pens, "wash")]
        suited = [each for each in suggestions(self._search, self._card) if each.type != "pen"][:COLUMNS]
        recent = [each for each in self._recent() if each not in pens][:COLUMNS]
        groups: dict[str, Drawable] = {}
        ranks = {group: n for n, group in enumerate((DRAWINGS, *LEADING.get(self._tools.kind, ())))}
        for drawable in sorted(self._search.drawables, key=lambda drawable: ranks.get(drawable.group, len(ranks))):
            if drawable.type != "pen":
                groups.setdefault(drawable.group, drawable)
        categories = [
            InkSample(
                group, partial(self._show_group, group), partial(self._specimen, first), self._swatches, opens=True
            )
            for group, first in groups.items()
        ]
        sections = [
            (PENS, self._cells(pens)),
            ("For this card", self._cells(suited)),
            ("Used last", self._cells(recent)),
        ]
        self._show([*sections, ("Stamps", categories)], None, "Type a word and press Enter, or click a picture.")

    def _recent(self) -> list[Drawable]:
        """What was chosen this evening, and then what the newest Marks were drawn with."""
        newest = sorted(self._marks.values(), key=lambda mark: -mark.id)[:40]
        strokes = [stroke for mark in newest if mark.turn for stroke in mark.strokes[-3:]]
        used = [("stamp", s.stamp) if s.stamp else ("pen", s.pen) for s in strokes if s.pen != "pen"]
        known: dict[tuple[str, str], Drawable] = {(each.type, each.id): each for each in self._search.drawables}
        return [known[key] for key in dict.fromkeys([*self._tools.recent, *used]) if key in known]

    def _show_group(self, group: str) -> None:
        members = [drawable for drawable in self._search.drawables if drawable.group == group][:MOST_IN_GROUP]
        self._show([(group, self._cells(members))], None, "Click one, or type a word.")
        self._back.show()

    def _find(self, text: str) -> None:
        if not text.strip():
            if not text:
                self._show_start()
            return
        matches, missed = self._search.find(text)
        if not matches:
            self._show(
                [],
                None,
                f"Nothing here for “{excerpt(text.strip(), 20)}”. Try another word, or Enter to draw it.",
            )
            self._found_nothing = True
            return
        cells = self._cells(matches[:MOST_MATCHES])
        cells[0].setChecked(True)
        lacks = f"It does not show “{excerpt(listed(missed), 24)}”." if missed else ""
        self._show([("", cells)], matches[0], f"Press Enter for {excerpt(matches[0].name, 24)}. {lacks}".strip())

    def _show(self, sections: list[Section], best: Drawable | None, help: str) -> None:
        self._best, self._found_nothing = best, False
        if self.isVisible():
            self.field.setFocus()
        self._back.hide()
        self._grid.show_sections(sections, self.field)
        self._say(help, "muted" if sections else "text")
        self.fit(self.width())

    def _say(self, words: str, colour: str) -> None:
        self._help.colour = colour
        self._help.setText(words)
        self._help.update()

    def _cells(self, drawables: list[Drawable]) -> list[InkSample]:
        return [
            InkSample(
                each.name,
                partial(self._choose, each),
                partial(self._specimen, each),
                self._swatches,
                badge="fountain-pen-tip" if each.type == "pen" else "",
            )
            for each in drawables
        ]

    def _specimen(self, drawable: Drawable) -> Specimen:
        if drawable.type == "pen":
            return pen_specimen(cast(Pen, drawable.id), self._tools.kind)
        if drawable.type == "stamp":
            return stamp_specimen(drawable.id, self._tools.ink_of("stamp"))
        return drawing_specimen(self._marks[drawable.id].strokes)

    def _choose_best(self) -> None:
        if self._best:
            self._choose(self._best)
        elif self._found_nothing:
            self.dismiss()
        else:
            self._grid.swatches[0].setFocus(Qt.FocusReason.TabFocusReason)

    def _choose(self, drawable: Drawable) -> None:
        self.dismiss()
        if drawable.type == "pen":
            self._tools.choose_pen(cast(Pen, drawable.id))
        elif drawable.type == "stamp":
            self._tools.choose_stamp(drawable.id)
        else:
            self._tools.choose_drawing((self._marks[drawable.id],))
