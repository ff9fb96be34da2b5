"""What a name must keep clear of: ink where it can, and other names always."""

from collections.abc import Generator, Iterator, Sequence
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from indelible.drawing.labels.label import Boxes, Flags, Floats, boxes_at, centres, clashes, touching
from indelible.drawing.labels.subject import Subject
from indelible.world.stroke import Box

CELLS = 50_000
# How much it matters to cover trees, against a line's 1.
FAINT = 0.25
BATCH = 15_000
# A drawing no larger than this is one thing, and a name that stands by it is taken for its own.
THING = 330.0


class InkMap:
    """A coarse picture of all the ink, summed so that the share of any box that is inked costs four look-ups."""

    def __init__(self, frame: Box) -> None:
        self.frame = frame
        self._cell = max(sqrt(frame.width * frame.height / CELLS), max(frame.width, frame.height) / 2000, 1e-6)
        across, down = ceil(frame.width / self._cell) + 1, ceil(frame.height / self._cell) + 1
        self._origin = np.array([frame.left, frame.top] * 2)[:, None]
        self._last = np.array([across, down] * 2)[:, None]
        self._sums = np.zeros((down + 1, across + 1), dtype=np.float32)
        # The middles of the small drawings, which a name could hide altogether.
        self.hearts: Boxes = np.empty((4, 0))
        # The middles of the woods.
        self.woods: Boxes = np.empty((4, 0))
        self._things: Boxes = np.empty((4, 0))

    def absorb(self, subjects: Sequence[Subject]) -> Iterator[None]:
        heavy = yield from self._covered([subject.heavy for subject in subjects])
        faint = yield from self._covered([subject.faint for subject in subjects])
        weights = np.maximum(heavy, faint * np.float32(FAINT))
        sites = np.array([subject.box for subject in subjects if subject.kind == "site"]).reshape(-1, 4).T
        self.hearts = boxes_at(centres(sites), 0.3 * (sites[2] - sites[0]), 0.3 * (sites[3] - sites[1]))
        woods = np.concatenate([np.empty((4, 0)), *(subject.woods for subject in subjects)], axis=1)
        self.woods = boxes_at(centres(woods), 0.35 * (woods[2] - woods[0]), 0.35 * (woods[3] - woods[1]))
        things = [subject.box for subject in subjects if max(subject.box.width, subject.box.height) <= THING]
        self._things = np.array(things).reshape(-1, 4).T
        self._sums[1:, 1:] = weights[:-1, :-1].cumsum(axis=0).cumsum(axis=1)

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

    def _covered(self, parts: list[Boxes]) -> Generator[None, None, Flags]:
        # Each box is marked at its corners alone; running sums then fill it in.
        corners = np.zeros(self._sums.size, dtype=np.int32)
        stride = self._sums.shape[1]
        for batch in _batches(parts):
            left, top, right, bottom = self._cells(batch)
            for row, column, sign in ((top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1)):
                np.add.at(corners, row * stride + column, np.int32(sign))
            yield
        return corners.reshape(self._sums.shape).cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32) > 0


def _batches(parts: list[Boxes]) -> Iterator[Boxes]:
    start = count = 0
    for end, part in enumerate(parts, 1):
        count += part.shape[1]
        if count > BATCH or end == len(parts):
            yield np.concatenate(parts[start:end], axis=1)
            start, count = end, 0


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

    def blocks(self, chains: Boxes) -> Flags:
        """For each chain of boxes, whether any link of it is on taken ground."""
        return np.asarray(clashes(chains, self.boxes).any(axis=-1))
