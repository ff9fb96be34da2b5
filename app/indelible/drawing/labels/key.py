"""The numbered key, for the names that a picture has no room for on the map itself."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from indelible.drawing.labels.label import (
    MEASURE,
    Label,
    LabelStyle,
    MeasuredName,
    Measurer,
    Pose,
    boxes_at,
    clashes,
    touching,
)
from indelible.drawing.labels.placer import Placer, level_box
from indelible.drawing.labels.positions import leader, pushed_into
from indelible.drawing.labels.style import LabelRequest
from indelible.worker import checkpoint
from indelible.world.stroke import Box

# In ems: the key's margin, the space between entries, and that after an entry's number.
MARGIN, LEADING, GUTTER = 0.9, 0.2, 0.45
# The most of the picture that the key's entries may cover.
MOST_SHARE = 0.25


class NameKey(NamedTuple):
    """The key's panel, and the labels in it and on the map."""

    box: Box
    entries: list[Label]
    # Each entry's number, in the key and again on the map.
    numerals: list[Label]
    markers: list[Label]


class Slots:
    """A grid of positions for numbers over the whole picture, so that the nearest free one can always be found."""

    def __init__(self, placer: Placer, count: int, size: float) -> None:
        self._placer, frame = placer, placer.frame
        cell = complex(0.5 * len(str(count)) + 0.7, 1.35)
        # Small enough that every Mark could have one, with most of the picture taken.
        largest = sqrt(frame.width * frame.height / (5 * count * cell.real * cell.imag))
        self.size = min(size, largest, frame.width / cell.real / 3, frame.height / cell.imag / 3)
        self._cell = cell * self.size
        across, down = int(frame.width / self._cell.real), int(frame.height / self._cell.imag)
        self._xs = frame.left + (np.arange(across) + 0.5) * self._cell.real
        self._ys = frame.top + (np.arange(down) + 0.5) * self._cell.imag
        self._free = np.ones((down, across), dtype=np.bool_)
        self._seen = 0
        self.assigned: dict[int, complex] = {}

    def assign(self, request: LabelRequest) -> None:
        """Gives a name's number a free slot near its drawing."""
        self._mark_taken()
        wanted, half = request.subject.edges[0] + 0.5j * self._cell.imag, self._cell * 0.499
        x, y = np.searchsorted(self._xs, wanted.real), np.searchsorted(self._ys, wanted.imag)
        for reach in (4, 16, max(self._free.shape)):
            left, top = max(x - reach, 0), max(y - reach, 0)
            rows, columns = np.nonzero(self._free[top : y + reach, left : x + reach])
            if len(rows):
                points = self._xs[columns + left] + 1j * self._ys[rows + top]
                boxes, ink = boxes_at(points, half.real, half.imag), self._placer.ink
                # Close by, it is worth a few steps more to leave a drawing uncovered.
                cost = 2 * ink.share(boxes) + 5 * clashes(boxes, ink.drawing_cores) if reach == 4 else 0
                wanted = points[(np.abs(points - wanted) + cost * self.size).argmin()]
                break
        at = pushed_into(self._placer.frame, np.array([wanted]), half)
        self.assigned[request.mark.id] = complex(at[0])
        self._placer.taken.add(boxes_at(at, half.real, half.imag))

    def _mark_taken(self) -> None:
        """Marks the slots under whatever the placer has added since the last call."""
        boxes, frame = self._placer.taken.boxes, self._placer.frame
        for left, top, right, bottom in boxes[:, self._seen :].T.tolist():
            rows = _cells(top - frame.top, bottom - frame.top, self._cell.imag)
            self._free[rows, _cells(left - frame.left, right - frame.left, self._cell.real)] = False
        self._seen = boxes.shape[1]


def _cells(start: float, end: float, cell: float) -> slice:
    return slice(max(0, int(start / cell)), max(0, ceil(end / cell)))


