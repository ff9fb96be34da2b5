"""The samples give their stated results, and whatever is wrong or unclear is named."""

import json

import pytest

from indelible.bundled import resource
from indelible.cards.decks import bundled_ages, bundled_oracle
from indelible.cards.reading import as_json, as_text, read_deck, read_pasted
from tests.cards.reading.kept import AGES, ORACLE, SAMPLES, saved


@pytest.mark.parametrize(
    "path", sorted([*SAMPLES.glob("oracle/*"), *SAMPLES.glob("three-ages/*")]), ids=lambda p: p.name
)
def test_a_sample_gives_its_cards_and_no_problems(path):
    game, cards = ("quiet-year", ORACLE) if path.parent.name == "oracle" else ("three-ages", AGES)
    assert as_json(read_deck(path)) == {"game": game, "cards": cards, "problems": []}


def test_a_missing_card_is_a_warning():
    reading = read_deck(SAMPLES / "flawed" / "seven-of-clubs-missing.csv")
    assert not reading.failed
    assert as_json(reading)["problems"] == [{"level": "warning", "message": "No entry for the 7 of clubs."}]
    assert "51 cards" in as_text(reading)


@pytest.mark.parametrize(
    ("name", "said"),
    [("four-of-hearts-twice.csv", "4 of hearts"), ("not-a-deck.csv", "needs a playing card"), ("gone.csv", "gone.csv")],
)
def test_a_flawed_file_is_an_error(name, said):
    reading = read_deck(SAMPLES / "flawed" / name)
    assert reading.failed
    assert said in as_json(reading)["problems"][0]["message"]


@pytest.mark.parametrize(
    ("text", "level", "said"),
    [
        ("Card,Text\n7H,One.\n7X,Two.", "error", "Row 3: cannot tell which card “7X”"),
        ("Card,Text\n7H,One.\n8,Two.", "error", "Row 3: the card has a rank, but no suit"),
        ("Season,Card,Text\nSpring,7H,One.\nSpring,8S,Two.", "error", "Row 3: cannot tell"),
        ("Season,Rank,Text\nSpring,7,One.\nSprnig,8,Two.", "error", "“Sprnig”"),
        ("Card,Text\n7H,A bell rings, and nobody comes.", "error", "Row 2: there are words under no heading"),
        ('Card,Text\n7H,"A bell rings.\n8H,"A goat."\n', "error", "Row 2: a quotation mark"),
        ("7H,A bell rings, and nobody comes.\n8H,A goat.", "warning", "Row 1: one sentence seems to be cut"),
        ("Card,Text\n7H,One.\nJoker,Two.", "warning", "Row 3: the game uses no jokers"),
        ("Card,Text\n7H,One.\n7H,One.", "warning", "7 of hearts is there twice"),
        ("Card,Text,Author\n7H,One.,North", "warning", "“Author” is not part of a card"),
        ("Card,Text,Effect\n7H,One.,Start a project", "warning", "Effects are not read"),
        ("Card,Text,Option 1,Option 2\n7H,Rain.,One.,Two.", "warning", "Row 2: the text above the choices"),
        (f"Card,Text\n7H,{'long ' * 500}", "error", "more than 2,000 characters"),
        ('[{"x": "7H", "text": "One."}, {"season": "Spring", "x": "2S", "text": "Two."}]', "error", "“Spring / 2S”"),
        ('{"7H": {"text": "One.", "back": {"text": "Ours"}}}', "warning", "under “text” and “back”"),
        ('{"7H": {"text": "One.", "links": [{"text": "Ours"}]}}', "warning", "“links” is not part of a card"),
        ('{"7H": {"faces": [{"text": "One."}], "back": {"text": "Ours"}}}', "warning", "under “faces” and “back”"),
        ('{"7H": "One.", "7H": "Two."}', "error", "7 of hearts is there twice"),
        ('{"spring": {"0": "One.", "1": "Two.", "7": "Three."}}', "error", "“0”"),
        ('{"spring": ["One.", "Two."]}', "error", "needs 13 entries"),
        ('{"7H": "One.",\n"8H": "Tw', "error", "broken at line 2"),
        ("6 of Hearts\nOne.\n7 of Harts\nTwo.", "error", "Line 3: cannot tell which card “7 of Harts”"),
        ("7H\nOne.\nor\nTwo.\n\nPrinted at home.", "warning", "Line 6: “Printed at home.” was read as part"),
        ("Spring\nThe thaw begins.\n7\nOne.", "warning", "Line 2: this belongs to no card"),
        ("Tone,Verb,Prompt\nBleak,Seed,Mark it.\nSunny,Seed,Mark it.", "error", "Row 3: the card has the Tone “Sunny”"),
        ("Tone,Verb,Prompt\nBleak,Seed,Mark it.\n,Seed,Mark that.", "error", "Row 3: the card has no Tone"),
        ("Tone,Verb,Prompt\nBleak,,Mark it.", "error", "Row 2: the card has no Verb"),
        ("Bleak, Seed\nMark it.\n- Who?\n\nBrigth, Seed\nMark that.\n- Why?", "error", "Line 5: the card has the Tone"),
        ("Bleak, End of Age\nIt ends.\n- Mark one.\n- Mark two.", "error", "three prompts. It has 2"),
        ("Shopping\n1. Milk\n2. Bread\n3. Jam", "error", "No cards were found"),
        ("", "error", "No cards were found"),
    ],
)
def test_what_is_unclear_is_named(text, level, said):
    problems = read_pasted(text).problems
    assert [problem.level for problem in problems if said in problem.message] == [level], problems[:3]


