import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer

from indelible.drawing.stamps import all_stamps, stamped
from indelible.drawing.style import MapStyle
from indelible.drawing.washes import wash_loop
from indelible.render import fills
from indelible.render.brush import Brush
from indelible.render.hit_test import mark_at
from indelible.render.ink import paint_strokes
from indelible.render.painter import MapPainter
from indelible.world.marks import Mark
from indelible.world.stroke import Box
from tests.render.drawn import SHEET, painted, pixels, ring, scene_of, stroke
from tests.render.jobs import cancel_at, count_checkpoints, interrupt_at

LINE = stroke([(100, 300), (700, 300)])
WASH = wash_loop(ring(400, 300, 200), "sea")
EVERYTHING = (
    stroke(ring(250, 250, 120), "coast"),
    stroke([(50, 500), (400, 420), (780, 560)], "river", ink="sea"),
    stroke([(420, 100), (760, 160)], "ridge"),
    stroke(ring(620, 380, 110), "forest"),
    stroke([(20, 20), (390, 590)], "road"),
    stroke([(10, 400), (790, 220)], "border"),
    stroke([(60, 60), (300, 40), (330, 200)], "wall"),
    stamped(all_stamps()[0].id, 400, 300),
    stroke(ring(400, 300, 290, 0.8), ink="rust"),
    WASH,
)


def plus(scene, **mark):
    return replace(scene, marks=(*scene.marks, Mark(len(scene.marks) + 1, "", **mark)))


@pytest.mark.parametrize("paper", ["parchment", "night"])
@pytest.mark.parametrize("scale", [0.25, 0.4, 1.25, 1.5])
def test_tiles_match_one_whole_paint(paper, scale, monkeypatch):
    scene = plus(scene_of(*EVERYTHING, paper=paper), strokes=(), fog=(300, 100, 500, 200))

    def differences():
        tiles = [
            [pixels(scene, Box(x, y, x + 200, y + 200), scale) for x in range(0, 800, 200)] for y in range(0, 600, 200)
        ]
        return np.abs(np.vstack([np.hstack(row) for row in tiles]) - pixels(scene, scale=scale)).max(axis=2)

    # The shallows are filled without antialiasing, so rounding can put a pixel on the other side of their edge.
    assert (differences() > 4).sum() <= 1
    region = Brush.region
    monkeypatch.setattr(Brush, "region", lambda *arguments, smooth: region(*arguments))
    assert differences().max() <= 4


def test_a_close_view_of_a_very_long_line_shows_it():
    scene = scene_of(stroke([(-40_000, 300), (400, 300), (40_000, 300)]))
    assert pixels(scene, Box(390, 290, 410, 310), 16, paper=False)[160, :, 3].min() == 255


@pytest.fixture
def paint_afresh(monkeypatch):
    """Paints a map of every sort of ink, whose ground and fills have not been worked out yet."""

    def paint():
        monkeypatch.setattr(fills, "_cache", fills._FillCache())
        return pixels(scene_of(*EVERYTHING), scale=0.5)

    return paint


@pytest.mark.parametrize("share", [0.01, 0.05, 0.2, 0.5, 0.9])
def test_an_interrupted_painting_gives_the_same_pixels(paint_afresh, share):
    expected = paint_afresh()
    checkpoint = int(share * count_checkpoints(paint_afresh))
    found = interrupt_at(checkpoint, paint_afresh, lambda: pixels(scene_of(*EVERYTHING[2:], paper="night")))
    assert np.array_equal(found, expected)


@pytest.mark.parametrize("share", [0.01, 0.05, 0.2, 0.5, 0.9])
def test_a_cancelled_painting_leaves_nothing_half_done_for_the_next(paint_afresh, share):
    expected = paint_afresh()
    cancel_at(int(share * count_checkpoints(paint_afresh)), paint_afresh)
    assert np.array_equal(pixels(scene_of(*EVERYTHING), scale=0.5), expected)


