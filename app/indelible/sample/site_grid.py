"""The sheet as a grid: what is land, what is near what, where there is still room, and the way from here to there."""

import heapq
import math
from typing import Literal

import numpy as np
import shapely
from numpy.random import Generator
from numpy.typing import NDArray
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from indelible.drawing.starts.landforms import Heights, Spots, coordinates, inset, land_above, relief
from indelible.world.marks import FIRST_SHEET
from indelible.world.stroke import Box

Cells = NDArray[np.bool_]
Habitat = Literal["sea", "inshore", "shore", "upland", "bank", "wood", "town", "road", "wild"]
Feature = Literal["upland", "bank", "wood", "town", "road", "place"]

CELL = 24
FAR = 30 * CELL
# Nothing is drawn or named this close to the edge of the sheet.
MARGIN = 60


class SiteGrid:
    def __init__(self, chance: Generator, lands: list[Polygon]) -> None:
        self.chance = chance
        across, down = (np.arange(CELL / 2, side, CELL) for side in (FIRST_SHEET.width, FIRST_SHEET.height))
        self.spots: Spots = across + 1j * down[:, None]
        self.mainland = self.under(lands[0])
        self.land = self.under(shapely.MultiPolygon(lands))
        self.inland, self.offshore = reach(~self.land), reach(self.land)
        self.edge = inset(self.spots, FIRST_SHEET)
        # What is drawn, and the space that is kept for names.
        self.inked = self.land & (self.inland <= CELL) | ~self.land & (self.offshore <= 2 * CELL)
        self.named = self.edge < MARGIN
        self._features: dict[Feature, Cells] = {}
        self._reaches: dict[Feature, Heights] = {}

    @property
    def taken(self) -> Cells:
        return self.inked | self.named

    def under(self, shape: BaseGeometry, margin: float = 0) -> Cells:
        shape = shape.simplify(6).buffer(margin, quad_segs=2) if margin else shape
        return np.asarray(shapely.contains_xy(shape, self.spots.real, self.spots.imag))

    def within(self, box: Box, at: complex = 0) -> Cells:
        off = self.spots - at
        return (box.left <= off.real) & (off.real <= box.right) & (box.top <= off.imag) & (off.imag <= box.bottom)

    def cell(self, spots: Spots) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        rows, columns = self.spots.shape
        down, across = (spots.imag // CELL).clip(0, rows - 1), (spots.real // CELL).clip(0, columns - 1)
        return down.astype(np.intp), across.astype(np.intp)

    def claim(self, cells: Cells, *features: Feature) -> None:
        self.inked |= cells
        for feature in features:
            self._features[feature] = cells | self._features.get(feature, False)
            self._reaches.pop(feature, None)

    def away_from(self, feature: Feature) -> Heights:
        if feature not in self._reaches:
            self._reaches[feature] = reach(self._features.get(feature, np.zeros_like(self.land)))
        return self._reaches[feature]

    def habitat(self, where: Habitat) -> Cells:
        match where:
            case "sea":
                return self.offshore > 150
            case "inshore":
                return ~self.land & (self.offshore < 220)
            case "shore":
                return self.mainland & (self.inland < 130)
            case "wild":
                return self.mainland & (self.away_from("town") > 150)
            case _:
                return self.mainland & (self.away_from(where) < (300 if where in ("town", "upland") else 170))

    def noise(self, size: float) -> Heights:
        """Smooth, with bumps about `size` across and a standard deviation of 1."""
        return relief(self.chance, self.spots, size, 2.6)

    def best(self, allowed: Cells, worth: Heights) -> complex | None:
        return complex(self.spots.flat[np.where(allowed, worth, -np.inf).argmax()]) if allowed.any() else None

    def region(self, centre: complex, radius: float, stretch: float = 1.4) -> Polygon | None:
        """A ragged patch of open land, which gives way to whatever is near it."""
        off = self.spots - centre
        blob = radius * (1 + 0.2 * self.noise(radius * 1.4)) - np.hypot(off.real / stretch, off.imag)
        found = land_above(self.spots, np.minimum(blob, reach(self.taken | ~self.land, 6) - 44), radius**2 / 2)
        return found[0] if found else None

    def route(self, start: complex, goal: Cells, toil: Heights) -> LineString | None:
        """The easiest way to any cell of `goal`, rounded off. It never enters a cell of endless toil."""
        # Every second cell is fine enough, and four times as quick.
        spots, costs = self.spots[::2, ::2], np.pad(toil[::2, ::2], 1, constant_values=np.inf)
        ends = np.pad(goal[::2, ::2], 1).ravel().tolist()
        width = costs.shape[1]
        row, column = np.unravel_index(np.abs(spots - start).argmin(), spots.shape)
        cells = _cheapest(int((row + 1) * width + column + 1), ends, costs.ravel().tolist(), width)
        if len(cells) < 4:
            return None
        path = np.pad(spots, 1).flat[cells]
        path[0] = start
        for _ in range(3):
            path[1:-1] = (path[:-2] + 2 * path[1:-1] + path[2:]) / 4
        return LineString(coordinates(path))


def _cheapest(start: int, ends: list[bool], costs: list[float], width: int) -> list[int]:
    """Dijkstra's search, over a grid laid out row by row inside a border that cannot be entered."""
    steps = [(down * width + across, math.hypot(down, across)) for down in (-1, 0, 1) for across in (-1, 0, 1)]
    spent, frontier = [math.inf] * len(costs), [(0.0, start)]
    came_from: dict[int, int] = {}
    spent[start] = 0
    while frontier:
        so_far, cell = heapq.heappop(frontier)
        if ends[cell]:
            path = [cell]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
        if so_far == spent[cell]:
            for step, length in steps:
                if step and (total := so_far + length * costs[cell + step]) < spent[cell + step]:
                    spent[cell + step], came_from[cell + step] = total, cell
                    heapq.heappush(frontier, (total, cell + step))
    return []


def reach(cells: Cells, steps: int = FAR // CELL) -> Heights:
    """About how far each cell is from the nearest of these, up to so many cells."""
    grown, count = cells.copy(), np.zeros(cells.shape, np.uint8)
    for step in range(steps):
        count += ~grown
        before = grown.copy()
        grown[1:] |= before[:-1]
        grown[:-1] |= before[1:]
        # Square and diamond steps by turns spread in an octagon, which is round enough.
        before = grown.copy() if step % 2 else before
        grown[:, 1:] |= before[:, :-1]
        grown[:, :-1] |= before[:, 1:]
    return count.astype(np.float64) * CELL


def room_for(box: Box, blocked: Cells) -> Cells:
    """The cells around which `box` covers nothing that is blocked, and stays on the sheet."""
    left, top, right, bottom = (round(side / CELL) for side in box)
    pad = max(map(abs, (left, top, right, bottom))) + 1
    sums = np.pad(blocked, pad, constant_values=True).cumsum(0, np.int32).cumsum(1, np.int32)
    rows, columns = blocked.shape

    def corner(down: int, across: int) -> NDArray[np.int32]:
        return sums[pad + down : pad + down + rows, pad + across : pad + across + columns]

    covered = corner(bottom, right) - corner(top - 1, right) - corner(bottom, left - 1) + corner(top - 1, left - 1)
    return np.asarray(covered == 0)