@pytest.mark.parametrize("text", ["Is it lost? Or was it left?", "Fish or fowl?", "2 * 3 * 4 <name> & snake_case_word"])
def test_ordinary_words_are_left_alone(text):
    assert [option.text for option in read_pasted(f"7H\n{text}").deck.cards[0].options] == [text]


@pytest.mark.parametrize(
    ("data", "level", "said"),
    [
        (b"%PDF-1.4\n7H\nRain.", "error", "not a text file"),
        (b"{\\rtf1 7H\\par Rain.}", "error", "not a text file"),
        (b"\x89PNG\r\n\x1a\n" + bytes(40), "error", "not a text file"),
        ("7H\nRain.".encode("utf-16")[:-1], "error", "damaged or cut short"),
        ("7H\nКто-то оставил у колодца старый чайник.".encode("cp1251"), "warning", "save it as UTF-8"),
    ],
    ids=["PDF", "RTF", "PNG", "cut short", "legacy encoding"],
)
def test_bytes_that_may_not_be_the_text_are_named(data, level, said, tmp_path):
    problems = read_deck(saved(tmp_path, "deck.txt", data)).problems
    assert [problem.level for problem in problems if said in problem.message] == [level]


def test_effects_are_never_taken_from_words():
    reading = read_pasted("Card,Text,Effects\n7H,Start a project.,Start a project")
    assert reading.deck.cards[0].options[0].effects is None


def test_the_bundled_files_read_as_the_bundled_decks():
    assert read_deck(resource("decks", "oracle.toml")) == (bundled_oracle(), ())
    assert read_deck(resource("decks", "three-ages.toml")) == (bundled_ages(), ())


def test_a_newer_deck_file_is_refused():
    newer = {"game": "quiet-year", "name": "Next", "version": 2, "cards": ORACLE}
    assert "newer Indelible" in as_text(read_pasted(json.dumps(newer)))


def test_a_broken_file_in_a_folder_is_named_and_the_rest_are_read(tmp_path):
    saved(tmp_path, "spring.txt", "7\nOne.")
    saved(tmp_path, "summer.json", '{"7": ')
    reading = read_deck(tmp_path)
    assert reading.problems[0].message.startswith("File summer.json: ")
    assert reading.failed
    assert len(reading.deck.cards) == 1
