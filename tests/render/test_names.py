import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from indelible.drawing.pens.stamp import stamp_shapes
from indelible.drawing.stamps import stamped
from indelible.games import viewpoint
from indelible.games.engine import fold
from indelible.sample.play import sample_events
from indelible.world.marks import FIRST_SHEET, Mark
from indelible.world.scene import Die, Scene
from indelible.world.stroke import Box, Pen, Stroke, bounds, pack
from tests.render.jobs import cancel_at, count_checkpoints, interrupt_at
from tests.render.named_maps import LONG, SCRIPTS, crowded, hut, lay_out, line, loop, scene_of

pytestmark = pytest.mark.usefixtures("qapp")

HUTS = scene_of(*[(f"Hut {n}", hut(300 + 170 * (n % 10), 300 + 170 * (n // 10))) for n in range(60)])


def overlaps(lettering):
    key = lettering.key
    labels = lettering.labels + (key.markers + key.numerals if key else [])
    shapes = [label.outline for label in labels] + [shapely.box(*box) for box in lettering.dice.values()]
    first, second = shapely.STRtree(shapes).query(shapes, "intersects")
    return int((first < second).sum())


def path(stroke):
    return shapely.LineString(stroke.points[:, :2])


def by_mark(lettering):
    return {label.mark: label for label in lettering.labels}


def changed(scene, number, **fields):
    return replace(scene, marks=tuple(replace(mark, **fields) if mark.id == number else mark for mark in scene.marks))


def assert_all_appear(scene, area=FIRST_SHEET):
    lettering = lay_out(scene, 1, every=True, area=area)
    assert sorted((label.mark, label.text) for label in lettering.labels) == [(m.id, m.name) for m in scene.marks]
    for label in lettering.labels:
        assert shapely.box(*area).covers(label.outline)
        written = "".join(line.text for line in label.setting.lines)
        assert written.upper().replace(" ", "") == label.text.upper().replace(" ", "")
    assert overlaps(lettering) == 0
    return lettering


@pytest.mark.parametrize(("scale", "least"), [(0.1, 15), (0.25, 15), (0.38, 15), (0.5, 26), (1, 15), (6, 15)])
def test_on_a_map_of_150_marks_names_are_legible_and_cover_neither_each_other_nor_their_drawings(scale, least):
    scene = crowded(150)
    lettering = lay_out(scene, scale, least_pixels=least)
    assert len(lettering.labels) > 10
    assert 150 in by_mark(lettering)
    assert overlaps(lettering) == 0
    for label in lettering.labels:
        assert least - 1e-6 <= label.size * scale < 3 * least
        own = scene.marks[label.mark - 1].strokes[0]
        # A range that is hemmed in is named on its peaks.
        assert own.pen == "ridge" or not label.outline.intersects(path(own))


def test_names_that_gave_way_return_on_zooming_in():
    far, middling, close = (len(lay_out(crowded(150), scale).labels) for scale in (0.15, 0.3, 2))
    assert far < middling < close == 150


def test_the_newest_name_shows_even_in_a_heap():
    scene = scene_of(*[(f"Hut {n}", hut(900, 900)) for n in range(40)])
    earlier = lay_out(replace(scene, marks=scene.marks[:-1]), 0.3)
    lettering = lay_out(scene, 0.3, previous=earlier)
    assert 40 in by_mark(lettering)
    assert len(lettering.labels) < 40
    assert overlaps(lettering) == 0


def test_a_new_mark_leaves_distant_names_where_they_were():
    scene = crowded(140)
    before = lay_out(scene, 0.38)
    after = by_mark(
        lay_out(replace(scene, marks=(*scene.marks, Mark(141, "New", (hut(300, 900),)))), 0.38, previous=before)
    )
    distant = [label for label in before.labels if abs(label.pose.at - (300 + 900j)) > 700]
    assert len(distant) > 100
    assert all(after[label.mark] == label for label in distant)


def test_a_corrected_name_and_a_veil_take_effect_despite_the_previous_layout():
    scene = scene_of(("Mil", hut(500, 500)), ("Secret", hut(1500, 500)))
    before = lay_out(scene, 0.5)
    scene = changed(changed(scene, 1, name="Mill"), 2, name="", strokes=(), fog=(1400, 400, 1600, 600))
    assert [label.text for label in lay_out(scene, 0.5, previous=before).labels] == ["Mill"]


@pytest.mark.parametrize("share", [0.1, 0.3, 0.5, 0.7, 0.9])
@pytest.mark.parametrize("scene", [crowded(60), HUTS], ids=["new water", "carried on"])
def test_a_cancelled_or_interrupted_layout_spoils_neither_the_previous_one_nor_the_next(scene, share):

    def first_half():
        return lay_out(replace(scene, marks=scene.marks[:30]), 0.38)

    def carry_on(previous):
        return lay_out(replace(scene), 0.38, previous=previous).labels

    expected, counted, previous = carry_on(first_half()), first_half(), first_half()
    checkpoint = int(share * count_checkpoints(lambda: carry_on(counted)))
    # Adding one Mark passes three checkpoints, and each leaves different work undone.
    for number in range(checkpoint, checkpoint + 3):
        cancel_at(number, lambda: carry_on(previous))
    assert interrupt_at(checkpoint // 2, lambda: carry_on(previous), first_half) == expected
    assert previous.labels == first_half().labels


def test_a_name_goes_below_its_drawing_unless_there_is_ink_there():
    (alone,) = lay_out(scene_of(("Mill", hut(500, 500))), 0.5).labels
    assert alone.box.top > 535
    assert alone.box.centre[0] == pytest.approx(500)
    (moved,) = lay_out(scene_of(("Mill", hut(500, 500)), ("", hut(500, 590))), 0.5).labels
    assert not moved.outline.intersects(path(hut(500, 590)))


def test_a_name_keeps_away_from_a_neighbour_whose_name_it_would_seem():
    (label,) = lay_out(scene_of(("Mill", hut(500, 500)), ("", hut(500, 670))), 0.5).labels
    assert label.outline.distance(path(hut(500, 670))) > 2 * label.outline.distance(path(hut(500, 500)))


def test_a_name_hugs_a_stamp_that_does_not_fill_its_square():
    bridge = stamped("bridge", 900, 900, size=300)
    (label,) = lay_out(scene_of(("Ford", bridge)), 0.5).labels
    foot = max(lines.at.imag.max() for lines in stamp_shapes(bridge)[:3] if len(lines.at))
    assert foot < 1020
    assert 0 < label.box.top - foot < 0.4 * label.size


@pytest.mark.parametrize(
    ("pen", "face", "gaps"),
    [("river", "italic", (0, 60)), ("road", "italic", (0, 60)), ("ridge", "capitals", (126, 170))],
)
def test_a_name_runs_along_a_line_and_reads_from_left_to_right(pen, face, gaps):
    stroke = line((2500, 1500), (800, 600), pen, "sea", sway=0.02)
    (label,) = lay_out(scene_of(("Slow Mercy", stroke)), 0.5).labels
    assert (label.setting.face, label.style.ink) == (face, "sea")
    assert label.pose.turn == pytest.approx(np.arctan2(900, 1700), abs=0.25)
    assert gaps[0] < label.outline.distance(path(stroke)) < gaps[1]


@pytest.mark.parametrize("pen", ["wash", "forest", "coast", "pen"])
def test_a_name_lies_inside_a_region(pen):
    stroke = loop(1500, 1000, 450, pen)
    (label,) = lay_out(scene_of(("The Salt Reach", stroke)), 0.5).labels
    assert shapely.Polygon(stroke.points[:, :2]).contains(label.outline)


def test_a_dragged_name_is_centred_there_and_others_make_room():
    scene = changed(scene_of(("Mill", hut(500, 500)), ("Well", hut(1500, 500))), 1, name_at=(1500, 570))
    for every in (False, True):
        lettering = lay_out(scene, 0.5, every=every)
        assert by_mark(lettering)[1].box.centre == pytest.approx((1500, 570))
        assert by_mark(lettering)[1].leader
        assert (len(lettering.labels), overlaps(lettering)) == (2, 0)
        assert (lettering.name_at(1500, 570), lettering.name_at(3000, 2000)) == (1, None)


def test_dice_share_a_site_and_stand_by_fog_even_with_names_hidden():
    scene = scene_of(("Mill", hut(500, 500)), ("",), dice=(Die(1, 1, 3), Die(2, 1, 8), Die(3, 2, 1), Die(4, 99, 1)))
    lettering = lay_out(changed(scene, 2, fog=(2000, 900, 2200, 1100)), 0.5, names=False)
    assert (lettering.labels, sorted(lettering.dice), overlaps(lettering)) == ([], [1, 2, 3], 0)
    for project, site in ((1, path(hut(500, 500))), (2, path(hut(500, 500))), (3, shapely.box(2000, 900, 2200, 1100))):
        assert 0 < shapely.box(*lettering.dice[project]).distance(site) < 80


@pytest.mark.parametrize("name", SCRIPTS)
def test_other_scripts_are_neither_bent_nor_spaced(name):
    (label,) = lay_out(scene_of((name, line((500, 900), (2500, 900), "ridge", sway=0.1))), 0.5).labels
    assert (label.pose.bend, label.setting.face, label.setting.lines[0].text) == (0, "roman", name)


@pytest.mark.parametrize("name", [*SCRIPTS, LONG, "W" * 120, "山" * 120, "🐉" * 120, (SCRIPTS[0] + " ") * 6])
def test_a_name_at_the_edge_of_an_export_is_whole_and_inside(name):
    lettering = assert_all_appear(scene_of(*[(name, hut(x, y)) for x in (0, 3840) for y in (0, 2160)]))
    assert lettering.key is None
    assert all(label.box.width < 1000 for label in lettering.labels)


def test_a_crowded_export_uses_leaders_before_a_key():
    lettering = assert_all_appear(scene_of(*[(f"Hut {n}", hut(900 + 9 * n, 900)) for n in range(12)]))
    assert lettering.key is None
    assert any(label.leader for label in lettering.labels)


@pytest.mark.parametrize("area", [FIRST_SHEET, Box(0, 0, 3840, 5000)])
def test_hundreds_of_long_names_all_appear_by_way_of_a_key(area):
    lettering = assert_all_appear(crowded(300, name=LONG), area)
    key, panel = lettering.key, shapely.box(*lettering.key.box)
    assert shapely.box(*area).covers(panel)
    assert [(m.mark, m.text) for m in key.markers] == [(entry.mark, str(entry.number)) for entry in key.entries]
    for label in lettering.labels:
        assert panel.covers(label.outline) if label.number else not panel.intersects(label.outline)
    assert all(shapely.box(*area).difference(panel).covers(marker.outline) for marker in key.markers)


@pytest.mark.parametrize("area", [Box(880, 0, 920, 2160), Box(0, 890, 3840, 910), Box(880, 880, 920, 920)])
def test_names_fit_an_export_of_any_shape(area):
    assert_all_appear(scene_of(*[(LONG, hut(900, 900))] * 12), area)


def test_an_export_is_lettered_alike_at_any_resolution_and_only_for_its_area():
    scene = scene_of(
        ("In", hut(500, 500)), ("Through", line((-900, 300), (3000, 900), "river")), ("Out", hut(3000, 2000))
    )
    small, large = (lay_out(scene, scale, every=True, area=Box(0, 0, 1600, 900)) for scale in (0.2, 4))
    assert small.labels == large.labels
    assert sorted(label.text for label in small.labels) == ["In", "Through"]


coordinates = st.sampled_from([0, 0.001, 300, 301, 900, 2160, 3840, -400, 50_000, -50_000])


@st.composite
def odd_strokes(draw):
    pen = draw(st.sampled_from(Pen.__args__))
    least, most = {"stamp": (2, 2), "wash": (3, 7)}.get(pen, (1, 7))
    points = draw(st.lists(st.tuples(coordinates, coordinates), min_size=least, max_size=most))
    return Stroke(pack(points), pen=pen, width=draw(st.sampled_from([0.5, 6, 200])))


@given(
    st.lists(st.lists(odd_strokes(), min_size=1, max_size=3), min_size=1, max_size=4),
    st.sampled_from(["A", LONG, "\u200b", *SCRIPTS]),
    st.sampled_from([0.01, 0.38, 30]),
)
def test_odd_geometry_still_gets_its_names(drawings, name, scale):
    scene = scene_of(*[(name, *strokes) for strokes in drawings], dice=(Die(1, 1, 2),))
    lettering = lay_out(scene, scale)
    assert len(drawings) in by_mark(lettering)
    assert (list(lettering.dice), overlaps(lettering)) == ([1], 0)
    assert_all_appear(scene, Box(0, 0, 0, 0).grown(51_000))
    assert all(shapely.box(*FIRST_SHEET).covers(label.outline) for label in lay_out(scene, 1, every=True).labels)


def test_an_empty_map_has_no_names():
    assert lay_out(Scene(), 0.5).labels == lay_out(Scene(), 0.5, every=True).labels == []


def test_on_the_projector_no_line_is_named_over_the_middle_of_a_wood():
    scene = viewpoint.scene_of(fold(sample_events("three-ages", turns=20)))
    pens = {mark.id: {stroke.pen for stroke in mark.strokes} for mark in scene.marks}
    woods = [shapely.Point(bounds(mark.strokes).centre).buffer(80) for mark in scene.marks if "forest" in pens[mark.id]]
    lines = [label for label in lay_out(scene, 0.3, least_pixels=20).labels if pens[label.mark] & {"ridge", "river"}]
    assert woods and lines
    assert [label.text for label in lines if any(label.outline.intersects(wood) for wood in woods)] == []


def test_a_copse_is_not_named_over_a_wood_that_came_with_the_beginning_map():
    woods = [loop(x, 1000, 220, "forest", "moss") for x in (500, 1500)]
    roads = [line((300, y), (3000, y), "road") for y in (820, 860, 1140, 1180)]
    scene = scene_of(("", *woods, *roads), ("Whisper Wood", loop(1000, 1000, 110, "forest", "moss")))
    [label] = lay_out(scene, 1, every=True).labels
    assert not any(label.outline.intersects(shapely.Point(bounds((wood,)).centre).buffer(150)) for wood in woods)


def test_a_pens_name_keeps_off_the_animals_in_it():
    goats = stamped("goat", 930, 960, 130), stamped("goat", 1070, 1080, 130)
    (label,) = lay_out(scene_of(("Goat pen", loop(1000, 1000, 210, "fence"), *goats), kind="village"), 0.26).labels
    assert not any(label.outline.intersects(shapely.box(*bounds((goat,)))) for goat in goats)


@pytest.mark.parametrize("seed", [3, 6])
def test_no_bend_pushes_a_rivers_name_away_from_it(seed):
    scene = viewpoint.scene_of(fold(sample_events("three-ages", seed=seed)))
    rivers = {mark.id: mark.strokes[0] for mark in scene.marks if [s.pen for s in mark.strokes] == ["river"]}
    along = [label for label in lay_out(scene, 1, every=True).labels if label.mark in rivers and label.pose.turn]
    assert along
    assert (
        max(path(rivers[one.mark]).distance(shapely.Point(one.pose.at.real, one.pose.at.imag)) for one in along) < 140
    )
