from typing import get_args

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from indelible.drawing.ground.ground import Ground
from indelible.drawing.stamps import all_stamps, stamped
from indelible.drawing.style import MapStyle
from indelible.drawing.washes import wash_inside, wash_loop
from indelible.render.ink import paint_strokes, stroke_extent
from indelible.world.stroke import MAX_POINTS, MAX_REACH, MIN_WIDTH, Box, Pen
from tests.render.drawn import SHEET, cover, cover_alone, line_cover, painted, pixels, ring, scene_of, stroke

ACROSS = [(100, 300), (700, 300)]
# A point every four units, as a hand leaves them.
SAMPLED = np.linspace(*ACROSS, 151)
# The plain pen's ink is this share of its nominal width, and swells and thins by SWELL as it goes.
WEIGHT, SWELL = 0.82, 0.14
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
    radius = dot[300].sum() / 2
    assert radius == pytest.approx(10 * WEIGHT, rel=SWELL)
    assert dot.sum() == pytest.approx(np.pi * radius**2, rel=0.05)
    assert dot[307, 407] == 0


@pytest.mark.parametrize("width", [5, 10, 20])
def test_a_line_swells_and_thins_about_its_width(width):
    lines = (stroke(SAMPLED, width=width, seed=seed) for seed in range(0, 1000, 25))
    widths = np.array([cover(line)[280:320, 200:600].sum(axis=0) for line in lines]) / (WEIGHT * width)
    assert widths.mean() == pytest.approx(1, abs=0.03)
    assert (widths.min(), widths.max()) == pytest.approx((1 - SWELL, 1 + SWELL), abs=0.03)


def test_a_line_tapers_at_both_ends():
    widths = cover(stroke(ACROSS, width=10)).sum(axis=0)
    assert widths[100] / widths[150] == pytest.approx(0.55, abs=0.03)
    assert widths[699] / widths[650] == pytest.approx(0.55, abs=0.03)


def test_pressure_sets_the_width():
    x = [50, 300, 500, 750]
    even, pressed = (
        cover(stroke(np.column_stack([x, [300] * 4, pressures]), width=10)).sum(axis=0)
        for pressures in ([0.5] * 4, [0.1, 0.1, 1, 1])
    )
    assert (pressed[200] / even[200], pressed[600] / even[600]) == pytest.approx((0.52, 1.6), abs=0.03)


def test_a_small_quick_circle_is_round():
    rows, columns = (line_cover(stroke(ring(100, 100, 30, count=13), width=2), scale=4)[:800, :800] > 0.9).nonzero()
    radii = np.hypot(rows + 0.5 - 400, columns + 0.5 - 400) / 4
    # Straight between its twelve points, its inner edge would come to 28.
    assert radii[columns < 480].min() > 28.6
    assert radii.max() < 31.3


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=8))
def test_ink_covers_its_path_and_no_more_however_sharply_it_turns(corners):
    points = np.array(corners) * 100 + 50
    ink, path = line_cover(stroke(points, width=16)), shapely.LineString(points + 0.0)
    rows, columns = (ink > 0.25).nonzero()
    assert shapely.contains_xy(shapely.buffer(shapely.MultiPoint(points), 10) | path.buffer(10), columns, rows).all()
    along = np.linspace(points[:-1], points[1:], 50).reshape(-1, 2).astype(int)
    assert ink[along[:, 1], along[:, 0]].min() == 1


def ripples_of(coast, **more):
    """The points of the ripple lines on a map that has only this coast."""
    ground = Ground(scene_of(coast, scatter=False, **more))
    coats = (coat for piece in ground.pieces(ground.scene.sheet) for coat in piece.coats())
    return np.concatenate([coat.lines.at for coat in coats if coat.ink == ground.style.paint("ripple").colour])


@pytest.mark.parametrize("way", [1, -1])
def test_ripples_lie_outside_a_nearly_closed_coast(way):
    out = np.abs(ripples_of(stroke(ring(400, 300, 150, 0.96)[::way], "coast")) - (400 + 300j))
    assert out.min() > 140
    assert (out > 180).sum() > 100


@pytest.mark.parametrize("ends", [ACROSS, [(300, 300), (500, 300)]], ids=["edge to edge", "loose"])
def test_ripples_lie_on_the_wet_side_of_an_open_coast(ends):
    eastward, westward = (ripples_of(replace(stroke(ends[::way], "coast"), water="right")).imag for way in (1, -1))
    assert eastward.min() > 290 and eastward.max() > 325
    assert westward.max() < 310 and westward.min() < 275


