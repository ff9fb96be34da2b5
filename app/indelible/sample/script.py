"""The sample's players rehearse a whole game, and write down what they did."""

from random import Random

from indelible.cards.decks import bundled_ages, bundled_oracle
from indelible.games import engine
from indelible.games.catalogue import prompt_of
from indelible.games.core.commands import NameMark
from indelible.games.core.ink import AddInk
from indelible.games.core.opening import TableSet
from indelible.games.core.players import WriteNote
from indelible.games.core.protocol import Command, Event, Prompt
from indelible.games.core.table import Agreement
from indelible.games.quiet_year import dealing as year_dealing
from indelible.games.quiet_year import rules as year
from indelible.games.quiet_year.events import ChangeContempt
from indelible.games.quiet_year.state import Opening
from indelible.games.three_ages import dealing as ages_dealing
from indelible.games.three_ages.arcs import FIRST_GAME
from indelible.games.three_ages.state import KEY as THREE_AGES
from indelible.games.three_ages.state import current_card, marks_made
from indelible.sample.drawing import PlannedMark
from indelible.sample.planner import Planner
from indelible.sample.words import word_lists

PLAYERS = ("North", "East", "South", "West", "Zenith", "Nadir")
# About how many Marks a year's discoveries, projects and events come to.
_MARKS_IN_A_YEAR = 40


def _dealt(game: str, players: int, chance: Random) -> tuple[Event, int]:
    """The deal, and about how many Marks its cards will ask for."""
    if game != THREE_AGES:
        return year_dealing.deal(bundled_oracle(), chance), _MARKS_IN_A_YEAR
    deal = ages_dealing.deal(bundled_ages(), FIRST_GAME, players, chance)
    return deal, sum([card.is_end for card in deck].index(True) + 3 for deck in deal.decks)


