import json

from indelible.cards.effects import Effect
from indelible.games.core.players import WriteNote
from indelible.games.core.turns import FinishEarly
from indelible.games.quiet_year import rules
from tests.games.tables import Played, ages_opening, year_opening
from tests.games.years import year_with

SHARED = {
    "format",
    "version",
    "title",
    "game",
    "players",
    "over",
    "map",
    "paper",
    "marks",
    "turns",
    "undrawn",
    "earlier",
    "people",
    "chapter_names",
    "afterword",
}
TURN = {"number", "player", "chapter", "card", "marks", "notes"}


def as_read(game):
    return json.loads(json.dumps(game.record, allow_nan=False))


def test_a_year_is_recorded_in_the_agreed_shape():
    year = year_with({2: Effect("discard")}).week(project=("Mend the weir", 1)).event()
    year.do(WriteNote(year.prompt.notes[0][0], "It rained")).talk().start("Dig a well", 3)
    record = as_read(year)
    assert set(record) == SHARED | {"abundances", "scarcities", "contempt", "projects", "reflection"}
    assert [record[key] for key in ("format", "version", "title", "game", "players", "over", "undrawn")] == [
        "indelible-record", 1, "The Salt Reach", "quiet-year", ["North", "East", "South"], False, []
    ]  # fmt: skip
    assert record["map"] == {"left": 0, "top": 0, "width": 3840, "height": 2160, "kind": "world", "style": "painted"}
    assert record["marks"][0] == {
        "id": 1, "name": "Mend the weir", "player": "North", "turn": 1, "layer": "Spring", "changes": None,
        "change": None, "place": 1, "spot": None, "afterword": False, "note": None, "veiled": False, "stray": False,
        "between": False, "earlier": None, "strokes": [{
            "points": [[500, 500], [540, 530], [590, 510]], "width": 6, "colour": "#2b2118",
            "pen": "pen", "stamp": None, "rings": None,
        }],
    }  # fmt: skip
    assert record["turns"][1] == {
        "number": 2, "player": "East", "chapter": "Spring", "marks": [2],
        "card": {
            "rank": "2", "suit": "hearts", "text": "First on 2 of hearts.",
            "options": [{"text": "First on 2 of hearts."}, {"text": "Second on 2 of hearts."}],
        },
        "choice": 1, "weather": False, "effects": ["discard cards"], "discarded": [{"rank": "3", "suit": "hearts"}],
        "actions": ["project"], "dice": {"2": 3}, "notes": [{"about": "What happened", "text": "It rained"}],
        "contempt": [],
    }  # fmt: skip
    assert record["turns"][0]["dice"] == {"1": 1}
    assert record["projects"] == [
        {"id": 1, "name": "Mend the weir", "mark": 1, "player": "North", "started": 1, "weeks": 1,
         "ended": 2, "outcome": "completed", "narrator": "North", "became": None},
        {"id": 2, "name": "Dig a well", "mark": 2, "player": "East", "started": 2, "weeks": 3,
         "ended": None, "outcome": None, "narrator": None, "became": None},
    ]  # fmt: skip


def test_three_ages_is_recorded_in_the_agreed_shape():
    game = Played(ages_opening()).go_to("answer")
    record = as_read(game.do(WriteNote(game.prompt.notes[-1][0], "Nobody knows")).play())
    first, last = record["turns"][0], record["turns"][-1]
    assert set(record) == SHARED | {"arc"}
    assert set(first) == set(last) == TURN | {"question", "answer"}
    assert set(first["card"]) == {"id", "tone", "verb", "prompt", "questions"}
    assert set(last["card"]) == {"id", "tone", "verb", "vibe", "prompts"}
    assert (first["question"] in first["card"]["questions"], first["answer"]) == (True, "Nobody knows")
    assert [id for turn in record["turns"] for id in turn["marks"]] == [mark["id"] for mark in record["marks"]]


def test_cards_to_come_are_kept_out_until_the_game_is_over():
    year = year_with({1: Effect("discard")}).week()
    assert "on 2 of hearts" not in str(year.record)
    assert "on 3 of hearts" not in str(year.record)
    record = year.do(FinishEarly()).record
    assert record["turns"][0]["discarded"][0]["options"][0] == {"text": "First on 2 of hearts."}
    assert (record["undrawn"][0]["card"]["rank"], record["undrawn"][-1]["chapter"]) == ("3", "Winter")


def test_every_card_of_a_year_is_drawn_discarded_or_undrawn_in_deck_order():
    game = Played(year_opening(seed=3)).play()
    record = as_read(game)
    seen = [card for turn in record["turns"] for card in (turn["card"], *turn["discarded"])]
    cards = seen + [row["card"] for row in record["undrawn"]]
    assert [(card["rank"], card["suit"]) for card in cards] == list(game.table.play.dealt)


def test_a_project_keeps_the_name_and_weeks_of_its_start_but_takes_a_correction():
    year = year_with().week(project=("Mend the wier", 2)).do(rules.CorrectDie(1, 9), rules.RenameProject(1, "Mend it"))
    assert [(project["name"], project["weeks"]) for project in year.record["projects"]] == [("Mend it", 2)]
