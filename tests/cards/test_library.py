import shutil
from pathlib import Path

import pytest

from indelible.cards import library
from indelible.cards.ages import AgeCard, AgeDeck
from indelible.cards.effects import Effect
from indelible.cards.oracle import Face, Option, Oracle, OracleCard
from indelible.cards.reading import read_deck
from indelible.refusal import Refusal

VERSION_1 = Path(__file__).parent / "deck-version-1.json"
SEVEN, HOLD = Face("7", "clubs"), (Effect("hold"),)


def own(game):
    return [entry.deck for entry in library.list_decks(game) if not entry.bundled]


def test_the_bundled_decks_and_the_booklet_come_first():
    key = library.keep(Oracle("A first try", ()))
    assert [entry.key for entry in library.list_decks("quiet-year")] == ["bundled", "booklet", "bundled-hard", key]
    assert [entry.key for entry in library.list_decks("three-ages")] == ["bundled", "bundled-epic"]


@pytest.mark.parametrize("key", ["bundled", "bundled-epic", "bundled-hard"])
def test_a_bundled_deck_cannot_be_changed_deleted_or_shadowed(key, home):
    with pytest.raises(Refusal, match="cannot be changed"):
        library.keep(Oracle("Over it", ()), key)
    with pytest.raises(Refusal, match="cannot be deleted"):
        library.remove(key)
    (home / "decks").mkdir()
    shutil.copy(VERSION_1, home / "decks" / f"{key}.json")
    assert own("quiet-year") == []


@pytest.mark.parametrize("name", ["../../up", "CON", "booklet", "地図", "a" * 120])
def test_any_name_is_kept_inside_the_folder_and_never_over_another(name, home):
    deck = AgeDeck(name, (AgeCard("a", "bright", "Seed", "Mark it."),))
    keys = [library.keep(deck), library.keep(deck)]
    assert own("three-ages") == [deck, deck]
    assert len(list((home / "decks").iterdir())) == 2
    library.remove(keys[0])
    assert own("three-ages") == [deck]


def test_a_version_1_file_still_opens(home):
    (home / "decks").mkdir()
    shutil.copy(VERSION_1, home / "decks")
    effects = (Effect("dice", "all", 2, otherwise=(Effect("resource", name="Rope"),)),)
    options = (Option("The rope is wet.", effects, ("disaster",)), Option("Nobody knocks.", ()), Option())
    assert own("quiet-year") == [Oracle("Kitchen table", (OracleCard(*SEVEN, options),))] == [read_deck(VERSION_1).deck]


@pytest.mark.parametrize(("content", "said"), [('{"game": "qui', "damaged"), ('{"version": 2}', "newer")])
def test_an_unreadable_file_is_reported_and_left_alone(content, said, home):
    path = home / "decks" / "booklet.json"
    path.parent.mkdir()
    path.write_text(content)
    with pytest.raises(Refusal, match=said):
        library.keep(Oracle("Over it", ()), "booklet")
    assert [said in message for message in library.unreadable()] == [True]
    assert own("quiet-year") == []
    assert path.read_text() == content


def test_a_deck_that_could_not_be_read_back_is_refused():
    with pytest.raises(Refusal, match="cannot be kept"):
        library.keep(Oracle("a" * 121, ()))
