"""Pictures and other files that are dropped or pasted."""

import shutil
import threading
from pathlib import Path

import pytest
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QLineEdit

from indelible.render import picture_files
from tests.session.games import forge
from tests.ui.shell.drops import drop, holding
from tests.ui.tables import ages, year

needs_heic = pytest.mark.skipif(not picture_files.READS_HEIC, reason="pi-heif has no wheels for this Python")
HEIC = Path(__file__).parents[2] / "render" / "on-its-side.heic"
# Where a picture of 3 by 2 lies on the sheet, and the same on its side.
WIDE, TALL = (300, 0, 3540, 2160), (1200, 0, 2640, 2160)


def image():
    made = QImage(300, 200, QImage.Format.Format_RGB32)
    made.fill(0x336699)
    return made


@pytest.fixture
def clipboard(qapp):
    yield QGuiApplication.clipboard()
    QGuiApplication.clipboard().clear()


@pytest.fixture
def laid(qtbot):
    def laid(hand):
        qtbot.waitUntil(lambda: not hand.window.handlers.photos.busy, timeout=30_000)
        picture = hand.table.world.picture
        return picture and picture.box

    return laid


@pytest.mark.parametrize("name", ["IMG_0001.HEIC", "no suffix"])
@needs_heic
def test_a_dropped_photo_is_the_beginning_map_and_can_be_turned_and_removed(sit, laid, tmp_path, name):
    hand = sit(ages("beginning"))
    drop(hand, Path(shutil.copy(HEIC, tmp_path / name)))
    assert laid(hand) == WIDE
    hand.click("Turn the photo")
    assert laid(hand) == TALL
    hand.click("Turn the photo", "Turn the photo", "Turn the photo")
    assert laid(hand) == WIDE
    hand.click("Remove the photo")
    assert hand.table.world.picture is None


def test_a_picture_dragged_from_another_window_is_laid(sit, laid):
    hand = sit(ages("beginning"))
    drop(hand, image())
    assert laid(hand) == WIDE


@pytest.mark.parametrize("copied", [image, pytest.param(lambda: HEIC, marks=needs_heic)], ids=["pixels", "file"])
@pytest.mark.parametrize("naming", [False, True])
def test_a_copied_picture_is_pasted_even_while_a_name_is_asked_for(sit, laid, clipboard, copied, naming):
    hand = sit(ages("beginning"))
    if naming:
        hand.draw()
    clipboard.setMimeData(holding(copied()))
    hand.press("Ctrl+V")
    assert laid(hand) == WIDE


def test_words_that_come_with_a_picture_of_themselves_are_pasted_as_words(sit, laid, clipboard):
    hand = sit(ages("beginning"))
    hand.draw()
    cells = holding(image())
    cells.setText("Saltmarsh")
    clipboard.setMimeData(cells)
    hand.press("Ctrl+V")
    assert (QApplication.focusWidget().text(), laid(hand)) == ("Saltmarsh", None)


def test_a_picture_pasted_before_the_game_begins_waits_for_it(launch, laid, clipboard):
    hand = launch()
    hand.click("Three Ages")
    assert isinstance(QApplication.focusWidget(), QLineEdit)
    clipboard.setImage(image())
    hand.press("Ctrl+V")
    hand.window.begin(ages("beginning").events)
    assert laid(hand) == WIDE


@needs_heic
def test_the_table_draws_on_while_a_scan_is_read(sit, laid, monkeypatch):
    drawn, read = threading.Event(), picture_files.read_picture
    monkeypatch.setattr(picture_files, "read_picture", lambda *given: drawn.wait(30) and read(*given))
    hand = sit(ages("beginning"))
    drop(hand, HEIC)
    hand.draw()
    assert (len(hand.table.world.wet), hand.table.world.picture) == (1, None)
    drawn.set()
    assert laid(hand) == WIDE


def test_a_damaged_picture_gets_a_hint(sit, laid, tmp_path):
    (tmp_path / "torn.heic").write_bytes(b"torn")
    hand = sit(ages("beginning"))
    drop(hand, tmp_path / "torn.heic")
    assert (laid(hand), "torn.heic is damaged" in hand.hint) == (None, True)


@pytest.mark.parametrize("name", ["deck.csv", "film.mov", "photo.heic", "other.indelible", "folder"])
def test_no_dropped_file_closes_a_game_unasked(sit, tmp_path, name):
    forge(tmp_path / "other.indelible", ages().events)
    shutil.copy(HEIC, tmp_path / "photo.heic")
    (tmp_path / "deck.csv").write_text("card,choice 1\n7H,The well runs sweet.\n")
    (tmp_path / "film.mov").write_bytes(bytes(200))
    (tmp_path / "folder").mkdir()
    hand = sit(year("tell"))
    page = hand.page
    drop(hand, tmp_path / name)
    assert hand.page is page
    assert "beginning map" in hand.hint if name == "photo.heic" else name in hand.words(hand.window.banner)
