import re

import numpy as np
import pytest
import shapely
from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer

from indelible.world.marks import FIRST_SHEET
from indelible.world.stroke import Box
from tests.render.named_maps import LONG, SCRIPTS, crowded, hut, lay_out, line, loop, scene_of

pytestmark = pytest.mark.usefixtures("qapp")

RIVER = line((500, 1200), (2500, 1600), "river", sway=0.08)
SCENE = scene_of(("Kettle’s Rest", hut(700, 500)), ("Slow Mercy", RIVER), (SCRIPTS[0], hut(3000, 500)))


def darkness(paint, scale, ratio=1):
    image = QImage(round(3840 * scale * ratio), round(2160 * scale * ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill("white")
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        paint(painter)
    return 255 - np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 1].astype(int)


def painted(lettering, scale, ratio=1, area=FIRST_SHEET):
    return darkness(lambda painter: lettering.paint(painter, area), scale, ratio)


def assert_letters_fill_their_outlines(lettering, dark, scale):
    y, x = np.nonzero(dark > 110)
    letters = shapely.multipoints(np.column_stack([x + 0.5, y + 0.5]) / scale)
    outlines = [label.outline.buffer(1.5 / scale) for label in lettering.labels]
    assert shapely.union_all(outlines).covers(letters)
    assert all(letters.intersection(outline).convex_hull.area > 0.35 * outline.area for outline in outlines)


@pytest.mark.parametrize("name", [*SCRIPTS, LONG, "Ångström’s jQuay", "<b>R&D</b>", "برج 12 (North) " * 6])
def test_letters_fall_within_their_labels(name):
    lettering = lay_out(scene_of((name, hut(700, 500)), (name, RIVER)), 0.5)
    assert_letters_fill_their_outlines(lettering, painted(lettering, 0.5), 0.5)


@pytest.mark.parametrize("scale", [0.3, 0.8])
def test_a_layout_painted_at_another_scale_is_merely_scaled(scale):
    lettering = lay_out(SCENE, 0.5)
    painted(lettering, 0.5)
    assert_letters_fill_their_outlines(lettering, painted(lettering, scale), scale)


def test_names_are_sharp_on_a_dense_screen():
    lettering = lay_out(SCENE, 0.25)
    painted(lettering, 0.25)
    dense = painted(lettering, 0.25, ratio=2)
    assert (dense == painted(lay_out(SCENE, 0.25), 0.25, ratio=2)).all()
    assert_letters_fill_their_outlines(lettering, dense, 0.5)


def test_sprites_taken_over_match_fresh_ones():
    before = lay_out(SCENE, 0.38)
    painted(before, 0.38)
    for scene, scale in ((SCENE, 0.39), (replace(SCENE, paper="night"), 0.38)):
        assert (painted(lay_out(scene, scale, previous=before), scale) == painted(lay_out(scene, scale), scale)).all()


def test_only_what_touches_the_area_is_painted():
    dark = painted(lay_out(SCENE, 0.25), 0.25, area=Box(0, 0, 1500, 900))
    assert dark[:225, :375].any()
    assert not dark[225:].any()
    assert not dark[:, 375:].any()


def test_names_on_a_dimmed_layer_dim():
    full, dim = (painted(lay_out(replace(SCENE, dimmed=dimmed), 0.5), 0.5).max() for dimmed in ({}, {0: 0.3}))
    assert dim == pytest.approx(0.3 * full, abs=4)


def test_an_svg_shows_the_same_letters_without_fonts_or_pictures(tmp_path):
    lettering, file = lay_out(SCENE, 1, every=True), tmp_path / "map.svg"
    svg = QSvgGenerator()
    svg.setFileName(str(file))
    svg.setViewBox(QRect(0, 0, 3840, 2160))
    with QPainter(svg) as painter:
        lettering.paint(painter, FIRST_SHEET)
    assert not re.search(r"[^>]</text>", file.read_text())
    assert "<image" not in file.read_text()
    dark = darkness(lambda painter: QSvgRenderer(str(file)).render(painter, QRectF(0, 0, 3840, 2160)), 0.5)
    assert_letters_fill_their_outlines(lettering, dark, 0.5)


def test_a_pdf_with_a_key_embeds_its_type(tmp_path):
    lettering, file = lay_out(crowded(90, name=LONG), 1, every=True), tmp_path / "map.pdf"
    pdf = QPdfWriter(str(file))
    with QPainter(pdf) as painter:
        lettering.paint(painter, FIRST_SHEET)
    assert lettering.key
    assert b"Garamond" in file.read_bytes()
    assert b"/Subtype /Image" not in file.read_bytes()


@pytest.mark.parametrize("vector", [False, True])
def test_scenery_shows_between_the_letters_of_a_name_that_lies_on_it(vector):
    lettering = lay_out(scene_of(("Ilm Hill Till", loop(1500, 1000, 600, "oldtown"))), 1, every=True)
    [label] = lettering.labels
    image = QImage(3840, 2160, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        lettering.paint_halos(painter) if vector else lettering.paint(painter, FIRST_SHEET)
    left, top, right, bottom = map(round, label.box)
    cover = np.array(image.constBits()).reshape(2160, 3840, 4)[top:bottom, left:right, 3] / 255
    assert label.sheltered and cover.max() > 0.85
    assert (cover < 0.6).mean() > 0.35
