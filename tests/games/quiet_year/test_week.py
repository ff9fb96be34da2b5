import pytest

from indelible.cards.effects import Effect
from indelible.cards.oracle import FACES, KING_OF_SPADES, Face
from indelible.games.core.ink import AddInk
from indelible.games.core.turns import FinishEarly, TakeBack
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.contempt import ChangeContempt
from indelible.games.quiet_year.events import Screen
from indelible.games.quiet_year.state import speaking_order
from indelible.games.quiet_year.telling import REFLECTIONS
from tests.games.tables import line, year_opening
from tests.games.years import Year, year_with, year_with_dice


def test_set_up_takes_a_detail_and_a_resource_from_each_and_one_abundance():
    year, asked = Year(year_opening()), []
    steps = [rules.FinishDetail()] * 3 + [*map(rules.NameResource, ("Fish", "Rope", "Sleep"))]
    for step in (*steps, rules.ChooseAbundance("Rope")):
        asked.append((year.step, year.speaker))
        year.do(step)
    names = ("North", "East", "South")
    assert asked == [*((step, name) for step in ("detail", "name-resource") for name in names), ("abundance", None)]
    assert (year.record["abundances"], year.record["scarcities"]) == (["Rope"], ["Fish", "Sleep"])
    assert (year.step, year.speaker) == ("draw", "North")


def test_a_detail_needs_no_name_and_is_its_players():
    year = Year(year_opening()).do(rules.FinishDetail(), AddInk((line(),)), rules.FinishDetail())
    assert [(m["name"], m["player"], m["turn"]) for m in year.record["marks"]] == [(None, "East", None)]


def test_a_resource_needs_a_name_of_its_own():
    year = Year(year_opening()).go_to("name-resource").do(rules.NameResource("Fish"))
    year.refuses(rules.NameResource(" fish "), "already named")
    year.refuses(rules.NameResource("  "), "a name")
    year.go_to("abundance").refuses(rules.ChooseAbundance("Gold"), "that were named")


def test_a_week_is_event_then_projects_then_one_action():
    year, seen = year_with_dice([1]), []
    for step in rules.DrawCard(), rules.ChooseOption(0), rules.GoOn(), rules.GoOn(), rules.ChooseAction("discuss"):
        year.do(step)
        seen.append((year.step, year.dice))
    assert seen == [("choose", {1: 1}), ("tell", {1: 1}), ("narrate", {}), ("action", {}), ("discuss", {})]
    assert (year.do(rules.GoOn()).step, year.speaker) == ("draw", "South")


def test_a_one_week_project_from_week_threes_action_completes_in_week_four_before_the_action():
    year = year_with().weeks(2).week(project=("Mend the weir", 1))
    assert year.event().dice == {1: 1}
    assert (year.do(rules.GoOn()).step, year.record["projects"][0]["ended"]) == ("narrate", 4)
    assert year.do(rules.GoOn()).step == "action"


def test_a_project_that_the_event_started_waits_until_next_week():
    year = year_with({3: Effect("start")}).weeks(2).event().start("Mend the weir", 1).talk().discuss()
    assert (year.this_week["dice"], year.this_week["actions"]) == ({"1": 1}, ["discuss"])
    assert year.event().talk().endings == [("completed", "South")]


def test_the_starter_narrates_a_project_that_runs_its_course():
    year = year_with().week().week(project=("Mend the weir", 1)).event().do(rules.GoOn())
    assert (year.table.active.name, year.speaker, year.endings) == ("South", "East", [("completed", "East")])


def test_the_active_player_narrates_a_project_that_an_event_ends():
    year = year_with({3: Effect("finish")}).week().week(project=("Mend the weir", 1)).event()
    assert (year.step, year.speaker, year.endings) == ("narrate", "South", [("early", "South")])


def test_several_projects_can_finish_in_one_week():
    year = year_with_dice([1, 1, 2]).event()
    assert [year.do(rules.GoOn()).speaker for _ in range(2)] == ["North", "East"]
    assert year.dice == {3: 1}


def test_a_discovery_is_its_mark():
    year = year_with().event().talk().do(rules.ChooseAction("discover"))
    year.refuses(rules.GoOn(), "not the next step")
    year.refuses(rules.Discover(1), "Draw the discovery")
    year.mark("A cave")
    assert (year.step, year.this_week["actions"], year.this_week["marks"]) == ("end", ["discover"], [1])
    year.mark("Its path")
    assert (year.speaker, year.this_week["marks"], year.do(rules.EndWeek()).speaker) == ("North", [1, 2], "East")


def test_a_mark_that_is_added_freely_takes_no_action():
    year = year_with().event().talk()
    year.mark("A passing thought")
    assert (year.step, year.this_week["actions"]) == ("action", [])


@pytest.mark.parametrize(("opening", "order"), [("question", "East South North"), ("statement", "East South")])
def test_whoever_asked_answers_last_and_whoever_stated_has_spoken(opening, order):
    year = year_with().event().talk().do(rules.ChooseAction("discuss"), rules.OpenWith(opening))
    assert [player.name for player in speaking_order(year.table, opening)] == order.split()
    assert f"Then {order}." in year.prompt.line.replace(",", "").replace(" and", "")
    assert year.do(rules.GoOn()).step == "draw"


