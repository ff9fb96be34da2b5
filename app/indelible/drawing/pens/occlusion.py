"""Peaks and trees stand in front of one another. Nothing can be painted out, so what is hidden is never drawn."""

from collections.abc import Callable

import numpy as np
import shapely

from indelible.drawing.geometry.lines import Floats, Spots, Whole

_CLEAR = 1e6


def neighbours(feet: Spots, across: Floats, up: Floats) -> tuple[Whole, Whole]:
    """Pairs that may overlap: the one behind, in rising order, and the one that stands lower on the page."""
    boxes = shapely.box(feet.real - across, feet.imag - up, feet.real + across, feet.imag)
    behind, front = shapely.STRtree(boxes).query(boxes)
    rank = feet.imag.argsort(kind="stable").argsort()
    hidden = rank[front] > rank[behind]
    return behind[hidden], front[hidden]


def clearance(at: Spots, pairs: tuple[Whole, Whole], outside: Callable[[Spots, Whole], Floats]) -> Floats:
    """How far each point is outside everything in front of it. `at` has a row of points for each peak or tree."""
    behind, front = pairs
    found = np.full(at.shape, _CLEAR)
    if len(behind):
        firsts = np.diff(behind, prepend=-1).nonzero()[0]
        found[behind[firsts]] = np.minimum.reduceat(outside(at[behind], front[:, None]), firsts)
    return found


def first_in_each(cells: Spots) -> Whole:
    """One point from each unit square that has any, so that going over the same ground twice adds nothing."""
    return np.sort(np.unique(np.floor(cells.real) * 2**24 + np.floor(cells.imag), return_index=True)[1])
