from functools import reduce
from itertools import product
from typing import get_args

import numpy as np
import pytest
import shapely

from indelible.drawing.catalogue import FILLING
from indelible.drawing.geometry.lines import joined, pairs
from indelible.drawing.ground.alone import coats_alone
from indelible.drawing.pens.disaster import disaster_area
from indelible.drawing.pens.extents import extents
from indelible.drawing.pens.registry import PENS
from indelible.drawing.pens.scenery.outline import traced
from indelible.drawing.pens.scenery.stars import orbit_course
from indelible.drawing.pens.spec import Level
from indelible.drawing.pens.surroundings import Surroundings
from indelible.drawing.stamps import all_stamps, stamped
from indelible.drawing.style import MapStyle
from indelible.world.marks import Kind, Paper
from indelible.world.stroke import Ink, Stroke, pack
from tests.drawing.ground.crude import crude

ALL = [*PENS, "pen", "dotted"]
PLOT = [(100, 400), (350, 100), (900, 120), (1050, 450), (750, 750), (250, 700), (130, 450)]


def coats(stroke, kind="world", paper="parchment", **setting):
    return list(coats_alone(stroke, Surroundings(MapStyle(kind, paper), **setting)))


def ink(drawn):
    return joined([coat.lines for coat in drawn])


def assert_within_reach(stroke, drawn):
    at, radius, _ = ink(
        [coat._replace(lines=coat.lines._replace(radius=coat.lines.radius * (coat.form == "lines"))) for coat in drawn]
    )
    left, top, right, bottom = extents([stroke])[0]
    beyond = np.max([left - at.real, at.real - right, top - at.imag, at.imag - bottom], axis=0) + radius
    assert beyond.max(initial=0) <= 0


def rough(random):
    """Clicks, twitches, lines that double back, loops that miss or overshoot, and polygons that cross themselves."""
    yield [(500, 500)]
    yield [(500, 500), (500, 500), (500, 500)]
    yield [(0, 0), (400, 0), (0, 0)]
    for size in 8, 60, 250, 700:
        yield random.uniform(0, size, (random.integers(2, 10), 2))
        turn = np.linspace(0, random.uniform(5.2, 7.5), random.integers(5, 11)) + random.uniform(0, 7)
        loop = np.column_stack([np.cos(turn), np.sin(turn) * random.uniform(0.2, 1)]) * size / 2
        yield loop + random.normal(0, size / 25, loop.shape)


@pytest.mark.parametrize("pen", ALL)
def test_any_rough_stroke_draws_within_its_reach(pen):
    random = np.random.default_rng(ALL.index(pen))
    for turn, (kind, ruined) in enumerate(product(get_args(Kind), (False, True))):
        for points in list(rough(random))[turn % 3 :: 3]:
            width, seed = float(random.choice([3.5, 6, 11])), int(random.integers(2**32))
            stroke = Stroke(pack(points), str(random.choice(get_args(Ink))), width, pen, seed=seed)
            paper = str(random.choice(get_args(Paper)))
            drawn = coats(stroke, kind, paper, ruined=ruined)
            assert len(ink(drawn).at), (kind, ruined, points)
            assert_within_reach(stroke, drawn)
            way = shapely.LineString(random.uniform(-300, 600, (3, 2))).buffer(random.choice([4, 30, 2000]))
            assert_within_reach(stroke, coats(stroke, kind, paper, ruined=ruined, obstacles=[way]))


@pytest.mark.parametrize("pen", PENS)
def test_an_absurd_stroke_is_bounded(pen):
    random = np.random.default_rng(1)
    sheet = [(0, 0), (15_360, 0), (15_360, 15_360), (0, 15_360), (0, 0)]
    for points, width in (sheet, 0.5), (sheet, 200), (random.uniform(0, 15_360, (50_000, 2)), 6):
        stroke = Stroke(pack(points), "ink", width, pen)
        drawn = coats(stroke)
        assert 0 < len(ink(drawn).at) < 400_000
        assert_within_reach(stroke, drawn)


def covered(drawn):
    """The ground under its opaque coats."""
    areas = []
    for lines, form in ((coat.lines, coat.form) for coat in drawn if coat.opacity == 1):
        rings = [shapely.Polygon(pairs(at)) for at in np.split(lines.at, lines.firsts[1:]) if len(at) > 2]
        shapes = shapely.make_valid(rings, method="structure", keep_collapsed=False)
        areas += [reduce(shapely.symmetric_difference, shapes)] if form == "region" and len(rings) < 9 else list(shapes)
    return shapely.union_all(areas)


@pytest.mark.parametrize(
    "pen", [pen for pen, spec in PENS.items() if spec.level in (Level.AREA, Level.SCENERY) and spec.footprint]
)
def test_a_clearing_only_removes_and_only_nearby(pen):
    stroke = Stroke(pack(PLOT), "ink", 6, pen, seed=3)
    clearing = shapely.Point(420, 330).buffer(150)
    before, after = covered(coats(stroke)), covered(coats(stroke, obstacles=[clearing]))
    heart, near = clearing.buffer(-80), clearing.buffer(260)
    assert (after & heart).area < 1 < (before & heart).area
    assert ((before ^ after) - near).area < 0.002 * before.area


