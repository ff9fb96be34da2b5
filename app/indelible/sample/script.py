"""The sample's players play a whole game with what any table has, and write down what they did."""

from collections.abc import Collection
from random import Random
from typing import NamedTuple

from indelible.drawing.catalogue import KINDS
from indelible.drawing.starts.roll import sketched, starts_for
from indelible.games import engine
from indelible.games.catalogue import prompt_of
from indelible.games.commands import NameMark, NamePlace
from indelible.games.core.game import Game
from indelible.games.core.ink import AddInk, ChoosePaper
from indelible.games.core.opening import TableSet
from indelible.games.core.players import WriteNote
from indelible.games.core.protocol import Command, Prompt
from indelible.games.core.table import Agreement
from indelible.sample import gestures
from indelible.sample.words import Idea, Words, repertoire, word_lists
from indelible.worker import checkpoint
from indelible.world.marks import FIRST_SHEET, Change, Kind
from indelible.world.places import Place, places_of
from indelible.world.stroke import bounds

PLAYERS = ("North", "East", "South", "West", "Zenith", "Nadir")
_CHANGES: dict[str, tuple[Change, ...]] = {
    "bright": ("becomes", "grows", "moves", "renamed"),
    "twilight": ("moves", "becomes", "renamed", "gone"),
    "bleak": ("ruined", "ruined", "gone"),
}


class _PlacedIdea(NamedTuple):
    idea: Idea
    at: complex


