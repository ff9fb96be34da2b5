"""Names lie on what they name, whatever their words."""

from functools import cache
from pathlib import Path

import pytest
import shapely
from msgspec.structs import replace

from indelible.drawing.geometry.areas import line_of, polygons_in
from indelible.drawing.ground.ground import Ground, ground_of
from indelible.drawing.labels import layout
from indelible.drawing.stamps import stamped
from indelible.games.viewpoint import scene_of
from indelible.render.names_type import set_name
from indelible.session.storage.reading import read_table
from indelible.world.scene import Die
from tests.drawing.ground.crude import blank, box, crude, plus
from tests.render.named_maps import lay_out
from tests.render.rough_maps import named, rough_map

pytestmark = pytest.mark.usefixtures("qapp")
LAPTOP = 0.27
ISLAND = box("coast", 600, 400, 2600, 1800)
rough = cache(rough_map)


def exported(scene):
    return {label.text: label for label in lay_out(scene, 1, every=True).labels}


def share_on(area, label):
    return (area & label.outline).area / label.outline.area


def largest(area):
    return max(polygons_in(area), key=lambda part: part.area)


def middle(label):
    return shapely.Point(label.pose.at.real, label.pose.at.imag)


def map_of(*drawings):
    scene = blank()
    for name, *strokes in drawings:
        scene = named(scene, name, *strokes)
    return scene


def stored(game):
    scene = scene_of(read_table(Path(__file__).parent / "games" / f"{game}.indelible"))
    return ground_of(scene), exported(scene)


@pytest.mark.parametrize("seed", range(10))
def test_on_a_rough_map_each_name_lies_on_its_own_ground(seed):
    scene, sorts = rough(seed)
    ground, labels = ground_of(scene), lay_out(scene, 1, every=True).labels
    assert sorted(label.mark for label in labels) == sorted(sorts)
    for label in labels:
        sort = sorts[label.mark]
        if sort in ("land", "water"):
            assert share_on(ground.sides_of(label.mark)[sort == "water"], label) > 0.99, label.text
            assert (label.style.ink == "sea") == (sort == "water")
        elif sort == "river":
            assert share_on(ground.water, label) < 0.25, label.text
        elif sort == "realm" and (realm := ground.area_of(label.mark)):
            assert_names_realm(label, largest(realm))
            assert label.style.ink == ground.ink_of(label.mark)


def assert_names_realm(label, land):
    if land.area > 300**2:
        assert share_on(land, label) > 0.99, label.text
    else:
        assert land.contains(
            shapely.Point(label.leader[1].real, label.leader[1].imag) if label.leader else middle(label)
        )


@pytest.mark.parametrize("seed", range(10))
def test_on_a_laptop_every_realm_is_named_on_its_land_or_points_to_it(seed):
    scene, sorts = rough(seed)
    ground, labels = ground_of(scene), {label.mark: label for label in lay_out(scene, LAPTOP).labels}
    for mark, sort in sorts.items():
        if sort == "realm" and (realm := ground.area_of(mark)):
            label = labels[mark]
            end = label.leader[1] if label.leader else label.pose.at
            assert shapely.contains_xy(largest(realm), end.real, end.imag)
            assert label.leader or share_on(realm, label) > 0.6


@pytest.mark.parametrize("seed", range(4))
def test_no_word_moves_a_name_or_changes_its_lettering(seed):
    def placed(name):
        scene = replace(rough(seed)[0], marks=tuple(replace(mark, name=name) for mark in rough(seed)[0].marks))
        # Every name is measured alike, so only its words differ.
        plan = layout.for_picture(
            scene, lambda _, face, measure: set_name("Mor Anath", face, measure), scene.sheet, names=True, previous=None
        )
        return {label.mark: (label.pose, label.size, label.style) for label in plan.labels}

    plain = placed("Mor Anath")
    assert all(placed(name) == plain for name in ("Sea of Ash", "Lake Bay", "Isle Cape"))


