"""YAML and scripts that are plain data are read, programs are refused, and no card is guessed or shifted."""

import json
import subprocess
import sys

import pytest
import yaml

from indelible.cards.reading import as_json, read_deck, read_pasted
from tests.cards.reading.kept import AGES, BY_SEASON, ENTRIES, ORACLE, SAMPLES, saved

KITE, FROGS = (
    ["A kite is stuck in the elm.", "The mill wheel squeaks."],
    ["Frogs fill the ditch.", "A gate is left open."],
)
DAM = {"QC": ["The dam cracks. We patch it tonight.", "The dam cracks. We move uphill."]}


def choices(report):
    assert not report.failed, report.problems[:3]
    return {card.rank + card.suit[0].upper(): [each.text for each in card.options] for card in report.deck.cards}


def refusal(report):
    assert report.deck is None
    assert report.failed
    return report.problems[0].message


HERON, PEDLAR = "A heron nests on the mill.", "A pedlar brings seed."
THINGS = ["heron", "pedlar", "ferry", "orchard", "bell", "goat", "lantern", "well", "fox", "bridge", "kiln"]
THINGS += ["miller", "storm"]
WILD = {
    "rank-after-text.js": {"2H": KITE, "3H": FROGS, "4H": ["The hens stop laying.", "A cart loses a wheel."]},
    "typed-list.ts": {"AH": KITE, "2H": FROGS},
    "export-after.ts": {"2H": KITE, "KH": FROGS},
    "block-text.yaml": {"AH": [f"The Kite: {KITE[0]} Who climbs for it?"], "2H": [f"The Ditch: {FROGS[0]}"]},
    "bullets-in-one-string.json": DAM,
    "choose-one-br.json": DAM,
    "card-name-under-a-title-key.json": {
        entry.code: [f"The {thing} is the talk of the week.", f"Nobody speaks of the {thing}."]
        for entry, thing in zip(BY_SEASON["Spring"], THINGS, strict=True)
    },
    "cards-inside-settings.js": {"AH": [HERON], "2H": [PEDLAR]},
    "choices-named-first-and-second.json": {
        "AH": [HERON, "The ford runs dry."],
        "2H": [PEDLAR, "The bees swarm early."],
    },
    "french-ace.csv": {
        "AH": ["Un héron niche sur le moulin."],
        "2H": ["Un colporteur apporte des graines."],
        "QH": ["Le gué est à sec."],
    },
    "words-on-the-face.json": {"AH": [HERON], "2H": [PEDLAR]},
    "rules-around-the-cards.txt": {"JS": [HERON], "QS": [PEDLAR]},
}


@pytest.mark.parametrize("name", WILD)
def test_a_wild_sample_reads_alike_from_its_file_and_pasted(name):
    path = SAMPLES / "wild" / name
    assert choices(read_deck(path)) == choices(read_pasted(path.read_text("utf-8"))) == WILD[name]


ACE_AND_TWO = {
    "named under an unknown key": json.dumps({"spring": [{"x": "♥2", "text": PEDLAR}, {"x": "♥A", "text": HERON}]}),
    "named under a key for text": json.dumps([{"entry": "2H", "body": PEDLAR}, {"entry": "AH", "body": HERON}]),
    "named again in a text column": f"Card,Event,Text\nAH,Ace of Hearts,{HERON}\n2H,Two of Hearts,{PEDLAR}",
    "columns about the text": f"Card,Event ID,Event type,Event\nAH,31,Omen,{HERON}\n2H,32,Guest,{PEDLAR}",
    "beside lists of ranks": json.dumps({"suit": "hearts", "ranks": [*"A234"], "cards": {"A": HERON, "2": PEDLAR}}),
    "a French ace as a key": json.dumps({"Cœur": {"As": HERON, "2": PEDLAR}}),
    "a French ace in capitals": f"VALEUR;COULEUR;TEXTE\nAS;CŒUR;{HERON}\n2;CŒUR;{PEDLAR}",
    "a French ace on its own line": f"Cœur\n\nAs\n{HERON}\n\n2\n{PEDLAR}",
    "below counts of cards": f"You need:\nA deck of cards\n13 cards\nOne card\n\nAH: {HERON}\n2H: {PEDLAR}",
    "beside a list of other objects": json.dumps(
        {"AH": {"text": HERON, "links": [{"text": "See the map."}]}, "2H": {"panels": [{"text": PEDLAR}]}}
    ),
}


