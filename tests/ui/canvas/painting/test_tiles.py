import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF

from indelible.render.painter import MapPainter
from indelible.ui.canvas.canvas import Canvas
from indelible.ui.canvas.painting import glow_layer
from indelible.world.scene import Die
from indelible.world.stroke import Box, Stroke, bounds, pack
from indelible.world.wet import Wet
from tests.ui.canvas.harness import circle, differing, inky, on_the_glass, ring, seen, unlike_a_fresh_render, village


@pytest.fixture
def painted(monkeypatch):
    """The areas that are painted from scratch."""
    areas, steps = [], MapPainter.steps
    monkeypatch.setattr(MapPainter, "steps", lambda *given: areas.append(given[2]) or steps(*given))
    return areas


def veiled(scene, number):
    mark = scene.marks[number - 1]
    fog = replace(mark, name="", strokes=(), fog=bounds(mark.strokes))
    return replace(scene, marks=tuple(fog if each is mark else each for each in scene.marks))


def changes(harness):
    canvas, scene = harness.canvas, village()
    return [
        lambda: harness.put(scene),
        lambda: harness.put(marks=(*scene.marks, ring(6, 1900, 1000, layer=1))),
        lambda: canvas.camera.zoom_by(2.3),
        lambda: harness.put(marks=(*scene.marks[:3], ring(6, 1600, 1100), *scene.marks[3:])),
        lambda: canvas.camera.pan_by(QPointF(-171.3, 93.6)),
        lambda: harness.put(veiled(scene, 4)),
        lambda: harness.put(dimmed={0: 0.3}),
        lambda: canvas.camera.pan_by(QPointF(420, -230)),
        lambda: harness.put(marks=scene.marks[:3]),
        lambda: harness.put(marks=scene.marks),
        lambda: canvas.camera.fit(),
        lambda: harness.put(sheet=Box(-960, 0, 3840, 2160)),
        lambda: harness.put(paper="night"),
    ]


def test_tiles_match_a_fresh_render_after_every_change(harness, canvas):
    canvas.editor.set_names(False)
    for step, change in enumerate(changes(harness)):
        change()
        assert unlike_a_fresh_render(canvas) == 0, step


@pytest.mark.parametrize("seed", range(6))
def test_changes_that_interrupt_the_painting_come_out_the_same(harness, canvas, seed):
    canvas.editor.set_names(False)
    chance = random.Random(seed)
    for _ in range(3):
        for change in chance.choices(changes(harness), k=5):
            change()
            for _ in range(chance.choice([0, 3, 12, 60])):
                canvas.still_layer.work()
        assert unlike_a_fresh_render(canvas) == 0


def test_every_change_reaches_the_screen_with_its_names_and_dice(harness, canvas):
    dice = [lambda value=value: harness.put(dice=(Die(1, 3, value),)) for value in (4, 3)]
    lights = [
        lambda: canvas.picker.highlight(3),
        lambda: canvas.picker.highlight(None),
        lambda: canvas.editor.set_light("#8db7d1"),
    ]
    for step, change in enumerate([*changes(harness)[:2], *dice, *lights, *changes(harness)[2:]]):
        before = on_the_glass(canvas)
        change()
        glass = on_the_glass(canvas)
        assert differing(glass, before), step
        # A new surround has the whole backdrop put together again.
        surround = canvas.still_layer._surround
        canvas.still_layer.set_surround(surround.darker())
        canvas.still_layer.set_surround(surround)
        assert differing(glass, seen(canvas)) == 0, step


def test_ink_lands_under_the_pointer_and_dries_there(harness, canvas):
    canvas.editor.set_names(False)
    canvas.camera.zoom_by(1.7)
    harness.drag((203, 301), (300, 301), (411, 301))
    harness.dry()
    ratio = canvas.devicePixelRatioF()
    assert ratio == float(os.environ.get("QT_SCALE_FACTOR", 1))
    column = seen(canvas)[:, round(300 * ratio)].sum(axis=1)
    assert column[round(250 * ratio) : round(350 * ratio)].argmin() == pytest.approx(51 * ratio, abs=1.5)


