from typing import get_args

import pytest
from msgspec.structs import replace

from indelible.cards.effects import RULE_WORDS, Effect, EffectKind
from indelible.cards.oracle import FACES, KING_OF_SPADES, Face
from indelible.games.chronicle import stories
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.state import owed
from indelible.games.viewpoint import scene_of
from tests.games import years
from tests.games.years import year_with, year_with_dice

ADD_TEA = Effect("resource", name="Tea")


def labels(year):
    return [move.label for move in year.prompt.moves]


def offer(year, label):
    return year.do(next(move.command for move in year.prompt.moves if move.label == label))


def test_nothing_is_done_until_the_table_does_it_and_each_effect_is_offered_in_turn():
    year = year_with_dice([4], [ADD_TEA, Effect("hold")]).event(done=False)
    assert (year.step, year.this_week["effects"], labels(year)) == (
        "tell",
        [],
        ["Add a scarcity: Tea", "Skip this part of the card"],
    )
    year.refuses(rules.GoOn(), "asks for more")
    year.refuses(rules.ChooseAction("discuss"), "asks for more")
    assert labels(offer(year, "Add a scarcity: Tea")) == ["Hold the dice", "Skip this part of the card"]
    assert year.record["scarcities"][-1] == "Tea"


BY_HAND = [
    (Effect("fail"), rules.EndProject(1, "failed")),
    (Effect("fail"), rules.EndProject(1, "abandoned")),
    (Effect("fail", "any"), rules.EndProject(2, "failed")),
    (Effect("fail", "all-but-one"), rules.EndProject(2, "failed")),
    (Effect("finish"), rules.EndProject(1, "early")),
    (Effect("finish"), rules.CorrectDie(1, 0)),
    (Effect("dice", weeks=2), rules.CorrectDie(2, 6)),
    (Effect("take-over"), rules.TakeOver(1)),
    (Effect("resource"), rules.ChangeResource("scarcity", "Tea")),
    (ADD_TEA, rules.ChangeResource("scarcity", "green tea")),
    (ADD_TEA, rules.ChangeResource("scarcity", "Fever herbs")),
    (Effect("resource", remove=True), rules.ChangeResource("scarcity", "Rope", remove=True)),
]


@pytest.mark.parametrize("before_choosing", [False, True])
@pytest.mark.parametrize(("effect", "by_hand"), BY_HAND, ids=str)
def test_what_is_done_by_hand_counts_as_the_effect_and_is_not_done_again(effect, by_hand, before_choosing):
    year = year_with_dice([4, 4], replace(effect, otherwise=(Effect("grant"),))).do(rules.DrawCard())
    for command in (by_hand, rules.ChooseOption(0))[:: 1 if before_choosing else -1]:
        year.do(command)
        if year.step == "narrate":
            year.do(rules.GoOn())
    assert (labels(year)[0], year.this_week["effects"]) == ("Discover something", [RULE_WORDS[effect.kind]])
    assert sum(outcome is not None for outcome, _ in year.endings) <= 1


def test_an_effect_on_every_die_is_finished_on_those_that_the_hand_left():
    year = year_with_dice([4, 4, 4], Effect("dice", "all", weeks=1), players=4).event(done=False)
    offer(year.do(rules.CorrectDie(2, 5)), "Add 1 week to every die that is not yet turned")
    assert (year.dice, year.this_week["effects"]) == ({1: 5, 2: 5, 3: 5}, ["change dice"])


def test_of_two_scarcities_that_are_owed_the_one_that_was_named_is_done():
    year = year_with({1: [Effect("resource", name="Oil"), ADD_TEA]}).event(done=False)
    assert labels(year.do(rules.ChangeResource("scarcity", "tea")))[0] == "Add a scarcity: Oil"


def test_a_die_that_is_counted_down_by_hand_does_not_fall_again():
    year = year_with_dice([4, 4]).event(done=False).do(rules.CorrectDie(1, 3))
    assert year.do(rules.ChooseAction("discuss")).dice == year.reopened().dice == {1: 3, 2: 3}
    assert year.this_week["effects"] == []


def test_a_week_that_the_card_takes_off_is_not_the_weeks_own_fall():
    year = year_with_dice([4], Effect("dice", weeks=-1)).event(done=False).do(rules.CorrectDie(1, 3))
    assert year.do(rules.ChooseAction("discuss")).dice == {1: 2}


