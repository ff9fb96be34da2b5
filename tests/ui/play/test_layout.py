"""The map gets the screen, and what lies on a real table stays in sight."""

import pytest
from PySide6.QtWidgets import QScrollArea

from indelible.cards.decks import bundled_decks
from indelible.cards.oracle import Option
from indelible.ui.games.quiet_year.tracker import ProjectRow
from indelible.ui.play.card import FOLDED, CardWidget
from indelible.ui.play.players import Seat
from indelible.ui.play.strip import TrayItem
from indelible.ui.widgets.card_face import CardPassage
from indelible.ui.widgets.controls import TARGET, Text
from indelible.ui.widgets.seats import TOKEN
from indelible.ui.widgets.text_view import TextView
from tests.ui.tables import LONGEST, RESOURCES, ages, crowded, year

SCREEN = (1366, 768)
# Under a title bar.
MAXIMISED = (1366, 768 - 23)
SMALLEST = (960, 500 - 23)


def share(hand):
    canvas = hand.page.canvas
    sheet = canvas.view.rect_of(hand.table.world.sheet)
    assert canvas.rect().contains(sheet.toRect())
    return sheet.width() * sheet.height() / (SCREEN[0] * SCREEN[1])


def in_sight(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def scrolls(hand):
    return [area for area in hand.all(QScrollArea) if area.verticalScrollBar().maximum()]


@pytest.mark.parametrize("game", [crowded, ages])
def test_the_sheet_has_55_per_cent_of_the_laptop_and_60_in_table_mode(sit, game):
    hand = sit(game(), MAXIMISED)
    assert hand.window.menuBar().isVisible()
    assert share(hand) >= 0.55
    hand.table_mode(SCREEN)
    assert share(hand) >= 0.60


@pytest.mark.parametrize("table_mode", [False, True])
def test_all_that_lies_on_the_table_is_in_sight_through_a_week_with_the_longest_card(sit, table_mode):
    hand = sit(crowded(), MAXIMISED)
    if table_mode:
        hand.table_mode(SCREEN)
    for control in ("Draw a card", LONGEST[0].text, "Discuss"):
        hand.click(hand.find(control, within=hand.page.side))
        (card,), dice, seats = hand.all(CardWidget), hand.all(ProjectRow), hand.all(Seat)
        items = [item for item in hand.all(TrayItem) if item.label in RESOURCES]
        assert (len(dice), len(seats), len(items), scrolls(hand)) == (4, 4, 10, []), control
        assert all(map(in_sight, (card, *dice, *seats, *items))), control
        assert min(min(part.width(), part.height()) for part in (*dice, *seats, *items)) >= TARGET
        assert card.type_size >= 16 or (card.face.spent and card.type_size == FOLDED)


@pytest.mark.parametrize("table_mode", [False, True])
def test_the_dice_are_in_sight_beside_the_controls_for_a_card_without_effects(sit, table_mode):
    hand = sit(crowded((Option("Rain."), Option("Snow."))), MAXIMISED)
    if table_mode:
        hand.table_mode(SCREEN)
    hand.click("Draw a card")
    hand.click(hand.find("Snow.", within=hand.page.side), "Hold the dice", "Discard a card")
    assert (len(hand.all(ProjectRow)), scrolls(hand)) == (4, [])
    assert all(map(in_sight, (*hand.all(CardWidget), *hand.all(ProjectRow), hand.find("Cut the week short"))))


def test_every_card_of_three_ages_fits_in_large_type_beside_the_map(sit):
    hand = sit(ages("mark"))
    hand.table_mode(SCREEN)
    (shown,) = hand.all(CardWidget)
    assert not hand.page.large_card.isVisible()
    for card in (card for deck in bundled_decks("three-ages").values() for card in deck.cards):
        passages = tuple(CardPassage(text) for text in (card.prompt or card.vibe, *card.questions, *card.prompts))
        shown.face = shown.face._replace(passages=passages)
        assert shown.height_at(shown.width(), 22) < hand.page.side.height()


def test_more_than_that_grows_compact_before_it_scrolls(sit):
    hand = sit(crowded(projects=9, resources=20), MAXIMISED)
    hand.click("Draw a card")
    items = [item for item in hand.all(TrayItem) if item.label.rstrip("!") in RESOURCES]
    assert (len(hand.all(ProjectRow)), len(items), scrolls(hand)) == (9, 20, [])
    assert all(map(in_sight, (*hand.all(CardWidget), *hand.all(ProjectRow), *items)))


def test_the_most_resources_that_a_year_can_hold_are_all_in_reach(sit):
    hand = sit(crowded(projects=0, resources=100), SMALLEST)
    hand.click("Dry shelter!!!!!!!!!", "No longer scarce")
    assert len(hand.table.play.scarcities) == 59


def test_a_token_is_large_enough_to_be_seen_across_the_room(sit):
    hand = sit(year(), MAXIMISED)
    hand.click("East")
    picture = hand.find("East").grab().toImage()
    middle = picture.width() - picture.height() // 2
    red = [y for y in range(3, picture.height() - 3) if picture.pixelColor(middle - 9, y).name() == TOKEN]
    assert max(red) - min(red) >= 20


def test_the_large_card_says_how_to_put_it_away_and_is_gone_when_someone_may_draw(sit):
    hand = sit(year("choose"))
    hand.table_mode(SCREEN)
    hand.click("Put the card away")
    assert not hand.page.large_card.isVisible()
    hand.press("Ctrl+B")
    hand.click("Draw a card")
    assert hand.page.large_card.isVisible()
    hand.click(hand.find("The first thing", within=hand.page.side))
    assert (hand.step, hand.page.large_card.isVisible()) == ("tell", False)


def test_large_type_enlarges_the_header_and_the_sheets(sit):
    def sizes():
        (reader,) = hand.all(TextView)
        title = hand.all(Text, hand.page.sheet_host)[0]
        return (
            reader.font().pixelSize(),
            title.face.pixelSize(),
            hand.page.header.line.face.pixelSize(),
            hand.find("Rules").width(),
        )

    hand = sit(year("tell"), SCREEN)
    hand.press("F2")
    before = sizes()
    hand.table_mode((1920, 1080))
    assert all(large > 1.35 * small for small, large in zip(before, sizes(), strict=True))


def test_table_mode_keeps_the_menus_and_their_shortcuts(sit):
    hand = sit(year())
    hand.table_mode(SCREEN)
    hand.press("Alt+2")
    hand.click("Menus")
    hand.press("T")
    hand.choose("Pass the turn")
    assert (hand.table.active.name, hand.table.active.contempt) == ("East", 1)
    hand.press("F5")
    assert hand.window.menuBar().isVisible()


def test_a_way_back_to_the_whole_map_appears_once_it_is_zoomed(sit):
    hand = sit(year())
    hand.page.canvas.editor.set_reduced_motion(True)
    hand.press("Ctrl+=")
    button = hand.find("The whole map")
    hand.click(button)
    assert (hand.page.canvas.camera.fitted, button.isVisible()) == (True, False)


@pytest.mark.parametrize("game", [crowded, ages])
def test_a_game_is_played_on_the_smallest_screen(sit, game):
    hand = sit(game(), SMALLEST)
    turn = hand.table.turn
    while hand.table.turn < turn + 4:
        assert not hand.page.side.gold.isVisible() or in_sight(hand.page.side.gold)
        assert all(map(in_sight, hand.all(Seat)))
        hand.take_step()
    assert hand.window.size().toTuple() == SMALLEST


def test_a_hint_that_had_no_room_is_kept_for_a_time_when_it_has(sit):
    hand = sit(crowded(), SMALLEST)
    hand.click("Draw a card")
    assert "Hint:" not in hand.words()
    hand.click(LONGEST[0].text)
    assert "quiet-year/choose" not in hand.page.controller.settings.taught


def test_the_page_is_painted_again_after_each_switch_of_table_mode(sit):
    hand = sit(ages("mark"))
    for table_mode in True, False:
        hand.press("F5")
        assert hand.page.table_mode == table_mode
        assert hand.page.canvas.updatesEnabled() and hand.page.side.updatesEnabled()
