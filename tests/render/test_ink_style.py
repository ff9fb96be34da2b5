"""The ink style is one colour on paper, and its tints are strokes."""

import json
from random import Random
from typing import get_args

import numpy as np
import pytest
import shapely
from msgspec.structs import replace
from PIL import Image

from indelible.cli import main
from indelible.drawing.geometry.areas import rings_of
from indelible.drawing.geometry.hatching import hatched
from indelible.drawing.geometry.lines import joined
from indelible.drawing.style import MapStyle
from indelible.games import engine
from indelible.games.core.opening import TableSet
from indelible.games.core.sheet import ChooseStyle
from indelible.games.three_ages.dealing import usual_deal
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.sample.play import sample_events
from indelible.world.marks import Paper
from indelible.world.season import Season, SeasonName
from indelible.world.style_file import style_file
from tests.render import gallery
from tests.render.drawn import pixels, ring, stroke
from tests.render.drawn import scene_of as small_scene

HATCHES = style_file("ink").hatches


def off_the_line(picture, palette):
    """How far each pixel's colour is from any mix of the paper and the ink."""
    paper, ink = (np.array([*bytes.fromhex(colour[1:])]) for colour in (palette.background, palette.ink("ink")))
    way = (ink - paper) / np.linalg.norm(ink - paper)
    offsets = picture[..., :3] - paper
    return np.linalg.norm(offsets - (offsets @ way)[..., None] * way, axis=-1)


def test_it_answers_the_same_roles_as_the_painted_style():
    assert set(style_file("ink").roles) == set(style_file("painted").roles)


def test_everything_that_can_be_drawn_is_in_one_colour(qapp):
    for painted in gallery.scenes():
        if not painted.picture:
            scene = replace(painted, style="ink")
            assert off_the_line(pixels(scene, scene.sheet, 400 / scene.sheet.width), scene.palette).max() < 12


@pytest.mark.parametrize("paper", get_args(Paper))
def test_a_wash_is_strokes_on_light_paper_and_no_grey(qapp, paper):
    scene = small_scene(stroke(ring(400, 300, 200), "wash", ink="sea"), style="ink", paper=paper, scatter=False)
    inside = pixels(scene, scale=3)[600:1200, 900:1500, 1]
    assert (inside > 235).mean() > 0.8 and (inside < 60).mean() > 0.01


def test_each_ink_has_its_own_hatching_for_a_realm():
    inks = "rust", "sea", "moss", "earth", "plum", "gold"
    assert len({MapStyle(name="ink").paint("realm_edge", ink).hatch for ink in inks}) == len(inks)


def test_a_wood_is_different_in_each_season(qapp):
    wood = small_scene(stroke(ring(400, 300, 220), "forest", ink="moss"), style="ink", kind="village")
    assert len({pixels(replace(wood, season=Season(name))).tobytes() for name in get_args(SeasonName)}) == 4


@pytest.mark.parametrize("name", HATCHES)
def test_hatching_keeps_to_its_area_and_out_of_its_holes(name):
    hatch, area = HATCHES[name], shapely.Point(0, 0).buffer(300) - shapely.Point(40, 20).buffer(120)
    at = hatched(rings_of(area), hatch, together=True).at
    assert len(at) > 100 and shapely.contains_xy(area.buffer(hatch.weight + hatch.gap * 0.51), at.real, at.imag).all()


def test_dots_stay_where_they_were_as_an_area_grows():
    small, large = (
        hatched(rings_of(shapely.box(0, 0, side, 200)), HATCHES["dots"], together=True) for side in (200, 400)
    )
    assert {at for at in small.at.tolist() if at.real < 190} <= set(large.at.tolist())


def test_graded_dots_build_up_where_layers_overlap_and_thin_out_in_a_weaker_paint():
    paint, square = MapStyle(name="ink").paint("nebula"), rings_of(shapely.box(0, 0, 900, 900))

    def dots(areas, paint):
        return len(set(hatched(areas, paint.hatch, together=False).at.tolist()))

    assert dots(joined([square, square]), paint) == pytest.approx(2 * dots(square, paint), rel=0.1)
    assert dots(square, paint.scaled(0.5)) == pytest.approx(dots(square, paint) / 2, rel=0.15)


def test_the_style_is_stored_and_goes_on_to_the_next_game():
    table = engine.fold([*sample_events("three-ages", players=2), ChooseStyle("ink")])
    assert (scene_of(table).style, scene_of(table, Viewpoint(style="painted")).style) == ("ink", "painted")
    sequel = engine.begin(TableSet("Next", ("A", "B")), usual_deal(2, Random(1)), table)
    assert scene_of(engine.fold(sequel)).style == "ink"


def test_an_export_can_take_the_other_style(tmp_path):
    game, picture, record = (str(tmp_path / name) for name in ("game.indelible", "map.png", "record.json"))
    assert main(["sample", game, "--game", "three-ages", "--turns", "5"]) == 0
    assert main(["export", game, record]) == 0
    assert json.loads((tmp_path / "record.json").read_text(encoding="utf-8"))["map"]["style"] == "painted"
    for style, is_one_colour in ("ink", True), ("painted", False):
        assert (
            main(["export", game, picture, "--width", "900", "--style", style, "--title", "--frame", "--legend"]) == 0
        )
        with Image.open(picture) as image:
            worst = off_the_line(np.array(image.convert("RGB"), int), MapStyle(name="ink").palette).max()
        assert (worst < 12) == is_one_colour
