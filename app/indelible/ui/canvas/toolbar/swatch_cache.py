"""Pictures of ink for buttons. The worker paints only those that are in sight, so typing never waits for them."""

from collections import OrderedDict
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QRect, QSizeF, QTimer, Signal
from PySide6.QtGui import QImage

from indelible.drawing.style import MapStyle
from indelible.ui.background import BackgroundTask
from indelible.ui.canvas.painting.tile import strokes_tile
from indelible.worker import Priority
from indelible.world.stroke import Box, Stroke

MOST_PICTURES = 200
# Few enough that the first ones show at once, and that little is wasted when another letter is typed.
AT_ONCE = 12


class _Swatch(NamedTuple):
    strokes: tuple[Stroke, ...]
    area: Box
    width: int
    height: int
    ratio: float
    style: MapStyle


class SwatchCache(QObject):
    # Swatches that got no picture may ask again.
    ready = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.style = MapStyle()
        self._pictures: OrderedDict[_Swatch, QImage] = OrderedDict()
        self._wanted: list[_Swatch] = []
        self._task = BackgroundTask(self, Priority.PREVIEW)
        self._task.finished.connect(self._take)
        self._after_frame = QTimer(self, singleShot=True)
        self._after_frame.timeout.connect(self._start)

    def picture(self, strokes: tuple[Stroke, ...], area: Box, size: QSizeF, ratio: float) -> QImage | None:
        """`area` of the map, fitted to `size`. None if it has not been painted yet."""
        pixels = (size * ratio).toSize()
        swatch = _Swatch(strokes, area, pixels.width(), pixels.height(), ratio, self.style)
        if swatch in self._pictures:
            self._pictures.move_to_end(swatch)
            return self._pictures[swatch]
        if not self._task.busy:
            self._wanted.append(swatch)
            self._after_frame.start(0)
        return None

    def _start(self) -> None:
        wanted, self._wanted = self._wanted[:AT_ONCE], []
        self._task.start(partial(_paint, wanted))

    def _take(self, pictures: dict[_Swatch, QImage]) -> None:
        self._pictures.update(pictures)
        while len(self._pictures) > MOST_PICTURES:
            self._pictures.popitem(last=False)
        self.ready.emit()


def _paint(swatches: list[_Swatch]) -> dict[_Swatch, QImage]:
    pictures = {}
    for swatch in swatches:
        strokes, area, width, height, ratio, style = swatch
        density, (x, y) = min(width / area.width, height / area.height), area.centre
        rect = QRect(round(x * density - width / 2), round(y * density - height / 2), width, height)
        pictures[swatch] = strokes_tile(strokes, style, rect, density).pixels
        pictures[swatch].setDevicePixelRatio(ratio)
    return pictures
