"""The words of an End of Age, and the Ages' names."""

from PySide6.QtWidgets import QScrollArea, QWidget

from indelible.games.chronicle import stories
from indelible.games.core.ink import VeilMark
from indelible.games.core.players import WriteNote
from indelible.games.three_ages.rules import DrawCard
from indelible.ui.play import side_column
from indelible.ui.widgets.text_view import TextView
from tests.ui.tables import ages, at


def at_the_end_of_an_age():
    return ages().play(lambda table: at("draw")(table) and table.play.undrawn(0)[0].is_end).do(DrawCard())


def words_of_last_turn(hand):
    return [line.text for line in stories(hand.table)[-1].entries[-1].lines if line.note]


def test_each_beat_takes_words_as_it_is_drawn_or_later_and_the_age_takes_a_name(sit):
    hand = sit(at_the_end_of_an_age())
    for name, words in (("Ash", "It burned."), ("Salt", ""), ("Seed", "One came back.")):
        hand.mark(name)
        hand.type(words)
    hand.fill("A name for Age I", "The Age of Bells")
    hand.click("Close Age I")
    assert [mark.note for mark in hand.table.world.marks[-3:]] == ["It burned.", "", "One came back."]
    assert hand.find("Age I: The Age of Bells")

    hand.press("F2")
    hand.all(TextView)[0].followed.emit("turn", str(hand.table.turn))
    hand.type("The wells turned.")
    hand.click(hand.find("Done", within=hand.page.sheet_host))
    assert "Salt: The wells turned." in hand.all(TextView)[0].toPlainText()
    assert "Age I: The Age of Bells" in hand.all(TextView)[0].toPlainText()


def test_an_age_is_named_from_its_tile(sit):
    hand = sit(ages("draw", 2))
    hand.click("Age I")
    hand.type("The Thaw")
    hand.press("Return")
    assert (stories(hand.table)[-1].chapter_title("Age I"), hand.table.turn) == ("Age I: The Thaw", 2)


def test_a_long_answer_is_whole_after_a_take_back(sit):
    played = ages("answer")
    hand = sit(played.do(WriteNote(played.prompt.notes[-1][0], "The keepers do, " * 7)), (1366, 745))
    hand.click("End my turn", "Undo")
    answer = hand.find("Jot the answer", QWidget)
    assert answer.visibleRegion().boundingRect() == answer.rect()
    assert not [area for area in (answer, *hand.all(QScrollArea)) if area.verticalScrollBar().maximum()]


def test_an_answer_typed_after_a_veil_is_shown(sit):
    played = ages("answer")
    hand = sit(played.do(WriteNote(played.prompt.notes[-1][0], "Too much"), VeilMark(1)))
    hand.mark("Something else")
    hand.type("A gentler thing.")
    hand.click("End my turn")
    assert [words for words in words_of_last_turn(hand) if words] == ["A gentler thing."]


def test_one_enter_ends_the_time_that_passes_and_a_hasty_second_draws_no_card(sit, monkeypatch):
    monkeypatch.setattr(side_column, "monotonic", lambda: now)
    hand, now = sit(ages("between")), 0
    turn = hand.table.turn
    hand.type("A century")
    hand.press("Return")
    hand.page.moments.skip()
    hand.press("Return")
    assert (hand.step, hand.table.turn, words_of_last_turn(hand)[-1]) == ("draw", turn, "A century")
    now = 1
    hand.press("Return")
    assert hand.table.turn == turn + 1


def test_the_hint_on_ruining_a_place_comes_while_the_ending_is_being_drawn(sit):
    hand = sit(at_the_end_of_an_age())
    assert "To ruin, move or end a place" in hand.words(hand.page.side)
