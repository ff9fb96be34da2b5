"""With the booklet, the table reads its entry and does it as on paper."""

from math import dist
from random import Random

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QAbstractButton

from indelible.cards.oracle import BOOKLET, Option
from indelible.games import engine
from indelible.games.core.opening import TableSet
from indelible.games.core.table import mark_key
from indelible.games.quiet_year import dealing
from indelible.games.quiet_year.rules import ChooseAction, DrawCard, EndWeek, GoOn, StartProject
from indelible.games.record import record_of
from indelible.ui.canvas.view import as_rect
from indelible.ui.games.quiet_year.tracker import ProjectRow
from indelible.ui.widgets.controls import Button
from tests.games.tables import PLAYERS, Played
from tests.ui.tables import at, year


def booklet():
    deal = dealing.deal(BOOKLET, Random(1), shelf_key="booklet")
    return Played(engine.begin(TableSet("The Salt Reach", PLAYERS[:4]), deal)).play(at("draw"))


def reading():
    """With a project of four weeks under way."""
    played = booklet().do(DrawCard(), GoOn(), ChooseAction("project"))
    return played.do(StartProject(played.mark("The Weir").id, 4), EndWeek(), DrawCard())


def effects(hand):
    return record_of(hand.table)["turns"][-1]["effects"]


def test_a_week_with_no_effect_costs_no_extra_click(sit):
    hand = sit(booklet())
    hand.click("Draw a card")
    assert f"read the {hand.table.play.turns[0].face} in your booklet" in hand.line
    hand.click("Discover")
    hand.mark()
    hand.click("End the week")
    assert (hand.clicks, hand.step) == (3, "draw")


def test_an_imported_card_without_effects_is_played_the_same_way(sit):
    hand = sit(year(options=(Option("Rain."), Option("Snow."))))
    hand.click("Draw a card", "Snow.", "Discard a card", "Discover")
    hand.mark()
    assert (hand.step, len(hand.table.play.deck)) == ("end", 50)


@pytest.mark.parametrize(
    ("clicks", "die"), [(("2 weeks",), 1), (("One week more",) * 3, 6), (("Close", "Hold the dice"), 4)]
)
def test_a_die_is_turned_or_held_by_hand(sit, clicks, die):
    hand = sit(reading())
    hand.click(hand.all(ProjectRow)[0], *clicks, "Discuss")
    assert (hand.table.play.running[0].die, hand.step) == (die, "discuss")
    assert effects(hand)


def test_a_project_that_the_card_finishes_is_told_by_the_active_player(sit):
    hand = sit(reading())
    hand.click(hand.all(ProjectRow)[0], "It is finished")
    assert hand.line == "East, tell how “The Weir” finishes early."


def test_a_project_and_an_extra_action_come_on_top_of_the_weeks_own(sit):
    hand = sit(booklet().do(DrawCard()))
    hand.click("Start a project")
    hand.mark("A Bridge")
    hand.click("2 weeks", "Take an extra action", "Discuss", "All have spoken")
    assert (hand.step, hand.table.play.running[0].die, len(effects(hand))) == ("tell", 2, 2)


def test_the_buttons_keep_their_places_when_one_no_longer_applies(sit):
    hand = sit(reading())
    before = hand.find("Take an extra action").geometry()
    hand.click("Hold the dice")
    assert hand.find("Take an extra action").geometry().x() == before.x()
    assert [button.label for button in hand.all(Button, hand.page.side) if not button.isEnabled()] == ["Hold the dice"]


def test_a_project_is_drawn_then_named_and_a_digit_gives_its_weeks(sit):
    hand = sit(booklet().do(DrawCard(), GoOn(), ChooseAction("project")))
    hand.type("A")
    assert hand.hint == "Draw it first, and then type its name."
    hand.mark("A Bridge")
    hand.type("7")
    assert not hand.table.play.running
    hand.type("5")
    assert [project.die for project in hand.table.play.running] == [5]


def test_the_search_takes_no_picture_from_the_name_of_the_card(sit):
    hand = sit(booklet().do(DrawCard()))
    hand.press("Ctrl+4")
    assert hand.find("Animals") and not [each for each in hand.all(QAbstractButton) if each.accessibleName() == "Heart"]


def test_one_click_ends_the_week_and_one_takes_it_back(sit):
    hand = sit(reading())
    hand.type("We rest.")
    hand.click("Cut the week short")
    assert (hand.step, hand.table.play.running[0].die) == ("draw", 4)
    assert "We rest." in str(record_of(hand.table)["turns"][-1])
    hand.click("Undo")
    assert (hand.step, effects(hand)) == ("tell", [])


def test_an_extra_discovery_has_its_words_and_the_weeks_own_action_follows(sit):
    hand = sit(booklet().do(DrawCard()))
    hand.click("Take an extra action", "Discover")
    hand.mark("The Boat")
    hand.type("2 oars are left.")
    hand.click("Discuss")
    assert (hand.step, hand.table.note(mark_key(hand.table.world.marks[-1].id))) == ("discuss", "2 oars are left.")


def test_a_die_stands_beside_a_small_site_that_was_clicked(sit):
    hand = sit(booklet().do(DrawCard(), GoOn(), ChooseAction("discover")))
    canvas = hand.page.canvas
    hand.drag(canvas, *(hand.on_map(x, y) for x, y in ((900, 1500), (960, 1400), (1020, 1500), (900, 1500))))
    hand.press("Return")
    hand.click("End the week", "Draw a card", "Project", "Pick a")
    hand.click(canvas, at=hand.on_map(960, 1470))
    hand.click("3 weeks")
    canvas.settle()
    [die], site = canvas.layer.lettering.dice.values(), hand.table.world.marks[-1]
    assert hand.table.play.running[0].mark == site.id
    assert not as_rect(die).intersects(QRectF(930, 1430, 60, 65)) and dist(die.centre, (960, 1450)) < 250
