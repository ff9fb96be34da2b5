import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from msgspec.structs import replace

from indelible.drawing.washes import wash_loop
from indelible.games import engine
from indelible.games.chronicle import mark_name, stories
from indelible.games.commands import NameMark, UndoMark
from indelible.games.core.ink import (
    AddInk,
    ClearInk,
    CorrectMark,
    LiftMarkVeil,
    MoveInk,
    MoveName,
    RedoInk,
    UndoInk,
    VeilMark,
)
from indelible.games.core.players import VeilNote, WriteNote
from indelible.games.core.turns import FinishEarly
from indelible.games.core.veils import copy_test, covered_by
from indelible.games.quiet_year import rules
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.refusal import Refusal
from indelible.sample.play import sample_events
from indelible.session.session import Session
from indelible.world.stroke import Stroke, pack
from tests.games.tables import Played, ages_opening, line, year_opening
from tests.games.years import year_with

INK = line(1234.5, 777.25)
VERSION_1 = Path(__file__).parents[2] / "session" / "fixtures" / "version-1"


def everything_shown(game):
    scenes = [scene_of(game.table, Viewpoint(turn=turn)) for turn in range(game.table.turn + 1)]
    return f"{game.record} {stories(game.table)} {scenes} {game.prompt}"


def carried_into_a_later_game(game):
    ended = game.table if game.table.play.over else game.reopened().do(FinishEarly()).table
    return b"".join(map(engine.encode, ages_opening(after=ended)))


def draw_secret(game):
    mark = game.do(AddInk((INK,)), NameMark("SECRET name")).table.world.marks[-1]
    game.do(CorrectMark.of(mark, note="SECRET note"))
    return mark.id


def a_discovery():
    year = year_with().event().talk().do(rules.ChooseAction("discover"))
    return year, draw_secret(year)


def a_project(weeks=1):
    year = year_with().event().talk().do(rules.ChooseAction("project"))
    site = draw_secret(year)
    return year.do(rules.StartProject(site, weeks, "SECRET project")), site


def a_narration():
    year, site = a_project()
    year.event().do(rules.GoOn())
    return year.do(WriteNote(year.prompt.notes[0][0], "SECRET narration")), site


def an_answer():
    game = Played(ages_opening()).go_to("mark")
    mark = draw_secret(game)
    return game.go_to("answer").do(WriteNote(game.prompt.notes[-1][0], "SECRET answer")), mark


@pytest.mark.parametrize("scene", [a_discovery, a_project, a_narration, an_answer])
def test_a_veiled_marks_ink_and_words_are_nowhere_until_the_veil_is_lifted(scene):
    game, mark = scene()
    before = everything_shown(game)
    assert "SECRET" in before
    assert INK.packed in carried_into_a_later_game(game)

    shown, carried = everything_shown(game.do(VeilMark(mark)).reopened()), carried_into_a_later_game(game)
    assert "SECRET" not in shown
    assert repr(INK.packed) not in shown
    assert game.record["marks"][-1]["strokes"] == []
    assert b"SECRET" not in carried
    assert INK.packed not in carried

    assert everything_shown(game.do(LiftMarkVeil(mark))) == before


def test_fog_stands_in_its_place_its_neighbours_stay_and_its_die_runs_on():
    year, site = a_project(weeks=3)
    neighbour = year.mark("Next door")
    scene = scene_of(year.do(VeilMark(site)).week().table)
    assert (scene.marks[0].fog, scene.marks[1]) == ((1160, 750, 1480, 930), neighbour)
    assert (mark_name(scene.marks[0]), [die.value for die in scene.dice]) == ("Veiled", [2])


def test_a_veiled_mark_cannot_be_written_on():
    year, mark = a_discovery()
    correction = CorrectMark.of(year.table.world.mark(mark))
    year.do(VeilMark(mark))
    for command in correction, MoveName(mark, (1, 1)), VeilMark(mark):
        year.refuses(command, "is veiled")


