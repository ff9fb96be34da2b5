"""Wet ink and its name box."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from indelible.games.core.protocol import STILL_WET
from tests.ui.tables import ages, year


def test_every_letter_typed_after_a_stroke_lands_in_the_name(sit):
    hand = sit(ages("mark"))
    assert hand.mark("pen hash 123 ש").name == "pen hash 123 ש"
    assert hand.page.canvas.tools.tool == "pen"


def test_enter_dries_the_mark_and_does_nothing_more(sit):
    hand = sit(year("tell"))
    hand.mark("Old Ferry")
    assert (hand.step, bool(hand.table.world.wet)) == ("tell", False)


def test_a_name_of_spaces_is_asked_for_again(sit):
    hand = sit(ages("mark"))
    hand.draw()
    hand.page.map_area.name_box.field.setText("   ")
    hand.press("Return")
    assert (hand.hint, len(hand.table.world.wet), hand.table.world.marks) == ("Give it a name first.", 1, ())


def test_undo_takes_whichever_came_last(sit):
    hand = sit(ages("mark"))
    field = hand.page.map_area.name_box.field
    hand.draw()
    hand.type("Old")
    hand.draw()
    hand.type(" Ferry")
    seen = []
    for key in ["Ctrl+Z"] * 4 + ["Ctrl+Shift+Z"] * 4:
        hand.press(key)
        seen.append((len(hand.table.world.wet), field.text()))
    assert seen == [(2, "Old"), (1, "Old"), (1, ""), (0, ""), (1, ""), (1, "Old"), (2, "Old"), (2, "Old Ferry")]


def test_undo_never_reaches_dried_ink(sit):
    hand = sit(ages("mark"))
    mark = hand.mark()
    hand.press("Ctrl+Z")
    assert hand.table.world.marks == (mark,)
    assert "Dried ink stays" in hand.hint


def test_an_input_method_loses_no_key_and_its_enter_dries_nothing(sit):
    hand = sit(ages("mark"))
    hand.draw()
    QApplication.sendEvent(QApplication.focusObject(), QInputMethodEvent("shan", []))
    hand.press("Return")
    assert hand.table.world.wet
    commit = QInputMethodEvent()
    commit.setCommitString("山")
    QApplication.sendEvent(QApplication.focusObject(), commit)
    hand.press("Return")
    assert hand.table.world.marks[-1].name == "山"


def test_a_stray_dot_is_named_or_cleared_before_the_turn_ends(sit):
    hand = sit(ages("answer"))
    hand.click(hand.page.canvas, at=hand.on_map(900, 900))
    hand.click("End my turn")
    assert (hand.hint, hand.table.active.name) == (STILL_WET, "North")
    hand.click("Clear", "End my turn")
    hand.press("Ctrl+Shift+Z")
    assert (hand.table.active.name, bool(hand.table.world.wet)) == ("East", False)


def test_space_drags_the_map_until_a_name_is_begun(sit):
    hand = sit(ages("mark"))
    hand.draw()
    canvas, field = hand.page.canvas, hand.page.map_area.name_box.field
    before = canvas.visible_area()
    QTest.keyPress(field, Qt.Key.Key_Space)
    hand.drag(canvas, QPoint(300, 300), QPoint(380, 300))
    QTest.keyRelease(field, Qt.Key.Key_Space)
    assert canvas.visible_area().left < before.left
    hand.type("a b")
    assert (len(hand.table.world.wet), field.text()) == (1, "a b")


def test_the_box_moves_to_the_head_of_the_map_when_ink_is_in_its_way(sit):
    hand = sit(ages("mark"))
    box, canvas = hand.page.map_area.name_box, hand.page.canvas
    hand.draw(1900, 2050)
    assert box.y() < canvas.height() / 2
    hand.click("Clear")
    hand.draw(1900, 900)
    assert box.y() > canvas.height() / 2


def test_a_mark_can_change_an_earlier_one_and_have_another_author(sit):
    hand = sit(ages("mark"))
    granary = hand.mark("The Granary", 1000, 1000)
    hand.draw(2000, 1000)
    hand.click("Changes something?")
    hand.click(hand.page.canvas, at=hand.on_map(1000, 1000))
    hand.click(hand.find("North", within=hand.page.map_area.name_box))
    hand.choose("South")
    hand.type("The Empty Granary")
    hand.press("Return")
    mark = hand.table.world.marks[-1]
    assert (mark.name, mark.changes, hand.table.author(mark)) == ("The Empty Granary", granary.id, "South")


def test_done_keeps_a_name_that_was_typed_in_set_up(sit):
    hand = sit(ages("beginning"))
    hand.draw()
    hand.type("The Long Coast")
    hand.click("Done")
    assert ([mark.name for mark in hand.table.world.marks], hand.step) == (["The Long Coast"], "draw")


def test_a_start_is_wet_ink_that_can_be_rerolled(sit):
    hand = sit(ages("beginning"))
    hand.click("An island")
    first = hand.table.world.wet.strokes
    hand.click("An island")
    second = hand.table.world.wet.strokes
    assert first and second and not set(first) & set(second)
    hand.press("Ctrl+Z")
    assert hand.table.world.wet.strokes == first


def test_rerolling_a_start_does_not_lose_what_was_drawn_by_hand(sit):
    hand = sit(ages("beginning"))
    hand.draw()
    (own,) = hand.table.world.wet.strokes
    hand.click("An island", "A valley")
    assert own in hand.table.world.wet.strokes


def test_ink_on_top_of_a_mark_offers_to_change_it(sit):
    hand = sit(ages("mark"))
    granary = hand.mark("The Granary", 1000, 1000)
    hand.draw(1000, 1010)
    hand.click("Changes The Granary?")
    hand.type("Ashes")
    hand.press("Return")
    assert hand.table.world.marks[-1].changes == granary.id


def test_a_half_typed_name_is_still_there_next_week(sit, launch):
    hand = sit(ages("mark"))
    hand.draw()
    hand.type("The Long")
    path = hand.page.controller.session.path
    hand.window.close()
    hand = launch(path)
    hand.type(" Stair")
    hand.press("Return")
    assert hand.table.world.marks[-1].name == "The Long Stair"


def test_an_open_sheet_does_not_cover_the_box(sit):
    hand = sit(ages("mark"), (1280, 720))
    hand.draw()
    hand.press("F2")
    assert not hand.page.sheet_host.geometry().intersects(hand.page.map_area.name_box.geometry())


def test_a_symbol_typed_with_alt_is_not_taken_for_a_shortcut(sit):
    hand = sit(year("tell"))
    hand.draw()
    field = hand.page.map_area.name_box.field
    QTest.sendKeyEvent(QTest.KeyAction.Click, field, Qt.Key.Key_3, "#", Qt.KeyboardModifier.AltModifier)
    assert (field.text(), hand.table.players[2].contempt) == ("#", 0)
