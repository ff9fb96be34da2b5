"""The pieces that paint a scene's seas, lakes and shores."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial

import numpy as np
import shapely

from indelible.drawing.geometry.areas import box_of, line_of, polygons_in
from indelible.drawing.geometry.curves import right_of
from indelible.drawing.geometry.lines import Flags, Lines, Points
from indelible.drawing.ground.coasts import Coasts
from indelible.drawing.ground.drawings import VisibleMark
from indelible.drawing.ground.piece import Depth, Finish, Piece
from indelible.drawing.ground.sea import (
    BEACH_REACH,
    SHINGLE_REACH,
    beach_coats,
    glaze_coats,
    lone_coast,
    shore_coats,
    water_coats,
)
from indelible.drawing.ground.shoreline import size_of
from indelible.drawing.ground.shores import Outline, Shore
from indelible.drawing.ground.waters import Waters
from indelible.drawing.landscape.cover import REACH, has_landscape
from indelible.drawing.pens.extents import extents
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.marks import MAX_TERRAIN
from indelible.world.scene import Scene
from indelible.world.stroke import Box

_OPACITY_ON_PHOTO = 0.5


class WaterPieces:
    def __init__(self, coasts: Coasts, marks: Mapping[int, VisibleMark], scene: Scene) -> None:
        # By Mark, where its shores run.
        self.lines: dict[int, list[Points]] = defaultdict(list)
        self._waters, self._style = coasts.waters, MapStyle.of(scene)
        self._glazed = has_landscape(scene)
        standing = [(marks[mark], own) for mark, own in coasts.shores.items() if marks[mark].state != "ghost"]
        self.opacity = max((visible.finish.opacity for visible, _ in standing), default=1)
        self.pieces = list(self._bodies(Finish(self.opacity * (_OPACITY_ON_PHOTO if scene.picture else 1))))
        self.pieces += [self._shore(shore, visible) for visible, shores in standing for shore in shores]

    def _bodies(self, finish: Finish) -> Iterator[Piece]:
        sheet, style = self._waters.sheet, self._style
        # In its normal form, a body of water that has not changed is the same point for point.
        for body in map(shapely.normalize, polygons_in(self._waters.area)):
            shape, box = (hash(body.wkb), sheet, style), box_of(body)
            beach, water = (partial(coats, body, sheet, style) for coats in (beach_coats, water_coats))
            yield Piece(("beach", shape), box.grown(BEACH_REACH), Depth.BEACH, beach, finish)
            yield Piece(("water", shape), box.grown(1), Depth.SEA, water, finish)
            if self._glazed:
                # Its box takes in the land that its shores shape.
                glaze = partial(glaze_coats, body, sheet, style)
                yield Piece(("glaze", shape), box.grown(REACH), Depth.GLAZE, glaze, finish)

    def _shore(self, shore: Shore, owner: VisibleMark) -> Piece:
        checkpoint()
        stroke, lines, style, mark = shore.stroke, shore.outline.lines, self._style, owner.mark.id
        if shore.after is None:
            self.lines[mark] += np.split(lines.at, lines.firsts[1:])
            box, coats = Box(*extents([stroke])[0].tolist()), partial(lone_coast, stroke, style)
            return Piece((stroke, style, False), box, Depth.SHORE, coats, owner.finish, mark)
        near = box_of(line_of(lines.at)).grown(2)
        lines, on_shore, wet = _as_it_runs(shore.outline, shore.after.near(near), self._waters.near(near))
        self.lines[mark] += np.split(lines.at, lines.firsts[1:])
        key = (
            stroke.ink,
            stroke.seed,
            stroke.width,
            style,
            hash(lines.at.tobytes() + on_shore.tobytes() + wet.tobytes()),
        )
        box = box_of(line_of(lines.at)).grown(SHINGLE_REACH * size_of(stroke))
        return Piece(
            key, box, Depth.SHORE, partial(shore_coats, stroke, lines, on_shore, wet, style), owner.finish, mark
        )


@lru_cache(MAX_TERRAIN + 100)
def _as_it_runs(outline: Outline, then: Waters, now: Waters) -> tuple[Lines, Flags, Flags]:
    """A coast's lines, and for each point whether it is still a shore and whether there is water on its right."""
    lines = outline.shore_in(then)
    return lines, now.on_shore(lines), now.is_wet(lines.at + right_of(np.append(lines.at, lines.at[-1]))[:-1] * 1.5)
