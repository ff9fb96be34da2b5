import pytest

from indelible.drawing.pens.shore import fitted_coast, flipped, has_two_sides
from indelible.drawing.pens.wash import wash_loop
from indelible.world.marks import FIRST_SHEET
from tests.render.drawn import ring, stroke

DOWN_THE_EAST = [(3200, 0), (3100, 1000), (3250, 2160)]
WESTERN_SEA = wash_loop([(0, 0), (3150, 0), (3150, 2160), (0, 2160)], "sea")


def sea_is_east(coast):
    """The sea is on the right hand of someone who walks the line."""
    return coast.points[0, 1] > coast.points[-1, 1]


@pytest.mark.parametrize("way", [1, -1])
def test_whichever_way_it_is_drawn_a_coast_faces_the_sea_that_is_there_or_else_the_nearer_edge(way):
    drawn = stroke(DOWN_THE_EAST[::way], "coast")
    assert [sea_is_east(coast) for coast in fitted_coast(drawn, (), FIRST_SHEET)] == [True]
    assert [sea_is_east(coast) for coast in fitted_coast(drawn, (WESTERN_SEA,), FIRST_SHEET)] == [False]


def test_flipping_twice_gives_the_same_coast():
    coast = stroke(DOWN_THE_EAST, "coast")
    assert has_two_sides(coast)
    assert flipped(flipped(coast)) == coast != flipped(coast)


def test_only_an_island_in_the_sea_comes_with_sand():
    at_sea, inland = (stroke(ring(x, 1000, 120), "coast") for x in (1000, 3500))
    assert [(s.pen, s.ink) for s in fitted_coast(at_sea, (WESTERN_SEA,), FIRST_SHEET)] == [
        ("wash", "gold"),
        ("coast", "ink"),
    ]
    assert fitted_coast(inland, (WESTERN_SEA,), FIRST_SHEET) == (inland,)
    assert not has_two_sides(inland)


def test_a_click_with_the_coast_pen_is_kept():
    dot = stroke([(1000, 1000)], "coast")
    assert fitted_coast(dot, (WESTERN_SEA,), FIRST_SHEET) == (dot,)
