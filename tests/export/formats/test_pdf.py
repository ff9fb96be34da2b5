import re
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from indelible.book.book import book_of
from indelible.book.history import account_of
from indelible.book.mentions import Span
from indelible.book.topics import Fact
from indelible.cards.oracle import BOOKLET
from indelible.export.encoding import pdf_finish
from indelible.export.encoding.pixels import as_pillow
from indelible.export.layout.atlas import atlas_of
from indelible.export.layout.atlas_text import INK, FactSetter
from indelible.export.options import Options
from indelible.games import engine
from indelible.games.core.ink import AddPaper, CorrectMark
from indelible.games.core.opening import TableSet
from indelible.games.core.players import WriteNote
from indelible.games.core.turns import FinishEarly
from indelible.games.quiet_year.dealing import deal
from indelible.render.names_type import set_name
from tests.export.worlds import ARABIC, export, pdf_pages, pixels, run, saga, until_turn, valley
from tests.games.tables import PLAYERS, Played, next_commands, year_opening

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture(scope="module")
def atlas(tmp_path_factory, qapp):
    return export(saga("three-ages"), tmp_path_factory.mktemp("atlas"), "atlas.pdf")


@pytest.fixture(scope="module")
def by_poppler(atlas):
    return ElementTree.fromstring(run("pdftohtml", "-xml", "-i", "-stdout", atlas))


def links_on(document, page):
    """The words under each link, and the number of the page that it opens."""
    links = document.findall("page")[page].iter("a")
    return {"".join(link.itertext()).strip(): int(link.get("href").rpartition("#")[2]) for link in links}


def columns_of(document):
    """The words of each column of each page, in a book of two columns."""
    for page in document.findall("page"):
        for is_left in True, False:
            texts = (t for t in page.iter("text") if (int(t.get("left")) < int(page.get("width")) / 2) == is_left)
            yield " ".join(" ".join("".join(text.itertext()) for text in texts).split())


def test_the_present_comes_before_the_history_and_the_contents_link_to_each_part(atlas, by_poppler):
    pages, links = pdf_pages(atlas), links_on(by_poppler, 1)
    assert "The Salt Reach" in pages[0]
    assert "Drawn by North, East, South and West" in pages[0]
    titles = ["The world as it stands", "Lands and realms", "People and factions", "Loose ends", "Timeline"]
    titles += ["Gazetteer", "The beginning", "Age I", "Afterword", "Index of names"]
    for title in titles:
        assert re.search(rf"^ *{title}$", pages[links[title] - 1], re.MULTILINE)
        assert re.search(rf"{title} +{links[title]}\b", pages[1])
    assert [links[title] for title in titles] == sorted(links[title] for title in titles)
    assert ["Highkeep" in pages[links[title] - 1] for title in (titles[0], "The beginning")] == [True, False]


def test_the_index_links_names_old_and_new_to_their_entries(atlas, by_poppler):
    pages, links = pdf_pages(atlas), links_on(by_poppler, -1)
    assert re.search(rf"Highkeep +E3, {links['Highkeep']}\b", pages[-1])
    assert re.search(rf"Saltmarket, now Highkeep +E3, {links['Highkeep']}\b", pages[-1])
    assert "Saltmarket was ruined" in pages[links["Highkeep"] - 1]
    assert "She keeps" in pages[next(page for words, page in links.items() if "Old Marn" in words) - 1]


def test_a_name_in_typed_words_links_to_its_entry(atlas, by_poppler):
    marks = {item.text: int(item.get("page")) for item in by_poppler.iter("item")}
    assert links_on(by_poppler, marks["Old Marn"] - 1)["Saltmarket"] == marks["Highkeep"]


def test_bookmarks_open_chapters_turns_and_places(atlas, by_poppler):
    pages = pdf_pages(atlas)
    marks = {item.text: int(item.get("page")) for item in by_poppler.iter("item")}
    assert {"Contents", "Loose ends", "Age I", "Turn 3: Saltmarket was ruined", "Highkeep", "Old Marn"} <= set(marks)
    assert all(title.rpartition(": ")[2].split()[0] in pages[page - 1] for title, page in marks.items())


def test_a_towns_entry_tells_where_it_is_what_is_said_of_it_and_who_is_there_in_one_column(by_poppler):
    [entry] = [column for column in columns_of(by_poppler) if "Castle · E3" in column]
    told = "On: Orrin", "Once called: Saltmarket", "People: Old Marn", "saw the fire", "was rebuilt as Highkeep"
    assert all(words in entry for words in told)


def test_a_card_comes_before_its_answer(atlas):
    text = " ".join(run("pdftotext", "-raw", atlas, "-").decode().split())
    turn = book_of(saga("three-ages")).passages[3]
    start = text.index(f"Turn 3 {turn.byline}")
    assert start < text.index(turn.text, start) < text.index("Old Marn saw the fire", start)


def test_every_picture_is_a_map_or_a_place(atlas):
    book = book_of(saga("three-ages"))
    rows = [row.split() for row in run("pdfimages", "-list", atlas).decode().splitlines()[2:]]
    # A map is in bands of one width. An emoji is a picture too, but has a mask.
    sizes = [(row[0], int(row[3])) for row in rows if row[2] == "image"]
    maps = {size for size in sizes if size[1] > 1000}
    places = sum(width <= 1000 for _, width in sizes) - sum(row[2] == "smask" for row in rows)
    # The cover, the present, and the end of each chapter but the last.
    assert len(maps) == 2 + len(book.chapters) - 1
    assert places == len(book.gazetteer) + sum(len(account_of(book, p).places[:4]) for p in book.passages if p.is_turn)


