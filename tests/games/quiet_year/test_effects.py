import pytest

from indelible.cards.effects import Effect
from indelible.cards.oracle import FACES, KING_OF_SPADES, Face
from indelible.games.quiet_year import rules
from indelible.games.viewpoint import scene_of
from tests.games import years
from tests.games.years import year_with, year_with_dice

ADD_TEA = Effect("resource", name="Tea")


@pytest.mark.parametrize(
    ("effect", "then"),
    [(Effect("resource"), "resource"), (Effect("start"), "start"), (Effect("finish"), "narrate")],
)
def test_the_event_is_told_before_an_effect_asks_for_anything(effect, then):
    year = year_with_dice([4], [ADD_TEA, effect, Effect("hold")]).event(told=False)
    assert (year.step, year.record["scarcities"][-1], len(year.this_week["effects"])) == ("tell", "Tea", 1)
    assert year.do(rules.GoOn()).step == then


def test_what_is_drawn_for_an_event_is_offered_as_the_site_of_its_project():
    year = year_with({1: Effect("start")}).event(told=False)
    site = year.mark("The tower")
    assert year.do(rules.GoOn()).prompt.moves[0].command == rules.StartProject(site.id, 1)


def test_an_event_can_set_a_projects_least_length():
    year = year_with({1: Effect("start", weeks=4)}).event()
    site = year.mark("The tower")
    assert [move.label for move in year.prompt.moves] == ["4 weeks", "5 weeks", "6 weeks"]
    year.refuses(rules.StartProject(site.id, 3), "4 to 6 weeks")
    assert year.do(rules.StartProject(site.id, 4)).this_week["effects"] == ["start a project"]


def test_the_player_chooses_which_project_finishes_early():
    year = year_with_dice([4, 5], Effect("finish")).event().do(rules.PickProject(2))
    assert (year.endings, year.talk().dice) == ([(None, None), ("early", "South")], {1: 3})
    assert year.this_week["effects"] == ["finish a project early"]


@pytest.mark.parametrize(
    ("which", "pick", "left"),
    [
        ("one", rules.PickProject(2), [1, 3]),
        ("all-but-one", rules.PickProject(2), [2]),
        ("any", rules.FailProjects((3, 1, 3)), [2]),
        ("any", rules.FailProjects(()), [1, 2, 3]),
    ],
)
def test_projects_fail(which, pick, left):
    year = year_with_dice([4, 4, 4], Effect("fail", which)).event().do(pick).talk()
    assert year.endings == [(None, None) if number in left else ("failed", "North") for number in (1, 2, 3)]
    assert year.this_week["effects"] == ["fail projects"] * (len(left) < 3)


def test_one_failure_cannot_be_made_into_several_or_none():
    year_with_dice([4, 4], Effect("fail")).event().refuses(rules.FailProjects(()), "one project")


def test_a_die_may_show_more_than_six_in_the_tracker_and_on_the_map():
    year = year_with_dice([5], Effect("dice", weeks=3)).event()
    assert (year.dice, [die.value for die in scene_of(year.table).dice]) == ({1: 8}, [8])
    assert year.talk().dice == {1: 7}


def test_one_die_of_several_changes():
    year = year_with_dice([5, 5], Effect("dice", weeks=-2)).event().do(rules.PickProject(1))
    assert (year.dice, year.this_week["effects"]) == ({1: 5 - 2 - 1, 2: 5 - 1}, ["change dice"])


def test_a_die_that_an_event_brings_to_zero_or_below_finishes_early():
    year = year_with_dice([1, 2, 5], Effect("dice", "all", weeks=-2), players=4).event()
    assert (year.dice, year.endings) == ({3: 3}, [("early", "West"), ("early", "West"), (None, None)])


def test_whoever_takes_a_project_over_redefines_it_and_narrates_it():
    year = year_with_dice([2], Effect("take-over")).event().do(rules.PickProject(1, "A mill instead")).talk().discuss()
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
    year = year_with({1: effect}).event().do(*[rules.PickResource(typed)] * bool(typed))
    assert (year.step, year.record["abundances"], year.record["scarcities"]) == (
        "action" if typed else "tell",
        abundant.split(),
        scarce.split(),
    )
    assert year.this_week["effects"] == ["add or remove an abundance or a scarcity"]


@pytest.mark.parametrize("action", ["discover", "discuss", "project", None])
def test_a_granted_action_comes_on_top_of_the_weeks_own(action):
    year = year_with({1: Effect("grant", action=action)}).event()
    assert year.step == "tell"
    assert year.talk().step == (action or "action")
    year.play(until=lambda table: not table.play.agenda[0].granted)
    (granted,) = year.this_week["actions"]
    year.talk().discuss()
    assert (year.this_week["actions"], year.this_week["effects"]) == (
        [action or granted, "discuss"],
        ["grant an action"],
    )


def test_a_project_from_a_granted_action_first_advances_next_week():
    year = year_with({1: Effect("grant", action="project")}).event().talk().start("The weir", 1)
    assert (year.step, year.dice) == ("action", {1: 1})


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
    year = year_with({1: [Effect("start"), Effect("dice", weeks=2), Effect("finish")]}).event().start("The weir", 2)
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
    year = year_with({1: Effect("resource", pool="abundance", remove=True, otherwise=(ADD_TEA,))}).event()
    year.do(rules.ChangeResource("abundance", "Fish", remove=True))
    assert (year.step, year.record["scarcities"][-1]) == ("action", "Tea")


@pytest.mark.parametrize(("typed", "added"), [(("fish", "rope", "Salt"), "tea"), (("Fish", "Rope", "salt"), "Tea")])
def test_a_cards_resource_is_capitalised_as_the_tables_own_are(monkeypatch, typed, added):
    monkeypatch.setattr(years, "RESOURCES", typed)
    assert year_with({1: ADD_TEA}).event().record["scarcities"] == [*typed[1:], added]
