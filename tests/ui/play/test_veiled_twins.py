"""Two games that differ only in what is veiled look the same in the window and on the projector."""

import pytest

from tests.games.twins import twins
from tests.ui.hand import settle
from tests.ui.play.test_pause import everything_shown, veil
from tests.ui.projector.test_projector import projector


def views_after_a_veil(hand, name):
    screen = projector(hand, (960, 540))
    for view in hand.page.canvas, screen.mirror:
        view.settle()
    veil(hand, name)
    assert hand.page.controller.session.flush()
    hand.page.header.show_saved()
    views = {}
    for view in hand.page.canvas, screen.mirror:
        view.settle()
        settle()
    views["canvas"], views["projector"] = hand.page.canvas.grab().toImage(), screen.grab().toImage()
    for key in "F2", "Ctrl+F":
        hand.press(key)
        views[key] = everything_shown(hand)
    hand.window.close()
    return views


@pytest.mark.parametrize(("kind", "seed"), [("ages", 1), ("year", 10)])
def test_the_window_and_the_projector_are_alike_from_the_moment_of_a_veil(sit, kind, seed):
    pair = [twin.veil(but=1) for twin in twins(kind, seed, steps=140)]
    one, other = (views_after_a_veil(sit(twin.game), twin.to_veil[0].name) for twin in pair)
    assert [name for name in one if one[name] != other[name]] == []
