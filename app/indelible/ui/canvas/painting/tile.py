"""A rectangle of the map as pixels."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from mmap import ACCESS_COPY, mmap
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QRegion

from indelible.drawing.style import MapStyle
from indelible.render.ink import paint_strokes, stroke_extent
from indelible.ui.canvas.view import View, as_rect, off_grid, on_grid
from indelible.world.stroke import Box, Stroke


def rects(region: QRegion) -> list[QRect]:
    # PySide's stubs leave out that a region is a sequence. Its items point into it, so they are copied.
    return [QRect(region[index]) for index in range(region.rectCount())]  # type: ignore[index]


def rounded_out(rect: QRect, step: int) -> QRect:
    """The smallest rectangle round `rect` whose sides lie on multiples of `step`."""
    left, top = rect.left() // step * step, rect.top() // step * step
    return QRect(left, top, (rect.right() // step + 1) * step - left, (rect.bottom() // step + 1) * step - top)


class Tile(NamedTuple):
    """`rect` is on the grid of `density` pixels to the map unit."""

    rect: QRect
    density: float
    pixels: QImage

    @classmethod
    def opaque(cls, rect: QRect, density: float) -> "Tile":
        """A tile whose pixels are all yet to be painted."""
        size = _at_least_a_pixel(rect).size()
        # These come and go with every line and zoom. The heap would keep their memory, and a mapping gives it back.
        memory = mmap(-1, 4 * size.width() * size.height(), access=ACCESS_COPY)
        return cls(rect, density, QImage(memoryview(memory), size.width(), size.height(), QImage.Format.Format_RGB32))

    @classmethod
    def transparent(cls, rect: QRect, density: float) -> "Tile":
        pixels = QImage(_at_least_a_pixel(rect).size(), QImage.Format.Format_ARGB32_Premultiplied)
        pixels.fill(Qt.GlobalColor.transparent)
        return cls(rect, density, pixels)

    @property
    def box(self) -> Box:
        return off_grid(self.rect, self.density)

    def touched(self, box: Box) -> QRect:
        """Its pixels under `box`, with room for soft edges."""
        return on_grid(box, self.density).adjusted(-2, -2, 2, 2) & self.rect

    def covers(self, density: float) -> QRect:
        """The whole pixels that it fills on a grid."""
        return self.rect if density == self.density else on_grid(self.box, density).adjusted(1, 1, -1, -1)

    @contextmanager
    def on_grid(self, clip: QRect | None = None) -> Iterator[QPainter]:
        """A painter on the tile, in the grid's pixels."""
        with QPainter(self.pixels) as painter:
            painter.translate(-self.rect.topLeft())
            if clip is not None:
                painter.setClipRect(clip)
            yield painter

    @contextmanager
    def on_map(self, clip: QRect | None = None) -> Iterator[QPainter]:
        """A painter on the tile, in map units."""
        with self.on_grid(clip) as painter:
            painter.scale(self.density, self.density)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            yield painter

    def draw(self, painter: QPainter, density: float) -> None:
        """Copies it onto a painter whose grid is `density`, stretched if that is not its own."""
        if density == self.density:
            painter.drawImage(self.rect.topLeft(), self.pixels)
        else:
            painter.drawImage(as_rect(Box(*(side * density for side in self.box))), self.pixels)


def _at_least_a_pixel(rect: QRect) -> QRect:
    """Qt refuses to paint on an empty image."""
    return QRect(0, 0, 1, 1) if rect.isEmpty() else rect


def strokes_tile(strokes: Sequence[Stroke], style: MapStyle, rect: QRect, density: float, glow: bool = False) -> Tile:
    """Some strokes on a transparent tile. Call it on the worker."""
    tile = Tile.transparent(rect, density)
    with tile.on_map() as painter:
        paint_strokes(painter, strokes, style, glow=glow)
    return tile


def paint_in_view(strokes: tuple[Stroke, ...], style: MapStyle, view: View, glow: bool) -> Tile | None:
    """As much of some strokes as is in view. Call it on the worker."""
    rect = on_grid(stroke_extent(strokes), view.density) & view.window
    return None if rect.isEmpty() else strokes_tile(strokes, style, rect, view.density, glow)
