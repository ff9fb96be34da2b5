"""Fills polygons from numpy arrays on any QPainter, with nothing that a PDF or an SVG cannot hold."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPaintEngine, QPainter, QPainterPath, QPolygonF
from shiboken6 import VoidPtr

from indelible.drawing.geometry.lines import Ints, Points, firsts_of
from indelible.worker import checkpoint
from indelible.world.stroke import Box

# Red, green and blue as "#rrggbb", and opacity.
Colour = tuple[str, float]

_POINT_BYTES = 16
# How far an edge may stray from the true curve, in pixels.
_STRAY = 0.12
# A PDF or an SVG can be enlarged, so it gets the detail of this many pixels to a map unit.
_VECTOR_SCALE = 2.0
# Looked up once, since each look-up in one of Python's enums is a call.
_SMOOTH, _NO_PEN = QPainter.RenderHint.Antialiasing, Qt.PenStyle.NoPen


def rect(box: Box) -> QRectF:
    return QRectF(box.left, box.top, box.width, box.height)


@lru_cache(1_024)
def _brush_of(colour: Colour) -> QBrush:
    return QBrush(qcolour(colour))


def qcolour(colour: Colour) -> QColor:
    made = QColor(colour[0])
    made.setAlphaF(colour[1])
    return made


def meet(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


class Brush:
    """One painter, with what its scale means for detail."""

    def __init__(self, painter: QPainter, area: Box | None = None) -> None:
        self.painter = painter
        painter.setRenderHint(_SMOOTH)
        painter.setPen(_NO_PEN)
        self.raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
        self.scale = max(math.sqrt(abs(painter.deviceTransform().determinant())), 1e-6)
        # In powers of two, so that work done for one zoom serves its neighbours.
        detail = 2.0 ** round(math.log2(self.scale)) if self.raster else _VECTOR_SCALE
        self.tolerance = _STRAY / min(detail, 16)
        # What can touch a pixel of `area`.
        self.area = area.grown(2 / self.scale) if area else Box(-math.inf, -math.inf, math.inf, math.inf)
        self._colour: Colour | None = None
        self._path = QPainterPath()
        self._path.setFillRule(Qt.FillRule.WindingFill)
        self._polygon = QPolygonF()
        self._memory = memoryview(b"")

    def polygons(self, at: Points, firsts: Ints, counts: Ints, colours: Sequence[Colour]) -> None:
        """Fills each run of points in `at` by the winding rule, in its own colour."""
        if not len(counts):
            return
        self._make_room(int(counts.max()))
        source = np.ascontiguousarray(at, np.complex128).data.cast("B")
        polygon, memory, path, draw = self._polygon, self._memory, self._path, self.painter.drawPath
        for start, count, colour in zip((firsts * _POINT_BYTES).tolist(), counts.tolist(), colours, strict=True):
            checkpoint()
            if colour != self._colour:
                self._set_colour(colour)
            size = count * _POINT_BYTES
            polygon.resize(count)
            memory[:size] = source[start : start + size]
            # Three times as quick as drawPolygon, whose binding makes a Python object of every point.
            path.clear()
            path.addPolygon(polygon)
            draw(path)

    def region(self, at: Points, firsts: Ints, counts: Ints, colour: Colour, *, smooth: bool = True) -> None:
        """Fills rings together, even-odd. Unless it is `smooth`, a picture gets no antialiasing."""
        if not len(counts):
            return
        checkpoint()
        path = self._path_of(at, firsts, counts)
        self._set_colour(colour)
        if smooth or not self.raster:
            self.painter.drawPath(path)
        else:
            self.painter.setRenderHint(_SMOOTH, False)
            self.painter.drawPath(path)
            self.painter.setRenderHint(_SMOOTH)

    def clip_to(self, at: Points, counts: Ints) -> None:
        """Keeps all later painting inside these rings, even-odd."""
        self.painter.setClipPath(self._path_of(at, firsts_of(counts), counts), Qt.ClipOperation.IntersectClip)

    def _path_of(self, at: Points, firsts: Ints, counts: Ints) -> QPainterPath:
        self._make_room(int(counts.max()))
        source = np.ascontiguousarray(at, np.complex128).data.cast("B")
        path = QPainterPath()
        for first, count in zip(firsts.tolist(), counts.tolist(), strict=True):
            self._polygon.resize(count)
            self._memory[: count * _POINT_BYTES] = source[first * _POINT_BYTES : (first + count) * _POINT_BYTES]
            path.addPolygon(self._polygon)
            path.closeSubpath()
        return path

    def _set_colour(self, colour: Colour) -> None:
        self._colour = colour
        self.painter.setBrush(_brush_of(colour))

    def _make_room(self, count: int) -> None:
        """Points are copied straight into one polygon's memory, which stays put as long as it never grows past this."""
        if count * _POINT_BYTES > len(self._memory):
            self._polygon = QPolygonF()
            self._polygon.resize(count)
            self._memory = memoryview(VoidPtr(self._polygon.data(), count * _POINT_BYTES, True))  # type: ignore[call-arg,arg-type]


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    """Hands the painter back as it came, even if the job is cancelled."""
    painter.save()
    try:
        yield
    finally:
        painter.restore()


@contextmanager
def brush_on(painter: QPainter, area: Box | None = None) -> Iterator[Brush]:
    """A brush that is clipped to `area`."""
    with saved(painter):
        if area:
            painter.setClipRect(rect(area), Qt.ClipOperation.IntersectClip)
        yield Brush(painter, area)
