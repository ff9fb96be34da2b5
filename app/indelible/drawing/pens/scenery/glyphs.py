"""Small upright drawings, copied across a landscape. What stands behind another is cut away at that one's skyline."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike

from indelible.drawing.geometry.lines import Floats, Ints, Lines, Points, cut, firsts_of, index_in_line, travelled
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery.context import fill
from indelible.drawing.pens.scenery.shapes import ribbons
from indelible.drawing.style import Paint

# A skyline is known at this many points, from a little left of its glyph to a little right.
_COLUMNS, _HALF = 49, 1.2
_ACROSS = np.linspace(-_HALF, _HALF, _COLUMNS)
# The skyline where a glyph has nothing: below its foot, so that it hides nothing.
_BARE = 0.4
# Glyphs in one coat, which keeps each step of a large wood short.
_AT_ONCE = 250

# For each layer, in painting order: its paint.
Paints = Mapping[str, Paint]


class GlyphPart(NamedTuple):
    """In a glyph's own units: its foot is at 0, up is negative, and it reaches no more than 1.1 to either side."""

    layer: str
    at: Points
    # Half the line's width at each point, in widths of the stroke; zero for an area.
    radius: Floats


def area(layer: str, at: ArrayLike, step: float = 9.0) -> GlyphPart:
    """`step` is its longest side, which must be short wherever another glyph may cut it."""
    points = np.asarray(at, complex)
    points = _finer(np.append(points, points[0]), step)[:-1]
    return GlyphPart(layer, points, np.zeros(len(points)))


def line(at: ArrayLike, *radii: float, layer: str = "line", step: float = 9.0) -> GlyphPart:
    """Its weight runs evenly through `radii`."""
    points = _finer(np.asarray(at, complex), step)
    far = travelled(points)
    return GlyphPart(layer, points, np.interp(far, np.linspace(0, far[-1], len(radii)), radii))


def curve(start: complex, pull: complex, end: complex, count: int = 5) -> Points:
    t = np.linspace(0, 1, count)
    points: Points = (1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t * t * end
    return points


def _finer(at: Points, step: float) -> Points:
    steps = np.diff(at)
    pieces = (np.abs(steps) / step).astype(np.intp) + 1
    if pieces.max() == 1:
        return at
    return np.append(at[:-1].repeat(pieces) + (steps / pieces).repeat(pieces) * index_in_line(pieces), at[-1])


class GlyphSet:
    def __init__(self, glyphs: Sequence[Sequence[GlyphPart]]) -> None:
        names = dict.fromkeys(part.layer for glyph in glyphs for part in glyph)
        self._layers = {name: _layer([[p for p in glyph if p.layer == name] for glyph in glyphs]) for name in names}
        self._skylines = np.array([_skyline(glyph) for glyph in glyphs])
        self._heights = -self._skylines.min(axis=1)
        self._widths = np.where(self._skylines < _BARE, np.abs(_ACROSS), 0).max(axis=1)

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
    ) -> Iterator[Coat]:
        """`weight` scales the lines, and `stretch` the glyphs' widths. Only a `crowded` set can overlap."""
        if not len(kinds):
            return
        wide, numbers = sizes * stretch, np.arange(len(kinds))
        horizons = self._horizons(kinds, feet, sizes, wide) if crowded and len(kinds) > 1 else None
        weights = weight + np.zeros(len(kinds))
        for name, paint in paints.items():
            if (layer := self._layers.get(name)) is None:
                continue
            for first in range(0, len(kinds), _AT_ONCE):
                some = kinds[first : first + _AT_ONCE]
                if not (points := layer.points[some]).any():
                    continue
                source = _runs(layer.first_points[some], points)
                owner = numbers[first : first + _AT_ONCE].repeat(points)
                across, at = layer.across[source], feet[owner]
                at.real += across * wide[owner]
                at.imag += layer.down[source] * sizes[owner]
                counts = layer.counts[_runs(layer.first_parts[some], layer.parts[some])]
                lines = Lines(at, layer.radius[source] * (paint.weight * weights[owner]), counts)
                if horizons is not None:
                    lines = (cut if layer.is_line else _pressed)(lines, _read(horizons, owner, across) - at.imag)
                yield fill(ribbons(lines) if layer.is_line else lines, paint)

    def _horizons(self, kinds: Ints, feet: Points, sizes: Floats, wide: Floats) -> Floats | None:
        """For each glyph, the top of all that stands in front of it."""
        x, y, half = feet.real, feet.imag, wide * self._widths[kinds]
        boxes = shapely.box(x - half, y - self._heights[kinds] * sizes, x + half, y + 0.1 * sizes)
        behind, front = shapely.STRtree(boxes).query(boxes)
        hides = y[front] > y[behind]
        behind, front = behind[hides], front[hides, None]
        if not len(behind):
            return None
        back = behind[:, None]
        across = (x[back] - x[front]) / wide[front] + wide[back] / wide[front] * _ACROSS
        tops = y[front] + sizes[front] * _read(self._skylines, kinds[front], across)
        horizons: Floats = (y + _BARE * sizes)[:, None].repeat(_COLUMNS, axis=1)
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
    every = [part for glyph in glyphs for part in glyph]
    at, radius = np.concatenate([part.at for part in every]), np.concatenate([part.radius for part in every])
    counts, parts = np.array([len(part.at) for part in every]), np.array([len(glyph) for glyph in glyphs])
    points = np.array([sum(len(part.at) for part in glyph) for glyph in glyphs])
    return _GlyphLayer(
        at.real, at.imag, radius, counts, parts, points, firsts_of(parts), firsts_of(points), bool(radius.any())
    )


def _runs(firsts: Ints, counts: Ints) -> Ints:
    """So many numbers from each first."""
    ends = counts.cumsum()
    numbers: Ints = (firsts - ends + counts).repeat(counts) + np.arange(ends[-1])
    return numbers


def _skyline(glyph: Sequence[GlyphPart]) -> Floats:
    outlines = [part for part in glyph if not part.radius.any()] or glyph
    at = np.concatenate([_finer(np.append(part.at, part.at[0]), 0.012) for part in outlines])
    column = (at.real + _HALF) * (_COLUMNS - 1) / (2 * _HALF)
    near = np.abs(column - column.round()) < 0.15
    tops = np.full(_COLUMNS, _BARE)
    np.minimum.at(tops, column[near].round().astype(np.intp).clip(1, _COLUMNS - 2), at.imag[near])
    return tops


def _read(table: Floats, row: Ints, across: Floats) -> Floats:
    place = np.minimum(np.maximum((across + _HALF) * ((_COLUMNS - 1) / (2 * _HALF)), 0), _COLUMNS - 1.001)
    left = place.astype(np.intp)
    index = row * _COLUMNS + left
    low = table.take(index)
    found: Floats = low + (table.take(index + 1) - low) * (place - left)
    return found


def _pressed(areas: Lines, above: Floats) -> Lines:
    """With every hidden point lifted to the horizon, which leaves just the part that shows."""
    seen = np.maximum.reduceat(above, areas.firsts) > 0
    return areas._replace(at=areas.at + 1j * np.minimum(above, 0)).chosen(seen)
