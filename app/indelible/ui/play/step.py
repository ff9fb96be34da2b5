"""The card, and the controls for the step that is due."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from indelible.games.core.protocol import Command
from indelible.games.core.table import mark_of_key
from indelible.ui.games.panel import Gold, Panel, digit_keys
from indelible.ui.play.beginning import Beginning
from indelible.ui.play.card import CardWidget, DeckButton
from indelible.ui.play.closing import closing_parts
from indelible.ui.widgets.card_face import CardFace
from indelible.ui.widgets.controls import Text
from indelible.ui.widgets.layouts import Part, column
from indelible.ui.widgets.notes import labelled, note_fields


def _open_choices(face: CardFace | None) -> list[Command]:
    return [each.command for each in face.passages if each.command and each.state == "open"] if face else []


class StepView(QWidget):
    """Made afresh for each step."""

    def __init__(self, panel: Panel, beginning: Beginning) -> None:
        super().__init__()
        self._controller = controller = panel.controller
        table, prompt, form, face = controller.table, controller.prompt, panel.form(), panel.face()
        self.task, self.keys = panel.task(), {**digit_keys(controller, _open_choices(face)), **form.keys}
        self.card = CardWidget(face, controller.send) if face else None
        self.gold: Gold | None = form.gold or self._rules_gold()
        self.ways_on, self._leading = form.ways_on, form.leading
        notes = note_fields(controller, prompt.notes if form.notes is None else form.notes)
        parts: list[Part] = [self.card] if self.card else []
        detail: list[Part] = [Text(prompt.detail, 15)] if prompt.detail and not table.play.over else []
        if self.gold and prompt.step == "draw":
            parts.append(DeckButton(table.play.chapter, self.gold[1]))
        parts += [*form.parts, *detail] if table.play.mid_turn else [*detail, *form.parts]
        parts += [*labelled(list(notes.values())), *form.after_notes]
        if table.play.over and not form.gold:
            parts += closing_parts(controller, form.closing)
        if prompt.step in ("beginning", "detail") and not table.past:
            parts += beginning.controls()
        for key, note in notes.items():
            note.guards_enter = key != prompt.brief_note
        self.brief_note = notes.get(prompt.brief_note)
        # The Mark that has just dried is what the table is talking about.
        latest = [note for key, note in notes.items() if mark_of_key(key)] or list(notes.values())
        self.first_field = form.focus or (latest[-1] if latest else None)
        self.digits_first = bool(self.keys) and not form.focus
        self.setLayout(column(*parts, None, spacing=6))

    def controls(self) -> list[QWidget]:
        """All but the card, the deck and whatever else leads."""
        own = self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return [each for each in own if not isinstance(each, CardWidget | DeckButton) and each not in self._leading]

    def _rules_gold(self) -> Gold | None:
        controller = self._controller
        if controller.table.play.over:
            return "Take the map home…", partial(controller.asked.emit, "export")
        return next(((m.label, partial(controller.send, m.command)) for m in controller.prompt.moves if m.gold), None)
