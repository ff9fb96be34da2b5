"""Quiet Years with a stacked deck, for tests that need one card to do one thing."""

from indelible.cards.effects import Effect
from indelible.cards.oracle import FACES, Option, Oracle, OracleCard
from indelible.games import engine
from indelible.games.core.opening import TableSet
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.events import YearDealt
from indelible.games.quiet_year.state import owed
from tests.games.tables import PLAYERS, Played

RESOURCES = ("Fish", "Rope", "Sleep", "Salt", "Iron", "Wool")


def year_with(effects=None, players=3, deck=FACES, **dealt):
    """`effects` says what the first choice does on the nth card. Every second choice does nothing."""
    cards = []
    for place, face in enumerate(deck, 1):
        does = (effects or {}).get(place, ())
        does = (does,) if isinstance(does, Effect) else tuple(does)
        cards.append(OracleCard(*face, (Option(f"First on {face}.", does), Option(f"Second on {face}.", ()))))
    deal = YearDealt(Oracle("Stacked", tuple(cards)), tuple(deck), **dealt)
    year = Year(engine.begin(TableSet("The Salt Reach", PLAYERS[:players]), deal))
    year.do(*[rules.FinishDetail()] * players, *map(rules.NameResource, RESOURCES[:players]))
    return year.do(rules.ChooseAbundance(RESOURCES[0]))


def year_with_dice(dice, effects=(), **details):
    """North, East, … have each started a project. Their dice show `dice`, and the next card has these effects."""
    year = year_with({len(dice) + 1: effects}, **details)
    for number in range(len(dice)):
        year.week(project=(f"Project {number + 1}", 6))
    return year.do(*(rules.CorrectDie(number, die) for number, die in enumerate(dice, 1)))


class Year(Played):
    @property
    def step(self):
        return self.prompt.step

    @property
    def dice(self):
        return {project.id: project.die for project in self.table.play.running}

    @property
    def this_week(self):
        return self.record["turns"][-1]

    @property
    def endings(self):
        return [(project["outcome"], project["narrator"]) for project in self.record["projects"]]

    def event(self, option=0, done=True):
        """With `done`, each effect that is offered in just one way is taken up."""
        if self.step == "end":
            self.do(rules.EndWeek())
        if self.step == "season":
            self.do(rules.BeginSeason())
        self.do(rules.DrawCard())
        if self.step == "choose":
            self.do(rules.ChooseOption(option))
        return self.take_offers() if done else self

    def take_offers(self):
        while self.step == "tell" and owed(self.table.play) and self.prompt.moves[0].gold:
            self.do(self.prompt.moves[0].command)
        return self

    def talk(self):
        while self.take_offers().step in ("tell", "narrate"):
            self.do(rules.GoOn())
        return self

    def start(self, name, weeks):
        if self.step == "action":
            self.do(rules.ChooseAction("project"))
        self.do(rules.StartProject(self.mark(name).id, weeks))
        return self.do(rules.EndWeek()) if self.step == "end" else self

    def discuss(self):
        return self.do(rules.ChooseAction("discuss"), rules.GoOn())

    def week(self, project=None):
        self.event().talk()
        return self.start(*project) if project else self.discuss()

    def weeks(self, count):
        for _ in range(count):
            self.week()
        return self
