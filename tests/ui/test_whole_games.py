"""From the start screen to the PNG, through the real widgets."""

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from indelible.games.record import record_of
from indelible.session.storage.reading import read_table
from indelible.ui.exporting import dialog
from indelible.ui.shell.start_page import RecentGame
from tests.ui.hand import settle
from tests.ui.tables import ages, year


def close_and_reopen(hand, launch, qtbot):
    """The laptop is shut with ink still wet, and the game is found again under Recent."""
    hand.draw()
    table, line = hand.table, hand.line
    hand.window.close()
    hand = launch()
    (recent,) = hand.all(RecentGame)
    qtbot.waitUntil(lambda: recent.thumbnail.picture is not None, timeout=60_000)
    hand.click(recent)
    assert (hand.line, hand.table.play, hand.table.world.marks) == (line, table.play, table.world.marks)
    assert hand.table.world.wet.strokes == table.world.wet.strokes
    hand.type("Left wet last week")
    hand.press("Return")
    return hand


def export_png(hand, qtbot, monkeypatch, path):
    monkeypatch.setattr(dialog, "ask_where", lambda *_, **__: path)
    while hand.page.side.gold.label != "Take the map home…":
        hand.click(hand.page.side.gold)
    hand.click("Take the map home…")
    # With no frame, a pixel is a unit of the map.
    hand.click("Frame")
    with qtbot.waitSignal(hand.window.handlers.export_dialog.exported, timeout=30_000):
        hand.click("Export…")
    return QImage(str(path))


@pytest.mark.parametrize(
    ("game", "halfway", "turns"), [("Three Ages (TWWY)", 9, (15, 30)), ("The Quiet Year", 20, (36, 52))]
)
def test_a_table_plays_a_whole_game_over_two_evenings(launch, qtbot, monkeypatch, tmp_path, game, halfway, turns):
    hand = launch()
    hand.set_up(game, "North", "East", "South")
    hand.click("Unroll the map")
    hand.draw()
    hand.play(until=lambda hand: hand.table.turn == halfway)
    hand = close_and_reopen(hand, launch, qtbot)
    hand.play()

    record = record_of(hand.table)
    assert record["over"]
    assert turns[0] <= len(record["turns"]) <= turns[1]
    assert [turn["player"] for turn in record["turns"][:4]] == ["North", "East", "South", "North"]
    assert (record["marks"][0]["name"], record["marks"][0]["turn"]) == (None, None)
    assert "Left wet last week" in [mark["name"] for mark in record["marks"]]

    picture = export_png(hand, qtbot, monkeypatch, tmp_path / "map.png")
    assert (picture.width(), picture.height()) == (3840, 2160)
    for mark in record["marks"][-3:]:
        points = mark["strokes"][0]["points"]
        assert min(picture.pixelColor(round(x), round(y)).lightness() for x, y in points) < 110
    path = hand.page.controller.session.path
    hand.window.close()
    assert record_of(read_table(path)) == record


def test_a_turn_of_three_ages_takes_three_clicks(sit):
    hand = sit(ages())
    hand.click("Draw a card")
    hand.mark("The Lantern Stair")
    hand.click(hand.page.controller.prompt.moves[0].label)
    hand.type("The keepers do.")
    hand.click("End my turn")
    assert (hand.clicks, hand.step, hand.table.active.name) == (3, "draw", "East")
    assert record_of(hand.table)["turns"][0]["answer"] == "The keepers do."


def test_a_plain_week_with_a_discovery_takes_four_clicks(sit):
    hand = sit(year())
    hand.click("Draw a card", "The second thing happens.", "Discover")
    hand.mark("The Stranger’s Boat")
    hand.click("End the week")
    assert (hand.clicks, hand.step, hand.table.active.name) == (4, "draw", "East")
    assert record_of(hand.table)["turns"][0]["actions"] == ["discover"]


@pytest.mark.parametrize("game", ["Three Ages (TWWY)", "The Quiet Year"])
def test_a_table_can_play_by_keyboard_alone(launch, game):
    hand = launch()
    while not (focus := QApplication.focusWidget()) or focus.accessibleName() != game:
        hand.press("Tab")
    hand.press("Return")
    for name in ("North", "East"):
        hand.type(name)
        hand.press("Return")
    hand.press("Return", "Return", "Return")
    for presses in range(400):
        prompt = hand.page.controller.prompt
        if hand.table.turn == 7:
            break
        if prompt.needs_mark and not hand.page.moments.isVisible():
            hand.press("Return", "Right", "Return")
        if hand.table.world.wet or (prompt.step in ("name-resource", "resource") and not prompt.moves):
            hand.type(f"Thing {presses}")
        hand.press("Return")
    assert (hand.table.turn, hand.clicks) == (7, 0)
    assert hand.table.world.marks


def test_ten_turns_leave_no_widgets_behind(sit):
    hand = sit(ages(players=6))
    hand.page.controller.settings.hints = False
    counts = []
    for turn in (2, 12):
        hand.play(until=lambda hand, turn=turn: hand.table.turn == turn and hand.step == "draw")
        settle()
        # The name box keeps the last changes that it offered, which depend on where the ink fell.
        box = hand.page.map_area.name_box
        counts.append(len(hand.window.findChildren(QWidget)) - len(box.findChildren(QWidget)))
    assert counts[1] <= counts[0]