@pytest.mark.parametrize("pen", ["forest", "hills", "marsh", "ridge", "oldtown", "slum", "towers", "road", "rail"])
def test_what_a_growing_line_shows_stays_put(pen):
    line = np.column_stack([np.arange(0, 2400, 12), 150 * np.sin(np.arange(200) / 30)])
    short, long = (covered(coats(Stroke(pack(line[:count]), "ink", 6, pen, seed=5))) for count in (130, 200))
    behind = shapely.box(-500, -500, 900, 500)
    assert ((short ^ long) & behind).area < 0.12 * (short & behind).area


def test_a_loop_may_miss_its_start_or_overshoot_but_a_horseshoe_is_a_line():
    turns = (np.linspace(0, 2 * np.pi * share, 40) for share in (0.9, 1.2, 0.65))
    loops = [traced(Stroke(pack(300 * np.column_stack([np.cos(turn), np.sin(turn)])))).loop for turn in turns]
    assert loops == [True, True, False]


def test_a_rough_loop_becomes_a_true_ellipse():
    turn = np.linspace(0, 6, 9)
    points = np.column_stack([500 * np.cos(turn), 250 * np.sin(turn)]) + np.random.default_rng(2).normal(0, 15, (9, 2))
    at = orbit_course(Stroke(pack(points), pen="orbit"), MapStyle()).at
    x, y = at.real / 500, at.imag / 500
    conic = np.column_stack([x * x, x * y, y * y, x, y])
    assert np.allclose(conic @ np.linalg.lstsq(conic, np.ones(len(x)))[0], 1)
    assert np.ptp(at.real) == pytest.approx(1000, rel=0.1)
    assert np.ptp(at.imag) == pytest.approx(500, rel=0.15)


@pytest.mark.parametrize("end", [260, 300, 345])
def test_a_street_that_nearly_meets_another_ends_at_it(end):
    street = Stroke(pack([(0, 0), (end, 0)]), "earth", 6, "street")
    kerbs = coats(street, "city", obstacles=[shapely.box(280, -100, 320, 100)])[-1].lines
    assert kerbs.at.real.max() == pytest.approx(280, abs=1)


@pytest.mark.parametrize("pen", [*FILLING, "ridge"])
def test_three_sides_of_a_box_mean_the_area_but_a_corner_or_a_wave_is_a_band(pen):
    def covers(*corners):
        stroke = crude(pen, *corners)
        area = PENS[pen].footprint(stroke, MapStyle("world")) if pen in PENS else disaster_area(stroke)
        return area.contains(shapely.Point(300, 300))

    assert covers((0, 0), (800, 0), (800, 600), (0, 600)) == (pen != "ridge")
    assert not covers((0, 0), (800, 0), (800, 900))
    assert not covers((0, 0), (800, 0), (800, 600), (0, 600), (0, 1200), (800, 1200))


def test_kerbs_stop_at_a_crossing():
    street = Stroke(pack([(0, 0), (600, 0)]), "earth", 6, "street")
    kerbs = coats(street, "city", obstacles=[shapely.box(280, -100, 320, 100)])[-1].lines
    assert (kerbs.at.real.min(), kerbs.at.real.max()) == pytest.approx((-12, 612), abs=1)
    assert np.abs(kerbs.at.real - 300).min() == pytest.approx(20, abs=0.1)


def test_a_stamp_has_a_ruin_that_fits_where_it_stood():
    for number, stamp in enumerate(all_stamps()[::23]):
        stroke = stamped(stamp.id, 37 * number, 500, (40, 140, 600)[number % 3], turn=(0, 0, 0, 50)[number % 4])
        drawn = coats(stroke, get_args(Kind)[number % 4], ruined=True)
        assert len(drawn) > 3
        assert_within_reach(stroke, drawn)


@pytest.mark.parametrize("pen", ALL)
def test_a_ruin_does_not_show_the_ink_that_drew_it(pen):
    plum, rust = (Stroke(pack(PLOT), colour, 6, pen) for colour in ("plum", "rust"))
    assert [coat.ink for coat in coats(plum, ruined=True)] == [coat.ink for coat in coats(rust, ruined=True)]
    assert [coat.ink for coat in coats(plum)] != [coat.ink for coat in coats(rust)]


def test_a_building_in_the_middle_of_a_park_takes_the_place_of_its_pond():
    def inks(*obstacles):
        return {coat.ink for coat in coats(crude("park", *PLOT), "city", obstacles=obstacles)}

    water = MapStyle().paint("pond").colour
    assert water in inks(shapely.box(200, 380, 240, 420))
    assert water not in inks(shapely.box(560, 380, 640, 460))


@pytest.mark.parametrize("pen", ["snow", "fire", "blight"])
def test_weather_lies_over_what_is_there(pen):
    stroke = Stroke(pack(PLOT), "ink", 6, pen, seed=3)
    bare, over = coats(stroke), coats(stroke, obstacles=[shapely.Point(420, 330).buffer(150)])
    assert PENS[pen].level > Level.SCENERY
    assert [coat.lines.at.tolist() for coat in bare] == [coat.lines.at.tolist() for coat in over]
