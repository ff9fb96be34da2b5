import random

import numpy as np
import pytest
import shapely
from msgspec.structs import replace
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from indelible.drawing.ground.ground import ground_of
from indelible.drawing.stamps import stamped
from indelible.world.marks import FIRST_SHEET, Mark
from indelible.world.scene import Die, Scene
from indelible.world.stroke import bounds
from tests.render.named_maps import FIRST, SECOND, hut, lay_out, line, loop, scene_of

pytestmark = pytest.mark.usefixtures("qapp")
LAPTOP = 0.27


def life(*changes):
    """A mill, and what became of it: each a change, a name and any strokes."""
    later = (Mark(n, name, tuple(ink), changes=n - 1, change=how) for n, (how, name, *ink) in enumerate(changes, 2))
    return Scene(marks=(Mark(1, "Mill", (hut(500, 500),)), *later))


def evening(seed, count):
    rng = random.Random(seed)

    def drawing():
        x, y = rng.uniform(150, 3700), rng.uniform(150, 2000)
        far = x + rng.uniform(-900, 900), y + rng.uniform(-500, 500)
        return rng.choice([stamped("castle", x, y)] * 4 + [line((x, y), far, "road"), loop(x, y, 200, "forest")])

    return scene_of(*[(f"{rng.choice(FIRST)} {rng.choice(SECOND)}", drawing()) for _ in range(count)])


@pytest.mark.parametrize("every", [False, True])
@pytest.mark.parametrize(
    ("changes", "name", "face", "pale"),
    [
        ([("grows", "", hut(580, 500))], "Mill", "roman", False),
        ([("renamed", "Ashes")], "Ashes", "roman", False),
        ([("ruined", "")], "Mill", "italic", False),
        ([("ruined", ""), ("becomes", "Palace", hut(500, 500))], "Palace", "roman", False),
        ([("renamed", "Ashes"), ("gone", "")], "Ashes", "italic", True),
    ],
)
def test_a_place_has_one_name(changes, name, face, pale, every):
    [label] = lay_out(life(*changes), LAPTOP, every=every).labels
    assert (label.text, label.style.face, label.style.receded) == (name, face, pale)
    assert abs(label.pose.at - (500 + 500j)) < 150


def test_a_name_follows_its_place_and_forgets_where_it_was_dragged_to():
    scene = life(("moves", "", hut(2000, 900)))
    scene = replace(scene, marks=(replace(scene.marks[0], name_at=(300, 300)), scene.marks[1]))
    [label] = lay_out(scene, LAPTOP).labels
    assert (label.mark, label.text) == (2, "Mill")
    assert abs(label.pose.at - (2000 + 900j)) < 150


def test_a_bare_spot_has_its_name_on_it():
    [label] = lay_out(Scene(marks=(Mark(1, "The Waste", (), spot=(900, 700)),)), LAPTOP).labels
    assert label.pose.at == pytest.approx(900 + 700j)


def test_a_die_lies_where_it_was_put_and_a_name_makes_way():
    scene = replace(life(), dice=(Die(1, 1, 3, (500, 580)),))
    for every in (False, True):
        lettering = lay_out(scene, LAPTOP, every=every)
        assert lettering.dice[1].centre == (500, 580)
        assert not lettering.labels[0].outline.intersects(shapely.box(*lettering.dice[1]))


@pytest.mark.parametrize("pen", ["field", "forest", "pen"])
def test_a_die_lies_on_a_large_site_and_off_its_name(pen):
    site = loop(1500, 1000, 400, pen)
    lettering = lay_out(scene_of(("Sow the long field", site), dice=(Die(1, 1, 3),)), LAPTOP)
    die = shapely.box(*lettering.dice[1])
    assert shapely.Polygon(site.points[:, :2]).contains(die) and not lettering.labels[0].outline.intersects(die)


