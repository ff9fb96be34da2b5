"""Plays a game by itself, through the commands that the window sends."""

from random import Random

import numpy as np

from indelible.cards.decks import bundled_ages, bundled_oracle
from indelible.games import engine
from indelible.games.catalogue import GAMES, prompt_of
from indelible.games.commands import NameMark
from indelible.games.ink import AddInk
from indelible.games.opening import TableSet
from indelible.games.protocol import Command, Event
from indelible.games.quiet_year import dealing as year_dealing
from indelible.games.quiet_year.rules import NameResource, PickResource
from indelible.games.three_ages import dealing as ages_dealing
from indelible.games.three_ages.arcs import FIRST_GAME
from indelible.refusal import require
from indelible.world.marks import FIRST_SHEET
from indelible.world.stamps import all_stamps, stamped
from indelible.world.starts import rough_start
from indelible.world.stroke import Stroke, pack

PLAYERS = ("North", "East", "South", "West", "Zenith", "Nadir")


def sample_events(
    game: str, players: int = 4, seed: int = 1, turns: int | None = None, strokes: int | None = None
) -> list[Event]:
    require(game in GAMES, f"There is no game called {game}.")
    require(2 <= players <= 6, "A game needs 2 to 6 players.")
    require(0 <= (strokes or 0) <= 100_000, "A sample holds up to 100,000 strokes.")
    chance = Random(seed)
    deal: Event = (
        ages_dealing.deal(bundled_ages(), FIRST_GAME, players, chance)
        if game == "three-ages"
        else year_dealing.deal(bundled_oracle(), chance)
    )
    events = list(engine.begin(TableSet("The Salt Reach", PLAYERS[:players]), deal))
    table = engine.fold(events)

    def do(command: Command) -> None:
        nonlocal table
        happened = engine.decide(table, command)
        events.extend(happened)
        table = engine.fold(happened, table)

    for stroke in rough_start("island", FIRST_SHEET, seed):
        do(AddInk((stroke,)))
    along = np.linspace(0, 60, 60)
    for _ in range(strokes or 0):
        x, y = chance.uniform(0, 3780), chance.uniform(10, 2150)
        do(AddInk((Stroke(pack(np.column_stack([x + along, y + 4 * np.sin(along / 4)])), width=2),)))
    while not table.play.over:
        prompt = prompt_of(table)
        if prompt.step in ("draw", "season", "between") and turns is not None and table.turn >= turns:
            break
        if prompt.needs_mark:
            stamp = chance.choice(all_stamps())
            do(AddInk((stamped(stamp.id, chance.uniform(200, 3640), chance.uniform(200, 1960)),)))
            do(NameMark(f"The {stamp.name}"))
        elif prompt.moves:
            do(next((move for move in prompt.moves if move.gold), chance.choice(prompt.moves)).command)
        else:
            typed = NameResource if prompt.step == "name-resource" else PickResource
            do(typed(f"Thing {len(events)}"))
    return events
