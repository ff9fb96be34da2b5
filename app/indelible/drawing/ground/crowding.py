"""Level of detail: where terrain is piled too deep to read, it is sketched at a plain line's cost."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from indelible.drawing.geometry.lines import (
    Flags,
    Ints,
    Lines,
    Points,
    index_in_line,
    rows,
    thinned,
    to_points,
    travelled,
)
from indelible.drawing.geometry.nib import outlines, paths, shortened
from indelible.drawing.geometry.outlining import in_pieces
from indelible.drawing.ground.drawings import MarkGeometry
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.registry import spec_of
from indelible.drawing.pens.spec import Level
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.stroke import Box, Stroke

# So many terrain strokes, which is several evenings' worth, are drawn in full. Later ones are too, unless this many
# already have their middles in the same square.
FIRST_IN_FULL, _MAX_IN_A_SQUARE, _SQUARE = 300, 5, 480.0
# A cell is scribbled over once sketches have crossed it this often. This share of such cells buries a stroke.
_CELL, _CROSSINGS, _BURIED = 120.0, 6, 0.8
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


def to_sketch(marks: Sequence[MarkGeometry], sheet: Box) -> list[Flags]:
    """For each Mark, which of its terrain strokes are too long, are crowded out, or lie buried under sketches."""
    squares: Counter[tuple[float, float]] = Counter()
    ink, in_full, sketched = _InkGrid(sheet), 0, []
    for mark in marks:
        crowded = np.zeros(len(mark.terrain), bool)
        for row, (_, box) in enumerate(mark.boxed_terrain):
            square = (box[0] + box[2]) // (2 * _SQUARE), (box[1] + box[3]) // (2 * _SQUARE)
            if in_full >= FIRST_IN_FULL and squares[square] >= _MAX_IN_A_SQUARE:
                crowded[row] = True
            else:
                in_full += 1
                squares[square] += 1
        sketched.append(crowded)
        if crowded.any():
            ink.add([mark.terrain[row] for row in crowded.nonzero()[0]])
        checkpoint()
    scribbled = ink.scribbled_over()
    for mark, flags in zip(marks, sketched, strict=True):
        for row in (~flags).nonzero()[0].tolist():
            stroke = mark.terrain[row]
            # A coast's water shows through any scribble.
            flags[row] = is_too_long(stroke) or (scribbled and stroke.pen != "coast" and ink.buries(stroke))
    return sketched


class _InkGrid:
    """The length of sketched line in each cell of the sheet."""

    def __init__(self, sheet: Box) -> None:
        self._sheet = sheet
        self._lengths = np.zeros((int(sheet.height // _CELL) + 1, int(sheet.width // _CELL) + 1))

    def add(self, strokes: Sequence[Stroke]) -> None:
        lines = paths(strokes)
        steps = np.minimum(np.abs(np.diff(lines.at, prepend=0)), _CELL)
        steps[lines.firsts] = 0
        np.add.at(self._lengths, self._cells(lines.at), steps)

    def scribbled_over(self) -> bool:
        """Whether any cell is scribbled over."""
        return bool(self._lengths.max() >= _CROSSINGS * _CELL)

    def buries(self, stroke: Stroke) -> bool:
        """Whether most of the cells in a stroke's box are scribbled over."""
        down, across = self._cells(to_points(stroke.points))
        under = self._lengths[down.min() : down.max() + 1, across.min() : across.max() + 1]
        return bool((under >= _CROSSINGS * _CELL).mean() >= _BURIED)

    def _cells(self, at: Points) -> tuple[Ints, Ints]:
        sheet = self._sheet
        down, across = (at.imag - sheet.top).clip(0, sheet.height), (at.real - sheet.left).clip(0, sheet.width)
        return (down / _CELL).astype(np.intp), (across / _CELL).astype(np.intp)


@lru_cache(1_024)
def is_too_long(stroke: Stroke) -> bool:
    """Whether a stroke is longer than any hand would draw it, and so too slow to cut other shapes with."""
    return stroke.pen in _LONGEST_IN_FULL and travelled(to_points(stroke.points))[-1] > _LONGEST_IN_FULL[stroke.pen]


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
