import pytest
import shapely

from indelible.drawing.ground.ground import Ground
from tests.drawing.ground.crude import blank, box, crude, drawn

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
