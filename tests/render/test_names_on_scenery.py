import numpy as np
import pytest
import shapely

from indelible.drawing.geometry.lines import pairs
from indelible.drawing.ground.alone import coats_alone
from indelible.drawing.pens.surroundings import Surroundings
from indelible.drawing.stamps import stamped
from indelible.drawing.style import MapStyle
from indelible.world.marks import Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Box
from tests.drawing.ground.crude import box, crude
from tests.render.drawn import ring, stroke
from tests.render.named_maps import lay_out

pytestmark = pytest.mark.usefixtures("qapp")


def label_of(*strokes):
    scene = Scene(sheet=Box(0, 0, 3840, 2160), paper="night", kind="stars", marks=(Mark(1, "Ember", strokes),))
    [label] = lay_out(scene, 0.3).labels
    return label


def test_a_system_is_named_beside_its_sun():
    label = label_of(stroke(ring(1500, 1000, 600), "orbit"), stamped("planet", 2100, 1000), stamped("sun", 1500, 1000))
    assert abs(label.pose.at - (1500 + 1000j)) < 200 and not label.pose.bend


def test_a_name_has_a_stronger_halo_over_roofs_but_not_over_a_nebula():
    sheltered = {pen: label_of(stroke(ring(1500, 1000, 600), pen)).sheltered for pen in ("oldtown", "nebula")}
    assert sheltered == {"oldtown": True, "nebula": False}


def test_a_nebulas_name_is_not_in_the_nebulas_colour():
    assert label_of(stroke(ring(1500, 1000, 600), "nebula", ink="plum")).style.ink == "ink"


def test_a_parks_name_is_within_it_but_off_its_pond():
    assert 1150 < label_of(stroke(ring(1500, 1000, 400), "park")).pose.at.imag < 1350


def labels_of(*drawings, kind="world"):
    marks = tuple(Mark(n, name, tuple(strokes)) for n, (name, *strokes) in enumerate(drawings, 1))
    return lay_out(Scene(marks=marks, kind=kind), 0.3).labels


def ink_of(drawn, kind):
    coats = [coat for coat in coats_alone(drawn, Surroundings(MapStyle(kind))) if coat.opacity > 0.5]
    return shapely.points(pairs(np.concatenate([coat.lines.at for coat in coats])))


@pytest.mark.parametrize("end", [(2400, 600), (2000, 1700), (1100, 2000)])
@pytest.mark.parametrize(
    ("pen", "kind"),
    [
        ("ridge", "world"),
        ("wall", "world"),
        ("wall", "village"),
        ("road", "village"),
        ("canal", "city"),
        ("cliff", "village"),
    ],
)
def test_a_name_runs_close_beside_a_broad_line_at_any_slant(pen, kind, end):
    drawn = crude(pen, (800, 600), end)
    [label] = labels_of(("The Grey Aunts", drawn), kind=kind)
    gaps = shapely.distance(label.outline, ink_of(drawn, kind))
    assert label.pose.turn == pytest.approx(np.arctan2(end[1] - 600, end[0] - 800), abs=0.1)
    assert gaps.min() < 50 and (gaps == 0).mean() < 0.01
    assert label.inked <= 0.2 and not label.leader


def test_a_hemmed_in_range_is_named_on_its_peaks_and_covers_no_town():
    towns = [stamped("town", x, y) for x in range(600, 2700, 170) for y in (793, 1207)]
    [label] = labels_of(("The Grey Aunts", crude("ridge", (800, 1000), (2400, 1000))), *(("", one) for one in towns))
    assert abs(label.pose.at.imag - 1000) < 20 and label.inked > 0.2


@pytest.mark.parametrize("pen", ["wall", "avenue", "road", "river", "journey"])
def test_a_name_keeps_to_one_side_of_a_corner(pen):
    [label] = labels_of(("The Last Dyke", crude(pen, (800, 500), (900, 1200), (1700, 1250))))
    assert abs(label.pose.bend) * label.setting.width * label.size < 0.2
    assert label.pose.turn == pytest.approx(0.06, abs=0.15)


