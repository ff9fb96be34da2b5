from collections import Counter
from random import Random

import pytest

from indelible.cards.decks import bundled_oracle
from indelible.cards.effects import Effect
from indelible.cards.oracle import BOOKLET, FACES, KING_OF_SPADES, SUITS, Face, Option, OracleCard
from indelible.games import engine
from indelible.games.core.opening import TableSet
from indelible.games.core.turns import TakeBack
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.dealing import Length, deal, instructions
from indelible.refusal import Refusal
from tests.games.tables import PLAYERS, year_opening
from tests.games.years import Year, year_with_dice


def decks(length, **details):
    return [deal(BOOKLET, Random(seed), length, **details).deck for seed in range(400)]


def from_the_booklet(oracle=BOOKLET, *length, **details):
    dealt = deal(oracle, Random(1), *length, shelf_key="booklet", **details)
    return Year(engine.begin(TableSet("", PLAYERS[:3]), dealt)).play(until=lambda table: not table.play.setting_up)


@pytest.mark.parametrize(
    ("length", "each", "first", "last"),
    [
        (Length(), 13, 40, 52),
        (Length("fleeting"), 9, 28, 36),
        (Length("fleeting", 9), 4, 13, 16),
        (Length("one-hour", 3), 3, 12, 12),
        (Length("one-hour", 4), 4, 16, 16),
    ],
)
def test_seasons_are_stacked_in_order_and_every_ending_is_about_as_likely(length, each, first, last):
    dealt = decks(length)
    endings = Counter(deck.index(KING_OF_SPADES) + 1 for deck in dealt)
    for deck in dealt:
        assert [face.suit for face in deck] == [suit for suit in SUITS for _ in range(each)]
        assert len(set(deck)) == len(deck)
    assert sorted(endings) == list(range(first, last + 1))
    assert all(0.5 < count * len(endings) / len(dealt) < 1.6 for count in endings.values())
    assert length.weeks == (first, last)
    assert {face for deck in dealt for face in deck} == set(FACES)


def test_a_fleeting_year_with_the_published_oracle_has_no_king_of_diamonds():
    assert not any(Face("K", "diamonds") in deck for deck in decks(Length("fleeting"), shelf_key="booklet"))


@pytest.mark.parametrize("length", [Length("fleeting", 0), Length("fleeting", 13), Length("one-hour", 5)])
def test_a_length_that_the_rules_do_not_have_is_refused(length):
    with pytest.raises(Refusal, match="cards"):
        deal(BOOKLET, Random(1), length)


def test_dice_fall_by_three_in_the_one_hour_game():
    pace = deal(bundled_oracle(), Random(1), Length("one-hour")).weeks_per_turn
    year = year_with_dice([2, 4], weeks_per_turn=pace).event().talk()
    assert (year.dice, year.endings[0]) == ({2: 1}, ("completed", "North"))


def test_a_one_hour_game_is_played_to_the_king():
    record = Year(year_opening(length=Length("one-hour", 3))).play().record
    assert len(record["turns"]) + sum(len(turn["discarded"]) for turn in record["turns"]) == 12
    assert (record["turns"][-1]["effects"], record["undrawn"]) == (["end the game"], [])


def test_with_the_booklet_the_app_deals_and_the_table_reads():
    year = from_the_booklet().do(rules.DrawCard())
    assert f"the {year.table.play.turns[0].face} in your booklet" in year.prompt.line
    assert (year.this_week["choice"], year.this_week["card"]["text"]) == (None, None)
    assert year.play().this_week["effects"] == ["end the game"]


def test_effects_that_the_booklet_remembers_need_no_picking():
    first = from_the_booklet().table.play.deck[0]
    oracle = BOOKLET.with_entry(OracleCard(*first, (Option(effects=(Effect("end-week"),)), Option())))
    assert from_the_booklet(oracle).event().this_week["effects"] == ["end the week"]


def test_real_cards_are_told_to_the_app_once_each():
    year, seven = from_the_booklet(by_hand=True), Face("7", "hearts")
    year.refuses(rules.DrawCard(), "your own deck")
    year.do(rules.DrawCard(seven)).talk().discuss()
    assert (year.step, len(year.prompt.moves)) == ("tell-card", 51)
    year.refuses(rules.DrawCard(seven), "already come up")
    year.do(rules.DrawCard(Face("2", "clubs")), TakeBack(), rules.DrawCard(KING_OF_SPADES))
    assert (year.step, year.this_week["chapter"], year.record["undrawn"]) == ("over", "Winter", [])


def test_real_cards_are_discarded_by_hand_and_count_toward_the_season():
    year = from_the_booklet(BOOKLET, Length("one-hour", 3), by_hand=True)
    year.do(rules.DrawCard(FACES[0]), rules.DoEffect(Effect("discard", count=2)))
    assert (year.talk().discuss().step, year.this_week["discarded"]) == ("season", [])


def test_a_card_cannot_be_called_for_when_the_app_holds_the_deck():
    from_the_booklet().refuses(rules.DrawCard(KING_OF_SPADES), "app holds the cards")


def test_the_instructions_for_real_cards_follow_the_variation():
    assert "52 cards" in instructions(Length(), published=True)
    assert "Set aside 5 cards of each suit, with the king of diamonds" in instructions(Length("fleeting", 5), True)
    assert "king of diamonds" not in instructions(Length("fleeting"), published=False)
    assert instructions(Length("one-hour", 3), published=False).startswith("Take 3 cards of each suit")
