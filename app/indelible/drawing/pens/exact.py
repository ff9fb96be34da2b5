"""Exact strokes: coasts, borders, floods and ruins that were copied from a wider map, and are not reshaped."""

from functools import lru_cache

import numpy as np
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import NOWHERE, even_odd, only_area
from indelible.drawing.geometry.curves import respaced
from indelible.drawing.geometry.lines import Points, split_rings, to_points
from indelible.world.marks import FIRST_SHEET, MAX_TERRAIN
from indelible.world.stroke import Box, Stroke

# An area that runs off the sheet is cut this far out, which is further than any water or frontier is worked out.
CUT_MARGIN = 600.0
_NEAR_CUT = 50.0
_STEP = 4.0


def exact_lines(stroke: Stroke, sheet: Box = FIRST_SHEET) -> list[Points]:
    """A stroke's line, or its outline and then its holes. Cut edges move out with the sheet, so they never show."""
    at, uncut = to_points(stroke.points), FIRST_SHEET.grown(CUT_MARGIN - _NEAR_CUT)
    left, top, right, bottom = np.subtract(sheet, FIRST_SHEET)
    across = left * (at.real < uncut.left) + right * (at.real > uncut.right)
    down = top * (at.imag < uncut.top) + bottom * (at.imag > uncut.bottom)
    return [respaced(line, _STEP) for line in split_rings(at + across + 1j * down, stroke.rings)]


@lru_cache(MAX_TERRAIN + 100)
def exact_area(stroke: Stroke, sheet: Box = FIRST_SHEET) -> BaseGeometry:
    """What a stroke encloses, which is nothing unless it ends where it began."""
    rings = exact_lines(stroke, sheet)
    return only_area(even_odd(rings).simplify(0.1)) if rings[0][0] == rings[0][-1] else NOWHERE
