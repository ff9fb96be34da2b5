from random import Random

import pytest

from indelible.cards.decks import bundled_decks
from indelible.cards.effects import Effect
from indelible.cards.oracle import BOOKLET, FACES, KING_OF_SPADES, Option, Oracle, OracleCard
from indelible.games import engine
from indelible.games.core.opening import TableSet
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.clauses import applicable, falls_back, option_text
from indelible.games.quiet_year.dealing import KING_OF_DIAMONDS, Length, deal
from indelible.games.quiet_year.events import YearDealt
from indelible.refusal import Refusal
from tests.games.tables import PLAYERS
from tests.games.years import Year, year_with

WORDS_ONLY = Oracle("Imported", tuple(OracleCard(*face, (Option("Rain."), Option("Sun."))) for face in FACES))


def dealt(oracle):
    return Year(engine.begin(TableSet("", PLAYERS[:3]), YearDealt(oracle, FACES, "theirs"))).go_to("draw")


@pytest.fixture(params=[BOOKLET, WORDS_ONLY], ids=["booklet", "imported"])
def year(request):
    """Week 2's card is being read, and North's project shows 3."""
    return dealt(request.param).week(project=("Mend the weir", 3)).event()


def extra(year, label):
    return year.do(next(move.command for move in year.prompt.extras if move.label == label))


def test_a_week_with_no_effect_costs_no_step_for_it():
    year = dealt(BOOKLET).do(rules.DrawCard(), rules.GoOn(), rules.ChooseAction("discuss"), rules.GoOn())
    assert (year.step, year.this_week["effects"]) == ("draw", [])


def test_turning_a_die_to_nothing_finishes_its_project_early(year):
    year.do(rules.CorrectDie(1, 0), rules.GoOn())
    assert (year.step, year.endings, year.this_week["effects"]) == ("tell", [("early", "East")], ["change dice"])


def test_removing_a_die_and_changing_a_list_are_the_cards_effects(year):
    year.do(rules.ChangeResource("abundance", "Tea"), rules.EndProject(1, "failed"))
    assert year.this_week["effects"] == ["add or remove an abundance or a scarcity", "fail projects"]
    assert len(year.talk().do(rules.ChangeResource("abundance", "Wool")).this_week["effects"]) == 2


def test_a_week_taken_off_a_die_is_the_cards_doing_and_the_die_still_falls(year):
    assert (year.do(rules.CorrectDie(1, 2)).talk().dice, year.this_week["effects"]) == ({1: 1}, ["change dice"])


def test_the_dice_can_be_held(year):
    assert "Hold the dice" not in [move.label for move in extra(year, "Hold the dice").prompt.extras]
    assert year.talk().dice == {1: 3}


def test_a_project_that_the_card_starts_waits_a_week_and_costs_no_action(year):
    assert (extra(year, "Start a project").start("Dig", 2).talk().step, year.dice) == ("action", {1: 2, 2: 2})


def test_an_extra_action_comes_on_top_of_the_weeks_own(year):
    assert extra(year, "Take an extra action").talk().discuss().discuss().this_week["actions"] == ["discuss"] * 2


def test_cards_can_be_discarded_and_the_week_ended(year):
    extra(extra(year, "Discard a card"), "Cut the week short")
    assert (year.step, year.dice, year.this_week["discarded"]) == ("draw", {1: 3}, [{"rank": "3", "suit": "hearts"}])


def test_a_card_whose_effects_are_known_offers_no_others():
    year = year_with().event()
    assert year.prompt.extras == ()
    year.refuses(rules.DoEffect(Effect("grant")), "does not ask")


def test_only_the_clause_that_applies_is_read_out_and_kept():
    text = "It rains. Who minds? Add a week to one die. If no project is running, start a project to keep dry."
    option = Option(text, (Effect("dice", weeks=1, otherwise=(Effect("start"),)),))
    year = dealt(Oracle("Ours", tuple(OracleCard(*face, (option,)) for face in FACES))).do(rules.DrawCard())
    without, with_one = (
        "It rains. Who minds? Start a project to keep dry.",
        "It rains. Who minds? Add a week to one die.",
    )
    assert option_text(year.table, option) == without
    year.do(rules.ChooseOption(0)).take_offers().start("A roof", 6).talk().discuss().do(rules.DrawCard())
    assert option_text(year.table, option) == with_one
    assert [turn["card"]["text"] for turn in year.do(rules.ChooseOption(0)).record["turns"]] == [without, with_one]


@pytest.mark.parametrize("key", bundled_decks("quiet-year"))
def test_every_fallback_of_ours_is_understood(key):
    oracle, year = bundled_decks("quiet-year")[key], year_with().table.play
    options = [o for card in oracle.cards for o in card.options if any(effect.otherwise for effect in o.effects)]
    assert options
    for option in options:
        assert falls_back(year, option) is not None
        for text in applicable(option.text, True), applicable(option.text, False):
            assert "If no project" not in text
            assert "If we have none" not in text


@pytest.mark.parametrize(("scarce", "does"), [(True, " Remove a scarcity: trust."), (False, "")])
def test_a_resource_that_must_be_listed_is_mentioned_only_if_it_is(scarce, does):
    text = "We make peace. Who minds? Remove a scarcity: trust, if it is listed. Take an extra action."
    option = Option(text, (Effect("resource", pool="scarcity", remove=True, name="Trust"), Effect("grant")))
    year = dealt(Oracle("Ours", tuple(OracleCard(*face, (option,)) for face in FACES)))
    year.do(*[rules.ChangeResource("scarcity", "trust")] * scarce, rules.DrawCard())
    read = f"We make peace. Who minds?{does} Take an extra action."
    assert option_text(year.table, option) == read
    assert year.do(rules.ChooseOption(0)).this_week["card"]["text"] == read


@pytest.mark.parametrize("key", bundled_decks("quiet-year"))
def test_no_card_of_ours_reads_out_whether_something_is_listed(key):
    options = [o for card in bundled_decks("quiet-year")[key].cards for o in card.options if "listed" in o.text]
    assert options
    assert not [option for option in options if "listed" in option_text(year_with().table, option)]


@pytest.mark.parametrize("key", bundled_decks("quiet-year"))
def test_a_fleeting_year_of_ours_may_keep_the_king_of_diamonds(key):
    oracle = bundled_decks("quiet-year")[key]
    decks = (deal(oracle, Random(seed), Length("fleeting"), shelf_key=key).deck for seed in range(9))
    assert any(KING_OF_DIAMONDS in deck for deck in decks)


def test_what_is_offered_does_not_tell_that_the_king_of_spades_is_next():
    def reading(second):
        deck = (FACES[0], second, *(face for face in FACES[1:] if face != second))
        opened = engine.begin(TableSet("", PLAYERS[:3]), YearDealt(BOOKLET, deck, "theirs"))
        return Year(opened).go_to("draw").do(rules.DrawCard())

    last_week = reading(KING_OF_SPADES)
    assert last_week.prompt.extras == reading(FACES[1]).prompt.extras
    with pytest.raises(Refusal, match="never discarded"):
        extra(last_week, "Discard a card")
