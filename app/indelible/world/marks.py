"""The map: its paper, its layers and its Marks."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from indelible.refusal import Refusal
from indelible.world.stroke import MAX_REACH, Box, Stroke
from indelible.world.tracing import lines_in
from indelible.world.wet import Wet
from indelible.world.words import Name, Text

Paper = Literal["parchment", "plain", "night"]
Style = Literal["painted", "ink"]
Kind = Literal["world", "village", "city", "stars"]
Change = Literal["grows", "becomes", "renamed", "moves", "ruined", "gone"]
Beyond = Literal["standing", "ruined", "drowned"]
Side = Literal["left", "top", "right", "bottom"]
Coordinate = Annotated[float, Meta(ge=-MAX_REACH, le=MAX_REACH)]
Index = Annotated[int, Meta(ge=0, le=1_000_000)]
Share = Annotated[float, Meta(ge=0, le=1)]
Point = tuple[Coordinate, Coordinate]

# The changes that need no drawing.
INKLESS: tuple[Change, ...] = ("renamed", "ruined", "gone")
FIRST_SHEET = Box(0, 0, 3840, 2160)
MIN_SHEET, MAX_SHEET = 1_000, 15_360
MAX_STROKES = 200_000
# Of those, the strokes of terrain on the map. A file that has more still opens.
MAX_TERRAIN = 5_000
MAX_TOTAL_POINTS = 16_000_000
MAX_MARKS = 5_000
MAX_LAYERS = 200
MAX_PICTURE_BYTES = 40_000_000
MAX_PICTURE_SIDE = 6_000

Numbers = Annotated[tuple[Index, ...], Meta(max_length=MAX_MARKS)]


class Picture(Struct, frozen=True):
    """A photo or scan under the map: an upright JPEG or PNG, stretched over `box`."""

    data: Annotated[bytes, Meta(max_length=MAX_PICTURE_BYTES)]
    box: tuple[Coordinate, Coordinate, Coordinate, Coordinate]


class WiderMark(Struct, frozen=True, omit_defaults=True):
    """The terrain of a Mark on the wider map. These are numbered from 1, as that map's Marks were."""

    strokes: tuple[Stroke, ...] = ()
    changes: Index | None = None
    change: Change | None = None
    # The Marks of this map that show the same terrain. A veil on any of them takes it out of the locator.
    shown_by: Numbers = ()
    layer: Index = 0
    # Its number on this map, if it came along and can be refitted. The rest are kept only for that, and never shown.
    number: Index | None = None
    drawings: tuple[Stroke, ...] = ()
    spot: Point | None = None
    beyond: Beyond | None = None


class Locator(Struct, frozen=True, omit_defaults=True):
    """The wider map that this one is a part of, and the part as shares of its sheet."""

    part: tuple[Share, Share, Share, Share]
    sheet: tuple[Coordinate, Coordinate, Coordinate, Coordinate] = FIRST_SHEET
    kind: Kind = "world"
    marks: Annotated[tuple[WiderMark, ...], Meta(max_length=MAX_MARKS)] = ()
    # A JPEG of the whole sheet, to lie under the Marks.
    picture: Annotated[bytes, Meta(max_length=2_000_000)] = b""
    # The picture shows Marks of this many of the earliest games, so a veil on any of those takes it away.
    pictured_games: Index = 0
    open_sea: bool = False
    # How the table went closer: the part in the wider map's units, the Mark that it chose, and the kind that it made.
    area: tuple[Coordinate, Coordinate, Coordinate, Coordinate] = FIRST_SHEET
    chosen: Index | None = None
    closer_kind: Kind = "village"
    # The wider map's own locator, if it had one, for refitting its Marks too.
    wider: "Locator | None" = None

    @property
    def shape(self) -> float:
        """Its width over its height."""
        sheet = Box(*self.sheet)
        return sheet.width / sheet.height


class Layer(Struct, frozen=True, omit_defaults=True):
    """Layers are numbered from 0, and painted in that order."""

    id: Index
    name: Name
    # Which game on this map it belongs to, from 0.
    era: Index = 0
    # Added by the table, as against the beginning map, an Age or a season.
    own: bool = False


