"""A new season crosses the map in front of the table."""

import pytest

from indelible.games.core.ink import VeilMark
from tests.ui.tables import year


def at_the_end_of_spring(sit):
    played = year("draw", 1)
    spring = sum(face.suit == "hearts" for face in played.table.play.dealt)
    hand = sit(played.play(lambda table: table.turn == spring and not table.play.mid_turn))
    hand.page.canvas.settle()
    return hand


def into_summer(qtbot, hand):
    layer = hand.page.canvas.layer
    hand.play(until=lambda hand: hand.table.play.turns[-1].chapter == "Summer")
    qtbot.waitUntil(lambda: layer.picture.request.scene.season.name == "summer", timeout=30_000)
    return layer.wipe


@pytest.mark.parametrize("still", [False, True])
def test_it_crosses_unless_motion_is_reduced(sit, qtbot, still):
    hand = at_the_end_of_spring(sit)
    hand.page.canvas.editor.set_reduced_motion(still)
    assert (into_summer(qtbot, hand).old is None) == still


def test_a_veil_takes_the_old_picture_away_at_once(sit, qtbot):
    hand = at_the_end_of_spring(sit)
    hand.page.canvas.editor.set_reduced_motion(False)
    wipe = into_summer(qtbot, hand)
    wipe.pause()
    hand.page.controller.send(VeilMark(1))
    assert wipe.old is None


def test_the_layers_sheet_switches_the_seasons_off(sit):
    hand = sit(year("tell"))
    hand.press("Ctrl+L")
    hand.click("The seasons turn on the map")
    assert hand.page.canvas.state.scene.season is None
