"""How the ground is painted, and that it bears any hand."""

import random
from typing import get_args

import numpy as np
import pytest
import shapely
from msgspec.structs import replace

from indelible.drawing.grid import Grid
from indelible.drawing.ground.crowding import sketch_coats
from indelible.drawing.ground.ground import Ground
from indelible.drawing.ground.piece import Depth
from indelible.drawing.pens.colouring import backings
from indelible.drawing.stamps import stamped
from indelible.drawing.style import MapStyle
from indelible.render import fills
from indelible.render.hit_test import mark_at
from indelible.render.painter import MapPainter
from indelible.world.marks import Kind, Paper
from indelible.world.stroke import Box, Stroke, pack
from tests.drawing.ground.crude import TERRAIN, any_turn, blank, box, crude, drawn, plus, veiled
from tests.render.drawn import painted, pixels

SCALE = 1 / 8
ISLAND = box("coast", 600, 400, 2400, 1700)
ROAD = crude("road", (700, 1000), (2300, 1000))


def whole(scene):
    return pixels(scene, scene.sheet, SCALE)


def close_up(scene, x, y, reach=20, **more):
    return pixels(scene, Box(x, y, x, y).grown(reach), **more)


def rough_scene(seed, turns):
    chance = random.Random(seed)
    scene = blank(get_args(Kind)[seed % 4], paper=get_args(Paper)[seed % 3])
    for _ in range(turns):
        yield (scene := any_turn(chance, scene))


@pytest.mark.parametrize("seed", range(8))
def test_repainting_only_what_changed_gives_the_picture_of_a_fresh_start(seed, monkeypatch):
    before, picture = None, None
    for turn, scene in enumerate(rough_scene(seed, 14)):
        painter, now = MapPainter(scene, before), whole(scene)
        if before:
            stale = np.abs(now - picture).max(axis=2) > 2
            for left, top, right, bottom in (np.array(painter.changed_areas(before)).reshape(-1, 4) * SCALE).tolist():
                stale[
                    max(int(top) - 1, 0) : max(int(bottom) + 2, 0), max(int(left) - 1, 0) : max(int(right) + 2, 0)
                ] = False
            assert not stale.any(), turn
        before, picture = painter, now
    # Nothing that was remembered along the way differs from what is worked out afresh.
    monkeypatch.setattr(fills, "_cache", fills._FillCache())
    assert np.abs(whole(replace(scene)) - picture).max() <= 2


@pytest.mark.parametrize("seed", range(8, 16))
def test_any_hand_gives_valid_areas_and_pieces_that_keep_to_their_boxes(seed):
    *_, scene = rough_scene(seed, 22)
    ground = Ground(scene)
    assert all(area.is_valid for area in [ground.water, *map(ground.area_of, range(1, 23))] if area)
    for piece in ground.pieces(scene.sheet):
        for coat in piece.coats():
            at = coat.lines.at
            assert np.isfinite(at).all()
            on_sheet = at[(at.real > 0) & (at.real < 3840) & (at.imag > 0) & (at.imag < 2160)]
            left, top, right, bottom = piece.box.grown(1)
            assert ((on_sheet.real >= left) & (on_sheet.real <= right)).all(), piece.depth
            assert ((on_sheet.imag >= top) & (on_sheet.imag <= bottom)).all(), piece.depth


@pytest.mark.parametrize("kind", get_args(Kind))
def test_a_new_drawing_changes_nothing_far_from_it(kind):
    before = drawn(
        blank(kind), ISLAND, box("forest", 800, 600, 2200, 1500), ROAD, box("oldtown", 2600, 300, 3600, 1500)
    )
    after = drawn(before, stamped("castle", 1200, 1280), stamped("castle", 3100, 800))
    changed = np.abs(whole(after) - whole(before)).max(axis=2) > 2
    for x, y in (150, 160), (387, 100):
        assert changed[y, x]
        changed[y - 30 : y + 30, x - 30 : x + 30] = False
    assert not changed.any()


def test_a_hut_on_a_road_is_a_clean_hut():
    hut = crude("pen", (1450, 950), (1550, 950), (1550, 1050), (1450, 1050), (1450, 960))
    bare, road = blank(scatter=False), drawn(blank(scatter=False), ROAD)
    assert np.abs(close_up(road, 1500, 1000) - close_up(bare, 1500, 1000)).max() > 80
    for thing in hut, stamped("castle", 1500, 975, 300):
        assert np.abs(close_up(drawn(road, thing), 1500, 1000) - close_up(drawn(bare, thing), 1500, 1000)).max() < 20


