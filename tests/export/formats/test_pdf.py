import re

import pytest

from indelible.games.core.ink import AddPaper, CorrectMark
from tests.export.worlds import ARABIC, export, pdf_pages, pixels, run, until_turn, valley
from tests.games.tables import Played, year_opening

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture(scope="module")
def atlas(tmp_path_factory, qapp):
    return export(valley("three-ages").play().table, tmp_path_factory.mktemp("atlas"), "atlas.pdf")


def test_the_contents_point_to_a_map_of_each_age_and_to_the_index(atlas):
    cover, contents, *_ = pages = pdf_pages(atlas)
    assert "The Salt Reach" in cover
    assert "Drawn by North, East, South and West" in cover
    listed = dict(re.findall(r"^\s*(\S.*?) {3,}(\d+)$", contents, re.MULTILINE)[:5])
    assert list(listed) == ["The beginning", "Age I", "Age II", "Age III", "Index of names"]
    for title, number in listed.items():
        assert pages[int(number) - 1].strip().startswith(title)
    assert ["Burnt Mill" in pages[int(listed[title]) - 1] for title in ("The beginning", "Age I")] == [False, True]


def test_the_index_gives_each_name_its_square_and_its_page(atlas):
    pages = pdf_pages(atlas)
    for name, square in ("The Mill", "E2"), ("Burnt Mill", "E3"), ("Far Tower", "K7"):
        assert name in pages[int(re.search(rf"{name} +{square}, (\d+)", pages[-1])[1]) - 1]


def test_a_map_page_prints_its_ink(atlas, tmp_path):
    run("pdftoppm", "-r", 40, "-f", 3, "-singlefile", "-png", atlas, tmp_path / "page")
    red, green, blue = pixels(tmp_path / "page.png").transpose(2, 0, 1)
    assert ((red > 140) & (green < 90) & (blue < 70)).sum() > 80


def test_a_long_note_runs_over_the_page_and_loses_nothing(tmp_path):
    played = valley()
    words = [f"fifth{number}" for number in range(800)]
    played.do(CorrectMark.of(played.table.world.marks[-1], note=" ".join([*words, *[ARABIC] * 100])))
    text = " ".join(pdf_pages(export(played.table, tmp_path, "atlas.pdf")))
    assert sorted(re.findall(r"fifth\d+", text)) == sorted(words)
    assert text.count(ARABIC.split()[1]) == 100


def test_a_tall_map_gets_upright_pages_of_the_paper_asked_for(tmp_path):
    table = Played(year_opening()).do(*[AddPaper("top")] * 3).table
    assert b"612 x 792" in run("pdfinfo", export(table, tmp_path, "atlas.pdf", paper_size="Letter"))


def test_earlier_games_on_the_map_are_told_first(tmp_path):
    first = valley("three-ages").play().table
    table = Played(year_opening(after=first)).play(until_turn(1)).table
    contents = " ".join(pdf_pages(export(table, tmp_path, "atlas.pdf"))[1].split())
    assert re.search("The Salt Reach: Age I .*The Salt Reach: Age III .* Spring ", contents)
