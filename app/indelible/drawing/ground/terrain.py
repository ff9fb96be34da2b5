"""Fits the terrain strokes of a scene together, and gives the pieces that paint them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, partial

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.catalogue import GROUND_PENS, WATER_PENS
from indelible.drawing.geometry.areas import NOWHERE, box_of, even_odd, inside, only_area, rings_of, within
from indelible.drawing.geometry.lines import Flags, Points, around, split_rings, to_points, touching
from indelible.drawing.ground.alone import coats_alone
from indelible.drawing.ground.clearings import Clearings, TerrainStroke
from indelible.drawing.ground.coasts import Coasts
from indelible.drawing.ground.crossings import clipped_coats
from indelible.drawing.ground.crowding import sketch_coats, to_sketch
from indelible.drawing.ground.disasters import Ruins, ruined_area
from indelible.drawing.ground.drawings import VisibleMark
from indelible.drawing.ground.features import area_features, river_feature
from indelible.drawing.ground.piece import DROWNED_OPACITY, SOLID_GHOST_SHARE, Depth, Finish, Piece
from indelible.drawing.ground.realm_pieces import RealmPieces
from indelible.drawing.ground.realms import Realms
from indelible.drawing.ground.rivers import (
    River,
    current_coats,
    drowned_coats,
    lone_river,
    reach_of,
    river_coats,
    river_of,
)
from indelible.drawing.ground.water_pieces import WaterPieces
from indelible.drawing.ground.waters import Waters, flooded, is_flooded
from indelible.drawing.landscape.cover import Feature, has_countryside
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.disaster import disaster_area, scorch_coats
from indelible.drawing.pens.surroundings import Surroundings
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Pen, Stroke

_DEPTHS: dict[Pen, Depth] = {"river": Depth.RIVER, "canal": Depth.RIVER, "wash": Depth.WASH, "ruin": Depth.WASH}
# The least distances, in map units.
_WAVES_FROM_SHORE, _SCATTER_FROM_SHORE, _SCATTER_FROM_TERRAIN = 110, 40, 34
# As a share of the sheet.
_LARGEST_CLICKABLE = 0.12
# A river that had more than this share of its length in open water, when it was drawn, is a current.
_AFLOAT = 0.7
_SKETCHES_PER_PIECE, _MAX_BACKED_GHOST_STROKES = 100, 30


class Terrain:
    """A scene's water, rivers, realms and scenery, fitted together."""

    def __init__(self, scene: Scene, marks: Mapping[int, VisibleMark], coasts: Coasts, realms: Realms) -> None:
        self._scene, self._marks, self._coasts, self._realms = scene, marks, coasts, realms
        self._style = MapStyle.of(scene)
        self.waters = coasts.waters
        self.lines: dict[int, list[Points]] = defaultdict(list)
        # By Mark, the symbols that a ruin or later water has covered, each with its finish.
        self.harmed: dict[int, dict[Stroke, Finish]] = {}
        # What shapes the landscape.
        self.features: list[Feature] = []
        self._in_countryside, self._on_photo = has_countryside(scene), bool(scene.picture)
        self._rivers: list[River] = []
        self._dry_beds: list[River] = []
        self._solid: dict[int, list[BaseGeometry]] = defaultdict(list)
        self._scorched: dict[int, list[BaseGeometry]] = defaultdict(list)
        self._areas: dict[int, BaseGeometry | None] = {}
        self._ruins = Ruins(marks)
        water = WaterPieces(coasts, marks, scene)
        self.pieces, self.water_opacity = list(water.pieces), water.opacity
        self._fit_together(self._strokes_to_fit())
        land = RealmPieces(realms, self.waters, self._rivers, marks, scene)
        # Realms lie under washes and ghosts.
        self.pieces[len(water.pieces) : len(water.pieces)] = land.pieces
        self._held = land.land
        for mark, lines in (*land.lines.items(), *water.lines.items()):
            self.lines[mark][:0] = lines

    def _fit_together(self, fitted: list[TerrainStroke]) -> None:
        self._add_rivers([terrain for terrain in fitted if terrain.stroke.pen in ("river", "canal")])
        self.pieces += [self._wash(terrain) for terrain in fitted if terrain.stroke.pen == "wash"]
        self.pieces += [self._scorch(terrain) for terrain in fitted if terrain.stroke.pen == "ruin"]
        marks = self._marks.values()
        standing = [visible for visible in marks if visible.geometry.symbols and visible.state != "ghost"]
        others = [terrain for terrain in fitted if terrain.stroke.pen not in GROUND_PENS]
        self._clearings = Clearings(
            others, standing, self.waters, self._rivers, self._dry_beds, self._style, on_photo=self._on_photo
        )
        for terrain in others if self._in_countryside else ():
            self.features += area_features(terrain, self._style)
            checkpoint()
        self.pieces += self._clearings.pieces()
        for visible in standing:
            self._note_harm(visible)
            checkpoint()
        self.pieces += [
            self._ghost_backing(each) for each in marks if each.state == "ghost" and self._is_overgrown(each)
        ]

    def _strokes_to_fit(self) -> list[TerrainStroke]:
        """Adds the pieces of the strokes that are sketched or drawn alone, and returns the rest."""
        strokes = [stroke for visible in self._marks.values() for stroke in visible.geometry.terrain]
        flags, fitted = iter(to_sketch(strokes, self._scene.sheet).tolist()), []
        for number, visible in self._marks.items():
            sketched, waters = [], self._coasts.under(number)
            for stroke, box in visible.geometry.boxed_terrain:
                terrain = TerrainStroke(stroke, box, visible, waters, self._ruins.since(number, box))
                if next(flags):
                    sketched.append((stroke, box))
                elif self._is_alone(terrain):
                    self.pieces.append(self._alone(terrain))
                    if visible.state == "ruined" and stroke.pen in ("river", "canal"):
                        self._dry_beds.append(lone_river(stroke, self._style.kind))
                else:
                    fitted.append(terrain)
            self._add_sketches(visible, sketched)
        return fitted

    def _is_alone(self, terrain: TerrainStroke) -> bool:
        """Whether a stroke has no effect on other terrain. The realms draw their own ghosts."""
        pen, (mark, _, state, _) = terrain.stroke.pen, terrain.owner
        if pen == "border":
            return state != "standing" and mark.id not in self._realms.claims
        return state == "ghost" or (state == "ruined" and pen in ("river", "canal", "wash"))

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

    def _alone(self, terrain: TerrainStroke) -> Piece:
        """The piece of a stroke that is drawn without regard to other terrain."""
        stroke, (mark, _, state, finish) = terrain.stroke, terrain.owner
        style = self._style
        # A coast that is gone leaves its line, and none of its water.
        ruined = state == "ruined" or (state == "ghost" and stroke.pen in WATER_PENS)
        depth = _DEPTHS.get(stroke.pen, Depth.SCENERY) if state != "ghost" or stroke.pen == "wash" else Depth.GHOST
        # The registry's pens grey their own ruins.
        finish = finish._replace(drained=True) if state == "ruined" and stroke.pen in GROUND_PENS else finish
        if state == "ghost" and stroke.pen not in GROUND_PENS and not self._scene.full_ink:
            finish = finish.faded(SOLID_GHOST_SHARE)
        coats = partial(coats_alone, stroke, Surroundings(style, ruined=ruined, on_photo=self._on_photo))
        return Piece((stroke, style, ruined, self._on_photo), terrain.box, depth, coats, finish, mark.id)

    def _add_rivers(self, rivers: list[TerrainStroke]) -> None:
        waters, style, boxes = self.waters, self._style, np.empty((len(rivers), 4))
        for source in rivers:
            reach = reach_of(source.stroke, style.kind)
            near = tuple(self._rivers[row] for row in touching(boxes[: len(self._rivers)], reach).tolist())
            coastal = waters.area.intersects(shapely.box(*reach))
            river = river_of(source.stroke, waters if coastal else Waters(waters.sheet, waters.kind), near)
            boxes[len(self._rivers)] = river.box
            self._rivers.append(river)
            if self._in_countryside:
                self.features.append(river_feature(river, source.owner.finish.opacity))
            self._solid[source.owner.mark.id].append(river.area)
            self.lines[source.owner.mark.id].append(river.at)
            self._add(
                source,
                ("river", river.serial, style),
                river.box,
                Depth.RIVER,
                partial(river_coats, river, waters.area, style),
            )
            if coastal and source.waters.is_wet(river.at).mean() > _AFLOAT:
                current = partial(_clipped, partial(current_coats, river, style), within(waters.area, river.box), True)
                self._add(source, ("current", river.serial, style), river.box, Depth.RIVER, current)
            if is_flooded(source.waters, waters, river.at).sum() > 20:
                lost = flooded(source.waters, waters, river.box)
                coats = partial(_clipped, partial(drowned_coats, river, style), lost, True)
                key = "drowned", river.serial, source.waters.near(river.box).key, style
                finish = source.owner.finish.faded(DROWNED_OPACITY)
                self.pieces.append(Piece(key, river.box, Depth.GHOST, coats, finish, source.owner.mark.id))
            checkpoint()

    def _wash(self, wash: TerrainStroke) -> Piece:
        """A wash's piece, clipped to the land, or to the water if it is nearly all at sea or is blue and mostly so."""
        piece, water = self._alone(wash), self.waters.area
        if not self.waters.edge.intersects(shapely.box(*wash.box)):
            return piece
        at_sea = _wet_share(wash.stroke, wash.waters) > (0.5 if wash.stroke.ink == "sea" else 0.85)
        return piece._replace(
            key=(piece.key, self.waters.key, at_sea), coats=partial(_clipped, piece.coats, water, at_sea)
        )

    def _scorch(self, ruin: TerrainStroke) -> Piece:
        mark, waters = ruin.owner.mark.id, self.waters.near(ruin.box)
        self._scorched[mark].append(disaster_area(ruin.stroke))

        def coats() -> Iterator[Coat]:
            return scorch_coats(ruin.stroke, waters.area_in(ruin.box), self._style)

        return Piece((ruin.stroke, self._style, waters.key), ruin.box, Depth.WASH, coats, ruin.owner.finish, mark)

    def _note_harm(self, visible: VisibleMark) -> None:
        """Notes which of a Mark's symbols are ruined or drowned."""
        mark, geometry, _, finish = visible
        ruined = inside(ruined_area(self._ruins.since(mark.id, geometry.box)), geometry.middles)
        drowned = is_flooded(self._coasts.under(mark.id), self.waters, geometry.middles)
        for row in np.flatnonzero(ruined | drowned).tolist():
            own = finish._replace(ruined=True) if ruined[row] else finish
            own = own.faded(DROWNED_OPACITY) if drowned[row] else own
            self.harmed.setdefault(mark.id, {})[geometry.symbols[row]] = own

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
        taken += [area for areas in self._scorched.values() for area in areas]
        if taken and free.any():
            free[shapely.STRtree(points).query(taken, "dwithin", _SCATTER_FROM_TERRAIN)[1]] = False
        return free

    def is_built_up(self, at: Points) -> Flags:
        return self._clearings.is_built_up(at)

    def sides_of(self, mark: int) -> tuple[BaseGeometry, BaseGeometry] | None:
        if not (shores := self._coasts.shores.get(mark)) or self._marks[mark].state == "ghost":
            return None
        land, water = (shapely.union_all([getattr(shore, side) for shore in shores]) for side in ("land", "water"))
        if shores[0].stroke.exact:
            # A part of a map is too little to tell which side a Mark is, so going closer writes that side first.
            land, water = (land, NOWHERE) if shores[0].land else (NOWHERE, water)
        land = only_area(land - within(self.waters.area, box_of(land).grown(1))) if land else NOWHERE
        water = only_area(water & within(self.waters.area, box_of(water).grown(1))) if water else NOWHERE
        return only_area(land & self._sheet), only_area(water & self._sheet)

    def area_of(self, mark: int) -> BaseGeometry | None:
        if mark not in self._areas:
            self._areas[mark] = only_area(shapely.union_all(self._areas_of(mark)) & self._sheet) or None
        return self._areas[mark]

    def _areas_of(self, mark: int) -> list[BaseGeometry]:
        if mark in self._realms.claims:
            return [self._held.get(self._realms.claims[mark], NOWHERE)]
        land, water = self.sides_of(mark) or (NOWHERE, NOWHERE)
        return [water or land] if water or land else self._clearings.areas_of(mark) or self._scorched[mark]

    def hits(self, mark: int, at: complex) -> list[tuple[bool, float]]:
        hits = [(False, max(float(np.abs(line - at).min()) - 3, 0)) for line in self.lines.get(mark, ())]
        solid = [*self._solid.get(mark, ()), *self._clearings.ways_of(mark)]
        if solid and shapely.intersects_xy(solid, at.real, at.imag).any():
            hits.append((False, 0.0))
        area = self.area_of(mark)
        # A whole continent or sea is not a thing to point at, or there would be no bare paper left.
        if area and (mark in self._realms.claims or area.area < self._sheet.area * _LARGEST_CLICKABLE):
            hits += [(True, 0.0)] if shapely.intersects_xy(area, at.real, at.imag) else []
        return hits

    @cached_property
    def _sheet(self) -> BaseGeometry:
        return shapely.box(*self._scene.sheet)


@lru_cache(256)
def _wet_share(wash: Stroke, waters: Waters) -> float:
    """The share of a wash's area that is water."""
    shape = even_odd(split_rings(to_points(wash.points), wash.rings))
    return float(shape.intersection(waters.area_in(box_of(shape))).area / shape.area) if shape.area else 0.0


def _clipped(coats: Callable[[], Iterable[Coat]], area: BaseGeometry, within: bool) -> Iterable[Coat]:
    return clipped_coats(coats(), area, within=within)
