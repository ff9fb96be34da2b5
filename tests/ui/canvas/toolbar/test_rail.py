import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication

from indelible.drawing.catalogue import all_pens
from indelible.ui.canvas.toolbar.flyout import Flyout
from indelible.ui.canvas.toolbar.rail import ToolRail
from indelible.ui.canvas.tools import TOOLS
from indelible.ui.widgets.controls import IconButton
from tests.ui.canvas.harness import LEFT, differing, pixels
from tests.ui.hand import Hand

Key = Qt.Key


@pytest.fixture
def rail(harness, canvas):
    rail = ToolRail(canvas.tools, harness)
    for icon, name in (("layers", "Layers"), ("magnify", "Find")):
        rail.add_button(IconButton(icon, name))
    rail.resize(rail.width(), 600)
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


def test_everything_fits_in_600_pixels_is_large_enough_and_has_a_name(rail):
    found = buttons(rail)
    assert len(found) >= 6 + 2 + 1 + 5
    for button in found:
        assert rail.rect().contains(button.geometry())
        assert min(button.width(), button.height()) >= 40
        assert button.accessibleName() and button.toolTip()
        assert sum(button.geometry().intersects(other.geometry()) for other in found) == 1


def test_each_tool_is_one_click_and_tells_its_shortcut(rail, canvas, press):
    for number, tool in enumerate(TOOLS, 1):
        press(tool.capitalize())
        assert canvas.tools.tool == tool
        assert [each for each, button in rail.buttons.items() if button.isChecked()] == [tool]
        assert f"+{number})" in rail.buttons[tool].toolTip() or f"⌘{number})" in rail.buttons[tool].toolTip()


def test_every_terrain_pen_is_offered_and_choosing_one_closes_the_flyout(harness, canvas, press):
    press("Terrain")
    assert len(buttons(*flyouts(harness))) == len(all_pens("world")) - 1
    press("Forest")
    assert (canvas.tools.pen, canvas.tools.ink, flyouts(harness)) == ("forest", "moss", [])


def test_width_every_ink_and_click_to_draw_are_in_one_flyout(harness, canvas, press):
    for name in ("Hand", "Width and ink", "Bold", "Gold ink", "Click to start a line, click again to end it"):
        press(name)
    tools = canvas.tools
    assert (tools.tool, tools.width, tools.ink, tools.click_to_draw) == ("pen", 11, "gold", True)


def test_the_kinds_own_pens_come_first(harness, canvas, press):
    harness.put(kind="stars")
    press("Terrain")
    assert [button.accessibleName() for button in buttons(*flyouts(harness))[:2]] == ["Jump lane", "Orbit"]
    assert canvas.tools.pen == "lane"


def test_the_plain_pen_has_a_dotted_line(harness, press):
    press("Pen")
    press("Dotted")
    harness.drag((600, 300), (700, 320))
    assert harness.wet[0].pen == "dotted"


@pytest.mark.parametrize("name", ["Terrain", "Stamp", "Width and ink"])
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
    press("Terrain")
    Hand(harness).drag(harness.canvas, QPoint(700, 300), QPoint(760, 320))
    assert (flyouts(harness), harness.wet[0].pen) == ([], "coast")


def test_the_keyboard_alone_chooses_a_pen_with_visible_focus(rail, canvas, qtbot):
    plain = pixels(rail.grab().toImage())
    rail.buttons["pen"].setFocus()
    assert differing(pixels(rail.grab().toImage()), plain) > 100
    for key in (Key.Key_Down, Key.Key_Return, Key.Key_Down, Key.Key_Right, Key.Key_Return):
        qtbot.keyClick(QApplication.focusWidget(), key)
        QApplication.processEvents()
    assert canvas.tools.pen == "desert"
    assert rail.buttons["terrain"].hasFocus()


def test_swatches_show_the_inks_of_the_paper(rail):
    by_day = pixels(rail.inks[1].grab().toImage())
    rail.set_paper("night")
    assert differing(pixels(rail.inks[1].grab().toImage()), by_day) > 300
