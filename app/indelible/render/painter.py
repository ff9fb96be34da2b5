"""The one painter of the map, for the screen, the projector and every export.

Every QPainter given here is already transformed to map units, and is handed back as it came.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from indelible.drawing.pens.fog import fog_box, fog_coats
from indelible.drawing.pens.looks import extents
from indelible.drawing.style import MapStyle
from indelible.render.brush import Brush, Steps, around, meet, rect
from indelible.render.index import StrokeIndex
from indelible.render.ink import GLOW_REACH, coat_steps, glow_steps, ink_steps
from indelible.render.paper import sheet_steps
from indelible.render.picture import DecodedPicture
from indelible.world.marks import Mark, Paper
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Stroke

_Work = Callable[[Brush], Steps]

HUT = 360
# Half the side of the box around a named bare spot.
SPOT = 40


class MapPainter:
    """Paints one scene, without its names or dice. Making one is cheap, and cheaper still from the one before."""

    def __init__(self, scene: Scene, previous: "MapPainter | None" = None) -> None:
        self.scene = scene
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
        """Paper, picture, every wash and then all ink and fog, clipped to `area` and the sheet."""
        self._at_once(painter, area, partial(self._everything, paper=paper))

    def steps(self, painter: QPainter, area: Box, *, paper: bool = True) -> Iterator[None]:
        """The same as `paint`, a millisecond or two at a time. It can be dropped between any two steps."""
        clip = self._on_sheet(area)
        if clip is None:
            return
        brush = Brush(painter, clip)
        work = self._everything(brush, paper=paper)
        while True:
            _begin(brush, clip)
            try:
                next(work)
            except StopIteration:
                return
            finally:
                painter.restore()
            yield

    def paint_paper(self, painter: QPainter, area: Box) -> None:
        """The paper, and the picture on it."""
        self._at_once(painter, area, partial(self._ground, paper=True))

    def paint_washes(self, painter: QPainter, area: Box, layer: int) -> None:
        self._at_once(painter, area, partial(self._washes, marks=self._on_layer(layer)))

    def paint_ink(self, painter: QPainter, area: Box, layer: int) -> None:
        """A layer's ink and fog."""
        self._at_once(painter, area, partial(self._ink, marks=self._on_layer(layer)))

    def paint_marks(self, painter: QPainter, area: Box, marks: Sequence[Mark]) -> None:
        """Just these Marks, over whatever is there."""
        self._at_once(painter, area, partial(self._marks, marks=marks))

    def changed_areas(self, previous: "MapPainter") -> list[Box] | None:
        """What must be painted again to get from `previous` to this. None means everything."""
        if not self._same_ground(previous):
            return None
        before = {mark.id: mark for mark in previous.scene.marks}
        areas = []
        for mark in self.scene.marks:
            if mark.id in before and previous._look(before[mark.id]) == self._look(mark):
                del before[mark.id]
            else:
                areas.append(self.extent(mark))
        return list(dict.fromkeys(areas + [previous.extent(mark) for mark in before.values()]))

    def added_on_top(self, previous: "MapPainter") -> tuple[Mark, ...] | None:
        """The new Marks, if `paint_marks` over the picture of `previous` gives the picture of this."""
        old = previous.scene.marks
        kept, added = self.scene.marks[: len(old)], self.scene.marks[len(old) :]
        if not self._same_ground(previous) or list(map(self._look, kept)) != list(map(previous._look, old)):
            return None
        return None if any(run.has_wash for mark in added for run in self._index(mark).runs) else added

    def mark_at(self, x: float, y: float, reach: float) -> Mark | None:
        """Ink before a wash or fog, then near before far, small before large, and new before old."""
        near = Box(x, y, x, y).grown(reach)
        found = []
        for mark in self.scene.marks:
            box = self.extent(mark)
            if not (mark.strokes or mark.fog or mark.spot) or not meet(box, near):
                continue
            hits = [(True, 0.0)] if mark.fog else self._index(mark).hits(x, y, reach)
            if max(box.width, box.height) < HUT and meet(box, Box(x, y, x, y)):
                # The inside of a small outline is as good as its ink.
                hits = [*hits, (False, reach)]
            # Sizes within about double of each other count as the same, and so do all distances within half the reach.
            size = int(box.width + box.height).bit_length()
            found += [(beneath, off > reach / 2, size, -mark.id, mark) for beneath, off in hits if off <= reach]
        return min(found, key=lambda hit: hit[:4])[4] if found else None

    def extent(self, mark: Mark) -> Box:
        """A box that holds everything painted for `mark`."""
        if mark.spot and not (mark.fog or mark.strokes):
            return Box(*mark.spot, *mark.spot).grown(SPOT)
        return fog_box(Box(*mark.fog)).grown(4) if mark.fog else self._index(mark).box

    def _index(self, mark: Mark) -> StrokeIndex:
        return self._indexes.get(id(mark.strokes)) or StrokeIndex(mark.strokes)

    def _opacity(self, mark: Mark) -> float:
        return self.scene.dimmed.get(mark.layer, 1.0)

    def _look(self, mark: Mark) -> object:
        return mark.id, mark.layer, self._opacity(mark), mark.fog, mark.strokes

    def _same_ground(self, other: "MapPainter") -> bool:
        ours, theirs = self.scene, other.scene
        return (ours.sheet, ours.paper, ours.picture) == (theirs.sheet, theirs.paper, theirs.picture)

    def _on_layer(self, layer: int) -> list[Mark]:
        return [mark for mark in self.scene.marks if mark.layer == layer]

    def _on_sheet(self, area: Box) -> Box | None:
        part = area.clipped(self.scene.sheet)
        return part if part.width > 0 and part.height > 0 else None

    def _at_once(self, painter: QPainter, area: Box, work: _Work) -> None:
        if clip := self._on_sheet(area):
            _run(painter, clip, work)

    def _everything(self, brush: Brush, paper: bool) -> Steps:
        yield from self._ground(brush, paper)
        yield from self._marks(brush, self.scene.marks)

    def _ground(self, brush: Brush, paper: bool) -> Steps:
        if paper:
            yield from sheet_steps(brush, self.scene.sheet, self.scene.paper)
        if self._picture:
            yield from self._picture.steps(brush)

    def _marks(self, brush: Brush, marks: Sequence[Mark]) -> Steps:
        yield from self._washes(brush, marks)
        yield from self._ink(brush, marks)

    def _washes(self, brush: Brush, marks: Sequence[Mark]) -> Steps:
        for style, group in groupby(marks, self._style):
            yield from ink_steps(brush, self._strokes(group, brush.area, washes=True), style)

    def _style(self, mark: Mark) -> MapStyle:
        return MapStyle(self.scene.kind, self.scene.paper, mark.edition)

    def _ink(self, brush: Brush, marks: Sequence[Mark]) -> Steps:
        for (fog, style), group in groupby(marks, lambda mark: (mark.fog, self._style(mark))):
            if fog is None:
                yield from ink_steps(brush, self._strokes(group, brush.area, washes=False), style)
                continue
            for mark in group:
                if meet(self.extent(mark), brush.area):
                    yield from coat_steps(
                        brush, fog, partial(fog_coats, Box(*fog)), self.scene.paper, self._opacity(mark)
                    )

    def _strokes(self, marks: Iterable[Mark], area: Box, washes: bool) -> Iterator[tuple[Stroke, float] | None]:
        for mark in marks:
            opacity = self._opacity(mark)
            for run in self._index(mark).runs:
                if washes and not run.has_wash:
                    continue
                fresh = not run.measured
                found = run.within(area)
                if fresh:
                    yield None
                for stroke in found:
                    if (stroke.pen == "wash") == washes:
                        yield stroke, opacity


