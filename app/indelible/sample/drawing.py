"""A Mark that the sample's players mean to draw, and the sheet on which they plan them all."""

import cmath
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import shapely.affinity
from shapely import LineString, Polygon
from shapely.ops import substring

from indelible.drawing.starts.landforms import Heights, spots_of
from indelible.drawing.starts.sketch import Sketch
from indelible.sample.site_grid import CELL, Cells, Feature, SiteGrid, room_for
from indelible.sample.words import Words
from indelible.world.stroke import Box, Stroke, bounds

# The room that a name takes: for each letter, and from top to bottom.
LETTER, LINE = 25, 72


@dataclass(eq=False)
class PlannedMark:
    name: str
    strokes: tuple[Stroke, ...]
    # What sort of place it is, which decides what can change it or be done there.
    kind: str = ""
    # The Verbs and Tones that call for it.
    suits: str = ""
    # What must be on the map before it.
    needs: tuple["PlannedMark", ...] = ()
    changes: "PlannedMark | None" = None
    # What a community that builds it sets out to do.
    project: str = ""
    # The middle of the room that was kept for its name, and whether the players drag the name there.
    name_at: complex | None = None
    dragged: bool = False

    @property
    def box(self) -> Box:
        return bounds(self.strokes)

    @property
    def centre(self) -> complex:
        return complex(*self.box.centre)


class Plot(NamedTuple):
    spot: complex
    name_at: complex


class MapPlan:
    def __init__(self, sketch: Sketch, lands: list[Polygon], words: Words) -> None:
        self.sketch, self.chance, self.lands, self.words = sketch, sketch.chance, lands, words
        self.ground = SiteGrid(self.chance, lands)
        # Where the ink of each river really runs.
        self.rivers: list[LineString] = []
        self.ridges: list[LineString] = []

    def lift(self, name: str, name_at: complex | None = None, **details: Any) -> PlannedMark:
        """What has been sketched since the last drawing. `details` are its other fields."""
        strokes, self.sketch.strokes = tuple(self.sketch.strokes), []
        return PlannedMark(name, strokes, name_at=name_at, **details)

    def settle(self, box: Box, name: str, allowed: Cells, worth: Heights, *features: Feature) -> Plot | None:
        """Takes the best spot that has room for a drawing of this size and for its name."""
        ground = self.ground
        taken = ground.taken
        allowed = allowed & room_for(box, taken)
        if not allowed.any():
            return None
        sides = name_boxes(box, name)
        rooms = [room_for(side, taken) for side in sides]
        spot = ground.best(allowed & np.any(rooms, axis=0), worth + 200 * rooms[0])
        if spot is None:
            return None
        side = next(side for side, room in zip(sides, rooms, strict=True) if room[ground.cell(np.array(spot))])
        ground.named |= ground.within(side.grown(20), spot)
        ground.claim(ground.within(box.grown(22), spot), "place", *features)
        return Plot(spot, spot + complex(*side.centre))

    def follow(self, line: LineString, spread: float, name: str, *features: Feature) -> complex:
        """Takes the ground under a line, and a strip above its most level stretch for its name. Returns its middle."""
        self.ground.claim(self.ground.under(line, spread), *features)
        length = min(len(name) * LETTER * (2.6 if "upland" in features else 1.4) + CELL, line.length)
        starts = np.linspace(0.15, 0.85, 7) * (line.length - length)
        stretch = max((substring(line, s, s + length) for s in starts), key=lambda s: np.ptp(spots_of(s).real))
        first, *_, last = spots_of(stretch)
        upward = cmath.rect(spread + 22, cmath.phase(last - first if last.real > first.real else first - last)) * -1j
        above = shapely.affinity.translate(stretch, upward.real, upward.imag)
        if name:
            self.ground.named |= self.ground.under(above, LINE * (1.05 if "upland" in features else 0.75))
        return complex(spots_of(above.centroid)[0])


def name_boxes(box: Box, name: str) -> list[Box]:
    """Where a name could go: below, to the right, to the left and above."""
    width, (x, y) = len(name) * LETTER + 30, box.centre
    return [
        Box(x - width / 2, box.bottom, x + width / 2, box.bottom + LINE + 10),
        Box(box.right, y - LINE / 2, box.right + width, y + LINE / 2),
        Box(box.left - width, y - LINE / 2, box.left, y + LINE / 2),
        Box(x - width / 2, box.top - LINE - 10, x + width / 2, box.top),
    ]


def around(width: float, height: float) -> Box:
    return Box(-width / 2, -height / 2, width / 2, height / 2)
