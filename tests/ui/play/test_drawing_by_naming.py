"""Draw it, name it, done: the plain pen, a name, and the row of dressings."""

import numpy as np
import pytest

from indelible import worker
from indelible.drawing.catalogue import RANKS
from indelible.games.record import record_of
from indelible.ui.canvas.toolbar.dressing_row import DressingTile
from indelible.world.stroke import bounds
from tests.ui.hand import settle
from tests.ui.play.test_changing_ground import loop, on_screen
from tests.ui.play.test_places import label, name, place, right_click
from tests.ui.tables import ages, year


@pytest.fixture
def hand(sit):
    return sit(year("tell"))


POINTS = np.array([[1700 + 1000j], [300 + 300j]])


def line(hand, *points):
    hand.drag(hand.page.canvas, *(hand.on_map(*at) for at in points or ((900, 500), (1600, 900), (2600, 800))))


def click(hand, x, y):
    hand.click(hand.page.canvas, at=hand.on_map(x, y))


def house(hand, x=2000, y=1000):
    line(hand, (x, y), (x, y + 120), (x + 150, y + 120), (x + 150, y))
    line(hand, (x - 20, y), (x + 75, y - 90), (x + 170, y))


def row(hand):
    """Once the worker has ranked it."""
    hand.page.canvas.settle()
    worker.call(lambda: None)
    settle()
    return [tile.label for tile in hand.all(DressingTile)]


def choose(hand, label):
    for _ in range(4):
        if label not in row(hand):
            hand.click("Other looks")
    hand.click(hand.find(label, DressingTile))


def looks(strokes):
    return [stroke.stamp or stroke.pen for stroke in strokes]


def last(hand):
    return hand.table.world.marks[-1]


@pytest.mark.parametrize(
    ("gesture", "words", "look"),
    [
        (line, "Cold River", "river"),
        (line, "Wolf Fence", "fence"),
        (lambda hand: loop(hand, 900, 500, 1700, 1200), "Widow Wood", "forest"),
        (lambda hand: click(hand, 2000, 1000), "Old Mill", "windmill"),
        (lambda hand: click(hand, 2000, 1000), "wolves", "wolf"),
        (line, "The Assessors", "pen"),
    ],
)
def test_the_map_shows_what_the_name_says_and_that_is_what_dries(hand, gesture, words, look):
    gesture(hand)
    [drawn] = hand.table.world.wet.strokes
    hand.type(words)
    shown = hand.wet
    assert looks(shown) == [look]
    hand.press("Return")
    assert (last(hand).name, last(hand).strokes) == (words, shown)
    assert last(hand).strokes[0].points[0, :2].tolist() == drawn.points[0, :2].tolist()


def test_the_record_has_the_hands_own_points_with_the_pen_that_was_chosen(hand):
    line(hand)
    [drawn] = hand.table.world.wet.strokes
    name(hand, "Cold River")
    [stroke] = record_of(hand.table)["marks"][-1]["strokes"]
    assert (stroke["pen"], stroke["points"]) == ("river", drawn.points[:, :2].astype(float).round(2).tolist())


def test_the_row_holds_still_when_the_name_chooses_one_of_its_pictures(hand):
    loop(hand, 900, 500, 1700, 1200)
    before = row(hand)
    hand.type("Lake Sorrow")
    assert "Lake" in before and row(hand) == before


def test_the_ink_is_plain_again_when_the_name_no_longer_tells(hand):
    line(hand)
    hand.type("River")
    assert looks(hand.wet) == ["river"]
    hand.type(" Cottage")
    assert looks(hand.wet) == ["pen"]


@pytest.mark.parametrize(("words", "inside", "outside"), [("Lake Sorrow", True, False), ("Gull Isle", False, True)])
@pytest.mark.parametrize("clockwise", [True, False])
def test_the_name_says_which_side_of_a_loop_is_water(sit, words, inside, outside, clockwise):
    hand = sit(ages("beginning"))
    corners = [(1200, 600), (2200, 600), (2200, 1400), (1200, 1400), (1200, 640)]
    line(hand, *(corners if clockwise else corners[::-1]))
    name(hand, words)
    wet = on_screen(hand, lambda ground: [bool(ground.coasts.waters.is_wet(at)[0]) for at in POINTS])
    assert wet == [inside, outside]


