import pytest

from indelible.games import engine
from indelible.games.chronicle import mark_name, stories
from indelible.games.commands import NameMark, NamePlace
from indelible.games.core import ink
from indelible.games.core.marks import LinkMark
from indelible.games.core.opening import TableSet
from indelible.games.core.players import Arrive, Retitle, WriteNote
from indelible.games.core.sheet import ChooseKind, ShowScatter
from indelible.games.core.turns import FinishEarly
from indelible.games.lives import life_of, lives_of
from indelible.games.quiet_year import rules
from indelible.games.viewpoint import Viewpoint, scene_of
from tests.games.tables import PLAYERS, Played, ages_opening, line, year_opening
from tests.games.years import year_with

DRAW = ink.AddInk((line(),))


@pytest.fixture
def year():
    """Week 1, with Saltmarket as Mark 1."""
    year = year_with().event()
    year.mark("Saltmarket")
    return year


def place(game, **view):
    (only,) = scene_of(game.table, Viewpoint(**view)).places
    return only


def next_week(year):
    return year.talk().discuss().event()


def changes_told(table):
    return [line.text for story in stories(table) for line in story.lines if line.change]


@pytest.mark.parametrize(
    ("commands", "states", "told"),
    [
        ([DRAW, NameMark("", 1, change="grows")], ("standing", "standing"), "Saltmarket grew"),
        ([DRAW, NameMark("Highkeep", 1, change="becomes")], ("ghost", "standing"), "Saltmarket became Highkeep"),
        ([NameMark("Brine", 1, change="renamed")], ("standing", "standing"), "Saltmarket was renamed Brine"),
        ([NameMark("", 1, change="moves", shift=(300, 0))], ("ghost", "standing"), "Saltmarket moved"),
        ([NameMark("", 1, change="ruined")], ("ruined", "standing"), "Saltmarket was ruined"),
        ([NameMark("", 1, change="gone")], ("ghost", "standing"), "Saltmarket was gone"),
    ],
)
def test_each_change_is_a_new_mark_that_the_map_the_chronicle_and_the_record_tell(year, commands, states, told):
    first = year.table.world.marks[0]
    year = next_week(year).do(*commands).reopened()
    assert (place(year).states, place(year).marks[0], changes_told(year.table)) == (states, first, [told])
    assert [year.record["marks"][1][key] for key in ("changes", "change", "place")] == [1, commands[-1].change, 1]
    assert (place(year, turn=1).states, place(year, turn=1).name) == (("standing",), "Saltmarket")


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        (NameMark("", 1, change="grows"), "Draw something"),
        (NameMark("Keep", 1, change="becomes"), "Draw something"),
        (NameMark("", 1, change="moves"), "Draw something"),
        (NameMark("Saltmarket", 1, change="renamed"), "new name"),
        (NameMark("", change="ruined"), "which place"),
        (NameMark("", 9, change="gone"), "no Mark 9"),
        (NameMark("", spot=(5, 5)), "Give it a name"),
        (NameMark("", 1, change="moves", shift=(float("nan"), 0)), "too far"),
    ],
)
def test_a_change_that_lacks_something_says_what(year, command, saying):
    year.refuses(command, saying)


def test_a_move_copies_what_stands_and_no_ghost(year):
    keep, wall = line(900, 900), line(950, 950)
    year.do(
        ink.AddInk((keep,)), NameMark("", 1, change="becomes"), ink.AddInk((wall,)), NameMark("", 2, change="grows")
    )
    year.do(NameMark("", 1, change="moves", shift=(100, 0)), NameMark("", 1, change="moves", shift=(0, -50)))
    assert [mark.strokes for mark in place(year).present] == [(line(1000, 850), line(1050, 900))]


@pytest.mark.parametrize("typed", ["Saltmarket", " saltmarket "])
def test_retyping_a_places_name_makes_no_second_name(year, typed):
    grown = year.mark(typed, changes=1, change="grows")
    assert (grown.name, mark_name(grown, year.table), place(year).former_names) == ("", "Saltmarket", ())


