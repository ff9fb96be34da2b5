import shutil
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from indelible.cards.decks import bundled_ages, bundled_oracle
from indelible.games.quiet_year import dealing as year_dealing
from indelible.games.three_ages.arcs import FIRST_GAME
from indelible.games.three_ages.dealing import deal
from indelible.session.seen import seen_counts
from tests.games.tables import Played, ages_opening, year_opening


def test_a_second_game_of_three_ages_repeats_no_card_and_keeps_the_rules(sessions):
    first = Played(ages_opening(4)).play()
    sessions.create(opening=first.events).close()
    seen = {turn.drawn.id for turn in first.table.play.turns}
    for seed in range(5):
        plain, fresh = (deal(bundled_ages(), FIRST_GAME, 4, Random(seed), seen=s) for s in (None, seen_counts()))
        assert not seen & {card.id for deck in fresh.decks for card in deck}
        assert all(card.is_seed for card in fresh.decks[0][:4])
        assert [Counter(c.tone for c in d) for d in fresh.decks] == [Counter(c.tone for c in d) for d in plain.decks]


def test_a_short_year_keeps_the_cards_seen_least(sessions):
    length = year_dealing.Length("one-hour", 4)
    first = Played(year_opening(length=length)).play()
    sessions.create(opening=first.events).close()
    second = year_dealing.deal(bundled_oracle(), Random(1), length, seen=seen_counts())
    assert {week.face for week in first.table.play.turns} & set(second.deck) == {second.deck[-1]}


def test_reopening_a_game_counts_nothing_twice(sessions, path):
    sessions.create(path, Played(ages_opening()).go_to("mark").events).close()
    sessions.open(path).close()
    assert list(seen_counts().values()) == [1]


def test_a_kept_file_of_counts_is_read(home):
    shutil.copyfile(Path(__file__).parent / "fixtures" / "seen-version-1.json", home / "seen.json")
    assert seen_counts() == {"0a1b2c3d4e5f": 2, "5f4e3d2c1b0a": 1}


@pytest.mark.parametrize("data", [b"", b"\xff", b"[" * 9999, b'{"games": {"a": 3}}', b'{"version": 2}'])
def test_counts_that_cannot_be_read_are_none(home, data):
    (home / "seen.json").write_bytes(data)
    assert seen_counts() == {}