def test_no_outline_can_paint_ink_out():
    line = drawn(blank(scatter=False), crude("pen", (1000, 1000), (2000, 1000)), ROAD)
    covered = drawn(line, *[box("pen", 1400, 900, 1600, 1100)] * 3, box("pen", 900, 500, 2400, 1500))
    assert close_up(covered, 1500, 1000)[..., :3].min() < 60
    assert np.array_equal(close_up(covered, 2200, 1000), close_up(line, 2200, 1000))


def test_a_ghost_is_pale_unless_all_ink_is_asked_for():
    scene = drawn(blank(paper="plain", scatter=False), crude("pen", (1000, 1000), (2000, 1000)))
    gone = plus(scene, changes=1, change="gone")
    assert 150 < close_up(gone, 1500, 1000)[..., :3].min() < 225
    assert np.array_equal(close_up(replace(gone, full_ink=True), 1500, 1000), close_up(scene, 1500, 1000))


def test_a_move_leaves_a_trail():
    scene = drawn(blank(scatter=False), stamped("wolf", 1000, 1000))
    moved, became = (plus(scene, stamped("wolf", 2000, 1000), changes=1, change=how) for how in ("moves", "becomes"))
    assert np.abs(close_up(moved, 1500, 950, 80) - close_up(became, 1500, 950, 80)).max() > 40


def test_veiled_terrain_leaves_only_its_fog():
    secrets = drawn(blank(), ISLAND), drawn(blank(), replace(ISLAND, pen="forest"))
    assert np.array_equal(*(whole(veiled(scene, 1)) for scene in secrets))


def test_scatter_can_be_switched_off_and_gives_way_to_ink():
    def scattered(scene):
        return int((np.abs(whole(scene) - whole(replace(scene, scatter=False))).max(axis=2) > 2)[100:130].sum())

    assert scattered(blank()) > 20
    assert scattered(drawn(blank(), *(crude("pen", (0, y), (3840, y)) for y in range(740, 1120, 50)))) == 0


def test_a_dimmed_layer_dims_its_sea():
    scene = drawn(blank(), ISLAND)
    red = [close_up(each, 3300, 1000)[0, 0, 0] for each in (scene, replace(scene, dimmed={0: 0.3}), blank())]
    assert red[0] + 30 < red[1] < red[2]


def test_without_paper_the_land_is_clear_and_the_sea_is_not():
    scene = drawn(blank(scatter=False), ISLAND)
    assert close_up(scene, 1500, 1000, paper=False)[..., 3].max() == 0
    assert close_up(scene, 3300, 1000, paper=False)[..., 3].min() > 200


def test_the_ground_and_the_marks_painted_apart_make_the_whole_map():
    scene = drawn(blank(), ISLAND, crude("river", (1500, 500), (1500, 1700)), ROAD, stamped("castle", 1000, 1000))
    painter = MapPainter(scene)

    def apart(on):
        painter.paint_paper(on, scene.sheet)
        painter.paint_ground(on, scene.sheet)
        for mark in scene.marks:
            painter.paint_washes(on, scene.sheet, [mark])
            painter.paint_ink(on, scene.sheet, [mark])
        painter.paint_frame(on, scene.sheet)

    assert np.array_equal(painted(apart, scene.sheet, SCALE), whole(scene))


def test_a_new_lake_leaves_the_sea_and_the_far_side_of_the_island_alone():
    before = drawn(blank(), ISLAND)
    areas = MapPainter(drawn(before, box("coast", 900, 700, 1300, 1100))).changed_areas(MapPainter(before))
    assert areas
    assert max(area.right for area in areas) < 1600


def test_pointing_finds_ink_then_ghosts_then_areas_and_never_the_open_sea():
    border, lake = crude("border", (1300, 400), (1300, 1700)), box("coast", 1700, 1200, 2100, 1500)
    scene = drawn(blank(), ISLAND, border, lake, stamped("wolf", 900, 700), stamped("wolf", 900, 1400))
    scene = plus(scene, stamped("castle", 900, 700), changes=4, change="becomes")
    scene = plus(plus(scene, changes=5, change="gone"), spot=(3000, 300))
    places = (900, 700), (900, 1400), (1000, 1050), (1900, 1350), (3010, 310), (3300, 1500), (1900, 700)
    painter = MapPainter(scene)
    found = [mark_at(painter.index, painter.ground, x, y, 12) for x, y in places]
    assert [mark and mark.id for mark in found] == [6, 5, 2, 3, 8, None, None]
    assert painter.index.extent(scene.marks[6]) == painter.index.extent(scene.marks[4])


@pytest.mark.parametrize("pen", ["forest", "oldtown"])
def test_a_drawing_gets_a_clearing_whether_it_came_first_or_last(pen):
    area, zigzag = box(pen, 800, 600, 2200, 1500), crude("pen", (1400, 950), (1600, 950), (1400, 1150), (1600, 1150))

    def outlines(*strokes):
        """How many dark pixels lie between the arms of the Z, which is too open to have paper behind it."""
        return (close_up(drawn(blank(paper="plain"), *strokes), 1570, 1060, 25)[..., :3].max(axis=2) < 110).sum()

    assert outlines(area) > 50
    assert outlines(area, zigzag) == outlines(zigzag, area) == 0


