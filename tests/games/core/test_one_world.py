import pytest

from indelible.games.chronicle import provenance, stories
from indelible.games.core.ink import AddPaper, ChoosePaper, CorrectMark
from indelible.games.core.players import WriteNote
from indelible.games.core.turns import FinishEarly, TakeBack
from indelible.games.quiet_year import rules
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.refusal import Refusal
from tests.games.tables import Played, ages_opening, year_opening
from tests.games.years import Year, year_with


@pytest.fixture(scope="module")
def history():
    game = Played(ages_opening(players=6)).do(AddPaper("left"), ChoosePaper("night")).go_to("answer")
    return game.do(WriteNote(game.prompt.notes[-1][0], "Because of the tide")).play().table


def test_the_map_and_its_chronicle_come_along(history):
    later = Played(year_opening(players=2, after=history)).reopened().table
    assert (later.world.marks, later.world.sheet) == (history.world.marks, history.world.sheet)
    assert (later.world.paper, stories(later)[0]) == ("night", stories(history)[0])
    assert provenance(later, later.world.marks[5]) == "Below · Turn 6 of The Salt Reach"
    assert scene_of(later, Viewpoint(turn=0)).marks == history.world.marks


def test_only_a_finished_map_is_handed_on():
    with pytest.raises(Refusal, match="Finish that game"):
        year_opening(after=Played(ages_opening()).table)


def test_the_record_keeps_the_two_games_apart(history):
    year = Year(year_opening(after=history)).go_to("draw").event()
    new = year.mark("Ivy on the ruins", changes=1)
    old, newest = year.record["marks"][0], year.record["marks"][-1]
    assert (old["turn"], old["earlier"], old["layer"]) == (None, {"game": 0, "turn": 1}, "The Salt Reach: Age I")
    assert (newest["turn"], newest["earlier"], newest["layer"], newest["changes"]) == (1, None, "Spring", 1)
    assert year.this_week["marks"] == [new.id]
    assert "Because of the tide" in str(year.record["earlier"])


def test_an_earlier_games_marks_answer_no_card_of_this_one(history):
    assert Played(ages_opening(after=history)).play(until=lambda table: table.turn).prompt.needs_mark


def test_take_back_stops_at_the_start_of_the_new_game(history):
    Played(year_opening(after=history)).refuses(TakeBack(), "nothing to take back")


def test_a_third_game_remembers_both(history):
    year = Played(year_opening(after=history)).play(until=lambda table: table.turn == 9).go_to("draw").do(FinishEarly())
    third = Played(ages_opening(2, after=year.table)).play()
    assert stories(third.table)[:2] == stories(year.table)
    assert {mark.era for mark in third.table.world.marks} == {0, 1, 2}


def test_a_name_corrected_in_a_later_game_is_corrected_in_the_earlier_chronicle():
    year = year_with().event().talk().do(rules.ChooseAction("discover"))
    mark = year.mark("The Tpyo")
    later = Played(ages_opening(after=year.do(FinishEarly()).table)).do(CorrectMark.of(mark, name="The Typo"))
    assert [line.text for line in stories(later.table)[0].entries[0].lines] == ["The Typo"]