@pytest.mark.parametrize(
    ("opening", "step"), [(ages_opening, "answer"), (year_opening, "tell"), (year_opening, "over")]
)
def test_veiled_words_are_nowhere_until_the_veil_is_lifted(opening, step):
    game = Played(opening()).go_to(step)
    key = game.prompt.notes[-1][0]
    game.do(WriteNote(key, "SECRET"), VeilNote(key)).refuses(WriteNote(key, "More"), "veiled")
    assert "SECRET" not in everything_shown(game)
    assert b"SECRET" not in carried_into_a_later_game(game)
    assert "SECRET" in str(game.do(VeilNote(key, veiled=False)).record)


@pytest.mark.parametrize("scene", [a_discovery, a_narration, an_answer])
def test_a_later_game_can_veil_what_an_earlier_one_drew(scene):
    earlier, mark = scene()
    later = Played(year_opening(after=earlier.do(FinishEarly()).table))
    assert "SECRET" in everything_shown(later)
    assert "SECRET" not in everything_shown(later.do(VeilMark(mark)))
    assert b"SECRET" not in carried_into_a_later_game(later)


def test_a_veil_from_an_earlier_game_cannot_be_lifted():
    year, mark = a_discovery()
    later = Played(ages_opening(after=year.do(VeilMark(mark), FinishEarly()).table))
    later.refuses(LiftMarkVeil(mark), "cannot be lifted")


@pytest.mark.parametrize("step", ["tell", "narrate"])
def test_a_veil_takes_the_words_typed_at_its_marks_step(step):
    game = Played(year_opening()).go_to(step)
    mark = game.mark("The gallows")
    game.do(WriteNote(game.prompt.notes[0][0], "SECRET"), VeilMark(mark.id))
    assert "SECRET" not in everything_shown(game)
    assert "SECRET" in everything_shown(game.do(LiftMarkVeil(mark.id)))


def test_an_answer_given_after_a_veil_is_kept():
    game = Played(ages_opening()).go_to("answer")
    game.do(VeilMark(len(game.table.world.marks)), WriteNote(game.prompt.notes[-1][0], "Clean"))
    assert game.record["turns"][0]["answer"] == "Clean"


def test_words_veiled_by_themselves_stay_so_when_their_marks_veil_is_lifted():
    game, mark = an_answer()
    game.do(VeilNote(game.table.note_key(1, "answer")), VeilMark(mark), LiftMarkVeil(mark))
    assert game.record["turns"][0]["answer"] is None


def test_a_later_games_veil_reaches_a_name_that_a_change_had_kept():
    year, mark = a_discovery()
    year.event().talk().do(rules.ChooseAction("discover"), NameMark("", mark, change="ruined"))
    later = Played(ages_opening(after=year.do(FinishEarly()).table))
    assert stories(later.table)[0].entries[1].lines[0].text == "SECRET name was ruined"
    assert "SECRET" not in everything_shown(later.do(VeilMark(mark)))


@pytest.mark.parametrize("veiled", [1, 2, 3])
def test_a_place_that_moved_is_veiled_and_lifted_in_every_position(veiled):
    year, mark = a_discovery()
    before = everything_shown(year.do(*[NameMark("", mark, change="moves", shift=(100, 0))] * 2))
    assert all(mark.fog for mark in year.do(VeilMark(veiled)).table.world.marks)
    assert everything_shown(year.do(LiftMarkVeil(2))) == before


def drawn(*strokes):
    """A year in which each stroke is a Mark."""
    year = year_with().event()
    for stroke in strokes:
        year.do(AddInk((stroke,)), NameMark(""))
    return year


def fogged(game):
    return [mark.id for mark in game.table.world.marks if mark.fog]


@pytest.mark.parametrize("chosen", [1, 3])
@pytest.mark.parametrize("ink", [replace(INK, seed=41), wash_loop([(0, 0), (300, 20), (120, 200)], "sea")])
def test_a_drawing_is_veiled_wherever_it_was_stamped_and_each_veil_lifts_alone(ink, chosen):
    year = drawn(ink, replace(ink, seed=42), ink.moved((0, 0.3, -0.3, 0, 2000, 900))).do(VeilMark(chosen))
    assert fogged(year) == fogged(year.reopened()) == [1, 3]
    assert fogged(year.do(LiftMarkVeil(1))) == [3]


