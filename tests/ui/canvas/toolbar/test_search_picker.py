import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from indelible.cards.oracle import Option
from indelible.games.core.sheet import ChooseKind
from indelible.ui.canvas.toolbar.flyout import Flyout
from indelible.world.stroke import bounds
from tests.ui.tables import ages, year


def picker(hand):
    [flyout] = hand.all(Flyout)
    return flyout


def shown(hand):
    return [button.accessibleName() for button in hand.all(QAbstractButton, picker(hand))]


def search(hand, words):
    hand.press("Ctrl+4")
    hand.type(words)
    hand.press("Return")


def test_a_word_and_enter_take_a_pen_or_a_stamp_and_press_nothing_else(sit):
    hand = sit(ages("beginning"))
    tools = hand.page.canvas.tools
    search(hand, "coast")
    assert (tools.tool, tools.pen) == ("terrain", "coast")
    search(hand, "compass")
    assert (tools.tool, tools.stamp, hand.step, hand.all(Flyout)) == ("stamp", "compass", "beginning", [])


@pytest.mark.parametrize("keys", [["Return"], ["Escape"], []])
def test_no_match_says_so_and_the_next_click_is_a_dot_to_name(sit, keys):
    hand = sit(year("tell"))
    step = hand.step
    hand.press("Ctrl+4")
    hand.type("<b>zzyzx")
    assert "Nothing here for “<b>zzyzx”" in hand.words(picker(hand))
    hand.press(*keys)
    hand.click(hand.page.canvas, at=hand.on_map(3500, 900))
    assert (hand.page.canvas.tools.tool, hand.step, hand.all(Flyout)) == ("pen", step, [])
    hand.type("Zzyzx")
    hand.press("Return")
    mark = hand.table.world.marks[-1]
    assert (mark.name, [stroke.pen for stroke in mark.strokes]) == ("Zzyzx", ["pen"])


def test_another_kinds_pen_is_found_by_name(sit):
    hand = sit(year("tell"))
    search(hand, "nebula")
    assert (hand.page.canvas.tools.tool, hand.page.canvas.tools.pen) == ("terrain", "nebula")


def test_it_opens_on_the_pens_then_the_card_what_was_used_last_and_categories(sit):
    hand = sit(year("tell", options=(Option("A wolf is seen.", ()),) * 2))
    search(hand, "lighthouse")
    hand.press("Ctrl+4")
    names = shown(hand)
    assert names[names.index("Wash") + 1] == "Wolf" and names.index("Lighthouse") < names.index("Settlements")
    hand.click("Settlements", "Hut")
    assert hand.page.canvas.tools.stamp == "hut"


def test_the_arrows_choose_among_the_matches_and_the_keyboard_goes_back_to_the_name(sit):
    hand = sit(ages("mark"))
    hand.draw()
    hand.press("Ctrl+4")
    hand.type("ship")
    second = shown(hand)[1]
    hand.press("Down", "Right")
    assert QApplication.focusWidget().accessibleName() == second
    hand.press("Return")
    assert hand.page.canvas.tools.stamp != "ship" and hand.page.map_area.name_box.field.hasFocus()


def test_escape_closes_it_when_the_keyboard_has_left_it(sit):
    hand = sit(ages("mark"))
    hand.press("Ctrl+4")
    assert hand.all(Flyout)
    hand.page.canvas.setFocus()
    QTest.keyClick(hand.window.windowHandle(), Qt.Key.Key_Escape)
    assert not hand.all(Flyout)


def test_a_click_that_closes_it_leaves_no_ink(sit):
    hand = sit(ages("mark"))
    hand.press("Ctrl+4")
    hand.click(hand.page.canvas, at=hand.on_map(3500, 300))
    assert not hand.all(Flyout) and not hand.table.world.wet
    hand.click(hand.page.canvas, at=hand.on_map(3500, 300))
    assert hand.table.world.wet


def test_a_drawing_on_the_map_is_a_stamp(sit):
    hand = sit(year("tell"))
    drawn = hand.mark("Zzyzx", 1000, 1000)
    search(hand, "zzy")
    hand.click(hand.page.canvas, at=hand.on_map(2500, 600))
    box = bounds(hand.table.world.wet.strokes)
    assert (*box.centre, box.width) == pytest.approx((2500, 600, bounds(drawn.strokes).width), abs=5)


@pytest.mark.parametrize("name", ["Pens and stamps", "Width and ink", "More tools"])
def test_every_flyout_fits_the_smallest_window(sit, name):
    hand = sit(ages("mark"), (960, 500))
    hand.click(name)
    assert hand.window.rect().contains(picker(hand).rect().translated(picker(hand).mapTo(hand.window, QPoint())))


def test_a_star_chart_is_offered_suns_before_coasts(sit):
    hand = sit(ages("beginning"))
    hand.page.controller.send(ChooseKind("stars"))
    hand.press("Ctrl+4")
    assert shown(hand).index("Space") < shown(hand).index("Land")
    assert "A sun" in picker(hand).field.placeholderText()
    assert "A few suns" in hand.page.controller.prompt.detail