def test_a_click_or_a_key_chooses_a_dressing_and_outranks_the_name(hand):
    line(hand)
    offered = row(hand)
    assert offered[0] == "As drawn" and len(offered) == 6
    hand.press("Down")
    assert [tile.label for tile in hand.all(DressingTile) if tile.isChecked()] == offered[1:2]
    choose(hand, "Cliff")
    name(hand, "Cold River")
    assert (last(hand).name, looks(last(hand).strokes)) == ("Cold River", ["cliff"])


def test_as_drawn_keeps_a_line_plain_whatever_its_name(hand):
    line(hand)
    hand.type("Cold River")
    choose(hand, "As drawn")
    hand.press("Return")
    assert looks(last(hand).strokes) == ["pen"]


def test_undo_takes_back_a_choice_and_an_undone_mark_has_its_choice_again(hand):
    line(hand)
    choose(hand, "Cliff")
    choose(hand, "Wall")
    hand.press("Ctrl+Z")
    assert looks(hand.wet) == ["cliff"]
    name(hand, "Usury")
    hand.press("Ctrl+Z")
    assert (looks(hand.wet), looks(hand.table.world.wet.strokes)) == (["cliff"], ["pen"])


def test_a_doodle_is_offered_a_stamp_and_keeps_its_lines_unless_that_is_chosen(hand):
    house(hand)
    drawn = hand.table.world.wet.strokes
    hand.type("Old Mill")
    assert hand.wet == drawn and row(hand)[:2] == ["As drawn", "Windmill"]
    choose(hand, "Windmill")
    hand.press("Return")
    assert (looks(last(hand).strokes), last(hand).sketch) == (["windmill"], drawn)


def test_each_shape_of_a_beginning_map_can_be_dressed_and_dries_as_its_own_mark(sit):
    hand = sit(ages("beginning"))
    before = len(hand.table.world.marks)
    loop(hand, 500, 300, 3200, 1800)
    line(hand, (1000, 600), (1300, 480), (1600, 620), (1900, 500))
    loop(hand, 2200, 1000, 2800, 1500)
    hand.type("Widow Wood")
    assert looks(hand.wet) == ["pen", "pen", "forest"]
    assert hand.page.canvas.state.outlined == bounds(hand.wet[2:])
    hand.click("Choose for another shape")
    assert hand.page.canvas.state.outlined == bounds(hand.wet[1:2])
    choose(hand, "Mountains")
    hand.click("Choose for another shape")
    choose(hand, "Island")
    hand.click(hand.page.side.gold)
    marks = [(mark.name, looks(mark.strokes)) for mark in hand.table.world.marks[before:]]
    assert marks == [("", ["coast"]), ("", ["ridge"]), ("Widow Wood", ["forest"])]
    assert hand.page.canvas.state.outlined is None


def test_done_keeps_a_dressing_that_has_no_name(sit):
    hand = sit(ages("beginning"))
    loop(hand, 500, 300, 3200, 1800)
    choose(hand, "Island")
    hand.click(hand.page.side.gold)
    assert looks(last(hand).strokes) == ["coast"]


def test_a_plain_drawing_is_dressed_by_its_first_name_in_sight_of_the_table(hand):
    line(hand)
    name(hand)
    right_click(hand, (1600, 900))
    hand.click("gets a name")
    hand.type("Cold River")
    assert looks(hand.page.canvas.state.scene.marks[-1].strokes) == ["river"] and looks(last(hand).strokes) == ["pen"]
    hand.press("Return")
    assert (last(hand).name, looks(last(hand).strokes)) == ("Cold River", ["river"])


def test_a_marks_pen_ink_and_size_are_mended_in_a_later_turn(hand):
    line(hand)
    name(hand, "Usury")
    [drawn], number, turn = last(hand).strokes, last(hand).id, hand.table.turn
    hand.play(until=lambda hand: hand.table.turn > turn)
    count = len(hand.table.world.marks)
    right_click(hand, (1250, 700))
    hand.click("Correct it")
    hand.click("Rust ink", "Larger")
    hand.fill("Or type what it is", "railway")
    hand.click("Done")
    [mended] = hand.table.world.mark(number).strokes
    assert (mended.pen, mended.ink, mended.packed, len(hand.table.world.marks)) == ("rail", "rust", drawn.packed, count)
    assert mended.width > drawn.width


