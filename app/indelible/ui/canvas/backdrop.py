"""One picture of all that stands still in a view: the paper, dried ink, names and wet ink.

The pen only ever copies a few pixels from it, so drawing costs the same on any map.
"""

from collections.abc import Generator
from time import monotonic

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRegion

from indelible.render.names import Lettering, lay_out_steps
from indelible.render.painter import paint_strokes, stroke_extent
from indelible.ui.canvas.live import LiveLine
from indelible.ui.canvas.overlay import GOLD, around, tinted
from indelible.ui.canvas.stage import Stage
from indelible.ui.canvas.tile import Tile, rects
from indelible.ui.canvas.tiles import Tiles
from indelible.ui.canvas.view import View, as_rect, off_grid, on_grid
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Stroke

# How many pixels are put together in one step of background work.
BAND_PIXELS = 300_000
# How often the first map is shown while it is still being painted.
GLIMPSE_SECONDS = 0.3
# A Mark with more strokes than this is lit by its frame alone.
MOST_LIT_STROKES = 40
# In points: the season's light along the paper's edge, and the frame round a lit Mark.
EDGE, FRAME = 3, 10


def _veils(scene: Scene) -> set[int]:
    return {mark.id for mark in scene.marks if mark.fog}


class Backdrop:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.view = View()
        self.tiles = Tiles(stage.painter)
        self.lettering: Lettering | None = None
        self._page = Tile(self.view.window, self.view.density)
        # During a zoom, the page from before it: stretching that is all that a frame costs.
        self._before_zoom: Tile | None = None
        # What has changed since the widget last asked, on the grid.
        self._news = QRegion()
        self._lettered: tuple[Scene, float, bool, float] | None = None
        self._layout: Generator[None, None, Lettering] | None = None
        self._least_pixels = 15.0
        self._wet: list[tuple[Stroke, Box]] = []
        # Ink that has dried, but is not in the tiles yet.
        self._drying: list[tuple[Stroke, Box]] = []
        self._lit: tuple[Mark, Box] | None = None
        self._line: LiveLine | None = None
        self._inked = 0
        self._surround = QColor()
        self._light: str | None = None
        self._glimpsed = monotonic()

    @property
    def zooming(self) -> bool:
        return self._before_zoom is not None

    def look(self, view: View) -> None:
        page, self.view = self._page, view
        self.tiles.look(view)
        if view.density == page.density and view.window.size() == page.rect.size():
            page.slide(view.window)
        else:
            if not self.zooming and page.stale.isEmpty() and not self.tiles.blank and not self._line:
                self._before_zoom = page
            self._page = Tile(view.window, view.density)
            self._page.stale = QRegion(view.window)
        self._news = QRegion()
        self._letter()

    def set_least_pixels(self, pixels: float) -> None:
        self._least_pixels = pixels
        self._letter()

    def set_surround(self, colour: QColor) -> None:
        if colour != self._surround:
            self._surround = colour
            self._spoil()

    def catch_up(self) -> None:
        """Take in whatever has changed on the stage."""
        stage = self._stage
        dried = len(stage.scene.marks) > len(self.tiles.painter.scene.marks) and not stage.wet
        if stage.painter is not self.tiles.painter:
            veiling = bool(_veils(stage.scene) - _veils(self.tiles.painter.scene))
            if veiling:
                self.lettering, self._drying = None, []
                self._spoil()
            if stage.scene.sheet != self.tiles.painter.scene.sheet:
                self._spoil()
            for area in self.tiles.show(stage.painter, veiling):
                self._spoil(area)
        if dried and self._wet and not self.tiles.sharp:
            self._drying = self._wet
        if stage.light != self._light:
            self._light = stage.light
            self._spoil()
        self._take_wet(() if stage.wet_move else stage.wet)
        self._take_lit(stage.mark(stage.lit))
        self._take_line(stage.line)
        self._letter()

    def _take_wet(self, wet: tuple[Stroke, ...]) -> None:
        same = 0
        while same < min(len(wet), len(self._wet)) and wet[same] == self._wet[same][0]:
            same += 1
        fresh = [(stroke, stroke_extent((stroke,))) for stroke in wet[same:]]
        for _, box in self._wet[same:] + fresh:
            self._spoil(box)
        self._wet = self._wet[:same] + fresh

    def _take_lit(self, mark: Mark | None) -> None:
        if mark is not (self._lit and self._lit[0]):
            before, self._lit = self._lit, (mark, self._stage.painter.extent(mark)) if mark else None
            for _, box in filter(None, (before, self._lit)):
                self._spoil(box.grown((FRAME + 3) / self.view.scale))

    def _take_line(self, line: LiveLine | None) -> None:
        """Settled live ink goes straight onto the page, so a long line costs no more than a short one."""
        if line is not self._line:
            if self._line:
                self._spoil(self._line.extent(self._line.path.settled))
            self._line, self._inked = line, 1
            self._end_zoom()
        if line and len(line.path.settled) > self._inked:
            points = line.path.settled[self._inked - 1 :]
            self._inked = len(line.path.settled)
            with self._page.on_map() as painter:
                line.paint(painter, points)
            self._news += self._page.touched(line.extent(points))

    def _letter(self) -> None:
        wanted = scene, scale, names, least = self._stage.scene, self.view.scale, self._stage.names, self._least_pixels
        if self._lettered is None or scene is not self._lettered[0] or wanted[1:] != self._lettered[1:]:
            self._lettered = wanted
            self._layout = lay_out_steps(scene, scale, names=names, least_pixels=least, previous=self.lettering)

    def _spoil(self, box: Box | None = None) -> None:
        """A change that shows in the next frame."""
        self._end_zoom()
        self._news += self._spoil_quietly(box)

    def _spoil_quietly(self, box: Box | None = None) -> QRect:
        """A change that background work puts together first."""
        rect = self._page.touched(box) if box else self._page.rect
        self._page.stale += rect
        return rect

    def _end_zoom(self) -> None:
        if self.zooming:
            self._before_zoom, self._news = None, QRegion(self._page.rect)

    def news(self) -> QRegion:
        """The part of the widget that has changed since the last call."""
        news, self._news = self._news, QRegion()
        region = QRegion()
        for rect in rects(news) if news.rectCount() < 12 else [news.boundingRect()]:
            region += around(self.view.from_grid.mapRect(QRectF(rect)), 1)
        return region

    @property
    def whole(self) -> bool:
        return self._page.stale.isEmpty()

    def work(self) -> bool:
        """One small step toward a sharp picture. False when there is none left to take."""
        if not self.tiles.blank and self._layout:
            self._lay_out(self._layout)
        elif not self.whole:
            stale = self._page.stale.boundingRect()
            band = QRect(stale.x(), stale.y(), stale.width(), BAND_PIXELS // stale.width() + 1) & stale
            self._news += self._page.stale.intersected(band)
            self._compose(band)
        elif self.zooming:
            self._end_zoom()
        elif (finished := self.tiles.work()) is None:
            return False
        else:
            self._take_tiles(finished)
        return True

    def _lay_out(self, layout: Generator[None, None, Lettering]) -> None:
        try:
            next(layout)
        except StopIteration as done:
            self.lettering, self._layout = done.value, None
            self._spoil_quietly()

    def _take_tiles(self, finished: list[Box]) -> None:
        if finished and self._drying and self.tiles.sharp:
            finished, self._drying = finished + [box for _, box in self._drying], []
        for box in finished:
            self._spoil_quietly(box)
        if self.tiles.blank and monotonic() - self._glimpsed > GLIMPSE_SECONDS:
            self._glimpsed = monotonic()
            self._spoil_quietly()

    def paint(self, painter: QPainter, rect: QRect) -> None:
        """Fill a rectangle of the widget."""
        view, wanted = self.view, self.view.to_grid(rect)
        painter.save()
        painter.setTransform(view.from_grid)
        if self._before_zoom:
            self._before_zoom.draw(painter, view.density)
            self._paint_ground(painter, QRegion(wanted).subtracted(QRegion(self._before_zoom.covers(view.density))))
        else:
            self._compose(wanted)
            self._page.draw(painter, view.density)
        painter.restore()

    def _compose(self, rect: QRect) -> None:
        page = self._page
        if not page.stale.intersects(rect):
            return
        stale = page.stale.intersected(rect)
        for part in rects(stale) if stale.rectCount() < 5 else [stale.boundingRect()]:
            with page.on_grid() as painter:
                painter.setClipRect(part)
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                self._paint_ground(painter, QRegion(part))
                painter.scale(page.density, page.density)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint_over(painter, off_grid(part, page.density))
        page.stale = page.stale.subtracted(QRegion(rect))

    def _paint_ground(self, painter: QPainter, region: QRegion) -> None:
        sheet = on_grid(self.tiles.painter.scene.sheet, self.view.density)
        edge = round(EDGE * self.view.ratio)
        for rect in rects(region.subtracted(QRegion(sheet))):
            painter.fillRect(rect, self._surround)
            if self._light:
                painter.fillRect(rect, tinted(self._light, 0.06))
            rim = rect & sheet.adjusted(-edge, -edge, edge, edge)
            painter.fillRect(rim, tinted(self._light, 0.8) if self._light else tinted("#80786a", 0.3))
        self.tiles.draw(painter, region)

    def _paint_over(self, painter: QPainter, area: Box) -> None:
        scene, rect = self.tiles.painter.scene, as_rect(area.grown(2 / self.view.density))
        if self._lit and rect.intersects(as_rect(self._lit[1].grown((FRAME + 3) / self.view.scale))):
            self._paint_lit(painter, *self._lit)
        if self.lettering:
            self.lettering.paint(painter, area)
        painter.setClipRect(as_rect(scene.sheet), Qt.ClipOperation.IntersectClip)
        if wet := tuple(stroke for stroke, box in self._drying + self._wet if rect.intersects(as_rect(box))):
            paint_strokes(painter, wet, scene.paper, glow=True)
        if self._line and self._inked > 1:
            self._line.paint(painter, self._line.path.settled[: self._inked])

    def _paint_lit(self, painter: QPainter, mark: Mark, box: Box) -> None:
        point = 1 / self.view.scale
        painter.setPen(QPen(QColor(GOLD), 2.5 * point))
        painter.setBrush(tinted(GOLD, 0.1))
        painter.drawRoundedRect(as_rect(box.grown(FRAME * point)), FRAME * point, FRAME * point)
        if 0 < len(mark.strokes) <= MOST_LIT_STROKES:
            paint_strokes(painter, mark.strokes, self.tiles.painter.scene.paper, glow=True)
