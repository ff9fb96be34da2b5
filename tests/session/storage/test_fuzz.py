"""A stranger's file is only data. Set INDELIBLE_FUZZ=50 to run fifty times as many cases."""

import json
import os
from contextlib import suppress
from functools import cache
from random import Random

import pytest

from indelible.games import engine
from indelible.games.catalogue import prompt_of
from indelible.games.chronicle import provenance, stories
from indelible.games.commands import ReplaceCard
from indelible.games.core.ink import ClearInk
from indelible.games.core.table import EMPTY
from indelible.games.core.turns import FinishEarly, PassTurn, TakeBack
from indelible.games.record import record_of
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.refusal import Refusal
from indelible.session.recovery.rescue import rescue
from indelible.session.storage.reading import read_table
from indelible.session.storage.writing import write_session
from tests.games.tables import Played, next_commands, year_opening
from tests.session.absurd import absurd_event
from tests.session.games import events_in, forge, ink, played

TIMES = int(os.environ.get("INDELIBLE_FUZZ", "1"))


@cache
def games():
    earlier = Played(played("ages", turns=3)).do(FinishEarly()).table
    sequel = Played(year_opening(after=earlier)).play(until=lambda table: table.turn > 3)
    return played("ages"), played("year"), tuple(sequel.events)


def mangled(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 8])):
        at = chance.choice(
            [chance.randrange(len(data)), chance.randrange(len(data)) // 4096 * 4096 + chance.randrange(120)]
        )
        size, other = chance.choice([1, 1, 1, 4, 4096]), chance.randrange(len(data))
        data[at : at + size] = chance.choice([chance.randbytes(size)] * 3 + [bytes(size), data[other : other + size]])
    return bytes(data[: chance.randrange(len(data))] if chance.random() < 0.15 else data)


def show(table):
    prompt_of(table)
    stories(table)
    json.dumps(record_of(table), allow_nan=False)
    for turn in {0, 1, table.turn}:
        scene_of(table, Viewpoint(fade=True, turn=turn))
    for mark in table.world.marks:
        provenance(table, mark)


def play_on(table, chance):
    """Refusals are fair here; any other exception fails the test."""
    for _ in range(8):
        show(table)
        commands = [chance.choice([TakeBack(), PassTurn(), ReplaceCard(), ClearInk()])]
        if chance.random() < 0.75:
            with suppress(KeyError):
                commands = next_commands(table, chance)
        for command in commands:
            with suppress(Refusal):
                table = engine.fold(engine.decide(table, command), table)


def test_mangled_bytes_decode_or_are_refused():
    chance, outcomes = Random(1), set()
    for _ in range(3000 * TIMES):
        data = mangled(engine.encode(chance.choice(chance.choice(games()))), chance)
        try:
            engine.encode(engine.decode(data))
            outcomes.add("decoded")
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {"decoded", "refused"}


def test_a_mangled_file_is_read_truly_or_refused_and_any_rescue_holds_only_true_ink(path):
    events = [*played("year", turns=3), *map(ink, range(20)), ink(points=1500)]
    true_ink = {stroke for event in events for stroke in getattr(event, "strokes", ())}
    write_session(events, path, times=range(len(events)))
    whole, rescues = path.read_bytes(), 0
    for seed in range(120 * TIMES):
        path.write_bytes(data := mangled(whole, Random(seed)))
        with suppress(Refusal):
            assert events_in(path) == events
            continue
        try:
            new = rescue(path).path
        except Refusal:
            continue
        assert {stroke for event in events_in(new) for stroke in getattr(event, "strokes", ())} <= true_ink
        assert path.read_bytes() == data
        new.unlink()
        rescues += 1
    assert rescues > 30


def absurd_game(chance):
    """A real game with absurd, altered, repeated and missing events: those that the rules let by, and those tried."""
    real = chance.choice(games())
    table, accepted, tried = EMPTY, [], []
    wildness = chance.choice([0.03, 0.1, 0.4])
    for event in [*real[: chance.randint(2, len(real))], *[None] * chance.randrange(12)]:
        candidates = [event]
        if event is None or chance.random() < wildness:
            odd = chance.choice([absurd_event(chance), absurd_event(chance, event), chance.choice(real)])
            candidates = chance.choice([[odd], [odd, event], []])
        for candidate in filter(None, candidates):
            tried.append(candidate)
            with suppress(Refusal):
                table = candidate.apply(table)
                accepted.append(candidate)
    return accepted, tried


@pytest.mark.parametrize("batch", range(4 * TIMES))
def test_whatever_loads_can_be_shown_and_played_on(path, batch):
    loaded = 0
    for seed in range(batch * 60, (batch + 1) * 60):
        chance = Random(seed)
        accepted, _ = absurd_game(chance)
        try:
            table = read_table(forge(path, accepted))
        except Refusal:
            continue
        play_on(table, chance)
        loaded += 1
    assert loaded > 20


def test_whatever_is_rescued_from_nonsense_opens(path):
    for seed in range(40 * TIMES):
        chance = Random(seed)
        new = rescue(forge(path, absurd_game(chance)[1])).path
        table = read_table(new)
        play_on(table, chance)
        assert table.game
        new.unlink()
