import numpy as np
import pytest
from PIL import Image

from indelible.world.marks import Picture
from indelible.world.stroke import Box
from tests.render.drawn import SHEET, pixels, scene_of
from tests.render.pictures import claiming, png

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize(
    "data",
    [b"", b"nonsense", b"\xff\xd8\xff\xe0 nonsense", claiming(8)[:45], claiming(30_000)],
    ids=["empty", "text", "bad jpeg", "cut short", "vast"],
)
def test_a_bad_stored_picture_is_skipped_quietly(data):
    # A map with a picture has no scatter.
    assert np.array_equal(pixels(scene_of(picture=Picture(data, SHEET))), pixels(scene_of(scatter=False)))


def test_a_large_export_gets_every_stored_pixel():
    stripes = Image.fromarray(np.tile(np.array([0, 255], np.uint8), (3_000, 2_400)))
    scene = scene_of(picture=Picture(png(stripes), SHEET._replace(bottom=500)))
    row = pixels(scene, Box(0, 100, 800, 101), scale=6)[2, 1000:1100, 0]
    assert np.abs(np.diff(row)).min() > 250
