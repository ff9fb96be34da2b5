"""Tables to test with, played through the real commands."""

from random import Random

import pytest

from indelible.cards.decks import bundled_ages, bundled_oracle
from indelible.games import engine
from indelible.games.catalogue import prompt_of
from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk
from indelible.games.core.opening import TableSet
from indelible.games.quiet_year import dealing as year_dealing
from indelible.games.quiet_year.rules import ChangeResource, GoOn, NameResource, Waive
from indelible.games.quiet_year.state import owed
from indelible.games.record import record_of
from indelible.games.three_ages import dealing as ages_dealing
from indelible.games.three_ages.arcs import FIRST_GAME
from indelible.refusal import Refusal
from indelible.session import drying
from indelible.world.stroke import Stroke, pack

PLAYERS = ("North", "East", "South", "West", "Above", "Below")


def line(x=500.0, y=500.0):
    return Stroke(pack([(x, y), (x + 40, y + 30), (x + 90, y + 10)]))


def ages_opening(players=4, seed=1, arc=FIRST_GAME, after=None):
    deal = ages_dealing.deal(bundled_ages(), arc, players, Random(seed))
    return engine.begin(TableSet("The Salt Reach", PLAYERS[:players]), deal, after)


def year_opening(players=3, seed=1, after=None, **dealing):
    deal = year_dealing.deal(bundled_oracle(), Random(seed), **dealing)
    return engine.begin(TableSet("The Salt Reach", PLAYERS[:players]), deal, after)


def next_commands(table, chance):
    """One legal thing that the prompt asks for, as the commands that do it."""
    prompt = prompt_of(table)
    if prompt.needs_mark or (table.world.wet and prompt.step not in ("beginning", "detail")):
        ink = AddInk((line(chance.uniform(100, 3600), chance.uniform(100, 2000)),))
        return [ink, NameMark(f"Place {len(table.world.marks) + 1}")]
    if prompt.step == "tell" and chance.random() < 0.5 and not owed(table.play):
        return [GoOn()]
    if [move.command for move in prompt.moves] == [Waive()]:
        return [ChangeResource(owed(table.play)[0].effect.pool, f"Thing {table.turn}.{chance.randrange(10**9)}")]
    if prompt.moves:
        return [chance.choice(prompt.moves).command]
    return [NameResource(f"Thing {chance.randrange(10**9)}")]


class Played:
    """A table in memory, with the events that led to it."""

    def __init__(self, opening, seed=0):
        self.events = list(opening)
        self.table = engine.fold(opening)
        self.chance = Random(seed)

    @property
    def prompt(self):
        return prompt_of(self.table)

    def do(self, *commands):
        for command in commands:
            events = drying.decide(self.table, command)
            self.events += events
            self.table = engine.fold(events, self.table)
        return self

    def mark(self, name, **details):
        self.do(AddInk((line(),)), NameMark(name, **details))
        return self.table.world.marks[-1]

    def refuses(self, command, saying):
        with pytest.raises(Refusal, match=saying):
            engine.decide(self.table, command)

    @property
    def record(self):
        return record_of(self.table)

    @property
    def speaker(self):
        """Whom the leading line speaks to."""
        player = self.prompt.player
        return None if player is None else self.table.players[player].name

    def reopened(self):
        """The same game, from its events as a file keeps them."""
        return type(self)([engine.decode(engine.encode(event)) for event in self.events])

    def go_to(self, step):
        return self.play(until=lambda table: prompt_of(table).step == step)

    def play(self, until=lambda table: False):
        while not self.table.play.over and not until(self.table):
            self.do(*next_commands(self.table, self.chance))
        return self
