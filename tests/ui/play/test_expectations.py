"""What a table does without being told that it can."""

import pytest
from msgspec.structs import replace

from indelible.games.record import record_of
from indelible.ui.widgets.fields import Notes
from tests.ui.tables import ages, crowded, year


def test_an_open_coast_can_have_its_sea_flipped_and_undo_flips_it_back(sit):
    hand = sit(ages("mark"))
    hand.press("Ctrl+2")
    hand.page.canvas.tools.choose_pen("coast")
    hand.drag(hand.page.canvas, hand.on_map(3200, 200), hand.on_map(3100, 800), hand.on_map(3250, 1400))
    [drawn] = hand.table.world.wet.strokes
    hand.click("Flip")
    assert hand.wet == (replace(drawn, water="right"),)
    hand.press("Ctrl+Z")
    assert hand.wet == (drawn,)


def test_a_mark_drawn_before_choosing_to_discover_can_be_the_discovery(sit):
    hand = sit(year("action"))
    cave = hand.mark("Bat Cave")
    hand.click("Discover", "It is “Bat Cave”")
    [week] = record_of(hand.table)["turns"]
    assert (week["actions"], week["marks"]) == (["discover"], [cave.id])


def test_the_pen_comes_back_when_a_mark_is_due(sit):
    hand = sit(ages("draw"))
    hand.click("Hand", "Draw a card")
    hand.draw()
    assert hand.table.world.wet


def test_the_reflection_asks_one_question_at_a_time_and_names_what_is_unfinished(sit):
    hand = sit(crowded(projects=1))
    hand.menu("Table", "Finish the game early")
    for question, answer in ("accomplish", "A bridge"), ("neglect", "The roof"), ("open question", ""):
        assert question in hand.line and len(hand.all(Notes)) == 1
        assert "Left unfinished: “Lay a road to Crook’s End 1”." in hand.words()
        hand.type(answer)
        hand.press(*["Return"] * (1 + bool(answer)))
    assert hand.page.side.gold.label == "Take the map home…"
    assert record_of(hand.table)["reflection"] == {
        "accomplished": "A bridge",
        "neglected": "The roof",
        "question": None,
    }
    assert hand.window.handlers.export_dialog is None


def test_the_key_that_opens_the_projector_in_a_window_closes_it(sit):
    hand = sit(ages())
    hand.press("Shift+F5")
    assert hand.window.handlers.displays.projector
    hand.activate()
    hand.press("Shift+F5")
    assert not hand.window.handlers.displays.projector


@pytest.mark.parametrize("table_mode", [False, True])
def test_no_hint_covers_the_map_or_the_leading_line(sit, table_mode):
    hand = sit(ages("draw", 2))
    if table_mode:
        hand.table_mode((1920, 1080))
    area, line = hand.page.map_area, hand.page.header.line
    hand.press("Ctrl+S")
    assert area.toast.isVisible() and not area.toast.geometry().intersects(line.contentsRect())
    hand.press("Ctrl+K")
    for hint in area.toast, area.bar:
        assert hint.isVisible() and hint.mapTo(hand.page, hint.rect().bottomLeft()).y() < hand.page.canvas.y()


@pytest.mark.parametrize("tool", ["terrain", "wash", "stamp"])
def test_a_tool_lasts_for_the_turn_in_which_it_was_chosen(sit, tool):
    hand = sit(year("draw"))
    tools = hand.page.canvas.tools
    tools.choose(tool)
    hand.click("Draw a card", "The first thing", "Discuss")
    assert tools.tool == tool
    hand.click("All have spoken")
    hand.draw()
    assert [stroke.pen for stroke in hand.table.world.wet.strokes] == ["pen"]


def test_a_digit_chooses_the_abundance_and_the_action(sit):
    hand = sit(year("abundance"))
    second = hand.page.controller.prompt.moves[1].label
    hand.press("2")
    assert hand.table.play.abundances == (second,)
    hand = sit(year("action"))
    hand.press("4")
    assert hand.step == "action" and "up to 3" in hand.hint
    hand.press("2")
    assert hand.step == "discuss"


def test_an_answer_typed_before_its_question_is_chosen_is_kept(sit):
    hand = sit(ages("question"))
    hand.type("The keepers")
    hand.click(hand.page.controller.prompt.moves[1].label)
    hand.type(" did.")
    hand.click("End my turn")
    assert record_of(hand.table)["turns"][0]["answer"] == "The keepers did."


def test_finishing_a_discoverys_words_does_not_draw_the_next_card(sit):
    hand = sit(year("action"))
    hand.click("Discover")
    cave = hand.mark("Bat Cave")
    hand.type("It breathes.")
    hand.press("Return", "Return")
    assert hand.step == "draw"
    hand.press("Return")
    assert (hand.step, hand.table.world.mark(cave.id).note) == ("choose", "It breathes.")


def test_each_players_detail_of_the_land_begins_with_the_plain_pen(sit):
    hand = sit(year("detail"))
    tools = hand.page.canvas.tools
    tools.choose("wash")
    hand.mark()
    assert tools.tool == "wash"
    hand.click("Done")
    assert (hand.step, tools.tool) == ("detail", "pen")


def test_the_search_gives_no_hint_until_something_is_chosen(sit):
    hand = sit(ages("mark"))
    for word, hint in ("goat", "Click the map to place it"), ("coast", "draw a rough"), ("tower", "Click the map"):
        hand.page.map_area.toast.hide()
        hand.press("Ctrl+1", "Ctrl+4")
        assert not hand.hint
        hand.type(word)
        hand.press("Return")
        assert hint in hand.hint
        hand.press("Ctrl+1")
        hand.page.map_area.toast.hide()
        hand.click("Pens and stamps")
        assert not hand.hint
        hand.press("Escape")
