"""Finds what is under the pointer, for telling its story or for picking it."""

from functools import partial

from PySide6.QtCore import QObject, QPoint, QPointF, QTimer, Signal

from indelible import worker
from indelible.render.hit_test import mark_at
from indelible.ui.canvas.map_widget import MapWidget
from indelible.ui.canvas.view import as_rect
from indelible.world.marks import Mark
from indelible.world.scene import Die
from indelible.world.stroke import Box

REST_MILLISECONDS = 450
# In points: how near the pointer must be to a Mark's ink.
REACH = 12


class Picker(QObject):
    mark_picked = Signal(int)
    # Bare paper was picked, at `picked_at`.
    spot_picked = Signal()
    # The Mark, or 0 for none, and the pointer's place in the widget.
    mark_hovered = Signal(int, QPoint)

    def __init__(self, widget: MapWidget) -> None:
        super().__init__(widget)
        self._widget, self._state = widget, widget.state
        self.picking = False
        # Where on the map the last pick was. None if it was of a name, or made by hopping with the arrows.
        self.picked_at: tuple[float, float] | None = None
        self._highlighted: int | None = None
        # While picking: the Mark that a click or Enter would pick.
        self.aimed: int | None = None
        self._hovered = 0
        self._resting_at = QPointF()
        self._rest = QTimer(self, singleShot=True, interval=REST_MILLISECONDS)
        self._rest.timeout.connect(self._on_pointer_rest)
        widget.view_changed.connect(self.clear_hover)

    def highlight(self, mark: int | None) -> None:
        self._highlighted = mark
        self.aim(self.aimed)

    def pulse(self, mark: int) -> None:
        if self._state.mark(mark):
            self._state.pulse(self._state.extent(mark))

    def name_under(self, at: QPointF) -> int | None:
        lettering = self._widget.layer.lettering
        named = lettering.name_at(*self._widget.view.to_map(at)) if lettering else None
        # Names are laid out on the worker, so they may be of a moment ago.
        return named if named and named in self._state.scene.places else None

    def mark_under(self, at: QPointF) -> int | None:
        if named := self.name_under(at):
            return self._state.present(named)[-1].id
        mark = self.mark_at(*self._widget.view.to_map(at), REACH / self._widget.view.scale)
        return mark.id if mark else None

    def mark_at(self, x: float, y: float, reach: float) -> Mark | None:
        """The Mark within `reach` of a point on the map. Shores and areas are judged as they are shown."""
        picture = self._widget.layer.picture
        ground = picture.painter.ground if picture else None
        return worker.call(partial(mark_at, self._state.index, ground, x, y, reach))

    def die_under(self, at: QPointF) -> tuple[Die, Box] | None:
        lettering = self._widget.layer.lettering
        for die in self._state.scene.dice if lettering else ():
            box = lettering and lettering.dice.get(die.project)
            if box and self._widget.view.rect_of(box).adjusted(-4, -4, 4, 4).contains(at):
                return die, box
        return None

    def aim(self, mark: int | None) -> None:
        self.aimed = mark
        if (lit := mark or self._highlighted) != self._state.lit:
            self._state.lit = lit
            self._state.changed.emit()

    def pick(self, at: QPointF) -> None:
        spot = self._widget.view.to_map(at)
        self.picked_at = None if self.name_under(at) else spot
        if mark := self.mark_under(at):
            self.mark_picked.emit(mark)
        elif as_rect(self._state.scene.sheet).contains(*spot):
            self.spot_picked.emit()

    def hover(self, at: QPointF) -> None:
        self._resting_at = at
        if self.picking:
            self.aim(self.mark_under(at))
        if self._hovered and self.mark_under(at) != self._hovered:
            self.clear_hover()
        self._rest.start()

    def _on_pointer_rest(self) -> None:
        self._set_hovered(self.mark_under(self._resting_at) or 0)

    def clear_hover(self) -> None:
        self._rest.stop()
        self._set_hovered(0)

    def clear_missing_mark(self) -> None:
        """Stops hovering over a Mark that has left the scene."""
        if self._hovered and not self._state.mark(self._hovered):
            self.clear_hover()

    def _set_hovered(self, mark: int) -> None:
        if mark != self._hovered:
            self._hovered = mark
            self.mark_hovered.emit(mark, self._resting_at.toPoint())
