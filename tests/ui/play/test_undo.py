"""Ctrl+Z reverses the last thing done since the card was drawn, whatever it was."""

from indelible.games.quiet_year.contempt import ChangeContempt
from tests.ui.tables import ages, year


def seen(hand):
    table, box = hand.table, hand.page.map_area.name_box
    return hand.step, len(table.world.marks), len(table.world.wet), box.field.text() * box.isVisible()


def test_it_goes_back_through_steps_marks_and_ink_and_stops_at_the_card(sit):
    hand = sit(ages("draw"))
    hand.click(hand.page.side.gold)
    drawn, turn = seen(hand), hand.table.turn
    hand.draw()
    hand.type("Old Mill")
    named = seen(hand)
    hand.press("Return")
    marked = seen(hand)
    hand.take_step()
    assert seen(hand) != marked
    hand.press("Ctrl+Z")
    assert seen(hand) == marked
    hand.press("Ctrl+Z")
    assert seen(hand) == named
    hand.press("Ctrl+Z")
    assert seen(hand) == drawn
    hand.press("Ctrl+Z")
    assert (seen(hand), hand.table.turn) == (drawn, turn) and "Take back" in hand.hint
    hand.press("Ctrl+B")
    assert hand.table.turn == turn - 1


def test_the_name_of_undone_ink_comes_back_with_redo_and_not_with_new_ink(sit):
    hand = sit(year("tell"))
    hand.draw()
    hand.type("Wier")
    hand.press("Return", "Ctrl+Z", "Ctrl+Z")
    assert seen(hand)[2:] == (0, "") and "Undo again" not in hand.hint
    hand.press("Ctrl+Shift+Z")
    assert seen(hand)[2:] == (1, "Wier")
    hand.press("Ctrl+Z")
    hand.draw()
    hand.type("Weir")
    assert seen(hand)[2:] == (1, "Weir")


def test_a_token_that_was_taken_in_mid_drawing_goes_back_before_the_typing_does(sit):
    hand = sit(year("tell"))
    hand.draw()
    hand.type("Weir")
    hand.page.controller.send(ChangeContempt(1))
    hand.press("Ctrl+Z")
    assert (hand.table.players[1].contempt, seen(hand)[2:]) == (0, (1, "Weir"))
    hand.press("Ctrl+Z")
    assert seen(hand)[2:] == (1, "")
