import pytest
import shapely

from indelible.drawing.geometry.areas import line_of
from indelible.drawing.ground.coasts import Coasts
from indelible.drawing.ground.crossings import crossings_of, extended_way
from indelible.drawing.ground.ground import Ground
from indelible.drawing.ground.rivers import river_of
from indelible.world.marks import FIRST_SHEET, Mark
from tests.drawing.ground.crude import blank, crude, drawn, plus

# With the sea to its east.
COAST = crude("coast", (3000, 2160), (3000, 0))


def waters(kind="world"):
    return Coasts(FIRST_SHEET, kind, [Mark(1, "", (COAST,))]).waters


@pytest.mark.parametrize("end", [2930, 3000, 3200])
@pytest.mark.parametrize("step", [1, -1])
def test_a_river_finds_the_sea_and_widens_toward_it_whichever_way_it_was_drawn(end, step):
    river = river_of(crude("river", *[(1000, 900), (2000, 1100), (end, 1000)][::step]), waters(), ())
    assert shapely.contains_xy(waters().area, river.at[-1].real, river.at[-1].imag)
    assert river.at[0].real == pytest.approx(1000, abs=5)
    assert river.radius[-1] > 3 * river.radius[20]


@pytest.mark.parametrize("end", [930, 1090])
@pytest.mark.parametrize("step", [1, -1])
def test_a_tributary_ends_in_its_river(end, step):
    main = river_of(crude("river", (500, 1000), (3000, 1000)), waters(), ())
    tributary = river_of(crude("river", *[(1500, 300), (1700, end)][::step]), waters(), (main,))
    assert line_of(main.at).distance(shapely.Point(tributary.at[-1].real, tributary.at[-1].imag)) < 6


def test_a_stream_in_a_village_is_far_broader_than_a_river_on_a_world():
    stroke = crude("river", (1000, 900), (2000, 1100))
    assert river_of(stroke, waters("village"), ()).area.area > 2.5 * river_of(stroke, waters(), ()).area.area


@pytest.mark.parametrize(
    ("water", "bridges"), [((1000, 1060), [True]), ((1000, 1600), [False]), ((1950, 2400), [False])]
)
def test_a_way_gets_a_bridge_over_a_narrow_water_and_a_ferry_over_any_other(water, bridges):
    road = crude("road", (500, 500), (2000, 500)).points[:, :2] @ (1, 1j)
    found = crossings_of(road, [shapely.box(water[0], 0, water[1], 1000)], "world")
    assert [crossing.bridge for crossing in found] == bridges


def test_a_ruined_river_needs_no_bridge():
    scene = drawn(blank(), crude("river", (1000, 200), (1000, 1800)), crude("road", (400, 900), (1600, 900)))
    dry = plus(scene, changes=1, change="ruined")
    bridges = [[p for p in Ground(s).pieces(s.sheet) if p.depth.name == "BRIDGE"] for s in (scene, dry)]
    assert list(map(len, bridges)) == [1, 0]


def test_a_way_that_stops_just_short_of_another_or_of_the_edge_runs_on_to_it():
    main, side = crude("road", (500, 1000), (2000, 1000)), crude("road", (1200, 80), (1200, 960))
    (_, top, _), *_, (_, bottom, _) = extended_way(side, FIRST_SHEET, (main,)).points
    assert top < 0
    assert bottom == pytest.approx(1000, abs=3)
    assert extended_way(main, FIRST_SHEET, (side,)) == main


@pytest.mark.parametrize(("start", "currents"), [((2950, 300), 1), ((1000, 900), 0)])
def test_a_river_that_is_drawn_in_the_sea_still_shows(start, currents):
    scene = drawn(plus(blank(), COAST), crude("river", start, (3300, 600), (3400, 1500)))
    pieces = [piece for piece in Ground(scene).pieces(scene.sheet) if piece.key[0] == "current"]
    assert [bool(sum(len(coat.lines.at) for coat in piece.coats())) for piece in pieces] == [True] * currents
