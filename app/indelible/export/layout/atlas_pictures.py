"""The atlas's maps, and its pictures of places. Lengths are in points."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPen

from indelible.book.book import Book
from indelible.book.chapters import Passage
from indelible.book.gazetteer import GazetteerEntry
from indelible.export.layout.atlas_text import RULE
from indelible.export.layout.map_layout import MapLayout
from indelible.export.layout.vignette import Vignettes
from indelible.export.options import DPI
from indelible.render.brush import rect
from indelible.render.names import Lettering, lay_out_names
from indelible.worker import checkpoint
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Box

# On a map of more Marks than this, only the turns have pictures.
MOST_PICTURED = 300
# The resolution of a place's picture, as a share of the maps'.
_LESSER = 0.8
# A band of a map is a whole number of JPEG's blocks high.
_BAND_PIXELS, _BLOCK = 400_000, 16


class AtlasPictures:
    def __init__(self, book: Book, names: bool) -> None:
        self._names = names
        # A map is pixels, under names that stay type: in vectors, a crowded one would choke a printer.
        self.pixels_to_a_point = DPI / 72
        self.shows_every_place = len(book.scene.marks) <= MOST_PICTURED
        self._vignettes, self._now = Vignettes(), book.scene
        self._backdrops = {passage.key: chapter.scene for chapter in book.chapters for passage in chapter.passages}
        self._latest = "", book.scene
        self._lettering: Lettering | None = None

    def paint_bare_map(self, painter: QPainter, scene: Scene, place: Box) -> None:
        """Without names or dice."""
        _in_bands(painter, place, MapLayout.bare(scene, round(place.width * self.pixels_to_a_point)).image())

    def paint_map(self, painter: QPainter, scene: Scene, place: Box) -> None:
        pixels = MapLayout.bare(scene, round(place.width * self.pixels_to_a_point))
        lettering = lay_out_names(scene, pixels.scale, names=self._names, every=True, previous=self._lettering)
        self._lettering = lettering
        image = pixels.image()
        with QPainter(image) as on_image, pixels.on_map(on_image):
            # As outlines, halos would run to megabytes a page.
            lettering.paint_halos(on_image)
        _in_bands(painter, place, image)
        with MapLayout(scene, scene.sheet, round(place.right), round(place.bottom), place).on_map(painter):
            painter.setClipRect(rect(scene.sheet))
            lettering.paint(painter, scene.sheet, halos=False)

    def paint_place(self, painter: QPainter, place: GazetteerEntry, box: Box) -> None:
        """As it is now."""
        self._paint_vignette(painter, self._now, place.marks, box, self._now)

    def paint_as_of(self, painter: QPainter, passage: Passage, place: int, box: Box) -> None:
        """A place as a passage left it."""
        if self._latest[0] != passage.key:
            self._latest = passage.key, passage.scene()
        scene = self._latest[1]
        # All that a place had by then may be veiled.
        if marks := scene.places.of(place).present if place in scene.places else ():
            self._paint_vignette(painter, scene, marks, box, self._backdrops[passage.key])

    def _paint_vignette(
        self, painter: QPainter, scene: Scene, marks: tuple[Mark, ...], box: Box, backdrop: Scene
    ) -> None:
        width, height = (max(round(side * _LESSER * self.pixels_to_a_point), 1) for side in (box.width, box.height))
        painter.drawImage(rect(box), self._vignettes.picture(scene, marks, width, height, backdrop))
        painter.setPen(QPen(RULE, 0.6, j=Qt.PenJoinStyle.MiterJoin))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(rect(box))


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


def fitted(sheet: Box, room: Box) -> Box:
    """The largest box of the sheet's shape, in the middle of `room`."""
    scale, (x, y) = min(room.width / sheet.width, room.height / sheet.height), room.centre
    across, down = sheet.width * scale / 2, sheet.height * scale / 2
    return Box(x - across, y - down, x + across, y + down)
