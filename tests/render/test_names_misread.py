"""No name hides a picture, or lies where it would be read as another's."""

import pytest
import shapely

from indelible.drawing.stamps import stamped
from tests.drawing.ground.crude import box, crude
from tests.render.named_maps import hut, lay_out, scene_of

pytestmark = pytest.mark.usefixtures("qapp")
LAND = box("coast", 400, 300, 3300, 1900)


def labels_of(*drawings):
    return {label.text: label for label in lay_out(scene_of(*drawings), 0.36).labels}


def test_a_road_is_not_named_inside_the_walls_that_it_leads_to():
    huts = [("", stamped("tower", x, y)) for x in (1100, 1250, 1400) for y in (880, 1120)]
    road = crude("road", (1200, 1000), (1500, 1000))
    label = labels_of(("", box("wall", 1520, 800, 2020, 1200)), *huts, ("The Salt Road", road))["The Salt Road"]
    assert not label.outline.intersects(shapely.box(1560, 840, 1980, 1160))


def test_a_realms_name_leaves_a_doodle_that_is_drawn_on_it():
    realm = ("", LAND), ("The Dominion of Maud", box("border", 900, 500, 2500, 1700))
    at = labels_of(*realm)["The Dominion of Maud"].pose.at
    label = labels_of(*realm, ("", hut(at.real, at.imag - 50, 110)))["The Dominion of Maud"]
    assert not label.outline.intersects(shapely.Point(at.real, at.imag - 50).buffer(60))


def test_a_name_moves_away_from_a_new_picture_that_it_would_seem_to_name():
    mill = "Mill", hut(500, 500)
    below = labels_of(mill)["Mill"].box
    assert labels_of(mill, ("", hut(500, below.bottom + 60)))["Mill"].box.bottom < 540


def test_a_zigzag_range_is_named_level_and_at_its_foot():
    zigzag = crude("ridge", *((1000 + 140 * n, 150 if n % 2 else 380) for n in range(11)))
    label = labels_of(("The Teeth", zigzag))["The Teeth"]
    assert abs(label.pose.turn) < 0.15
    assert 380 < label.box.top < 480


@pytest.mark.parametrize(("side", "beside"), [(230, True), (700, False)])
def test_a_name_lies_beside_a_field_that_it_would_hide(side, beside):
    field = 1000, 1000, 1000 + side, 1000 + side
    label = labels_of(("Dead Turnip Fields", box("field", *field)))["Dead Turnip Fields"]
    assert label.outline.intersects(shapely.box(*field)) != beside


@pytest.mark.parametrize("x", [800, 2900])
def test_a_new_lake_moves_no_distant_name(x):
    towns = [(f"Town {n}", stamped("town", 1300 + 370 * (n % 4), 650 + 430 * (n // 4))) for n in range(12)]
    before = labels_of(("Orrow", LAND), *towns)
    lake = x - 130, 500, x + 130, 680
    after = labels_of(("Orrow", LAND), *towns, ("", box("coast", *lake)))
    distant = [name for name, label in before.items() if label.outline.distance(shapely.box(*lake)) > 100]
    assert len(distant) > 10
    assert [name for name in distant if after[name].pose != before[name].pose] == []


def test_a_lands_name_leaves_a_lake_that_is_drawn_round_it():
    left, top, right, bottom = lake = labels_of(("Orrow", LAND))["Orrow"].box.grown(110)
    label = labels_of(("Orrow", LAND), ("", box("coast", left, top, right, bottom)))["Orrow"]
    assert not label.outline.intersects(shapely.box(*lake.grown(-30)))
