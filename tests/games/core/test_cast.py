from indelible.games import engine
from indelible.games.core.cast import AddFigure, CorrectFigure, RemoveFigure, VeilFigure, cast_of
from indelible.games.core.ink import VeilMark
from indelible.games.core.opening import TableSet
from indelible.games.core.players import StrikeSubjects
from indelible.games.core.turns import FinishEarly
from tests.games.tables import PLAYERS, Played, ages_opening, year_opening


def listed():
    return Played(year_opening()).do(AddFigure("Old Fen"), AddFigure(" The  Salters ", "faction", "They tax us"))


def test_people_and_factions_are_added_corrected_and_removed():
    game = listed().do(AddFigure("Nobody"), CorrectFigure(1, "Old Fenn", note="A ferryman"), RemoveFigure(3))
    assert game.reopened().record["people"] == [
        {"name": "Old Fenn", "kind": "person", "note": "A ferryman"},
        {"name": "The Salters", "kind": "faction", "note": "They tax us"},
    ]
    game.refuses(AddFigure("old fenn"), "already on the list")
    game.refuses(AddFigure("\xad"), "Give them a name")
    game.refuses(RemoveFigure(3), "not on the list")


def test_the_list_goes_on_to_a_later_game_without_its_veiled_names():
    game = listed().do(VeilFigure(2), FinishEarly())
    game.refuses(CorrectFigure(2, "Other"), "veiled")
    later = ages_opening(after=game.table)
    assert b"Salters" not in b"".join(map(engine.encode, later))
    assert [figure.name for figure in cast_of(engine.fold(later))] == ["Old Fen"]
    assert len(game.do(VeilFigure(2, veiled=False)).record["people"]) == 2


def test_veiling_a_mark_veils_whoever_has_its_name():
    game = listed()
    game.do(VeilMark(game.mark("the salters").id)).refuses(VeilFigure(2, veiled=False), "Lift its veil")
    assert "Salters" not in str(game.record)


def test_struck_subjects_are_kept_for_the_next_game():
    game = Played(engine.begin(TableSet("", PLAYERS[:2], struck_subjects=("war",)), year_opening()[-1]))
    assert game.table.struck_subjects == ("war",)
    assert game.do(StrikeSubjects(("war", "illness")), FinishEarly()).reopened().table.struck_subjects[1] == "illness"
