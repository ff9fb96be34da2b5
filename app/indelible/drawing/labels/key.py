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
    Pose,
    Setter,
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
    box: Box
    entries: list[Label]
    # Each entry's number, in the key and again on the map.
    numerals: list[Label]
    markers: list[Label]


class Slots:
    """A lattice of places for numbers over the whole picture, so that the nearest free one can always be found."""

    def __init__(self, placer: Placer, count: int, size: float) -> None:
        self._placer, frame = placer, placer.frame
        cell = complex(0.5 * len(str(count)) + 0.7, 1.35)
        # Small enough that every Mark could have one, with most of the picture taken.
        roomy = sqrt(frame.width * frame.height / (5 * count * cell.real * cell.imag))
        self.size = min(size, roomy, frame.width / cell.real / 3, frame.height / cell.imag / 3)
        self._cell = cell * self.size
        across, down = int(frame.width / self._cell.real), int(frame.height / self._cell.imag)
        self._xs = frame.left + (np.arange(across) + 0.5) * self._cell.real
        self._ys = frame.top + (np.arange(down) + 0.5) * self._cell.imag
        self._free = np.ones((down, across), dtype=np.bool_)
        self._seen = 0
        self.given: dict[int, complex] = {}

    def give(self, request: LabelRequest) -> None:
        self._catch_up()
        wanted, half = request.subject.edges[0] + 0.5j * self._cell.imag, self._cell * 0.499
        x, y = np.searchsorted(self._xs, wanted.real), np.searchsorted(self._ys, wanted.imag)
        for reach in (4, 16, max(self._free.shape)):
            left, top = max(x - reach, 0), max(y - reach, 0)
            rows, columns = np.nonzero(self._free[top : y + reach, left : x + reach])
            if len(rows):
                places = self._xs[columns + left] + 1j * self._ys[rows + top]
                boxes, ink = boxes_at(places, half.real, half.imag), self._placer.ink
                # Close by, it is worth a few steps more to leave a drawing uncovered.
                harm = 2 * ink.share(boxes) + 5 * clashes(boxes, ink.hearts) if reach == 4 else 0
                wanted = places[(np.abs(places - wanted) + harm * self.size).argmin()]
                break
        at = pushed_into(self._placer.frame, np.array([wanted]), half)
        self.given[request.mark.id] = complex(at[0])
        self._placer.taken.add(boxes_at(at, half.real, half.imag))

    def _catch_up(self) -> None:
        boxes, frame = self._placer.taken.boxes, self._placer.frame
        for left, top, right, bottom in boxes[:, self._seen :].T.tolist():
            rows = _cells(top - frame.top, bottom - frame.top, self._cell.imag)
            self._free[rows, _cells(left - frame.left, right - frame.left, self._cell.real)] = False
        self._seen = boxes.shape[1]


def _cells(start: float, end: float, cell: float) -> slice:
    return slice(max(0, int(start / cell)), max(0, ceil(end / cell)))


def reserve(placer: Placer, requests: Sequence[LabelRequest], everyone: Sequence[LabelRequest], size: float) -> Box:
    """The emptiest stretch of the picture's edge that would hold these names, and some more that it will displace."""
    frame = placer.frame
    settings = _settings(requests, placer.setter)
    column = _column(settings)
    length = 1.35 * sum(setting.height + LEADING for setting in settings) + 2
    size = min(size, sqrt(MOST_SHARE * frame.width * frame.height / (column * length)))
    tallest = max(setting.height for setting in settings)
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

    def loss(panel: Box) -> float:
        share = panel.width * panel.height / (frame.width * frame.height)
        return float(touching(sites, panel).mean() + share * (0.1 + 3 * placer.ink.share(np.array(panel))))

    return min(panels, key=loss)


def lay_out(placer: Placer, panel: Box, requests: Sequence[LabelRequest], slots: Slots, size: float) -> NameKey:
    """Lists the names in `panel`, at `size` or as much smaller as they need, and numbers their slots on the map."""
    requests = sorted(requests, key=lambda request: request.mark.id)
    settings = _settings(requests, placer.setter)
    column, indent = _column(settings), _indent(len(requests))
    while not (cells := _flow(settings, column, panel.width / size, panel.height / size)):
        size *= 0.96
    width = (cells[-1].real + column) * size
    height = (max(cell.imag + setting.height for cell, setting in zip(cells, settings, strict=True)) + MARGIN) * size
    # What it does not need of the panel, it gives back on the side of the map.
    x, y = placer.frame.centre
    left = panel.right - width if panel.centre[0] > x else panel.left
    top = panel.bottom - height if panel.centre[1] > y else panel.top
    key = NameKey(Box(left, top, left + width, top + height), [], [], [])
    for number, (request, setting, cell) in enumerate(zip(requests, settings, cells, strict=True), 1):
        corner = complex(left, top) + (cell + indent) * size
        at = corner + complex(setting.width, setting.height) / 2 * size
        key.entries.append(_label(request, request.mark.name, setting, size, at, number))
        figures = placer.setter(str(number), "roman", MEASURE)
        drop = setting.lines[0].baseline - figures.lines[0].baseline + figures.height / 2
        at = corner + complex(-GUTTER - figures.width / 2, drop) * size
        key.numerals.append(_label(request, str(number), figures, size, at, number))
        marker = _label(request, str(number), figures, slots.size, slots.given[request.mark.id], number)
        start, end = leader(request.subject, marker.box)
        key.markers.append(replace(marker, leader=(start, end)) if abs(end - start) > slots.size else marker)
        checkpoint()
    return key


def _label(request: LabelRequest, text: str, setting: MeasuredName, size: float, at: complex, number: int) -> Label:
    style, pose = LabelStyle(setting.face, "ink", size, size, request.style.opacity, request.style.receded), Pose(at)
    return Label(request.mark.id, text, style, setting, size, pose, level_box(pose, setting, size), number=number)


def _settings(requests: Sequence[LabelRequest], setter: Setter) -> list[MeasuredName]:
    return [
        setter(request.mark.name, "italic" if request.style.receded else "roman", 1.6 * MEASURE) for request in requests
    ]


def _indent(count: int) -> float:
    return 0.5 * len(str(count)) + GUTTER


def _column(settings: Sequence[MeasuredName]) -> float:
    return _indent(len(settings)) + max(setting.width for setting in settings) + MARGIN


def _flow(settings: Sequence[MeasuredName], column: float, width: float, height: float) -> list[complex]:
    """Each entry's top left corner, in ems, down one column after another. Empty if they do not all fit."""
    cells, x, y = [], MARGIN, MARGIN
    for setting in settings:
        if y + setting.height + MARGIN > height:
            x, y = x + column, MARGIN
        if x + column > width + 1e-6 or y + setting.height + MARGIN > height:
            return []
        cells.append(complex(x, y))
        y += setting.height + LEADING
    return cells
