"""Outlines many lines at once, in pieces that a rasteriser fills quickly."""

from collections.abc import Iterator

import numpy as np

from indelible.drawing.geometry.lines import Ints, Lines, Points, boxes, index_in_line, thinned, travelled
from indelible.drawing.geometry.nib import curved, outlines

# Points outlined in one go: enough to make up for numpy's overheads, few enough between two checkpoints.
BATCH = 8_000
# Qt's rasteriser slows down, and in the end gives up, on a polygon with too many edges across one row of pixels.
# So a line that is many times longer than it is across is cut shorter.
_PIECE = 1_500
_TANGLED, _TANGLED_PIECE, _TANGLED_LENGTH = 8, 100, 1_500.0


def outlined(lines: Lines, tolerance: float) -> tuple[Points, Ints, Ints]:
    """Outlines lines. Returns the polygons' points, how many each has, and the line that each belongs to."""
    pieces, owners = in_pieces(thinned(curved(lines, tolerance), tolerance * 1.5))
    return *outlines(pieces, tolerance), owners


def in_pieces(lines: Lines) -> tuple[Lines, Ints]:
    """Splits long lines into shorter ones that share their ends. Also returns the line that each came from."""
    owners = np.arange(len(lines.counts))
    far = travelled(lines.at)
    lengths = far[lines.lasts] - far[lines.firsts]
    if lengths.max() < _TANGLED_LENGTH and lines.counts.max() <= _TANGLED_PIECE:
        return lines, owners
    around = boxes(lines.at, lines.counts)
    tangled = lengths > _TANGLED * (around[:, 2:] - around[:, :2]).sum(axis=1)
    short = (lines.counts * _TANGLED_LENGTH / (lengths + 1)).clip(1, _TANGLED_PIECE).astype(np.intp)
    longest = np.where(tangled, short, _PIECE)
    pieces = np.maximum(lines.counts - 2, 0) // longest + 1
    owners = owners.repeat(pieces)
    skipped = index_in_line(pieces) * longest[owners]
    counts = np.minimum(lines.counts[owners] - skipped, longest[owners] + 1)
    source = (lines.firsts[owners] + skipped).repeat(counts) + index_in_line(counts)
    return Lines(lines.at[source], lines.radius[source], counts), owners


def in_batches(lines: Lines) -> Iterator[Lines]:
    """Groups whole lines into batches of about `BATCH` points."""
    batches = lines.firsts // BATCH
    for batch in dict.fromkeys(batches.tolist()):
        yield lines.chosen(batches == batch)
