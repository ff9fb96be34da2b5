"""The ground is a list of pieces, each painted whole and cached under its own key."""

from collections.abc import Callable, Hashable, Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from indelible.drawing.pens.coats import Coat
from indelible.world.stroke import Box

GHOST_OPACITY = 0.32
# Trees and roofs are solid and overlap, so they fade further to be as pale as a line.
SOLID_GHOST_SHARE = 0.5
DROWNED_OPACITY = 0.3


class Depth(IntEnum):
    """The order of painting, from the paper up."""

    LAND = auto()
    # Terrain that is buried under later terrain.
    SKETCH = auto()
    # Where no landscape is painted, shores and water are bands of flat colour.
    BEACH = auto()
    SEA = auto()
    # Where it is, they show through this instead.
    GLAZE = auto()
    WASH = auto()
    SCATTER = auto()
    # From here up is ink, as against colour on the ground.
    GHOST = auto()
    AREA = auto()
    SHORE = auto()
    RIVER = auto()
    BRIDGE = auto()
    WAY = auto()
    SCENERY = auto()
    # Over woods and peaks, which would hide who holds them.
    BORDER = auto()
    # Just under the ghosts of drawings.
    TRAIL = auto()
    BACKING = auto()
    OVERLAY = auto()
    FRAME = auto()
    # In front of the drawings.
    SCAFFOLDING = auto()


class Finish(NamedTuple):
    """How strongly coats are painted."""

    opacity: float = 1.0
    # With little of its colour left, as a ghost is.
    drained: bool = False
    # Without its paper backing, so that it hides nothing.
    see_through: bool = False
    # Drawn broken, by its pen's look for ruins.
    ruined: bool = False
    # Without its tints, as the site of a running project is.
    unfinished: bool = False

    def faded(self, opacity: float) -> "Finish":
        """The same finish, paler and without its backing."""
        return self._replace(opacity=self.opacity * opacity, see_through=True)


class Piece(NamedTuple):
    """A part of the ground, whose coats are worked out only when it is painted."""

    # Equal keys mean equal coats.
    key: Hashable
    box: Box
    depth: Depth
    coats: Callable[[], Iterable[Coat]]
    finish: Finish = Finish()
    # The number of its Mark; None for the sea, the scatter and the frame.
    mark: int | None = None
