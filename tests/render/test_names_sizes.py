"""Names come in three sizes, and the largest are spread across what they name."""

import pytest

from indelible.drawing.stamps import stamped
from tests.drawing.ground.crude import box, crude
from tests.render.named_maps import SCRIPTS, lay_out, scene_of
from tests.render.test_names_ink import assert_letters_fill_their_outlines, painted

pytestmark = pytest.mark.usefixtures("qapp")
LAND = box("coast", 400, 300, 3300, 1900)


def labels_of(*drawings, every=True):
    return {label.text: label for label in lay_out(scene_of(*drawings), 0.36, every=every).labels}


@pytest.mark.parametrize("every", [False, True])
def test_a_land_is_large_a_range_a_wood_and_a_town_middling_and_a_thing_small(every):
    labels = labels_of(
        ("Orrow", LAND),
        ("Teeth", crude("ridge", (700, 550), (1700, 550))),
        ("Hush", box("forest", 2400, 450, 3100, 950)),
        ("Tull", stamped("town", 900, 1600)),
        ("Wolf", stamped("wolf", 2800, 1600)),
        every=every,
    )
    for name in ("Teeth", "Hush", "Tull"):
        assert 1.1 * labels["Wolf"].size < labels[name].size < labels["Orrow"].size / 1.25


@pytest.mark.parametrize("coast", [LAND, crude("coast", (20, 1300), (3820, 1400))], ids=["land", "sea"])
def test_a_land_or_a_sea_is_spread_and_its_letters_fill_the_room_that_it_took(coast):
    lettering = lay_out(scene_of(("Orrowmark", coast)), 0.5)
    [label] = lettering.labels
    assert label.setting.spacing > 0.3
    dark = painted(lettering, 0.5)
    assert_letters_fill_their_outlines(lettering, dark, 0.5)
    columns = (dark > 110).any(axis=0).nonzero()[0] / 0.5
    assert (columns[0], columns[-1]) == pytest.approx((label.box.left, label.box.right), abs=0.25 * label.size)


def test_a_script_with_joined_letters_is_not_spread():
    assert labels_of((SCRIPTS[0], LAND))[SCRIPTS[0]].setting.spacing == 0


@pytest.mark.parametrize("left", [300, 750, 1500])
def test_a_continent_stays_large_however_much_of_it_a_realm_takes(left):
    labels = labels_of(("Orrowmark", LAND), ("Ammer", box("border", left, 200, 3400, 2000)))
    assert labels["Orrowmark"].setting.face == "capitals"
    assert labels["Orrowmark"].size > 1.25 * labels["Ammer"].size
