import re
from xml.etree import ElementTree

import pytest

from indelible.export.encoding import pdf_finish
from indelible.games.core.ink import AddPaper, CorrectMark
from indelible.games.core.turns import FinishEarly
from indelible.render.names_type import set_name
from tests.export.worlds import ARABIC, export, pdf_pages, pixels, run, saga, until_turn, valley
from tests.games.tables import Played, year_opening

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


def test_the_contents_link_to_each_map_and_list(atlas, by_poppler):
    pages, links = pdf_pages(atlas), links_on(by_poppler, 1)
    assert "The Salt Reach" in pages[0]
    assert "Drawn by North, East, South and West" in pages[0]
    for title in "The beginning", "Age I", "Afterword", "Gazetteer", "Index of names":
        assert pages[links[title] - 1].strip().startswith(title)
        assert re.search(rf"{title} +{links[title]}\b", pages[1])
    assert ["Highkeep" in pages[links[title] - 1] for title in ("The beginning", "Age I")] == [False, True]


def test_the_index_links_names_old_and_new_to_the_gazetteer(atlas, by_poppler):
    pages, links = pdf_pages(atlas), links_on(by_poppler, -1)
    assert re.search(rf"Highkeep +E3, {links['Highkeep']}\b", pages[-1])
    assert re.search(rf"Saltmarket, now Highkeep +E3, {links['Highkeep']}\b", pages[-1])
    assert "Saltmarket was ruined" in pages[links["Highkeep"] - 1]
    assert "She keeps" in pages[next(page for words, page in links.items() if "Old Marn" in words) - 1]


def test_bookmarks_open_chapters_turns_and_places(atlas, by_poppler):
    pages = pdf_pages(atlas)
    marks = {item.text: int(item.get("page")) for item in by_poppler.iter("item")}
    assert {"Contents", "Age I", "Turn 3: Saltmarket was ruined", "Highkeep", "Old Marn"} <= set(marks)
    assert all(title.rpartition(": ")[2].split()[0] in pages[page - 1] for title, page in marks.items())


def test_no_page_is_nearly_empty(atlas, tmp_path):
    run("pdftoppm", "-r", 12, "-png", atlas, tmp_path / "page")
    for page in tmp_path.glob("page*.png"):
        inked = (pixels(page).min(axis=2) < 245).any(axis=1)
        assert inked.mean() > 0.5, page.name


def test_an_emoji_is_printed_on_the_map_and_in_the_text(atlas):
    masks = re.findall(r"^ *(\d+) +\d+ smask", run("pdfimages", "-list", atlas).decode(), re.MULTILINE)
    assert {3, 5, len(pdf_pages(atlas))} <= set(map(int, masks))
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
