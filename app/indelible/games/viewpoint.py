"""Ways of looking at the map. None of them changes it."""

from msgspec import Struct

from indelible.games.catalogue import game_of
from indelible.games.table import BEGINNING, AnyTable
from indelible.world.marks import Mark
from indelible.world.scene import Scene

DIM = 0.3
FADE_PER_CHAPTER = 0.17
FAINTEST = 0.5


class Viewpoint(Struct, frozen=True):
    hidden: frozenset[int] = frozenset()
    dimmed: frozenset[int] = frozenset()
    solo: int | None = None
    # Earlier Ages and seasons fade like old ink.
    fade: bool = False
    # As this turn of the present game ended; 0 is the beginning map, and None is now.
    turn: int | None = None

    def shows(self, layer: int) -> bool:
        return layer == self.solo if self.solo is not None else layer not in self.hidden


def scene_of(table: AnyTable, view: Viewpoint = Viewpoint()) -> Scene:  # noqa: B008 (it is frozen)
    world = table.world
    turn = table.turn if view.turn is None else min(view.turn, table.turn)

    def drawn_by_then(mark: Mark) -> bool:
        return mark.era < table.era or (table.turn_of(mark) or 0) <= turn

    marks = sorted((m for m in world.marks if view.shows(m.layer) and drawn_by_then(m)), key=lambda m: m.layer)
    sites = {mark.id for mark in marks}
    return Scene(
        world.sheet,
        world.paper,
        world.picture if view.shows(0) else None,
        world.layers,
        tuple(marks),
        (_faded(table, turn) if view.fade else {}) | dict.fromkeys(view.dimmed, DIM),
        tuple(die for die in game_of(table).dice(table, turn) if die.mark in sites),
    )


def _faded(table: AnyTable, turn: int) -> dict[int, float]:
    """The beginning map is the land itself, so it does not fade."""
    chapter = table.play.turns[turn - 1].chapter if turn else BEGINNING
    older: list[int] = []
    for layer in table.world.layers:
        if layer.era == table.era and layer.name == chapter:
            break
        if not layer.own and layer.name != BEGINNING:
            older.append(layer.id)
    return {layer: max(FAINTEST, 1 - FADE_PER_CHAPTER * age) for age, layer in enumerate(reversed(older), 1)}
