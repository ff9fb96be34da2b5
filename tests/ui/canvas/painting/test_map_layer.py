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
from indelible.world.scene import Die
from indelible.world.stroke import Box, Stroke, bounds, pack
from indelible.world.wet import Wet
from tests.ui.canvas.harness import (
    circle,
    differing,
    frames_until_finished,
    inky,
    on_the_glass,
    ring,
    seen,
    unlike_a_fresh_render,
    village,
    work_for,
    worker_held,
)


@pytest.fixture
def painted(monkeypatch):
    """The areas that are painted from scratch."""
    areas, paint = [], MapPainter.paint
    monkeypatch.setattr(MapPainter, "paint", lambda *given: areas.append(given[2]) or paint(*given))
    return areas


def veiled(scene, number):
    mark = scene.marks[number - 1]
    fog = replace(mark, name="", strokes=(), fog=bounds(mark.strokes))
    return replace(
        scene, marks=tuple(fog if each is mark else each for each in scene.marks), veiled=frozenset({mark.id})
    )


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


def test_the_picture_matches_a_fresh_render_after_every_change(harness, canvas):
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
            work_for(chance.choice([0, 3, 12, 60]))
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
        # A new light has the whole picture put together again.
        light = canvas.state.light
        canvas.editor.set_light("#ff0000")
        canvas.settle()
        canvas.editor.set_light(light)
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


def test_dice_and_wet_ink_repaint_no_dried_ink_and_a_new_mark_only_its_own_area(harness, canvas, painted):
    harness.put(village())
    canvas.settle()
    painted.clear()
    harness.put(dice=(Die(1, 5, 3),))
    harness.drag((200, 200), (300, 260))
    canvas.settle()
    assert painted == []
    harness.dry("New", layer=1)
    canvas.settle()
    assert 0 < sum(area.width * area.height for area in painted) < 800 * 600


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
    assert not canvas.layer.finished
    qtbot.waitUntil(lambda: canvas.layer.finished)


def test_wet_ink_that_changes_while_it_is_half_painted_comes_out_the_same(harness, canvas):
    woods = [(Stroke(pack(circle(x, 1000, 300)), "moss", pen="forest"),) for x in (800, 1800, 2800)]
    harness.add(sum(woods, ()))
    canvas.settle()
    whole = seen(canvas)
    harness.put(ink=Wet())
    canvas.settle()
    for wood in [*woods, ring(0, 600, 1700).strokes]:
        harness.add(wood)
        assert not canvas.layer.finished
        work_for(3)
    harness.put(ink=Wet().added(sum(woods, ())))
    assert np.abs(seen(canvas).astype(int) - whole).max() <= 2


def test_ink_never_blinks_out_while_it_dries(harness, canvas):
    harness.put(village())
    canvas.settle()
    harness.add(ring(0, 600, 1700).strokes)
    canvas.settle()
    harness.dry()
    assert all(inky(frame, *harness.on_screen(720, 1700)) for frame in frames_until_finished(canvas))


def test_lines_stay_in_sight_however_long_the_worker_takes(harness, canvas):
    canvas.tools.choose_width(11)
    rows = 200, 260, 320
    with worker_held():
        for y in rows:
            harness.drag((200, y), (260, y), (320, y), (380, y))
            work_for(0)
    assert all(inky(frame, 370, y) for frame in frames_until_finished(canvas) for y in rows)


def test_a_picture_that_arrives_in_mid_line_keeps_the_line(harness, canvas):
    canvas.tools.choose_width(11)
    with worker_held():
        harness.put(village())
        work_for(0)
        harness.press((200, 500))
        harness.glide(*((x, 500) for x in range(220, 500, 20)))
    assert inky(seen(canvas), 240, 500) and canvas.layer.finished


def test_a_line_that_leaves_no_ink_is_wiped_off(harness, canvas):
    before = seen(canvas)
    harness.press((200, 300))
    harness.glide(*((x, 300) for x in range(220, 500, 20)))
    canvas.editor.cancel_drag()
    assert differing(seen(canvas), before) == 0


def test_painting_that_is_out_of_date_is_cancelled(harness, canvas, painted):
    with worker_held():
        for paper in "night", "plain":
            harness.put(village(), paper=paper)
            work_for(0)
    canvas.settle()
    assert len(painted) == 1 and canvas.layer.picture.request.scene.paper == "plain"


def test_a_fault_in_painting_is_reported_once_and_the_next_change_is_painted(harness, canvas, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(MapPainter, "paint", lambda *_: 1 / 0)
        harness.put(village())
        with pytest.raises(ZeroDivisionError):
            canvas.settle()
        canvas.settle()
    harness.put(marks=harness.scene.marks[:-1])
    canvas.editor.set_names(False)
    assert unlike_a_fresh_render(canvas) == 0


def test_wet_ink_looks_the_same_however_it_came_to_be(harness, canvas, qtbot):
    canvas.camera.zoom_by(3)
    canvas.settle()
    for x in (1900, 1400, 3300, 2400, 2440):
        harness.add((Stroke(pack(circle(x, 1000, 150))),))
    harness.put(ink=harness.ink.undo())
    other = Canvas()
    qtbot.addWidget(other)
    other.resize(canvas.size())
    other.editor.show_map(harness.scene, harness.wet)
    other.settle()
    other.camera.zoom_by(3)
    for _ in range(3):
        assert differing(seen(canvas), seen(other)) == 0
        for each in (canvas, other):
            each.camera.pan_by(QPointF(-300, 0))


def test_wet_ink_that_a_pan_brings_into_view_shows_before_it_is_sharp(harness, canvas, qtbot):
    harness.add(tuple(Stroke(pack([(x, 200), (x, 1900)]), width=30) for x in (1900, 3400)))
    canvas.settle()
    canvas.camera.zoom_by(4)
    canvas.settle()
    harness.add((Stroke(pack([(3300, 200), (3300, 1900)]), width=30),))
    canvas.settle()
    qtbot.waitUntil(lambda: canvas.layer._overview.request.wet == canvas.state.wet)
    canvas.camera.pan_by(canvas.view.to_widget(1900, 1080) - canvas.view.to_widget(3400, 1080))
    for x in 3300, 3400:
        assert canvas.grab().toImage().pixelColor(canvas.view.to_widget(x, 1080).toPoint()).lightness() < 90
    assert not canvas.layer.finished


def test_a_picture_is_little_larger_than_the_view(harness, canvas):
    canvas.camera.zoom_by(12)
    for _ in range(14):
        canvas.camera.pan_by(QPointF(-260, -110))
        canvas.settle()
        assert canvas.layer.picture.tile.pixels.sizeInBytes() <= 2 * 4 * 800 * 600
