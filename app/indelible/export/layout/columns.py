"""Breaks entries into the columns of a book's pages. Lengths are in points."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtGui import QPainter

from indelible.world.stroke import Box

GUTTER = 28.0

# Paints from a block's top left corner.
BlockPainter = Callable[[QPainter], None]


@dataclass
class Block:
    """What no column break may divide: a line, a heading, a picture."""

    height: float
    parts: list[BlockPainter] = field(default_factory=list)
    # The space above it, unless it heads a column.
    before: float = 0
    # Whether the next block must share its column, even in an entry that has to be divided.
    keep: bool = False
    # The names by which links find it, and its own links.
    anchors: list[str] = field(default_factory=list)
    links: list[tuple[Box, str]] = field(default_factory=list)


class Placed(NamedTuple):
    block: Block
    x: float
    y: float


# Blocks that stay in one column, unless they are taller than a column.
Entry = list[Block]


def height_of(blocks: list[Block]) -> float:
    return sum(block.before + block.height for block in blocks)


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
        self._body, self.count = body, count
        self.measure = (body.width - GUTTER * (count - 1)) / count

    def pages(self, entries: Iterable[Entry], head: float = 0, must_begin: bool = False) -> list[list[Placed]]:
        """`head` is kept clear on the first page. It is left empty if no entry fits, unless one `must_begin` there."""
        pieces: list[list[Block]] = []
        for entry in entries:
            pieces += _pieces(entry, self._body.height - (head if must_begin and not pieces else 0))
        filled = self._filled(pieces, head, self._body.bottom)
        pages = [[[placed.block for placed in piece] for piece in page] for page in filled]
        # A last page with an empty column borrows from the page before.
        while len(pages) > 1 and len(pages[-1]) < self.count < len(pages[-2]):
            pages[-1].insert(0, pages[-2].pop())
        return [self._levelled(page, 0 if number else head) for number, page in enumerate(pages)]

    def _levelled(self, pieces: list[list[Block]], head: float) -> list[Placed]:
        """One page, with columns of as nearly equal length as its pieces allow."""
        short, enough = self._body.top + head, self._body.bottom
        while enough - short > 1:
            bottom = (short + enough) / 2
            short, enough = (short, bottom) if len(self._filled(pieces, head, bottom)) == 1 else (bottom, enough)
        return [placed for piece in self._filled(pieces, head, enough)[0] for placed in piece]

    def _filled(self, pieces: list[list[Block]], head: float, bottom: float) -> list[list[list[Placed]]]:
        """Each page's pieces."""
        pages: list[list[list[Placed]]] = [[]]
        column, top = 0, self._body.top + head
        y = top
        for piece in pieces:
            height = height_of(piece)
            too_tall = top + height - piece[0].before > bottom
            if too_tall or (y > top and y + height > bottom):
                column += 1
                if too_tall or column == self.count:
                    pages.append([])
                    column, top = 0, self._body.top
                y = top
            pages[-1].append([])
            for block in piece:
                y += block.before if y > top else 0
                pages[-1][-1].append(Placed(block, self._body.left + column * (self.measure + GUTTER), y))
                y += block.height
        return pages


def _pieces(entry: Entry, height: float) -> list[list[Block]]:
    """The largest parts of an entry that fit a column of this height."""

    def fits(blocks: list[Block]) -> bool:
        return height_of(blocks) - blocks[0].before <= height

    if fits(entry):
        return [entry]
    return [piece for run in _runs(entry) for piece in ([run] if fits(run) else [[block] for block in run])]


def _runs(blocks: list[Block]) -> Iterator[list[Block]]:
    start = 0
    for end, block in enumerate(blocks, 1):
        if not block.keep or end == len(blocks):
            yield blocks[start:end]
            start = end