def reserve(placer: Placer, requests: Sequence[LabelRequest], everyone: Sequence[LabelRequest], size: float) -> Box:
    """Chooses the key's panel: the emptiest box on the picture's edge for these names and those it displaces."""
    frame = placer.frame
    wrappings = _wrappings(requests, placer.measure)
    column = _column(wrappings)
    length = 1.35 * sum(measured.height + LEADING for measured in wrappings) + 2
    size = min(size, sqrt(MOST_SHARE * frame.width * frame.height / (column * length)))
    tallest = max(measured.height for measured in wrappings)
    panels = []
    for columns in range(1, max(2, int(frame.width / size / column) + 1)):
        width = min((columns * column + MARGIN) * size, frame.width)
        height = (length / columns + tallest + 2 * MARGIN) * size
        if height <= frame.height:
            for x, y in ((1, 1), (0, 1), (1, 0), (0, 0), (0.5, 1), (1, 0.5), (0, 0.5), (0.5, 0)):
                left, top = frame.left + x * (frame.width - width), frame.top + y * (frame.height - height)
                panels.append(Box(left, top, left + width, top + height))
    if not panels:
        return frame._replace(left=frame.right - frame.width / 3)
    sites = boxes_at(np.array([complex(*request.subject.box.centre) for request in everyone]), 0, 0)

    def cost_of(panel: Box) -> float:
        share = panel.width * panel.height / (frame.width * frame.height)
        return float(touching(sites, panel).mean() + share * (0.1 + 3 * placer.ink.share(np.array(panel))))

    return min(panels, key=cost_of)


def lay_out(placer: Placer, panel: Box, requests: Sequence[LabelRequest], slots: Slots, size: float) -> NameKey:
    """Lists the names in `panel`, at `size` or as much smaller as they need, and numbers their slots on the map."""
    requests = sorted(requests, key=lambda request: request.mark.id)
    wrappings = _wrappings(requests, placer.measure)
    column, indent = _column(wrappings), _indent(len(requests))
    while not (cells := _flow(wrappings, column, panel.width / size, panel.height / size)):
        size *= 0.96
    width = (cells[-1].real + column) * size
    height = (max(cell.imag + measured.height for cell, measured in zip(cells, wrappings, strict=True)) + MARGIN) * size
    # What it does not need of the panel, it gives back on the side of the map.
    x, y = placer.frame.centre
    left = panel.right - width if panel.centre[0] > x else panel.left
    top = panel.bottom - height if panel.centre[1] > y else panel.top
    key = NameKey(Box(left, top, left + width, top + height), [], [], [])
    for number, (request, measured, cell) in enumerate(zip(requests, wrappings, cells, strict=True), 1):
        corner = complex(left, top) + (cell + indent) * size
        at = corner + complex(measured.width, measured.height) / 2 * size
        key.entries.append(_label(request, request.mark.name, measured, size, at, number))
        figures = placer.measure(str(number), "roman", MEASURE)
        drop = measured.lines[0].baseline - figures.lines[0].baseline + figures.height / 2
        at = corner + complex(-GUTTER - figures.width / 2, drop) * size
        key.numerals.append(_label(request, str(number), figures, size, at, number))
        marker = _label(request, str(number), figures, slots.size, slots.assigned[request.mark.id], number)
        start, end = leader(request.subject, marker.box)
        key.markers.append(replace(marker, leader=(start, end)) if abs(end - start) > slots.size else marker)
        checkpoint()
    return key


def _label(request: LabelRequest, text: str, measured: MeasuredName, size: float, at: complex, number: int) -> Label:
    style, pose = LabelStyle(measured.face, "ink", size, size, request.style.opacity, request.style.receded), Pose(at)
    return Label(request.mark.id, text, style, measured, size, pose, level_box(pose, measured, size), number=number)


def _wrappings(requests: Sequence[LabelRequest], measure: Measurer) -> list[MeasuredName]:
    return [
        measure(request.mark.name, "italic" if request.style.receded else "roman", 1.6 * MEASURE)
        for request in requests
    ]


def _indent(count: int) -> float:
    return 0.5 * len(str(count)) + GUTTER


def _column(wrappings: Sequence[MeasuredName]) -> float:
    return _indent(len(wrappings)) + max(measured.width for measured in wrappings) + MARGIN


def _flow(wrappings: Sequence[MeasuredName], column: float, width: float, height: float) -> list[complex]:
    """Each entry's top left corner, in ems, down one column after another. Empty if they do not all fit."""
    cells, x, y = [], MARGIN, MARGIN
    for measured in wrappings:
        if y + measured.height + MARGIN > height:
            x, y = x + column, MARGIN
        if x + column > width + 1e-6 or y + measured.height + MARGIN > height:
            return []
        cells.append(complex(x, y))
        y += measured.height + LEADING
    return cells
