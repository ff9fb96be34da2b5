"""Wet ink and its name box."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from indelible.games.core.protocol import STILL_WET
from indelible.ui.widgets.fields import Notes
from indelible.world.stroke import bounds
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


def test_ctrl_z_makes_the_last_mark_wet_again_with_its_name_and_takes_back_its_step(sit):
    hand = sit(ages("mark"))
    mark = hand.mark("Old Fery")
    hand.press("Ctrl+Z")
    assert (hand.table.world.marks, hand.table.world.wet.strokes, hand.step) == ((), mark.strokes, "mark")
    hand.press("Backspace")
    hand.type("ry")
    hand.press("Return")
    assert [mark.name for mark in hand.table.world.marks] == ["Old Ferry"]


def test_ctrl_z_reaches_the_map_from_an_empty_note(sit):
    hand = sit(year("tell"))
    hand.mark("TrayItem")
    assert isinstance(QApplication.focusWidget(), Notes)
    hand.press("Ctrl+Z")
    assert hand.page.map_area.name_box.field.text() == "TrayItem" and hand.table.world.wet


def test_after_the_next_card_ctrl_z_says_why_not(sit):
    hand = sit(ages("mark"))
    hand.play(lambda hand: hand.table.turn == 2)
    hand.press("Ctrl+Z")
    assert len(hand.table.world.marks) == 1 and "since this card was drawn" in hand.hint


def test_enter_alone_dries_a_drawing_that_needs_no_name(sit):
    hand = sit(year("tell"))
    hand.draw()
    hand.press("Return")
    assert (hand.table.world.marks[-1].name, bool(hand.table.world.wet), hand.step) == ("", False, "tell")


def test_ink_it_keeps_the_syllable_that_is_being_composed(sit):
    hand = sit(ages("mark"))
    hand.draw()
    composing = QInputMethodEvent("울", [])
    composing.setCommitString("서")
    QApplication.sendEvent(QApplication.focusObject(), composing)
    hand.click("Ink it")
    assert hand.table.world.marks[-1].name == "서울"


def test_a_dead_key_and_space_begin_a_name(sit):
    hand = sit(ages("mark"))
    hand.draw()
    field = hand.page.map_area.name_box.field
    QTest.sendKeyEvent(QTest.KeyAction.Click, field, Qt.Key.Key_Space, "'", Qt.KeyboardModifier.NoModifier)
    hand.type("t Zand")
    assert field.text() == "'t Zand"


def test_a_menus_shortcut_works_from_the_box(sit):
    hand = sit(ages("mark"))
    hand.draw()
    hand.type("Old")
    hand.press("Ctrl+E")
    assert hand.window.handlers.export_dialog.isVisible()


def test_a_large_drawing_shrinks_to_a_stamps_size_in_one_click(sit):
    hand = sit(ages("mark"))
    hand.drag(hand.page.canvas, *(hand.on_map(*at) for at in ((1000, 1400), (1400, 600), (1800, 1400))))
    hand.type("Tent")
    hand.click("Shrink")
    box = bounds(hand.table.world.wet.strokes)
    assert box.width < 160 and box.centre == pytest.approx((1400, 1000), abs=30)
    inside = hand.on_map(*box.centre) + QPoint(-16, 16)
    hand.drag(hand.page.canvas, inside, inside + QPoint(100, -60))
    moved = bounds(hand.table.world.wet.strokes)
    assert moved.width == pytest.approx(box.width, abs=1) and moved.left > box.left + 300


def test_flip_turns_the_wet_coast_even_under_later_ink(sit):
    hand = sit(ages("beginning"))
    hand.page.canvas.tools.choose_pen("coast")
    hand.drag(hand.page.canvas, *(hand.on_map(*at) for at in ((900, 20), (1100, 1000), (900, 2100))))
    hand.press("Ctrl+1")
    hand.draw()
    coast, line = hand.table.world.wet.strokes
    hand.click("Flip")
    # The sea was on the smaller side, to the west, which is the right hand of a line drawn southward.
    assert hand.wet == (replace(coast, water="left"), line)
    hand.type("Shore")
    hand.press("Return")
    shore, hut = hand.table.world.marks[-2:]
    assert (shore.strokes, hut.strokes) == ((replace(coast, water="left", open_sea=False),), (line,))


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
    hand.more("Clear")
    hand.click("End my turn")
    hand.press("Ctrl+Shift+Z")
    assert (hand.table.active.name, bool(hand.table.world.wet)) == ("East", False)


def test_space_drags_the_map_until_a_name_is_begun(sit):
    hand = sit(ages("mark"))
    hand.draw()
    canvas, field = hand.page.canvas, hand.page.map_area.name_box.field
    before = canvas.view.area
    QTest.keyPress(field, Qt.Key.Key_Space)
    hand.drag(canvas, QPoint(300, 300), QPoint(380, 300))
    QTest.keyRelease(field, Qt.Key.Key_Space)
    assert canvas.view.area.left < before.left
    hand.type("a b")
    assert (len(hand.table.world.wet), field.text()) == (1, "a b")


@pytest.mark.parametrize("size", [(960, 500), (1366, 768)])
def test_the_box_fits_the_window_and_hides_none_of_the_paper(sit, size):
    hand = sit(ages("mark"), size)
    box, canvas = hand.page.map_area.name_box, hand.page.canvas
    hand.draw(1900, 2100)
    paper = canvas.view.rect_of(hand.table.world.sheet).toRect().translated(canvas.mapTo(hand.page, QPoint()))
    assert hand.page.rect().contains(box.geometry()) and not box.geometry().intersects(paper)
    for button in hand.all(QAbstractButton, box) + hand.all(QAbstractButton, hand.page.rail):
        assert min(button.width(), button.height()) >= 40
        assert button.parentWidget().rect().contains(button.geometry())
        assert not any(
            button.geometry().intersects(o.geometry())
            for o in hand.all(QAbstractButton, button.parent())
            if o is not button and o.parent() is button.parent()
        )


def test_a_mark_can_change_an_earlier_one_and_have_another_author(sit):
    hand = sit(ages("mark"))
    granary = hand.mark("The Granary", 1000, 1000)
    hand.draw(2000, 1000)
    hand.more("It changes another place")
    hand.click(hand.page.canvas, at=hand.on_map(1000, 1000))
    hand.press("Return")
    assert hand.hint.startswith("Choose what happens to The Granary")
    hand.click("grows")
    hand.more("Drawn by North")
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
    hand.click("An island", "Continents")
    assert own in hand.table.world.wet.strokes


def test_ink_that_is_drawn_while_a_start_is_being_rolled_comes_after_it(sit):
    hand = sit(ages("beginning"))
    hand.click_in_haste("An island")
    assert not hand.table.world.wet
    hand.draw()
    hand.press("Ctrl+Z")
    wet = hand.table.world.wet
    assert len(wet.strokes) == sum(wet.groups) > 0


def test_a_start_dries_as_many_marks(sit):
    hand = sit(ages("beginning"))
    hand.click("Continents", "Done")
    pens = [{stroke.pen for stroke in mark.strokes} for mark in hand.table.world.marks]
    assert len(pens) > 3 and {"coast"} in pens


def test_half_a_name_is_saved_while_the_typing_goes_on(sit, qtbot):
    hand = sit(ages("mark"))
    hand.draw()

    def saved():
        hand.type("a")
        return any(text.startswith("a") for text in hand.table.notes.values())

    qtbot.waitUntil(saved)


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
    hand = sit(ages("mark"), (960, 500))
    hand.draw()
    hand.press("F2")
    hand.click(hand.page.map_area.name_box.field)
    hand.more("Clear")
    assert not hand.table.world.wet


def test_a_symbol_typed_with_alt_is_not_taken_for_a_shortcut(sit):
    hand = sit(year("tell"))
    hand.draw()
    field = hand.page.map_area.name_box.field
    QTest.sendKeyEvent(QTest.KeyAction.Click, field, Qt.Key.Key_3, "#", Qt.KeyboardModifier.AltModifier)
    assert (field.text(), hand.table.players[2].contempt) == ("#", 0)


def test_a_pause_covers_the_box(sit):
    hand = sit(ages("mark"))
    hand.draw()
    hand.page.toggle_pause()
    box = hand.page.map_area.name_box
    assert not box.isAncestorOf(hand.page.childAt(box.field.mapTo(hand.page, box.field.rect().center())))
