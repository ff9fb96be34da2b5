import random

import pytest
from msgspec.structs import replace

from indelible.ui.canvas.painting import tiles
from tests.drawing.ground.crude import any_turn, blank, box, plus
from tests.ui.canvas.harness import seen, unlike_a_fresh_render

ISLAND = box("coast", 600, 400, 2400, 1700)


def is_sea(harness, settled=True):
    x, y = harness.on_screen(3300, 1000)
    blue, _, red = seen(harness.canvas, settled)[round(y), round(x)]
    return blue > red + 30


def test_a_wet_coast_has_its_sea_which_stays_as_it_dries_and_goes_if_it_is_undone(harness, canvas):
    harness.put(blank(scatter=False))
    assert not is_sea(harness)
    harness.add((ISLAND,))
    assert is_sea(harness)
    wet = harness.ink
    harness.put(ink=wet.undo())
    assert not is_sea(harness)
    harness.put(ink=wet)
    canvas.settle()
    harness.put(plus(harness.scene, ISLAND), ink=wet.undo())
    working = True
    while working:
        assert is_sea(harness, settled=False)
        working = canvas.still_layer.work()


@pytest.mark.parametrize("seed", range(3))
def test_tiles_follow_a_ground_that_changes_while_it_is_being_worked_out(harness, canvas, monkeypatch, seed):
    monkeypatch.setattr(tiles, "AT_ONCE_SECONDS", 0)
    canvas.set_names(False)
    chance, scene = random.Random(seed), blank(("world", "village", "city")[seed])
    for _ in range(3):
        for _ in range(4):
            harness.put(scene := any_turn(chance, scene))
            for _ in range(chance.choice([0, 2, 20, 200])):
                canvas.still_layer.work()
        assert unlike_a_fresh_render(canvas) == 0
    harness.put(replace(scene, marks=scene.marks[:4]))
    assert unlike_a_fresh_render(canvas) == 0
