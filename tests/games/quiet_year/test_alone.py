"""One person plays, and contempt in any game."""

import re

import pytest

from indelible.cards.oracle import FACES
from indelible.games import engine
from indelible.games.catalogue import GAMES, prompt_of
from indelible.games.chronicle import stories
from indelible.games.core.cast import RemoveFigure, VeilFigure
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.contempt import ChangeContempt, GoUnheard
from indelible.games.undo import Undo
from indelible.sample.play import sample_events
from tests.games.tables import Played, year_opening
from tests.games.years import year_with


def alone():
    return Played(year_opening(players=1)).go_to("tell")


def test_one_player_draws_and_names_for_three():
    year, steps = Played(year_opening(players=1)), []
    year.play(until=lambda table: steps.append(prompt_of(table).step) or not table.play.setting_up)
    assert steps == [*["detail"] * 3, *["name-resource"] * 3, "abundance", "draw"]
    assert (len(year.record["abundances"]), len(year.record["scarcities"])) == (1, 2)


@pytest.mark.parametrize("game", GAMES)
def test_the_sample_plays_alone_to_the_end_and_nothing_speaks_of_other_players(game):
    table, said = engine.fold([]), set()
    for event in sample_events(game, players=1):
        table = engine.apply(table, event)
        if table.game and type(event).__name__ == "StepTaken":
            said |= {prompt_of(table).line, prompt_of(table).detail}
    assert table.play.over
    assert not [words for words in said if re.search("Everyone|aloud|agree|the table|opens", words)]


def test_a_voice_holds_contempt_and_the_record_and_the_chronicle_name_it():
    year = alone().do(GoUnheard("The fishers"), GoUnheard("the Fishers"), ChangeContempt(0, False, voice=1))
    assert year.reopened().record["contempt"] == {"North": 0, "The fishers": 1}
    assert year.record["turns"][0]["contempt"] == [{"player": "The fishers", "change": by} for by in (1, 1, -1)]
    told = [(line.label, line.text) for line in stories(year.table)[0].entries[0].lines if not line.bookkeeping]
    assert told[-2:] == [("Took contempt", "The fishers"), ("Let go of contempt", "The fishers")]
    assert year.do(Undo()).record["contempt"]["The fishers"] == 2
    year.refuses(RemoveFigure(1), "held contempt")


def test_a_veiled_voice_is_nowhere():
    year = alone().do(GoUnheard("SECRET"), VeilFigure(1))
    assert "SECRET" not in f"{year.record}{stories(year.table)}"
    assert year.record["turns"][0]["contempt"] == []


def test_each_week_records_its_own_contempt():
    year = year_with().event().do(ChangeContempt(1)).talk().discuss().do(ChangeContempt(2))
    year.event().do(ChangeContempt(1, taken=False))
    assert [[tuple(each.values()) for each in turn["contempt"]] for turn in year.record["turns"]] == [
        [("East", 1), ("South", 1)],
        [("East", -1)],
    ]


def test_the_action_can_follow_the_telling_at_once_unless_a_project_is_about_to_finish():
    year = year_with(deck=FACES).week(project=("The weir", 2)).event()
    assert year.do(rules.ChooseAction("discuss")).dice == {1: 1}
    year.do(rules.GoOn()).event().refuses(rules.ChooseAction("discuss"), "not the next step")
