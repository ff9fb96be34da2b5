"""The kind of map, the deck, and what set-up carries over."""

import pytest
from PySide6.QtWidgets import QWidget

from indelible.cards.decks import EPIC_KEY, HARD_KEY, bundled_ages, introduction
from indelible.files import data_folder
from indelible.ui.games.deck_chooser import SampleCard
from indelible.ui.setup.kinds import KindTile

AGES, YEAR = "Three Ages (TWWY)", "The Quiet Year"


def at_the_kinds(hand, game):
    hand.set_up(game, "North", "East")
    hand.click("Back")
    return hand


@pytest.mark.parametrize(
    ("game", "clicks", "kind", "paper"),
    [(AGES, (), "world", "parchment"), (YEAR, (), "village", "parchment"), (YEAR, ("Stars",), "stars", "night")],
)
def test_each_game_has_its_usual_kind_of_map_and_any_can_be_chosen(launch, game, clicks, kind, paper):
    hand = at_the_kinds(launch(), game)
    hand.click(*clicks, "Next", "Unroll the map")
    assert (hand.table.world.kind, hand.table.world.paper) == (kind, paper)


def test_the_style_is_chosen_by_picture_and_can_be_changed_in_play(launch):
    hand = at_the_kinds(launch(), AGES)
    hand.click("Ink", "Next", "Unroll the map")
    assert hand.page.canvas.state.scene.style == "ink"
    hand.press("Ctrl+L")
    hand.click("Painted")
    assert hand.page.canvas.state.scene.style == hand.table.world.style == "painted"


def test_the_kinds_pictures_are_painted_after_the_page_is_up(launch, qtbot):
    hand = launch()
    hand.click(AGES)
    tiles = hand.window.findChildren(KindTile)
    assert tiles[-1].picture is None
    qtbot.waitUntil(lambda: all(tile.picture for tile in tiles), timeout=60_000)
    world, village, _, stars = (tile.picture.pixelColor(30, 30) for tile in tiles)
    assert world.blue() > world.red() and village.red() > village.blue() and stars.lightness() < 80


def test_a_deck_is_offered_with_its_flavour_and_a_sample_card(launch):
    hand = launch()
    hand.set_up(AGES, "North", "East")
    epic, name = introduction("three-ages", EPIC_KEY), bundled_ages(EPIC_KEY).name
    assert hand.find(name).accessibleDescription() == epic.flavour
    hand.click(name)
    assert epic.sample.prompt in hand.all(SampleCard)[0].accessibleName()
    hand.click("Unroll the map")
    assert hand.table.play.deck_name == name


def test_our_hard_year_keeps_its_king_of_diamonds_and_says_nothing_of_effects(launch):
    hand = launch()
    hand.set_up(YEAR, "North", "East")
    hand.click("The Lean Year", "A fleeting year", "We will draw real cards")
    assert "king of diamonds" not in hand.words()
    hand.click("We will draw real cards", "Unroll the map")
    hand.play(until=lambda hand: hand.step == "choose")
    assert hand.table.play.shelf_key == HARD_KEY
    assert not any(passage.effects for passage in hand.page.panel.face().passages)


def test_a_second_game_deals_cards_that_the_first_did_not_show(launch):
    hand, drawn = launch(), []
    for _ in range(2):
        hand.set_up(AGES, "North", "East")
        hand.click("Unroll the map")
        hand.play(until=lambda hand: hand.table.turn == 2)
        drawn.append({turn.drawn.id for turn in hand.table.play.turns})
        hand.press("Ctrl+N")
    assert not drawn[0] & drawn[1]


def test_struck_subjects_carry_over_to_another_deck_and_to_a_new_game_on_the_map(launch):
    hand = launch()
    hand.set_up(YEAR, "North", "East")
    hand.click("Death", "The Lean Year", "Unroll the map")
    hand.play(until=lambda hand: hand.step == "draw")
    hand.click("Screen the cards (optional)", "Illness", "Close")
    hand.menu("Table", "Finish the game early")
    hand.click("Next question", "Next question", "Close the year")
    hand.click("Play a new game on this map", AGES, "Next", "Next")
    assert [hand.find(subject).isChecked() for subject in ("Death", "Illness", "War")] == [True, True, False]
    hand.click("Unroll the map")
    assert not [card for card in hand.table.play.reserve if {"death", "illness"} & set(card.tags)]


def test_what_was_typed_at_set_up_outlives_a_crash_but_not_the_start_of_the_game(launch, qtbot):
    hand = at_the_kinds(launch(), AGES)
    hand.fill("Off-limits", "Spiders")
    kept = data_folder("setup.json")
    qtbot.waitUntil(lambda: kept.exists() and "Spiders" in kept.read_text(encoding="utf-8"), timeout=1500)
    again = launch()
    again.click(AGES, "Next")
    assert again.find("Off-limits", QWidget).toPlainText() == "Spiders"
    again.click("Next", "Unroll the map")
    assert (again.table.players[1].name, kept.exists()) == ("East", False)


@pytest.mark.parametrize(
    "damage", [b"", b"[1]", b'{"fields": {"Player 1": 7}}', b"\xff\xfe", pytest.param(b"[" * 100_000, id="deep")]
)
def test_a_damaged_record_of_a_set_up_is_ignored(launch, damage):
    data_folder("setup.json").parent.mkdir(parents=True, exist_ok=True)
    data_folder("setup.json").write_bytes(damage)
    hand = launch()
    hand.click(AGES)
    assert hand.find("Player 1", QWidget).text() == ""


def test_the_years_length_and_the_first_subjects_are_seen_without_scrolling(launch):
    hand = launch(size=(1366, 745))
    hand.set_up(YEAR, "North", "East")
    for control in map(hand.find, ("A full year", "A fleeting year", "The one-hour game", "Animals")):
        assert control.visibleRegion().boundingRect() == control.rect()


def test_a_subject_that_the_agreement_names_is_struck_and_can_be_restored(launch):
    hand = launch()
    hand.click(YEAR)
    hand.type("North")
    hand.click("Next")
    hand.fill("Off-limits", "Harm to a child. Plagues")
    hand.click("Next")
    assert "Struck from the cards: children and illness." in hand.words()
    hand.click("Illness", "Back", "Next", "Unroll the map")
    oracle, struck = hand.table.play.oracle, hand.table.struck
    choices = {(str(card.face), place): one for card in oracle.cards for place, one in enumerate(card.options)}
    assert struck and struck == {key for key, one in choices.items() if "children" in one.tags}


def test_the_last_table_is_offered(launch):
    hand = launch()
    hand.set_up(YEAR, "Ada", "Bo")
    hand.click("Unroll the map")
    hand.window.close()
    hand = launch()
    hand.click(AGES, "As last time: Ada and Bo", "Next", "Next", "Unroll the map")
    assert [player.name for player in hand.table.players] == ["Ada", "Bo"]


@pytest.mark.parametrize(("length", "cards"), [("Short", 7), ("Long", 16)])
def test_someone_alone_chooses_a_length(launch, length, cards):
    hand = launch()
    hand.set_up(AGES, "Ada")
    hand.click(length, "Unroll the map")
    assert [len(deck) for deck in hand.table.play.decks] == [cards] * 3
