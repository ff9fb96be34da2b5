"""Everything that the laptop and the projector both show. Each reads it when it is ready to paint."""

from collections import deque
from collections.abc import Iterable
from time import monotonic
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from indelible.drawing.style import MapStyle
from indelible.render.index import SceneIndex
from indelible.ui.canvas.live_line import LiveLine
from indelible.world.marks import Mark
from indelible.world.scene import NO_LINK, Scene
from indelible.world.stroke import Box, Matrix, Stroke

TRAIL_SECONDS = 0.7
PULSE_SECONDS = 1.6
FRAME_MILLISECONDS = 16


class TrailPoint(NamedTuple):
    """Where the pointer was, and when."""

    x: float
    y: float
    time: float


class Pulse(NamedTuple):
    around: Box
    time: float


class CanvasState(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.index = SceneIndex(Scene())
        self.wet: tuple[Stroke, ...] = ()
        self.wet_link = NO_LINK
        # While wet ink is being dragged: how far it has gone.
        self.wet_move: Matrix | None = None
        self.line: LiveLine | None = None
        # A stamp that is being sized or a place that is being moved. With a move, it is painted once and then slid.
        self.stamp: tuple[Stroke, ...] = ()
        self.stamp_move: Matrix | None = None
        self.lit: int | None = None
        # Round the places that stay bright while the rest of the map is dimmed.
        self.spotlit: tuple[Box, ...] = ()
        # Bare paper that is being named.
        self.spot: tuple[float, float] | None = None
        # Round that part of the wet ink which the row of dressings is for.
        self.outlined: Box | None = None
        self.names = True
        self.light: str | None = None
        self.reduced_motion = False
        self.pointer: tuple[float, float] | None = None
        self.trail: deque[TrailPoint] = deque(maxlen=120)
        self.pulses: list[Pulse] = []
        self.now = monotonic()
        self._frames = QTimer(self, interval=FRAME_MILLISECONDS)
        self._frames.timeout.connect(self._tick)

    @property
    def scene(self) -> Scene:
        return self.index.scene

    @property
    def style(self) -> MapStyle:
        """How new ink is painted."""
        return MapStyle.of(self.scene)

    def mark(self, number: int | None) -> Mark | None:
        """The Mark of this number, or None if it is not in the scene, as on a hidden layer."""
        if not number or number not in self.scene.places:
            return None
        return next(mark for mark in self.scene.places.of(number).marks if mark.id == number)

    def present(self, number: int | None) -> tuple[Mark, ...]:
        """The Marks that show where this Mark's place now is. For a veiled Mark, that is its fog."""
        if not (mark := self.mark(number)):
            return ()
        return (mark,) if mark.fog else self.scene.places.of(mark.id).present or (mark,)

    def extent(self, number: int) -> Box:
        """A box around the place of a Mark that is in the scene."""
        return self.index.extent_of_all(self.present(number))

    def show(self, scene: Scene, wet: tuple[Stroke, ...]) -> None:
        if scene != self.scene:
            self.index = SceneIndex(scene, self.index)
        self.wet = wet
        self.changed.emit()

    def point(self, at: tuple[float, float] | None) -> None:
        """Moves the pointer's dot, or hides it."""
        if at == self.pointer:
            return
        self.pointer = at
        if at and not self.reduced_motion:
            self.trail.append(TrailPoint(*at, monotonic()))
            self._animate()
        self.changed.emit()

    def outline(self, around: Box | None) -> None:
        if around != self.outlined:
            self.outlined = around
            self.changed.emit()

    def spotlight(self, marks: Iterable[int]) -> None:
        """Lights those places that have names, or with none of those the rest."""
        shown = [mark for mark in marks if self.mark(mark)]
        named = [mark for mark in shown if self.scene.places.of(mark).name]
        if (boxes := tuple(map(self.extent, named or shown))) != self.spotlit:
            self.spotlit = boxes
            self.changed.emit()

    def pulse(self, around: Box) -> None:
        self.pulses.append(Pulse(around, monotonic()))
        self._animate()
        self.changed.emit()

    def _animate(self) -> None:
        self.now = monotonic()
        if not self._frames.isActive():
            self._frames.start()

    def _tick(self) -> None:
        self.now = monotonic()
        while self.trail and self.now - self.trail[0].time > TRAIL_SECONDS:
            self.trail.popleft()
        self.pulses = [pulse for pulse in self.pulses if self.now - pulse.time < PULSE_SECONDS]
        if not self.trail and not self.pulses:
            self._frames.stop()
        self.changed.emit()
