"""Whatever is half done outlives whatever else happens meanwhile."""

import pytest
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from indelible.games.core.ink import MoveInk
from indelible.session.session import Session
from indelible.ui.setup.page import SetupPage
from indelible.ui.widgets import file_dialogs
from tests.ui.tables import ages, year

YEAR = "The Quiet Year"


def text_in(hand, name):
    return hand.find(name, QWidget).text()


def test_a_projects_name_outlives_a_change_of_resources(sit):
    hand = sit(year("action"))
    hand.click("Project")
    hand.mark("The Weir")
    hand.fill("Name the project", "Mend the weir")
    hand.click("Add a scarcity")
    hand.type("Rope")
    hand.press("Return")
    assert text_in(hand, "Name the project") == "Mend the weir"


def test_a_note_corrected_in_the_chronicle_is_not_written_back(sit):
    hand = sit(year("tell"))
    hand.type("Rian")
    hand.press("F2", "Tab", "Return")
    hand.fill("The words", "Rain")
    hand.click("Done", hand.find("What happened", QWidget))
    hand.type("!")
    hand.click("Discuss")
    assert list(hand.table.notes.values()) == ["Rain!"]


def test_a_latecomers_name_and_list_outlive_another_players_renaming(sit):
    hand = sit(year())
    hand.menu("Table", "Players")
    hand.fill("A latecomer’s name", "Late")
    hand.fill("The name of player 1", "Nor")
    hand.click("Seat them")
    hand.choose("After East")
    assert [player.name for player in hand.table.present] == ["Nor", "East", "Late", "South"]
    assert text_in(hand, "A latecomer’s name") == ""


def test_a_refused_name_is_put_back(sit):
    hand = sit(year())
    hand.menu("Table", "Players")
    hand.fill("The name of player 1", "East")
    hand.press("Return")
    assert (text_in(hand, "The name of player 1"), hand.hint[:11]) == ("North", "Two players")


def test_undoing_clear_brings_back_the_name_with_the_ink(sit):
    hand = sit(ages("mark"))
    hand.draw()
    hand.type("The Long Stair")
    hand.more("Clear")
    hand.press("Ctrl+Z", "Return")
    assert hand.table.world.marks[-1].name == "The Long Stair"


def test_a_start_that_was_moved_is_still_replaced_by_a_reroll(sit):
    hand = sit(ages("beginning"))
    hand.click("An island")
    hand.page.controller.send(MoveInk((0.9, 0, 0, 0.9, 10, 10)))
    moved = set(hand.table.world.wet.strokes)
    hand.click("An island")
    assert not moved & set(hand.table.world.wet.strokes)


def test_a_double_click_on_a_control_that_goes_away_leaves_no_dot(sit):
    hand = sit(ages())
    hand.press("F4")
    hand.double_click("Go on")
    assert (hand.page.covered, bool(hand.table.world.wet)) == (False, False)


def test_two_quick_clicks_on_the_map_are_two_dots(sit):
    hand = sit(ages())
    hand.double_click(hand.page.canvas)
    assert len(hand.table.world.wet) == 2


def test_the_last_words_typed_come_along_into_the_next_game(sit):
    hand = sit(ages("over", players=2))
    hand.fill("Give the map a title", "Saltmarsh")
    hand.click("Play a new game on this map", "Next", "Next", "Unroll the map")
    assert hand.table.past[0].title == "Saltmarsh"


def test_screening_outlives_a_look_at_another_deck(launch):
    hand = launch()
    hand.set_up(YEAR, "North", "East")
    hand.click("Death", "The published booklet", "The Salvaged Almanac", "Unroll the map")
    assert hand.table.struck


def test_set_up_outlives_importing_a_deck(launch, tmp_path):
    (deck := tmp_path / "Ours.csv").write_text("card,choice 1\n7H,The well runs sweet.\n")
    hand = launch()
    hand.set_up(YEAR, "North", "East")
    hand.click("Import or edit decks")
    hand.window.open_path(deck)
    hand.activate()
    hand.click("Keep", "Back")
    assert isinstance(hand.window.centralWidget(), SetupPage)
    hand.click("Ours", "Unroll the map")
    assert (hand.table.play.oracle.name, len(hand.table.players)) == ("Ours", 2)


def test_an_open_sheet_can_be_typed_in_once_a_read_only_game_is_copied(sit, launch, monkeypatch, tmp_path):
    hand = launch(sit(year()).page.controller.session.path)
    hand.press("F3")
    assert hand.find("Off-limits", QPlainTextEdit).isReadOnly()
    monkeypatch.setattr(file_dialogs, "file_to_save", lambda *_: tmp_path / "copy")
    hand.press("Ctrl+Shift+S")
    assert not hand.find("Off-limits", QPlainTextEdit).isReadOnly()


def test_each_time_that_closing_would_lose_moves_the_window_says_so_first(sit, qtbot):
    hand = sit(year())
    for _ in range(2):
        with pytest.MonkeyPatch.context() as nowhere_to_save:
            nowhere_to_save.setattr(Session, "flush", lambda session: False)
            nowhere_to_save.setattr(Session, "safe", False)
            assert not hand.window.close()
        assert "could not be saved anywhere" in hand.words(hand.window.banner)
        qtbot.waitUntil(hand.window.banner.isHidden)
