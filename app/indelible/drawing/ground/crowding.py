"""Level of detail: where terrain is piled too deep to read, more of it is sketched at a plain line's cost."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from indelible.drawing.geometry.lines import Lines, Spots, places, rows, spots, thinned, travelled
from indelible.drawing.geometry.nib import paths, shortened
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.registry import spec_of
from indelible.drawing.pens.spec import Level
from indelible.world.stroke import Box, Stroke

# So many terrain strokes, which is several evenings' worth, are always drawn in full. Later ones are too, unless this
# many already have their middles in the same square.
ALWAYS_IN_FULL, _MOST_IN_A_SQUARE, _SQUARE = 300, 5, 480.0
_LONGEST_IN_FULL = {"wash": 150_000, "coast": 60_000, "border": 40_000, "river": 20_000, "canal": 20_000}
_LONGEST = 300_000.0
_PEAK = np.array([-6 + 3j, -5j, 6 + 3j])
_GLYPHS = {
    "ridge": _PEAK,
    "hills": _PEAK.real + 0.4j * _PEAK.imag,
    "forest": 3.2 * np.exp(2j * np.pi * np.arange(9) / 9),
}
_GLYPHS_APART, _MOST_GLYPHS = 17, 2_000


class Crowding:
    """Takes the terrain strokes in order, so that new ink never changes how old ink is drawn."""

    def __init__(self) -> None:
        self._squares: Counter[tuple[float, float]] = Counter()
        self._count = 0

    def has_room(self, box: Box) -> bool:
        square = (box[0] + box[2]) // (2 * _SQUARE), (box[1] + box[3]) // (2 * _SQUARE)
        if self._count >= ALWAYS_IN_FULL and self._squares[square] >= _MOST_IN_A_SQUARE:
            return False
        self._count += 1
        self._squares[square] += 1
        return True


@lru_cache(1_024)
def is_too_long(stroke: Stroke) -> bool:
    """Longer than any hand draws a shore or a river, and too slow to cut other shapes with."""
    return stroke.pen in _LONGEST_IN_FULL and travelled(spots(stroke.points))[-1] > _LONGEST_IN_FULL[stroke.pen]


def sketch_coats(strokes: Sequence[Stroke]) -> Iterator[Coat]:
    """The hand's lines, with a tint inside each area and a few plain peaks or trees."""
    lines = thinned(shortened(paths(strokes), _LONGEST), 1.5)
    areas = np.array([s.pen == "wash" or spec_of(s.pen).level == Level.AREA or s.pen == "forest" for s in strokes])
    inks, pens = np.array([s.ink for s in strokes]), np.array([s.pen for s in strokes])
    for ink in dict.fromkeys(inks.tolist()):
        yield Coat(lines.chosen(areas & (inks == ink)), ink, 0.2, "patches", faint=True)
        for pen, glyph in _GLYPHS.items():
            if (chosen := (inks == ink) & (pens == pen)).any():
                yield Coat(_strung(lines.chosen(chosen), glyph), ink, 0.7, "patches")
        yield Coat(lines.chosen((inks == ink) & np.array([pen not in _GLYPHS for pen in pens])), ink)


def _strung(lines: Lines, glyph: Spots) -> Lines:
    """A glyph at the start of each line, and evenly along it."""
    far, widths = travelled(lines.at), 2 * lines.radius[lines.firsts]
    lengths = far[lines.lasts] - far[lines.firsts]
    apart = np.maximum(_GLYPHS_APART * widths, lengths.sum() / _MOST_GLYPHS)
    counts = (lengths / apart).astype(np.intp) + 1
    at = np.interp(far[lines.firsts].repeat(counts) + places(counts) * apart.repeat(counts), far, lines.at)
    return rows(at[:, None] + widths.repeat(counts)[:, None] * glyph)
