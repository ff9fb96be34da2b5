"""One picture of all that stands still in a view: the paper, dried ink, names and wet ink.

The pen only ever copies a few pixels from it, so drawing costs the same on any map.
"""

from copy import copy
from time import monotonic

from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QRegion

from indelible.drawing.pens.looks import SYMBOLS
from indelible.render.ink import GLOW_REACH
from indelible.render.painter import MapPainter
from indelible.ui.canvas.live_line import LiveLine
from indelible.ui.canvas.painting.glow_layer import GlowLayer
from indelible.ui.canvas.painting.name_layer import NameLayer
from indelible.ui.canvas.painting.overlay import GOLD, around, tinted
from indelible.ui.canvas.painting.tile import Tile, rects
from indelible.ui.canvas.painting.tiles import Tiles
from indelible.ui.canvas.state import CanvasState
from indelible.ui.canvas.view import View, as_rect, off_grid, on_grid
from indelible.world.marks import EDITION, MAX_LAYERS, MAX_MARKS, Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Stroke

# How many pixels are put together in one step of background work.
BAND_PIXELS = 200_000
# More changed areas than this are quicker to put together as one.
MOST_AREAS = 16
# How often the first map is shown while it is still being painted.
GLIMPSE_SECONDS = 0.3
# In points: the season's light along the paper's edge, and the frame round a lit Mark.
EDGE, FRAME = 3, 10


def _veiling(old: Scene, new: Scene) -> bool:
    return bool({mark.id for mark in old.marks if not mark.fog} & {mark.id for mark in new.marks if mark.fog})