@pytest.mark.parametrize("checkpoint", [1, 2, 3])
def test_a_stroke_cancelled_between_its_coats_is_not_remembered_half_drawn(monkeypatch, checkpoint):
    def paint():
        return painted(lambda painter: paint_strokes(painter, [stamped("castle", 400, 300)], MapStyle()))

    expected = paint()
    monkeypatch.setattr(fills, "_cache", fills._FillCache())
    cancel_at(checkpoint, paint)
    assert np.array_equal(paint(), expected)


def test_one_huge_mark_can_be_cancelled_half_way_and_hands_the_painter_back():
    scene = plus(scene_of(), strokes=tuple(stroke(ring(400, 300, 20 + n / 10)) for n in range(2000)))
    map_painter = MapPainter(scene)

    def cancelled(painter):
        cancel_at(1000, lambda: map_painter.paint_ink(painter, SHEET, scene.marks))
        assert not painter.hasClipping()

    half, whole = painted(cancelled), painted(lambda painter: map_painter.paint_ink(painter, SHEET, scene.marks))
    assert 0 < half[..., 3].sum() < 0.8 * whole[..., 3].sum()


@pytest.mark.parametrize(
    "one", [*EVERYTHING[2:4], *EVERYTHING[6:], replace(LINE, pen="dotted")], ids=lambda one: one.pen
)
def test_wet_ink_looks_as_it_will_when_dry(one):
    scene = scene_of(one)

    def dry(painter):
        MapPainter(scene).paint_washes(painter, SHEET, scene.marks)
        MapPainter(scene).paint_ink(painter, SHEET, scene.marks)

    assert np.array_equal(painted(lambda painter: paint_strokes(painter, [one], MapStyle(paper="plain"))), painted(dry))


def test_wet_ink_glows_gold_beside_the_line():
    glowing = painted(lambda painter: paint_strokes(painter, [LINE], MapStyle(paper="plain"), glow=True))
    red, _, blue, alpha = glowing[306, 400]
    assert alpha > 80
    assert red > blue + 100
    assert tuple(glowing[300, 400]) == tuple(pixels(scene_of(LINE))[300, 400])


def test_a_later_wash_lies_under_earlier_ink():
    washed, bare = pixels(scene_of(LINE, WASH)), pixels(scene_of(LINE))
    assert tuple(washed[300, 400]) == tuple(bare[300, 400])
    assert washed[250, 400, 0] < bare[250, 400, 0] - 20


def test_a_dimmed_layer_is_fainter():
    assert pixels(scene_of(LINE, dimmed={0: 0.4}), paper=False)[300, 400, 3] == pytest.approx(102, abs=2)


def test_nothing_is_painted_off_the_sheet():
    seen = pixels(scene_of(stroke([(-90, 300), (890, 300)])), SHEET.grown(100))[..., 3]
    assert seen[100:700, 100:900].min() == 255
    assert seen.sum() == 800 * 600 * 255


def test_painting_layer_by_layer_gives_the_same_map():
    scene = plus(scene_of(*EVERYTHING, scatter=False), strokes=(LINE, WASH), layer=1)
    painter = MapPainter(scene)

    def by_layer(on):
        painter.paint_paper(on, SHEET)
        painter.paint_ground(on, SHEET)
        for paint in painter.paint_washes, painter.paint_ink:
            for layer in 0, 1:
                paint(on, SHEET, [mark for mark in scene.marks if mark.layer == layer])

    within_frame = np.s_[40:-40, 40:-40]
    assert np.array_equal(painted(by_layer)[within_frame], pixels(scene)[within_frame])


def test_fog_shows_but_does_not_hide_its_neighbours():
    bare, fogged = pixels(scene_of(LINE)), pixels(plus(scene_of(LINE), strokes=(), fog=(300, 250, 500, 350)))
    assert (bare - fogged).max() > 30
    assert np.array_equal(fogged[300, 110:690], bare[300, 110:690])