def test_two_weeks_that_are_added_one_at_a_time_are_both_the_cards():
    year = year_with_dice([4], Effect("dice", weeks=2)).event(done=False)
    year.do(rules.CorrectDie(1, 5), rules.CorrectDie(1, 6))
    assert [each.kind for each in year.table.play.turns[-1].happenings] == ["changed", "changed"]
    assert (year.do(rules.ChooseAction("discuss")).dice, year.this_week["effects"]) == ({1: 5}, ["change dice"])


@pytest.mark.parametrize(("weeks", "part", "whole"), [(6, 5, 10), (-3, 3, 1)])
def test_a_die_that_is_turned_part_of_the_way_is_offered_the_rest(weeks, part, whole):
    year = year_with_dice([4, 4], Effect("dice", weeks=weeks)).event(done=False).do(rules.CorrectDie(1, part))
    turns = [move.command for move in year.prompt.moves if isinstance(move.command, rules.CorrectDie)]
    assert turns == [rules.CorrectDie(1, whole)]
    assert (owed(year.do(*turns).reopened().table.play), year.this_week["effects"]) == ([], ["change dice"])


def test_every_die_is_owed_all_of_its_weeks():
    year = year_with_dice([3, 6], Effect("dice", "all", weeks=2)).event(done=False)
    year.do(rules.CorrectDie(2, 7), rules.CorrectDie(1, 5))
    assert rules.CorrectDie(2, 8) in [move.command for move in year.prompt.moves]
    assert (owed(year.do(rules.CorrectDie(2, 8)).table.play), year.this_week["effects"]) == ([], ["change dice"])


def test_projects_are_told_of_in_the_order_that_they_were_ended():
    year = year_with_dice([4, 4]).event(done=False).do(rules.EndProject(1, "early"), rules.EndProject(2, "early"))
    assert [task.project for task in year.table.play.agenda[:2]] == [1, 2]


def test_a_die_turned_week_by_week_is_told_once():
    year = year_with_dice([3], Effect("dice", weeks=3)).event(done=False)
    year.do(*(rules.CorrectDie(1, value) for value in (4, 5, 6)))
    assert [line.label for line in stories(year.table)[-1].entries[-1].lines] == ["Die changed to 6"]


def test_what_was_drawn_for_the_event_is_the_site_of_the_project_that_it_grants():
    year = year_with({1: Effect("grant", action="project")}).event(done=False)
    site = year.mark("Pasture")
    assert year.do(year.prompt.moves[0].command).prompt.moves[0].command == rules.StartProject(site.id, 1)


def test_a_change_that_the_card_did_not_ask_for_leaves_its_effect_owed():
    year = year_with({1: ADD_TEA}).event(done=False)
    year.do(rules.ChangeResource("scarcity", "Rope", remove=True), rules.ChangeResource("abundance", "Teapots"))
    assert (labels(year)[0], year.this_week["effects"]) == ("Add a scarcity: Tea", [])


@pytest.mark.parametrize("kind", get_args(EffectKind))
def test_any_effect_can_be_waived(kind):
    year = year_with_dice([4, 4], Effect(kind, weeks=1)).event(done=False)
    offer(offer(year, "Skip this part of the card"), "Hold a discussion")
    assert (year.step, year.dice, year.this_week["effects"]) == ("discuss", {1: 3, 2: 3}, [])


def test_what_is_drawn_for_an_event_is_offered_as_the_site_of_its_project():
    year = year_with({1: Effect("start")}).event(done=False)
    site = year.mark("The tower")
    assert offer(year, "Start a project").prompt.moves[0].command == rules.StartProject(site.id, 1)


def test_an_event_can_set_a_projects_least_length():
    year = year_with({1: Effect("start", weeks=4)}).event()
    site = year.mark("The tower")
    assert [move.label for move in year.prompt.moves] == ["4 weeks", "5 weeks", "6 weeks"]
    year.refuses(rules.StartProject(site.id, 3), "4 to 6 weeks")
    assert year.do(rules.StartProject(site.id, 4)).this_week["effects"] == ["start a project"]


def test_the_player_chooses_which_project_finishes_early():
    year = offer(year_with_dice([4, 5], Effect("finish")).event(), "Finish “Project 2”")
    assert (year.endings, year.talk().dice) == ([(None, None), ("early", "South")], {1: 3})
    assert year.this_week["effects"] == ["finish a project early"]


