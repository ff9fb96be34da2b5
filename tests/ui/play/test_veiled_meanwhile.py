"""A veil reaches whatever was already looking at the Mark."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QListWidget, QToolTip

from indelible.games.commands import NameMark
from indelible.games.core.ink import VeilMark
from indelible.games.core.refitting import needs_refit
from indelible.games.core.table import UNTITLED
from indelible.games.core.turns import FinishEarly
from indelible.session.storage.reading import load_latest
from tests.games.core.test_locator import ISLE, WOOD, closer_to
from tests.games.core.test_titles import in_gallows
from tests.games.twins import gone_closer, refit, rival_realms
from tests.ui.play.test_pause import everything_shown, veil
from tests.ui.play.test_places import right_click
from tests.ui.tables import ages


def copied(hand, qtbot, meanwhile=lambda: None):
    clipboard = QGuiApplication.clipboard()
    clipboard.clear()
    hand.window.menus.trigger("copy-map")
    meanwhile()
    qtbot.waitUntil(lambda: not clipboard.image().isNull(), timeout=60_000)
    return clipboard.image()


def test_a_copy_under_way_does_not_hold_a_mark_veiled_meanwhile(sit, qtbot):
    hand = sit(ages("draw", 1))
    during = copied(hand, qtbot, lambda: hand.page.controller.send(VeilMark(1)))
    assert during == copied(hand, qtbot)


def test_a_read_only_window_follows_a_veil(sit, launch, qtbot):
    playing = sit(ages("draw", 1))
    watching = launch(playing.page.controller.session.path)
    assert [mark.name for mark in watching.page.canvas.state.scene.marks] == ["Place 1"]
    playing.page.controller.send(VeilMark(1))
    qtbot.waitUntil(lambda: [mark.name for mark in watching.page.canvas.state.scene.marks] == [""])


def test_a_toast_and_a_tooltip_that_name_a_place_go_when_it_is_veiled(sit, qtbot):
    hand = sit(ages("draw", 1))
    hand.mark("Gallows", 2500, 1000)
    right_click(hand, (2540, 980))
    hand.click("is ruined")
    assert "Gallows" in hand.hint
    QToolTip.showText(QPoint(), "Gallows", hand.page)
    veil(hand, "Gallows")
    assert "Gallows" not in everything_shown(hand)
    qtbot.waitUntil(lambda: not QToolTip.isVisible())


def test_a_wet_copy_is_veiled_with_its_original(sit):
    hand = sit(ages("draw", 1))
    hand.mark("Gallows", 2500, 1000)
    right_click(hand, (2540, 980))
    hand.click("Stamp it again")
    hand.click(hand.page.canvas, at=hand.on_map(1500, 1400))
    assert hand.page.canvas.state.wet
    veil(hand, "Gallows")
    assert "now veiled too" in hand.hint
    hand.press("Ctrl+Z", "Ctrl+Shift+Z")
    assert not hand.page.canvas.state.wet
    assert [bool(mark.fog) for mark in hand.table.world.marks[-2:]] == [True, True]


def test_the_veil_screen_says_who_can_lift_a_veil(sit):
    hand = sit(ages("draw", 1), size=(960, 500))
    hand.click("Pause", "Veil (hide)")
    assert "Whoever has the game’s file can lift a veil" in hand.words(hand.page.pause)
    hand.click("Go on")


def test_a_title_taken_from_a_place_leaves_the_window_the_file_name_and_the_start_screen(sit, launch, qtbot, home):
    hand = sit(in_gallows())
    assert "Gallows" in hand.window.windowTitle() and "Gallows" in hand.page.controller.session.path.name
    veil(hand, "Gallows")
    assert "Gallows" not in hand.window.windowTitle() + everything_shown(hand)
    hand.window.close()
    start = launch().window.centralWidget()
    qtbot.waitUntil(lambda: start.thumbnails.finished, timeout=60_000)
    assert [(game.path.stem, game.thumbnail.title) for game in start.recent] == [(UNTITLED, UNTITLED)]
    assert "Gallows" not in f"{list(home.rglob('*'))} {(home / 'recent.json').read_text()}"


def test_the_title_field_of_a_finished_game_neither_keeps_a_veiled_title_nor_writes_it_back(sit):
    hand = sit(in_gallows().do(FinishEarly()))
    hand.click(hand.find("Give the map a title", QLineEdit))
    veil(hand, "Gallows")
    hand.page.controller.flush_fields()
    assert "Gallows" not in hand.table.title + everything_shown(hand)


def test_the_hint_of_where_it_is_saved_does_not_name_a_veiled_title(sit):
    hand = sit(in_gallows())
    veil(hand, "Gallows")
    hand.press("Ctrl+S")
    assert f"{UNTITLED}.indelible" in hand.hint


def test_the_locator_on_screen_follows_a_veil_and_its_lifting(sit):
    def locator():
        canvas.settle()
        return canvas.grab(canvas.view.rect_of(canvas.layer.lettering.locator).toRect()).toImage()

    hand = sit(closer_to(ISLE, WOOD))
    canvas = hand.page.canvas
    before = locator()
    veil(hand, "forest")
    assert locator() != before
    veil(hand, "Veiled", button="Lift this veil")
    assert locator() == before


def test_a_veiled_renaming_leaves_the_screen_before_the_map_is_painted_again(sit):
    hand = sit(ages("draw", 1).do(NameMark("Gallows", 1, change="renamed")))
    canvas = hand.page.canvas
    canvas.settle()
    hand.page.controller.send(VeilMark(2))
    canvas.layer.catch_up()
    assert canvas.layer.picture is None


def test_a_veil_on_a_closer_map_refits_its_neighbours_on_screen(sit, qtbot):
    hand = sit(gone_closer(rival_realms().table))
    expected = refit(gone_closer(rival_realms().table).do(VeilMark(3))).table.world.mark(2)
    assert expected not in hand.page.canvas.state.scene.marks
    veil(hand, "New")
    qtbot.waitUntil(lambda: expected in hand.page.canvas.state.scene.marks)


def test_the_list_of_veils_shows_the_refitted_pictures(sit, qtbot):
    hand = sit(gone_closer(rival_realms().table))
    hand.click("Pause", "Veil (hide)")
    listing, controller = hand.find("Marks and answers", QListWidget), hand.page.controller
    with qtbot.waitSignal(controller.refitted):
        controller.send(VeilMark(3))
    [old] = (row for row in listing.rows if row.title == "Old")
    assert old.picture.args[0] == controller.table.world.mark(2).strokes


def test_a_refit_is_saved_even_if_the_game_is_closed_at_once(sit):
    hand = sit(gone_closer(rival_realms().table))
    controller = hand.page.controller
    controller.send(VeilMark(3))
    assert needs_refit(controller.table.world)
    hand.window.close()
    world = load_latest(controller.session.path).table.world
    assert world.veils and not needs_refit(world)


def test_a_refit_that_was_cut_short_is_done_on_opening(sit, qtbot):
    hand = sit(gone_closer(rival_realms().table).do(VeilMark(3)))
    qtbot.waitUntil(lambda: not needs_refit(hand.page.controller.table.world))
