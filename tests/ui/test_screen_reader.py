"""What a screen reader finds and hears, asked through Qt's accessibility interfaces."""

import shutil

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAccessible, QAccessibleActionInterface
from PySide6.QtWidgets import QWidget

from indelible.games.core.ink import VeilMark
from indelible.ui.play.page import CHOOSE_FIRST
from indelible.ui.widgets.controls import Switch
from tests.session.games import forge
from tests.ui.hand import settle
from tests.ui.play.test_pause import veil
from tests.ui.play.test_places import right_click
from tests.ui.tables import NOTHING, ages, year

Role, Text = QAccessible.Role, QAccessible.Text
reach = QAccessible.queryAccessibleInterface


@pytest.fixture
def heard(monkeypatch):
    """Each announcement, with "!" before an urgent one. PySide has no hook further along than this."""
    sentences, send = [], QAccessible.updateAccessibility

    def listen(event):
        assert event.accessibleInterface().isValid()
        sentences.append("!" * (event.politeness() == QAccessible.AnnouncementPoliteness.Assertive) + event.message())
        send(event)

    monkeypatch.setattr(QAccessible, "updateAccessibility", listen)
    return sentences


def everything_under(part):
    """Hidden parts too."""
    own = [part.text(kind) for kind in (Text.Name, Text.Description, Text.Value)]
    return " ".join([*own, *(everything_under(part.child(place)) for place in range(part.childCount()))])


def toggle(button):
    reach(button).actionInterface().doAction(QAccessibleActionInterface.toggleAction())
    settle()


def test_toggle_takes_up_a_tool_and_cannot_untick_the_one_in_hand(sit):
    hand = sit(year())
    rail = hand.page.rail
    for _ in range(2):
        toggle(rail.hand)
        assert (hand.page.canvas.tools.tool, rail.hand.isChecked(), rail.pen.isChecked()) == ("hand", True, False)


def test_toggle_and_a_click_each_flip_a_switch_once_and_the_app_does_so_in_silence(qtbot):
    switch = Switch("Names", False, (changes := []).append)
    qtbot.addWidget(switch)
    toggle(switch)
    assert switch.glyph == "checkbox-marked"
    switch.click()
    switch.setChecked(True)
    assert changes == [True, False]


def test_toggle_chooses_one_of_several(sit):
    hand = sit(ages("draw", 1))
    hand.press("Ctrl+E")
    dialog = hand.window.handlers.export_dialog
    toggle(hand.find("Vectors", within=dialog))
    assert dialog.kinds.chosen.suffix == ".svg" and not hand.find("Poster", within=dialog).isChecked()


def test_descriptions_are_plain_words_and_follow_the_tip(sit):
    hand = sit(ages("draw", 1))
    assert "<p" not in everything_under(reach(hand.window))
    assert "arrows" in reach(hand.page.timeline).text(Text.Description)
    undo = reach(hand.find("Undo"))
    before = undo.text(Text.Description)
    hand.draw()
    assert before != undo.text(Text.Description) and undo.text(Text.Description).startswith("Undo")


def test_whatever_has_a_name_has_a_role(sit):
    hand = sit(year("choose"))
    hand.table_mode((1366, 768))
    page = hand.page
    parts = page.canvas, page.timeline, page.large_card, page.map_area.banner
    assert [reach(part).role() for part in parts] == [Role.Canvas, Role.Slider, Role.Grouping, Role.Grouping]
    assert NOTHING[0].text in reach(page.large_card).text(Text.Name)
    named = [widget for widget in page.findChildren(QWidget) if widget.accessibleName()]
    assert [widget for widget in named if reach(widget).role() == Role.Client] == []


def test_the_leading_line_and_a_new_card_are_each_announced_once(sit, heard):
    hand = sit(year())
    assert heard == [hand.line]
    heard.clear()
    hand.click(hand.page.side.gold)
    [sentence] = heard
    assert f"{NOTHING[0].text} or {NOTHING[1].text}" in sentence and sentence.endswith(hand.line)
    hand.page.controller.changed.emit()
    assert heard == [sentence]
    hand.press("1")
    assert heard[1:] == [hand.line]


def test_a_token_is_announced_though_it_has_no_banner(sit, heard):
    hand = sit(year())
    heard.clear()
    hand.click("East")
    assert heard == ["East holds 1 token."]


def test_a_hint_is_announced_each_time(sit, heard):
    hand = sit(year("choose"))
    heard.clear()
    for _ in range(2):
        hand.page.controller.hinted.emit(CHOOSE_FIRST)
    assert heard == [CHOOSE_FIRST] * 2


def test_a_refusal_at_set_up_is_urgent(launch, heard):
    hand = launch()
    hand.click("Three Ages")
    hand.type("Ada")
    hand.press("Return")
    hand.type("Ada")
    hand.click("Next")
    assert heard == ["!" + hand.window.centralWidget().message.text()]


def test_a_game_that_cannot_be_saved_interrupts_once(launch, heard, qtbot, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    hand = launch(forge(stick / "game.indelible", ages().events))
    shutil.rmtree(stick)
    hand.draw()
    qtbot.waitUntil(hand.page.map_area.banner.isVisible)
    with qtbot.waitSignal(hand.page.map_area.poll.timeout):
        pass
    urgent = [sentence for sentence in heard if sentence.startswith("!")]
    assert "cannot be saved" in urgent[0] and len(urgent) == len(set(urgent))


def test_a_banner_that_a_game_opens_with_is_announced(sit, launch, heard):
    watching = launch(sit(year()).page.controller.session.path)
    assert heard.count(watching.page.controller.session.read_only) == 1


def test_nothing_of_the_game_is_announced_during_a_pause(sit, heard):
    hand = sit(year())
    heard.clear()
    hand.press("F4")
    hand.page.controller.send(hand.page.controller.prompt.moves[0].command)
    assert heard == ["Paused"]
    hand.click("Go on")
    assert NOTHING[0].text in heard[1]


@pytest.mark.parametrize("by_pause", [True, False])
def test_a_veiled_name_is_neither_announced_nor_left_anywhere(sit, heard, qtbot, by_pause):
    hand = sit(ages("draw", 1))
    number = hand.mark("Gallows", 2500, 1000).id
    canvas = hand.page.canvas
    canvas.picker.mark_hovered.emit(number, QPoint(100, 100))
    hand.page.controller.mark_opened.emit(number)
    hand.press("Esc")
    right_click(hand, (2540, 980))
    hand.click("is ruined")
    assert "Gallows" in " ".join(heard) and "Gallows" in everything_under(reach(hand.window))
    heard.clear()
    veil(hand, "Gallows") if by_pause else hand.page.controller.send(VeilMark(number))
    settle()
    hand.press("Ctrl+[", "Ctrl+]")
    assert heard and "Gallows" not in " ".join(heard)
    assert "Gallows" not in everything_under(reach(hand.window))
