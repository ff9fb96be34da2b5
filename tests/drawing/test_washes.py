from functools import reduce

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from indelible.drawing.washes import wash_inside, wash_loop
from indelible.refusal import Refusal
from indelible.world.marks import FIRST_SHEET, MAX_SHEET
from indelible.world.stroke import Box, Stroke, pack


def line(*points, pen="pen"):
    return Stroke(pack(points), pen=pen)


def circle(x, y, radius, share=1.0, pen="pen"):
    turn = np.linspace(0, 2 * np.pi * share, 80)
    return line(*zip(x + radius * np.cos(turn), y + radius * np.sin(turn), strict=True), pen=pen)


def area_of(wash):
    rings = [shapely.Polygon(ring) for ring in np.split(wash.points[:, :2], np.cumsum(wash.rings[:-1], dtype=int))]
    assert shapely.is_valid(rings).all()
    return reduce(shapely.symmetric_difference, rings)


def inside(x, y, *strokes, sheet=FIRST_SHEET):
    return area_of(wash_inside(x, y, strokes, sheet, "sea", "world"))


def test_a_loop_that_crosses_itself_tints_both_lobes():
    assert area_of(wash_loop([(0, 0), (200, 200), (200, 0), (0, 200)], "sea")).area == pytest.approx(20_000, 0.01)


def test_going_round_twice_leaves_no_hole():
    assert area_of(wash_loop(circle(0, 0, 100, 2).points, "sea")).area == pytest.approx(np.pi * 100**2, rel=0.02)


@pytest.mark.parametrize(
    "points", [[], [(5, 5)], [(5, 5)] * 9, [(0, 0), (100, 100), (300, 300)], [(0, 0), (9, 0), (np.nan, 9)]]
)
def test_a_loop_with_no_area_gets_a_hint(points):
    with pytest.raises(Refusal, match="no inside"):
        wash_loop(points, "sea")


@given(st.lists(st.tuples(st.floats(-500, 500), st.floats(-500, 500)), max_size=40))
def test_any_loop_is_a_valid_shape_or_a_hint(points):
    try:
        assert area_of(wash_loop(points, "sea")).area > 0
    except Refusal as hint:
        assert "Draw around" in str(hint)


@pytest.mark.parametrize("sheet", [FIRST_SHEET, Box(-5000, -5000, MAX_SHEET - 5000, MAX_SHEET - 5000)])
def test_a_click_fills_lines_that_do_not_quite_meet_right_into_their_corners(sheet):
    sides = line((530, 500), (900, 500), (900, 900)), line((870, 900), (500, 900), (500, 520))
    assert (inside(700, 700, *sides, sheet=sheet) ^ shapely.box(500, 500, 900, 900)).area < 900


@pytest.mark.parametrize(("radius", "share"), [(14, 0.95), (60, 0.9), (900, 0.95)])
def test_a_gap_is_judged_by_the_size_of_the_outline(radius, share):
    found = inside(1500, 1000, circle(1500, 1000, radius, share))
    assert found.area == pytest.approx(np.pi * radius**2, rel=0.08)


def test_a_click_close_to_the_line_stays_on_its_own_side():
    assert inside(1500, 805, circle(1500, 1000, 200)).area == pytest.approx(np.pi * 200**2, rel=0.02)


def test_a_sea_runs_to_the_edge_of_the_sheet_and_around_its_islands():
    shore, island, reef = line((2000, 20), (2000, 2140)), circle(3000, 1000, 200), line((2400, 300), (2700, 500))
    sea = inside(3500, 300, shore, island, reef)
    assert sea.bounds == pytest.approx((2000, 0, 3840, 2160), abs=12)
    assert sea.area == pytest.approx(1840 * 2160 - np.pi * 200**2, rel=0.003)
    assert [shapely.Polygon(hole).contains(shapely.Point(3000, 1000)) for hole in sea.interiors] == [True]


def test_colour_runs_under_a_wood_unless_the_click_is_in_it():
    wood = circle(1000, 1000, 300, pen="forest")
    assert inside(100, 100, wood).area == pytest.approx(3840 * 2160, rel=1e-4)
    assert inside(1000, 1000, wood).area == pytest.approx(np.pi * 300**2, rel=0.02)


def test_a_click_off_the_sheet_or_on_solid_ink_gets_a_hint():
    with pytest.raises(Refusal, match="on the paper"):
        inside(-5, 100)
    with pytest.raises(Refusal, match="no room"):
        inside(150, 150, *(line((100, y), (200, y)) for y in range(100, 200)))
