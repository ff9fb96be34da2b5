"""How far from the hand's path each pen's ink can lie."""

from collections.abc import Sequence

import numpy as np

from indelible.drawing.geometry.lines import Floats, firsts_of
from indelible.drawing.geometry.nib import FATTEST
from indelible.drawing.pens.registry import PENS
from indelible.drawing.pens.starlight import LIGHT_REACH, SUNS
from indelible.world.stroke import POINT_BYTES, Pen, Stroke, all_points

# In widths of the stroke, on any kind of map.
REACH: dict[Pen, float] = {
    "pen": FATTEST + 0.4,
    "dotted": FATTEST + 0.4,
    "stamp": 2,
    "wash": 0,
    "coast": 30,
    "river": 20,
    "canal": 9,
    "border": 16,
    "ruin": 26,
    "flood": 30,
    **{pen: spec.reach for pen, spec in PENS.items()},
}
# In map units: how far a bend can bow out between two points.
_BOW = 4


def extents(strokes: Sequence[Stroke]) -> Floats:
    """The bounding box of each stroke's ink, as a row of left, top, right and bottom."""
    points = all_points(strokes)
    counts = np.array([len(stroke.packed) for stroke in strokes]) // POINT_BYTES
    firsts = firsts_of(counts)
    x, y = points[:, 0].copy(), points[:, 1].copy()
    boxes = np.column_stack([end.reduceat(axis, firsts) for end in (np.minimum, np.maximum) for axis in (x, y)])
    for row, stroke in enumerate(strokes):
        if stroke.pen == "stamp":
            centre, edge = stroke.points[:, :2]
            half = np.abs(edge - centre).sum() * (LIGHT_REACH if stroke.stamp in SUNS else 1.05)
            boxes[row] = *(centre - half), *(centre + half)
    margins = np.array([REACH[stroke.pen] * stroke.width + _BOW for stroke in strokes])
    grown: Floats = boxes + margins[:, None] * np.array([-1.0, -1.0, 1.0, 1.0])
    return grown
