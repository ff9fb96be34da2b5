"""Shapely aborts the process if two threads use one prepared shape, so only the worker may touch geometry."""

import threading

import shapely
from PySide6.QtCore import QPoint

from indelible.render.brush import Brush
from indelible.ui.exporting import dialog
from tests.ui.hand import settle


def test_only_the_worker_prepares_shapes_and_paints_ink(launch, qtbot, monkeypatch, tmp_path):
    threads = set()

    def watched(real):
        return lambda *given: threads.add(threading.current_thread().name) or real(*given)

    for owner, name in (shapely, "prepare"), (Brush, "__init__"):
        monkeypatch.setattr(owner, name, watched(getattr(owner, name)))
    hand = launch()
    hand.set_up("Three Ages (TWWY)", "North", "South")
    hand.click("Unroll the map", "An island")
    hand.press("Return")
    canvas = hand.page.canvas
    loop = [hand.on_map(x, y) for x, y in ((1500, 800), (2200, 800), (2200, 1400), (1500, 1400), (1500, 820))]
    for pen in "coast", "forest":
        canvas.tools.choose_pen(pen)
        hand.drag(canvas, *loop)
    canvas.tools.choose("wash")
    hand.drag(canvas, *loop)
    hand.click(canvas, at=hand.on_map(1800, 1100))
    hand.type("Mere")
    hand.press("Return", "Ctrl+4")
    hand.type("castle")
    hand.press("Return")
    hand.drag(canvas, loop[0], loop[0] + QPoint(40, 0))
    canvas.tools.choose("hand")
    hand.drag(canvas, loop[0], loop[0] + QPoint(-40, 0))
    hand.type("Keep")
    hand.press("Return")
    canvas.settle()
    name = canvas.view.rect_of(canvas.layer.lettering.labels[-1].box).center().toPoint()
    hand.drag(canvas, name, name + QPoint(30, 30))
    hand.click(canvas, at=hand.on_map(1800, 900))
    assert [mark.name for mark in hand.table.world.marks[-2:]] == ["Mere", "Keep"]

    monkeypatch.setattr(dialog, "ask_where", lambda *_: tmp_path / "map.png")
    hand.window.handlers.export()
    settle()
    with qtbot.waitSignal(hand.window.handlers.export_dialog.exported, timeout=60_000):
        hand.click(hand.find("Export…", within=hand.window.handlers.export_dialog))
    hand.window.go_closer()
    settle()
    page = hand.window.centralWidget()
    hand.click(page.picker)
    qtbot.waitUntil(lambda: not page.preview.picture.isNull(), timeout=60_000)
    assert threads == {"worker"}
