"""Boils any number of strokes down to a few hundred places that a name must keep clear of."""

from typing import NamedTuple

import numpy as np

from indelible.world.label import Floats, Places
from indelible.world.stroke import POINT_BYTES, Pen, Stroke, all_points


class Trace(NamedTuple):
    """All that one pen drew in a Mark."""

    pen: Pen
    places: Places
    # How far around each place its path may run.
    slack: float | Floats
    width: float
    length: float
    longest: Stroke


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
        arm = path[1::2] - path[::2]
        reach = np.abs(arm.real) + np.abs(arm.imag)
        return Trace(pen, path[::2], reach, 0, 10 * float(reach.sum()), strokes[0])
    moves = np.zeros_like(path)
    np.subtract(path[1:], path[:-1], out=moves[:-1])
    moves[lifts - 1] = 0
    steps = np.abs(moves)
    lengths = np.add.reduceat(steps, np.cumsum(counts) - counts)
    places, slack = _thinned(path, moves, steps)
    width = max(stroke.width for stroke in strokes)
    return Trace(pen, places, slack, width, float(lengths.sum()), strokes[int(lengths.argmax())])


def _thinned(path: Places, moves: Places, steps: Floats) -> tuple[Places, float]:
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


def path_of(*strokes: Stroke) -> Places:
    points = all_points(strokes)
    path = np.empty(len(points), dtype=np.complex128)
    path.real, path.imag = points[:, 0], points[:, 1]
    return path


def rings_of(stroke: Stroke) -> list[Places]:
    path = path_of(stroke)
    if stroke.pen != "wash":
        return [path]
    return [np.append(ring, ring[0]) for ring in np.split(path, np.cumsum(stroke.rings[:-1], dtype=np.intp))]
