import random

import pytest
import shapely

from indelible.drawing.ground import claims
from indelible.drawing.ground.ground import Ground
from indelible.drawing.ground.piece import Depth
from indelible.drawing.stamps import stamped
from indelible.world.stroke import Box
from tests.drawing.ground.crude import blank, box, crude, drawn, dried, plus

ISLAND = box("coast", 600, 400, 3000, 1700)


def holders(scene, *points):
    ground = Ground(scene)
    realms = [mark.id for mark in scene.marks if mark.strokes[0].pen == "border" and ground.area_of(mark.id)]
    return [[realm for realm in realms if shapely.contains_xy(ground.area_of(realm), *point)] for point in points]


@pytest.mark.parametrize("short", [-200, 0, 130])
def test_a_border_across_an_island_holds_its_smaller_side_as_far_as_the_shore(short):
    scene = drawn(blank(), ISLAND, crude("border", (1400, 400 + short), (1400, 1700 - short)))
    assert holders(scene, (900, 1000), (2000, 1000), (300, 1000)) == [[2], [], []]


def test_a_later_border_stops_at_an_earlier_one_and_takes_another_colour():
    scene = drawn(
        blank(), ISLAND, crude("border", (1400, 400), (1400, 1700)), crude("border", (1480, 800), (2950, 800))
    )
    assert holders(scene, (900, 600), (2000, 600), (2000, 1300)) == [[2], [3], []]
    assert Ground(scene).ink_of(2) != Ground(scene).ink_of(3)


def test_a_loop_takes_land_from_an_older_realm_but_no_sea():
    scene = drawn(blank(), ISLAND, crude("border", (1400, 400), (1400, 1700)), box("border", 300, 700, 1000, 1300))
    assert holders(scene, (850, 1000), (1200, 1000), (400, 1000)) == [[3], [2], []]


def test_among_the_stars_a_sector_runs_to_the_edges_of_the_chart():
    scene = drawn(blank("stars"), crude("border", (2800, 100), (2800, 900), (3700, 900)))
    assert holders(scene, (3800, 40), (1000, 1000)) == [[1], []]


def test_a_border_that_cuts_nothing_off_tints_nothing():
    assert holders(drawn(blank(), ISLAND, crude("border", (1500, 1000), (2000, 1000))), (1700, 900)) == [[]]


CONTINENT = box("coast", 200, 200, 3640, 1960)
WEST, MIDDLE, EAST = (800, 1000), (1900, 1000), (3000, 1000)


def two_realms():
    """Mark 2 holds the west and the middle, and Mark 3 the east."""
    return drawn(blank(), CONTINENT, box("border", 400, 500, 2300, 1600), box("border", 2330, 500, 3400, 1600, seed=2))


def places_holding(scene, *points):
    ground = Ground(scene)
    areas = {place.id: ground.area_of(place.id) for place in scene.places if ground.ink_of(place.id)}
    return [next((n for n, area in areas.items() if area and shapely.contains_xy(area, *at)), None) for at in points]


def test_realms_trade_land_and_keep_their_colours():
    first = two_realms()
    second = dried(first, box("border", 1500, 700, 2600, 1300), changes=3, change="grows")
    third = dried(second, box("border", 1200, 400, 2200, 1700), changes=2, change="grows")
    assert [places_holding(scene, WEST, MIDDLE, EAST) for scene in (first, second, third)] == [
        [2, 2, 3],
        [2, 3, 3],
        [2, 2, 3],
    ]
    ground = Ground(third)
    assert [ground.ink_of(mark) for mark in (2, 5, 3, 4)] == ["rust", "rust", "plum", "plum"]
    assert ground.area_of(2).equals(ground.area_of(5))
    assert ground.area_of(2).geom_type == "Polygon"


def test_a_realm_grows_by_a_line_that_leaves_its_frontier_and_comes_back():
    bulge = crude("border", (2350, 700), (1700, 750), (1700, 1300), (2350, 1350))
    assert places_holding(dried(two_realms(), bulge, changes=3, change="grows"), WEST, MIDDLE, EAST) == [2, 3, 3]


def test_a_shared_frontier_is_drawn_once_and_no_gap_is_left_along_it():
    ground = Ground(two_realms())
    across = shapely.LineString([(2000, 1000), (2700, 1000)])
    lines = [shapely.linestrings(at.real, at.imag) for mark in (2, 3) for at in ground.lines_of(mark)]
    assert sum(line.intersects(across) for line in lines) == 1
    assert (across - ground.area_of(2) - ground.area_of(3)).length < 0.01


def test_an_old_frontier_is_a_ghost():
    scene = dried(two_realms(), box("border", 1500, 400, 2600, 1700), changes=3, change="grows")
    pieces = Ground(scene).pieces(Box(2200, 950, 2400, 1050))
    on_it = {
        piece.depth for piece in pieces for coat in piece.coats() if (abs(coat.lines.at - (2320 + 1000j)) < 70).any()
    }
    assert Depth.GHOST in on_it
    assert Depth.BORDER not in on_it


