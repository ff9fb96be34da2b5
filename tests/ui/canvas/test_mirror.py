import pytest
from PySide6.QtCore import QPoint, QPointF

from indelible.ui.canvas.mirror import Mirror
from indelible.ui.canvas.view import as_rect
from indelible.world.marks import FIRST_SHEET
from tests.ui.canvas.harness import LEFT, differing, inky, pixels, seen, unlike_a_fresh_render, village


@pytest.fixture
def mirror(canvas, qtbot):
    """A 4:3 projector beside a 16:10 laptop."""
    canvas.resize(800, 500)
    mirror = Mirror(canvas)
    qtbot.addWidget(mirror)
    mirror.setGeometry(900, 0, 1024, 768)
    mirror.show()
    mirror.settle()
    return mirror


def test_it_follows_the_laptop_undistorted(harness, canvas, mirror):
    canvas.editor.set_names(False)
    harness.put(village())
    canvas.camera.zoom_by(3, QPointF(300, 200))
    assert unlike_a_fresh_render(mirror) == 0
    laptop, projector = canvas.view.area, mirror.view.area
    assert (*projector.centre, projector.width) == pytest.approx((*laptop.centre, laptop.width), abs=2)
    assert projector.width / projector.height == pytest.approx(4 / 3)


def test_it_can_hold_the_whole_map(canvas, mirror):
    canvas.camera.zoom_by(3)
    mirror.set_following(False)
    assert as_rect(mirror.view.area).contains(as_rect(FIRST_SHEET))


def test_live_ink_follows_a_moment_after_the_laptop(harness, canvas, mirror, qtbot):
    def shows_it():
        at = mirror.view.to_widget(*harness.on_map(300, 300))
        return inky(pixels(mirror.grab().toImage()), at.x(), at.y())

    canvas.tools.choose_width(11)
    harness.press((200, 300))
    harness.glide((260, 300), (320, 300), (380, 300), (440, 300))
    assert not shows_it()
    qtbot.waitUntil(shows_it)


def test_it_shows_wet_ink_the_pointer_and_pulses_but_no_handles(harness, canvas, mirror):
    harness.put(village())
    for act in (
        lambda: harness.drag((200, 400), (300, 420)),
        lambda: canvas.tools.choose("pointer") or harness.hover((500, 200)),
        lambda: canvas.picker.pulse(5),
    ):
        before = seen(mirror)
        act()
        assert differing(seen(mirror), before) > 50
    before = seen(mirror)
    canvas.editor.set_arranging(True)
    assert differing(seen(mirror), before) == 0


def test_its_names_have_their_own_least_size(harness, canvas, mirror):
    harness.put(village())
    mirror.set_least_name_pixels(30)
    sizes = []
    for surface in (canvas, mirror):
        surface.settle()
        sizes.append(min(label.size for label in surface.layer.lettering.labels) * surface.view.scale)
    assert sizes[0] < 29.9 < sizes[1]


def test_it_takes_no_ink_and_the_laptop_outlives_it(harness, canvas, qtbot):
    mirror = Mirror(canvas)
    mirror.show()
    qtbot.mouseClick(mirror, LEFT, pos=QPoint(300, 200))
    with qtbot.waitSignal(mirror.destroyed):
        mirror.deleteLater()
    harness.click((300, 300))
    assert len(harness.wet) == 1
