"""The names and the dice on the map."""

from collections.abc import Generator
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform
from shapely import Polygon, box

from indelible.render.dice import paint_die
from indelible.render.fonts import SERIF, font
from indelible.world.palette import ink_colour
from indelible.world.scene import Scene
from indelible.world.stroke import Box, bounds


@dataclass
class Label:
    mark: int
    text: str
    box: Box
    outline: Polygon
    path: QPainterPath


@dataclass
class Lettering:
    scene: Scene
    labels: list[Label]
    dice: dict[int, Box]

    def name_at(self, x: float, y: float) -> int | None:
        return next(
            (a.mark for a in self.labels if a.box.left <= x <= a.box.right and a.box.top <= y <= a.box.bottom), None
        )

    def paint(self, painter: QPainter, area: Box) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for label in self.labels:
            painter.fillPath(label.path, QColor(ink_colour("ink", self.scene.paper)))
        for die in self.scene.dice:
            if at := self.dice.get(die.project):
                paint_die(painter, QRectF(at.left, at.top, at.width, at.height), die.value)
        painter.restore()


def lay_out(
    scene: Scene,
    scale: float,
    *,
    names: bool = True,
    every: bool = False,
    area: Box | None = None,
    least_pixels: float = 15,
    previous: Lettering | None = None,
) -> Lettering:
    size = 52 if every else 20 / scale
    boxes = {m.id: Box(*m.fog) if m.fog else bounds(m.strokes) for m in scene.marks if m.fog or m.strokes}
    labels = []
    for mark in scene.marks:
        if names and mark.name and mark.strokes:
            path = QPainterPath()
            path.addText(0, 0, font(SERIF, 64), mark.name)
            path = QTransform.fromScale(size / 64, size / 64).map(path)
            x, y = mark.name_at or (boxes[mark.id].centre[0], boxes[mark.id].bottom + size)
            path.translate(x - path.boundingRect().center().x(), y - path.boundingRect().center().y())
            r = path.boundingRect()
            at = Box(r.left(), r.top(), r.right(), r.bottom())
            labels.append(Label(mark.id, mark.name, at, box(*at), path))
    dice = {
        d.project: Box(b.right, b.top - size * 1.6, b.right + size * 1.6, b.top)
        for d in scene.dice
        if (b := boxes.get(d.mark))
    }
    return Lettering(scene, labels, dice)


def lay_out_steps(
    scene: Scene,
    scale: float,
    *,
    names: bool = True,
    every: bool = False,
    area: Box | None = None,
    least_pixels: float = 15,
    previous: Lettering | None = None,
) -> Generator[None, None, Lettering]:
    yield
    return lay_out(scene, scale, names=names, every=every, area=area, least_pixels=least_pixels, previous=previous)