@pytest.mark.parametrize("shape", ACE_AND_TWO)
def test_labels_are_told_from_words(shape):
    assert choices(read_pasted(ACE_AND_TWO[shape])) == {"AH": [HERON], "2H": [PEDLAR]}


def test_as_is_the_ace_of_spades_where_no_suit_is_given():
    assert choices(read_pasted(f"Card,Text\nAs,{HERON}\nAh,{PEDLAR}")) == {"AS": [HERON], "AH": [PEDLAR]}


def test_a_line_to_a_card_loses_its_trailing_comma():
    cards = choices(read_deck(SAMPLES / "wild" / "line-per-card"))
    assert [len(texts) for texts in cards.values()] == [2] * 13
    assert cards["KH"] == ["Who found the wall?", "Who lost the wall?"]


@pytest.mark.parametrize(
    "odd", ["44 ℃, 30 µm, № 61", "1,000 goats", 'He said, "go" twice', "---|---", "x = [1]", "note: [sic]", "});"]
)
def test_one_odd_line_does_not_change_how_the_rest_is_read(odd):
    text = (SAMPLES / "three-ages" / "typed.txt").read_text("utf-8").replace("• Who made the goat?", f"{odd}\n• Who?")
    cards = as_json(read_pasted(text))["cards"]
    assert cards[:3] + cards[4:] == AGES[:3] + AGES[4:]
    typed = "\n".join(f"{entry.code}, {' OR '.join(entry.texts)}" for entry in ENTRIES)
    assert as_json(read_pasted(f"{typed}\n{odd}"))["cards"][:51] == ORACLE[:51]


def records(run, write):
    return "[\n" + "".join(f"  {write(entry)}, // checked\n" for entry in run) + "]"


def by_rank(run):
    return records(run, lambda e: f"{{options: {e.texts!r}, value: '{e.rank}'}}")


SEASON_VARIABLES = "".join(f"const {name.lower()}Cards = {by_rank(run)};\n" for name, run in BY_SEASON.items())
ALL = records(ENTRIES, lambda e: f"{{card: '{e.code}', options: {e.texts!r}}}")
NESTED = {name.lower(): {e.rank: e.texts for e in run} for name, run in BY_SEASON.items()}
DECKS = {
    "variables.js": f"'use strict';\n{SEASON_VARIABLES}",
    "shorthand.cjs": SEASON_VARIABLES + "module.exports = {springCards, summerCards, autumnCards, winterCards};",
    "spread.mjs": SEASON_VARIABLES + "export default [...springCards, ...summerCards, ...autumnCards, ...winterCards]",
    "frozen.js": f"/* Ours\n   alone */\nexport const deck = Object.freeze({ALL});",
    "tables.ts": f"const SEASONS = {{hearts: 'Spring', clubs: 'Autumn'}};\nconst deck = {ALL} as const satisfies Deck;",
    "enums.ts": "import { Suit, type Card } from './types';\nexport enum Kind { A }\ninterface X { f(): void }\n"
    + "export const cards: ReadonlyArray<Card> = "
    + records(
        ENTRIES, lambda e: f"{{suit: Suit.{e.suit.title()}, rank: {e.number}, texts: {e.texts!r}, x: undefined}}"
    ),
    "templates.js": "const OR = '\\nor\\n';\nwindow.deck = "
    + records(ENTRIES, lambda e: f"{{id: '{e.code}', text: `{'${OR}'.join(e.texts)}` + ''}}"),
    "members.js": "const deck = {};\n" + "".join(f"deck.{name} = {by_rank(run)};\n" for name, run in BY_SEASON.items()),
    "commented.json": f"// Ours\n{ALL};",
    "printed.jsonl": "\n".join(repr({"card": e.code, "options": e.texts, "note": None}) for e in ENTRIES),
    "literal.py": f"DECK = {NESTED!r}\n",
    "nested.yaml": yaml.safe_dump(NESTED, allow_unicode=True),
    "blocks.yml": "---\n" + yaml.safe_dump(NESTED, default_style="|"),
    "flow.yaml": yaml.safe_dump(NESTED, default_flow_style=True),
    "documents.yaml": yaml.safe_dump_all({"card": e.code, "options": e.texts} for e in ENTRIES),
    "list.txt": yaml.safe_dump([{"rank": e.rank, "suit": e.suit, "options": e.texts} for e in ENTRIES]),
}