def test_a_town_drawn_with_its_road_has_the_name_and_a_road_drawn_with_its_bridge_keeps_it():
    road = crude("road", (850, 1000), (2400, 1100))
    [town] = labels_of(("Ninegates", stamped("castle", 800, 1000), road))
    [way] = labels_of(("Drovers’ Way", stamped("bridge", 1600, 1050), road))
    assert abs(town.pose.at - (800 + 1000j)) < 220
    assert (town.setting.face, way.setting.face) == ("roman", "italic")


def test_a_small_paddock_has_its_name_inside():
    [label] = labels_of(("The Paddock", box("fence", 1000, 1000, 1380, 1240)), kind="village")
    assert shapely.box(1000, 1000, 1380, 1240).contains(label.outline)


def test_a_lanes_name_keeps_off_the_lane_though_the_hand_bowed():
    lane = crude("lane", (800, 1000), (1400, 1045), (2000, 1000))
    [label] = labels_of(("Smugglers’ Thread", lane), kind="stars")
    assert 0 < label.outline.distance(shapely.LineString([(800, 1000), (2000, 1000)])) < 30


def test_a_hemmed_in_range_as_short_as_its_name_bears_it():
    towns = [("", stamped("town", x, y)) for x in range(500, 2000, 170) for y in (770, 1230)]
    [label] = labels_of(("The Cold Shoulders", crude("ridge", (900, 1000), (1500, 1000))), *towns)
    assert abs(label.pose.at - (1200 + 1000j)) < 60


def test_a_narrow_realm_is_named_on_its_land_and_not_beside_its_border():
    island = box("coast", 1000, 500, 2600, 1500)
    border = crude("border", (1260, 440), (1260, 1560))
    [label] = labels_of(("", island), ("Ammerland", border))
    assert shapely.box(1000, 500, 1260, 1500).contains(shapely.Point(label.pose.at.real, label.pose.at.imag))
    assert not label.leader


def test_a_castle_on_a_small_island_is_not_named_out_at_sea():
    castle = stamped("castle", 1500, 1000, 150)
    # A Mark of much ink is surveyed coarsely.
    coasts = box("coast", 1350, 850, 1650, 1150), box("coast", 2100, 200, 3600, 1900), box("coast", 200, 200, 900, 1900)
    [label] = labels_of(("", *coasts), ("The Seal", castle))
    assert not label.leader and not label.afloat


@pytest.mark.parametrize("pen", ["marsh", "slum", "forest"])
def test_three_sides_of_a_box_are_named_in_the_middle(pen):
    [label] = labels_of(("The Sop", crude(pen, (800, 600), (1700, 600), (1700, 1300), (800, 1300))))
    assert abs(label.pose.at - (1250 + 950j)) < 120


@pytest.mark.parametrize(("pen", "kind"), [("hills", "village"), ("slum", "city"), ("marsh", "world")])
def test_a_name_keeps_off_a_band_of_scenery(pen, kind):
    drawn = crude(pen, (800, 1000), (2000, 1000))
    [label] = labels_of(("The Downs", drawn), kind=kind)
    assert 0 < shapely.distance(label.outline, ink_of(drawn, kind)).min() < 60


def test_a_vast_stamp_does_not_drive_out_the_names_on_it():
    labels = labels_of(("Vesper", stamped("tower", 1500, 1000)), ("", stamped("whirlpool", 1500, 1000, 800)))
    assert [(abs(label.pose.at - (1500 + 1000j)) < 150, label.leader) for label in labels] == [(True, None)]


def test_a_name_is_repainted_when_houses_are_built_round_it():
    named, town = Mark(1, "The Mint", (stamped("castle", 1500, 1000),)), stroke(ring(1500, 1000, 600), "oldtown")
    before, after = (
        lay_out(Scene(marks=marks, kind="city"), 0.3) for marks in ((named,), (named, Mark(2, "", (town,))))
    )
    assert after.changed_areas(before) and not after.changed_areas(after)
