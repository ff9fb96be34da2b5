"""Finds the Mark under a point."""

from collections.abc import Iterator

import numpy as np

from indelible.drawing.geometry.lines import TINY, encloses, to_points
from indelible.drawing.ground.ground import Ground
from indelible.drawing.pens.course import is_loop
from indelible.drawing.pens.doodles import LARGEST_BUILDING
from indelible.render.brush import meet
from indelible.render.index import SceneIndex
from indelible.world.marks import Mark
from indelible.world.stroke import POINT_BYTES, Box, Stroke, all_points

# How far from its path a terrain pen looks solid, in widths.
_SOLID_REACH = {"ridge": 10.0, "forest": 8.0, "wall": 2.0}


def mark_at(index: SceneIndex, ground: Ground | None, x: float, y: float, reach: float) -> Mark | None:
    """The Mark within `reach` of a point. Without a `ground`, only the hand's strokes are considered.

    Ink comes before ghosts, and those before areas. Then near comes before far, small before large and new before old.
    """
    near, found = Box(x, y, x, y).grown(reach), []
    with_terrain = {piece.mark for piece in ground.pieces(near)} if ground else set()
    for mark in index.scene.marks:
        if not (mark.strokes or mark.fog or mark.spot):
            continue
        box = index.extent(mark)
        size = box.width + box.height
        hits = ground.hits(mark.id, complex(x, y)) if ground and mark.id in with_terrain else []
        if ground and hits and (area := ground.area_of(mark.id)):
            size = 2 * area.area**0.5
        if meet(box, near):
            hits += [(True, 0.0)] if mark.fog else _hits(index.strokes_of(mark).within(near), complex(x, y))
        if max(box.width, box.height) < LARGEST_BUILDING and meet(box, Box(x, y, x, y)):
            # The inside of a small outline is as good as its ink.
            hits.append((False, reach))
        ghost = index.scene.places.state(mark.id) == "ghost"
        # Sizes within about double of each other count as the same, and so do all distances within half the reach.
        found += [
            (covers, ghost, distance > reach / 2, int(size).bit_length(), -mark.id, mark)
            for covers, distance in hits
            if distance <= reach
        ]
    return min(found, key=lambda hit: hit[:5])[5] if found else None


def _hits(strokes: list[Stroke], here: complex) -> Iterator[tuple[bool, float]]:
    """Each hit on the strokes: whether it is inside an area rather than on ink, and its distance."""
    lines = []
    for stroke in strokes:
        at = to_points(stroke.points)
        if stroke.pen == "stamp":
            centre, edge = at
            yield False, max(abs(here - centre) - abs(edge - centre), 0)
        elif stroke.pen != "wash":
            lines.append(stroke)
        fills = stroke.pen == "wash" or (stroke.pen in ("forest", "pen") and is_loop(at))
        if fills and encloses(at, stroke.rings, here):
            yield True, 0.0
    if lines:
        yield False, _distance(lines, here)


def _distance(strokes: list[Stroke], here: complex) -> float:
    """The distance from a point to the nearest ink of these lines."""
    at = to_points(all_points(strokes)) - here
    counts = np.array([len(stroke.packed) // POINT_BYTES for stroke in strokes])
    steps = np.roll(at, -1) - at
    steps[counts.cumsum() - 1] = 0
    share = (-(at * steps.conj()).real / (np.abs(steps) ** 2 + TINY)).clip(0, 1)
    reaches = np.array([stroke.width * _SOLID_REACH.get(stroke.pen, 0.5) for stroke in strokes]).repeat(counts)
    return max(float((np.abs(at + share * steps) - reaches).min()), 0)