@pytest.mark.parametrize("name", DECKS)
def test_every_shape_gives_the_same_oracle(name, tmp_path):
    report = read_deck(saved(tmp_path, name, DECKS[name]))
    assert not report.failed, report.problems[:3]
    assert as_json(report)["cards"] == ORACLE


@pytest.mark.parametrize(("name", "start"), [("deck.ts", "export default "), ("deck.yaml", "")])
def test_three_ages(name, start, tmp_path):
    text = start + json.dumps(AGES) if start else yaml.safe_dump(AGES)
    assert as_json(read_deck(saved(tmp_path, name, text)))["cards"] == AGES


def test_a_long_script_keeps_characters_of_several_bytes():
    text = "井边🐟é" * 300
    cards = choices(read_pasted(f"const deck = {json.dumps({e.code: text for e in ENTRIES}, ensure_ascii=False)};"))
    assert list(cards.values()) == [[text]] * 52


def test_a_script_to_a_season_beside_the_program_that_uses_them(tmp_path):
    for season, run in BY_SEASON.items():
        saved(tmp_path, f"{season}.ts", f"const cards: Card[] = {by_rank(run)};\nexport default cards;")
    saved(tmp_path, "index.ts", "import spring from './Spring';\nexport const draw = () => spring.pop();")
    report = read_deck(tmp_path)
    assert as_json(report)["cards"] == ORACLE
    assert [(problem.level, "index.ts" in problem.message) for problem in report.problems] == [("warning", True)]
    saved(tmp_path, "Winter.ts", "export default [make('A', 'Snow falls.')];")
    assert read_deck(tmp_path).problems[0].message.startswith("File Winter.ts: This is a program")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.js", r"x = {'7H': 'It\'s \u00e9\x21 \u{1F41F}\ud83d\udc1f' + ' too.'}", ["It's é! 🐟🐟 too."]),
        ("a.js", "const base = {text: 'Old.', suit: 'H'};\nx = [{...base, rank: 7, text: 'New.'}]", ["New."]),
        ("a.json", '{"7H": "One.\nor\nTwo.",}', ["One.", "Two."]),
        ("a.json", '{7H: {text: "One.", note: NaN}}', ["One."]),
        (
            "a.js",
            "x = [{card: '7H', run: 'if (a > b) { add(1); }', line: 'The rain falls.'}]",
            ["The rain falls."],
        ),
        ("a.md", "Ours:\n```yaml\n7H:\n  text: |\n    Rain.\n  cost: 2\n```\n", ["Rain."]),
        ("a.txt", "7H = [Project] A bell rings.", ["[Project] A bell rings."]),
        ("a.txt", "Seven hearts: Rain.", ["Rain."]),
        ("a.yaml", "7H:\n\xa0\xa0text:\xa0Rain.\n  alt: Sun.", ["Rain.", "Sun."]),
        ("a.yaml", "7H: [No, 1:30]", ["No", "1:30"]),
        ("a.yaml", "7H:\n- A stranger asks: who leads?\n- Rain.", ["A stranger asks: who leads?", "Rain."]),
        ("a.yaml", "cards:\n- <<: &s {suit: hearts, text: Old.}\n  rank: 7\n  text: &t New.\n  alt: *t", ["New."] * 2),
        ("a.yaml", "7H: {title: Rain, text: It pours. OR It stops.}", ["Rain: It pours.", "Rain: It stops."]),
        ("a.yaml", "7H: {event_title: Rain, event_text: It pours.}", ["Rain: It pours."]),
        ("a.yaml", "7H: [Queen of Spades, Rain.]", ["Queen of Spades", "Rain."]),
        ("a.txt", "7H\n#1 choice", ["#1 choice"]),
        ("a.txt", "7H\nRain. Choose one:\n- Stay.\n- Go.", ["Rain. Stay.", "Rain. Go."]),
        (
            "a.txt",
            "7H\nA spring, cold and loud.\nor\nTwo hearts, one roof.",
            ["A spring, cold and loud.", "Two hearts, one roof."],
        ),
    ],
)
def test_words_come_through_whole(name, text, words, tmp_path):
    assert choices(read_deck(saved(tmp_path, name, text))) == {"7H": words}


