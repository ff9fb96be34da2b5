"""Small pictures of recent games. One is used only while its file and spare are unchanged, so none outlives a veil."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtGui import QImage, QPainter

from indelible.files import data_folder
from indelible.games.catalogue import game_of
from indelible.games.core.table import AnyTable
from indelible.games.viewpoint import scene_of
from indelible.refusal import Refusal
from indelible.render.painter import MapPainter
from indelible.session.storage.reading import read_table, stamp_of
from indelible.world.stroke import Box

WIDTH, HEIGHT = 560, 315


class Thumbnail(NamedTuple):
    title: str
    about: str
    company: str
    picture: QImage | None


def _stem(path: Path) -> str:
    return hashlib.sha256(bytes(path.absolute())).hexdigest()[:20]


def forget_thumbnail(path: Path) -> None:
    with suppress(OSError):
        for old in data_folder("thumbnails").glob(f"{_stem(path)}-*.png"):
            old.unlink()


def thumbnail(path: Path) -> Thumbnail:
    try:
        stat = path.stat()
        kept = data_folder("thumbnails") / f"{_stem(path)}-{hash(stamp_of(path)):x}.png"
        picture = QImage(str(kept)) if kept.exists() else QImage()
        if picture.isNull():
            picture = _drawn(read_table(path))
            forget_thumbnail(path)
            with suppress(OSError):
                kept.parent.mkdir(parents=True, exist_ok=True)
                picture.save(str(kept))
    except (OSError, Refusal):
        return Thumbnail(path.stem, "Cannot be read. Open it to see why.", "", None)
    played = QLocale.system().toString(QDateTime.fromSecsSinceEpoch(int(stat.st_mtime)), "d MMM yyyy")
    return Thumbnail(picture.text("title"), picture.text("about"), f"{played} · {picture.text('players')}", picture)


def _drawn(table: AnyTable) -> QImage:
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
    return picture