def test_a_shared_seed_alone_veils_nothing_else():
    wash = wash_loop([(0, 0), (300, 20), (120, 200)], "sea")
    other = Stroke(pack([(0, 0), (0, 90), (200, 95)]), seed=41)
    year = drawn(replace(INK, seed=41), other, wash, replace(wash, ink="rust"), line(), line(900, 900))
    assert fogged(year.do(VeilMark(1), VeilMark(3), VeilMark(5))) == [1, 3, 5]


def unrelated_but_alike(world):
    tests = {mark.id: copy_test([mark]) for mark in world.marks}
    alike = ((n, other.id) for n in tests for other in world.marks if any(map(tests[n], other.strokes)))
    return [(mark, other) for mark, other in alike if other not in covered_by(world, {mark})]


@pytest.mark.parametrize("game", ["three-ages", "quiet-year"])
def test_no_mark_of_a_version_1_file_or_the_sample_is_taken_for_anothers_copy(game, tmp_path):
    session = Session.open(Path(shutil.copy(VERSION_1 / f"{game}.indelible", tmp_path)))
    session.close()
    assert unrelated_but_alike(session.table.world) == []
    assert unrelated_but_alike(engine.fold(sample_events(game)).world) == []


DOODLE = replace(INK, seed=41)
COPY = DOODLE.moved((0.5, 0, 0, 0.5, 2000, 900))


def seeds_within_reach(game):
    """Of all the ink that Undo and Redo can make wet."""
    seeds = set()
    for command in UndoInk(), RedoInk():
        with suppress(Refusal):
            while True:
                seeds |= {stroke.seed for stroke in game.table.world.wet.strokes}
                game.do(command)
    return seeds


def test_a_wet_copy_is_veiled_with_its_original_and_the_step_goes_on():
    year = drawn(DOODLE)
    prompt = year.prompt
    year.do(AddInk((COPY,)), MoveInk((1, 0, 0, 1, 50, 0)), VeilMark(1))
    assert fogged(year) == fogged(year.reopened()) == [1, 2]
    assert (seeds_within_reach(year), year.prompt) == (set(), prompt)
    assert fogged(year.do(LiftMarkVeil(2))) == [1]


def test_a_copy_that_was_an_undone_slip_is_veiled_too():
    year = drawn(DOODLE, COPY).do(UndoMark(), VeilMark(1))
    assert (fogged(year), seeds_within_reach(year), year.table.undone_mark) == ([1, 2], set(), None)


@pytest.mark.parametrize(
    ("edits", "kept"),
    [
        ([AddInk((COPY,)), UndoInk()], ()),
        ([AddInk((COPY,)), ClearInk()], ()),
        ([AddInk((line(),)), AddInk((COPY,)), UndoInk()], (line(),)),
        ([AddInk((COPY,)), ClearInk(), AddInk((line(),))], (line(),)),
    ],
)
def test_undo_and_redo_do_not_bring_back_a_copy_and_other_ink_stays_wet(edits, kept):
    year = drawn(DOODLE).do(*edits, VeilMark(1))
    assert (fogged(year), year.table.world.wet.strokes) == ([1], kept)
    assert DOODLE.seed not in seeds_within_reach(year.reopened()) | seeds_within_reach(year)


def test_an_undone_slip_does_not_bring_back_a_copy_that_was_cleared_before_it():
    year = drawn(DOODLE).do(AddInk((COPY,)), ClearInk(), AddInk((line(),)), NameMark("Hut"), VeilMark(1), UndoMark())
    assert (year.table.world.wet.strokes, year.table.undone_mark.name) == ((line(),), "Hut")
    assert DOODLE.seed not in seeds_within_reach(year)
