"""The ground of one scene: its terrain fitted together, with the scatter, the trails and the frame."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial

import numpy as np
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.lines import Flags, Floats, Ints, Points, rows, touching
from indelible.drawing.ground import scatter
from indelible.drawing.ground.coasts import Coasts
from indelible.drawing.ground.colouring_pieces import Washes, colouring_pieces
from indelible.drawing.ground.disasters import harms_of
from indelible.drawing.ground.drawings import MarkGeometry, VisibleMark
from indelible.drawing.ground.frame import frame_coats
from indelible.drawing.ground.frost import frost_coats
from indelible.drawing.ground.piece import GHOST_OPACITY, Depth, Finish, Piece
from indelible.drawing.ground.realms import Realms
from indelible.drawing.ground.sites import with_sites
from indelible.drawing.ground.terrain import Terrain
from indelible.drawing.landscape.cover import Landscape, has_landscape
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.ranks import outgrown_in
from indelible.drawing.style import MapStyle
from indelible.worker import checkpoint
from indelible.world.harm import Harms
from indelible.world.marks import Mark
from indelible.world.places import Place, State
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Ink, Stroke, bounds


class Ground:
    """All the pieces that paint a scene's ground, and what each Mark has become on it.

    Given the `previous` ground, the strokes that both share are not measured again.
    """

    def __init__(self, scene: Scene, previous: "Ground | None" = None) -> None:
        self.scene = scene
        self.style = MapStyle.of(scene)
        # By the identity of a Mark's strokes. Each holds its strokes, so no identity is ever reused.
        known = (
            {id(visible.geometry.strokes): visible.geometry for visible in previous.visible_marks.values()}
            if previous
            else {}
        )
        self.coasts = Coasts(scene.sheet, scene.kind, scene.marks, scene.places, scene.open_sea)
        self.realms = Realms(scene.marks, scene.places, self.coasts)
        self.outgrown = outgrown_in(scene.places)
        self.visible_marks: dict[int, VisibleMark] = {}
        for mark in sorted(scene.marks, key=lambda mark: mark.id):
            if mark.strokes:
                geometry, state = known.get(id(mark.strokes)) or MarkGeometry(mark.strokes), self._state(mark)
                self.visible_marks[mark.id] = VisibleMark(mark, geometry, state, self._finish(mark, state))
            checkpoint()
        has_terrain = scene.open_sea or any(visible.geometry.terrain for visible in self.visible_marks.values())
        self._terrain = Terrain(scene, self.visible_marks, self.coasts, self.realms) if has_terrain else None
        # The points of the scatter that shows.
        self._scattered: set[complex] = set()
        pieces = [*(self._trails() if scene.ghosts else ()), *(self._terrain.pieces if self._terrain else ())]
        self.washes = Washes(self.visible_marks.values())
        for number, visible in self.visible_marks.items():
            pieces += colouring_pieces(visible, self.harmed(number), self.washes, self.style)
        if scene.unfinished:
            pieces = with_sites(pieces, self.visible_marks, self.style)
        if self.style.paint("frost").shows:
            pieces.append(self._whole_sheet("frost", Depth.OVERLAY, frost_coats))
        if scene.framed:
            pieces.append(self._whole_sheet("frame", Depth.FRAME, frame_coats))
        if not scene.picture:
            self._add_background(pieces)
        self._pieces = sorted(pieces, key=lambda piece: piece.depth)
        self.landscape = self._landscape() if has_landscape(scene) else None

    @property
    def water(self) -> BaseGeometry | None:
        """Every sea and lake, as one prepared shape."""
        return self._terrain.waters.area if self._terrain and not self._terrain.waters.area.is_empty else None

    def area_of(self, mark: int) -> BaseGeometry | None:
        """The realm, lake, island, sea, wood or district that a Mark makes, as much of it as is left on the sheet."""
        return self._terrain.area_of(mark) if self._terrain else None

    def sides_of(self, mark: int) -> tuple[BaseGeometry, BaseGeometry] | None:
        """The land and the water that a Mark's coasts make. For a loop, the one outside it is empty."""
        return self._terrain.sides_of(mark) if self._terrain else None

    def ink_of(self, mark: int) -> Ink | None:
        """The colour of the realm that a Mark gave land to."""
        realm = self.realms.of(self.realms.claims.get(mark, 0))
        return realm.ink if realm else None

    def lines_of(self, mark: int) -> list[Points]:
        """Where a Mark's coasts, rivers and borders really run, which is a little way from where the hand went."""
        return self._terrain.lines.get(mark, []) if self._terrain else []

    def hits(self, mark: int, at: complex) -> list[tuple[bool, float]]:
        """Hit-tests a Mark's terrain. Each result says whether a point is only inside an area, and its distance."""
        return self._terrain.hits(mark, at) if self._terrain else []

    def is_bare(self, at: Points, *, at_sea: bool) -> Flags:
        """Which points are clear of all ink: on open water if `at_sea`, and else on open land."""
        bare = scatter.clear_of(at, self._ink_cells)
        bare[bare] = self._terrain.has_room(at[bare], at_sea=at_sea) if self._terrain else not at_sea
        return bare

    def is_built_up(self, at: Points) -> Flags:
        """Which points lie in a district of a city, as far as it has spread."""
        return self._terrain.is_built_up(at) if self._terrain else np.zeros(at.shape, np.bool_)

    def harmed(self, mark: int) -> Mapping[Stroke, Finish]:
        """Those of a Mark's plain lines and stamps that a ruin or later water has covered, each with its finish."""
        return self._terrain.harmed.get(mark, {}) if self._terrain else {}

    @cached_property
    def harms(self) -> Harms:
        """What each ruin and each flood did to the places that it touched."""
        return harms_of(self.scene, self.visible_marks, self.coasts, self.realms)

    def has_drowned(self, place: Place) -> bool:
        return self.harms.condition_of(place) == "drowned"

    def pieces(self, area: Box) -> list[Piece]:
        """The pieces that meet an area, in painting order."""
        return [self._pieces[row] for row in touching(self._boxes, area).tolist()]

    def pieces_of(self, marks: Iterable[int | None], area: Box) -> list[Piece]:
        """The pieces of some Marks that meet an area, in painting order. None gives those of no Mark."""
        own = np.array(sorted(row for mark in marks for row in self._rows.get(mark, ())), np.intp)
        return [self._pieces[row] for row in own[touching(self._boxes[own], area)].tolist()]

    def changed_areas(self, previous: "Ground") -> list[Box]:
        """Where the pieces of two grounds of one sheet differ."""
        ours, theirs = (
            Counter((p.key, p.box, p.finish) for p in ground._pieces if p.depth != Depth.SCATTER)
            for ground in (self, previous)
        )
        areas = [box for _, box, _ in (ours - theirs) + (theirs - ours)]
        if self.landscape and previous.landscape:
            areas += self.landscape.changed_areas(previous.landscape)
        moved = self._scattered ^ previous._scattered
        return areas + [Box(at.real, at.imag, at.real, at.imag).grown(scatter.REACH) for at in moved]

    @cached_property
    def _boxes(self) -> Floats:
        return np.array([piece.box for piece in self._pieces]).reshape(-1, 4)

    @cached_property
    def _ink_cells(self) -> Ints:
        cells = [np.empty(0, np.intp)]
        for visible in self.visible_marks.values():
            cells.append(visible.geometry.cells)
            checkpoint()
        return np.concatenate(cells)

    @cached_property
    def _rows(self) -> dict[int | None, list[int]]:
        rows: dict[int | None, list[int]] = {}
        for row, piece in enumerate(self._pieces):
            rows.setdefault(piece.mark, []).append(row)
        return rows

    def _state(self, mark: Mark) -> State:
        """When a realm ends, what was drawn with it stands as it did."""
        place, state = self.scene.places.of(mark.id), self.scene.places.state(mark.id)
        if state == "ghost" and mark.id in self.realms.claims:
            later = [own for own in place.marks if own.id > mark.id and own.replaces]
            if all(own.change == "gone" for own in later):
                return place.as_of(later[0].id - 1).states[place.marks.index(mark)]
        return state

    def _finish(self, mark: Mark, state: State) -> Finish:
        finish = Finish(self.scene.dimmed.get(mark.layer, 1.0), ruined=state == "ruined")
        if state == "ghost" and not self.scene.ghosts:
            return finish.faded(0)
        if state == "ghost":
            return finish.faded(1) if self.scene.full_ink else finish._replace(drained=True).faded(GHOST_OPACITY)
        return finish._replace(unfinished=True) if state == "standing" and mark.id in self.scene.unfinished else finish

    def _whole_sheet(self, name: str, depth: Depth, coats: Callable[[Box, MapStyle], Iterable[Coat]]) -> Piece:
        sheet = self.scene.sheet
        return Piece((name, sheet, self.style), sheet, depth, partial(coats, sheet, self.style))

    def _landscape(self) -> Landscape:
        terrain, is_land = self._terrain, self.scene.kind != "world" or bool(self.water or self.coasts.changes)
        features, wetness = (terrain.features, terrain.water_opacity) if terrain else ([], 1.0)
        return Landscape(self.scene, features, self.water, wetness, is_land=is_land)

    def _add_background(self, pieces: list[Piece]) -> None:
        """Adds the sky, the waves and the scatter to `pieces`."""
        sheet, kind, terrain = self.scene.sheet, self.scene.kind, self._terrain
        wet = bool(terrain and not terrain.waters.area.is_empty)
        if not self.scene.scatter:
            return
        if kind == "stars":
            pieces.append(self._whole_sheet("sky", Depth.LAND, scatter.sky_coats))
        for at_sea in (False, True)[: 1 + wet]:
            points = scatter.scatter_points(sheet, kind, at_sea=at_sea)
            shown = self.is_bare(points.at, at_sea=at_sea)
            self._scattered.update(points.at[shown].tolist())
            coats = partial(scatter.wave_coats if at_sea else scatter.scatter_coats, points, shown, self.style)
            pieces.append(Piece((at_sea, sheet, self.style, shown.tobytes()), sheet, Depth.SCATTER, coats))
            checkpoint()

    def _trails(self) -> Iterator[Piece]:
        """The pieces of the dotted trails from where each place was to where it moved."""
        for place in self.scene.places:
            before = None
            for mark in place.marks if len(place.marks) > 1 else ():
                if not (mark.strokes or mark.spot):
                    continue
                box = bounds(mark.strokes) if mark.strokes else Box(*(mark.spot or ()) * 2)
                if before and mark.change == "moves":
                    ends = before, box
                    around = Box(*map(min, before[:2], box[:2]), *map(max, before[2:], box[2:]))
                    around = around.grown(0.12 * max(around.width, around.height) + 20)
                    finish = Finish(self.scene.dimmed.get(mark.layer, 1.0))
                    coats = partial(trail_coats, *ends, self.style)
                    yield Piece(("trail", ends, self.style), around, Depth.TRAIL, coats, finish, mark.id)
                before = box if mark.change in ("moves", "becomes") or not before else before


def trail_coats(start: Box, end: Box, style: MapStyle) -> list[Coat]:
    """Draws dots along a shallow arc, which grow toward `end`."""
    origin, target = complex(*start.centre), complex(*end.centre)
    length = abs(target - origin)
    first, last = (min(max(box.width, box.height) * 0.42, 0.3 * length) for box in (start, end))
    share = np.arange(first, length - last, max(19, length / 400)) / max(length, 1)
    at = origin + (target - origin) * (share - 0.36j * share * (1 - share))
    paint = style.paint("trail")
    return [coat(rows(at[:, None], (paint.weight + paint.weight * share)[:, None]), paint)]


# A new ground reuses the measurements of the last of these.
_recent: deque[Ground] = deque(maxlen=3)


def ground_of(scene: Scene) -> Ground:
    """A scene's ground, which is cached so that its painter and its names share it."""
    for ground in _recent:
        if ground.scene is scene:
            return ground
    _recent.append(ground := Ground(scene, _recent[-1] if _recent else None))
    return ground
