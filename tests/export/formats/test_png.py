import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QImage, QPainter

from indelible.drawing.grid import Grid
from indelible.drawing.labels.label import holds
from indelible.export.formats import png
from indelible.export.layout.map_layout import map_layout_of
from indelible.export.options import Options
from indelible.games.core.ink import AddPaper, LayPicture
from indelible.games.engine import fold
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.render.painter import MapPainter
from indelible.sample.play import sample_events
from indelible.world.marks import Picture
from indelible.world.stroke import Box, Stroke, pack
from tests.export.worlds import ARABIC, CHINESE, HINDI, bar, colour_at, draw, export, like, pixels, run, valley
from tests.games.tables import Played, line, year_opening
from tests.render.named_maps import lay_out

pytestmark = pytest.mark.usefixtures("qapp")
PAPER, INK, RUST, PLUM = "#f3ead3", "#2b2118", "#a8432b", "#6d4677"
DRESSED = {"title": True, "frame": True, "legend": True}


def crowded(count):
    played = Played(year_opening())
    for number in range(count):
        draw(played, f"The long-remembered place {number}", line(1500 + number % 15 * 30, 900 + number // 15 * 30))
    return played.table


def test_the_usual_png_is_3840_wide_and_records_its_dpi(tmp_path):
    path = export(valley().table, tmp_path, "map.png")
    size, dpi = run("identify", "-units", "PixelsPerInch", "-format", "%wx%h %x", path).split()[:2]
    assert (size, round(float(dpi))) == (b"3840x2160", 300)


def test_the_png_is_what_the_screen_paints(tmp_path):
    table = valley().table
    scene, screen = scene_of(table), QImage(960, 540, QImage.Format.Format_RGB32)
    with QPainter(screen) as painter:
        painter.scale(0.25, 0.25)
        MapPainter(scene).paint(painter, scene.sheet)
        lay_out(scene, 0.25, every=True).paint(painter, scene.sheet)
    screen.save(str(tmp_path / "screen.png"))
    exported = pixels(export(table, tmp_path, "map.png", width=960))
    # With Qt 6.9 on Windows, a few pixels differ by a shade or two.
    assert np.abs(exported - pixels(tmp_path / "screen.png")).max() <= 2


def premultiplied(path):
    """The colour of a nearly clear pixel is mostly rounding, so each counts as far as it shows."""
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA").convert("RGBa")).astype(int)


@pytest.mark.parametrize("options", [{}, DRESSED | {"transparent": True}])
def test_strips_join_without_a_seam(tmp_path, monkeypatch, options):
    table = valley().table
    whole = premultiplied(export(table, tmp_path, "whole.png", width=900, **options))
    monkeypatch.setattr(png, "STRIP_PIXELS", 900 * 37)
    assert np.abs(whole - premultiplied(export(table, tmp_path, "strips.png", width=900, **options))).max() <= 24


@pytest.mark.parametrize(("strips", "size"), [(0, (3508, 2480)), (3, (2480, 3508))])
def test_paper_is_turned_to_suit_the_map(tmp_path, strips, size):
    table = valley().do(*[AddPaper("bottom")] * strips).table
    with Image.open(export(table, tmp_path, "map.png", paper_size="A4", **DRESSED)) as image:
        assert image.size == size


def test_a_view_shows_its_own_part_of_the_map_as_far_as_there_is_paper(tmp_path):
    picture = pixels(export(valley().table, tmp_path, "map.png", width=340, area=Box(3160, 1640, 9000, 9000)))
    assert picture.shape[:2] == (260, 340)
    assert like(picture[130, 170], RUST)


@pytest.mark.parametrize(
    ("view", "mill", "ruin"),
    [(Viewpoint(), INK, PLUM), (Viewpoint(turn=1), INK, PAPER), (Viewpoint(hidden=frozenset({0})), PAPER, PLUM)],
)
def test_layers_and_turns_can_be_chosen(tmp_path, view, mill, ruin):
    picture = pixels(export(valley().table, tmp_path, "map.png", width=480, view=view, names=False))
    assert like(colour_at(picture, 1400, 600), mill)
    assert like(colour_at(picture, 1400, 760), ruin)


def test_names_can_be_left_off_and_the_paper_out(tmp_path):
    played = Played(year_opening())
    draw(played, "The Mill", bar(1400, 600))
    named, bare = (
        pixels(export(played.table, tmp_path, "map.png", width=480, transparent=True, names=names))[..., 3]
        for names in (True, False)
    )
    assert (bare[135, 240], bare[75, 175]) == (0, 255)
    assert np.count_nonzero(named) > np.count_nonzero(bare) + 100


def test_a_stray_dot_far_away_does_not_change_the_picture(tmp_path):
    played = valley()
    before = pixels(export(played.table, tmp_path, "map.png", width=480, **DRESSED))
    draw(played, "Stray", Stroke(pack([(49_000, -49_000)])))
    assert np.array_equal(pixels(export(played.table, tmp_path, "map.png", width=480, **DRESSED)), before)


@pytest.mark.parametrize("name", [ARABIC, HINDI, CHINESE, "The farthest and most forgotten of all the towers " * 2])
def test_a_name_at_the_edge_is_whole_and_inside_the_picture(name):
    played = Played(year_opening())
    draw(played, name, line(3740, 2120))
    map_layout = map_layout_of(played.table, Options(960))
    (label,) = map_layout.lettering.labels
    assert " ".join(row.text for row in label.setting.lines).casefold() == name.strip().casefold()
    assert holds(map_layout.area, label.box)


def test_every_name_of_a_crowded_map_appears():
    map_layout = map_layout_of(crowded(120), Options(960))
    assert sorted(label.mark for label in map_layout.lettering.labels) == list(range(1, 121))


def test_a_crowded_legend_fits_its_paper_and_numbers_every_mark_apart():
    map_layout = map_layout_of(crowded(120), Options(paper_size="A4", **DRESSED))
    legend = map_layout.margins.legend
    pins = np.array([at for at, _ in legend.pins])
    assert len(pins) == 120
    assert np.sort(np.abs(pins - pins[:, None]), axis=1)[:, 1].min() > map_layout.place.width / 100
    assert map_layout.place.bottom + legend.height < map_layout.height
    assert not map_layout.lettering.key


def test_a_legends_numbers_keep_off_the_stamps():
    table = fold(sample_events("three-ages", seed=2))
    map_layout = map_layout_of(table, Options(legend=True))
    stamps = [
        s.points for mark in table.world.marks for s in mark.strokes if s.pen == "stamp" and len(mark.strokes) == 1
    ]
    corner = complex(map_layout.place.left, map_layout.place.top)
    pins = (np.array([at for at, _ in map_layout.margins.legend.pins]) - corner) / map_layout.scale
    assert stamps
    for (x, y, _), (edge_x, edge_y, _) in stamps:
        assert np.abs(pins - complex(x, y)).min() > np.hypot(edge_x - x, edge_y - y)


def test_a_photo_is_printed_at_the_resolution_stored(tmp_path):
    stripes = np.tile(np.arange(5200) % 2 * 255, (200, 1)).astype(np.uint8)
    Image.fromarray(stripes).save(tmp_path / "photo.png")
    photo = Picture((tmp_path / "photo.png").read_bytes(), (0, 0, 3840, 3840 / 26))
    table = Played(year_opening()).do(LayPicture(photo)).table
    picture = pixels(export(table, tmp_path, "map.png", width=5200, area=Box(0, 0, 3840, 120)))
    # A row inside the sheet's frame.
    assert np.abs(np.diff(picture[100, 100:5100, 0])).min() > 200


@pytest.mark.parametrize(("at", "square"), [(10 + 10j, "A1"), (1400 + 700j, "E3"), (9000 + 9000j, "L7")])
def test_grid_references(at, square):
    assert Grid.over(Box(0, 0, 3840, 2160)).reference(at) == square
