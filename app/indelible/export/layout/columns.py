"""Breaks a run of blocks into the columns of a book's pages. Lengths are in points."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QColor, QPainter

from indelible.export.layout.paragraph import Paragraph
from indelible.world.stroke import Box

GUTTER = 28.0

# Paints from a block's top left corner.
BlockPainter = Callable[[QPainter], None]


@dataclass
class Block:
    """What no column break may divide: a line, a heading, a row of pictures."""

    height: float
    parts: list[BlockPainter] = field(default_factory=list)
    # The space above it, unless it heads a column.
    before: float = 0
    # Whether the next block must share its column.
    keep: bool = False
    # The names by which links find it, and its own links.
    anchors: list[str] = field(default_factory=list)
    links: list[tuple[Box, str]] = field(default_factory=list)


class Placed(NamedTuple):
    block: Block
    x: float
    y: float


def lines_of(paragraph: Paragraph, colour: QColor, before: float = 0, x: float = 0) -> list[Block]:
    """No single line is left at the foot of a column or at the head of the next."""
    return [
        Block(
            paragraph.leading,
            [partial(paragraph.paint_line, number=number, x=x, y=0, colour=colour)],
            0 if number else before,
            keep=paragraph.count > 1 and number in (0, paragraph.count - 2),
        )
        for number in range(paragraph.count)
    ]


def beside(blocks: list[Block], picture: Block) -> list[Block]:
    """Hangs a picture from the first block, and keeps together the blocks that stand beside it."""
    first, covered = blocks[0], -blocks[0].before
    first.parts += picture.parts
    first.links += picture.links
    for block in blocks:
        covered += block.before + block.height
        if covered >= picture.height:
            return blocks
        block.keep = True
    return [*blocks, Block(picture.height - covered)]


class Columns:
    def __init__(self, body: Box, count: int) -> None:
        self._body, self._count = body, count
        self.measure = (body.width - GUTTER * (count - 1)) / count

    def pages(self, blocks: list[Block], head: float = 0) -> list[list[Placed]]:
        """`head` is kept clear at the top of the first page. The last page's columns are of about equal length."""
        *full, last = self._filled(blocks, head, self._body.bottom)
        rest, head = [placed.block for placed in last], 0 if full else head
        bottom = self._body.top + head + sum(block.height for block in rest) / self._count
        while bottom < self._body.bottom:
            even = self._filled(rest, head, bottom, whole=True)
            if len(even) == 1:
                return full + even
            bottom += 4
        return [*full, last]

    def _filled(self, blocks: list[Block], head: float, bottom: float, whole: bool = False) -> list[list[Placed]]:
        """Unless it must stay `whole`, a run of blocks that is taller than a column is broken anywhere."""
        pages: list[list[Placed]] = [[]]
        column, top = 0, self._body.top + head
        y = top
        for run in _runs(blocks):
            for piece in [run] if whole or _height(run) <= bottom - top else [[block] for block in run]:
                if y > top and y + _height(piece) > bottom:
                    column = (column + 1) % self._count
                    if not column:
                        pages.append([])
                        top = self._body.top
                    y = top
                for block in piece:
                    y += block.before if y > top else 0
                    pages[-1].append(Placed(block, self._body.left + column * (self.measure + GUTTER), y))
                    y += block.height
        return pages


def _runs(blocks: list[Block]) -> Iterator[list[Block]]:
    start = 0
    for end, block in enumerate(blocks, 1):
        if not block.keep or end == len(blocks):
            yield blocks[start:end]
            start = end


def _height(blocks: list[Block]) -> float:
    return sum(block.before + block.height for block in blocks)
