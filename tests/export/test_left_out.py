"""What a book leaves out without a trace."""

import pytest

from indelible.book.book import book_of
from indelible.export.options import Options
from indelible.games.core.cast import AddFigure, CorrectFigure
from indelible.games.core.turns import FinishEarly, TakeBack
from indelible.games.viewpoint import Viewpoint
from tests.export.worlds import contents, export
from tests.games.tables import Played, year_opening
from tests.games.twins import twins


@pytest.mark.parametrize("kind", ["ages", "year"])
def test_no_line_tells_of_a_veil(kind):
    book = book_of(twins(kind, 1, steps=140)[0].veil().table)
    lines = [line for chapter in book.chapters for passage in chapter.passages for line in passage.lines]
    lives = [event for place in book.places.values() for event in place.life]
    assert lines and lives
    assert not [line for line in lines if line.label == "Discovered" and not line.text]
    assert "veiled" not in f"{lines} {[(event.what, event.words) for event in lives]}".lower()


def ended():
    game = Played(year_opening()).do(AddFigure("Old Fenn")).play(until=lambda table: table.turn == 2)
    return game.do(FinishEarly())


@pytest.mark.parametrize(
    ("out", "options"),
    [
        ("map.md", {"afterword": False}),
        ("map.html", {"afterword": False}),
        ("wiki/", {"afterword": False}),
        ("map.png", {"afterword": False, "legend": True}),
        ("map.png", {"view": Viewpoint(turn=2), "legend": True}),
    ],
)
def test_a_person_listed_after_the_ending_is_part_of_the_afterword(qapp, tmp_path, out, options):
    export(ended().table, tmp_path / "then", out, width=480, **options)
    export(ended().do(AddFigure("Latecomer")).table, tmp_path / "now", out, width=480, **options)
    assert contents(tmp_path / "then") == contents(tmp_path / "now")


def test_a_correction_or_an_ending_that_was_taken_back_makes_no_afterword():
    def people(game, afterword):
        return [
            figure.name
            for figure in book_of(game.table, Options(afterword=afterword).book_view(game.table)).cast.values()
        ]

    game = ended().do(CorrectFigure(1, "Fenn"), AddFigure("Latecomer"))
    assert (people(game, False), people(game, True)) == (["Fenn"], ["Fenn", "Latecomer"])
    assert people(game.do(TakeBack(), FinishEarly()), False) == ["Fenn", "Latecomer"]
