"""Moves a map widget's view: fits, pans, zooms and flies it."""

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QVariantAnimation

from indelible.ui.canvas.map_widget import MapWidget
from indelible.ui.canvas.view import View

FLIGHT_MILLISECONDS = 420
# In map units: a flight shows at least this much around a Mark, so that it is seen in its place.
CONTEXT = 420


class Camera(QObject):
    def __init__(self, widget: MapWidget) -> None:
        super().__init__(widget)
        self._widget, self._state = widget, widget.state
        # The whole map stays in view, through resizes and added paper, until someone moves it.
        self.fitted = True
        self._route = (widget.view, widget.view)
        self._flight = QVariantAnimation(self)
        self._flight.setStartValue(0.0)
        self._flight.setEndValue(1.0)
        self._flight.setDuration(FLIGHT_MILLISECONDS)
        self._flight.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._flight.valueChanged.connect(self._fly)

    def framed(self, view: View) -> View:
        """The nearest view that is allowed."""
        sheet = self._state.scene.sheet
        return view.fitted(sheet) if self.fitted else view.holding(sheet)

    def fit(self) -> None:
        self.stop_flight()
        self.fitted = True
        self._widget.reframe()

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        view = self._widget.view
        self._move_to(view.zoomed(factor, view.middle if about is None else about, self._state.scene.sheet))

    def pan_by(self, by: QPointF) -> None:
        self._move_to(self._widget.view.panned(by))

    def fly_to(self, mark: int, covered: int = 0) -> None:
        """Brings a Mark to the middle of the view, of which `covered` pixels at the left cannot be seen."""
        state, view = self._state, self._widget.view
        if not state.mark(mark):
            return
        box = state.extent(mark)
        scale = max(view.scale_to_fit(box.grown(CONTEXT)), view.scale_to_fit(state.scene.sheet))
        goal = view.centred(box.centre[0] - covered / 2 / scale, box.centre[1], scale)
        if state.reduced_motion or not self._widget.isVisible():
            self._move_to(goal)
        else:
            self.stop_flight()
            self._route, self.fitted = (view, goal), False
            self._flight.start()
        state.pulse(box)

    def stop_flight(self) -> None:
        self._flight.stop()

    def finish_flight(self) -> None:
        if self._flight.state() == QVariantAnimation.State.Running:
            self._flight.setCurrentTime(FLIGHT_MILLISECONDS)

    def _fly(self, share: float) -> None:
        (start, goal), view = self._route, self._widget.view
        self._widget.look(start.toward(goal, share).resized(view.width, view.height, view.ratio))

    def _move_to(self, view: View) -> None:
        self.stop_flight()
        if view != self._widget.view:
            self.fitted = False
            self._widget.look(self.framed(view))
