from random import Random

import pytest

from indelible.bundled import resource
from indelible.cards import library
from indelible.cards.ages import AgeCard
from indelible.cards.decks import EPIC_KEY, HARD_KEY, bundled_ages, bundled_decks, bundled_oracle, introduction
from indelible.cards.oracle import Oracle
from indelible.cards.reading import read_deck
from indelible.cards.sheet import write_sheet
from indelible.games.three_ages.arcs import FIRST_GAME
from indelible.games.three_ages.dealing import deal

DECKS = [(game, key) for game in ("three-ages", "quiet-year") for key in bundled_decks(game)]


def test_the_first_decks_are_the_defaults():
    assert (bundled_ages().name, bundled_oracle().name) == ("Embers and Orchards", "The Salvaged Almanac")


@pytest.mark.parametrize(("game", "key"), DECKS)
def test_a_deck_is_introduced_by_one_line_and_a_card_that_needs_no_screening(game, key):
    flavour, sample = introduction(game, key)
    assert 20 <= len(flavour) <= 75
    assert sample in bundled_decks(game)[key].cards
    assert not any(part.tags for part in ([sample] if isinstance(sample, AgeCard) else sample.options))


def test_no_other_deck_has_an_introduction():
    for key in (library.BOOKLET_KEY, library.keep(Oracle("Ours", ())), EPIC_KEY):
        assert introduction("quiet-year", key) is None


@pytest.mark.parametrize(
    ("file", "deck"), [("three-ages-epic.toml", bundled_ages(EPIC_KEY)), ("oracle-hard.toml", bundled_oracle(HARD_KEY))]
)
def test_a_second_deck_imports_from_its_file_and_from_a_spreadsheet(file, deck, tmp_path):
    write_sheet(deck, tmp_path / "deck.xlsx")
    assert read_deck(resource("decks", file)) == (deck, ())
    assert read_deck(tmp_path / "deck.xlsx").deck == deck


@pytest.mark.parametrize("players", range(2, 7))
def test_the_epic_deck_deals_a_first_game(players):
    dealt = deal(bundled_ages(EPIC_KEY), FIRST_GAME, players, Random(players))
    assert [len(age) for age in dealt.decks] == [3 * players + 1] * 3
