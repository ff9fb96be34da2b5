"""The projector's map: whatever the laptop shows, at its own scale, a moment later."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from indelible.ui.canvas.canvas import Canvas
from indelible.ui.canvas.map_widget import MapWidget
from indelible.ui.canvas.view import View

# Changes wait this long and are shown together, so the laptop always paints first.
LAG_MILLISECONDS = 8


class Mirror(MapWidget):
    def __init__(self, canvas: Canvas, parent: QWidget | None = None) -> None:
        super().__init__(canvas.state, parent)
        self._canvas = canvas
        self._following = True
        self._lag = QTimer(self, singleShot=True, interval=LAG_MILLISECONDS)
        self._lag.timeout.connect(self._sync)
        canvas.state.changed.connect(self._sync_soon)
        canvas.view_changed.connect(self._sync_soon)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("The map, on the projector")

    def set_following(self, following: bool) -> None:
        """Shows what the laptop shows, or else the whole map."""
        self._following = following
        self.reframe()

    def _framed(self, view: View) -> View:
        sheet = self.state.scene.sheet
        if not self._following or self._canvas.camera.fitted:
            return view.fitted(sheet)
        # Every bit of the laptop's view, the space around the sheet included, so that a pan never changes the scale.
        area = self._canvas.view.area
        laptop = self._canvas.view
        scale = laptop.scale * min(view.width / laptop.width, view.height / laptop.height)
        return view.centred(*area.centre, scale)

    def _sync_soon(self) -> None:
        if self.isVisible() and not self._lag.isActive():
            self._lag.start()

    def _sync(self) -> None:
        self._catch_up()
        self.reframe()
