"""The border round a printed map, with the letters and numbers of its grid, in the manner of its kind."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from indelible.drawing.grid import Grid
from indelible.export.layout.paragraph import Paragraph, Typeface
from indelible.render.brush import rect
from indelible.world.marks import Kind
from indelible.world.palette import Palette
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Ink

# Shares of the border's depth: the chequered rule, and the height of the letters.
_CHEQUER, _LETTERS = 0.16, 0.5


class FrameStyle(NamedTuple):
    ink: Ink
    # For flourishes and the line beneath a title.
    accent: Ink
    # Each rule's distance from the map and its width, as shares of the border's depth.
    rules: tuple[tuple[float, float], ...]
    face: Typeface = "serif"
    italic: bool = False
    capitals: bool = False

    def title(self, text: str, size: float, measure: float, lines: int = 1, spaced: bool = True) -> Paragraph:
        """Capitals are `spaced`, except where the words must be searchable."""
        capitals = self.capitals and spaced
        size *= (0.8 if capitals else 1) * (0.9 if self.face == "sans" else 1)
        return Paragraph.fitted(
            text, size, measure, lines, italic=self.italic, align="centre", face=self.face, capitals=capitals
        )


STYLES: dict[Kind, FrameStyle] = {
    "world": FrameStyle("ink", "earth", ((0, 0.03), (1, 0.075))),
    "village": FrameStyle("earth", "moss", ((0, 0.03), (1, 0.05)), italic=True),
    "city": FrameStyle("ink", "rust", ((0, 0.03), (0.96, 0.03), (1.12, 0.14)), capitals=True),
    "stars": FrameStyle("sea", "sea", ((0, 0.03), (1, 0.03)), "sans", capitals=True),
}


def paint_frame(painter: QPainter, place: Box, area: Box, scene: Scene, depth: float, palette: Palette) -> None:
    """The border lies outside `place`, which shows `area` of the map, in the inks of `palette`."""
    style = STYLES[scene.kind]
    ink = QColor(palette.ink(style.ink))
    bar = _CHEQUER * depth * (scene.kind == "world")
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for out, width in (*style.rules, *[(_CHEQUER, 0.03)] * bool(bar)):
        painter.setPen(QPen(ink, width * depth, j=Qt.PenJoinStyle.MiterJoin))
        radius = 0.6 * out * depth * (scene.kind == "village")
        painter.drawRoundedRect(rect(place.grown(out * depth)), radius, radius)
    for number, name, start, end, outward in _strips(place, area, Grid.over(scene.sheet)):
        if bar and number % 2 == 0:
            painter.fillRect(QRectF(start, end + outward * bar).normalized(), ink)
        elif not bar:
            painter.setPen(QPen(ink, 0.03 * depth))
            for at in start, end:
                painter.drawLine(at, at + outward * depth * (1 if scene.kind in ("world", "city") else 0.45))
        if (end - start).manhattanLength() > depth:
            label = Paragraph(name, _LETTERS * depth, depth, italic=style.italic, align="centre", face=style.face)
            at = (start + end) / 2 + outward * (bar + depth) / 2
            label.paint(painter, at.x() - depth / 2, at.y() - 0.52 * label.height, ink)
    corners = place.grown((bar + depth) / 2)
    for x in (corners.left, corners.right):
        for y in (corners.top, corners.bottom):
            _paint_ornament(painter, QPointF(x, y), 0.19 * depth, QColor(palette.ink(style.accent)), scene.kind)
    painter.restore()


def _strips(place: Box, area: Box, grid: Grid) -> Iterator[tuple[int, str, QPointF, QPointF, QPointF]]:
    """Each column and row where it meets each edge: its number, its name, its ends, and the way out from the map."""
    scale = place.width / area.width
    for across, strips in ((True, grid.columns), (False, grid.rows)):
        origin, low, high = (area.left, place.left, place.right) if across else (area.top, place.top, place.bottom)
        sides = ((place.top, -1), (place.bottom, 1)) if across else ((place.left, -1), (place.right, 1))
        for number, (name, *ends) in enumerate(strips):
            start, end = (min(max(low + (at - origin) * scale, low), high) for at in ends)
            for edge, outward in sides if end > start else ():
                points = QPointF(start, edge), QPointF(end, edge), QPointF(0, outward)
                first, last, way = points if across else (point.transposed() for point in points)
                yield number, name, first, last, way


def paint_flourish(painter: QPainter, middle: QPointF, reach: float, size: float, ink: QColor, kind: Kind) -> None:
    """A rule with an ornament at its heart."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(ink, size / 6))
    for side in (-1, 1):
        painter.drawLine(QLineF(middle + QPointF(side * 2.6 * size, 0), middle + QPointF(side * reach, 0)))
    _paint_ornament(painter, middle, size, ink, kind)
    painter.restore()


def _paint_ornament(painter: QPainter, at: QPointF, size: float, ink: QColor, kind: Kind) -> None:
    """A world's lozenge, a village's four leaves, a city's block or a star."""
    ways = [QPointF(x, y) * size for x, y in ((-1, 0), (0, -1), (1, 0), (0, 1))]
    shape = QPainterPath()
    match kind:
        case "world":
            shape.addPolygon([at + way for way in ways])
        case "city":
            shape.addRect(QRectF(at.x() - 0.85 * size, at.y() - 0.85 * size, 1.7 * size, 1.7 * size))
        case "village":
            for way, turned in zip(ways, ways[1:] + ways[:1], strict=True):
                shape.moveTo(at)
                shape.quadTo(at + way * 1.15, at + (way + turned) * 1.15)
                shape.quadTo(at + turned * 1.15, at)
        case "stars":
            shape.moveTo(at + ways[-1] * 1.9)
            for way in ways:
                shape.quadTo(at, at + way * 1.9)
    painter.fillPath(shape, ink)
