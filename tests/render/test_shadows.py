"""Drawings that stand on the ground have a shadow, and nothing else does."""

import numpy as np
import pytest
from msgspec.structs import replace

from indelible.drawing.pens.extents import extents
from indelible.drawing.pens.shadows import doodle_shadow, stamp_shadow
from indelible.drawing.stamps import all_stamps, stamped
from indelible.drawing.style import MapStyle
from indelible.world.marks import Mark
from tests.render.doodles import doodle
from tests.render.drawn import pixels, ring, scene_of, stroke

PAINTED, INK = MapStyle(), MapStyle(name="ink")


def points(coats):
    return np.concatenate([np.empty(0, complex), *(coat.lines.at for coat in coats)])


@pytest.mark.parametrize("style", [PAINTED, INK], ids=["painted", "ink"])
@pytest.mark.parametrize(("size", "turn"), [(8, 0), (140, 0), (140, 130), (880, 0)])
def test_every_shadow_keeps_within_its_stamps_extent(style, size, turn):
    for stamp in all_stamps():
        assert stamp.footing in ("ground", "water", "none"), stamp.id
        one = stamped(stamp.id, 500, 500, size, turn=turn)
        at, (left, top, right, bottom) = points(stamp_shadow(one, style)), extents([one])[0]
        assert ((left <= at.real) & (at.real <= right) & (top <= at.imag) & (at.imag <= bottom)).all(), stamp.id


@pytest.mark.parametrize("turn", [0, 90, 180])
def test_a_shadow_falls_to_the_south_east_however_its_stamp_is_turned(turn):
    middle = points(stamp_shadow(stamped("barrel", 0, 0, turn=turn), PAINTED)).mean()
    assert middle.real > 5 and middle.imag > 30


@pytest.mark.parametrize("id", ["cloud", "eagle", "balloon", "crown", "lake", "footprints", "whale"])
def test_what_flies_swims_lies_flat_or_is_a_sign_has_none(id):
    assert stamp_shadow(stamped(id, 0, 0), PAINTED) == []


def test_a_star_chart_has_none():
    stars = MapStyle("stars")
    assert stamp_shadow(stamped("castle", 0, 0), stars) == doodle_shadow(doodle("house", 300, 300), stars) == []


def test_a_boat_darkens_the_water_and_in_ink_leaves_it_alone():
    ship = stamped("ship", 0, 0)
    assert {coat.ink for coat in stamp_shadow(ship, PAINTED)} == {PAINTED.paint("hull_shadow").colour}
    assert stamp_shadow(ship, INK) == []


def test_in_ink_it_is_hatched():
    (hatching,) = stamp_shadow(stamped("tower", 0, 0), INK)
    assert hatching.opacity == 1 and len(hatching.lines.counts) > 4


def test_a_doodled_house_has_one_and_a_doodled_moon_has_none():
    assert doodle_shadow(doodle("house", 300, 300), PAINTED)
    assert doodle_shadow((stroke(ring(300, 300, 80)),), PAINTED) == []


def test_a_ghost_has_none(qapp):
    standing = scene_of(stamped("tower", 300, 300, 200), scatter=False, full_ink=True)
    gone = replace(standing, marks=(*standing.marks, Mark(2, "", (), changes=1, change="gone")))
    beside = np.s_[355:365, 365:375, 3]
    assert pixels(standing, paper=False)[beside].all() and not pixels(gone, paper=False)[beside].any()
