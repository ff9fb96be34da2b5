"""Opening, saving and remembering."""

import shutil
import sys
import threading

import pytest
from PySide6.QtGui import QFileOpenEvent, QGuiApplication
from PySide6.QtWidgets import QApplication

from indelible import worker
from indelible.session.storage.reading import read_table
from indelible.ui.settings import Settings
from indelible.ui.shell.app import FileOpener
from indelible.ui.shell.crashes import report_crashes
from indelible.ui.shell.start_page import RecentGame
from indelible.ui.widgets import file_dialogs
from indelible.ui.widgets.theme import LIGHT, colours
from tests.games.tables import year_opening
from tests.session.games import forge, tamper
from tests.ui.hand import settle
from tests.ui.shell.drops import drop
from tests.ui.tables import ages, year


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "מפה #1 🙂 100%.indelible"
    forge(path, ages("draw", 4).events)
    return path


def test_a_file_opens_on_the_whole_map_with_nothing_in_the_way_of_the_pen(launch, saved):
    hand = launch(saved)
    area = hand.page.canvas.view.area
    assert area.width >= 3840 and area.height >= 2160
    assert not hand.all(within=hand.page.canvas)
    hand.draw()
    assert hand.page.controller.session.flush()
    assert len(read_table(saved).world.wet) == 1


def test_the_example_opens_and_can_be_played_on(launch, qtbot):
    hand = launch()
    hand.click("Look at an example")
    qtbot.waitUntil(lambda: hand.page is not None, timeout=60_000)
    hand.activate()
    hand.click("Play on", "Draw a card")
    assert len(hand.table.world.marks) > 20
    hand.press("Ctrl+N")
    hand.click("Look at an example")
    assert hand.table.play.mid_turn


def test_the_example_gives_way_to_whatever_is_chosen_while_it_is_being_played(launch, qtbot, monkeypatch):
    begun, played, go_on = threading.Event(), threading.Event(), threading.Event()

    def slowly(*_, **__):
        begun.set()
        try:
            while not go_on.wait(0.001):
                worker.checkpoint()
            return year_opening()
        finally:
            played.set()

    monkeypatch.setattr("indelible.ui.shell.example.sample_events", slowly)
    hand = launch()
    hand.click("Look at an example")
    assert begun.wait(60)
    hand.click("Decks")
    go_on.set()
    assert played.wait(60)
    qtbot.wait(50)
    assert hand.page is None
    assert not hand.window.banner.isVisible()


def test_what_is_not_a_session_gets_a_plain_message_and_is_left_alone(launch, tmp_path):
    path = tmp_path / "notes.indelible"
    path.write_text("milk, bread")
    hand = launch(path)
    assert (hand.page, path.read_text()) == (None, "milk, bread")
    assert "notes.indelible" in hand.words(hand.window.banner)


def test_a_damaged_file_can_be_rescued_into_a_new_one(launch, saved):
    tamper(saved, "UPDATE events SET checksum = checksum + 1 WHERE number = (SELECT max(number) FROM events)")
    damaged = saved.read_bytes()
    hand = launch(saved)
    hand.click("Rescue it")
    assert (len(hand.table.world.marks), saved.read_bytes()) == (4, damaged)


def test_a_second_window_is_read_only_and_can_play_on_in_a_copy(launch, saved, monkeypatch, tmp_path):
    launch(saved)
    hand = launch(saved)
    assert "another window" in hand.words(hand.page.map_area.banner)
    hand.draw()
    assert not hand.table.world.wet
    monkeypatch.setattr(file_dialogs, "file_to_save", lambda *_: tmp_path / "copy")
    hand.click("Play on in a copy")
    hand.mark("Only in the copy")
    hand.window.close()
    assert [len(read_table(path).world.marks) for path in (saved, tmp_path / "copy.indelible")] == [4, 5]


