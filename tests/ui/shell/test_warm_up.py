from PySide6.QtTest import QTest

from indelible.ui.shell import warm_up
from indelible.ui.shell.warm_up import WarmUp
from tests.ui.hand import LEFT, PLAIN
from tests.ui.tables import ages


def test_it_waits_for_the_pen_to_lift_and_then_comes_to_an_end(sit, qtbot, monkeypatch):
    hand, imported = sit(ages("mark")), []
    qtbot.waitUntil(lambda: not hand.page.findChild(WarmUp).timer.isActive(), timeout=60_000)
    monkeypatch.setattr(warm_up, "import_module", imported.append)
    handle, at = hand.window.windowHandle(), hand.page.canvas.mapTo(hand.window, hand.on_map(1900, 1000))
    QTest.mousePress(handle, LEFT, PLAIN, at)
    again = WarmUp(hand.page.canvas)
    qtbot.wait(10 * warm_up.TICK_MILLISECONDS)
    assert not imported
    QTest.mouseRelease(handle, LEFT, PLAIN, at)
    qtbot.waitUntil(lambda: not again.timer.isActive(), timeout=60_000)
    assert tuple(imported) == warm_up.MODULES
