"""The card, and the controls for the step that is due."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from indelible.games.chronicle import veiled_notes
from indelible.games.core.players import Retitle, WriteNote
from indelible.games.core.table import UNTITLED
from indelible.ui.games.panel import Panel
from indelible.ui.play.beginning import Beginning
from indelible.ui.play.card import CardBack, CardWidget
from indelible.ui.widgets.autosave_fields import AutosaveField, AutosaveNotes
from indelible.ui.widgets.controls import Button, Text, caption
from indelible.ui.widgets.layouts import Part, column

Gold = tuple[str, Callable[[], object]]


class StepView(QWidget):
    """Made afresh for each step."""

    def __init__(self, panel: Panel, beginning: Beginning, card_pixels: int, short: bool, offers_recap: bool) -> None:
        super().__init__()
        self._controller = controller = panel.controller
        table, prompt, form = controller.table, controller.prompt, panel.form()
        self.task = panel.task()
        self.face = panel.face()
        shown = self.face._replace(passages=()) if self.face and self.face.spent and short else self.face
        self.card = shown and CardWidget(shown, card_pixels, panel.choose)
        self.gold: Gold | None = form.gold or self._rules_gold()
        self.first_field = form.focus
        parts: list[Part] = [self._ask("The story so far", "recap", "book-open-page-variant")] if offers_recap else []
        parts += [self.card] if self.card else [CardBack(table.play.chapter)] if prompt.step == "draw" else []
        detail: list[Part] = [Text(prompt.detail)] if prompt.detail else []
        if table.play.over:
            parts += [*self._closing(), *form.parts]
        else:
            parts += [*form.parts, *detail] if table.play.mid_turn else [*detail, *form.parts]
            parts += self._notes()
        if prompt.step in ("beginning", "detail") and not table.past:
            parts += beginning.controls()
        self.setLayout(column(*parts, None))

    def _closing(self) -> list[Part]:
        controller = self._controller
        title = AutosaveField(controller, "Give the map a title", self._title, Retitle)
        film = self._ask("Watch the map draw itself", "film", "movie-open-play-outline")
        return [
            *self._notes(),
            caption("The map’s title"),
            title,
            film,
            self._ask("Play a new game on this map", "sequel", "map-plus"),
        ]

    def _title(self) -> str:
        title = self._controller.table.title
        return "" if title == UNTITLED else title

    def _note(self, key: str) -> str:
        return self._controller.table.note(key)

    def _ask(self, label: str, action: str, icon: str) -> Button:
        return Button(label, partial(self._controller.asked.emit, action), icon=icon)

    def _rules_gold(self) -> Gold | None:
        controller = self._controller
        if controller.table.play.over:
            return "Take the map home…", partial(controller.asked.emit, "export")
        return next(((m.label, partial(controller.send, m.command)) for m in controller.prompt.moves if m.gold), None)

    def _notes(self) -> list[Part]:
        table, parts = self._controller.table, list[Part]()
        veiled = veiled_notes(table)
        for key, question in self._controller.prompt.notes:
            if key not in veiled:
                field = AutosaveNotes(self._controller, question, partial(self._note, key), partial(WriteNote, key), 1)
                self.first_field = (self.first_field or field) if table.play.over else field
                if table.play.over:
                    field.setPlaceholderText("Say it aloud, or jot it down")
                    parts.append(Text(question))
                parts.append(field)
        return parts
