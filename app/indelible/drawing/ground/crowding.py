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
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.registry import spec_of
from indelible.drawing.pens.spec import Level
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.marks import MAX_TERRAIN
from indelible.world.stroke import POINT_BYTES, Box, Stroke, all_points

# A cell is scribbled over once later lines have crossed it this often. This share of such cells buries a stroke.
_CELL, _CROSSINGS, _BURIED = 120.0, 6, 0.8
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
    if len(scenery):
        sketched[scenery] |= _buried([strokes[row] for row in scenery.tolist()], sheet)
    return sketched


def _buried(strokes: Sequence[Stroke], sheet: Box) -> Flags:
    at = to_points(all_points(strokes))
    counts = np.array([len(stroke.packed) // POINT_BYTES for stroke in strokes])
    firsts, owners = firsts_of(counts), np.arange(len(strokes)).repeat(counts)
    steps = np.minimum(np.abs(np.diff(at, prepend=0)), _CELL)
    steps[firsts] = 0
    down = ((at.imag - sheet.top).clip(0, sheet.height) / _CELL).astype(np.intp)
    across = ((at.real - sheet.left).clip(0, sheet.width) / _CELL).astype(np.intp)
    shape = int(sheet.height / _CELL) + 1, int(sheet.width / _CELL) + 1
    # By cell, and then from the latest ink to the earliest.
    cells = np.ravel_multi_index((down, across), shape)
    order = np.argsort(cells, kind="stable")[::-1]
    checkpoint()
    cells, depth = cells[order], steps[order].cumsum()
    depth -= np.maximum.accumulate(np.where(np.diff(cells, prepend=-1), depth, 0))
    # For each cell, the stroke before which all lie buried there.
    buried_before, deep = np.zeros(shape, np.intp), depth >= _CROSSINGS * _CELL
    np.maximum.at(buried_before.ravel(), cells[deep], owners[order][deep])
    buried = np.zeros(len(strokes), bool)
    top, left, bottom, right = (
        end.reduceat(axis, firsts) for end in (np.minimum, np.maximum) for axis in (down, across)
    )
    for row in range(buried_before.max()):
        covered = buried_before[top[row] : bottom[row] + 1, left[row] : right[row] + 1] > row
        buried[row] = np.count_nonzero(covered) >= _BURIED * covered.size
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
