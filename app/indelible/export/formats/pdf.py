"""The atlas as a PDF."""

from pathlib import Path

from PySide6.QtCore import QMarginsF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter

from indelible.collector import collector_paused
from indelible.export.background import in_thread
from indelible.export.encoding.pdf_file import PdfInMemory
from indelible.export.encoding.pdf_radicals import without_radicals
from indelible.export.layout.atlas import Atlas
from indelible.export.layout.book import Book, book_of
from indelible.export.options import PAPER_SIZES, Options
from indelible.export.progress import Work, between, share
from indelible.files import written_whole
from indelible.games.core.table import AnyTable

# The short side of A4, in points. Other papers get much the same pages, enlarged.
_SHORT_SIDE = 595.0
_RESOLUTION = 720


def write(table: AnyTable, path: Path, options: Options) -> Work[None]:
    book = yield from between(0, 0.05, book_of(table, options))
    atlas = atlas_of(book, options)
    yield from between(0.05, 0.1, atlas.lay_out())

    pdf = PdfInMemory(book.title, _RESOLUTION)
    writer = pdf.writer
    short, long = _paper(options)
    way = QPageLayout.Orientation.Landscape if atlas.width > atlas.height else QPageLayout.Orientation.Portrait
    writer.setPageLayout(QPageLayout(QPageSize(QSizeF(short, long), QPageSize.Unit.Millimeter), way, QMarginsF()))
    with QPainter(writer) as painter:
        painter.scale(writer.width() / atlas.width, writer.width() / atlas.width)
        for number in range(len(atlas.pages)):
            if number:
                writer.newPage()
            yield from between(0.1, 0.95, share(number, len(atlas.pages), atlas.paint(painter, number)))
    painted = yield from between(0.95, 0.95, in_thread(pdf.__bytes__))
    parts = without_radicals(painted), atlas.width, atlas.bookmarks(), list(atlas.links())
    # They refer back to the atlas, and would otherwise wait for a long garbage collection.
    atlas.pages.clear()

    # pypdf's thousands of objects then go in one short collection, as young ones.
    @collector_paused()
    def finish() -> bytes:
        # Imported on the other thread, because pypdf would hold the window for a tenth of a second.
        from indelible.export.encoding.pdf_finish import finished

        return finished(*parts)

    content = yield from between(0.95, 1, in_thread(finish))
    with written_whole(path) as draft:
        draft.write_bytes(content)


def atlas_of(book: Book, options: Options) -> Atlas:
    """Its pages are turned to suit the map."""
    short, long = _paper(options)
    sides = _SHORT_SIDE * long / short, _SHORT_SIDE
    width, height = sides if book.scene.sheet.width >= book.scene.sheet.height else sides[::-1]
    return Atlas(book, width, height, options.names)


def _paper(options: Options) -> tuple[float, float]:
    return PAPER_SIZES[options.paper_size or "A4"]
