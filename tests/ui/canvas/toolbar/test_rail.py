import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication

from indelible.drawing.catalogue import KINDS, all_pens, pen_info
from indelible.ui.canvas.toolbar.flyout import Flyout
from indelible.ui.canvas.toolbar.rail import ToolRail
from indelible.ui.canvas.tools import TOOLS
from indelible.world.palette import Palette
from tests.ui.canvas.harness import LEFT, differing, pixels
from tests.ui.hand import Hand
from tests.ui.tables import ages

Key = Qt.Key


@pytest.fixture
def rail(harness, canvas):
    rail = ToolRail(canvas.tools, harness)
    rail.resize(rail.width(), 400)
    rail.show()
    return rail


@pytest.fixture
def press(harness, rail, qtbot):
    def press(name):
        qtbot.mouseClick(next(button for button in buttons(harness) if button.accessibleName() == name), LEFT)
        QApplication.processEvents()

    return press


def buttons(widget):
    return [button for button in widget.findChildren(QAbstractButton) if button.isVisible()]


def flyouts(harness):
    return [flyout for flyout in harness.findChildren(Flyout) if flyout.isVisible()]


def test_everything_fits_in_400_pixels_is_large_enough_and_has_a_name(rail):
    rail.use("wash")
    QApplication.processEvents()
    found = buttons(rail)
    assert len(found) == 6
    for button in found:
        assert rail.rect().contains(button.geometry())
        assert min(button.width(), button.height()) >= 40
        assert button.accessibleName() and button.toolTip()
        assert sum(button.geometry().intersects(other.geometry()) for other in found) == 1


def test_the_pen_and_the_hand_are_one_click_and_tell_their_shortcuts(rail, canvas, press):
    assert [each.accessibleName() for each in buttons(rail) if each is not rail.more] == [
        "Pen", "Hand", "Width and ink", "Pens and stamps"
    ]  # fmt: skip
    for tool, button in ("hand", rail.hand), ("pen", rail.pen):
        press(tool.capitalize())
        assert canvas.tools.tool == tool
        assert [each for each in buttons(rail) if each.isChecked()] == [button]
        assert f"{TOOLS.index(tool) + 1})" in button.toolTip()


def test_choosing_a_pen_closes_the_flyout(harness, canvas, press):
    press("Pens and stamps")
    assert canvas.tools.tool == "pen"
    press("Forest")
    assert (canvas.tools.pen, canvas.tools.ink, flyouts(harness)) == ("forest", "moss", [])


@pytest.mark.parametrize(
    ("clicks", "name"), [(["Forest"], "Forest"), (["Wash"], "Wash"), (["Settlements", "Hut"], "Hut")]
)
def test_the_rail_shows_what_is_in_hand_and_one_click_puts_it_down(sit, clicks, name):
    hand = sit(ages("mark"))
    rail = hand.page.rail
    hand.click("Pens and stamps", *clicks)
    assert [each.label for each in buttons(rail) if each.isChecked()] == [name]
    hand.click("Back to pen")
    assert hand.page.canvas.tools.tool == "pen" and not rail.in_hand.isVisible()


def test_every_tool_has_its_shortcut(sit):
    hand = sit(ages("mark"))
    for number, tool in enumerate(TOOLS, 1):
        hand.press(f"Ctrl+{number}")
        assert (hand.page.canvas.tools.tool, bool(hand.all(Flyout))) == (tool, tool == "stamp")
        assert sum(each.isChecked() for each in buttons(hand.page.rail)) == 1


def test_the_pointer_layers_and_names_are_one_click_deeper(sit):
    hand = sit(ages("mark"))
    hand.click("More tools", "Pointer")
    assert hand.page.canvas.tools.tool == "pointer" and not hand.all(Flyout)
    for entry, title in ("Layers and paper", "Layers and paper"), ("Find a name", "Names"):
        hand.click("More tools")
        hand.click(hand.find(entry, within=hand.all(Flyout)[0]))
        assert hand.page.sheet_host.sheet.title == title


def test_width_every_ink_and_click_to_draw_are_in_one_flyout(harness, canvas, press):
    for name in ("Hand", "Width and ink", "Bold", "Gold ink", "Click to start a line, click again to end it"):
        press(name)
    tools = canvas.tools
    assert (tools.tool, tools.width, tools.ink, tools.click_to_draw) == ("pen", 11, "gold", True)


@pytest.mark.parametrize("kind", KINDS)
def test_only_the_kinds_own_pens_and_the_wash_are_offered(harness, canvas, press, kind):
    harness.put(kind=kind)
    press("Pens and stamps")
    own = [pen_info(pen, kind).name for pen in KINDS[kind].pens]
    offered = [button.accessibleName() for button in buttons(*flyouts(harness))]
    assert offered[: len(own) + 1] == [*own, "Wash"]
    assert {info.name for info in all_pens(kind)} & set(offered) == set(own) and "Pens" not in offered
    assert canvas.tools.pen in KINDS[kind].pens


def test_the_plain_pen_has_a_dotted_line(harness, press):
    press("Width and ink")
    press("Dotted")
    harness.drag((600, 300), (700, 320))
    assert harness.wet[0].pen == "dotted"


@pytest.mark.parametrize("name", ["Pens and stamps", "Width and ink", "More tools"])
def test_a_flyout_stays_in_the_window_and_closes_on_escape_or_its_button(harness, press, qtbot, name):
    press(name)
    [flyout] = flyouts(harness)
    assert QRect(QPoint(), harness.size()).contains(flyout.geometry())
    qtbot.keyClick(QApplication.focusWidget(), Key.Key_Escape)
    assert not flyouts(harness) and not harness.keys
    press(name)
    press(name)
    assert not flyouts(harness)


def test_drawing_closes_a_flyout_and_still_draws(harness, press):
    harness.canvas.tools.choose_pen("coast")
    press("Pens and stamps")
    Hand(harness).drag(harness.canvas, QPoint(745, 300), QPoint(775, 340))
    assert (flyouts(harness), harness.wet[0].pen) == ([], "coast")


def test_the_keyboard_alone_chooses_a_pen_with_visible_focus(rail, canvas, qtbot):
    plain = pixels(rail.grab().toImage())
    rail.pen.setFocus()
    assert differing(pixels(rail.grab().toImage()), plain) > 100
    for key in (*[Key.Key_Down] * 3, Key.Key_Return, Key.Key_Down, Key.Key_Right, Key.Key_Return):
        qtbot.keyClick(QApplication.focusWidget(), key)
        QApplication.processEvents()
    assert canvas.tools.pen == "ridge"
    assert rail.search.hasFocus()


def test_swatches_show_the_inks_of_the_paper(harness, rail, press):
    press("Width and ink")
    rust = Hand(harness).find("Rust ink")
    by_day = pixels(rust.grab().toImage())
    rail.set_palette(Palette("night"))
    assert differing(pixels(rust.grab().toImage()), by_day) > 300
