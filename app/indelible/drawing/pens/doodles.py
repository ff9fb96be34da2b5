"""Finds the doodles among a Mark's strokes: the groups of plain lines that are small enough to be a thing."""

from collections.abc import Sequence

import numpy as np

from indelible.drawing.geometry.lines import Floats, Ints, around, boxes
from indelible.drawing.geometry.nib import paths
from indelible.world.stroke import POINT_BYTES, Stroke

Doodle = tuple[Stroke, ...]

# A drawing smaller than this across is a thing, such as a hut, and hides what is behind it. A larger one is an outline.
LARGEST_BUILDING = 360.0
# A drawing of several strokes is still a thing at this size.
LARGEST_DOODLE, _SEVERAL = 640.0, 3
# Strokes whose boxes lie closer than this are parts of one doodle.
_NEAR = 16.0
# A Mark with more than any of these is a texture, such as waves or grass, and has no doodles. They bound the work.
_MOST_STROKES, _MOST_DOODLES, _MOST_POINTS = 120, 16, 20_000
# So is a group of more strokes than this, such as a range of little hills, if none spans this share of it.
_MANY, _LEAST_SPAN = 12, 0.25


def doodles_in(strokes: Sequence[Stroke]) -> list[Doodle]:
    """The doodles that one Mark's strokes make, each with its strokes in the order that they were drawn."""
    plain = [stroke for stroke in strokes if stroke.pen == "pen" and not stroke.replaced]
    if not 0 < len(plain) <= _MOST_STROKES or sum(len(one.packed) for one in plain) > _MOST_POINTS * POINT_BYTES:
        return []
    at, _, counts = paths(plain)
    sides = boxes(at, counts)
    small = np.flatnonzero((sides[:, 2:] - sides[:, :2]).max(axis=1) < LARGEST_DOODLE)
    group = _groups(sides[small])
    if len(firsts := dict.fromkeys(group.tolist())) > _MOST_DOODLES:
        return []
    groups = (small[group == first] for first in firsts)
    return [tuple(plain[row] for row in rows) for rows in groups if _is_a_thing(sides[rows])]


def _groups(sides: Floats) -> Ints:
    """For each box, the first of those that it is linked to by lying near one another."""
    left, top, right, bottom = sides.T
    before = (left[:, None] <= right + _NEAR) & (top[:, None] <= bottom + _NEAR)
    near, group = before & before.T, np.arange(len(sides))
    while len(sides) and ((least := np.where(near, group, len(sides)).min(axis=1)) != group).any():
        group = least[least]
    return group


def _is_a_thing(sides: Floats) -> bool:
    box = around(sides)
    size = max(box.width, box.height)
    if len(sides) > _MANY and (sides[:, 2:] - sides[:, :2]).max() < _LEAST_SPAN * size:
        return False
    return size < (LARGEST_DOODLE if len(sides) >= _SEVERAL else LARGEST_BUILDING)
