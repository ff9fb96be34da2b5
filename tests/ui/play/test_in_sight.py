"""What floats over the page hides as little as it can, and what a hint speaks of can be seen."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QAbstractButton, QLabel

from indelible.cards.effects import Effect
from indelible.games.quiet_year.dealing import Length
from indelible.games.quiet_year.rules import ChooseOption
from indelible.ui.games.three_ages.tones import AgeTile
from indelible.ui.play.players import Seats
from indelible.ui.play.strip import TrayItem
from indelible.world.stroke import bounds
from tests.games.tables import PLAYERS, Played, year_opening
from tests.ui.play.test_places import right_click
from tests.ui.tables import ages, crowded, doing, year


def on_page(hand, widget):
    return QRect(widget.mapTo(hand.page, QPoint()), widget.size())


@pytest.mark.parametrize("table_mode", [False, True])
def test_resources_and_seats_stay_in_sight_while_ink_is_wet(sit, table_mode):
    hand = sit(year(names=PLAYERS[:4]))
    if table_mode:
        hand.table_mode((1366, 768))
    before = {item.label: on_page(hand, item) for item in hand.all(TrayItem)}
    hand.draw(1900, 1100)
    box = hand.page.map_area.name_box.geometry()
    shown = {item.label for item in hand.all(TrayItem) if item.visibleRegion().boundingRect() == item.rect()}
    resources = [name for tray in hand.page.panel.trays() if not tray.optional for name in (tray.label, *tray.names)]
    assert len(resources) == 6 and shown == set(resources)
    assert not any(box.intersects(on_page(hand, part)) for part in (*hand.all(TrayItem), *hand.all(Seats)))
    assert min(item.height() for item in hand.all(TrayItem)) >= 40
    hand.press("Return")
    assert {item.label: on_page(hand, item) for item in hand.all(TrayItem)} == before


@pytest.mark.parametrize(("resources", "y"), [(4, 1100), (10, 1100), (10, 2050)])
def test_resources_and_ink_stay_in_sight_while_changes_are_offered(sit, resources, y):
    hand = sit(crowded(projects=0, resources=resources))
    hand.click("Draw a card")
    hand.mark("The Weir", 2600, y)
    hand.draw(2600, y)
    box, canvas = hand.page.map_area.name_box, hand.page.canvas
    hand.click("Does it change The Weir?")
    assert hand.find("grows", within=box.offers)
    shown = {item.label for item in hand.all(TrayItem) if item.visibleRegion().boundingRect() == item.rect()}
    assert len(shown & {*hand.table.play.abundances, *hand.table.play.scarcities}) == resources
    assert not any(box.geometry().intersects(on_page(hand, part)) for part in (*hand.all(TrayItem), *hand.all(Seats)))
    ink = canvas.view.rect_of(bounds(hand.table.world.wet.strokes)).toRect().translated(canvas.pos())
    assert not box.geometry().intersects(ink)
    assert not box.offers.geometry().intersects(ink.adjusted(-30, -30, 30, 30))


def test_the_ages_title_stays_in_sight_while_ink_is_wet(sit):
    hand = sit(ages("mark"))
    before = on_page(hand, hand.all(AgeTile)[0])
    hand.draw()
    tile = on_page(hand, hand.all(AgeTile)[0])
    assert tile.height() >= 30 and not hand.page.map_area.name_box.geometry().intersects(tile)
    hand.more("Clear")
    assert on_page(hand, hand.all(AgeTile)[0]) == before


def test_a_spots_menu_is_not_as_tall_as_the_places_menu_before_it(sit):
    hand = sit(ages("mark"))
    hand.mark("The Weir")
    heights = []
    for spot in (bounds(hand.table.world.marks[-1].strokes).centre, (3400, 300)):
        right_click(hand, spot)
        heights.append(hand.page.map_area.places.menu.height())
        hand.press("Escape")
    assert heights[0] > 200 > 70 > heights[1]


def test_the_keyboard_pen_shows_its_cross_though_the_map_has_the_focus(sit):
    hand = sit(ages("mark"))
    hand.page.canvas.setFocus(Qt.FocusReason.MouseFocusReason)
    hand.press("Return")
    assert "cross" in hand.hint and hand.page.canvas._crosshair.shown


def test_the_reminder_of_a_short_year_goes_once_everyone_has_had_a_turn(sit):
    hand = sit(Played(year_opening(length=Length("one-hour", 4))).go_to("draw"))
    assert "4 cards a season" in hand.words(hand.page.side)
    hand.play(lambda hand: hand.table.turn > 3)
    assert not any("cards a season" in label.text() for label in hand.page.side.findChildren(QLabel))


def test_the_hover_light_is_on_what_lies_under_the_pointer_after_the_column_is_rebuilt(sit, qtbot):
    hand = sit(year("choose", options=doing(Effect("resource", name="Tea"))).do(ChooseOption(0)))
    gold = hand.page.side.gold
    pointer = gold.mapToGlobal(gold.rect().center())
    QCursor.setPos(pointer)
    hand.click(gold)
    under = hand.window.childAt(hand.window.mapFromGlobal(pointer))
    assert isinstance(under, QAbstractButton) and under is not gold
    qtbot.waitUntil(lambda: [button for button in hand.all(QAbstractButton) if button.underMouse()] == [under])
