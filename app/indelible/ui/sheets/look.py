"""Mends how a Mark looks: its pen or stamp, its ink and its size."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from indelible.drawing.dressing.dressing import AS_DRAWN, Dressing, flipped
from indelible.drawing.dressing.dried import DriedShape, recoloured, redressed, resized, things_in
from indelible.drawing.dressing.names import told_by
from indelible.drawing.dressing.ranking import hinted_by, ranked
from indelible.drawing.style import MapStyle
from indelible.games.commands import NamePlace
from indelible.games.core.mending import MendMark
from indelible.games.viewpoint import scene_of
from indelible.ui.background import BackgroundTask
from indelible.ui.canvas.toolbar.dressing_row import DressingRow
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.canvas.toolbar.swatches import InkButton
from indelible.ui.controller import GameController
from indelible.ui.widgets.autosave_fields import AutosaveField
from indelible.ui.widgets.controls import Button, Text, caption, magnify
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import column, flowing, holding, row, scrolling
from indelible.ui.widgets.sheet import Sheet
from indelible.worker import Priority
from indelible.world.marks import Mark
from indelible.world.places import places_of
from indelible.world.stroke import Ink, Stroke

ROW_HEIGHT = 62
SIZE_STEP = 1.25


class LookSheet(Sheet):
    title = "Correct it"
    closes_at_a_click = True

    def __init__(self, controller: GameController, number: int) -> None:
        super().__init__(controller)
        self._number, self._which = number, 0
        self._first_looks: dict[int, Dressing] = {}
        self._swatches = SwatchCache(self)
        self._ranked_for: tuple[Stroke, ...] = ()
        self._ranked: list[Dressing] = []
        self._ranking = BackgroundTask(self, Priority.PREVIEW)
        self._ranking.finished.connect(self._take_ranking)
        self._gone = Text("It is no longer on the map.", 19, serif=True, italic=True)
        self._name = AutosaveField(controller, "Its name", self._place_name, partial(NamePlace, number), number)
        self.first, self._named_at_first = self._name, self._place_name()
        self.row = DressingRow(self._swatches, magnify(ROW_HEIGHT))
        self.row.chosen.connect(self._dress)
        self._field = TextField("Or type what it is")
        self._field.textEdited.connect(self.refresh)
        self._field.entered.connect(self._dress_as_typed)
        self._next_shape = Button("", self._turn_to_another, "quiet", icon="chevron-right", size=14)
        self._flip = Button("Flip the water", self._flip_coast, "quiet", icon="waves", size=14)
        self._inks = [InkButton(ink, partial(self._recolour, ink), self._swatches) for ink in get_args(Ink)]
        sizes = (
            Button("Smaller", partial(self._resize, 1 / SIZE_STEP), icon="minus"),
            Button("Larger", partial(self._resize, SIZE_STEP), icon="plus"),
        )
        for button in (*sizes, self._flip, self._next_shape):
            button.repeats = True
        self._dressing = holding(column(self.row, self._field, row(self._next_shape, self._flip, None), spacing=6))
        self._drawing = holding(column(caption("Ink"), flowing(self._inks), caption("Size"), row(*sizes), spacing=6))
        done = Button("Done", self._finish)
        reach = Text("What you correct here was always so: it is no event in the story.", 14, "muted")
        self.setLayout(
            column(scrolling(holding(column(self._gone, self._name, self._dressing, self._drawing, reach, done, None))))
        )

    def _mark(self) -> Mark:
        """A blank once it has been undone."""
        marks = self.controller.table.world.marks
        return marks[self._number - 1] if self._number <= len(marks) else Mark(self._number, "", ())

    def _place_name(self) -> str:
        places = places_of(self.controller.table.world.marks)
        return places.of(self._number).name if self._number in places and not self._mark().fog else ""

    def _things(self) -> list[list[DriedShape]]:
        return things_in(self._mark(), self.controller.table.world.kind)

    def _thing(self) -> list[DriedShape]:
        return things[self._which % len(things)] if (things := self._things()) else []

    def _shape(self) -> DriedShape | None:
        """The shape that the row pictures."""
        return next(iter(self._thing()), None)

    def refresh(self) -> None:
        table, mark, shapes, shape = self.controller.table, self._mark(), self._things(), self._shape()
        self._swatches.style = MapStyle.of_world(table.world)
        self._gone.setVisible(not (mark.strokes or mark.spot))
        self._name.setHidden(not (mark.strokes or mark.spot))
        self._drawing.setVisible(bool(mark.strokes))
        self._dressing.setVisible(shape is not None)
        for button in self._inks:
            button.setChecked(any(stroke.ink == button.ink for stroke in mark.strokes[:1]))
        if shape is None:
            self.row.show_dressings((), "doodle", (), AS_DRAWN)
            return
        self._next_shape.set_label(f"Shape {self._which % len(shapes) + 1} of {len(shapes)}")
        self._next_shape.setVisible(len(shapes) > 1)
        self._flip.setVisible(shape.dressing == Dressing("coast"))
        if shape.drawn != self._ranked_for:
            self._ranked_for, scene = shape.drawn, scene_of(table)
            before = replace(scene, marks=tuple(each for each in scene.marks if each.id < mark.id))
            self._ranking.start(partial(ranked, shape.drawn[-1], shape.form, before))
        offered = [*hinted_by(self._field.text() or self._place_name(), shape.form, table.world.kind), *self._ranked]
        # The look that it came with is on the first page, so that the row opens on the likeliest others.
        own = self._first_looks.setdefault(self._which % len(shapes), shape.dressing)
        shown = [*offered[:1], own, *offered[1:], shape.dressing]
        self.row.show_dressings(shape.drawn, shape.form, shown, shape.dressing, turn=not self._field.text())

    def _take_ranking(self, dressings: list[Dressing]) -> None:
        self._ranked = dressings
        self.refresh()

    def _turn_to_another(self) -> None:
        self._which += 1
        self.refresh()

    def _dress(self, dressing: Dressing) -> None:
        self._field.setModified(False)
        if (shape := self._shape()) and dressing != shape.dressing:
            self._mend(redressed(self._mark(), self._thing(), dressing, self.controller.table.world.kind))

    def _dress_as_typed(self) -> None:
        shape, typed = self._shape(), self._field.text().strip()
        if shape and (hinted := hinted_by(typed, shape.form, self.controller.table.world.kind)):
            self._dress(hinted[0])
        else:
            self.controller.hinted.emit("Type a word such as wood, river or tower, or click a picture.")

    def _finish(self) -> None:
        if self._field.isModified():
            self._dress_as_typed()
        elif (shape := self._shape()) and (shape.form, shape.dressing) == ("click", AS_DRAWN):
            # A bare dot takes the stamp of a name that has just been put right.
            name, kind = self._name.text(), self.controller.table.world.kind
            if name != self._named_at_first and (stamp := told_by(name, "click", kind)):
                self._dress(stamp)
        self.finished.emit()

    def _flip_coast(self) -> None:
        if shape := self._shape():
            coast = self._mark().strokes[shape.members[0]]
            self._dress(flipped(coast, coast.water))

    def _recolour(self, ink: Ink) -> None:
        self._mend(recoloured(self._mark(), ink))

    def _resize(self, by: float) -> None:
        self._mend(resized(self._mark(), by))

    def _mend(self, strokes: tuple[Stroke, ...]) -> None:
        self.controller.send(MendMark(self._number, strokes))
