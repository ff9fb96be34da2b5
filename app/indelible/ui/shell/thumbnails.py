"""Small pictures of recent games. A large map takes seconds to read and draw, so the worker does that."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QDateTime, QLocale, QObject
from PySide6.QtGui import QImage, QPainter

from indelible.games.catalogue import game_of
from indelible.games.core.table import AnyTable
from indelible.games.viewpoint import scene_of
from indelible.refusal import Refusal
from indelible.render.image_bytes import image_bytes
from indelible.render.painter import MapPainter
from indelible.session.storage.reading import read_table, stamp_of
from indelible.ui.background import BackgroundTask
from indelible.ui.shell import thumbnail_cache
from indelible.world.stroke import Box

WIDTH, HEIGHT = 560, 315


class Thumbnail(NamedTuple):
    title: str
    about: str
    byline: str
    picture: QImage | None


class ThumbnailLoader(QObject):
    """Hands each game's thumbnail to its receiver: first those that were kept, then the rest as they are drawn."""

    def __init__(self, receivers: dict[Path, Callable[[Thumbnail], object]], parent: QObject) -> None:
        super().__init__(parent)
        self._receivers = receivers
        # So that one huge map does not keep the others waiting.
        self._waiting = sorted(receivers, key=_megabytes)
        self._recalling, self._drawing = BackgroundTask(self), BackgroundTask(self)
        self._recalling.finished.connect(self._hand_over)
        self._drawing.finished.connect(self._hand_over)

    @property
    def finished(self) -> bool:
        return not self._waiting

    def start(self) -> None:
        self._recalling.start(partial(_recalled, tuple(self._waiting)))

    def stop(self) -> None:
        self._recalling.cancel()
        self._drawing.cancel()

    def _hand_over(self, thumbnails: dict[Path, Thumbnail]) -> None:
        for path, thumbnail in thumbnails.items():
            self._waiting.remove(path)
            self._receivers[path](thumbnail)
        if self._waiting:
            self._drawing.start(partial(_afresh, self._waiting[0]))


def _recalled(paths: tuple[Path, ...]) -> dict[Path, Thumbnail]:
    stamps = {path: stamp_of(path) for path in paths}
    thumbnail_cache.keep_only(stamps)
    kept = ((path, _thumbnail(path, thumbnail_cache.recall(path, stamp))) for path, stamp in stamps.items())
    return {path: thumbnail for path, thumbnail in kept if thumbnail}


def _afresh(path: Path) -> dict[Path, Thumbnail]:
    stamp, unreadable = stamp_of(path), Thumbnail(path.stem, "Cannot be read. Open it to see why.", "", None)
    try:
        png = _drawn(read_table(path))
    except Refusal:
        return {path: unreadable}
    if stamp != stamp_of(path):
        # It has been played on in another window, and the move may have been a veil.
        return {path: Thumbnail(path.stem, "Being played in another window", "", None)}
    thumbnail_cache.keep(path, stamp, png)
    return {path: _thumbnail(path, png) or unreadable}


def _megabytes(path: Path) -> int:
    try:
        return path.stat().st_size >> 20
    except OSError:
        return 0


def _thumbnail(path: Path, png: bytes) -> Thumbnail | None:
    try:
        changed = int(path.stat().st_mtime)
    except OSError:
        return None
    if not png or (picture := QImage.fromData(png)).isNull():
        return None
    played = QLocale.system().toString(QDateTime.fromSecsSinceEpoch(changed), "d MMM yyyy")
    return Thumbnail(picture.text("title"), picture.text("about"), f"{played} · {picture.text('players')}", picture)


def _drawn(table: AnyTable) -> bytes:
    """A PNG that also holds the thumbnail's words."""
    scene, game = scene_of(table), game_of(table)
    sheet = scene.sheet
    scale = max(WIDTH / sheet.width, HEIGHT / sheet.height)
    (x, y), across, down = sheet.centre, WIDTH / scale / 2, HEIGHT / scale / 2
    picture = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
    with QPainter(picture) as painter:
        painter.scale(scale, scale)
        painter.translate(across - x, down - y)
        MapPainter(scene).paint(painter, Box(x - across, y - down, x + across, y + down))
    where = "finished" if table.play.over else f"{game.turn_word} {table.turn}" if table.turn else "setting up"
    picture.setText("title", table.title)
    picture.setText("about", f"{game.name} · {where}")
    picture.setText("players", ", ".join(player.name for player in table.present))
    return image_bytes(picture, "PNG")
