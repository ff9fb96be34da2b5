import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from indelible.games.core.ink import LayPicture
from indelible.games.viewpoint import scene_of
from indelible.render.picture_files import picture_of_image
from indelible.sample.play import sample_events
from indelible.session.storage.writing import write_session
from indelible.world.marks import FIRST_SHEET
from indelible.world.places import places_of
from indelible.world.stroke import bounds
from tests.export.worlds import export
from tests.games.tables import Played, year_opening


@pytest.fixture
def world(tmp_path):
    write_session(sample_events("three-ages"), tmp_path / "world.indelible")
    return tmp_path / "world.indelible"


def test_a_click_on_a_town_begins_a_year_there_in_a_new_file(launch, world, qtbot, tmp_path):
    hand, before = launch(world), world.read_bytes()
    towns = (p for p in places_of(hand.table.world.marks) if p.marks[0].strokes[0].stamp in ("town", "village"))
    town = next(towns)
    hand.menu("Game", "Go closer…")
    page = hand.window.centralWidget()
    hand.click(page.picker, at=page.picker.to_widget(*bounds(town.present[0].strokes).centre).toPoint())
    qtbot.waitUntil(lambda: not page.preview.picture.isNull(), timeout=60_000)
    hand.click(f"Play in {town.name}")
    qtbot.waitUntil(lambda: hand.window.centralWidget() is not page, timeout=60_000)
    hand.click("Next", "Next", "Unroll the map")
    table = hand.table
    assert (table.title, table.game, table.world.kind) == (town.name, "quiet-year", "village")
    assert town.name in {place.name for place in places_of(table.world.marks)}
    assert hand.page.controller.session.path != world
    assert world.read_bytes() == before
    left, top, right, bottom = scene_of(table).locator.part
    x, y = bounds(town.present[0].strokes).centre
    assert left < x / 3840 < right and top < y / 2160 < bottom
    assert b"<image" in export(table, tmp_path, "near.svg").read_bytes()


def test_a_rectangle_is_dragged_or_moved_by_key_and_back_reopens_the_game(launch, world):
    hand = launch(world, size=(960, 500))
    hand.menu("Game", "Go closer…")
    picker = hand.window.centralWidget().picker
    hand.drag(picker, *(picker.to_widget(*at).toPoint() for at in ((1000, 600), (1500, 800), (1960, 1140))))
    assert picker.area == pytest.approx((1000, 600, 1960, 1140), abs=15)
    hand.press("Right")
    assert picker.area.left == pytest.approx(1090, abs=15)
    hand.click("Back")
    assert hand.page.controller.session.path == world


def test_the_photo_is_in_the_preview_and_under_the_new_map(launch, qtbot, tmp_path):
    photo = QImage(384, 216, QImage.Format.Format_RGB32)
    photo.fill(QColor("blue"))
    with QPainter(photo) as painter:
        painter.fillRect(0, 0, 192, 216, QColor("red"))
    game = Played(year_opening())
    game.do(LayPicture(picture_of_image(photo, FIRST_SHEET)))
    write_session(game.events, tmp_path / "photo.indelible")
    hand = launch(tmp_path / "photo.indelible")
    hand.menu("Game", "Go closer…")
    page = hand.window.centralWidget()
    hand.drag(page.picker, *(page.picker.to_widget(*at).toPoint() for at in ((1680, 600), (2000, 800), (2640, 1140))))
    qtbot.waitUntil(lambda: not page.preview.picture.isNull(), timeout=60_000)
    preview = page.preview.picture
    hand.click("Play here")
    qtbot.waitUntil(lambda: hand.window.centralWidget() is not page, timeout=60_000)
    hand.click("Next", "Next", "Unroll the map")
    for shown in preview, QImage(str(export(hand.table, tmp_path, "near.png"))):
        colours = [shown.pixelColor(int(shown.width() * x), shown.height() // 2).name() for x in (0.2, 0.3, 0.9)]
        assert colours == ["#ff0000", "#0000ff", "#0000ff"]
