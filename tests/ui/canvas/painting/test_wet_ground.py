import random

import pytest
from msgspec.structs import replace

from indelible.drawing.stamps import stamped
from tests.drawing.ground.crude import any_turn, blank, box, plus
from tests.ui.canvas.harness import differing, frames_until_finished, seen, unlike_a_fresh_render, work_for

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
    assert all(is_sea(harness, settled=False) for _ in frames_until_finished(canvas))


@pytest.mark.parametrize("seed", range(3))
def test_the_picture_follows_a_ground_that_changes_while_it_is_being_worked_out(harness, canvas, seed):
    canvas.editor.set_names(False)
    chance, scene = random.Random(seed), blank(("world", "village", "city")[seed])
    for _ in range(3):
        for _ in range(4):
            harness.put(scene := any_turn(chance, scene))
            work_for(chance.choice([0, 2, 20, 200]))
        assert unlike_a_fresh_render(canvas) == 0
    harness.put(replace(scene, marks=scene.marks[:4]))
    assert unlike_a_fresh_render(canvas) == 0


@pytest.mark.parametrize("fate", ["standing", "ruined", "gone", "drowned"])
def test_only_a_standing_place_is_painted_again_when_it_is_lit(harness, canvas, fate):
    scene = plus(blank("village", scatter=False), stamped("castle", 1500, 1000, 500))
    if fate == "drowned":
        scene = plus(scene, box("coast", 800, 400, 2200, 1600))
    elif fate != "standing":
        scene = plus(scene, changes=1, change=fate)
    harness.put(scene)
    (left, top), (right, bottom) = harness.on_screen(1300, 800), harness.on_screen(1700, 1200)
    castle = slice(round(top), round(bottom)), slice(round(left), round(right))
    before = seen(canvas)
    canvas.picker.highlight(1)
    assert differing(before, seen(canvas))
    assert bool(differing(before[castle], seen(canvas)[castle])) == (fate == "standing")
