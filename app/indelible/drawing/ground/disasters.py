"""Ruin by area, and which places each ruin and each flood has touched."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from indelible.drawing.catalogue import DISASTERS
from indelible.drawing.geometry.areas import NOWHERE, box_of, inside, line_of, only_area
from indelible.drawing.geometry.curves import respaced
from indelible.drawing.geometry.lines import Flags, Floats, Points, to_points, touching, travelled
from indelible.drawing.ground.coasts import Coasts, WaterChange
from indelible.drawing.ground.drawings import VisibleMark
from indelible.drawing.ground.realms import Realms
from indelible.drawing.pens.disaster import disaster_area
from indelible.drawing.pens.registry import PENS
from indelible.drawing.pens.spec import Level
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.harm import Condition, Harm, Harms
from indelible.world.marks import MAX_TERRAIN, Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Stroke

# A place is destroyed once this share of it is. A coast that covers less than the other share has only clipped it.
_WHOLE, _CLIPPED = 0.75, 0.15
_ALONG_A_LINE, _ACROSS_AN_AREA = 16, 7
_NEVER = 10**9


class Ruins:
    """The areas that the ruin pen has ruined. They stay so, whatever becomes of the Mark that did it."""

    def __init__(self, marks: Mapping[int, VisibleMark]) -> None:
        loops = [(n, s) for n, visible in marks.items() for s in visible.geometry.terrain if s.pen == "ruin"]
        self.marks = np.array([mark for mark, _ in loops], np.intp)
        self._loops = [loop for _, loop in loops]
        self._boxes = np.array([box_of(disaster_area(loop)) for loop in self._loops]).reshape(-1, 4)

    def since(self, mark: int, box: Box) -> tuple[Stroke, ...]:
        """The loops near a box that were drawn after a Mark."""
        rows = touching(self._boxes, box).tolist() if self._loops else []
        return tuple(self._loops[row] for row in rows if self.marks[row] > mark)


@lru_cache(256)
def ruined_area(loops: tuple[Stroke, ...]) -> BaseGeometry:
    area = only_area(shapely.union_all([disaster_area(loop) for loop in loops])) if loops else NOWHERE
    shapely.prepare(area)
    return area


def harms_of(scene: Scene, marks: Mapping[int, VisibleMark], coasts: Coasts, realms: Realms) -> Harms:
    return _Survey(scene, marks, coasts, realms).harms()


class _Survey:
    """Follows points that stand for each drawing through every ruin and every change in the water."""

    def __init__(self, scene: Scene, marks: Mapping[int, VisibleMark], coasts: Coasts, realms: Realms) -> None:
        self._scene, self._marks, self._coasts, self._realms = scene, marks, coasts, realms
        self._style = MapStyle(scene.kind, scene.paper)
        self._suffered: dict[int, list[Harm]] = defaultdict(list)
        # The Mark that made each a ghost.
        self._ended: dict[int, int] = {}
        for place in scene.places:
            ender = _NEVER
            for mark in reversed(place.marks):
                self._ended[mark.id], ender = ender, mark.id if mark.replaces else ender

    def harms(self) -> Harms:
        disasters = {n: each for n, each in self._marks.items() if {s.pen for s in each.geometry.terrain} & DISASTERS}
        changes = {change.mark: change for change in self._coasts.changes}
        first = min((mark.id for mark in self._scene.marks if self._has_points(mark)), default=_NEVER)
        # The sea round a first island drowns nothing.
        changes = {n: change for n, change in changes.items() if self._coasts.under(first) is not change.after}
        causes = sorted(n for n in {*disasters, *changes} if n > first or n in disasters)
        if not causes:
            return Harms({}, dict(self._inherited_conditions()))
        self._gather()
        for number in causes:
            if number in changes:
                self._flood(changes[number], by_area=number in disasters)
            for loop in disasters[number].geometry.terrain if number in disasters else ():
                if loop.pen in DISASTERS:
                    self._strike(number, loop)
            checkpoint()
        conditions = dict(self._conditions()) | dict(self._inherited_conditions())
        return Harms({place: tuple(harms) for place, harms in self._suffered.items()}, conditions)

    def _inherited_conditions(self) -> Iterator[tuple[int, Condition]]:
        """The places that were destroyed beyond this map's edge, and have not been drawn again since."""
        for mark in self._scene.marks:
            if mark.beyond and mark.beyond != "standing":
                place = self._scene.places.of(mark.id)
                if all(own.beyond == mark.beyond for own in place.present):
                    yield place.id, mark.beyond

    def _has_points(self, mark: Mark) -> bool:
        return bool(mark.spot) or any(stroke.pen != "coast" for stroke in mark.strokes)

    def _gather(self) -> None:
        """Each stroke has the same weight, which its points share."""
        parts: list[tuple[Points, float, int]] = []
        for mark in self._scene.marks:
            if visible := self._marks.get(mark.id):
                parts.append((visible.geometry.middles, 1, mark.id))
                terrain = (_points_of(stroke, self._style) for stroke in visible.geometry.terrain)
                parts += [(at, 1 / len(at), mark.id) for at in terrain if len(at)]
            elif mark.spot and not mark.beyond:
                parts.append((np.array([complex(*mark.spot)]), 1, mark.id))
            checkpoint()
        counts = [len(at) for at, _, _ in parts]
        cropped = {mark.id for mark in self._scene.marks if mark.beyond}
        # Nothing on this map can destroy the whole of a place that runs on beyond it.
        self._cropped = np.repeat([mark in cropped for _, _, mark in parts], counts)
        self._at: Points = np.concatenate([at for at, _, _ in parts])
        self._weights = np.repeat([weight for _, weight, _ in parts], counts)
        self._drawn = np.repeat([mark for _, _, mark in parts], counts)
        self._until = np.repeat([self._ended[mark] for _, _, mark in parts], counts)
        self._place = np.repeat([self._scene.places.of(mark).id for _, _, mark in parts], counts)
        self._ruined: Flags = np.zeros(len(self._at), bool)
        self._drowned: Flags = np.zeros(len(self._at), bool)

    def _standing_at(self, number: int) -> Flags:
        """The points of the other places that were on the map when a Mark was made."""
        others: Flags = self._place != self._scene.places.of(number).id
        return (self._drawn < number) & (self._until > number) & others

    def _within(self, box: Box) -> Flags:
        x, y = self._at.real, self._at.imag
        near: Flags = (x >= box.left) & (x <= box.right) & (y >= box.top) & (y <= box.bottom)
        return near

    def _flood(self, change: WaterChange, by_area: bool) -> None:
        hit = np.zeros(len(self._at), bool)
        for box in change.boxes:
            near = np.flatnonzero(self._within(box) & (self._drawn < change.mark))
            wet = change.after.is_wet(self._at[near])
            self._drowned[near[~wet]] = False
            hit[near[wet]] = ~change.before.is_wet(self._at[near[wet]])
        self._drowned |= hit
        self._record(change.mark, "drowned", hit, self._drowned, 0 if by_area else _CLIPPED)

    def _strike(self, number: int, loop: Stroke) -> None:
        area = disaster_area(loop)
        if loop.pen == "ruin":
            near = self._within(box_of(area)) & (self._drawn < number)
            near[near] = inside(area, self._at[near])
            self._ruined |= near
            self._record(number, "ruined", near, self._ruined, 0)
        how: Literal["ruined", "drowned"] = "ruined" if loop.pen == "ruin" else "drowned"
        for place, shape, is_land in self._shapes_near(number, box_of(area)):
            if place != self._scene.places.of(number).id and area.intersects(shape):
                self._add(place, Harm(number, how, is_land and how == "drowned" and area.covers(shape)))

    def _shapes_near(self, number: int, box: Box) -> Iterator[tuple[int, BaseGeometry, bool]]:
        """Each place's realm, land, woods and ways, which a small loop can touch between their points."""
        water = self._coasts.after(number - 1).area_in(box.grown(1))
        for place, held in self._realms.held_then[number].items():
            if held.intersects(shapely.box(*box)):
                yield place, held - water, False
        for earlier, visible in self._marks.items():
            if earlier < number < self._ended[earlier] and visible.geometry.terrain:
                place = self._scene.places.of(earlier).id
                islands = (shore.land for shore in self._coasts.shores.get(earlier, ()) if shore.outline.is_loop)
                near = (land for land in islands if land.intersects(shapely.box(*box)))
                yield from ((place, land - water, not visible.mark.beyond) for land in near)
                for row in touching(visible.geometry.terrain_boxes, box).tolist():
                    yield place, _shape_of(visible.geometry.terrain[row], self._style), False

    def _record(self, number: int, how: Literal["ruined", "drowned"], hit: Flags, lost: Flags, least: float) -> None:
        standing = self._standing_at(number)
        if not (hit := hit & standing).any():
            return
        whole, struck, gone = (self._weight_by_place(points) for points in (standing, hit, standing & lost))
        destroyed = (gone >= _WHOLE * whole) & (self._weight_by_place(standing & self._cropped) == 0)
        for place in np.flatnonzero(struck > least * whole).tolist():
            self._add(place, Harm(number, how, bool(destroyed[place])))

    def _weight_by_place(self, points: Flags) -> Floats:
        return np.asarray(np.bincount(self._place, self._weights * points), float)

    def _add(self, place: int, harm: Harm) -> None:
        """A Mark harms a place once, however many loops it has."""
        harms = self._suffered[place]
        if harms and harms[-1].by == harm.by:
            harms[-1] = harm if harm.whole else harms[-1]
        else:
            harms.append(harm)

    def _conditions(self) -> Iterator[tuple[int, Condition]]:
        present = self._until == _NEVER
        whole, beyond = self._weight_by_place(present), self._weight_by_place(present & self._cropped)
        fates: dict[Condition, Flags] = {"ruined": self._ruined, "drowned": self._drowned}
        for condition, lost in fates.items():
            destroyed = (self._weight_by_place(present & lost) >= _WHOLE * whole) & (whole > 0) & (beyond == 0)
            yield from ((place, condition) for place in np.flatnonzero(destroyed).tolist())


def _shape_of(stroke: Stroke, style: MapStyle) -> BaseGeometry:
    """What a disaster can harm of a terrain stroke. Water, borders, washes and journeys have nothing."""
    spec = PENS.get(stroke.pen)
    if spec is None or spec.level == Level.SYMBOL:
        return NOWHERE
    return spec.footprint(stroke, style) if spec.footprint else line_of(to_points(stroke.points))


@lru_cache(MAX_TERRAIN + 100)
def _points_of(stroke: Stroke, style: MapStyle) -> Points:
    """Points spread over a terrain stroke's area, or along its line."""
    shape, at = _shape_of(stroke, style), to_points(stroke.points)
    if shape.is_empty:
        return at[:0]
    if shape.area:
        box = box_of(shape)
        across, down = (np.linspace(*sides, 2 * _ACROSS_AN_AREA + 1)[1::2] for sides in (box[::2], box[1::2]))
        grid = (across + 1j * down[:, None]).ravel()
        if (within := inside(shape, grid)).sum() > _ALONG_A_LINE:
            return grid[within]
    return respaced(at, travelled(at)[-1] / _ALONG_A_LINE + 1)
