"""Safety at the table."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QListWidget, QTextBrowser, QWidget

from indelible.cards.decks import bundled_ages
from indelible.cards.effects import Effect
from indelible.games import engine
from indelible.games.commands import NameMark
from indelible.games.core.opening import TableSet
from indelible.games.quiet_year.telling import WEATHER
from indelible.games.three_ages.arcs import FIRST_GAME
from indelible.games.three_ages.dealing import deal_by_hand
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.shell.start_page import RecentGame
from indelible.world.palette import Palette
from tests.games.tables import Played
from tests.ui.tables import ages, at, doing, year


def everything_shown(hand):
    widgets = hand.all(QWidget)
    texts = [w.accessibleName() + w.toolTip() + str(w.property("text")) + str(w.property("plainText")) for w in widgets]
    texts += [listing.item(at).text() for listing in hand.all(QListWidget) for at in range(listing.count())]
    return " ".join(texts + [mark.name for mark in hand.page.canvas.state.scene.marks])


def veil(hand, *titles, button="Veil this"):
    hand.click("Pause", "Veil (hide)")
    listing = hand.find("Marks and answers", QListWidget)
    for title in titles:
        item = listing.item([row.title for row in listing.rows].index(title))
        hand.click(listing.viewport(), at=listing.visualItemRect(item).center())
        hand.click(button)
    hand.click("Go on")


def test_the_veil_list_comes_to_show_each_marks_picture(sit, qtbot):
    hand = sit(ages("draw", 3))
    hand.press("F4")
    hand.click_in_haste("Veil")
    listing = hand.find("Marks and answers", QListWidget)
    swatches = listing.findChild(SwatchCache)
    with qtbot.waitSignal(swatches.ready):
        bare = listing.grab().toImage()
    qtbot.waitUntil(lambda: listing.grab().toImage() != bare)


def test_the_pause_covers_the_table_and_holds_the_keyboard(sit):
    hand = sit(year())
    hand.click("Pause")
    assert hand.page.pause.geometry() == hand.page.rect()
    table = hand.table
    hand.press("Ctrl+B", "Alt+1", *["Tab"] * 7)
    assert hand.page.pause.isAncestorOf(hand.window.focusWidget())
    hand.click("Take a break", "We are back")
    assert (hand.table, hand.page.covered) == (table, False)


def test_a_replaced_card_becomes_the_weather_and_its_effects_are_undone(sit):
    hand = sit(year("choose", options=doing(Effect("resource", name="Trust"))))
    hand.click("It happens.", "Add a scarcity: Trust")
    assert "Trust" in hand.table.play.scarcities
    hand.press("F4")
    hand.click("Replace the current card")
    assert "Trust" not in hand.table.play.scarcities
    assert WEATHER in hand.words()
    assert "It happens." not in everything_shown(hand)


def test_a_replaced_seed_gives_way_to_another_of_its_tone(sit):
    hand = sit(ages("mark"))
    old = hand.page.panel.face()
    hand.click("Pause", "Replace the current card")
    new = hand.page.panel.face()
    assert (new.heading, new.passages[0] == old.passages[0]) == (old.heading, False)


def test_a_replaced_real_card_is_asked_for_again(sit):
    played = Played(engine.begin(TableSet("", ("North", "East")), deal_by_hand(bundled_ages(), FIRST_GAME, 2)))
    hand = sit(played.play(at("mark")))
    hand.click("Pause", "Replace the current card")
    assert (hand.step, hand.table.active.name) == ("tell-card", "North")
    assert "unused one of its Tone" in hand.hint


def test_with_no_card_in_hand_the_pause_says_so(sit):
    hand = sit(ages())
    hand.click("Pause", "Replace the current card")
    assert "No card is in hand." in hand.words(hand.page.pause)


def test_what_is_veiled_leaves_every_view_until_the_veil_is_lifted(sit):
    hand = sit(year("tell"))
    hand.type("unspeakable words")
    hand.click("Project")
    hand.mark("Unspeakable Pit")
    hand.click("4 weeks")
    veil(hand, "Unspeakable Pit", "“unspeakable words”")
    assert [die.value for die in hand.page.canvas.state.scene.dice] == [4]
    for key in ("F2", "Ctrl+F"):
        hand.press(key)
        assert "nspeakable" not in everything_shown(hand)
    veil(hand, "Veiled", button="Lift this veil")
    hand.press("F2")
    assert "nspeakable" in hand.all(QTextBrowser)[0].toPlainText()


def test_the_answer_about_a_veiled_mark_leaves_its_field(sit):
    hand = sit(ages("answer"))
    hand.type("unspeakable words")
    veil(hand, "Place 1")
    assert "nspeakable" not in everything_shown(hand)


def test_a_thumbnail_does_not_outlive_a_veil(sit, qtbot, home):
    def thumbnail():
        hand.press("Ctrl+N")
        (recent,) = hand.all(RecentGame)
        qtbot.waitUntil(lambda: recent.thumbnail.picture is not None, timeout=60_000)
        picture = recent.thumbnail.picture
        hand.click(recent)
        return picture

    hand = sit(ages("question"))
    before = thumbnail()
    veil(hand, "Place 1")
    assert not list(home.glob("thumbnails/*"))
    assert thumbnail() != before


def test_the_agreement_is_one_click_away_and_can_grow(sit):
    hand = sit(year())
    hand.click("Agreement")
    hand.fill("Off-limits", "Spiders")
    hand.press("Return", "Escape")
    assert (hand.table.agreement.off_limits, hand.table.turn) == ("Spiders", 0)
    assert "Close" not in [button.accessibleName() for button in hand.all(QAbstractButton)]


def test_the_pause_key_works_from_the_export_dialog_and_puts_it_away(sit, qtbot):
    hand = sit(year())
    hand.press("Ctrl+E")
    qtbot.waitUntil(hand.window.handlers.export_dialog.isActiveWindow)
    hand.press("F4")
    assert (hand.page.covered, hand.window.handlers.export_dialog) == (True, None)


def test_a_discussion_can_be_veiled_while_it_is_going_on(sit):
    hand = sit(year("discuss"))
    hand.type("unspeakable words")
    veil(hand, "“unspeakable words”")
    assert "nspeakable" not in everything_shown(hand)


def test_the_list_shows_each_drawing_until_it_is_veiled_with_its_stamped_copy(sit):
    hand = sit(year("tell"))
    original = hand.mark("Idol", 1000, 1000)
    hand.page.canvas.tools.choose_drawing((original,))
    hand.click(hand.page.canvas, at=hand.on_map(2500, 1500))
    hand.press("Return")
    hand.click("Pause", "Veil (hide)")
    listing = hand.find("Marks and answers", QListWidget)
    paper = QColor(Palette(hand.table.world.paper).background)

    def paper_shown():
        picture, rows = listing.viewport().grab().toImage(), map(listing.item, range(2))
        return [picture.pixelColor(10, listing.visualItemRect(row).center().y()) == paper for row in rows]

    assert paper_shown() == [True, True]
    hand.click(listing.viewport(), at=listing.visualItemRect(listing.item(1)).center())
    hand.click("Veil this")
    assert paper_shown() == [False, False] and "stamped in 1 other place" in hand.words(hand.page.pause)


def test_the_list_tells_a_place_from_what_became_of_it(sit):
    played = year("tell")
    hand = sit(played.do(NameMark("", played.mark("The Hall").id, change="ruined")))
    hand.click("Pause", "Veil (hide)")
    assert [row.title for row in hand.find("Marks and answers", QListWidget).rows] == [
        "The Hall was ruined",
        "The Hall",
    ]
