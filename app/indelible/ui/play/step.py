"""The card, and the controls for the step that is due."""

from functools import partial

from PySide6.QtWidgets import QWidget

from indelible.games.chronicle import veiled_notes
from indelible.games.core.players import WriteNote
from indelible.ui.controller import GameController
from indelible.ui.games.panel import Gold, Panel
from indelible.ui.play.beginning import Beginning
from indelible.ui.play.card import CardWidget, Deck
from indelible.ui.play.closing import closing_parts
from indelible.ui.widgets.autosave_fields import AutosaveNotes
from indelible.ui.widgets.controls import Button, Text
from indelible.ui.widgets.layouts import Part, column


class StepView(QWidget):
    """Made afresh for each step."""

    def __init__(self, panel: Panel, beginning: Beginning, offers_recap: bool) -> None:
        super().__init__()
        self._controller = controller = panel.controller
        table, prompt, form, face = controller.table, controller.prompt, panel.form(), panel.face()
        self.task = panel.task()
        self.card = CardWidget(face, controller.send) if face else None
        self.gold: Gold | None = form.gold or self._rules_gold()
        notes = note_fields(controller)
        parts: list[Part] = []
        if offers_recap:
            parts.append(Button("The story so far", partial(controller.asked.emit, "recap"), icon="history"))
        if self.card:
            parts.append(self.card)
        elif prompt.step == "draw" and self.gold:
            parts.append(Deck(table.play.chapter, self.gold[1]))
        detail: list[Part] = [Text(prompt.detail, 15)] if prompt.detail else []
        if table.play.over:
            parts += [*closing_parts(controller, notes), *form.parts]
        else:
            parts += [*form.parts, *detail] if table.play.mid_turn else [*detail, *form.parts]
            parts += [*notes, *form.after_notes]
            for note in notes:
                note.guards_enter = True
        if prompt.step in ("beginning", "detail") and not table.past:
            parts += beginning.controls()
        self.first_field = form.focus or (notes[0 if table.play.over else -1] if notes else None)
        self.setLayout(column(*parts, None, spacing=6))

    def _rules_gold(self) -> Gold | None:
        controller = self._controller
        if controller.table.play.over:
            return "Take the map home…", partial(controller.asked.emit, "export")
        return next(((m.label, partial(controller.send, m.command)) for m in controller.prompt.moves if m.gold), None)


def note_fields(controller: GameController) -> list[AutosaveNotes]:
    """A field for each note that can be typed now, named for its question."""

    def read(key: str) -> str:
        return controller.table.note(key)

    veiled = veiled_notes(controller.table)
    return [
        AutosaveNotes(controller, question, partial(read, key), partial(WriteNote, key), 1)
        for key, question in controller.prompt.notes
        if key not in veiled
    ]
