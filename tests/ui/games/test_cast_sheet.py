"""The list of people and factions."""

import pytest

from indelible.games.core.cast import AddFigure, cast_of
from indelible.ui.play.strip import TrayItem
from indelible.ui.widgets.listing import Listing
from tests.ui.tables import ages, crowded, year


def listed(hand):
    return [(figure.name, figure.kind, figure.note) for figure in cast_of(hand.table)]


@pytest.mark.parametrize("game", [ages, year])
def test_names_are_added_corrected_and_taken_off(sit, game):
    hand = sit(game())
    hand.click("Add a person or a faction")
    hand.type("Old Mrata")
    hand.press("Return")
    hand.click("Add a person or a faction")
    hand.type("The Ferrymen")
    hand.click("Add a faction", "Old Mrata")
    hand.type("Keeps the bees.")
    hand.fill("Their name", "Old Marta")
    hand.press("Escape")
    assert listed(hand) == [("Old Marta", "person", "Keeps the bees."), ("The Ferrymen", "faction", "")]
    hand.click("The Ferrymen", "Take off the list")
    assert (len(listed(hand)), hand.table.turn) == (1, 0)


def test_a_veiled_name_leaves_the_tray_until_its_veil_is_lifted(sit):
    hand = sit(year().do(AddFigure("Old Marta")))
    hand.click("Old Marta", "Veil (hide)")
    assert "Old Marta" not in [slip.label for slip in hand.all(TrayItem)]
    hand.press("F4")
    hand.click("Veil (hide)")
    hand.all(Listing)[0].setCurrentRow(0)
    hand.click("Lift this veil", "Go on")
    assert hand.find("Old Marta")


def test_names_that_the_tray_has_no_room_for_are_one_click_further(sit):
    hand = sit(crowded().do(*(AddFigure(f"Neighbour {number}") for number in range(30))))
    assert "Neighbour 0" not in [slip.label for slip in hand.all(TrayItem)]
    hand.click("Add a person or a faction", "Neighbour 0", "A faction")
    assert listed(hand)[0] == ("Neighbour 0", "faction", "")


def test_a_faction_has_a_flag_in_the_tray(sit):
    hand = sit(ages().do(AddFigure("Old Marta"), AddFigure("The Ferrymen")))
    as_a_person = hand.find("The Ferrymen", TrayItem).width()
    hand.click("The Ferrymen", "A faction")
    hand.press("Escape")
    assert hand.page.panel.trays()[-1].flagged == {1}
    assert hand.find("The Ferrymen", TrayItem).width() > as_a_person