def test_islands_with_watery_names_are_named_on_land_and_a_river_off_its_lake():
    ground, labels = stored("names-off-their-places")
    for name in ("Sea Lion Island", "Lake Isle", "Bay Horse Isle", "Gull Rock", "Mainland", "Great Mere", "Still Mere"):
        assert share_on(ground.area_of(labels[name].mark), labels[name]) > 0.99, name
    assert share_on(ground.water, labels["Through River"]) < 0.05
    assert labels["Through River"].pose.turn


def test_a_played_worlds_bay_lake_camp_and_realm_are_named_where_they_are():
    ground, labels = stored("world")
    assert shapely.box(1490, 1070, 1940, 1450).contains(labels["Foreclosure Bay"].outline)
    for name in ("Foreclosure Bay", "The Glass", "The Keel League", "Kingdom of Contrary", "The Vane Receivership"):
        assert share_on(ground.area_of(labels[name].mark), labels[name]) > 0.99, name
    assert labels["Queen Tull's Last Camp"].outline.distance(shapely.Point(3400, 460)) < 120


def test_a_flood_is_named_in_its_own_arm_of_the_lake():
    ground, labels = stored("year")
    assert share_on(ground.area_of(labels["The Rising"].mark), labels["The Rising"]) > 0.99
    assert share_on(ground.area_of(labels["The Rising"].mark), labels["The Quarry"]) == 0


def test_on_a_closer_map_the_continent_and_the_river_are_named_on_land():
    _, labels = stored("city")
    assert [labels[name].afloat for name in ("Orrowmark", "Usury", "Foreclosure Bay")] == [False, False, True]


@pytest.mark.parametrize(
    ("corners", "where", "afloat"),
    [
        ([(2680, 700), (1900, 750), (1900, 1400), (2680, 1450)], (1880, 680, 2620, 1470), True),
        ([(2520, 700), (3400, 750), (3400, 1400), (2520, 1450)], (2580, 680, 3420, 1470), False),
        ([(3300, 10), (3200, 1000), (3300, 2150)], (3180, 0, 3840, 2160), False),
    ],
    ids=["bay", "cape", "far shore"],
)
def test_an_open_shore_names_what_it_changed(corners, where, afloat):
    label = exported(map_of(("Orrow", ISLAND), ("Tull", crude("coast", *corners))))["Tull"]
    assert shapely.box(*where).contains(label.outline)
    assert (label.afloat, label.style.ink == "sea") == (afloat, afloat)


@pytest.mark.parametrize(
    ("strokes", "afloat"),
    [
        ((box("coast", 2900, 500, 3700, 1500), box("coast", 3150, 1100, 3450, 1350)), False),
        ((box("coast", 900, 600, 2200, 1600), box("coast", 1100, 800, 1500, 1150)), True),
    ],
    ids=["island with a lake", "lake with an island"],
)
def test_two_loops_in_one_mark_name_the_outer(strokes, afloat):
    assert exported(map_of(("Orrow", ISLAND), ("Tull", *strokes)))["Tull"].afloat == afloat


def test_a_town_drawn_with_its_pond_is_named_at_the_town():
    label = exported(map_of(("", ISLAND), ("Tull", stamped("town", 900, 1000), box("coast", 1200, 700, 2000, 1300))))
    assert abs(label["Tull"].pose.at - (900 + 1000j)) < 200 and label["Tull"].setting.face == "roman"


@pytest.mark.parametrize("pen", ["journey", "road", "lane"])
def test_a_stamp_and_its_route_are_named_at_the_stamp(pen):
    label = exported(map_of(("Last Camp", crude(pen, (500, 500), (2000, 900)), stamped("tent", 2150, 930))))[
        "Last Camp"
    ]
    assert abs(label.pose.at - (2150 + 930j)) < 220 and not label.pose.turn


def test_a_road_that_gains_an_inn_is_still_named_along_the_road():
    road = map_of(("Salt Road", crude("road", (500, 500), (2000, 900))))
    assert exported(plus(road, stamped("tower", 2050, 910), changes=1, change="grows"))["Salt Road"].pose.turn


