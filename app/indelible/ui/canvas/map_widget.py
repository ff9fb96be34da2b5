"""A widget that shows the map through one view, and sharpens it between events."""

from time import perf_counter

from PySide6.QtCore import QEvent, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent, QRegion, QShowEvent
from PySide6.QtWidgets import QWidget

from indelible.ui.canvas.painting.overlay import Overlay
from indelible.ui.canvas.painting.still_layer import StillLayer
from indelible.ui.canvas.painting.terrain_preview import TerrainPreview
from indelible.ui.canvas.state import CanvasState
from indelible.ui.canvas.view import View
from indelible.ui.widgets.theme import colours

SLICE_SECONDS = 0.002
# Sharpening waits this long for the next step of a pan or a zoom, and for a pen that has stopped to move again.
PAN_REST_MILLISECONDS = 2
ZOOM_REST_MILLISECONDS = 60
PEN_REST_MILLISECONDS = 400


class MapWidget(QWidget):
    def __init__(self, state: CanvasState | None = None, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.state = state or CanvasState(self)
        self.still_layer = StillLayer(self.state)
        self._overlay = Overlay(self.state)
        self._terrain = TerrainPreview(self.state, self)
        self._terrain.changed.connect(self._repaint_soon)
        self._overlaid = QRegion()
        self._moving_until = 0.0
        self._slices = QTimer(self, singleShot=True)
        self._slices.timeout.connect(self._work)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.still_layer.set_surround(QColor(colours().frame))

    @property
    def view(self) -> View:
        return self.still_layer.view

    def set_least_name_pixels(self, pixels: float) -> None:
        self.still_layer.set_least_pixels(pixels)
        self._wake()

    def settle(self) -> None:
        """Finish now what would otherwise be finished between events."""
        self._keep_size()
        self._catch_up()
        while self.still_layer.work():
            pass
        self._terrain.clear_if_finished()
        self.update(self.still_layer.take_changed_region())

    def _framed(self, view: View) -> View:
        """What to show, given the present view at the widget's present size."""
        return view

    def _keep_size(self) -> None:
        self._look(self._framed(self.view.resized(self.width(), self.height(), self.devicePixelRatioF())))

    def _look(self, view: View) -> None:
        if view != self.view:
            zoomed = view.density != self.view.density
            self._moving_until = perf_counter() + ZOOM_REST_MILLISECONDS / 1000
            self.still_layer.look(view)
            self._overlaid = self._lay_out_overlays()
            self.update()
            self._wake(ZOOM_REST_MILLISECONDS if zoomed and not self.still_layer.tiles.blank else PAN_REST_MILLISECONDS)

    def _lay_out_overlays(self) -> QRegion:
        """Where things are painted over the still layer."""
        self._terrain.catch_up(self.view)
        return self._overlay.catch_up(self.view)

    def _repaint_soon(self, rect: QRect) -> None:
        self.update(rect)

    def _catch_up(self) -> None:
        self.still_layer.catch_up()
        before, self._overlaid = self._overlaid, self._lay_out_overlays()
        changed = self.still_layer.take_changed_region() + before + self._overlaid
        if self.state.line:
            self.repaint(changed.boundingRect())
        else:
            self.update(changed)
        self._wake()

    def _wake(self, after: int = 0) -> None:
        if self.isVisible():
            self._slices.start(PEN_REST_MILLISECONDS if self.state.line else after)

    def _work(self) -> None:
        deadline = perf_counter() + SLICE_SECONDS
        busy, moving = True, perf_counter() < self._moving_until
        while busy and perf_counter() < deadline:
            busy = self.still_layer.work(moving)
            if self.still_layer.whole:
                self.update(self.still_layer.take_changed_region())
        if not busy or self.still_layer.finished:
            self._terrain.clear_if_finished()
        if busy or moving:
            self._slices.start(0 if busy else ZOOM_REST_MILLISECONDS // 2)

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.Resize, QEvent.Type.DevicePixelRatioChange):
            self._keep_size()
        elif kind in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self.still_layer.set_surround(QColor(colours().frame))
            self.update()
        return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._keep_size()
        self._catch_up()

    def hideEvent(self, event: QHideEvent) -> None:
        self._slices.stop()
        self.still_layer.stop()
        self._terrain.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.still_layer.paint(painter, event.rect())
            self._paint_over(painter)

    def _paint_over(self, painter: QPainter) -> None:
        self._terrain.paint(painter)
        self._overlay.paint(painter, self.view)
