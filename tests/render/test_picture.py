import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from indelible.refusal import Refusal
from indelible.render.picture import read_picture
from indelible.world.marks import MAX_PICTURE_SIDE, Picture
from indelible.world.stroke import Box
from tests.render.drawn import SHEET, pixels, scene_of

pytestmark = pytest.mark.usefixtures("qapp")
ORIENTATION, MAKER = 0x0112, 0x010F


def png(image):
    file = io.BytesIO()
    image.save(file, "png", compress_level=1)
    return file.getvalue()


def claiming(side):
    """A small PNG whose header says that it is not."""
    data = png(Image.new("RGB", (8, 8)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def test_a_phone_photo_is_upright_fitted_and_stripped_of_its_tags(tmp_path):
    photo = Image.new("RGB", (200, 100), "blue")
    photo.paste("red", (0, 0, 100, 100))
    tags = Image.Exif()
    tags[ORIENTATION], tags[MAKER] = 6, "Some phone"
    photo.save(tmp_path / "photo.jpg", exif=tags)
    picture = read_picture(tmp_path / "photo.jpg", SHEET)
    seen = pixels(scene_of(picture=picture))
    assert picture.box == (250, 0, 550, 600)
    assert (seen[100, 400, :3].argmax(), seen[500, 400, :3].argmax()) == (0, 2)
    assert b"Some phone" not in picture.data


def test_a_hundred_megapixels_are_scaled_down(tmp_path):
    Image.new("RGB", (12_500, 8_000), "green").save(tmp_path / "huge.jpg")
    assert Image.open(io.BytesIO(read_picture(tmp_path / "huge.jpg", SHEET).data)).size == (MAX_PICTURE_SIDE, 3_840)


def test_a_transparent_scan_lets_the_paper_through_whatever_its_name(tmp_path):
    scan = Image.new("RGBA", (80, 60))
    scan.paste("black", (0, 0, 40, 60))
    (tmp_path / "מפה #1.jpg").write_bytes(png(scan))
    seen = pixels(scene_of(picture=read_picture(tmp_path / "מפה #1.jpg", SHEET)))
    assert (seen[300, 100, 0], seen[300, 700, 0]) == (0, pixels(scene_of())[300, 700, 0])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a picture"),
        (b"<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>", "not a picture"),
        (claiming(8)[:45], "damaged"),
        (claiming(30_000), "too large"),
    ],
    ids=["empty", "svg", "cut short", "vast"],
)
def test_anything_else_is_refused(tmp_path, content, cause):
    (tmp_path / "map.png").write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        read_picture(tmp_path / "map.png", SHEET)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    with pytest.raises(Refusal, match="Could not read"):
        read_picture(tmp_path / "gone.png", SHEET)
    with pytest.raises(Refusal, match="not a picture file"):
        read_picture(tmp_path, SHEET)


@pytest.mark.parametrize(
    "data",
    [b"", b"nonsense", b"\xff\xd8\xff\xe0 nonsense", claiming(8)[:45], claiming(30_000)],
    ids=["empty", "text", "bad jpeg", "cut short", "vast"],
)
def test_a_bad_stored_picture_is_skipped_quietly(data):
    assert np.array_equal(pixels(scene_of(picture=Picture(data, SHEET))), pixels(scene_of()))


def test_a_large_export_gets_every_stored_pixel():
    stripes = Image.fromarray(np.tile(np.array([0, 255], np.uint8), (3_000, 2_400)))
    scene = scene_of(picture=Picture(png(stripes), SHEET._replace(bottom=500)))
    row = pixels(scene, Box(0, 100, 800, 101), scale=6)[2, 100:200, 0]
    assert np.abs(np.diff(row)).min() > 250
