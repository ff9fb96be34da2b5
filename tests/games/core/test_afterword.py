import pytest

from indelible.games.chronicle import provenance, stories
from indelible.games.commands import NameMark, NamePlace, UndoMark
from indelible.games.core import ink
from indelible.games.core.players import WriteNote
from indelible.games.core.turns import FinishEarly, TakeBack
from indelible.games.quiet_year.contempt import ChangeContempt
from indelible.games.viewpoint import Viewpoint, scene_of, viewpoint_of
from tests.games.tables import Played, ages_opening, year_opening
from tests.games.years import year_with


@pytest.fixture(params=[ages_opening, year_opening])
def ended(request):
    game = Played(request.param(2)).play(until=lambda table: table.turn == 3).go_to("draw")
    game.mark("")
    return game.do(FinishEarly())


def test_an_afterword_has_its_own_layer_and_no_turn_and_leaves_the_ending_as_it_was(ended):
    scene, turns = scene_of(ended.table), ended.record["turns"]
    new = ended.mark("A later inn")
    ended.do(NameMark("", 1, change="gone"), NamePlace(new.id - 1, "Named at last"))
    ended = ended.do(WriteNote(ended.table.afterword_key, "Years pass"), ink.MoveName(new.id, (9, 9))).reopened()
    table, record = ended.table, ended.record
    assert (record["over"], record["turns"]) == (True, turns)
    assert record["afterword"] == {"marks": [new.id, new.id + 1, new.id + 2], "notes": ["Years pass"]}
    assert [record["marks"][-1][key] for key in ("layer", "turn", "afterword")] == ["Afterword", None, True]
    assert provenance(table, new) == "The table · the afterword"
    assert scene_of(table).places.state(1) == "ghost"
    for view in (
        Viewpoint(turn=table.turn),
        viewpoint_of(table, None, [layer.name for layer in scene.layers], Viewpoint()),
    ):
        assert list(scene_of(table, view).places) == list(scene.places)
    assert new not in scene_of(table, Viewpoint(turn=0)).marks


def test_the_ending_stands_once_the_afterword_has_a_mark(ended):
    ended.mark("A later inn")
    ended.refuses(TakeBack(), "afterword has begun")
    assert not ended.do(UndoMark(), ink.ClearInk(), TakeBack()).table.play.over


def test_only_the_latest_mark_of_an_afterword_is_a_slip(ended):
    ended.refuses(UndoMark(), "game has ended")
    ended.mark("One")
    ended.mark("Two")
    ended.do(UndoMark(), ink.ClearInk()).refuses(UndoMark(), "only the latest")


def test_a_later_game_begins_from_the_afterword(ended):
    new = ended.mark("A later inn")
    later = Played(year_opening(after=ended.table)).table
    assert new in scene_of(later, Viewpoint(turn=0)).marks
    assert (stories(later)[0].afterword_marks, later.has_afterword) == ((new.id,), False)


def test_the_story_ends_with_the_lists_the_contempt_and_what_was_left_unfinished():
    year = year_with().week(project=("Mend the weir", 3)).do(ChangeContempt(1), FinishEarly())
    story = stories(Played(ages_opening(after=year.table)).table)[0]
    assert (story.abundances, story.scarcities) == (("Fish",), ("Rope", "Sleep"))
    assert story.contempt == (("North", 0), ("East", 1), ("South", 0))
    assert [line.text for line in story.unfinished] == ["Mend the weir"]
