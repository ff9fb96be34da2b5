"""Reduces any number of strokes to a few hundred points that a name must keep clear of."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from indelible.drawing.geometry.lines import split_rings
from indelible.drawing.labels.label import Boxes, Floats, Points, boxes_at, centres
from indelible.world.stroke import POINT_BYTES, Pen, Stroke, all_points


class Trace(NamedTuple):
    """All that one pen drew in a Mark."""

    pen: Pen
    places: Points
    # How far across and down from each place its path may run.
    slack: tuple[float, float] | tuple[Floats, Floats]
    width: float
    length: float
    longest: Stroke

    def boxes(self, widths: float) -> Boxes:
        """Around its places, for ink that spreads so many widths from the path."""
        across, down = self.slack
        return boxes_at(self.places, across + widths * self.width, down + widths * self.width)


def traced(pen: Pen, strokes: list[Stroke]) -> Trace:
    if pen == "wash":
        rings = [rings_of(stroke) for stroke in strokes]
        path = np.concatenate([ring for own in rings for ring in own])
        counts = [sum(map(len, own)) for own in rings]
        lifts = np.cumsum([len(ring) for own in rings for ring in own])
    else:
        path = path_of(*strokes)
        counts = [len(stroke.packed) // POINT_BYTES for stroke in strokes]
        lifts = np.cumsum(counts)
    if pen == "stamp":
        boxes = stamp_boxes(strokes)
        half = (boxes[2:] - boxes[:2]) / 2
        return Trace(pen, centres(boxes), (half[0], half[1]), strokes[0].width, 5 * float(half.sum()), strokes[0])
    moves = np.zeros_like(path)
    np.subtract(path[1:], path[:-1], out=moves[:-1])
    moves[lifts - 1] = 0
    steps = np.abs(moves)
    lengths = np.add.reduceat(steps, np.cumsum(counts) - counts)
    places, slack = _thinned(path, moves, steps)
    width = max(stroke.width for stroke in strokes)
    return Trace(pen, places, (slack, slack), width, float(lengths.sum()), strokes[int(lengths.argmax())])


def stamp_boxes(strokes: list[Stroke]) -> Boxes:
    """Around each stamp's own lines, since few fill their square."""
    path = path_of(*strokes)
    corners = path[::2, None] + (path[1::2] - path[::2])[:, None] * [_corners(stroke.stamp) for stroke in strokes]
    x, y = corners.real, corners.imag
    return np.array([x.min(axis=1), y.min(axis=1), x.max(axis=1), y.max(axis=1)])


@lru_cache(maxsize=256)
def _corners(name: str) -> Points:
    # Imported here because a map of plain lines needs no stamps.
    from indelible.drawing.stamps import find_stamp

    stamp = find_stamp(name)
    points = np.concatenate([line.points for line in stamp.lines]) if stamp else np.array([(-1, -1), (1, 1)])
    across, down = np.array([points.min(axis=0), points.max(axis=0)]).T
    return np.asarray((across + 1j * down[:, None]).ravel(), np.complex128)


def _thinned(path: Points, moves: Points, steps: Floats) -> tuple[Points, float]:
    """The middles of the cells that a path runs through, on a grid as fine as its amount of ink allows."""
    left, top = path.real.min(), path.imag.min()
    width, height = path.real.max() - left, path.imag.max() - top
    span = max(width, height)
    cell = float(max(4, span / 400, min(steps.sum() / 300, span / 24, max(32, span / 120))))
    long = np.flatnonzero(steps > cell)
    if len(long):
        extra = (steps[long] / cell).astype(np.intp)
        source = long.repeat(extra)
        nth = np.arange(1, len(source) + 1) - (extra.cumsum() - extra).repeat(extra)
        path = np.concatenate([path, path[source] + moves[source] * (nth / (extra + 1).repeat(extra))])
    across = int(width / cell) + 2
    inked = np.zeros(across * (int(height / cell) + 2), dtype=np.bool_)
    inked[((path.imag - top) / cell).astype(np.intp) * across + ((path.real - left) / cell).astype(np.intp)] = True
    rows, columns = np.divmod(np.flatnonzero(inked), across)
    return (columns + 1j * rows) * cell + complex(left + cell / 2, top + cell / 2), cell


def path_of(*strokes: Stroke) -> Points:
    points = all_points(strokes)
    path = np.empty(len(points), dtype=np.complex128)
    path.real, path.imag = points[:, 0], points[:, 1]
    return path


def rings_of(stroke: Stroke) -> list[Points]:
    path = path_of(stroke)
    if stroke.pen != "wash":
        return [path]
    return [np.append(ring, ring[0]) for ring in split_rings(path, stroke.rings)]
