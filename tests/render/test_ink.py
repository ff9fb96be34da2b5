from typing import get_args

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from indelible.drawing.pens.terrain import coast

from indelible.drawing.stamps import all_stamps, stamped
from indelible.drawing.style import MapStyle
from indelible.drawing.washes import wash_inside, wash_loop
from indelible.render.painter import paint_strokes, stroke_extent
from indelible.world.stroke import MAX_POINTS, MAX_REACH, MIN_WIDTH, Pen
from tests.render.drawn import SHEET, cover, painted, pixels, ring, scene_of, stroke

ACROSS = [(100, 300), (700, 300)]
PENS = get_args(Pen)
EACH = np.arange(MAX_POINTS)
AWKWARD = {
    "one place": [(300, 300)] * 5,
    "there and back": [(100, 100), (500, 100), (100, 100)],
    "zigzag": np.column_stack([EACH * 2 - MAX_REACH, (EACH % 2 * 2 - 1) * MAX_REACH]),
    "knot": np.random.default_rng(1).uniform(300, 310, (MAX_POINTS, 2)),
}


def test_a_click_makes_a_round_dot():
    dot = cover(stroke([(400, 300)], width=20))
    assert dot.sum() == pytest.approx(np.pi * 100, rel=0.05)
    assert dot[309, 409] == 0


def test_a_line_has_its_width_and_tapers_at_both_ends():
    widths = cover(stroke(ACROSS, width=10)).sum(axis=0)
    assert widths[400] == pytest.approx(10, abs=0.3)
    assert 0 < widths[102] < 6
    assert 0 < widths[697] < 6


def test_pressure_sets_the_width():
    widths = cover(stroke([(50, 300, 0.1), (300, 300, 0.1), (500, 300, 1), (750, 300, 1)], width=10)).sum(axis=0)
    assert widths[200] < 6 < 14 < widths[600]


def test_a_small_quick_circle_is_round():
    rows, columns = (cover(stroke(ring(100, 100, 30, count=13), width=2), scale=4)[:800, :800] > 0.9).nonzero()
    radii = np.hypot(rows + 0.5 - 400, columns + 0.5 - 400) / 4
    # Straight between its twelve points, its inner edge would come to 28.
    assert radii[columns < 480].min() > 28.6
    assert radii.max() < 31.3


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=8))
def test_ink_covers_its_path_and_no_more_however_sharply_it_turns(corners):
    points = np.array(corners) * 100 + 50
    ink, path = cover(stroke(points, width=16)), shapely.LineString(points + 0.0)
    rows, columns = (ink > 0.1).nonzero()
    assert shapely.contains_xy(shapely.buffer(shapely.MultiPoint(points), 10) | path.buffer(10), columns, rows).all()
    along = np.linspace(points[:-1], points[1:], 50).reshape(-1, 2).astype(int)
    assert ink[along[:, 1], along[:, 0]].min() == 1


@pytest.mark.parametrize("way", [1, -1])
def test_ripples_lie_outside_a_nearly_closed_coast(way):
    ink = cover(stroke(ring(400, 300, 150, 0.96)[::way], "coast"))
    out = np.hypot(*(np.indices(ink.shape) - np.array([300, 400])[:, None, None]))
    assert ink[out < 120].sum() == 0
    assert ink[out > 180].sum() > 300


def test_ripples_lie_to_the_right_of_an_open_coast():
    eastward = cover(stroke(ACROSS, "coast"))
    assert eastward[:275].sum() == 0
    assert eastward[325:].sum() > 200


def test_a_jagged_coast_throws_no_ripples_on_to_the_land():
    for seed in range(30):
        shore = np.column_stack([np.arange(21) * 100, np.random.default_rng(seed).uniform(910, 1090, 21)])
        land = shapely.Polygon([(0, 0), *shore, (2000, 0)]).buffer(-25) & shapely.box(100, 0, 1900, 2000)
        ripples = [coat.lines.at for coat in coast(stroke(shore, "coast", width=6)) if coat.ink == "sea"]
        assert ripples
        assert not any(shapely.contains_xy(land, at.real, at.imag).any() for at in ripples), seed


