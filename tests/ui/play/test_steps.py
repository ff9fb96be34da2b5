"""The side column's controls, for both games."""

from math import dist

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

from indelible.cards.effects import Effect
from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk
from indelible.games.core.table import Agreement
from indelible.games.quiet_year.rules import ChooseAction, ChooseOption, DrawCard, EndWeek, GoOn, StartProject
from indelible.games.record import record_of
from indelible.ui.games.quiet_year.tracker import ProjectRow
from indelible.ui.play.card import CardWidget
from indelible.world.stroke import Stroke, pack
from tests.games.tables import Played, ages_opening
from tests.ui.tables import ages, at, doing, year


def with_projects(options, *weeks):
    """A year in which these projects run, with the next card drawn. The second choice on each card does nothing."""
    played = year(options=options)
    for number, length in enumerate(weeks, 1):
        played.do(DrawCard(), ChooseOption(1), GoOn(), ChooseAction("project"))
        played.do(StartProject(played.mark(f"Work {number}").id, length), EndWeek())
    return played.do(DrawCard())


def test_a_double_click_takes_one_step(sit):
    hand = sit(year("tell", 1, options=doing()))
    steps = hand.table.steps
    hand.double_click("Discuss")
    assert hand.table.steps.under is steps
    hand = sit(year())
    hand.double_click("Draw a card")
    assert (hand.table.turn, hand.step) == (1, "choose")


def test_a_draw_that_is_taken_back_gives_the_same_card(sit):
    hand = sit(ages())
    hand.click("Draw a card")
    card = hand.page.panel.face()
    hand.menu("Table", "Take back")
    assert (hand.step, hand.hint) == ("draw", "Took back the draw.")
    hand.click("Draw a card")
    assert hand.page.panel.face() == card


def test_a_die_shows_in_the_tracker_and_by_its_site(sit):
    hand = sit(with_projects(doing(Effect("dice", weeks=3)), 5))
    hand.click("It happens.", "Turn “Work 1” to 8")
    assert [row.accessibleName() for row in hand.all(ProjectRow)] == ["Work 1, North · 8 weeks left"]
    assert [die.value for die in hand.page.canvas.state.scene.dice] == [8]


def test_a_project_can_be_started_at_a_place_already_on_the_map(sit):
    hand = sit(year("tell"))
    weir = hand.mark("The Weir", 1000, 1000)
    hand.click("Project", "Pick a place")
    hand.click(hand.page.canvas, at=hand.on_map(1000, 1000))
    hand.type("Mend the weir")
    hand.click("3 weeks")
    (project,) = record_of(hand.table)["projects"]
    assert (project["name"], project["mark"], project["weeks"]) == ("Mend the weir", weir.id, 3)


def test_a_die_corrected_to_zero_completes_and_its_site_pulses(sit, monkeypatch):
    hand = sit(with_projects(doing(), 1))
    hand.click("It happens.", hand.all(ProjectRow)[0])
    pulsed = []
    monkeypatch.setattr(hand.page.canvas.picker, "pulse", pulsed.append)
    hand.click("It is finished")
    assert (hand.line, pulsed) == ("North, tell how “Work 1” is finished.", [1])


def test_failing_a_project_on_its_die_is_all_that_the_card_asked(sit):
    hand = sit(with_projects(doing(Effect("fail")), 6, 6, 6))
    hand.click("It happens.")
    hand.click(hand.all(ProjectRow)[1], "It fails", "Go on", "Discuss")
    assert [project.outcome for project in hand.table.play.projects] == [None, "failed", None]


def test_a_scarcity_added_in_the_tray_is_all_that_the_card_asked(sit):
    hand = sit(with_projects(doing(Effect("resource"))))
    hand.click("It happens.", "Add a scarcity")
    hand.type("Tea")
    hand.press("Return")
    hand.click("Discuss")
    assert (hand.step, hand.table.play.scarcities[-1]) == ("discuss", "Tea")


def test_an_effect_is_skipped_in_one_click(sit):
    hand = sit(with_projects(doing(Effect("resource"))))
    hand.click("It happens.", "Skip this part of the card", "Discuss")
    assert (hand.step, len(hand.table.play.scarcities)) == ("discuss", 2)


