"""The room that a Mark's plain lines and stamps take up."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.curves import subdivided
from indelible.drawing.geometry.lines import (
    NO_LINES,
    Floats,
    Ints,
    Points,
    around,
    index_in_line,
    pairs,
    to_points,
)
from indelible.drawing.geometry.nib import paths
from indelible.drawing.ground.piece import Finish
from indelible.drawing.pens.doodles import LARGEST_BUILDING, doodles_in
from indelible.drawing.pens.extents import extents
from indelible.drawing.pens.plain import closed_shapes
from indelible.drawing.pens.stamp import stamp_hull
from indelible.world.marks import Mark
from indelible.world.places import State
from indelible.world.stroke import SYMBOLS, Box, Stroke

# The side of the squares by which scatter gives way to ink.
CELL = 28.0


def cells_of(at: Points) -> Ints:
    """The number of the square that each point lies in."""
    return np.asarray(np.floor(at.real / CELL) * 8_192 + np.floor(at.imag / CELL), np.intp)


def _filled(boxes: Floats) -> Points:
    """A grid of points over each box, from edge to edge, close enough to meet every square."""
    corner, size = boxes[:, :2], boxes[:, 2:] - boxes[:, :2]
    steps = np.minimum((size / CELL).astype(np.intp), 80) + 1
    counts = (steps + 1).prod(axis=1)
    corner, size, steps = (each.repeat(counts, axis=0) for each in (corner, size, steps))
    row, column = np.divmod(index_in_line(counts), steps[:, 0] + 1)
    return to_points(corner + size * np.column_stack([column, row]) / steps)


class MarkGeometry:
    """A Mark's strokes, split into terrain and symbols and measured when first needed."""

    def __init__(self, strokes: tuple[Stroke, ...]) -> None:
        self.strokes = strokes
        self.terrain = [stroke for stroke in strokes if stroke.pen not in SYMBOLS]
        self.symbols = (
            [stroke for stroke in strokes if stroke.pen in SYMBOLS and not stroke.replaced] if self.terrain else strokes
        )
        self._footprints: dict[int, BaseGeometry] = {}

    @cached_property
    def key(self) -> int:
        return hash(self.strokes)

    @cached_property
    def boxes(self) -> Floats:
        """The bounding box of each symbol."""
        return extents(self.symbols) if self.symbols else np.empty((0, 4))

    @cached_property
    def terrain_boxes(self) -> Floats:
        return extents(self.terrain) if self.terrain else np.empty((0, 4))

    @cached_property
    def boxed_terrain(self) -> list[tuple[Stroke, Box]]:
        return [(stroke, Box(*sides)) for stroke, sides in zip(self.terrain, self.terrain_boxes.tolist(), strict=True)]

    @cached_property
    def may_enclose(self) -> bool:
        """Whether its plain lines can have any colour inside them, on any kind of map."""
        plain = [stroke for stroke in self.symbols if stroke.pen == "pen"]
        return bool(plain) and bool(doodles_in(plain) or closed_shapes(paths(plain), "stars").any())

    @cached_property
    def box(self) -> Box:
        return around(self.boxes)

    @cached_property
    def middles(self) -> Points:
        return to_points(self.boxes[:, :2] + self.boxes[:, 2:]) / 2

    @cached_property
    def small(self) -> Ints:
        """The indexes of the symbols that are no larger than a building."""
        return np.flatnonzero((self.boxes[:, 2:] - self.boxes[:, :2]).max(axis=1, initial=0) < LARGEST_BUILDING)

    @cached_property
    def cells(self) -> Ints:
        """The squares that its ink touches, and those under its stamps and its first few small drawings."""
        lines = [stroke for stroke in self.strokes if stroke.pen not in ("stamp", "wash")]
        at = [subdivided(paths(lines), CELL).at if lines else NO_LINES.at]
        stamps = [row for row, stroke in enumerate(self.symbols) if stroke.pen == "stamp"]
        at.append(_filled(self.boxes[[*stamps, *self.small[:12]]]))
        # Not np.unique, whose first call imports all of numpy.ma.
        cells: Ints = np.sort(cells_of(np.concatenate(at)))
        return np.append(cells[:1], cells[1:][cells[1:] != cells[:-1]])

    def footprints(self, rows: Sequence[int]) -> list[BaseGeometry]:
        """The areas that trees and houses keep clear of, for the symbols at these indexes."""
        if new := [row for row in rows if row not in self._footprints]:
            shapes = _footprints([self.symbols[row] for row in new], self.boxes[new])
            self._footprints.update(zip(new, shapes, strict=True))
        return [self._footprints[row] for row in rows]


class VisibleMark(NamedTuple):
    """A Mark that has ink, and how it looks now."""

    mark: Mark
    geometry: MarkGeometry
    state: State
    finish: Finish


def _footprints(strokes: list[Stroke], boxes: Floats) -> list[BaseGeometry]:
    """Each symbol's footprint: a band along a long line, and the convex hull of anything else."""
    paths = [to_points(stroke.points) for stroke in strokes]
    long = (boxes[:, 2:] - boxes[:, :2]).max(axis=1) >= LARGEST_BUILDING
    for row, (stroke, at) in enumerate(zip(strokes, paths, strict=True)):
        if stroke.pen == "stamp":
            at, long[row] = at[0] + (at[1] - at[0]) * stamp_hull(stroke.stamp), False
        elif long[row]:
            at = at[:: len(at) // 500 + 1]
        paths[row] = at if len(at) > 1 else at.repeat(2)
    owners = np.arange(len(paths)).repeat([len(at) for at in paths])
    shapes = np.asarray(shapely.linestrings(pairs(np.concatenate(paths)), indices=owners))
    shapes[long] = shapely.simplify(shapes[long], 3, preserve_topology=False)
    shapes[~long] = shapely.convex_hull(shapes[~long])
    margins = np.array([stroke.width / 2 for stroke in strokes]) + np.where(long, 5, 7)
    return list(shapely.buffer(shapes, margins, quad_segs=2))
