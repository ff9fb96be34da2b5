"""Small upright drawings, copied across a landscape. What stands behind another is cut away at that one's skyline."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike

from indelible.drawing.geometry.lines import Floats, Lines, Spots, Whole, cut, firsts_of, places, travelled
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.scenery.context import fill
from indelible.drawing.pens.scenery.shapes import ribbons

# A skyline is known at this many points, from a little left of its glyph to a little right.
_COLUMNS, _HALF = 49, 1.2
_ACROSS = np.linspace(-_HALF, _HALF, _COLUMNS)
# The skyline where a glyph has nothing: below its foot, so that it hides nothing.
_BARE = 0.4

# For each layer, in painting order: its ink and opacity.
Paints = Mapping[str, tuple[str, float]]


class Part(NamedTuple):
    """In a glyph's own units: its foot is at 0, up is negative, and it reaches no more than 1.1 to either side."""

    layer: str
    at: Spots
    # Half the line's width at each point, in widths of the stroke; zero for an area.
    radius: Floats


def area(layer: str, at: ArrayLike, step: float = 9.0) -> Part:
    """`step` is its longest side, which must be short wherever another glyph may cut it."""
    points = np.asarray(at, complex)
    points = _finer(np.append(points, points[0]), step)[:-1]
    return Part(layer, points, np.zeros(len(points)))


def line(at: ArrayLike, *radii: float, layer: str = "line", step: float = 9.0) -> Part:
    """Its weight runs evenly through `radii`."""
    points = _finer(np.asarray(at, complex), step)
    far = travelled(points)
    return Part(layer, points, np.interp(far, np.linspace(0, far[-1], len(radii)), radii))


def curve(start: complex, pull: complex, end: complex, count: int = 5) -> Spots:
    t = np.linspace(0, 1, count)
    points: Spots = (1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t * t * end
    return points


def _finer(at: Spots, step: float) -> Spots:
    steps = np.diff(at)
    pieces = (np.abs(steps) / step).astype(np.intp) + 1
    return np.append(at[:-1].repeat(pieces) + (steps / pieces).repeat(pieces) * places(pieces), at[-1])


class GlyphSet:
    def __init__(self, glyphs: Sequence[Sequence[Part]]) -> None:
        parts = [part for glyph in glyphs for part in glyph]
        self._layers = list(dict.fromkeys(part.layer for part in parts))
        self._drawn_as_lines = {part.layer for part in parts if part.radius.any()}
        self._layer = np.array([self._layers.index(part.layer) for part in parts])
        self._at = np.concatenate([part.at for part in parts])
        self._radius = np.concatenate([part.radius for part in parts])
        self._counts = np.array([len(part.at) for part in parts])
        self._firsts = firsts_of(self._counts)
        self._parts = np.array([len(glyph) for glyph in glyphs])
        self._first_parts = firsts_of(self._parts)
        self._skylines = np.array([_skyline(glyph) for glyph in glyphs])
        self._tallest = -float(self._skylines.min())

    def coats(
        self,
        kinds: Whole,
        feet: Spots,
        sizes: Floats,
        weight: Floats | float,
        paints: Paints,
        *,
        stretch: Floats | float = 1.0,
        crowded: bool = True,
    ) -> list[Coat]:
        """`weight` scales the lines, and `stretch` the glyphs' widths. Only a `crowded` set can overlap."""
        if not len(kinds):
            return []
        wide = sizes * stretch
        per_glyph = self._parts[kinds]
        parts = self._first_parts[kinds].repeat(per_glyph) + places(per_glyph)
        counts = self._counts[parts]
        source = self._firsts[parts].repeat(counts) + places(counts)
        owner = np.arange(len(kinds)).repeat(per_glyph).repeat(counts)
        local = self._at[source]
        at = feet[owner] + local.real * wide[owner] + 1j * (local.imag * sizes[owner])
        radius = self._radius[source] * (weight[owner] if isinstance(weight, np.ndarray) else weight)
        horizons = self._horizons(kinds, feet, sizes, wide) if crowded and len(kinds) > 1 else None
        above = None if horizons is None else _read(horizons, owner, local.real) - at.imag
        layer = self._layer[parts]
        coats = []
        for name, (ink, opacity) in paints.items():
            chosen = layer == (self._layers.index(name) if name in self._layers else -1)
            if not chosen.any():
                continue
            points = chosen.repeat(counts)
            lines = Lines(at[points], radius[points], counts[chosen])
            if name in self._drawn_as_lines:
                lines = ribbons(lines if above is None else cut(lines, above[points]))
            elif above is not None:
                lines = _pressed(lines, above[points])
            coats.append(fill(lines, ink, opacity))
        return coats

    def _horizons(self, kinds: Whole, feet: Spots, sizes: Floats, wide: Floats) -> Floats | None:
        """For each glyph, the top of all that stands in front of it."""
        x, y = feet.real, feet.imag
        boxes = shapely.box(x - wide, y - self._tallest * sizes, x + wide, y + 0.1 * sizes)
        behind, front = shapely.STRtree(boxes).query(boxes)
        hides = y[front] > y[behind]
        behind, front = behind[hides], front[hides, None]
        if not len(behind):
            return None
        across = (x[behind, None] + wide[behind, None] * _ACROSS - x[front]) / wide[front]
        tops = y[front] + sizes[front] * _read(self._skylines, kinds[front], across)
        horizons: Floats = (y + _BARE * sizes)[:, None].repeat(_COLUMNS, axis=1)
        firsts = np.diff(behind, prepend=-1).nonzero()[0]
        horizons[behind[firsts]] = np.minimum.reduceat(tops, firsts)
        return horizons


def _skyline(glyph: Sequence[Part]) -> Floats:
    at = np.concatenate([_finer(part.at, 0.012) for part in glyph])
    column = (at.real + _HALF) * (_COLUMNS - 1) / (2 * _HALF)
    near = np.abs(column - column.round()) < 0.15
    tops = np.full(_COLUMNS, _BARE)
    np.minimum.at(tops, column[near].round().astype(np.intp).clip(1, _COLUMNS - 2), at.imag[near])
    return tops


def _read(table: Floats, row: Whole, across: Floats) -> Floats:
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
