"""Tells each pen of the registry what lies around its stroke: woods make room, and ways cross water."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import NOWHERE, inside, line_of, only_area, within
from indelible.drawing.geometry.lines import Points, to_points, touching
from indelible.drawing.ground.crossings import NEAR_WAY, Crossing, carried_on, crossing_coats, crossings_of, part_of
from indelible.drawing.ground.drawings import VisibleMark
from indelible.drawing.ground.piece import DROWNED_OPACITY, Depth, Piece
from indelible.drawing.ground.rivers import River
from indelible.drawing.ground.waters import Waters, flooded
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.extents import extents
from indelible.drawing.pens.registry import spec_of
from indelible.drawing.pens.spec import Level
from indelible.drawing.pens.surroundings import Surroundings
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.stroke import Box, Stroke

_DEPTHS = {
    Level.AREA: Depth.AREA,
    Level.WAY: Depth.WAY,
    Level.SCENERY: Depth.SCENERY,
    Level.SYMBOL: Depth.OVERLAY,
}
# A wood keeps clear of no more than this many strokes of one drawing.
_MOST_OF_A_DRAWING = 120
# How far beyond its own box a stroke looks for things to keep clear of.
_MARGIN = 30.0


class TerrainStroke(NamedTuple):
    """A terrain stroke on the map."""

    stroke: Stroke
    box: Box
    drawn: VisibleMark
    # The water as it was when this was drawn.
    waters: Waters


@lru_cache(1_024)
def footprint_of(stroke: Stroke, style: MapStyle) -> BaseGeometry:
    spec, shape = spec_of(stroke.pen), NOWHERE
    if spec.footprint:
        shape = spec.footprint(stroke, style)
    elif spec.course:
        line = shapely.simplify(line_of(spec.course(stroke, style).at), 1, preserve_topology=False)
        shape = shapely.buffer(line, spec.half_width(stroke, style), quad_segs=3)
    shapely.prepare(shape)
    return shape


class Clearings:
    def __init__(
        self,
        laid: list[TerrainStroke],
        drawings: list[VisibleMark],
        waters: Waters,
        rivers: list[River],
        dry_beds: list[River],
        style: MapStyle,
    ) -> None:
        rivers, self._flowing = rivers + dry_beds, len(rivers)
        self._laid: list[TerrainStroke] = list(laid)
        self._drawings, self._waters, self._rivers, self._style = drawings, waters, rivers, style
        self._levels = np.array([spec_of(each.stroke.pen).level for each in self._laid])
        self._peaks = np.array([each.stroke.pen == "ridge" for each in self._laid], bool)
        self._roads = np.array([spec_of(each.stroke.pen).bridged for each in self._laid], bool)
        self._tree = shapely.STRtree([shapely.box(*each.box) for each in laid])
        self._rows: dict[int, list[int]] = defaultdict(list)
        self._drawing_boxes = np.array([one.inked.box for one in drawings]).reshape(-1, 4)
        self._river_boxes = np.array([river.box for river in rivers]).reshape(-1, 4)

    def footprints(self) -> list[BaseGeometry]:
        return [footprint_of(each.stroke, self._style) for each in self._laid]

    def covers(self, at: Points) -> bool:
        """Whether any of these points is in a wood, a district or the like."""
        rows = self._tree.query(shapely.points(at.real, at.imag))[1].tolist()
        spreading = (self._laid[row].stroke for row in rows if self._levels[row] in (Level.AREA, Level.SCENERY))
        return any(inside(footprint_of(stroke, self._style), at).any() for stroke in spreading)

    def areas_of(self, mark: int) -> list[BaseGeometry]:
        return [area.difference(self._waters.area) for area in self._footprints_of(mark, Level.AREA, Level.SCENERY)]

    def ways_of(self, mark: int) -> list[BaseGeometry]:
        return self._footprints_of(mark, Level.WAY)

    def _footprints_of(self, mark: int, *levels: Level) -> list[BaseGeometry]:
        rows = (row for row in self._rows.get(mark, ()) if self._levels[row] in levels)
        return [footprint_of(self._laid[row].stroke, self._style) for row in rows]

    def pieces(self) -> Iterator[Piece]:
        """Joins up the ways, and then gives each stroke's pieces."""
        for row, each in enumerate(self._laid):
            self._rows[each.drawn.mark.id].append(row)
            if self._roads[row]:
                near = np.sort(self._tree.query(shapely.box(*each.box.grown(NEAR_WAY))))
                earlier = tuple(self._laid[other].stroke for other in near[self._roads[near] & (near < row)].tolist())
                if (way := carried_on(each.stroke, self._waters.sheet, earlier)) != each.stroke:
                    self._laid[row] = each._replace(stroke=way, box=Box(*extents([way])[0].tolist()))
                checkpoint()
        for row, each in enumerate(self._laid):
            yield from self._fitted(row, each)
            checkpoint()

    def _fitted(self, row: int, each: TerrainStroke) -> Iterator[Piece]:
        spec, waters, box = spec_of(each.stroke.pen), self._waters, each.box.grown(_MARGIN)
        own, spreads = footprint_of(each.stroke, self._style), spec.level in (Level.AREA, Level.SCENERY)
        reach = shapely.box(*box) if own.is_empty else own
        margin = 0 if own.is_empty else _MARGIN + 12 * each.stroke.width * spreads
        coastal = spec.level != Level.SYMBOL and not waters.area.is_empty and waters.area.dwithin(reach, margin)
        rivers = [
            self._rivers[n]
            for n in touching(self._river_boxes, box).tolist()
            if spreads or (spec.bridged and n < self._flowing)
        ]
        rivers = [river for river in rivers if river.area.dwithin(reach, margin)]
        others = [
            other for other in self._neighbours(row, box) if footprint_of(other, self._style).dwithin(reach, margin)
        ]
        drawings = [self._drawings[n] for n in touching(self._drawing_boxes, box).tolist() if spreads]
        fit = _Fit(each, self._style, waters if coastal else None, rivers, others, drawings)
        key = (
            each.stroke,
            self._style,
            each.drawn.state,
            (waters.serial, each.waters.serial) if coastal else None,
            tuple(river.serial for river in rivers),
            hash((*others, *(one.inked.key for one in drawings))),
        )
        finish, mark = each.drawn.finish, each.drawn.mark.id
        yield Piece(key, each.box, _DEPTHS[spec.level], fit.coats, finish, mark)
        if spec.bridged and (coastal or rivers):
            yield Piece(("crossings", key), box.grown(20), Depth.BRIDGE, fit.crossing_coats, finish, mark)
        if coastal and fit.lost.intersects(reach):
            yield Piece(("drowned", key), each.box, Depth.GHOST, fit.drowned, finish.faded(DROWNED_OPACITY), mark)

    def _neighbours(self, row: int, box: Box) -> list[Stroke]:
        """A way opens to roads. An area gives way to ways, to mountains and to later areas; mountains to no area."""
        near, level = np.sort(self._tree.query(shapely.box(*box))), self._levels[row]
        levels = self._levels[near]
        counts = self._roads[near] if level == Level.WAY else (levels == Level.WAY) & (level != Level.SYMBOL)
        if level in (Level.AREA, Level.SCENERY) and not self._peaks[row]:
            counts |= ((levels == Level.AREA) | (levels == Level.SCENERY)) & ((near > row) | self._peaks[near])
        return [self._laid[other].stroke for other in near[counts & (near != row)].tolist()]