def test_a_jagged_coast_throws_no_ripples_on_to_the_land():
    sheet = Box(0, 0, 2000, 2000)
    for seed in range(30):
        path = np.column_stack([np.arange(21) * 100, np.random.default_rng(seed).uniform(910, 1090, 21)])
        coast = replace(stroke(path, "coast", width=6), water="right")
        land = shapely.box(*sheet) - Ground(scene_of(coast, sheet=sheet)).water
        ripples = ripples_of(coast, sheet=sheet)
        assert land.contains(shapely.box(0, 0, 2000, 800))
        assert len(ripples) > 100
        assert not shapely.contains_xy(land, ripples.real, ripples.imag).any(), seed


def test_a_river_widens_from_its_source():
    # It starts too far from the edge to come from beyond the sheet.
    widths = (cover(stroke([(200, 300), (790, 300)], "river")) > 0.9).sum(axis=0)
    assert widths[700:780].mean() > 2 * widths[205:235].mean() > 0


def test_a_border_is_a_dash_and_a_dot_in_every_44_units():
    solid = (cover(stroke(ACROSS, "border")) > 0.9).any(axis=0)
    lengths = np.diff(np.flatnonzero(np.diff(solid[180:620])))[int(solid[180]) :: 2]
    assert sorted([np.median(lengths[::2]), np.median(lengths[1::2])]) == pytest.approx([5, 25], abs=1.5)
    assert len(lengths) == pytest.approx(20, abs=1)


def test_a_forest_loop_is_filled_and_a_forest_line_is_not():
    middle = np.s_[240:360, 340:460]
    assert cover(stroke(ring(400, 300, 220), "forest"))[middle].mean() > 0.1
    assert cover(stroke(ring(400, 300, 220, 0.6), "forest"))[middle].sum() == 0


@pytest.mark.parametrize("pen", ["forest", "ridge", "coast"])
def test_the_seed_gives_variety_and_moving_does_not(pen):
    # A coast's ends run on to the edge, and its sand is tied to the map.
    ink = cover_alone if pen == "coast" else cover
    first = stroke([(150, 200), (400, 260), (600, 200)], pen, seed=1)
    moved = np.roll(ink(first.moved((1, 0, 0, 1, 37, 101))), (-101, -37), (0, 1))
    assert np.abs(moved - ink(first)).max() < 0.5
    assert np.abs(ink(stroke(first.points, pen, seed=2)) - ink(first)).max() > 0.9


@pytest.mark.parametrize("pen", ["forest", "ridge", "wall", "road", "coast"])
def test_terrain_never_paints_out_earlier_ink(pen):
    blot = stroke([(0, 300), (800, 300)], width=200)
    assert pixels(scene_of(blot, stroke(ACROSS, pen)))[260:340, 300:500, :3].mean(axis=2).max() < 130


def test_a_wash_is_translucent_and_pools_at_its_edge():
    ink = cover(wash_loop(ring(400, 300, 200), "moss"))
    assert 0.1 < ink[300, 400] < ink[300, 598] - 0.1 < 0.5


def test_a_wash_meets_a_rough_coast_with_no_gap_and_no_spill():
    coast = stroke([(400, -20), (300, 300), (450, 620)], "coast", width=8, seed=3)
    wash = wash_inside(100, 300, [coast], SHEET, "moss", "world")
    line, tinted = cover(coast) > 0.95, cover(wash) > 0.1
    rows = np.arange(20, 580)
    assert line[rows, tinted[rows].argmin(axis=1)].all()


def test_an_unknown_stamp_is_a_plain_ring():
    ink = cover(stroke([(400, 300), (500, 300)], "stamp", stamp="from a later version"))
    assert ink[300, 470] == ink[230, 400] == 1
    assert ink[260:340, 360:440].sum() == 0


def test_a_stamp_hides_nearly_all_that_is_behind_it():
    castle, line = stamped("castle", 400, 275, 300), stroke(ACROSS, width=20)
    behind = np.abs(pixels(scene_of(line, castle)) - pixels(scene_of(castle)))[295:305, :, :3].max(axis=(0, 2))
    assert behind[150:220].min() > 200
    assert 0 < behind[380:420].max() < 20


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
    pixels(scene_of(*strokes), scale=0.2)
    assert not qtlog.records
