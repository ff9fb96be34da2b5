"""Putting a stray aside from its sheet, and bringing it back from the names."""

from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk
from indelible.games.core.strays import PutAside
from indelible.ui.sheets.strays import StrayList
from indelible.ui.widgets.controls import Button
from indelible.ui.widgets.listing import Listing
from tests.games.tables import line
from tests.ui.hand import settle
from tests.ui.tables import year

PUT_ASIDE = "It is a stray: put it aside"


def with_lines(count):
    game = year("action")
    for number in range(count):
        game.do(AddInk((line(2400, 1000 + 100 * number),)), NameMark(""))
    return game, len(game.table.world.marks)


def on_show(hand):
    return {mark.id for mark in hand.page.canvas.state.scene.marks}


def offered(hand):
    return PUT_ASIDE in [button.accessibleName() for button in hand.all(Button)]


def open_sheet(hand, mark):
    hand.page.controller.mark_opened.emit(mark)
    settle()


def test_a_stray_is_put_aside_from_its_sheet_which_can_bring_it_back(sit):
    game, stray = with_lines(1)
    hand = sit(game)
    open_sheet(hand, stray)
    hand.click(PUT_ASIDE)
    assert stray not in on_show(hand)
    assert "put aside" in hand.words()
    hand.click("Bring it back")
    assert stray in on_show(hand)


def test_a_drawing_that_is_given_a_name_or_a_note_is_no_longer_offered(sit):
    game, stray = with_lines(2)
    hand = sit(game)
    for mark, field in (stray, "Its name"), (stray - 1, "More about it"):
        open_sheet(hand, mark)
        assert offered(hand)
        hand.fill(field, "Ford")
        hand.page.controller.flush_fields()
        settle()
        assert not offered(hand)


def test_the_names_list_the_strays_and_bring_back_the_one_that_is_chosen(sit):
    game, last = with_lines(2)
    hand = sit(game.do(PutAside(last - 1), PutAside(last)))
    hand.press("Ctrl+F")
    listing = hand.find("Strays", Listing)
    assert [(row.title, row.under, bool(row.picture)) for row in listing.rows] == [
        ("By North", "Spring, week 1", True)
    ] * 2
    listing.setCurrentRow(1)
    hand.click("Bring it back")
    assert on_show(hand) & {last - 1, last} == {last - 1}
    hand.click("Bring it back")
    assert last in on_show(hand)
    assert hand.all(StrayList) == []
