"""Level of detail: terrain that later terrain has buried too deep to read is sketched, at a plain line's cost."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from indelible.drawing.catalogue import DISASTERS
from indelible.drawing.geometry.lines import (
    Flags,
    Lines,
    Points,
    firsts_of,
    index_in_line,
    rows,
    thinned,
    to_points,
    travelled,
)
from indelible.drawing.geometry.nib import outlines, paths, shortened
from indelible.drawing.geometry.outlining import in_pieces
from indelible.drawing.ground.shoreline import size_of
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.registry import spec_of
from indelible.drawing.pens.spec import Level
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.marks import MAX_TERRAIN
from indelible.world.stroke import POINT_BYTES, Box, Stroke, all_points

# A stroke is buried once later lines cross each cell of its box this often, on average. The latest few never are.
_CELL, _CROSSINGS, _LATEST = 120.0, 3.0, 200
# These shape the ground for all that follows, so they neither bury nor are buried.
_SHAPING = frozenset({"coast", "border", *DISASTERS})
_LONGEST_IN_FULL = {"wash": 150_000, "coast": 60_000, "border": 40_000, "river": 20_000, "canal": 20_000}
_LONGEST = 300_000.0
_PEAK = np.array([-6 + 3j, -5j, 6 + 3j])
_GLYPHS = {
    "ridge": _PEAK,
    "hills": _PEAK.real + 0.4j * _PEAK.imag,
    "forest": 3.2 * np.exp(2j * np.pi * np.arange(9) / 9),
}
_GLYPHS_APART, _MAX_GLYPHS = 17, 2_000
_SKETCH_TOLERANCE = 0.3


def to_sketch(strokes: Sequence[Stroke], sheet: Box) -> Flags:
    """Which terrain strokes, given in the order of drawing, are too long or lie buried under later ones."""
    sketched = np.array([is_too_long(stroke) for stroke in strokes], bool)
    scenery = np.flatnonzero([stroke.pen not in _SHAPING for stroke in strokes])
    if len(scenery) > _LATEST:
        sketched[scenery] |= _buried([strokes[row] for row in scenery.tolist()], sheet)
    return sketched


def _buried(strokes: Sequence[Stroke], sheet: Box) -> Flags:
    at = to_points(all_points(strokes))
    counts = np.array([len(stroke.packed) // POINT_BYTES for stroke in strokes])
    firsts = firsts_of(counts)
    # A fine line hides less.
    weights = np.array([min(size_of(stroke), 1) for stroke in strokes]).repeat(counts)
    crossings = np.minimum(np.abs(np.diff(at, prepend=0)) / _CELL, 1) * weights
    crossings[firsts] = 0
    down = ((at.imag - sheet.top).clip(0, sheet.height) / _CELL).astype(np.intp)
    across = ((at.real - sheet.left).clip(0, sheet.width) / _CELL).astype(np.intp)
    depth = np.zeros((int(sheet.height / _CELL) + 1, int(sheet.width / _CELL) + 1))
    spans = zip(
        *(end.reduceat(axis, firsts).tolist() for axis in (down, across) for end in (np.minimum, np.maximum)),
        strict=True,
    )
    buried = np.zeros(len(strokes), bool)
    for row, (top, bottom, left, right) in reversed(list(enumerate(spans))):
        # One scribbled corner must not bury all of a large wood.
        over = np.minimum(depth[top : bottom + 1, left : right + 1], 2 * _CROSSINGS)
        buried[row] = row < len(strokes) - _LATEST and over.sum() >= _CROSSINGS * over.size
        own = slice(firsts[row], firsts[row] + counts[row])
        np.add.at(depth, (down[own], across[own]), crossings[own])
        checkpoint()
    return buried


def is_too_long(stroke: Stroke) -> bool:
    """Whether a stroke is longer than any hand would draw it, and so too slow to cut other shapes with."""
    return stroke.pen in _LONGEST_IN_FULL and _length_of(stroke) > _LONGEST_IN_FULL[stroke.pen]


@lru_cache(MAX_TERRAIN + 100)
def _length_of(stroke: Stroke) -> float:
    return float(travelled(to_points(stroke.points))[-1])


def sketch_coats(strokes: Sequence[Stroke], style: MapStyle) -> Iterator[Coat]:
    """Draws strokes cheaply: the hand's lines, a tint inside each area, and a few plain peaks or trees."""
    lines = thinned(shortened(paths(strokes), _LONGEST), 1.5)
    areas = np.array([s.pen == "wash" or spec_of(s.pen).level == Level.AREA or s.pen == "forest" for s in strokes])
    inks, pens = np.array([s.ink for s in strokes]), np.array([s.pen for s in strokes])
    plain = np.array([stroke.pen not in _GLYPHS for stroke in strokes])
    # Outlined all at once, and for every zoom, since a sketch needs no finer edge close up.
    pieces, owners = in_pieces(lines)
    at, counts = outlines(pieces, _SKETCH_TOLERANCE)
    outlined = Lines(at, np.zeros(len(at)), counts)
    for ink in dict.fromkeys(inks.tolist()):
        own = inks == ink
        if (chosen := own & areas).any():
            yield coat(lines.chosen(chosen), style.paint("sketched_area", ink), "patches", faint=True)
        for pen, glyph in _GLYPHS.items():
            if (chosen := own & (pens == pen)).any():
                yield coat(_glyphs_along(lines.chosen(chosen), glyph), style.paint("sketched_glyph", ink), "patches")
        yield Coat(outlined.chosen((own & plain)[owners]), ink, form="patches")


def _glyphs_along(lines: Lines, glyph: Points) -> Lines:
    """Copies a glyph to the start of each line, and evenly along it."""
    distance, widths = travelled(lines.at), 2 * lines.radius[lines.firsts]
    lengths = distance[lines.lasts] - distance[lines.firsts]
    apart = np.maximum(_GLYPHS_APART * widths, lengths.sum() / _MAX_GLYPHS)
    counts = (lengths / apart).astype(np.intp) + 1
    at = np.interp(
        distance[lines.firsts].repeat(counts) + index_in_line(counts) * apart.repeat(counts), distance, lines.at
    )
    return rows(at[:, None] + widths.repeat(counts)[:, None] * glyph)
