"""Shows the worker's latest picture of a view, and asks for another whenever that is out of date.

The pen draws on a copy of the picture, so a line costs the same on any map. What it leaves there stays until a picture
arrives that has the ink itself.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMargins, QObject, QRect, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QRegion

from indelible.drawing.dressing.dressing import as_seen_alone
from indelible.render.names import Lettering
from indelible.ui.background import BackgroundTask
from indelible.ui.canvas.live_line import LiveLine
from indelible.ui.canvas.painting.picture import (
    Request,
    Surround,
    ViewPicture,
    paint_surround,
    paint_view,
)
from indelible.ui.canvas.painting.tile import Tile, paint_in_view, rects, rounded_out
from indelible.ui.canvas.painting.wipe import Wipe
from indelible.ui.canvas.smoothing import PressurePoint
from indelible.ui.canvas.state import CanvasState
from indelible.ui.canvas.view import View, around, as_rect, on_grid
from indelible.ui.widgets.theme import colours
from indelible.worker import Priority
from indelible.world.stroke import SYMBOLS, Stroke

# In pixels: a picture reaches at least this far past the view, and its sides lie on multiples of it.
MARGIN = 64
# In pixels: the longer side of an overview that has to be painted specially.
OVERVIEW_SIDE = 1024
# A new picture waits this long for the next step of a zoom.
ZOOM_REST_MILLISECONDS = 60


class MapLayer(QObject):
    # The part of the widget that looks different.
    changed = Signal(QRect)
    # The `Harms` of a picture that has just been put on show.
    harms_found = Signal(object)

    def __init__(self, state: CanvasState, parent: QObject) -> None:
        super().__init__(parent)
        self._state, self._scene = state, state.scene
        self.view = View()
        self.least_name_pixels = 15.0
        # The picture on show. The latest one may have been out of date when it came, but the next starts from it.
        self.picture: ViewPicture | None = None
        self._latest: ViewPicture | None = None
        # The picture with what the hand has drawn on it since, if anything.
        self._drawn_on: Tile | None = None
        # The whole sheet, which stands in wherever the picture does not reach.
        self._overview: ViewPicture | None = None
        self._asked: Request | None = None
        self._line: LiveLine | None = None
        self._points_drawn = 0
        self._painting = BackgroundTask(self, Priority.MAP)
        self._painting.finished.connect(self._take_picture)
        # Wet ink that has just been dressed, painted by itself while the ground is fitted round it.
        self._dressing = BackgroundTask(self, Priority.PREVIEW)
        self._dressing.finished.connect(self._take_dressing)
        self._dressed: tuple[Stroke, ...] = ()
        self._overviewing = BackgroundTask(self)
        self._overviewing.finished.connect(self._take_overview)
        self.wipe = Wipe(self)
        self.wipe.valueChanged.connect(self._repaint_all)
        self._ask_soon = QTimer(self, singleShot=True)
        self._ask_soon.timeout.connect(self.ask)

    @property
    def lettering(self) -> Lettering | None:
        """The names and dice on show, which may be those of a moment ago."""
        return self.picture.lettering if self.picture else None

    @property
    def finished(self) -> bool:
        """Whether nothing in view is stretched, missing or out of date."""
        return self.picture is not None and self.picture.request == self._request()

    @property
    def shows_wet_ink(self) -> bool:
        """Whether the wet ink shows in its present pens, if only on top of an older picture."""
        on_top = self._drawn_on and self._dressed == self._state.wet and not self._dressing.busy
        return bool(on_top or (self.picture and self.picture.request.wet == self._state.wet))

    def look(self, view: View) -> None:
        zoomed, self.view = view.density != self.view.density, view
        if zoomed and self.picture:
            self.wipe.end()
            self._stop_painting()
            self._ask_soon.start(ZOOM_REST_MILLISECONDS)

    def catch_up(self) -> None:
        """Takes in a veil, and the newest part of the line. Everything else waits for `refresh`."""
        if self._scene is not self._state.scene:
            self._scene = self._state.scene
            self._drop_veiled()
        if (line := self._state.line) is not self._line:
            if self._line:
                self._draw_line(self._line, self._line.path.points[self._points_drawn - 1 :])
            self._line, self._points_drawn = line, 1
            if line:
                self._end_wipe()
                self._page_to_draw_on()
        if line and len(line.path.settled) > self._points_drawn:
            self._draw_line(line, line.path.settled[self._points_drawn - 1 :])
            self._points_drawn = len(line.path.settled)

    def refresh(self) -> None:
        """Asks for a new picture, if one is needed, once the window has dealt with the present event."""
        if not self._ask_soon.isActive():
            self._ask_soon.start(0)

    def settle(self) -> None:
        """Blocks until the picture is up to date."""
        self.ask()
        while self._painting.busy:
            self._painting.wait()
        self._end_wipe()

    def stop(self) -> None:
        self._ask_soon.stop()
        self._stop_painting()
        self._dressing.cancel()
        self._overviewing.cancel()

    def draw_on_picture(self, paint: Callable[[QPainter], object]) -> None:
        """Lets `paint` draw in map units. What it draws stays until the picture is up to date."""
        with self._page_to_draw_on().on_map() as painter:
            painter.setClipRect(as_rect(self._state.scene.sheet))
            paint(painter)

    def paint(self, painter: QPainter, rect: QRect) -> None:
        """Fills a rectangle of the widget."""
        painter.setTransform(self.view.from_grid)
        self._paint_on_grid(painter, self.view.to_grid(rect))
        self.wipe.paint(painter)
        painter.resetTransform()

    def _paint_on_grid(self, painter: QPainter, rect: QRect) -> None:
        density, scene = self.view.density, self._state.scene
        page = self._drawn_on or (self.picture.tile if self.picture else None)
        if page:
            page.draw(painter, density)
            if page.covers(density).contains(rect):
                return
        sheet = on_grid(scene.sheet, density)
        for bare in rects(QRegion(rect).subtracted(QRegion(page.covers(density) if page else QRect()))):
            paint_surround(painter, bare, sheet, self._surround(), self.view.ratio)
            painter.fillRect(bare & sheet, QColor(scene.palette.background))
            if self._overview:
                painter.save()
                painter.setClipRect(bare & sheet)
                self._overview.tile.draw(painter, density)
                painter.restore()

    def _page_to_draw_on(self) -> Tile:
        """A copy of what is on show, which covers the view and is not stretched."""
        view, page = self.view, self._drawn_on
        if not (page and page.density == view.density and page.rect.contains(view.window)):
            page = Tile.opaque(view.window, view.density)
            with page.on_grid() as painter:
                self._paint_on_grid(painter, page.rect)
            self._drawn_on = page
        return page

    def _draw_line(self, line: LiveLine, points: list[PressurePoint]) -> None:
        if points:
            self.draw_on_picture(partial(line.paint, points=points))
            self.changed.emit(around(self.view.rect_of(line.extent(points))))

    def _drop_veiled(self) -> None:
        """What has been veiled must not linger, even for the moment that painting takes."""
        if self.picture and self._scene.veiled != self.picture.request.scene.veiled:
            self._end_wipe()
        if self._overview and self._predates_a_veil(self._overview):
            self._overview = self._drawn_on = None
            self._repaint_all()
        if self.picture and self._predates_a_veil(self.picture):
            self.picture = self._drawn_on = None
            self._repaint_all()
        self._overviewing.cancel()

    def _predates_a_veil(self, picture: ViewPicture) -> bool:
        return not self._state.scene.veiled <= picture.request.scene.veiled

    def _surround(self) -> Surround:
        return Surround(colours().frame, self._state.light)

    def _request(self) -> Request:
        state, view, margins = self._state, self.view, QMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        near_sheet = on_grid(state.scene.sheet, view.density).marginsAdded(margins)
        return Request(
            state.scene,
            state.wet,
            state.wet_link,
            lifted=bool(state.wet_move),
            lit=state.present(state.lit),
            names=state.names,
            least_name_pixels=self.least_name_pixels,
            surround=self._surround(),
            rect=rounded_out(view.window.marginsAdded(margins), MARGIN) & near_sheet,
            scale=view.scale,
            ratio=view.ratio,
        )

    def ask(self) -> None:
        """Starts the painting that the view needs next, if any."""
        self._ask_soon.stop()
        if self._line and self.picture and self.picture.request.density == self.view.density:
            # A busy worker would slow the pen.
            return
        wanted, asked = self._request(), self._asked
        self._ask_for_dressing(wanted)
        if asked and asked.wet != wanted.wet and self._dressed == wanted.wet:
            self._stop_painting()
        if self._painting.busy and asked and asked.scene is wanted.scene and asked.density == wanted.density:
            # This picture is most of the work of the next, and cancelling at every step of a pan would show none.
            return
        if wanted != asked:
            self._asked = wanted
            self._painting.start(partial(paint_view, wanted, self._start_for(wanted)))
        elif self._latest and self._latest.request == wanted and not self._line:
            self._show(self._latest)
            self._ask_for_overview(wanted)

    def _ask_for_dressing(self, wanted: Request) -> None:
        if not self.picture or wanted.wet == self._dressed:
            return
        shown = {stroke.packed: stroke for stroke in self.picture.request.wet}
        self._dressing.cancel()
        self._dressed = ()
        if new := [each for each in wanted.wet if each.pen not in SYMBOLS and shown.get(each.packed, each) != each]:
            self._dressed, strokes = wanted.wet, tuple(map(as_seen_alone, new))
            self._dressing.start(partial(paint_in_view, strokes, self._state.style, self.view, glow=False))

    def _take_dressing(self, tile: Tile | None) -> None:
        if tile and self._dressed == self._state.wet and self.picture and self.picture.request.wet != self._dressed:
            self.draw_on_picture(lambda painter: painter.drawImage(as_rect(tile.box), tile.pixels))
            self._repaint_all()

    def _start_for(self, wanted: Request) -> ViewPicture | None:
        """The picture that has most in common with the one that is wanted."""
        same_zoom = (old for old in (self._latest, self._overview) if old and old.request.density == wanted.density)
        start = next(same_zoom, self._latest)
        # Names stay where they were if they can, and would go on making way for what has been veiled.
        return None if start and self._predates_a_veil(start) else start

    def _stop_painting(self) -> None:
        if self._painting.busy:
            self._painting.cancel()
            self._asked = None

    def _take_picture(self, picture: ViewPicture) -> None:
        self._latest, request, state = picture, picture.request, self._state
        if request.scene == state.scene:
            if request.holds_sheet:
                self._overviewing.cancel()
                self._overview = picture
            # One without the newest wet ink would wipe off what the hand has just drawn.
            if not self.picture or (request.wet, request.lifted) == (state.wet, bool(state.wet_move)):
                self._show(picture)
        self.ask()

    def _show(self, picture: ViewPicture) -> None:
        if picture is self.picture and not self._drawn_on:
            return
        if self.picture and _turns_the_season(self.picture.request, picture.request) and self._may_move():
            season = picture.request.scene.season
            self.wipe.begin(self.picture.tile, inward=bool(season and season.frost))
        self.picture, self._drawn_on = picture, None
        if self._line:
            self._draw_line(self._line, self._line.path.settled[: self._points_drawn])
        self._repaint_all()
        self.harms_found.emit(picture.harms)

    def _ask_for_overview(self, shown: Request) -> None:
        """The overview keeps the scale that it has, so that only what has changed is painted again."""
        old, sheet = self._overview, shown.scene.sheet
        if shown.holds_sheet or self._overviewing.busy:
            return
        scale = OVERVIEW_SIDE / max(sheet.width, sheet.height) / shown.ratio
        if old and old.request.scene.sheet == sheet:
            scale = old.request.scale
        wanted = shown._replace(lit=(), names=False, scale=scale, rect=on_grid(sheet, scale * shown.ratio))
        if not old or old.request != wanted:
            self._overviewing.start(partial(paint_view, wanted, old))

    def _take_overview(self, overview: ViewPicture) -> None:
        self._overview = overview
        self.refresh()

    def _may_move(self) -> bool:
        return not (self._state.reduced_motion or self._line)

    def _end_wipe(self) -> None:
        if self.wipe.old:
            self.wipe.end()
            self._repaint_all()

    def _repaint_all(self) -> None:
        self.changed.emit(QRect(0, 0, self.view.width, self.view.height))


def _turns_the_season(old: Request, new: Request) -> bool:
    before, after = old.scene.season, new.scene.season
    return bool(
        before and after and (before.name, before.frost) != (after.name, after.frost) and old.density == new.density
    )
