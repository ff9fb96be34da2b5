"""Sets the atlas's contents, timeline and index. Lengths are in points."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter

from indelible.book.book import Book, filed_as
from indelible.book.topics import Topic
from indelible.export.layout.atlas_text import (
    BODY,
    FAINT,
    INK,
    Run,
    anchor_of,
    kept,
    lines_of,
    paint_rule,
    printed,
    ruled,
    runs_of,
)
from indelible.export.layout.columns import Block, BlockPainter, Entry
from indelible.export.layout.paragraph import Paragraph
from indelible.world.stroke import Box

# The width of a timeline's dates, in ems.
_DATE = 4.2


class ListSetter:
    """`pages` gives the number of each anchor's page. It is read when painting, by which time it is full."""

    def __init__(self, measure: float, pages: Mapping[str, int]) -> None:
        self._measure, self._pages = measure, pages

    def contents_line(self, title: str, anchor: str, is_part: bool) -> Entry:
        """A part of the book, or a section within one."""
        size = 18 if is_part else 13
        name = Paragraph.fitted(title, size, self._measure - 34, 2)
        line = self._leader(name, printed("rust") if is_part else INK, anchor, size=12.5)
        line.before = 14 if is_part else 3
        return [line]

    def index(self, book: Book) -> Iterator[Entry]:
        for _, entries in groupby(book.names, lambda entry: filed_as(entry.name)[:1]):
            for count, entry in enumerate(entries):
                if entry.target.kind == "figure":
                    words, square = f"{entry.name} ({book.cast[entry.target.id].kind})", ""
                else:
                    words = f"{entry.name}, now {entry.now}" if entry.now else entry.name
                    square = f"{book.places[entry.target.id].reference}, "
                name = Paragraph(words, BODY - 0.5, self._measure - 48, italic=bool(entry.now))
                line = self._leader(name.lead_with(entry.name, INK), FAINT, anchor_of(entry.target), square)
                line.before = 0.4 if count else 6
                yield [line]

    def timeline(self, chapters: list[Topic], size: float) -> Iterator[Entry]:
        """Each chapter's dates, beside what happened. An only chapter runs on across the columns."""
        for chapter in chapters:
            blocks = ruled(lines_of([Run(chapter.title)], 1.25 * size, self._measure, INK, 1.4 * size), self._measure)
            for fact in chapter.facts:
                indent = _DATE * size
                lines = lines_of(runs_of(fact.spans, None), size, self._measure - indent, INK, 0.3 * size)
                lines = [_indented(line, indent) for line in lines]
                colour = printed(fact.passage.ink) if fact.passage else FAINT
                date = Paragraph.fitted(fact.label, size, indent)
                lines[0].parts.insert(0, partial(date.paint, x=0, y=0, colour=colour))
                lines[0].links += [(Box(0, 0, date.width, date.height), fact.passage.key)] if fact.passage else []
                blocks += kept(lines[:-1]) + lines[-1:]
                if len(chapters) == 1 or fact is chapter.facts[-1]:
                    yield blocks
                    blocks = []

    def _leader(
        self, name: Paragraph, colour: QColor, anchor: str, prefix: str = "", size: float = BODY - 0.5
    ) -> Block:
        """Words on the left and a page's number on the right, all one link."""
        measure = self._measure

        def paint_number(painter: QPainter) -> None:
            right = Paragraph(f"{prefix}{self._pages[anchor]}", size, measure, align="right")
            right.paint(painter, 0, 0.95 * (name.size - size), INK)
            line = QLineF(name.width + 5, 0.93 * name.size, measure - right.width - 5, 0.93 * name.size)
            if line.dx() > 0:
                paint_rule(painter, line, Qt.PenStyle.DotLine)

        parts: list[BlockPainter] = [partial(name.paint, x=0, y=0, colour=colour), paint_number]
        return Block(name.height, parts, links=[(Box(0, 0, measure, name.height), anchor)])


def _indented(block: Block, by: float) -> Block:
    def paint(painter: QPainter) -> None:
        painter.translate(by, 0)
        for part in block.parts:
            part(painter)
        painter.translate(-by, 0)

    links = [(box._replace(left=box.left + by, right=box.right + by), anchor) for box, anchor in block.links]
    return Block(block.height, [paint], block.before, links=links)