def test_a_project_is_taken_over_on_its_die(sit):
    hand = sit(with_projects(doing(Effect("take-over")), 6))
    hand.click("It happens.")
    hand.click(hand.all(ProjectRow)[0], "East takes it over")
    hand.type("A jail")
    hand.press("Return")
    hand.click("Discuss")
    assert hand.all(ProjectRow)[0].accessibleName() == "A jail, East · 5 weeks left"


def test_the_gold_control_stays_put_while_the_column_changes(sit):
    hand = sit(year("action"))
    hand.click("Discuss")
    where = hand.page.side.gold.geometry()
    hand.type("A long remark, which runs on. " * 8)
    hand.click("Add a scarcity")
    hand.type("Tea")
    hand.press("Return")
    assert hand.page.side.gold.geometry() == where
    hand.click("All have spoken")
    assert hand.page.side.gold.geometry() == where


def test_a_project_begun_by_mistake_is_left_by_escape(sit):
    hand = sit(year("tell"))
    hand.click("Project")
    hand.press("Escape")
    assert hand.step == "tell"


def test_a_project_can_be_started_on_bare_ground_and_a_road_has_its_die_halfway(sit):
    hand = sit(year("tell"))
    hand.click("Project", "Pick a place")
    hand.click(hand.page.canvas, at=hand.on_map(1000, 1000))
    hand.type("Sink a shaft")
    hand.press("Return")
    hand.click("3 weeks", "End the week", "Draw a card", "The first", "Project")
    hand.drag(hand.page.canvas, hand.on_map(600, 1600), hand.on_map(3000, 1600))
    hand.type("Salt Road")
    hand.press("Return")
    hand.click("3 weeks")
    hand.page.canvas.settle()
    shaft, road = map(hand.page.canvas.layer.lettering.dice.get, (1, 2))
    assert dist(shaft.centre, (1000, 1000)) < 250 and dist(road.centre, (1800, 1600)) < 100


def test_a_project_is_taken_over_and_redefined(sit):
    hand = sit(with_projects(doing(Effect("take-over")), 6, 6))
    hand.click("It happens.")
    hand.fill("What it becomes", "A jail")
    hand.click("Take over “Work 2”", "Discuss")
    assert hand.all(ProjectRow)[1].accessibleName() == "A jail, South · 5 weeks left"


@pytest.mark.parametrize(
    ("opening", "order"), [("A question", "East, South and North"), ("A statement", "East and South")]
)
def test_a_discussion_shows_its_speaking_order(sit, opening, order):
    hand = sit(year("action"))
    hand.click("Discuss", opening)
    assert f"Then {order}." in hand.line


def test_resources_change_at_any_time(sit):
    hand = sit(year("tell"))
    (plenty,) = hand.table.play.abundances
    hand.click(plenty, "No longer abundant")
    hand.click("Add a scarcity")
    hand.type("Trust")
    hand.press("Return")
    assert (hand.table.play.abundances, hand.table.play.scarcities[-1], hand.step) == ((), "Trust", "tell")


def test_contempt_takes_one_click_or_one_shortcut(sit):
    hand = sit(year("tell"))
    hand.type("Half a thought")
    hand.click("South")
    hand.press("Alt+3", "Alt+1", "Alt+2", "Ctrl+Alt+2")
    hand.click("North returns a token")
    assert record_of(hand.table)["contempt"] == {"North": 0, "East": 0, "South": 2}
    assert list(hand.table.notes.values()) == ["Half a thought"]


def test_ideas_are_welcome_for_one_turn_only(sit):
    hand = sit(year("tell", agreement=Agreement(no_suggestions=True)))
    hand.click("No suggestions unless asked")
    assert hand.find("Ideas welcome")
    hand.play(until=lambda hand: hand.step == "draw")
    assert hand.find("No suggestions unless asked")


def test_a_hint_teaches_a_step_once_and_can_be_switched_off(sit):
    hand = sit(ages())
    assert "Hint:" in hand.words()
    hand.play(until=lambda hand: hand.table.turn == 1 and hand.step == "draw")
    assert "Hint:" not in hand.words()
    hand = sit(year())
    hand.menu("Help", "Hints")
    assert "Hint:" not in hand.words()


