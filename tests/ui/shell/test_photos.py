"""Pictures and other files that are dropped or pasted."""

import shutil
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QLineEdit

from indelible.ui.shell import photos
from tests.session.games import forge
from tests.ui.shell.drops import drop, holding
from tests.ui.tables import ages, year

HEIC = Path(__file__).parents[2] / "render" / "on-its-side.heic"
# Where a picture of 3 by 2 lies on the sheet, and the same on its side.
WIDE, TALL = (300, 0, 3540, 2160), (1200, 0, 2640, 2160)


def image():
    made = QImage(300, 200, QImage.Format.Format_RGB32)
    made.fill(0x336699)
    return made


@pytest.fixture
def jpeg(tmp_path):
    assert image().save(str(tmp_path / "photo.jpg"))
    return tmp_path / "photo.jpg"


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


@pytest.mark.parametrize("name", ["IMG_0001.JPG", "no suffix"])
def test_a_dropped_photo_is_the_beginning_map_and_can_be_turned_and_removed(sit, laid, jpeg, tmp_path, name):
    hand = sit(ages("beginning"))
    drop(hand, Path(shutil.copy(jpeg, tmp_path / name)))
    assert laid(hand) == WIDE
    hand.click("Turn the photo")
    assert laid(hand) == TALL
    hand.click("Turn the photo", "Turn the photo", "Turn the photo")
    assert laid(hand) == WIDE
    hand.click("Remove the photo")
    assert hand.table.world.picture is None


def test_a_dropped_heic_is_laid_on_a_mac_and_elsewhere_gets_a_hint_to_use_a_jpeg(sit, laid):
    hand = sit(ages("beginning"))
    drop(hand, HEIC)
    expected = (WIDE, False) if sys.platform == "darwin" else (None, True)
    assert (laid(hand), "Save it as a JPEG" in hand.hint) == expected


def test_a_picture_dragged_from_another_window_is_laid(sit, laid):
    hand = sit(ages("beginning"))
    drop(hand, image())
    assert laid(hand) == WIDE


@pytest.mark.parametrize("copied", ["pixels", "file"])
@pytest.mark.parametrize("naming", [False, True])
def test_a_copied_picture_is_pasted_even_while_a_name_is_asked_for(sit, laid, clipboard, jpeg, copied, naming):
    hand = sit(ages("beginning"))
    if naming:
        hand.draw()
    clipboard.setMimeData(holding(jpeg if copied == "file" else image()))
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


def test_the_table_draws_on_while_a_scan_is_read(sit, laid, jpeg, monkeypatch):
    drawn, read = threading.Event(), photos.read_picture
    monkeypatch.setattr(photos, "read_picture", lambda *given: drawn.wait(30) and read(*given))
    hand = sit(ages("beginning"))
    drop(hand, jpeg)
    hand.draw()
    assert (len(hand.table.world.wet), hand.table.world.picture) == (1, None)
    drawn.set()
    assert laid(hand) == WIDE


def test_a_damaged_picture_gets_a_hint(sit, laid, tmp_path):
    (tmp_path / "torn.jpg").write_bytes(b"torn")
    hand = sit(ages("beginning"))
    drop(hand, tmp_path / "torn.jpg")
    assert (laid(hand), "torn.jpg is damaged" in hand.hint) == (None, True)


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