class _Fit(NamedTuple):
    """One stroke and what lies around it. Shapes are cut only if its coats are asked for."""

    laid: TerrainStroke
    style: MapStyle
    waters: Waters | None
    rivers: list[River]
    others: list[Stroke]
    drawings: list[VisibleMark]

    @property
    def lost(self) -> BaseGeometry:
        return flooded(self.laid.waters, self.waters, self.laid.box) if self.waters else NOWHERE

    def coats(self) -> Iterable[Coat]:
        stroke, spec = self.laid.stroke, spec_of(self.laid.stroke.pen)
        if spec.level in (Level.AREA, Level.SCENERY):
            return spec.draw(stroke, self._surroundings(self.waters))
        crossings = self._crossings()
        coats = spec.draw(stroke, self._surroundings(None))
        gaps = [line_of(crossing.at) for crossing in crossings if not crossing.bridge]
        half = spec.half_width(stroke, self.style)
        cuts = [shapely.buffer(gap, 2 * half + 8, cap_style="square") & self._water_near() for gap in gaps]
        gone = shapely.union_all([*cuts, self.lost])
        return coats if gone.is_empty else part_of(coats, only_area(gone), within=False)

    def crossing_coats(self) -> Iterable[Coat]:
        half = spec_of(self.laid.stroke.pen).half_width(self.laid.stroke, self.style)
        return crossing_coats(self._crossings(), half, self.style)

    def drowned(self) -> Iterable[Coat]:
        spec = spec_of(self.laid.stroke.pen)
        surroundings = self._surroundings(self.laid.waters if spec.level != Level.WAY else None)
        return part_of(spec.draw(self.laid.stroke, surroundings), self.lost, within=True)

    def _water_near(self) -> BaseGeometry:
        sea = within(self.waters.area, self.laid.box) if self.waters else NOWHERE
        return shapely.union_all([sea, *(river.area for river in self.rivers)])

    def _crossings(self) -> list[Crossing]:
        spec = spec_of(self.laid.stroke.pen)
        if not (spec.bridged and spec.course and (self.waters or self.rivers)):
            return []
        # Water that came later drowns the way, and gets no bridge.
        water = self._water_near().difference(self.lost)
        return crossings_of(spec.course(self.laid.stroke, self.style).at, [water], self.style.kind)

    def _surroundings(self, waters: Waters | None) -> Surroundings:
        box, spec = self.laid.box.grown(_MARGIN), spec_of(self.laid.stroke.pen)
        obstacles = [footprint_of(other, self.style) for other in self.others]
        if spec.level != Level.WAY:
            obstacles += [river.banks for river in self.rivers]
            obstacles += [within(waters.area, box)] if waters and self._on_land() else []
        for one in self.drawings:
            obstacles += one.inked.footprints(touching(one.inked.boxes, box)[:_MOST_OF_A_DRAWING].tolist())
        return Surroundings(
            self.style,
            ruined=self.laid.drawn.state == "ruined",
            obstacles=list(compress(obstacles, ~shapely.is_empty(obstacles))),
        )

    def _on_land(self) -> bool:
        """What was drawn wholly at sea was meant to be there, as reeds or a reef are."""
        return not self.laid.waters.area.contains(line_of(to_points(self.laid.stroke.points)))
