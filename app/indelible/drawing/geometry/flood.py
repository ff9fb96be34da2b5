"""Finds the area around a point that lines enclose, even if they do not quite close.

The lines are plotted on a grid. The flood spreads only where there is room for a ball too big for the gaps, and then
creeps into the corners. Its edge is put back on the lines themselves, so the grid leaves no steps.
"""

import math
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from indelible.drawing.geometry.lines import Flags, Lines, Points, index_in_line
from indelible.world.stroke import Box

# Gaps up to twice this are closed.
_BALL_RADIUS = 28.0
_MAX_CELLS = 700_000
_FIRST_REACH = 450.0
_SMALLEST_CELL = 1.5


def flood(here: complex, sheet: Box, barriers: Callable[[Box], Iterable[Lines]]) -> list[Points]:
    """The outline of the area around `here`, and those of its holes.

    It searches a small window first, and a larger one only if the area reaches that window's edge.
    """
    reach = _FIRST_REACH
    while True:
        near = Box(here.real, here.imag, here.real, here.imag).grown(reach)
        window = near.clipped(sheet)
        grid = _FloodGrid(window)
        for lines in barriers(window):
            grid.plot(lines)
        ball = max(round(_BALL_RADIUS / grid.cell), 2)
        clearance = _clearance(grid.ink, ball)
        seed = _clearest_cell(clearance, grid.find(here))
        if not clearance[seed]:
            return []
        if clearance[seed] < ball:
            # A small outline gets a smaller ball.
            ball = max(int(clearance[seed]) * 3 // 4, 1)
        core = _connected(clearance >= ball, seed)
        rims = core[:, : ball + 1], core[: ball + 1], core[:, -ball - 1 :], core[-ball - 1 :]
        if not any(rim.any() and ours != theirs for rim, ours, theirs in zip(rims, window, sheet, strict=True)):
            return grid.edges(_grown_into_corners(core, (clearance >= ball) & ~core, grid.ink, 5 * ball))
        reach *= 4 if reach < 1_000 else 2.5


class _FloodGrid:
    """A raster of the lines in a window. Its outermost cells count as ink."""

    def __init__(self, window: Box) -> None:
        self.cell = max(math.sqrt(window.width * window.height / _MAX_CELLS), _SMALLEST_CELL)
        self._origin = complex(window.left, window.top)
        x = np.minimum(np.arange(math.ceil(window.width / self.cell) + 1) * self.cell, window.width)
        y = np.minimum(np.arange(math.ceil(window.height / self.cell) + 1) * self.cell, window.height)
        # Where in each cell the ink really is, measured from the origin.
        self._positions = x.astype(np.complex64) + 1j * y.astype(np.complex64)[:, None]
        self.ink = np.ones(self._positions.shape, bool)
        self.ink[1:-1, 1:-1] = False

    def find(self, at: complex) -> tuple[int, int]:
        """The row and column of the cell that holds a point."""
        offset = (at - self._origin) / self.cell
        return min(round(offset.imag), self.ink.shape[0] - 1), min(round(offset.real), self.ink.shape[1] - 1)

    def plot(self, lines: Lines) -> None:
        """Marks the cells that the lines pass through."""
        at = (lines.at - self._origin).astype(np.complex64)
        steps = np.roll(at, -1) - at
        steps[lines.lasts] = 0
        counts = (np.maximum(np.abs(steps.real), np.abs(steps.imag)) / self.cell).astype(np.intp) + 1
        at = at.repeat(counts) + (steps / counts.astype(np.float32)).repeat(counts) * index_in_line(counts).astype(
            np.float32
        )
        row, column = np.rint(at.imag / self.cell), np.rint(at.real / self.cell)
        height, width = self.ink.shape
        inside = (row > 0) & (row < height - 1) & (column > 0) & (column < width - 1)
        cells = (row * width + column)[inside].astype(np.intp)
        self.ink.ravel()[cells] = True
        self._positions.ravel()[cells] = at[inside]

    def edges(self, area: Flags) -> list[Points]:
        """Rings through the cells that lie just outside `area`."""
        width, inside = area.shape[1], area.ravel()
        starts, ends, beyond = [], [], []
        # Each side of a cell: the way out through it, and its two corners, clockwise.
        for out, start, end in (-width, 0, 1), (1, 1, width + 1), (width, width + 1, width), (-1, width, 0):
            cells = (inside & ~np.roll(inside, -out)).nonzero()[0]
            starts.append(cells + start)
            ends.append(cells + end)
            beyond.append(cells + out)
        following = np.empty(sum(map(len, starts)), np.intp)
        following[np.concatenate(ends).argsort()] = np.concatenate(starts).argsort()
        at = self._positions.ravel()[np.concatenate(beyond)].astype(np.complex128) + self._origin
        unwalked = dict(enumerate(following.tolist()))
        rings = []
        while unwalked:
            first, side = unwalked.popitem()
            ring = [first]
            while side != first:
                ring.append(side)
                side = unwalked.pop(side)
            rings.append(at[ring])
        return rings


def _dilated(cells: Flags, corners: bool = False) -> Flags:
    """Dilates a mask by one cell, diagonally too if `corners` is set."""
    wider = cells.copy()
    wider[1:] |= cells[:-1]
    wider[:-1] |= cells[1:]
    source = wider.copy() if corners else cells
    wider[:, 1:] |= source[:, :-1]
    wider[:, :-1] |= source[:, 1:]
    return wider


def _clearance(ink: Flags, limit: int) -> NDArray[np.uint8]:
    """Each cell's rough distance in cells from the nearest ink, up to `limit`."""
    clearance = np.zeros(ink.shape, np.uint8)
    for step in range(limit):
        clearance += ~ink
        ink = _dilated(ink, corners=step % 2 == 1)
    return clearance


def _clearest_cell(clearance: NDArray[np.uint8], cell: tuple[int, int]) -> tuple[int, int]:
    """Climbs from `cell` to a local maximum of clearance, in hops too short to cross a line."""
    while True:
        hop = max(int(clearance[cell]) * 2 // 3, 1) if clearance[cell] else 3
        top, left = max(cell[0] - hop, 0), max(cell[1] - hop, 0)
        near = clearance[top : cell[0] + hop + 1, left : cell[1] + hop + 1]
        if near.max() <= clearance[cell]:
            return cell
        row, column = divmod(int(near.argmax()), near.shape[1])
        cell = top + row, left + column


def _connected(free: Flags, seed: tuple[int, int]) -> Flags:
    """The free cells that can be reached from `seed`, found a run of cells at a time."""
    width, flat = free.shape[1], free.ravel()
    starts, ends = ((flat[1:] != flat[:-1]).nonzero()[0] + 1).reshape(-1, 2).T
    beside = [
        (ends.searchsorted(starts + row, "right").tolist(), starts.searchsorted(ends + row).tolist())
        for row in (-width, width)
    ]
    waiting = [int(ends.searchsorted(seed[0] * width + seed[1], "right"))]
    reached = set(waiting)
    found = np.zeros(len(flat), bool)
    while waiting:
        run = waiting.pop()
        found[starts[run] : ends[run]] = True
        for firsts, lasts in beside:
            fresh = [other for other in range(firsts[run], lasts[run]) if other not in reached]
            reached.update(fresh)
            waiting += fresh
    return found.reshape(free.shape)


def _grown_into_corners(ours: Flags, theirs: Flags, ink: Flags, steps: int) -> Flags:
    """Grows our area into its corners. Other areas grow at the same pace, so that they meet it in the gaps."""
    free = ~(ink | ours | theirs)
    for _ in range(steps):
        gained = _dilated(ours) & free
        if not gained.any():
            break
        ours = ours | gained
        free &= ~gained
        theirs = _dilated(theirs) & free
        free &= ~theirs
    # A line with the flood on both sides is no edge, so the flood passes under it.
    outside = ~(ours | ink)
    outside[[0, -1]] = outside[:, [0, -1]] = True
    under = ink & ~_dilated(outside)
    for _ in range(4):
        ours = ours | (_dilated(ours) & under)
    return ours
