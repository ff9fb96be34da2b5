"""The world as it stands: who holds what, what is known of it, and what is left open."""

import pytest

from indelible.book.book import book_of
from indelible.book.mentions import Mentions, Target
from indelible.book.present import Present
from indelible.drawing.stamps import stamped
from indelible.games.commands import NameMark
from indelible.games.core.cast import AddFigure
from indelible.games.core.ink import AddInk, VeilMark
from indelible.games.core.players import VeilNote, WriteNote
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.contempt import ChangeContempt
from indelible.games.three_ages.rules import ChooseQuestion, DrawCard, EndTurn
from indelible.games.three_ages.state import current_card
from tests.drawing.ground.crude import box, crude
from tests.games.tables import Played, ages_opening
from tests.games.years import year_with


def draw(game, name, stroke, **details):
    game.do(AddInk((stroke,)), NameMark(name, **details))
    return len(game.table.world.marks)


def say(game, words):
    return game.do(WriteNote(game.prompt.notes[-1][0], words))


@pytest.fixture
def world():
    """Two realms on a continent. The first card has been answered with a town on a river."""
    game = Played(ages_opening(2))
    draw(game, "Orrow", box("coast", 250, 200, 3000, 1950))
    draw(game, "Skerry", box("coast", 3300, 300, 3700, 700))
    draw(game, "Varn", box("border", 200, 150, 1500, 2000))
    draw(game, "Lethe", box("border", 1450, 150, 3050, 2000))
    draw(game, "The Ammer", crude("river", (900, 400), (900, 1990)))
    draw(game, "Gull Light", stamped("lighthouse", 3500, 500))
    game.go_to("draw").do(AddFigure("Brother Ilm"), DrawCard())
    draw(game, "Tolby", stamped("town", 960, 1000))
    return say(game.do(ChooseQuestion(0)), "Ilm sells salt here, and rows to Gull Light.")


def present(game):
    return Present(book_of(game.table))


def facts(game, name):
    book = book_of(game.table)
    topic = Present(book).place(next(place.id for place in book.gazetteer if place.name == name))
    return {"is": topic.about} | {fact.label or fact.kind: fact.text for fact in topic.facts}


def test_a_place_says_what_it_is_where_it_lies_what_asked_for_it_and_who_is_there(world):
    card = current_card(world.table)
    assert facts(world, "Tolby") == {
        "is": "Town",
        "Held by": "Varn",
        "On": "Orrow",
        "Beside": "The Ammer",
        "People": "Brother Ilm",
        "card": card.prompt,
        card.questions[0]: "Ilm sells salt here, and rows to Gull Light.",
    }


def test_lands_and_realms_list_what_stands_in_them_and_their_neighbours(world):
    assert facts(world, "Varn") == {
        "is": "Realm",
        "On": "Orrow",
        "Holds": "The Ammer (river) and Tolby (town)",
        "Borders": "Lethe",
    }
    assert facts(world, "Orrow") == {"is": "Continent", "Realms": "Varn and Lethe"}
    assert facts(world, "Skerry") == {"is": "Island", "Here": "Gull Light (lighthouse)"}
    assert facts(world, "Gull Light")["Held by"] == "no realm"


def test_a_town_goes_to_the_realm_that_takes_its_land(world):
    draw(world, "", box("border", 700, 800, 1700, 1200), changes=4, change="grows")
    assert facts(world, "Tolby")["Held by"] == "Lethe"


def test_a_second_mark_of_the_turn_has_its_answer_too(world):
    draw(world, "Tolby Mill", stamped("windmill", 1200, 1400))
    assert "Ilm sells salt here, and rows to Gull Light." in facts(world, "Tolby Mill").values()


def test_a_person_has_each_passage_that_mentions_them_and_its_places(world):
    topic = present(world).figure(1)
    assert [fact.text for fact in topic.facts] == [
        "Tolby and Gull Light",
        "Ilm sells salt here, and rows to Gull Light.",
    ]
    assert [world.table.world.mark(place).name for place in topic.places] == ["Tolby", "Gull Light"]


def test_a_question_that_is_quoted_elsewhere_names_what_it_was_asked_about(world):
    assert f"Tolby: {current_card(world.table).questions[0]}" in facts(world, "Gull Light")


def test_in_full_each_named_place_has_one_entry(world):
    sections = {section.key: [topic.title for topic in section.topics] for section in present(world).in_full}
    assert list(sections) == ["lands", "people", "loose-ends", "timeline", "places"]
    assert sections["lands"] == ["Varn", "Lethe", "Orrow", "Skerry"]
    assert sections["places"] == ["The Ammer", "Gull Light", "Tolby"]


def test_the_questions_that_were_not_chosen_are_loose_ends_and_so_is_a_place_long_left_alone(world):
    unasked = current_card(world.table).questions[1:]
    [topic] = present(world).loose_ends
    assert (topic.title, tuple(fact.text for fact in topic.facts[1:])) == ("Tolby", unasked)
    world.do(EndTurn()).play(until=lambda table: table.turn > 11)
    left_alone = [topic.title for topic in present(world).loose_ends if topic.about == "Long left alone"]
    assert left_alone == ["Tolby", "Place 8"]


def test_a_years_loose_ends_are_its_discussions_projects_wants_and_contempt():
    year = year_with().week(project=("Mend the weir", 4)).event().talk().do(rules.ChooseAction("discuss"))
    say(year, "Who opened the sluice?").do(ChangeContempt(2))
    assert [
        (topic.title, *(fact.text for fact in topic.facts)) for topic in present(year.do(rules.GoOn())).loose_ends
    ] == [
        ("Week 2", "Who opened the sluice?"),
        ("Mend the weir", "3 weeks left"),
        ("Scarce", "Rope and Sleep"),
        ("Contempt", "South (1 token)"),
    ]


def test_the_timeline_has_a_line_for_each_turn_that_made_something(world):
    [age] = present(world).timeline
    assert (age.title, [fact.sentence for fact in age.facts]) == ("Age I", ["Turn 1: Tolby"])


def test_nothing_veiled_is_in_the_present(world):
    now = present(world.do(VeilNote(world.prompt.notes[-1][0]), VeilMark(7), VeilMark(3)))
    topics = [*(topic for section in now.sections for topic in section.topics), *now.lately(3), now.place(6)]
    words = " ".join(f"{topic.title} {[fact.sentence for fact in topic.facts]}" for topic in topics)
    assert "Lethe" in words and not any(secret in words for secret in ("Tolby", "Varn", "salt"))


@pytest.mark.parametrize(
    ("text", "links"), [("서울에서 왔다", 1), ("서울은 크다", 1), ("서울", 1), ("서울역", 0), ("남서울에", 0)]
)
def test_a_korean_name_is_found_before_a_particle_and_not_inside_a_word(text, links):
    assert sum(bool(span.target) for span in Mentions([("서울", Target("place", 1))]).split(text)) == links


def test_the_timeline_names_a_flood_once_and_leaves_out_what_has_no_name(world):
    draw(world, "", stamped("tent", 900, 1050))
    draw(world, "The Rising", box("flood", 700, 800, 1200, 1300))
    [[date]] = (age.facts for age in present(world).timeline)
    assert date.text.count("The Rising") == date.text.count(" by The Rising") > 0 and "unnamed" not in date.text
