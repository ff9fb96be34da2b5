"""Reads each coast of a version 2 map as that version showed it when it dried.

Version 2 stored no sides. It took the coasts that stood in the order of their Marks, and guessed each one afresh.
"""

from msgspec.structs import replace

from indelible.drawing.ground.coasts import Coasts
from indelible.drawing.ground.crowding import is_too_long
from indelible.drawing.ground.water_guess import lies_in_open_sea, side_by_position
from indelible.games.core.table import AnyTable
from indelible.world.marks import FIRST_SHEET, Mark
from indelible.world.places import places_of
from indelible.world.stroke import Stroke


class CoastReader:
    """Is given one game's table each time that a Mark with a coast is added to it."""

    def __init__(self) -> None:
        self._coasts = Coasts(FIRST_SHEET, "world")
        # The Marks that those coasts are of, and whether each was a ghost.
        self._taken: list[tuple[int, bool]] = []
        # By Mark, its strokes as the file has them.
        self._stored: dict[int, tuple[Stroke, ...]] = {}

    def __call__(self, table: AnyTable) -> tuple[Stroke, ...]:
        world, places, waters = table.world, places_of(table.world.marks), self._coasts.waters
        *earlier, last = (mark for mark in world.marks if any(stroke.pen == "coast" for stroke in mark.strokes))
        self._stored[last.id] = last.strokes
        standing = [(mark.id, places.state(mark.id) == "ghost") for mark in earlier]
        if (standing, world.sheet, world.kind) != (self._taken, waters.sheet, waters.kind):
            self._coasts = Coasts(world.sheet, world.kind)
            for mark, (_, ghost) in zip(earlier, standing, strict=True):
                self._add(mark, ghost)
        self._taken = [*standing, (last.id, False)]
        return self._add(last, ghost=False)

    def _add(self, mark: Mark, ghost: bool) -> tuple[Stroke, ...]:
        strokes = mark.strokes if mark.copies else self._stored.get(mark.id, mark.strokes)
        return tuple(self._read(stroke, ghost) if stroke.pen == "coast" else stroke for stroke in strokes)

    def _read(self, coast: Stroke, ghost: bool) -> Stroke:
        """An open coast had its water on its right hand. A flipped loop was stored with no pressure."""
        if is_too_long(coast):
            return replace(coast, water="nowhere", open_sea=False)
        before, outline = self._coasts.waters, self._coasts.outline_of(coast)
        side = coast.water or (side_by_position(outline, before) if outline.is_loop else "right")
        if not coast.water and outline.is_loop and not coast.points[:, 2].any():
            side = "left" if side == "right" else "right"
        coast = replace(coast, water=side, open_sea=lies_in_open_sea(outline, side, before))
        if not ghost:
            self._coasts.add(coast)
        elif coast.open_sea and before.is_dry:
            self._coasts.open_the_sea(outline, 0, before)
        return coast
