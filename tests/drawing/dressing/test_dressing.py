"""What names say, how strokes are sorted into shapes, and what a dressing keeps."""

from math import cos, sin
from random import Random
from typing import get_args

import pytest

from indelible.drawing.catalogue import KINDS
from indelible.drawing.dressing import names, ranking
from indelible.drawing.dressing.dressing import AS_DRAWN, ISLAND, KEYS, LAKE, by_key, label_of, stamp_dressing
from indelible.drawing.dressing.dried import redressed, shapes_in
from indelible.drawing.dressing.names import subject_of, told_by
from indelible.drawing.dressing.ranking import hinted_by, ranked
from indelible.drawing.dressing.shapes import shapes_of
from indelible.drawing.dressing.wet import Choice, dress
from indelible.drawing.stamps import find_stamp
from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk
from indelible.games.core.mending import MendMark
from indelible.world.scene import Scene
from indelible.world.stroke import Pen, Stroke, pack
from tests.ui.tables import year


def line(*points, **fields):
    return Stroke(pack(points), seed=int(sum(map(sum, points))), **fields)


def ring(x, y, side):
    return line((x, y), (x + side, y), (x + side, y + side), (x, y + side), (x, y + side / 12))


def dot(x, y):
    return line((x, y), width=21)


LONG = line((300, 300), (900, 500), (1500, 400))
HOUSE = (line((2000, 1000), (2000, 1120), (2150, 1120), (2150, 1000)), line((1980, 1000), (2075, 910), (2170, 1000)))


@pytest.mark.parametrize(
    ("name", "form", "kind", "key"),
    [
        ("the Salt Road", "line", "world", "road"),
        ("Mountain Road", "line", "world", "road"),
        ("Road to the Sea", "line", "world", "road"),
        ("River Swan", "line", "world", "river"),
        ("River Cottage", "line", "village", None),
        ("River’s Daughter", "line", "world", None),
        ("Route 66", "line", "world", "road"),
        ("Lake Sorrow", "loop", "world", "lake"),
        ("LOCH NESS", "loop", "world", "lake"),
        ("Sierra Nevada", "line", "world", "ridge"),
        ("Río Grande", "line", "world", "river"),
        ("Mirkwood", "loop", "world", "forest"),
        ("Cashmere", "loop", "world", None),
        ("Kingdom of the Lakes", "loop", "world", "border"),
        ("Sea of Sand", "loop", "world", "desert"),
        ("The Great Fire", "loop", "city", "ruin"),
        ("The Flood", "loop", "village", "flood"),
        ("The Burn", "loop", "village", "ruin"),
        ("The Burn", "line", "village", "river"),
        ("Hot Spring", "loop", "village", "lake"),
        ("New huts", "loop", "village", "cottages"),
        ("The Candle Run", "line", "world", "journey"),
        ("Boundary stakes", "line", "village", "fence"),
        ("Wolf tracks", "line", "village", "footprints"),
        ("Cart ruts", "line", "village", "path"),
        ("Mill Lane", "line", "village", "path"),
        ("Mill Lane", "line", "city", "street"),
        ("Mill Lane", "line", "stars", "lane"),
        ("Usury", "line", "world", None),
        ("", "loop", "world", None),
        ("…", "loop", "world", None),
        ("검은 숲", "loop", "world", None),
    ],
)
def test_the_head_noun_decides(name, form, kind, key):
    assert told_by(name, form, kind) == (key and by_key(key))


@pytest.mark.parametrize(
    ("name", "stamp"),
    [
        ("wolves", "wolf"),
        ("wolf tracks", "pawprint"),
        ("a pack of wolves", "wolf"),
        ("River Cottage", "cottage"),
        ("Mount Hope", "mountain"),
        ("Pump Two", "pump"),
        ("Highkeep", "castle"),
        ("The Boast", None),
        ("Hope", None),
    ],
)
def test_a_click_becomes_the_stamp_that_it_is_named(name, stamp):
    assert told_by(name, "click", "village") == (stamp and stamp_dressing(stamp))


def test_the_word_files_name_only_pens_and_stamps_that_exist():
    words, likely = names._word_file(), ranking._likely()
    pens = {key for sense in words.sense for key in (sense.line, sense.loop)}
    pens |= {key for table in words.instead.values() for pair in table.items() for key in pair}
    pens |= {key for kind in KINDS for weights in getattr(likely, kind).values() for key in weights}
    assert pens <= {"", *KEYS, *get_args(Pen)}
    stamps = {sense.click for sense in words.sense if sense.click} | set(" ".join(likely.stamps.values()).split())
    assert [stamp for stamp in stamps if not find_stamp(stamp)] == []


