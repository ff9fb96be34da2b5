import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indelible.drawing.pens.colouring import backings, colouring
from indelible.drawing.pens.doodles import doodles_in
from indelible.drawing.stamps import stamped
from indelible.drawing.style import MapStyle
from indelible.drawing.washes import wash_inside, wash_loop
from indelible.render.ink import paint_strokes, stroke_extent
from indelible.render.painter import MapPainter
from indelible.world.marks import Mark
from tests.render.doodles import DOODLES, doodle
from tests.render.drawn import SHEET, painted, pixels, ring, scene_of, stroke

pytestmark = pytest.mark.usefixtures("qapp")

HOUSE = doodle("house", 400, 300, 300, seed=1)
# Rows and columns.
WALL, ROOF = (360, 330), (230, 380)


def map_of(*drawings, later=()):
    marks = [Mark(n, "", tuple(strokes)) for n, strokes in enumerate(drawings, 1)]
    return scene_of(marks=(*marks, *later), scatter=False)


def colour(scene, at):
    return tuple(pixels(scene)[at][:3])


def test_lines_that_do_not_quite_meet_are_tinted_part_by_part():
    assert len({colour(map_of(HOUSE), WALL), colour(map_of(HOUSE), ROOF), colour(map_of(), WALL)}) == 3


def test_lines_of_different_marks_enclose_nothing():
    assert colour(map_of(*([line] for line in HOUSE)), WALL) == colour(map_of(), WALL)


@pytest.mark.parametrize("name", DOODLES)
@pytest.mark.parametrize("size", [70, 180, 340])
def test_every_drawing_with_an_inside_has_a_body_however_the_hand_shook(name, size):
    for seed in range(8):
        assert bool(backings(doodle(name, 400, 300, size, seed=seed))) == (name != "waves")


def test_a_stick_figure_has_a_head_and_no_skirt():
    [rings] = backings(doodle("figure", 0, 0, 200))
    assert rings.at.imag.max() < -15


def test_a_coloured_line_gives_its_own_tint():
    red, green, blue = colour(map_of(doodle("house", 400, 300, 300, "moss")), WALL)
    assert green > red > blue


def test_a_later_stroke_keeps_the_colours():
    smoke = stroke([(470, 190), (480, 150), (470, 120)], seed=99)
    assert colour(map_of((*HOUSE, smoke)), WALL) == colour(map_of(HOUSE), WALL)


def test_the_shade_is_on_the_side_away_from_the_light():
    dark = pixels(map_of([stroke(ring(400, 300, 120))]))[270:330, :, :3].sum(axis=2) < 450
    assert dark[:, 475:510].mean() > 0.1 and not dark[:, 290:440].any()


def test_a_wash_replaces_the_tint_of_the_part_that_it_fills():
    wash = wash_inside(*WALL[::-1], HOUSE, SHEET, "sea", "world")
    blue_house = map_of(doodle("house", 400, 300, 300, "sea"))
    for washed in map_of((*HOUSE, wash)), map_of(HOUSE, [wash]):
        assert colour(washed, WALL) == pytest.approx(colour(blue_house, WALL), abs=5)
        assert colour(washed, ROOF) == colour(map_of(HOUSE), ROOF)


def test_a_broad_wash_lies_behind_a_doodle():
    meadow = wash_loop(ring(400, 300, 500), "moss")
    assert colour(map_of(HOUSE, [meadow]), WALL) == pytest.approx(colour(map_of(HOUSE), WALL), abs=5)


def test_a_large_outline_and_a_texture_are_no_doodles():
    assert not doodles_in([stroke(ring(400, 300, 200))])
    assert not doodles_in([stroke(ring(60 * n, 300, 10)) for n in range(20)])
    assert not doodles_in([stroke(ring(30 * n, 300, 12)) for n in range(15)])


def test_a_ruin_loses_its_tints_and_a_ghost_hides_nothing():
    def changed(change):
        return map_of(HOUSE, later=[Mark(2, "", (), changes=1, change=change)])

    assert colour(changed("ruined"), WALL) == colour(map_of(), WALL)
    ghost, standing = (pixels(scene, paper=False)[WALL][3] for scene in (changed("gone"), map_of(HOUSE)))
    assert 0 < ghost < 50 and standing > 230


def test_a_wet_doodle_looks_as_it_will_when_dry_even_round_a_stamp():
    keep, loop = [stamped("castle", 400, 300, 120)], (stroke(ring(400, 300, 150)),)

    def wet(painter):
        map_painter = MapPainter(map_of(keep))
        map_painter.paint(painter, SHEET)
        map_painter.paint_wet_colouring(painter, SHEET, loop)

    unlike = np.abs(painted(wet) - pixels(map_of(keep, loop)))[200:400, 300:500]
    assert unlike.max() < 20 and unlike.mean() < 0.5


def test_a_carried_doodle_looks_as_it_will_when_dry():
    scene = map_of(HOUSE)
    dry = painted(lambda painter: MapPainter(scene).paint_ink(painter, SHEET, scene.marks))
    assert np.array_equal(painted(lambda painter: paint_strokes(painter, HOUSE, MapStyle(paper="plain"))), dry)


_POINT = st.tuples(st.integers(0, 8), st.integers(0, 8))


@given(st.lists(st.lists(_POINT, min_size=1, max_size=7), min_size=1, max_size=6), st.floats(0.1, 40))
def test_the_colour_of_any_scribble_stays_within_its_extent(lines, scale):
    strokes = [stroke(np.array(points) * scale) for points in lines]
    left, top, right, bottom = stroke_extent(strokes)
    for coat in colouring(strokes, [wash_loop(ring(100, 100, 80), "sea")], MapStyle()):
        x, y = coat.lines.at.real, coat.lines.at.imag
        assert ((left <= x) & (x <= right) & (top <= y) & (y <= bottom)).all()
