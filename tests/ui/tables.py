"""Games at the point where a test of the window wants to begin."""

from random import Random

from indelible.cards.effects import Effect
from indelible.cards.oracle import FACES, Option, Oracle, OracleCard
from indelible.games import engine
from indelible.games.catalogue import prompt_of
from indelible.games.core.opening import TableSet
from indelible.games.core.table import Agreement
from indelible.games.quiet_year import dealing
from tests.games.tables import PLAYERS, Played, ages_opening

NOTHING = (Option("The first thing happens.", ()), Option("The second thing happens.", ()))


def at(step, turn=0):
    return lambda table: prompt_of(table).step == step and table.turn >= turn


def ages(step="draw", turn=0, players=4):
    return Played(ages_opening(players)).play(at(step, turn))


def year(step="draw", turn=0, names=PLAYERS[:3], options=NOTHING, agreement=Agreement(), twists=()):  # noqa: B008
    """Every card of this year has the same choices."""
    oracle = Oracle("Plain", tuple(OracleCard(*face, options) for face in FACES))
    opening = engine.begin(TableSet("The Salt Reach", tuple(names), agreement, twists), dealing.deal(oracle, Random(1)))
    return Played(opening).play(at(step, turn))


def doing(*effects: Effect):
    return (Option("It happens.", effects), Option("Nothing happens.", ()))
