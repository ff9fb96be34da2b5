"""A widget that shows the map through one view."""

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QAccessible, QHideEvent, QPainter, QPaintEvent, QRegion, QShowEvent
from PySide6.QtWidgets import QWidget

from indelible.ui.canvas.painting.map_layer import MapLayer
from indelible.ui.canvas.painting.overlay import Overlay
from indelible.ui.canvas.painting.preview import Preview
from indelible.ui.canvas.state import CanvasState
from indelible.ui.canvas.view import View


class MapWidget(QWidget):
    accessible_role = QAccessible.Role.Canvas
    view_changed = Signal()

    def __init__(self, state: CanvasState | None = None, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.state = state or CanvasState(self)
        self.layer = MapLayer(self.state, self)
        self.layer.changed.connect(self._repaint_soon)
        self.preview = Preview(self.state, self)
        self.preview.changed.connect(self._repaint_soon)
        self._overlay = Overlay(self.state)
        self._overlaid = QRegion()
        # Set by the first frame after it is shown, since until then its size is still changing.
        self._on_screen = False
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def view(self) -> View:
        return self.layer.view

    def set_least_name_pixels(self, pixels: float) -> None:
        self.layer.least_name_pixels = pixels
        self._refresh()

    def settle(self) -> None:
        """Blocks until all that is shown is up to date."""
        self.reframe()
        self._catch_up()
        self.preview.catch_up(self.view)
        self.preview.settle()
        self.layer.settle()

    def reframe(self) -> None:
        """Fits the view to the widget's present size and the sheet."""
        self.look(self._framed(self.view.resized(self.width(), self.height(), self.devicePixelRatioF())))

    def look(self, view: View) -> None:
        if view != self.view:
            self.layer.look(view)
            self._catch_up()
            self.update()
            self.view_changed.emit()

    def _framed(self, view: View) -> View:
        """What to show, given the present view at the widget's present size."""
        raise NotImplementedError

    def _lay_out_overlays(self) -> QRegion:
        """The part of the widget in which `_paint_over` paints."""
        return self._overlay.catch_up(self.view)

    def _repaint_soon(self, rect: QRect) -> None:
        self.update(rect)

    def _catch_up(self) -> None:
        """Takes in whatever has changed in the state."""
        if self.preview.tile and self.preview.is_outdated:
            self.layer.draw_on_picture(self.preview.paint)
        self.layer.catch_up()
        before, self._overlaid = self._overlaid, self._lay_out_overlays()
        if self.state.line:
            self.repaint((before + self._overlaid).boundingRect())
        else:
            self.update(before + self._overlaid)
        self._refresh()

    def _refresh(self) -> None:
        if self._on_screen:
            self.preview.catch_up(self.view)
            self.layer.refresh()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.Resize, QEvent.Type.DevicePixelRatioChange):
            self.reframe()
        elif kind in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self._refresh()
        return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        self.reframe()
        self._catch_up()

    def hideEvent(self, event: QHideEvent) -> None:
        self._on_screen = False
        self.layer.stop()
        self.preview.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.layer.paint(painter, event.rect())
            self._paint_over(painter)
        if not self._on_screen and self.isVisible():
            self._on_screen = True
            self.layer.ask()

    def _paint_over(self, painter: QPainter) -> None:
        if self.preview.tile:
            with self.view.on_sheet(painter, self.state.scene.sheet):
                self.preview.paint(painter)
        self._overlay.paint(painter, self.view)
