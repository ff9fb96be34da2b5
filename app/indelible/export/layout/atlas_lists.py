"""Sets the atlas's contents, gazetteer, cast and index. Lengths are in points."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter

from indelible.book.book import Book, CastEntry, filed_as
from indelible.book.chapters import Passage
from indelible.book.gazetteer import GazetteerEntry, LifeEvent
from indelible.book.mentions import Target
from indelible.export.layout.atlas_pictures import AtlasPictures
from indelible.export.layout.atlas_text import (
    BODY,
    FAINT,
    GAP,
    INK,
    SMALL,
    ChronicleSetter,
    anchor_of,
    heading_blocks,
    kept_together,
    paint_rule,
    printed,
    stopped,
)
from indelible.export.layout.columns import Block, BlockPainter, beside, lines_of
from indelible.export.layout.paragraph import Paragraph
from indelible.world.stroke import Box
from indelible.world.words import listed

_PICTURE, _PAGE_NUMBER = 64.0, 24.0
_MOST_MENTIONS = 12


class ListSetter:
    """`pages` gives the number of each anchor's page. It is read when painting, by which time it is full."""

    def __init__(self, book: Book, pictures: AtlasPictures, measure: float, pages: Mapping[str, int]) -> None:
        self._book, self._measure, self._pages = book, measure, pages
        self._illustrated = pictures.keeps_all
        self._chronicle = ChronicleSetter(book, pictures, measure)

    def contents_line(self, title: str, about: str, anchor: str) -> list[Block]:
        line = self._leader(Paragraph.fitted(title, 14.5, self._measure - 34, 2), INK, anchor, size=12.5)
        line.before, line.keep = 7, True
        return [line, *lines_of(Paragraph(about, 10, self._measure, italic=True), FAINT)]

    def place(self, place: GazetteerEntry) -> list[Block]:
        """One picture stands beside the words, or several tell its life in a row."""
        shown = {e.passage.key: e for e in place.life if e.mark and e.mark.change != "renamed" and self._illustrated}
        pictured = list(shown.values())
        single = len(pictured) == 1
        measure = self._measure - (_PICTURE + GAP) * single
        formerly = f"Formerly {listed(list(place.former_names))}" if place.former_names else ""
        about = " · ".join(filter(None, (place.description, formerly)))
        blocks = self._entry_head(place.name, place.reference, about, measure, Target("place", place.id))
        if len(pictured) > 1:
            blocks += self._chronicle.gallery([(e.passage, place.id, e.when) for e in pictured], to_passages=True)
        for _, events in groupby(place.life, lambda event: event.passage.key):
            blocks += self._turn(place, list(events), measure)
        blocks += self._mentions(place.mentioned_in, measure, "Also spoken of")
        if single:
            passage = pictured[0].passage
            picture = self._chronicle.picture(passage, place.id, self._measure - _PICTURE, _PICTURE, link=passage.key)
            blocks = beside(blocks, picture)
        return kept_together(blocks)

    def figure(self, figure: CastEntry) -> list[Block]:
        blocks = self._entry_head(figure.name, figure.kind.title(), "", self._measure, Target("figure", figure.id))
        if figure.note:
            blocks += lines_of(
                Paragraph(self._book.mentions.unbracketed(figure.note), BODY - 0.6, self._measure), INK, 2
            )
        blocks += self._mentions(figure.mentioned_in, self._measure, "Spoken of")
        blocks[-1].keep = False
        return kept_together(blocks)

    def index(self) -> Iterator[Block]:
        for _, entries in groupby(self._book.names, lambda entry: filed_as(entry.name)[:1]):
            for count, entry in enumerate(entries):
                if entry.target.kind == "figure":
                    words, square = f"{entry.name} ({self._book.cast[entry.target.id].kind})", ""
                else:
                    words = f"{entry.name}, now {entry.now}" if entry.now else entry.name
                    square = f"{self._book.places[entry.target.id].reference}, "
                name = Paragraph(words, BODY - 0.5, self._measure - 48, italic=bool(entry.now))
                line = self._leader(name.lead_with(entry.name, INK), FAINT, anchor_of(entry.target), square)
                line.before = 0.4 if count else 6
                yield line

    def _entry_head(self, name: str, aside: str, about: str, measure: float, target: Target) -> list[Block]:
        right = Paragraph(aside, 10, measure, align="right")
        heading = Paragraph(name, 14, measure - right.width - GAP)
        blocks = heading_blocks(heading, INK, 16)
        blocks[0].anchors.append(anchor_of(target))
        blocks[0].parts.append(partial(right.paint, x=0, y=3.8, colour=printed("rust")))
        blocks[-1].parts.append(partial(paint_rule, line=QLineF(0, heading.leading, measure, heading.leading)))
        blocks[-1].height += 2
        return blocks + (heading_blocks(Paragraph(about, 10, measure, italic=True), FAINT) if about else [])

    def _turn(self, place: GazetteerEntry, events: list[LifeEvent], measure: float) -> list[Block]:
        """All that happened to a place in one turn."""
        when, passage = f"{events[0].when}.", events[0].passage
        what = " ".join(stopped(_told(place, event)) for event in events)
        words = Paragraph(f"{when} {what}", BODY - 0.6, measure - _PAGE_NUMBER).lead_with(when, printed(passage.ink))
        said = dict.fromkeys(line for event in events for line in event.words)
        blocks = [self._leader(words, INK, passage.key, "p. ", SMALL, dots=False)]
        blocks[0].before, blocks[0].keep = 3, bool(said)
        for line in said:
            blocks += self._chronicle.statement(line, measure - 10, FAINT, BODY - 1, indent=10)
        return blocks

    def _mentions(self, passages: list[Passage], measure: float, words: str) -> list[Block]:
        """A row of links to the turns."""
        if not passages:
            return []
        lead = Paragraph(f"{words} in", SMALL, italic=True)
        block = Block(lead.height, [partial(lead.paint, x=0, y=0, colour=FAINT)], before=3)
        x, y, shown = lead.width + 3, 0.0, passages[:_MOST_MENTIONS]
        for passage in shown:
            end = "," if passage is not shown[-1] else "." if shown == passages else ", and later."
            name = Paragraph(passage.heading.lower() + end, SMALL, italic=True)
            if x + name.width > measure:
                x, y = 0, y + name.height
            block.parts.append(partial(name.paint, x=x, y=y, colour=printed(passage.ink)))
            block.links.append((Box(x, y, x + name.width, y + name.height), passage.key))
            x, block.height = x + name.width + 3, y + name.height
        return [block]

    def _leader(
        self,
        name: Paragraph,
        colour: QColor,
        anchor: str,
        prefix: str = "",
        size: float = BODY - 0.5,
        dots: bool = True,
    ) -> Block:
        """Words on the left and a page's number on the right, all one link."""
        measure = self._measure if dots else name.measure + _PAGE_NUMBER

        def paint_number(painter: QPainter) -> None:
            right = Paragraph(f"{prefix}{self._pages[anchor]}", size, measure, align="right")
            right.paint(painter, 0, 0.95 * (name.size - size), INK if dots else FAINT)
            line = QLineF(name.width + 5, 0.93 * name.size, measure - right.width - 5, 0.93 * name.size)
            if dots and line.dx() > 0:
                paint_rule(painter, line, Qt.PenStyle.DotLine)

        parts: list[BlockPainter] = [partial(name.paint, x=0, y=0, colour=colour), paint_number]
        return Block(name.height, parts, links=[(Box(0, 0, measure, name.height), anchor)])


def _told(place: GazetteerEntry, event: LifeEvent) -> str:
    """Under its own name, a place's first Mark needs only its author."""
    if not event.mark or event.mark.id != place.id:
        return event.what
    called = f", as {event.mark.name}" if event.mark.name in place.former_names else ""
    who = event.who if event.mark.player is not None else event.who.lower()
    return f"{'Drawn' if event.mark.strokes else 'Named'} by {who}{called}"
