import pytest
from indelible.ui.canvas.painting.name_layer import NameLayer
from indelible.ui.shell.kept_map import MOST_KEPT

from indelible.games.core.commands import NameMark
from indelible.games.core.ink import VeilMark
from indelible.render.painter import MapPainter
from indelible.session.session import Session
from tests.games.tables import year_opening
from tests.session.games import ink
from tests.ui.hand import settle


def new_game():
    session = Session.create(year_opening())
    session.do(ink(1_500_900, points=400))
    session.do(NameMark("Secret"))
    session.close()
    return session.path


def picture(hand):
    hand.page.canvas.settle()
    return hand.page.canvas.still_layer.tiles.whole_sheet().pixels.toImage()


def middle(image):
    """Clear of the frame, and of whatever floats over the map's edges."""
    return image.copy(image.width() // 4, image.height() // 4, image.width() // 2, image.height() // 2)


@pytest.fixture
def put_away(launch):
    def put_away(path, **view):
        hand = launch(path)
        hand.page.controller.look(**view)
        shown = picture(hand)
        hand.window.close()
        return shown

    return put_away


def test_a_game_reopens_on_the_same_pixels_without_being_painted(launch, put_away, monkeypatch, home):
    before = put_away(path := new_game())
    hand = launch()
    monkeypatch.delattr(MapPainter, "steps")
    hand.window.open_session(path)
    settle()
    assert picture(hand) == before
    assert not list(home.glob("thumbnails/*"))


def reopened_before_its_names(launch, monkeypatch):
    """The window, what its map showed when it was put away, and what it shows while no name can be laid out."""
    hand = launch(path := new_game())
    hand.page.canvas.settle()
    before = hand.page.canvas.grab().toImage()
    hand.window.close()
    monkeypatch.setattr(NameLayer, "work", lambda _: [])
    return launch(path), before


def test_a_game_reopens_with_its_names_before_they_are_laid_out(launch, monkeypatch):
    hand, before = reopened_before_its_names(launch, monkeypatch)
    layer = hand.page.canvas.still_layer
    assert layer.names.lettering is None
    assert middle(hand.page.canvas.grab().toImage()) == middle(before)


def test_a_veil_covers_a_name_that_was_kept(launch, monkeypatch):
    hand, _ = reopened_before_its_names(launch, monkeypatch)
    hand.page.controller.send(VeilMark(1))
    shown = middle(hand.page.canvas.grab().toImage())
    colours = {shown.pixelColor(x, y).lightness() for x in range(shown.width()) for y in range(shown.height())}
    assert min(colours) > 150


def test_a_kept_map_does_not_outlive_a_veil_drawn_elsewhere(put_away):
    before = put_away(path := new_game())
    session = Session.open(path)
    session.do(VeilMark(1))
    session.close()
    assert put_away(path) != before


def test_a_veil_covers_a_map_that_was_kept(launch, put_away):
    before = put_away(path := new_game())
    hand = launch(path)
    hand.page.controller.send(VeilMark(1))
    (tile,) = hand.page.canvas.still_layer.tiles._tiles
    assert tile.pixels.toImage() != before


def test_a_map_with_a_hidden_layer_is_not_kept(put_away, home):
    put_away(new_game(), hidden=frozenset({0}))
    assert not list(home.glob("thumbnails/*"))


@pytest.mark.parametrize("length", [0, 7, 16, 5_000])
def test_a_kept_map_that_was_cut_short_is_painted_afresh(put_away, home, length):
    before = put_away(path := new_game())
    (kept,) = home.glob("thumbnails/*")
    kept.write_bytes(kept.read_bytes()[:length])
    assert put_away(path) == before


def test_only_a_few_maps_are_kept(put_away, home):
    for _ in range(MOST_KEPT + 1):
        put_away(new_game())
    assert len(list(home.glob("thumbnails/*"))) == MOST_KEPT
