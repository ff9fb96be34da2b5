"""Fits realms to the water as it is now, and gives the pieces that paint them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import box_of, line_of
from indelible.drawing.geometry.lines import Points
from indelible.drawing.ground.claims import Holding, line_of_border
from indelible.drawing.ground.drawings import VisibleMark
from indelible.drawing.ground.frontiers import (
    front_of,
    frontier_coats,
    frontier_of,
    land_of,
    old_frontier_coats,
    old_frontier_of,
    tint_coats,
)
from indelible.drawing.ground.piece import Depth, Finish, Piece
from indelible.drawing.ground.realms import Realm, Realms
from indelible.drawing.ground.shoreline import size_of
from indelible.drawing.ground.waters import Waters
from indelible.drawing.landscape.cover import has_countryside
from indelible.drawing.pens.coats import Coat
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Ink, Stroke

_Draw = Callable[[Sequence[Points], Ink, float, MapStyle], Iterable[Coat]]
_MARGIN = 40.0


class RealmPieces:
    def __init__(self, realms: Realms, waters: Waters, marks: Mapping[int, VisibleMark], scene: Scene) -> None:
        # By place, the land that each realm holds now.
        self.land: dict[int, BaseGeometry] = {}
        # By Mark, where frontiers and fronts run.
        self.lines: dict[int, list[Points]] = defaultdict(list)
        self._waters, self._marks, self._scene = waters, marks, scene
        self._style = MapStyle.of(scene)
        self._holdings = [realm.holding for realm in realms.realms if realm.holding.area]
        parts, self._owners = shapely.get_parts([holding.area for holding in self._holdings], return_index=True)
        self._parts = shapely.STRtree(parts)
        self.pieces = [piece for realm in realms.realms for piece in self._of_realm(realm)]
        # Which of the pieces are the realms' present frontiers.
        self.frontiers = [row for row, piece in enumerate(self.pieces) if piece.depth == Depth.BORDER]
        self.pieces += [self._front(line, mark) for mark, lines in realms.lines.items() for line in lines]

    def _near(self, shape: BaseGeometry) -> tuple[Holding, ...]:
        """The holdings that come near a shape, in the order of their founding."""
        boxes = shapely.bounds(shapely.get_parts(shape)) + _MARGIN * np.array([-1, -1, 1, 1])
        parts = self._parts.query(shapely.box(*boxes.T))[1]
        return tuple(self._holdings[row] for row in sorted(set(self._owners[parts].tolist())))

    def _of_realm(self, realm: Realm) -> Iterator[Piece]:
        holding, finish = realm.holding, self._finish(realm.mark)
        if holding.area:
            box = box_of(holding.area).grown(_MARGIN)
            waters, near = self._waters_for(realm, box), self._near(holding.area)
            if land := land_of(holding, waters):
                self.land[realm.place] = land
                ribbon = has_countryside(self._scene)
                coats = partial(tint_coats, land, realm.ink, self._style, ribbon=ribbon)
                key = "realm", hash(land.wkb), realm.ink, self._style, ribbon
                yield Piece(key, box_of(land).grown(2), Depth.WASH, coats, finish, realm.mark)
            # The later of two neighbours leaves their frontier to the earlier.
            if lines := frontier_of(holding, waters, near[: near.index(holding)]):
                self.lines[realm.mark] += lines
                yield self._piece(frontier_coats, lines, realm.ink, realm.border, realm.mark, Depth.BORDER)
        if holding.old_frontier and self._scene.ghosts:
            box = box_of(holding.old_frontier).grown(_MARGIN)
            if lines := old_frontier_of(holding, self._waters_for(realm, box), self._near(holding.old_frontier)):
                draw = frontier_coats if self._scene.full_ink else old_frontier_coats
                yield self._piece(draw, lines, realm.ink, realm.border, realm.mark, Depth.GHOST)
        checkpoint()

    def _waters_for(self, realm: Realm, box: Box) -> Waters:
        return Waters(self._waters.sheet, self._waters.kind) if realm.at_sea else self._waters.near(box)

    def _front(self, border: Stroke, mark: int) -> Piece:
        at = line_of_border(border, self._scene.kind)
        lines = front_of(at, self._waters, self._near(line_of(at)))
        self.lines[mark] += lines
        checkpoint()
        return self._piece(frontier_coats, lines, border.ink, border, mark, Depth.BORDER)

    def _finish(self, mark: int) -> Finish:
        return Finish(self._scene.dimmed.get(self._marks[mark].mark.layer, 1.0))

    def _piece(self, draw: _Draw, lines: list[Points], ink: Ink, border: Stroke, mark: int, depth: Depth) -> Piece:
        size = size_of(border)
        key = draw, hash(b"".join(at.tobytes() for at in lines)), ink, size, self._style
        box = box_of(shapely.GeometryCollection([line_of(at) for at in lines])).grown(12 * size)
        return Piece(key, box, depth, partial(draw, lines, ink, size, self._style), self._finish(mark), mark)
