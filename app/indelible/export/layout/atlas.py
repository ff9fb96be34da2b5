"""The pages of the atlas: a cover, contents, a map and a chronicle for each chapter, and an index of names."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from indelible.export.layout.atlas_text import BODY, FAINT, INK, RULE, paint_rule, printed, set_passage
from indelible.export.layout.book import Book, filed_as
from indelible.export.layout.chapters import Chapter
from indelible.export.layout.columns import BookPage, Columns
from indelible.export.layout.frame import paint_flourish, paint_frame
from indelible.export.layout.grid import Grid
from indelible.export.layout.map_layout import MapLayout
from indelible.export.layout.paragraph import Paragraph
from indelible.export.layout.vignette import Vignettes
from indelible.export.options import DPI
from indelible.export.progress import Work, between, guessed
from indelible.render.brush import rect
from indelible.world.palette import PAPERS, ink_colour
from indelible.world.scene import Scene
from indelible.world.stroke import Box

INDEX = "Index of names"
# In points.
MARGIN, FRAME = 44.0, 13.0
# On a map of more Marks than this the names are pixels too, since their halos would run to megabytes a page.
MOST_IN_TYPE = 200


class Atlas:
    def __init__(self, book: Book, width: float, height: float, names: bool) -> None:
        self._book, self.width, self.height, self._names = book, width, height, names
        self._body = Box(MARGIN, MARGIN, width - MARGIN, height - MARGIN - 4)
        self._wide = width > height
        # A map is pixels, under names that stay type: in vectors, a crowded one would choke a printer.
        self.pixels_to_a_point = DPI / 72
        self.pages: list[BookPage] = []
        # Where in `pages` each chapter's map is.
        self.chapter_pages: list[int] = []
        # The page on which each place is first told of.
        self._told_on: dict[int, int] = {}
        self._vignettes: Vignettes = Vignettes()

    def lay_out(self) -> Work[None]:
        book, contents, cover = self._book, [], BookPage("", [self._paint_cover])
        # The contents come first but need the others' numbers, so their length is found by a trial.
        self.pages = [cover, *self._contents([("", "", 0)] * (len(book.chapters) + 1))]
        front = len(self.pages)
        for number, chapter in enumerate(book.chapters):
            self.chapter_pages.append(len(self.pages))
            contents.append((chapter.title, chapter.span, len(self.pages) + 1))
            self.pages.append(BookPage(chapter.title, [partial(self._paint_chapter_map, chapter=chapter)]))
            columns = Columns(
                self.pages, chapter.title, self._body, 2 if self._wide and chapter.passages[0].byline else 1
            )
            for passage in chapter.passages:
                self._told_on |= set_passage(columns, passage, book.places, self._paint_vignette)
                yield number / len(book.chapters)
        contents.append((INDEX, f"{len(book.gazetteer)} on the map", len(self.pages) + 1))
        yield from self._index()
        self.pages[1:front] = self._contents(contents)

    def paint(self, painter: QPainter, number: int) -> Work[None]:
        page = self.pages[number]
        for count, part in enumerate(page.parts):
            if work := part(painter):
                yield from between(count / len(page.parts), (count + 1) / len(page.parts), work)
            yield (count + 1) / len(page.parts)
        if number:
            body, y = self._body, self.height - 33
            foot = Paragraph.fitted(f"{self._book.title} · {page.running_title}", 8.5, body.width - 40, italic=True)
            foot.paint(painter, body.left, y, FAINT)
            Paragraph(str(number + 1), 9, body.width, align="right").paint(painter, body.left, y, FAINT)

    def _paint_cover(self, painter: QPainter) -> Work[None]:
        book, page = self._book, Box(0, 0, self.width, self.height)
        paper = book.scene.paper
        ink, soft = (QColor(ink_colour(name, paper)) for name in ("ink", "earth"))
        painter.fillRect(rect(page.grown(1)), QColor(PAPERS[paper]))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for inset, width in ((22, 1.6), (26, 0.5)):
            painter.setPen(QPen(ink, width, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(rect(page.grown(-inset)))
        inner = page.grown(-50)
        title = Paragraph.fitted(book.title, 50, inner.width, 1 if len(book.title) < 50 else 2, align="centre")
        by = Paragraph.fitted(book.byline, 13, inner.width, 2, italic=True, align="centre")
        Paragraph("An atlas of", 15, inner.width, italic=True, align="centre").paint(painter, inner.left, 46, soft)
        title.paint(painter, inner.left, 60, ink)
        paint_flourish(painter, QPointF(page.centre[0], 68 + title.height), 110, 3, soft)
        by.paint(painter, inner.left, inner.bottom - by.height + 6, soft)
        room = inner._replace(top=88 + title.height, bottom=inner.bottom - by.height - 10)
        place = yield from self._paint_map(painter, book.scene, room, names=False)
        painter.setPen(QPen(ink, 0.7, j=Qt.PenJoinStyle.MiterJoin))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(rect(place))

    def _contents(self, contents: list[tuple[str, str, int]]) -> list[BookPage]:
        pages: list[BookPage] = []
        side = (self.width - 400) / 2
        body = self._body._replace(left=side, right=self.width - side, top=MARGIN + 40)
        columns = Columns(pages, "Contents", body, 1)
        columns.pour(Paragraph("Contents", 28, body.width, align="centre"), INK)
        columns.put(
            partial(paint_flourish, middle=QPointF(self.width / 2, columns.y + 10), reach=70, size=2.4, ink=FAINT)
        )
        columns.y += 34
        for title, span, number in contents:
            columns.need(40)
            name = Paragraph.fitted(title, 15, 350)
            self._leader(columns, name, str(number), 13)
            columns.y += 19
            columns.pour(Paragraph(span, BODY, italic=True), FAINT)
            columns.y += 7
        columns.y += 22
        colophon = " ".join([*self._book.credits, "Drawn at the table in Indelible."])
        columns.pour(Paragraph(colophon, 9, body.width, italic=True, align="centre"), FAINT)
        return pages

    def _paint_chapter_map(self, painter: QPainter, chapter: Chapter) -> Work[None]:
        body = self._body
        title = Paragraph.fitted(chapter.title, 30, body.width, align="centre")
        title.paint(painter, body.left, 20, printed(chapter.ink))
        Paragraph(chapter.span, 11.5, body.width, italic=True, align="centre").paint(painter, body.left, 58, FAINT)
        room = body._replace(top=82).grown(-FRAME)
        place = yield from between(0, 0.6, self._paint_map(painter, chapter.scene, room, self._names))
        paint_frame(painter, place, chapter.scene.sheet, Grid.over(chapter.scene.sheet), FRAME, INK)

    def _paint_map(self, painter: QPainter, scene: Scene, room: Box, names: bool) -> Work[Box]:
        """As large as fits. Returns where it went."""
        sheet, (x, y) = scene.sheet, room.centre
        scale = min(room.width / sheet.width, room.height / sheet.height)
        across, down = sheet.width * scale / 2, sheet.height * scale / 2
        place = Box(x - across, y - down, x + across, y + down)
        map_layout = MapLayout.bare(scene, round(place.width * self.pixels_to_a_point))
        image = yield from between(0, 0.8, map_layout.image())
        if len(scene.marks) > MOST_IN_TYPE:
            yield from between(0.8, 1, map_layout.letter(names))
            painter.drawImage(rect(place), (yield from between(1, 1, map_layout.image())))
            return place
        painter.drawImage(rect(place), image)
        lettered = MapLayout(scene, sheet, round(self.width), round(self.height), place)
        yield from between(0.8, 1, lettered.letter(names))
        with lettered.on_map(painter):
            yield from between(1, 1, guessed(lettered.name_steps(painter, sheet)))
        return place

    def _paint_vignette(self, painter: QPainter, number: int, place: QRectF) -> Work[None]:
        side = round(place.width() * self.pixels_to_a_point)
        painter.drawImage(
            place, (yield from self._vignettes.picture(self._book.scene, self._book.places[number].marks, side, side))
        )
        painter.setPen(QPen(RULE, 0.6))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(place)

    def _index(self) -> Work[None]:
        columns = Columns(self.pages, INDEX, self._body, 3 if self._wide else 2)
        columns.pour(Paragraph(INDEX, 24, columns.measure), INK)
        hint = "Each name’s square on the maps, and the page that tells of it."
        columns.pour(
            Paragraph(
                hint if self._book.gazetteer else "Nothing has been named yet.", 9.5, columns.measure, italic=True
            ),
            FAINT,
        )
        for _, places in groupby(self._book.gazetteer, lambda place: filed_as(place.name)[:1]):
            columns.y += 6
            for place in places:
                name = Paragraph(place.name, BODY, columns.measure - 52)
                columns.need(name.height)
                self._leader(columns, name, f"{place.reference}, {self._told_on[place.id]}", BODY)
                columns.y += name.height + 0.6
                yield 1

    def _leader(self, columns: Columns, name: Paragraph, figures: str, size: float) -> None:
        """A name on the left and figures on the right, with dots between."""
        x, y, right = columns.x, columns.y, Paragraph(figures, size, columns.measure, align="right")
        columns.put(partial(name.paint, x=x, y=y, colour=INK))
        columns.put(partial(right.paint, x=x, y=y + 0.95 * (name.size - size), colour=INK))
        dots = QLineF(
            x + name.width + 5, y + 0.93 * name.size, x + columns.measure - right.width - 5, y + 0.93 * name.size
        )
        if dots.dx() > 0:
            columns.put(partial(paint_rule, line=dots, style=Qt.PenStyle.DotLine))
