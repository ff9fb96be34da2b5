"""Chooses the part of a map to go closer on. The window calls this, so it uses no shapely."""

import numpy as np

from indelible.drawing.geometry.lines import to_points
from indelible.world.marks import FIRST_SHEET
from indelible.world.places import Place
from indelible.world.stroke import Box, all_points, bounds

# The least width of a part, in the wider map's units, and the usual one around a place.
LEAST_WIDTH, USUAL_WIDTH = 240.0, 720.0


def framed(box: Box, sheet: Box) -> Box:
    """The smallest box with a fresh sheet's proportions that holds `box`, moved or shrunk to lie on the map."""
    shape = FIRST_SHEET.width / FIRST_SHEET.height
    width = min(max(box.width, box.height * shape, LEAST_WIDTH), sheet.width, sheet.height * shape)
    height, (x, y) = width / shape, box.centre
    left = min(max(x - width / 2, sheet.left), sheet.right - width)
    top = min(max(y - height / 2, sheet.top), sheet.bottom - height)
    return Box(left, top, left + width, top + height)


def around(place: Place, sheet: Box) -> Box:
    """The part of the map that shows a place and its surroundings."""
    strokes = tuple(stroke for mark in place.present for stroke in mark.strokes)
    spot = next((mark.spot for mark in place.present if mark.spot), sheet.centre)
    box = bounds(strokes) if strokes else Box(*spot, *spot)
    x, half = box.centre[0], max(USUAL_WIDTH, box.width + 120) / 2
    part = framed(Box(x - half, box.top - 60, x + half, box.bottom + 60), sheet)
    if strokes:
        # On a long sheet no part may hold it all, and its middle may be empty.
        offsets = to_points(all_points(strokes)) - complex(*part.centre)
        far = np.maximum(np.abs(offsets.real) / part.width, np.abs(offsets.imag) / part.height)
        if far.min() > 0.5:
            shift = complex(offsets[far.argmin()])
            return framed(Box(*np.add(part, [shift.real, shift.imag] * 2).tolist()), sheet)
    return part
