from functools import cache
from typing import get_args

import numpy as np
import pytest
import shapely

from indelible.drawing.ground.ground import ground_of
from indelible.drawing.starts.roll import STARTS, rough_start, sketched, starts_for
from indelible.refusal import Refusal
from indelible.world.marks import FIRST_SHEET, MAX_SHEET, Kind, Mark
from indelible.world.scene import Scene
from indelible.world.stroke import Box, all_points, within_reach

SHEETS = [Box(-1920, -1080, 5760, 3240), Box(0, 0, MAX_SHEET, 2160), Box(0, -900, 3840, MAX_SHEET - 900)]
SEEDS = range(4)


@cache
def start(key, seed):
    return rough_start(key, FIRST_SHEET, seed)


def strokes_of(drawings):
    return [stroke for drawing in drawings for stroke in drawing]


def paths(drawings, pen):
    return [shapely.LineString(stroke.points[:, :2]) for stroke in strokes_of(drawings) if stroke.pen == pen]


@pytest.mark.parametrize("kind", get_args(Kind))
def test_each_kind_of_map_has_starts_of_its_own(kind):
    assert len(starts_for(kind)) >= 2


@pytest.mark.parametrize("key", STARTS)
def test_a_seed_gives_one_start_and_the_next_gives_another(key):
    assert rough_start(key, FIRST_SHEET, 0) == start(key, 0)
    assert len({all_points(strokes_of(start(key, seed))).tobytes() for seed in SEEDS}) == len(SEEDS)


@pytest.mark.parametrize("sheet", SHEETS)
@pytest.mark.parametrize("key", STARTS)
def test_a_start_stays_on_any_sheet(key, sheet):
    for seed in -1, 2**70:
        strokes = strokes_of(rough_start(key, sheet, seed))
        assert within_reach(strokes)
        assert shapely.box(*sheet.grown(0.01)).covers(shapely.multipoints(all_points(strokes)[:, :2]))


@pytest.mark.parametrize("key", STARTS)
def test_a_start_is_many_marks_and_leaves_most_of_the_sheet_open(key):
    for seed in SEEDS:
        assert len(start(key, seed)) >= 3
        assert all(len({(stroke.pen, stroke.stamp) for stroke in drawing}) == 1 for drawing in start(key, seed))
        assert len(np.unique(all_points(strokes_of(start(key, seed)))[:, :2] // 60, axis=0)) / (64 * 36) < 0.3


@pytest.mark.parametrize("key", [key for key in STARTS if STARTS[key].kind != "stars"])
def test_the_map_shows_water_where_the_start_meant_it(key):
    for seed in SEEDS:
        marks = tuple(Mark(n, "", strokes) for n, strokes in enumerate(start(key, seed), 1))
        water = ground_of(Scene(marks=marks, kind=STARTS[key].kind)).water or shapely.Polygon()
        meant, sheet = sketched(key, FIRST_SHEET, seed).sea, shapely.box(*FIRST_SHEET)
        assert ((water & sheet) ^ meant).area < 0.05 * sheet.area


@pytest.mark.parametrize("key", ["continents", "island"])
def test_rivers_run_from_the_mountains_to_the_sea(key):
    for seed in SEEDS:
        ridges, coasts = (shapely.MultiLineString(paths(start(key, seed), pen)) for pen in ("ridge", "coast"))
        assert paths(start(key, seed), "river")
        for river in paths(start(key, seed), "river"):
            assert ridges.distance(shapely.Point(river.coords[0])) < 140
            assert coasts.distance(shapely.Point(river.coords[-1])) < 1
            assert not river.intersects(ridges)


def test_an_unknown_start_is_refused():
    with pytest.raises(Refusal, match="no start called “swamp”"):
        rough_start("swamp", FIRST_SHEET, 1)