def test_a_stamp_that_stands_in_for_a_doodle_can_give_way_to_it_again(hand):
    house(hand)
    drawn = hand.table.world.wet.strokes
    hand.type("Old Mill")
    choose(hand, "Windmill")
    hand.press("Return")
    hand.page.canvas.settle()
    click(hand, *bounds(drawn).centre)
    hand.click("Correct it")
    choose(hand, "As drawn")
    assert (last(hand).strokes, last(hand).sketch) == (drawn, ())


def test_drawing_off_the_paper_offers_a_button_that_adds_it_there(hand):
    sheet = hand.table.world.sheet
    hand.press("Ctrl+-", "Ctrl+-")
    hand.page.canvas.settle()
    line(hand, (sheet.right + 40, 1000), (sheet.right - 500, 1000))
    hand.click("Add paper on the right")
    assert hand.table.world.sheet.right > sheet.right and hand.page.map_area.bar.isHidden()


def test_an_unnamed_stray_is_put_aside_from_its_menu_and_undo_brings_it_back(hand):
    line(hand)
    name(hand)
    number = last(hand).id
    right_click(hand, (1600, 900))
    hand.click("It is a stray")
    assert not hand.page.canvas.state.mark(number)
    hand.click("Undo")
    assert hand.page.canvas.state.mark(number)


def test_a_doodle_that_is_named_for_a_stamp_says_that_it_stays_and_offers_the_stamp(hand):
    house(hand)
    hand.type("Old Mill")
    hand.click("Your drawing stays. Use our Windmill instead?")
    assert looks(hand.wet) == ["windmill"]


def test_a_wet_stamp_is_dragged_by_the_pen(hand):
    click(hand, 2000, 1000)
    hand.type("wolves")
    line(hand, (2000, 1000), (2600, 700))
    assert looks(hand.wet) == ["wolf"] and bounds(hand.wet).centre == pytest.approx((2600, 700), abs=10)


def test_one_choice_dresses_all_that_the_name_is_for(hand):
    for x in 1000, 1500, 2000:
        house(hand, x)
    hand.type("Paradise Camp")
    choose(hand, "Tent")
    assert looks(hand.wet) == ["tent"] * 3


def test_the_clicks_in_a_sheep_pen_are_sheep(hand):
    loop(hand, 1000, 800, 1330, 1050)
    hand.type("Sheep pen")
    click(hand, 1100, 900)
    click(hand, 1240, 960)
    assert looks(hand.wet) == ["fence", "sheep", "sheep"]


def test_a_small_place_becomes_another_by_its_name_alone_and_a_ruin_is_rebuilt_as_it_was(hand):
    click(hand, 2000, 1000)
    name(hand, "Luck Castle")
    right_click(hand, (2000, 1000))
    hand.click("becomes")
    name(hand, "Luck Village")
    assert (last(hand).change, looks(last(hand).strokes)) == ("becomes", ["village"])
    for change in "is ruined", "is rebuilt":
        right_click(hand, (2000, 1000))
        hand.click(change)
    name(hand)
    assert (last(hand).change, looks(last(hand).strokes)) == ("becomes", ["village"])


def test_terrain_that_becomes_something_with_nothing_drawn_is_renamed(hand):
    loop(hand, 1000, 600, 2000, 1400)
    name(hand, "Widow Wood")
    right_click(hand, (1200, 800))
    hand.click("becomes")
    name(hand, "The Stumps")
    assert (last(hand).change, last(hand).name) == ("renamed", "The Stumps")


def test_a_renaming_that_is_only_a_typo_can_be_mended_instead(hand):
    click(hand, 2000, 1000)
    name(hand, "Vizzrad Keep")
    count = len(hand.table.world.marks)
    right_click(hand, (2000, 1000))
    hand.click("is renamed")
    hand.type("Vizzard Keep")
    hand.click("Only mend the spelling")
    assert (len(hand.table.world.marks), last(hand).name) == (count, "Vizzard Keep")


def test_a_dot_far_from_the_drawing_dries_apart_so_that_it_can_be_a_stray(hand):
    click(hand, 3400, 300)
    loop(hand, 1000, 600, 2000, 1400)
    name(hand, "Widow Wood")
    assert [(mark.name, looks(mark.strokes)) for mark in hand.table.world.marks[-2:]] == [
        ("", ["pen"]),
        ("Widow Wood", ["forest"]),
    ]


