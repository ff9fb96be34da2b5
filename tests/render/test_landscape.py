"""The landscape: its tiles meet, every influence on it is bounded, and only standing terrain has one."""

import numpy as np
import pytest
from msgspec.structs import replace

from indelible.drawing import style
from indelible.drawing.ground.ground import Ground
from indelible.drawing.landscape import survey
from indelible.drawing.landscape.cover import REACH, TILE
from indelible.render import landscape
from indelible.render.brush import brush_on
from indelible.render.painter import MapPainter
from indelible.world.stroke import Box
from indelible.world.style_file import Role, style_file
from tests.drawing.ground.crude import blank, box, crude, drawn, plus, veiled
from tests.render.drawn import painted

ISLAND = box("coast", 300, 250, 3400, 1900)
PENS = "ridge", "hills", "forest", "marsh", "desert", "river", "coast"


def bare(scene, area=None, scale=0.5):
    """The landscape with nothing on it."""
    ground, area = Ground(scene), area or scene.sheet

    def draw(painter):
        with brush_on(painter, area) as brush:
            landscape.paint_landscape(brush, ground.landscape, ground.style)

    return painted(draw, area, scale)


def thing(pen, x=1700, y=900):
    return crude(pen, (x, y), (x + 400, y + 300)) if pen == "river" else box(pen, x, y, x + 400, y + 300)


def varied():
    return drawn(blank(), ISLAND, *(thing(pen, 450 + 390 * n, 480 + 600 * (n % 2)) for n, pen in enumerate(PENS)))


def alone(tile):
    survey._recent.clear()
    return np.array(survey.surveys_of([tile])[0])


def test_a_tile_is_surveyed_exactly_alike_in_any_company():
    ground = Ground(varied()).landscape
    tiles = [ground.tile(column, row) for column, row in np.ndindex(6, 4) if (column + 2 * row) % 5]
    survey._recent.clear()
    for tile, together in zip(tiles, survey.surveys_of(tiles), strict=True):
        assert np.array_equal(together, alone(tile))


def test_neighbouring_tiles_agree_on_the_cells_that_they_share():
    tiles = Ground(varied()).landscape
    for column, row in np.ndindex(5, 3):
        here, east, south = (alone(tiles.tile(column + x, row + y)) for x, y in ((0, 0), (1, 0), (0, 1)))
        assert np.abs(here[:, :, -2:] - east[:, :, :2]).max() < 1e-4
        assert np.abs(here[:, -2:] - south[:, :2]).max() < 1e-4


@pytest.mark.parametrize("scale", [1 / 8, 1 / 4, 1])
def test_a_part_painted_alone_is_that_part_of_the_whole(scale):
    scene, part = varied(), Box(TILE, 504, 1704, 2 * TILE)
    left, top, right, bottom = (round(edge * scale) for edge in part)
    assert np.abs(bare(scene, scale=scale)[top:bottom, left:right] - bare(scene, part, scale)).max() <= 1


@pytest.mark.parametrize("pen", PENS)
@pytest.mark.parametrize("scale", [1 / 16, 1 / 2])
def test_new_terrain_changes_the_landscape_only_near_itself_and_where_it_is_repainted(pen, scale):
    before = drawn(blank(), ISLAND)
    after = drawn(before, thing(pen))
    y, x = np.abs(bare(after, scale=scale) - bare(before, scale=scale)).max(axis=2).nonzero()
    x, y = (x + 0.5) / scale, (y + 0.5) / scale
    assert len(x)
    assert max(np.abs(x - 1900).max() - 200, np.abs(y - 1050).max() - 150) < REACH + 60
    areas = MapPainter(after).changed_areas(MapPainter(before))
    assert np.any([(x >= a.left) & (x <= a.right) & (y >= a.top) & (y <= a.bottom) for a in areas], axis=0).all()


def test_a_tile_far_from_new_terrain_keeps_its_key():
    before = drawn(blank(), ISLAND)
    old, new = (Ground(scene).landscape for scene in (before, drawn(before, thing("ridge"))))
    assert old.tile(0, 0) == new.tile(0, 0)
    assert old.tile(2, 1) != new.tile(2, 1)


@pytest.mark.parametrize("pen", PENS)
def test_ghosts_and_veiled_marks_leave_it_alone(pen):
    before = drawn(blank(), ISLAND)
    after = drawn(before, thing(pen))
    for scene in veiled(after, 2), plus(after, changes=2, change="gone"):
        assert np.array_equal(bare(scene, scale=1 / 8), bare(before, scale=1 / 8))


def test_a_wood_is_greener_than_open_land_and_a_desert_less_so():
    def greenness(*strokes):
        red, green = bare(drawn(blank("village"), *strokes), Box(1800, 1000, 2000, 1100)).mean(axis=(0, 1))[:2]
        return green - red

    assert greenness(thing("forest")) - 10 > greenness() > greenness(thing("desert")) + 10


def test_the_sea_deepens_without_steps():
    scene = drawn(blank(), box("coast", 300, 250, 2000, 1900))
    opacity = bare(scene, Box(2060, 800, 2500, 1300), 1)[..., 3].mean(axis=0)
    assert opacity[-1] > opacity[0] + 60
    assert np.abs(np.diff(opacity)).max() < 2


def test_a_city_has_only_its_sea_and_the_stars_have_nothing():
    assert np.array_equal(bare(drawn(blank("city"), thing("hills"))), bare(blank("city")))
    assert Ground(blank("stars")).landscape is None


def test_another_paper_needs_no_new_survey():
    scene = varied()
    assert Ground(scene).landscape.tile(1, 1) == Ground(replace(scene, paper="night")).landscape.tile(1, 1)


def test_roles_with_no_opacity_switch_it_off(monkeypatch):
    for role in landscape._Palette._fields:
        monkeypatch.setitem(style_file("painted").roles, role, Role(colour="ink", opacity=0))
    monkeypatch.setattr(style, "look_up", style.look_up.__wrapped__)
    assert np.array_equal(bare(varied()), bare(blank()))
