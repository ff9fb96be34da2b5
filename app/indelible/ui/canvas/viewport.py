"""A map widget whose view can be moved: fitted, panned, zoomed and flown."""

from PySide6.QtCore import QEasingCurve, QPointF, QVariantAnimation, Signal
from PySide6.QtWidgets import QWidget

from indelible.ui.canvas.map_widget import MapWidget
from indelible.ui.canvas.view import View
from indelible.world.stroke import Box

FLIGHT_MILLISECONDS = 420
# In map units: a flight shows at least this much around a Mark, so that it is seen in its place.
SURROUNDINGS = 420


class Viewport(MapWidget):
    view_changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(None, parent)
        # The whole map stays in view, through resizes and added paper, until someone moves it.
        self.fitted = True
        self._route = (self.view, self.view)
        self._flight = QVariantAnimation(self)
        self._flight.setStartValue(0.0)
        self._flight.setEndValue(1.0)
        self._flight.setDuration(FLIGHT_MILLISECONDS)
        self._flight.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._flight.valueChanged.connect(self._fly)

    def visible_area(self) -> Box:
        """In map units. It includes any space around the sheet."""
        return self.view.area

    def fit(self) -> None:
        self._flight.stop()
        self.fitted = True
        self._keep_size()

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        about = self.view.middle if about is None else about
        self._steer(self.view.zoomed(factor, about, self.state.scene.sheet))

    def pan_by(self, by: QPointF) -> None:
        self._steer(self.view.panned(by))

    def fly_to(self, mark: int, covered: int = 0) -> None:
        """`covered` pixels at the left cannot be seen."""
        if not self.state.mark(mark):
            return
        box, view = self.state.extent(mark), self.view
        scale = max(view.scale_to_fit(box.grown(SURROUNDINGS)), view.scale_to_fit(self.state.scene.sheet))
        goal = view.centred(box.centre[0] - covered / 2 / scale, box.centre[1], scale)
        if self.state.reduced_motion or not self.isVisible():
            self._steer(goal)
        else:
            self._flight.stop()
            self._route, self.fitted = (view, goal), False
            self._flight.start()
        self.state.pulse(box)

    def settle(self) -> None:
        if self._flight.state() == QVariantAnimation.State.Running:
            self._flight.setCurrentTime(FLIGHT_MILLISECONDS)
        super().settle()

    def _fly(self, share: float) -> None:
        start, goal = self._route
        view = self.view
        self._look(start.toward(goal, share).resized(view.width, view.height, view.ratio))

    def _steer(self, view: View) -> None:
        self._flight.stop()
        if view != self.view:
            self.fitted = False
            self._look(self._framed(view))

    def _framed(self, view: View) -> View:
        sheet = self.state.scene.sheet
        return view.fitted(sheet) if self.fitted else view.holding(sheet)

    def _look(self, view: View) -> None:
        if view != self.view:
            super()._look(view)
            self.view_changed.emit()
