import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtWidgets import QApplication

from indelible.ui.canvas import state
from indelible.ui.canvas.input.arranging import PADDING, SMALLEST, STALK
from indelible.ui.canvas.view import as_rect
from indelible.world.marks import FIRST_SHEET
from indelible.world.stroke import bounds
from indelible.world.wet import Wet
from tests.ui.canvas.harness import differing, inky, on_the_glass, ring, seen


@pytest.fixture
def marked(easel, canvas):
    easel.put(marks=(ring(1, 1000, 1000, "Fold"), ring(2, 2600, 1200, "Pond")))
    canvas.settle()


@pytest.fixture
def framed(easel, canvas):
    """A wet line from (300, 250) to (500, 350), with its handles out."""
    easel.drag((300, 250), (500, 350))
    canvas.set_arranging(True)


def ends(easel):
    return easel.path(easel.wet[0])[[0, -1]].ravel()


def name_place(easel, mark):
    return next(
        easel.on_screen(label.pose.at.real, label.pose.at.imag)
        for label in easel.canvas.backdrop.names.lettering.labels
        if label.mark == mark
    )


def test_the_hand_picks_with_a_click_and_pans_with_a_drag(easel, canvas, marked):
    canvas.tools.choose("hand")
    x, y = easel.on_screen(2720, 1200)
    easel.click((x, y))
    easel.click(name_place(easel, 1))
    easel.click((700, 120))
    easel.drag((x, y), (x + 40, y))
    assert easel.heard["mark_picked"] == [(2,), (1,)]
    assert easel.on_screen(2720, 1200) == pytest.approx((x + 40, y), abs=1)


def test_a_name_can_be_dragged_but_not_off_the_paper(easel, canvas, marked):
    canvas.tools.choose("hand")
    x, y = name_place(easel, 1)
    easel.drag((x, y), (x + 60, y + 90))
    easel.drag((x, y), (-500, y))
    (mark, *there), (_, edge, _) = easel.heard["name_dragged"]
    assert (mark, edge) == (1, pytest.approx(0))
    assert easel.on_screen(*there) == pytest.approx((x + 60, y + 90), abs=6)
    assert canvas.fitted


def test_picking_lights_the_mark_under_the_pointer_and_draws_nothing(easel, canvas, marked):
    plain, at = on_the_glass(canvas), easel.on_screen(1120, 1000)
    canvas.set_picking(True)
    easel.hover(at)
    assert differing(on_the_glass(canvas), plain) > 100
    easel.click(at)
    canvas.set_picking(False)
    assert (easel.heard["mark_picked"], easel.wet) == ([(1,)], ())
    assert differing(on_the_glass(canvas), plain) == 0


def test_resting_on_a_mark_points_it_out_until_the_pointer_leaves_or_draws(easel, canvas, marked, qtbot):
    at = QPoint(*map(round, easel.on_screen(1120, 1000)))
    for leave in (easel.hover, easel.press):
        with qtbot.waitSignal(canvas.mark_pointed) as pointed:
            easel.hover(at.toTuple())
        assert pointed.args == [1, at]
        leave((700, 120))
        assert easel.heard["mark_pointed"][-1][0] == 0


def test_the_pointer_glows_fades_and_leaves_no_ink(easel, canvas, qtbot, monkeypatch):
    monkeypatch.setattr(state, "TRAIL_SECONDS", 0.05)
    plain = on_the_glass(canvas)
    canvas.tools.choose("pointer")
    easel.drag((200, 200), (300, 300), (400, 250))
    assert differing(seen(canvas)[230:270, 380:420], plain[230:270, 380:420]) > 200
    QApplication.sendEvent(canvas, QEvent(QEvent.Type.Leave))
    qtbot.waitUntil(lambda: not canvas.stage.trail)
    assert differing(on_the_glass(canvas), plain) == 0
    assert not easel.wet


def test_a_pulse_rings_its_mark_and_passes(canvas, marked, qtbot, monkeypatch):
    monkeypatch.setattr(state, "PULSE_SECONDS", 0.05)
    plain = on_the_glass(canvas)
    canvas.pulse(1)
    assert differing(seen(canvas), plain) > 100
    qtbot.waitUntil(lambda: not canvas.stage.pulses)
    assert differing(on_the_glass(canvas), plain) == 0


def test_wet_ink_follows_the_hand_and_moves_in_one_step(easel, canvas):
    canvas.tools.choose_width(11)
    easel.drag((300, 250), (500, 350))
    canvas.tools.choose("hand")
    easel.press((400, 300))
    easel.glide((400, 330), (400, 400))
    picture = seen(canvas)
    assert inky(picture, 340, 370) and not inky(picture, 340, 270)
    easel.release((400, 400))
    assert len(easel.heard["wet_moved"]) == 1
    assert ends(easel) == pytest.approx((300, 350, 500, 450), abs=0.01)


def test_a_corner_shrinks_the_drawing_toward_the_opposite_one(easel, framed):
    easel.drag((500, 350), (400, 300))
    assert ends(easel) == pytest.approx((300, 250, 400, 300), abs=0.01)


def test_the_knob_turns_it(easel, framed):
    easel.drag((400, 250 - PADDING - STALK), (520, 303))
    assert ends(easel) == pytest.approx((450, 200, 350, 400), abs=0.01)


def test_wet_ink_cannot_be_shrunk_to_nothing_or_lost_off_the_sheet(easel, framed):
    easel.drag((500, 350), (100, 100))
    assert bounds(easel.wet).width == pytest.approx(SMALLEST, abs=0.01)
    easel.drag((301, 251), (9000, -9000))
    assert as_rect(FIRST_SHEET.grown(0.01)).contains(*bounds(easel.wet).centre)
    assert len(easel.heard["wet_moved"]) == 2


def test_a_press_outside_the_frame_puts_the_handles_away_and_draws_nothing(easel, canvas, framed):
    easel.click((100, 450))
    assert not canvas.arranging and len(easel.wet) == 1


def test_ink_that_dries_in_mid_drag_is_not_moved(easel, canvas, framed):
    easel.press((400, 300))
    easel.glide((450, 380))
    easel.put(ink=Wet())
    easel.release((450, 380))
    assert not easel.heard["wet_moved"] and not canvas.arranging
    assert np.array_equal(on_the_glass(canvas), seen(canvas))