def test_a_name_above_a_tower_comes_down_when_the_tower_falls():
    scene = map_of(("", crude("road", (1300, 1120), (1700, 1120))), ("Keep", stamped("tower", 1500, 1000)))
    assert exported(scene)["Keep"].pose.at.imag < 920
    assert exported(plus(scene, changes=2, change="ruined"))["Keep"].pose.at.imag > 920


def test_a_realm_takes_the_room_of_an_older_name_and_a_die_keeps_off_it():
    scene = map_of(
        ("", ISLAND),
        ("Old Saltmarket", stamped("town", 1500, 900)),
        ("Ammerland", box("border", 1300, 950, 1700, 1090)),
    )
    for every in (False, True):
        lettering = lay_out(replace(scene, dice=(Die(1, 2, 3),)), 0.5, every=every)
        labels = {label.text: label for label in lettering.labels}
        assert share_on(ground_of(scene).area_of(3), labels["Ammerland"]) > 0.99 and "Old Saltmarket" in labels


def test_a_split_realm_is_named_in_its_largest_part_even_if_its_name_was_dragged_to_land_that_it_lost():
    scene = map_of(
        ("", ISLAND), ("Ammer", box("border", 700, 800, 2500, 1400)), ("Tull", box("border", 1100, 600, 1800, 1600))
    )
    dragged = replace(scene, marks=tuple(replace(m, name_at=(1450, 900)) if m.id == 2 else m for m in scene.marks))
    for one in (scene, dragged):
        assert shapely.box(1800, 800, 2500, 1400).contains(exported(one)["Ammer"].outline)


def test_a_realm_too_small_for_its_name_has_a_leader_to_its_land():
    scene = map_of(("", ISLAND), ("The Serene Republic", box("border", 1500, 1000, 1600, 1090)))
    for every in (False, True):
        [label] = lay_out(scene, LAPTOP, every=every).labels
        assert shapely.contains_xy(ground_of(scene).area_of(2), label.leader[1].real, label.leader[1].imag)


def test_a_realm_with_a_castle_is_lettered_as_a_realm_and_one_with_no_land_as_gone():
    scene = map_of(("", ISLAND), ("Ammer", box("border", 1200, 800, 1900, 1300), stamped("castle", 1400, 950)))
    label = exported(scene)["Ammer"]
    assert (label.setting.face, label.style.receded) == ("capitals", False)
    assert exported(named(scene, "Tull", box("border", 900, 600, 2300, 1600)))["Ammer"].style.receded


def test_a_realm_is_never_named_on_land_that_it_has_lost():
    scene = map_of(("", ISLAND), ("Ammer", box("border", 1200, 800, 1900, 1300)))
    assert set(exported(named(scene, "Tull", box("border", 900, 600, 2300, 1600)))) == {"Tull"}


def test_a_bay_with_no_room_is_named_at_sea_and_a_land_with_realms_is_lettered_unlike_them():
    bay, realm = box("flood", 3120, 900, 3700, 1150), box("border", 700, 600, 1500, 1500)
    isle = box("coast", 400, 300, 3300, 1900)
    scene = map_of(("Orrow", isle), ("Port", stamped("town", 3220, 1020)), ("The Long Drowning", bay), ("Ammer", realm))
    labels = exported(scene)
    assert share_on(ground_of(scene).water, labels["The Long Drowning"]) > 0.8
    assert labels["Orrow"].size > 1.4 * labels["Ammer"].size
    assert labels["Orrow"].style.ink == "ink" != labels["Ammer"].style.ink


def test_an_islands_name_keeps_off_the_realms_on_it():
    scene = map_of(("Orrow", ISLAND), ("Ammer", box("border", 1150, 500, 2500, 1700)))
    assert share_on(ground_of(scene).area_of(2), exported(scene)["Orrow"]) == 0


def test_a_border_that_holds_no_realm_is_named_along_its_line(monkeypatch):
    monkeypatch.setattr(Ground, "ink_of", lambda *_: None)
    scene = map_of(("The Front", crude("border", (900, 600), (2400, 1300))))
    label = exported(scene)["The Front"]
    assert label.pose.turn == pytest.approx(0.44, abs=0.2) and not label.style.receded
    assert 0 < label.outline.distance(line_of(ground_of(scene).lines_of(1)[0])) < 40