@pytest.mark.parametrize(
    ("which", "pick", "left"),
    [
        ("one", "Fail “Project 2”", [1, 3]),
        ("all-but-one", "Spare only “Project 2”", [2]),
        ("any", "Fail “Project 3”", [1, 2]),
        ("any", "None fail", [1, 2, 3]),
    ],
)
def test_projects_fail(which, pick, left):
    year = offer(year_with_dice([4, 4, 4], Effect("fail", which)).event(), pick).talk()
    assert year.endings == [(None, None) if number in left else ("failed", "North") for number in (1, 2, 3)]
    assert year.this_week["effects"] == ["fail projects"] * (len(left) < 3)


def test_a_die_may_show_more_than_six_in_the_tracker_and_on_the_map():
    year = year_with_dice([5], Effect("dice", weeks=3)).event()
    assert (year.dice, [die.value for die in scene_of(year.table).dice]) == ({1: 8}, [8])
    assert year.talk().dice == {1: 7}


def test_one_die_of_several_changes():
    year = offer(year_with_dice([5, 5], Effect("dice", weeks=-2)).event(), "Turn “Project 1” to 3").talk()
    assert (year.dice, year.this_week["effects"]) == ({1: 5 - 2 - 1, 2: 5 - 1}, ["change dice"])


def test_a_die_that_an_event_brings_to_zero_or_below_finishes_early():
    year = year_with_dice([1, 2, 5], Effect("dice", "all", weeks=-2), players=4).event()
    assert (year.dice, year.endings) == ({3: 3}, [("early", "West"), ("early", "West"), (None, None)])


def test_whoever_takes_a_project_over_redefines_it_and_narrates_it():
    year = (
        year_with_dice([2], Effect("take-over"))
        .event(done=False)
        .do(rules.TakeOver(1, "A mill instead"))
        .talk()
        .discuss()
    )
    assert year.this_week["effects"] == ["take over a project"]
    year.event().do(rules.GoOn())
    project = year.record["projects"][0]
    assert year.prompt.line == "East, tell how “A mill instead” is finished."
    assert (project["name"], project["player"], project["became"]) == ("Project 1", "North", "A mill instead")


@pytest.mark.parametrize(("option", "die", "effects"), [(0, 3, ["hold the dice"]), (1, 2, [])])
def test_the_dice_are_held_only_by_the_choice_that_says_so(option, die, effects):
    year = year_with_dice([3], Effect("hold")).event(option).talk()
    assert (year.step, year.dice, year.this_week["effects"]) == ("action", {1: die}, effects)
    assert year.discuss().week().dice == {1: die - 1}


@pytest.mark.parametrize(
    ("effect", "typed", "abundant", "scarce"),
    [
        (ADD_TEA, None, "Fish", "Rope Sleep Tea"),
        (Effect("resource", pool="abundance"), "Mud", "Fish Mud", "Rope Sleep"),
        (Effect("resource", remove=True), "Rope", "Fish", "Sleep"),
        (Effect("resource", pool="abundance", remove=True, name="fish"), None, "", "Rope Sleep"),
    ],
)
def test_a_resource_is_named_by_the_card_or_by_the_player(effect, typed, abundant, scarce):
    year = year_with({1: effect}).event().do(*[rules.ChangeResource(effect.pool, typed, effect.remove)] * bool(typed))
    assert (year.step, year.record["abundances"], year.record["scarcities"]) == (
        "tell",
        abundant.split(),
        scarce.split(),
    )
    assert year.this_week["effects"] == ["add or remove an abundance or a scarcity"]


@pytest.mark.parametrize("action", ["discover", "discuss", "project", None])
def test_a_granted_action_comes_on_top_of_the_weeks_own(action):
    year = year_with({1: Effect("grant", action=action)}).event()
    assert year.step == (action or "action")
    year.play(until=lambda table: not table.play.agenda[0].granted)
    (granted,) = year.this_week["actions"]
    year.talk().discuss()
    assert (year.this_week["actions"], year.this_week["effects"]) == (
        [action or granted, "discuss"],
        ["grant an action"],
    )


def test_a_project_from_a_granted_action_first_advances_next_week():
    year = year_with({1: Effect("grant", action="project")}).event().start("The weir", 1)
    assert (year.talk().step, year.dice) == ("action", {1: 1})


