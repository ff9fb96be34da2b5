import pytest

from indelible.book.book import book_of
from indelible.book.mentions import Mentions, Target
from indelible.drawing.stamps import stamped
from indelible.export.options import Options
from indelible.games.chronicle import stories
from indelible.games.commands import NameChapter, NameMark
from indelible.games.core.ink import AddInk
from tests.export.worlds import saga, until_turn, valley
from tests.games.tables import Played, year_opening


def places(table, **options):
    return {place.name: place for place in book_of(table, Options(**options).book_view(table)).gazetteer}


@pytest.mark.parametrize("game", ["quiet-year", "three-ages"])
def test_a_place_has_one_entry_with_its_life_in_order(game):
    found = places(saga(game))
    town = found["Highkeep"]
    assert "Saltmarket" not in found
    assert (town.former_names, town.description, town.reference) == (("Saltmarket",), "Castle", "E3")
    happened = ["was drawn", "grew", "was ruined", "was rebuilt as Highkeep"]
    assert [event.what for event in town.life] == [f"Saltmarket {what}" for what in happened]
    assert [event.passage.key for event in town.life] == ["set-up", "turn-1", "turn-3", "turn-4"]


def test_a_drowning_is_told_at_the_turn_when_the_sea_came():
    port = places(saga())["Sunk Ferry"]
    assert port.state == "drowned"
    assert (port.life[1].what, port.life[1].passage.key) == ("Fenn’s Ferry was drowned by The Hungry Bay", "turn-5")
    assert "Fenn’s Ferry was drowned by The Hungry Bay" in [line.text for line in port.life[1].passage.lines]


def test_the_afterword_is_a_last_chapter_that_can_be_left_out():
    whole, ended = (book_of(saga(), Options(afterword=wanted).book_view(saga())) for wanted in (True, False))
    assert [book.chapters[-1].title for book in (whole, ended)] == ["Afterword", "Spring"]
    assert [line.text for line in whole.chapters[-1].passages[0].lines] == [
        "The Reed Folk was gone",
        "Highkeep still stands.",
    ]
    before = places(saga(), afterword=False)["The Reed Folk"]
    assert (places(saga())["The Reed Folk"].state, before.state, len(before.life)) == ("gone", "standing", 3)


def test_a_year_leaves_out_its_bookkeeping_and_closes_on_its_lists():
    table = Played(year_opening()).play().table
    (story,) = stories(table)
    passages = [passage for chapter in book_of(table).chapters for passage in chapter.passages]
    counting = {line.label for line in story.lines if line.bookkeeping}
    assert counting
    assert not counting & {line.label for passage in passages for line in passage.lines}
    closing = " ".join(line.sentence for line in passages[-1].lines)
    assert story.abundances
    assert all(thing in closing for thing in (*story.abundances, *story.scarcities, "Contempt"))
    assert closing.count("Left unfinished") == len(story.unfinished)


def test_an_age_keeps_its_number_and_shows_its_name():
    chapter = book_of(valley("three-ages").do(NameChapter("Age I", "Salt")).table).chapters[1]
    assert (chapter.name, chapter.title) == ("Age I", "Age I: Salt")


def test_an_earlier_games_afterword_comes_after_its_last_turn():
    played = Played(year_opening(after=saga("three-ages"))).play(until_turn(1))
    book = book_of(played.table)
    band = next(place for place in book.gazetteer if place.name == "The Reed Folk")
    assert band.life[-1].passage.key == "game-1-afterword"
    states = [chapter.scene.places.of(band.id).state for chapter in book.chapters]
    assert states == ["standing", "standing", "ghost", "ghost", "ghost"]


def test_a_places_neighbours_are_the_nearest_named_ones_within_reach():
    game = Played(year_opening())
    for name, x in ("Here", 500), ("Far", 1000), ("Third", 850), ("", 520), ("First", 560), ("Second", 300):
        game.do(NameMark(name, spot=(x, 500)) if name else AddInk((stamped("tent", x, 500),)))
        game.do(*[NameMark("")] * (not name))
    book = book_of(game.table)
    assert [book.places[number].name for number in book.places[1].near] == ["First", "Second", "Third"]


NAMES = ["Well", "The Old Mill", "Old Mill Lane", "Fenn’s Ferry", "青山村", "नदी", "A"]


@pytest.mark.parametrize(
    ("typed", "linked"),
    [
        ("All is well at the Well, not at Wellow.", ["Well"]),
        ("From the old mill up Old Mill Lane to Old Mill.", ["the old mill", "Old Mill Lane", "Old Mill"]),
        ("Fenn's Ferry’s bell", ["Fenn's Ferry"]),
        ("他们去青山村了", ["青山村"]),
        ("नदीं", []),
        ("A [[ a ]] and [[WELL]]", ["a", "WELL"]),
        ("[[No Well here]] [[Well", ["Well"]),
    ],
)
def test_names_are_found_in_typed_words(typed, linked):
    spans = Mentions((name, Target("place", n)) for n, name in enumerate(NAMES)).split(typed)
    assert [span.text for span in spans if span.target] == linked
