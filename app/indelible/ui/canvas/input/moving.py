"""Taking a place, or a project's die, to somewhere else."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from indelible.render.dice import paint_die
from indelible.ui.canvas.input.arranging import REACH
from indelible.ui.canvas.input.drag import Drag
from indelible.ui.canvas.input.gestures import distance
from indelible.ui.canvas.painting.colours import DARK, GOLD
from indelible.ui.canvas.smoothing import Sample
from indelible.ui.canvas.state import CanvasState
from indelible.ui.canvas.view import View, around
from indelible.ui.widgets.controls import paint_panel
from indelible.ui.widgets.theme import paint_icon
from indelible.world.scene import Die
from indelible.world.stroke import STILL, Box, Stroke

Spot = tuple[float, float]
# In points: a place no larger than this can be picked up anywhere, and a larger one only by its handle.
SMALL = 170
HANDLE = 13


def on_sheet(x: float, y: float, sheet: Box) -> Spot:
    return min(max(x, sheet.left), sheet.right), min(max(y, sheet.top), sheet.bottom)


class Selection:
    """The place that has been clicked, with the handle that moves it."""

    def __init__(self, state: CanvasState, mark: int, clicked: Spot | None) -> None:
        self._state, self.mark = state, mark
        place = state.scene.places.of(mark)
        self.box = state.extent(mark)
        self.strokes = tuple(stroke for each in place.present for stroke in each.strokes)
        self._clicked = clicked or self.box.centre

    def rect(self, view: View) -> QRectF:
        """The rectangle in which a press picks it up."""
        rect = view.rect_of(self.box).adjusted(-10, -10, 10, 10)
        if max(rect.width(), rect.height()) <= SMALL:
            return rect
        at = view.to_widget(*self._clicked)
        return QRectF(at, at).adjusted(-REACH, -REACH, REACH, REACH)

    def _handle(self, view: View) -> QPointF:
        rect = self.rect(view)
        # Halfway down the side, because most names stand above or below their drawing.
        return QPointF(rect.left(), rect.center().y()) if rect.contains(view.rect_of(self.box)) else rect.center()

    def grips(self, at: QPointF, view: View) -> bool:
        return self.rect(view).contains(at) or distance(at, self._handle(view)) <= REACH

    def bounds(self, view: View) -> QRect:
        return around(QRectF(self._handle(view), self._handle(view)), HANDLE + 3)

    def shift_to(self, x: float, y: float) -> Spot:
        """The move that would bring its middle here, or as near as the paper allows."""
        (x, y), (from_x, from_y) = on_sheet(x, y, self._state.scene.sheet), self.box.centre
        return x - from_x, y - from_y

    def show_shifted(self, by: Spot) -> None:
        self._state.stamp, self._state.stamp_move = self.strokes, (1, 0, 0, 1, *by)

    def paint(self, painter: QPainter, view: View) -> None:
        at = self._handle(view)
        painter.setPen(QPen(QColor(DARK), 1.5))
        painter.setBrush(QColor(GOLD))
        painter.drawEllipse(at, HANDLE, HANDLE)
        paint_icon(painter, QRectF(at, at).adjusted(-10, -10, 10, 10), "arrow-all", DARK)


class CarriedDie(Selection):
    """A die that follows the pointer until a click puts it down."""

    def __init__(self, state: CanvasState, die: Die, box: Box) -> None:
        super().__init__(state, die.mark, None)
        self.die, self.box, self.strokes = die, box, ()

    def _shown(self, view: View) -> QRectF:
        across, down = (self._state.stamp_move or STILL)[4:]
        return view.rect_of(self.box).translated(across * view.scale, down * view.scale)

    def bounds(self, view: View) -> QRect:
        return around(self._shown(view), 10)

    def paint(self, painter: QPainter, view: View) -> None:
        paint_panel(painter, self._shown(view).adjusted(-4, -4, 4, 4), GOLD)
        paint_die(painter, self._shown(view), self.die.value)


class PlaceDrag(Drag):
    """Moves a place. One that is `held` follows the drag, and any other jumps to the pointer."""

    def __init__(self, start: Sample, view: View, place: Selection, held: bool, drop: Callable[[Spot], None]) -> None:
        super().__init__(start)
        self._place, self._held, self._drop = place, held, drop
        self._from = view.to_map(start.at) if held else place.box.centre
        self._by: Spot | None = None
        self._move(start, view)

    def _move(self, sample: Sample, view: View) -> None:
        if self.has_moved or not self._held:
            (x, y), (centre_x, centre_y) = view.to_map(sample.at), self._place.box.centre
            self._by = self._place.shift_to(centre_x + x - self._from[0], centre_y + y - self._from[1])
            self._place.show_shifted(self._by)

    def finish(self) -> tuple[Stroke, ...]:
        if self._by:
            self._drop(self._by)
        return ()


class DieDrag(Drag):
    """Moves a die. `drop` is given the project and the new centre, or None after a click."""

    def __init__(
        self, start: Sample, view: View, sheet: Box, die: Die, box: Box, drop: Callable[[int, Spot | None], None]
    ) -> None:
        super().__init__(start)
        self.box = self._origin = box
        self._from, self._sheet, self._die, self._drop = view.to_map(start.at), sheet, die, drop

    def _move(self, sample: Sample, view: View) -> None:
        (x, y), (centre_x, centre_y) = view.to_map(sample.at), self._origin.centre
        x, y = on_sheet(centre_x + x - self._from[0], centre_y + y - self._from[1], self._sheet)
        self.box = Box(x, y, x, y).grown(self._origin.width / 2)

    def finish(self) -> tuple[Stroke, ...]:
        self._drop(self._die.project, self.box.centre if self.has_moved else None)
        return ()

    def paint(self, painter: QPainter, view: View) -> None:
        if self.has_moved:
            paint_die(painter, view.rect_of(self.box), self._die.value)
