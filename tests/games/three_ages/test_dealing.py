from collections import Counter
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indelible.cards.ages import END_OF_AGE, SEED, TONES, AgeCard, AgeDeck
from indelible.cards.decks import bundled_ages
from indelible.games import engine
from indelible.games.core.opening import TableSet
from indelible.games.three_ages.arcs import FIRST_GAME, PRESETS, AgePlan, Arc
from indelible.games.three_ages.dealing import deal, shortfall, usual_deal
from indelible.refusal import Refusal
from tests.games.tables import PLAYERS

# The dominant Tone's count and the split, for the Seeds, Age I's other cards and Age II; then Age III's each Tone.
TABLE = {
    2: ((2, 1, 1), (1, 1, 0), (3, 2, 1), 2),
    3: ((3, 2, 1), (2, 1, 0), (5, 2, 2), 3),
    4: ((4, 2, 2), (2, 1, 1), (6, 3, 3), 4),
    5: ((5, 3, 2), (3, 1, 1), (8, 4, 3), 5),
    6: ((6, 3, 3), (3, 2, 1), (9, 5, 4), 6),
}
END_DRAWS = {2: (5, 3, 7), 3: (7, 4, 10), 4: (9, 5, 13), 5: (11, 6, 16), 6: (13, 7, 19)}


def deck_of(seeds=(18, 18, 18), others=(36, 36, 36), ends=(3, 3, 3)):
    cards = [
        AgeCard(f"{tone}-{verb}-{n}", tone, verb, prompts=("a", "b", "c") * (verb == END_OF_AGE))
        for verb, counts in ((SEED, seeds), ("Awaken", others), (END_OF_AGE, ends))
        for tone, count in zip(TONES, counts, strict=True)
        for n in range(count)
    ]
    return AgeDeck("Counted", tuple(cards))


@cache
def first_games(players):
    return [deal(bundled_ages(), FIRST_GAME, players, Random(seed)) for seed in range(200)]


def tones(cards):
    return tuple(sum(card.tone == tone and not card.is_end for card in cards) for tone in TONES)


def end_of(deck):
    """Its draw number, and the card."""
    (found,) = [(place, card) for place, card in enumerate(deck, 1) if card.is_end]
    return found


def either_way(most, more, fewer):
    return {(most, more, fewer), (most, fewer, more)}


@pytest.mark.parametrize("players", TABLE)
def test_the_first_game_follows_the_deck_table_and_chance_places_odd_cards(players):
    seeds, extra, second, third = TABLE[players]
    firsts = {tuple(map(sum, zip(a, b, strict=True))) for a in either_way(*seeds) for b in either_way(*extra)}
    found = [{tones(dealt.decks[age]) for dealt in first_games(players)} for age in range(3)]
    assert found == [firsts, {mix[::-1] for mix in either_way(*second)}, {(third, third, third)}]


@pytest.mark.parametrize("players", TABLE)
def test_the_first_game_sets_out_its_seeds(players):
    """With no Seed to spare, those that were set out can be told from any that turn up later."""
    most, more, fewer = TABLE[players][0]
    for seed in range(10):
        first = deal(deck_of(seeds=(most, more, fewer)), FIRST_GAME, players, Random(seed)).decks[0]
        assert tones([card for card in first if card.is_seed]) == (most, more, fewer)
    assert all(card.is_seed for dealt in first_games(players) for card in dealt.decks[0][:players])
    assert not all(dealt.decks[0][players].is_seed for dealt in first_games(players))
    assert any(card.is_seed for dealt in first_games(players) for card in dealt.decks[2])


@pytest.mark.parametrize("players", TABLE)
def test_each_end_has_its_tone_and_reaches_every_position_in_its_range(players):
    first, later, last = END_DRAWS[players]
    for age, tone, earliest in (0, "bleak", first), (1, "twilight", later), (2, "bright", later):
        ends = [end_of(dealt.decks[age]) for dealt in first_games(players)]
        draws = Counter(draw for draw, _ in ends)
        assert sorted(draws) == list(range(earliest, last + 1))
        assert max(draws.values()) < 2 * len(ends) / len(draws)
        assert ({card.tone for _, card in ends}, len({card.id for _, card in ends})) == ({tone}, 3)
    assert FIRST_GAME.length(players) == (first + 2 * later, 3 * last)


@pytest.mark.parametrize("players", TABLE)
def test_no_card_is_used_twice_or_is_also_in_reserve(players):
    for dealt in first_games(players):
        ids = [card.id for deck in (*dealt.decks, dealt.reserve) for card in deck]
        assert len(set(ids)) == len(ids) > 9 * players + 3


def test_the_table_can_say_where_the_odd_cards_go():
    odd = {"seeds": "bleak", "first": "bleak", "second": "bright"}
    for seed in range(10):
        assert tones(deal(bundled_ages(), FIRST_GAME, 3, Random(seed), odd).decks[0]) == (5, 1, 3)
        assert tones(deal(bundled_ages(), FIRST_GAME, 5, Random(seed), odd).decks[1]) == (4, 3, 8)


@st.composite
def arcs(draw):
    players = draw(st.integers(2, 6))

    def age():
        low, high = sorted(draw(st.tuples(*[st.integers(0, 3 * players)] * 2)))
        mix = draw(st.sampled_from([(low, high - low, 3 * players - high), None]))
        return AgePlan(mix, draw(st.sampled_from([*TONES, None])), draw(st.integers(0, 3 * players)))

    return Arc("Designed", "", (age(), age(), age()), players, opens_with_seeds=draw(st.booleans()))


