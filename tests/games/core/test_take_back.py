import pytest

from indelible.cards.decks import bundled_ages
from indelible.cards.effects import Effect
from indelible.cards.oracle import FACES, KING_OF_SPADES
from indelible.games.commands import ReplaceCard
from indelible.games.core.ink import VeilMark
from indelible.games.core.players import WriteNote
from indelible.games.core.turns import FinishEarly, TakeBack
from indelible.games.quiet_year import rules as year_rules
from indelible.games.quiet_year.contempt import ChangeContempt
from indelible.games.three_ages import rules as ages_rules
from indelible.games.three_ages.state import current_card
from tests.games.tables import Played, ages_opening, next_commands, year_opening
from tests.games.years import year_with, year_with_dice

GAMES = pytest.mark.parametrize("opening", [ages_opening, year_opening])


@pytest.fixture
def ages():
    return Played(ages_opening()).go_to("mark")


@GAMES
def test_a_whole_game_is_taken_back_step_by_step_and_its_ink_stays(opening):
    game, stood = Played(opening()), []
    while not game.table.play.over:
        before = game.table
        if game.do(*next_commands(before, game.chance)).table.steps is not before.steps:
            stood.append(before.play)
    marks = game.table.world.marks
    assert [game.do(TakeBack()).table.play for _ in stood] == stood[::-1]
    assert (game.table.world.marks, game.record["turns"]) == (marks, [])
    game.refuses(TakeBack(), "nothing to take back")


@GAMES
def test_a_draw_gives_the_same_card_after_a_take_back_or_a_restart(opening):
    game = Played(opening()).go_to("draw")
    draw, restarted = game.prompt.moves[0].command, game.reopened()
    first = game.do(draw).record["turns"]
    assert game.do(TakeBack(), draw).record["turns"] == restarted.do(draw).record["turns"] == first


@GAMES
def test_finishing_early_can_be_taken_back(opening):
    game = Played(opening()).play(until=lambda table: table.turn == 3)
    before = game.record
    game.do(FinishEarly())
    for key, _ in game.prompt.notes:
        game.do(WriteNote(key, "Too soon"))
    assert game.do(TakeBack()).record == before


def test_a_mark_stays_and_counts_for_its_turn_when_that_is_replayed(ages):
    ages.mark("Old Ferry")
    assert [mark["name"] for mark in ages.do(TakeBack()).record["marks"]] == ["Old Ferry"]
    assert (ages.do(ages_rules.DrawCard()).prompt.step, ages.record["turns"][0]["marks"]) == ("question", [1])


def test_a_discovery_that_is_taken_back_need_not_be_drawn_again():
    year = year_with().event().talk().do(year_rules.ChooseAction("discover"))
    year.mark("A cave")
    (keep,) = year.do(TakeBack()).prompt.moves
    assert (year.do(keep.command).this_week["actions"], len(year.record["marks"])) == (["discover"], 1)


def test_a_wrong_choice_is_taken_back_with_all_that_it_did():
    year = year_with_dice([3], [Effect("dice", weeks=2), Effect("discard"), Effect("resource", name="Tea")]).event()
    year.do(*[TakeBack()] * 4, year_rules.ChooseOption(1))
    assert (year.dice, year.record["scarcities"], year.table.play.deck[0]) == ({1: 3}, ["Rope", "Sleep"], FACES[2])


def test_take_back_leaves_contempt_and_veils():
    year = year_with().event()
    year.do(ChangeContempt(1), VeilMark(year.mark("Too far").id), TakeBack(), TakeBack())
    assert (year.record["contempt"]["East"], year.record["marks"][0]["veiled"], year.step) == (1, True, "draw")


def test_a_replaced_card_gives_way_to_one_of_its_kind_and_stays_replaced(ages):
    drawn = current_card(ages.table)
    spare = current_card(ages.do(ReplaceCard()).table)
    assert (spare.tone, spare.verb) == (drawn.tone, "Seed")
    assert spare not in [card for deck in ages.table.play.decks for card in deck]
    assert current_card(ages.do(TakeBack(), ages_rules.DrawCard()).reopened().table) == spare
    assert drawn.prompt not in str(ages.play().record)


def test_replacing_a_card_drops_its_question_and_answer(ages):
    ages.go_to("answer").do(WriteNote(ages.prompt.notes[-1][0], "Regretted"), ReplaceCard())
    assert (ages.prompt.step, ages.record["turns"][0]["question"]) == ("mark", None)
    assert "Regretted" not in str(ages.play().record)


def test_when_the_reserve_runs_out_the_table_words_its_own_end_of_age(ages):
    ages.play(until=lambda table: table.play.mid_turn and current_card(table).is_end)
    ends = [current_card(ages.table), *(current_card(ages.do(ReplaceCard()).table) for _ in range(3))]
    assert set(ends[:3]) == {card for card in bundled_ages().cards if card.is_end and card.tone == "bleak"}
    assert (ends[3].is_end, ends[3].vibe, ends[3].prompts) == (True, "", ("", "", ""))
    assert len(ages.go_to("between").record["turns"][-1]["marks"]) == 3


def test_a_replaced_oracle_card_becomes_the_weather_and_what_it_did_is_undone():
    year = year_with_dice([3], Effect("fail")).event().do(ReplaceCard())
    assert (year.dice, year.this_week["effects"], year.this_week["weather"]) == ({1: 3}, [], True)
    year.refuses(ReplaceCard(), "already the weather")
    assert "weather" in year.do(TakeBack()).event().prompt.line
    assert f"on {FACES[1]}" not in str(year.talk().discuss().record)
    assert year.dice == {1: 2}


@GAMES
def test_only_a_card_in_hand_is_replaced(opening):
    game = Played(opening()).go_to("draw")
    game.refuses(ReplaceCard(), "No card")
    game.play(until=lambda table: table.turn and not table.play.mid_turn).refuses(ReplaceCard(), "No card is in hand")


def test_the_king_of_spades_is_never_replaced():
    year_with(deck=(KING_OF_SPADES,)).event().refuses(ReplaceCard(), "never replaced")
