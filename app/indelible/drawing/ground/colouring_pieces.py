"""The pieces that colour in each Mark's plain lines, beneath all the drawings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from indelible.drawing.geometry.lines import touching
from indelible.drawing.ground.drawings import VisibleMark
from indelible.drawing.ground.piece import Depth, Finish, Piece
from indelible.drawing.pens.colouring import colouring, colours_doodles
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Box, Stroke

_MOST_WASHES = 24


class Washes:
    """The standing washes of a map that can colour a doodle."""

    def __init__(self, marks: Iterable[VisibleMark]) -> None:
        terrain = (boxed for one in marks if one.state == "standing" for boxed in one.geometry.boxed_terrain)
        self._washes = [(stroke, box) for stroke, box in terrain if colours_doodles(stroke)]
        self._boxes = np.array([box for _, box in self._washes]).reshape(-1, 4)

    def near(self, box: Box) -> tuple[Stroke, ...]:
        """The latest of those that meet a box, in the order that they were laid."""
        return tuple(self._washes[row][0] for row in touching(self._boxes, box)[-_MOST_WASHES:].tolist())


def colouring_pieces(
    visible: VisibleMark, harmed: Mapping[Stroke, Finish], washes: Washes, style: MapStyle
) -> Iterator[Piece]:
    """A piece for the lines of a Mark that share a finish. Ruined lines have none, since a ruin paints itself."""
    mark, geometry, state, own = visible
    if not geometry.may_enclose:
        return
    by_finish: Mapping[Finish, Sequence[Stroke]] = _by_finish(visible, harmed) if harmed else {own: geometry.symbols}
    near, depth = washes.near(geometry.box), Depth.TRAIL if state == "ghost" else Depth.BACKING
    for finish, strokes in by_finish.items():
        if not finish.ruined:
            shadows, tints = not finish.see_through, not finish.unfinished
            key = "colouring", hash(tuple(strokes)) if harmed else geometry.key, near, style, shadows, tints
            coats = partial(colouring, strokes, near, style, shadows=shadows, tints=tints)
            yield Piece(key, geometry.box, depth, coats, finish, mark.id)


def _by_finish(visible: VisibleMark, harmed: Mapping[Stroke, Finish]) -> dict[Finish, list[Stroke]]:
    strokes: dict[Finish, list[Stroke]] = {}
    for stroke in visible.geometry.symbols:
        strokes.setdefault(harmed.get(stroke, visible.finish), []).append(stroke)
    return strokes
