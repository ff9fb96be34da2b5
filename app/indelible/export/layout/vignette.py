"""A small picture of one Mark, with the map around it faded back."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from indelible.export.layout.map_layout import MapLayout
from indelible.export.progress import Work
from indelible.render.brush import rect
from indelible.world.marks import Mark
from indelible.world.palette import PAPERS
from indelible.world.scene import Scene
from indelible.world.stroke import Box

# The least of the map that one shows across, in map units.
NARROWEST = 360.0
FADE = 0.6
_GROUND_PIXELS = 9_000_000


class Vignettes:
    """The surroundings are painted once, so that a thousand vignettes cost little more than their own ink."""

    def __init__(self, map_layout: MapLayout, ground: QImage) -> None:
        self._map_layout, self._ground = map_layout, ground

    @classmethod
    def of(cls, scene: Scene) -> Work["Vignettes"]:
        map_layout = MapLayout.bare(scene, round((_GROUND_PIXELS * scene.sheet.width / scene.sheet.height) ** 0.5))
        return cls(map_layout, (yield from map_layout.image()))

    def picture(self, mark: Mark, width: int, height: int) -> QImage:
        map_layout, paper = self._map_layout, QColor(PAPERS[self._map_layout.scene.paper])
        area, sheet = self._around(mark, width / height), map_layout.area
        image = QImage(width, height, QImage.Format.Format_RGB32)
        image.fill(paper)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(width / area.width, width / area.width)
            painter.translate(-area.left, -area.top)
            painter.setOpacity(1 - FADE)
            painter.drawImage(rect(sheet), self._ground, QRectF(self._ground.rect()))
            painter.setOpacity(1)
            map_layout.map_painter.paint_marks(painter, area, [mark])
        return image

    def _around(self, mark: Mark, shape: float) -> Box:
        sheet = self._map_layout.area
        box = self._map_layout.map_painter.extent(mark)
        width = max(NARROWEST, 1.25 * box.width, 1.25 * box.height * shape)
        width = min(width, max(sheet.width, sheet.height * shape))
        left = _kept_within(box.centre[0], width, sheet.left, sheet.right)
        top = _kept_within(box.centre[1], width / shape, sheet.top, sheet.bottom)
        return Box(left, top, left + width, top + width / shape)


def _kept_within(middle: float, length: float, low: float, high: float) -> float:
    """Where a length starts, to be centred on `middle` as nearly as the paper allows."""
    return (low + high - length) / 2 if length > high - low else min(max(middle - length / 2, low), high - length)
