"""What a table does without being told that it can."""

import pytest
from msgspec.structs import replace

from indelible.games.record import record_of
from tests.ui.hand import settle
from tests.ui.tables import ages, year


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
    hand.click("Discover something", "Keep “Bat Cave”")
    [week] = record_of(hand.table)["turns"]
    assert (week["actions"], week["marks"]) == (["discover"], [cave.id])


def test_the_pen_comes_back_when_a_mark_is_due(sit):
    hand = sit(ages("draw"))
    hand.click("Hand", "Draw a card")
    hand.draw()
    assert hand.table.world.wet


def test_enter_goes_down_the_closing_questions(sit):
    hand = sit(year("over"))
    hand.fill("What did the community accomplish?", "A bridge")
    hand.press("Return")
    hand.type("The roof")
    hand.press("Return")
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


def test_a_hint_on_show_is_still_whole_when_the_type_grows(sit):
    hand = sit(ages())
    hand.press("F5")
    hand.window.showNormal()
    hand.window.resize(1920, 1080)
    settle()
    words = hand.page.map_area.toast.words
    assert words.face.pixelSize() > 24
    assert words.isVisible()
    assert words.heightForWidth(words.width()) <= words.height()


def test_a_hint_makes_way_for_a_banner(sit):
    hand = sit(ages("draw", 2))
    hand.press("Ctrl+S", "Ctrl+[")
    toast, banner = hand.page.map_area.toast, hand.page.map_area.banner
    assert toast.isVisible() and banner.isVisible()
    assert not toast.geometry().intersects(banner.geometry())


@pytest.mark.parametrize("tool", ["terrain", "wash", "stamp"])
def test_a_tool_lasts_for_the_turn_in_which_it_was_chosen(sit, tool):
    hand = sit(year("draw"))
    tools = hand.page.canvas.tools
    tools.choose(tool)
    hand.click("Draw a card", "The first thing", "Next", "Hold a discussion")
    assert tools.tool == tool
    hand.click("Everyone has spoken")
    hand.draw()
    assert [stroke.pen for stroke in hand.table.world.wet.strokes] == ["pen"]


def test_a_digit_chooses_the_abundance_and_the_action(sit):
    hand = sit(year("abundance"))
    second = hand.page.controller.prompt.moves[1].label
    hand.press("2", "Return", "1", "Return", "4")
    assert (hand.table.play.abundances, hand.step) == ((second,), "action") and "up to 3" in hand.hint
    hand.press("2")
    assert hand.step == "discuss"


def test_an_answer_typed_too_early_is_told_to_choose_and_the_hint_goes_with_the_step(sit):
    hand = sit(ages("question"))
    hand.type("The keepers")
    assert hand.hint.startswith("Choose first")
    hand.press("1")
    assert (hand.step, hand.hint) == ("answer", "")


def test_finishing_a_discoverys_words_does_not_draw_the_next_card(sit):
    hand = sit(year("action"))
    hand.click("Discover something")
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
