"""Does what would make the first search, sheet or export slow, while the table is only looking at the map."""

import gc
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from time import perf_counter

from PySide6.QtCore import QObject, QTimer

from indelible.ui.canvas.canvas import Canvas
from indelible.world.marks import Kind

TICK_MILLISECONDS, SLICE_SECONDS = 20, 0.003
# Each comes after the slowest of its own imports, so that no step is long.
MODULES = (
    "indelible.ui.canvas.toolbar.search_picker",
    "indelible.ui.widgets.listing",
    "indelible.ui.sheets.catalogue",
    "indelible.export.layout.mentions",
    "indelible.export.layout.book",
    "indelible.export.preview",
    "indelible.ui.exporting.dialog",
)


def _steps(kind: Kind) -> Iterator[None]:
    from indelible.drawing.search import preparing

    yield from preparing(kind)
    for module in MODULES:
        import_module(module)
        yield
    _freeze_once()


@cache
def _freeze_once() -> None:
    """Leaves what is loaded by now out of garbage collections, which it would make twice as long.

    That includes the open game, so doing it for every game would keep them all in memory.
    """
    gc.freeze()


class WarmUp(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self._steps = canvas, _steps(canvas.tools.kind)
        self.timer = QTimer(self, interval=TICK_MILLISECONDS)
        self.timer.timeout.connect(self._tick)
        self.timer.start()

    def _tick(self) -> None:
        if self._canvas.state.line or not self._canvas.still_layer.finished:
            return
        due = perf_counter() + SLICE_SECONDS
        if not any(perf_counter() > due for _ in self._steps):
            self.timer.stop()
