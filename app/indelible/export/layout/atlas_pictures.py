"""The atlas's maps, details and vignettes. Lengths are in points."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from indelible.book.book import Book
from indelible.book.chapters import Passage
from indelible.export.layout.map_layout import MapLayout
from indelible.export.layout.vignette import Vignettes
from indelible.export.options import DPI
from indelible.render.brush import rect
from indelible.render.names import lay_out_names
from indelible.worker import checkpoint
from indelible.world.scene import Scene
from indelible.world.stroke import Box

RULE = QColor("#c4b79b")
VIGNETTE = 82.0
# The gazetteer shows the chronicle's vignettes again, if there are few enough Marks to keep them in memory.
MOST_KEPT = 300
# The resolution of vignettes and details, as a share of the maps'.
_LESSER = 0.8
# A band of a map is a whole number of JPEG's blocks high.
_BAND_PIXELS, _BLOCK = 400_000, 16


class AtlasPictures:
    def __init__(self, book: Book, names: bool) -> None:
        self._names = names
        # A map is pixels, under names that stay type: in vectors, a crowded one would choke a printer.
        self.pixels_to_a_point = DPI / 72
        self.keeps_all = len(book.scene.marks) <= MOST_KEPT
        self._vignettes = Vignettes()
        self._kept: dict[tuple[str, int], QImage] = {}
        self._backdrops = {passage.key: chapter.scene for chapter in book.chapters for passage in chapter.passages}
        self._latest = "", book.scene

    def paint_map(self, painter: QPainter, scene: Scene, place: Box, names: bool = True) -> None:
        self._paint(painter, scene, scene.sheet, place, names and self._names, self.pixels_to_a_point)

    def paint_detail(self, painter: QPainter, scene: Scene, area: Box, place: Box) -> None:
        self._paint(painter, scene, area, place, self._names, _LESSER * self.pixels_to_a_point)
        _outline(painter, place)

    def paint_vignette(self, painter: QPainter, passage: Passage, place: int, box: Box) -> None:
        """Qt stores a picture once, however often the same QImage is drawn."""
        image = self._kept.get((passage.key, place))
        if image is None:
            if self._latest[0] != passage.key:
                self._latest = passage.key, passage.scene()
            scene, side = self._latest[1], round(VIGNETTE * _LESSER * self.pixels_to_a_point)
            # All that a place had by then may be veiled.
            if not (marks := scene.places.of(place).present if place in scene.places else ()):
                return
            image = self._vignettes.picture(scene, marks, side, side, self._backdrops[passage.key])
            if self.keeps_all:
                self._kept[passage.key, place] = image
        painter.drawImage(rect(box), image)
        _outline(painter, box)

    def _paint(self, painter: QPainter, scene: Scene, area: Box, place: Box, names: bool, scale: float) -> None:
        pixels = MapLayout.bare(scene, round(place.width * scale), area)
        # Names are sized to the area that they are laid out in, so a strip is laid out as a whole page.
        lettering = lay_out_names(scene, pixels.scale, names=names, every=True, area=_page_around(area, scene.sheet))
        lettering = lettering if area == scene.sheet else lettering.within(area)
        image = pixels.image()
        with QPainter(image) as on_image, pixels.on_map(on_image):
            # As outlines, halos would run to megabytes a page.
            lettering.paint_halos(on_image)
        _in_bands(painter, place, image)
        with MapLayout(scene, area, round(place.right), round(place.bottom), place).on_map(painter):
            painter.setClipRect(rect(area))
            lettering.paint(painter, area, halos=False)


def _in_bands(painter: QPainter, place: Box, image: QImage) -> None:
    """Qt compresses a picture as it is drawn, and a whole page of it would hold the window."""
    scale = place.height / image.height()
    rows = max(_BAND_PIXELS // image.width() // _BLOCK, 1) * _BLOCK
    for top in range(0, image.height(), rows):
        # Each runs on under the next, or a reader would show a hairline between them.
        bottom = min(top + rows + _BLOCK, image.height())
        band = place._replace(top=place.top + top * scale, bottom=place.top + bottom * scale)
        painter.drawImage(rect(band), image.copy(0, top, image.width(), bottom - top))
        checkpoint()


def _page_around(area: Box, sheet: Box) -> Box:
    spare = max(0.75 * area.width - area.height, 0) / 2
    return area if area == sheet else area._replace(top=area.top - spare, bottom=area.bottom + spare).clipped(sheet)


def fitted(sheet: Box, room: Box) -> Box:
    """The largest box of the sheet's shape, in the middle of `room`."""
    scale, (x, y) = min(room.width / sheet.width, room.height / sheet.height), room.centre
    across, down = sheet.width * scale / 2, sheet.height * scale / 2
    return Box(x - across, y - down, x + across, y + down)


def _outline(painter: QPainter, box: Box) -> None:
    painter.setPen(QPen(RULE, 0.6, j=Qt.PenJoinStyle.MiterJoin))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(rect(box))