def test_a_card_turns_over_unless_motion_is_reduced(sit):
    hand = sit(ages())
    hand.click("Draw a card")
    assert hand.all(CardWidget)[0].graphicsEffect()
    hand.menu("View", "Reduce motion")
    hand.press("Ctrl+B")
    hand.click("Draw a card")
    assert not hand.all(CardWidget)[0].graphicsEffect()


def test_an_end_of_age_gets_the_whole_screen_until_a_key_skips_it(sit):
    hand = sit(Played(ages_opening()).play(lambda t: at("draw")(t) and t.play.undrawn(0)[0].is_end))
    hand.press("Return")
    cover = hand.page.moments
    assert (cover.isVisible(), cover.size(), cover.moment.title) == (True, hand.page.size(), "The End of Age I")
    assert not cover.findChildren(QTimer)
    hand.press("Return")
    assert (cover.isVisible(), hand.step) == (False, "mark")


def test_finishing_early_goes_to_the_closing_and_can_be_taken_back(sit):
    hand = sit(year("tell", 3))
    hand.menu("Table", "Finish the game early")
    hand.click("Next question")
    hand.type("The weir.")
    hand.draw()
    hand.page.controller.flush_fields()
    assert (record_of(hand.table)["reflection"]["neglected"], bool(hand.table.world.wet)) == ("The weir.", True)
    hand.more("Clear")
    hand.press("Ctrl+B")
    assert hand.step == "tell"


def test_three_ages_closes_with_a_summary_to_copy(sit):
    hand = sit(ages("over"))
    hand.click("Copy a playtest summary")
    summary = QGuiApplication.clipboard().text()
    first_age = sum(turn.chapter == "Age I" for turn in hand.table.play.turns)
    assert "Players: 4\nArc: The first game\nDeck: " in summary
    assert f"Age I: {first_age} turns, 0 minutes" in summary


def test_a_project_that_is_finished_on_its_die_is_the_cards_doing(sit):
    hand = sit(with_projects(doing(Effect("finish")), 6, 6))
    hand.click("It happens.")
    hand.click(hand.all(ProjectRow)[1], "It is finished")
    assert hand.line == "South, tell how “Work 2” finishes early."


def test_a_click_inside_a_small_outline_picks_it_and_not_the_wash_beneath(sit):
    played = year("tell")
    played.do(AddInk((Stroke(pack([(0, 0), (3000, 0), (3000, 2000), (0, 2000)]), pen="wash"),)), NameMark("The Vale"))
    square = Stroke(pack([(900, 900), (1100, 900), (1100, 1100), (900, 1100), (900, 900)]))
    hand = sit(played.do(AddInk((square,)), NameMark("Fish hut"), GoOn(), ChooseAction("project")))
    hand.click("Pick a place")
    hand.click(hand.page.canvas, at=hand.on_map(1000, 1000))
    assert "Its site: Fish hut" in hand.words()


def test_the_closing_asks_for_a_title(sit):
    hand = sit(ages("over", players=2))
    hand.fill("Give the map a title", "The Drowned Coast")
    hand.press("Return")
    assert (hand.table.title, hand.window.handlers.export_dialog) == ("The Drowned Coast", None)


def test_typing_goes_on_where_it_was_when_the_window_changes_size(sit):
    hand = sit(year("tell"))
    hand.type("Rain")
    hand.window.resize(1920, 1080)
    hand.activate()
    hand.type(" and mud")
    hand.press("Return", "Return")
    assert list(hand.table.notes.values()) == ["Rain and mud"]


def test_a_digit_chooses_an_event(sit):
    hand = sit(year("choose"))
    hand.type("3")
    assert (hand.step, hand.hint) == ("choose", "Click a choice, or press its number, up to 2.")
    hand.type("2")
    assert (hand.step, hand.table.play.turns[-1].choice) == ("tell", 1)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_digit_chooses_a_question_and_then_belongs_to_the_answer(sit, number):
    hand = sit(ages("mark"))
    hand.mark("The Weir")
    hand.type(f"{number}2 kings")
    questions = [passage.state for passage in hand.page.panel.face().passages if passage.command]
    assert questions.index("chosen") == number - 1
    assert hand.window.focusWidget().toPlainText() == "2 kings"
