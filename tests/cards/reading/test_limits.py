"""Nothing crashes the reader, and what is too large is refused."""

import io
import json
import zipfile

import msgspec
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from indelible.cards.decks import Deck
from indelible.cards.reading import SUFFIXES, as_json, as_text, read_deck, read_pasted
from tests.cards.reading.kept import SAMPLES, saved

FILES = sorted(path for path in SAMPLES.rglob("*") if path.is_file())
SCRAPS = ["7H", "A", "2", "Spring", "Bright", "Seed", "End of Age", "or", "Card", "Text", "Tone", "Verb", "Questions"]
SCRAPS += [
    "Mark it.",
    "Who?",
    "Options",
    "Indelible effects 1",
    "",
    " ",
    ",",
    "\t",
    "\n",
    "\n\n",
    "- ",
    "# ",
    ": ",
    '"',
]
TREES = st.recursive(
    st.sampled_from(SCRAPS) | st.integers(0, 14) | st.none(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(SCRAPS), inner, max_size=4),
)


def assert_sound(reading):
    """A deck that the library could keep, or an error that says why not."""
    assert reading.deck or reading.failed
    assert json.dumps(as_json(reading), ensure_ascii=False).encode()
    assert as_text(reading).encode()
    if reading.deck:
        assert msgspec.json.decode(msgspec.json.encode(reading.deck), type=Deck) == reading.deck


@given(
    st.binary(), st.sampled_from(SUFFIXES), st.sampled_from([b"", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"\xff\xfe", b"{"])
)
def test_arbitrary_bytes(tmp_path, data, suffix, start):
    assert_sound(read_deck(saved(tmp_path, f"deck{suffix}", start + data)))


@given(st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=60))
def test_arbitrary_scraps_of_decks(scraps):
    assert_sound(read_pasted("".join(scraps)))


@given(TREES)
def test_arbitrary_trees(tree):
    assert_sound(read_pasted(json.dumps(tree)))


@given(
    st.sampled_from(FILES), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), st.binary(max_size=4)), max_size=6)
)
def test_damaged_samples(tmp_path, path, cuts):
    data = bytearray(path.read_bytes())
    for share, length, patch in cuts:
        start = int(share * len(data))
        data[start : start + length] = patch
    assert_sound(read_deck(saved(tmp_path, path.name, bytes(data))))


def far_cell():
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Card")
        sheet.write("XFD1048576", "Text")
    return packed.getvalue()


def open_sheet(rows):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = (
        f'<office:body><office:spreadsheet><table:table table:name="Spring">{rows}</table:table></office:spreadsheet>'
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", f"<office:document-content {spaces}>{body}</office:body></office:document-content>"
        )
    return packed.getvalue()


def open_row(*texts, down=1, across=1):
    cell = f'<table:table-cell table:number-columns-repeated="{across}" office:value-type="string">'
    cells = "".join(f"{cell}<text:p>{text}</text:p></table:table-cell>" for text in texts)
    empty = '<table:table-cell table:number-columns-repeated="1000"/>'
    return f'<table:table-row table:number-rows-repeated="{down}">{cells}{empty}</table:table-row>'


def test_an_open_document_sheet_is_read_although_its_blanks_reach_the_edge(tmp_path):
    rows = open_row("Card", "Text") + open_row("7", "A bell rings.") + open_row(down=1_000_000)
    cards = as_json(read_deck(saved(tmp_path, "deck.ods", open_sheet(rows))))["cards"]
    assert cards == [{"rank": "7", "suit": "hearts", "options": [{"text": "A bell rings."}]}]


def doubling(first, step):
    return "\n".join([first, *(step.format(number, number + 1) for number in range(28))])


TOO_MUCH = {
    "large.csv": (lambda: b"x" * (10 * 2**20 + 1), "over 10 MB"),
    "many.csv": (lambda: "Tone,Verb,Prompt\n" + "Bleak,Seed,Mark it.\n" * 10_001, "more than 10,000 cards"),
    "many.txt": (lambda: "7H\nOne.\n" * 10_001, "more than 10,000 cards"),
    "many.json": (lambda: json.dumps([{"card": "7H", "text": "One."}] * 10_001), "more than 10,000 cards"),
    "lines.txt": (lambda: "a\n" * 300_000, "lines"),
    "deep.json": (lambda: "[" * 100_000, "nested"),
    "deepish.json": (lambda: '{"a":' * 50 + "1" + "}" * 50, "nested"),
    "deep.toml": (lambda: "a = " + "[" * 100_000, "nested"),
    "deep.js": (lambda: "x = " + "[" * 5_000 + "]" * 5_000, "nested"),
    "deepish.js": (lambda: "x = " + "[" * 50 + "]" * 50, "nested"),
    "deep.yaml": (lambda: "[" * 100_000, "nested"),
    "indented.yaml": (lambda: "- " * 100_000, "nested"),
    "punctuation.js": (lambda: "x = " + "[" * 2_000_000, "values"),
    "aliases.yaml": (lambda: doubling("a0: &a0 [x]", "a{1}: &a{1} [*a{0}, *a{0}]"), "values"),
    "echo.yaml": (lambda: doubling(f"a0: &a0 {'x' * 100_000}", "a{1}: &a{1} [*a{0}, *a{0}]"), "10 MB"),
    "shared.js": (lambda: doubling(f"a0 = '{'x' * 100_000}'", "a{1} = [a{0}, a{0}]"), "10 MB"),
    "spread.js": (lambda: doubling("a0 = [1]", "a{1} = [...a{0}, ...a{0}]"), "values"),
    "joined.js": (lambda: doubling("a0 = 'word'", "a{1} = a{0} + `${{a{0}}}`"), "10 MB"),
    "many.js": (lambda: "x = [" + "{card: '7H', text: 'One.'}," * 10_001 + "]", "more than 10,000 cards"),
    "many.yaml": (lambda: "- {card: 7H, text: One.}\n" * 10_001, "more than 10,000 cards"),
    "far.xlsx": (far_cell, "cells"),
    "repeated.ods": (lambda: open_sheet(open_row("7H", down=1_000_000, across=1_000)), "cells"),
    "echo.ods": (lambda: open_sheet(open_row("word " * 6_000, down=100_000)), "more text"),
    "packed.ods": (lambda: open_sheet(" " * 51_000_000), "unpacks"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused(name, tmp_path):
    make, said = TOO_MUCH[name]
    deck, (problem,) = read_deck(saved(tmp_path, name, make()))
    assert deck is None
    assert said in problem.message


def test_too_many_cards_stop_a_whole_folder(tmp_path):
    for name in "a.csv", "b.csv":
        saved(tmp_path, name, "Tone,Verb,Prompt\n" + "Bleak,Seed,Mark it.\n" * 5_001)
    deck, (problem,) = read_deck(tmp_path)
    assert deck is None
    assert "more than 10,000 cards" in problem.message


def test_exactly_ten_thousand_cards_are_read():
    assert len(read_pasted("Tone,Verb,Prompt\n" + "Bleak,Seed,Mark it.\n" * 10_000).deck.cards) == 10_000
