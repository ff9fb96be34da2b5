"""The chronicle: every turn, with its words to read and to edit."""

from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QLayout, QWidget

from indelible.games.chronicle import mark_name, notes_of_turn, stories, told_notes, veiled_notes
from indelible.games.core.players import VeilNote, WriteNote
from indelible.games.core.story import Entry, Line, Story
from indelible.games.core.table import AnyTable, mark_key, mark_of_key
from indelible.ui.controller import GameController
from indelible.ui.widgets.autosave_fields import AutosaveNotes
from indelible.ui.widgets.controls import Button, magnified, magnify
from indelible.ui.widgets.layouts import Slot, column, needed_height, row, scrolling
from indelible.ui.widgets.notes import labelled, note_fields
from indelible.ui.widgets.sheet import Sheet
from indelible.ui.widgets.text_view import TextView, link, plain
from indelible.world.marks import Mark
from indelible.world.places import places_of
from indelible.world.words import runs_right_to_left


def _links_its_place(line: Line) -> bool:
    return bool(line.mark and line.text and not line.note)


def _line(line: Line) -> str:
    label = f"<span class=muted>{plain(line.label)}{':' * (bool(line.text) and not line.label.endswith('?'))}</span>"
    if line.veiled:
        return f"<p>{label} <i>veiled</i></p>"
    text = link("mark", line.mark, line.text) if _links_its_place(line) else plain(line.text)
    edit = link("note", line.note, "edit") if line.note else ""
    if runs_right_to_left(line.text):
        return f"<p>{label} {edit}</p><p dir=rtl>{text}</p>"
    return f"<p>{label} {text} {edit}</p>"


def _called(table: AnyTable, mark: Mark) -> str:
    named = mark.fog or places_of(table.world.marks).of(mark.id).name_at(mark.id)
    return mark_name(mark, table) if named else f"a sketch by {table.author(mark) or 'the table'}"


def _marks(table: AnyTable, marks: tuple[int, ...], lines: tuple[Line, ...]) -> str:
    """Each place once, unless one of the `lines` tells of it."""
    places, links = places_of(table.world.marks), []
    linked = {line.mark for line in lines if _links_its_place(line)}
    told = {places.of(mark).id for mark in marks if mark in linked}
    untold = {places.of(mark).id: mark for mark in marks if places.of(mark).id not in told}
    for called, run in groupby(map(table.world.mark, untold.values()), partial(_called, table)):
        same = list(run)
        if len(same) > 1 and called != mark_name(same[0], table):
            links.append(link("mark", same[0].id, f"{len(same)} sketches by {table.author(same[0]) or 'the table'}"))
        else:
            links += [link("mark", mark.id, called) for mark in same]
    words = "".join(_words(table, mark) for mark in marks if mark not in linked)
    return f"<p><span class=muted>On the map:</span> {' · '.join(links)}</p>" * bool(links) + words


def _words(table: AnyTable, number: int) -> str:
    mark = table.world.mark(number)
    return _line(Line(mark_name(mark, table), mark.note, mark_key(number))) if mark.note else ""


def _lines(table: AnyTable, marks: tuple[int, ...], lines: tuple[Line, ...]) -> str:
    """A Mark's own words follow the last line that tells of it."""
    last = {line.mark: n for n, line in enumerate(lines) if _links_its_place(line)}
    words = {last[mark]: _words(table, mark) for mark in marks if mark in last}
    return "".join(_line(line) + words.get(n, "") for n, line in enumerate(lines))


def _entry(table: AnyTable, entry: Entry, present: bool = True) -> str:
    """Only a turn of the `present` game can be given more words."""
    heading = (
        f"<p class=turn>{plain(entry.when)} · {plain(entry.player)} <span class=muted>· {plain(entry.card)}</span></p>"
    )
    card = f"<p class=told>{plain(entry.text)}</p>" if entry.text else ""
    unwritten = present and any(not table.note(key) for key, _ in notes_of_turn(table, entry.number))
    more = f"<p>{link('turn', entry.number, 'add words')}</p>" * unwritten
    return heading + card + _marks(table, entry.marks, entry.lines) + _lines(table, entry.marks, entry.lines) + more