@pytest.mark.parametrize("scale", ["1.25", "1.5", "2"])
def test_a_scaled_screen_is_sharp_and_has_no_seams(scale):
    """Qt reads the scale as it starts, so each needs a process of its own."""
    command = [sys.executable, "-m", "pytest", "-qx", "-p", "no:cacheprovider", "-p", "no:hypothesispytest", __file__]
    run = subprocess.run(
        [*command, "-k", "after_every_change or under_the_pointer"],
        env=os.environ | {"QT_SCALE_FACTOR": scale},
        cwd=Path(__file__).parents[4],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout


def test_dice_wet_ink_and_a_mark_on_top_repaint_no_tiles(harness, canvas, painted):
    harness.put(village())
    canvas.settle()
    painted.clear()
    harness.put(dice=(Die(1, 5, 3),))
    harness.drag((200, 200), (300, 260))
    canvas.settle()
    harness.dry("New", layer=1)
    canvas.settle()
    assert painted == []


def test_a_whole_view_is_painted_in_one_piece_and_a_step_back_only_where_the_mark_was(harness, canvas, painted):
    harness.put(village(), paper="plain")
    canvas.settle()
    harness.put(marks=harness.scene.marks[:-1])
    canvas.settle()
    whole, part = painted
    assert whole.width >= 3840 and part.width < 700


def test_veiled_ink_is_gone_from_the_very_next_frame_at_any_zoom(harness, canvas):
    harness.put(marks=(ring(1, 1900, 1000, "Secret", radius=300),))
    canvas.settle()
    canvas.camera.zoom_by(2)
    assert inky(seen(canvas), *harness.on_screen(2200, 1000))
    harness.put(veiled(harness.scene, 1))
    for _ in range(2):
        assert seen(canvas, settled=False)[150:450, 200:600].sum(axis=2).min() > 600
        canvas.camera.fit()


def test_a_zoom_shows_the_map_at_once_and_sharpens_by_itself(harness, canvas, qtbot):
    harness.put(marks=(ring(1, 1900, 1000),))
    canvas.settle()
    canvas.camera.zoom_by(2)
    assert inky(seen(canvas, settled=False), *harness.on_screen(2020, 1000))
    assert not canvas.still_layer.tiles.sharp
    qtbot.waitUntil(lambda: canvas.still_layer.tiles.sharp)


def test_wet_ink_that_is_interrupted_half_painted_comes_out_the_same(harness, canvas, monkeypatch):
    woods = [(Stroke(pack(circle(x, 1000, 300)), "moss", pen="forest"),) for x in (800, 1800, 2800)]
    harness.add(sum(woods, ()))
    canvas.settle()
    whole = seen(canvas)
    harness.put(ink=Wet())
    monkeypatch.setattr(glow_layer, "AT_ONCE_SECONDS", 0)
    for wood in [*woods, ring(0, 600, 1700).strokes]:
        harness.add(wood)
        for _ in range(3):
            canvas.still_layer.work()
        assert not canvas.layer.finished
    harness.put(ink=Wet().added(sum(woods, ())))
    assert np.abs(seen(canvas).astype(int) - whole).max() <= 2


def test_ink_never_blinks_out_while_it_dries(harness, canvas):
    harness.put(village())
    canvas.settle()
    harness.add(ring(0, 600, 1700).strokes)
    canvas.settle()
    harness.dry()
    working = True
    while working:
        assert inky(seen(canvas, settled=False), *harness.on_screen(720, 1700))
        working = canvas.still_layer.work()


def test_wet_ink_looks_the_same_however_it_came_to_be(harness, canvas, qtbot):
    canvas.camera.zoom_by(3)
    canvas.settle()
    for x in (1900, 1400, 3300, 2400, 2440):
        harness.add((Stroke(pack(circle(x, 1000, 150))),))
    harness.put(ink=harness.ink.undo())
    other = Canvas()
    qtbot.addWidget(other)
    other.resize(canvas.size())
    other.show_map(harness.scene, harness.wet)
    other.settle()
    other.zoom_by(3)
    for _ in range(3):
        assert differing(seen(canvas), seen(other)) == 0
        for each in (canvas, other):
            each.pan_by(QPointF(-300, 0))


def test_wet_ink_that_a_pan_brings_into_view_shows_before_it_is_sharp(harness, canvas):
    harness.add(tuple(Stroke(pack([(x, 200), (x, 1900)]), width=30) for x in (1900, 3400)))
    canvas.settle()
    canvas.camera.zoom_by(4)
    canvas.settle()
    canvas.camera.pan_by(canvas.view.to_widget(1900, 1080) - canvas.view.to_widget(3400, 1080))
    while canvas.still_layer.work(moving=True):
        pass
    at = canvas.view.to_widget(3400, 1080).toPoint()
    assert canvas.grab().toImage().pixelColor(at).lightness() < 90
    assert not canvas.layer.finished


def test_tiles_keep_to_their_budget(harness, canvas):
    canvas.camera.zoom_by(12)
    for _ in range(14):
        canvas.camera.pan_by(QPointF(-260, -110))
        canvas.settle()
        assert canvas.still_layer.tiles.bytes <= 3.1 * 4 * 800 * 600