def assert_follows(dealt, arc, players):
    ids = [card.id for deck in (*dealt.decks, dealt.reserve) for card in deck]
    assert len(set(ids)) == len(ids)
    for deck, age in zip(dealt.decks, arc.ages, strict=True):
        draw, end = end_of(deck)
        assert len(deck) == 3 * players + 1
        assert age.end in (None, end.tone)
        assert draw - 1 >= age.guaranteed * players / arc.players - 0.5
        if age.mix and not arc.first_game:
            assert all(abs(got - n * players / arc.players) < 1 for got, n in zip(tones(deck), age.mix, strict=True))
    assert not arc.opens_with_seeds or all(card.is_seed for card in dealt.decks[0][:players])
    engine.begin(TableSet("", PLAYERS[:players]), dealt)


@settings(max_examples=200)
@given(arcs(), st.integers(2, 6) | st.none(), st.integers(0, 999))
def test_the_bundled_deck_fills_any_arc_at_any_table(arc, players, seed):
    players = players or arc.players
    assert_follows(deal(bundled_ages(), arc, players, Random(seed)), arc, players)


@pytest.mark.parametrize("arc", PRESETS, ids=lambda arc: arc.name)
@pytest.mark.parametrize("players", TABLE)
def test_every_preset_is_dealt_as_it_says(arc, players):
    assert_follows(deal(bundled_ages(), arc, players, Random(players)), arc, players)


@pytest.mark.parametrize("guaranteed", range(7))
@pytest.mark.parametrize("seeds", [True, False])
def test_an_end_reaches_every_position_after_the_guarantee_and_the_opening_seeds(guaranteed, seeds):
    arc = Arc("", "", (AgePlan((2, 2, 2), None, guaranteed),) * 3, 2, opens_with_seeds=seeds)
    deck = deck_of((4, 4, 4), (4, 4, 4))
    deals = [deal(deck, arc, 2, Random(seed)) for seed in range(60)]
    earliest = [max(guaranteed, 2 * seeds) + 1, guaranteed + 1, guaranteed + 1]
    assert [{end_of(d.decks[age])[0] for d in deals} for age in range(3)] == [set(range(n, 8)) for n in earliest]
    assert arc.length(2) == (sum(earliest), 21)
    assert all(d.decks[0][0].is_seed for d in deals) == seeds


def could_fill(arc, n, seeds, others, ends):
    """By search, not by the dealer's sums: is there any way to pick the opening Seeds and then the rest?"""
    plan = arc.for_table(n)
    have = [a + b for a, b in zip(seeds, others, strict=True)]
    need = [sum(age.mix[t] for age in plan.ages if age.mix) for t in range(3)]
    if sum(ends) < 3 or sum(have) < 9 * n or any(sum(a.end == TONES[t] for a in plan.ages) > ends[t] for t in range(3)):
        return False
    count, first = n * arc.opens_with_seeds, plan.ages[0].mix
    openings = [(a, b, count - a - b) for a in range(count + 1) for b in range(count + 1 - a)]
    return any(
        all(
            opening[t] <= seeds[t]
            and (opening[t] <= first[t] and need[t] <= have[t] if first else need[t] + opening[t] <= have[t])
            for t in range(3)
        )
        for opening in openings
    )


def counts(most):
    return st.tuples(*[st.integers(0, most)] * 3)


@settings(max_examples=300)
@given(arcs() | st.just(FIRST_GAME), st.integers(2, 3), counts(4), counts(9), counts(2), st.integers(0, 6))
def test_dealing_succeeds_exactly_when_nothing_is_short(arc, players, seeds, others, ends, plenty):
    others, ends = [n + plenty for n in others], [n + plenty // 3 for n in ends]
    deck = deck_of(seeds, others, ends)
    short = shortfall(deck.cards, arc, players)
    if not arc.first_game:
        assert could_fill(arc, players, seeds, others, ends) == (not short)
    if short:
        with pytest.raises(Refusal, match=short[0]):
            deal(deck, arc, players, Random(plenty))
    else:
        assert_follows(deal(deck, arc, players, Random(plenty)), arc, players)


def test_a_short_deck_is_told_what_it_lacks():
    assert shortfall(deck_of(seeds=(3, 9, 9), ends=(3, 3, 0)).cards, FIRST_GAME, 4) == [
        "This arc needs 1 Bleak End of Age card at this length, and the deck has 0.",
        "This arc needs 4 Bright Seeds at this length, and the deck has 3.",
    ]


def test_chance_puts_an_odd_card_only_where_the_deck_has_one():
    deck = deck_of(seeds=(3, 1, 2))
    assert not shortfall(deck.cards, FIRST_GAME, 3)
    assert shortfall(deck.cards, FIRST_GAME, 3, {"seeds": "twilight"})
    for seed in range(10):
        assert_follows(deal(deck, FIRST_GAME, 3, Random(seed)), FIRST_GAME, 3)


def test_a_seed_deals_what_it_dealt_in_the_first_release():
    decks = usual_deal(3, Random(1)).decks
    assert [[deck[0].id, deck[1].id, deck[-1].id] for deck in decks] == [
        ["twilight-seed-02", "bleak-seed-08", "bleak-end-02"],
        ["bright-seed-03", "twilight-seed-01", "twilight-roam-04"],
        ["twilight-roam-07", "bright-tether-04", "bright-end-02"],
    ]
