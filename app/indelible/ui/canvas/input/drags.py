"""What a drag does when it leaves no ink: moving the map, a name, or the pointer's dot."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from indelible import worker
from indelible.render.names import Lettering
from indelible.ui.canvas.input.drag import Drag
from indelible.ui.canvas.painting.colours import GOLD
from indelible.ui.canvas.painting.tile import Tile
from indelible.ui.canvas.smoothing import Sample
from indelible.ui.canvas.state import CanvasState
from indelible.ui.canvas.view import View, on_grid
from indelible.ui.widgets.controls import paint_panel
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Stroke

Drop = Callable[[int, tuple[float, float] | None], None]


class PanDrag(Drag):
    """Pans the map. If it turns out to be a click, the map stays still and `click` is told where."""

    def __init__(self, start: Sample, pan: Callable[[QPointF], None], click: Callable[[QPointF], None] | None = None):
        super().__init__(start)
        self._pan, self._click, self._last = pan, click, start.at

    def _move(self, sample: Sample, view: View) -> None:
        if self.has_moved or not self._click:
            by, self._last = sample.at - self._last, sample.at
            self._pan(by)

    def finish(self) -> tuple[Stroke, ...]:
        if self._click and not self.has_moved:
            self._click(self.start.at)
        return ()


class NameDrag(Drag):
    """Moves a name, which is now at `box`. `drop` is given the Mark and its new centre, or None after a click."""

    def __init__(self, start: Sample, view: View, scene: Scene, lettering: Lettering, mark: int, drop: Drop) -> None:
        super().__init__(start)
        self.box = self._origin = next(label.box for label in lettering.labels if label.mark == mark)
        self._from, self._scene = view.to_map(start.at), scene
        self._tile = worker.call(partial(_name_tile, lettering, self._origin, view.density))
        self._mark, self._drop = mark, drop

    def _move(self, sample: Sample, view: View) -> None:
        name, sheet = self._origin, self._scene.sheet
        (x, y), (centre_x, centre_y) = view.to_map(sample.at), name.centre
        across = min(max(x - self._from[0], sheet.left - centre_x), sheet.right - centre_x)
        down = min(max(y - self._from[1], sheet.top - centre_y), sheet.bottom - centre_y)
        self.box = Box(name.left + across, name.top + down, name.right + across, name.bottom + down)

    def finish(self) -> tuple[Stroke, ...]:
        self._drop(self._mark, self.box.centre if self.has_moved else None)
        return ()

    def paint(self, painter: QPainter, view: View) -> None:
        """Paints the name on a paper-coloured background."""
        if self.has_moved:
            paint_panel(painter, view.rect_of(self.box).adjusted(-8, -5, 8, 5), self._scene.palette.background, GOLD, 6)
            across, down = self.box.left - self._origin.left, self.box.top - self._origin.top
            painter.drawImage(
                view.rect_of(self._tile.box).translated(QPointF(across, down) * view.scale), self._tile.pixels
            )


def _name_tile(lettering: Lettering, box: Box, density: float) -> Tile:
    tile = Tile.transparent(on_grid(box, density), density)
    with tile.on_map() as painter:
        lettering.paint(painter, box)
    return tile


class PointDrag(Drag):
    """Shows the pointer's dot for as long as a finger touches, since a finger cannot hover."""

    def __init__(self, start: Sample, view: View, state: CanvasState) -> None:
        super().__init__(start)
        self._state = state
        self._move(start, view)

    def _move(self, sample: Sample, view: View) -> None:
        self._state.point(view.to_map(sample.at))

    def finish(self) -> tuple[Stroke, ...]:
        if self.start.device == "finger":
            self._state.point(None)
        return ()
