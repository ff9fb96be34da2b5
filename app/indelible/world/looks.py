"""Which coats each pen lays down, and how far from the hand's path they can reach."""

from collections.abc import Sequence

import numpy as np

from indelible.world.coats import Coat
from indelible.world.lines import Floats, Lines, spots
from indelible.world.nib import FATTEST, pen_lines
from indelible.world.stroke import POINT_BYTES, Pen, Stroke, all_points

# In widths of the stroke.
REACH: dict[Pen, float] = {
    "pen": FATTEST + 0.4,
    "coast": 12,
    "river": 3,
    "road": 2,
    "border": 3,
    "wall": 4,
    "ridge": 26,
    "forest": 16,
    "wash": 0,
    "stamp": 2,
}


def coats(stroke: Stroke) -> list[Coat]:
    if stroke.pen == "wash":
        at = spots(stroke.points)
        return [Coat(Lines(at, np.zeros(len(at)), np.array(stroke.rings or [len(at)])), stroke.ink, 0.25, "region")]
    return [Coat(pen_lines([stroke]), stroke.ink)]


def extents(strokes: Sequence[Stroke]) -> Floats:
    """A row of left, top, right and bottom for each stroke, which holds all its ink."""
    points = all_points(strokes)
    counts = np.array([len(stroke.packed) for stroke in strokes]) // POINT_BYTES
    firsts = counts.cumsum() - counts
    x, y = points[:, 0].copy(), points[:, 1].copy()
    found = np.column_stack([end.reduceat(axis, firsts) for end in (np.minimum, np.maximum) for axis in (x, y)])
    for row, stroke in enumerate(strokes):
        if stroke.pen == "stamp":
            centre, edge = stroke.points[:, :2]
            reach = np.abs(edge - centre).sum() * 1.05
            found[row] = *(centre - reach), *(centre + reach)
    # The constant is for a bend that bows out between two points.
    margins = np.array([REACH[stroke.pen] * stroke.width + 4 for stroke in strokes])
    return found + margins[:, None] * np.array([-1.0, -1.0, 1.0, 1.0])


def spines(strokes: Sequence[Stroke]) -> Lines:
    """The lines that glow while the strokes are wet."""
    return pen_lines(strokes)
