"""Where the Marks of a scene lie, judged by their strokes alone."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from indelible.drawing.geometry.lines import Floats, around, touching
from indelible.drawing.pens.extents import extents
from indelible.render.brush import meet
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Stroke

# Half the side of the box around a named bare spot.
_SPOT = 40


class StrokeIndex:
    """Some strokes and their boxes, which are measured when first needed."""

    def __init__(self, strokes: tuple[Stroke, ...]) -> None:
        self.strokes = strokes

    @cached_property
    def boxes(self) -> Floats:
        return extents(self.strokes) if self.strokes else np.empty((0, 4))

    @cached_property
    def box(self) -> Box:
        return around(self.boxes) if self.strokes else Box(0, 0, 0, 0)

    def within(self, area: Box) -> list[Stroke]:
        """The strokes whose boxes meet `area`."""
        if not meet(self.box, area):
            return []
        return [self.strokes[row] for row in touching(self.boxes, area).tolist()]


class SceneIndex:
    """A `StrokeIndex` for each Mark of a scene. Making one is cheap, and it keeps what `previous` has measured."""

    def __init__(self, scene: Scene, previous: "SceneIndex | None" = None) -> None:
        self.scene = scene
        # By the identity of a Mark's strokes. Each index holds its strokes, so no identity is ever reused.
        known = previous._indexes if previous else {}
        self._indexes: dict[int, StrokeIndex] = {
            id(mark.strokes): known.get(id(mark.strokes)) or StrokeIndex(mark.strokes) for mark in scene.marks
        }

    def strokes_of(self, mark: Mark) -> StrokeIndex:
        return self._indexes.get(id(mark.strokes)) or StrokeIndex(mark.strokes)

    def extent(self, mark: Mark) -> Box:
        """A box round a Mark's own ink. A change that has none has its place's."""
        if mark.fog:
            return Box(*mark.fog).grown(4)
        if mark.spot and not mark.strokes:
            return Box(*mark.spot, *mark.spot).grown(_SPOT)
        if not mark.strokes and mark.id in self.scene.places and (shown := self.scene.places.of(mark.id).present):
            return self.extent_of_all(shown)
        return self.strokes_of(mark).box

    def extent_of_all(self, marks: Iterable[Mark]) -> Box:
        return around(np.array([self.extent(mark) for mark in marks]))
