"""The sample's players rehearse a whole game, and write down what they did."""

from collections.abc import Collection
from random import Random

from indelible.games import engine
from indelible.games.catalogue import GAMES, prompt_of
from indelible.games.core.commands import NameMark
from indelible.games.core.ink import AddInk
from indelible.games.core.opening import TableSet
from indelible.games.core.players import WriteNote
from indelible.games.core.protocol import Command, Prompt
from indelible.games.core.table import Agreement
from indelible.sample.drawing import PlannedMark
from indelible.sample.planner import Planner
from indelible.sample.words import word_lists

PLAYERS = ("North", "East", "South", "West", "Zenith", "Nadir")


class Script:
    """A `SampleTable` for the game's own sample player. In `lines`, a PlannedMark stands for drawing and naming it."""

    def __init__(self, game: str, players: int, seed: int) -> None:
        self.chance = Random(seed)
        player, deal = GAMES[game].sample_player, GAMES[game].deal(players, self.chance)
        self.atlas = Planner(seed, player.marks(deal), player.great)
        agreement = Agreement(word_lists()["setting"].get(game, ""))
        self.opening = engine.begin(TableSet(self.atlas.words.of("title"), PLAYERS[:players], agreement), deal)
        self.table = engine.fold(self.opening)
        self.lines: list[Command | PlannedMark] = []
        # How many lines come before each turn's card is drawn.
        self.turn_starts: list[int] = []
        self._marks: list[PlannedMark] = []
        while not self.table.play.over:
            turn, lines = self.table.turn, len(self.lines)
            player.play(self, prompt_of(self.table))
            if self.table.turn > turn:
                self.turn_starts.append(lines)
        for key, _ in prompt_of(self.table).notes:
            self.do(WriteNote(key, self.atlas.say(key.rpartition("/")[2])))

    def do(self, command: Command) -> None:
        self._rehearse(command)
        self.lines.append(command)

    def jot(self, prompt: Prompt, topic: str, share: float) -> None:
        if prompt.notes and self.chance.random() < share:
            self.do(WriteNote(prompt.notes[-1][0], self.atlas.say(topic)))

    def draw_beginning(self, parts: int = 1) -> None:
        left = self.atlas.beginning[len(self._marks) :]
        for drawing in left[: -(-len(left) // parts)]:
            self._draw(drawing)

    def draw_new(self, *cues: str) -> int | None:
        drawing = self.atlas.new(*cues)
        return self._draw(drawing) if drawing else None

    def draw_change(self, tone: str, mark: int | None = None) -> int | None:
        drawing = self.atlas.changed(tone, self._marks[mark - 1] if mark else None)
        return self._draw(drawing) if drawing else None

    def draw_anything(self) -> int:
        return self._draw(self.atlas.last_resort())

    def project_site(self, busy: Collection[int]) -> tuple[int, str]:
        atlas = self.atlas
        site = atlas.new(built=True) if self.chance.random() < 0.45 else None
        if not site and (work := atlas.work(busy=[self._marks[mark - 1] for mark in busy])):
            return self._marks.index(work[0]) + 1, work[1]
        site = site or atlas.new(built=True) or atlas.last_resort(built=True)
        return self._draw(site), site.project

    def resource(self, taken: Collection[str]) -> str:
        return self.atlas.words.pick([name for name in word_lists()["resource"] if name not in taken])

    def _rehearse(self, command: Command) -> None:
        self.table = engine.fold(engine.decide(self.table, command), self.table)

    def _draw(self, drawing: PlannedMark) -> int:
        self._rehearse(AddInk(drawing.strokes[:1]))
        self._rehearse(NameMark(drawing.name))
        self.lines.append(drawing)
        self._marks.append(drawing)
        return len(self._marks)
