"""Glowing strokes on a transparent tile of their own: wet ink, or a Mark that is lit.

A large drawing takes many frames to paint, so it is painted once and then only copied. Terrain of the second edition
gets only its glow here, since it is painted with the ground.
"""

from collections.abc import Generator, Sequence
from time import perf_counter

from PySide6.QtCore import QMargins, QRect, Qt
from PySide6.QtGui import QPainter, QRegion

from indelible.drawing.ground.piece import Finish
from indelible.drawing.pens.looks import SYMBOLS, extents
from indelible.drawing.style import MapStyle
from indelible.render.brush import Brush, meet
from indelible.render.ink import GLOW_REACH, glow_steps, ink_steps
from indelible.ui.canvas.painting.tile import Tile, TileJob, rects
from indelible.ui.canvas.view import View, off_grid, on_grid
from indelible.world.stroke import Box, Stroke

# In pixels: how far past the view it is painted, so that a short pan needs nothing new.
MARGIN = 96
# Most drawings are painted in less than this, before the next frame. A whole continent is finished between frames.
AT_ONCE_SECONDS = 0.01
Mode = QPainter.CompositionMode


def _extents(strokes: Sequence[Stroke]) -> list[Box]:
    return [Box(*sides).grown(GLOW_REACH) for sides in extents(strokes).tolist()] if strokes else []


def _around(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def _clear(rect: QRect, density: float) -> Tile:
    tile = Tile(rect, density)
    tile.pixels.fill(Qt.GlobalColor.transparent)
    return tile


class GlowLayer:
    def __init__(self) -> None:
        self.tile: Tile | None = None
        # The latest tile to hold every stroke. It stands in, stretched, wherever `tile` does not reach.
        self.overview: Tile | None = None
        self.extent: Box | None = None
        self._strokes: tuple[Stroke, ...] = ()
        self._boxes: list[Box] = []
        self._style = MapStyle()
        self._job: TileJob | None = None
        # What the job will have changed, once it is done.
        self._changing: list[Box] = []
        # The tile was abandoned half painted, and can only stand in.
        self._patchy = False

    def show(self, strokes: tuple[Stroke, ...], style: MapStyle, view: View, *, at_once: bool) -> list[Box]:
        """Returns the areas that changed. Unless it is `at_once`, the new strokes wait for `work`, as large ones do."""
        if strokes == self._strokes and style == self._style:
            self._strokes = strokes
            return []
        same, most = 0, min(len(strokes), len(self._strokes)) if style == self._style else 0
        while same < most and strokes[same] == self._strokes[same]:
            same += 1
        gone, fresh = self._boxes[same:], _extents(strokes[same:])
        before, self._strokes, self._boxes, self._style = self.extent, strokes, self._boxes[:same] + fresh, style
        self.extent = _around(self._boxes) if strokes else None
        self.stop()
        self.overview = None
        if at_once and same and self.tile and self._make_room(before, view):
            # Undo repaints what lay under the stroke. A new stroke only adds itself.
            changed = self._changing = [_around(gone + fresh)]
            rect = self.tile.touched(changed[0])
            self._job = TileJob(self.tile, self._paint(self.tile, rect, 0 if gone else same, wiping=bool(gone)))
        else:
            changed = [box for box in (before, self.extent) if box]
            # With nothing else to show, the ink appears as it is painted.
            self.tile = self.tile if same and not gone else None
            self._patchy = True
            if at_once and not self.tile and (job := self._begin(view)):
                self.tile = job.tile
        deadline = perf_counter() + AT_ONCE_SECONDS
        while at_once and perf_counter() < deadline and self.work(view) is not None:
            pass
        return changed

    def work(self, view: View) -> list[Box] | None:
        """One small step. Returns the areas that it finished, or None when there is nothing left to do."""
        if self._job and self._job.tile.density != view.density:
            self.stop()
        if not (job := self._job):
            # Clearing a new tile is a step in itself.
            return [] if self._begin(view) else None
        if job.step():
            return []
        self.tile, self._job, self._patchy = job.tile, None, False
        if self.extent and job.tile.rect.contains(on_grid(self.extent, job.tile.density)):
            self.overview = job.tile
        return self._changing

    def _begin(self, view: View) -> TileJob | None:
        if self.extent and self._lacks(view):
            tile = _clear(self._room(view), view.density)
            self._job, self._changing = TileJob(tile, self._paint(tile, tile.rect)), [self.extent]
        return self._job

    def ready(self, view: View) -> bool:
        return not self._job and not self._lacks(view)

    def stop(self) -> None:
        if self._job:
            self._patchy |= self._job.tile is self.tile
            self._job.steps.close()
            self._job = None

    def draw(self, painter: QPainter, density: float) -> None:
        """Onto a painter whose grid is `density`."""
        if self.tile and self.extent:
            inked = on_grid(self.extent, density).adjusted(-2, -2, 2, 2)
            parts = [(self.tile, inked)]
            if self.overview and self.overview is not self.tile:
                beyond = QRegion(inked).subtracted(QRegion(self.tile.covers(density)))
                parts += [(self.overview, rect) for rect in rects(beyond)]
            for tile, rect in parts:
                painter.save()
                painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
                tile.draw(painter, density)
                painter.restore()

    def _make_room(self, before: Box | None, view: View) -> bool:
        """Enlarge the tile for new strokes, if it holds all of the old ones that would then show."""
        old = self.tile
        if self._patchy or not (old and before and old.density == view.density):
            return False
        if not self._lacks(view):
            return True
        rect = self._room(view)
        if not old.rect.contains(on_grid(before, view.density) & rect):
            return False
        self.tile = _clear(rect, view.density)
        with self.tile.on_grid() as painter:
            old.draw(painter, view.density)
        return True

    def _room(self, view: View) -> QRect:
        assert self.extent
        margins = QMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        return on_grid(self.extent, view.density).marginsAdded(margins) & view.window.marginsAdded(margins)

    def _lacks(self, view: View) -> bool:
        seen = on_grid(self.extent, view.density) & view.window if self.extent else QRect()
        tile = None if self._patchy else self.tile
        return not seen.isEmpty() and not (tile and tile.density == view.density and tile.rect.contains(seen))

    def _paint(self, tile: Tile, rect: QRect, kept: int = 0, wiping: bool = False) -> Generator[None, None, None]:
        """Paints the strokes within `rect`, over the first `kept` of them."""
        area = off_grid(rect, tile.density)
        strokes = [s for s, box in zip(self._strokes[kept:], self._boxes[kept:], strict=True) if meet(box, area)]
        with tile.on_grid() as painter:
            painter.setClipRect(rect)
            if wiping:
                painter.setCompositionMode(Mode.CompositionMode_Source)
                painter.fillRect(rect, Qt.GlobalColor.transparent)
            painter.scale(tile.density, tile.density)
            brush = Brush(painter, area)
            brush.ready()
            # A glow, and then a wash, go under the ink that is there already.
            painter.setCompositionMode(
                Mode.CompositionMode_DestinationOver if kept else Mode.CompositionMode_SourceOver
            )
            yield from glow_steps(brush, strokes, self._style)
            inked = [(s, Finish()) for s in strokes if self._style.edition == 1 or s.pen in SYMBOLS]
            yield from ink_steps(brush, (pair for pair in inked if pair[0].pen == "wash"), self._style)
            painter.setCompositionMode(Mode.CompositionMode_SourceOver)
            yield from ink_steps(brush, (pair for pair in inked if pair[0].pen != "wash"), self._style)
