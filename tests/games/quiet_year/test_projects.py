import pytest

from indelible.cards.effects import Effect
from indelible.games.chronicle import notes_of_turn, stories
from indelible.games.commands import NameMark, ReplaceCard
from indelible.games.core.ink import VeilMark
from indelible.games.core.players import WriteNote
from indelible.games.core.turns import FinishEarly, TakeBack
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.events import MoveDie
from indelible.games.viewpoint import scene_of
from tests.games.tables import Played, year_opening
from tests.games.years import year_with, year_with_dice


def test_a_die_lies_at_the_click_and_can_be_moved():
    year = year_with().event().talk().do(rules.ChooseAction("project"))
    year.do(rules.StartProject(year.mark("The wood").id, 3, "Fell it", at=(10, 2000)))
    assert scene_of(year.table).dice[0].at == (10, 2000)
    assert scene_of(year.event().do(MoveDie(1, (30, 40)), TakeBack()).reopened().table).dice[0].at == (30, 40)


@pytest.mark.parametrize("outcome", ["abandoned", "failed", "early"])
def test_a_project_can_end_without_a_card(outcome):
    year = year_with_dice([3]).do(rules.EndProject(1, outcome))
    assert (year.step, year.speaker, year.prompt.site) == ("narrate", "East", 1)
    assert (year.talk().step, year.speaker, year.endings, year.dice) == ("draw", "East", [(outcome, "East")], {})
    year.refuses(rules.EndProject(1), "already ended")
    year_with_dice([3]).do(FinishEarly()).refuses(rules.EndProject(1), "stay unfinished")


def test_a_veiled_project_ends_without_a_word():
    assert year_with_dice([1]).do(VeilMark(1)).event().do(rules.GoOn()).step == "action"
    assert year_with_dice([3]).do(VeilMark(1), rules.EndProject(1)).step == "draw"
    year = year_with_dice([1]).event().do(rules.GoOn(), VeilMark(1))
    assert (year.step, year.prompt.notes, year.prompt.site) == ("narrate", (), None)


def test_naming_what_stands_there_now_leaves_the_project_its_name():
    year = year_with().week(project=("Dig a well", 1)).event().do(rules.GoOn())
    year.do(NameMark("The Well", year.prompt.site, change="renamed"))
    assert scene_of(year.table).places.of(1).name == "The Well"
    assert [line.text for line in stories(year.table)[0].entries[1].lines] == [
        "Dig a well", "The site of “Dig a well” was renamed The Well"
    ]  # fmt: skip


def told_and_taken_back():
    year = year_with().week(project=("Dig a well", 1)).event().do(rules.GoOn())
    year.do(WriteNote(year.prompt.notes[0][0], "It was dry"))
    while year.table.play.projects:
        year.do(TakeBack())
    return year


def test_a_projects_words_never_pass_to_the_next_project_of_its_number():
    year = told_and_taken_back().do(VeilMark(1)).start("Plant a hedge", 1).event().do(rules.GoOn())
    assert year.table.note(year.prompt.notes[0][0]) == ""
    assert "dry" not in str(year.record)


def test_the_same_project_begun_again_finds_its_words():
    assert "It was dry" in str(told_and_taken_back().do(rules.StartProject(1, 1)).event().talk().record)


def test_a_veiled_mark_is_never_offered_or_taken_as_a_site():
    year = year_with({1: Effect("start")}).event().start("Oops", 2).do(VeilMark(1), ReplaceCard()).talk()
    assert year.do(rules.ChooseAction("discover")).prompt.moves == ()
    year.do(TakeBack(), rules.ChooseAction("project")).refuses(rules.StartProject(1, 2), "veiled")


def test_a_discovery_has_a_place_for_its_words_at_the_next_step_and_later():
    year = year_with().event().talk().do(rules.ChooseAction("discover"))
    year.mark("A cave")
    ((key, question),) = year.prompt.notes
    assert (year.step, question) == ("end", "About A cave (optional)")
    assert key in dict(notes_of_turn(year.week().table, 1))
    assert year.do(WriteNote(key, "It hums")).record["marks"][0]["note"] == "It hums"


def test_counting_is_told_apart_from_story():
    year = year_with_dice([3], Effect("dice", weeks=2)).event()
    lines = [line for entry in stories(year.table)[0].entries for line in entry.lines]
    assert [(line.label, line.bookkeeping) for line in lines] == [
        ("Project started, 6 weeks", False), ("Die corrected to 3", True), ("Die changed to 5", True)
    ]  # fmt: skip


def test_a_mistyped_resource_is_mended_wherever_it_was_mentioned():
    year = year_with().event().do(rules.ChangeResource("scarcity", "Tae"))
    year.do(rules.RenameResource("Tae", "Tea"), rules.RenameResource("Fish", "Eels"))
    assert (year.record["abundances"], year.record["scarcities"]) == (["Eels"], ["Rope", "Sleep", "Tea"])
    assert not {"Tae", "Fish"} & {line.text for line in stories(year.table)[0].lines}
    year.refuses(rules.RenameResource("Tea", "rope"), "already among")
    year.refuses(rules.RenameResource("Gold", "Lead"), "not among")
    game = Played(year_opening()).go_to("name-resource").do(rules.NameResource("Rpoe"))
    assert game.do(rules.RenameResource("Rpoe", "Rope")).table.play.resources == ((0, "Rope"),)
