"""What every gesture on the map has in common."""

from abc import ABC, abstractmethod

from indelible.ui.canvas.input.gestures import distance
from indelible.ui.canvas.smoothing import Sample
from indelible.ui.canvas.view import View
from indelible.world.stroke import Stroke

# In points: a press that strays no further than this is a click.
CLICK = 5


class Drag(ABC):
    """One gesture, from a press until its release."""

    def __init__(self, start: Sample) -> None:
        self.start = start
        self.has_moved = False

    def move(self, sample: Sample, view: View) -> None:
        self.has_moved = self.has_moved or distance(sample.at, self.start.at) > CLICK
        self._move(sample, view)

    @abstractmethod
    def _move(self, sample: Sample, view: View) -> None: ...

    @abstractmethod
    def finish(self) -> tuple[Stroke, ...]:
        """Returns the ink that it made, if any, or raises a Refusal."""
