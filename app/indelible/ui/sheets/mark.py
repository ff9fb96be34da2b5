"""A Mark's story, and the corrections that can be made to it."""

from functools import partial

from PySide6.QtWidgets import QLayout

from indelible.games.chronicle import layer_name, mark_name, provenance, stories
from indelible.games.core.ink import CorrectMark, LiftMarkVeil, MoveName, VeilMark
from indelible.games.core.table import AnyTable
from indelible.ui.controller import GameController
from indelible.ui.widgets.autosave_fields import AutosaveField, AutosaveNotes
from indelible.ui.widgets.controls import Button, Text, caption
from indelible.ui.widgets.layouts import Part, column
from indelible.ui.widgets.popup import offer
from indelible.ui.widgets.sheet import BuiltSheet
from indelible.world.marks import Mark
from indelible.world.words import excerpt, listed

GLIMPSE = 260


def mark_story(table: AnyTable, mark: Mark) -> list[Part]:
    """Who drew it, when, for which card, what they said, what it changed and what changed it."""
    if mark.fog:
        return [Text("Something here is veiled.", 19, serif=True, italic=True)]
    parts: list[Part] = [Text(mark_name(mark), 25, serif=True), Text(provenance(table, mark), 14, "muted")]
    said = [mark.note] if mark.note else []
    if turn := table.turn_of(mark):
        entry = stories(table)[mark.era].entries[turn - 1]
        card = f"{entry.card}: {entry.text}" if entry.text else entry.card
        parts.append(Text(excerpt(card, GLIMPSE), 17, "muted", serif=True, italic=True))
        said += [f"{line.label} — {line.text}" for line in entry.lines if line.note and line.text]
    parts += [Text(excerpt(words, GLIMPSE), 18, serif=True) for words in said[:3]]
    if mark.changes:
        parts.append(Text(f"Changes {mark_name(table.world.mark(mark.changes))}", 15, "accent"))
    if later := [mark_name(other) for other in table.world.marks if other.changes == mark.id]:
        parts.append(Text(excerpt(f"Changed by {listed(later)}", GLIMPSE), 15, "accent"))
    return parts


class MarkSheet(BuiltSheet):
    title = "A Mark"

    def __init__(self, controller: GameController, number: int) -> None:
        super().__init__(controller)
        self._number = number

    def _mark(self) -> Mark:
        return self.controller.table.world.mark(self._number)

    def shows(self) -> object:
        table, mark = self.controller.table, self._mark()
        return CorrectMark.of(mark, note=""), mark.name_at, table.world.withheld, table.veiled_notes, table.replaced

    def _correction(self, **corrections: object) -> CorrectMark:
        return CorrectMark.of(self._mark(), **corrections)

    def _correct(self, field: str, value: object) -> None:
        self.controller.flush_fields()
        if getattr(self._mark(), field) != value:
            self.controller.send(self._correction(**{field: value}))

    def build(self) -> QLayout:
        controller, mark = self.controller, self._mark()
        table = controller.table
        if mark.fog:
            return column(
                *mark_story(table, mark), Button("Lift the veil", partial(controller.send, LiftMarkVeil(mark.id))), None
            )
        name = AutosaveField(
            controller, "Its name", lambda: self._mark().name, lambda text: self._correction(name=text)
        )
        note = AutosaveNotes(
            controller, "More about it (optional)", lambda: self._mark().note, lambda text: self._correction(note=text)
        )
        authors = table.past[mark.era].players if mark.era < table.era else [player.name for player in table.players]
        layers = {layer.id: layer_name(table, layer) for layer in table.world.layers}
        author = Button(f"Drawn by {table.author(mark) or 'the table'}", icon="account-outline", wrap=True)
        author.clicked.connect(lambda: offer(author, dict(enumerate(authors)), partial(self._correct, "player")))
        layer = Button(f"On the layer {layers[mark.layer]}", icon="layers-outline", wrap=True)
        layer.clicked.connect(lambda: offer(layer, layers, partial(self._correct, "layer")))
        if mark.changes:
            link = Button(
                "It changes nothing", partial(self._correct, "changes", None), icon="link-variant-off", wrap=True
            )
        else:
            pick = partial(controller.pick, partial(self._correct, "changes"))
            link = Button("It changes an earlier Mark…", pick, icon="link-variant", wrap=True)
        unpin = Button(
            "Place its name automatically",
            partial(controller.send, MoveName(mark.id, None)),
            icon="format-text",
            wrap=True,
        )
        veil = Button("Veil (hide) it", partial(controller.send, VeilMark(mark.id)), icon="weather-fog", wrap=True)
        corrections = (
            caption("Corrections"),
            name,
            note,
            author,
            layer,
            link,
            *([unpin] if mark.name_at else []),
            veil,
        )
        return column(*mark_story(table, mark), 10, *corrections, None, spacing=6)
