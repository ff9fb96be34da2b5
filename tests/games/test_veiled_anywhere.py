"""Seeded games with veils, take-backs, replaced cards, slips and changes, in which nothing veiled ever shows."""

import re
import subprocess
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from indelible.export.dispatch import export_file
from indelible.export.options import Options
from indelible.games import engine
from indelible.games.chronicle import notes_of_turn, stories
from indelible.games.commands import NameMark, NamePlace, ReplaceCard, UndoMark
from indelible.games.core import ink
from indelible.games.core.cast import AddFigure, VeilFigure, cast_of
from indelible.games.core.players import VeilNote, WriteNote
from indelible.games.core.turns import FinishEarly, TakeBack
from indelible.games.lives import lives_of
from indelible.games.quiet_year import rules
from indelible.games.three_ages.state import mark_role
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.refusal import Refusal
from tests.games.tables import Played, ages_opening, line, year_opening
from tests.games.test_any_play import wild_year
from tests.tools import tool

OPENINGS = {
    "ages": lambda chance: ages_opening(2, chance.random()),
    "year": lambda chance: year_opening(2, chance.random()),
    "wild year": wild_year,
}
WORD = re.compile(r"Zq\d+x")


class Walk:
    """Every word typed and every stroke's width is unique. The walk works out for itself which must not be seen."""

    def __init__(self, kind, seed):
        self.chance = Random(seed)
        self.game = Played(OPENINGS[kind](self.chance), seed)
        self.serial = count(1)
        self.secret_words, self.secret_widths = set(), set()
        # The words typed about each subject: a project's site, or a step at which Marks are made.
        self.about = defaultdict(set)
        self.done = Counter()

    def word(self):
        return f"Zq{next(self.serial)}x"

    def stroke(self):
        drawn = line(self.chance.uniform(100, 3600), self.chance.uniform(100, 2000))
        return ink.AddInk((replace(drawn, width=3 + next(self.serial) / 4 % 190),))

    def any_mark(self):
        marks = len(self.game.table.world.marks)
        return self.chance.randint(max(1, marks - self.chance.choice((0, 2, 30))), max(marks, 1))

    def go(self, steps):
        moves = [self.follow] * 9 + [self.write] * 4 + [self.change, self.take_back] * 2
        moves += [self.veil_mark, self.veil_mark, self.veil_note, self.slip, self.replace_card, self.figure, self.mend]
        for _ in range(steps):
            move = self.chance.choice(moves)
            with suppress(Refusal):
                move()
                self.done[move.__name__] += 1
        return self

    def follow(self):
        game, prompt = self.game, self.game.prompt
        if prompt.step in ("project", "start") and game.table.world.marks and self.chance.random() < 0.7:
            site, name = self.any_mark(), self.chance.choice(("", self.word()))
            game.do(rules.StartProject(site, rules.least_weeks(game.table.play), name))
            self.about[site].add(name)
        elif game.table.world.wet or prompt.needs_mark or prompt.step == "over" or self.chance.random() < 0.2:
            game.do(self.stroke(), NameMark(self.word(), note=self.word()))
        elif prompt.moves:
            game.do(self.chance.choice(prompt.moves + prompt.extras[:1]).command)
        else:
            game.do(rules.NameResource(self.word()))

    def write(self):
        table, prompt = self.game.table, self.game.prompt
        for key, _ in prompt.notes:
            self.game.do(WriteNote(key, word := self.word()))
            if key == prompt.notes[-1][0] and prompt.step in ("answer", "tell", "narrate"):
                role = mark_role(table) if prompt.step == "answer" else prompt.role
                self.about[table.era, table.turn, role].add(word)
                self.about[prompt.site].add(word)

    def change(self):
        change = self.chance.choice(("grows", "becomes", "renamed", "moves", "moves", "ruined", "gone"))
        name = self.word() if change == "renamed" or self.chance.random() < 0.3 else ""
        self.game.do(*[self.stroke()] * (change in ("grows", "becomes")))
        self.game.do(NameMark(name, self.any_mark(), change=change, shift=(40, 40) if change == "moves" else None))

    def mend(self):
        self.game.do(NamePlace(self.any_mark(), self.word()))

    def take_back(self):
        self.game.do(*[TakeBack()] * self.chance.choice((1, 1, 1, 6)))

    def slip(self):
        self.game.do(UndoMark())

    def replace_card(self):
        self.game.do(ReplaceCard())

    def veil_mark(self):
        mark = self.game.table.world.mark(self.any_mark())
        self.game.do(ink.VeilMark(mark.id))
        self.secret_words |= {mark.name, mark.note} | self.about[mark.id] | self.about[mark.era, mark.turn, mark.role]
        self.secret_widths |= {stroke.width for stroke in mark.strokes}

    def veil_note(self):
        lines = [line for story in stories(self.game.table) for line in story.lines if line.note and line.text]
        for said in self.chance.sample(lines, min(1, len(lines))):
            self.game.do(VeilNote(said.note))
            self.secret_words.add(said.text)

    def figure(self):
        figure = cast_of(self.game.do(AddFigure(self.word(), note=self.word())).table)[-1]
        if self.chance.random() < 0.5:
            self.game.do(VeilFigure(figure.id))
            self.secret_words |= {figure.name, figure.note}

    def finish(self):
        if self.game.table.world.wet:
            self.game.do(ink.ClearInk())
        return self.game.table if self.game.table.play.over else self.game.do(FinishEarly()).table

    def words_in(self, text):
        found = set(WORD.findall(text))
        assert found & self.secret_words == set()
        return found

    def look_everywhere(self):
        table, prompt, record = self.game.table, self.game.prompt, self.game.record
        views = [Viewpoint(turn=turn) for turn in range(0, table.turn + 1, 3)]
        views += [Viewpoint(), *(Viewpoint(solo=layer.id) for layer in table.world.layers)]
        scenes = [scene_of(table, view) for view in views]
        fields = [*prompt.notes, *(note for turn in range(table.turn) for note in notes_of_turn(table, turn + 1))]
        names = [(place.name, place.former_names) for scene in scenes for place in scene.places]
        shown = record, stories(table), lives_of(table), scenes, names, prompt, fields, cast_of(table)
        self.words_in(f"{shown} {[table.note(key) for key, _ in fields]} {table.undone_mark}")
        widths = {stroke.width for scene in scenes for mark in scene.marks for stroke in mark.strokes}
        widths |= {stroke["width"] for mark in record["marks"] for stroke in mark["strokes"]}
        assert (widths | {stroke.width for stroke in table.world.wet.strokes}) & self.secret_widths == set()


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("kind", OPENINGS)
def test_nothing_veiled_is_in_any_view_or_in_a_later_game(kind, seed):
    walk = Walk(kind, seed)
    for _ in range(12):
        walk.go(20).look_everywhere()
    assert walk.game.reopened().record == walk.game.record
    walk.finish()
    walk.go(20).look_everywhere()

    later = (ages_opening if seed % 2 else year_opening)(2, after=walk.finish())
    walk.words_in(b"".join(map(engine.encode, later)).decode("latin-1"))
    walk.game = Played(later, seed)
    for _ in range(3):
        walk.go(20).look_everywhere()
    assert all(walk.done[move] for move in ("veil_mark", "take_back", "change", "write"))


@pytest.mark.parametrize("name", ["map.json", "map.md", "map.svg", "map.html", "wiki/", "map.pdf"])
@pytest.mark.parametrize(("kind", "seed"), [("ages", 1), ("year", 2), ("wild year", 3)])
def test_nothing_veiled_is_in_any_export(qapp, tmp_path, kind, seed, name):
    walk = Walk(kind, seed).go(160)
    walk.finish()
    export_file(walk.go(15).finish(), None, f"{tmp_path}/{name}", Options(width=640))
    if name == "map.pdf":
        text = subprocess.run(
            [tool("pdftotext"), tmp_path / name, "-"], capture_output=True, text=True, check=True
        ).stdout
    else:
        text = "".join(f"{file.name} {file.read_bytes().decode('latin-1')}" for file in tmp_path.rglob("*.*"))
    assert walk.secret_words - {""}
    assert walk.words_in(text)