def test_only_what_changed_needs_repainting():
    before = scene_of(LINE, WASH, scatter=False)
    after = plus(replace(before, marks=(replace(before.marks[0], name="Renamed"),)), strokes=(stroke([(50, 50)]),))
    old = MapPainter(before)
    new = MapPainter(after, old)
    stale = (pixels(before) != pixels(after)).any(axis=2)
    areas = new.changed_areas(old)
    for left, top, right, bottom in np.array(areas, int):
        stale[top:bottom, left:right] = False
    assert len(areas) == 2
    assert not stale.any()
    dimmed = MapPainter(replace(before, dimmed={0: 0.5})).changed_areas(old)
    assert sorted(dimmed) == sorted(old.index.extent(mark) for mark in before.marks)
    assert MapPainter(replace(before, paper="night")).changed_areas(old) is None


@pytest.mark.parametrize(
    "mark",
    [{"strokes": (LINE,)}, {"strokes": (stamped("castle", 400, 300),)}, {"strokes": (), "fog": (300, 250, 500, 350)}],
    ids=["line", "stamp", "fog"],
)
def test_a_mark_that_is_taken_away_needs_repainting(mark):
    without = scene_of(scatter=False)
    old = MapPainter(plus(without, **mark))
    stale = (pixels(old.scene) != pixels(without)).any(axis=2)
    assert stale.any()
    for left, top, right, bottom in np.array(MapPainter(without, old).changed_areas(old), int):
        stale[top:bottom, left:right] = False
    assert not stale.any()


def test_new_ink_can_be_painted_over_the_old_picture():
    before = scene_of(LINE, WASH, scatter=False)
    after = plus(before, strokes=(stamped("castle", 200, 150), stroke(ring(400, 300, 250, 0.8), ink="rust")))
    old = MapPainter(before)
    new = MapPainter(after, old)

    def topped_up(painter):
        old.paint(painter, SHEET)
        new.paint_ink(painter, SHEET, new.added_on_top(old))

    assert np.array_equal(painted(topped_up), pixels(after))
    for terrain in (*EVERYTHING[:7], WASH):
        assert MapPainter(plus(before, strokes=(terrain,))).added_on_top(old) is None
    assert MapPainter(replace(after, dimmed={0: 0.5})).added_on_top(old) is None
    assert old.added_on_top(new) is None


def test_pointing_prefers_ink_then_the_small_then_the_recent():
    short = stroke([(480, 300), (520, 300)])
    scene = plus(scene_of(short, short, LINE, WASH), strokes=(), fog=(20, 500, 80, 560))
    painter, points = MapPainter(scene), [(500, 300), (300, 305), (400, 200), (50, 530), (215, 115)]
    found = [mark_at(painter.index, painter.ground, x, y, 10) for x, y in points]
    assert [mark and mark.id for mark in found] == [2, 3, 4, 5, None]


def test_an_svg_holds_the_same_map(qapp, tmp_path):
    scene = scene_of(*EVERYTHING, paper="parchment")
    svg = QSvgGenerator()
    svg.setFileName(str(tmp_path / "map.svg"))
    svg.setSize(QSize(800, 600))
    svg.setViewBox(QRect(0, 0, 800, 600))
    with QPainter(svg) as painter:
        MapPainter(scene).paint(painter, SHEET)
    read_back = painted(QSvgRenderer(str(tmp_path / "map.svg")).render)
    assert np.abs(read_back - pixels(scene)).mean() < 1
    # The landscape is its only image.
    assert (tmp_path / "map.svg").read_text().count("<image") == 1


def test_a_pdf_gets_vectors(qapp, tmp_path):
    pdf = QPdfWriter(str(tmp_path / "map.pdf"))
    with QPainter(pdf) as painter:
        MapPainter(scene_of(*EVERYTHING, paper="parchment")).paint(painter, SHEET)
    written = (tmp_path / "map.pdf").read_bytes()
    assert len(written) > 20_000
    # The landscape and its mask are its only images.
    assert written.count(b"/Subtype /Image") == 2
