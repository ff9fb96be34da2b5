"""Small pictures of places, with the map around them faded back."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from indelible.drawing.geometry.lines import around
from indelible.export.layout.map_layout import MapLayout
from indelible.render.brush import rect
from indelible.render.painter import MapPainter
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Box

# The least of the map that one shows across, in map units.
NARROWEST = 330.0
FADE = 0.3
# A map of more strokes than this is painted once, and lends every vignette its surroundings.
CROWDED = 4_000
_BACKDROP_PIXELS = 6_000_000


class Vignettes:
    """Cheapest when the scenes come in order of time, and the pictures of one scene together."""

    def __init__(self) -> None:
        self._painter: MapPainter | None = None
        self._backdrop: tuple[Scene, QImage] | None = None

    def picture(
        self, scene: Scene, marks: Sequence[Mark], width: int, height: int, backdrop: Scene | None = None
    ) -> QImage:
        """`marks` as they are in `scene`. On a crowded map the surroundings are those of `backdrop`, if it is given."""
        if not self._painter or self._painter.scene is not scene:
            self._painter = MapPainter(scene, self._painter)
        map_painter, paper = self._painter, QColor(scene.palette.background)
        area = area_around(
            around(np.array([map_painter.index.extent(mark) for mark in marks])), width / height, scene.sheet
        )
        crowded = sum(len(mark.strokes) for mark in scene.marks) > CROWDED
        behind = self._painted(backdrop or scene) if crowded else None
        image = QImage(width, height, QImage.Format.Format_RGB32)
        image.fill(paper)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(width / area.width, width / area.width)
            painter.translate(-area.left, -area.top)
            if behind:
                painter.drawImage(rect(scene.sheet), behind, QRectF(behind.rect()))
            else:
                map_painter.paint(painter, area)
            paper.setAlphaF(2 * FADE if behind else FADE)
            painter.fillRect(rect(area), paper)
            if behind:
                map_painter.paint_washes(painter, area, marks)
            map_painter.paint_ink(painter, area, marks)
        return image

    def _painted(self, scene: Scene) -> QImage:
        if not self._backdrop or self._backdrop[0] is not scene:
            width = round((_BACKDROP_PIXELS * scene.sheet.width / scene.sheet.height) ** 0.5)
            self._backdrop = scene, MapLayout.bare(scene, width).image()
        return self._backdrop[1]


def area_around(box: Box, shape: float, sheet: Box) -> Box:
    """An area `shape` times as wide as it is high, centred on `box` as nearly as the paper allows."""
    width = max(NARROWEST, 1.25 * box.width, 1.25 * box.height * shape)
    width = min(width, sheet.width, sheet.height * shape)
    left = min(max(box.centre[0] - width / 2, sheet.left), sheet.right - width)
    top = min(max(box.centre[1] - width / shape / 2, sheet.top), sheet.bottom - width / shape)
    return Box(left, top, left + width, top + width / shape)
