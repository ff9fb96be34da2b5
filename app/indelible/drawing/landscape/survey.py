"""Works out the height, moisture and depth of a tile from what covers it. The style has no part in it."""

from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from indelible.drawing.landscape.cover import CELL, CELLS, COUNTRYSIDE, MARGIN, Cover, Grid, Tile, cells_of
from indelible.drawing.landscape.textures import broad, cut, lit

# How far the land rises from a shore and the sea deepens, in cells. With their blurs, they fit `REACH` and `MARGIN`.
_INLAND, _OFFSHORE = 11, 21
# In map units.
_COAST_HEIGHT, _SWELL_HEIGHT, _HILL_HEIGHT, _RANGE_HEIGHT = 12, 1.6, 28, 62
# Once the blurs have used the margin, two cells of it are left: one for the survey, and one for its slope.
_KEPT = np.s_[MARGIN - 2 : 2 - MARGIN, MARGIN - 2 : 2 - MARGIN]
_MOST_RECENT = 32


class Survey(NamedTuple):
    """A value for each cell of a tile and for one more all round. Each runs from 0 to 1, but for `slope`."""

    land: Grid
    # How near the land is to a shore.
    strand: Grid
    depth: Grid
    height: Grid
    moisture: Grid
    marsh: Grid
    dryness: Grid
    ruggedness: Grid
    # Above 0 where the ground faces the light.
    slope: Grid


_recent: OrderedDict[Tile, Survey] = OrderedDict()


def surveys_of(tiles: Sequence[Tile]) -> list[Survey]:
    """The surveys of some tiles of one landscape. Neighbours are quicker together, since they share their margins."""
    if new := [tile for tile in tiles if tile not in _recent]:
        column, row = min(tile.column for tile in new), min(tile.row for tile in new)
        whole = np.array(_surveyed(cells_of(new), column, row, new[0].is_land and new[0].kind in COUNTRYSIDE))
        for tile in new:
            x, y = (tile.column - column) * CELLS, (tile.row - row) * CELLS
            _recent[tile] = Survey._make(whole[:, y : y + CELLS + 2, x : x + CELLS + 2].copy())
    for tile in tiles:
        _recent.move_to_end(tile)
    surveys = [_recent[tile] for tile in tiles]
    while len(_recent) > _MOST_RECENT:
        _recent.popitem(last=False)
    return surveys


def _surveyed(cells: Grid, column: int, row: int, open_ground: bool) -> Survey:
    """One survey of a block of tiles, whose first is at `column` and `row`."""
    wet = cells[Cover.WATER]
    inland = _blurred(_distance(wet, _INLAND), 1, 1)[_KEPT]
    offshore = _blurred(_distance(1 - wet, _OFFSHORE), 1, 1)[_KEPT]
    swells, spurs, damp, fray = cut(broad(), column * CELLS - 2, row * CELLS - 2, *inland.shape[::-1])
    land = 1 - _eased(offshore * _OFFSHORE / 2)
    ashore = _eased(inland * 2.4)

    def blurred(cover: Cover, radius: int, times: int) -> Grid:
        return _blurred(cells[cover], radius, times)[_KEPT]

    def spread(cover: Cover, radius: int) -> Grid:
        """Two blurs, a tight one for the thing itself and a wide one for its surroundings, with a frayed edge."""
        near = _blurred(cells[cover], 1, 2)
        wide = _blurred(near, radius, 2)[_KEPT]
        both = 0.3 * near[_KEPT] + 0.7 * wide * (2 - wide)
        return np.asarray(both + 0.33 * fray * both * (1 - both))

    valley = (2.4 * blurred(Cover.RIVER, 2, 3)).clip(0, 1)
    ranges, hills = blurred(Cover.RANGE, 4, 3), blurred(Cover.HILLS, 3, 3)
    marsh, desert, wood = (spread(cover, 6) for cover in (Cover.MARSH, Cover.DESERT, Cover.WOOD))
    waste = blurred(Cover.WASTE, 2, 2)
    marsh, wood = marsh * (1 - waste), wood * (1 - waste)
    level = (1 - 0.8 * valley) * (1 - 0.8 * marsh) * ashore
    raised = (_RANGE_HEIGHT * ranges + _HILL_HEIGHT * hills) * (1 + 0.22 * spurs)
    height = open_ground * _COAST_HEIGHT * _eased(inland) + level * (raised + open_ground * _SWELL_HEIGHT * swells)
    rough = 1.3 * (np.sqrt(ranges + 0.1 * hills + 0.01) - 0.1) + open_ground * (0.1 + 0.04 * swells).clip(0.03, 1)
    weather = open_ground * (damp - 0.35 * swells)
    moisture = open_ground * 0.24 + 0.12 * weather + 0.5 * valley * (1 + 0.22 * fray) + 1.15 * wood + 0.6 * marsh
    depth = 0.5 * (1 - np.exp(-6 * offshore)) + 0.42 * _eased(offshore)
    survey = Survey(
        land=land,
        strand=(1 - _eased(inland * (3.1 + 0.6 * fray).clip(1))) * land,
        depth=depth * (1 + 0.04 * damp + 0.02 * fray),
        height=(1.5 * ranges + 0.55 * hills) * (1 + 0.35 * spurs + 0.1 * fray) * level,
        moisture=(moisture + 0.3 * hills) * (1 - 1.6 * desert * (1 - valley)).clip(0, 1),
        marsh=0.9 * marsh,
        dryness=1.1 * desert + 0.2 * waste + (-0.1 * weather).clip(0, 1),
        ruggedness=rough * level * (1 - 0.5 * desert) * land,
        slope=height,
    )
    shares = Survey._make(grid[1:-1, 1:-1].clip(0, 1) for grid in survey)
    return shares._replace(slope=lit(height, CELL) * shares.land)


def _eased(share: Grid) -> Grid:
    """Rises smoothly from 0 to 1, and stays there."""
    share = share.clip(0, 1)
    return share * share * (3 - 2 * share)


def _blurred(grid: Grid, radius: int, times: int) -> Grid:
    """A box blur, which reaches `radius * times` cells. Cells that near the edge are of no use afterward."""
    if not grid.any():
        return grid
    for _ in range(2 * times):
        total = grid.copy()
        for by in range(1, radius + 1):
            total[by:] += grid[:-by]
            total[:-by] += grid[by:]
        grid = np.ascontiguousarray(total.T) / (2 * radius + 1)
    return grid


def _distance(covered: Grid, furthest: int) -> Grid:
    """How far each cell is from one that is covered, as a share of `furthest` cells, and at most 1."""
    if covered.min() == covered.max():
        return 1 - covered
    squared = (1 - covered) * furthest**2
    for _ in range(2):
        least = squared.copy()
        for by in range(1, furthest):
            further = squared + by * by
            np.minimum(least[by:], further[:-by], out=least[by:])
            np.minimum(least[:-by], further[by:], out=least[:-by])
        squared = np.ascontiguousarray(least.T)
    return np.sqrt(squared) / furthest
