"""Rules areas with parallel strokes or dots, as an engraver would tint them."""

import cmath
import math

import numpy as np

from indelible.drawing.geometry.lines import NO_LINES, Floats, Ints, Lines, index_in_line, rows
from indelible.drawing.geometry.noise import hashed_random
from indelible.world.style_file import Hatch

# A stroke from end to end: how far along each corner is, and how far to the side.
_ALONG, _ASIDE = np.array([0, 0.25, 0.75, 1, 0.75, 0.25]), np.array([0, 1, 1, 0, -1, -1])
# Past this many strokes in one area, the rulings are spread further apart.
_MOST = 12_000


def hatched(areas: Lines, hatch: Hatch, *, together: bool) -> Lines:
    """A polygon for each stroke. Each ring is an area, unless they enclose one `together`, even-odd.

    The rulings are tied to the map, so an area that grows keeps the strokes that it had.
    """
    if not len(areas.at):
        return NO_LINES
    turn, gap = cmath.rect(1, math.radians(hatch.angle)), hatch.gap
    level = areas._replace(at=areas.at / turn)
    ring, row, start, end = _spans(level, gap, together)
    if (count := (end - start).sum() / hatch.every if hatch.every else len(row)) > _MOST:
        gap *= 2 ** math.ceil(math.log2(count / _MOST))
        ring, row, start, end = _spans(level, gap, together)
    height, start, end = (
        _dashes(row, start, end, hatch, ring * hatch.graded) if hatch.every else _lines(row, start, end, hatch)
    )
    length, widths = (end - start)[:, None], np.minimum(hatch.weight, (end - start) / 2)[:, None]
    return rows(turn * (start[:, None] + length * _ALONG + 1j * (gap * height[:, None] + widths * _ASIDE)))


def _spans(areas: Lines, gap: float, together: bool) -> tuple[Ints, Ints, Floats, Floats]:
    """Where level rulings lie inside the areas: each stretch's ring, its ruling, and its two ends."""
    x, y = areas.at.real, areas.at.imag / gap
    after = np.arange(1, len(x) + 1)
    after[areas.firsts + areas.counts - 1] = areas.firsts
    passed = np.ceil(y).astype(np.intp)
    crossings = np.abs(passed[after] - passed)
    side = np.arange(len(x)).repeat(crossings)
    row = np.minimum(passed, passed[after])[side] + index_in_line(crossings)
    across = x[side] + (x[after] - x)[side] * (row - y[side]) / (y[after] - y)[side]
    ring = np.zeros_like(side) if together else np.arange(len(areas.counts)).repeat(areas.counts)[side]
    order = np.lexsort((across, row, ring))
    return ring[order][::2], row[order][::2], across[order][::2], across[order][1::2]


def _lines(row: Ints, start: Floats, end: Floats, hatch: Hatch) -> tuple[Floats, Floats, Floats]:
    """Whole strokes, each of which stops a little short and strays a little, as a hand's would."""
    kept = end - start > 2 * hatch.weight
    row, start, end = row[kept], start[kept], end[kept]
    keys, slack = row * 1_009 + start.astype(np.intp), hatch.ragged * np.minimum(end - start, 8 * hatch.gap)
    height = row + 0.2 * (hashed_random(0, keys) - 0.5)
    return height, start + slack * hashed_random(1, keys), end - slack * hashed_random(2, keys)


def _dashes(row: Ints, start: Floats, end: Floats, hatch: Hatch, layer: Ints) -> tuple[Floats, Floats, Floats]:
    """One short stroke in each cell along a ruling, placed anew for each `layer`. Odd rulings are half a cell off."""
    first, last = (np.floor(at / hatch.every - row % 2 / 2).astype(np.intp) for at in (start, end))
    span = np.arange(len(row)).repeat(last - first + 1)
    row, cell = row[span], first[span] + index_in_line(last - first + 1)
    along, aside, size = (hashed_random(salt, row * 10_007 + cell + 613 * layer[span]) - 0.5 for salt in range(3))
    middle = (cell + row % 2 / 2 + 0.5 + 2 * hatch.ragged * along) * hatch.every
    half, kept = hatch.length * (0.5 + hatch.ragged * size), (start[span] < middle) & (middle < end[span])
    ends = np.maximum(middle - half, start[span]), np.minimum(middle + half, end[span])
    return (row + 2 * hatch.ragged * aside)[kept], ends[0][kept], ends[1][kept]
