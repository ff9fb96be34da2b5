"""A place's life, and the corrections that can be made to one of its Marks."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QAbstractSlider, QLayout, QScrollArea

from indelible.games.chronicle import layer_name, mark_name, when_made
from indelible.games.commands import NamePlace
from indelible.games.core.ink import CorrectMark, LiftMarkVeil, MoveName, VeilMark
from indelible.games.core.marks import LinkMark
from indelible.games.core.story import Line
from indelible.games.core.strays import BringBack, PutAside, why_not_a_stray
from indelible.games.core.table import mark_key
from indelible.games.lives import Moment, life_of
from indelible.ui.controller import GameController
from indelible.ui.sheets.life import VEIL_WARNING, heading, moment_parts
from indelible.ui.widgets.autosave_fields import AutosaveField, AutosaveNotes
from indelible.ui.widgets.change_labels import CHANGES
from indelible.ui.widgets.controls import Button, IconButton, Text, caption
from indelible.ui.widgets.layouts import Part, column, flowing, row
from indelible.ui.widgets.popup import offer
from indelible.ui.widgets.sheet import BuiltSheet
from indelible.world.marks import INKLESS, Change, Mark
from indelible.world.places import Place, places_of

FOR_SAFETY = "A veil hides what someone would rather not see, and leaves mist. It is not for mistakes."
PUT_ASIDE = "It is off the map and out of the story. You can bring it back here, or later from the foot of the names."


class MarkSheet(BuiltSheet):
    title = "A place"

    def __init__(self, controller: GameController, number: int) -> None:
        super().__init__(controller)
        self._number = number
        self._put_aside: Button | None = None

    def refresh(self) -> None:
        super().refresh()
        # A note makes it no stray, and building the sheet afresh for that would interrupt the typing.
        if self._put_aside:
            self._put_aside.setVisible(not why_not_a_stray(self.controller.table, self._place().id))

    def _exists(self) -> bool:
        return self._number <= len(self.controller.table.world.marks)

    def _mark(self) -> Mark:
        """Its fields are read once more after it has been undone, so then it is a blank."""
        return self.controller.table.world.mark(self._number) if self._exists() else Mark(self._number, "", ())

    def _place(self) -> Place:
        if not self._exists():
            return Place((self._mark(),), ("standing",), "standing")
        return places_of(self.controller.table.world.marks).of(self._number)

    def shows(self) -> object:
        table = self.controller.table
        marks = [(CorrectMark.of(mark, note=""), mark.name_at, mark.change) for mark in self._place().marks]
        return (
            (self._number, self._exists(), self._mark().stray, marks),
            table.play,
            table.world.withheld,
            table.veiled_notes,
            table.replaced,
        )

    def build(self) -> QLayout:
        controller, mark = self.controller, self._mark()
        self._put_aside = None
        if not self._exists():
            return column(Text("That Mark has been undone.", 19, serif=True, italic=True), None)
        if mark.stray:
            back = Button("Bring it back", partial(controller.send, BringBack(mark.id)), icon="restore")
            said = Text("That stray has been put aside.", 19, serif=True, italic=True)
            return column(said, Text(PUT_ASIDE, 15, "muted"), back, None)
        if mark.fog:
            lift = Button("Lift the veil", partial(controller.send, LiftMarkVeil(mark.id)))
            return column(
                *heading(controller.table, controller.harms, mark), Text(VEIL_WARNING, 15, "muted"), lift, None
            )
        change = Button(
            "Say what becomes of it…", partial(controller.change_asked.emit, mark.id, None), icon="autorenew"
        )
        story = [*heading(controller.table, controller.harms, mark), *self._life()]
        self._put_aside = Button("It is a stray: put it aside", self._send_aside, icon="broom", wrap=True)
        corrections = [*self._naming(), 8, *self._corrections(), 8, *self._veils()]
        return column(*story, change, self._put_aside, 8, *corrections, None, spacing=6)

    def _send_aside(self) -> None:
        # A change that says that it is gone goes with the drawing, whichever of them is open.
        if self.controller.send(PutAside(first := self._place().id)):
            self._turn_to(first)

    def _life(self) -> list[Part]:
        table, parts = self.controller.table, list[Part]()
        life, several = life_of(table, self._number, self.controller.harms), len(self._place().marks) > 1
        for moment in life:
            told = moment_parts(table, moment._replace(words=self._others_words(moment)), 99, len(life) == 1)
            line = row(column(*told, spacing=0), spacing=2)
            line.setStretch(0, 1)
            if moment.mark and several and not moment.harm:
                choose = IconButton("pencil-outline", f"Correct: {moment.what}", partial(self._turn_to, moment.mark.id))
                choose.setCheckable(True)
                choose.setChecked(moment.mark.id == self._number)
                line.addWidget(choose)
            parts.append(line)
        return parts

    def _others_words(self, moment: Moment) -> tuple[Line, ...]:
        """This Mark's own note is in its field."""
        return tuple(line for line in moment.words if line.note != mark_key(self._number))

    def _turn_to(self, mark: int) -> None:
        self.controller.flush_fields()
        self._number = mark
        self.controller.changed.emit()
        # The new controls have no places until the layout has run.
        QTimer.singleShot(0, self, self._show_corrections)

    def _show_corrections(self) -> None:
        if area := self.findChild(QScrollArea):
            area.verticalScrollBar().triggerAction(QAbstractSlider.SliderAction.SliderToMaximum)

    def _naming(self) -> list[Part]:
        controller, place = self.controller, self._place()
        name = AutosaveField(
            controller, "Its name", lambda: self._place().name, partial(NamePlace, self._number), place.id
        )
        if not place.name:
            return [caption("Give it a name"), name]
        rename = partial(controller.change_asked.emit, self._number, "renamed")
        return [
            caption("Mend a typo, in every turn"),
            name,
            Button("Or rename it from now on…", rename, "quiet", icon="format-text", wrap=True),
        ]

    def _corrections(self) -> list[Part]:
        controller, mark, place = self.controller, self._mark(), self._place()
        table = controller.table
        note = AutosaveNotes(
            controller, "More about it (optional)", lambda: self._mark().note, lambda text: self._correction(note=text)
        )
        authors = table.past[mark.era].players if mark.era < table.era else [player.name for player in table.players]
        layers = {layer.id: layer_name(table, layer) for layer in table.world.layers}
        author = Button(f"Drawn by {table.author(mark) or 'the table'}", icon="account-outline", wrap=True)
        author.clicked.connect(lambda: offer(author, dict(enumerate(authors)), partial(self._correct, "player")))
        layer = Button(f"On the layer {layers[mark.layer]}", icon="layers-outline", wrap=True)
        layer.clicked.connect(lambda: offer(layer, layers, partial(self._correct, "layer")))
        title = f"The Mark of {when_made(table, mark)}" if len(place.marks) > 1 else "Corrections"
        parts: list[Part] = [caption(title), note, author, layer, *self._link()]
        if any(each.name_at for each in place.marks):
            parts.append(Button("Place its name automatically", self._unpin, icon="format-text", wrap=True))
        return parts

    def _veils(self) -> list[Part]:
        parts: list[Part] = [caption("For safety"), Text(FOR_SAFETY, 15, "muted")]
        send = partial(self.controller.send, VeilMark(self._number))
        veil = Button("Veil (hide) it", send, icon="weather-fog", wrap=True)
        if len(self._place().marks) == 1:
            return [*parts, veil]
        veil.set_label("Veil (hide) this Mark")
        return [*parts, veil, Button("Veil the whole place", self._veil_place, icon="weather-fog", wrap=True)]

    def _veil_place(self) -> None:
        for mark in self._place().marks:
            # A veil on a move covers its copies too.
            if not self.controller.table.world.mark(mark.id).fog:
                self.controller.send(VeilMark(mark.id))

    def _link(self) -> list[Part]:
        controller, mark = self.controller, self._mark()
        if not mark.changes:
            pick = partial(controller.pick, lambda earlier: self._relink(earlier, None))
            return [Button("It changes an earlier Mark…", pick, icon="link-variant", wrap=True)]
        kinds = []
        for change, info in CHANGES.items():
            if mark.drawn or change in INKLESS:
                kind = Button(info.label.replace("…", " this"), partial(self._relink, mark.changes, change), size=14)
                kind.setCheckable(True)
                kind.setChecked(change == mark.change)
                kinds.append(kind)
        earlier = mark_name(controller.table.world.mark(mark.changes), controller.table)
        parts: list[Part] = [
            Text(f"With this Mark, {earlier}…", 15, "text" if mark.change else "accent"),
            flowing(kinds),
        ]
        if mark.drawn:
            unlink = partial(self._relink, None, None)
            parts.append(Button("It changes nothing", unlink, icon="link-variant-off", wrap=True))
        return parts

    def _relink(self, changes: int | None, change: Change | None) -> None:
        self.controller.send(LinkMark(self._number, changes, change))

    def _unpin(self) -> None:
        for mark in self._place().marks:
            if mark.name_at:
                self.controller.send(MoveName(mark.id, None))

    def _correction(self, **corrections: object) -> CorrectMark:
        return CorrectMark.of(self._mark(), **corrections)

    def _correct(self, field: str, value: object) -> None:
        self.controller.flush_fields()
        if getattr(self._mark(), field) != value:
            self.controller.send(self._correction(**{field: value}))
