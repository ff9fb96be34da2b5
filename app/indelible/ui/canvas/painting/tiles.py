"""Dried ink as pixels, so that it is never repainted per frame.

Tiles have no fixed size. Whatever is missing is painted as one rectangle, a slice at a time, so a long line is drawn
once and not once for each square that it crosses. Meanwhile tiles of other scales stand in, and one of them, the
overview, always holds the whole sheet.
"""

from collections.abc import Generator
from time import perf_counter

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QRegion

from indelible.render.brush import Brush
from indelible.render.painter import MapPainter
from indelible.ui.canvas.painting.tile import Tile, TileJob, rects
from indelible.ui.canvas.view import View, as_rect, on_grid
from indelible.world.marks import Mark
from indelible.world.palette import PAPERS
from indelible.world.stroke import Box

# New tiles end on multiples of this, so that a slow pan does not leave slivers.
STEP = 128
# The budget, in views: 25 MB for 1920×1080.
VIEWS_KEPT = 3
OVERVIEW_SIDE = 1024
# Stale areas are rounded out to this, which keeps their outline simple.
GRAIN = 16
# A ground that takes longer than this to work out is finished between frames.
AT_ONCE_SECONDS = 0.008


def _area(rect: QRect) -> int:
    return rect.width() * rect.height()


