"""A poster's compass rose, which stands on empty ground near a corner."""

import cmath
import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from indelible.drawing.ground.ground import Ground
from indelible.export.layout.frame import STYLES
from indelible.export.layout.paragraph import Paragraph
from indelible.render.brush import saved
from indelible.render.names import Lettering
from indelible.world.scene import Scene
from indelible.world.stroke import Box

# Its radius, as a share of the map's longer side. A smaller one is tried where there is no room.
_RADII = (0.046, 0.036, 0.026)
# The paper that it needs, with its letter, in radii from its middle.
_ROOM = np.append(0, np.outer([0.5, 1.05], np.exp(2j * np.pi * np.arange(12) / 12))) - 0.15j
# How many points of each length it has, and their length and half width.
_POINTS = ((16, 0.52, 0.075), (8, 0.7, 0.11), (4, 1.0, 0.15))


class Compass(NamedTuple):
    at: complex
    radius: float

    @classmethod
    def placed(cls, ground: Ground, lettering: Lettering, area: Box) -> "Compass | None":
        """None if the table drew one of its own, or if the map is full."""
        marks = ground.scene.marks
        if any(stroke.stamp == "compass" for mark in marks for stroke in mark.strokes):
            return None
        taken = [label.box_with_leader for label in lettering.labels] + [Box(*mark.fog) for mark in marks if mark.fog]
        taken += [*lettering.dice.values(), *filter(None, (lettering.locator, lettering.key and lettering.key.box))]
        left, top, right, bottom = np.array(taken).reshape(-1, 4).T
        for radius in (share * max(area.width, area.height) for share in _RADII):
            inner = area.grown(-1.55 * radius)
            if min(inner.width, inner.height) <= 0:
                continue
            across, down = np.linspace(inner.right, inner.left, 33), np.linspace(inner.bottom, inner.top, 19)
            spots = (across + 1j * down[:, None]).ravel()
            x, y, reach = spots.real[:, None], spots.imag[:, None], 1.3 * radius
            spots = spots[~((left < x + reach) & (x - reach < right) & (top < y + reach) & (y - reach < bottom)).any(1)]
            around = (spots[:, None] + radius * _ROOM).ravel()
            at_sea, on_land = (
                ground.is_bare(around, at_sea=wet).reshape(-1, len(_ROOM)).all(1) for wet in (True, False)
            )
            if len(spots := spots[at_sea if at_sea.any() else on_land]):
                return cls(complex(spots[np.abs(spots - complex(*area.centre)).round().argmax()]), radius)
        return None

    def paint(self, painter: QPainter, scene: Scene) -> None:
        """On a painter in map units."""
        style = STYLES[scene.kind]
        ink, soft = (QColor(scene.palette.ink(name)) for name in ("ink", style.accent))
        paper = QColor(scene.palette.background)
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.at.real, self.at.imag)
            painter.scale(self.radius, self.radius)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for ring, width in (0.8, 0.02), (0.72, 0.009), (0.4, 0.009):
                painter.setPen(QPen(ink, width))
                painter.drawEllipse(QPointF(), ring, ring)
            painter.drawLines([QLineF(_point(0.72, n / 64), _point(0.8, n / 64)) for n in range(64)])
            painter.setPen(QPen(ink, 0.012, j=Qt.PenJoinStyle.RoundJoin))
            for count, length, half in _POINTS:
                for turn in np.arange(count) / count:
                    for side, colour in (-1, paper), (1, ink if count == 4 else soft):
                        painter.setBrush(colour)
                        shoulder = _point(half * math.sqrt(2), turn + side / 8)
                        painter.drawPolygon([QPointF(), _point(length, turn), shoulder])
            painter.setBrush(paper)
            painter.drawEllipse(QPointF(), 0.05, 0.05)
        north = Paragraph("N", 0.34 * self.radius, self.radius, align="centre", face=style.face)
        north.paint(painter, self.at.real - self.radius / 2, self.at.imag - 0.97 * self.radius - north.height, ink)


def _point(distance: float, turn: float) -> QPointF:
    at = cmath.rect(distance, math.tau * turn)
    return QPointF(at.real, at.imag)
