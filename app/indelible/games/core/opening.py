"""Setting a table, on fresh paper or on the map of a finished game."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from indelible.cards.twists import Twist
from indelible.games.core.ink import with_layer
from indelible.games.core.marks import counted, require_reach, with_mark
from indelible.games.core.players import Subjects, fresh_name
from indelible.games.core.protocol import Event, events_in, with_world
from indelible.games.core.story import Story
from indelible.games.core.table import (
    BEGINNING,
    MOST_PLAYERS,
    UNTITLED,
    Agreement,
    AnyTable,
    Play,
    Player,
)
from indelible.games.core.titles import Namesake, with_namesakes
from indelible.refusal import require
from indelible.world.marks import (
    MAX_LAYERS,
    MAX_MARKS,
    MAX_SHEET,
    MAX_STROKES,
    MIN_SHEET,
    Coordinate,
    Kind,
    Layer,
    Locator,
    Mark,
    Paper,
    Picture,
    Style,
    World,
)
from indelible.world.stroke import Box, within_reach
from indelible.world.words import Name, one_line

MAX_ERAS = 30


def _sane_sheet(sheet: Box) -> Box:
    require(all(MIN_SHEET <= side <= MAX_SHEET for side in (sheet.width, sheet.height)), "The paper has no sane size.")
    return sheet


def _check_locator(locator: Locator, games: int) -> None:
    """Each wider map was the map of one of the earlier `games`."""
    _sane_sheet(Box(*locator.sheet))
    linked = all(0 < (mark.changes or 0) < n for n, mark in enumerate(locator.marks, 1) if mark.change)
    require(linked, "A Mark can only change an earlier one.")
    strokes = [stroke for mark in locator.marks for stroke in mark.strokes + mark.drawings]
    require(len(strokes) <= MAX_STROKES, f"A map holds at most {MAX_STROKES:,} strokes.")
    require(not strokes or within_reach(strokes), "The locator has a line that runs too far off the map.")
    area = Box(*locator.area)
    require(min(area.width, area.height) >= 1, "The locator marks no part of the wider map.")
    if locator.wider:
        require(games > 1, "The locator has more maps than there were games.")
        _check_locator(locator.wider, games - 1)


class MapInherited(Event, frozen=True):
    """The paper, layers and chronicles of the earlier games. Their Marks follow, one event each."""

    sheet: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    paper: Paper
    picture: Picture | None
    layers: Annotated[tuple[Layer, ...], Meta(max_length=MAX_LAYERS)]
    past: Annotated[tuple[Story, ...], Meta(max_length=MAX_ERAS)]
    kind: Kind = "world"
    scatter: bool = True
    locator: Locator | None = None
    open_sea: bool = False
    style: Style = "painted"

    def apply(self, table: AnyTable) -> AnyTable:
        require(not table.players and not table.past, "A map can only be inherited before the table is set.")
        sheet = _sane_sheet(Box(*self.sheet))
        if self.locator:
            _check_locator(self.locator, len(self.past))
        in_order = all(layer.id == place and layer.era < len(self.past) for place, layer in enumerate(self.layers))
        require(in_order, "The inherited layers are out of order.")
        numbered = all(entry.number == place for s in self.past for place, entry in enumerate(s.entries, 1))
        require(numbered, "The inherited turns are out of order.")
        world = World(sheet, self.paper, self.picture, self.layers, style=self.style)
        world = replace(world, kind=self.kind, scatter=self.scatter, locator=self.locator, open_sea=self.open_sea)
        return replace(table, world=world, past=self.past)


class MarkInherited(Event, frozen=True):
    mark: Mark
    is_rule, marks_added = False, 1

    def apply(self, table: AnyTable) -> AnyTable:
        mark = self.mark
        in_order = not table.players and mark.era < table.era and mark.id == len(table.world.marks) + 1
        require(in_order, "An inherited Mark is out of place.")
        require_reach(mark.sketch)
        return with_mark(counted(table, mark.strokes), mark)


class TableSet(Event, frozen=True):
    title: Name
    # Clockwise, from the first to play.
    players: tuple[Name, ...]
    agreement: Agreement = Agreement()
    twists: Annotated[tuple[Twist, ...], Meta(max_length=50)] = ()
    struck_subjects: Subjects = ()
    # Filled in when the game begins: the kind that was chosen, or that of the inherited map.
    kind: Kind | None = None
    # Filled in then too: the Marks that this game and the earlier ones are named after.
    namesakes: Annotated[tuple[Namesake, ...], Meta(max_length=MAX_MARKS)] | None = None
    is_rule = False

    def apply(self, table: AnyTable) -> AnyTable:
        require(not table.players, "The table is already set.")
        count = len(self.players)
        require(1 <= count <= MOST_PLAYERS, f"A game needs 1 to {MOST_PLAYERS} players.")
        for number, name in enumerate(self.players):
            table = replace(table, players=(*table.players, Player(number, fresh_name(table, name))))
        if self.kind:
            table = with_world(table, kind=self.kind)
        table = replace(table, struck_subjects=self.struck_subjects)
        title = one_line(self.title) or UNTITLED
        table = replace(table, title=title, seats=tuple(range(count)), agreement=self.agreement, twists=self.twists)
        return with_namesakes(table, self.namesakes or ())


def with_game(table: AnyTable, game: str, play: Play[Any], chapters: tuple[str, ...]) -> AnyTable:
    """For a game's dealing event: starts its state, and gives it a layer for each chapter."""
    require(table.players and not table.game, "Cards are dealt once, after the table is set.")
    for name in (BEGINNING, *chapters):
        table = with_layer(table, name, own=False)
    return replace(table, game=game, play=play, steps=None)


EVENTS = events_in(globals())