def test_the_name_of_the_open_place_is_dragged_by_the_pen(hand):
    click(hand, 2000, 1000)
    name(hand, "Old Mill")
    at = label(hand)
    hand.click(hand.page.canvas, at=at)
    hand.drag(hand.page.canvas, at, hand.on_map(2000, 1500))
    assert last(hand).name_at == pytest.approx((2000, 1500), abs=20) and not hand.table.world.wet


def test_what_a_thing_is_can_be_typed_apart_from_its_name(hand):
    click(hand, 2000, 1000)
    hand.type("Our Lady of Gulls")
    hand.fill("It is a…", "chapel")
    hand.press("Return")
    assert (last(hand).name, looks(last(hand).strokes)) == ("Our Lady of Gulls", ["chapel"])


def test_a_bare_word_says_what_a_place_becomes_and_leaves_it_its_name(hand):
    click(hand, 2000, 1000)
    name(hand, "Pruitt House")
    right_click(hand, (2000, 1000))
    hand.click("becomes")
    name(hand, "windmill")
    assert (place(hand).name, looks(last(hand).strokes)) == ("Pruitt House", ["windmill"])


def test_a_camp_grows_by_more_tents(hand):
    loop(hand, 1000, 800, 1500, 1200)
    name(hand, "Paradise Camp")
    right_click(hand, bounds(last(hand).strokes[:1]).centre)
    hand.click("grows")
    loop(hand, 1600, 800, 2100, 1200)
    assert len(hand.wet) > 2 and set(looks(hand.wet)) == {"tent"}


def test_going_on_inks_a_drawing_that_has_been_named(hand):
    line(hand)
    hand.type("Cold River")
    hand.click("Discuss")
    assert looks(last(hand).strokes) == ["river"] and hand.step != "tell"


def painted_stamps(hand):
    def shown(ground):
        marks = ground.scene.marks
        return [s.stamp for mark in marks for s in mark.strokes if s not in ground.outgrown.get(mark.id, ())]

    return [stamp for stamp in on_screen(hand, shown) if stamp in RANKS]


def grow(hand, called=""):
    right_click(hand, (2000, 1000))
    hand.click("grows")
    name(hand, called)


def test_a_settlement_goes_up_a_rank_each_time_that_it_grows_with_nothing_drawn(hand):
    click(hand, 2000, 1000)
    name(hand, "Someday Hamlet")
    (first,) = last(hand).strokes
    for rank in RANKS[1:]:
        (before,) = last(hand).strokes
        right_click(hand, (2000, 1000))
        hand.click("grows")
        assert looks(hand.wet) == painted_stamps(hand) == [rank]
        name(hand)
        (now,) = last(hand).strokes
        assert (last(hand).change, place(hand).name, painted_stamps(hand)) == ("grows", "Someday Hamlet", [rank])
        assert (now.points[0] == first.points[0]).all() and now.points[1, 0] > before.points[1, 0]


@pytest.mark.parametrize(
    ("called", "look", "ranks"),
    [("Kingston", "city", ["city"]), ("the capital", "capital", ["capital"]), ("a windmill", "windmill", ["town"])],
)
def test_what_is_typed_as_a_town_grows_can_skip_a_rank_or_add_a_building(hand, called, look, ranks):
    click(hand, 2000, 1000)
    name(hand, "Someday Town")
    grow(hand, called)
    assert (looks(last(hand).strokes), painted_stamps(hand)) == ([look], ranks)


def begin_growing_a_town(hand):
    click(hand, 2000, 1000)
    name(hand, "Someday Town")
    right_click(hand, (2000, 1000))
    hand.click("grows")


def test_a_growth_that_shows_on_the_map_is_kept_when_the_table_draws_elsewhere(hand):
    begin_growing_a_town(hand)
    click(hand, 400, 400)
    assert (last(hand).change, looks(last(hand).strokes), len(hand.table.world.wet)) == ("grows", ["city"], 1)
    assert "Draw what is added" not in hand.hint


def test_escape_takes_away_a_dot_that_nothing_was_said_of(hand):
    click(hand, 2000, 1000)
    hand.press("Escape")
    assert not hand.table.world.wet
    click(hand, 2000, 1000)
    hand.type("Usury")
    hand.press("Escape")
    assert hand.table.world.wet


def test_a_bare_box_stays_and_its_stamp_is_still_offered_once_it_has_dried(hand):
    hand.page.controller.settings.hints = True
    loop(hand, 2000, 1000, 2130, 1130)
    name(hand, "Old Mill")
    drawn = last(hand).strokes
    assert looks(drawn) == ["pen"] and "Click it for our Windmill" in hand.hint
    hand.page.canvas.settle()
    click(hand, *bounds(drawn).centre)
    hand.click("Use our Windmill instead")
    assert (looks(last(hand).strokes), last(hand).sketch) == (["windmill"], drawn)


