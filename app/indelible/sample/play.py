"""Plays a game by itself, through the commands that the window sends."""

from collections.abc import Iterator

import numpy as np

from indelible.drawing.starts.sketch import Sketch
from indelible.games import engine
from indelible.games.catalogue import GAMES
from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk, MoveName
from indelible.games.core.protocol import Command, Event
from indelible.games.core.table import MOST_PLAYERS, AnyTable
from indelible.refusal import require
from indelible.sample.doodles import doodles
from indelible.sample.script import Script
from indelible.session import drying
from indelible.worker import checkpoint
from indelible.world.marks import MAX_STROKES, Kind, Mark
from indelible.world.places import places_of
from indelible.world.stroke import Stroke, bounds


def sample_events(
    game: str,
    players: int = 4,
    seed: int = 1,
    turns: int | None = None,
    strokes: int | None = None,
    kind: Kind | None = None,
) -> list[Event]:
    """A whole game, or its first `turns`. With `strokes`, doodles bring the map up to that many."""
    require(game in GAMES, f"There is no game called {game}. Choose from: {', '.join(GAMES)}.")
    require(1 <= players <= MOST_PLAYERS, f"A game needs 1 to {MOST_PLAYERS} players.")
    require(turns is None or turns >= 0, "The number of turns cannot be negative.")
    require(strokes is None or 0 <= strokes <= MAX_STROKES, f"A map holds 0 to {MAX_STROKES:,} strokes.")
    script = Script(GAMES[game], kind or GAMES[game].usual_kind, players, seed % 2**64)
    cut_short = turns is not None and turns < len(script.turn_starts)
    commands = script.commands[: script.turn_starts[turns or 0]] if cut_short else script.commands
    events, table = _played(script, iter(commands))
    if (more := (strokes or 0) - sum(len(mark.strokes) for mark in table.world.marks)) > 0:
        events, _ = _played(script, _with_doodles(commands, table, script.sketch, more))
    return events


def _played(script: Script, commands: Iterator[Command]) -> tuple[list[Event], AnyTable]:
    events, table = list(script.opening), engine.fold(script.opening)
    for command in commands:
        happened = drying.decide(table, command)
        table = engine.fold(happened, table)
        events += happened
        checkpoint()
    return events, table


def _with_doodles(commands: list[Command], table: AnyTable, sketch: Sketch, count: int) -> Iterator[Command]:
    """Each doodle joins the nearest Mark that was drawn by hand and never changed."""
    marks = table.world.marks
    namings = [command for command in commands if isinstance(command, NameMark)][1:]
    by_hand = marks[len(marks) - len(namings) :]
    hosts = [mark for mark in by_hand if len(places_of(marks).of(mark.id).marks) == 1]
    shares: dict[int, list[Stroke]] = {mark.id: [] for mark in hosts}
    centres = np.array([complex(*bounds(mark.strokes).centre) for mark in hosts])
    for spot, stroke in doodles(sketch, count):
        shares[hosts[np.abs(centres - spot).argmin()].id].append(stroke)
    made: dict[int, Mark] = {id(naming): mark for naming, mark in zip(namings, by_hand, strict=True)}
    for command in commands:
        mark = made.get(id(command))
        yield from (AddInk((stroke,)) for stroke in (shares.get(mark.id, ()) if mark else ()))
        yield command
        if mark and shares.get(mark.id) and mark.name:
            # Left alone, a name would settle outside its Mark's doodles, far from the thing that it names.
            box = bounds(mark.strokes)
            yield MoveName(mark.id, (box.centre[0], box.bottom + 35 if box.height < 300 else box.centre[1]))
