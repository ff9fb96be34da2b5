"""What a name must keep clear of: ink where it can, and other names always."""

from copy import copy
from math import ceil, sqrt

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from indelible.drawing.catalogue import FILLING
from indelible.drawing.geometry.lines import Flags, Floats, Points
from indelible.drawing.labels.label import Boxes, box_around, boxes_at, centres, clashes, touching
from indelible.drawing.labels.subject import Subject
from indelible.world.stroke import Box

CELLS = 50_000
# How much it matters to cover trees, against a line's 1.
FAINT = 0.25
# A drawing no larger than this is one thing, and a name that stands by it is taken for its own.
SMALL_DRAWING = 330.0
# Of one Mark's stamps, so many count as small drawings of their own.
MOST_STAMP_CORES = 12
# A ring of wall or fence no larger than this is one town or pen, and a name in it is taken for its own.
SMALL_ENCLOSURE = 600.0
_SIGNS = np.array([1, -1, -1, 1])[:, None]


class InkMap:
    """A coarse summed-area table of all the ink, which gives the inked share of any box in four look-ups."""

    def __init__(self, frame: Box, water: "BaseGeometry | None" = None) -> None:
        self.frame, self.water = frame, water
        self._cell = max(sqrt(frame.width * frame.height / CELLS), max(frame.width, frame.height) / 2000, 1e-6)
        across, down = ceil(frame.width / self._cell) + 1, ceil(frame.height / self._cell) + 1
        self._shift = 0.5 - np.array([frame.left, frame.top] * 2)[:, None] / self._cell
        self._last = np.array([across, down] * 2, dtype=np.float64)[:, None]
        self._sums = np.zeros((down + 1, across + 1), dtype=np.float32)
        self._weights = np.zeros((down, across), dtype=np.float32)
        # The middles of the small drawings, which a name could hide altogether.
        self.drawing_cores: Boxes = np.empty((4, 0))
        # The middles of the woods, marshes and other areas of scenery.
        self.woods: Boxes = np.empty((4, 0))
        # The insides of small walled towns and pens.
        self.enclosures: tuple[Box, ...] = ()
        self._small_drawings: Boxes = np.empty((4, 0))

    def copy(self) -> "InkMap":
        other = copy(self)
        other._sums, other._weights = self._sums.copy(), self._weights.copy()
        return other

    def add(self, subject: Subject) -> bool:
        """Adds a drawing, and returns whether any cell has more ink than it had."""
        gained = self._cover(subject.faint, subject.heavy)
        box = np.array(subject.box)[:, None]
        span = max(subject.box.width, subject.box.height)
        if (small := pictures_in(subject)).size:
            self.drawing_cores = np.concatenate([self.drawing_cores, _shrunk(small, 0.6)], axis=1)
        if subject.woods.size:
            self.woods = np.concatenate([self.woods, _shrunk(subject.woods, 0.7)], axis=1)
        elif subject.kind == "region" and subject.pen in FILLING:
            self.woods = np.concatenate([self.woods, _shrunk(box, 0.7)], axis=1)
        if subject.kind == "region" and subject.pen in ("wall", "fence") and span <= SMALL_ENCLOSURE:
            self.enclosures += (box_around(_shrunk(box, 0.8)),)
        if subject.kind != "spot":
            near = box if span <= SMALL_DRAWING else subject.stamps[:, :MOST_STAMP_CORES]
            self._small_drawings = np.concatenate([self._small_drawings, near], axis=1)
        return gained

    def afloat(self, at: Points) -> Flags:
        """For each point, whether it is on water."""
        if self.water is None:
            return np.zeros(at.shape, dtype=np.bool_)
        return np.asarray(shapely.contains_xy(self.water, at.real, at.imag))

    def neighbours(self, subject: Subject, reach: float) -> Boxes:
        """The small drawings' boxes, grown by `reach`, leaving out `subject` and any that overlap it."""
        box = subject.box
        others = self._small_drawings[:, ~touching(self._small_drawings, box.grown(-0.3 * min(box.width, box.height)))]
        if subject.stamps.shape[1] > 1 and others.size:
            others = others[:, ~clashes(others, _shrunk(subject.stamps[:, :MOST_STAMP_CORES], 0.1))]
        return np.asarray(others + reach * np.array([-1, -1, 1, 1])[:, None])

    def share(self, boxes: Boxes) -> Floats:
        """The share of each box that is inked."""
        inked, count = self._inked(self._cells(boxes.reshape(4, -1)))
        return np.asarray(inked / np.maximum(count, 1)).reshape(boxes.shape[1:])

    def _inked(self, cells: NDArray[np.intp]) -> tuple[NDArray[np.float32], NDArray[np.intp]]:
        """The ink in each box of cells, and how many cells it has."""
        corners = self._sums.take(cells[1::2, None] * self._sums.shape[1] + cells[::2])
        sides, size = corners[1] - corners[0], cells[2:] - cells[:2]
        return sides[1] - sides[0], size[0] * size[1]

    def _cells(self, boxes: Boxes) -> NDArray[np.intp]:
        cells = boxes * (1 / self._cell)
        cells += self._shift
        return np.minimum(np.maximum(cells, 0, out=cells), self._last, out=cells).astype(np.intp)

    def _cover(self, faint: Boxes, heavy: Boxes) -> bool:
        """Raises the cells in these boxes to their weights, and brings the sums up to date."""
        cells = self._cells(np.concatenate([faint, heavy], axis=1))
        ink, count = self._inked(cells)
        # On a full map most ink falls on ink.
        (fresh,) = (ink < count).nonzero()
        if not len(fresh):
            return False
        cells = cells.take(fresh, axis=1)
        (left, top), (right, bottom) = cells[:2].min(axis=1).tolist(), cells[2:].max(axis=1).tolist()
        down, across = bottom - top + 1, right - left + 1
        # Each box is marked at its corners alone, and running sums fill it in. A heavy one outweighs all the faint.
        corners, outweighs = np.zeros(down * across, dtype=np.int64), faint.shape[1] + 1
        marks = (cells[1::2, None] - top) * across + (cells[::2] - left)
        np.add.at(corners, marks.ravel(), (_SIGNS * np.where(fresh < faint.shape[1], 1, outweighs)).ravel())
        # The marks in each row sum to nothing, so one run through all the rows serves.
        depth = corners.cumsum(out=corners).reshape(down, across).cumsum(axis=0)[:-1, :-1]
        weights = self._weights[top:bottom, left:right]
        gain = np.maximum(np.maximum((depth > 0) * np.float32(FAINT), depth >= outweighs) - weights, 0)
        if not gain.any():
            return False
        weights += gain
        sums = gain.cumsum(axis=0).cumsum(axis=1)
        self._sums[top + 1 : bottom + 1, left + 1 : right + 1] += sums
        self._sums[bottom + 1 :, left + 1 : right + 1] += sums[-1]
        self._sums[top + 1 : bottom + 1, right + 1 :] += sums[:, -1:]
        self._sums[bottom + 1 :, right + 1 :] += sums[-1, -1]
        return True


