"""Tells each pen of the registry what lies around its stroke: woods make room, and ways cross water."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import NOWHERE, box_of, grown, inside, line_of, only_area, within
from indelible.drawing.geometry.lines import Flags, Points, to_points, touching
from indelible.drawing.ground.crossings import (
    NEAR_WAY,
    Crossing,
    clipped_coats,
    crossing_coats,
    crossings_of,
    extended_way,
)
from indelible.drawing.ground.disasters import ruined_area
from indelible.drawing.ground.drawings import VisibleMark
from indelible.drawing.ground.piece import DROWNED_OPACITY, Depth, Piece
from indelible.drawing.ground.rivers import River
from indelible.drawing.ground.waters import Waters, flooded
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.extents import extents
from indelible.drawing.pens.registry import spec_of
from indelible.drawing.pens.scenery.outskirts import FARM_BELT, RIVALRY
from indelible.drawing.pens.spec import Level
from indelible.drawing.pens.surroundings import Surroundings
from indelible.drawing.pens.town import SPREAD, Town, filled_out
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.marks import MAX_TERRAIN
from indelible.world.stroke import Box, Stroke

_DEPTHS = {
    Level.AREA: Depth.AREA,
    Level.WAY: Depth.WAY,
    Level.SCENERY: Depth.SCENERY,
    Level.SYMBOL: Depth.OVERLAY,
}
# A wood keeps clear of no more than this many strokes of one drawing.
_MAX_OBSTACLES_PER_DRAWING = 120
# How far beyond its own box a stroke looks for things to keep clear of.
_MARGIN = 30.0
# The ways that have a square where they meet in a district.
_STREETS = ("road", "street", "avenue")
# In widths of the stroke: how far from its ground a district draws, or looks for room for a jetty.
_OUTSKIRTS = FARM_BELT + 5
# A district among more areas than this keeps to its own line, since sharing out the ground is slow.
_MOST_AREAS_TO_SHARE_WITH = 14


class TerrainStroke(NamedTuple):
    """A terrain stroke, with its box and the Mark that it belongs to."""

    stroke: Stroke
    box: Box
    owner: VisibleMark
    # The water as it was when this was drawn.
    waters: Waters
    # The loops that have ruined some of it since.
    ruins: tuple[Stroke, ...] = ()


@lru_cache(MAX_TERRAIN + 100)
def footprint_of(stroke: Stroke, style: MapStyle) -> BaseGeometry:
    """The area that a stroke takes up, which is empty if its pen has neither a footprint nor a course."""
    spec, shape = spec_of(stroke.pen), NOWHERE
    if spec.footprint:
        shape = spec.footprint(stroke, style)
    elif spec.course:
        line = shapely.simplify(line_of(spec.course(stroke, style).at), 1, preserve_topology=False)
        shape = shapely.buffer(line, spec.half_width(stroke, style), quad_segs=3)
    shapely.prepare(shape)
    return shape


def _landmarks(drawing: VisibleMark, box: Box) -> list[BaseGeometry]:
    """The footprints of a drawing's stamps that meet a box."""
    geometry = drawing.geometry
    near = touching(geometry.boxes, box)[:_MAX_OBSTACLES_PER_DRAWING].tolist()
    return geometry.footprints([row for row in near if geometry.symbols[row].pen == "stamp"])


