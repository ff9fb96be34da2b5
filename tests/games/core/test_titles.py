"""A map that is named after one of its places."""

import pytest

from indelible.games import engine
from indelible.games.commands import NameMark, NamePlace
from indelible.games.core.ink import AddInk, LiftMarkVeil, VeilMark
from indelible.games.core.opening import TableSet
from indelible.games.core.players import Retitle
from indelible.games.core.table import UNTITLED
from indelible.games.core.titles import sequel_title
from indelible.games.core.turns import FinishEarly
from tests.games.tables import PLAYERS, Played, ages_opening, line, year_opening
from tests.games.twins import gone_closer


def in_gallows():
    wider = Played(ages_opening(2))
    wider.do(AddInk((line(1900, 1000),)), NameMark("Gallows"), AddInk((line(2100, 1100),)), NameMark("Mill"))
    return gone_closer(wider.table, "Gallows")


def sequel(game):
    after = game.do(FinishEarly()).table
    return Played(engine.begin(TableSet(sequel_title(after.title), PLAYERS[:2]), year_opening(2)[-1], after))


def test_the_title_goes_with_its_place_and_comes_back_with_it():
    game = in_gallows()
    assert game.do(VeilMark(2)).table.title == "Gallows"
    assert game.do(VeilMark(1)).table.title == game.reopened().table.title == UNTITLED
    assert game.do(LiftMarkVeil(1)).table.title == "Gallows"


def test_a_title_of_the_tables_own_stays():
    game = in_gallows().do(VeilMark(1), Retitle("Our village"), LiftMarkVeil(1))
    assert game.table.title == game.do(VeilMark(1)).table.title == "Our village"


@pytest.mark.parametrize("mended", [False, True])
@pytest.mark.parametrize("sequels", range(3))
def test_it_goes_from_every_later_game_even_if_the_name_was_mended(sequels, mended):
    game = in_gallows().do(*[NamePlace(1, "Gibbet")] * mended)
    for _ in range(sequels):
        game = sequel(game)
    before = game.record
    assert before["title"] == "Gallows" + ", later" * sequels
    assert "Gallows" not in str(game.do(VeilMark(1)).record)
    assert game.do(LiftMarkVeil(1)).record == before
    assert b"Gallows" not in b"".join(map(engine.encode, sequel(game.do(VeilMark(1))).events))