@pytest.mark.parametrize("kind", KINDS)
def test_every_pen_of_a_kind_of_map_can_be_reached_from_the_row(kind):
    offered = [*ranked(LONG, "line", Scene(kind=kind)), *ranked(ring(900, 900, 600), "loop", Scene(kind=kind))]
    assert set(KINDS[kind].pens) <= {each.pen for each in offered}
    assert all(label_of(each, kind, loop=True) != "As drawn" for each in offered)


def test_the_card_brings_what_it_mentions_into_the_row():
    loop, scene = ring(900, 900, 600), Scene()
    before, after = (ranked(loop, "loop", scene, card).index(by_key("desert")) for card in ("", "A desert spreads."))
    assert after < before
    assert ranked(dot(900, 900), "click", scene, "Wolves come down.")[0] == stamp_dressing("wolf")


def test_strokes_are_sorted_into_lines_loops_clicks_and_pictures():
    strokes = (LONG, ring(2500, 200, 700), *HOUSE, dot(2070, 1060), dot(500, 1500), dot(700, 1500))
    assert shapes_of(strokes) == [("line", (0,)), ("loop", (1,)), ("doodle", (2, 3, 4)), ("click", (5, 6))]


@pytest.mark.parametrize("name", ["Widow Wood", "Old Mill", "Cold River", "Lake Sorrow"])
def test_no_name_replaces_a_doodle(name):
    assert dress(HOUSE, "village", name).strokes == HOUSE and hinted_by(name, "doodle", "village")


def test_a_spiral_is_a_doodle():
    spiral = line(*((900 + 9 * n * cos(n / 3), 900 + 9 * n * sin(n / 3)) for n in range(40)))
    assert shapes_of([spiral]) == [("doodle", (0,))]


def test_a_loop_named_for_a_village_is_filled_with_cottages():
    strokes = dress((ring(1000, 1000, 500),), "village", "Lastchance hamlet").strokes
    assert len(strokes) > 4 and {stroke.stamp for stroke in strokes} == {"cottage"}
    assert all(1000 <= side <= 1500 for stroke in strokes for side in stroke.points[0, :2])


def pens(ink):
    return [stroke.stamp or stroke.pen for stroke in ink.strokes]


def test_in_a_turn_the_name_is_for_the_main_shapes_and_not_for_what_lies_in_them():
    assert pens(dress((ring(1700, 700, 900), *HOUSE), "village", "Widow Wood")) == ["forest", "pen", "pen"]
    assert pens(dress((LONG, line((900, 1100), (900, 500))), "world", "Cold River")) == ["river", "river"]
    assert pens(dress((ring(500, 500, 900), ring(800, 800, 200)), "world", "Gull Isle")) == ["coast", "pen"]


def test_on_a_beginning_map_the_name_is_for_the_latest_shape_unless_it_is_plural():
    loops = ring(500, 500, 300), ring(900, 500, 300)
    assert pens(dress(loops, "world", "Gull Isle", several_things=True)) == ["pen", "coast"]
    assert pens(dress(loops, "world", "Gull Isles", several_things=True)) == ["coast", "coast"]


def test_a_chosen_pen_and_a_chosen_ink_outrank_the_name():
    assert pens(dress((line((300, 300), (1500, 400), pen="wall"),), "world", "Cold River")) == ["wall"]
    assert dress((line((300, 300), (1500, 400), ink="plum"),), "world", "Cold River").strokes[0].ink == "plum"


@pytest.mark.parametrize("seed", range(40))
def test_whatever_is_drawn_named_chosen_and_mended_no_line_is_lost(seed):
    chance, played = Random(seed), year("tell")
    kind = played.table.world.kind

    def any_stroke():
        x, y, size = chance.uniform(300, 2500), chance.uniform(300, 1200), chance.choice((60, 200, 800))
        points = [(x + chance.uniform(0, size), y + chance.uniform(0, size)) for _ in range(chance.randint(2, 6))]
        return chance.choice((dot(x, y), ring(x, y, size), line(*points)))

    def any_dressing(stroke, form):
        return chance.choice([AS_DRAWN, stamp_dressing("wolf"), KEYS["tents"], *ranked(stroke, form, Scene(kind=kind))])

    drawn = tuple(any_stroke() for _ in range(chance.randint(1, 6)))
    chosen = [shape for shape in shapes_of(drawn) if chance.random() < 0.4]
    choices = [Choice(form, members, any_dressing(drawn[members[0]], form)) for form, members in chosen]
    name = chance.choice(("Cold River", "Widow Wood", "Gull Isle", "wolves", "Usury"))
    played = played.do(AddInk(drawn)).do(NameMark(name, dressed=dress(drawn, kind, name, choices).strokes))
    for _ in range(4):
        mark = played.table.world.marks[-1]
        assert {stroke.packed for stroke in mark.lines} == {stroke.packed for stroke in drawn}
        shape = chance.choice(shapes_in(mark, kind))
        played = played.do(MendMark(mark.id, redressed(mark, [shape], any_dressing(shape.drawn[0], shape.form), kind)))