def test_the_timeline_of_a_long_year_is_on_one_page():
    played = Played(year_opening())
    for week in range(1, 45):
        played.play(until_turn(week)).mark(f"The very long and winding name of what was found in week {week} " * 2)
    atlas = atlas_of(book_of(played.table), Options())
    atlas.lay_out()
    at = atlas.pages.destinations
    linked = {link.to for link in atlas.pages.links() if link.page == at["timeline"].page}
    assert {at[f"turn-{week}"] for week in range(1, 45)} <= linked


def test_a_year_without_words_has_large_pictures(tmp_path):
    played = Played(engine.begin(TableSet("Quiet", PLAYERS[:2]), deal(BOOKLET, Random(1))))
    played.go_to("draw")
    while played.table.turn < 4:
        played.do(*(each for each in next_commands(played.table, played.chance) if not isinstance(each, WriteNote)))
    played.mark("The Weir")
    atlas = export(played.table, tmp_path, "atlas.pdf")
    page = next(n for n, words in enumerate(pdf_pages(atlas), 1) if "Week 1 to week 4" in words)
    rows = [row.split() for row in run("pdfimages", "-list", "-f", page, "-l", page, atlas).decode().splitlines()[2:]]
    # In pixels. A picture beside a turn's words is at most 273 wide.
    assert max(int(row[3]) for row in rows) > 400


@pytest.mark.parametrize("words", ["העם עזב את העיר בחורף", "غادر الناس المدينة في الشتاء"])
def test_an_answer_from_right_to_left_is_flush_right_with_its_full_stop_at_the_left(words):
    fact = Fact("What was said", (Span(f"{words}.\nSo they say."),), "said")
    _, *lines = FactSetter(300, INK, 30).blocks([fact])
    *_, last, latin = (ink_of(line, 300) for line in lines)
    assert last[:, -6:].any() and not last[:, :6].any()
    assert latin[:, :6].any() and not latin[:, -6:].any()
    columns = last.any(axis=0)
    stop = last[:, columns.argmax() : columns.argmax() + columns[columns.argmax() :].argmin()]
    assert stop.shape[1] < 7 and stop.any(axis=1).sum() < 7


def ink_of(block, width):
    image = QImage(width, round(block.height), QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        for part in block.parts:
            part(painter)
    return np.asarray(as_pillow(image)).min(axis=2) < 128


def test_an_emoji_is_printed_on_the_map_and_in_the_text(atlas):
    masks = re.findall(r"^ *(\d+) +\d+ smask", run("pdfimages", "-list", atlas).decode(), re.MULTILINE)
    named = {number for number, page in enumerate(pdf_pages(atlas), 1) if "Dragon" in page}
    assert {3, len(pdf_pages(atlas))} < named <= set(map(int, masks))
    # Drawing its halo once left Qt measuring it as a sliver.
    widths = [set_name(name, "roman", 99).width for name in ("A  B", "A 🐉 B")]
    assert widths[1] - widths[0] > 0.9


def test_an_atlas_too_large_to_mail_is_made_smaller(atlas, monkeypatch):
    usual = atlas.read_bytes()
    monkeypatch.setattr(pdf_finish, "MOST_BYTES", 0.8 * len(usual))
    assert len(pdf_finish.finished(usual, 842, [], [])) < 0.8 * len(usual)


def test_a_map_page_prints_its_sea(atlas, tmp_path):
    run("pdftoppm", "-r", 40, "-f", 3, "-singlefile", "-png", atlas, tmp_path / "page")
    red, green, blue = pixels(tmp_path / "page.png").transpose(2, 0, 1)
    assert ((blue > red + 30) & (green > red)).mean() > 0.1


def test_a_long_note_runs_over_the_page_and_loses_nothing(tmp_path):
    played = valley()
    words = [f"fifth{number}" for number in range(800)]
    played.do(CorrectMark.of(played.table.world.marks[-1], note=" ".join([*words, *[ARABIC] * 100])))
    text = " ".join(pdf_pages(export(played.table, tmp_path, "atlas.pdf")))
    # Once in the chronicle, and once in the gazetteer.
    assert sorted(re.findall(r"fifth\d+", text)) == sorted(2 * words)
    assert text.count(ARABIC.split()[1]) == 200


def test_a_tall_map_gets_upright_pages_of_the_paper_asked_for(tmp_path):
    table = Played(year_opening()).do(*[AddPaper("top")] * 3).table
    assert b"612 x 792" in run("pdfinfo", export(table, tmp_path, "atlas.pdf", paper_size="Letter"))


def test_earlier_games_on_the_map_are_told_first(tmp_path):
    first = valley("three-ages").do(FinishEarly()).table
    table = Played(year_opening(after=first)).play(until_turn(1)).table
    contents = " ".join(
        run("pdftotext", "-raw", "-f", 2, "-l", 2, export(table, tmp_path, "atlas.pdf"), "-").decode().split()
    )
    assert re.search("The Salt Reach: Age I .* Spring ", contents)
