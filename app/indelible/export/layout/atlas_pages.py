"""The atlas's pages, and how headings, entries and maps flow down them. Lengths are in points."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QPainter

from indelible.export.layout.atlas_text import FAINT
from indelible.export.layout.columns import Block, BlockPainter, Columns, Entry, Placed
from indelible.export.layout.paragraph import Paragraph
from indelible.export.layout.pdf_links import Destination, PdfLink
from indelible.render.brush import saved
from indelible.worker import checkpoint
from indelible.world.stroke import Box

MARGIN = 44.0
# The space between two sections, and the least room under its heading in which a section may begin.
_APART, _LEAST_ROOM = 28.0, 110.0


class Page(NamedTuple):
    running_title: str
    placed: list[Placed]


class Pages:
    def __init__(self, title: str, width: float, height: float) -> None:
        self._title, self.width, self.height = title, width, height
        self.body = Box(MARGIN, MARGIN, width - MARGIN, height - MARGIN - 4)
        self._pages: list[Page] = []
        # How far down the last page is taken.
        self._y = height
        # By anchor: where it is, and the number printed on that page.
        self.destinations: dict[str, Destination] = {}
        self.numbers: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._pages)

    @property
    def room(self) -> Box:
        """What is left of the last page."""
        return self.body._replace(top=min(self._y + _APART, self.body.bottom))

    def turn_over(self) -> None:
        """Whatever is added next begins a page."""
        self._y = self.height

    def add_page(self, running_title: str, paint: BlockPainter, *anchors: str) -> None:
        self._pages.append(Page(running_title, []))
        self.fill_page(paint, *anchors)

    def fill_page(self, paint: BlockPainter, *anchors: str) -> None:
        """Ends the last page with something that is painted from the page's own corner."""
        self._place([Placed(Block(self.height, [paint], anchors=list(anchors)), 0, 0)])

    def add_section(
        self, title: str, heading: Block, entries: Iterable[Entry], columns: Columns, whole: bool = False
    ) -> None:
        """It follows on down the last page if it can begin there, or if it must be `whole`, end there."""
        listed = []
        for entry in entries:
            listed.append(entry)
            checkpoint()
        top, pages = self.room.top, []
        if self.room.height >= heading.height + (0 if whole else _LEAST_ROOM):
            pages = columns.pages(listed, top - self.body.top + heading.height)
        if not (pages and pages[0]) or (whole and len(pages) > 1):
            top, pages = self.body.top, columns.pages(listed, heading.height, must_begin=True)
            self._pages.append(Page(title, []))
        self._place([Placed(heading, self.body.left, top), *pages[0]])
        for placed in pages[1:]:
            self._pages.append(Page(title, []))
            self._place(placed)

    def paint(self, painter: QPainter, number: int) -> None:
        page = self._pages[number]
        for block, x, y in page.placed:
            with saved(painter):
                painter.translate(x, y)
                for part in block.parts:
                    part(painter)
            checkpoint()
        if number:
            at = partial(Paragraph.paint, painter=painter, x=self.body.left, y=self.height - 33, colour=FAINT)
            at(Paragraph.fitted(f"{self._title} · {page.running_title}", 8.5, self.body.width - 40, italic=True))
            at(Paragraph(str(number + 1), 9, self.body.width, align="right"))

    def links(self) -> Iterator[PdfLink]:
        for number, page in enumerate(self._pages):
            for block, x, y in page.placed:
                for box, anchor in block.links:
                    if to := self.destinations.get(anchor):
                        yield PdfLink(number, Box(box.left + x, box.top + y, box.right + x, box.bottom + y), to)

    def _place(self, placed: list[Placed]) -> None:
        self._pages[-1].placed.extend(placed)
        self._y = max(y + block.height for block, _, y in placed)
        for block, x, y in placed:
            for anchor in block.anchors:
                self.destinations[anchor] = Destination(len(self) - 1, x, y)
                self.numbers[anchor] = len(self)
