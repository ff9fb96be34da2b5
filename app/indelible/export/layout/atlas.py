"""The order of the atlas: a cover, contents, the world as it stands, the history and an index."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from indelible.book import history, present
from indelible.book.book import INDEX, Book
from indelible.book.chapters import Chapter
from indelible.book.topics import Section
from indelible.export.layout.atlas_entries import EntrySetter
from indelible.export.layout.atlas_lists import ListSetter
from indelible.export.layout.atlas_pages import Pages
from indelible.export.layout.atlas_pictures import AtlasPictures, fitted
from indelible.export.layout.atlas_text import BODY, FAINT, INK, SMALL, Run, anchor_of, lines_of, printed
from indelible.export.layout.columns import Block, Columns
from indelible.export.layout.frame import STYLES, paint_flourish, paint_frame
from indelible.export.layout.paragraph import Paragraph
from indelible.export.layout.pdf_links import Bookmark
from indelible.export.options import PAPER_SIZES, Options
from indelible.render.brush import rect
from indelible.world.scene import Scene
from indelible.world.stroke import Box
from indelible.world.words import runs_right_to_left

CONTENTS = "Contents"
# The short side of A4, in points. Other papers get much the same pages, enlarged.
_SHORT_SIDE = 595.0
# In points: a map's frame, its caption, and the least height at which it shares a page with words.
_FRAME, _CAPTION, _LEAST_MAP = 13.0, 18.0, 270.0
_TIMELINE_TYPE = 12.0
# Contents of no more lines than this stand in one column, which is this wide.
_FEW_LINES, _CONTENTS_MEASURE = 16, 400.0


class Atlas:
    def __init__(self, book: Book, width: float, height: float, names: bool) -> None:
        self._book, self._present = book, present.Present(book)
        self.pages = Pages(book.title, width, height)
        self.pictures = AtlasPictures(book, names)
        across = 2 if width > height else 1
        self._wide, self._narrow = Columns(self.pages.body, across), Columns(self.pages.body, across + 1)
        self._plates = Columns(self.pages.body, across + 2)

    def lay_out(self) -> None:
        book, pages = self._book, self.pages
        pages.add_page("", self._paint_cover)
        self._add_contents()
        self._add_map_page(present.TITLE, self._present.premise, INK, book.scene, present.TITLE)
        for section in self._present.in_full:
            self._add_section(section)
        pages.turn_over()
        for number, chapter in enumerate(book.chapters):
            self._add_chapter(number, chapter)
        if book.names:
            names = ListSetter(self._narrow.measure, pages.numbers).index(book)
            pages.add_section(INDEX, self._heading(INDEX, "", INK, INDEX), names, self._narrow, whole=True)

    def bookmarks(self) -> list[Bookmark]:
        def mark(title: str, anchor: str, within: list[Bookmark] | None = None) -> Bookmark:
            return Bookmark(title, self.pages.destinations[anchor], within or [])

        marks = [mark(CONTENTS, CONTENTS), mark(present.TITLE, present.TITLE)]
        for section in self._present.in_full:
            topics = section.topics if section.key != present.LOOSE_ENDS else []
            entries = [mark(topic.title, anchor_of(topic.target)) for topic in topics if topic.target]
            marks.append(mark(section.title, section.key, entries))
        for number, chapter in enumerate(self._book.chapters):
            turns = [mark(": ".join(filter(None, (p.heading, p.headline))), p.key) for p in chapter.passages]
            marks.append(mark(chapter.title, chapter_anchor(number), turns))
        return marks + [mark(INDEX, INDEX) for _ in self._book.names[:1]]

    def _add_contents(self) -> None:
        book, body = self._book, self.pages.body
        lines = [(present.TITLE, present.TITLE, True)]
        lines += [(section.title, section.key, False) for section in self._present.in_full]
        lines.append((history.TITLE, chapter_anchor(0), True))
        lines += [(chapter.title, chapter_anchor(number), False) for number, chapter in enumerate(book.chapters)]
        lines += [(INDEX, INDEX, True)] * bool(book.names)
        spare = (body.width - _CONTENTS_MEASURE) / 2
        middle = Columns(body._replace(left=body.left + spare, right=body.right - spare), 1)
        columns = middle if len(lines) <= _FEW_LINES else self._wide
        entries = [ListSetter(columns.measure, self.pages.numbers).contents_line(*line) for line in lines]
        pale = any(place.state != "standing" for place in book.places.values())
        colophon = ["On the maps, pale ink shows what once stood there."] * pale
        colophon += [*book.credits, "Drawn at the table in Indelible."]
        entries.append(lines_of([Run(" ".join(colophon))], 9, columns.measure, FAINT, 20, italic=True))
        self.pages.add_section(CONTENTS, self._heading(CONTENTS, "", INK, CONTENTS), entries, columns)

    def _add_section(self, section: Section) -> None:
        heading = self._heading(section.title, "", INK, section.key)
        if section.key == present.TIMELINE:
            self._add_timeline(section, heading)
            return
        is_loose = section.key == present.LOOSE_ENDS
        columns = self._narrow if is_loose else self._wide
        setter = EntrySetter(self._book, self.pictures, columns.measure)
        entries = setter.loose_ends(section.topics) if is_loose else map(setter.topic, section.topics)
        self.pages.add_section(section.title, heading, entries, columns)

    def _add_timeline(self, section: Section, heading: Block) -> None:
        """In what is left of the last page, if legible type fits there. Otherwise it has a page to itself."""
        pages, chapters = self.pages, section.topics
        columns = Columns(pages.body, self._narrow.count + (len(chapters) > self._narrow.count))
        lists = ListSetter(columns.measure, pages.numbers)

        def largest_to_fit(head: float) -> float:
            size = _TIMELINE_TYPE
            while len(columns.pages(lists.timeline(chapters, size), head + heading.height)) > 1:
                size *= 0.95
                if head and size < SMALL:
                    return largest_to_fit(0)
            return size

        entries = lists.timeline(chapters, largest_to_fit(pages.room.top - pages.body.top))
        pages.add_section(section.title, heading, entries, columns, whole=True)

    def _add_chapter(self, number: int, chapter: Chapter) -> None:
        """Its turns, and then the map if they changed it. The last chapter's map is the one that opens the book."""
        book, pages, colour = self._book, self.pages, printed(chapter.ink)
        in_pictures = history.is_told_in_pictures(chapter)
        columns = self._plates if in_pictures else self._wide
        if not any(passage.is_turn for passage in chapter.passages):
            columns = Columns(pages.body, 1)
        setter = EntrySetter(book, self.pictures, columns.measure)
        accounts = (history.account_of(book, passage) for passage in chapter.passages)
        heading = self._heading(chapter.title, chapter.span, colour, chapter_anchor(number))
        pages.add_section(chapter.title, heading, map(setter.plate if in_pictures else setter.turn, accounts), columns)
        if chapter is book.chapters[-1] or not any(passage.marks for passage in chapter.passages):
            return
        if pages.room.height >= _LEAST_MAP:
            pages.fill_page(partial(self._paint_map, scene=chapter.scene, room=pages.room, caption=chapter.closing))
        else:
            self._add_map_page(chapter.title, chapter.closing, colour, chapter.scene)

    def _add_map_page(self, title: str, caption: str, colour: QColor, scene: Scene, *anchors: str) -> None:
        body = self.pages.body

        def paint(painter: QPainter) -> None:
            Paragraph.fitted(title, 30, body.width, align="centre").paint(painter, body.left, 22, colour)
            self._paint_map(painter, scene, body._replace(top=68), caption)

        self.pages.add_page(title, paint, *anchors)

    def _heading(self, title: str, under: str, colour: QColor, anchor: str) -> Block:
        """Across the page, over a line of small words or a flourish."""
        width = self.pages.body.width

        def paint(painter: QPainter) -> None:
            Paragraph.fitted(title, 25, width, align="centre").paint(painter, 0, -6, colour)
            if under:
                Paragraph(under, BODY, width, italic=True, align="centre").paint(painter, 0, 27, FAINT)
            else:
                paint_flourish(painter, QPointF(width / 2, 34), 70, 2.4, FAINT, self._book.scene.kind)

        return Block(54, [paint], anchors=[anchor])

    def _paint_map(self, painter: QPainter, scene: Scene, room: Box, caption: str) -> None:
        place = fitted(scene.sheet, room._replace(bottom=room.bottom - _CAPTION).grown(-_FRAME))
        self.pictures.paint_map(painter, replace(scene, framed=False), place)
        paint_frame(painter, place, scene.sheet, scene, _FRAME, scene.palette._replace(paper="parchment"))
        words = Paragraph.fitted(
            caption, BODY, room.width, italic=True, align="centre", right_to_left=runs_right_to_left(caption)
        )
        words.paint(painter, room.left, place.bottom + _FRAME + 5, FAINT)

    def _paint_cover(self, painter: QPainter) -> None:
        book, page = self._book, Box(0, 0, self.pages.width, self.pages.height)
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
        self.pictures.paint_bare_map(painter, book.scene, place)


def chapter_anchor(number: int) -> str:
    return f"chapter-{number}"


def atlas_of(book: Book, options: Options) -> Atlas:
    """The atlas of a book, with its pages turned to suit the map."""
    short, long = paper_size_of(options)
    sides = _SHORT_SIDE * long / short, _SHORT_SIDE
    width, height = sides if book.scene.sheet.width >= book.scene.sheet.height else sides[::-1]
    return Atlas(book, width, height, options.names)


def paper_size_of(options: Options) -> tuple[float, float]:
    return PAPER_SIZES[options.paper_size or "A4"]
