"""Plays a game by itself, through the commands that the window sends."""

from collections.abc import Iterator

import numpy as np

from indelible.games import engine
from indelible.games.catalogue import GAMES
from indelible.games.core.commands import NameMark
from indelible.games.core.ink import AddInk, MoveName
from indelible.games.core.protocol import Command, Event
from indelible.games.core.table import LEAST_PLAYERS, MOST_PLAYERS
from indelible.refusal import require
from indelible.sample.doodles import texture
from indelible.sample.drawing import PlannedMark
from indelible.sample.script import Script
from indelible.sample.site_grid import SiteGrid
from indelible.world.marks import MAX_STROKES
from indelible.world.stroke import Stroke

# How many hills, tufts and waves the beginning map has, unless a number of strokes is asked for.
_USUAL_TEXTURE = 150


def sample_events(
    game: str, players: int = 4, seed: int = 1, turns: int | None = None, strokes: int | None = None
) -> list[Event]:
    """A whole game, or its first `turns`. With `strokes`, doodles bring the map up to that many."""
    require(game in GAMES, f"There is no game called {game}. Choose from: {', '.join(GAMES)}.")
    require(LEAST_PLAYERS <= players <= MOST_PLAYERS, f"A game needs {LEAST_PLAYERS} to {MOST_PLAYERS} players.")
    require(turns is None or turns >= 0, "The number of turns cannot be negative.")
    require(strokes is None or 0 <= strokes <= MAX_STROKES, f"A map holds 0 to {MAX_STROKES:,} strokes.")
    script = Script(game, players, seed % 2**64)
    cut_short = turns is not None and turns < len(script.turn_starts)
    lines = script.lines[: script.turn_starts[turns or 0]] if cut_short else script.lines
    events, table = list(script.opening), engine.fold(script.opening)
    for command in _commands(lines, script.atlas.plan.ground, strokes):
        happened = engine.decide(table, command)
        table = engine.fold(happened, table)
        events += happened
    return events


def _commands(lines: list[Command | PlannedMark], ground: SiteGrid, strokes: int | None) -> Iterator[Command]:
    drawings = [line for line in lines if isinstance(line, PlannedMark)]
    doodles = _shared_out(drawings, ground, strokes)
    for line in lines:
        if not isinstance(line, PlannedMark):
            yield line
            continue
        yield from (AddInk((stroke,)) for stroke in (*line.strokes, *doodles[line]))
        yield NameMark(line.name, drawings.index(line.changes) + 1 if line.changes else None)
        # Left alone, a name would settle outside its Mark's doodles, far from the thing that it names.
        if line.name_at is not None and (line.dragged or doodles[line]):
            yield MoveName(drawings.index(line) + 1, (line.name_at.real, line.name_at.imag))


def _shared_out(drawings: list[PlannedMark], ground: SiteGrid, strokes: int | None) -> dict[PlannedMark, list[Stroke]]:
    """The usual few doodles are part of the beginning map. Those that were asked for go to the nearest Mark."""
    shares: dict[PlannedMark, list[Stroke]] = {drawing: [] for drawing in drawings}
    count = _USUAL_TEXTURE if strokes is None else max(strokes - sum(len(d.strokes) for d in drawings), 0)
    centres = np.array([drawing.centre for drawing in (drawings[:1] if strokes is None else drawings)])
    for spot, stroke in texture(ground, count):
        shares[drawings[np.abs(centres - spot).argmin()]].append(stroke)
    return shares
