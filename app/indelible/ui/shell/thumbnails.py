"""Small pictures of recent games. A large map takes seconds to read and draw, so another process does that."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QDateTime, QLocale, QObject, QTimer
from PySide6.QtGui import QImage, QPainter

from indelible.games.catalogue import game_of
from indelible.games.viewpoint import scene_of
from indelible.refusal import Refusal
from indelible.render.fonts import start_headless
from indelible.render.image_bytes import image_bytes
from indelible.render.painter import MapPainter
from indelible.session.storage.reading import read_table, stamp_of
from indelible.ui.shell import picture_cache
from indelible.ui.shell.picture_cache import FileStamp
from indelible.world.stroke import Box

if TYPE_CHECKING:
    from indelible.render.separate_process import SeparateCalls

WIDTH, HEIGHT = 560, 315
SUFFIX = ".png"
TICK_MILLISECONDS = 10


class Thumbnail(NamedTuple):
    title: str
    about: str
    byline: str
    picture: QImage | None


class ThumbnailLoader(QObject):
    """Hands each game's thumbnail to its receiver: those that were kept, one a tick, and the rest as they are drawn."""

    def __init__(self, receivers: dict[Path, Callable[[Thumbnail], object]], parent: QObject) -> None:
        super().__init__(parent)
        self._receivers = receivers
        self._unchecked = list(receivers)
        self._undrawn: list[Path] = []
        self._drawing: SeparateCalls[tuple[FileStamp, bytes]] | None = None
        self._timer = QTimer(self, interval=TICK_MILLISECONDS)
        self._timer.timeout.connect(self._tick)

    @property
    def finished(self) -> bool:
        return not self._unchecked and not self._undrawn

    def start(self) -> None:
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self._end_drawing()

    def _tick(self) -> None:
        if self._unchecked:
            path = self._unchecked.pop(0)
            if kept := _thumbnail(path, picture_cache.recall(path, stamp_of(path), SUFFIX)):
                self._receivers[path](kept)
            else:
                self._undrawn.append(path)
        elif not self._undrawn:
            self.stop()
        elif not self._drawing:
            self._begin_drawing()
        elif self._drawing.ready():
            self._take(self._undrawn.pop(0), self._drawing)

    def _begin_drawing(self) -> None:
        from indelible.render.separate_process import SeparateCalls

        # So that one huge map does not keep the others waiting.
        self._undrawn.sort(key=_megabytes)
        try:
            self._drawing = SeparateCalls([partial(_drawn, path) for path in self._undrawn])
        except OSError:
            # The games still open, and show their files' names.
            self._undrawn.clear()

    def _end_drawing(self) -> None:
        if self._drawing:
            self._drawing.close()
            self._drawing = None

    def _take(self, path: Path, drawing: "SeparateCalls[tuple[FileStamp, bytes]]") -> None:
        from indelible.render.separate_process import Crashed

        try:
            stamp, png = drawing.result()
        except Crashed:
            self._end_drawing()
            return
        except (OSError, Refusal):
            self._receivers[path](Thumbnail(path.stem, "Cannot be read. Open it to see why.", "", None))
            return
        if stamp != stamp_of(path):
            # It has been played on in another window, and the move may have been a veil.
            self._receivers[path](Thumbnail(path.stem, "Being played in another window", "", None))
        elif drawn := _thumbnail(path, png):
            picture_cache.keep(path, stamp, SUFFIX, png)
            self._receivers[path](drawn)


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


def _drawn(path: Path) -> tuple[FileStamp, bytes]:
    """The file's stamp from before it was read, and a PNG that also holds the thumbnail's words."""
    stamp, table = stamp_of(path), read_table(path)
    # Qt finds its decoders for a beginning photo through the application.
    start_headless()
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
    return stamp, image_bytes(picture, "PNG")
