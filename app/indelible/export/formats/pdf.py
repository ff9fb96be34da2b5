"""The atlas as a PDF."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMarginsF, QSizeF
from PySide6.QtGui import QColor, QImage, QPageLayout, QPageSize, QPainter

from indelible.book.book import book_of
from indelible.export.encoding.pdf_file import PdfInMemory
from indelible.export.encoding.pdf_finish import finished
from indelible.export.encoding.pdf_radicals import without_radicals
from indelible.export.layout.atlas import atlas_of, paper_size_of
from indelible.export.options import Options
from indelible.files import written_whole
from indelible.games.core.table import AFTERWORD, AnyTable
from indelible.worker import off_worker, report_progress

_RESOLUTION = 720


def write(table: AnyTable, path: Path, options: Options) -> None:
    book = book_of(table, options.book_view(table))
    atlas = atlas_of(book, options)
    atlas.lay_out()

    pdf = PdfInMemory(book.title, _RESOLUTION)
    writer = pdf.writer
    short, long = paper_size_of(options)
    way = QPageLayout.Orientation.Landscape if atlas.width > atlas.height else QPageLayout.Orientation.Portrait
    writer.setPageLayout(QPageLayout(QPageSize(QSizeF(short, long), QPageSize.Unit.Millimeter), way, QMarginsF()))
    with QPainter(writer) as painter:
        painter.scale(writer.width() / atlas.width, writer.width() / atlas.width)
        for number in range(len(atlas.pages)):
            if number:
                writer.newPage()
            report_progress(number / len(atlas.pages))
            atlas.paint(painter, number)
    painted = off_worker(pdf.__bytes__)
    content = off_worker(
        partial(finished, without_radicals(painted), atlas.width, atlas.bookmarks(), list(atlas.links()))
    )
    with written_whole(path) as draft:
        draft.write_bytes(content)


def preview(table: AnyTable, options: Options, width: int) -> QImage:
    """The cover, the latest map, the page after it and the index."""
    book = book_of(table, options.book_view(table))
    atlas = atlas_of(book, options)
    atlas.lay_out()
    gap = width / 80
    scale = (width - gap) / 2 / atlas.width
    image = QImage(width, round(2 * atlas.height * scale + gap), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    atlas.pictures.pixels_to_a_point = scale
    latest = [n for n, chapter in zip(atlas.chapter_pages, book.chapters, strict=True) if chapter.name != AFTERWORD][-1]
    for place, number in enumerate((0, latest, latest + 1, len(atlas.pages) - 1)):
        with QPainter(image) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(place % 2 * (atlas.width * scale + gap), place // 2 * (atlas.height * scale + gap))
            painter.scale(scale, scale)
            painter.fillRect(0, 0, round(atlas.width), round(atlas.height), QColor("white"))
            atlas.paint(painter, number)
    return image