def test_a_discard_may_cross_into_a_new_season_which_turns_once():
    year = year_with({25: Effect("discard", count=2)}).weeks(25)
    assert [(card["rank"], card["suit"]) for card in year.this_week["discarded"]] == [("K", "diamonds"), ("A", "clubs")]
    assert (year.step, year.this_week["chapter"], year.this_week["effects"]) == ("season", "Summer", ["discard cards"])
    assert year.do(rules.BeginSeason()).step == "draw"
    assert year.event().table.play.turns[-1].face == Face("2", "clubs")
    assert year.talk().discuss().step == "draw"


@pytest.mark.parametrize("between", [0, 1])
def test_a_discard_never_takes_the_king_of_spades(between):
    deck = (*FACES[39 : 40 + between], KING_OF_SPADES, *FACES[45:50])
    year = year_with({1: Effect("discard", count=3)}, deck=deck).week()
    assert (len(year.this_week["discarded"]), year.this_week["effects"]) == (between, ["discard cards"] * between)
    assert (year.event().step, len(year.record["undrawn"])) == ("over", 5)


def test_a_week_that_is_ended_has_no_dice_and_no_action():
    year = year_with_dice([1], Effect("end-week")).event().talk()
    assert (year.step, year.speaker, year.dice) == ("draw", "South", {1: 1})
    assert (year.this_week["effects"], year.this_week["actions"]) == (["end the week"], [])


def test_an_effect_can_end_the_game():
    year = year_with_dice([1], [Effect("end-game"), ADD_TEA]).event()
    assert (year.step, year.dice, year.this_week["effects"]) == ("over", {1: 1}, ["end the game"])


def test_effects_happen_in_their_order():
    year = (
        year_with({1: [Effect("start"), Effect("dice", weeks=2), Effect("finish")]}).event().start("The weir", 2).talk()
    )
    assert year.this_week["effects"] == ["start a project", "change dice", "finish a project early"]


IDLE = [
    {"kind": "finish"},
    {"kind": "fail"},
    {"kind": "fail", "which": "all-but-one"},
    {"kind": "fail", "which": "any"},
    {"kind": "dice", "weeks": 1},
    {"kind": "dice", "which": "all", "weeks": -1},
    {"kind": "take-over"},
    {"kind": "hold"},
    {"kind": "resource", "name": "Rope"},
    {"kind": "resource", "name": "Gold", "remove": True},
]


@pytest.mark.parametrize("fields", IDLE, ids=str)
def test_an_effect_with_nothing_to_act_on_does_nothing_and_the_week_goes_on(fields):
    year = year_with({1: Effect(**fields)}).event()
    assert (year.step, year.this_week["effects"], year.talk().step) == ("tell", [], "action")


@pytest.mark.parametrize("fields", IDLE, ids=str)
def test_an_effect_with_nothing_to_act_on_gives_way_to_its_fallback(fields):
    year = year_with({1: Effect(**fields, otherwise=(ADD_TEA,))}).event()
    assert (year.record["scarcities"][-1], len(year.this_week["effects"])) == ("Tea", 1)


def test_a_fallback_is_passed_over_when_the_effect_can_act():
    year = year_with_dice([3], Effect("finish", otherwise=(ADD_TEA,))).event().talk()
    assert (year.dice, year.record["scarcities"]) == ({}, ["Rope", "Sleep"])


def test_a_lone_project_is_the_one_that_survives():
    assert year_with_dice([3], Effect("fail", "all-but-one")).event().talk().dice == {1: 2}


def test_an_effect_that_a_correction_leaves_with_nothing_to_act_on_gives_way():
    year = year_with_dice([3], Effect("finish", otherwise=(ADD_TEA,))).event(done=False)
    assert year.do(rules.EndProject(1)).talk().record["scarcities"][-1] == "Tea"


@pytest.mark.parametrize(("typed", "added"), [(("fish", "rope", "Salt"), "tea"), (("Fish", "Rope", "salt"), "Tea")])
def test_a_cards_resource_is_capitalised_as_the_tables_own_are(monkeypatch, typed, added):
    monkeypatch.setattr(years, "RESOURCES", typed)
    assert year_with({1: ADD_TEA}).event().record["scarcities"] == [*typed[1:], added]