def _story(table: AnyTable, story: Story, present: bool) -> str:
    parts = [f"<h2>{plain(story.title)}</h2>", _lines(table, story.opening_marks, story.opening)]
    parts.append(_marks(table, story.opening_marks, story.opening))
    chapter = ""
    for entry in story.entries:
        parts += [
            f"<h2>{plain(story.chapter_title(entry.chapter))}</h2>" * (entry.chapter != chapter),
            _entry(table, entry, present),
        ]
        chapter = entry.chapter
    parts += ["<h2>The end</h2>" * bool(story.closing), *map(_line, story.closing)]
    if story.afterword or story.afterword_marks:
        parts += ["<h2>Afterword</h2>", _marks(table, story.afterword_marks, story.afterword)]
        parts.append(_lines(table, story.afterword_marks, story.afterword))
    return "".join(parts)


def _subjects_key(table: AnyTable) -> object:
    """Changes when a turn is taken back or a Mark is undone or veiled, which may leave a note without its subject."""
    return table.turn, len(table.world.marks), len(table.world.withheld)


class ChronicleSheet(Sheet):
    title = "Chronicle"

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        self._reader, self._editor = TextView(self.title), Slot()
        self._reader.followed.connect(self._follow)
        self._markup = ""
        # The keys of the notes that are being edited, and what they hang on.
        self._editing: set[str] = set()
        self._editing_at: object = None
        self._editor_area = scrolling(self._editor)
        self._editor_area.hide()
        self._zoom = magnify(100) / 100
        self.first = self._reader
        self.setLayout(column(self._reader, self._editor_area))

    def _markup_of(self, table: AnyTable) -> str:
        return "".join(
            _story(table, story, era == table.era) for era, story in enumerate(stories(table, self.controller.harms))
        )

    def refresh(self) -> None:
        table = self.controller.table
        if self._editing and (self._editing & veiled_notes(table) or self._editing_at != _subjects_key(table)):
            self._stop_editing()
        if (markup := self._markup_of(table)) != self._markup:
            first, self._markup = not self._markup, markup
            self._reader.show_markup(markup)
            if first and not table.play.over:
                self._reader.moveCursor(self._reader.textCursor().MoveOperation.End)

    def _words(self, key: str) -> str:
        line = told_notes(self.controller.table).get(key)
        return line.text if line else self.controller.table.note(key)

    def _follow(self, kind: str, target: str) -> None:
        controller = self.controller
        if kind == "mark":
            controller.mark_sought.emit(int(target))
        else:
            with magnified(self._zoom):
                self._edit(target) if kind == "note" else self._add_words(int(target))

    def _edit(self, target: str) -> None:
        controller = self.controller
        field = AutosaveNotes(controller, "The words", partial(self._words, target), partial(WriteNote, target), 3)
        # A Mark's own words are veiled with the Mark.
        veil = (
            0
            if mark_of_key(target)
            else Button("Veil these words", partial(controller.send, VeilNote(target)), icon="weather-fog")
        )
        self._show_editor({target}, column(field, row(veil, Button("Done", self._stop_editing))), field)

    def _add_words(self, turn: int) -> None:
        fields = note_fields(self.controller, notes_of_turn(self.controller.table, turn))
        if fields:
            form = column(*labelled(list(fields.values())), Button("Done", self._stop_editing), spacing=4)
            empty = [field for field in fields.values() if not field.toPlainText()]
            self._show_editor(set(fields), form, next(iter(empty or fields.values())))

    def _show_editor(self, keys: set[str], form: QLayout, first: QWidget) -> None:
        self.controller.flush_fields()
        self._editing, self._editing_at = keys, _subjects_key(self.controller.table)
        self._editor.hold(form)
        self._editor_area.show()
        self._editor_area.setFixedHeight(min(needed_height(self._editor, self.width()) + 4, self.height() * 2 // 3))
        first.setFocus()

    def _stop_editing(self) -> None:
        self._editing = set()
        self._editor.hold(None)
        self._editor_area.hide()
