import pytest

from indelible.games import engine
from indelible.games.chronicle import stories
from indelible.games.core.opening import TableSet
from indelible.games.core.players import Arrive, ComeBack, Leave, RenamePlayer
from indelible.games.core.turns import PassTurn, TakeBack
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.contempt import ChangeContempt
from indelible.refusal import Refusal
from tests.games.tables import PLAYERS, Played, year_opening
from tests.games.years import year_with, year_with_dice


def order(year):
    return " ".join(turn["player"] for turn in year.record["turns"])


@pytest.mark.parametrize(
    ("players", "saying"),
    [((), "1 to 6"), ((*PLAYERS, "Seventh"), "1 to 6"), (("Al", " al "), "Two players"), (("Al", " "), "a name")],
)
def test_a_table_is_one_to_six_players_with_distinct_names(players, saying):
    with pytest.raises(Refusal, match=saying):
        engine.begin(TableSet("", players), year_opening()[-1])


def test_a_latecomer_plays_and_speaks_from_their_seat():
    year = year_with().week().do(Arrive("Late", after=0)).weeks(3).event().talk().do(rules.ChooseAction("discuss"))
    assert order(year) == "North Late East South North"
    assert "Then Late, East, South and North." in year.prompt.line
    assert year.record["players"] == ["North", "Late", "East", "South"]


def test_someone_who_leaves_is_passed_over_until_they_come_back():
    year = year_with().do(Leave(1)).weeks(2).event().talk().do(rules.ChooseAction("discuss"))
    assert "Then South and North." in year.prompt.line
    assert order(year.do(rules.GoOn(), ComeBack(1)).weeks(2)) == "North South North East South"


def test_the_next_player_finishes_a_leavers_turn_and_keeps_their_own():
    year = year_with().event().do(Leave(0))
    assert year.speaker == "East"
    assert order(year.talk().discuss().week()) == "North East"


@pytest.mark.parametrize("leaves_in_time", [True, False])
def test_the_active_player_narrates_for_someone_who_has_left(leaves_in_time):
    year = year_with_dice([1]).event()
    year.do(*[Leave(0), rules.GoOn()][:: 1 if leaves_in_time else -1])
    assert (year.step, year.speaker, year.talk().endings) == ("narrate", "East", [("completed", "East")])


def test_a_table_never_has_fewer_than_one_or_more_than_six():
    year_with(players=2).do(Leave(0)).refuses(Leave(1), "at least one")
    full = year_with(players=6)
    full.refuses(Arrive("Late", 0), "at most 6")
    full.do(Leave(0), Arrive("Late", 0)).refuses(ComeBack(0), "at most 6")


def test_set_up_asks_a_latecomer_for_a_resource_and_does_not_wait_for_a_leaver():
    game = Played(year_opening()).do(Leave(0))
    assert game.speaker == "East"
    assert game.go_to("abundance").do(Arrive("Late", 1)).speaker == "Late"
    assert game.go_to("draw").speaker == "East"


def test_a_new_name_is_used_everywhere():
    year = year_with_dice([1]).do(ChangeContempt(0)).week()
    year.refuses(RenamePlayer(0, "EAST"), "Two players")
    year.do(RenamePlayer(0, "<b>R&D</b>"))
    assert "North" not in f"{year.record} {stories(year.table)}"
    assert (year.record["players"][0], year.endings) == ("<b>R&D</b>", [("completed", "<b>R&D</b>")])


def test_a_pass_hands_on_the_turn_and_its_card_and_can_be_taken_back():
    year = year_with().do(PassTurn()).event().do(PassTurn())
    assert (year.speaker, year.this_week["card"]["rank"], order(year)) == ("South", "A", "South")
    assert order(year.do(TakeBack()).talk().discuss().week()) == "East South"


def test_take_back_does_not_undo_an_arrival_or_a_departure():
    year = year_with().event().do(Arrive("Late", 0), Leave(0), TakeBack(), TakeBack())
    assert (year.step, year.speaker) == ("draw", "Late")
