"""Sets the chronicle for the atlas's columns, with pictures of what was drawn. Lengths are in points."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from indelible.book.book import Book
from indelible.book.chapters import DRAWN, Passage, Statement
from indelible.book.mentions import Target
from indelible.export.layout.atlas_pictures import RULE, VIGNETTE, AtlasPictures
from indelible.export.layout.columns import Block, beside, lines_of
from indelible.export.layout.paragraph import Paragraph
from indelible.world.palette import Palette
from indelible.world.stroke import Box, Ink

BODY, SMALL, GAP = 11.0, 9.2, 11.0
INK, FAINT = QColor("#2b2118"), QColor("#62574a")
# A turn up to this high is kept in one column.
_UNBROKEN = 125.0
_GALLERY_PICTURE, _BETWEEN, _LONGEST_LINE = 64.0, 4.0, 520.0
# For one to four pictures beside a turn: the side of each, and how many stand abreast.
_SIDE_PICTURES = ((VIGNETTE, 1), (64.0, 1), (54.0, 2), (54.0, 2))


def printed(ink: Ink) -> QColor:
    return QColor(Palette("parchment").ink(ink))


def anchor_of(target: Target) -> str:
    return f"{target.kind}-{target.id}"


def paint_rule(painter: QPainter, line: QLineF, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    painter.setPen(QPen(RULE, 0.6, style))
    painter.drawLine(line)


def kept_together(blocks: list[Block]) -> list[Block]:
    """If they are short."""
    if sum(block.before + block.height for block in blocks) <= _UNBROKEN:
        for block in blocks[:-1]:
            block.keep = True
    return blocks


def heading_blocks(paragraph: Paragraph, colour: QColor, before: float = 0, x: float = 0) -> list[Block]:
    blocks = lines_of(paragraph, colour, before, x)
    for block in blocks:
        block.keep = True
    return blocks


class ChronicleSetter:
    def __init__(self, book: Book, pictures: AtlasPictures, measure: float) -> None:
        self._book, self._pictures, self._measure = book, pictures, measure

    def passage(self, passage: Passage) -> list[Block]:
        """What was drawn heads it, what was said follows, and the card comes last, in small type."""
        changed = [line.link for line in (*passage.headlined, *passage.lines) if line.kind == "change" and line.link]
        shown = list(
            dict.fromkeys((*changed, *(line.link for line in passage.headlined if line.link), *passage.places))
        )
        side = shown[: len(_SIDE_PICTURES) if passage.player else 0]
        size, across = _SIDE_PICTURES[max(len(side) - 1, 0)]
        width = across * (size + _BETWEEN) - _BETWEEN
        gallery = [number for number in shown[len(side) :] if self._book.places[number].named]
        measure, colour = min(self._measure - (width + GAP) * bool(side), _LONGEST_LINE), printed(passage.ink)
        names = {line.link: line.text for line in passage.lines if line.label == DRAWN and line.link in gallery}
        lines = [line for line in passage.lines if not (line.label == DRAWN and line.link in names)]
        blocks = self._head(passage, measure)
        for facts, run in groupby(
            (line for line in lines if line not in passage.headlined), lambda s: s.kind == "fact"
        ):
            if facts and passage.player:
                words = " ".join(stopped(line.sentence) for line in run)
                blocks += lines_of(Paragraph(words, BODY - 1, measure), colour.darker(125), 3)
            else:
                blocks += [block for line in run for block in self.statement(line, measure, colour)]
        if passage.text:
            alone = not any(line.kind == "said" for line in lines)
            card = Paragraph(passage.text, BODY - 1 if alone else SMALL, measure, italic=True)
            blocks += lines_of(card, FAINT, 3.5)
        pictures = Block(0)
        for count, number in enumerate(side):
            y, x = (steps * (size + _BETWEEN) for steps in divmod(count, across))
            one = self.picture(passage, number, self._measure - width + x, size, y)
            pictures = Block(y + size, pictures.parts + one.parts, links=pictures.links + one.links)
        blocks = beside(blocks, pictures)
        captions = [(passage, n, names.get(n) or self._name_after(passage, n)) for n in gallery]
        blocks = kept_together(blocks) + self.gallery(captions)
        blocks[-1].keep = False
        blocks[0].before, blocks[0].anchors = 17, [passage.key]
        return blocks

    def statement(
        self, line: Statement, measure: float, colour: QColor, size: float = BODY, indent: float = 0
    ) -> list[Block]:
        """A question has a line to itself, and a short label runs in."""
        if line.kind == "change":
            return lines_of(Paragraph(stopped(line.text), size, measure), INK, 3, indent)
        text = self._book.mentions.unbracketed(line.text) if line.kind == "said" else line.text
        if line.label.endswith("?") and text:
            question = heading_blocks(Paragraph(line.label, size - 0.8, measure, italic=True), colour, 3, indent)
            return question + lines_of(Paragraph(text, size, measure), INK, 0.5, indent)
        words = Paragraph(f"{line.lead} {text}".strip(), size, measure).lead_with(line.lead, colour)
        return lines_of(words, INK, 3, indent)

    def picture(self, passage: Passage, place: int, x: float, side: float, y: float = 0, link: str = "") -> Block:
        """A place as a passage left it. It links to the gazetteer, unless to something else."""
        box = Box(x, y, x + side, y + side)
        paint = partial(self._pictures.paint_vignette, passage=passage, place=place, box=box)
        return Block(side, [paint], links=[(box, link or anchor_of(Target("place", place)))])

    def gallery(self, pictures: Sequence[tuple[Passage, int, str]], to_passages: bool = False) -> list[Block]:
        """Rows of places, each as a passage left it, over a caption."""
        across = int((self._measure + GAP) / (_GALLERY_PICTURE + GAP))
        side, rows = (self._measure + GAP) / across - GAP, []
        for start in range(0, len(pictures), across):
            row = Block(0, before=7)
            for count, (passage, place, words) in enumerate(pictures[start : start + across]):
                x = count * (side + GAP)
                picture = self.picture(passage, place, x, side, link=passage.key * to_passages)
                caption = Paragraph.fitted(words, SMALL - 0.6, side + GAP / 2, 3, align="centre")
                row.parts += [*picture.parts, partial(caption.paint, x=x - GAP / 4, y=side + 2, colour=FAINT)]
                row.links += picture.links
                row.height = max(row.height, side + 2 + caption.height)
            rows.append(row)
        return rows

    def _head(self, passage: Passage, measure: float) -> list[Block]:
        colour = printed(passage.ink)
        if not passage.player:
            blocks = heading_blocks(Paragraph(passage.heading, 17, measure), colour)
            blocks[-1].parts.append(partial(paint_rule, line=QLineF(0, 22, self._measure, 22)))
            blocks[-1].height += 3
            return blocks
        when = Paragraph(f"{passage.heading} · {passage.player}", SMALL + 0.4, measure)
        card = Paragraph.fitted(passage.card, SMALL, max(measure - when.width - GAP, 30), italic=True, align="right")
        blocks = heading_blocks(when.lead_with(passage.heading, colour), FAINT)
        blocks[0].parts.append(partial(card.paint, x=measure - card.measure, y=0.4, colour=FAINT))
        blocks[-1].parts.append(partial(paint_rule, line=QLineF(0, when.leading + 0.5, measure, when.leading + 0.5)))
        blocks[-1].height += 2
        return blocks + (heading_blocks(Paragraph(passage.headline, 15, measure), INK, 1) if passage.headline else [])

    def _name_after(self, passage: Passage, place: int) -> str:
        name = self._book.scene.places.of(place).name_at(max(passage.marks))
        return name or self._book.places[place].name


def stopped(words: str) -> str:
    return words if words.endswith(("?", "!", ".", "…", "。")) else f"{words}."