def test_correcting_an_unlikely_look_opens_on_the_likely_ones(hand):
    loop(hand, 900, 500, 1700, 1200)
    likeliest = row(hand)[1]
    name(hand, "Snow")
    right_click(hand, (1300, 850))
    hand.click("Correct it")
    assert {"Snow", likeliest} <= set(row(hand))


def test_a_town_that_grows_by_a_click_keeps_its_rank(hand):
    begin_growing_a_town(hand)
    click(hand, 2200, 1100)
    name(hand)
    assert (looks(last(hand).strokes), painted_stamps(hand)) == (["cottage"], ["town"])


@pytest.mark.parametrize("called", ["Someday Capital", "Someday Castle"])
def test_a_capital_or_a_castle_grows_by_a_house_with_nothing_drawn(hand, called):
    click(hand, 2000, 1000)
    name(hand, called)
    right_click(hand, (2000, 1000))
    hand.click("grows")
    assert looks(hand.wet) == ["cottage"]
    name(hand)
    assert (last(hand).change, looks(last(hand).strokes)) == ("grows", ["cottage"])


def test_a_cross_over_a_place_is_not_kept_once_it_is_ruined(hand):
    click(hand, 2000, 1000)
    name(hand, "Old Mill")
    line(hand, (1900, 900), (2100, 1100))
    line(hand, (2100, 900), (1900, 1100))
    hand.click("Does it change Old Mill?", "is ruined")
    assert (last(hand).change, last(hand).strokes, hand.wet) == ("ruined", (), ())


def test_words_that_were_typed_with_a_cross_are_kept_as_its_note(hand):
    click(hand, 2000, 1000)
    name(hand, "Old Mill")
    line(hand, (1900, 900), (2100, 1100))
    line(hand, (2100, 900), (1900, 1100))
    hand.type("Struck by lightning")
    hand.click("Does it change Old Mill?", "is ruined")
    hand.press("Return")
    assert [record_of(hand.table)["marks"][-1][key] for key in ("change", "note")] == ["ruined", "Struck by lightning"]


def test_sketched_peaks_are_offered_as_mountains(hand):
    for x in 1000, 1200, 1400:
        line(hand, (x, 1000), (x + 100, 850), (x + 200, 1000))
    hand.type("The Teeth")
    hand.click("Your drawing stays. Use our Mountains instead?")
    assert looks(hand.wet) == ["ridge"] * 3


@pytest.mark.parametrize(
    ("first", "ruined", "typed", "called", "look"),
    [
        ("Turnip Field", False, "Turnip Marsh", "Turnip Marsh", "marsh"),
        ("Mutterwood", True, "a lake", "Mutterwood", "coast"),
        ("Mutterwood", True, "", "Mutterwood", "forest"),
        ("Paradise Camp", True, "Secondhome", "Secondhome", "tent"),
    ],
)
def test_a_large_place_becomes_something_else_or_is_rebuilt_in_its_own_outline(
    hand, first, ruined, typed, called, look
):
    loop(hand, 1000, 600, 1800, 1300)
    name(hand, first)
    number, actions = last(hand).id, hand.page.map_area.places
    for change in ("ruined", "becomes")[not ruined :]:
        actions.change(number, change)
        hand.page.canvas.settle()
    name(hand, typed)
    assert (last(hand).change, place(hand).name, set(looks(last(hand).strokes))) == ("becomes", called, {look})


def test_a_small_shape_that_is_called_a_fire_stays_a_picture(hand):
    loop(hand, 1000, 800, 1130, 950)
    hand.type("fire")
    assert looks(hand.wet) == ["pen"] and row(hand)[1] == "Campfire"


@pytest.mark.parametrize("words", ["burned down", "Fire"])
def test_words_that_describe_a_change_are_its_note_and_leave_the_name(hand, words):
    house(hand)
    name(hand, "The Kipper Palace")
    line(hand, (2000, 1000), (2040, 900), (2080, 1000), (2120, 880))
    hand.type(words)
    hand.click("Does it change", "is ruined", "Ink it")
    assert (place(hand).name, place(hand).state, last(hand).note) == ("The Kipper Palace", "ruined", words)


