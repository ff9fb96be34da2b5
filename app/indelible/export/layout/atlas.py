"""The pages of the atlas: a cover, contents, a map and a chronicle for each chapter, a gazetteer and an index."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from indelible.book.book import CAST, Book
from indelible.book.chapters import Chapter
from indelible.book.gazetteer import GazetteerEntry
from indelible.book.mentions import Target
from indelible.drawing.footprint import Footprint
from indelible.drawing.grid import Grid
from indelible.export.layout.atlas_lists import ListSetter
from indelible.export.layout.atlas_pictures import AtlasPictures, fitted
from indelible.export.layout.atlas_text import FAINT, INK, ChronicleSetter, anchor_of, heading_blocks, printed
from indelible.export.layout.columns import Block, BlockPainter, Columns, Placed, lines_of
from indelible.export.layout.frame import STYLES, paint_flourish, paint_frame
from indelible.export.layout.paragraph import Paragraph
from indelible.export.layout.pdf_links import Bookmark, Destination, PdfLink
from indelible.export.layout.vignette import area_around
from indelible.export.options import PAPER_SIZES, Options
from indelible.render.brush import rect, saved
from indelible.worker import checkpoint
from indelible.world.scene import Scene
from indelible.world.stroke import Box
from indelible.world.words import count_of

CONTENTS, GAZETTEER, INDEX = "Contents", "Gazetteer", "Index of names"
# In points.
# The short side of A4, in points. Other papers get much the same pages, enlarged.
_SHORT_SIDE = 595.0
MARGIN, FRAME, HEAD = 44.0, 13.0, 62.0
# A page with this much to spare gets a detail of the map.
LEAST_DETAIL = 130.0
_CAPTION = 16.0
# In map units: what a detail keeps clear of, along the sheet's edge.
_SHEET_FRAME = 46.0


class BookPage(NamedTuple):
    running_title: str
    placed: list[Placed]


class Atlas:
    def __init__(self, book: Book, width: float, height: float, names: bool) -> None:
        self._book, self.width, self.height = book, width, height
        self._body = Box(MARGIN, MARGIN, width - MARGIN, height - MARGIN - 4)
        self._columns = Columns(self._body, 2 if width > height else 1)
        self.pictures = AtlasPictures(book, names)
        self.pages: list[BookPage] = []
        # Where in `pages` each chapter's map is.
        self.chapter_pages: list[int] = []
        # By anchor: where it is, and the number printed on that page.
        self.destinations: dict[str, Destination] = {}
        self._numbers: dict[str, int] = {}
        # The places that a detail has been centred on.
        self._detailed: set[int] = set()

    def lay_out(self) -> None:
        book, columns = self._book, self._columns
        lists = ListSetter(book, self.pictures, columns.measure, self._numbers)
        self._add_page("", self._paint_cover)
        self._add_section(CONTENTS, self._contents(lists), columns)
        for number, chapter in enumerate(book.chapters):
            self.chapter_pages.append(len(self.pages))
            self._add_page(chapter.title, partial(self._paint_chapter_map, chapter=chapter), f"chapter-{number}")
            # Set-up and the afterword are mostly rows of pictures.
            spread = columns if any(passage.player for passage in chapter.passages) else Columns(self._body, 1)
            chronicle, blocks = ChronicleSetter(book, self.pictures, spread.measure), []
            for passage in chapter.passages:
                blocks += chronicle.passage(passage)
                checkpoint()
            self._add_pages(chapter.title, spread.pages(blocks), chapter)
        blocks = []
        for place in book.gazetteer:
            blocks += lists.place(place)
            checkpoint()
        if book.gazetteer and book.cast:
            blocks += heading_blocks(Paragraph(CAST, 20, columns.measure), printed("earth"), 24)
            blocks[-1].anchors.append(CAST)
        for figure in book.cast.values():
            blocks += lists.figure(figure)
            checkpoint()
        if blocks:
            self._add_section(GAZETTEER if book.gazetteer else CAST, blocks, columns)
            narrow, blocks = Columns(self._body, 3 if self.width > self.height else 2), []
            for block in ListSetter(book, self.pictures, narrow.measure, self._numbers).index():
                blocks.append(block)
                checkpoint()
            self._add_section(INDEX, blocks, narrow)

    def paint(self, painter: QPainter, number: int) -> None:
        page = self.pages[number]
        for block, x, y in page.placed:
            with saved(painter):
                painter.translate(x, y)
                for part in block.parts:
                    part(painter)
            checkpoint()
        if number:
            body, y = self._body, self.height - 33
            foot = Paragraph.fitted(f"{self._book.title} · {page.running_title}", 8.5, body.width - 40, italic=True)
            foot.paint(painter, body.left, y, FAINT)
            Paragraph(str(number + 1), 9, body.width, align="right").paint(painter, body.left, y, FAINT)

    def links(self) -> Iterator[PdfLink]:
        for number, page in enumerate(self.pages):
            for block, x, y in page.placed:
                for box, anchor in block.links:
                    if to := self.destinations.get(anchor):
                        yield PdfLink(number, Box(box.left + x, box.top + y, box.right + x, box.bottom + y), to)

    def bookmarks(self) -> list[Bookmark]:
        book, at = self._book, self.destinations

        def entries(names: Iterable[tuple[str, Target]]) -> list[Bookmark]:
            return [Bookmark(name, at[anchor_of(target)], []) for name, target in names]

        marks = [Bookmark(CONTENTS, at[CONTENTS], [])]
        for number, chapter in enumerate(book.chapters):
            turns = [
                Bookmark(": ".join(filter(None, (p.heading, p.headline))), at[p.key], []) for p in chapter.passages
            ]
            marks.append(Bookmark(chapter.title, at[f"chapter-{number}"], turns))
        lists = {
            GAZETTEER: entries((place.name, Target("place", place.id)) for place in book.gazetteer),
            CAST: entries((figure.name, Target("figure", figure.id)) for figure in book.cast.values()),
            INDEX: [],
        }
        return marks + [Bookmark(title, at[title], within) for title, within in lists.items() if title in at]

    def _contents(self, lists: ListSetter) -> list[Block]:
        book, measure = self._book, self._columns.measure
        lines = [(chapter.title, chapter.span, f"chapter-{n}") for n, chapter in enumerate(book.chapters)]
        if book.gazetteer:
            lines.append((GAZETTEER, f"{count_of(len(book.gazetteer), 'place')}, and what became of each", GAZETTEER))
        if book.cast:
            lines.append((CAST, "Those whom the story names", CAST))
        if book.gazetteer or book.cast:
            lines.append((INDEX, "Each name’s square on the maps, and its page", INDEX))
        pale = any(place.state != "standing" for place in book.places.values())
        colophon = ["On the maps, pale ink shows what once stood there."] * pale
        colophon += [*book.credits, "Drawn at the table in Indelible."]
        blocks = [block for line in lines for block in lists.contents_line(*line)]
        return blocks + lines_of(Paragraph(" ".join(colophon), 9, measure, italic=True), FAINT, 14)

    def _add_page(self, running_title: str, paint: BlockPainter, *anchors: str) -> None:
        self._append(BookPage(running_title, [Placed(Block(self.height, [paint], anchors=list(anchors)), 0, 0)]))

    def _add_section(self, title: str, blocks: list[Block], columns: Columns) -> None:
        pages = columns.pages(blocks, HEAD)
        pages[0].insert(0, Placed(Block(0, [partial(self._paint_title, title=title)], anchors=[title]), 0, 0))
        self._add_pages(title, pages, None)

    def _add_pages(self, title: str, pages: list[list[Placed]], chapter: Chapter | None) -> None:
        """What the text leaves of the last page goes to a detail of the chapter's map, or of the last."""
        top = max(placed.y + placed.block.height for placed in pages[-1]) + 20
        room = self._body._replace(top=top, bottom=self._body.bottom - _CAPTION)
        if room.height + _CAPTION >= LEAST_DETAIL:
            scene = chapter.scene if chapter else self._book.scene
            paint = partial(self._paint_detail, scene=scene, room=room, place=self._worth_a_detail(chapter))
            pages[-1].append(Placed(Block(room.bottom, [paint]), 0, 0))
        for placed in pages:
            self._append(BookPage(title, placed))

    def _append(self, page: BookPage) -> None:
        for block, x, y in page.placed:
            for anchor in block.anchors:
                self.destinations[anchor] = Destination(len(self.pages), x, y)
                self._numbers[anchor] = len(self.pages) + 1
        self.pages.append(page)

    def _worth_a_detail(self, chapter: Chapter | None) -> GazetteerEntry | None:
        """The place that most happened to, among those not yet shown."""
        places = self._book.places
        told = [places[n] for passage in chapter.passages for n in passage.places] if chapter else list(places.values())
        best = max(
            told,
            key=lambda p: (p.id not in self._detailed, p.named, p.footprint.small, len(p.life), len(p.near)),
            default=None,
        )
        self._detailed.add(best.id if best else 0)
        return best

    def _paint_detail(self, painter: QPainter, scene: Scene, room: Box, place: GazetteerEntry | None) -> None:
        sheet = scene.sheet
        then = scene.places.of(place.id) if place and place.id in scene.places else None
        heart = Footprint.of(*then.present).heart(sheet) if then and then.present else None
        at = complex(*sheet.centre) if heart is None else heart
        area = area_around(
            Box(at.real, at.imag, at.real, at.imag),
            room.width / room.height,
            sheet.grown(-_SHEET_FRAME),
            2.7 * room.width,
        )
        self.pictures.paint_detail(painter, scene, area, room)
        if then and then.name:
            words = f"Around {then.name}, in square {Grid.over(sheet).reference(at)}"
            caption = Paragraph.fitted(words, 9.5, room.width, italic=True, align="centre")
            caption.paint(painter, room.left, room.bottom + 4, FAINT)

    def _paint_title(self, painter: QPainter, title: str) -> None:
        Paragraph(title, 28, self._body.width, align="centre").paint(painter, MARGIN, MARGIN - 8, INK)
        paint_flourish(painter, QPointF(self.width / 2, MARGIN + 38), 70, 2.4, FAINT, self._book.scene.kind)

    def _paint_cover(self, painter: QPainter) -> None:
        book, page = self._book, Box(0, 0, self.width, self.height)
        palette, kind = book.scene.palette, book.scene.kind
        ink, soft = (QColor(palette.ink(name)) for name in ("ink", STYLES[kind].accent))
        painter.fillRect(rect(page.grown(1)), QColor(palette.background))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for inset, width in ((22, 1.6), (26, 0.5)):
            painter.setPen(QPen(QColor(palette.ink(STYLES[kind].ink)), width, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(rect(page.grown(-inset)))
        inner = page.grown(-50)
        title = STYLES[kind].title(book.title, 50, inner.width, 1 if len(book.title) < 50 else 2, spaced=False)
        by = Paragraph.fitted(book.byline, 13, inner.width, 2, italic=True, align="centre")
        Paragraph("An atlas of", 15, inner.width, italic=True, align="centre").paint(painter, inner.left, 42, soft)
        title.paint(painter, inner.left, 60, ink)
        paint_flourish(painter, QPointF(page.centre[0], 68 + title.height), 110, 3, soft, kind)
        by.paint(painter, inner.left, inner.bottom - by.height + 6, soft)
        place = fitted(book.scene.sheet, inner._replace(top=88 + title.height, bottom=inner.bottom - by.height - 10))
        self.pictures.paint_map(painter, book.scene, place, names=False)

    def _paint_chapter_map(self, painter: QPainter, chapter: Chapter) -> None:
        body, scene = self._body, chapter.scene
        title = Paragraph.fitted(chapter.title, 30, body.width, align="centre")
        title.paint(painter, body.left, 20, printed(chapter.ink))
        Paragraph(chapter.span, 11.5, body.width, italic=True, align="centre").paint(painter, body.left, 58, FAINT)
        place = fitted(scene.sheet, body._replace(top=82).grown(-FRAME))
        self.pictures.paint_map(painter, replace(scene, framed=False), place)
        paint_frame(painter, place, scene.sheet, scene, FRAME, scene.palette._replace(paper="parchment"))


def atlas_of(book: Book, options: Options) -> Atlas:
    """The atlas of a book, with its pages turned to suit the map."""
    short, long = paper_size_of(options)
    sides = _SHORT_SIDE * long / short, _SHORT_SIDE
    width, height = sides if book.scene.sheet.width >= book.scene.sheet.height else sides[::-1]
    return Atlas(book, width, height, options.names)


def paper_size_of(options: Options) -> tuple[float, float]:
    return PAPER_SIZES[options.paper_size or "A4"]
