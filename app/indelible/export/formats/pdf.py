"""The atlas as a PDF."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMarginsF, QSizeF
from PySide6.QtGui import QColor, QImage, QPageLayout, QPageSize, QPainter

from indelible.book.book import book_of
from indelible.book.present import TITLE
from indelible.export.encoding.pdf_file import PdfInMemory
from indelible.export.encoding.pdf_finish import finished
from indelible.export.encoding.pdf_radicals import without_radicals
from indelible.export.layout.atlas import atlas_of, chapter_anchor, paper_size_of
from indelible.export.options import Options
from indelible.files import written_whole
from indelible.games.core.table import AFTERWORD, AnyTable
from indelible.worker import off_worker, report_progress

_RESOLUTION = 720


def write(table: AnyTable, path: Path, options: Options) -> None:
    book = book_of(table, options.book_view(table))
    atlas = atlas_of(book, options)
    atlas.lay_out()
    pages = atlas.pages

    pdf = PdfInMemory(book.title, _RESOLUTION)
    writer = pdf.writer
    short, long = paper_size_of(options)
    way = QPageLayout.Orientation.Landscape if pages.width > pages.height else QPageLayout.Orientation.Portrait
    writer.setPageLayout(QPageLayout(QPageSize(QSizeF(short, long), QPageSize.Unit.Millimeter), way, QMarginsF()))
    with QPainter(writer) as painter:
        painter.scale(writer.width() / pages.width, writer.width() / pages.width)
        for number in range(len(pages)):
            if number:
                writer.newPage()
            report_progress(number / len(pages))
            pages.paint(painter, number)
    painted = off_worker(pdf.__bytes__)
    content = off_worker(
        partial(finished, without_radicals(painted), pages.width, atlas.bookmarks(), list(pages.links()))
    )
    with written_whole(path) as draft:
        draft.write_bytes(content)


def preview(table: AnyTable, options: Options, width: int) -> QImage:
    """The cover, the map, the first page of the present and the first of the latest chapter."""
    book = book_of(table, options.book_view(table))
    atlas = atlas_of(book, options)
    atlas.lay_out()
    pages, gap = atlas.pages, width / 80
    scale = (width - gap) / 2 / pages.width
    image = QImage(width, round(2 * pages.height * scale + gap), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    atlas.pictures.pixels_to_a_point = scale
    last = max(number for number, chapter in enumerate(book.chapters) if chapter.name != AFTERWORD)
    present, latest = (pages.destinations[anchor].page for anchor in (TITLE, chapter_anchor(last)))
    for place, number in enumerate((0, present, present + 1, latest)):
        with QPainter(image) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(place % 2 * (pages.width * scale + gap), place // 2 * (pages.height * scale + gap))
            painter.scale(scale, scale)
            painter.fillRect(0, 0, round(pages.width), round(pages.height), QColor("white"))
            pages.paint(painter, number)
    return image
