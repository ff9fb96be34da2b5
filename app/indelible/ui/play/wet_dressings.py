"""Offers dressings for the wet ink, one thing at a time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from indelible import worker
from indelible.drawing.coast_sides import with_sides
from indelible.drawing.dressing.dressing import AS_DRAWN, Dressing, dressing_of, flipped
from indelible.drawing.dressing.names import told_by
from indelible.drawing.dressing.ranking import hinted_by, ranked
from indelible.drawing.dressing.wet import DressedShape, suits, usual_for
from indelible.drawing.style import MapStyle
from indelible.ui.background import BackgroundTask
from indelible.ui.canvas.canvas import Canvas
from indelible.ui.canvas.input.stamping import side_of
from indelible.ui.canvas.toolbar.dressing_row import DressingRow
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.play.next_mark import NextMark
from indelible.ui.play.offers import SMALL_PLACE
from indelible.ui.widgets.controls import set_tip
from indelible.ui.widgets.fields import TextField
from indelible.worker import Priority
from indelible.world.scene import WET_MARK
from indelible.world.stroke import Stroke, bounds

ROW_HEIGHT = 44


class WetDressings(QObject):
    def __init__(self, canvas: Canvas, next_mark: NextMark, parent: QObject) -> None:
        super().__init__(parent)
        self._canvas, self._next = canvas, next_mark
        # The words of the card in play.
        self.card: Callable[[], str] = str
        self._swatches = SwatchCache(self)
        self.row = DressingRow(self._swatches, ROW_HEIGHT)
        self.row.chosen.connect(self._choose)
        # For a thing that its name does not describe.
        self.what = TextField("It is a…", size=17)
        set_tip(self.what, "Not in the pictures? Type what it is, such as river, tower or goat.")
        self.what.textEdited.connect(self._describe)
        # The hand's strokes, and how many things before the latest the row is about.
        self._drawn: tuple[Stroke, ...] = ()
        self._back = 0
        # The strokes that the ranking is of, or is being made for.
        self._ranked_for: tuple[Stroke, ...] = ()
        self._ranked: list[Dressing] = []
        self._ranking = BackgroundTask(self, Priority.PREVIEW)
        self._ranking.finished.connect(self._take_ranking)

    @property
    def current(self) -> DressedShape | None:
        """The shape that the row pictures."""
        return thing[-1] if (thing := self._thing()) else None

    @property
    def has_several_things(self) -> bool:
        return len(self._next.drafted.ink.things) > 1

    def _thing(self) -> tuple[DressedShape, ...]:
        things = self._next.drafted.ink.things
        return things[(-1 - self._back) % len(things)] if things else ()

    def refresh(self) -> None:
        ink, scene = self._next.drafted.ink, self._canvas.state.scene
        if ink.drawn != self._drawn:
            self._drawn, self._back = ink.drawn, 0
            self.what.clear()
        self._swatches.style = MapStyle.of(scene)
        self.what.setVisible(bool(ink.shapes))
        lines = tuple(stroke for each in self._thing() for stroke in each.strokes)
        self._canvas.state.outline(bounds(lines) if self.has_several_things else None)
        if not (current := self.current):
            self._ranked_for = ()
            self._ranking.cancel()
            self.row.show_dressings((), "doodle", (), AS_DRAWN)
            return
        form, drawn = current.shape.form, tuple(ink.drawn[n] for n in current.shape.members)
        if drawn != self._ranked_for:
            self._ranked_for, self._ranked = drawn, []
            others = (stroke for each in ink.shapes if each is not current for stroke in each.strokes)
            under = scene.with_wet((*self._next.drafted.rolled, *others))
            self._ranking.start(partial(ranked, drawn[-1], form, under, self.card()))
        said = (self._next.name, self._next.drafted.subject) if current.shape in ink.named else ()
        hinted = [each for words in (self.what.text(), *said) for each in self._hinted_by(words)]
        # A coast that has been flipped is still the coast in the row.
        chosen = Dressing("coast") if current.dressing.water in ("left", "right") else current.dressing
        usual = [each for each in (*self._own_look(), *self._ranked) if each != dressing_of(drawn[0])]
        # What is in sight already stays where it is, so that the row does not shuffle under the pointer.
        first = [each for each in hinted if each not in usual[: self.row.page_size] or each.stamp]
        if form in ("line", "loop") and side_of(drawn) > SMALL_PLACE:
            # A coast named Marrow is seldom meant as one vegetable.
            unlikely = [each for each in first if each.stamp and not each.several]
            first = [each for each in first if each not in unlikely]
            usual[self.row.page_size : self.row.page_size] = unlikely
        offered = [*first, *usual]
        self.row.show_dressings(drawn, form, offered if chosen in offered else [chosen, *offered], chosen)

    def turn_to_another(self) -> None:
        """Goes back to the thing before."""
        self._back += 1
        self.refresh()

    @property
    def stamp_for_doodle(self) -> Dressing | None:
        """What the name suggests, while the ink is a picture that stays as it was drawn."""
        current, ink = self.current, self._next.drafted.ink
        if (
            not current
            or current.shape not in ink.named
            or current.shape.form == "click"
            or current.strokes[0].pen != "pen"
        ):
            return None
        is_picture = current.shape.form == "doodle" or side_of(current.strokes) < SMALL_PLACE
        name, kind = self._next.name, self._canvas.tools.kind
        hinted = self._hinted_by(name) if is_picture and told_by(name, "click", kind) else []
        return hinted[0] if hinted else None

    @property
    def latest_coast(self) -> DressedShape | None:
        """The shape that the row is about if it is a coast, or else the last that is."""
        shapes = (*self._next.drafted.ink.shapes, *filter(None, [self.current]))
        return next((each for each in reversed(shapes) if each.strokes[0].pen == "coast"), None)

    def flip(self) -> None:
        """Puts that coast's water on its other side."""
        state, coast = self._canvas.state, self.latest_coast
        assert coast
        sided = worker.call(partial(with_sides, state.scene.with_wet(state.wet, state.wet_link), WET_MARK))
        water = sided[state.wet.index(coast.strokes[0])].water
        self._next.choose(coast.shape, flipped(coast.strokes[0], water))

    @property
    def knows_what_it_is(self) -> bool:
        return not self.what.text().strip() or bool(self._hinted_by(self.what.text()))

    def _hinted_by(self, words: str) -> list[Dressing]:
        if not (current := self.current):
            return []
        stroke = self._drawn[current.shape.members[0]]
        return [each for each in hinted_by(words, current.shape.form, self._canvas.tools.kind) if suits(each, stroke)]

    def _own_look(self) -> list[Dressing]:
        """That of the place that the ink changes."""
        own, form = self._next.drafted.look_of_place, current.shape.form if (current := self.current) else "click"
        return [usual_for("click" if form == "doodle" else form, own)]

    def _describe(self, words: str) -> None:
        if hinted := self._hinted_by(words):
            self.refresh()
            self._choose(hinted[0])

    def _choose(self, dressing: Dressing) -> None:
        if current := self.current:
            self._next.choose(current.shape, dressing)

    def _take_ranking(self, dressings: list[Dressing]) -> None:
        self._ranked = dressings
        self.refresh()
