"""What there is to paint: the map at one moment, seen one way."""

from msgspec import Struct

from indelible.world.marks import FIRST_SHEET, Layer, Mark, Paper, Picture
from indelible.world.stroke import Box


class Die(Struct, frozen=True):
    """A running project's die, shown beside the Mark that is its site."""

    project: int
    mark: int
    value: int


class Scene(Struct, frozen=True):
    """Holds only what may be seen. A Mark that has not changed is the same object from one scene to the next."""

    sheet: Box = FIRST_SHEET
    paper: Paper = "parchment"
    picture: Picture | None = None
    layers: tuple[Layer, ...] = ()
    # In painting order: by layer, then by number. Marks on hidden layers are left out.
    marks: tuple[Mark, ...] = ()
    # Layer number to opacity, for the layers that are dimmed or faded.
    dimmed: dict[int, float] = {}
    dice: tuple[Die, ...] = ()

    @property
    def changed(self) -> frozenset[int]:
        """The Marks whose names recede, because a later Mark changes them."""
        return frozenset(mark.changes for mark in self.marks if mark.changes is not None)