def test_a_project_takes_one_to_six_weeks_at_a_new_or_an_old_site():
    year = year_with()
    old = year.mark("The weir")
    year.event().talk().do(rules.ChooseAction("project"))
    for weeks in 0, 7:
        year.refuses(rules.StartProject(old.id, weeks), "1 to 6 weeks")
    year.refuses(rules.StartProject(2, 3), "no Mark 2")
    project = year.do(rules.StartProject(old.id, 6, "Mend it")).record["projects"][0]
    assert (project["name"], project["mark"], project["weeks"]) == ("Mend it", old.id, 6)


@pytest.mark.parametrize("steps", [[rules.DrawCard()], [rules.DrawCard(), rules.ChooseOption(0), rules.GoOn()]])
def test_a_step_that_is_sent_twice_happens_once(steps):
    year_with().do(*steps).refuses(steps[-1], "not the next step")


def test_the_season_turns_once_with_a_break_and_a_new_layer():
    year = year_with().weeks(13)
    assert (year.step, year.speaker) == ("season", None)
    year.event().mark("First heat")
    assert (year.this_week["chapter"], year.record["marks"][0]["layer"]) == ("Summer", "Summer")


def test_the_king_of_spades_stops_play_at_once():
    year = year_with(deck=(Face("A", "spades"), KING_OF_SPADES, Face("2", "spades")))
    year.week(project=("Mend the weir", 1)).do(rules.DrawCard())
    assert (year.step, year.dice, year.prompt.moves, year.endings) == ("over", {1: 1}, (), [(None, None)])
    assert (year.this_week["effects"], year.this_week["actions"]) == (["end the game"], [])
    assert [question for _, question in year.prompt.notes] == list(REFLECTIONS.values())
    for command in rules.DrawCard(), rules.ChooseAction("discuss"), FinishEarly():
        year.refuses(command, "game is over")
    year.refuses(rules.CorrectDie(1, 0), "stay unfinished")


def test_a_card_with_every_choice_struck_is_the_weather_and_the_week_goes_on():
    year = year_with_dice([3], Effect("hold"), struck=((FACES[1], 0), (FACES[1], 1))).event()
    assert "weather" in year.prompt.line
    assert (year.talk().step, year.dice, year.this_week["effects"]) == ("action", {1: 2}, [])
    assert f"on {FACES[1]}" not in str(year.record)
    assert len(year.table.play.dealt) == 52


def test_a_struck_choice_is_neither_offered_nor_accepted():
    year = year_with(struck=((FACES[0], 0),)).do(rules.DrawCard())
    assert year.prompt.moves == (("Go on", rules.ChooseOption(1), True),)
    year.refuses(rules.ChooseOption(0), "no such choice")


def test_the_king_of_spades_cannot_be_struck():
    year = year_with(deck=(KING_OF_SPADES,), struck=((KING_OF_SPADES, 0), (KING_OF_SPADES, 1))).event()
    assert (year.step, year.this_week["weather"]) == ("over", False)


def test_screening_in_play_strikes_and_restores_only_the_cards_to_come():
    year = year_with(struck=((FACES[0], 0), (FACES[2], 0))).do(rules.DrawCard())
    year.do(Screen(((FACES[0], 1), (FACES[1], 0), (KING_OF_SPADES, 0))))
    assert year.table.struck == {("ace of hearts", 0), ("2 of hearts", 0)}
    assert [move.command for move in year.prompt.moves] == [rules.ChooseOption(1)]


def test_take_back_lifts_no_screening():
    year = year_with().do(rules.DrawCard(), Screen(((FACES[1], 0), (FACES[1], 1))), TakeBack())
    assert "weather" in year.week().event().prompt.line


def test_contempt_is_taken_and_returned_at_any_time():
    year = year_with().do(ChangeContempt(1)).event().do(ChangeContempt(1), ChangeContempt(2), ChangeContempt(2, False))
    assert (year.record["contempt"], year.step) == ({"North": 0, "East": 2, "South": 0}, "tell")
    year.refuses(ChangeContempt(0, taken=False), "holds no contempt")


def test_a_die_that_is_corrected_to_zero_completes_as_usual():
    year = year_with_dice([4]).do(rules.CorrectDie(1, 0))
    assert (year.step, year.speaker, year.endings) == ("narrate", "North", [("completed", "North")])
    assert (year.talk().step, year.speaker) == ("draw", "East")


def test_resources_change_whenever_the_fiction_does_and_are_never_on_both_lists():
    year = year_with().event().do(rules.ChangeResource("abundance", "rope"), rules.ChangeResource("scarcity", "Tea"))
    assert (year.record["abundances"], year.record["scarcities"]) == (["Fish", "rope"], ["Sleep", "Tea"])
    year.refuses(rules.ChangeResource("scarcity", "TEA"), "already scarce")
    year.refuses(rules.ChangeResource("abundance", "Tea", remove=True), "not abundant")


@pytest.mark.parametrize(("dice", "label"), [([], "add a scarcity"), ([3, 4], "add 2 weeks to one die")])
def test_the_telling_names_the_fallback_if_that_applies(dice, label):
    delay = Effect("dice", weeks=2, otherwise=(Effect("resource", pool="scarcity"),))
    year = year_with_dice(dice, delay).do(rules.DrawCard(), rules.ChooseOption(0))
    assert year.prompt.line.endswith(f"Then {label}.")
