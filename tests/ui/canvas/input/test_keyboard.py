import pytest
from PySide6.QtCore import Qt

from indelible.ui.canvas.input.keyboard import GROWTH, STRIDE
from indelible.world.stroke import bounds
from tests.ui.canvas.harness import CTRL, differing, on_the_glass, ring

Key = Qt.Key


@pytest.fixture
def type_keys(canvas, qtbot):
    def type_keys(*keys, held=Qt.KeyboardModifier.NoModifier):
        canvas.setFocus()
        for key in keys:
            qtbot.keyClick(canvas, key, held)

    return type_keys


def test_tabbing_to_the_map_shows_a_crosshair(harness, canvas, qtbot):
    harness.name_box.setFocus()
    plain = on_the_glass(canvas)
    qtbot.keyClick(harness.name_box, Key.Key_Tab)
    assert differing(on_the_glass(canvas), plain) > 100
    qtbot.keyClick(canvas, Key.Key_Tab)
    assert differing(on_the_glass(canvas), plain) == 0


def test_enter_places_a_ring_and_space_the_stamp_where_the_arrows_led(harness, canvas, type_keys):
    type_keys(Key.Key_Right, Key.Key_Right, Key.Key_Return)
    assert harness.name_box.hasFocus()
    canvas.tools.choose_stamp("tower")
    type_keys(Key.Key_Up, Key.Key_Space)
    first, second = (harness.on_screen(*bounds((stroke,)).centre) for stroke in harness.wet)
    assert (*first, *second) == pytest.approx((400 + 2 * STRIDE, 300, 400 + 2 * STRIDE, 300 - STRIDE), abs=0.5)
    assert [stroke.stamp for stroke in harness.wet] == ["", "tower"]


def test_other_keys_reach_the_window_and_so_does_enter_until_the_crosshair_shows(harness, type_keys):
    type_keys(Key.Key_Return, Key.Key_A, Key.Key_Left, Key.Key_Escape, Key.Key_Return)
    type_keys(Key.Key_Left, held=CTRL)
    assert harness.keys == [Key.Key_Return, Key.Key_A, Key.Key_Escape, Key.Key_Return, Key.Key_Control, Key.Key_Left]
    assert not harness.wet


def test_the_view_follows_the_crosshair_which_stays_on_the_paper(harness, canvas, type_keys):
    canvas.camera.zoom_by(2)
    type_keys(*[Key.Key_Left] * 60, Key.Key_Return)
    x, y = bounds(harness.wet).centre
    assert x == pytest.approx(0, abs=1)
    assert canvas.rect().contains(*map(round, harness.on_screen(x, y)))


def test_when_picking_the_arrows_hop_between_marks_even_those_that_coincide(harness, canvas, type_keys):
    harness.put(marks=(ring(1, 500, 1000), ring(2, 2600, 1200), ring(3, 2600, 1200), ring(4, 2600, 300)))
    canvas.editor.set_picking(True)
    for key in (Key.Key_Right, Key.Key_Right, Key.Key_Up, Key.Key_Up, Key.Key_Left):
        type_keys(key, Key.Key_Return)
    assert [mark for (mark,) in harness.heard["mark_picked"]] == [2, 3, 2, 4, 1]


def test_the_arrows_move_and_size_wet_ink_while_arranging(harness, canvas, type_keys):
    harness.drag((300, 250), (500, 350))
    canvas.editor.set_arranging(True)
    type_keys(Key.Key_Right)
    type_keys(Key.Key_Down, held=Qt.KeyboardModifier.ShiftModifier)
    rect = canvas.view.rect_of(bounds(harness.wet))
    assert (rect.center().x(), rect.width()) == pytest.approx((400 + STRIDE, 200 / GROWTH), abs=0.01)
