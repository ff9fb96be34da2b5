"""What a name must keep clear of: ink where it can, and other names always."""

from collections.abc import Generator, Iterator, Sequence
from math import ceil, sqrt

import numpy as np

from indelible.world.label import Boxes, Floats, clashes
from indelible.world.label_subject import Subject
from indelible.world.stroke import Box

CELLS = 60_000
FAINT = 0.15
BATCH = 15_000


class InkMap:
    """A coarse picture of all the ink, summed so that the share of any box that is inked costs four look-ups."""

    def __init__(self, frame: Box) -> None:
        self.frame = frame
        self._cell = max(sqrt(frame.width * frame.height / CELLS), max(frame.width, frame.height) / 2000, 1e-6)
        across, down = ceil(frame.width / self._cell) + 1, ceil(frame.height / self._cell) + 1
        self._origin = np.array([frame.left, frame.top] * 2)[:, None]
        self._last = np.array([across, down] * 2)[:, None]
        self._sums = np.zeros((down + 1, across + 1), dtype=np.float32)

    def absorb(self, subjects: Sequence[Subject]) -> Iterator[None]:
        heavy = yield from self._covered([subject.heavy for subject in subjects])
        faint = yield from self._covered([subject.faint for subject in subjects])
        self._sums[1:, 1:] = np.maximum(heavy, FAINT * faint)[:-1, :-1].cumsum(axis=0).cumsum(axis=1)

    def share(self, boxes: Boxes) -> Floats:
        left, top, right, bottom = self._cells(boxes.reshape(4, -1))
        sums = self._sums
        inked = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        return np.asarray(inked / np.maximum((right - left) * (bottom - top), 1)).reshape(boxes.shape[1:])

    def _cells(self, boxes: Boxes) -> np.typing.NDArray[np.intp]:
        cells = ((boxes - self._origin) / self._cell + 0.5).astype(np.intp)
        return np.asarray(np.minimum(np.maximum(cells, 0), self._last))

    def _covered(self, parts: list[Boxes]) -> Generator[None, None, np.typing.NDArray[np.bool_]]:
        # Each box is marked at its corners alone; running sums then fill it in.
        corners = np.zeros(self._sums.size, dtype=np.intp)
        stride = self._sums.shape[1]
        for batch in _batches(parts):
            left, top, right, bottom = self._cells(batch)
            for row, column, sign in ((top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1)):
                np.add.at(corners, row * stride + column, sign)
            yield
        return corners.reshape(self._sums.shape).cumsum(axis=0).cumsum(axis=1) > 0


def _batches(parts: list[Boxes]) -> Iterator[Boxes]:
    start = count = 0
    for end, part in enumerate(parts, 1):
        count += part.shape[1]
        if count > BATCH or end == len(parts):
            yield np.concatenate(parts[start:end], axis=1)
            start, count = end, 0


class Taken:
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

    def blocks(self, chains: Boxes) -> np.typing.NDArray[np.bool_]:
        """For each chain of boxes, whether any link of it is on taken ground."""
        return np.asarray(clashes(chains, self.boxes).any(axis=-1))
