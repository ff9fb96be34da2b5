"""A week's words, its projects and its lists."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from indelible.cards.decks import bundled_oracle
from indelible.games.chronicle import stories
from indelible.games.core.ink import VeilMark
from indelible.games.quiet_year.rules import ChooseAction, ChooseOption, DrawCard, EndWeek, GoOn, StartProject
from indelible.games.record import record_of
from indelible.ui.games.quiet_year.tracker import ProjectRow
from indelible.ui.widgets.autosave_fields import WRITE_MILLISECONDS
from indelible.ui.widgets.text_view import TextView
from indelible.world.places import places_of
from tests.ui.tables import year


def digging(weeks=3, **details):
    """The well is being dug, and the next week's event is being told."""
    played = year("action", **details).do(ChooseAction("project"))
    return played.do(StartProject(played.mark("Dig a well").id, weeks), EndWeek(), DrawCard(), ChooseOption(1))


def told(hand):
    return [line.text for line in stories(hand.table)[-1].lines if line.note]


def well(hand):
    return places_of(hand.table.world.marks).of(hand.table.play.projects[0].mark)


def test_enter_in_a_discussion_starts_a_line_and_only_an_empty_line_goes_on(sit):
    hand = sit(year("action"))
    hand.click("Discuss")
    for words in ("Do we stay?", "Until the thaw."):
        hand.type(words)
        hand.press("Return")
    assert hand.step == "discuss"
    hand.press("Return")
    assert (hand.step, hand.table.turn, told(hand)) == ("draw", 1, ["Do we stay?\nUntil the thaw."])


def test_words_typed_with_nowhere_to_go_are_remarked_on_and_draw_no_card(sit):
    hand = sit(year())
    hand.type("one more thing")
    hand.press("Return")
    assert (hand.table.turn, hand.hint[:23]) == (0, "Nothing is written down")
    hand.press("Return")
    assert hand.table.turn == 1


def test_a_discovery_takes_its_story_at_no_extra_click(sit):
    hand = sit(year("action"))
    hand.click("Discover")
    hand.mark("The Boat")
    hand.type("It is dry inside.")
    hand.press("Return")
    assert (hand.clicks, hand.table.turn) == (1, 1)
    hand.click("End the week")
    hand.press("F2")
    assert "The Boat: It is dry inside." in hand.all(TextView)[0].toPlainText()


def test_only_the_clause_that_applies_is_on_the_card(sit):
    option = next(o for card in bundled_oracle().cards for o in card.options if "If no project is running" in o.text)
    played = digging(options=(option, *year().table.play.oracle.cards[0].options[:1]))
    hand = sit(played.play(lambda table: not table.play.mid_turn))
    hand.click("Draw a card")
    shown = hand.page.panel.face().passages[0].text
    assert option.text.startswith(shown) and "If no project" not in shown


def test_a_finished_project_offers_a_name_for_what_stands_there(sit):
    hand = sit(digging(1))
    hand.click("The dice fall", "What stands there now?")
    hand.type("Sweetwater")
    hand.press("Return")
    hand.click("Go on")
    assert (hand.step, well(hand).name, well(hand).former_names) == ("action", "Sweetwater", ("Dig a well",))


def test_a_project_fails_without_a_card_and_is_left_in_ruins(sit):
    hand = sit(digging())
    hand.click(hand.all(ProjectRow)[0], "It fails", "Leave it in ruins", "Go on")
    assert (hand.table.play.projects[0].outcome, well(hand).state, hand.step) == ("failed", "ruined", "tell")


def test_a_project_is_abandoned(sit):
    hand = sit(digging())
    hand.click(hand.all(ProjectRow)[0], "Abandon it")
    assert (hand.line, hand.page.sheet_host.sheet) == ("East, tell how “Dig a well” is abandoned.", None)


def test_a_click_on_the_map_closes_a_popover_and_leaves_no_dot(sit):
    hand = sit(digging())
    hand.click(hand.all(ProjectRow)[0])
    hand.click(hand.page.canvas, at=hand.on_map(1200, 1200))
    assert (hand.page.sheet_host.sheet, bool(hand.table.world.wet)) == (None, False)


def test_a_veiled_project_is_dropped_without_a_word(sit):
    hand = sit(digging().do(VeilMark(1)))
    hand.click(hand.all(ProjectRow)[0])
    assert not [widget for widget in hand.all() if "well" in widget.accessibleName()]
    hand.click("Drop it without a word")
    assert (hand.step, hand.all(ProjectRow)) == ("tell", [])


def test_a_veiled_place_stops_being_the_site_on_offer(sit):
    played = year("tell")
    weir = played.mark("The Weir")
    hand = sit(played.do(GoOn(), ChooseAction("project")))
    hand.click("Pick a place")
    hand.click(hand.page.canvas, at=hand.on_map(540, 530))
    assert "Its site: The Weir" in hand.words()
    hand.page.controller.send(VeilMark(weir.id))
    assert "Its site" not in hand.words()


def test_dragging_a_resource_offers_to_move_it(sit):
    hand = sit(year("tell"))
    name = hand.table.play.scarcities[0]
    chip = hand.find(name, within=hand.page.strip)
    hand.drag(chip, chip.rect().center(), chip.rect().center() - QPoint(250, 0))
    hand.click("Now abundant")
    assert name in hand.table.play.abundances


def test_a_mistyped_resource_is_corrected_in_play_and_in_set_up(sit):
    hand = sit(year("name-resource"))
    hand.type("Rpoe")
    hand.press("Return")
    hand.click("Rpoe")
    hand.fill("The resource’s name", "Rope")
    hand.press("Return")
    hand.play(until=lambda hand: hand.step == "abundance")
    hand.click(hand.find("Rope", within=hand.page.strip), "Rope")
    hand.fill("The resource’s name", "Good rope")
    hand.click("Fix name")
    assert record_of(hand.table)["abundances"] == ["Good rope"]


def test_half_a_name_outlives_a_crash(sit, launch, qtbot):
    hand = sit(year("name-resource"))
    hand.type("Fresh wa")
    qtbot.wait(WRITE_MILLISECONDS + 100)
    hand.page.controller.session.flush()
    # A second window sees only what is on the disk.
    again = launch(hand.page.controller.session.path)
    assert again.find("A resource", QWidget).text() == "Fresh wa"
