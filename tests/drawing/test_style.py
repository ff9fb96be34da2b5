from itertools import product
from typing import get_args

import msgspec
import pytest

from indelible.bundled import resource
from indelible.drawing.style import MapStyle, Paint
from indelible.world.marks import Paper, Style
from indelible.world.palette import Palette
from indelible.world.stroke import Ink
from indelible.world.style_file import read_style, style_file

INKS = get_args(Ink)
DAY, NIGHT = MapStyle(paper="parchment"), MapStyle(paper="night")


@pytest.mark.parametrize("paper", get_args(Paper))
@pytest.mark.parametrize("style", get_args(Style))
def test_every_paper_answers_every_role(paper, style):
    for role, ink, ruined in product(style_file("painted").roles, INKS, (False, True)):
        paint = MapStyle(paper=paper, name=style).paint(role, ink, ruined=ruined)
        assert paint.colour in (*INKS, "paper") or len(bytes.fromhex(paint.colour.removeprefix("#"))) == 3, role
        # The code has a shape for each layer.
        assert len(paint.layers) == len(DAY.paint(role).layers), role


@pytest.mark.parametrize("paper", get_args(Paper))
def test_every_paper_has_every_ink_and_nothing_can_be_painted_out(paper):
    palette = Palette(paper)
    colours = {colour(ink) for ink in INKS for colour in (palette.ink, palette.tint)}
    assert len(colours - {palette.background}) == 2 * len(INKS)
    assert all(MapStyle(paper=paper, name=style).paint("backing").opacity < 1 for style in get_args(Style))


def test_an_unknown_role_is_an_error():
    with pytest.raises(KeyError, match="leef"):
        DAY.paint("leef")


@pytest.mark.parametrize(
    "role",
    [
        '{ color = "moss" }',
        '{ colour = "mos" }',
        '{ colour = "#12345" }',
        '{ colour = "moss", nite.opacity = 0 }',
        '{ colour = "moss", night.opacity = 2 }',
        '{ colour = "moss", by_ink.teal.opacity = 0 }',
    ],
)
def test_a_mistake_in_a_role_is_refused(role):
    text = resource("styles", "painted.toml").read_text(encoding="utf-8")
    assert "new" in read_style(text + 'new = { colour = "moss" }').roles
    with pytest.raises(msgspec.ValidationError):
        read_style(text + f"new = {role}")


def test_a_role_follows_the_strokes_ink_only_if_it_says_so():
    assert [DAY.paint("lawn", ink).colour for ink in ("ink", "moss", "rust")] == ["moss", "moss", "rust"]
    assert DAY.paint("pasture", "rust").colour == "moss"


def test_a_role_can_have_its_own_colour_in_one_ink():
    assert [DAY.paint("marsh_floor", ink).colour for ink in ("ink", "moss", "rust")] == ["#3f8f78", "#3f8f78", "rust"]


def test_a_ruin_is_the_same_grey_in_every_ink_but_its_weeds_stay_green():
    assert {DAY.paint("lawn", ink, ruined=True) for ink in INKS} == {Paint("ink", 0.1)}
    assert len({DAY.paint("leaf", ink, ruined=True) for ink in INKS}) == 1
    assert DAY.paint("leaf", ruined=True) != DAY.paint("leaf")
    for role in ("weed", "stone"):
        assert DAY.paint(role, ruined=True) == DAY.paint(role)


def test_a_role_takes_what_it_leaves_out_from_the_one_that_it_is_like():
    assert NIGHT.paint("house_shadow") == Paint(NIGHT.paint("shadow").colour, 0.55)
    assert DAY.paint("house_shadow") == Paint(DAY.paint("shadow").colour, 0.3)


@pytest.mark.parametrize("role", ["lit_window", "lamp", "paper_speck"])
def test_some_things_show_only_at_night(role):
    assert [paper for paper in get_args(Paper) if MapStyle(paper=paper).paint(role).shows] == ["night"]


def test_a_look_up_is_cached():
    assert DAY.paint("leaf", "rust") is MapStyle("village").paint("leaf", "rust")
