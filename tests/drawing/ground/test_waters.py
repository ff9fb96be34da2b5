import numpy as np
import pytest
import shapely
from msgspec.structs import replace

from indelible.drawing.ground.ground import Ground
from indelible.drawing.stamps import stamped
from indelible.world.stroke import Box
from tests.drawing.ground.crude import blank, box, crude, drawn, dried, flipped, plus, veiled, wet

ISLAND = box("coast", 600, 400, 2400, 1700)
INLAND, AT_SEA = (1500, 1000), (3300, 1000)
WEST, EAST = (300, 1000), (3600, 1000)


def backward(stroke):
    return replace(stroke, packed=stroke.points[::-1].tobytes())


either_way = pytest.mark.parametrize("way", [lambda stroke: stroke, backward], ids=["forward", "backward"])


@either_way
def test_the_first_loop_is_an_island_on_a_world_and_a_pond_in_a_village(way):
    loop = way(box("coast", 1200, 800, 1800, 1300))
    assert wet(drawn(blank(), loop), INLAND, AT_SEA) == [False, True]
    assert wet(drawn(blank("village"), loop), INLAND, AT_SEA) == [True, False]


def test_a_first_loop_that_would_leave_the_drawings_at_sea_is_a_lake():
    towns = [stamped("castle", x, 300) for x in (300, 2000, 3500)]
    assert wet(drawn(blank(), *towns, box("coast", 1200, 800, 1800, 1300)), INLAND, AT_SEA) == [True, False]


@either_way
def test_a_loop_is_an_island_at_sea_and_a_lake_on_land(way):
    scene = drawn(blank(), ISLAND, way(box("coast", 3100, 800, 3500, 1200)), way(box("coast", 1300, 800, 1700, 1200)))
    assert wet(scene, INLAND, AT_SEA, (900, 1000), (2800, 1000)) == [True, False, False, True]


def test_overlapping_islands_have_one_shore():
    water = Ground(drawn(blank(), ISLAND, box("coast", 2200, 800, 3500, 1300))).water
    assert [len(body.interiors) for body in water.geoms] == [1]
    assert not shapely.contains_xy(water, *AT_SEA)


@pytest.mark.parametrize(
    "bay",
    [
        box("coast", 1800, 800, 2520, 1300),
        crude("coast", (2700, 750), (1800, 800), (1800, 1300), (2700, 1350)),
        crude("coast", (2290, 750), (1800, 800), (1800, 1300), (2290, 1350)),
    ],
    ids=["loop", "overshooting", "stopping short"],
)
@either_way
def test_a_bay_joins_the_sea_and_drowns_what_stood_there(bay, way):
    town, ship = stamped("castle", 2100, 1050), stamped("ship", 2100, 1100)
    scene = drawn(blank(), ISLAND, town, way(bay), ship)
    ground = Ground(scene)
    assert wet(scene, (2100, 1050), INLAND) == [True, False]
    assert len(ground.water.geoms) == 1
    assert (set(ground.harmed(2)), set(ground.harmed(4))) == ({town}, set())


def test_a_ship_drawn_before_the_first_island_is_not_drowned():
    assert not Ground(drawn(blank(), stamped("ship", *AT_SEA), ISLAND)).harmed(1)


@pytest.mark.parametrize("margin", [-300, 0, 200])
@either_way
def test_a_line_that_ends_near_the_edges_has_sea_on_its_smaller_side(margin, way):
    coast = way(crude("coast", (3000, margin), (2800, 1000), (3100, 2160 - margin)))
    assert wet(drawn(blank(), coast), WEST, EAST) == [False, True]
    assert wet(drawn(blank(), *(stamped("castle", 3500, y) for y in (500, 900, 1400)), coast), WEST, EAST) == [
        True,
        False,
    ]


def test_a_short_line_in_the_middle_floods_nothing():
    assert Ground(drawn(blank(), crude("coast", (1500, 900), (2100, 1100)))).water is None


@either_way
def test_a_coast_can_be_drawn_in_several_goes(way):
    north = crude("coast", (600, 1000), (900, 400), (2200, 400), (2400, 1000))
    south = crude("coast", (2430, 1080), (2100, 1700), (900, 1700), (580, 1090))
    assert wet(drawn(blank(), north, way(south)), INLAND, AT_SEA) == [False, True]
    halves = crude("coast", (3000, 30), (2800, 1000)), way(crude("coast", (2830, 1080), (3100, 2100)))
    assert wet(drawn(blank(), *halves), WEST, EAST) == [False, True]


def test_both_halves_of_a_figure_of_eight_are_land():
    eight = crude("coast", (600, 500), (3000, 1600), (3000, 500), (600, 1600), (600, 560))
    assert wet(drawn(blank(), eight), (900, 1050), (2700, 1050), (1800, 400)) == [False, False, True]


@pytest.mark.parametrize("coast", [ISLAND, crude("coast", (2800, 0), (2700, 1000), (2900, 2160))], ids=["loop", "line"])
def test_flipping_swaps_land_and_water_and_keeps_the_shore(coast):
    one = drawn(blank(), coast)
    [coast] = one.marks[0].strokes
    other = drawn(blank(), flipped(coast))
    assert wet(one, INLAND, AT_SEA) == wet(other, AT_SEA, INLAND) != wet(other, INLAND, AT_SEA)
    sheet = shapely.box(*one.sheet)
    assert (Ground(one).water & Ground(other).water & sheet).area < 2_000
    assert drawn(blank(), flipped(flipped(coast))) == one


