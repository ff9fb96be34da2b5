"""A rectangle of the map as pixels."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPixmap, QRegion

from indelible.ui.canvas.view import off_grid, on_grid
from indelible.world.stroke import Box


def rects(region: QRegion) -> list[QRect]:
    # PySide's stubs leave out that a region is a sequence. Its items point into it, so they are copied.
    return [QRect(region[index]) for index in range(region.rectCount())]  # type: ignore[index]


class Tile:
    """`rect` and `stale` are on the grid of `density` pixels to the map unit."""

    def __init__(self, rect: QRect, density: float) -> None:
        self.rect, self.density = QRect(rect), density
        self.pixels = QPixmap(rect.size())
        self.stale = QRegion()

    @property
    def box(self) -> Box:
        return off_grid(self.rect, self.density)

    @property
    def bytes(self) -> int:
        return 4 * self.rect.width() * self.rect.height()

    def touched(self, box: Box) -> QRect:
        """Its pixels under `box`, with room for soft edges."""
        return on_grid(box, self.density).adjusted(-2, -2, 2, 2) & self.rect

    @contextmanager
    def on_grid(self) -> Iterator[QPainter]:
        with QPainter(self.pixels) as painter:
            painter.translate(-self.rect.topLeft())
            yield painter

    @contextmanager
    def on_map(self) -> Iterator[QPainter]:
        with self.on_grid() as painter:
            painter.scale(self.density, self.density)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            yield painter

    def covers(self, density: float) -> QRect:
        """The whole pixels that it fills on another grid."""
        if density == self.density:
            return self.rect
        return on_grid(self.box, density).adjusted(1, 1, -1, -1)

    def draw(self, painter: QPainter, density: float) -> None:
        """Onto a painter whose grid is `density`."""
        if density == self.density:
            painter.drawPixmap(self.rect.topLeft(), self.pixels)
        else:
            box = self.box
            place = QRectF(box.left * density, box.top * density, box.width * density, box.height * density)
            painter.drawPixmap(place, self.pixels, QRectF(self.pixels.rect()))

    def crop(self, rect: QRect) -> None:
        kept = self.rect & rect
        if kept != self.rect:
            self.pixels = self.pixels.copy(kept.translated(-self.rect.topLeft()))
            self.rect, self.stale = kept, self.stale.intersected(kept)

    def slide(self, rect: QRect) -> None:
        """Move to another place of the same size, keeping the pixels that both share."""
        by = self.rect.topLeft() - rect.topLeft()
        self.pixels.scroll(by.x(), by.y(), self.pixels.rect())
        self.stale = self.stale.intersected(rect).united(QRegion(rect).subtracted(QRegion(self.rect)))
        self.rect = QRect(rect)


class TileJob(NamedTuple):
    """A tile that is being painted, a millisecond or two at a time."""

    tile: Tile
    steps: Generator[None, None, None]

    def step(self) -> bool:
        """False once it is finished."""
        return next(self.steps, True) is None
