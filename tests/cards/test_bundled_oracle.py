import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import combinations
from typing import get_args

import pytest
from msgspec.structs import replace

from indelible.cards.decks import bundled_decks
from indelible.cards.effects import Action, Effect, EffectKind, Pool
from indelible.cards.oracle import FACES, KING_OF_SPADES, SUITS

ORACLES = bundled_decks("quiet-year")

# Every content tag, with words that call for it.
TAGS = {
    "death": "dies|died|dead body|grave|funeral|killed",
    "illness": "ill|sick|cough|fever",
    "hunger": "hungry|starving|famine|scarcity: food",
    "war": "war|soldiers?|army",
    "violence": "a blow|beaten|wounded",
    "children": "child|children|baby",
    "animals": "animals?|bees|geese|deer|dogs?|goats?",
    "faith": "prayed|prayers?|pilgrims?|gods?",
    "captivity": "prisoners?|hostages?",
    "disaster": "flood|fire runs|earthquake",
    "exile": "banished|exiled",
    "betrayal": "betrayed|traitor",
    "haunting": "ghosts?|haunted",
}

WEEKS = {"a": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
NUMBER = f"({'|'.join(WEEKS)})"


def dice(sign):
    return lambda weeks, which: Effect("dice", "all" if which == "every" else "one", sign * WEEKS[weeks])


# An Oracle words each effect in one way, so that a table learns to hear it, and so that it can be read back here.
PHRASES = {
    rf"start a project(?: of (?:at least )?{NUMBER} weeks)?": lambda weeks: Effect("start", weeks=WEEKS.get(weeks, 0)),
    r"finish a project early": lambda: Effect("finish"),
    r"fail (one|any) project": lambda which: Effect("fail", which),
    r"fail all projects but one": lambda: Effect("fail", "all-but-one"),
    rf"add {NUMBER} weeks? to (one|that|every) die": dice(+1),
    rf"take {NUMBER} weeks? off (one|that|every) die": dice(-1),
    r"take over a project": lambda: Effect("take-over"),
    r"the dice hold this week": lambda: Effect("hold"),
    r"(add|remove) an? (abundance|scarcity)(?:: (\w+))?": lambda verb, pool, name: Effect(
        "resource", pool=pool, remove=verb == "remove", name=(name or "").capitalize()
    ),
    r"make an extra discovery": lambda: Effect("grant", action="discover"),
    r"hold an extra discussion": lambda: Effect("grant", action="discuss"),
    r"start an extra project": lambda: Effect("grant", action="project"),
    r"take an extra action": lambda: Effect("grant"),
    rf"discard the next (?:{NUMBER} )?card": lambda count: Effect("discard", count=WEEKS.get(count, 1)),
    r"the week ends here": lambda: Effect("end-week"),
    r"the game ends here": lambda: Effect("end-game"),
}


def instructions(text):
    found = [(match, make) for phrase, make in PHRASES.items() for match in re.finditer(phrase, text)]
    return tuple(make(*match.groups()) for match, make in sorted(found, key=lambda pair: pair[0].start()))


def effects_told(text):
    """What a listener would do. A fallback belongs to the instruction just before it."""
    first, *fallback = re.split("if no project is running|if we have none", text.lower())
    told = instructions(first)
    return (*told[:-1], replace(told[-1], otherwise=instructions(fallback[0]))) if fallback else told


def words(text):
    return re.findall(r"[\w’]+", text.lower())


def story(option):
    """An option's words, without the sentences that keep the books."""
    sentences = re.split(r"(?<=[.?!]) ", option.text.lower())
    return words(" ".join(sentence for sentence in sentences if not instructions(sentence)))


def of_kind(effects, kind):
    return [effect for effect in effects if effect.kind == kind]


def before_the_end(oracle):
    return [card for card in oracle.cards if card.face != KING_OF_SPADES]


@pytest.fixture(params=ORACLES)
def oracle(request):
    return ORACLES[request.param]


@pytest.fixture
def options(oracle):
    return [option for card in oracle.cards for option in card.options]


@pytest.fixture
def effects(options):
    return [effect for option in options for effect in option.effects or ()]


def test_every_playing_card_has_an_entry_in_order(oracle):
    assert tuple(card.face for card in oracle.cards) == FACES


def test_the_credit_says_who_wrote_the_cards(oracle):
    assert "original" in oracle.credit
    assert "language model" in oracle.credit


def test_every_card_before_the_end_offers_two_choices(oracle):
    assert {len(card.options) for card in before_the_end(oracle)} == {2}


def test_only_the_king_of_spades_ends_the_game(oracle, effects):
    (arrival,) = oracle.entry(KING_OF_SPADES).options
    assert "Frost Shepherds" in arrival.text
    assert arrival.effects == (Effect("end-game"),)
    assert arrival.tags == ()
    fallbacks = [fallback for effect in effects for fallback in effect.otherwise]
    assert [effect.kind for effect in effects + fallbacks].count("end-game") == 1


def test_a_choice_can_be_read_in_one_breath(options):
    assert [option.text for option in options if not 15 <= len(option.text.split()) <= 45] == []


def test_every_choice_asks_something_that_yes_or_no_cannot_answer(oracle):
    for option in (option for card in before_the_end(oracle) for option in card.options):
        questions = re.findall(r"[^.?!]+\?", option.text)
        assert questions, option.text
        for question in questions:
            assert {"who", "whom", "whose", "what", "which", "where", "why", "how"} & set(words(question)), question


def test_about_half_of_the_choices_carry_an_effect(options):
    assert 0.45 <= sum(bool(option.effects) for option in options) / len(options) <= 0.6


@pytest.mark.parametrize("suit", SUITS)
def test_every_season_has_both_story_and_bookkeeping(oracle, suit):
    carries = [bool(option.effects) for card in oracle.cards if card.suit == suit for option in card.options]
    assert 1 / 3 <= sum(carries) / len(carries) <= 2 / 3


def test_every_kind_of_effect_is_used(effects):
    assert {effect.kind for effect in effects} == set(get_args(EffectKind))


def test_projects_start_fail_and_change_in_every_way(effects):
    assert {effect.weeks > 1 for effect in of_kind(effects, "start")} == {True, False}
    assert {effect.which for effect in of_kind(effects, "fail")} == {"one", "all-but-one", "any"}
    changes = {(effect.which, effect.weeks > 0) for effect in of_kind(effects, "dice")}
    assert changes == {(which, longer) for which in ("one", "all") for longer in (True, False)}


def test_one_choice_pushes_any_die_past_six(effects):
    assert max(effect.weeks for effect in of_kind(effects, "dice")) >= 6


def test_both_pools_gain_and_lose_named_and_unnamed_resources(effects):
    used = {(effect.pool, effect.remove, bool(effect.name)) for effect in of_kind(effects, "resource")}
    assert used == {(pool, remove, named) for pool in get_args(Pool) for remove in (0, 1) for named in (0, 1)}


def test_a_resource_removed_by_name_can_be_added_in_an_earlier_season(oracle):
    added = {}
    for card in oracle.cards:
        season = SUITS.index(card.suit)
        for effect in (effect for option in card.options for effect in option.effects if effect.name):
            if effect.remove:
                assert added[effect.pool, effect.name] < season
            else:
                added.setdefault((effect.pool, effect.name), season)


def test_every_action_can_be_granted(effects):
    assert {effect.action for effect in of_kind(effects, "grant")} == {*get_args(Action), None}


def test_discards_are_rare(effects):
    assert 1 <= len(of_kind(effects, "discard")) <= 3


def test_a_choice_about_projects_still_does_something_when_none_is_running(options):
    on_projects = {"finish", "fail", "dice", "take-over"}
    for option in options:
        if option.effects:
            assert any(effect.otherwise or effect.kind not in on_projects for effect in option.effects), option.text


def test_words_and_effects_agree(options):
    for option in options:
        assert option.effects == effects_told(option.text), option.text


def test_a_fallback_is_the_last_sentence_and_names_the_thing_that_is_missing(options):
    for option in options:
        for effect in (effect for effect in option.effects if effect.otherwise):
            missing = "If we have none" if effect.kind == "resource" else "If no project is running"
            assert re.search(rf"\. {missing}, [^.?]+\.$", option.text), option.text


def test_the_tags_are_exactly_the_known_ones(options):
    assert {tag for option in options for tag in option.tags} == set(TAGS)


@pytest.mark.parametrize("tag", TAGS)
def test_a_choice_that_names_a_hard_subject_is_tagged(options, tag):
    naming = [option for option in options if re.search(rf"\b({TAGS[tag]})\b", option.text.lower())]
    assert [option.text for option in naming if tag not in option.tags] == []


def test_screening_out_every_tag_leaves_a_choice_on_every_card(oracle):
    assert [str(card.face) for card in oracle.cards if all(option.tags for option in card.options)] == []


def test_no_two_choices_nearly_repeat_in_a_deck_or_across_decks():
    stories = [story(option) for each in ORACLES.values() for card in each.cards for option in card.options]
    assert [pair for pair in combinations(stories, 2) if SequenceMatcher(None, *pair).ratio() >= 0.45] == []


def test_no_turn_of_phrase_is_used_three_times(options):
    runs = Counter(tuple(told[at : at + 4]) for told in map(story, options) for at in range(len(told) - 3))
    assert [" ".join(run) for run, count in runs.items() if count >= 3] == []
