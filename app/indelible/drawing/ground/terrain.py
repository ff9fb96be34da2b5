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
from indelible.drawing.ground.crossings import clipped_coats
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
_WATER_OPACITY_ON_PHOTO = 0.5
# The least distances, in map units.
_WAVES_FROM_SHORE, _SCATTER_FROM_SHORE, _SCATTER_FROM_TERRAIN = 110, 40, 34
# As a share of the sheet.
_LARGEST_CLICKABLE = 0.12
_SKETCHES_PER_PIECE, _MAX_BACKED_GHOST_STROKES = 100, 30


class Terrain:
    """A scene's water, rivers, realms and scenery, fitted together."""

    def __init__(self, scene: Scene, marks: list[VisibleMark]) -> None:
        self._scene, self._marks = scene, marks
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
        fitted, earlier_waters = self._fit_coasts()
        self._coasts = [terrain for terrain in fitted if terrain.stroke.pen == "coast"]
        self._add_water()
        self._add_rivers([terrain for terrain in fitted if terrain.stroke.pen in ("river", "canal")])
        self._add_realms([terrain for terrain in fitted if terrain.stroke.pen == "border"])
        self.pieces += [self._wash(terrain) for terrain in fitted if terrain.stroke.pen == "wash"]
        standing = [visible for visible in self._marks if visible.geometry.symbols and visible.state != "ghost"]
        others = [terrain for terrain in fitted if terrain.stroke.pen not in GROUND_PENS]
        self._clearings = Clearings(others, standing, self.waters, self._rivers, self._dry_beds, self._style)
        self.pieces += self._clearings.pieces()
        for visible in standing:
            self._add_drawing(visible, earlier_waters[visible.mark.id])
            checkpoint()
        self.pieces += [
            self._ghost_backing(visible)
            for visible in self._marks
            if visible.state == "ghost" and self._is_overgrown(visible)
        ]

    def _fit_coasts(self) -> tuple[list[TerrainStroke], dict[int, Waters]]:
        """Cuts the coasts into the water in order, and adds the pieces of strokes that are sketched or drawn alone.

        Returns the strokes that are left to fit together, and the water as it was once each Mark had been drawn.
        """
        fitted: list[TerrainStroke] = []
        earlier_waters: dict[int, Waters] = {}
        counts: Counter[Pen] = Counter()
        with_terrain = [visible for visible in self._marks if visible.geometry.terrain]
        to_be_sketched = to_sketch([visible.geometry for visible in with_terrain], self._scene.sheet)
        flags = {
            visible.mark.id: strokes.tolist() for visible, strokes in zip(with_terrain, to_be_sketched, strict=True)
        }
        for visible in self._marks:
            sketched = []
            for row, is_sketched in enumerate(flags.get(visible.mark.id, ())):
                stroke, box = visible.geometry.boxed_terrain[row]
                if is_sketched:
                    sketched.append((stroke, box))
                    continue
                terrain = TerrainStroke(stroke, box, visible, self.waters)
                if not self._is_fitted(terrain, counts[stroke.pen]):
                    self.pieces.append(self._alone(terrain))
                    if visible.state == "ghost" and stroke.pen == "coast":
                        before, self.waters = self.waters, with_sunken(self.waters, stroke)
                        if self.waters is not before:
                            earlier_waters = dict.fromkeys(earlier_waters, self.waters)
                        checkpoint()
                    if visible.state == "ruined" and stroke.pen in ("river", "canal"):
                        self._dry_beds.append(lone_river(stroke, self._style.kind))
                else:
                    fitted.append(terrain)
                    counts[stroke.pen] += 1
                    if stroke.pen == "coast":
                        self.waters = with_coast(self.waters, stroke)
                        if self.waters.shores[-1].opens_sea:
                            earlier_waters = dict.fromkeys(earlier_waters, self.waters)
                        checkpoint()
            earlier_waters[visible.mark.id] = self.waters
            self._add_sketches(visible, sketched)
        return [terrain._replace(waters=earlier_waters[terrain.owner.mark.id]) for terrain in fitted], earlier_waters

    def _add_sketches(self, visible: VisibleMark, sketched: list[tuple[Stroke, Box]]) -> None:
        for first in range(0, len(sketched), _SKETCHES_PER_PIECE):
            strokes, boxes = zip(*sketched[first : first + _SKETCHES_PER_PIECE], strict=True)
            key, coats = ("sketch", hash(strokes), self._style), partial(sketch_coats, strokes, self._style)
            box = around(np.array(boxes))
            self.pieces.append(Piece(key, box, Depth.SKETCH, coats, visible.finish, visible.mark.id))
            checkpoint()

    def _is_overgrown(self, visible: VisibleMark) -> bool:
        """Whether a ghost lies among trees or roofs. A nebula does not count, since paper over it is a dark blot."""
        few = 0 < len(visible.geometry.symbols) <= _MAX_BACKED_GHOST_STROKES
        return few and self._style.kind != "stars" and self._clearings.covers(visible.geometry.middles)

    def _ghost_backing(self, visible: VisibleMark) -> Piece:
        """The piece that pales the trees or roofs behind a ghost, which would be lost among them."""
        geometry, style = visible.geometry, self._style

        def coats() -> Iterator[Coat]:
            shape = shapely.union_all(geometry.footprints(range(len(geometry.symbols))))
            return (coat(rings_of(shape.buffer(by, 3)), style.paint("ghost_backing"), "region") for by in (10, 2, -6))

        finish = Finish(self._scene.dimmed.get(visible.mark.layer, 1.0))
        return Piece(
            ("ghost backing", geometry.key, style), geometry.box.grown(30), Depth.TRAIL, coats, finish, visible.mark.id
        )

    def _is_fitted(self, terrain: TerrainStroke, earlier: int) -> bool:
        """Whether a stroke affects other terrain, given how many `earlier` strokes of its pen do."""
        pen, state = terrain.stroke.pen, terrain.owner.state
        if state == "ghost" or earlier >= MOST_FITTED.get(pen, earlier + 1):
            return False
        return pen == "coast" or state == "standing" or pen not in GROUND_PENS

    def _alone(self, terrain: TerrainStroke) -> Piece:
        """The piece of a stroke that is drawn without regard to other terrain."""
        stroke, (mark, _, state, finish) = terrain.stroke, terrain.owner
        style = self._style
        # A coast that is gone leaves its line, and none of its water.
        ruined = state == "ruined" or (state == "ghost" and stroke.pen == "coast")
        depth = _DEPTHS.get(stroke.pen, Depth.SCENERY) if state != "ghost" or stroke.pen == "wash" else Depth.GHOST
        # The registry's pens grey their own ruins.
        finish = finish._replace(drained=True) if state == "ruined" and stroke.pen in GROUND_PENS else finish
        if state == "ghost" and stroke.pen not in GROUND_PENS and not self._scene.full_ink:
            finish = finish.faded(SOLID_GHOST_SHARE)
        coats = partial(coats_alone, stroke, Surroundings(style, ruined=ruined))
        return Piece((stroke, style, ruined), terrain.box, depth, coats, finish, mark.id)

    def _add_water(self) -> None:
        waters, style, sheet = self.waters, self._style, self._scene.sheet
        opacity = max((coast.owner.finish.opacity for coast in self._coasts), default=1)
        finish = Finish(opacity * (_WATER_OPACITY_ON_PHOTO if self._scene.picture else 1))
        # In its normal form, a body of water that has not changed is the same point for point.
        for body in map(shapely.normalize, polygons_in(waters.area)):
            shape, box = (hash(body.wkb), sheet, style), box_of(body)
            beach, water = (partial(coats, body, sheet, style) for coats in (beach_coats, water_coats))
            self.pieces.append(Piece(("beach", shape), box.grown(BEACH_REACH), Depth.BEACH, beach, finish))
            self.pieces.append(Piece(("water", shape), box.grown(1), Depth.SEA, water, finish))
        for number, (coast, shore) in enumerate(zip(self._coasts, waters.shores, strict=True)):
            self.lines[coast.owner.mark.id] += np.split(shore.lines.at, shore.lines.firsts[1:])
            if shore.loose:
                self.pieces.append(self._alone(coast))
                continue
            on_shore, wet = _shore_flags(waters, number)
            key = coast.stroke, style, hash(shore.lines.at.tobytes()), hash(on_shore.tobytes() + wet.tobytes())
            coats = partial(shore_coats, coast.stroke, shore.lines, on_shore, wet, style)
            self._add(
                coast,
                key,
                box_of(line_of(shore.lines.at)).grown(SHINGLE_REACH * size_of(coast.stroke)),
                Depth.SHORE,
                coats,
            )
            checkpoint()

    def _add_rivers(self, rivers: list[TerrainStroke]) -> None:
        waters, style, boxes = self.waters, self._style, np.empty((len(rivers), 4))
        for source in rivers:
            reach = reach_of(source.stroke, style.kind)
            near = tuple(self._rivers[row] for row in touching(boxes[: len(self._rivers)], reach).tolist())
            coastal = waters.area.intersects(shapely.box(*reach))
            river = river_of(source.stroke, waters if coastal else dry_land(waters.sheet, waters.kind), near)
            boxes[len(self._rivers)] = river.box
            self._rivers.append(river)
            self._solid[source.owner.mark.id].append(river.area)
            self.lines[source.owner.mark.id].append(river.at)
            self._add(
                source,
                ("river", river.serial, style),
                river.box,
                Depth.RIVER,
                partial(river_coats, river, waters.area, style),
            )
            if is_flooded(source.waters, waters, river.at).sum() > 20:
                lost = flooded(source.waters, waters, river.box)
                coats = partial(_clipped, partial(drowned_coats, river, style), lost, True)
                key = "drowned", river.serial, source.waters.serial, style
                finish = source.owner.finish.faded(DROWNED_OPACITY)
                self.pieces.append(Piece(key, river.box, Depth.GHOST, coats, finish, source.owner.mark.id))
            checkpoint()

    def _add_realms(self, borders: list[TerrainStroke]) -> None:
        realms, style = no_realms(self.waters), self._style
        for border in borders:
            realms = with_border(realms, border.stroke)
            checkpoint()
        for border, realm in zip(borders, realms.realms, strict=True):
            self.lines[border.owner.mark.id].append(realm.line)
            coats = partial(border_coats, border.stroke, realm.line, realm.ink, self.waters.area, style)
            box = box_of(line_of(realm.line)).grown(2 * border.stroke.width)
            self._add(border, ("border", realm.serial, style), box, Depth.BORDER, coats)
            self.realm_inks[border.owner.mark.id] = realm.ink
            if not realm.area.is_empty:
                self._realms[border.owner.mark.id].append(realm.area)
                box = box_of(realm.area).grown(2)
                self._add(border, ("realm", realm.serial, style), box, Depth.WASH, partial(tint_coats, realm, style))

    def _wash(self, wash: TerrainStroke) -> Piece:
        """A wash's piece, clipped to the land, or to the water if it is nearly all at sea or is blue and mostly so."""
        piece, water = self._alone(wash), self.waters.area
        if not self.waters.edge.intersects(shapely.box(*wash.box)):
            return piece
        at_sea = _wet_share(wash.stroke, wash.waters) > (0.5 if wash.stroke.ink == "sea" else 0.85)
        return piece._replace(
            key=(piece.key, self.waters.serial, at_sea), coats=partial(_clipped, piece.coats, water, at_sea)
        )

    def _add_drawing(self, visible: VisibleMark, earlier_waters: Waters) -> None:
        """Notes which of a Mark's symbols later water has drowned, or else adds the paper behind its outlines."""
        geometry = visible.geometry
        if (
            earlier_waters is not self.waters
            and (lost := is_flooded(earlier_waters, self.waters, geometry.middles)).any()
        ):
            self.drowned[visible.mark.id] = frozenset(geometry.symbols[row] for row in np.flatnonzero(lost))
        elif visible.state == "standing" and geometry.needs_backing:
            key, coats = ("backing", geometry.key, self._style), partial(geometry.backing, self._style)
            self.pieces.append(Piece(key, geometry.box, Depth.BACKING, coats, visible.finish, visible.mark.id))

    def _add(
        self, terrain: TerrainStroke, key: Hashable, box: Box, depth: Depth, coats: Callable[[], Iterable[Coat]]
    ) -> None:
        """Adds a piece with the finish of the stroke's Mark."""
        self.pieces.append(Piece(key, box, depth, coats, terrain.owner.finish, terrain.owner.mark.id))

    def has_room(self, at: Points, *, at_sea: bool) -> Flags:
        """Which points are clear for scatter: on open water if `at_sea`, and else on open land."""
        points = np.asarray(shapely.points(at.real, at.imag))
        free: Flags = inside(self.waters.area, at) == at_sea
        if not self.waters.area.is_empty:
            free[free] = ~shapely.dwithin(
                self.waters.edge, points[free], _WAVES_FROM_SHORE if at_sea else _SCATTER_FROM_SHORE
            )
        taken = [*(river.area for river in self._rivers), *self._clearings.footprints()]
        if taken and free.any():
            free[shapely.STRtree(points).query(taken, "dwithin", _SCATTER_FROM_TERRAIN)[1]] = False
        return free

    def sides_of(self, mark: int) -> tuple[BaseGeometry, BaseGeometry] | None:
        shores = [
            shore for coast, shore in zip(self._coasts, self.waters.shores, strict=True) if coast.owner.mark.id == mark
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
        hits = [(False, max(float(np.abs(line - at).min()) - 3, 0)) for line in self.lines.get(mark, ())]
        solid = [*self._solid.get(mark, ()), *self._clearings.ways_of(mark)]
        if solid and shapely.intersects_xy(solid, at.real, at.imag).any():
            hits.append((False, 0.0))
        area = self.area_of(mark)
        # A whole continent or sea is not a thing to point at, or there would be no bare paper left.
        if area and (mark in self._realms or area.area < self._sheet.area * _LARGEST_CLICKABLE):
            hits += [(True, 0.0)] if shapely.intersects_xy(area, at.real, at.imag) else []
        return hits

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
    """The share of a wash's area that is water."""
    shape = even_odd(split_rings(to_points(wash.points), wash.rings))
    return float(shape.intersection(waters.area).area / shape.area) if shape.area else 0.0


def _clipped(coats: Callable[[], Iterable[Coat]], area: BaseGeometry, within: bool) -> Iterable[Coat]:
    return clipped_coats(coats(), area, within=within)
