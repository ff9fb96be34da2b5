"""Fits realms to the water as it is now, and gives the pieces that paint them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import box_of, line_of
from indelible.drawing.geometry.lines import Points, touching
from indelible.drawing.ground.claims import Holding, line_of_border
from indelible.drawing.ground.crossings import clipped_coats
from indelible.drawing.ground.drawings import VisibleMark
from indelible.drawing.ground.frontiers import (
    front_of,
    frontier_coats,
    frontier_of,
    lakes_in,
    land_of,
    old_frontier_coats,
    old_frontier_of,
    tint_coats,
)
from indelible.drawing.ground.piece import Depth, Finish, Piece
from indelible.drawing.ground.realms import Realm, Realms
from indelible.drawing.ground.rivers import River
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
# No dashes are drawn this near a river.
_FRONTIER_FROM_RIVER = 24.0
# A frontier follows a river if it stays this near to it for this long. One that crosses it does not.
_FOLLOWING_GAP, _FOLLOWING_LENGTH = 72.0, 420.0


class RealmPieces:
    def __init__(
        self, realms: Realms, waters: Waters, rivers: Sequence[River], marks: Mapping[int, VisibleMark], scene: Scene
    ) -> None:
        # By place, the land that each realm holds now.
        self.land: dict[int, BaseGeometry] = {}
        # By Mark, where frontiers and fronts run.
        self.lines: dict[int, list[Points]] = defaultdict(list)
        self._waters, self._marks, self._scene = waters, marks, scene
        self._style = MapStyle.of(scene)
        self._rivers, self._river_boxes = rivers, np.array([river.box for river in rivers]).reshape(-1, 4)
        self._holdings = [realm.holding for realm in realms.realms if realm.holding.area]
        parts, self._owners = shapely.get_parts([holding.area for holding in self._holdings], return_index=True)
        self._parts = shapely.STRtree(parts)
        self.pieces = [piece for realm in realms.realms for piece in self._of_realm(realm)]
        self.pieces += [self._front(line, mark) for mark, lines in realms.lines.items() for line in lines]

    def _near(self, shape: BaseGeometry) -> tuple[Holding, ...]:
        """The holdings that come near a shape, in the order of their founding."""
        boxes = shapely.bounds(shapely.get_parts(shape)) + _MARGIN * np.array([-1, -1, 1, 1])
        parts = self._parts.query(shapely.box(*boxes.T))[1]
        return tuple(self._holdings[row] for row in sorted(set(self._owners[parts].tolist())))

    def _of_realm(self, realm: Realm) -> Iterator[Piece]:
        holding = realm.holding
        if holding.area:
            box = box_of(holding.area).grown(_MARGIN)
            waters, near = self._waters_for(realm, box), self._near(holding.area)
            rivers = tuple(self._rivers[row] for row in touching(self._river_boxes, box.grown(_FOLLOWING_GAP)).tolist())
            if land := land_of(holding, waters):
                self.land[realm.place] = land
                yield self._tint(realm, land, waters, rivers)
            # The later of two neighbours leaves their frontier to the earlier.
            if lines := frontier_of(holding, waters, near[: near.index(holding)]):
                self.lines[realm.mark] += lines
                frontier = self._piece(frontier_coats, lines, realm.ink, realm.border, realm.mark, Depth.BORDER)
                yield _off_rivers(frontier, holding, rivers) if rivers else frontier
        if holding.old_frontier and self._scene.ghosts:
            box = box_of(holding.old_frontier).grown(_MARGIN)
            if lines := old_frontier_of(holding, self._waters_for(realm, box), self._near(holding.old_frontier)):
                draw = frontier_coats if self._scene.full_ink else old_frontier_coats
                yield self._piece(draw, lines, realm.ink, realm.border, realm.mark, Depth.GHOST)
        checkpoint()

    def _tint(self, realm: Realm, land: BaseGeometry, waters: Waters, rivers: tuple[River, ...]) -> Piece:
        """A realm's colour, which has no strong edge round its own lakes or where it follows a river."""
        box, ribbon, style = box_of(land).grown(2), has_countryside(self._scene), self._style

        def coats() -> Iterable[Coat]:
            if followed := _along_rivers(realm.holding, rivers):
                followed -= waters.area_in(box.grown(_MARGIN))
            unedged = shapely.union_all([followed, *lakes_in(land, realm.holding)])
            return tint_coats(land, unedged, realm.ink, style, ribbon=ribbon)

        key = "realm", hash(land.wkb), _key_of(realm.holding, rivers), realm.ink, style, ribbon
        return Piece((key, waters.key) if rivers else key, box, Depth.WASH, coats, self._finish(realm.mark), realm.mark)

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


def _key_of(holding: Holding, rivers: tuple[River, ...]) -> tuple[int, ...]:
    return hash(holding.area.wkb), *(river.serial for river in rivers)


@lru_cache(64)
def _along_rivers(holding: Holding, rivers: tuple[River, ...]) -> BaseGeometry:
    """The ground on both sides of a holding's edge, wherever that follows a river."""
    edge = holding.area.boundary
    near = [edge & river.band(_FOLLOWING_GAP) for river in rivers if river.area.dwithin(edge, _FOLLOWING_GAP)]
    lines = shapely.get_parts(shapely.line_merge(np.array(near, object)))
    followed = shapely.simplify(lines[shapely.length(lines) > _FOLLOWING_LENGTH], 6)
    return shapely.union_all(shapely.buffer(followed, _FOLLOWING_GAP, quad_segs=2, cap_style="flat"))


def _off_rivers(frontier: Piece, holding: Holding, rivers: tuple[River, ...]) -> Piece:
    """A frontier without the stretches for which a river can stand."""

    def coats() -> Iterable[Coat]:
        banks = [river.band(_FRONTIER_FROM_RIVER) for river in rivers]
        beside = shapely.union_all([*banks, _along_rivers(holding, rivers)])
        return clipped_coats(frontier.coats(), beside, within=False)

    return frontier._replace(key=(frontier.key, _key_of(holding, rivers)), coats=coats)
