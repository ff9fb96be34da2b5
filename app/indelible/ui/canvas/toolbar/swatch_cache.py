"""Pictures of ink for buttons. Only those in sight are painted, a few at a time, so typing never waits for them."""

import math
from collections import OrderedDict
from time import perf_counter

from PySide6.QtCore import QObject, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPixmap

from indelible.drawing.style import MapStyle
from indelible.render.painter import paint_strokes
from indelible.world.stroke import Box, Stroke

FRAME_SECONDS = 0.006
# Long enough for a skipped frame to reach the screen.
SKIP_MILLISECONDS = 30
MOST_PICTURES = 200


class SwatchCache(QObject):
    # Swatches that got no picture in this frame may ask again.
    ready = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.style = MapStyle()
        self._pictures: OrderedDict[object, QPixmap] = OrderedDict()
        self._spent, self._skipping = 0.0, False
        self._next_frame = QTimer(self, singleShot=True)
        self._next_frame.timeout.connect(self._begin_frame)

    def picture(self, strokes: tuple[Stroke, ...], area: Box, size: QSizeF, ratio: float) -> QPixmap | None:
        """`area` of the map, fitted to `size`. None if this frame has no time left for it."""
        key = strokes, area, size.toTuple(), ratio, self.style
        if key not in self._pictures:
            if self._skipping:
                self._skipping, self._spent = False, math.inf
                self._next_frame.start(SKIP_MILLISECONDS)
            if self._spent > FRAME_SECONDS:
                return None
            began = perf_counter()
            self._pictures[key] = self._paint(strokes, area, size, ratio)
            self._spent += perf_counter() - began
            self._next_frame.start(0)
            if len(self._pictures) > MOST_PICTURES:
                self._pictures.popitem(last=False)
        self._pictures.move_to_end(key)
        return self._pictures[key]

    def skip_frame(self) -> None:
        """For a frame that has new widgets to lay out and paint. Pictures that are not kept come after it."""
        self._skipping = True

    def _begin_frame(self) -> None:
        self._spent = 0
        self.ready.emit()

    def _paint(self, strokes: tuple[Stroke, ...], area: Box, size: QSizeF, ratio: float) -> QPixmap:
        picture = QPixmap((size * ratio).toSize())
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        scale = min(size.width() / area.width, size.height() / area.height)
        with QPainter(picture) as painter:
            painter.translate(size.width() / 2, size.height() / 2)
            painter.scale(scale, scale)
            painter.translate(-area.centre[0], -area.centre[1])
            paint_strokes(painter, strokes, self.style)
        return picture