def test_a_hull_and_its_sail_are_one_picture_and_three_houses_one_thing():
    assert shapes_of([ring(900, 900, 150), ring(930, 790, 100)]) == [("doodle", (0, 1))]
    houses = tuple(ring(x, 900, 110) for x in (900, 1090, 1280))
    assert len(dress(houses, "village", "Home", several_things=True).named) == 3


@pytest.mark.parametrize(
    ("card", "subject"),
    [
        ("Who gains? Mark a boundary stone, moved by night.", "boundary stone"),
        ("Mark a border ruled across the map.", "border"),
        ("Mark an ancient wall painting.", "ancient wall painting"),
        ("Mark the pair of scales that weighs two places.", "scales"),
        ("Mark two nations, and the river between.", "nations"),
        ("Mark a line of graves.", ""),
        ("What is the oldest river?", ""),
    ],
)
def test_a_card_asks_for_its_subject_unless_that_is_a_figure_of_speech(card, subject):
    assert subject_of(card) == subject


@pytest.mark.parametrize(
    ("name", "side", "dressing"),
    [("Harrowmere", 2000, ISLAND), ("Aldoria", 2000, ISLAND), ("Loch Harrow", 2000, LAKE), ("Harrowmere", 600, LAKE)],
)
def test_a_vast_loop_on_a_new_world_is_land_unless_a_whole_word_says_otherwise(name, side, dressing):
    corners = [(0, 0), (1.4 * side, 0), (1.4 * side, side), (0, side), (0, 10)]
    assert dress((Stroke(pack(corners)),), "world", name, several_things=True).shapes[0].dressing == dressing


@pytest.mark.parametrize(("side", "dressing"), [(900, by_key("border")), (200, AS_DRAWN)])
def test_a_loop_too_large_for_a_building_is_what_the_card_asks_for(side, dressing):
    assert dress((ring(500, 500, side),), "world", "The Owl Courts", subject="territory").shapes[0].dressing == dressing


def test_a_large_loop_is_a_realm_when_the_card_asks_for_one_whatever_its_name():
    [loop] = dress((ring(500, 500, 600),), "world", "The Promised Valley", subject="new nation").shapes
    assert loop.dressing == by_key("border")


def test_a_row_of_sketched_peaks_on_a_beginning_map_is_one_thing():
    lefts = 1000, 1250, 1500, 1810
    peaks = tuple(line((x, 700), (x + 115, 500), (x + 230, 700)) for x in lefts)
    ink = dress(peaks, "world", "The Anvil Mountains", several_things=True)
    assert (len(ink.shapes), len(ink.things)) == (2, 1)


def test_no_two_dressings_of_a_small_loop_share_a_label():
    offered = ranked(ring(500, 500, 120), "loop", Scene(kind="village"), "We dig a lake by the forest.")
    labels = [label_of(each, "village", loop=True) for each in offered]
    assert "Lake" in labels and len(labels) == len(set(labels))


def test_a_fish_in_one_stroke_is_a_doodle_and_a_triangle_is_a_loop():
    fish = [(0, 40), (76, 0), (200, 78), (190, 5), (80, 84), (0, 40)]
    triangle = [(0, 0), (200, 0), (100, 150), (4, 6)]
    assert [shapes_of([Stroke(pack(points))])[0].form for points in (fish, triangle)] == ["doodle", "loop"]


@pytest.mark.parametrize(
    ("name", "form", "kind", "look"),
    [
        ("Ice Planet Korr", "click", "stars", "ice-planet"),
        ("Red Sun", "click", "stars", "red-star"),
        ("Homecoming Fleet", "click", "world", "ship"),
        ("Homecoming Fleet", "click", "stars", "fleet"),
        ("The Docks", "loop", "city", "oldtown"),
        ("Rat Alleys", "loop", "city", "slum"),
        ("The Great Burning", "loop", "world", "ruin"),
    ],
)
def test_a_name_is_read_for_its_kind_of_map(name, form, kind, look):
    told = told_by(name, form, kind)
    assert (told.stamp or told.pen) == look
