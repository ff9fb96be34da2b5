import re

import pytest

from indelible.cards.twists import bundled_twists

GAMES = ("three-ages", "quiet-year")
TWISTS = {twist for game in GAMES for twist in bundled_twists(game)}


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_offered_several_twists_that_suit_it(game):
    twists = bundled_twists(game)
    assert len(twists) >= 4
    assert all(game in twist.games for twist in twists)


def test_the_twists_that_the_rules_name_are_for_the_quiet_year_alone():
    named = {"A divided community", "An indoor map"}
    assert named <= {twist.name for twist in bundled_twists("quiet-year")}
    assert named.isdisjoint(twist.name for twist in bundled_twists("three-ages"))


def test_an_unknown_game_has_no_twists():
    assert bundled_twists("chess") == ()


def test_there_are_at_least_ten_twists_and_no_two_share_a_name():
    assert len({twist.name for twist in TWISTS}) == len(TWISTS) >= 10


def test_a_twist_names_only_known_games():
    assert {game for twist in TWISTS for game in twist.games} == set(GAMES)


def test_a_twist_is_told_in_two_sentences_and_recalled_in_one_line():
    for twist in TWISTS:
        assert 1 <= len(re.findall(r"[.?!](?: |$)", twist.about)) <= 2, twist.name
        assert 0 < len(twist.reminder) <= 90, twist.name