BETWEEN = "between"


class Mark(Struct, frozen=True, omit_defaults=True):
    """Dried ink and its name. Marks are numbered from 1. A bare spot, and some changes, have no ink."""

    id: Index
    name: Name
    strokes: tuple[Stroke, ...]
    layer: Index = 0
    player: Index | None = None
    turn: Index | None = None
    era: Index = 0
    changes: Index | None = None
    # What the rules had asked for when it was drawn; empty for a Mark added freely.
    role: Name = ""
    # What its player said about it.
    note: Text = ""
    # The centre of its name, if someone dragged it there.
    name_at: tuple[Coordinate, Coordinate] | None = None
    # Set on a veiled Mark, which then has no strokes, name or note: where the fog lies.
    fog: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
    # What happened to the Mark that it `changes`. With an empty name, the place keeps the one that it had.
    change: Change | None = None
    # Where a name was given to bare paper.
    spot: tuple[Coordinate, Coordinate] | None = None
    # The Marks whose ink this one repeats, because their place moved. A veil on either covers both.
    copies: tuple[Index, ...] = ()
    # Added after its game ended.
    afterword: bool = False
    # Set if going closer left some of its place outside the map: the condition of the place as a whole, which this
    # map cannot tell. If all of its ink was left, the `spot` only stands in for that.
    beyond: Beyond | None = None
    # Set while its ink is as going closer drew it: the Marks that were veiled or put aside when that was last done.
    fitted_without: Numbers | None = None
    # The hand's lines that its stamps stand in for. They are not painted, and a mend can bring them back.
    sketch: tuple[Stroke, ...] = ()
    # Set on the blank that keeps a stray's number. It belongs to no place.
    stray: bool = False

    @property
    def between(self) -> bool:
        """Whether it was drawn while time passed after its turn, between two Ages."""
        return self.role == BETWEEN

    @property
    def lines(self) -> tuple[Stroke, ...]:
        """All that a hand drew of it, painted or not."""
        return lines_in(self.strokes) + self.sketch

    @property
    def drawn(self) -> bool:
        """Whether it has a position of its own: ink, a bare spot, or the fog that covers one of those."""
        if self.fog:
            return self.change not in INKLESS or self.fog[:2] != self.fog[2:]
        return bool(self.strokes or self.spot)

    @property
    def replaces(self) -> bool:
        """Whether it makes ghosts of its place's earlier drawings. A veiled change has no effect."""
        return self.change in ("becomes", "moves", "gone") and not self.fog


class World(Struct, frozen=True):
    sheet: Box = FIRST_SHEET
    paper: Paper = "parchment"
    picture: Picture | None = None
    layers: tuple[Layer, ...] = ()
    marks: tuple[Mark, ...] = ()
    wet: Wet = Wet()
    # The originals of veiled Marks. Only lifting a veil reads them, so no view can leak one.
    withheld: tuple[Mark, ...] = ()
    # The Marks that the table chose to veil. Those that share their ink are withheld with them.
    veils: frozenset[int] = frozenset()
    strokes_drawn: int = 0
    points_drawn: int = 0
    kind: Kind = "world"
    # The tufts or stars on empty ground.
    scatter: bool = True
    # Whether the map follows the game’s seasons, if it has any.
    seasons: bool = True
    style: Style = "painted"
    locator: Locator | None = None
    # Whether the bare paper is sea, as it is on a closer map that lies in the sea of a wider one.
    open_sea: bool = False
    # The originals of the Marks that were put aside.
    strays: tuple[Mark, ...] = ()

    def mark(self, number: int) -> Mark:
        if not 1 <= number <= len(self.marks):
            raise Refusal(f"There is no Mark {number} on this map.")
        return self.marks[number - 1]

    def layer(self, number: int) -> Layer:
        if not 0 <= number < len(self.layers):
            raise Refusal(f"There is no layer {number} on this map.")
        return self.layers[number]