def pictures_in(subject: Subject) -> Boxes:
    """The boxes of the small pictures in a drawing: itself if it is a stamp or a doodle, or else its stamps."""
    box = subject.box
    is_doodle = subject.kind == "place" and subject.heavy.size and max(box.width, box.height) <= SMALL_DRAWING
    return np.array(box)[:, None] if subject.kind == "site" or is_doodle else subject.stamps[:, :MOST_STAMP_CORES]


def _shrunk(boxes: Boxes, share: float) -> Boxes:
    return boxes_at(centres(boxes), share / 2 * (boxes[2] - boxes[0]), share / 2 * (boxes[3] - boxes[1]))


class Occupied:
    """The boxes that names, leaders and dice already cover."""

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
        """Removes the boxes of one earlier `add`."""
        first = int((self.boxes == boxes[:, :1]).all(axis=0).argmax())
        self._store = np.delete(self._store, slice(first, first + boxes.shape[1]), axis=1)
        self._count -= boxes.shape[1]

    def without(self, some: "Occupied") -> "Occupied":
        """A copy that lacks some of its boxes."""
        other = Occupied()
        other.add(self.boxes[:, ~(self.boxes[..., None] == some.boxes[:, None]).all(axis=0).any(axis=1)])
        return other

    def copy(self) -> "Occupied":
        other = Occupied()
        other.add(self.boxes)
        return other

    def blocks(self, footprints: Boxes) -> Flags:
        """For each footprint, whether any of its boxes overlaps an occupied one."""
        return np.asarray(clashes(footprints, self.boxes).any(axis=-1))
