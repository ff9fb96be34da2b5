"""What there is to paint: the map at one moment, seen one way."""

from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from indelible.world.marks import (
    FIRST_SHEET,
    MAX_LAYERS,
    MAX_MARKS,
    Change,
    Kind,
    Layer,
    Locator,
    Mark,
    Paper,
    Picture,
    Point,
    Style,
)
from indelible.world.palette import Palette
from indelible.world.places import HiddenMark, Places
from indelible.world.season import Season
from indelible.world.stroke import Box, Stroke

# The number that wet ink has when it is shown as a Mark.
WET_MARK = MAX_MARKS + 1


class Link(NamedTuple):
    """The Mark whose place some wet ink is to change, and how."""

    changes: int | None = None
    change: Change | None = None


NO_LINK = Link()


class Die(Struct, frozen=True, omit_defaults=True):
    """A running project's die. It lies `at` a point, or else beside the Mark that is its site."""

    project: int
    mark: int
    value: int
    at: Point | None = None


class Scene(Struct, frozen=True, dict=True):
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
    kind: Kind = "world"
    scatter: bool = True
    # Shows ghosts at full strength.
    full_ink: bool = False
    # What is left out of the places that have more than one Mark.
    hidden: tuple[HiddenMark, ...] = ()
    locator: Locator | None = None
    # The number of every veiled Mark, whether or not it has fog in this scene.
    veiled: frozenset[int] = frozenset()
    # Whether the bare paper is sea.
    open_sea: bool = False
    season: Season | None = None
    style: Style = "painted"
    # The Tone that the light leans to.
    tone: str | None = None
    # False leaves out ghosts and their names, old frontiers and trails.
    ghosts: bool = True
    # Whether the sheet has its own slim frame.
    framed: bool = True
    # The Marks that were drawn for a project that still runs, or that was never finished.
    unfinished: frozenset[int] = frozenset()

    @property
    def palette(self) -> Palette:
        return Palette(self.paper, self.style)

    @cached_property
    def places(self) -> Places:
        return Places(self.marks, self.hidden)

    def with_wet(self, strokes: tuple[Stroke, ...], link: Link = NO_LINK) -> "Scene":
        """As it would be if these strokes dried now."""
        wet = Mark(WET_MARK, "", strokes, MAX_LAYERS, changes=link.changes, change=link.change)
        return replace(self, marks=(*self.marks, wet))
