"""Finds the strokes of a Mark that lie in an area, or under a point."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from indelible.drawing.geometry.lines import TINY, Floats, around, encloses, spots, touching
from indelible.drawing.pens.looks import extents
from indelible.render.brush import meet
from indelible.world.stroke import POINT_BYTES, Box, Stroke, all_points

# Measured this many at a time, so that a huge Mark can be measured between frames.
_RUN = 400
# How far from its path a terrain pen looks solid, in widths.
_BODY = {"ridge": 10.0, "forest": 8.0, "wall": 2.0}


class StrokeRun:
    """Some strokes in a row, measured when first needed."""

    def __init__(self, strokes: tuple[Stroke, ...]) -> None:
        self.strokes = strokes
        self.measured = False

    @cached_property
    def boxes(self) -> Floats:
        self.measured = True
        return extents(self.strokes)

    @cached_property
    def box(self) -> Box:
        return around(self.boxes)

    @cached_property
    def has_wash(self) -> bool:
        return "wash" in [stroke.pen for stroke in self.strokes]

    def within(self, area: Box) -> list[Stroke]:
        if not meet(self.box, area):
            return []
        return [self.strokes[row] for row in touching(self.boxes, area).tolist()]


class StrokeIndex:
    def __init__(self, strokes: tuple[Stroke, ...]) -> None:
        self.strokes = strokes
        self.runs = [StrokeRun(strokes[first : first + _RUN]) for first in range(0, len(strokes), _RUN)]

    @cached_property
    def box(self) -> Box:
        return around(np.array([run.box for run in self.runs] or [Box(0, 0, 0, 0)]))

    def hits(self, x: float, y: float, reach: float) -> Iterator[tuple[bool, float]]:
        """For what lies within `reach`: whether it only covers the point as a wash does, and how far off it is."""
        area = Box(x, y, x, y).grown(reach)
        here = complex(x, y)
        lines = []
        for stroke in (stroke for run in self.runs for stroke in run.within(area)):
            if stroke.pen == "stamp":
                centre, edge = spots(stroke.points)
                yield False, max(abs(here - centre) - abs(edge - centre), 0)
            elif stroke.pen != "wash":
                lines.append(stroke)
            if _fills(stroke) and encloses(spots(stroke.points), stroke.rings, here):
                yield True, 0.0
        if lines:
            yield False, _distance(lines, here)


def _fills(stroke: Stroke) -> bool:
    if stroke.pen == "forest":
        from indelible.drawing.pens.course import is_loop

        return is_loop(spots(stroke.points))
    return stroke.pen == "wash"


def _distance(strokes: list[Stroke], here: complex) -> float:
    at = spots(all_points(strokes)) - here
    counts = np.array([len(stroke.packed) // POINT_BYTES for stroke in strokes])
    steps = np.roll(at, -1) - at
    steps[counts.cumsum() - 1] = 0
    share = (-(at * steps.conj()).real / (np.abs(steps) ** 2 + TINY)).clip(0, 1)
    bodies = np.array([stroke.width * _BODY.get(stroke.pen, 0.5) for stroke in strokes]).repeat(counts)
    return max(float((np.abs(at + share * steps) - bodies).min()), 0)
