"""Which part of the map a widget shows.

Three kinds of coordinate meet here: map units; the widget's points; and the grid, which is the map multiplied up to
the screen's own pixels. A pan moves over the grid by whole pixels, so pictures are copied and never resampled.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter, QTransform

from indelible.render import brush
from indelible.world.stroke import Box

MARGIN = 4
CLOSEST = 6.0
# This much paper stays in sight, however far the map is pushed.
LEAST_PAPER_SHOWN = 120


as_rect = brush.rect


def as_box(rect: QRectF) -> Box:
    return Box(rect.left(), rect.top(), rect.right(), rect.bottom())


def around(rect: QRectF, margin: float = 2) -> QRect:
    """The whole pixels within `margin` of a rectangle."""
    return rect.adjusted(-margin, -margin, margin, margin).toAlignedRect()


def on_grid(box: Box, density: float) -> QRect:
    """Every pixel that `box` touches, at `density` pixels to the map unit."""
    left, top = math.floor(box.left * density), math.floor(box.top * density)
    return QRect(left, top, math.ceil(box.right * density) - left, math.ceil(box.bottom * density) - top)


def off_grid(rect: QRect, density: float) -> Box:
    x, y = rect.x(), rect.y()
    return Box(x / density, y / density, (x + rect.width()) / density, (y + rect.height()) / density)


@dataclass(frozen=True)
class View:
    width: int = 1
    height: int = 1
    # The screen's pixels to one of the widget's points.
    ratio: float = 1.0
    # Points to the map unit.
    scale: float = 1.0
    # Where the map's origin lies in the widget. Kept unrounded, so that many tiny steps add up.
    x: float = 0.0
    y: float = 0.0

    @property
    def density(self) -> float:
        return self.scale * self.ratio

    @cached_property
    def window(self) -> QRect:
        """The widget, on the grid. One pixel is spare, for a widget that starts part-way through one."""
        size = math.ceil(self.width * self.ratio) + 1, math.ceil(self.height * self.ratio) + 1
        return QRect(-round(self.x * self.ratio), -round(self.y * self.ratio), *size)

    @cached_property
    def from_grid(self) -> QTransform:
        return QTransform.fromScale(1 / self.ratio, 1 / self.ratio).translate(-self.window.x(), -self.window.y())

    @cached_property
    def from_map(self) -> QTransform:
        return QTransform(self.from_grid).scale(self.density, self.density)

    @property
    def area(self) -> Box:
        return Box(*self.to_map(QPointF(0, 0)), *self.to_map(QPointF(self.width, self.height)))

    @property
    def middle(self) -> QPointF:
        return QPointF(self.width / 2, self.height / 2)

    def to_map(self, at: QPointF) -> tuple[float, float]:
        ratio, window = self.ratio, self.window
        return (at.x() * ratio + window.x()) / self.density, (at.y() * ratio + window.y()) / self.density

    def to_widget(self, x: float, y: float) -> QPointF:
        return self.from_map.map(QPointF(x, y))

    def rect_of(self, box: Box) -> QRectF:
        return self.from_map.mapRect(as_rect(box))

    @contextmanager
    def on_sheet(self, painter: QPainter, sheet: Box) -> Iterator[None]:
        """Turns the widget's painter to map units, and clips it to the sheet."""
        with brush.saved(painter):
            painter.setTransform(self.from_map)
            painter.setClipRect(as_rect(sheet))
            yield

    def to_grid(self, rect: QRect) -> QRect:
        pixels = on_grid(as_box(QRectF(rect)), self.ratio).adjusted(-1, -1, 1, 1)
        return pixels.translated(self.window.topLeft()) & self.window

    def scale_to_fit(self, box: Box, margin: float = MARGIN) -> float:
        return min(max(self.width - 2 * margin, 1) / box.width, max(self.height - 2 * margin, 1) / box.height)

    def centred(self, x: float, y: float, scale: float) -> "View":
        return replace(self, scale=scale, x=self.width / 2 - x * scale, y=self.height / 2 - y * scale)

    def fitted(self, box: Box, margin: float = MARGIN) -> "View":
        return self.centred(*box.centre, self.scale_to_fit(box, margin))

    def resized(self, width: int, height: int, ratio: float) -> "View":
        x, y = self.x + (width - self.width) / 2, self.y + (height - self.height) / 2
        return View(width, height, ratio, self.scale, x, y)

    def panned(self, by: QPointF) -> "View":
        return replace(self, x=self.x + by.x(), y=self.y + by.y())

    def zoomed(self, factor: float, about: QPointF, sheet: Box) -> "View":
        furthest = min(self.scale, self.scale_to_fit(sheet) / 2)
        scale = min(max(self.scale * factor, furthest), CLOSEST)
        factor, x, y = scale / self.scale, about.x(), about.y()
        return replace(self, scale=scale, x=x + (self.x - x) * factor, y=y + (self.y - y) * factor)

    def holding(self, sheet: Box) -> "View":
        """The nearest view in which some of the paper shows."""
        x = min(
            max(self.x, LEAST_PAPER_SHOWN - sheet.right * self.scale),
            self.width - LEAST_PAPER_SHOWN - sheet.left * self.scale,
        )
        y = min(
            max(self.y, LEAST_PAPER_SHOWN - sheet.bottom * self.scale),
            self.height - LEAST_PAPER_SHOWN - sheet.top * self.scale,
        )
        return replace(self, x=x, y=y)

    def toward(self, goal: "View", share: float) -> "View":
        """Part of the way to another view, for animating a move."""
        (x, y), (to_x, to_y) = self.area.centre, goal.area.centre
        scale = self.scale * (goal.scale / self.scale) ** share
        return self.centred(x + (to_x - x) * share, y + (to_y - y) * share, scale)
