"""The one painter of the map, for the screen, the projector and every export.

Every QPainter given here is already transformed to map units, and is handed back as it came.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial

from PySide6.QtGui import QPainter

from indelible.drawing.geometry.lines import around, boxes, touching
from indelible.drawing.ground.ground import ground_of
from indelible.drawing.ground.piece import Depth, Finish, Piece
from indelible.drawing.pens.colouring import backings
from indelible.drawing.pens.fog import fog_coats
from indelible.drawing.style import MapStyle
from indelible.render.brush import Brush, brush_on, meet
from indelible.render.fills import paint_coats
from indelible.render.index import SceneIndex
from indelible.render.ink import paint_colouring, paint_each, stroke_extent
from indelible.render.landscape import paint_landscape
from indelible.render.paper import paint_sheet
from indelible.render.picture import DecodedPicture
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Stroke


class MapPainter:
    """Paints one scene, without its names or dice. Making one works out its ground, with the help of `previous`."""

    def __init__(self, scene: Scene, previous: "MapPainter | None" = None) -> None:
        self.scene = scene
        self.ground = ground_of(scene)
        self.index: SceneIndex = SceneIndex(scene, previous.index if previous else None)
        self._picture: DecodedPicture | None = None
        if previous and previous.scene.picture == scene.picture:
            self._picture = previous._picture
        elif scene.picture:
            self._picture = DecodedPicture(scene.picture)

    def paint(self, painter: QPainter, area: Box, *, paper: bool = True) -> None:
        """Paints the paper, the picture, the ground and all ink and fog, clipped to `area` and the sheet."""
        with self._brush(painter, area) as brush:
            pieces = self.ground.pieces(brush.area)
            self._paint_paper(brush, paper)
            self._paint_ground(brush, pieces, paper)
            self._paint_ink(brush, pieces, self.scene.marks)

    def paint_paper(self, painter: QPainter, area: Box) -> None:
        """Paints the paper, and the picture on it."""
        with self._brush(painter, area) as brush:
            self._paint_paper(brush, paper=True)

    def paint_ground(self, painter: QPainter, area: Box, *, paper: bool = True) -> None:
        """Paints what belongs to no Mark and lies under them all: land, sea and scatter."""
        with self._brush(painter, area) as brush:
            self._paint_ground(brush, self.ground.pieces_of([None], brush.area), paper)

    def paint_washes(self, painter: QPainter, area: Box, marks: Sequence[Mark]) -> None:
        """Paints the washes and realms of these Marks, which lie under all ink."""
        with self._brush(painter, area) as brush:
            self._paint_pieces(brush, self._pieces_of(marks, brush.area), Depth.LAND, Depth.SCATTER)

    def paint_ink(self, painter: QPainter, area: Box, marks: Sequence[Mark]) -> None:
        """Paints the ink and fog of these Marks, as it lies among the rest: a wood keeps its clearings."""
        with self._brush(painter, area) as brush:
            self._paint_ink(brush, self._pieces_of(marks, brush.area), marks)

    def paint_wet_colouring(self, painter: QPainter, area: Box, wet: tuple[Stroke, ...]) -> None:
        """Colours in wet plain lines over a picture of this scene, as they will be once dry: under its drawings."""
        style, washes = self.ground.style, self.ground.washes.near(stroke_extent(wet))
        with self._brush(painter, area) as brush:
            paint_colouring(brush, wet, washes, style)
        for rings in backings(wet):
            with self._brush(painter, area.clipped(around(boxes(rings.at, rings.counts)))) as brush:
                brush.clip_to(rings.at, rings.counts)
                ghosts = self._ghosts()
                self._paint_drawings(brush, [mark for mark in self.scene.marks if mark.id not in ghosts])

    def paint_frame(self, painter: QPainter, area: Box) -> None:
        with self._brush(painter, area) as brush:
            self._paint_pieces(brush, self.ground.pieces(brush.area), Depth.FRAME, Depth.FRAME)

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
        if list(map(self._look, kept)) != list(map(previous._look, old)) or any(mark.fog for mark in added):
            return None
        # Scaffolding stands in front of later drawings too.
        works = [piece.box for piece in self.ground.pieces_of(self.scene.unfinished, self.scene.sheet)]
        if any(meet(box, area) for box in works for mark in added for area in self._own_area(mark)):
            return None
        drawn = filter(None, (self.ground.visible_marks.get(mark.id) for mark in added))
        return None if any(one.state == "ghost" or one.geometry.terrain for one in drawn) else added

    def _look(self, mark: Mark) -> object:
        """All that decides how a Mark is painted, apart from its pieces of the ground."""
        one, opacity = self.ground.visible_marks.get(mark.id), self.scene.dimmed.get(mark.layer)
        fate = one and one.finish, self.ground.harmed(mark.id), self.ground.outgrown.get(mark.id)
        return mark.id, mark.layer, opacity, mark.fog, mark.strokes, fate

    def _own_area(self, mark: Mark) -> list[Box]:
        """Where a Mark has ink that is no piece of the ground."""
        if one := self.ground.visible_marks.get(mark.id):
            return [one.geometry.box] if one.geometry.symbols else []
        return [self.index.extent(mark)] if mark.fog else []

    def _same_sheet(self, other: "MapPainter") -> bool:
        ours, theirs = ((s.sheet, MapStyle.of(s), s.picture, s.locator) for s in (self.scene, other.scene))
        return ours == theirs

    def _brush(self, painter: QPainter, area: Box) -> AbstractContextManager[Brush]:
        part = area.clipped(self.scene.sheet)
        return brush_on(painter, part._replace(right=max(part.right, part.left), bottom=max(part.bottom, part.top)))

    def _pieces_of(self, marks: Sequence[Mark], area: Box) -> list[Piece]:
        return self.ground.pieces_of({mark.id for mark in marks}, area)

    def _paint_paper(self, brush: Brush, paper: bool) -> None:
        if paper:
            paint_sheet(brush, self.scene.sheet, self.ground.style)
        if self._picture:
            self._picture.paint(brush)

    def _paint_ground(self, brush: Brush, pieces: list[Piece], paper: bool) -> None:
        """Paints all that lies under the ink. The landscape and the sky go with the paper."""
        if paper and self.ground.landscape:
            paint_landscape(brush, self.ground.landscape, self.ground.style)
            self._paint_pieces(brush, pieces, Depth.LAND, Depth.SKETCH)
            self._paint_pieces(brush, pieces, Depth.GLAZE, Depth.SCATTER)
        else:
            self._paint_pieces(brush, pieces, Depth.LAND if paper else Depth.SKETCH, Depth.SEA)
            self._paint_pieces(brush, pieces, Depth.WASH, Depth.SCATTER)

    def _ghosts(self) -> set[int]:
        return {number for number, one in self.ground.visible_marks.items() if one.state == "ghost"}

    def _paint_ink(self, brush: Brush, pieces: list[Piece], marks: Sequence[Mark]) -> None:
        ghosts = self._ghosts()
        # Fog goes under all ink, so that it dims no neighbour.
        self._paint_fog(brush, marks)
        self._paint_pieces(brush, pieces, Depth.GHOST, Depth.TRAIL)
        self._paint_drawings(brush, [mark for mark in marks if mark.id in ghosts])
        self._paint_pieces(brush, pieces, Depth.BACKING, Depth.FRAME)
        self._paint_drawings(brush, [mark for mark in marks if mark.id not in ghosts])
        self._paint_pieces(brush, pieces, Depth.SCAFFOLDING, Depth.SCAFFOLDING)

    def _paint_pieces(self, brush: Brush, pieces: list[Piece], first: Depth, last: Depth) -> None:
        for piece in pieces:
            if first <= piece.depth <= last:
                paint_coats(brush, piece.key, piece.coats, self.scene.palette, piece.finish)

    def _paint_fog(self, brush: Brush, marks: Sequence[Mark]) -> None:
        style = self.ground.style
        for mark in marks:
            if mark.fog and meet(self.index.extent(mark), brush.area):
                coats, finish = (
                    partial(fog_coats, Box(*mark.fog), style),
                    Finish(self.scene.dimmed.get(mark.layer, 1.0)),
                )
                paint_coats(brush, ("fog", mark.fog, style), coats, style.palette, finish)

    def _paint_drawings(self, brush: Brush, marks: Sequence[Mark]) -> None:
        """Paints the plain lines and stamps of these Marks, in order."""
        paint_each(brush, self._symbols(marks, brush.area), self.ground.style)

    def _symbols(self, marks: Iterable[Mark], area: Box) -> Iterator[tuple[Stroke, Finish]]:
        """The plain lines and stamps of these Marks that meet `area`, each with its finish."""
        for mark in marks:
            one = self.ground.visible_marks.get(mark.id)
            if not one or not one.geometry.symbols or not meet(one.geometry.box, area):
                continue
            harmed, outgrown = self.ground.harmed(mark.id), self.ground.outgrown.get(mark.id)
            for row in touching(one.geometry.boxes, area).tolist():
                stroke = one.geometry.symbols[row]
                if not (outgrown and stroke in outgrown):
                    yield stroke, harmed.get(stroke, one.finish) if harmed else one.finish
