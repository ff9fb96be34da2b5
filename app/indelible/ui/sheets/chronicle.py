"""The chronicle, and the short version of it that a reopened game offers."""

from functools import partial
from itertools import groupby

from indelible.games.chronicle import mark_name, stories, told_notes, veiled_notes
from indelible.games.core.players import VeilNote, WriteNote
from indelible.games.core.story import Entry, Line, Story
from indelible.games.core.table import AnyTable
from indelible.ui.controller import GameController
from indelible.ui.games.catalogue import WIDGETS
from indelible.ui.widgets.autosave_fields import AutosaveNotes
from indelible.ui.widgets.controls import Button, magnified, magnify
from indelible.ui.widgets.layouts import Slot, column, row
from indelible.ui.widgets.sheet import Sheet
from indelible.ui.widgets.text_view import TextView, link, plain
from indelible.world.marks import Mark
from indelible.world.words import count_of

RECAP_TURNS = 3


def _line(line: Line) -> str:
    label = f"<span class=muted>{plain(line.label)}{':' * (bool(line.text) and not line.label.endswith('?'))}</span>"
    if line.veiled:
        return f"<p>{label} <i>veiled</i></p>"
    return f"<p>{label} {plain(line.text)} {link('note', line.note, 'edit') if line.note else ''}</p>"


def _called(table: AnyTable, mark: Mark) -> str:
    return mark_name(mark) if mark.name or mark.fog else f"a sketch by {table.author(mark) or 'the table'}"


def _marks(table: AnyTable, marks: tuple[int, ...]) -> str:
    links = []
    for called, run in groupby(map(table.world.mark, marks), partial(_called, table)):
        same = list(run)
        if len(same) > 1 and not (same[0].name or same[0].fog):
            links.append(link("mark", same[0].id, f"{len(same)} sketches by {table.author(same[0]) or 'the table'}"))
        else:
            links += [link("mark", mark.id, called) for mark in same]
    return f"<p><span class=muted>On the map:</span> {' · '.join(links)}</p>" if links else ""


def _entry(table: AnyTable, entry: Entry) -> str:
    heading = (
        f"<p class=turn>{plain(entry.when)} · {plain(entry.player)} <span class=muted>· {plain(entry.card)}</span></p>"
    )
    card = f"<p class=told>{plain(entry.text)}</p>" if entry.text else ""
    return heading + card + _marks(table, entry.marks) + "".join(map(_line, entry.lines))


def _story(table: AnyTable, story: Story) -> str:
    parts = [f"<h2>{plain(story.title)}</h2>", *map(_line, story.opening), _marks(table, story.opening_marks)]
    chapter = ""
    for entry in story.entries:
        parts += [f"<h2>{plain(entry.chapter)}</h2>" * (entry.chapter != chapter), _entry(table, entry)]
        chapter = entry.chapter
    return "".join([*parts, "<h2>The end</h2>" * bool(story.closing), *map(_line, story.closing)])


class ChronicleSheet(Sheet):
    title = "Chronicle"
    opens_at_the_end = True

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        self._reader, self._editor = TextView(self.title), Slot()
        self._reader.followed.connect(self._follow)
        self._markup = self._editing = ""
        self._zoom = magnify(100) / 100
        self.first = self._reader
        self.setLayout(column(self._reader, self._editor))

    def markup(self, table: AnyTable) -> str:
        return "".join(_story(table, story) for story in stories(table))

    def refresh(self) -> None:
        table = self.controller.table
        if self._editing in veiled_notes(table):
            self._editor.hold(None)
        if (markup := self.markup(table)) != self._markup:
            first, self._markup = not self._markup, markup
            self._reader.show_markup(markup)
            if first and self.opens_at_the_end and not table.play.over:
                self._reader.moveCursor(self._reader.textCursor().MoveOperation.End)

    def _words(self, key: str) -> str:
        line = told_notes(self.controller.table).get(key)
        return line.text if line else ""

    def _follow(self, kind: str, target: str) -> None:
        controller = self.controller
        if kind == "mark":
            controller.mark_sought.emit(int(target))
        else:
            with magnified(self._zoom):
                self._edit(target)

    def _edit(self, target: str) -> None:
        controller = self.controller
        field = AutosaveNotes(controller, "The words", partial(self._words, target), partial(WriteNote, target), 3)
        veil = Button("Veil these words", partial(controller.send, VeilNote(target)), icon="weather-fog")
        self._editing = target
        self._editor.hold(column(field, row(veil, Button("Done", partial(self._editor.hold, None)))))
        field.setFocus()


class RecapSheet(ChronicleSheet):
    title = "The story so far"
    opens_at_the_end = False

    def markup(self, table: AnyTable) -> str:
        entries = stories(table)[-1].entries[-RECAP_TURNS:]
        running = [Line(name, f"{count_of(die, 'week')} left") for name, die in WIDGETS[table.game].panel.dice(table)]
        return "".join(
            (
                f"<h2>Now</h2><p>{plain(self.controller.prompt.line)}</p>",
                "<h2>Projects under way</h2>" * bool(running),
                *map(_line, running),
                "<h2>The last turns</h2>" * bool(entries),
                *(_entry(table, entry) for entry in entries),
            )
        )
