"""Samples what covers the ground on a grid of cells, and cuts it into tiles that each hold all that bears on them."""

import zlib
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, lru_cache
from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import box_of, inside
from indelible.drawing.geometry.lines import Flags, Floats, touching
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.marks import Kind
from indelible.world.scene import Scene
from indelible.world.stroke import Box

# Values on a grid. They are kept in single precision, for speed.
Grid = NDArray[np.floating[Any]]

# The side of a cell in map units, and of a tile in cells.
CELL, CELLS = 16, 40
TILE = CELL * CELLS
# How many cells a tile sees beyond its own.
MARGIN = 26
# How far from a feature or a shore the picture of the land can change, in map units.
REACH = 17.0 * CELL
# The kinds of map whose woods, hills and rivers shape the landscape.
COUNTRYSIDE: tuple[Kind, ...] = ("world", "village")
_FULL = 255
# Enough for three rows of tiles across the widest sheet.
_MOST_SQUARES = 84


class Cover(IntEnum):
    """What a cell can be covered with."""

    WATER = 0
    RIVER = 1
    RANGE = 2
    HILLS = 3
    WOOD = 4
    MARSH = 5
    DESERT = 6
    # The ruined part of a wood or a marsh. It lies over them, so that the rest stays exactly as it was.
    WASTE = 7


@dataclass(frozen=True)
class Feature:
    """An area that shapes the landscape round it."""

    # Equal keys mean equal shapes.
    key: Hashable
    shape: BaseGeometry = field(compare=False)
    cover: Cover
    strength: float = 1.0


class Tile(NamedTuple):
    """A square of the landscape. Equal tiles give equal pictures."""

    column: int
    row: int
    kind: Kind
    # Whether open ground is land. On a world with no coast yet, it is bare paper.
    is_land: bool
    # How strongly the water shows.
    wetness: float
    # The cells, compressed so that they make a small key.
    packed: bytes


def cells_of(tiles: Sequence[Tile]) -> Grid:
    """For each `Cover`, how much of it each cell has, from 0 to 1, in the box round these tiles and their `MARGIN`."""
    corners, side = CELLS * np.array([(tile.row, tile.column) for tile in tiles]), CELLS + 2 * MARGIN
    corners -= corners.min(axis=0)
    cells = np.zeros((len(Cover), *corners.max(axis=0) + side), np.uint8)
    for tile, (y, x) in zip(tiles, corners.tolist(), strict=True):
        cells[:, y : y + side, x : x + side] = np.frombuffer(zlib.decompress(tile.packed), np.uint8).reshape(
            -1, side, side
        )
    return cells / np.float32(_FULL)


def has_landscape(scene: Scene) -> bool:
    """Whether a scene has a landscape at all, if only the sea of a city."""
    return MapStyle.of(scene).has_landscape and not scene.picture


def has_countryside(scene: Scene) -> bool:
    """Whether a scene's woods, hills and rivers shape its landscape."""
    return has_landscape(scene) and scene.kind in COUNTRYSIDE


class Landscape:
    """The tiles of one scene, each sampled when it is first asked for. Later features lie over earlier ones."""

    def __init__(
        self, scene: Scene, features: Iterable[Feature], water: BaseGeometry | None, wetness: float, *, is_land: bool
    ) -> None:
        self.sheet, self._kind, self._features = scene.sheet, scene.kind, list(features)
        self._water, self._wetness, self._is_land = water, wetness, is_land
        self._tiles: dict[tuple[int, int], Tile] = {}
        self._squares: dict[tuple[int, int], NDArray[np.uint8]] = {}

    @property
    def is_bare(self) -> bool:
        """Whether there is nothing to paint."""
        return not (self._is_land or self._features or self._water)

    def tile(self, column: int, row: int) -> Tile:
        if (column, row) not in self._tiles:
            squares = np.array([[self._square(column + x, row + y) for x in (-1, 0, 1)] for y in (-1, 0, 1)])
            around = squares.transpose(2, 0, 3, 1, 4).reshape(-1, 3 * CELLS, 3 * CELLS)
            seen = slice(CELLS - MARGIN, 2 * CELLS + MARGIN)
            packed = zlib.compress(around[:, seen, seen].tobytes(), 1)
            self._tiles[column, row] = Tile(column, row, self._kind, self._is_land, self._wetness, packed)
        return self._tiles[column, row]

    def changed_areas(self, previous: "Landscape") -> list[Box]:
        """Where two landscapes of one sheet differ, apart from their water, whose own pieces reach far enough."""
        if self._is_land != previous._is_land:
            return [self.sheet]
        ours, theirs = Counter(self._features), Counter(previous._features)
        return [box_of(feature.shape).grown(REACH) for feature in (ours - theirs) + (theirs - ours)]

    @cached_property
    def _boxes(self) -> Floats:
        return np.asarray(shapely.bounds([feature.shape for feature in self._features])).reshape(-1, 4)

    def _square(self, column: int, row: int) -> NDArray[np.uint8]:
        """A tile's own cells."""
        if (column, row) not in self._squares:
            if len(self._squares) >= _MOST_SQUARES:
                del self._squares[next(iter(self._squares))]
            self._squares[column, row] = self._sampled(column, row)
        return self._squares[column, row]

    def _sampled(self, column: int, row: int) -> NDArray[np.uint8]:
        cells, sheet = np.zeros((len(Cover), CELLS, CELLS), np.uint8), self.sheet
        box = Box(column * TILE, row * TILE, (column + 1) * TILE, (row + 1) * TILE)
        if self._water:
            # Land and water run straight on past the sheet's edge, which is no shore.
            x = _middles(column * CELLS, CELLS).clip(sheet.left, sheet.right)
            y = _middles(row * CELLS, CELLS).clip(sheet.top, sheet.bottom)
            cells[Cover.WATER] = _FULL * inside(self._water, x + 1j * y[:, None])
        for number in touching(self._boxes, box).tolist():
            feature = self._features[number]
            part, covered = _covered(feature, column, row)
            if Cover.WOOD <= feature.cover <= Cover.DESERT:
                cells[Cover.WOOD :, *part] *= ~covered
            cells[feature.cover, *part][covered] = round(_FULL * feature.strength)
            checkpoint()
        return cells


def _middles(first: int, count: int) -> Floats:
    return (np.arange(first, first + count, dtype=np.float64) + 0.5) * CELL


@lru_cache(4_096)
def _covered(feature: Feature, column: int, row: int) -> tuple[tuple[slice, slice], Flags]:
    """The rows and columns of a tile that a feature's box meets, and which of those cells it covers."""
    box = box_of(feature.shape)
    (left, right), (top, bottom) = (
        (min(max(floor(low / CELL) - first, 0), CELLS), min(max(ceil(high / CELL) - first, 0), CELLS))
        for low, high, first in ((box.left, box.right, column * CELLS), (box.top, box.bottom, row * CELLS))
    )
    x, y = _middles(column * CELLS + left, right - left), _middles(row * CELLS + top, bottom - top)
    return (slice(top, bottom), slice(left, right)), inside(feature.shape, x + 1j * y[:, None])
