"""After the last card."""

from PySide6.QtCore import QPoint

from indelible.games.chronicle import stories
from indelible.ui.widgets.text_view import TextView
from tests.ui.tables import ages


def on_show(hand):
    return [mark.name for mark in hand.page.canvas.state.scene.marks]


def test_the_closing_invites_an_afterword_and_the_timeline_shows_the_map_with_and_without_it(sit):
    hand = sit(ages("over", players=2))
    hand.click("Write an afterword")
    assert "What you draw or write now is an afterword." in hand.words()
    hand.mark("The New Bridge")
    hand.click("Write an afterword")
    hand.fill("What came after", "They rebuilt.")
    hand.click("See the map as it ended")
    assert "The New Bridge" not in on_show(hand)
    hand.page.controller.flush_fields()
    assert [line.text for line in stories(hand.table)[-1].afterword] == ["They rebuilt."]

    timeline = hand.page.timeline
    hand.click(timeline, at=QPoint(timeline.width() - 5, 15))
    assert "The New Bridge" in on_show(hand)
    hand.press("Ctrl+[")
    assert (hand.page.controller.view.turn, "The New Bridge" in on_show(hand)) == (hand.table.turn, False)
    hand.press("F2")
    assert hand.all(TextView)[0].toPlainText().split("Afterword\n")[1].startswith("On the map: The New Bridge")
