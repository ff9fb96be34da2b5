"""Games at the point where a test of the window wants to begin."""

from random import Random

from indelible.cards.decks import bundled_decks
from indelible.cards.effects import Effect
from indelible.cards.oracle import FACES, Option, Oracle, OracleCard
from indelible.games import engine
from indelible.games.catalogue import prompt_of
from indelible.games.core.opening import TableSet
from indelible.games.core.table import Agreement
from indelible.games.quiet_year import dealing
from indelible.games.quiet_year.contempt import ChangeContempt
from indelible.games.quiet_year.rules import (
    ChangeResource,
    ChooseAction,
    ChooseOption,
    CorrectDie,
    DrawCard,
    EndWeek,
    GoOn,
    StartProject,
)
from tests.games.tables import PLAYERS, Played, ages_opening

NOTHING = (Option("The first thing happens.", ()), Option("The second thing happens.", ()))
OPTIONS = [option for deck in bundled_decks("quiet-year").values() for card in deck.cards for option in card.options]
# Longer together than any card that comes with the app.
LONGEST = tuple(Option(text, ()) for text in sorted((option.text for option in OPTIONS), key=len)[:-3:-1])
RESOURCES = (
    "Fresh water",
    "Firewood",
    "Rope",
    "Medicine",
    "Sleep",
    "Salt fish",
    "Children",
    "Iron",
    "Trust",
    "Dry shelter",
)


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


def crowded(options=LONGEST, projects=4, resources=10):
    """Four players, two of them with contempt, at the draw of a year with this many projects and resources."""
    played = year(names=("Marguerite", "Tom", "Priyanka", "Osei"), options=options)
    for name in (*played.table.play.abundances, *played.table.play.scarcities):
        played.do(ChangeResource("abundance" if name in played.table.play.abundances else "scarcity", name, True))
    for number in range(projects):
        played.do(DrawCard(), ChooseOption(1), GoOn(), ChooseAction("project"))
        played.do(StartProject(played.mark(f"Lay a road to Crook’s End {number + 1}").id, 6), EndWeek())
        for project in played.table.play.running:
            played.do(CorrectDie(project.id, 6 - project.id % 4))
    for number in range(resources):
        name = RESOURCES[number % len(RESOURCES)] + "!" * (number // len(RESOURCES))
        played.do(ChangeResource("scarcity" if number % 5 > 1 else "abundance", name))
    return played.do(*[ChangeContempt(0)] * 2, *[ChangeContempt(2)] * 5)
