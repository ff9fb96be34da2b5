import pytest

from indelible.drawing.stamps import stamped
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Box
from tests.render.drawn import ring, stroke
from tests.render.named_maps import lay_out

pytestmark = pytest.mark.usefixtures("qapp")


def label_of(*strokes):
    scene = Scene(
        sheet=Box(0, 0, 3840, 2160), paper="night", kind="stars", marks=(Mark(1, "Ember", strokes, edition=2),)
    )
    [label] = lay_out(scene, 0.3).labels
    return label


def test_a_system_is_named_beside_its_sun():
    label = label_of(stroke(ring(1500, 1000, 600), "orbit"), stamped("planet", 2100, 1000), stamped("sun", 1500, 1000))
    assert abs(label.pose.at - (1500 + 1000j)) < 200 and not label.pose.bend


def test_a_name_has_a_band_of_paper_over_roofs_but_not_over_a_nebula():
    backed = {pen: label_of(stroke(ring(1500, 1000, 600), pen)).backed for pen in ("oldtown", "nebula")}
    assert backed == {"oldtown": True, "nebula": False}


def test_a_nebulas_name_is_not_in_the_nebulas_colour():
    assert label_of(stroke(ring(1500, 1000, 600), "nebula", ink="plum")).style.ink == "ink"


def test_a_parks_name_is_within_it_but_off_its_pond():
    assert 1150 < label_of(stroke(ring(1500, 1000, 400), "park")).pose.at.imag < 1350