PROGRAMS = {
    "calls.ts": (SAMPLES / "wild" / "calls.ts").read_text("utf-8"),
    "reversed.js": "const spring = [{rank: 7, text: 'Rain.'}];\nspring.reverse();",
    "function.js": "const deck = {'7H': 'Rain.'};\nfunction draw() { return deck; }",
    "method.js": "const deck = [{card: '7H', text() { return 'Rain.'; }}];",
    "template.js": "const deck = {'7H': `Rain for ${days()} days.`};",
    "imported.ts": "import words from './words';\nexport default {'7H': words.rain};",
    "indexed.js": "const spring = [];\nspring[1] = 'Rain.';",
    "chosen.js": "const deck = {'7H': wet ? 'Rain.' : 'Sun.'};",
    "view.jsx": "export const Card = () => <p>7H: Rain.</p>;",
    "deck.py": "# Spring\nimport random\n\ndef spring():\n    return {\n        '7H': 'Rain.',\n    }\n",
    "Deck.java": 'class Deck {\n  void fill() {\n    // 7 of Hearts\n    cards.add("7H", "Rain.");\n  }\n}',
    "deck.sql": "INSERT INTO cards (rank, suit, text) VALUES\n('7', 'hearts', 'Rain.'),\n('8', 'hearts', 'Sun.');",
    "deck.sh": 'case $c in\n7H) echo "Rain." ;;\n8H) echo "Sun." ;;\nesac',
    "holes.js": "const spring = ['Rain.', , 'Sun.'];",
    "deck.html": "<html>\n<body>\n<p>7H</p>\n<p>Rain.</p>\n</body>\n</html>",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_is_refused_with_what_to_do_instead(name, tmp_path):
    for report in read_deck(saved(tmp_path, name, PROGRAMS[name])), read_pasted(PROGRAMS[name]):
        assert "is a program" in refusal(report)
        assert "JSON" in refusal(report)


SPRING = BY_SEASON["Spring"]
UNSURE = {
    "not-a-deck.md": ((SAMPLES / "wild" / "not-a-deck.md").read_text("utf-8"), "No cards"),
    "notes.md": ("We met on Monday and talked for a long while.\n" * 8 + "\n7H\nBring it along.", "a guess"),
    "poem.txt": ("Bright Eyes\nThe dog sleeps by the stove.", "a guess"),
    "below.txt": ("\n\n".join(f"{e.texts[0]}\n{e.symbol}" for e in ENTRIES), "below their words"),
    "below-ages.txt": ("Mark it.\n- Who?\nBleak, Seed\n\nMark that.\n- Why?\nBright, Seed", "below their words"),
    "spring-from-0.json": (json.dumps([{"rank": e.number - 1, "text": "Rain."} for e in SPRING]), "start at “0”"),
    "spring-ids.json": (json.dumps([{"id": e.number - 1, "text": "Rain."} for e in SPRING]), "start at “0”"),
    "spring.json": (json.dumps([{"v": e.rank, "text": "Rain."} for e in SPRING[1:] + SPRING[:1]]), "unusual name"),
    "comma.js": ("const deck = [\n{card: '7H', text: 'Rain.'},\n{card: '8H' text: 'Sun.'},\n];", "near line 3"),
    "colon.yaml": ("7H: Rain.\n8H: She asks: why?", "broken at line 2"),
    "tag.yaml": ("7H: !!python/name:os.getcwd ''", "tag at line 1"),
    "loop.yaml": ("7H: &a [*a]", "alias"),
}


@pytest.mark.parametrize("name", UNSURE)
def test_what_would_be_a_guess_gives_no_cards(name, tmp_path):
    text, said = UNSURE[name]
    assert said in refusal(read_deck(saved(tmp_path, name, text)))


def test_the_window_starts_without_the_parsers():
    code = "import sys, indelible.ui.shell.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"yaml", "tree_sitter", "python_calamine", "chardet"} & set(loaded)
