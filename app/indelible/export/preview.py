"""A small preview picture of an export."""

from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage, QPainter

from indelible.export.dispatch import WIKI, check_options
from indelible.export.layout.atlas import atlas_of
from indelible.export.layout.atlas_text import FAINT, INK, printed
from indelible.export.layout.book import Book, book_of
from indelible.export.layout.chapters import Statement
from indelible.export.layout.film import Film
from indelible.export.layout.map_layout import area_of, map_layout_of
from indelible.export.layout.paragraph import Paragraph
from indelible.export.layout.vignette import Vignettes
from indelible.export.options import MIN_WIDTH, Options
from indelible.games.core.table import AFTERWORD, AnyTable
from indelible.games.viewpoint import scene_of
from indelible.world.stroke import Ink

_CARD = "#fbf5e4"


def preview(table: AnyTable, kind: str, options: Options, width: int) -> QImage:
    """`kind` is one of FORMATS. The picture is no more than `width` pixels on a side."""
    check_options(options)
    area = area_of(scene_of(table), options)
    widest = max(round(width * min(area.width / area.height, 1)), MIN_WIDTH)
    if kind in (".png", ".svg"):
        return map_layout_of(table, options, widest).image()
    if kind == ".gif":
        return Film(table, options, widest).last()
    book = book_of(table, options)
    if kind == ".pdf":
        return _four_pages(book, options, width)
    if kind == WIKI and book.gazetteer:
        across = round(0.62 * width)
        place = max(book.gazetteer, key=lambda place: len(place.life))
        picture = Vignettes().picture(book.scene, place.marks, across, round(0.8 * across))
        life = [(event.what, event.passage.ink, [event.when, *_sentences(book, event.words)]) for event in place.life]
        return _beside_words(picture, place.name, place.description or place.provenance, life, width)
    whole = replace(options.for_whole_map(), frame=kind != ".html")
    map_layout = map_layout_of(table, whole, round(0.62 * widest))
    passages = [passage for chapter in book.chapters[1:2] or book.chapters for passage in chapter.passages]
    turns = [(passage.heading, passage.ink, _sentences(book, passage.lines) or [passage.text]) for passage in passages]
    return _beside_words(map_layout.image(), book.title, book.byline, turns, width)


def _sentences(book: Book, lines: tuple[Statement, ...]) -> list[str]:
    return [book.mentions.unbracketed(line.sentence) for line in lines]


def _four_pages(book: Book, options: Options, width: int) -> QImage:
    """The cover, the latest map, the page after it and the index."""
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


def _beside_words(
    picture: QImage, title: str, byline: str, parts: list[tuple[str, Ink, list[str]]], width: int
) -> QImage:
    """Each of `parts` is a heading, its ink and its lines."""
    edge, size = round(width / 40), width / 46
    height = min(max(picture.height() + 2 * edge, round(0.62 * width)), width)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(_CARD))
    x, y = picture.width() + 2 * edge, float(edge)
    measure = width - x - edge
    words = [(Paragraph.fitted(title, 1.9 * size, measure, 2), INK), (Paragraph(byline, size, measure), FAINT)]
    for heading, ink, lines in parts[:8]:
        words.append((Paragraph(heading, 1.3 * size, measure), printed(ink)))
        words += [(Paragraph(line, size, measure), INK) for line in lines[:8]]
    with QPainter(image) as painter:
        painter.drawImage(edge, (height - picture.height()) // 2, picture)
        for paragraph, colour in words:
            if y + paragraph.height > height - edge:
                break
            paragraph.paint(painter, x, y, colour)
            y += paragraph.height + 0.35 * size
    return image
