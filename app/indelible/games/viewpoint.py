"""Ways of looking at the map. None of them changes it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from indelible.games.catalogue import game_of
from indelible.games.chronicle import layer_name
from indelible.games.core.locator import locator_to_show
from indelible.games.core.table import AFTERWORD, BEGINNING, AnyTable
from indelible.refusal import require
from indelible.world.marks import Mark, Style
from indelible.world.places import HiddenMark, places_of
from indelible.world.scene import Scene
from indelible.world.season import Season, SeasonName
from indelible.world.stroke import Box
from indelible.world.words import listed

DIM = 0.3
FADE_PER_CHAPTER = 0.17
FAINTEST = 0.5
SMALLEST_AREA = 100


class Viewpoint(Struct, frozen=True):
    hidden: frozenset[int] = frozenset()
    dimmed: frozenset[int] = frozenset()
    solo: int | None = None
    # Earlier Ages and seasons fade like old ink.
    fade: bool = False
    # As this turn of the present game ended; 0 is the beginning map, and None is now, with any afterword.
    turn: int | None = None
    # Ghosts are shown at full strength.
    full_ink: bool = False
    # In place of the season of that turn.
    season: SeasonName | None = None
    # In place of the table's own.
    style: Style | None = None
    # False leaves out ghosts and trails.
    ghosts: bool = True

    def shows(self, layer: int) -> bool:
        return layer == self.solo if self.solo is not None else layer not in self.hidden


def viewpoint_of(table: AnyTable, turn: int | None, layers: Sequence[str] | None, look: Viewpoint) -> Viewpoint:
    """`look`, with what someone typed: a turn's number, and the names of the only layers to show."""
    require(turn is None or 0 <= turn <= table.turn, f"This game’s turns run from 0 to {table.turn}.")
    names = {layer.id: layer_name(table, layer) for layer in table.world.layers}
    wanted = {name.casefold() for name in layers or names.values()}
    for name in layers or ():
        known = name.casefold() in map(str.casefold, names.values())
        require(known, f"There is no layer called “{name}”. This map has {listed(list(names.values()))}.")
    hidden = frozenset(layer for layer, name in names.items() if name.casefold() not in wanted)
    return replace(look, hidden=hidden, turn=turn)


def area_of(table: AnyTable, left: int, top: int, width: int, height: int) -> Box:
    sheet, area = table.world.sheet, Box(left, top, left + width, top + height)
    require(min(width, height) >= SMALLEST_AREA, f"An area is at least {SMALLEST_AREA} wide and high.")
    require(
        sheet.left <= left and sheet.top <= top and area.right <= sheet.right and area.bottom <= sheet.bottom,
        f"That area runs off the map, which is {sheet.left:g} {sheet.top:g} {sheet.width:g} {sheet.height:g}.",
    )
    return area


def scene_of(table: AnyTable, view: Viewpoint = Viewpoint()) -> Scene:  # noqa: B008 (it is frozen)
    world = table.world
    turn = table.turn if view.turn is None else min(view.turn, table.turn)

    def drawn_by_then(mark: Mark) -> bool:
        if mark.era < table.era:
            return True
        if view.turn is None:
            return True
        return not mark.afterword and (table.turn_of(mark) or 0) + mark.between <= turn

    marks: list[Mark] = []
    hidden: list[HiddenMark] = []
    for place in places_of(world.marks):
        on_show = False
        for mark in place.marks:
            # A change with no ink of its own shows only on what it changes, and not at all when veiled.
            if view.shows(mark.layer) and drawn_by_then(mark) and (mark.drawn or (on_show and not mark.fog)):
                marks.append(mark)
                on_show = True
            elif len(place.marks) > 1:
                hidden.append(HiddenMark(mark.id, mark.changes, mark.change, mark.name if drawn_by_then(mark) else ""))
    marks.sort(key=lambda mark: (mark.layer, mark.id))
    sites = {mark.id for mark in marks}
    return Scene(
        world.sheet,
        world.paper,
        world.picture if view.shows(0) else None,
        world.layers,
        tuple(marks),
        (_faded(table, turn) if view.fade else {}) | dict.fromkeys(view.dimmed, DIM),
        tuple(die for die in game_of(table).dice(table, turn) if die.mark in sites),
        world.kind,
        world.scatter,
        view.full_ink,
        tuple(hidden),
        locator_to_show(world),
        frozenset(mark.id for mark in world.withheld),
        world.open_sea,
        season_of(table, view, turn),
        view.style or world.style,
        game_of(table).tone(table, turn),
        view.ghosts,
        unfinished=game_of(table).unfinished_sites(table, turn) & sites,
    )


def season_of(table: AnyTable, view: Viewpoint, turn: int) -> Season | None:
    if view.season:
        return Season(view.season)
    return game_of(table).season(table, turn) if table.world.seasons else None


def _faded(table: AnyTable, turn: int) -> dict[int, float]:
    """The beginning map is the land itself, so it does not fade."""
    chapter = table.play.turns[turn - 1].chapter if turn else BEGINNING
    older: list[int] = []
    for layer in table.world.layers:
        if layer.era == table.era and layer.name == chapter:
            break
        if not layer.own and layer.name != BEGINNING and (layer.era < table.era or layer.name != AFTERWORD):
            older.append(layer.id)
    return {layer: max(FAINTEST, 1 - FADE_PER_CHAPTER * age) for age, layer in enumerate(reversed(older), 1)}
