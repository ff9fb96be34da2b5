import numpy as np
import shapely
from hypothesis import given
from hypothesis import strategies as st

from indelible.drawing.geometry.lines import pairs
from indelible.drawing.labels.trace import interiors, traces_of
from indelible.world.stroke import Stroke, pack

corners = st.lists(st.tuples(st.integers(-500, 4000), st.integers(-500, 2500)), min_size=3, max_size=8)


@given(st.lists(corners, min_size=1, max_size=4))
def test_loops_enclose_what_shapely_says_even_if_they_cross_themselves(loops):
    lattices, inside, _ = interiors([Stroke(pack([*loop, loop[0]]), pen="forest") for loop in loops], 1)
    for loop, lattice, found in zip(loops, lattices, inside, strict=True):
        polygon = shapely.Polygon([*loop, loop[0]])
        wrong = lattice[found != shapely.contains_xy(polygon, lattice.real, lattice.imag)]
        assert shapely.dwithin(polygon.exterior, shapely.points(pairs(wrong)), 1e-6).all()


def test_a_wash_does_not_enclose_its_hole():
    rings = [(0, 0), (900, 0), (900, 900), (0, 900), (300, 300), (600, 300), (600, 600), (300, 600)]
    [lattice], [inside], _ = interiors([Stroke(pack(rings), pen="wash", rings=(4, 4))], 1)
    assert (inside == (np.abs(pairs(lattice - (450 + 450j))).max(axis=1) > 150)).all()


@given(corners, corners)
def test_a_pen_is_traced_alike_with_or_without_another(road, river):
    by_pen = {"road": [Stroke(pack(road), pen="road")], "river": [Stroke(pack(river), pen="river")]}
    for together, (pen, strokes) in zip(traces_of(by_pen), by_pen.items(), strict=True):
        [alone] = traces_of({pen: strokes})
        assert np.array_equal(together.points, alone.points)
        line = shapely.LineString(strokes[0].points[:, :2])
        assert shapely.dwithin(line, shapely.points(pairs(alone.points)), alone.slack.real).all()