class StillLayer:
    def __init__(self, state: CanvasState) -> None:
        self._state = state
        self.view = View()
        self.tiles = Tiles(state.painter)
        self._dry = state.painter
        # Wet ink that holds terrain is painted into the tiles, so that a wet coast already has its sea.
        self._grounded: tuple[Stroke, ...] = ()
        self.names = NameLayer()
        # The sheet with its names, as it was last seen. It stands in until they have been laid out.
        self._lettered: Tile | None = None
        self._page = Tile(self.view.window, self.view.density)
        # The part of the page's stale pixels that cannot be shown even for a frame. The rest wait for `work`.
        self._due = QRegion(self._page.rect)
        # During a zoom, the page from before it: stretching that is all that a frame costs.
        self._before_zoom: Tile | None = None
        # What has changed since the widget last asked, on the grid.
        self._changed_region = QRegion()
        self.wet = GlowLayer()
        # Wet ink is left off the page while it is being dragged.
        self._lifted = False
        # Ink that has dried, but is not in the tiles yet.
        self._drying = GlowLayer()
        self._glow = GlowLayer()
        self._lit: tuple[tuple[Mark, ...], Box] | None = None
        self._line: LiveLine | None = None
        self._inked = 0
        self._surround = QColor()
        self._light: str | None = None
        self._glimpsed = monotonic()

    @property
    def zooming(self) -> bool:
        return self._before_zoom is not None

    def lettered_sheet(self) -> Tile | None:
        """The sheet with its names, if all of it is in view and nothing else lies on it."""
        sheet = on_grid(self._state.scene.sheet, self.view.density)
        if not self.finished or self._state.wet or self._lit or self._line or not self._page.rect.contains(sheet):
            return None
        tile = copy(self._page)
        tile.crop(sheet)
        return tile

    def adopt_lettered(self, tile: Tile) -> None:
        """Shows what `lettered_sheet` once gave for this same scene."""
        self._lettered = tile
        self._invalidate()

    def look(self, view: View) -> None:
        page, self.view = self._page, view
        self.tiles.look(view)
        if view.density == page.density and view.window.size() == page.rect.size():
            self._due = self._due.intersected(view.window).united(QRegion(view.window).subtracted(QRegion(page.rect)))
            page.slide(view.window)
        else:
            if not self.zooming and self._due.isEmpty() and not self.tiles.blank and not self._line:
                self._before_zoom = page
            self._page = Tile(view.window, view.density)
            self._page.stale, self._due = QRegion(view.window), QRegion(view.window)
            self._changed_region = QRegion()
        self._letter()

    def set_least_pixels(self, pixels: float) -> None:
        self.names.least_pixels = pixels
        self._letter()

    def set_surround(self, colour: QColor) -> None:
        if colour != self._surround:
            self._surround = colour
            self._invalidate()

    def stop(self) -> None:
        """Abandon whatever is half painted."""
        for part in (self.tiles, self.wet, self._glow):
            part.stop()

    def catch_up(self) -> None:
        """Take in whatever has changed in the state."""
        state = self._state
        grounded = state.wet if any(stroke.pen not in SYMBOLS for stroke in state.wet) else ()
        if state.painter is not self._dry or grounded != self._grounded:
            old, self._dry, self._grounded = self._dry.scene, state.painter, grounded
            self._take_scene(old, state.scene)
        if state.light != self._light:
            self._light = state.light
            self._invalidate()
        for area in self.wet.show(state.wet, state.style, self.view, at_once=not self.tiles.blank):
            self._invalidate(area)
        if self._lifted != bool(state.wet_move):
            self._lifted = bool(state.wet_move)
            self._invalidate(self.wet.extent)
        self._take_lit(state.present(state.lit))
        self._take_line(state.line)
        self._letter()

    def _take_scene(self, old: Scene, new: Scene) -> None:
        veiling = _veiling(old, new)
        if self._lettered and old != new:
            self._lettered = None
            self._invalidate()
        painter = self._dry
        if self._grounded:
            wet = Mark(MAX_MARKS + 1, "", self._grounded, layer=MAX_LAYERS, edition=EDITION)
            painter = MapPainter(replace(new, marks=(*new.marks, wet)), painter)
        self.tiles.show(painter, veiling)
        if veiling or (old.sheet, old.paper) != (new.sheet, new.paper):
            self._drying = GlowLayer()
            self._invalidate()
        if veiling:
            self.names.lettering = None
        elif len(new.marks) > len(old.marks) and self.wet.tile and not self._state.wet and not self.tiles.sharp:
            self.wet.stop()
            self._invalidate_later(self._drying.extent or self.wet.extent)
            self._drying, self.wet = self.wet, GlowLayer()

    def _take_lit(self, marks: tuple[Mark, ...]) -> None:
        style = self._state.style._replace(edition=marks[0].edition if marks else EDITION)
        # A glow paints the drawing whole again, so a ruin, a ghost or a drowned place gets only the frame.
        whole = marks if marks and self._stands(marks[0]) else ()
        self._glow.show(tuple(stroke for mark in whole for stroke in mark.strokes), style, self.view, at_once=False)
        if marks != (self._lit[0] if self._lit else ()):
            before, self._lit = self._lit, (marks, self._state.extent(marks[0].id)) if marks else None
            for _, box in filter(None, (before, self._lit)):
                self._invalidate(box.grown(GLOW_REACH + (FRAME + 3) / self.view.scale))

    def _stands(self, mark: Mark) -> bool:
        place = self._state.scene.places.of(mark.id)
        return place.state == "standing" and not self._state.painter.ground.has_drowned(place)

    def _take_line(self, line: LiveLine | None) -> None:
        """Settled live ink goes straight onto the page, so a long line costs no more than a short one."""
        if line is not self._line:
            if self._line:
                self._invalidate(self._line.extent(self._line.path.settled))
            self._line, self._inked = line, 1
            self._end_zoom()
        if line and len(line.path.settled) > self._inked:
            points = line.path.settled[self._inked - 1 :]
            self._inked = len(line.path.settled)
            with self._page.on_map() as painter:
                painter.setClipRect(as_rect(self._state.scene.sheet))
                line.paint(painter, points)
            self._changed_region += self._page.touched(line.extent(points))

    def _letter(self) -> None:
        self.names.ask(self._state.scene, self.view.scale, self._state.names)

    def _invalidate(self, box: Box | None = None) -> None:
        """Marks an area to be composed again for the next frame."""
        self._end_zoom()
        rect = self._invalidate_later(box)
        self._changed_region += rect
        self._due += rect

    def _invalidate_later(self, box: Box | None = None) -> QRect:
        """Marks an area to be composed again by `work`. Its old pixels show until then."""
        rect = self._page.touched(box) if box else self._page.rect
        self._page.stale += rect
        return rect

    def _end_zoom(self) -> None:
        if self.zooming:
            self._before_zoom, self._changed_region = None, QRegion(self._page.rect)

    def take_changed_region(self) -> QRegion:
        """The part of the widget that has changed since the last call."""
        changed, self._changed_region = self._changed_region, QRegion()
        region = QRegion()
        for rect in rects(changed) if changed.rectCount() < 12 else [changed.boundingRect()]:
            region += around(self.view.from_grid.mapRect(QRectF(rect)), 1)
        return region

    @property
    def whole(self) -> bool:
        return self._page.stale.isEmpty()

    @property
    def finished(self) -> bool:
        """Nothing in view is stretched, missing or out of date."""
        return self.whole and not self.zooming and self.tiles.sharp and self.names.ready and self.wet.ready(self.view)

    def work(self, moving: bool = False) -> bool:
        """One small step toward a sharp picture. False when there is none to take, for now if the view is `moving`."""
        if not self.tiles.blank and not self.names.ready:
            self._renew(self.names.work())
            self._lettered = None if self.names.lettering else self._lettered
        elif (finished := self._glow_layer(moving)) is not None:
            self._renew(finished)
        elif not self.whole:
            first = rects(self._page.stale)[0]
            band = QRect(first.x(), first.y(), first.width(), BAND_PIXELS // first.width() + 1) & first
            self._changed_region += band
            self._compose(band)
        elif self.zooming:
            self._end_zoom()
        else:
            painted = self.tiles.work()
            self._take_tiles(painted or [])
            return painted is not None or not self.whole
        return True

    def _glow_layer(self, moving: bool) -> list[Box] | None:
        """A wet continent's steps are too long to fit between frames, so they wait while an overview can stand in."""
        for glow_layer in (self.wet, self._glow):
            if not (moving and glow_layer.overview) and (finished := glow_layer.work(self.view)) is not None:
                return finished
        return None

    def _renew(self, areas: list[Box] | None) -> None:
        if areas is None or len(areas) > MOST_AREAS:
            self._invalidate_later()
        else:
            for area in areas:
                self._invalidate_later(area)

    def _take_tiles(self, finished: list[Box]) -> None:
        self._renew(finished)
        if self._drying.extent and self.tiles.sharp:
            self._invalidate_later(self._drying.extent)
            self._drying = GlowLayer()
        if self.tiles.blank and monotonic() - self._glimpsed > GLIMPSE_SECONDS:
            self._glimpsed = monotonic()
            self._invalidate_later()

    def paint(self, painter: QPainter, rect: QRect) -> None:
        """Fill a rectangle of the widget."""
        view = self.view
        painter.setTransform(view.from_grid)
        if self._before_zoom:
            self._before_zoom.draw(painter, view.density)
            covered = QRegion(self._before_zoom.covers(view.density))
            self._paint_tiles(painter, QRegion(view.to_grid(rect)).subtracted(covered))
        else:
            if not self._due.isEmpty():
                due = self._due.intersected(view.to_grid(rect))
                for part in rects(due) if due.rectCount() < 5 else [due.boundingRect()]:
                    self._compose(part)
            self._page.draw(painter, view.density)
        painter.resetTransform()

    def _compose(self, rect: QRect) -> None:
        with self._page.on_grid() as painter:
            painter.setClipRect(rect)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self._paint_tiles(painter, QRegion(rect))
            self._paint_over(painter, rect)
        self._page.stale -= QRegion(rect)
        self._due -= QRegion(rect)

    def _paint_tiles(self, painter: QPainter, region: QRegion) -> None:
        sheet = on_grid(self.tiles.painter.scene.sheet, self.view.density)
        edge = round(EDGE * self.view.ratio)
        for rect in rects(region.subtracted(QRegion(sheet))):
            painter.fillRect(rect, self._surround)
            rim = rect & sheet.adjusted(-edge, -edge, edge, edge)
            painter.fillRect(rim, tinted(self._light, 0.8) if self._light else tinted("#80786a", 0.3))
        self.tiles.draw(painter, region)
        if self._lettered and self._lettered.density == self.view.density:
            self._lettered.draw(painter, self.view.density)

    def _paint_over(self, painter: QPainter, rect: QRect) -> None:
        density = self.view.density
        self._glow.draw(painter, density)
        painter.save()
        painter.scale(density, density)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._lit:
            point = 1 / self.view.scale
            painter.setPen(QPen(QColor(GOLD), 2.5 * point))
            painter.drawRoundedRect(as_rect(self._lit[1].grown(FRAME * point)), FRAME * point, FRAME * point)
        if self.names.lettering:
            self.names.lettering.paint(painter, off_grid(rect, density))
        painter.restore()
        painter.setClipRect(rect & on_grid(self.tiles.painter.scene.sheet, density))
        self._drying.draw(painter, density)
        if not self._lifted:
            self.wet.draw(painter, density)
        if self._line and self._inked > 1:
            painter.scale(density, density)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._line.paint(painter, self._line.path.settled[: self._inked])
