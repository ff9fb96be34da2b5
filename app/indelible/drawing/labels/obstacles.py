"""What a name must keep clear of: ink where it can, and other names always."""

from collections.abc import Iterator
from copy import copy
from math import ceil, sqrt
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from indelible.drawing.labels.label import Boxes, Flags, Floats, Points, boxes_at, centres, clashes, touching
from indelible.drawing.labels.subject import FILLING, Subject
from indelible.world.stroke import Box

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

CELLS = 50_000
# How much it matters to cover trees, against a line's 1.
FAINT = 0.25
# A drawing no larger than this is one thing, and a name that stands by it is taken for its own.
THING = 330.0


class InkMap:
    """A coarse picture of all the ink, summed so that the share of any box that is inked costs four look-ups."""

    def __init__(self, frame: Box, water: "BaseGeometry | None" = None) -> None:
        self.frame, self.water = frame, water
        self._cell = max(sqrt(frame.width * frame.height / CELLS), max(frame.width, frame.height) / 2000, 1e-6)
        across, down = ceil(frame.width / self._cell) + 1, ceil(frame.height / self._cell) + 1
        self._origin = np.array([frame.left, frame.top] * 2)[:, None]
        self._last = np.array([across, down] * 2)[:, None]
        self._sums = np.zeros((down + 1, across + 1), dtype=np.float32)
        self._weights = np.zeros((down, across), dtype=np.float32)
        # The middles of the small drawings, which a name could hide altogether.
        self.hearts: Boxes = np.empty((4, 0))
        # The middles of the woods, marshes and other areas of scenery.
        self.woods: Boxes = np.empty((4, 0))
        self._things: Boxes = np.empty((4, 0))

    def copy(self) -> "InkMap":
        other = copy(self)
        other._sums, other._weights = self._sums.copy(), self._weights.copy()
        return other

    def add(self, subject: Subject) -> Iterator[None]:
        for boxes, weight in ((subject.faint, FAINT), (subject.heavy, 1.0)):
            if boxes.size:
                self._cover(self._cells(boxes), weight)
                yield
        box = np.array(subject.box)[:, None]
        if subject.kind == "site":
            self.hearts = np.concatenate([self.hearts, _shrunk(box, 0.6)], axis=1)
        if subject.woods.size:
            self.woods = np.concatenate([self.woods, _shrunk(subject.woods, 0.7)], axis=1)
        elif subject.kind == "region" and subject.pen in FILLING:
            self.woods = np.concatenate([self.woods, _shrunk(box, 0.7)], axis=1)
        if subject.kind != "spot" and max(subject.box.width, subject.box.height) <= THING:
            self._things = np.concatenate([self._things, box], axis=1)

    def afloat(self, at: Points) -> Flags:
        if self.water is None:
            return np.zeros(at.shape, dtype=np.bool_)
        # Imported here because a map of plain lines needs no shapely.
        import shapely

        return np.asarray(shapely.contains_xy(self.water, at.real, at.imag))

    def neighbours(self, subject: Subject, reach: float) -> Boxes:
        """The ground within `reach` of each small drawing, but for `subject` and any that shares its place."""
        box = subject.box
        others = self._things[:, ~touching(self._things, box.grown(-0.3 * min(box.width, box.height)))]
        return np.asarray(others + reach * np.array([-1, -1, 1, 1])[:, None])

    def share(self, boxes: Boxes) -> Floats:
        cells = self._cells(boxes.reshape(4, -1))
        (first, second), (third, fourth) = self._sums[cells[1::2, None], cells[::2]]
        across, down = cells[2:] - cells[:2]
        return np.asarray((first - second - third + fourth) / np.maximum(across * down, 1)).reshape(boxes.shape[1:])

    def _cells(self, boxes: Boxes) -> NDArray[np.intp]:
        cells = ((boxes - self._origin) / self._cell + 0.5).astype(np.intp)
        return np.asarray(np.minimum(np.maximum(cells, 0), self._last))

    def _cover(self, cells: NDArray[np.intp], weight: float) -> None:
        """Raises the cells in these boxes to `weight`, and brings the sums up to date."""
        left, top = map(int, cells[:2].min(axis=1))
        right, bottom = map(int, cells[2:].max(axis=1))
        if left >= right or top >= bottom:
            return
        # Each box is marked at its corners alone; running sums then fill it in.
        corners = np.zeros((bottom - top + 1, right - left + 1), dtype=np.int32)
        for row, column, sign in ((1, 0, 1), (1, 2, -1), (3, 0, -1), (3, 2, 1)):
            np.add.at(corners, (cells[row] - top, cells[column] - left), np.int32(sign))
        inked = corners.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)[:-1, :-1] > 0
        weights = self._weights[top:bottom, left:right]
        gain = np.maximum(inked * np.float32(weight) - weights, 0)
        weights += gain
        sums = gain.cumsum(axis=0).cumsum(axis=1)
        self._sums[top + 1 : bottom + 1, left + 1 : right + 1] += sums
        self._sums[bottom + 1 :, left + 1 : right + 1] += sums[-1]
        self._sums[top + 1 : bottom + 1, right + 1 :] += sums[:, -1:]
        self._sums[bottom + 1 :, right + 1 :] += sums[-1, -1]


def _shrunk(boxes: Boxes, share: float) -> Boxes:
    return boxes_at(centres(boxes), share / 2 * (boxes[2] - boxes[0]), share / 2 * (boxes[3] - boxes[1]))


class Occupied:
    """The ground that names, leaders and dice already hold."""

    def __init__(self) -> None:
        self._store: Boxes = np.empty((4, 256))
        self._count = 0

    @property
    def boxes(self) -> Boxes:
        return self._store[:, : self._count]

    def add(self, boxes: Boxes) -> None:
        end = self._count + boxes.shape[1]
        if end > self._store.shape[1]:
            self._store = np.concatenate([self.boxes, np.empty((4, end))], axis=1)
        self._store[:, self._count : end] = boxes
        self._count = end

    def remove(self, boxes: Boxes) -> None:
        """Frees the ground that one `add` took."""
        first = int((self.boxes == boxes[:, :1]).all(axis=0).argmax())
        self._store = np.delete(self._store, slice(first, first + boxes.shape[1]), axis=1)
        self._count -= boxes.shape[1]

    def copy(self) -> "Occupied":
        other = Occupied()
        other.add(self.boxes)
        return other

    def blocks(self, chains: Boxes) -> Flags:
        """For each chain of boxes, whether any link of it is on taken ground."""
        return np.asarray(clashes(chains, self.boxes).any(axis=-1))
