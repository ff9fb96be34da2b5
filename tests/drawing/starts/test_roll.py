from functools import cache

import numpy as np
import pytest
import shapely

from indelible.drawing.starts.roll import STARTS, rough_start
from indelible.refusal import Refusal
from indelible.world.marks import FIRST_SHEET, MAX_SHEET
from indelible.world.stroke import Box, all_points, within_reach

SHEETS = [FIRST_SHEET, Box(-1920, -1080, 5760, 3240), Box(0, 0, MAX_SHEET, 2160), Box(0, -900, 3840, MAX_SHEET - 900)]
SEEDS = range(8)


@cache
def start(kind, seed):
    return sum(rough_start(kind, FIRST_SHEET, seed), ())


def paths(strokes, pen):
    return [shapely.LineString(stroke.points[:, :2]) for stroke in strokes if stroke.pen == pen]


def sea(strokes):
    wash = next(stroke for stroke in strokes if stroke.pen == "wash")
    rings = np.split(wash.points[:, :2], np.cumsum(wash.rings)[:-1])
    return shapely.build_area(shapely.MultiLineString([[*ring, ring[0]] for ring in rings]))


@pytest.mark.parametrize("kind", STARTS)
def test_a_seed_gives_one_start_and_the_next_gives_another(kind):
    assert sum(rough_start(kind, FIRST_SHEET, 0), ()) == start(kind, 0)
    assert len({all_points(start(kind, seed)).tobytes() for seed in SEEDS}) == len(SEEDS)


@pytest.mark.parametrize("sheet", SHEETS)
@pytest.mark.parametrize("kind", STARTS)
def test_a_start_stays_on_any_sheet(kind, sheet):
    for seed in -1, 2**70, 3:
        strokes = sum(rough_start(kind, sheet, seed), ())
        assert within_reach(strokes)
        assert shapely.box(*sheet.grown(0.01)).covers(shapely.multipoints(all_points(strokes)[:, :2]))


@pytest.mark.parametrize("kind", STARTS)
def test_a_start_leaves_most_of_the_sheet_open(kind):
    for seed in SEEDS:
        inked = all_points(stroke for stroke in start(kind, seed) if stroke.pen != "wash")
        squares = np.unique(inked[:, :2] // 60, axis=0)
        assert 0.05 < len(squares) / (64 * 36) < 0.3


@pytest.mark.parametrize(("kind", "fewest"), [("continents", 2), ("island", 1)])
def test_land_has_closed_coasts_and_the_sea_stays_off_it(kind, fewest):
    for seed in SEEDS:
        coasts = paths(start(kind, seed), "coast")
        lands = [shapely.Polygon(coast.coords) for coast in coasts]
        assert all(coast.is_ring for coast in coasts)
        assert sum(land.area > 400_000 for land in lands) >= fewest
        assert (sea(start(kind, seed)) & shapely.union_all(lands)).area < 100


@pytest.mark.parametrize("kind", ["continents", "island"])
def test_rivers_run_from_the_mountains_to_the_sea(kind):
    for seed in SEEDS:
        strokes = start(kind, seed)
        ridges, coasts = (shapely.MultiLineString(paths(strokes, pen)) for pen in ("ridge", "coast"))
        assert paths(strokes, "river")
        for river in paths(strokes, "river"):
            assert ridges.distance(shapely.Point(river.coords[0])) < 120
            assert coasts.distance(shapely.Point(river.coords[-1])) < 1
            assert not river.intersects(ridges)


def test_an_open_coast_has_its_sea_on_the_right():
    seasides = [start(kind, seed) for kind in ("valley", "city") for seed in SEEDS if paths(start(kind, seed), "coast")]
    assert seasides
    for strokes in seasides:
        # With y downward, shapely's left is the traveller's right.
        ripple = paths(strokes, "coast")[0].offset_curve(10)
        assert (ripple & sea(strokes)).length > 0.9 * ripple.length


def test_roads_enter_a_city_only_by_its_gates():
    for seed in SEEDS:
        strokes = start("city", seed)
        walls, roads = (shapely.MultiLineString(paths(strokes, pen)) for pen in ("wall", "road"))
        assert any(stroke.stamp == "gate" for stroke in strokes)
        assert walls.distance(roads) > 10


def test_an_unknown_start_is_refused():
    with pytest.raises(Refusal, match="no start called “swamp”"):
        rough_start("swamp", FIRST_SHEET, 1)