@pytest.mark.parametrize("seed", range(3))
def test_a_new_mark_moves_only_the_names_that_it_covers(seed):
    whole, before = evening(seed, 40), None
    for count in range(1, 41):
        after = lay_out(replace(whole, marks=whole.marks[:count]), LAPTOP, previous=before)
        drawn = shapely.box(*bounds(whole.marks[count - 1].strokes).grown(90))
        now = {label.mark: label.pose for label in after.labels}
        moved = [label for label in (before.labels if before else ()) if now.get(label.mark) != label.pose]
        assert [label.text for label in moved if not drawn.intersects(shapely.box(*label.box_with_leader))] == []
        before = after


@pytest.mark.parametrize("seed", range(4))
def test_an_export_and_a_reopened_game_keep_the_screens_layout(seed):
    whole, shown = evening(seed, 40), None
    for count in range(1, 41):
        shown = lay_out(replace(whole, marks=whole.marks[:count]), LAPTOP, previous=shown)
    for other in (lay_out(whole, 1, every=True), lay_out(whole, LAPTOP)):
        at = {label.mark: label.pose.at for label in other.labels}
        assert np.all([shapely.contains_xy(one.outline, at[one.mark].real, at[one.mark].imag) for one in shown.labels])


@pytest.mark.parametrize(
    ("kind", "paper", "face"),
    [
        ("world", "night", "roman"),
        ("village", "plain", "italic"),
        ("city", "night", "sans"),
        ("stars", "night", "sans"),
    ],
)
def test_each_kind_of_map_has_its_lettering(kind, paper, face):
    [label] = lay_out(replace(life(), kind=kind, paper=paper), LAPTOP).labels
    assert label.setting.face == face


@pytest.mark.parametrize("drawing", [hut(500, 500), line((300, 300), (2000, 900), "road")], ids=["level", "turned"])
def test_an_emoji_in_a_name_reaches_an_svg(drawing):
    def images(name):
        buffer, svg = QBuffer(), QSvgGenerator()
        svg.setOutputDevice(buffer)
        with QPainter(svg) as painter:
            lay_out(scene_of((name, drawing)), 1, every=True).paint(painter, FIRST_SHEET)
        return buffer.data().data().count(b"<image")

    assert (images("Dragon Peak"), images("Dragon 🐉 Peak")) == (0, 1)


@pytest.mark.parametrize("name", ["Pewter", "The Long Shore", "The Grey Sea"])
@pytest.mark.parametrize(
    ("coast", "afloat"), [(line((-20, 1400), (3860, 1500), "coast"), True), (loop(1900, 1080, 600, "coast"), False)]
)
def test_a_coasts_name_lies_in_its_sea_or_on_its_land(name, coast, afloat):
    scene = scene_of((name, coast))
    [label] = lay_out(scene, LAPTOP).labels
    water = ground_of(scene).water
    assert water.contains(label.outline) if afloat else not water.intersects(label.outline)


def test_a_small_realms_name_stays_ashore():
    scene = scene_of(("", loop(1900, 1080, 700, "coast")), ("Free Charcoal", loop(2450, 1080, 130, "border")))
    [label] = lay_out(scene, LAPTOP).labels
    assert (ground_of(scene).water & label.outline).area < 0.05 * label.outline.area


@pytest.mark.parametrize(("x", "drowned"), [(1500, True), (2400, False)])
def test_a_drowned_place_is_lettered_as_one_that_is_gone(x, drowned):
    town = Mark(1, "Ys", (stamped("castle", x, 1000),))
    lake = Mark(2, "", (loop(1500, 1000, 400, "coast"),))
    [label] = lay_out(Scene(marks=(town, lake), kind="village"), LAPTOP).labels
    assert (label.style.receded, label.style.face) == (drowned, "italic")


def test_a_hemmed_in_wood_is_not_named_on_the_marsh_beside_it():
    marsh = loop(1500, 1000, 190, "marsh")
    huts = [("", stamped("castle", x, y)) for x in (1760, 1880, 2000, 2120) for y in (770, 1230)]
    huts += [("", stamped("castle", x, y)) for x in (2130, 2260) for y in (880, 1000, 1120)]
    scene = scene_of(("", marsh), *huts, ("Mournwood", loop(1880, 1000, 120, "forest")))
    [label] = lay_out(scene, LAPTOP, every=True).labels
    assert abs(label.pose.at - (1500 + 1000j)) > 190