def test_only_terrain_that_lies_deep_under_later_terrain_is_sketched():
    pile = [crude("ridge", (1000, 1000 + n / 10), (1300, 1050)) for n in range(210)]
    scene = drawn(plus(drawn(blank(), pile[0], crude("ridge", (3000, 500), (3300, 600))), *pile), pile[0])
    depths = [{piece.depth for piece in Ground(scene).pieces_of([mark], scene.sheet)} for mark in (1, 2, 4)]
    assert depths == [{Depth.SKETCH}, {Depth.SCENERY}, {Depth.SCENERY}]


def test_a_buried_lake_still_holds_water_and_a_buried_realm_its_land():
    under = (box(pen, x, 980, x + 200, 1180) for pen, x in (("forest", 980), ("coast", 980), ("border", 1220)))
    pile = [crude("road", (900, 960 + n), (1500, 960 + n)) for n in range(240)]
    ground = Ground(plus(drawn(blank("village"), *under), *pile))
    assert [piece.depth for piece in ground.pieces_of([1], ground.scene.sheet)] == [Depth.SKETCH]
    assert shapely.contains_xy(ground.water, 1080, 1080)
    assert shapely.contains_xy(ground.area_of(3), 1320, 1080)


@pytest.mark.parametrize("pen", ["coast", "forest", "ridge", "border"])
def test_a_late_stroke_is_painted_as_an_early_one_is(pen):
    pens = ("coast", "border", "road", "fence")
    crowd = [
        box(pens[n % 4], x := 60 + n % 40 * 90, y := 40 + n // 40 * 90, x + 60, y + 60, seed=n) for n in range(440)
    ]
    late, empty = box(pen, 1500, 1500, 2100, 1900), blank("village", scatter=False)
    early, crowded = (close_up(drawn(scene, late), 1800, 1700, 330) for scene in (empty, plus(empty, *crowd)))
    if pen != "border":
        assert np.abs(crowded - early).max() <= 2
    assert np.abs(crowded - close_up(empty, 1800, 1700, 330)).mean() > 2


def test_every_pen_shows_in_a_sketch():
    for pen in TERRAIN:
        assert any(len(coat.lines.at) for coat in sketch_coats([box(pen, 100, 100, 300, 300)], MapStyle())), pen


@pytest.mark.parametrize("pen", ["wash", "coast", "river", "border"])
def test_an_absurd_tangle_is_only_sketched(pen):
    tangle = Stroke(pack(np.random.default_rng(1).uniform(0, 3000, (20_000, 2))), pen=pen)
    scene = drawn(blank(), ISLAND, tangle)
    [piece] = Ground(scene).pieces_of([2], scene.sheet)
    assert piece.depth == Depth.SKETCH
    # Its line comes outlined, with about four points to each that is left of the hand's 20,000.
    assert max(len(coat.lines.at) for coat in piece.coats()) < 4 * 500


@pytest.mark.parametrize(
    ("corners", "backed"),
    [
        ([(0, 60), (60, 0), (120, 60)], True),
        ([(0, 0), (0, 80), (90, 80), (90, 0)], True),
        ([(0, 0), (200, 10), (200, 25), (0, 20), (0, 4)], True),
        ([(30 * n, 35 * (n % 2)) for n in range(7)], False),
    ],
    ids=["roof", "walls", "plank", "waves"],
)
def test_an_outline_has_paper_behind_it_and_a_zigzag_has_none(corners, backed):
    assert bool(backings([Stroke(pack(corners))])) == backed


def test_a_star_charts_grid_has_the_squares_of_the_indexes():
    scene = blank("stars", paper="plain")
    columns, rows = Grid.over(scene.sheet)
    for (_, x, _), (_, y, _) in zip(columns[1::2], rows[1:], strict=False):
        crossing = close_up(scene, x, y).sum(axis=2)
        assert crossing[20, 12] < crossing[12, 12] - 30 > crossing[12, 20]


@pytest.mark.parametrize(("kind", "pen", "paled"), [("world", "forest", True), ("stars", "nebula", False)])
def test_trees_are_paled_behind_a_ghost_but_a_nebula_is_not(kind, pen, paled):
    scene = plus(drawn(blank(kind), stamped("tower", 1000, 1000)), change="gone", changes=1)
    scene = drawn(scene, box(pen, 600, 600, 1400, 1400))
    assert (Depth.TRAIL in {piece.depth for piece in Ground(scene).pieces_of([1], scene.sheet)}) == paled
