from random import Random

import pytest

from indelible.cards.decks import bundled_ages
from indelible.games import engine
from indelible.games.chronicle import stories, when_made
from indelible.games.core.ink import AddInk
from indelible.games.core.opening import TableSet
from indelible.games.core.players import Leave, WriteNote
from indelible.games.core.turns import FinishEarly
from indelible.games.three_ages import rules
from indelible.games.three_ages.arcs import FIRST_GAME
from indelible.games.three_ages.dealing import deal_by_hand
from indelible.games.three_ages.state import current_card
from indelible.games.three_ages.telling import playtest_report
from indelible.games.viewpoint import Viewpoint, scene_of
from tests.games.tables import PLAYERS, Played, ages_opening, line


@pytest.fixture
def game():
    return Played(ages_opening()).do(rules.FinishBeginning())


@pytest.fixture
def real_cards():
    dealt = deal_by_hand(bundled_ages(), FIRST_GAME, 3)
    return Played(engine.begin(TableSet("", PLAYERS[:3]), dealt)).do(rules.FinishBeginning())


def to_the_end_card(game):
    return game.play(until=lambda table: table.play.mid_turn and current_card(table).is_end)


def test_the_beginning_map_needs_no_name():
    game = Played(ages_opening()).do(AddInk((line(),)), rules.FinishBeginning())
    assert [(m["name"], m["turn"], m["layer"]) for m in game.record["marks"]] == [(None, None, "The beginning")]
    assert (game.prompt.step, game.speaker) == ("draw", "North")


def test_a_turn_is_draw_mark_and_one_question_with_no_answer_typed(game):
    game.do(rules.DrawCard()).refuses(rules.DrawCard(), "name it first")
    game.refuses(rules.ChooseQuestion(0), "name it first")
    game.mark("Old Ferry")
    game.refuses(rules.EndTurn(), "Choose one of the questions")
    game.refuses(rules.ChooseQuestion(12), "no such question")
    game.do(rules.ChooseQuestion(0), rules.ChooseQuestion(1), rules.EndTurn()).refuses(rules.EndTurn(), "Draw a card")
    (turn,) = game.record["turns"]
    assert (turn["question"], turn["answer"], game.speaker) == (turn["card"]["questions"][1], None, "East")


def test_a_mark_from_between_turns_does_not_answer_the_next_card(game):
    game.mark("An afterthought")
    assert game.do(rules.DrawCard()).prompt.needs_mark


def test_an_end_of_age_takes_three_marks_and_no_question(game):
    to_the_end_card(game)
    for name in "One", "Two", "Three":
        game.refuses(rules.EndTurn(), "name it first")
        game.mark(name)
    game.refuses(rules.ChooseQuestion(0), "Close the Age")
    turn = game.do(rules.EndTurn()).record["turns"][-1]
    assert (len(turn["marks"]), turn["question"], turn["answer"]) == (3, None, None)


def test_the_ender_decides_the_time_between_and_the_next_player_opens_the_age(game):
    game.go_to("between").refuses(rules.DrawCard(), "how much time")
    ender, following = (PLAYERS[(game.table.turn + step) % 4] for step in (-1, 0))
    assert f"{ender} decides" in game.prompt.detail
    game.do(WriteNote(game.prompt.notes[0][0], "A century"), rules.BeginAge(), rules.DrawCard()).mark("A new age")
    before, opening = game.record["turns"][-2:]
    assert before["notes"] == [{"about": "Time passes", "text": "A century"}]
    assert (opening["player"], opening["chapter"], game.record["marks"][-1]["layer"]) == (following, "Age II", "Age II")


def test_the_active_player_decides_the_time_between_if_the_ender_has_left(game):
    game.go_to("between").do(Leave(game.table.play.turns[-1].player))
    assert f"{game.table.active.name} decides" in game.prompt.detail


@pytest.mark.parametrize("players", range(2, 7))
def test_a_game_goes_clockwise_to_the_third_end_and_never_draws_from_under_one(players):
    game = Played(ages_opening(players, seed=Random(players).randrange(99))).play()
    turns, undrawn = game.record["turns"], game.record["undrawn"]
    assert [turn["player"] for turn in turns] == [PLAYERS[n % players] for n in range(len(turns))]
    for age, deck in zip(("Age I", "Age II", "Age III"), game.table.play.decks, strict=True):
        drawn, left = ([row["card"] for row in rows if row["chapter"] == age] for rows in (turns, undrawn))
        assert drawn[-1]["verb"] == "End of Age"
        assert [card["id"] for card in drawn + left] == [card.id for card in deck]
    game.refuses(rules.DrawCard(), "game is over")


def test_a_table_can_finish_early(game):
    game.do(rules.DrawCard(), FinishEarly())
    assert (game.prompt.step, game.record["over"], len(game.record["undrawn"])) == ("over", True, 38)
    assert playtest_report(game.table, {1: 130}).endswith("Finished early")
    assert "Age I: 1 turn, 2 minutes" in playtest_report(game.table, {1: 130})


def test_a_real_card_is_told_by_its_tone_and_verb(real_cards):
    real_cards.refuses(rules.DrawCard(), "your own deck")
    real_cards.refuses(rules.TellCard("bleak", " "), "which Verb")
    real_cards.do(rules.TellCard("bleak", "Sunder")).mark("The Rift")
    card = real_cards.do(rules.EndTurn()).record["turns"][0]["card"]
    assert (card["tone"], card["verb"], card["prompt"]) == ("bleak", "Sunder", None)
    assert rules.TellCard("bright", "Sunder") in [move.command for move in real_cards.prompt.moves]


def test_three_real_ends_finish_the_game_however_they_are_spelt(real_cards):
    for verb in "End of Age", "end of age", "END  OF AGE":
        real_cards.go_to("tell-card").do(rules.TellCard("bright", verb)).go_to("end-of-age").do(rules.EndTurn())
    assert (real_cards.record["over"], len(real_cards.record["marks"]), real_cards.record["undrawn"]) == (True, 9, [])


def test_a_card_cannot_be_called_for_when_the_app_holds_the_deck(game):
    game.refuses(rules.TellCard("bright", "Seed"), "app holds the cards")


def test_what_is_drawn_while_time_passes_belongs_to_neither_turn():
    game = Played(ages_opening(2)).go_to("between")
    last, mark = game.table.turn, game.mark("The long road")
    game.go_to("mark")
    shown = [mark in scene_of(game.table, Viewpoint(turn=turn)).marks for turn in (last, last + 1)]
    told, recorded = stories(game.table)[0].entries[last - 1], game.record["marks"][-1]
    assert (shown, recorded["between"], recorded["layer"]) == ([False, True], True, "Age II")
    assert (mark.id in told.marks, told.lines[-1].label, told.lines[-1].text) == (False, "As time passed", mark.name)
    assert when_made(game.table, mark) == "after Age I"
