"""Glyphs: small upright drawings such as trees and peaks, copied across a landscape so that nearer ones hide others."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike

from indelible.drawing.geometry.curves import subdivided
from indelible.drawing.geometry.lines import (
    Flags,
    Floats,
    Ints,
    Lines,
    Points,
    cut,
    firsts_of,
    index_in_line,
    travelled,
)
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery.context import fill
from indelible.drawing.pens.scenery.shapes import ribbons
from indelible.drawing.style import Paint

# A skyline is known at this many points, from a little left of its glyph to a little right.
_COLUMNS, _HALF = 49, 1.2
_ACROSS = np.linspace(-_HALF, _HALF, _COLUMNS)
# The skyline where a glyph has nothing: below its foot, so that it hides nothing.
_NO_SKYLINE = 0.4
# The painter has a checkpoint after each coat, so a large wood is split into several.
_GLYPHS_PER_COAT = 250

# For each layer, in painting order: its paint.
Paints = Mapping[str, Paint]


class GlyphPart(NamedTuple):
    """One area or line of a glyph. The glyph's foot is at 0, up is negative, and it reaches 1.1 to either side."""

    layer: str
    at: Points
    # Half the line's width at each point, in widths of the stroke; zero for an area.
    radius: Floats


def area(layer: str, at: ArrayLike, step: float = 9.0) -> GlyphPart:
    """A filled part. `step` is its longest side, which must be short wherever another glyph may cut it."""
    points = np.asarray(at, complex)
    points = _subdivided(np.append(points, points[0]), step)[:-1]
    return GlyphPart(layer, points, np.zeros(len(points)))


def line(at: ArrayLike, *radii: float, layer: str = "line", step: float = 9.0) -> GlyphPart:
    """A line part, whose half-width passes evenly through `radii`."""
    points = _subdivided(np.asarray(at, complex), step)
    distance = travelled(points)
    return GlyphPart(layer, points, np.interp(distance, np.linspace(0, distance[-1], len(radii)), radii))


