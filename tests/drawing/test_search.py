from typing import get_args

import pytest

from indelible.drawing.english import singulars
from indelible.drawing.search import Drawable, Search, drawings_among, pens_and_stamps
from indelible.drawing.stamps import stamped
from indelible.world.marks import Kind, Mark
from indelible.world.stroke import Stroke, pack


@pytest.fixture(scope="module")
def search():
    return Search(pens_and_stamps("world"))


def among(*entries):
    return Search(Drawable("stamp", str(n), name, "", tuple(words)) for n, (name, *words) in enumerate(entries))


def names(search, words):
    return [match.name for match in search.find(words).matches]


@pytest.mark.parametrize("kind", get_args(Kind))
def test_coast_is_the_coast_pen_whatever_the_kind_calls_it(kind):
    search = Search(pens_and_stamps(kind))
    assert search.find("coast").matches[0][:2] == ("pen", "coast")
    for pen in (drawable for drawable in search.drawables if drawable.type == "pen"):
        assert search.find(pen.name).matches[0] == pen


def test_every_stamp_is_first_among_stamps_for_its_name(search):
    for stamp in (drawable for drawable in search.drawables if drawable.type == "stamp"):
        assert next(match for match in search.find(stamp.name).matches if match.type == "stamp") == stamp


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("  HUT ", "hut"),
        ("lighth", "lighthouse"),
        ("wells", "well"),
        ("wolves", "wolf"),
        ("headstone", "grave"),
        ("fire", "fire"),
        ("flames", "flame"),
        ("mountain", "mountain"),
        ("mountains", "ridge"),
        ("the old light house", "lighthouse"),
        ("wind mill", "windmill"),
        ("a castle on a hill", "castle"),
        ("lighthuse", "lighthouse"),
        ("fill", "wash"),
        ("generator", "steam-engine"),
        ("radio tower", "radio-mast"),
        ("snow", "snow"),
        ("tavern", "inn"),
        ("pub", "inn"),
        ("inn", "inn"),
        ("beer", "tavern"),
    ],
)
def test_the_best_match_comes_first(search, words, first):
    assert search.find(words).matches[0].id == first


def test_the_kind_of_map_settles_a_close_call():
    first = {kind: Search(pens_and_stamps(kind)).find("fortress").matches[0].name for kind in ("world", "stars")}
    assert first["stars"] == "Space fortress" != first["world"]


@pytest.mark.parametrize(("kind", "pen"), [("world", "road"), ("stars", "lane")])
def test_a_route_is_drawn_and_not_stamped(kind, pen):
    assert Search(pens_and_stamps(kind)).find("route").matches[0][:2] == ("pen", pen)


def test_a_thing_comes_before_what_is_merely_named_after_it():
    search = among(("Volcano", "lava", "fire"), ("Fire engine",), ("Flame", "fire"), ("Fireworks",))
    assert names(search, "fire") == ["Flame", "Volcano", "Fire engine", "Fireworks"]


def test_a_phrase_finds_the_very_thing_or_else_its_noun_and_says_what_is_lacking():
    rest = ("Broken sword",), ("Bridge",)
    assert names(among(*rest, ("Broken bridge",)), "broken bridges")[0] == "Broken bridge"
    matches, missed = among(*rest).find("broken bridge")
    assert (matches[0].name, missed) == ("Bridge", ["broken"])


@pytest.mark.parametrize(
    ("plural", "one"),
    [("children", "child"), ("geese", "goose"), ("oxen", "ox"), ("knives", "knife"), ("ferries", "ferry"),
     ("churches", "church"), ("fishermen", "fisherman"), ("volcanoes", "volcano"), ("houses", "house")],
)  # fmt: skip
def test_plurals(plural, one):
    assert one in singulars(plural)


@pytest.mark.parametrize("words", ["", " ", "zzyzx", "(.*[", "\u00ad", "x" * 120])
def test_nonsense_finds_nothing(search, words):
    assert search.find(words).matches == []


def test_the_maps_own_drawings_are_found_by_name():
    line = Stroke(pack([(0, 0), (9, 9)]))
    marks = [
        Mark(1, "Zzyzx Hall", (line,)),
        Mark(2, "Zzyzx", (stamped("hut", 0, 0),)),
        Mark(3, "", (), fog=(0, 0, 1, 1)),
    ]
    assert [match[:2] for match in Search(drawings_among(marks)).find("zzyzx").matches] == [("drawing", "1")]


@pytest.mark.parametrize(
    ("kind", "words", "first"),
    [
        ("city", "train station", "Railway station"),
        ("city", "station", "Railway station"),
        ("stars", "station", "Space station"),
        ("stars", "signal", "Satellite"),
        ("stars", "sun", "Dwarf star"),
        ("stars", "star", "Distant star"),
        ("stars", "gate", "Jump gate"),
        ("stars", "port", "Spacedock"),
        ("stars", "blockade", "Fleet"),
        ("stars", "ring", "Orbit"),
        ("stars", "house", "House"),
        ("stars", "tree", "Tree"),
        ("stars", "town", "Town"),
        ("world", "sun", "Sun"),
    ],
)
def test_a_word_means_what_it_would_on_that_kind_of_map(kind, words, first):
    assert names(Search(pens_and_stamps(kind)), words)[0] == first


def test_every_planet_and_sun_is_in_the_space_category(search):
    bodies = [each for each in search.drawables if each.name.lower().endswith(("planet", " star", "moon"))]
    assert len(bodies) > 10 and {each.group for each in bodies} == {"Space"}


def test_a_pen_answers_first_to_its_usual_name_on_any_kind_of_map():
    best = Search(pens_and_stamps("village")).find("forest").matches[0]
    assert (best.type, best.name) == ("pen", "Wood")