def test_mending_a_typo_reaches_back_and_renaming_does_not(year):
    next_week(year).do(NameMark("", 1, change="ruined"), NamePlace(2, "Saltmart"))
    next_week(year).do(NameMark("Ashes", 2, change="renamed"), NamePlace(1, "The Ashes"))
    assert [place(year, turn=turn).name for turn in (1, 2, 3)] == ["Saltmart", "Saltmart", "The Ashes"]


def test_a_drawing_can_go_without_a_name_and_be_given_one_later():
    year = year_with().event().talk().do(rules.ChooseAction("discover"), DRAW, NameMark(""))
    assert (year.step, year.record["marks"][0]["name"]) == ("end", None)
    assert place(year.week().do(NamePlace(1, "The Stones")), turn=1).name == "The Stones"


def test_only_the_marks_that_a_three_ages_card_asks_for_need_names():
    game = Played(ages_opening()).go_to("mark").do(DRAW)
    game.refuses(NameMark(""), "Give it a name")
    game.do(NameMark("Saltmarket"), DRAW, NameMark("")).refuses(NamePlace(1, ""), "Give it a name")
    game.go_to("draw").go_to("mark").refuses(NameMark("", 2, change="gone"), "Give it a name")
    assert game.do(NameMark("", 1, change="ruined")).prompt.step == "question"


def test_a_bare_spot_can_be_named_and_moved():
    year = year_with().event().do(NameMark("The Wastes", spot=(70, 80)), NameMark("", 1, change="moves", shift=(5, 5)))
    assert [mark["spot"] for mark in year.record["marks"]] == [[70, 80], [75, 85]]


@pytest.mark.parametrize("unseen", ["\xad", "\u200b\u200d", "\u3164", "\u2800", "\u0301", "\ufe0f \u2060"])
def test_a_name_with_nothing_visible_is_no_name(year, unseen):
    assert year.mark(unseen).name == ""
    for command in Arrive(unseen, 0), Retitle(unseen), ink.AddLayer(unseen), rules.ChangeResource("scarcity", unseen):
        year.refuses(command, "name|title")
    stored_by_version_1 = DRAW, ink.InkDried(unseen, 1), Arrive(unseen, 0)
    assert engine.fold(stored_by_version_1, year.table).world.marks[-1].name == ""


def test_a_link_without_a_kind_joins_nothing_until_it_is_given_one(year):
    year.mark("Saltmarket", changes=1)
    assert (len(list(scene_of(year.table).places)), year.record["marks"][1]["change"]) == (2, None)
    assert place(year.do(LinkMark(2, 1, "becomes"))).states == ("ghost", "standing")
    assert (place(year.do(NamePlace(2, "Saltmart"))).name, place(year).former_names) == ("Saltmart", ())
    year.do(NameMark("", 1, change="gone")).refuses(LinkMark(3, 1, "grows"), "no drawing")


def test_hiding_a_layer_hides_its_changes_and_keeps_the_place_whole(year):
    year.do(ink.AddLayer("Fire"), ink.AddLayer("After"), NameMark("", 1, layer=5, change="ruined"))
    year.mark("", changes=2, layer=6, change="grows")
    assert place(year).states == ("ruined", "standing", "standing")
    assert place(year, hidden=frozenset({5})).states == ("standing", "standing")
    assert (place(year, solo=6).name, len(place(year, solo=6).marks)) == ("Saltmarket", 1)
    assert scene_of(year.table, Viewpoint(solo=5)).marks == ()


def test_a_rolled_start_dries_as_many_marks_through_reroll_move_and_undo():
    wood, river, hill, own = (line(x) for x in (100, 200, 300, 400))
    game = Played(ages_opening()).do(ink.AddInk((wood, river), groups=(1, 1)))
    game.do(ink.AddInk((river, hill, wood), instead=True, groups=(2, 1)), ink.AddInk((own,)))
    game.do(ink.ClearInk(), ink.UndoInk(), ink.MoveInk((1, 0, 0, 1, 10, 0)), NameMark("Mine"))
    assert [(mark.name, mark.strokes) for mark in game.reopened().table.world.marks] == [
        ("", (line(210), line(310))), ("", (line(110),)), ("Mine", (line(410),))
    ]  # fmt: skip


