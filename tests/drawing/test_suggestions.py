import pytest

from indelible.cards.decks import bundled_decks
from indelible.drawing.search import Search, pens_and_stamps
from indelible.drawing.suggestions import suggestions


def names(text, kind="village"):
    return [each.name for each in suggestions(Search(pens_and_stamps(kind)), text)]


def test_a_card_suggests_the_things_that_it_names_and_not_the_games_own_words():
    assert names("Mark a place on the map where wolves guard a bridge.") == ["Wolf", "Guard", "Bridge"]
    assert names("Mark a place on the map. Start a project. Hold an extra discussion.") == []


def test_what_is_named_outright_comes_first():
    assert names("Draw a citadel and its bell.") == ["Bell", "Castle"]


@pytest.mark.parametrize(
    "text",
    ["They never spoke.", "We fish all day.", "Ring it with something.", "Who calls?", "Its twin is broken and small."],
)
def test_verbs_and_qualities_suggest_nothing(text):
    assert names(text) == []


def test_a_word_is_taken_in_its_everyday_sense():
    assert names("A visitor shares our lamp, our hopes and our stores.") == ["Stranger", "Lantern", "Granary"]


def test_what_is_out_of_place_must_be_named_outright():
    assert (names("A wormhole"), names("A rift")) == (["Wormhole"], ["Chasm"])
    assert names("A rift", "stars") == ["Anomaly"]


@pytest.mark.parametrize(("game", "kind"), [("quiet-year", "village"), ("three-ages", "world")])
def test_our_cards_suggest_nothing_from_space_but_what_is_seen_from_the_ground(game, kind):
    search = Search(pens_and_stamps(kind))
    cards = [card for deck in bundled_decks(game).values() for card in deck.cards]
    if game == "quiet-year":
        texts = [option.text for card in cards for option in card.options]
    else:
        texts = [text for card in cards for text in (card.prompt, *card.questions, *card.prompts)]
    strange = {each.name for text in texts for each in suggestions(search, text) if each.fit < 0.9}
    assert strange <= {"Sun", "Moon", "Star", "Constellation"}


def test_a_typed_search_still_finds_what_a_card_does_not_suggest():
    search = Search(pens_and_stamps("village"))
    assert [search.find(word).matches[0].name for word in ("spoke", "twin")] == ["Wheel", "Binary star"]
