"""The one painter of the map, for the screen, the projector and every export.

Every QPainter given here is already transformed to map units, and is handed back as it came.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from indelible.drawing.geometry.lines import around
from indelible.drawing.ground.drawings import HUT
from indelible.drawing.ground.ground import ground_of
from indelible.drawing.ground.piece import DROWNED_OPACITY, Depth, Finish, Piece
from indelible.drawing.pens.fog import fog_box, fog_coats
from indelible.drawing.pens.looks import SYMBOLS, extents
from indelible.drawing.style import MapStyle
from indelible.render.brush import Brush, Steps, meet, rect
from indelible.render.fills import coat_steps
from indelible.render.index import StrokeIndex
from indelible.render.ink import GLOW_REACH, glow_steps, ink_steps
from indelible.render.paper import sheet_steps
from indelible.render.picture import DecodedPicture
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Stroke

_PaintJob = Callable[[Brush], Steps]

# Half the side of the box around a named bare spot.
SPOT = 40
_WITHIN = Qt.ClipOperation.IntersectClip


class MapPainter:
    """Paints one scene, without its names or dice. Making one is cheap, and cheaper still from the one before."""

    def __init__(self, scene: Scene, previous: "MapPainter | None" = None) -> None:
        self.scene = scene
        self.ground = ground_of(scene)
        # By the identity of a Mark's strokes. Each index holds its strokes, so no identity is ever reused.
        known = previous._indexes if previous else {}
        self._indexes: dict[int, StrokeIndex] = {
            id(mark.strokes): known.get(id(mark.strokes)) or StrokeIndex(mark.strokes) for mark in scene.marks
        }
        self._picture: DecodedPicture | None = None
        if previous and previous.scene.picture == scene.picture:
            self._picture = previous._picture
        elif scene.picture:
            self._picture = DecodedPicture(scene.picture)

    def paint(self, painter: QPainter, area: Box, *, paper: bool = True) -> None:
        """Paper, picture, sea, every wash and then all ink and fog, clipped to `area` and the sheet."""
        self._at_once(painter, area, partial(self._everything, paper=paper))

    def steps(self, painter: QPainter, area: Box, *, paper: bool = True) -> Iterator[None]:
        """The same as `paint`, a millisecond or two at a time. It can be dropped between any two steps."""
        clip = self._on_sheet(area)
        if clip is None:
            return
        brush = Brush(painter, clip)
        work = self._everything(brush, paper=paper)
        edge = rect(clip)
        while True:
            _begin(brush, edge)
            try:
                next(work)
            except StopIteration:
                return
            finally:
                painter.restore()
            yield

    def paint_paper(self, painter: QPainter, area: Box) -> None:
        """The paper, and the picture on it."""
        self._at_once(painter, area, partial(self._paper, paper=True))

    def paint_ground(self, painter: QPainter, area: Box) -> None:
        """What belongs to no Mark and lies under them all: land, sea and scatter."""
        self._at_once(painter, area, partial(self._washes, marks=(), shared=True))

    def paint_washes(self, painter: QPainter, area: Box, marks: Sequence[Mark]) -> None:
        """The washes and realms of these Marks, which lie under all ink."""
        self._at_once(painter, area, partial(self._washes, marks=marks))

    def paint_ink(self, painter: QPainter, area: Box, marks: Sequence[Mark]) -> None:
        """The ink and fog of these Marks, as it lies among the rest: a wood keeps its clearings."""
        self._at_once(painter, area, partial(self._ink, marks=marks))

    def paint_frame(self, painter: QPainter, area: Box) -> None:
        self._at_once(painter, area, self._frame)

    def ink_steps(self, brush: Brush, marks: Sequence[Mark]) -> Steps:
        """The same as `paint_ink`, a little at a time."""
        return self._ink(brush, marks)

    def changed_areas(self, previous: "MapPainter") -> list[Box] | None:
        """What must be painted again to get from `previous` to this. None means everything."""
        if not self._same_sheet(previous):
            return None
        areas = self.ground.changed_areas(previous.ground)
        before = {mark.id: mark for mark in previous.scene.marks}
        for mark in self.scene.marks:
            if mark.id in before and previous._look(before[mark.id]) == self._look(mark):
                del before[mark.id]
            else:
                areas += self._own_area(mark)
        return list(dict.fromkeys(areas + [box for mark in before.values() for box in previous._own_area(mark)]))

    def added_on_top(self, previous: "MapPainter") -> tuple[Mark, ...] | None:
        """The new Marks, if `paint_ink` over the picture of `previous` gives the picture of this."""
        old = previous.scene.marks
        kept, added = self.scene.marks[: len(old)], self.scene.marks[len(old) :]
        if not self._same_sheet(previous) or self.ground.changed_areas(previous.ground):
            return None
        if list(map(self._look, kept)) != list(map(previous._look, old)):
            return None
        for one in filter(None, (self.ground.drawn.get(mark.id) for mark in added)):
            if one.state == "ghost" or any(one.mark.edition > 1 or s.pen == "wash" for s in one.inked.terrain):
                return None
        return added

    def mark_at(self, x: float, y: float, reach: float) -> Mark | None:
        """Ink, then ghosts, then areas; and among those near before far, small before large, and new before old."""
        near, found = Box(x, y, x, y).grown(reach), []
        grounded = {piece.mark for piece in self.ground.pieces(near)}
        for mark in self.scene.marks:
            if not (mark.strokes or mark.fog or mark.spot):
                continue
            box, hits = self.extent(mark), self.ground.hits(mark.id, complex(x, y)) if mark.id in grounded else []
            size = box.width + box.height
            if hits and (area := self.ground.area_of(mark.id)):
                size = 2 * area.area**0.5
            if meet(box, near):
                hits += [(True, 0.0)] if mark.fog else self._index(mark).hits(x, y, reach)
            if max(box.width, box.height) < HUT and meet(box, Box(x, y, x, y)):
                # The inside of a small outline is as good as its ink.
                hits.append((False, reach))
            ghost = self.scene.places.state(mark.id) == "ghost"
            # Sizes within about double of each other count as the same, and so do all distances within half the reach.
            found += [
                (covers, ghost, off > reach / 2, int(size).bit_length(), -mark.id, mark)
                for covers, off in hits
                if off <= reach
            ]
        return min(found, key=lambda hit: hit[:5])[5] if found else None

    def extent(self, mark: Mark) -> Box:
        """A box round a Mark's own ink. A change that has none has its place's."""
        if mark.fog:
            return fog_box(Box(*mark.fog)).grown(4)
        if mark.spot and not mark.strokes:
            return Box(*mark.spot, *mark.spot).grown(SPOT)
        if not mark.strokes and mark.id in self.scene.places and (shown := self.scene.places.of(mark.id).present):
            return around(np.array([self.extent(each) for each in shown]))
        return self._index(mark).box

    def _index(self, mark: Mark) -> StrokeIndex:
        return self._indexes.get(id(mark.strokes)) or StrokeIndex(mark.strokes)

    def _style(self, mark: Mark) -> MapStyle:
        return MapStyle(self.scene.kind, self.scene.paper, mark.edition)

    def _look(self, mark: Mark) -> object:
        """All that decides how a Mark is painted, apart from its pieces of the ground."""
        one = self.ground.finished().drawn.get(mark.id)
        opacity = self.scene.dimmed.get(mark.layer)
        return (
            mark.id,
            mark.layer,
            mark.edition,
            opacity,
            mark.fog,
            mark.strokes,
            one and one.finish,
            self.ground.drowned(mark.id),
        )

    def _own_area(self, mark: Mark) -> list[Box]:
        """Where it has ink that is no piece of the ground."""
        if one := self.ground.drawn.get(mark.id):
            return [self.extent(mark)] if not one.on_ground else [one.inked.box] if one.inked.symbols else []
        return [self.extent(mark)] if mark.fog else []

    def _same_sheet(self, other: "MapPainter") -> bool:
        ours, theirs = ((s.sheet, s.paper, s.picture, s.kind) for s in (self.scene, other.scene))
        return ours == theirs

    def _on_sheet(self, area: Box) -> Box | None:
        part = area.clipped(self.scene.sheet)
        return part if part.width > 0 and part.height > 0 else None

    def _at_once(self, painter: QPainter, area: Box, work: _PaintJob) -> None:
        if clip := self._on_sheet(area):
            _run(painter, clip, work)

    def _everything(self, brush: Brush, paper: bool) -> Steps:
        yield from self._paper(brush, paper)
        yield from self._washes(brush, self.scene.marks, shared=True, land=paper)
        yield from self._ink(brush, self.scene.marks, shared=True)

    def _paper(self, brush: Brush, paper: bool) -> Steps:
        if paper:
            yield from sheet_steps(brush, self.scene.sheet, self.scene.paper)
        if self._picture:
            yield from self._picture.steps(brush)

    def _washes(self, brush: Brush, marks: Sequence[Mark], shared: bool = False, land: bool = True) -> Steps:
        """`shared` adds what belongs to no Mark. The tone of the `land` goes with the paper."""
        yield from self.ground.steps()
        first = Depth.LAND if land else Depth.BEACH
        yield from self._pieces(brush, self._pieces_of(marks, brush.area, shared), first, Depth.SCATTER)
        for style, group in groupby(marks, self._style):
            yield from ink_steps(brush, self._strokes(group, brush.area, washes=True), style)

    def _ink(self, brush: Brush, marks: Sequence[Mark], shared: bool = False) -> Steps:
        yield from self.ground.steps()
        pieces, state = self._pieces_of(marks, brush.area, shared), self.scene.places.state
        yield from self._pieces(brush, pieces, Depth.GHOST, Depth.TRAIL)
        yield from self._drawings(brush, [mark for mark in marks if state(mark.id) == "ghost"])
        yield from self._pieces(brush, pieces, Depth.BACKING, Depth.FRAME)
        yield from self._drawings(brush, [mark for mark in marks if state(mark.id) != "ghost"])

    def _frame(self, brush: Brush) -> Steps:
        return self._pieces(brush, self.ground.pieces(brush.area), Depth.FRAME, Depth.FRAME)

    def _pieces_of(self, marks: Sequence[Mark], area: Box, shared: bool) -> list[Piece]:
        owners = {mark.id for mark in marks}
        if not shared:
            return self.ground.pieces_of(owners, area)
        return [piece for piece in self.ground.pieces(area) if piece.mark in owners or piece.mark is None]

    def _pieces(self, brush: Brush, pieces: list[Piece], first: Depth, last: Depth) -> Steps:
        for piece in pieces:
            if first <= piece.depth <= last:
                yield from coat_steps(brush, piece.key, piece.coats, self.scene.paper, piece.finish)

    def _drawings(self, brush: Brush, marks: Sequence[Mark]) -> Steps:
        for (fog, style), group in groupby(marks, lambda mark: (mark.fog, self._style(mark))):
            if fog is None:
                yield from ink_steps(brush, self._strokes(group, brush.area, washes=False), style)
                continue
            for mark in group:
                if meet(self.extent(mark), brush.area):
                    coats, finish = partial(fog_coats, Box(*fog), style), Finish(self.scene.dimmed.get(mark.layer, 1.0))
                    yield from coat_steps(brush, (fog, style), coats, style.paper, finish)

    def _strokes(self, marks: Iterable[Mark], area: Box, washes: bool) -> Iterator[tuple[Stroke, Finish] | None]:
        """Those that are no pieces of the ground."""
        for mark in marks:
            one = self.ground.drawn.get(mark.id)
            if not one or (one.on_ground and (washes or not one.inked.symbols)):
                continue
            drowned, on_ground, finish = self.ground.drowned(mark.id), one.on_ground, one.finish
            for run in self._index(mark).runs:
                if washes and not run.has_wash:
                    continue
                fresh = not run.measured
                found = run.within(area)
                if fresh:
                    yield None
                for stroke in found:
                    if stroke.pen in SYMBOLS if on_ground else (stroke.pen == "wash") == washes:
                        yield stroke, finish.faded(DROWNED_OPACITY) if drowned and stroke in drowned else finish


def paint_strokes(painter: QPainter, strokes: Sequence[Stroke], style: MapStyle, *, glow: bool = False) -> None:
    """Strokes that are no Mark yet, each as it looks with nothing around it. Wet ink has a `glow` beneath it."""

    def work(brush: Brush) -> Steps:
        if glow:
            yield from glow_steps(brush, strokes, style)
        washes_first = sorted(strokes, key=lambda stroke: stroke.pen != "wash")
        yield from ink_steps(brush, ((stroke, Finish()) for stroke in washes_first), style)

    if strokes:
        _run(painter, None, work)


def stroke_extent(strokes: Sequence[Stroke]) -> Box:
    """A box that holds all that `paint_strokes` can paint: ripples, trees and glow."""
    return around(extents(strokes)).grown(GLOW_REACH) if strokes else Box(0, 0, 0, 0)


def _begin(brush: Brush, clip: QRectF | None) -> None:
    brush.painter.save()
    brush.ready()
    if clip is not None:
        brush.painter.setClipRect(clip, _WITHIN)


def _run(painter: QPainter, clip: Box | None, work: _PaintJob) -> None:
    brush = Brush(painter, clip)
    _begin(brush, rect(clip) if clip else None)
    try:
        for _ in work(brush):
            pass
    finally:
        painter.restore()
