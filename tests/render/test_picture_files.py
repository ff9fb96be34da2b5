import io
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QImageReader

from indelible.refusal import Refusal
from indelible.render import heic, picture_files
from indelible.render.picture_files import holds_picture, read_picture, turned
from indelible.world.marks import MAX_PICTURE_SIDE
from tests.render.drawn import SHEET, pixels, scene_of
from tests.render.pictures import claiming, png

pytestmark = pytest.mark.usefixtures("qapp")
ORIENTATION, MAKER = 0x0112, 0x010F
on_a_mac = pytest.mark.skipif(sys.platform != "darwin", reason="Qt reads HEIC only on macOS")
HERE = Path(__file__).parent
Turn = Image.Transpose
# For each EXIF orientation, what a camera does to an upright scene as it stores it.
STORED = {2: Turn.FLIP_LEFT_RIGHT, 3: Turn.ROTATE_180, 4: Turn.FLIP_TOP_BOTTOM, 5: Turn.TRANSPOSE}
STORED |= {6: Turn.ROTATE_90, 7: Turn.TRANSVERSE, 8: Turn.ROTATE_270}


def upright():
    """Wider than high, and red at the top left alone."""
    image = Image.new("RGB", (96, 64), "white")
    image.paste("red", (0, 0, 48, 32))
    return image


def look(picture):
    """Its size, and which quarters are red."""
    image = Image.open(io.BytesIO(picture.data)).convert("RGB")
    quarters = np.asarray(image.resize((2, 2), Image.Resampling.BOX)).reshape(4, 3)
    corners = ("top left", "top right", "bottom left", "bottom right")
    return image.size, [name for name, (red, green, _) in zip(corners, quarters, strict=True) if red > 128 > green]


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff", "avif"])
@pytest.mark.parametrize("orientation", STORED)
def test_every_format_lies_upright_however_the_camera_was_held(tmp_path, suffix, orientation):
    tags = Image.Exif()
    tags[ORIENTATION] = orientation
    upright().transpose(STORED[orientation]).save(tmp_path / f"map.{suffix}", exif=tags)
    assert look(read_picture(tmp_path / f"map.{suffix}", SHEET)) == ((96, 64), ["top left"])


@pytest.mark.skipif(sys.platform == "darwin", reason="Qt reads HEIC on macOS")
def test_without_a_decoder_a_heic_is_refused_with_the_way_to_get_a_jpeg():
    with pytest.raises(Refusal, match=r"on-its-side\.heic is a HEIC photo.* Save it as a JPEG"):
        read_picture(HERE / "on-its-side.heic", SHEET)


@on_a_mac
def test_a_heic_is_turned_once_though_it_says_so_twice():
    """The file is `upright()` on its side. Like an iPhone's, it has the turn in its container and in its EXIF."""
    assert look(read_picture(HERE / "on-its-side.heic", SHEET)) == ((96, 64), ["top left"])


@on_a_mac
def test_a_damaged_heic_is_refused(tmp_path):
    (tmp_path / "torn.heic").write_bytes((HERE / "on-its-side.heic").read_bytes()[:60])
    assert holds_picture(tmp_path / "torn.heic")
    with pytest.raises(Refusal, match="damaged"):
        read_picture(tmp_path / "torn.heic", SHEET)


@pytest.fixture
def stand_in(monkeypatch, tmp_path):
    """Gives a path that counts as a HEIC, with one of Qt's other decoders in place of the Mac's."""

    def stand_in(kind):
        monkeypatch.setattr(heic, "_FORMAT", kind.encode())
        monkeypatch.setattr(picture_files, "is_heic", lambda path: True)
        return tmp_path / f"photo.{kind}"

    return stand_in


@pytest.mark.parametrize("orientation", STORED)
def test_a_photo_that_qt_decodes_lies_upright_and_loses_its_tags(stand_in, orientation):
    tags = Image.Exif()
    tags[ORIENTATION], tags[MAKER] = orientation, "Some phone"
    upright().transpose(STORED[orientation]).save(path := stand_in("jpeg"), exif=tags)
    picture = read_picture(path, SHEET)
    assert (look(picture), b"Some phone" in picture.data) == (((96, 64), ["top left"]), False)


def test_a_photo_past_qts_own_limit_is_read_and_scaled_down(stand_in):
    Image.new("RGB", (12_000, 200), "green").save(path := stand_in("png"))
    usual = QImageReader.allocationLimit()
    QImageReader.setAllocationLimit(1)
    try:
        assert (look(read_picture(path, SHEET))[0], QImageReader.allocationLimit()) == ((MAX_PICTURE_SIDE, 100), 1)
    finally:
        QImageReader.setAllocationLimit(usual)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"torn", "damaged"), (png(upright())[:-40], "damaged"), (claiming(30_000), "too large")],
    ids=["no header", "cut short", "vast"],
)
def test_a_photo_that_qt_cannot_decode_is_refused(stand_in, content, cause):
    (path := stand_in("png")).write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        read_picture(path, SHEET)


def test_an_avif_that_leads_with_a_generic_brand_is_not_taken_for_a_heic(tmp_path):
    upright().save(path := tmp_path / "map.avif")
    path.write_bytes(path.read_bytes().replace(b"ftypavif", b"ftypmif1", 1))
    assert look(read_picture(path, SHEET)) == ((96, 64), ["top left"])


def test_a_picture_turns_clockwise_and_is_fitted_again(tmp_path):
    upright().save(tmp_path / "map.png")
    picture = turned(read_picture(tmp_path / "map.png", SHEET), SHEET)
    assert (look(picture), picture.box) == (((64, 96), ["top right"]), (200, 0, 600, 600))


@pytest.mark.parametrize(
    ("mode", "grey", "suffix"),
    [
        ("I;16", 100 * 257, "png"),
        ("I;16", 100 * 257, "tiff"),
        ("CMYK", (0, 0, 0, 155), "jpg"),
        ("LA", (100, 255), "png"),
    ],
)
def test_a_scanners_greys_are_kept(tmp_path, mode, grey, suffix):
    Image.new(mode, (16, 16), grey).save(tmp_path / f"scan.{suffix}")
    stored = Image.open(io.BytesIO(read_picture(tmp_path / f"scan.{suffix}", SHEET).data))
    assert stored.convert("RGB").getpixel((8, 8)) == pytest.approx((100, 100, 100), abs=2)


def test_a_picture_is_known_by_what_it_holds(tmp_path):
    (tmp_path / "IMG_0001").write_bytes((HERE / "on-its-side.heic").read_bytes())
    (tmp_path / "deck").write_text("BM, the first letters of a bitmap, begin this text")
    found = [holds_picture(tmp_path / name) for name in ("IMG_0001", "deck", "gone", "")]
    assert found == [True, False, False, False]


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