def curve(start: complex, pull: complex, end: complex, count: int = 5) -> Points:
    """Points along a quadratic Bézier curve, whose control point is `pull`."""
    t = np.linspace(0, 1, count)
    points: Points = (1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t * t * end
    return points


def _subdivided(at: Points, step: float) -> Points:
    """Adds points to a line until no step is longer than `step`."""
    steps = at[1:] - at[:-1]
    pieces = (np.abs(steps) / step).astype(np.intp) + 1
    if pieces.max() == 1:
        return at
    return np.append(at[:-1].repeat(pieces) + (steps / pieces).repeat(pieces) * index_in_line(pieces), at[-1])


class GlyphSet:
    """Some glyphs, stored by layer so that thousands of copies can be drawn at once."""

    def __init__(self, glyphs: Sequence[Sequence[GlyphPart]]) -> None:
        names = dict.fromkeys(part.layer for glyph in glyphs for part in glyph)
        self._layers = {name: _layer([[p for p in glyph if p.layer == name] for glyph in glyphs]) for name in names}
        self._skylines = np.array([_skyline(glyph) for glyph in glyphs])
        self._heights = -self._skylines.min(axis=1)
        self._widths = np.where(self._skylines < _NO_SKYLINE, np.abs(_ACROSS), 0).max(axis=1)

    def coats(
        self,
        kinds: Ints,
        feet: Points,
        sizes: Floats,
        weight: Floats | float,
        paints: Paints,
        *,
        stretch: Floats | float = 1.0,
        crowded: bool = True,
        solid: Flags | None = None,
    ) -> Iterator[Coat]:
        """Draws the glyph numbered in `kinds` at each of the `feet`.

        `weight` scales the lines, and `stretch` the glyphs' widths. Overlaps are cut away only if they are `crowded`,
        and only behind those that are `solid`, if that is given.
        """
        if not len(kinds):
            return
        widths, numbers = sizes * stretch, np.arange(len(kinds))
        horizons = self._horizons(kinds, feet, sizes, widths, solid) if crowded and len(kinds) > 1 else None
        weights = weight + np.zeros(len(kinds))
        for name, paint in paints.items():
            if (layer := self._layers.get(name)) is None or not paint.shows:
                continue
            for first in range(0, len(kinds), _GLYPHS_PER_COAT):
                batch = kinds[first : first + _GLYPHS_PER_COAT]
                if not (points := layer.points[batch]).any():
                    continue
                source = _ranges(layer.first_points[batch], points)
                owner = numbers[first : first + _GLYPHS_PER_COAT].repeat(points)
                across, at = layer.across[source], feet[owner]
                at.real += across * widths[owner]
                at.imag += layer.down[source] * sizes[owner]
                counts = layer.counts[_ranges(layer.first_parts[batch], layer.parts[batch])]
                lines = Lines(at, layer.radius[source] * (paint.weight * weights[owner]), counts)
                if horizons is not None:
                    lines = (cut if layer.is_line else _cut_at_horizon)(
                        lines, _skyline_at(horizons, owner, across) - at.imag
                    )
                yield fill(ribbons(lines) if layer.is_line else lines, paint)

    def _horizons(self, kinds: Ints, feet: Points, sizes: Floats, widths: Floats, solid: Flags | None) -> Floats | None:
        """For each glyph, the top of all that stands in front of it."""
        x, y, half = feet.real, feet.imag, widths * self._widths[kinds]
        boxes = shapely.box(x - half, y - self._heights[kinds] * sizes, x + half, y + 0.1 * sizes)
        behind, front = shapely.STRtree(boxes).query(boxes)
        hides = (y[front] > y[behind]) & (True if solid is None else solid[front])
        behind, front = behind[hides], front[hides, None]
        if not len(behind):
            return None
        back = behind[:, None]
        across = (x[back] - x[front]) / widths[front] + widths[back] / widths[front] * _ACROSS
        tops = y[front] + sizes[front] * _skyline_at(self._skylines, kinds[front], across)
        horizons: Floats = (y + _NO_SKYLINE * sizes)[:, None].repeat(_COLUMNS, axis=1)
        firsts = np.diff(behind, prepend=-1).nonzero()[0]
        horizons[behind[firsts]] = np.minimum.reduceat(tops, firsts)
        return horizons


class _GlyphLayer(NamedTuple):
    """One layer's parts for all the glyphs of a set, end to end."""

    across: Floats
    down: Floats
    radius: Floats
    # Points in each part.
    counts: Ints
    # For each glyph: how many parts and points it has, and where they begin.
    parts: Ints
    points: Ints
    first_parts: Ints
    first_points: Ints
    is_line: bool


def _layer(glyphs: list[list[GlyphPart]]) -> _GlyphLayer:
    all_parts = [part for glyph in glyphs for part in glyph]
    at, radius = np.concatenate([part.at for part in all_parts]), np.concatenate([part.radius for part in all_parts])
    counts, parts = np.array([len(part.at) for part in all_parts]), np.array([len(glyph) for glyph in glyphs])
    points = np.array([sum(len(part.at) for part in glyph) for glyph in glyphs])
    return _GlyphLayer(
        at.real, at.imag, radius, counts, parts, points, firsts_of(parts), firsts_of(points), bool(radius.any())
    )


def _ranges(firsts: Ints, counts: Ints) -> Ints:
    """Concatenates the ranges that start at `firsts` and have `counts` numbers."""
    ends = counts.cumsum()
    numbers: Ints = (firsts - ends + counts).repeat(counts) + np.arange(ends[-1])
    return numbers


def _skyline(glyph: Sequence[GlyphPart]) -> Floats:
    """The top of a glyph at each of the columns across it."""
    outlines = [part for part in glyph if not part.radius.any()] or glyph
    rings = [np.concatenate([part.at, part.at[:1]]) for part in outlines]
    at = np.concatenate(rings)
    at = subdivided(Lines(at, np.zeros(len(at)), np.array([len(ring) for ring in rings])), 0.012).at
    column = (at.real + _HALF) * (_COLUMNS - 1) / (2 * _HALF)
    near = np.abs(column - column.round()) < 0.15
    tops = np.full(_COLUMNS, _NO_SKYLINE)
    np.minimum.at(tops, column[near].round().astype(np.intp).clip(1, _COLUMNS - 2), at.imag[near])
    return tops


def _skyline_at(table: Floats, row: Ints, across: Floats) -> Floats:
    """Interpolates in rows of a table of skylines, at these positions across a glyph."""
    column = np.minimum(np.maximum((across + _HALF) * ((_COLUMNS - 1) / (2 * _HALF)), 0), _COLUMNS - 1.001)
    left = column.astype(np.intp)
    index = row * _COLUMNS + left
    low = table.take(index)
    found: Floats = low + (table.take(index + 1) - low) * (column - left)
    return found


def _cut_at_horizon(areas: Lines, above: Floats) -> Lines:
    """Cuts areas at a horizon by lifting each hidden point up to it. `above` is negative where one is hidden."""
    seen = np.maximum.reduceat(above, areas.firsts) > 0
    return areas._replace(at=areas.at + 1j * np.minimum(above, 0)).chosen(seen)
