"""Small pictures of the places on a crowded map, which all take their surroundings from one painting of it."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from indelible.drawing.geometry.lines import around
from indelible.export.layout.map_layout import MapLayout
from indelible.export.layout.vignette import FADE, area_around
from indelible.render.brush import rect
from indelible.world.marks import Mark
from indelible.world.scene import Scene

_PIXELS = 8_000_000


class CutOuts:
    def __init__(self, scene: Scene) -> None:
        self._sheet = scene.sheet
        layout = MapLayout.bare(scene, round((_PIXELS * scene.sheet.width / scene.sheet.height) ** 0.5))
        self._map_painter, self._faded = layout.map_painter, layout.image()
        paper = QColor(scene.palette.background)
        paper.setAlphaF(2 * FADE)
        with QPainter(self._faded) as painter:
            painter.fillRect(self._faded.rect(), paper)

    def picture(self, marks: Sequence[Mark], width: int, height: int) -> QImage:
        """`marks` in full ink, on the faded map."""
        extent = around(np.array([self._map_painter.index.extent(mark) for mark in marks]))
        area = area_around(extent, width / height, self._sheet)
        image = QImage(width, height, QImage.Format.Format_RGB32)
        image.fill(self._faded.pixel(0, 0))
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(width / area.width, width / area.width)
            painter.translate(-area.left, -area.top)
            painter.drawImage(rect(self._sheet), self._faded, QRectF(self._faded.rect()))
            self._map_painter.paint_washes(painter, area, marks)
            self._map_painter.paint_ink(painter, area, marks)
        return image