def _rounded_out(rect: QRect, step: int) -> QRect:
    left, top = rect.left() // step * step, rect.top() // step * step
    return QRect(left, top, (rect.right() // step + 1) * step - left, (rect.bottom() // step + 1) * step - top)


def _worth_painting_together(region: QRegion) -> QRect:
    """All of a region that is not too scattered, or else its largest part with whatever lies close to it."""
    parts = sorted(rects(region), key=_area, reverse=True)
    if 2 * sum(map(_area, parts)) >= _area(region.boundingRect()):
        return region.boundingRect()
    chosen = parts[0]
    for part in parts[1:]:
        if _area(chosen | part) <= 1.5 * (_area(chosen) + _area(part)):
            chosen = chosen | part
    return chosen


def _afresh(tile: Tile, map_painter: MapPainter) -> Generator[None, None, None]:
    tile.pixels.fill(QColor(PAPERS[map_painter.scene.paper]))
    with tile.on_map() as painter:
        yield
        yield from map_painter.steps(painter, tile.box)


def _on_top(tile: Tile, map_painter: MapPainter, marks: tuple[Mark, ...]) -> Generator[None, None, None]:
    """A new Mark costs only its own ink, however much lies under it."""
    with tile.on_map() as painter:
        brush = Brush(painter, tile.box)
        brush.ready()
        painter.setClipRect(as_rect(map_painter.scene.sheet))
        yield from map_painter.ink_steps(brush, marks)


class Tiles:
    def __init__(self, painter: MapPainter) -> None:
        self.painter = painter
        self._view = View()
        self._tiles: list[Tile] = []
        self._job: TileJob | None = None
        # The scene to turn to, once its ground has been worked out.
        self._coming: MapPainter | None = None

    @property
    def bytes(self) -> int:
        return sum(tile.bytes for tile in self._tiles)

    @property
    def blank(self) -> bool:
        return not self._tiles

    @property
    def sharp(self) -> bool:
        return not self._coming and self._wanted(self._view.window, self._view.density).isEmpty()

    def whole_sheet(self) -> Tile | None:
        """The finest tile that holds all of the scene, if it is up to date."""
        tile = self._overview()
        return tile if tile and tile.stale.isEmpty() and not self._coming else None

    def adopt(self, tile: Tile) -> None:
        """Starts from what `whole_sheet` once gave for this same scene."""
        self.stop()
        self._tiles = [tile]

    def look(self, view: View) -> None:
        zoomed = view.density != self._view.density
        self._view = view
        job = self._job
        if job and (zoomed or (job.tile.density == view.density and not job.tile.rect.intersects(self._near()))):
            self.stop()

    def show(self, painter: MapPainter, veiling: bool) -> None:
        """Turn to another scene. The old pixels stand in until they are replaced, unless something is being veiled."""
        old, new = self.painter.scene, painter.scene
        if not veiling and self._tiles and (old.sheet, old.paper) == (new.sheet, new.paper):
            deadline = perf_counter() + AT_ONCE_SECONDS
            if any(perf_counter() > deadline for _ in painter.ground.steps()):
                self._coming = painter
                return
        self._turn_to(painter, veiling)

    def _turn_to(self, painter: MapPainter, veiling: bool) -> None:
        self._coming = None
        was_sharp, before, self.painter = self.sharp, self.painter, painter
        areas = painter.changed_areas(before) if before.ground.ready else None
        if areas == []:
            return
        added = painter.added_on_top(before) if areas else None
        if not added or was_sharp:
            self.stop()
        if painter.scene.paper != before.scene.paper:
            self._tiles = []
        self._tiles = [tile for tile in self._tiles if self._sheet(tile.density).contains(tile.rect)]
        for tile in self._tiles + ([self._job.tile] if self._job else []):
            for area in areas or [painter.scene.sheet]:
                if not (touched := tile.touched(area)).isEmpty():
                    tile.stale += _rounded_out(touched, GRAIN) & tile.rect
            if veiling:
                self._blank_out(tile)
        if added and was_sharp and not self.sharp and not any(mark.fog for mark in added):
            tile = Tile(self._wanted(self._view.window, self._view.density).boundingRect(), self._view.density)
            with tile.on_grid() as copier:
                self.draw(copier, QRegion(tile.rect))
            self._job = TileJob(tile, _on_top(tile, painter, added))

    def _blank_out(self, tile: Tile) -> None:
        """What has been veiled must not linger, even for the moment that repainting takes."""
        with tile.on_grid() as painter:
            for rect in rects(tile.stale):
                painter.fillRect(rect, QColor(PAPERS[self.painter.scene.paper]))

    def draw(self, painter: QPainter, region: QRegion) -> None:
        """Fill a region of the view's grid from the best pixels at hand."""
        density = self._view.density
        bare = region.intersected(self._sheet(density))
        tiles = sorted(self._tiles, key=lambda tile: (tile.density != density, -tile.density))
        if self._job and not tiles:
            # With nothing else to show, the map appears as it is painted.
            tiles = [self._job.tile]
        painter.save()
        for tile in tiles:
            if bare.intersects(covered := tile.covers(density)):
                # Qt copies and stretches several times faster inside a rectangle than inside a region.
                for rect in rects(bare.intersected(covered)):
                    painter.setClipRect(rect)
                    tile.draw(painter, density)
                bare = bare.subtracted(QRegion(covered))
        painter.restore()
        for rect in rects(bare):
            painter.fillRect(rect, QColor(PAPERS[self.painter.scene.paper]))

    def work(self) -> list[Box] | None:
        """One small step. Returns the areas that it finished, or None when there is nothing left to do."""
        view = self._view
        if self._coming:
            if next(self._coming.ground.steps(), True):
                self._turn_to(self._coming, veiling=False)
            return []
        if self._job and not self._in_sight(self._job.tile) and not self.sharp:
            self.stop()
        self._job = self._job or self._next_job()
        if self._job is None:
            return None
        if self._job.step():
            return []
        tile, self._job = self._job.tile, None
        finished = [tile.box] if tile.density == view.density else []
        self._keep(tile)
        self._evict()
        return finished

    def stop(self) -> None:
        if self._job:
            self._job.steps.close()
            self._job = None

    def _in_sight(self, tile: Tile) -> bool:
        return tile.density == self._view.density and tile.rect.intersects(self._view.window)

    def _sheet(self, density: float) -> QRect:
        return on_grid(self.painter.scene.sheet, density)

    def _near(self) -> QRect:
        return _rounded_out(self._view.window.adjusted(-STEP // 2, -STEP // 2, STEP // 2, STEP // 2), STEP)

    def _wanted(self, rect: QRect, density: float) -> QRegion:
        region = QRegion(rect & self._sheet(density))
        for tile in self._tiles:
            if tile.density == density:
                region = region.subtracted(QRegion(tile.rect).subtracted(tile.stale))
        return region

    def _overview(self) -> Tile | None:
        whole = [tile for tile in self._tiles if tile.rect == self._sheet(tile.density)]
        return max(whole, key=lambda tile: tile.density, default=None)

    def _next_job(self) -> TileJob | None:
        """What is in view, then what a pan would reach first, then the overview."""
        sheet, density, overview = self.painter.scene.sheet, self._view.density, self._overview()
        far = overview.density if overview else OVERVIEW_SIDE / max(sheet.width, sheet.height)
        in_view = self._view.window if self.sharp else _rounded_out(self._view.window, STEP)
        for rect, grid in ((in_view, density), (self._near(), density), (self._sheet(far), far)):
            if not (wanted := self._wanted(rect, grid)).isEmpty():
                tile = Tile(_worth_painting_together(wanted), grid)
                return TileJob(tile, _afresh(tile, self.painter))
        return None

    def _keep(self, new: Tile) -> None:
        """Copy a finished tile into those that it overlaps, and keep it too if it reaches beyond them."""
        beyond = QRegion(new.rect)
        for tile in [tile for tile in self._tiles if tile.density == new.density and tile.rect.intersects(new.rect)]:
            if new.rect.contains(tile.rect):
                self._tiles.remove(tile)
                continue
            with tile.on_grid() as painter:
                new.draw(painter, new.density)
            tile.stale = tile.stale.subtracted(QRegion(new.rect)).united(new.stale.intersected(tile.rect))
            beyond = beyond.subtracted(QRegion(tile.rect))
        if not beyond.isEmpty():
            new.crop(beyond.boundingRect())
            self._tiles.append(new)

    def _evict(self) -> None:
        """Drop the stand-ins once the view is sharp, and what lies furthest off when over the budget."""
        overview, near, window = self._overview(), self._near(), self._view.window
        if self.sharp:
            self._tiles = [tile for tile in self._tiles if tile.density == self._view.density or tile is overview]
        spare = [tile for tile in self._tiles if tile is not overview]
        spare.sort(key=lambda tile: (tile.rect.center() - window.center()).manhattanLength(), reverse=True)
        for tile in spare:
            if self.bytes <= VIEWS_KEPT * 4 * _area(window):
                return
            if tile.density == self._view.density and tile.rect.intersects(near):
                tile.crop(near)
            else:
                self._tiles.remove(tile)
