"""The table at rest, contempt without fuss, and one person playing."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from indelible.games.quiet_year.rules import ChooseOption, DrawCard
from indelible.ui.games.quiet_year.tracker import ProjectRow
from indelible.ui.play import rest
from indelible.ui.play.card import FOLDED, CardWidget
from indelible.ui.play.players import Seat
from indelible.ui.widgets.fields import Notes
from tests.ui.canvas.harness import differing, pixels
from tests.ui.hand import settle
from tests.ui.play.test_places import right_click
from tests.ui.tables import crowded, year


def telling():
    return crowded().do(DrawCard(), ChooseOption(0))


def at_rest(hand):
    hand.page.canvas.settle()
    hand.page.map_area.toast.hide()
    hand.page.rest.begin()
    settle()
    assert hand.page.rest.resting


def seen(hand, widget):
    corner = widget.mapTo(hand.page, QPoint())
    return pixels(hand.page.grab(widget.rect().translated(corner)).toImage())


def test_at_rest_the_tools_and_fields_fade_and_what_lies_on_the_table_stays(sit):
    hand = sit(telling())
    hand.page.controller.settings.reduced_motion = True
    hand.page.canvas.settle()
    stay = [hand.page.canvas, *hand.all(CardWidget), *hand.all(ProjectRow), *hand.all(Seat), hand.find("Pause")]
    fade = [hand.page.rail, *hand.all(Notes), hand.find("Discuss"), hand.find("Chronicle")]
    before = [seen(hand, widget) for widget in (*stay, *fade)]
    at_rest(hand)
    changed = [differing(seen(hand, widget), was) > 0 for widget, was in zip((*stay, *fade), before, strict=True)]
    assert changed == [False] * len(stay) + [True] * len(fade)
    QTest.mouseMove(hand.window.windowHandle(), QPoint(3, 3))
    assert not hand.page.rest.resting


def test_the_click_or_the_enter_that_ends_a_rest_does_nothing_else_and_a_letter_is_kept(sit):
    hand = sit(year("discuss"))
    before = hand.table
    at_rest(hand)
    hand.click(hand.page.canvas)
    at_rest(hand)
    QTest.keyClick(hand.window.windowHandle(), Qt.Key.Key_Return)
    assert hand.table is before and not hand.page.rest.resting
    at_rest(hand)
    QTest.keyClick(hand.window.windowHandle(), "a")
    assert (hand.all(Notes)[0].toPlainText(), hand.page.rest.resting) == ("a", False)


@pytest.mark.parametrize("table_mode", [False, True])
def test_a_right_click_that_ends_a_rest_opens_the_place_unless_the_map_was_shown_elsewhere(sit, table_mode):
    hand = sit(year("tell"))
    if table_mode:
        hand.table_mode((1366, 768))
    hand.mark("Zed", 2000, 1000)
    before, spot = hand.table, hand.table.world.marks[-1].strokes[0].points[0][:2]
    at_rest(hand)
    right_click(hand, spot)
    assert hand.page.map_area.places.menu.isVisible() != table_mode
    assert hand.table is before and not hand.page.rest.resting


def test_there_is_no_rest_while_ink_is_wet(sit):
    hand = sit(year("tell"))
    hand.draw()
    hand.page.rest.begin()
    assert not hand.page.rest.resting


def test_a_discussion_comes_to_rest_by_itself_with_its_voices_leading_and_its_card_folded(sit, qtbot, monkeypatch):
    monkeypatch.setattr(rest, "DISCUSSION_MILLISECONDS", 1)
    hand = sit(year("tell"))
    hand.click("Discuss")
    qtbot.waitUntil(lambda: hand.page.rest.resting)
    assert hand.line == "North opens with a question. Then East, South and North."
    assert hand.all(CardWidget)[0].type_size == FOLDED


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
@pytest.mark.parametrize("where", ["table mode", "projector"])
def test_at_rest_the_sheet_has_three_quarters_of_a_shared_screen(sit, qtbot, where, size):
    hand = sit(telling())
    displays = hand.window.handlers.displays
    if where == "projector":
        displays.open(None)
        displays.projector.resize(*size)
        hand.activate()
    else:
        hand.table_mode(size)
    at_rest(hand)
    stage = displays.projector or displays.stage
    qtbot.waitUntil(stage.isVisible, timeout=20_000)
    sheet = stage.mirror.view.rect_of(hand.table.world.sheet)
    assert sheet.width() * sheet.height() >= 0.75 * size[0] * size[1]
    shown = stage.side_column.showing
    assert shown.face and len(shown.dice) == 4 and stage.strip.showing.players[0].contempt == 2
    for at in QPoint(300, 300), QPoint(310, 300):
        QTest.mouseMove(hand.window.windowHandle(), at)
    assert displays.stage is None and not hand.page.rest.resting


def test_taking_contempt_raises_no_hint(sit):
    hand = sit(year("tell"))
    hand.click("East")
    assert (hand.table.players[1].contempt, hand.hint) == (1, "")


def test_alone_there_is_room_to_write_and_a_named_voice_holds_contempt(sit):
    together, hand = sit(year("tell")).all(Notes)[0].height(), sit(year("tell", names=("Ada",)))
    assert hand.all(Notes)[0].height() > 2 * together
    hand.click("Unheard")
    hand.type("The fishers")
    hand.press("Return")
    hand.click(hand.find("The fishers", Seat), at=QPoint(20, 15))
    assert [(seat.label, seat.accessibleDescription()[:7]) for seat in hand.all(Seat)] == [
        ("Unheard", "Click w"),
        ("The fishers", "Holds 2"),
    ]