class Script:
    """`lines` are commands, with each Drawing standing for those that draw and name it."""

    def __init__(self, game: str, players: int, seed: int) -> None:
        self.chance = Random(seed)
        deal, marks = _dealt(game, players, self.chance)
        self.atlas = Planner(seed, marks, great=game == THREE_AGES)
        table = TableSet(self.atlas.words.of("title"), PLAYERS[:players], Agreement(word_lists()["setting"][game]))
        self.opening = engine.begin(table, deal)
        self.table = engine.fold(self.opening)
        self.lines: list[Command | PlannedMark] = []
        # How many lines come before each turn's card is drawn.
        self.turn_starts: list[int] = []
        self._marks: list[PlannedMark] = []
        while not self.table.play.over:
            prompt = prompt_of(self.table)
            if prompt.step == "draw":
                self.turn_starts.append(len(self.lines))
            (self._play_ages if game == THREE_AGES else self._play_year)(prompt)
        for key, _ in prompt_of(self.table).notes:
            self._do(WriteNote(key, self.atlas.say(key.rpartition("/")[2])))

    def _rehearse(self, command: Command) -> None:
        self.table = engine.fold(engine.decide(self.table, command), self.table)

    def _do(self, command: Command) -> None:
        self._rehearse(command)
        self.lines.append(command)

    def _draw(self, drawing: PlannedMark | None) -> int:
        """Returns the number of the latest Mark."""
        if drawing:
            self._rehearse(AddInk(drawing.strokes[:1]))
            self._rehearse(NameMark(drawing.name))
            self.lines.append(drawing)
            self._marks.append(drawing)
        return len(self._marks)

    def _number(self, drawing: PlannedMark) -> int:
        return self._marks.index(drawing) + 1

    def _sometimes(self, share: float) -> bool:
        return self.chance.random() < share

    def _jot(self, prompt: Prompt, topic: str, share: float) -> None:
        if prompt.notes and self._sometimes(share):
            self._do(WriteNote(prompt.notes[-1][0], self.atlas.say(topic)))

    def _go_on(self, prompt: Prompt) -> None:
        self._do(self.chance.choice([move for move in prompt.moves if move.gold] or prompt.moves).command)

    def _play_ages(self, prompt: Prompt) -> None:
        match prompt.step:
            case "beginning":
                for drawing in self.atlas.beginning:
                    self._draw(drawing)
            case "mark":
                card, atlas = current_card(self.table), self.atlas
                changes = card.verb == "Remake" or (card.is_end and not marks_made(self.table))
                idea = (changes and atlas.changed(card.tone)) or atlas.new(card.verb, card.tone)
                self._draw(idea or atlas.changed(card.tone) or atlas.last_resort())
                return
            case "answer":
                self._jot(prompt, "answer", 0.25)
            case "between":
                self._jot(prompt, "between", 1)
        self._go_on(prompt)

    def _play_year(self, prompt: Prompt) -> None:
        match prompt.step:
            case "detail":
                players = len(self.table.players)
                share = -(-(len(self.atlas.beginning) - len(self._marks)) // (players - (prompt.player or 0)))
                for drawing in self.atlas.beginning[len(self._marks) :][:share]:
                    self._draw(drawing)
                self._go_on(prompt)
            case "name-resource":
                self._do(year.NameResource(self._resource()))
            case "resource" if not prompt.moves:
                self._do(year.PickResource(self._resource()))
            case "tell":
                self._tell(prompt)
            case "narrate":
                self._narrate(prompt)
            case "action":
                self._act()
            case "discover":
                self._draw(self.atlas.new() or self.atlas.changed("twilight") or self.atlas.last_resort())
            case "discuss":
                self._discuss(prompt)
            case "project" | "start":
                self._start_project()
            case _:
                self._go_on(prompt)

    def _resource(self) -> str:
        books = self.table.play
        listed = {*books.abundances, *books.scarcities, *(name for _, name in books.resources)}
        return self.atlas.words.pick([name for name in word_lists()["resource"] if name not in listed])

    def _tell(self, prompt: Prompt) -> None:
        if self.table.turn <= 10 or self._sometimes(0.04):
            self._draw(self.atlas.new())
        elif self._sometimes(0.1):
            self._draw(self.atlas.changed(self.chance.choice(("bleak", "twilight"))))
        self._jot(prompt, "event", 0.12)
        self._go_on(prompt)

    def _narrate(self, prompt: Prompt) -> None:
        project = self.table.play.project(self.table.play.agenda[0].project)
        failed = project.outcome == "failed"
        if failed:
            self._draw(self.atlas.changed("bleak", self._marks[project.mark - 1]))
        self._jot(prompt, "failed" if failed else "finished", 0.25)
        self._go_on(prompt)

    def _act(self) -> None:
        busy = len(self.table.play.running) >= 3
        self._do(
            year.ChooseAction(*self.chance.choices(("discover", "discuss", "project"), (2.4, 3.6, 1 if busy else 4)))
        )
        other = self.chance.choice(self.table.clockwise_from(self.table.active.id)[:-1])
        if self._sometimes(0.2):
            self._do(ChangeContempt(other.id, taken=not other.contempt or self._sometimes(0.7)))

    def _discuss(self, prompt: Prompt) -> None:
        openings: tuple[Opening, ...] = ("question", "statement")
        self._do(year.OpenWith(self.chance.choice(openings)))
        self._jot(prompt, "discussion", 0.35)
        self._go_on(prompt)

    def _start_project(self) -> None:
        books, atlas = self.table.play, self.atlas
        weeks = self.chance.randint(max(year.least_weeks(books), 2), year.LONGEST_PROJECT)
        site = atlas.new(built=True) if self._sometimes(0.45) else None
        if not site and (work := atlas.work(busy=[self._marks[project.mark - 1] for project in books.running])):
            self._do(year.StartProject(self._number(work[0]), weeks, work[1]))
        else:
            site = site or atlas.new(built=True) or atlas.last_resort(built=True)
            self._do(year.StartProject(self._draw(site), weeks, site.project))