def test_a_ruined_doodle_is_rebuilt_as_it_was_drawn(hand):
    house(hand)
    name(hand, "Tobin’s")
    drawn, number = last(hand).strokes, last(hand).id
    for change in "ruined", "becomes":
        hand.page.map_area.places.change(number, change)
        hand.page.canvas.settle()
    name(hand, "New Tobin’s")
    assert (place(hand).state, place(hand).name, last(hand).strokes) == ("standing", "New Tobin’s", drawn)


def test_ink_that_is_given_a_places_name_is_offered_as_a_change_to_it(hand):
    loop(hand, 600, 600, 1400, 1200)
    name(hand, "Folly Sands")
    loop(hand, 2400, 600, 3000, 1200)
    hand.type("Folly Sands")
    hand.click("Does it change Folly Sands?", "grows", "Ink it")
    assert (last(hand).change, looks(last(hand).strokes)) == ("grows", ["desert"])


def test_a_plural_name_on_a_beginning_map_is_for_all_the_sketches_side_by_side(sit):
    hand = sit(ages("beginning"))
    for x in 1000, 1300, 1600:
        house(hand, x)
    hand.type("The Pines")
    hand.click("Your drawing stays")
    assert set(looks(hand.wet)) == {"forest"}


@pytest.mark.parametrize(("typed", "changes"), [("Luck Village", ["becomes"]), ("", [])])
def test_a_change_that_is_waiting_is_made_or_dropped_by_going_on(hand, typed, changes):
    click(hand, 2000, 1000)
    name(hand, "Luck Castle")
    castle = last(hand).id
    right_click(hand, (2000, 1000))
    hand.click("becomes")
    hand.type(typed)
    hand.click("Discuss")
    assert [mark.change for mark in hand.table.world.marks[castle:]] == changes
    assert hand.mark("Beehives", 3000, 600).change is None


def test_large_peaks_side_by_side_are_one_thing(hand):
    for x, size in (600, 330), (1000, 200), (1300, 380):
        line(hand, (x, 1000), (x + size / 2, 1000 - size * 0.8), (x + size, 1000))
    hand.type("The Teeth")
    hand.click("Your drawing stays. Use our Mountains instead?")
    assert looks(hand.wet) == ["ridge"] * 3


def test_a_slip_of_the_finger_does_not_take_the_row_from_the_drawing(hand):
    house(hand)
    click(hand, 3400, 300)
    hand.type("Old Mill")
    choose(hand, "Windmill")
    assert looks(hand.wet) == ["windmill", "pen"]


def test_one_correction_dresses_all_the_small_shapes_that_look_alike(hand):
    for x in 1000, 1500, 2000:
        house(hand, x)
    name(hand, "Paradise")
    right_click(hand, (1000, 1060))
    hand.click("Correct it")
    hand.fill("Or type what it is", "tent")
    hand.click("Done")
    assert looks(last(hand).strokes) == ["tent"] * 3


@pytest.mark.parametrize(("words", "look"), [("", "pen"), ("Usury", "river"), ("Wolf Fence", "fence"), ("Mill", "pen")])
def test_under_a_name_that_tells_nothing_the_ink_is_what_the_card_asked_for(sit, monkeypatch, words, look):
    monkeypatch.setattr("indelible.ui.play.page.card_words", lambda face: "Mark a river that runs uphill.")
    hand = sit(ages("mark"))
    line(hand)
    hand.type(words)
    assert looks(hand.wet) == [look] and "River" in row(hand)
    name(hand, "s")
    line(hand, (900, 1500), (2600, 1600))
    hand.type("Usury")
    assert looks(hand.wet) == ["pen"]


def test_redo_ruins_a_place_again(hand):
    click(hand, 2000, 1000)
    name(hand, "Old Mill")
    right_click(hand, (2000, 1000))
    hand.click("is ruined")
    ruined = hand.table.world.marks
    hand.press("Ctrl+Z")
    assert last(hand).change is None
    hand.press("Ctrl+Shift+Z")
    assert hand.table.world.marks == ruined