def test_a_river_widens_from_its_source():
    widths = cover(stroke(ACROSS, "river")).sum(axis=0)
    assert widths[620:680].mean() > 2 * widths[110:170].mean() > 0


def test_a_border_is_dashed():
    solid = cover(stroke(ACROSS, "border"))[300] > 0.9
    assert np.diff(solid).sum() > 30


def test_a_forest_loop_is_filled_and_a_forest_line_is_not():
    middle = np.s_[240:360, 340:460]
    assert cover(stroke(ring(400, 300, 220), "forest"))[middle].mean() > 0.1
    assert cover(stroke(ring(400, 300, 220, 0.6), "forest"))[middle].sum() == 0


@pytest.mark.parametrize("pen", ["forest", "ridge", "coast"])
def test_the_seed_gives_variety_and_moving_does_not(pen):
    first = stroke([(150, 200), (400, 260), (600, 200)], pen, seed=1)
    moved = np.roll(cover(first.moved((1, 0, 0, 1, 37, 101))), (-101, -37), (0, 1))
    assert np.abs(moved - cover(first)).max() < 0.5
    assert np.abs(cover(stroke(first.points, pen, seed=2)) - cover(first)).max() > 0.9


@pytest.mark.parametrize("pen", ["forest", "ridge", "wall", "road", "coast"])
def test_terrain_never_paints_out_earlier_ink(pen):
    blot = stroke([(0, 300), (800, 300)], width=200)
    assert pixels(scene_of(blot, stroke(ACROSS, pen)))[260:340, 300:500, :3].mean(axis=2).max() < 130


def test_a_wash_is_translucent_and_pools_at_its_edge():
    ink = cover(wash_loop(ring(400, 300, 200), "moss"))
    assert 0.1 < ink[300, 400] < ink[300, 598] - 0.1 < 0.5


def test_a_wash_meets_a_rough_coast_with_no_gap_and_no_spill():
    coast = stroke([(400, -20), (300, 300), (450, 620)], "coast", width=8, seed=3)
    line, wash = cover(coast) > 0.95, cover(wash_inside(100, 300, [coast], SHEET, "moss")) > 0.1
    rows = np.arange(20, 580)
    assert line[rows, wash[rows].argmin(axis=1)].all()


def test_an_unknown_stamp_is_a_plain_ring():
    ink = cover(stroke([(400, 300), (500, 300)], "stamp", stamp="from a later version"))
    assert ink[300, 470] == ink[230, 400] == 1
    assert ink[260:340, 360:440].sum() == 0


def assert_within_extent(one):
    rows, columns = painted(lambda painter: paint_strokes(painter, [one], MapStyle(paper="night"), glow=True))[
        ..., 3
    ].nonzero()
    left, top, right, bottom = stroke_extent([one]).grown(1)
    assert left <= columns.min() <= columns.max() <= right
    assert top <= rows.min() <= rows.max() <= bottom


@given(
    st.sampled_from([pen for pen in PENS if pen != "stamp"]),
    st.lists(st.tuples(st.integers(250, 550), st.integers(220, 380), st.floats(0, 1)), min_size=3, max_size=9),
    st.floats(MIN_WIDTH, 7),
    st.integers(0, 2**32 - 1),
)
def test_all_ink_lies_within_the_extent(pen, points, width, seed):
    assert_within_extent(stroke(points, pen, width=width, seed=seed))


def test_a_turned_stamp_lies_within_its_extent():
    for stamp in all_stamps()[::9]:
        assert_within_extent(stamped(stamp.id, 400, 300, 300, turn=40))


@pytest.mark.parametrize("pen", PENS)
@pytest.mark.parametrize("shape", AWKWARD)
def test_any_valid_stroke_paints_without_complaint(qtlog, pen, shape):
    points = AWKWARD[shape][:2] if pen == "stamp" else AWKWARD[shape]
    strokes = [stroke(points, pen, width=width) for width in (MIN_WIDTH, 200)]
    painted(lambda painter: paint_strokes(painter, strokes, MapStyle(paper="plain"), glow=True), scale=0.2)
    assert not qtlog.records
