import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from indelible.export.png import write_png
from indelible.refusal import Refusal
from indelible.render.still import map_image
from indelible.world.stroke import Box
from tests.render.drawn import array, pixels, ring, scene_of, stroke

pytestmark = pytest.mark.usefixtures("qapp")
ISLAND = scene_of(stroke(ring(400, 300, 100), "coast"), paper="parchment")


def test_the_png_is_the_map_on_screen(tmp_path):
    write_png(ISLAND, tmp_path / "map.png", 400)
    assert np.array_equal(Image.open(tmp_path / "map.png"), pixels(ISLAND, scale=0.5)[..., :3])


def test_names_can_be_left_off(tmp_path):
    named = replace(ISLAND, marks=(replace(ISLAND.marks[0], name="Lamp Island"),))
    for names in True, False:
        write_png(named, tmp_path / "map.png", 800, names=names)
        assert np.array_equal(Image.open(tmp_path / "map.png"), pixels(ISLAND)[..., :3]) != names


def test_a_stray_dot_far_away_does_not_change_the_size(tmp_path):
    write_png(scene_of(stroke([(400, 300)]), stroke([(49_000, -49_000)])), tmp_path / "map.png", 800)
    read = Image.open(tmp_path / "map.png")
    assert read.size == (800, 600)
    assert max(read.getpixel((400, 300))) < 60


def test_without_paper_the_map_is_transparent():
    seen = array(map_image(ISLAND, 400, paper=False))[..., 3]
    assert (seen[0, 0], seen.max()) == (0, 255)


@pytest.mark.parametrize(("scene", "width"), [(ISLAND, 0), (ISLAND, 16_385), (scene_of(sheet=Box(0, 0, 9, 99)), 9_000)])
def test_too_large_a_size_is_refused_and_nothing_is_written(tmp_path, scene, width):
    with pytest.raises(Refusal, match="16,384"):
        write_png(scene, tmp_path / "map.png", width)
    assert not list(tmp_path.iterdir())
