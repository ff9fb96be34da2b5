"""The column beside the map: the players, the card, the step that is due, its gold control, and the books."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from indelible.games.company import WelcomeIdeas, WriteNote
from indelible.games.protocol import Command
from indelible.ui.controls import Button, Text
from indelible.ui.layouts import Part, Slot, Surface, column, needed_height, scrolling
from indelible.ui.play.beginning import beginning_controls
from indelible.ui.play.card import Back, Card, TurnOver
from indelible.ui.play.hints import Teacher
from indelible.ui.play.notes import KeptNotes
from indelible.ui.play.panel import Form, Panel
from indelible.ui.play.players import seats
from indelible.ui.sitting import Sitting

GAP = 8
LEAST_BOOKS = 84


class Side(QWidget):
    def __init__(self, sitting: Sitting, panel: Panel, before_step: Callable[[], object], reopened: bool) -> None:
        super().__init__()
        self._sitting, self._panel, self._before_step = sitting, panel, before_step
        self._teacher = Teacher(sitting.settings)
        self._offers_recap = reopened and sitting.table.turn > 0 and not sitting.table.play.over
        self._shown: tuple[object, ...] = ()
        self._card_key: str | None = None
        self._deed: Callable[[], object] | None = None
        self._first_field: QWidget | None = None
        self._type_size = 21
        self._seats, self._step, self._books = Slot(), Slot(), Slot()
        self._upper, self._lower = scrolling(self._step), scrolling(self._books)
        self.gold = Button("", self._press_gold, "gold", size=17)
        for part in (self._seats, self._upper, self.gold, self._lower):
            part.setParent(self)
        self._has_books = False
        panel.changed.connect(self._rebuild)

    def set_type_size(self, pixels: int) -> None:
        if pixels != self._type_size:
            self._type_size = pixels
            self._rebuild()

    def refresh(self) -> None:
        """Ink and notes change many times a turn, and neither changes what the column holds."""
        table, sitting = self._sitting.table, self._sitting
        world = table.world
        named = tuple((mark.name, mark.fog) for mark in world.marks)
        shown = (table.play, table.players, table.replaced, table.veiled_notes, table.agreement.no_suggestions, named)
        shown += (table.ideas_welcome, world.paper, world.picture, sitting.settings.hints, sitting.session.read_only)  # type: ignore[assignment]
        if shown != self._shown:
            self._offers_recap = self._offers_recap and not self._shown
            self._shown = shown
            self._rebuild()
        # While ink is wet, the gold control is the one that dries it.
        self.gold.look = "plain" if world.wet else "gold"
        self.gold.update()

    def press_enter(self) -> None:
        """Enter presses the gold control. Where there is a choice instead, it leads to the first one."""
        if self._deed:
            self.gold.click()
        elif self._sitting.prompt.needs_mark:
            self._sitting.asked.emit("keyboard-pen")
        elif choices := [button for button in self._step.findChildren(QAbstractButton) if button.isVisible()]:
            choices[0].setFocus(Qt.FocusReason.TabFocusReason)

    def take_focus(self) -> bool:
        """Typing goes straight into the step's field, if it has one."""
        if self._first_field:
            self._first_field.setFocus()
        return self._first_field is not None

    def _press_gold(self) -> None:
        if deed := self._deed:
            self._before_step()
            deed()

    def _rebuild(self) -> None:
        sitting = self._sitting
        sitting.gather()
        focus = QApplication.focusWidget()
        had_focus = focus is not None and self.isAncestorOf(focus)
        if had_focus and (page := self.parentWidget()):
            page.setFocus()
        face, form = self._panel.face(), self._panel.form()
        card = Card(face, self._type_size, self._panel.choose) if face else None
        notes = self._notes()
        self._first_field = form.focus or next((note for note in notes if isinstance(note, KeptNotes)), None)
        self._seats.hold(seats(sitting, self._panel.has_contempt))
        self._step.hold(
            column(*self._recap(), *([card] if card else self._deck()), *self._step_parts(form, notes), None)
        )
        books = [*self._reminders(), *self._panel.tracker()]
        self._has_books = bool(books)
        self._books.hold(column(*books, None, spacing=6))
        self._set_gold(form)
        self._chain_tabs()
        self._arrange()
        if card and face and self._card_key not in (None, face.key) and not sitting.settings.reduced_motion:
            TurnOver(card)
        self._card_key = face.key if face else ""
        if had_focus and not sitting.table.world.wet:
            self.take_focus()

    def _set_gold(self, form: Form) -> None:
        sitting = self._sitting
        gold = form.gold or next(
            ((m.label, partial(sitting.send, m.command)) for m in sitting.prompt.moves if m.gold), None
        )
        if sitting.table.play.over:
            gold = ("Take the map home…", partial(sitting.asked.emit, "export"))
        label, self._deed = gold or ("", None)
        self.gold.set_label(label)
        self.gold.setVisible(gold is not None)

    def _recap(self) -> list[Part]:
        offer = partial(self._sitting.asked.emit, "recap")
        return [Button("The story so far", offer, icon="book-open-page-variant")] if self._offers_recap else []

    def _deck(self) -> list[Part]:
        play = self._sitting.table.play
        return [Back(play.chapter)] if self._sitting.prompt.step == "draw" else []

    def _step_parts(self, form: Form, notes: list[QWidget]) -> list[Part]:
        sitting = self._sitting
        table, prompt = sitting.table, sitting.prompt
        parts: list[Part] = [*form.parts]
        if prompt.detail:
            parts.insert(len(parts) * table.play.mid_turn, Text(prompt.detail, 16))
        parts += notes
        if prompt.step in ("beginning", "detail") and not table.past:
            parts += beginning_controls(sitting)
        if table.play.over:
            parts += [
                Button(
                    "Watch the map draw itself", partial(sitting.asked.emit, "film"), icon="movie-open-play-outline"
                ),
                Button("Play a new game on this map", partial(sitting.asked.emit, "sequel"), icon="map-plus"),
            ]
        return parts

    def _notes(self) -> list[QWidget]:
        table, notes = self._sitting.table, self._sitting.prompt.notes
        widgets: list[QWidget] = []
        for key, question in notes:
            if key not in table.veiled_notes:
                write: Callable[[str], Command] = partial(WriteNote, key)
                field = KeptNotes(self._sitting, question, table.note(key), write, 2 if self.height() > 800 else 1)
                if table.play.over:
                    field.setPlaceholderText("Say it aloud, or jot it down")
                    widgets.append(Text(question, 16))
                widgets.append(field)
        return widgets

    def _reminders(self) -> list[Part]:
        sitting = self._sitting
        table = sitting.table
        parts: list[Part] = []
        if hint := self._teacher.hint(table.game, sitting.prompt.step):
            parts.append(Surface(column(Text(f"Hint: {hint}", 15), margin=10), "frame", "muted"))
        if table.play.over:
            return parts
        if table.agreement.no_suggestions:
            welcome = table.ideas_welcome == table.coming_turn
            words, icon = (
                ("Ideas welcome", "lightbulb-on") if welcome else ("No suggestions unless asked", "lightbulb-off")
            )
            flip = partial(sitting.send, WelcomeIdeas(not welcome))
            parts.append(Button(words, flip, icon=icon, tip="The active player clicks this to flip it."))
        return parts + [
            Text(f"{twist.name}: {twist.reminder}", 17, "muted", serif=True, italic=True) for twist in table.twists
        ]

    def _chain_tabs(self) -> None:
        """New widgets join the end of the Tab order; put them back in reading order."""
        chain: list[QWidget] = []
        for holder in (self._seats, self._step, None, self._books):
            found = holder.findChildren(QWidget) if holder else [self.gold]
            chain += [w for w in found if w.focusPolicy() & Qt.FocusPolicy.TabFocus and not w.isHidden()]
        for first, second in pairwise(chain):
            self.setTabOrder(first, second)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """The card and its step come first. The books scroll in what is left."""
        width = self.width()
        self._seats.setGeometry(0, 0, width, self._seats.sizeHint().height())
        top = self._seats.height() + GAP
        gold = 0 if self.gold.isHidden() else 48 + GAP
        room = self.height() - top - gold
        needed = needed_height(self._step, width)
        upper = min(needed, max(room - LEAST_BOOKS * self._has_books, min(room, needed if needed <= room else 0), 0))
        self._upper.setGeometry(0, top, width, upper)
        self.gold.setGeometry(0, top + upper + GAP, width, 48)
        top += upper + gold + GAP
        self._lower.setGeometry(0, top, width, max(0, self.height() - top))
