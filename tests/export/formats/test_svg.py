from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from indelible.games.core.ink import AddLayer, LayPicture
from indelible.world.marks import Picture
from indelible.world.stroke import Box
from tests.export.worlds import bar, colour_at, draw, export, like, pixels, run, valley
from tests.games.tables import Played, year_opening

pytestmark = pytest.mark.usefixtures("qapp")
LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"


def drawn(path):
    run("rsvg-convert", "-o", path.with_name("drawn.png"), path)
    return pixels(path.with_name("drawn.png"))[..., :3]


@pytest.mark.parametrize(
    "options", [{}, {"title": True, "frame": True, "legend": True, "area": Box(800, 300, 2000, 1000)}]
)
def test_another_renderer_draws_what_the_png_shows(tmp_path, options):
    table = valley().table
    png, svg = (export(table, tmp_path, out, width=1920, **options) for out in ("map.png", "map.svg"))
    assert (np.abs(drawn(svg) - pixels(png)).max(axis=2) > 70).mean() < 0.002


def test_each_layer_is_a_named_group_of_vectors_over_the_washes(tmp_path):
    played = valley().do(AddLayer('Ley "lines" <&>'))
    draw(played, "The Line", bar(500, 1800), layer=5)
    root = ElementTree.parse(export(played.table, tmp_path, "map.svg")).getroot()
    groups = {group.get(LABEL): group for group in root.iterfind("{*}g")}
    layers = ["The beginning", "Spring", 'Ley "lines" <&>']
    assert list(groups) == ["Paper", "Land and sea", "Washes", *layers, "Frame", "Names and dice"]
    assert [mark.get(LABEL) for mark in groups["The beginning"]] == ["The Mill", "Far Tower"]
    assert groups["The beginning"].find(".//{*}path") is not None
    assert root.find(".//{*}image") is None


def test_names_that_are_off_are_not_in_the_file(tmp_path):
    assert "Mill" not in export(valley().table, tmp_path, "map.svg", names=False).read_text("utf-8")


def test_a_photo_lies_where_it_did(tmp_path):
    Image.new("RGB", (40, 40), "#2040c0").save(tmp_path / "photo.jpg")
    photo = Picture((tmp_path / "photo.jpg").read_bytes(), (1000, 500, 2000, 1500))
    picture = drawn(export(Played(year_opening()).do(LayPicture(photo)).table, tmp_path, "map.svg", width=480))
    assert [like(colour_at(picture, x, 1400), "#2040c0") for x in (950, 1050, 1950, 2050)] == [False, True, True, False]
