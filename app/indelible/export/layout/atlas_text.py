"""Sets one turn of the chronicle in the atlas's columns, with pictures of what was drawn. Lengths are in points."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from indelible.export.layout.chapters import Passage
from indelible.export.layout.columns import Columns
from indelible.export.layout.gazetteer import GazetteerEntry
from indelible.export.layout.paragraph import Paragraph
from indelible.export.progress import Work
from indelible.world.palette import ink_colour
from indelible.world.stroke import Ink

BODY, VIGNETTE, GAP = 10.5, 74.0, 12.0
INK, FAINT, RULE = QColor("#2b2118"), QColor("#5a4f41"), QColor("#cfc3a8")
# A turn up to this high is kept in one column.
_UNBROKEN = 130.0
# And so is its first row of pictures, which is no higher than this.
_GALLERY_ROW = 135.0

# Paints the place of this number in a square.
Illustrator = Callable[..., Work[None]]


def printed(ink: Ink) -> QColor:
    return QColor(ink_colour(ink, "parchment"))


def paint_rule(painter: QPainter, line: QLineF, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
    painter.setPen(QPen(RULE, 0.7, style))
    painter.drawLine(line)


def set_passage(
    columns: Columns, passage: Passage, places: dict[int, GazetteerEntry], paint: Illustrator
) -> dict[int, int]:
    """The first place is pictured beside the words, and the rest beneath. Returns the page that each is on."""
    indent, colour = (VIGNETTE + GAP) * bool(passage.byline), printed(passage.ink)
    measure = columns.measure - indent
    first = passage.places[: 1 if passage.byline else 0]
    rest = [places[number] for number in passage.places[len(first) :] if places[number].named]
    heading = Paragraph(passage.heading, 14, measure)
    by = Paragraph(passage.byline, 9.5, measure - heading.width - 10, italic=True, align="right")
    text = [(Paragraph(passage.text, BODY, measure, italic=True), FAINT)] if passage.text else []
    for line in passage.lines:
        if line.kind != "drawn" or all(place.id != line.link for place in rest):
            text.append((Paragraph(line.sentence, BODY, measure).lead_with(line.lead, colour), INK))
    head = max(heading.height, by.height + 4) + 4
    written = min(head + sum(words.height + 2.5 for words, _ in text), _UNBROKEN)
    columns.need(max(VIGNETTE * len(first), written + _GALLERY_ROW * bool(rest)))
    x, y, began, pages = columns.x + indent, columns.y, columns.begun, dict.fromkeys(first, columns.page)
    columns.put(partial(heading.paint, x=x, y=y - 3, colour=colour))
    columns.put(partial(by.paint, x=x + heading.width + 10, y=y + 1.3, colour=FAINT))
    columns.put(partial(paint_rule, line=QLineF(x, y + head - 5, x + measure, y + head - 5)))
    for number in first:
        columns.put(partial(paint, number=number, place=QRectF(columns.x, y, VIGNETTE, VIGNETTE)))
    columns.y += head
    for words, ink in text:
        columns.pour(words, ink, indent)
        columns.y += 2.5
    pages |= _set_gallery(columns, rest, indent, paint)
    if first and columns.begun == began:
        columns.y = max(columns.y, y + VIGNETTE)
    columns.y += 14
    return pages


def _set_gallery(columns: Columns, places: list[GazetteerEntry], indent: float, paint: Illustrator) -> dict[int, int]:
    room, pages = columns.measure - indent + GAP, {}
    across = min(int(room / (VIGNETTE + GAP)), 5)
    side = room / across - GAP
    for start in range(0, len(places), across):
        row = [(place, Paragraph(place.name, 9.5, side + GAP / 2)) for place in places[start : start + across]]
        height = side + 10 + max(name.height for _, name in row)
        columns.need(height)
        for count, (place, name) in enumerate(row):
            x, y = columns.x + indent + count * (side + GAP), columns.y + 4
            columns.put(partial(paint, number=place.id, place=QRectF(x, y, side, side)))
            columns.put(partial(name.paint, x=x, y=y + side + 2, colour=INK))
            pages[place.id] = columns.page
        columns.y += height
    return pages
