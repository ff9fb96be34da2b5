import re
from collections import Counter
from itertools import combinations

import pytest

from indelible.cards.ages import END_OF_AGE, SEED, TONES
from indelible.cards.decks import BUNDLED_KEY, EPIC_KEY, bundled_ages, bundled_decks

DECKS = bundled_decks("three-ages")
VERBS = {
    BUNDLED_KEY: ("Awaken", "Tether", "Remake", "Roam", "Claim", "Remember"),
    EPIC_KEY: ("Awaken", "Contend", "Journey", "Forge", "Crown", "Revere"),
}
# Every tag, with words that cannot appear on a card without it.
TELLTALES = {
    "death": "dead|death|died?|tombs?|bones|graves?",
    "illness": "sick|sickness|ill|symptom|plague",
    "hunger": "hungry|thirsty|famine",
    "war": "wars?|army|armies|soldiers?|siege|battle|battlefield",
    "violence": "weapons?|feud|fighting|fighters",
    "children": "child|children|grandchildren",
    "animals": "animals?|creatures?|hatchling",
    "faith": "gods?|prayer|priests?|shrines?|pilgrims?|monastery",
    "captivity": "prison|hostages?|cage",
    "disaster": "flood|crater|storm|wreck",
    "exile": "fleeing|banished|driven out",
    "betrayal": "treason|traitor",
    "haunting": "ghosts?|haunted",
}
ASKING = {"who", "whom", "whose", "what", "which", "where", "when", "why", "how"}
YES_OR_NO = re.compile(r"(^|, (and|or|but) )(is|are|was|were|do|does|did|has|have|can|could|will|would|should)\b", re.I)


@pytest.fixture(params=DECKS)
def key(request):
    return request.param


@pytest.fixture
def cards(key):
    return DECKS[key].cards


def prompts(card):
    return card.prompts if card.is_end else (card.prompt,)


def sentences(card):
    return [text for text in (card.vibe, *prompts(card), *card.questions) if text]


def words(text):
    return re.findall(r"[a-z’]+", text.lower())


def test_the_deck_says_who_wrote_it(key):
    assert "language model" in DECKS[key].credit


@pytest.mark.parametrize("tone", TONES)
def test_each_tone_can_fill_a_game_for_six(key, cards, tone):
    counts = Counter(card.verb for card in cards if card.tone == tone)
    assert counts == {SEED: 12, END_OF_AGE: 3} | dict.fromkeys(VERBS[key], 7)


def test_ids_are_unique_and_name_the_tone_and_verb(cards):
    assert len({card.id for card in cards}) == len(cards) == 171
    for card in cards:
        assert re.fullmatch(rf"{card.tone}-{words(card.verb)[0]}-\d\d", card.id)


def test_a_card_has_three_questions_or_else_a_vibe_of_one_sentence(cards):
    for card in cards:
        if card.is_end:
            assert re.fullmatch(r"[^.]+\.", card.vibe), card.id
            assert not card.prompt and not card.questions, card.id
        else:
            assert len(card.questions) == 3, card.id
            assert not card.vibe and not card.prompts, card.id


def test_every_prompt_is_one_sentence_that_asks_for_a_mark(cards):
    assert [text for card in cards for text in prompts(card) if not re.fullmatch(r"Mark [^.]+\.", text)] == []


def test_everything_can_be_read_in_one_breath(cards):
    assert [text for card in cards for text in sentences(card) if not 2 <= len(words(text)) <= 20] == []
    assert [text for card in cards for text in card.questions if len(words(text)) > 15] == []


def test_yes_or_no_answers_no_question(cards):
    for card in cards:
        for question in card.questions:
            assert question.endswith("?"), question
            assert ASKING & set(words(question)[:2]), question
            assert not YES_OR_NO.search(question), question


def test_seeds_do_not_lean_on_the_map(cards):
    leaning = re.compile(r"the map|older Mark|this history")
    assert [card.id for card in cards if card.is_seed and leaning.search(" ".join(sentences(card)))] == []


def test_tags_are_known_and_all_in_use(cards):
    assert {tag for card in cards for tag in card.tags} == set(TELLTALES)


@pytest.mark.parametrize("tag", TELLTALES)
def test_a_card_that_names_a_subject_carries_its_tag(cards, tag):
    telltale = re.compile(rf"\b({TELLTALES[tag]})\b", re.I)
    assert [card.id for card in cards if tag not in card.tags and telltale.search(" ".join(sentences(card)))] == []


def test_no_epic_card_needs_the_scenery_of_one_scale():
    scenery = re.compile(r"\b(seas?|oceans?|mountains?|rivers?|forests?|city|cities|villages?|streets?|planets?)\b")
    assert [card.id for card in bundled_ages(EPIC_KEY).cards if scenery.search(" ".join(sentences(card)))] == []


def test_the_epic_deck_uses_no_turn_of_phrase_three_times():
    texts = [text.removeprefix("Mark ") for card in bundled_ages(EPIC_KEY).cards for text in sentences(card)]
    runs = Counter(" ".join(told[at : at + 4]) for told in map(words, texts) for at in range(len(told) - 3))
    assert [run for run, count in runs.items() if count >= 3 and "the map" not in run] == []


def test_no_two_sentences_nearly_repeat_in_a_deck_or_across_decks():
    cards = [card for deck in DECKS.values() for card in deck.cards]
    stock = set(words("mark a an the of something on map"))
    vocabularies = [(text, set(words(text)) - stock) for card in cards for text in sentences(card)]
    alike = [
        (one, other)
        for (one, ours), (other, theirs) in combinations(vocabularies, 2)
        if len(ours & theirs) > 0.6 * len(ours | theirs)
    ]
    assert alike == []
