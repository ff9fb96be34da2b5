"""The atlas as a PDF."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from indelible.export.atlas import Atlas
from indelible.export.book import book_of
from indelible.export.options import PAPER_SIZES, Options
from indelible.export.progress import Work, between, share
from indelible.files import written_whole
from indelible.games.table import AnyTable

_POINTS_IN_A_MILLIMETRE = 72 / 25.4
_RESOLUTION = 720


def write(table: AnyTable, path: Path, options: Options) -> Work[None]:
    book = yield from between(0, 0.05, book_of(table))
    short, long = PAPER_SIZES[options.paper_size or "A4"]
    wide = book.scene.sheet.width >= book.scene.sheet.height
    width, height = (side * _POINTS_IN_A_MILLIMETRE for side in ((long, short) if wide else (short, long)))
    # Larger paper gets the same pages, enlarged.
    enlarged = max(round(short / PAPER_SIZES["A4"][0], 1), 1)
    atlas = Atlas(book, width / enlarged, height / enlarged, options.names)
    yield from between(0.05, 0.1, atlas.lay_out())

    # Qt does not say when a write fails, so it writes to memory.
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(book.title)
    writer.setCreator("Indelible")
    writer.setResolution(_RESOLUTION)
    way = QPageLayout.Orientation.Landscape if wide else QPageLayout.Orientation.Portrait
    writer.setPageLayout(QPageLayout(QPageSize(QSizeF(short, long), QPageSize.Unit.Millimeter), way, QMarginsF()))
    with QPainter(writer) as painter:
        painter.scale(enlarged * _RESOLUTION / 72, enlarged * _RESOLUTION / 72)
        for number in range(len(atlas.pages)):
            if number:
                writer.newPage()
            yield from between(0.1, 1, share(number, len(atlas.pages), atlas.paint(painter, number)))
    with written_whole(path) as draft:
        draft.write_bytes(buffer.data().data())
