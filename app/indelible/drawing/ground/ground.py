"""The ground of one scene. A map of plain lines has only scatter and a frame, and never imports shapely."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from indelible.drawing.geometry.lines import Flags, Floats, Spots, rows, touching
from indelible.drawing.ground import scatter
from indelible.drawing.ground.colours import colours_of
from indelible.drawing.ground.drawings import Drawn, Inked
from indelible.drawing.ground.frame import frame_coats
from indelible.drawing.ground.piece import GHOST_OPACITY, Depth, Finish, Piece
from indelible.drawing.pens.coats import Coat
from indelible.drawing.style import MapStyle
from indelible.world.marks import Mark
from indelible.world.places import Place, State
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Ink, Stroke, bounds

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

    from indelible.drawing.ground.terrain import Terrain


class Ground:
    """Making one is cheap. `steps` then works it out a little at a time, and anything else finishes that first."""

    def __init__(self, scene: Scene, previous: "Ground | None" = None) -> None:
        self.scene = scene
        self.style = MapStyle(scene.kind, scene.paper)
        # By the identity of a Mark's strokes. Each holds its strokes, so no identity is ever reused.
        self._known: dict[int, Inked] = (previous._inked if previous.ready else previous._known) if previous else {}
        self._inked: dict[int, Inked] = {}
        self.drawn: dict[int, Drawn] = {}
        self._terrain: Terrain | None = None
        self._pieces: list[Piece] = []
        # The spots of the scatter that shows.
        self._scattered: set[complex] = set()
        self._work: Iterator[None] | None = None
        self.ready: bool = False

    def steps(self) -> Iterator[None]:
        """Several painters may take turns at this, and any of them may stop."""
        while not self.ready:
            work, self._work = self._work or self._survey(), None
            self.ready = next(work, True) is True
            # After a fault there is no work to go on with, so the next painter starts again.
            self._work = None if self.ready else work
            yield

    def finished(self) -> "Ground":
        if not self.ready:
            deque(self.steps(), 0)
        return self

    @property
    def water(self) -> "BaseGeometry | None":
        """Every sea and lake, as one prepared shape."""
        terrain = self.finished()._terrain
        return terrain.waters.area if terrain and not terrain.waters.area.is_empty else None

    @property
    def water_colour(self) -> str:
        return colours_of(self.style).river

    def area_of(self, mark: int) -> "BaseGeometry | None":
        """The realm, lake, island, sea, wood or district that a Mark makes, as much of it as is left on the sheet."""
        terrain = self.finished()._terrain
        return terrain.area_of(mark) if terrain else None

    def sides_of(self, mark: int) -> "tuple[BaseGeometry, BaseGeometry] | None":
        """The land and the water that a Mark's coasts make. For a loop, the one outside it is empty."""
        terrain = self.finished()._terrain
        return terrain.sides_of(mark) if terrain else None

    def ink_of(self, mark: int) -> Ink | None:
        """The colour of a Mark's realm, which differs from its neighbours'."""
        terrain = self.finished()._terrain
        return terrain.realm_inks.get(mark) if terrain else None

    def lines_of(self, mark: int) -> list[Spots]:
        """Where a Mark's coasts, rivers and borders really run, which is a little way from where the hand went."""
        terrain = self.finished()._terrain
        return terrain.lines.get(mark, []) if terrain else []

    def hits(self, mark: int, at: complex) -> list[tuple[bool, float]]:
        """For a Mark's shores, rivers and areas: whether each only covers a point, and how far off it is."""
        terrain = self.finished()._terrain
        return terrain.hits(mark, at) if terrain else []

    def drowned(self, mark: int) -> frozenset[Stroke]:
        """Those of a Mark's plain lines and stamps that later water has covered."""
        terrain = self.finished()._terrain
        return terrain.drowned.get(mark, frozenset()) if terrain else frozenset()

    def has_drowned(self, place: Place) -> bool:
        """Whether later water covers most of what is drawn of a place."""
        sunk = sum(len(self.drowned(mark.id)) for mark in place.present)
        return sunk > 0 and 2 * sunk > sum(len(set(mark.strokes)) for mark in place.present)

    def pieces(self, area: Box) -> list[Piece]:
        """Those that meet an area, in painting order."""
        return [self._pieces[row] for row in touching(self.finished()._boxes, area).tolist()]

    def pieces_of(self, marks: Iterable[int], area: Box) -> list[Piece]:
        """Those of some Marks that meet an area, in painting order."""
        own = np.array(sorted(row for mark in marks for row in self.finished()._rows.get(mark, ())), np.intp)
        return [self._pieces[row] for row in own[touching(self.finished()._boxes[own], area)].tolist()]

    def changed_areas(self, previous: "Ground") -> list[Box]:
        """Where the pieces of two grounds of one sheet differ."""
        ours, theirs = (
            Counter((p.key, p.box, p.finish) for p in ground.finished()._pieces if p.depth != Depth.SCATTER)
            for ground in (self, previous)
        )
        areas = [box for _, box, _ in (ours - theirs) + (theirs - ours)]
        moved = self._scattered ^ previous._scattered
        return areas + [Box(at.real, at.imag, at.real, at.imag).grown(scatter.REACH) for at in moved]

    @cached_property
    def _boxes(self) -> Floats:
        return np.array([piece.box for piece in self._pieces]).reshape(-1, 4)

    @cached_property
    def _rows(self) -> dict[int | None, list[int]]:
        rows: dict[int | None, list[int]] = {}
        for row, piece in enumerate(self._pieces):
            rows.setdefault(piece.mark, []).append(row)
        return rows

    def _survey(self) -> Iterator[None]:
        scene = self.scene
        for number, mark in enumerate(sorted(scene.marks, key=lambda mark: mark.id)):
            if mark.strokes:
                inked = self._inked[id(mark.strokes)] = self._known.get(id(mark.strokes)) or Inked(mark.strokes)
                state = scene.places.state(mark.id)
                self.drawn[mark.id] = Drawn(mark, inked, state, self._finish(mark, state))
            if number % 200 == 199:
                yield
        pieces = list(self._trails())
        if any(one.inked.terrain and one.on_ground for one in self.drawn.values()):
            from indelible.drawing.ground.terrain import Terrain

            self._terrain = Terrain(scene, list(self.drawn.values()))
            yield from self._terrain.steps()
            pieces += self._terrain.pieces
        if scene.edition > 1:
            pieces.append(self._whole_sheet("frame", Depth.FRAME, frame_coats))
            if not scene.picture:
                yield from self._furnish(pieces)
        self._pieces, self._known = sorted(pieces, key=lambda piece: piece.depth), {}

    def _finish(self, mark: Mark, state: State) -> Finish:
        finish = Finish(self.scene.dimmed.get(mark.layer, 1.0), ruined=state == "ruined")
        if state == "ghost":
            return finish.faded(1) if self.scene.full_ink else finish._replace(drained=True).faded(GHOST_OPACITY)
        return finish

    def _whole_sheet(self, name: str, depth: Depth, coats: Callable[[Box, MapStyle], Iterable[Coat]]) -> Piece:
        sheet = self.scene.sheet
        return Piece((name, sheet, self.style), sheet, depth, partial(coats, sheet, self.style))

    def _furnish(self, pieces: list[Piece]) -> Iterator[None]:
        """The tone of the land, the waves and the scatter."""
        sheet, kind, terrain = self.scene.sheet, self.scene.kind, self._terrain
        wet = bool(terrain and not terrain.waters.area.is_empty)
        if kind == "village" or (kind == "world" and wet):
            pieces.append(self._whole_sheet("land", Depth.LAND, scatter.land_coats))
        if not self.scene.scatter:
            return
        if kind == "stars":
            pieces.append(self._whole_sheet("sky", Depth.LAND, scatter.sky_coats))
        cells = [np.empty(0, np.intp)]
        for one in self.drawn.values():
            fresh = "cells" not in vars(one.inked)
            cells.append(one.inked.cells)
            if fresh:
                yield
        inked, self._scattered = np.concatenate(cells), set()
        for at_sea in (False, True)[: 1 + wet]:
            sites = scatter.sites_of(sheet, kind, at_sea=at_sea)
            shown: Flags = scatter.clear_of(sites.at, inked)
            if terrain:
                shown[shown] = terrain.has_room(sites.at[shown], at_sea=at_sea)
            self._scattered.update(sites.at[shown].tolist())
            coats = partial(scatter.wave_coats if at_sea else scatter.scatter_coats, sites, shown, self.style)
            pieces.append(Piece((at_sea, sheet, self.style, shown.tobytes()), sheet, Depth.SCATTER, coats))
            yield

    def _trails(self) -> Iterator[Piece]:
        """From where each place was to where it moved."""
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
                    yield Piece(("trail", ends), around, Depth.TRAIL, partial(trail_coats, *ends), finish, mark.id)
                before = box if mark.change in ("moves", "becomes") or not before else before


def trail_coats(start: Box, end: Box) -> list[Coat]:
    """Dots along a shallow arc, which grow toward where it went."""
    one, other = complex(*start.centre), complex(*end.centre)
    length = abs(other - one)
    first, last = (min(max(box.width, box.height) * 0.42, 0.3 * length) for box in (start, end))
    share = np.arange(first, length - last, max(19, length / 400)) / max(length, 1)
    at = one + (other - one) * (share - 0.36j * share * (1 - share))
    return [Coat(rows(at[:, None], (1.7 + 1.7 * share)[:, None]), "ink", 0.42)]


_recent: deque[Ground] = deque(maxlen=3)


def ground_of(scene: Scene) -> Ground:
    """The painter and the names of one scene share its ground, and each scene starts from the last one's."""
    for ground in _recent:
        if ground.scene is scene:
            return ground
    _recent.append(Ground(scene, _recent[-1] if _recent else None))
    return _recent[-1]
