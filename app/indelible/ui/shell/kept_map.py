"""The map's pixels are kept when a game is put away, with and without names, so that it reopens at once."""

import struct

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPixmap

from indelible.games.viewpoint import scene_of
from indelible.session.storage.reading import stamp_of
from indelible.ui.canvas.painting.tile import Tile
from indelible.ui.canvas.view import on_grid
from indelible.ui.play.page import PlayPage
from indelible.ui.shell import picture_cache

# Not compressed, since that would hold the window on leaving. So only a few are kept.
SUFFIX, MOST_KEPT = ".pixels", 3
# The number of events, and the pixels to a map unit.
_HEADER = struct.Struct("<Qd")
_FORM = QImage.Format.Format_RGB32


def keep_map(page: PlayPage) -> None:
    """Call it while the session is still open, and the file holds all of it."""
    session, tiles = page.controller.session, page.canvas.still_layer.tiles
    tile, lettered = tiles.whole_sheet(), page.canvas.still_layer.lettered_sheet()
    # The past, a hidden layer or wet terrain is not what the game will open on.
    if tile and not session.read_only and tiles.painter.scene == scene_of(session.table):
        kept = [tile, lettered] if lettered and lettered.density == tile.density else [tile]
        images = [each.pixels.toImage().convertToFormat(_FORM) for each in kept]
        data = b"".join([_HEADER.pack(session.events_count, tile.density), *(image.constBits() for image in images)])
        picture_cache.keep(session.path, stamp_of(session.path), SUFFIX, data)
        picture_cache.trim(SUFFIX, MOST_KEPT)


def recall_map(page: PlayPage) -> None:
    """Also deletes every picture of the game, since a veil may be drawn from now on."""
    session, tiles = page.controller.session, page.canvas.still_layer.tiles
    data = picture_cache.recall(session.path, stamp_of(session.path), SUFFIX)
    picture_cache.forget(session.path)
    if len(data) < _HEADER.size or session.read_only or tiles.painter.scene != scene_of(session.table):
        return
    events, density = _HEADER.unpack_from(data)
    if events != session.events_count or not 0 < density < 100:
        return
    rect, pixels = on_grid(tiles.painter.scene.sheet, density), memoryview(data)[_HEADER.size :]
    size = 4 * rect.width() * rect.height()
    if len(pixels) in (size, 2 * size):
        tiles.adopt(_tile(rect, density, pixels[:size]))
    if len(pixels) == 2 * size:
        page.canvas.still_layer.adopt_lettered(_tile(rect, density, pixels[size:]))


def _tile(rect: QRect, density: float, pixels: memoryview) -> Tile:
    tile = Tile(rect, density)
    # Without the copy, a pixmap would go on using Python's bytes.
    tile.pixels = QPixmap.fromImage(QImage(pixels, rect.width(), rect.height(), _FORM).copy())
    return tile
