"""How a district fits itself into a city."""

import numpy as np
import pytest
import shapely

from indelible.drawing.geometry.lines import pairs
from indelible.drawing.ground.ground import Ground
from indelible.drawing.stamps import stamped
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Box
from tests.render.drawn import ring, scene_of, stroke

SHEET = Box(0, 0, 3840, 2160)
PLOT = [(1000, 600), (1800, 600), (1800, 1400), (1000, 1400), (1000, 600)]
TOWN = stroke(PLOT, "oldtown", seed=4)
LAKE = stroke(ring(2320, 1000, 400), "coast")


def wall(x):
    return stroke([(x, 300), (x, 1700)], "wall")


def ground(*strokes, kind="city"):
    return Ground(scene_of(*strokes, kind=kind, sheet=SHEET))


def shapes(role, *strokes, of=TOWN, kind="city"):
    """The polygons that one of the strokes paints in a role."""
    paint = MapStyle(kind, "plain").paint(role)
    pieces = ground(*strokes, kind=kind).pieces_of([strokes.index(of) + 1], SHEET)
    coats = [coat for coat in pieces[0].coats() if (coat.ink, coat.opacity) == paint[:2]]
    rings = (at for coat in coats for at in np.split(coat.lines.at, coat.lines.firsts[1:]))
    return [shapely.Polygon(pairs(at)) for at in rings]


def east_end(polygons):
    return shapely.total_bounds(polygons)[2]


def test_a_district_fills_out_to_a_wall_close_by_and_no_further():
    assert 1900 < east_end(shapes("roof", TOWN, wall(1950))) < 1950
    assert east_end(shapes("roof", TOWN, wall(2200))) < 1810
    assert east_end(shapes("roof", TOWN, wall(1950), kind="world")) < 1810


def test_a_sliver_across_a_wall_claims_nothing_there():
    assert east_end(shapes("roof", TOWN, wall(1750), wall(1950))) < 1810


def test_two_districts_do_not_build_on_the_same_gap():
    south = stroke([(x, y + 830) for x, y in PLOT], "oldtown", seed=5)
    both = ground(TOWN, south, stroke([(1950, 300), (1950, 2100)], "wall"))
    assert both.area_of(1).bounds[2] > 1900 < both.area_of(2).bounds[2]
    assert (both.area_of(1) & both.area_of(2)).area < 50


def test_new_ink_moves_no_house_away_from_it():
    def western(*strokes):
        return {house.wkb for house in shapes("roof", *strokes) if house.bounds[2] < 1400}

    assert western(TOWN) == western(TOWN, wall(1950), stamped("castle", 1650, 1000, 120)) != set()


def test_farms_lie_only_along_open_edges():
    assert east_end(shapes("garden_corn", TOWN)) > 1830
    farms = shapes("garden_corn", TOWN, wall(1850))
    assert farms and east_end(farms) < 1850


def test_houses_thin_toward_an_open_edge():
    def built(*strokes):
        edge = shapely.box(1750, 700, 1800, 1300)
        return sum((house & edge).area for house in shapes("house_shadow", *strokes))

    assert built(TOWN) < 0.75 * built(TOWN, wall(1850))


def test_a_landmark_stands_on_a_square_with_a_street_to_the_road():
    strokes = TOWN, stamped("castle", 1400, 900, 120), stroke([(700, 1200), (2100, 1200)], "street")
    houses = shapely.MultiPolygon(shapes("roof", *strokes))
    paved = shapely.union_all(shapes("square", *strokes))
    assert paved.contains(shapely.Point(1400, 900).buffer(60)) and paved.distance(shapely.Point(1400, 1100)) < 10
    assert houses.distance(shapely.Point(1400, 900)) > 60


def test_a_gate_has_a_square():
    strokes = TOWN, wall(1850), stroke([(1500, 1000), (2300, 1000)], "street")
    assert shapely.union_all(shapes("square", *strokes)).contains(shapely.Point(1810, 1030))


def test_a_shore_gets_a_quay_and_jetties_but_a_later_flood_does_not():
    assert shapes("wharf", LAKE, TOWN) and shapes("jetty", LAKE, TOWN)
    assert not shapes("wharf", TOWN, stroke(ring(2100, 1000, 400), "flood"))


@pytest.mark.parametrize("seed", range(12))
def test_a_careless_city_keeps_each_district_within_its_box(seed):
    random = np.random.default_rng(seed)
    pens = "coast", "river", "wall", "wall", "street", "avenue", "oldtown", "slum", "towers", "park", "ruin", "flood"
    strokes = [stamped("castle", *random.uniform(600, 1600, 2), random.uniform(40, 500)) for _ in range(4)]
    for pen in random.permutation(pens).tolist():
        points = random.uniform(500, 1400, 2) + random.uniform(-450, 450, (random.integers(1, 7), 2))
        points = np.vstack([points, points[: random.integers(2)]])
        strokes.append(stroke(points, pen, width=float(random.choice([3.5, 6, 11])), seed=seed))
    city = ground(*strokes)
    districts = [number for number, one in enumerate(strokes, 1) if one.pen in ("oldtown", "slum", "towers")]
    for piece in city.pieces_of(districts, SHEET):
        left, top, right, bottom = piece.box
        for at in (coat.lines.at for coat in piece.coats()):
            assert ((left <= at.real) & (at.real <= right) & (top <= at.imag) & (at.imag <= bottom)).all()


def town_piece(*others):
    return ground(TOWN, *others).pieces_of([1], SHEET)[0]


@pytest.mark.parametrize("pen", ["wall", "canal", "slum"])
def test_a_district_is_drawn_again_only_for_what_is_near_its_ground(pen):
    near, far = (stroke([(x, 300), (x, 1700)], pen) for x in (1950, 2150))
    assert town_piece(far).key == town_piece().key != town_piece(near).key


@pytest.mark.parametrize("others", [(), (wall(1950),), (LAKE,)])
def test_all_of_a_district_lies_in_its_box(others):
    piece = town_piece(*others)
    at = np.concatenate([coat.lines.at for coat in piece.coats()])
    assert shapely.contains_xy(shapely.box(*piece.box), at.real, at.imag).all()