def paint_strokes(painter: QPainter, strokes: Sequence[Stroke], style: MapStyle | Paper, *, glow: bool = False) -> None:
    """Strokes that are no Mark yet, exactly as they will look when they are. Wet ink has a `glow` beneath it."""

    def work(brush: Brush) -> Steps:
        if glow:
            yield from glow_steps(brush, strokes)
        washes_first = sorted(strokes, key=lambda stroke: stroke.pen != "wash")
        whole = style if isinstance(style, MapStyle) else MapStyle(paper=style)
        yield from ink_steps(brush, ((stroke, 1.0) for stroke in washes_first), whole)

    if strokes:
        _run(painter, None, work)


def stroke_extent(strokes: Sequence[Stroke]) -> Box:
    """A box that holds all that `paint_strokes` can paint: ripples, trees and glow."""
    return around(extents(strokes)).grown(GLOW_REACH) if strokes else Box(0, 0, 0, 0)


def _begin(brush: Brush, clip: Box | None) -> None:
    brush.painter.save()
    brush.ready()
    if clip:
        brush.painter.setClipRect(rect(clip), Qt.ClipOperation.IntersectClip)


def _run(painter: QPainter, clip: Box | None, work: _Work) -> None:
    brush = Brush(painter, clip)
    _begin(brush, clip)
    try:
        for _ in work(brush):
            pass
    finally:
        painter.restore()
