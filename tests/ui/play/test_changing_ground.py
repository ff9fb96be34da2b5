"""Realms, islands, ruins and floods, by pointer."""

import pytest
import shapely

from indelible import worker
from indelible.drawing.stamps import stamped
from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk
from indelible.world.marks import MAX_TERRAIN
from indelible.world.stroke import Stroke, pack
from tests.drawing.ground.crude import box
from tests.ui.hand import settle
from tests.ui.play.test_places import name, right_click, stamp
from tests.ui.tables import year

PORT = 2200, 1000


@pytest.fixture
def hand(sit):
    hand = sit(year("tell"))
    for title, stroke in (
        ("Isle", box("coast", 400, 300, 2400, 1800)),
        ("Ash", box("border", 500, 500, 1300, 1500)),
        ("Port", stamped("town", *PORT)),
    ):
        hand.page.controller.send(AddInk((stroke,)))
        hand.page.controller.send(NameMark(title))
    return hand


def loop(hand, left, top, right, bottom):
    corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top + 40)
    hand.drag(hand.page.canvas, *(hand.on_map(*corner) for corner in corners))


def on_screen(hand, question):
    """Asks something of the ground in the canvas's picture."""
    hand.page.canvas.settle()
    settle()
    return worker.call(lambda: question(hand.page.canvas.layer.picture.painter.ground))


def test_growing_a_realm_takes_its_pen_and_shows_one_realm_while_the_ink_is_wet(hand):
    realm = hand.table.world.marks[-2].id
    right_click(hand, (900, 1300))
    hand.click("grows")
    loop(hand, 1100, 700, 1900, 1300)
    assert [stroke.pen for stroke in hand.wet] == ["border"]
    assert on_screen(hand, lambda ground: shapely.contains_xy(ground.area_of(realm), 1700, 1000))


@pytest.mark.parametrize(("pen", "condition"), [("flood", "Drowned"), ("ruin", "In ruins")])
def test_a_port_is_destroyed_by_a_loop_and_rebuilt(hand, pen, condition):
    hand.page.canvas.tools.choose_pen(pen)
    loop(hand, 1950, 750, 2700, 1250)
    name(hand, "The Wrath")
    on_screen(hand, bool)
    right_click(hand, PORT)
    assert condition in hand.words()
    hand.click("is rebuilt as…")
    assert hand.page.canvas.tools.line_pen == "pen"
    stamp(hand, "town", (1700, 1000))
    name(hand, "New Port")
    on_screen(hand, bool)
    right_click(hand, (1700, 1000))
    hand.click("Its story")
    assert "by The Wrath" in hand.words()
    assert "Port was rebuilt as New Port" in hand.words()


def test_a_full_map_refuses_terrain_with_a_hint(sit):
    hand = sit(year("tell"))
    dots = (Stroke(pack([(100, 100), (110, 100)]), pen="journey"),) * MAX_TERRAIN
    hand.page.controller.send(AddInk(dots))
    hand.page.canvas.tools.choose_pen("forest")
    loop(hand, 1000, 700, 1900, 1300)
    assert len(hand.table.world.wet) == MAX_TERRAIN
    assert "This map is full" in hand.hint
