import pytest
import shapely
from msgspec.structs import replace

from indelible.drawing.closer.framing import around, framed
from indelible.drawing.closer.redraw import redrawn
from indelible.drawing.ground.ground import Ground
from indelible.drawing.labels.regions import regions_of
from indelible.drawing.stamps import stamped
from indelible.world.harm import Harm
from indelible.world.marks import FIRST_SHEET
from indelible.world.stroke import Box, Stroke, bounds, pack
from tests.drawing.ground.crude import blank, box, crude, drawn, dried, plus, veiled, wet

CORNERS = (10, 10), (3830, 10), (10, 2150), (3830, 2150)
ISLAND = box("coast", 300, 300, 2400, 1900)


def part(x, y, width=720):
    return framed(Box(x - width / 2, y, x + width / 2, y), FIRST_SHEET)


def pens(scene, number):
    return [stroke.stamp or stroke.pen for mark in scene.marks if mark.id == number for stroke in mark.strokes]


def roles(scene):
    named = replace(scene, marks=tuple(replace(mark, name=f"Place {mark.id}") for mark in scene.marks))
    return {place: region.role for place, region in regions_of(named, None).named.items()}


def test_a_ship_with_no_shore_in_sight_is_at_sea_and_alone():
    near = redrawn(drawn(blank(), ISLAND, stamped("ship", 3200, 1000)), part(3200, 1000), "village")
    assert all(wet(near, *CORNERS))
    assert [mark.id for mark in near.marks] == [2]
    assert not Ground(near).harms.conditions
    assert all(wet(redrawn(near, part(1900, 1000), "city"), *CORNERS))


@pytest.mark.parametrize("kind", ["village", "city"])
@pytest.mark.parametrize(("pen", "how"), [("flood", "drowned"), ("ruin", "ruined")])
@pytest.mark.parametrize("reach", [90, 600])
def test_a_destroyed_town_stays_so_with_all_its_houses(kind, pen, how, reach):
    loop = box(pen, *Box(1300, 1100, 1300, 1100).grown(reach))
    near = Ground(redrawn(drawn(blank(), ISLAND, stamped("town", 1300, 1100), loop), part(1300, 1100), kind))
    assert near.harms.suffered[2] == (Harm(3, how, True),)
    assert set(near.harmed(2)) == set(near.visible_marks[2].geometry.symbols)
    assert not near.scene.marks[1].beyond


@pytest.mark.parametrize("x", [1500, 2100])
def test_a_half_burnt_wood_is_half_burnt_though_only_ashes_show(x):
    scene = drawn(blank(), box("forest", 400, 400, 2600, 1700), box("ruin", 1500, 200, 2900, 1900))
    harms = Ground(redrawn(scene, part(x, 1000), "village")).harms
    assert (harms.suffered[1], harms.conditions) == ((Harm(2, "ruined", False),), {})


def test_a_burnt_wood_seen_at_its_one_green_corner_is_ruined_until_it_grows():
    scene = drawn(blank(), box("forest", 400, 400, 3400, 1700), box("ruin", 900, 200, 3700, 1900))
    near = redrawn(scene, part(500, 1000, 300), "village")
    assert Ground(near).harms.conditions == {1: "ruined"}
    assert not Ground(plus(near, box("forest", 100, 100, 600, 600), changes=1, change="grows")).harms.conditions


def test_land_and_water_are_named_by_their_own_marks():
    scene = dried(drawn(blank(), ISLAND), replace(box("coast", 2000, 900, 2700, 1300), water="right", open_sea=False))
    assert roles(redrawn(scene, part(2000, 1100), "city")) == {1: "land", 2: "water"}
    assert roles(redrawn(scene, part(1000, 1100), "city")) == {1: "land"}


@pytest.mark.parametrize("y", [1500, 1750, 2000])
def test_a_sea_is_not_lettered_as_land_however_little_of_it_shows(y):
    scene = drawn(blank(), crude("coast", (-20, 1750), (3860, 1750)))
    assert roles(scene) == {1: "water"}
    assert set(roles(redrawn(scene, part(1900, y), "village")).values()) <= {"water"}


def test_only_the_realm_that_holds_the_land_now_comes_along():
    scene = drawn(blank(), box("border", 300, 300, 2500, 1900), box("border", 1200, 200, 3300, 2000))
    assert roles(redrawn(scene, part(1900, 1100), "city")) == {2: "realm"}


def test_a_castle_outlasts_its_realm_here_too():
    scene = plus(blank(), box("border", 300, 300, 2500, 1900), stamped("castle", 1300, 1100))
    near = Ground(redrawn(plus(scene, changes=1, change="gone"), part(1300, 1100), "village"))
    assert near.visible_marks[1].state == "standing"


