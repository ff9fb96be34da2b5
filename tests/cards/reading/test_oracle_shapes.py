"""One Oracle, kept in many ways."""

import json
import textwrap
import unicodedata

import pytest

from indelible.cards.reading import as_json, read_deck, read_pasted
from tests.cards.reading.kept import BY_RANK, BY_SEASON, ENTRIES, ORACLE, markdown_table, saved, table, workbook

NL, OR, BULLET = "\n", "\nor\n", "\n- "


def each(write, between="\n"):
    return between.join(map(write, ENTRIES))


def seasons(title, write, between="\n"):
    return "\n\n".join(title.format(name) + between.join(map(write, run)) for name, run in BY_SEASON.items())


def rows(header, write, separator=","):
    return table([*([header] if header else []), *map(write, ENTRIES)], separator)


def nested(write):
    return json.dumps({name.lower(): write(run) for name, run in BY_SEASON.items()})


def wrapped(width):
    return seasons("{}\n", lambda e: f"{e.rank}\n" + OR.join(textwrap.fill(text, width) for text in e.texts))


CLEAN = rows(["Season", "Rank", "Choice 1", "Choice 2"], lambda e: [e.season, e.rank, *e.pair])
TABLES = {
    "no header": rows(None, lambda e: [e.code, *e.pair]),
    "no header, tabs, a title": "Our cards\n\n" + rows(None, lambda e: [e.season, e.rank, *e.pair], "\t"),
    "no header, row numbers": rows(None, lambda e: [e.place, e.suit, e.rank, *e.pair]),
    "unknown names": rows(["Stapel", "Höhe", "Erste", "Zweite"], lambda e: [e.suit, e.rank, *e.pair], ";"),
    "A and B": rows(["Card", "A", "B"], lambda e: [f"{e.season} {e.rank}", *e.pair], "|"),
    "reversed": rows(["Or", "Either", "Value", "Suit"], lambda e: [*e.pair[::-1], f"{e.number}.0", e.symbol[-1]]),
    "extra columns": rows(
        ["#", "Name", "Notes", "First option", "Second option"], lambda e: [e.place, e.name, "Check this.", *e.pair]
    ),
    "week of the year": rows(["Week", "Card", "Text", "Alt"], lambda e: [e.place, e.symbol + "\ufe0f", *e.pair]),
    "suit and season": rows(["Suit", "Season", "Card", "Q1", "Q2"], lambda e: [e.suit, e.season, e.rank, *e.pair]),
    "one cell": rows(["Card", "Event"], lambda e: [e.code[-1] + e.rank, " OR ".join(e.texts)]),
    "one cell of lines": rows(["Card", "What happens"], lambda e: [e.name.upper(), "\n— or —\n".join(e.texts)]),
    "an or column": rows(["Card", "Prompt", "", "Prompt"], lambda e: [e.code, e.pair[0], "or", e.pair[1]]),
    "merged seasons": rows(["Season", "Card", "A", "B"], lambda e: [e.season * (e.number == 1), e.rank, *e.pair]),
    "a row to a choice": table(
        [["Card", "Choice", "Text"], *([e.code, n, text] for e in ENTRIES for n, text in enumerate(e.texts, 1))]
    ),
    "merged cards": table(
        [["Card", "Text"], *([e.code * (not n), text] for e in ENTRIES for n, text in enumerate(e.texts))]
    ),
    "season titles": seasons("{},,\nCard,Option 1,Option 2\n", lambda e: table([[e.rank, *e.pair]]), ""),
    "season titles, no header": seasons("{}\t\t\n", lambda e: "\t".join([e.rank, *e.pair])),
    "a season to a column": table(
        [["", *BY_SEASON], *([run[0].rank, *(OR.join(e.texts) for e in run)] for run in BY_RANK)]
    ),
    "two columns to a season": table(
        [
            ["Card", *(f"{season} {side}" for season in BY_SEASON for side in "AB")],
            *([run[0].rank, *(text for e in run for text in e.pair)] for run in BY_RANK),
        ]
    ),
    "seasons side by side": table(
        [
            [cell for season in BY_SEASON for cell in (season, "", "")],
            ["Card", "Prompt", "Alternate"] * 4,
            *([cell for e in run for cell in (e.rank, *e.pair)] for run in BY_RANK),
        ]
    ),
    "a season to a row": table(
        [
            ["Season", *(run[0].rank for run in BY_RANK)],
            *([season, *(OR.join(e.texts) for e in run)] for season, run in BY_SEASON.items()),
        ]
    ),
    "a card to a column": table(
        zip(["Card", "Option 1", "Option 2"], *([e.code, *e.pair] for e in ENTRIES), strict=True)
    ),
    "decomposed, with hard spaces": unicodedata.normalize("NFD", CLEAN).replace(" ", "\xa0"),
    "fenced, with a separator line": f"```csv\nsep=,\n{CLEAN}```\n",
}
TEXTS = {
    "codes and colons": each(lambda e: f"{e.code}: " + " OR ".join(e.texts)),
    "symbols run on": each(lambda e: f"{e.symbol} " + " / ".join(e.texts)),
    "names and dashes": each(lambda e: f"{e.name} – " + "\nor… ".join(e.texts), "\n\n"),
    "lower case codes": each(lambda e: f"{e.code.lower()}\n" + OR.join(e.texts)),
    "season first": each(lambda e: f"{e.season.replace('Autumn', 'Fall')} {e.number}\n" + "\n\n".join(e.texts), "\n\n"),
    "a line to a choice": each(lambda e: f"{e.name}\n" + NL.join(e.texts)),
    "lettered choices": each(lambda e: e.symbol + "".join(f"\n{'AB'[n]}) {t}" for n, t in enumerate(e.texts))),
    "numbered choices": seasons("{}\n", lambda e: e.rank + "".join(f"\n{n}. {t}" for n, t in enumerate(e.texts, 1))),
    "numbered cards": seasons("{}:\n", lambda e: f"{e.number}. " + OR.join(e.texts)),
    "ranks with stops": seasons("== {} ==\n", lambda e: f"{e.rank}. " + "\n   or\n   ".join(e.texts)),
    "ranks run on": seasons("{}\n", lambda e: f"{e.rank} " + " or... ".join(e.texts)),
    "keys and values": each(
        lambda e: (
            f"Season: {e.season}\nRank: {e.rank}\n" + NL.join(f"Option {n}: {t}" for n, t in enumerate(e.texts, 1))
        ),
        "\n\n",
    ),
    "Markdown headings": "# Our year\n\n"
    + seasons("## {}\n\n", lambda e: f"### {e.name}\n{BULLET}{BULLET.join(e.texts)}\n"),
    "Markdown bold": seasons("# {} cards\n", lambda e: f"- **{e.rank}** " + " **or** ".join(e.texts)),
    "Markdown nested": seasons("{}\n------\n", lambda e: f"* {e.rank}" + "".join(f"\n    * {t}" for t in e.texts)),
    "Markdown by position": seasons("## {}\n", lambda e: "- " + " *OR* ".join(e.texts)),
    "Markdown tables": "\n".join(
        f"## {season} ({run[0].suit})\n\n"
        + markdown_table(["Card", "Option A", "Option B"], [[e.rank, *e.pair] for e in run])
        for season, run in BY_SEASON.items()
    ),
    "page numbers": wrapped(40).replace("\nSummer\n", "\n14\nSummer\n").replace("\nQ\n", "\n12\nQ\n", 1),
    **{f"wrapped at {width}": wrapped(width) for width in (14, 18, 21, 25, 29, 47)},
}
TREES = {
    "keyed by code": json.dumps({e.code: e.texts for e in ENTRIES}),
    "keyed by name": json.dumps(
        {"title": "Ours", "cards": {e.name: {"a": e.pair[0], "b": e.pair[1]} for e in ENTRIES}}
    ),
    "season, then rank": nested(lambda run: {e.rank: OR.join(e.texts) for e in run}),
    "season, then records": nested(lambda run: [{"id": e.place, "card": e.number, "choices": e.texts} for e in run]),
    "records by position": nested(lambda run: [{"optionA": e.pair[0], "optionB": e.pair[1] or None} for e in run]),
    "a list of seasons": json.dumps(
        {
            "description": "Cards for our own year.",
            "seasons": [
                {"name": name, "events": [{"value": e.rank, "prompts": [{"text": t} for t in e.texts]} for e in run]}
                for name, run in BY_SEASON.items()
            ],
        }
    ),
    "a card within": json.dumps([{"card": {"rank": e.rank, "suit": e.suit}, "options": e.texts} for e in ENTRIES]),
    "numbered suits": json.dumps([{"suit": (e.place - 1) // 13, "rank": e.number, "texts": e.texts} for e in ENTRIES]),
    "rows": json.dumps({"values": [["Card", "One", "Two"], *([e.code, *e.pair] for e in ENTRIES)]}),
    "lines": each(lambda e: json.dumps({"id": f"{e.season.lower()}-{e.number}", "options": e.texts})),
    "a script": "// Cards\nconst deck = [\n"
    + each(lambda e: f"  {{card: '{e.code}', options: {e.texts!r}}},")
    + "\n];\n",
    "our own report": json.dumps({"game": "quiet-year", "cards": ORACLE, "problems": []}),
    "TOML": each(lambda e: f'[[card]]\nname = "{e.name}"\noptions = {json.dumps(e.texts)}'),
}
SHAPES = TABLES | TEXTS | TREES


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_oracle(shape):
    reading = read_pasted(SHAPES[shape])
    assert not reading.failed, reading.problems[:3]
    assert as_json(reading)["cards"] == ORACLE
    assert all(option.effects is None for card in reading.deck.cards for option in card.options)


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1250", "mac_roman"]
)
def test_every_encoding_gives_the_same_oracle(encoding, tmp_path):
    assert as_json(read_deck(saved(tmp_path, "deck.CSV", CLEAN.encode(encoding))))["cards"] == ORACLE


def test_a_workbook_with_notes_and_numbers(tmp_path):
    sheets = {
        f"{run[0].symbol[-1]} {name}": [[], *(["", e.number, *e.pair] for e in run)] for name, run in BY_SEASON.items()
    }
    reading = read_deck(saved(tmp_path, "year.xlsx", workbook({"Notes": [["Print these.", 3]], **sheets})))
    assert as_json(reading)["cards"] == ORACLE
    assert [problem.message for problem in reading.problems] == ["Sheet Notes: no cards here, so it was left out."]


def test_title_rows_on_a_sheet_to_a_season(tmp_path):
    top = [["Our Oracle"], ["Exported", "Monday"], ["Card", "Prompt", "Alternate"]]
    sheets = {name: [*top, *([e.rank, *e.pair] for e in run)] for name, run in BY_SEASON.items()}
    found = as_json(read_deck(saved(tmp_path, "year.xlsx", workbook(sheets))))
    assert (found["cards"], found["problems"]) == (ORACLE, [])


def test_a_folder_whose_file_names_give_the_seasons(tmp_path):
    for number, (season, run) in enumerate(BY_SEASON.items(), 1):
        saved(tmp_path, f"{number:02}_{season}.txt", NL.join(f"{e.rank}\n{OR.join(e.texts)}" for e in run))
    saved(tmp_path, "README.md", "These are our cards.")
    saved(tmp_path, ".DS_Store", b"\0\0\0\1")
    reading = read_deck(tmp_path)
    assert as_json(reading)["cards"] == ORACLE
    assert ["README.md" in problem.message for problem in reading.problems] == [True]


def test_a_folder_with_a_file_to_a_card(tmp_path):
    for entry in ENTRIES:
        saved(tmp_path, f"{entry.season}/{entry.rank}.txt", OR.join(entry.texts))
    assert as_json(read_deck(tmp_path))["cards"] == ORACLE


def test_a_card_outranks_the_name_of_its_file(tmp_path):
    assert as_json(read_deck(saved(tmp_path, "bright winter.csv", CLEAN)))["cards"] == ORACLE
