"""Screening the Oracle after set-up."""

from indelible.cards.oracle import Option
from indelible.ui.widgets.listing import Listing
from tests.ui.tables import ages, year

TAGGED = (Option("Someone dies.", (), ("death",)), Option("Nobody does.", ()))


def offered(hand):
    return [passage.text for passage in hand.page.panel.face().passages if passage.text]


def test_the_cards_can_be_screened_once_the_land_and_its_resources_are_known(sit):
    hand = sit(year(options=TAGGED))
    hand.click("Screen the cards (optional)", "Death")
    assert "51 of 102 choices struck" in hand.words()
    hand.click("Draw a card")
    assert offered(hand) == ["Nobody does."]


def test_a_subject_struck_in_mid_year_stays_struck_after_reopening_and_can_be_restored(sit, launch):
    hand = sit(year(turn=2, options=TAGGED))
    hand.press("F3")
    hand.click("Screen the cards to come", "Death")
    path = hand.page.controller.session.path
    hand.window.close()
    hand = launch(path)
    hand.menu("Table", "Screen the cards")
    assert "49 of 98 choices struck" in hand.words()
    assert hand.find("Death").isChecked()
    hand.click("Death", "Draw a card")
    assert offered(hand) == ["Someone dies.", "Nobody does."]


def test_a_single_choice_is_struck_by_keyboard_without_losing_the_place_in_the_list(sit):
    hand = sit(year(options=TAGGED))
    hand.click("Screen the cards (optional)", "Read them one by one")
    hand.type("2 of hearts nobody")
    hand.press("Return", "Space")
    assert hand.table.struck == {("2 of hearts", 1)}
    assert hand.all(Listing)[0].hasFocus()


def test_three_ages_is_screened_only_before_its_decks_are_built(sit):
    hand = sit(ages())
    hand.press("F3")
    assert not [widget for widget in hand.all() if widget.accessibleName().startswith("Screen the cards")]


def test_with_one_choice_left_the_gold_control_says_go_on(sit):
    hand = sit(year(options=TAGGED))
    hand.click("Screen the cards (optional)", "Death", "Draw a card")
    assert hand.page.side.gold.label == "Go on"


def test_a_subject_that_joins_the_agreement_in_play_is_struck(sit):
    hand = sit(year(options=TAGGED))
    hand.press("F3")
    hand.fill("Off-limits", "No deaths, please")
    hand.click("Draw a card")
    assert (offered(hand), hand.table.struck_subjects) == (["Nobody does."], ("death",))
