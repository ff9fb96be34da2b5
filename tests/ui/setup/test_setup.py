"""Each way of setting a table, played to its end."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QListWidget

from indelible.cards.ages import TONES
from indelible.cards.decks import bundled_oracle
from indelible.cards.effects import Effect
from indelible.cards.library import BOOKLET_KEY, keep, list_decks
from indelible.cards.oracle import BOOKLET, FACES, RANKS, Option, OracleCard
from indelible.cards.twists import bundled_twists
from indelible.games.record import record_of
from indelible.games.three_ages.saved_arcs import all_arcs
from tests.ui.tables import ages

AGES, YEAR = "Three Ages (TWWY)", "The Quiet Year"


def at_the_cards(launch, game, names=("North", "East")):
    hand = launch()
    hand.set_up(game, *names)
    return hand


@pytest.mark.parametrize(("names", "why"), [([], "1 to 6 players"), (["North", " north"], "Two players are called")])
def test_a_table_that_cannot_play_is_told_why(launch, names, why):
    hand = launch()
    hand.click(AGES)
    for place, name in enumerate(names, 1):
        hand.fill(f"Player {place}", name)
    hand.click("Next")
    assert why in hand.words()


def test_the_table_chooses_its_order_its_first_player_and_its_agreement(launch):
    hand = launch()
    hand.click(AGES)
    for name in ("North", "South", "East"):
        hand.type(name)
        hand.press("Return")
    hand.click("Move player 3 up a seat", "Player 2 goes first", "Next")
    hand.type("A drowned kingdom")
    hand.click("House rule", "Next", "Unroll the map")
    assert record_of(hand.table)["players"] == ["East", "South", "North"]
    assert (hand.table.agreement.genre, hand.table.agreement.no_suggestions) == ("A drowned kingdom", True)


def test_a_subject_is_struck_from_the_oracle_without_showing_a_card(launch):
    hand = at_the_cards(launch, YEAR)
    hand.click("Death")
    assert not hand.all(QListWidget)
    hand.click("Unroll the map")
    tagged = {(str(c.face), at) for c in bundled_oracle().cards for at, o in enumerate(c.options) if "death" in o.tags}
    assert hand.table.struck == tagged != set()


def test_with_the_booklet_choices_are_struck_by_card_and_number(launch):
    hand = at_the_cards(launch, YEAR)
    hand.click("The published booklet", "Strike by card and choice")
    hand.type("queen hearts")
    hand.press("Return", "Space", "Down", "Space")
    hand.click("Unroll the map")
    assert hand.table.struck == {("queen of hearts", 0), ("queen of hearts", 1)}


def test_screened_cards_are_left_out_of_the_age_decks_and_the_reserve(launch):
    hand = at_the_cards(launch, AGES)
    hand.click("Death", "Unroll the map")
    cards = [card for deck in (*hand.table.play.decks, hand.table.play.reserve) for card in deck]
    assert len(cards) > 100
    assert not [card for card in cards if "death" in card.tags]


def test_an_arc_that_the_deck_cannot_fill_says_what_is_short(launch):
    hand = at_the_cards(launch, AGES)
    hand.click("Disaster", "War", "Death", "Violence", "Unroll the map")
    assert hand.page is None
    assert "needs 1 Bleak End of Age card" in hand.words()


def test_effects_that_the_booklet_has_remembered_keep_working(launch):
    choices = (Option("", (Effect("resource"),)), Option())
    keep(
        replace(BOOKLET, cards=tuple(OracleCard(*face, choices) for face in FACES if face.suit == "hearts")),
        BOOKLET_KEY,
    )
    hand = at_the_cards(launch, YEAR)
    hand.click("The published booklet", "Unroll the map")
    hand.play(until=lambda hand: hand.step == "choose")
    hand.click(f"The {hand.table.play.turns[0].face}")
    assert (hand.table.turn, hand.line) == (1, "North, tell how it happens. Then add a scarcity.")


def test_a_fleeting_year_with_a_twist(launch):
    hand = at_the_cards(launch, YEAR)
    twist = bundled_twists("quiet-year")[0]
    hand.click("A fleeting year", "Cards set aside: more", twist.name, "Unroll the map")
    assert len(hand.table.play.deck) == 32
    assert twist.reminder in hand.words()


@pytest.mark.parametrize("game", [AGES, YEAR])
def test_real_cards_are_told_in_two_clicks(launch, game):
    hand = at_the_cards(launch, game)
    hand.click("We will draw real cards")
    assert "Shuffle" in hand.words()
    hand.click("Unroll the map")
    hand.play(until=lambda hand: hand.step == "tell-card")
    hand.clicks = 0
    hand.take_step()
    assert (hand.table.turn, hand.clicks) == (1, 2)
    hand.play()
    assert not hand.table.play.finished_early


def test_the_table_places_an_odd_card(launch):
    hand = at_the_cards(launch, AGES)
    hand.click("Bleak", "Unroll the map")
    first_age = [card.tone for card in hand.table.play.decks[0] if not card.is_end]
    assert [first_age.count(tone) for tone in ("bright", "twilight", "bleak")] == [3, 1, 2]


def test_an_arc_is_designed_saved_and_played(launch):
    hand = at_the_cards(launch, AGES)
    hand.click("Design our own", *["Age II, Bright cards: more"] * 6, *["Age III, guaranteed turns: more"] * 6)
    assert "takes 15 to 21 turns" in hand.words()
    hand.fill("A name, to keep this arc", "Golden middle")
    hand.click("Save this arc", "Unroll the map")
    assert all_arcs()[-1].name == "Golden middle"
    hand.play()
    turns = record_of(hand.table)["turns"]
    assert {turn["card"]["tone"] for turn in turns if turn["chapter"] == "Age II" and turn["question"]} == {"bright"}
    assert sum(turn["chapter"] == "Age III" for turn in turns) == 7


def test_a_quiet_year_is_played_on_the_map_of_three_ages(sit):
    hand = sit(ages("over", players=2))
    old, old_path = hand.table, hand.page.controller.session.path
    hand.click("Play a new game on this map", YEAR, "Next", "Next", "The one-hour game", "Unroll the map")
    hand.play()
    assert hand.page.controller.session.path != old_path
    assert hand.table.world.marks[: len(old.world.marks)] == old.world.marks
    hand.page.controller.mark_opened.emit(2)
    assert "East · Turn 2 of The Salt Reach" in hand.words(hand.page.sheet_host)


def imported(launch, path, game):
    hand = launch()
    hand.window.open_path(path)
    hand.activate()
    hand.click("Keep", "Back")
    hand.set_up(game, "North", "East")
    hand.click(list_decks("three-ages" if game == AGES else "quiet-year")[-1].deck.name)
    return hand


def test_a_year_is_played_with_an_imported_oracle_whose_gaps_fall_back_to_the_booklet(launch, tmp_path):
    (path := tmp_path / "Ours.txt").write_text("".join(f"{rank} of hearts\nThe well, {rank}.\n\n" for rank in RANKS))
    hand = imported(launch, path, YEAR)
    assert "lacks 39 cards" in hand.words()
    hand.click("The one-hour game", "Unroll the map")
    hand.play()
    texts = [turn["card"]["text"] for turn in record_of(hand.table)["turns"]]
    assert [bool(text and text.startswith("The well")) for text in texts] == [True] * 4 + [False] * 12


def test_three_ages_is_played_with_an_imported_deck(launch, tmp_path):
    rows = [f"{tone},Seed,Mark {tone} thing {n}.,Who made it?,," for tone in TONES for n in range(9)]
    rows += [f"{tone},End of Age,It ends.,Mark one.,Mark two.,Mark three." for tone in TONES]
    (path := tmp_path / "Ours.csv").write_text("\n".join(["Tone,Verb,Prompt,Q1,Q2,Q3", *rows]))
    hand = imported(launch, path, AGES)
    hand.click("Unroll the map")
    hand.play()
    assert {turn["question"] for turn in record_of(hand.table)["turns"]} == {"Who made it?", None}
