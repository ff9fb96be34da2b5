"""Pours text and small pictures into the columns of a book's pages. Lengths are in points."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtGui import QColor, QPainter

from indelible.export.layout.paragraph import Paragraph
from indelible.export.progress import Work
from indelible.world.stroke import Box

GUTTER = 26.0


@dataclass
class BookPage:
    """What to paint, once every page has its number. Slow things take steps."""

    running_title: str
    parts: list[Callable[[QPainter], Work[None] | None]] = field(default_factory=list)


class Columns:
    def __init__(self, pages: list[BookPage], title: str, body: Box, count: int) -> None:
        """Adds to `pages` as it fills them."""
        self._pages, self._title, self._body, self._count = pages, title, body, count
        self.measure = (body.width - GUTTER * (count - 1)) / count
        # How many columns have been begun.
        self.begun = 0
        self.x = self.y = 0.0
        self._next_column()

    @property
    def page(self) -> int:
        """The number of the page being filled."""
        return len(self._pages)

    def need(self, height: float) -> None:
        """Moves on, unless this much fits here."""
        if self.y + height > self._body.bottom and self.y > self._body.top:
            self._next_column()

    def put(self, part: Callable[[QPainter], Work[None] | None]) -> None:
        self._pages[-1].parts.append(part)

    def pour(self, paragraph: Paragraph, colour: QColor, indent: float = 0) -> None:
        """Leaves no single line at the foot of a column or at the head of the next."""
        for number in range(paragraph.count):
            left = paragraph.count - number
            together = (left if left <= 3 else 2) if number == 0 else 2 if left == 2 else 1
            self.need(together * paragraph.leading)
            self.put(partial(paragraph.paint_line, number=number, x=self.x + indent, y=self.y, colour=colour))
            self.y += paragraph.leading

    def _next_column(self) -> None:
        column = self.begun % self._count
        if not column:
            self._pages.append(BookPage(self._title))
        self.x, self.y = self._body.left + column * (self.measure + GUTTER), self._body.top
        self.begun += 1
