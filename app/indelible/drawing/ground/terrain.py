"""Fits the terrain strokes of a scene together, and gives the pieces that paint them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property, lru_cache, partial

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.catalogue import GROUND_PENS
from indelible.drawing.geometry.areas import (
    NOWHERE,
    box_of,
    even_odd,
    inside,
    line_of,
    only_area,
    polygons_in,
    rings_of,
)
from indelible.drawing.geometry.curves import right_of
from indelible.drawing.geometry.lines import Flags, Points, around, split_rings, to_points, touching
from indelible.drawing.ground.alone import coats_alone
from indelible.drawing.ground.clearings import Clearings, TerrainStroke
from indelible.drawing.ground.crossings import part_of
from indelible.drawing.ground.crowding import sketch_coats, to_sketch
from indelible.drawing.ground.drawings import VisibleMark
from indelible.drawing.ground.piece import DROWNED_OPACITY, SOLID_GHOST_SHARE, Depth, Finish, Piece
from indelible.drawing.ground.realms import border_coats, no_realms, tint_coats, with_border
from indelible.drawing.ground.rivers import River, drowned_coats, lone_river, reach_of, river_coats, river_of
from indelible.drawing.ground.sea import BEACH_REACH, SHINGLE_REACH, beach_coats, shore_coats, water_coats
from indelible.drawing.ground.shoreline import size_of
from indelible.drawing.ground.waters import Waters, dry_land, flooded, is_flooded, with_coast, with_sunken
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.surroundings import Surroundings
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Ink, Pen, Stroke

# Each coast and border is cut against all before it, so only this many shape the ground. Later ones are drawn alone.
MOST_FITTED: dict[Pen, int] = {"coast": 100, "border": 60}
_DEPTHS: dict[Pen, Depth] = {
    "coast": Depth.SHORE,
    "river": Depth.RIVER,
    "canal": Depth.RIVER,
    "border": Depth.BORDER,
    "wash": Depth.WASH,
}
# On a photo, the water lets this much of itself show.
_OVER_PICTURE = 0.5
_LARGEST_POINTED = 0.12
_SKETCHED_AT_ONCE, _MOST_HAZED = 100, 30


class Terrain:
    def __init__(self, scene: Scene, drawn: list[VisibleMark]) -> None:
        self._scene, self._drawn = scene, drawn
        self._style = MapStyle(scene.kind, scene.paper)
        self.waters = dry_land(scene.sheet, scene.kind)
        self.pieces: list[Piece] = []
        self.lines: dict[int, list[Points]] = defaultdict(list)
        self.drowned: dict[int, frozenset[Stroke]] = {}
        self.realm_inks: dict[int, Ink] = {}
        self._coasts: list[TerrainStroke] = []
        self._rivers: list[River] = []
        self._dry_beds: list[River] = []
        self._realms: dict[int, list[BaseGeometry]] = defaultdict(list)
        self._solid: dict[int, list[BaseGeometry]] = defaultdict(list)
        self._areas: dict[int, BaseGeometry | None] = {}
        self._fit_together()

    def _fit_together(self) -> None:
        fitted, then = self._lay_coasts()
        self._coasts = [each for each in fitted if each.stroke.pen == "coast"]
        self._lay_water()
        self._lay_rivers([each for each in fitted if each.stroke.pen in ("river", "canal")])
        self._lay_realms([each for each in fitted if each.stroke.pen == "border"])
        self.pieces += [self._wash(each) for each in fitted if each.stroke.pen == "wash"]
        standing = [one for one in self._drawn if one.inked.symbols and one.state != "ghost"]
        others = [each for each in fitted if each.stroke.pen not in GROUND_PENS]
        self._clearings = Clearings(others, standing, self.waters, self._rivers, self._dry_beds, self._style)
        self.pieces += self._clearings.pieces()
        for one in standing:
            self._lay_drawing(one, then[one.mark.id])
            checkpoint()
        self.pieces += [self._haze(one) for one in self._drawn if one.state == "ghost" and self._is_overgrown(one)]

    def _lay_coasts(self) -> tuple[list[TerrainStroke], dict[int, Waters]]:
        """Returns the strokes that are fitted together, and the water as it was once each Mark had been drawn."""
        fitted: list[TerrainStroke] = []
        then: dict[int, Waters] = {}
        counts: Counter[Pen] = Counter()
        grounded = [one for one in self._drawn if one.inked.terrain]
        found = to_sketch([one.inked for one in grounded], self._scene.sheet)
        flags = {one.mark.id: each.tolist() for one, each in zip(grounded, found, strict=True)}
        for one in self._drawn:
            sketched = []
            for row, is_sketched in enumerate(flags.get(one.mark.id, ())):
                stroke, box = one.inked.boxed_terrain[row]
                if is_sketched:
                    sketched.append((stroke, box))
                elif not self._is_fitted(each := TerrainStroke(stroke, box, one, self.waters), counts[stroke.pen]):
                    self.pieces.append(self._alone(each))
                    if one.state == "ghost" and stroke.pen == "coast":
                        before, self.waters = self.waters, with_sunken(self.waters, stroke)
                        then = then if self.waters is before else dict.fromkeys(then, self.waters)
                        checkpoint()
                    if one.state == "ruined" and stroke.pen in ("river", "canal"):
                        self._dry_beds.append(lone_river(stroke, self._style.kind))
                else:
                    fitted.append(each)
                    counts[stroke.pen] += 1
                    if stroke.pen == "coast":
                        self.waters = with_coast(self.waters, stroke)
                        then = dict.fromkeys(then, self.waters) if self.waters.shores[-1].opens_sea else then
                        checkpoint()
            then[one.mark.id] = self.waters
            for first in range(0, len(sketched), _SKETCHED_AT_ONCE):
                strokes, boxes = zip(*sketched[first : first + _SKETCHED_AT_ONCE], strict=True)
                key, coats = ("sketch", hash(strokes), self._style), partial(sketch_coats, strokes, self._style)
                self.pieces.append(Piece(key, around(np.array(boxes)), Depth.SKETCH, coats, one.finish, one.mark.id))
                checkpoint()
        return [each._replace(waters=then[each.drawn.mark.id]) for each in fitted], then

    def _is_overgrown(self, one: VisibleMark) -> bool:
        """A ghost shows well enough through a nebula, where paper behind it would be a dark blot."""
        few = 0 < len(one.inked.symbols) <= _MOST_HAZED
        return few and self._style.kind != "stars" and self._clearings.covers(one.inked.middles)

    def _haze(self, one: VisibleMark) -> Piece:
        """A pale ghost would be lost among trees or roofs, so they are paled behind it."""
        inked, style = one.inked, self._style

        def coats() -> Iterator[Coat]:
            shape = shapely.union_all(inked.footprints(range(len(inked.symbols))))
            return (coat(rings_of(shape.buffer(by, 3)), style.paint("ghost_backing"), "region") for by in (10, 2, -6))

        finish = Finish(self._scene.dimmed.get(one.mark.layer, 1.0))
        return Piece(("haze", inked.key, style), inked.box.grown(30), Depth.TRAIL, coats, finish, one.mark.id)

    def _is_fitted(self, each: TerrainStroke, earlier: int) -> bool:
        pen, state = each.stroke.pen, each.drawn.state
        if state == "ghost" or earlier >= MOST_FITTED.get(pen, earlier + 1):
            return False
        return pen == "coast" or state == "standing" or pen not in GROUND_PENS

    def _alone(self, each: TerrainStroke) -> Piece:
        stroke, (mark, _, state, finish) = each.stroke, each.drawn
        style = self._style
        # A coast that is gone leaves its line, and none of its water.
        ruined = state == "ruined" or (state == "ghost" and stroke.pen == "coast")
        depth = _DEPTHS.get(stroke.pen, Depth.SCENERY) if state != "ghost" or stroke.pen == "wash" else Depth.GHOST
        # The registry's pens grey their own ruins.
        finish = finish._replace(drained=True) if state == "ruined" and stroke.pen in GROUND_PENS else finish
        if state == "ghost" and stroke.pen not in GROUND_PENS and not self._scene.full_ink:
            finish = finish.faded(SOLID_GHOST_SHARE)
        coats = partial(coats_alone, stroke, Surroundings(style, ruined=ruined))
        return Piece((stroke, style, ruined), each.box, depth, coats, finish, mark.id)

    def _lay_water(self) -> None:
        waters, style, sheet = self.waters, self._style, self._scene.sheet
        opacity = max((each.drawn.finish.opacity for each in self._coasts), default=1)
        finish = Finish(opacity * (_OVER_PICTURE if self._scene.picture else 1))
        # In its normal form, a body of water that has not changed is the same point for point.
        for body in map(shapely.normalize, polygons_in(waters.area)):
            shape, box = (hash(body.wkb), sheet, style), box_of(body)
            beach, water = (partial(coats, body, sheet, style) for coats in (beach_coats, water_coats))
            self.pieces.append(Piece(("beach", shape), box.grown(BEACH_REACH), Depth.BEACH, beach, finish))
            self.pieces.append(Piece(("water", shape), box.grown(1), Depth.SEA, water, finish))
        for number, (each, shore) in enumerate(zip(self._coasts, waters.shores, strict=True)):
            self.lines[each.drawn.mark.id] += np.split(shore.lines.at, shore.lines.firsts[1:])
            if shore.loose:
                self.pieces.append(self._alone(each))
                continue
            on_shore, wet = _shore_flags(waters, number)
            key = each.stroke, style, hash(shore.lines.at.tobytes()), hash(on_shore.tobytes() + wet.tobytes())
            coats = partial(shore_coats, each.stroke, shore.lines, on_shore, wet, style)
            self._add(
                each,
                key,
                box_of(line_of(shore.lines.at)).grown(SHINGLE_REACH * size_of(each.stroke)),
                Depth.SHORE,
                coats,
            )
            checkpoint()

    def _lay_rivers(self, rivers: list[TerrainStroke]) -> None:
        waters, style, boxes = self.waters, self._style, np.empty((len(rivers), 4))
        for each in rivers:
            reach = reach_of(each.stroke, style.kind)
            near = tuple(self._rivers[row] for row in touching(boxes[: len(self._rivers)], reach).tolist())
            coastal = waters.area.intersects(shapely.box(*reach))
            river = river_of(each.stroke, waters if coastal else dry_land(waters.sheet, waters.kind), near)
            boxes[len(self._rivers)] = river.box
            self._rivers.append(river)
            self._solid[each.drawn.mark.id].append(river.area)
            self.lines[each.drawn.mark.id].append(river.at)
            self._add(
                each,
                ("river", river.serial, style),
                river.box,
                Depth.RIVER,
                partial(river_coats, river, waters.area, style),
            )
            if is_flooded(each.waters, waters, river.at).sum() > 20:
                lost = flooded(each.waters, waters, river.box)
                coats = partial(_part, partial(drowned_coats, river, style), lost, True)
                key = "drowned", river.serial, each.waters.serial, style
                self.pieces.append(
                    Piece(
                        key, river.box, Depth.GHOST, coats, each.drawn.finish.faded(DROWNED_OPACITY), each.drawn.mark.id
                    )
                )
            checkpoint()

    def _lay_realms(self, borders: list[TerrainStroke]) -> None:
        realms, style = no_realms(self.waters), self._style
        for each in borders:
            realms = with_border(realms, each.stroke)
            checkpoint()
        for each, realm in zip(borders, realms.realms, strict=True):
            self.lines[each.drawn.mark.id].append(realm.line)
            coats = partial(border_coats, each.stroke, realm.line, realm.ink, self.waters.area, style)
            box = box_of(line_of(realm.line)).grown(2 * each.stroke.width)
            self._add(each, ("border", realm.serial, style), box, Depth.BORDER, coats)
            self.realm_inks[each.drawn.mark.id] = realm.ink
            if not realm.area.is_empty:
                self._realms[each.drawn.mark.id].append(realm.area)
                box = box_of(realm.area).grown(2)
                self._add(each, ("realm", realm.serial, style), box, Depth.WASH, partial(tint_coats, realm, style))

    def _wash(self, each: TerrainStroke) -> Piece:
        """A wash stops at the shore. It is of the water if it is all but wholly at sea, or is blue and mostly so."""
        piece, water = self._alone(each), self.waters.area
        if not self.waters.edge.intersects(shapely.box(*each.box)):
            return piece
        at_sea = _wet_share(each.stroke, each.waters) > (0.5 if each.stroke.ink == "sea" else 0.85)
        return piece._replace(
            key=(piece.key, self.waters.serial, at_sea), coats=partial(_part, piece.coats, water, at_sea)
        )

    def _lay_drawing(self, one: VisibleMark, then: Waters) -> None:
        inked = one.inked
        if then is not self.waters and (lost := is_flooded(then, self.waters, inked.middles)).any():
            self.drowned[one.mark.id] = frozenset(inked.symbols[row] for row in np.flatnonzero(lost))
        elif one.state == "standing" and inked.is_scribble:
            key, coats = ("backing", inked.key, self._style), partial(inked.backing, self._style)
            self.pieces.append(Piece(key, inked.box, Depth.BACKING, coats, one.finish, one.mark.id))

    def _add(
        self, each: TerrainStroke, key: Hashable, box: Box, depth: Depth, coats: Callable[[], Iterable[Coat]]
    ) -> None:
        self.pieces.append(Piece(key, box, depth, coats, each.drawn.finish, each.drawn.mark.id))

    def has_room(self, at: Points, *, at_sea: bool) -> Flags:
        """Which points are open water, or else open land."""
        points = np.asarray(shapely.points(at.real, at.imag))
        free: Flags = inside(self.waters.area, at) == at_sea
        if not self.waters.area.is_empty:
            free[free] = ~shapely.dwithin(self.waters.edge, points[free], 110 if at_sea else 40)
        taken = [*(river.area for river in self._rivers), *self._clearings.footprints()]
        if taken and free.any():
            free[shapely.STRtree(points).query(taken, "dwithin", 34)[1]] = False
        return free

    def sides_of(self, mark: int) -> tuple[BaseGeometry, BaseGeometry] | None:
        shores = [
            shore for each, shore in zip(self._coasts, self.waters.shores, strict=True) if each.drawn.mark.id == mark
        ]
        if not shores:
            return None
        land = shapely.union_all([shore.land for shore in shores]).difference(self.waters.area)
        water = shapely.union_all([shore.water for shore in shores]).intersection(self.waters.area)
        return only_area(only_area(land) & self._sheet), only_area(only_area(water) & self._sheet)

    def area_of(self, mark: int) -> BaseGeometry | None:
        if mark not in self._areas:
            land, water = self.sides_of(mark) or (NOWHERE, NOWHERE)
            areas = self._realms.get(mark) or ([water or land] if water or land else self._clearings.areas_of(mark))
            self._areas[mark] = only_area(shapely.union_all(areas) & self._sheet) or None
        return self._areas[mark]

    def hits(self, mark: int, at: complex) -> list[tuple[bool, float]]:
        found = [(False, max(float(np.abs(line - at).min()) - 3, 0)) for line in self.lines.get(mark, ())]
        solid = [*self._solid.get(mark, ()), *self._clearings.ways_of(mark)]
        if solid and shapely.intersects_xy(solid, at.real, at.imag).any():
            found.append((False, 0.0))
        area = self.area_of(mark)
        # A whole continent or sea is not a thing to point at, or there would be no bare paper left.
        if area and (mark in self._realms or area.area < self._sheet.area * _LARGEST_POINTED):
            found += [(True, 0.0)] if shapely.intersects_xy(area, at.real, at.imag) else []
        return found

    @cached_property
    def _sheet(self) -> BaseGeometry:
        return shapely.box(*self._scene.sheet)


@lru_cache(256)
def _shore_flags(waters: Waters, number: int) -> tuple[Flags, Flags]:
    """For each point of one coast's lines: whether it is still a shore, and whether there is water on its right."""
    lines = waters.shores[number].lines
    return waters.on_shore(lines), inside(
        waters.area, lines.at + right_of(np.append(lines.at, lines.at[-1]))[:-1] * 1.5
    )


@lru_cache(256)
def _wet_share(wash: Stroke, waters: Waters) -> float:
    shape = even_odd(split_rings(to_points(wash.points), wash.rings))
    return float(shape.intersection(waters.area).area / shape.area) if shape.area else 0.0


def _part(coats: Callable[[], Iterable[Coat]], area: BaseGeometry, within: bool) -> Iterable[Coat]:
    return part_of(coats(), area, within=within)
