"""Reduces any number of strokes to a few hundred points that a name must keep clear of."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from indelible.drawing.geometry.lines import (
    Flags,
    Floats,
    Ints,
    Points,
    boxes,
    firsts_of,
    index_in_line,
    split_rings,
    to_points,
)
from indelible.drawing.labels.label import Boxes, centres
from indelible.drawing.stamps import find_stamp
from indelible.world.stroke import POINT_BYTES, Pen, Stroke, all_points

LATTICE = 15
_STEPS = np.arange(LATTICE) + 0.5


class Trace(NamedTuple):
    """All that one pen drew in a Mark."""

    pen: Pen
    points: Points
    # How far across (real) and down (imaginary) from each point its path may run.
    slack: Points
    width: float
    length: float
    longest: Stroke


def traces_of(by_pen: dict[Pen, list[Stroke]]) -> list[Trace]:
    drawn = [strokes for pen, strokes in by_pen.items() if pen != "stamp"]
    traces = iter(_of_paths(drawn) if drawn else ())
    return [_of_stamps(strokes) if pen == "stamp" else next(traces) for pen, strokes in by_pen.items()]


def _of_stamps(stamps: list[Stroke]) -> Trace:
    around = stamp_boxes(stamps)
    across, down = half = (around[2:] - around[:2]) / 2
    return Trace("stamp", centres(around), across + 1j * down, stamps[0].width, 5 * float(half.sum()), stamps[0])


def _of_paths(groups: list[list[Stroke]]) -> list[Trace]:
    """A trace for each pen's strokes. All are worked out together, since numpy's calls cost more than its sums."""
    path, counts, rings = _paths(list(chain(*groups)))
    moves = np.zeros_like(path)
    np.subtract(path[1:], path[:-1], out=moves[:-1])
    moves[rings.cumsum() - 1] = 0
    steps = np.abs(moves)
    lengths = np.add.reduceat(steps, firsts_of(counts))
    firsts = firsts_of(np.array([len(group) for group in groups]))
    totals = np.add.reduceat(lengths, firsts)
    middles, slack, ends = _cells_crossed(path, moves, steps, np.add.reduceat(counts, firsts), totals)
    traces = []
    for group, first, length, start, end in zip(groups, firsts, totals.tolist(), [0, *ends], ends, strict=False):
        longest, width = group[lengths[first : first + len(group)].argmax()], max(one.width for one in group)
        traces.append(Trace(longest.pen, middles[start:end], slack[start:end], width, length, longest))
    return traces


def _paths(strokes: Sequence[Stroke]) -> tuple[Points, Ints, Ints]:
    """The strokes' points end to end, with washes closed, and the number of points in each stroke and each ring."""
    if all(stroke.pen != "wash" for stroke in strokes):
        counts = np.array([len(stroke.packed) // POINT_BYTES for stroke in strokes])
        return path_of(*strokes), counts, counts
    rings = [_rings(stroke) for stroke in strokes]
    every = list(chain(*rings))
    return np.concatenate(every), np.array([sum(map(len, own)) for own in rings]), np.array(list(map(len, every)))


def stamp_boxes(strokes: list[Stroke]) -> Boxes:
    """A box round each stamp's own lines, since few fill their square."""
    path = path_of(*strokes)
    corners = path[::2, None] + (path[1::2] - path[::2])[:, None] * [_corners(stroke.stamp) for stroke in strokes]
    x, y = corners.real, corners.imag
    return np.array([x.min(axis=1), y.min(axis=1), x.max(axis=1), y.max(axis=1)])


@lru_cache(maxsize=256)
def _corners(name: str) -> Points:
    stamp = find_stamp(name)
    points = np.concatenate([line.points for line in stamp.lines]) if stamp else np.array([(-1, -1), (1, 1)])
    across, down = np.array([points.min(axis=0), points.max(axis=0)]).T
    return np.asarray((across + 1j * down[:, None]).ravel(), np.complex128)


def _cells_crossed(
    path: Points, moves: Points, steps: Floats, counts: Ints, lengths: Floats
) -> tuple[Points, Points, list[int]]:
    """The middles of the cells that each pen runs through, on a grid as fine as its amount of ink allows.

    Also each cell's size, and where each pen's cells end.
    """
    left, top, right, bottom = boxes(path, counts).T
    width, height, corner = right - left, bottom - top, left + 1j * top
    span = np.maximum(width, height)
    fine = np.minimum(np.minimum(lengths / 300, span / 24), np.maximum(32, span / 120))
    cell = np.maximum(np.maximum(4, span / 400), fine)
    pen = np.arange(len(counts)).repeat(counts)
    shrink = (1 / cell)[pen]
    path, extra = (path - corner[pen]) * shrink, (steps * shrink).astype(np.intp) + 1
    if extra.max() > 1:
        path = path.repeat(extra) + (moves * (shrink / extra)).repeat(extra) * index_in_line(extra)
        pen = pen.repeat(extra)
    across = (width / cell).astype(np.intp) + 2
    sizes = across * ((height / cell).astype(np.intp) + 2)
    ends = sizes.cumsum()
    starts, inked = ends - sizes, np.zeros(ends[-1], dtype=np.bool_)
    inked[starts[pen] + path.imag.astype(np.intp) * across[pen] + path.real.astype(np.intp)] = True
    (cells,) = inked.nonzero()
    pen = ends.searchsorted(cells, "right")
    rows, columns = np.divmod(cells - starts[pen], across[pen])
    slack = (cell * (1 + 1j))[pen]
    return (columns + 1j * rows) * slack.real + slack / 2 + corner[pen], slack, cells.searchsorted(ends).tolist()


def interiors(strokes: Sequence[Stroke], least_area: float) -> tuple[Points, Flags, Points]:
    """For each stroke, a row of points on a lattice over it, which of them it encloses, and the size of a cell.

    Only a wash or a loop that nearly closes encloses any. It goes by even and odd, so a loop may cross itself.
    """
    path, counts, rings = _paths(strokes)
    left, top, right, bottom = boxes(path, counts).T
    width, height, firsts = right - left, bottom - top, firsts_of(counts)
    closed = np.abs(path[firsts + counts - 1] - path[firsts]) < 0.3 * np.hypot(width, height)
    closed |= [stroke.pen == "wash" for stroke in strokes]
    closed &= (counts >= 4) & (width * height >= least_area)
    across, down = np.maximum(width, 1) / LATTICE, np.maximum(height, 1) / LATTICE
    owner = np.arange(len(strokes)).repeat(counts)
    x, y = (path.real - left[owner]) / across[owner], (path.imag - top[owner]) / down[owner]
    after = np.arange(1, len(path) + 1)
    after[rings.cumsum() - 1] = firsts_of(rings)
    # Each side crosses the rows between its ends, and turns the cells to the right of it inside out.
    below = (y + 0.5).astype(np.intp)
    crossed = np.abs(below[after] - below)
    side = np.arange(len(path)).repeat(crossed)
    end = after[side]
    row = np.minimum(below[side], below[end]) + index_in_line(crossed)
    column = (x[side] + (x[end] - x[side]) * (row + 0.5 - y[side]) / (y[end] - y[side]) + 0.5).astype(np.intp)
    shape = len(strokes), LATTICE, LATTICE + 1
    turns = np.bincount((owner[side] * LATTICE + row) * shape[2] + column, minlength=len(strokes) * LATTICE * shape[2])
    inside = (turns.cumsum() & 1).astype(np.bool_).reshape(shape)[..., :-1].reshape(len(strokes), -1)
    xs, ys = left[:, None] + across[:, None] * _STEPS, top[:, None] + down[:, None] * _STEPS
    return (xs[:, None] + 1j * ys[..., None]).reshape(inside.shape), inside & closed[:, None], across + 1j * down


def path_of(*strokes: Stroke) -> Points:
    return to_points(all_points(strokes))


def _rings(stroke: Stroke) -> list[Points]:
    path = path_of(stroke)
    if stroke.pen != "wash":
        return [path]
    return [np.append(ring, ring[0]) for ring in split_rings(path, stroke.rings)]
