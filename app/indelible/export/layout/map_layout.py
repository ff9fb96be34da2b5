"""The map laid out as a finished picture, with whatever title, frame and legend were asked for."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter

from indelible.export.layout.compass import Compass
from indelible.export.layout.margins import Margins
from indelible.export.options import DPI, MAX_HEIGHT, MIN_WIDTH, PAPER_SIZES, USUAL_WIDTH, Options
from indelible.games.core.table import AnyTable
from indelible.games.viewpoint import scene_of
from indelible.refusal import require
from indelible.render.brush import rect, saved
from indelible.render.names import Lettering, lay_out_names
from indelible.render.painter import MapPainter
from indelible.world.scene import Scene
from indelible.world.stroke import Box


class MapLayout:
    """`area` of a scene, shown in `place` on a picture `width` by `height`."""

    def __init__(self, scene: Scene, area: Box, width: int, height: int, place: Box | None = None) -> None:
        self.scene, self.area, self.width, self.height = scene, area, width, height
        self.scale = (place.width if place else width) / area.width
        self.place = place or Box(0, 0, width, height)
        self.map_painter = MapPainter(scene)
        self.transparent = False
        self.lettering: Lettering | None = None
        self.margins: Margins | None = None
        self.compass: Compass | None = None

    @classmethod
    def bare(cls, scene: Scene, width: int, area: Box | None = None) -> "MapLayout":
        area = area or scene.sheet
        return cls(scene, area, width, max(round(width * area.height / area.width), 1))

    def letter(self, names: bool) -> None:
        """Finds every name and die its place."""
        self.lettering = lay_out_names(self.scene, self.scale, names=names, every=True, area=self.area)

    @contextmanager
    def on_map(self, painter: QPainter) -> Iterator[None]:
        """Turns a painter from the picture's units to the map's."""
        with saved(painter):
            painter.translate(self.place.left, self.place.top)
            painter.scale(self.scale, self.scale)
            painter.translate(-self.area.left, -self.area.top)
            yield

    def paint(self, painter: QPainter, top: int = 0, bottom: int | None = None) -> None:
        """The rows from `top` to `bottom`, on a painter in the picture's units."""
        first, last = (
            self.area.top + (y - self.place.top) / self.scale for y in (top - 2, (bottom or self.height) + 2)
        )
        part = self.area._replace(top=max(first, self.area.top), bottom=min(last, self.area.bottom))
        if part.height > 0:
            with self.on_map(painter):
                self.map_painter.paint(painter, part, paper=not self.transparent)
                self.paint_names(painter, part)
        if self.margins:
            self.margins.paint(painter, top, bottom or self.height)

    def paint_names(self, painter: QPainter, part: Box) -> None:
        """Paints the names, dice and compass. Call it inside `on_map`, which puts the painter back."""
        if self.lettering:
            painter.setClipRect(rect(self.area), Qt.ClipOperation.IntersectClip)
            self.lettering.paint(painter, part)
        if self.compass:
            self.compass.paint(painter, self.scene)

    def image(self, top: int = 0, rows: int | None = None) -> QImage:
        """The whole picture, or a band of it."""
        rows = min(rows or self.height, self.height - top)
        form = QImage.Format.Format_ARGB32_Premultiplied if self.transparent else QImage.Format.Format_RGB32
        image = QImage(self.width, rows, form)
        require(not image.isNull(), f"There is not enough memory for a picture of {self.width:,} by {rows:,} pixels.")
        image.fill(QColor(0, 0, 0, 0) if self.transparent else QColor(self.scene.palette.background))
        with QPainter(image) as painter:
            painter.translate(0, -top)
            self.paint(painter, top, top + rows)
        return image


def map_layout_of(table: AnyTable, options: Options, widest: int | None = None) -> MapLayout:
    """The picture that `options` describe, ready to paint. A preview is the same one, no more than `widest` wide."""
    scene = replace(scene_of(table, options.viewpoint(table)), framed=not options.frame)
    area = area_of(scene, options)
    width, height = size_of(area, options)
    if widest and width > widest:
        width, height = widest, height and max(round(height * widest / width), 1)
    if options.title or options.frame or options.legend or height:
        margins = Margins.planned(table, scene, area, options, width, height)
        map_layout = MapLayout(scene, area, width, margins.height, margins.place)
        map_layout.margins = margins
    else:
        map_layout = MapLayout.bare(scene, width, area)
    require(
        map_layout.height <= MAX_HEIGHT,
        f"At that width the picture would be {map_layout.height:,} pixels high, and the limit is {MAX_HEIGHT:,}.",
    )
    map_layout.transparent = options.transparent
    map_layout.letter(options.names)
    if map_layout.margins and map_layout.margins.legend and map_layout.lettering:
        if map_layout.lettering.key:
            # The legend does a key's work, and two sets of numbers would confuse.
            map_layout.letter(names=False)
        map_layout.margins.legend.pin(map_layout.lettering, area, map_layout.place)
    if options.frame and map_layout.lettering:
        map_layout.compass = Compass.placed(map_layout.map_painter.ground, map_layout.lettering, area)
    return map_layout


def area_of(scene: Scene, options: Options) -> Box:
    """What was asked for, as far as there is paper."""
    area = (options.area or scene.sheet).clipped(scene.sheet)
    require(area.width >= 1 and area.height >= 1, "None of the map is in that view.")
    return area


def width_within(table: AnyTable, options: Options, side: int) -> int:
    """The width at which the map is no more than `side` pixels on a side."""
    area = area_of(scene_of(table), options)
    return max(round(side * min(area.width / area.height, 1)), MIN_WIDTH)


def size_of(area: Box, options: Options) -> tuple[int, int | None]:
    """In pixels. Only paper has a height of its own, and it is turned to suit the map."""
    if not options.paper_size:
        return options.width or USUAL_WIDTH, None
    short, long = (round(side / 25.4 * DPI) for side in PAPER_SIZES[options.paper_size])
    return (long, short) if area.width >= area.height else (short, long)
