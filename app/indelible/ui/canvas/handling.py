"""What a drag does when it leaves no ink: moving the map, a name, or the pointer's dot."""

from collections.abc import Callable

from PySide6.QtCore import QPointF

from indelible.ui.canvas.inking import Drag
from indelible.ui.canvas.smoothing import Sample
from indelible.ui.canvas.stage import Stage
from indelible.ui.canvas.view import View
from indelible.world.stroke import Box, Stroke


class Panning(Drag):
    """If it turns out to be a click, the map stays still and `click` is told where."""

    def __init__(self, start: Sample, pan: Callable[[QPointF], None], click: Callable[[QPointF], None] | None = None):
        super().__init__(start)
        self._pan, self._click, self._last = pan, click, start.at

    def _move(self, sample: Sample, view: View) -> None:
        if self.strayed or not self._click:
            by, self._last = sample.at - self._last, sample.at
            self._pan(by)

    def finish(self) -> tuple[Stroke, ...]:
        if self._click and not self.strayed:
            self._click(self.start.at)
        return ()


class CarryingName(Drag):
    """`box` is where the name is now. `drop` is given its new centre, or None after a mere click."""

    def __init__(
        self, start: Sample, view: View, name: Box, sheet: Box, drop: Callable[[tuple[float, float] | None], None]
    ) -> None:
        super().__init__(start)
        self.box = self.origin = name
        self._from, self._sheet, self._drop = view.to_map(start.at), sheet, drop

    def _move(self, sample: Sample, view: View) -> None:
        (x, y), (centre_x, centre_y), name, sheet = view.to_map(sample.at), self.origin.centre, self.origin, self._sheet
        across = min(max(x - self._from[0], sheet.left - centre_x), sheet.right - centre_x)
        down = min(max(y - self._from[1], sheet.top - centre_y), sheet.bottom - centre_y)
        self.box = Box(name.left + across, name.top + down, name.right + across, name.bottom + down)

    def finish(self) -> tuple[Stroke, ...]:
        self._drop(self.box.centre if self.strayed else None)
        return ()


class Pointing(Drag):
    """A finger cannot hover, so it points for as long as it touches."""

    def __init__(self, start: Sample, view: View, stage: Stage) -> None:
        super().__init__(start)
        self._stage = stage
        self._move(start, view)

    def _move(self, sample: Sample, view: View) -> None:
        self._stage.point(view.to_map(sample.at))

    def finish(self) -> tuple[Stroke, ...]:
        if self.start.device == "finger":
            self._stage.point(None)
        return ()
