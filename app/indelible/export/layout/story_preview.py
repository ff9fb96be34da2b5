"""Previews of the formats that tell the story: a picture beside some of its words."""

from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage, QPainter

from indelible.book.book import Book
from indelible.book.history import account_of
from indelible.book.present import Present
from indelible.book.topics import Fact
from indelible.export.layout.atlas_text import FAINT, INK, printed
from indelible.export.layout.map_layout import map_layout_of, width_within
from indelible.export.layout.paragraph import Paragraph
from indelible.export.layout.vignette import Vignettes
from indelible.export.options import Options
from indelible.games.core.table import AnyTable
from indelible.world.stroke import Ink

_CARD = "#fbf5e4"
# More turns than this would not fit, and nor would more facts.
_MOST_PARTS = 12


def chronicle_preview(table: AnyTable, book: Book, options: Options, width: int, *, frame: bool) -> QImage:
    """The whole map beside the first turns."""
    whole = replace(options.for_whole_map(), frame=frame)
    map_layout = map_layout_of(table, whole, round(0.62 * width_within(table, options, width)))
    passages = [passage for chapter in book.chapters[1:2] or book.chapters for passage in chapter.passages]
    turns = [(each.heading, each.ink, account_of(book, each).facts) for each in passages[:_MOST_PARTS]]
    return _beside_words(map_layout.image(), book.title, book.byline, turns, width)


def place_preview(book: Book, width: int) -> QImage:
    """The place that has had the longest life, beside its entry."""
    across = round(0.62 * width)
    place = max(book.gazetteer, key=lambda place: len(place.life))
    picture = Vignettes().picture(book.scene, place.marks, across, round(0.8 * across))
    topic = Present(book).place(place.id)
    return _beside_words(picture, topic.title, topic.about, [("", "earth", topic.facts)], width)


def _beside_words(
    picture: QImage, title: str, byline: str, parts: list[tuple[str, Ink, list[Fact]]], width: int
) -> QImage:
    """Each of `parts` is a heading, its ink and its facts."""
    edge, size = round(width / 40), width / 46
    height = min(max(picture.height() + 2 * edge, round(0.62 * width)), width)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(_CARD))
    x, y = picture.width() + 2 * edge, float(edge)
    measure = width - x - edge
    words = [(Paragraph.fitted(title, 1.9 * size, measure, 2), INK), (Paragraph(byline, size, measure), FAINT)]
    for heading, ink, facts in parts:
        words += [(Paragraph(heading, 1.3 * size, measure), printed(ink))] * bool(heading)
        for fact in facts[:_MOST_PARTS]:
            is_card = fact.kind == "card"
            words.append((Paragraph(fact.sentence, size, measure, italic=is_card), FAINT if is_card else INK))
    with QPainter(image) as painter:
        painter.drawImage(edge, (height - picture.height()) // 2, picture)
        for paragraph, colour in words:
            if y + paragraph.height > height - edge:
                break
            paragraph.paint(painter, x, y, colour)
            y += paragraph.height + 0.35 * size
    return image