def test_when_the_drive_vanishes_a_banner_says_so_and_the_pen_stays_in_hand(launch, qtbot, monkeypatch, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    forge(stick / "game.indelible", ages().events)
    hand = launch(stick / "game.indelible")
    shutil.rmtree(stick)
    hand.draw()
    qtbot.waitUntil(hand.page.map_area.banner.isVisible)
    qtbot.waitUntil(lambda: "Not saved" in hand.words())
    assert QApplication.activeModalWidget() is None
    hand.mark("Drawn with no drive")
    monkeypatch.setattr(file_dialogs, "file_to_save", lambda *_: tmp_path / "safe.indelible")
    hand.click("Save As")
    qtbot.waitUntil(lambda: "Saved" in hand.words().splitlines())
    assert len(read_table(tmp_path / "safe.indelible").world.marks[0].strokes) == 2


def test_a_mended_name_and_a_removed_person_are_not_in_the_file_once_the_window_has_closed(launch, saved):
    hand = launch(saved)
    for name in "Old Mrata", "The Traitor":
        hand.click("Add a person or a faction")
        hand.type(name)
        hand.press("Return")
    hand.click("Old Mrata")
    hand.fill("Their name", "Old Marta")
    hand.press("Escape")
    hand.click("The Traitor", "Take off the list")
    hand.menu("Game", "Quit")
    # As the app does on its way out.
    worker.cancel_all()
    assert [name in saved.read_bytes() for name in (b"Old Marta", b"Mrata", b"Traitor")] == [True, False, False]


@pytest.mark.parametrize("next_card", [False, True])
def test_a_name_that_was_never_sent_is_in_the_closed_file_only_until_the_next_card(launch, saved, next_card):
    hand = launch(saved)
    hand.click("Add a person or a faction")
    hand.type("The Trai")
    hand.press("F4")
    hand.click("Go on")
    if next_card:
        hand.play(until=lambda hand: hand.table.turn > 4)
    hand.menu("Game", "Quit")
    worker.cancel_all()
    assert (b"The Trai" in saved.read_bytes()) != next_card


def test_an_unnamed_game_is_still_in_recent_after_another_is_dropped_on_the_window(sit, saved):
    hand = sit(year())
    hand.mark("Before the drop")
    first = hand.page.controller.session.path
    drop(hand, saved)
    hand.click("Open it")
    assert hand.table.game == "three-ages"
    hand.press("Ctrl+N")
    assert [game.path for game in hand.all(RecentGame)] == [saved, first]
    assert read_table(first).world.marks[-1].name == "Before the drop"


def test_a_dropped_deck_is_previewed_and_the_table_is_found_again(sit, tmp_path):
    (deck := tmp_path / "ours.csv").write_text("card,choice 1\n7H,The well runs sweet.\n")
    hand = sit(year("tell"))
    drop(hand, deck)
    hand.click("Read it")
    assert hand.find("Keep")
    hand.window.centralWidget().closed.emit()
    settle()
    assert hand.step == "tell"


def test_macos_opens_a_file_by_an_event(launch, saved):
    hand = launch()
    FileOpener(hand.window).eventFilter(QApplication.instance(), QFileOpenEvent(str(saved)))
    settle()
    assert hand.table.turn == 4


@pytest.mark.qt_no_exception_capture
def test_the_table_goes_on_after_an_unexpected_exception(sit, monkeypatch, home):
    for module, hook in ((sys, "excepthook"), (sys, "unraisablehook"), (threading, "excepthook")):
        monkeypatch.setattr(module, hook, getattr(module, hook))
    hand = sit(year())
    report_crashes(hand.window.tell)
    with monkeypatch.context() as broken:
        broken.setattr(hand.page.controller.session, "do", lambda command: 1 / 0)
        hand.click("Draw a card")
    assert "You can play on" in hand.words(hand.window.banner)
    assert "ZeroDivisionError" in next(home.glob("log/*")).read_text()
    hand.click("Draw a card")
    assert hand.table.turn == 1


def test_copy_map_puts_a_picture_on_the_clipboard(sit, qtbot):
    hand = sit(ages("draw", 2))
    hand.press("Ctrl+Shift+C")
    qtbot.waitUntil(lambda: hand.hint == "The map is on the clipboard.", timeout=30_000)
    assert QGuiApplication.clipboard().image().width() >= 1920


def test_the_display_is_kept_awake_only_while_a_game_is_open(sit):
    hand = sit(year())
    assert hand.window.awake.timer.isActive()
    assert hand.window.awake.timer.interval() < 60_000
    hand.press("Ctrl+N")
    assert not hand.window.awake.timer.isActive()


def test_the_theme_is_remembered(launch):
    hand = launch()
    hand.menu("View", "Light theme")
    hand.window.close()
    launch()
    assert colours() == LIGHT


def test_a_window_last_on_a_screen_that_has_gone_opens_on_one_that_exists(launch):
    window = launch().window
    window.move(9000, 4000)
    window.close()
    assert launch().window.frameGeometry().intersects(QGuiApplication.primaryScreen().geometry())


@pytest.mark.parametrize("stored", [b"", b"[1]", b"\xff\xfe", b'{"text_size": 9000, "hints": "no"}', b"[" * 100_000])
def test_damaged_settings_give_the_defaults(home, stored):
    (home / "settings.json").write_bytes(stored)
    assert Settings.load() == Settings()


def test_settings_of_version_1_are_read_whole(home, request):
    shutil.copy(request.path.parent / "settings-1.json", home / "settings.json")
    expected = Settings(1, True, False, {"three-ages/draw"}, True, False, True, 120, False, "HDMI-1", (), b"\x01\x02")
    assert Settings.load() == expected
