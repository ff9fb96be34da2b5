"""The present at the table: where we left off, what has been said of a person, and a loose end on request."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextBrowser

from indelible.games.core.cast import AddFigure
from indelible.games.core.players import VeilNote, WriteNote
from indelible.games.core.turns import FinishEarly
from indelible.games.quiet_year import rules
from indelible.ui.play import recap
from tests.games.years import year_with
from tests.ui.hand import settle
from tests.ui.projector.test_projector import projector

FEUD = "Did Ilm flood Gull Light?"


@pytest.fixture(autouse=True)
def no_timed_turns(monkeypatch):
    for wait in "FIRST_LOOK_MILLISECONDS", "TURN_MILLISECONDS", "LONGEST_TURN_MILLISECONDS":
        monkeypatch.setattr(recap, wait, 1_000_000)


def discussed(words=FEUD):
    """Four weeks: a discussion, and three projects."""
    year = year_with().do(AddFigure("Ilm")).event().talk().do(rules.ChooseAction("discuss"))
    year.do(WriteNote(year.prompt.notes[-1][0], words), rules.GoOn())
    for name in "Gull Light", "The weir", "The kiln":
        year.week(project=(name, 6))
    return year


def lit(hand):
    state = hand.page.canvas.state
    return [mark.name for mark in hand.table.world.marks if mark.name and state.extent(mark.id) in state.spotlit]


def test_a_reopened_game_lights_the_last_turns_in_order_and_then_tells_the_loose_ends(sit):
    hand = sit(discussed(), recap=True)
    screen = projector(hand)
    hand.page.recap.tell_next()
    settle()
    for name in "Gull Light", "The weir", "The kiln":
        assert name in lit(hand) and name in screen.side_column.showing.words[0]
        assert name in hand.words(hand.page.recap) and FEUD not in hand.words()
        hand.page.recap.tell_next()
        settle()
    assert FEUD in hand.words(hand.page.recap) and FEUD in screen.side_column.showing.words[0]
    assert "Rope and Sleep" in hand.words(hand.page.recap)


@pytest.mark.parametrize("key", ["Return", "Escape", "Space", "1"])
def test_one_key_skips_it_and_does_nothing_else(sit, key):
    hand = sit(discussed(), recap=True)
    hand.page.recap.tell_next()
    settle()
    table = hand.table
    hand.press(key)
    assert hand.page.recap.isHidden() and not lit(hand) and hand.table is table
    hand.press("Return")
    assert hand.table.turn == table.turn + 1


def test_drawing_puts_it_away_and_keeps_the_line(sit):
    hand = sit(discussed(), recap=True)
    hand.page.recap.tell_next()
    settle()
    hand.draw()
    assert hand.page.recap.isHidden() and not hand.page.canvas.state.spotlit and hand.table.world.wet


@pytest.mark.parametrize("played", [year_with, lambda: discussed().do(FinishEarly())])
def test_a_game_that_has_not_begun_or_is_over_has_nowhere_that_it_left_off(sit, played):
    assert sit(played(), recap=True).page.recap.isHidden()


def test_clicking_a_person_shows_what_was_said_and_lights_where_until_it_is_veiled(sit):
    hand = sit(discussed())
    hand.click("Ilm")
    assert FEUD in hand.words() and "Gull Light" in lit(hand)
    key = next(key for key, words in hand.table.notes.items() if words == FEUD)
    hand.page.controller.send(VeilNote(key))
    assert FEUD not in hand.words() and not lit(hand)


def test_a_loose_end_comes_only_when_asked_for_and_each_comes_in_turn(sit):
    hand = sit(discussed().week().week().do(rules.DrawCard()))
    assert FEUD not in hand.words()
    hand.click("Stuck?")
    seen = []
    while (words := hand.words(hand.page.sheet_host)) not in seen:
        seen.append(words)
        hand.click("Another")
    assert [sum(part in words for words in seen) for part in (FEUD, "The kiln", "Rope and Sleep")] == [1, 1, 1]
    hand.press("Escape")
    assert not hand.page.sheet_host.sheet and not hand.page.canvas.state.spotlit


def test_the_chronicle_sets_hebrew_from_the_right(sit):
    hand = sit(discussed(words := "מי פתח את הסכר?"))
    hand.click("Chronicle")
    document = hand.all(QTextBrowser)[0].document()
    block = document.find(words).block()
    assert (block.text(), block.textDirection()) == (words, Qt.LayoutDirection.RightToLeft)
    line = block.layout().lineAt(0)
    assert line.naturalTextRect().left() > document.textWidth() / 2