def test_a_front_that_crosses_the_part_claims_nothing():
    near = Ground(redrawn(drawn(blank(), crude("border", (1300, 1000), (2500, 1100))), part(1900, 1050), "village"))
    assert near.lines_of(1)
    assert not near.realms.claims


def test_an_island_that_grew_keeps_its_lake():
    scene = drawn(blank(), box("coast", 300, 300, 1500, 1900), box("coast", 800, 900, 1200, 1300))
    scene = dried(scene, box("coast", 200, 200, 2400, 2000), changes=1, change="grows")
    assert wet(redrawn(scene, part(1000, 1100, 1400), "village"), (1920, 1080), (3500, 1080)) == [True, False]


def test_paper_that_is_added_shows_no_cut_edge():
    scene = drawn(blank(), ISLAND, box("border", 200, 200, 2600, 2000))
    near = replace(redrawn(scene, part(2400, 1100), "village"), sheet=FIRST_SHEET.grown(1920))
    assert wet(near, (-1900, -1900), (-1900, 4000), (5700, -1900), (5700, 4000)) == [False, False, True, True]
    assert shapely.contains_xy(Ground(near).area_of(2), -1900, -1900)


def test_a_veiled_flood_stays_behind():
    scene = veiled(drawn(blank(), stamped("town", 1300, 1100), box("flood", 1000, 800, 1600, 1400)), 2)
    near = redrawn(scene, part(1300, 1100), "village")
    assert ([mark.id for mark in near.marks], Ground(near).water) == ([1], None)


@pytest.mark.parametrize(
    "strokes",
    [
        [Stroke(pack([(1500 + 90 * n, 1000 + 30 * n)])) for n in range(6)],
        [Stroke(pack([(1500, 1000)]))],
        [Stroke(pack([(1500 + 200 * n, 1000), (1508 + 200 * n, 1004)]), pen="dotted") for n in range(4)],
        [box("wash", 1500, 1000, 1520, 1020)],
        [box("wash", 200, 200, 3600, 2000)],
        [box("pen", 1500, 1000, 1580, 1060), box("wash", 1500, 1000, 1580, 1060)],
        [Stroke(pack([(1500, 1000)]), pen="forest")],
        [crude("wall", (1500, 1000), (1518, 1000))],
    ],
)
def test_every_stroke_of_the_chosen_place_is_there(strokes):
    scene = plus(blank(), *strokes)
    near = redrawn(scene, around(scene.places.of(1), FIRST_SHEET), "village", 1)
    assert pens(near, 1) == pens(scene, 1)
    assert bounds(near.marks[0].strokes).centre == pytest.approx(FIRST_SHEET.centre, abs=150)


def test_a_chosen_realm_that_has_lost_all_its_land_keeps_its_name_here():
    scene = drawn(blank(), box("border", 1500, 800, 2000, 1200), box("border", 1200, 500, 2500, 1600))
    area = around(scene.places.of(1), FIRST_SHEET)
    assert 1 not in redrawn(scene, area, "village").places
    assert redrawn(scene, area, "village", 1).marks[0].spot == pytest.approx(FIRST_SHEET.centre, abs=30)


def test_on_a_long_sheet_the_part_holds_some_of_the_place():
    scene = plus(blank(sheet=Box(0, 0, 15360, 2160)), stamped("town", 500, 900), stamped("tower", 15000, 900))
    assert pens(redrawn(scene, around(scene.places.of(1), scene.sheet), "village"), 1)


def test_on_a_city_a_castle_stands_in_its_streets_and_a_town_at_sea_stays_a_stamp():
    scene = drawn(blank(), ISLAND, stamped("castle", 2100, 1100), stamped("town", 2700, 1100))
    near = redrawn(scene, part(2400, 1100, 1200), "city")
    assert (pens(near, 2), pens(near, 3)) == (["castle", "oldtown"], ["town"])


@pytest.mark.parametrize("pen", ["coast", "flood", "ruin", "border"])
@pytest.mark.parametrize("points", [[(9, 9)], [(9, 9)] * 4, [(9, 9), (900, 900)], [(9, 9), (900, 900), (9, 9)]])
def test_an_exact_stroke_that_encloses_nothing_changes_nothing(pen, points):
    ground = Ground(plus(drawn(blank(), stamped("town", 400, 400)), Stroke(pack(points), pen=pen, exact=True)))
    for piece in ground.pieces(FIRST_SHEET):
        list(piece.coats())
    assert (ground.water, ground.realms.claims, ground.harms.suffered) == (None, {}, {})