def test_the_sea_stays_when_paper_is_added():
    scene = drawn(blank(), crude("coast", (3000, 60), (2800, 1000), (3100, 2100)))
    larger = replace(scene, sheet=Box(0, -1920, 4800, 3120))
    assert wet(larger, WEST, EAST, (4500, -1500), (300, 3000)) == [False, True, True, False]


def test_the_shore_is_rough_but_keeps_near_the_line_that_was_drawn():
    hand = shapely.LineString(ISLAND.points[:, :2])
    at = np.concatenate(Ground(drawn(blank(), ISLAND)).lines_of(1))
    assert 15 < shapely.distance(hand, shapely.points(at.real, at.imag)).max() < 120


def test_a_sunken_island_leaves_its_sea_and_a_dried_lake_leaves_land():
    ship = plus(blank(), stamped("ship", 100, 100))
    sunk = plus(drawn(ship, ISLAND), changes=2, change="gone")
    assert wet(sunk, (100, 100), (1900, 1080)) == [True, True]
    assert not Ground(sunk).harmed(1)
    assert wet(drawn(sunk, box("coast", 200, 200, 600, 600)), (400, 400), (1900, 1080)) == [False, True]
    dried = plus(drawn(blank("village"), box("coast", 200, 200, 600, 600)), changes=1, change="gone")
    assert Ground(dried).water is None


def test_a_veiled_coast_makes_no_water():
    scene = drawn(blank(), ISLAND)
    assert Ground(scene).water
    assert Ground(veiled(scene, 1)).water is None


def test_a_coast_names_its_island_or_its_water():
    ground = Ground(drawn(blank(), ISLAND, box("coast", 1300, 800, 1700, 1200)))
    assert [shapely.contains_xy(ground.area_of(mark), *INLAND) for mark in (1, 2)] == [False, True]
    assert shapely.contains_xy(ground.area_of(1), 900, 1000)


@pytest.mark.parametrize("seed", range(10))
def test_a_bay_whose_ends_waver_along_the_shore_never_drowns_the_island(seed):
    bay = crude("coast", (2410, 900), (2390, 700), (1800, 750), (1800, 1350), (2400, 1400), (2410, 1330), seed=seed)
    assert wet(drawn(blank(), replace(ISLAND, seed=seed), bay), (2100, 1050), INLAND, AT_SEA) == [True, False, True]


@pytest.mark.parametrize("seed", range(10))
def test_a_wide_bay_never_drowns_the_island(seed):
    bay = crude("coast", (2430, 560), (2380, 650), (2000, 750), (2000, 1350), (2420, 1450), (2380, 1580), seed=seed)
    assert wet(drawn(blank(), replace(ISLAND, seed=seed), bay), (2200, 1050), INLAND, AT_SEA) == [True, False, True]


SHORE, ISLET = crude("coast", (2800, 0), (2700, 1000), (2900, 2160)), box("coast", 3150, 850, 3450, 1150)
LAKE = box("coast", 1300, 800, 1700, 1200)


@pytest.mark.parametrize("ended", [lambda scene: plus(scene, changes=1, change="gone"), lambda scene: veiled(scene, 1)])
def test_the_mainland_stays_land_when_its_sea_goes(ended):
    scene = drawn(blank(), SHORE, ISLET)
    assert wet(scene, WEST, AT_SEA, EAST) == [False, False, True]
    assert wet(ended(scene), WEST, AT_SEA, EAST) == [False, False, False]


def test_a_second_island_keeps_its_sea_when_the_first_is_veiled():
    assert wet(veiled(drawn(blank(), ISLAND, ISLET), 1), AT_SEA, EAST) == [False, True]


@pytest.mark.parametrize(
    ("change", "coast", "land"),
    [
        ("grows", box("coast", 400, 250, 2800, 1900), (2600, 1000)),
        ("grows", box("coast", 1600, 600, 2700, 1500), (2550, 1000)),
        ("becomes", box("coast", 1000, 550, 2100, 1500), (1900, 1000)),
        ("moves", box("coast", 900, 400, 2700, 1700), (2550, 1000)),
    ],
)
def test_an_island_that_changes_is_still_land_and_keeps_its_lake(change, coast, land):
    scene = dried(drawn(blank(), ISLAND, LAKE), coast, changes=1, change=change)
    assert wet(scene, land, INLAND, AT_SEA) == [False, True, True]


def test_a_lake_whose_island_is_gone_is_still_water():
    assert wet(plus(drawn(blank(), ISLAND, LAKE), changes=1, change="gone"), INLAND) == [True]


def test_a_lake_that_moves_to_a_later_island_is_still_water():
    scene = drawn(blank(), ISLAND, LAKE, box("coast", 2800, 400, 3700, 1700))
    moved = scene.marks[1].strokes[0].moved((1, 0, 0, 1, 1800, 0))
    assert wet(dried(scene, moved, changes=2, change="moves"), INLAND, AT_SEA) == [False, True]


def test_a_loop_that_reaches_ashore_round_a_town_drowns_it_and_one_round_nothing_adds_land():
    loop, town = box("coast", 2050, 700, 3000, 1400), stamped("town", 2220, 1000)
    assert wet(drawn(blank(), ISLAND, town, loop), (2220, 1000), (2700, 1000)) == [True, True]
    assert wet(drawn(blank(), ISLAND, loop), (2220, 1000), (2700, 1000)) == [False, False]


def test_every_one_of_many_islands_is_land():
    corners = [(x, y) for x in range(100, 3700, 300) for y in range(100, 2000, 200)]
    scene = plus(blank(), *(box("coast", x, y, x + 110, y + 110) for x, y in corners))
    assert not any(wet(scene, *((x + 55, y + 55) for x, y in corners)))
    assert all(wet(scene, *((x + 200, y + 55) for x, y in corners)))