class Script:
    """A `SampleTable`. `commands` is all that was sent after the `opening`."""

    def __init__(self, game: Game, kind: Kind, players: int, seed: int) -> None:
        self.chance = Random(seed)
        self._words, self._repertoire = Words(self.chance), repertoire(kind)
        deal = game.deal(players, self.chance)
        title = self._words.pick(self._repertoire.titles)
        self.opening = engine.begin(
            TableSet(title, PLAYERS[:players], Agreement(self._repertoire.setting)), deal, kind=kind
        )
        self.table = engine.fold(self.opening)
        self.commands: list[Command] = []
        # How many commands come before each turn's card is drawn.
        self.turn_starts: list[int] = []
        # By place.
        self._drawn: dict[int, _PlacedIdea] = {}
        self._features, self._sites = list(self._repertoire.features), list(self._repertoire.sites)
        starts = list(starts_for(kind))
        self._begin(starts[seed % len(starts)], seed)
        while not self.table.play.over:
            turn, count = self.table.turn, len(self.commands)
            game.sample_player(self, prompt_of(self.table))
            if self.table.turn > turn:
                self.turn_starts.append(count)
        for key, _ in prompt_of(self.table).notes:
            if (topic := key.rpartition("/")[2]) in word_lists():
                self.do(WriteNote(key, self.word(topic)))

    def _begin(self, start: str, seed: int) -> None:
        """Rolls a start, names some of what it has, and adds a first place."""
        self.sketch = sketched(start, FIRST_SHEET, seed)
        paper = "night" if start == "modern-city" else KINDS[self.sketch.kind].paper
        if paper != self.table.world.paper:
            self.do(ChoosePaper(paper))
        drawings = self.sketch.drawings
        self.do(AddInk(tuple(stroke for drawing in drawings for stroke in drawing), groups=tuple(map(len, drawings))))
        self.do(NameMark(""))
        for mark in self.table.world.marks:
            first, box = mark.strokes[0], bounds(mark.strokes)
            topic = first.stamp or first.pen
            if topic == "coast" and first.points[0, 0] == first.points[-1, 0]:
                topic = "lake" if self.sketch.kind == "village" else "isle" if box.width < 700 else ""
            if names := self._words.fresh(self._repertoire.start_names.get(topic, ())):
                self.do(NamePlace(mark.id, self._words.pick(names)))
                if first.stamp:
                    self._drawn[mark.id] = _PlacedIdea(Idea((), kind="town"), complex(*box.centre))
        self._draw_any(self._features, 3)

    def do(self, command: Command) -> None:
        self.table = engine.fold(engine.decide(self.table, command), self.table)
        self.commands.append(command)
        checkpoint()

    def go_on(self, prompt: Prompt) -> None:
        self.do(self.chance.choice([move for move in prompt.moves if move.gold] or prompt.moves).command)

    def write_note(self, prompt: Prompt, topic: str, share: float) -> None:
        if prompt.notes and self.chance.random() < share:
            self.do(WriteNote(prompt.notes[-1][0], self.word(topic)))

    def word(self, topic: str, but: Collection[str] = ()) -> str:
        return self._filled([word for word in word_lists()[topic] if word not in but])

    def draw(self, *cues: str) -> None:
        if not (self._features and self.chance.random() < 0.75 and self._draw_any(self._features, 3)):
            self._draw_site(cues, self._sites)

    def project(self, busy: Collection[int]) -> tuple[int, str, tuple[float, float]]:
        works = word_lists()["works"]
        idle = [n for n, drawn in self._drawn.items() if drawn.idea.kind in works and n not in busy and self._stands(n)]
        if idle and self.chance.random() < 0.5:
            site = self.chance.choice(idle)
            name = self._filled(works[self._drawn[site].idea.kind])
        else:
            self._draw_site((), [idea for idea in self._sites if idea.project])
            site = len(self.table.world.marks)
            name = self._drawn[site].idea.project
        at = self._drawn[site].at
        return site, name, (at.real + 100, at.imag - 60)

    def change(self, tone: str, mark: int | None = None) -> bool:
        places = places_of(self.table.world.marks)
        numbers = [places.of(mark).id] if mark else self.chance.sample(list(self._drawn), len(self._drawn))
        changes = _CHANGES[tone]
        for change in self.chance.sample(changes[:3], 3) + list(changes[3:]):
            for number in sorted(numbers, key=lambda number: places.of(number).state != "ruined"):
                if number in self._drawn and self._change(places.of(number), change):
                    return True
        return False

    def _change(self, place: Place, change: Change) -> bool:
        (idea, at), sketch, number = self._drawn[place.id], self.sketch, place.latest.id
        built = idea.kind in ("town", "building", "relic")
        if place.state == "ghost" or len(place.marks) > 3 or (place.state == "ruined" and change != "becomes"):
            return False
        match change:
            case "becomes" if idea.becomes and change not in (mark.change for mark in place.marks):
                sketch.stamp(idea.becomes, at, 1.2)
                self._send(NameMark("", number, change=change))
            case "grows" if idea.stamps and idea.kind == "town":
                sketch.stamp(idea.stamps[-1], at + self.chance.choice((-95, 95)) - 60j, 0.7)
                self._send(NameMark("", number, change=change))
            case "moves" if "Roam" in idea.suits and idea.stamps and not built:
                to = sketch.find_room(gestures.habitat(sketch, idea.where, self._towns), 130, at + 400)
                if to is None:
                    return False
                gestures.stamps_at(sketch, idea, to)
                self._drawn[place.id] = _PlacedIdea(idea, to)
                self.do(NameMark("", number, change=change, shift=((to - at).real, (to - at).imag)))
            case "renamed" if idea.kind == "town" and not place.former_names:
                self.do(NameMark(self.word("renamed"), number, change=change))
            case "ruined" if idea.names and (built or idea.pen in ("forest", "field", "oldtown", "slum", "wall")):
                self.do(NameMark("", number, change=change))
            case "gone" if idea.stamps and not built:
                self.do(NameMark("", number, change=change))
            case _:
                return False
        return True

    @property
    def _towns(self) -> list[complex]:
        return [drawn.at for drawn in self._drawn.values() if drawn.idea.kind == "town"]

    def _stands(self, number: int) -> bool:
        return places_of(self.table.world.marks).of(number).state == "standing"

    def _filled(self, choices: Collection[str]) -> str:
        places = places_of(self.table.world.marks)
        towns = [places.of(number).name for number, drawn in self._drawn.items() if drawn.idea.kind == "town"]
        return self._words.pick(list(choices), town=self.chance.choice(towns or [self.table.title]))

    def _draw_site(self, cues: Collection[str], ideas: list[Idea]) -> None:
        def worth(idea: Idea) -> float:
            return sum(1.5 if cue.istitle() else 0.7 for cue in cues if cue in idea.suits) + 2 * self.chance.random()

        if self._draw_any(sorted(ideas, key=worth, reverse=True), len(ideas)):
            return
        # The map is full, so one small stamp goes wherever the land is least crowded.
        idea = self.chance.choice([idea for idea in self._repertoire.sites if idea.project and idea.where == "town"])
        spots = (self.sketch.find_room(self.sketch.land, radius) for radius in (40, 10, -1000))
        self.sketch.stamp(idea.stamps[0], next(spot for spot in spots if spot is not None), 0.6)
        self._name(idea)

    def _draw_any(self, ideas: list[Idea], most: int) -> bool:
        """The first that there is a place for. One that finds none goes to the back."""
        for idea in ideas[:most]:
            ideas.remove(idea)
            if gestures.make(self.sketch, idea, self._towns):
                self._sites = [site for site in self._sites if site is not idea]
                self._name(idea)
                return True
            ideas.append(idea)
        return False

    def _name(self, idea: Idea) -> None:
        name, first = self._filled(idea.names), self.sketch.drawings[-1][0]
        owned = (f"{person}’s {name.removeprefix('The ')}" for person in word_lists()["people"])
        taken = {mark.name for mark in self.table.world.marks}
        name = next((one for one in (name, *owned) if one not in taken), name)
        self._send(NameMark(name))
        self._drawn[len(self.table.world.marks)] = _PlacedIdea(idea, complex(*bounds((first,)).centre))

    def _send(self, naming: NameMark) -> None:
        """The latest drawing, a gesture at a time."""
        for stroke in self.sketch.drawings[-1]:
            self.do(AddInk((stroke,)))
        self.do(naming)
