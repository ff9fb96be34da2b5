from indelible.ui.shell.warm_up import WarmUp
from PySide6.QtTest import QTest

from indelible.ui.shell import warm_up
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


def test_only_the_first_game_is_kept_out_of_garbage_collections(sit, qtbot, monkeypatch):
    frozen = []
    monkeypatch.setattr(warm_up.gc, "freeze", lambda: frozen.append(True))
    warm_up._freeze_once.cache_clear()
    for _ in range(2):
        timer = sit(ages("mark")).page.findChild(WarmUp).timer
        qtbot.waitUntil(lambda timer=timer: not timer.isActive(), timeout=60_000)
        assert len(frozen) == 1
