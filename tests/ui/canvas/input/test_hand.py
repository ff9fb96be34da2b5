import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtWidgets import QApplication

from indelible.ui.canvas import state
from indelible.ui.canvas.input.arranging import PADDING, SMALLEST, STALK
from indelible.ui.canvas.input.moving import Selection
from indelible.ui.canvas.view import as_rect
from indelible.world.marks import FIRST_SHEET
from indelible.world.stroke import bounds
from indelible.world.wet import Wet
from tests.ui.canvas.harness import differing, inky, on_the_glass, ring, seen, village


@pytest.fixture
def marked(harness, canvas):
    harness.put(marks=(ring(1, 1000, 1000, "Fold"), ring(2, 2600, 1200, "Pond")))
    canvas.settle()


@pytest.fixture
def framed(harness, canvas):
    """A wet line from (300, 250) to (500, 350), with its handles out."""
    harness.drag((300, 250), (500, 350))
    canvas.editor.set_arranging(True)


def ends(harness):
    return harness.path(harness.wet[0])[[0, -1]].ravel()


def name_place(harness, mark):
    return next(
        harness.on_screen(label.pose.at.real, label.pose.at.imag)
        for label in harness.canvas.layer.lettering.labels
        if label.mark == mark
    )


def test_the_hand_picks_with_a_click_and_pans_with_a_drag(harness, canvas, marked):
    canvas.tools.choose("hand")
    x, y = harness.on_screen(2720, 1200)
    harness.click((x, y))
    harness.click(name_place(harness, 1))
    harness.click((700, 120))
    harness.drag((x, y), (x + 40, y))
    assert harness.heard["mark_picked"] == [(2,), (1,)]
    assert harness.on_screen(2720, 1200) == pytest.approx((x + 40, y), abs=1)


def test_a_name_can_be_dragged_but_not_off_the_paper(harness, canvas, marked):
    canvas.tools.choose("hand")
    x, y = name_place(harness, 1)
    harness.drag((x, y), (x + 60, y + 90))
    harness.drag((x, y), (-500, y))
    (mark, *there), (_, edge, _) = harness.heard["name_dragged"]
    assert (mark, edge) == (1, pytest.approx(0))
    assert harness.on_screen(*there) == pytest.approx((x + 60, y + 90), abs=6)
    assert canvas.camera.fitted


def test_picking_lights_the_mark_under_the_pointer_and_draws_nothing(harness, canvas, marked):
    plain, at = on_the_glass(canvas), harness.on_screen(1120, 1000)
    canvas.editor.set_picking(True)
    harness.hover(at)
    assert differing(on_the_glass(canvas), plain) > 100
    harness.click(at)
    canvas.editor.set_picking(False)
    assert (harness.heard["mark_picked"], harness.wet) == ([(1,)], ())
    assert differing(on_the_glass(canvas), plain) == 0


def test_resting_on_a_mark_points_it_out_until_the_pointer_leaves_or_draws(harness, canvas, marked, qtbot):
    at = QPoint(*map(round, harness.on_screen(1120, 1000)))
    for leave in (harness.hover, harness.press):
        with qtbot.waitSignal(canvas.picker.mark_hovered) as pointed:
            harness.hover(at.toTuple())
        assert pointed.args == [1, at]
        leave((700, 120))
        assert harness.heard["mark_hovered"][-1][0] == 0


def test_the_pointer_glows_fades_and_leaves_no_ink(harness, canvas, qtbot, monkeypatch):
    monkeypatch.setattr(state, "TRAIL_SECONDS", 0.05)
    plain = on_the_glass(canvas)
    canvas.tools.choose("pointer")
    harness.drag((200, 200), (300, 300), (400, 250))
    assert differing(seen(canvas)[230:270, 380:420], plain[230:270, 380:420]) > 200
    QApplication.sendEvent(canvas, QEvent(QEvent.Type.Leave))
    qtbot.waitUntil(lambda: not canvas.state.trail)
    assert differing(on_the_glass(canvas), plain) == 0
    assert not harness.wet


def test_a_pulse_rings_its_mark_and_passes(canvas, marked, qtbot, monkeypatch):
    monkeypatch.setattr(state, "PULSE_SECONDS", 0.05)
    plain = on_the_glass(canvas)
    canvas.picker.pulse(1)
    assert differing(seen(canvas), plain) > 100
    qtbot.waitUntil(lambda: not canvas.state.pulses)
    assert differing(on_the_glass(canvas), plain) == 0


def test_wet_ink_follows_the_hand_and_moves_in_one_step(harness, canvas):
    canvas.tools.choose_width(11)
    harness.drag((300, 250), (500, 350))
    canvas.tools.choose("hand")
    harness.press((400, 300))
    harness.glide((400, 330), (400, 400))
    picture = seen(canvas)
    assert inky(picture, 340, 370) and not inky(picture, 340, 270)
    harness.release((400, 400))
    assert len(harness.heard["wet_moved"]) == 1
    assert ends(harness) == pytest.approx((300, 350, 500, 450), abs=0.01)


def test_a_corner_shrinks_the_drawing_toward_the_opposite_one(harness, framed):
    harness.drag((500, 350), (400, 300))
    assert ends(harness) == pytest.approx((300, 250, 400, 300), abs=0.01)


def test_the_knob_turns_it(harness, framed):
    harness.drag((400, 250 - PADDING - STALK), (520, 303))
    assert ends(harness) == pytest.approx((450, 200, 350, 400), abs=0.01)


def test_wet_ink_cannot_be_shrunk_to_nothing_or_lost_off_the_sheet(harness, framed):
    harness.drag((500, 350), (100, 100))
    assert bounds(harness.wet).width == pytest.approx(SMALLEST, abs=0.01)
    harness.drag((301, 251), (9000, -9000))
    assert as_rect(FIRST_SHEET.grown(0.01)).contains(*bounds(harness.wet).centre)
    assert len(harness.heard["wet_moved"]) == 2


def test_a_press_outside_the_frame_puts_the_handles_away_and_draws_nothing(harness, canvas, framed):
    harness.click((100, 450))
    assert not canvas.editor.arranging and len(harness.wet) == 1


def test_ink_that_dries_in_mid_drag_is_not_moved(harness, canvas, framed):
    harness.press((400, 300))
    harness.glide((450, 380))
    harness.put(ink=Wet())
    harness.release((450, 380))
    assert not harness.heard["wet_moved"] and not canvas.editor.arranging
    assert np.array_equal(on_the_glass(canvas), seen(canvas))


def test_the_handle_of_a_clicked_place_keeps_off_names_above_and_below_it(harness, canvas):
    harness.put(village())
    place = Selection(canvas.state, 5, None)
    handle, drawing = place.bounds(canvas.view), canvas.view.rect_of(place.box)
    assert drawing.top() < handle.top() < handle.bottom() < drawing.bottom()
