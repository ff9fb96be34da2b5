"""Nothing that is typed gets lost."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from indelible.ui.widgets.autosave_fields import WRITE_MILLISECONDS
from indelible.world.words import MAX_NAME, MAX_TEXT
from tests.ui.tables import year


def paste(hand, text):
    QGuiApplication.clipboard().setText(text)
    hand.press("Ctrl+V")


def test_a_note_is_written_while_the_typing_goes_on(sit, qtbot):
    hand = sit(year("tell"))
    for _ in range(8):
        hand.type("a")
        qtbot.wait(WRITE_MILLISECONDS // 4)
    (written,) = hand.table.notes.values()
    assert len(written) >= 4


def test_an_overlong_paste_is_turned_away_with_a_message(sit):
    hand = sit(year("tell"))
    hand.type("Rain")
    paste(hand, "x" * (MAX_TEXT + 500))
    assert "10,000 characters at most" in hand.words()
    hand.type("!")
    assert hand.find("What happened", QWidget).toPlainText() == "Rain!"


def test_typing_at_the_start_of_a_full_note_keeps_its_end(sit):
    hand = sit(year("tell"))
    full = "🐉 " * (MAX_TEXT // 2 - 2) + "end."
    paste(hand, full)
    hand.press("Ctrl+Home")
    hand.type("A")
    note = hand.find("What happened", QWidget)
    assert (note.toPlainText(), note.textCursor().position()) == (full, 0)
    assert "10,000 characters at most" in hand.words()


def test_an_overlong_name_is_not_cut_short(sit):
    hand = sit(year("name-resource"))
    hand.type("Salt")
    paste(hand, "x" * MAX_NAME)
    assert hand.find("A resource", QWidget).text() == "Salt"
    assert "120 characters at most" in hand.words()