def test_beginning_play_dries_a_start_into_its_groups():
    game = Played(ages_opening()).do(ink.AddInk((line(),)), ink.AddInk((line(1), line(2), line(3)), groups=(2, 1)))
    game.refuses(ink.AddInk((line(),), groups=(2,)), "more strokes")
    game.do(game.prompt.moves[0].command)
    assert [len(mark.strokes) for mark in game.table.world.marks] == [1, 2, 1]


def test_a_new_map_has_a_kind_and_a_later_game_keeps_it():
    deal = year_opening()[-1]
    game = Played(engine.begin(TableSet("", PLAYERS[:2]), deal, kind="village"))
    assert game.record["map"]["kind"] == "village"
    game.do(ChooseKind("stars"), ShowScatter(False), FinishEarly())
    later = Played(engine.begin(TableSet("", PLAYERS[:2]), deal, game.table, "city"))
    scene = scene_of(later.table, Viewpoint(full_ink=True))
    assert (scene.kind, scene.scatter, scene.full_ink) == ("stars", False, True)
    later.refuses(ChooseKind("city"), "keeps the kind")


def test_a_places_life_is_told_in_order_across_games(year):
    year.do(WriteNote(year.prompt.notes[0][0], "Traders came")).talk()
    year.do(rules.ChooseAction("project"), rules.StartProject(1, 1, "Build a wall")).event().do(rules.GoOn())
    year.do(WriteNote(year.prompt.notes[0][0], "It leans"), NameMark("Walltown", year.prompt.site, change="renamed"))
    later = Played(ages_opening(after=year.do(FinishEarly()).table)).go_to("mark")
    later.do(NameMark("", 1, change="ruined", note="By fire"))
    life = life_of(later.table, 2)
    assert [(m.when, m.who, m.what, [said.text for said in m.words]) for m in life] == [
        ("Week 1 of The Salt Reach", "North", "Saltmarket was drawn", ["Traders came"]),
        ("Week 1 of The Salt Reach", "North", "Project started, 1 week: Build a wall", []),
        ("Week 2 of The Salt Reach", "North", "Finished: Build a wall", ["It leans"]),
        ("Week 2 of The Salt Reach", "North", "Saltmarket was renamed Walltown", []),
        ("Age I, turn 1", "North", "Walltown was ruined", ["By fire"]),
    ]
    assert lives_of(later.table) == {1: life}
    assert changes_told(later.do(ink.VeilMark(1)).table)[0] == "An unnamed place was named Walltown"


@pytest.mark.parametrize(
    ("name", "told"), [("", "Saltmarket was rebuilt"), ("Brine", "Saltmarket was rebuilt as Brine")]
)
def test_a_ruin_that_becomes_something_is_told_as_rebuilt(year, name, told):
    year.do(NameMark("", 1, change="ruined"), DRAW, NameMark(name, 1, change="becomes"))
    assert changes_told(year.table) == ["Saltmarket was ruined", told]


def test_a_change_made_as_a_discovery_is_told_only_as_a_change():
    year = year_with().event().talk().do(rules.ChooseAction("discover"), DRAW, NameMark("The Tinkers"))
    year.event().talk().do(rules.ChooseAction("discover"), NameMark("", 1, change="moves", shift=(300, 0)))
    told = [(line.label, line.text) for line in stories(year.table)[0].lines if line.mark]
    assert told == [("Discovered", "The Tinkers"), ("Changed", "The Tinkers moved")]
    assert year.this_week["actions"] == ["discover"]


@pytest.mark.parametrize(
    ("name", "told"),
    [("Raise a chapel", "The site of “Raise a chapel” was ruined"), ("The Chapel", "The Chapel was ruined")],
)
def test_a_projects_name_is_not_made_the_subject_of_a_sentence(name, told):
    year = year_with().week(project=(name, 6)).event().do(NameMark("", 1, change="ruined"))
    assert life_of(year.table, 1)[-1].what == told
    assert [line.text for line in stories(year.table)[-1].lines if line.change] == [told]
