"""A stray leaves the map and the story, stays in the file, and can be brought back."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from indelible.games import engine
from indelible.games.chronicle import stories
from indelible.games.commands import NameMark, NamePlace, UndoMark
from indelible.games.core.ink import AddInk, CorrectMark, LiftMarkVeil, MoveName, VeilMark
from indelible.games.core.locator import unveiled_locator
from indelible.games.core.marks import LinkMark
from indelible.games.core.mending import MendMark
from indelible.games.core.strays import BringBack, PutAside, strays_of, why_not_a_stray
from indelible.games.core.turns import FinishEarly, TakeBack
from indelible.games.lives import lives_of
from indelible.games.quiet_year.rules import ChooseAction, StartProject
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.refusal import Refusal
from indelible.session.storage.reading import read_table
from tests.drawing.ground.crude import box
from tests.games.tables import Played, ages_opening, line, next_commands, year_opening
from tests.games.test_any_play import OPENINGS, anything
from tests.games.test_veiled_twins import QUICK, SLOW, stored, views_of
from tests.games.twins import gone_closer

YEAR = Path(__file__).parents[1] / "fixtures" / "year-with-a-stray.indelible"
WOOD = box("forest", 1200, 700, 1900, 1200)


def with_a_line(opening=ages_opening):
    game = Played(opening())
    game.mark("")
    return game


def numbers_in_sight(table):
    """Of every Mark in any turn's scene, in a story or in a place's life."""
    found = {mark.id for turn in (None, *range(table.turn + 1)) for mark in scene_of(table, Viewpoint(turn=turn)).marks}
    for story in stories(table):
        found |= {*story.opening_marks, *story.afterword_marks, *(line.mark for line in story.lines)}
        found |= {mark for entry in story.entries for mark in entry.marks}
    return found | {moment.mark.id for life in lives_of(table).values() for moment in life if moment.mark}


def test_a_line_that_was_said_to_be_gone_goes_with_that_change_and_comes_back_with_it():
    game = Played(())
    game.table = before = read_table(YEAR)
    assert why_not_a_stray(before, 27) == ""
    assert "changes an earlier" in why_not_a_stray(before, 28)
    assert numbers_in_sight(before) - numbers_in_sight(game.do(PutAside(27)).table) == {27, 28}
    record = game.record
    assert [mark["id"] for mark in record["marks"] if mark["stray"]] == [27, 28]
    assert [mark["id"] for mark in record["marks"]] == list(range(1, len(before.world.marks) + 1))
    assert [(mark["strokes"], mark["change"]) for mark in record["marks"][26:28]] == [([], None)] * 2
    assert record["turns"][11]["marks"] == [29, 30]
    assert strays_of(game.table) == (before.world.mark(27),)
    game.refuses(BringBack(28), "not one of")
    assert game.do(BringBack(27)).table.world == before.world


@pytest.mark.parametrize(
    ("commands", "saying"),
    [
        ([NamePlace(1, "Ford")], "has a name"),
        ([CorrectMark(1, "", "It matters.", None, 0, None)], "written about"),
        ([NameMark("Ford", 1, change="renamed")], "later Mark"),
        ([NameMark("", 1, change="ruined")], "later Mark"),
        ([NameMark("", 1, change="moves", shift=(9, 9))], "later Mark"),
        ([NameMark("", 1, change="gone", note="Washed away.")], "later Mark"),
        ([AddInk((line(),)), NameMark("", 1, change="gone")], "later Mark"),
        ([NameMark("", 1, change="gone"), VeilMark(2)], "later Mark"),
        ([VeilMark(1)], "veiled"),
        ([PutAside(1)], "is a stray"),
    ],
)
def test_what_the_game_has_a_use_for_is_no_stray(commands, saying):
    game = with_a_line().do(*commands)
    assert saying in why_not_a_stray(game.table, 1)
    game.refuses(PutAside(1), saying)


def test_a_projects_site_is_no_stray_in_its_own_game_or_a_later_one():
    game = with_a_line(year_opening).go_to("action").do(ChooseAction("project"), StartProject(1, 6))
    game.refuses(PutAside(1), "turn was played")
    Played(ages_opening(after=game.do(FinishEarly()).table)).refuses(PutAside(1), "earlier game’s story")
    game.do(TakeBack(), TakeBack(), PutAside(1)).refuses(StartProject(1, 6), "Bring it back")


def test_nothing_can_be_done_with_a_stray():
    game = with_a_line().do(PutAside(1))
    game.refuses(UndoMark(), "Bring it back")
    game.mark("Ford")
    changes = NameMark("", 1, change="gone"), LinkMark(2, 1, "grows")
    for command in *changes, NamePlace(1, "Weir"), VeilMark(1), MoveName(1, (9, 9)), MendMark(1, (line(),)):
        game.refuses(command, "Bring it back")


def test_a_stray_that_copies_a_veiled_drawing_is_neither_listed_nor_brought_back():
    game = Played(ages_opening())
    for x in 500, 900:
        game.do(AddInk((replace(line(x), seed=9),)), NameMark(""))
    game.do(PutAside(2), VeilMark(1)).refuses(BringBack(2), "veiled")
    assert strays_of(game.table) == ()
    game.do(LiftMarkVeil(1), BringBack(2))


def finished_with(*strays):
    game = Played(year_opening(2)).do(AddInk((box("coast", 250, 200, 3550, 1950),)), NameMark("The Isle"))
    game.play(until=lambda table: table.turn == 3).go_to("action")
    for stray in strays:
        game.do(AddInk((stray,)), NameMark(""))
    game.do(FinishEarly())
    return game.do(*[PutAside(len(game.table.world.marks))] * len(strays)).table


@pytest.mark.usefixtures("qapp")
def test_every_export_is_that_of_a_game_in_which_it_was_never_drawn(tmp_path):
    formats = [name for name in QUICK + SLOW if name != "map.json"]
    one, other = (views_of(finished_with(*strays), tmp_path / f"{len(strays)}", formats) for strays in ([], [WOOD]))
    assert sorted(name for name in one | other if one.get(name) != other.get(name)) == []


def test_a_later_game_holds_nothing_of_it():
    one, other = finished_with(WOOD), finished_with(line(1500, 900))
    assert stored(gone_closer(one).events) == stored(gone_closer(other).events)
    assert stored(ages_opening(after=one)) == stored(ages_opening(after=other))
    later = Played(ages_opening(after=one))
    assert later.record["marks"][-1]["stray"]
    later.refuses(BringBack(len(one.world.marks)), "not one of")


def test_a_stray_on_a_closer_map_leaves_the_locator():
    near = gone_closer(Played(ages_opening()).do(AddInk((WOOD,)), NameMark("")).table)
    assert unveiled_locator(near.table.world).marks[0].strokes
    assert not unveiled_locator(near.do(PutAside(1)).table.world).marks[0].strokes


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", OPENINGS)
def test_in_any_play_strays_are_out_of_sight_and_can_come_back(kind, seed):
    game = Played(OPENINGS[kind](Random(seed)), seed)
    for count in range(200):
        mark = game.chance.randint(1, len(game.table.world.marks) + 1)
        own = [[AddInk((line(),)), NameMark("")], [PutAside(mark)], [PutAside(mark)], [BringBack(mark)]]
        own += [[NameMark("", mark, change="gone")], [anything(game)], [anything(game)]]
        own += [[TakeBack()] if game.table.play.over else next_commands(game.table, game.chance)] * 3
        with suppress(Refusal):
            game.do(*game.chance.choice(own))
        strays = game.table.world.strays
        assert {mark.id for mark in strays} == {mark.id for mark in game.table.world.marks if mark.stray}
        assert not any(mark.name or game.table.play.relies_on(mark.id) for mark in strays)
        assert count % 20 or not numbers_in_sight(game.table) & {mark.id for mark in strays}
    assert any(isinstance(event, PutAside) for event in game.events)
    assert game.reopened().record == game.record
    back = engine.fold((BringBack(mark.id) for mark in strays_of(game.table)), game.table)
    assert all(back.world.mark(mark.id) == mark for mark in strays)