def test_a_line_across_a_realm_splits_it():
    scene = drawn(two_realms(), crude("border", (1100, 480), (1100, 1620)))
    assert places_holding(scene, WEST, MIDDLE, EAST) == [4, 2, 3]


def test_a_front_that_runs_through_a_realm_is_only_a_line():
    scene = drawn(blank("stars"), box("border", 1500, 1200, 2500, 1900), crude("border", (1650, 90), (1900, 2080)))
    ground = Ground(scene)
    assert (ground.area_of(2), ground.ink_of(2)) == (None, None)
    assert ground.lines_of(2)
    assert places_holding(scene, (1600, 1500), (2300, 1500)) == [1, 1]


@pytest.mark.parametrize(("change", "castle"), [("gone", "standing"), ("ruined", "ruined")])
def test_a_realm_that_ends_leaves_unclaimed_land_and_its_castle(change, castle):
    scene = dried(two_realms(), box("border", 1500, 700, 2200, 1300), stamped("castle", *MIDDLE))
    scene = plus(scene, changes=4, change=change)
    assert places_holding(scene, WEST, MIDDLE, EAST) == [2, None, 3]
    assert Ground(scene).visible_marks[4].state == castle


def test_a_line_along_a_shore_founds_no_realm_on_the_strip_between():
    scene = drawn(blank("stars"), crude("border", (1000, 30), (1600, 90), (2400, 30)))
    assert Ground(scene).area_of(1) is None


def test_a_loop_drawn_roughly_beside_a_frontier_leaves_no_pockets():
    beside = crude(
        "border", (2350, 450), (2360, 800), (2390, 1300), (2360, 1650), (3400, 1650), (3400, 450), (2400, 450)
    )
    ground = Ground(drawn(blank(), CONTINENT, box("border", 400, 500, 2300, 1600), beside))
    assert (shapely.box(2200, 700, 2600, 1450) - ground.area_of(2) - ground.area_of(3)).area < 1


def test_a_claim_leaves_the_far_parts_of_a_realm_point_for_point():
    scattered = dried(blank(), box("border", 300, 300, 900, 900), box("border", 2800, 1200, 3400, 1800, seed=2))
    scenes = scattered, drawn(scattered, box("border", 700, 500, 1300, 1100, seed=3))
    (west, east), (less, same) = (
        sorted(Ground(scene).realms.of(1).holding.area.geoms, key=lambda part: part.bounds) for scene in scenes
    )
    assert less.area < west.area
    assert same.equals_exact(east, 0)


def test_a_line_through_a_realm_and_unclaimed_land_spares_a_realm_that_it_does_not_cross():
    scene = drawn(blank(), box("border", 800, 600, 1600, 1400), box("border", 200, 1650, 600, 2000, seed=2))
    scene = drawn(scene, crude("border", (1100, 0), (1100, 2160), seed=3))
    assert places_holding(scene, (300, 300), (400, 1800)) == [3, 2]


def test_borders_from_edge_to_edge_leave_nothing_to_pile_up_round_the_map():
    chance, scene = random.Random(1), blank()
    for _ in range(3):
        down = [crude("border", (chance.uniform(0, 3840), 0), (chance.uniform(0, 3840), 2160)) for _ in range(15)]
        across = [crude("border", (0, chance.uniform(0, 2160)), (3840, chance.uniform(0, 2160))) for _ in range(15)]
        scene = plus(scene, *down, *across)
    ground = Ground(scene)
    bounds, held = shapely.box(*ground.coasts.waters.bounds), [realm.holding.area for realm in ground.realms.realms]
    assert all(bounds.covers(area) for area in held if area)
    assert 0 < shapely.intersects(bounds.boundary, shapely.points(shapely.get_coordinates(held[-1]))).sum() < 15


def test_a_claim_that_comes_out_invalid_is_repaired(monkeypatch):
    def with_nested_shell(claim, *_):
        return shapely.MultiPolygon([*shapely.get_parts(claim), claim.centroid.buffer(20)])

    monkeypatch.setattr(claims, "_with_slivers", with_nested_shell)
    scene = drawn(blank(), box("border", 601, 400, 1900, 1700), box("border", 1300, 700, 2300, 1300))
    assert holders(scene, (800, 1000), (1800, 1000)) == [[1], [2]]


def test_a_loop_round_many_realms_still_takes_the_strip_by_the_shore():
    lesser = [box("border", x, y, x + 200, y + 200) for x in range(900, 2700, 300) for y in (650, 950, 1250)]
    scene = drawn(blank(), ISLAND, *lesser, box("border", 680, 480, 2920, 1620))
    assert holders(scene, (1800, 445), (1000, 750)) == [[20], [20]]


def test_in_a_crowd_a_claim_takes_the_scraps_that_it_touches_and_no_more_of_a_wide_realm():
    scraps = [box("border", x, 560, x + 70, 630) for x in range(700, 3100, 170)]
    scene = drawn(blank(), *scraps, box("border", 1500, 1500, 2300, 2100), box("border", 500, 600, 3300, 1700))
    last = len(scene.marks)
    assert holders(scene, (735, 575), (1755, 575), (1900, 1900)) == [[last], [last], [last - 1]]