class Clearings:
    """Works out which strokes of the registry's pens give way to which."""

    def __init__(
        self,
        strokes: list[TerrainStroke],
        drawings: list[VisibleMark],
        waters: Waters,
        rivers: list[River],
        dry_beds: list[River],
        style: MapStyle,
        *,
        on_photo: bool,
    ) -> None:
        self._on_photo = on_photo
        rivers, self._flowing = rivers + dry_beds, len(rivers)
        self._strokes: list[TerrainStroke] = list(strokes)
        self._drawings, self._waters, self._rivers, self._style = drawings, waters, rivers, style
        self._levels = np.array([spec_of(terrain.stroke.pen).level for terrain in self._strokes])
        self._peaks = np.array([terrain.stroke.pen == "ridge" for terrain in self._strokes], bool)
        self._roads = np.array([spec_of(terrain.stroke.pen).bridged for terrain in self._strokes], bool)
        self._tree = shapely.STRtree([shapely.box(*terrain.box) for terrain in strokes])
        self._rows: dict[int, list[int]] = defaultdict(list)
        # By row, the ground that each district of a city fills.
        self._districts: dict[int, BaseGeometry] = {}
        self._drawing_boxes = np.array([drawing.geometry.box for drawing in drawings]).reshape(-1, 4)
        self._river_boxes = np.array([river.box for river in rivers]).reshape(-1, 4)

    def footprints(self) -> list[BaseGeometry]:
        """The ground that the strokes take up, with the belt round each district of a city where its farms lie."""
        taken = [self._ground_of(row) for row in range(len(self._strokes))]
        belts = (grown(taken[row], 0.7 * FARM_BELT * self._strokes[row].stroke.width) for row in self._districts)
        return [*taken, *belts]

    def _ground_of(self, row: int) -> BaseGeometry:
        """A stroke's footprint, and all that it has filled out to if it is a district."""
        return self._districts.get(row) or footprint_of(self._strokes[row].stroke, self._style)

    def is_built_up(self, at: Points) -> Flags:
        """Which points lie among the houses of a city's districts."""
        built = np.zeros(at.shape, np.bool_)
        for ground in self._districts.values():
            built |= shapely.contains_xy(ground, at.real, at.imag)
        return built

    def covers(self, at: Points) -> bool:
        """Whether any of these points is in a wood, a district or the like."""
        rows = self._tree.query(shapely.points(at.real, at.imag))[1].tolist()
        areas = (self._strokes[row].stroke for row in rows if self._levels[row] in (Level.AREA, Level.SCENERY))
        return any(inside(footprint_of(stroke, self._style), at).any() for stroke in areas)

    def areas_of(self, mark: int) -> list[BaseGeometry]:
        """The dry parts of a Mark's woods, districts and other areas."""
        return [area.difference(self._waters.area) for area in self._footprints_of(mark, Level.AREA, Level.SCENERY)]

    def ways_of(self, mark: int) -> list[BaseGeometry]:
        """The footprints of a Mark's ways."""
        return self._footprints_of(mark, Level.WAY)

    def _footprints_of(self, mark: int, *levels: Level) -> list[BaseGeometry]:
        rows = (row for row in self._rows.get(mark, ()) if self._levels[row] in levels)
        return [self._ground_of(row) for row in rows]

    def pieces(self) -> Iterator[Piece]:
        """Joins up the ways, and then gives each stroke's pieces."""
        for row, terrain in enumerate(self._strokes):
            self._rows[terrain.owner.mark.id].append(row)
            if self._roads[row]:
                near = np.sort(self._tree.query(shapely.box(*terrain.box.grown(NEAR_WAY))))
                earlier = tuple(
                    self._strokes[other].stroke for other in near[self._roads[near] & (near < row)].tolist()
                )
                if (way := extended_way(terrain.stroke, self._waters.sheet, earlier)) != terrain.stroke:
                    self._strokes[row] = terrain._replace(stroke=way, box=Box(*extents([way])[0].tolist()))
                checkpoint()
        for row, terrain in enumerate(self._strokes):
            yield from self._fitted(row, terrain)
            checkpoint()

    def _fitted(self, row: int, terrain: TerrainStroke) -> Iterator[Piece]:
        """Finds what lies round one stroke, and gives its pieces."""
        spec, waters, box = spec_of(terrain.stroke.pen), self._waters, terrain.box.grown(_MARGIN)
        footprint, is_area = footprint_of(terrain.stroke, self._style), spec.level in (Level.AREA, Level.SCENERY)
        reach = shapely.box(*box) if footprint.is_empty else footprint
        areas = self._areas_near(row, box) if spec.district and self._style.kind == "city" else None
        if areas and len(areas) > _MOST_AREAS_TO_SHARE_WITH:
            areas = None
        spreads = areas is not None
        margin = 0 if footprint.is_empty else _MARGIN + (SPREAD if spreads else 12) * terrain.stroke.width * is_area
        coastal = spec.level != Level.SYMBOL and not waters.area.is_empty and waters.area.dwithin(reach, margin)
        rivers = [
            self._rivers[n]
            for n in touching(self._river_boxes, box).tolist()
            if is_area or (spec.bridged and n < self._flowing)
        ]
        rivers = [river for river in rivers if river.area.dwithin(reach, margin)]
        others = [
            other for other in self._neighbours(row, box) if footprint_of(other, self._style).dwithin(reach, margin)
        ]
        drawings = [self._drawings[n] for n in touching(self._drawing_boxes, box).tolist() if is_area]
        fit = _FittedStroke(
            terrain, self._style, waters if coastal else None, rivers, others, drawings, margin, self._on_photo, areas
        )
        if spreads and footprint:
            fit = fit.spread()
            self._districts[row] = fit.ground
        return fit.pieces(reach)

    def _areas_near(self, row: int, box: Box) -> tuple[Stroke, ...]:
        """The other areas, earlier and later, that a district shares the ground round it with."""
        near = np.sort(self._tree.query(shapely.box(*box)))
        areas = near[np.isin(self._levels[near], (Level.AREA, Level.SCENERY)) & (near != row)]
        return tuple(self._strokes[other].stroke for other in areas.tolist())

    def _neighbours(self, row: int, box: Box) -> list[Stroke]:
        """The strokes that one must keep clear of.

        A way opens to roads. An area gives way to ways, mountains and later areas, and mountains only to ways.
        """
        near, level = np.sort(self._tree.query(shapely.box(*box))), self._levels[row]
        levels = self._levels[near]
        relevant = self._roads[near] if level == Level.WAY else (levels == Level.WAY) & (level != Level.SYMBOL)
        if level in (Level.AREA, Level.SCENERY) and not self._peaks[row]:
            relevant |= ((levels == Level.AREA) | (levels == Level.SCENERY)) & ((near > row) | self._peaks[near])
        return [self._strokes[other].stroke for other in near[relevant & (near != row)].tolist()]


