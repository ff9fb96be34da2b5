"""Takes a map's coasts and floods in the order of their Marks, and keeps the water as it was after each.

A coast is fitted to the shores that were there when it was drawn, so what becomes of those later does not alter it.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import msgspec

from indelible.drawing.catalogue import WATER_PENS
from indelible.drawing.ground.crowding import is_too_long
from indelible.drawing.ground.shores import Outline, Shore, layer_of, outline_of
from indelible.drawing.ground.water_guess import guessed_side, lies_in_open_sea
from indelible.drawing.ground.waters import Layer, Waters
from indelible.worker import checkpoint
from indelible.world.marks import Kind, Mark
from indelible.world.places import Places
from indelible.world.stroke import Box, Stroke

# No more strokes than this are used to judge where the land is.
_MOST_DRAWINGS = 300


class WaterChange(NamedTuple):
    """A Mark that changed the water, and boxes that hold all that it changed."""

    mark: int
    before: Waters
    after: Waters
    boxes: list[Box]


class Coasts:
    """The shores of some Marks, and the water that they make."""

    def __init__(
        self, sheet: Box, kind: Kind, marks: Sequence[Mark] = (), places: Places | None = None, open_sea: bool = False
    ) -> None:
        self.waters = self._bare = Waters(sheet, kind, open_sea)
        # By Mark, ghosts included.
        self.shores: dict[int, list[Shore]] = defaultdict(list)
        self.changes: list[WaterChange] = []
        # The Mark whose island was the first water on the map. What was drawn before it may be meant to be at sea.
        self._first_island = 0
        self._loose: tuple[Outline, ...] = ()
        # Where each loose coast is in `shores`.
        self._owners: dict[Outline, tuple[int, int]] = {}
        self._places = places = places or Places(marks)
        self._marks = sorted(marks, key=lambda mark: mark.id)
        for mark in self._marks:
            self._add_mark(mark)

    def after(self, mark: int) -> Waters:
        """The water once the Mark of this number had been made."""
        made = bisect_right(self.changes, mark, key=lambda change: change.mark)
        return self.changes[made - 1].after if made else self._bare

    def under(self, mark: int) -> Waters:
        """The water that a Mark was drawn on. The sea round a first island counts as there all along."""
        return self.after(max(mark, self._first_island))

    def outline_of(self, stroke: Stroke) -> Outline:
        """The line that a coast would have, if it were the next."""
        return outline_of(stroke, self.waters, self._loose)

    def add(self, stroke: Stroke, mark: int = 0, position: int | None = None) -> Shore:
        """Adds a coast that has its side, on top or at this position among the layers."""
        assert stroke.water
        before, outline = self.waters, self.outline_of(stroke)
        if stroke.open_sea is None:
            stroke = msgspec.structs.replace(stroke, open_sea=lies_in_open_sea(outline, stroke.water, before))
        assert stroke.water
        self._loose = tuple(other for other in self._loose if other not in outline.joins)
        if outline.is_loose:
            shore = Shore(stroke, outline)
            self._loose += (outline,) if len(outline.at) else ()
            self._owners[outline] = mark, len(self.shores[mark])
        else:
            layer = layer_of(outline, stroke.water, before)
            at = len(before.layers)
            if position is not None and not stroke.exact:
                at = _above_cover(layer, before.layers, position)
            self.waters = replace(before, layers=(*before.layers[:at], layer, *before.layers[at:]))
            if stroke.open_sea:
                self.open_the_sea(outline, mark, before)
            self._complete(shore := Shore(stroke, outline, layer, self.waters))
        self.shores[mark].append(shore)
        return shore

    def open_the_sea(self, island: Outline, mark: int, before: Waters) -> None:
        """Puts sea under everything, unless the island has water round it already."""
        if not before.open_sea and not before.is_wet(island.at).any():
            self._first_island = mark if before.is_dry else self._first_island
            self.waters = replace(self.waters, open_sea=True)

    def _complete(self, shore: Shore) -> None:
        """Gives the loose coasts that a shore carries on their share in it."""
        for earlier in shore.outline.joins:
            mark, row = self._owners[earlier]
            part = Outline(shore.outline.at, earlier.lines, shore.outline.joins)
            part.left, part.right = shore.outline.left, shore.outline.right
            own = msgspec.structs.replace(self.shores[mark][row].stroke, water=shore.stroke.water)
            self.shores[mark][row] = shore._replace(stroke=own, outline=part)

    def _add_mark(self, mark: Mark) -> None:
        if not mark.replaces and all(stroke.pen not in WATER_PENS for stroke in mark.strokes):
            return
        before, place = self.waters, self._places.of(mark.id)
        earlier: list[Shore] = []
        if mark.id != place.id and not mark.fog:
            earlier = [shore for own in place.marks if own.id < mark.id for shore in self.shores.get(own.id, ())]
        position = None
        if layers := {shore.layer for shore in earlier if shore.layer}:
            # A change takes its place's position, so that an island keeps its lake.
            rows = [row for row, layer in enumerate(before.layers) if layer in layers]
            position = rows[-1] + 1 if rows else None
            if mark.replaces:
                position = rows[0] if rows else None
                self.waters = replace(before, layers=tuple(layer for layer in before.layers if layer not in layers))
        if earlier and mark.replaces:
            self._loose = tuple(other for other in self._loose if all(other is not s.outline for s in earlier))
        for number, stroke in enumerate(mark.strokes):
            if stroke.pen in WATER_PENS and not is_too_long(stroke):
                shore = self.add(self._with_side(stroke, mark, number, earlier), mark.id, position)
                if position is not None and shore.layer:
                    position = self.waters.layers.index(shore.layer) + 1
                checkpoint()
        if self.waters is not before:
            self.changes.append(WaterChange(mark.id, before, self.waters, _changed_boxes(before, self.waters)))

    def _with_side(self, stroke: Stroke, mark: Mark, number: int, place: Sequence[Shore]) -> Stroke:
        if stroke.pen == "flood":
            return msgspec.structs.replace(stroke, water=self.outline_of(stroke).inner_side, open_sea=False)
        if stroke.water:
            return stroke
        drawings = list(islice(self._drawings_before(mark, number), _MOST_DRAWINGS))
        return msgspec.structs.replace(
            stroke, water=guessed_side(self.outline_of(stroke), self.waters, drawings, place)
        )

    def _drawings_before(self, mark: Mark, number: int) -> Iterator[Stroke]:
        """A few strokes of each drawing that stands, the latest first."""
        earlier = (old for old in reversed(self._marks) if old.id < mark.id and self._places.state(old.id) != "ghost")
        for strokes in (mark.strokes[:number], *(old.strokes for old in islice(earlier, _MOST_DRAWINGS))):
            yield from (stroke for stroke in strokes[:3] if stroke.pen not in (*WATER_PENS, "wash", "ruin"))


def _above_cover(layer: Layer, layers: tuple[Layer, ...], position: int) -> int:
    """The position, or a later one if a larger layer would hide this one, as an island would a lake moved on to it."""
    area, opposite = (layer.raised, "sunk") if layer.raised else (layer.sunk, "raised")
    for row in reversed(range(position, len(layers))):
        cover = getattr(layers[row], opposite)
        if cover.area > area.area and cover.intersects(area) and (cover & area).area > area.area / 2:
            return row + 1
    return position


def _changed_boxes(before: Waters, after: Waters) -> list[Box]:
    if before.open_sea != after.open_sea:
        return [after.bounds]
    changed = after.layers[len(before.layers) :]
    if after.layers[: len(before.layers)] != before.layers:
        changed = tuple(set(before.layers) ^ set(after.layers))
    return [layer.box for layer in changed]
