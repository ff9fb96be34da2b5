"""Changing places, by pointer and by keyboard."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QWidget

from indelible.games.commands import NameMark
from indelible.games.core.cast import AddFigure
from indelible.games.core.ink import AddInk, VeilMark
from indelible.games.core.turns import FinishEarly
from indelible.ui.canvas.input.keyboard import STRIDE
from indelible.ui.games.quiet_year.tracker import ProjectRow
from indelible.world.places import places_of
from indelible.world.stroke import Stroke, bounds, pack
from tests.drawing.ground.crude import box
from tests.ui.hand import PLAIN, settle
from tests.ui.tables import ages, crowded, year

TOWN = (1500, 1000)
VERSION_1 = Path(__file__).parents[2] / "session" / "fixtures" / "version-1" / "three-ages.indelible"


@pytest.fixture
def hand(sit):
    hand = sit(year("tell"))
    stamp(hand, "town", TOWN)
    name(hand, "Newgate")
    hand.press("Ctrl+1")
    return hand


def stamp(hand, what, at):
    hand.page.canvas.tools.choose_stamp(what)
    hand.click(hand.page.canvas, at=hand.on_map(*at))


def name(hand, words=""):
    hand.type(words)
    hand.press("Return")


def place(hand):
    return places_of(hand.table.world.marks).of(hand.table.world.marks[-1].id)


def changes(hand):
    return [mark.change for mark in place(hand).marks[1:]]


def label(hand):
    hand.page.canvas.settle()
    return hand.on_map(*hand.page.canvas.layer.lettering.labels[-1].box.centre)


def right_click(hand, at):
    canvas = hand.page.canvas
    canvas.settle()
    where = canvas.mapTo(hand.window, hand.on_map(*at))
    QTest.mouseClick(hand.window.windowHandle(), Qt.MouseButton.RightButton, PLAIN, where)
    settle()


def offered(hand):
    return [button.accessibleName() for button in hand.all(QAbstractButton, hand.page.map_area.name_box.offers)]


@pytest.mark.parametrize("tool", ["pen", "terrain", "wash", "stamp", "hand", "pointer"])
def test_a_ruin_takes_two_clicks_with_any_tool(hand, tool):
    hand.page.canvas.tools.choose(tool)
    if tool == "stamp":
        stamp(hand, "hut", (3000, 300))
        hand.more("Clear")
    hand.click(hand.page.canvas, at=label(hand))
    hand.click("is ruined")
    assert (changes(hand), place(hand).name, bool(hand.table.world.wet)) == (["ruined"], "Newgate", False)


def test_a_pen_click_on_a_drawing_opens_it_and_leaves_no_dot(hand):
    hand.click(hand.page.canvas, at=hand.on_map(*TOWN))
    assert not hand.table.world.wet.done and hand.page.map_area.name_box.isHidden()
    hand.click("is gone")
    assert changes(hand) == ["gone"]


def test_a_pen_click_on_terrain_is_a_dot_that_can_still_be_taken_as_a_click(hand):
    hand.page.controller.send(AddInk((box("forest", 2200, 400, 3400, 1600),)))
    name(hand, "Widow Wood")
    hand.page.canvas.settle()
    hand.click(hand.page.canvas, at=hand.on_map(2500, 650))
    assert len(hand.table.world.wet) == 1
    hand.click("Does it change Widow Wood?", "is gone")
    assert (changes(hand), place(hand).latest.strokes, bool(hand.table.world.wet)) == (["gone"], (), False)


def test_a_line_may_begin_on_a_name(hand):
    hand.drag(hand.page.canvas, label(hand), label(hand) + QPoint(80, 40))
    assert len(hand.table.world.wet) == 1 and not hand.page.map_area.places.menu.isVisible()


def test_a_click_that_closes_the_menu_leaves_no_dot(hand):
    right_click(hand, TOWN)
    hand.click(hand.page.canvas, at=hand.on_map(200, 200))
    assert not hand.table.world.wet and not hand.page.map_area.places.menu.isVisible()


def test_a_move_takes_a_click_and_a_drag_and_can_be_made_twice(hand):
    turn = hand.table.turn
    hand.play(until=lambda hand: hand.table.turn > turn)
    for start, end in (TOWN, (900, 500)), ((900, 500), (600, 1500)):
        hand.click(hand.page.canvas, at=label(hand))
        hand.drag(hand.page.canvas, hand.on_map(*start), hand.on_map(*end))
        assert bounds(place(hand).latest.strokes).centre == pytest.approx(end, abs=12)
    assert (changes(hand), place(hand).states) == (["moves"] * 2, ("ghost", "ghost", "standing"))


def test_moves_in_the_menu_waits_for_a_click_and_escape_gives_it_up(hand):
    right_click(hand, TOWN)
    hand.click("moves")
    hand.press("Escape")
    assert not hand.page.canvas.editor.carried
    right_click(hand, TOWN)
    hand.click("moves")
    hand.click(hand.page.canvas, at=hand.on_map(3000, 1700))
    assert bounds(place(hand).latest.strokes).centre == pytest.approx((3000, 1700), abs=8)


def test_drawing_on_a_place_offers_a_change_and_presumes_none(hand):
    stamp(hand, "castle", TOWN)
    assert offered(hand) == ["Does it change Newgate?"]
    name(hand, "Keep")
    assert (changes(hand), place(hand).name) == ([], "Keep")


def test_the_changes_are_one_tab_from_the_name(hand):
    for what, at, tabs in ("hut", (1610, 1010), 0), ("flame", TOWN, 4), ("palace", TOWN, 1):
        stamp(hand, what, at)
        hand.press("Tab", "Return", *["Tab"] * tabs, "Return", "Return")
    assert (changes(hand), place(hand).name) == (["grows", "ruined", "becomes"], "Newgate")


def test_a_place_is_offered_by_its_present_name_and_not_where_it_used_to_be(hand):
    send = hand.page.controller.send
    send(NameMark("Highkeep", hand.table.world.marks[-1].id, change="moves", shift=(1000, 0)))
    stamp(hand, "hut", TOWN)
    assert not offered(hand)
    hand.more("Clear")
    stamp(hand, "hut", (2500, 1000))
    assert offered(hand) == ["Does it change Highkeep?"]


def test_a_veiled_place_is_not_offered_nor_left_in_the_box_or_the_hand(hand):
    town = hand.mark("Scribble", 2500, 1000)
    right_click(hand, (2540, 980))
    hand.click("Stamp it again")
    hand.click(hand.page.canvas, at=hand.on_map(2540, 980))
    hand.click("Does it change Scribble?", "grows")
    hand.page.controller.send(VeilMark(town.id))
    settle()
    assert not offered(hand) and not hand.page.canvas.tools.drawing


def test_a_change_can_be_chosen_first_and_drawn_after(hand):
    hand.press("Ctrl+5")
    hand.click(hand.page.canvas, at=hand.on_map(*TOWN))
    hand.click("grows")
    hand.draw(1700, 1000)
    name(hand, "Greater Newgate")
    assert (changes(hand), place(hand).former_names) == (["grows"], ("Newgate",))


def test_a_half_typed_renaming_outlives_the_window(hand, launch):
    right_click(hand, TOWN)
    hand.click("is renamed")
    hand.type("Old")
    path = hand.page.controller.session.path
    hand.window.close()
    hand = launch(path)
    name(hand, "gate")
    assert (changes(hand), place(hand).name) == (["renamed"], "Oldgate")


def test_all_of_it_works_by_keyboard(hand):
    hand.press("Ctrl+K", "Left", "Return", "Down", "Down", "Right", "Return", "Right", "Right", "Return")
    assert changes(hand) == ["moves"] and bounds(place(hand).latest.strokes).centre[0] > TOWN[0] + 100
    hand.press("Ctrl+K", "Left", "Right", "Return", "Down", "Down", "Down", "Return")
    assert changes(hand) == ["moves", "ruined"]


def test_an_undone_change_leaves_the_box_shut_and_is_not_presumed_of_the_next_drawing(hand):
    right_click(hand, TOWN)
    hand.click("is ruined")
    hand.press("Ctrl+Z")
    assert (changes(hand), hand.hint) == ([], "Undone: the change to Newgate.")
    assert hand.page.map_area.name_box.isHidden() and hand.mark("Elsewhere", 3000, 600).change is None


def test_an_undone_move_puts_the_place_back(hand):
    hand.page.controller.send(NameMark("", hand.table.world.marks[-1].id, change="moves", shift=(500, 200)))
    hand.press("Ctrl+Z")
    assert bounds(place(hand).latest.strokes).centre == pytest.approx(TOWN, abs=8) and not hand.table.world.wet


def test_a_drawing_and_a_bare_spot_can_be_named_later(hand):
    stamp(hand, "well", (2500, 600))
    name(hand)
    right_click(hand, (2500, 600))
    hand.click("gets a name")
    name(hand, "Deep Well")
    right_click(hand, (600, 1600))
    hand.click("Name this spot")
    name(hand, "The Gap")
    well, gap = hand.table.world.marks[-2:]
    assert (well.name, well.change, gap.name) == ("Deep Well", None, "The Gap")
    assert gap.spot == pytest.approx((600, 1600), abs=5)


def test_pointing_at_a_ghost_tells_the_whole_life_in_order_even_in_a_small_window(hand, qtbot):
    send, town = hand.page.controller.send, hand.table.world.marks[-1].id
    send(NameMark("Highkeep", town, change="renamed"))
    send(NameMark("", town, change="moves", shift=(900, 0)))
    send(NameMark("", town, change="ruined"))
    hand.window.resize(960, 500)
    settle()
    bubble, canvas = hand.page.map_area.bubble, hand.page.canvas
    QTest.mouseMove(hand.window.windowHandle(), canvas.mapTo(hand.window, hand.on_map(*TOWN)))
    qtbot.waitUntil(bubble.isVisible)
    told = hand.words(bubble)
    order = [told.index(words) for words in ("was drawn", "was renamed", "moved", "was ruined")]
    assert order == sorted(order) and canvas.rect().contains(bubble.geometry())


def test_the_menu_fits_a_small_window_and_leaves_the_place_in_sight(hand):
    hand.window.resize(960, 500)
    settle()
    right_click(hand, TOWN)
    menu = hand.page.map_area.places.menu
    assert hand.page.canvas.rect().contains(menu.geometry()) and not menu.geometry().contains(hand.on_map(*TOWN))
    assert min(min(button.width(), button.height()) for button in hand.all(QAbstractButton, menu)) >= 40


def test_the_sheet_keeps_mending_a_typo_apart_from_renaming(hand):
    right_click(hand, TOWN)
    hand.click("Its story")
    hand.fill("Its name", "Newgait")
    hand.press("Return")
    assert (changes(hand), place(hand).name) == ([], "Newgait")
    hand.click("Or rename it")
    name(hand, "Ashgate")
    assert (changes(hand), place(hand).former_names) == (["renamed"], ("Newgait",))


def test_a_name_opens_what_stands_now_and_the_sheet_reaches_every_mark(hand):
    stamp(hand, "palace", TOWN)
    hand.click("Does it change", "becomes this", "Ink it")
    hand.click(hand.page.canvas, at=label(hand))
    hand.click("Its story")
    assert hand.find("Correct: Newgate became").isChecked()
    hand.click("Correct: Newgate was drawn")
    hand.fill("More about it", "Mud and thatch")
    hand.page.controller.flush_fields()
    assert [mark.note for mark in place(hand).marks] == ["Mud and thatch", ""]
    hand.click("Veil the whole place")
    assert all(mark.fog for mark in hand.table.world.marks[-2:])


def test_an_old_map_has_the_same_settings_as_a_new_one(launch, tmp_path):
    hand = launch(Path(shutil.copy(VERSION_1, tmp_path)))
    hand.press("Ctrl+L")
    hand.click("Scatter tufts on empty ground")
    assert not hand.page.canvas.state.scene.scatter


def test_a_link_without_a_kind_can_be_given_one(hand):
    send = hand.page.controller.send
    send(AddInk((Stroke(pack([(2500, 900), (2600, 1000)])),)))
    send(NameMark("Ashes", hand.table.world.marks[-1].id))
    right_click(hand, (2550, 950))
    hand.click("Its story", "becomes this")
    assert (changes(hand), place(hand).former_names) == (["becomes"], ("Newgate",))


def test_the_names_sheet_lists_a_place_once_and_finds_it_by_a_former_name(hand):
    hand.page.controller.send(NameMark("Highkeep", hand.table.world.marks[-1].id, change="renamed"))
    hand.page.controller.send(AddFigure("The Newts", "faction"))
    hand.press("Ctrl+F")
    hand.type("new")
    rows = hand.find("Names on the map", QWidget).rows
    assert [row.title for row in rows] == ["Highkeep", "The Newts"] and "Once Newgate" in rows[0].under
    hand.press("Return")
    hand.click("Change it", "is gone")
    assert changes(hand) == ["renamed", "gone"]


def test_a_die_sits_where_a_large_site_was_clicked_and_can_be_dragged(hand):
    hand.drag(hand.page.canvas, hand.on_map(600, 1600), hand.on_map(2000, 1600))
    hand.press("Return")
    hand.play(lambda hand: hand.step == "action")
    hand.click("Project")
    hand.click("Pick a")
    hand.click(hand.page.canvas, at=hand.on_map(1530, 1600))
    hand.type("A wall")
    hand.click("3 weeks")
    canvas = hand.page.canvas
    assert canvas.state.scene.dice[0].at == pytest.approx((1530, 1600), abs=6)
    canvas.settle()
    [die] = canvas.layer.lettering.dice.values()
    hand.drag(canvas, hand.on_map(*die.centre), hand.on_map(2600, 500))
    assert canvas.state.scene.dice[0].at == pytest.approx((2600, 500), abs=10) and not hand.table.world.wet


def test_after_the_game_the_table_still_draws_changes_places_and_moves_names(hand):
    hand.page.controller.send(FinishEarly())
    hand.page.moments.skip()
    hand.press("Ctrl+5")
    hand.drag(hand.page.canvas, label(hand), hand.on_map(700, 500))
    assert place(hand).marks[0].name_at == pytest.approx((700, 500), abs=15)
    right_click(hand, TOWN)
    hand.click("is ruined")
    hand.press("Ctrl+1")
    hand.mark("Later", 3000, 600)
    assert [(mark.afterword, mark.change) for mark in hand.table.world.marks[-2:]] == [(True, "ruined"), (True, None)]


def test_a_ruin_can_be_the_mark_that_a_card_asks_for(sit):
    hand = sit(ages("mark"))
    hand.mark("The Granary", *TOWN)
    hand.play(lambda hand: hand.table.turn == 2)
    right_click(hand, (1540, 970))
    hand.click("is ruined")
    assert (changes(hand), hand.step) == (["ruined"], "question")


def test_the_layers_sheet_switches_full_ink_scatter_and_the_kind(hand):
    hand.press("Ctrl+L")
    hand.click("Show all ink", "Scatter", "Stars")
    scene = hand.page.canvas.state.scene
    assert (scene.full_ink, scene.scatter, scene.kind, hand.page.canvas.tools.pen) == (True, False, "stars", "lane")


def test_a_stamp_that_was_just_chosen_lands_even_on_a_name(hand):
    hand.press("Ctrl+4")
    hand.type("goat")
    hand.press("Return")
    hand.click(hand.page.canvas, at=label(hand))
    assert [stroke.stamp for stroke in hand.table.world.wet.strokes] == ["goat"]
    assert not hand.page.map_area.places.menu.isVisible()


def test_a_second_enter_after_the_search_does_not_drop_the_stamp(sit):
    hand = sit(ages("mark"))
    hand.press("Ctrl+4")
    hand.type("goat")
    hand.press("Return", "Return", "Return")
    assert not hand.table.world.wet and "arrow keys" in hand.hint
    hand.press("Right", "Return")
    assert [stroke.stamp for stroke in hand.table.world.wet.strokes] == ["goat"]


def test_a_place_is_not_offered_what_has_already_become_of_it(hand):
    for change, left in ("is ruined", ["is gone"]), ("is gone", []):
        hand.click(hand.page.canvas, at=label(hand))
        hand.click(change)
        right_click(hand, TOWN)
        shown = [button.accessibleName() for button in hand.all(QAbstractButton, hand.page.map_area.places.menu)]
        assert [each for each in shown if each in ("is ruined", "is gone")] == left
        hand.press("Escape")


@pytest.mark.parametrize("at", [(300, 300), (1900, 1000), (3500, 1900)])
def test_the_menu_keeps_off_its_place_and_its_name(sit, at):
    played = year("tell")
    x, y = at
    loop = [(x - 250, y - 150), (x + 250, y - 150), (x + 250, y + 150), (x - 250, y + 150), (x - 250, y - 140)]
    hand = sit(played.do(AddInk((Stroke(pack(loop), pen="field"),)), NameMark("The Long and Winding Acre")))
    hand.click(hand.page.canvas, at=label(hand))
    canvas, menu = hand.page.canvas, hand.page.map_area.places.menu
    boxes = canvas.state.extent(place(hand).id), canvas.layer.lettering.labels[-1].box
    assert menu.isVisible() and not any(menu.geometry().intersects(canvas.view.rect_of(b).toRect()) for b in boxes)


def test_a_die_is_moved_by_keyboard(sit):
    hand = sit(crowded(projects=1))
    canvas = hand.page.canvas
    canvas.settle()
    x, y = canvas.layer.lettering.dice[1].centre
    hand.all(ProjectRow)[0].setFocus()
    hand.press("Space")
    hand.find("Move its die").setFocus()
    hand.press("Space", "Right", "Right", "Down", "Return")
    step = STRIDE / canvas.view.scale
    assert canvas.state.scene.dice[0].at == pytest.approx((x + 2 * step, y + step))
    assert (hand.step, canvas.editor.carried) == ("draw", False)


def test_a_places_menu_closes_when_the_step_that_it_served_is_over(hand):
    hand.click("Project")
    hand.click(hand.page.canvas, at=label(hand))
    assert hand.page.map_area.places.menu.isVisible()
    hand.click("Do something else")
    assert not hand.page.map_area.places.menu.isVisible()


def test_a_place_clicked_while_a_site_is_wanted_offers_itself_and_enter_leads_to_the_weeks(hand):
    hand.click("Project")
    hand.click(hand.page.canvas, at=label(hand))
    hand.click("Start the project here")
    hand.type("A wall")
    hand.press("Return")
    assert (hand.window.focusWidget().accessibleName(), hand.hint) == ("1 week", "")
    hand.press("4")
    [project] = hand.table.play.running
    assert (project.mark, project.die, len(hand.table.world.marks)) == (place(hand).id, 4, 1)
    right_click(hand, (TOWN[0] - 30, TOWN[1]))
    assert not any("project" in button.text() for button in hand.all(QAbstractButton, hand.page.map_area.places.menu))


def test_the_menu_of_a_place_that_fills_the_map_opens_by_the_click(sit):
    river = Stroke(pack([(0, 100), (1900, 1000), (3840, 2100)]), pen="river")
    hand = sit(year("tell").do(AddInk((river,)), NameMark("")))
    right_click(hand, (1900, 1000))
    menu, click = hand.page.map_area.places.menu.geometry(), hand.on_map(1900, 1000)
    assert menu.adjusted(-60, -60, 60, 60).contains(click) and not menu.contains(click)
