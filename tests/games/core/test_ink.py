import pytest

from indelible.games.chronicle import provenance
from indelible.games.commands import NameMark
from indelible.games.core import ink
from indelible.games.core.players import Arrive, ComeBack, Leave
from indelible.games.core.turns import FinishEarly, PassTurn, TakeBack
from indelible.games.quiet_year import rules
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.world.marks import Picture
from indelible.world.stroke import Stroke, pack
from tests.games.tables import Played, ages_opening, line, year_opening
from tests.games.years import year_with, year_with_dice

DOT = ink.AddInk((Stroke(pack([(5, 5)])),))
SHIFT = ink.MoveInk((1, 0, 0, 1, 100, 0))


@pytest.fixture
def year():
    return year_with().event()


def test_wet_ink_can_be_moved_undone_redone_and_cleared(year):
    year.do(
        ink.AddInk((line(),)), SHIFT, DOT, ink.UndoInk(), ink.ClearInk(), ink.UndoInk(), ink.UndoInk(), ink.RedoInk()
    )
    assert year.reopened().do(NameMark("Moved")).table.world.marks[0].strokes == (line(600),)


@pytest.mark.parametrize("command", [ink.UndoInk(), ink.ClearInk(), SHIFT, ink.RedoInk()])
def test_nothing_reaches_dried_ink(year, command):
    year.mark("Dry")
    year.refuses(command, "wet ink|nothing to redo")


@pytest.mark.parametrize(("name", "saying"), [("x" * 121, "too long"), ("\ud800", "broken character")])
def test_a_name_that_will_not_do_is_asked_for_again_and_the_ink_stays_wet(year, name, saying):
    year.do(DOT).refuses(NameMark(name), saying)
    assert year.do(NameMark("  Old\nFerry ")).table.world.marks[0].name == "Old Ferry"


def test_two_marks_of_one_name_are_both_kept_and_can_be_told_apart(year):
    marks = [year.mark("The Well"), year.mark("The Well"), year.talk().discuss().event().mark("The Well")]
    told = [provenance(year.table, mark) for mark in marks]
    assert told == ["North · Spring, week 1", "North · Spring, week 1 (2)", "East · Spring, week 2"]


@pytest.mark.parametrize("command", [rules.GoOn(), PassTurn(), FinishEarly(), Leave(0)])
def test_a_stray_dot_is_named_or_cleared_before_the_turn_moves_on(year, command):
    year.talk().do(rules.ChooseAction("discuss"), DOT).refuses(command, "Name your drawing first")
    year.do(ink.ClearInk(), command)
    assert not year.table.world.wet


def test_cleared_ink_cannot_come_back_in_the_next_players_turn(year):
    year.talk().do(DOT, ink.ClearInk()).discuss().refuses(ink.UndoInk(), "no wet ink")


@pytest.mark.parametrize("command", [TakeBack(), Arrive("Late", after=0), ComeBack(1)])
def test_wet_ink_is_not_handed_to_another_player_between_turns(command):
    year_with().do(Leave(1)).week().do(DOT).refuses(command, "Name your drawing first")


def test_wet_ink_is_not_handed_to_a_narrator_or_back_from_one():
    year = year_with_dice([1]).event()
    year.do(DOT).refuses(rules.CorrectDie(1, 0), "Name your drawing first")
    year.do(ink.ClearInk(), rules.GoOn(), DOT).refuses(TakeBack(), "Name your drawing first")
    assert year.do(NameMark("The new weir")).record["marks"][-1]["player"] == "North"


def test_a_change_is_a_new_mark_and_both_stay(year):
    old = year.mark("The Granary")
    year.do(DOT).refuses(NameMark("Itself", changes=2), "earlier one")
    scene = scene_of(year.do(NameMark("The Empty Granary", changes=old.id, change="becomes")).table)
    assert (scene.marks[0], len(scene.marks), scene.places.of(old.id).marks) == (old, 2, scene.marks)


def test_a_correction_changes_words_author_layer_and_link_but_never_ink(year):
    year.mark("First")
    mark = year.mark("Tpyo")
    year.do(ink.AddLayer("Rumours"), ink.CorrectMark.of(mark, name="Typo", player=2, layer=5, changes=1))
    told = year.record["marks"][1]
    assert (told["name"], told["player"], told["layer"], told["changes"]) == ("Typo", "South", "Rumours", 1)
    assert year.table.world.marks[1].strokes == mark.strokes
    for wrong, saying in (
        ({"note": "x" * 10_500}, "too long"),
        ({"player": 3}, "not at the table"),
        ({"layer": 6}, "no layer"),
    ):
        year.refuses(ink.CorrectMark.of(mark, **wrong), saying)


def test_only_the_tables_own_layers_are_renamed_and_no_two_alike(year):
    year.do(ink.AddLayer("rumours"), ink.RenameLayer(5, "Rumours"))
    year.refuses(ink.AddLayer("SPRING"), "already a layer")
    year.refuses(ink.RenameLayer(1, "Thaw"), "own layers")
    assert year.table.world.layers[5].name == "Rumours"


@pytest.mark.parametrize("point", [(float("nan"), 0), (0, float("inf")), (1e6, 0)])
def test_a_line_that_is_nowhere_on_any_map_is_refused(year, point):
    year.refuses(ink.AddInk((Stroke(pack([point])),)), "too far")


def test_paper_is_added_up_to_a_limit(year):
    year.do(ink.AddPaper("top"), *[ink.AddPaper("left")] * 12).refuses(ink.AddPaper("right"), "as large as it can be")
    assert year.record["map"] == {
        "left": -11_520,
        "top": -960,
        "width": 15_360,
        "height": 3_120,
        "kind": "world",
        "style": "painted",
    }


def test_a_picture_can_only_be_the_beginning_map():
    game = Played(ages_opening()).do(ink.LayPicture(Picture(b"photo", (0, 0, 9, 9)))).go_to("draw")
    game.refuses(ink.LayPicture(None), "beginning map")


def test_a_viewpoint_shows_a_moment_or_some_layers_and_changes_nothing():
    year = year_with().week(project=("The weir", 6)).weeks(13)
    year.event().mark("Summer hay")

    def seen(**view):
        scene = scene_of(year.table, Viewpoint(**view))
        return [mark.name for mark in scene.marks], [die.value for die in scene.dice]

    assert seen() == (["The weir", "Summer hay"], [])
    assert (seen(turn=0), seen(turn=3)) == (([], []), (["The weir"], [4]))
    assert seen(hidden=frozenset({1})) == seen(solo=2) == (["Summer hay"], [])
    assert list(scene_of(year.table, Viewpoint(fade=True)).dimmed) == [1]


def test_a_cleared_detail_cannot_come_back_as_the_next_players():
    Played(year_opening()).do(DOT, ink.ClearInk(), rules.FinishDetail()).refuses(ink.UndoInk(), "no wet ink")