def test_dragging_a_drawing_of_this_turn_puts_it_right_and_a_later_drag_is_a_move(hand):
    def drag(start, end):
        right_click(hand, start)
        line(hand, start, end)
        hand.page.canvas.settle()

    click(hand, 2000, 1000)
    name(hand, "Old Mill")
    count, turn = len(hand.table.world.marks), hand.table.turn
    drag((2000, 1000), (2600, 700))
    assert len(hand.table.world.marks) == count and bounds(last(hand).strokes).centre == pytest.approx(
        (2600, 700), abs=10
    )
    hand.press("Ctrl+Z")
    assert bounds(last(hand).strokes).centre == pytest.approx((2000, 1000), abs=10)
    hand.play(until=lambda hand: hand.table.turn > turn)
    drag((2000, 1000), (2600, 700))
    assert (last(hand).change, place(hand).name) == ("moves", "Old Mill")


@pytest.mark.parametrize(("x", "change"), [(900, "grows"), (3200, None)])
def test_a_drawing_far_from_the_place_that_was_to_grow_is_a_place_of_its_own(hand, x, change):
    loop(hand, 300, 800, 800, 1300)
    name(hand, "Widow Wood")
    right_click(hand, (550, 1050))
    hand.click("grows")
    loop(hand, x, 800, x + 400, 1300)
    name(hand, "Basket Wood")
    assert last(hand).change == change


def test_a_bare_dot_takes_the_stamp_of_its_corrected_name(hand):
    click(hand, 2000, 1000)
    name(hand, "Old Sinepost")
    right_click(hand, (2000, 1000))
    hand.click("Correct it")
    hand.fill("Its name", "Old Signpost")
    hand.click("Done")
    assert (place(hand).name, looks(last(hand).strokes)) == ("Old Signpost", ["signpost"])


def test_a_word_with_no_picture_is_said_to_have_none_and_darkness_is_a_wash(hand):
    loop(hand, 1000, 600, 1900, 1400)
    hand.type("The Hush")
    hand.fill("It is a…", "xyzzy")
    assert hand.find("No picture of that yet. Try another word")
    hand.fill("It is a…", "darkness")
    assert not any("No picture" in button.label for button in hand.page.map_area.name_box.offers.buttons)
    hand.press("Return")
    assert (last(hand).name, looks(last(hand).strokes)) == ("The Hush", ["wash"])


def test_a_click_on_unnamed_terrain_with_a_name_of_its_sort_names_it(hand):
    loop(hand, 900, 500, 1700, 1200)
    choose(hand, "Hills")
    hand.press("Return")
    marks = len(hand.table.world.marks)
    click(hand, 1300, 850)
    hand.type("Kissing Hills")
    assert not hand.wet
    hand.press("Return")
    assert (len(hand.table.world.marks), last(hand).name, len(hand.table.world.wet)) == (marks, "Kissing Hills", 0)


def test_a_name_that_suits_its_stamp_leaves_a_place_as_it_is(hand):
    click(hand, 2000, 1000)
    hand.type("Build a watermill")
    hand.press("Return")
    hand.page.map_area.places.change(last(hand).id, "becomes")
    hand.type("Clack Mill")
    hand.press("Return")
    assert (last(hand).change, last(hand).name, last(hand).strokes) == ("renamed", "Clack Mill", ())


def test_a_scribble_that_says_a_place_is_ruined_is_no_drawing(hand):
    click(hand, 2000, 1000)
    hand.type("Old Mill")
    hand.press("Return")
    line(hand, *((1930 + 140 * (n % 2), 940 + 15 * n) for n in range(9)))
    hand.click("Does it change", "is ruined")
    assert (last(hand).change, last(hand).strokes, len(hand.table.world.wet)) == ("ruined", (), 0)


@pytest.mark.parametrize("words", ["Varn", "kingdom of varn"])
def test_a_loop_with_a_realms_own_name_is_more_of_that_realm(hand, words):
    loop(hand, 900, 500, 1700, 1200)
    hand.type("Kingdom of Varn")
    hand.press("Return")
    realm = last(hand)
    loop(hand, 1600, 600, 2300, 1100)
    hand.type(words)
    assert looks(hand.wet) == ["border"]
    hand.press("Return")
    assert (last(hand).changes, last(hand).change, last(hand).name) == (realm.id, "grows", "")
    loop(hand, 2600, 600, 3300, 1100)
    hand.type("Varn Wood")
    hand.press("Return")
    assert (last(hand).changes, looks(last(hand).strokes)) == (None, ["forest"])


def test_a_right_click_inside_a_large_plain_outline_opens_it(hand):
    loop(hand, 900, 500, 1700, 1200)
    hand.press("Return")
    right_click(hand, (1300, 850))
    assert hand.find("Correct it")