class _FittedStroke(NamedTuple):
    """One stroke and what lies around it. Shapes are cut only if its coats are asked for."""

    terrain: TerrainStroke
    style: MapStyle
    waters: Waters | None
    rivers: list[River]
    others: list[Stroke]
    drawings: list[VisibleMark]
    # How far from its footprint it may draw.
    margin: float
    on_photo: bool
    # For a district of a city, the other areas near it. None for any other stroke.
    areas: tuple[Stroke, ...] | None
    # What a district fills, once it has spread.
    ground: BaseGeometry = NOWHERE

    def spread(self) -> "_FittedStroke":
        """A district with its ground, and only what is near enough to that to change how it is drawn."""
        w = self.terrain.stroke.width
        ground = filled_out(footprint_of(self.terrain.stroke, self.style), self.town, w)
        box = box_of(ground).grown(_OUTSKIRTS * w).clipped(self.terrain.box)

        def is_near(shape: BaseGeometry, widths: float = _OUTSKIRTS) -> bool:
            return bool(ground.dwithin(shape, widths * w))

        return self._replace(
            terrain=self.terrain._replace(box=box),
            waters=self.waters if self.waters and is_near(self.waters.area) else None,
            rivers=[river for river in self.rivers if is_near(river.banks)],
            others=[one for one in self.others if one.pen in _STREETS or is_near(footprint_of(one, self.style))],
            drawings=[one for one in self.drawings if len(touching(one.geometry.boxes, box.grown(_MARGIN)))],
            areas=tuple(area for area in self.areas or () if is_near(footprint_of(area, self.style), RIVALRY)),
            ground=ground,
        )

    def pieces(self, reach: BaseGeometry) -> Iterator[Piece]:
        """The stroke itself, its bridges, and any part of it within `reach` that has drowned."""
        terrain, waters = self.terrain, self.waters
        spec, box = spec_of(terrain.stroke.pen), terrain.box.grown(_MARGIN)
        key = (
            terrain.stroke,
            self.style,
            self.on_photo,
            terrain.owner.state,
            terrain.ruins,
            (waters.near(box).key, terrain.waters.near(box).key) if waters else None,
            tuple(river.serial for river in self.rivers),
            hash((*self.others, self.areas, *(drawing.geometry.key for drawing in self.drawings))),
            hash(self.ground) if self.ground else None,
        )
        finish, mark = terrain.owner.finish, terrain.owner.mark.id
        yield Piece(key, terrain.box, _DEPTHS[spec.level], self.coats, finish, mark)
        if spec.bridged and (waters or self.rivers):
            yield Piece(("crossings", key), box.grown(20), Depth.BRIDGE, self.crossing_coats, finish, mark)
        if waters and self.flooded_area.intersects(reach):
            yield Piece(("drowned", key), terrain.box, Depth.GHOST, self.drowned, finish.faded(DROWNED_OPACITY), mark)

    @property
    def town(self) -> Town:
        """What lies round the stroke, as a district sees it."""
        box = self.terrain.box.grown(_MARGIN)
        ashore = self.waters and self._on_land()
        return Town(
            walls=tuple(footprint_of(other, self.style) for other in self.others if other.pen == "wall"),
            roads=tuple(footprint_of(other, self.style) for other in self.others if other.pen in _STREETS),
            areas=tuple(footprint_of(area, self.style) for area in self.areas or ()),
            landmarks=tuple(chain.from_iterable(_landmarks(drawing, box) for drawing in self.drawings)),
            rivers=tuple(river.banks for river in self.rivers),
            sea=only_area(self._water_in(self.waters, box) - self.flooded_area) if self.waters and ashore else NOWHERE,
            ground=self.ground,
        )

    @property
    def flooded_area(self) -> BaseGeometry:
        """The ground under the stroke that has flooded since it was drawn."""
        return flooded(self.terrain.waters, self.waters, self.terrain.box) if self.waters else NOWHERE

    def coats(self) -> Iterable[Coat]:
        stroke, spec = self.terrain.stroke, spec_of(self.terrain.stroke.pen)
        if spec.level in (Level.AREA, Level.SCENERY):
            return self._drawn(self.waters)
        crossings, coats = self._crossings(), self._drawn(None)
        gaps = [line_of(crossing.at) for crossing in crossings if not crossing.bridge]
        half = spec.half_width(stroke, self.style)
        cuts = [shapely.buffer(gap, 2 * half + 8, cap_style="square") & self._water_near() for gap in gaps]
        gone = shapely.union_all([*cuts, self.flooded_area])
        return coats if gone.is_empty else clipped_coats(coats, only_area(gone), within=False)

    def _drawn(self, waters: Waters | None) -> Iterable[Coat]:
        """The pen's own coats, ruined wherever a ruin has covered it."""
        stroke, spec = self.terrain.stroke, spec_of(self.terrain.stroke.pen)
        around, ruin = self._surroundings(waters), ruined_area(self.terrain.ruins)
        if around.ruined or not ruin or spec.level == Level.SYMBOL:
            return spec.draw(stroke, around)
        spared = shapely.box(*self.terrain.box.grown(_MARGIN)) - ruin
        return chain(self._part(around, ruined=True, other=spared), self._part(around, ruined=False, other=ruin))

    def _part(self, around: Surroundings, ruined: bool, other: BaseGeometry) -> Iterable[Coat]:
        stroke, spec = self.terrain.stroke, spec_of(self.terrain.stroke.pen)
        elsewhere = other if spec.gives_way else NOWHERE
        coats = spec.draw(
            stroke,
            Surroundings(
                self.style,
                ruined=ruined,
                obstacles=around.obstacles,
                elsewhere=elsewhere,
                on_photo=self.on_photo,
                town=around.town,
            ),
        )
        return coats if spec.gives_way else clipped_coats(coats, other, within=False)

    def crossing_coats(self) -> Iterable[Coat]:
        half = spec_of(self.terrain.stroke.pen).half_width(self.terrain.stroke, self.style)
        return crossing_coats(self._crossings(), half, self.style)

    def drowned(self) -> Iterable[Coat]:
        spec = spec_of(self.terrain.stroke.pen)
        surroundings = self._surroundings(self.terrain.waters if spec.level != Level.WAY else None)
        return clipped_coats(spec.draw(self.terrain.stroke, surroundings), self.flooded_area, within=True)

    def _water_near(self) -> BaseGeometry:
        sea = within(self.waters.area, self.terrain.box) if self.waters else NOWHERE
        return shapely.union_all([sea, *(river.area for river in self.rivers)])

    def _crossings(self) -> list[Crossing]:
        spec = spec_of(self.terrain.stroke.pen)
        if not (spec.bridged and spec.course and (self.waters or self.rivers)):
            return []
        # Water that came later drowns the way, and gets no bridge.
        water = self._water_near().difference(self.flooded_area)
        return crossings_of(spec.course(self.terrain.stroke, self.style).at, [water], self.style.kind)

    def _surroundings(self, waters: Waters | None) -> Surroundings:
        box, spec = self.terrain.box.grown(_MARGIN), spec_of(self.terrain.stroke.pen)
        obstacles = [footprint_of(other, self.style) for other in self.others]
        if spec.level != Level.WAY:
            obstacles += [river.banks for river in self.rivers]
            obstacles += [self._water_in(waters, box)] if waters and self._on_land() else []
        for drawing in self.drawings:
            rows = touching(drawing.geometry.boxes, box)[:_MAX_OBSTACLES_PER_DRAWING]
            if footprint := footprint_of(self.terrain.stroke, self.style):
                rows = rows[shapely.dwithin(footprint, shapely.box(*drawing.geometry.boxes[rows].T), self.margin)]
            obstacles += drawing.geometry.footprints(rows.tolist())
        return Surroundings(
            self.style,
            ruined=self.terrain.owner.state == "ruined",
            obstacles=list(compress(obstacles, ~shapely.is_empty(obstacles))),
            on_photo=self.on_photo,
            town=None if self.areas is None else self.town,
        )

    def _water_in(self, waters: Waters, box: Box) -> BaseGeometry:
        """The present water has been worked out whole already, and an earlier one has not."""
        return within(waters.area, box) if waters is self.waters else waters.area_in(box)

    def _on_land(self) -> bool:
        """Whether any of the stroke was drawn on land. If none was, it is meant to be at sea, as a reef is."""
        return not self.terrain.waters.is_wet(to_points(self.terrain.stroke.points)).all()
