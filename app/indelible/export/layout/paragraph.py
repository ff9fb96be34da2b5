"""Words set in the map's own typeface, for titles, legends, captions and pages."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import Literal, TypedDict, Unpack

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QGlyphRun,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from indelible.render.fonts import SANS, SERIF, font
from indelible.render.names_ink import paint_run
from indelible.render.names_type import COMPANIONS, EM
from indelible.world.stroke import Box

Align = Literal["left", "centre", "right"]
Typeface = Literal["serif", "sans"]
# In ems: from one baseline to the next, and from the top of a line to its baseline.
LEADING, BASELINE = 1.3, 0.95
_LEAN = {"left": 0.0, "centre": 0.5, "right": 1.0}
# Letters from here on may join or change places, so their shapes no longer say which they were.
_FIRST_JOINING = "\u0590"


class ParagraphStyle(TypedDict, total=False):
    italic: bool
    align: Align
    face: Typeface
    # Widely spaced, for a title.
    capitals: bool
    right_to_left: bool


class Paragraph:
    """Wrapped to `measure`. `size` is an em, and both are in the painter's units."""

    def __init__(
        self,
        text: str,
        size: float,
        measure: float = 1e5,
        *,
        italic: bool = False,
        align: Align = "left",
        face: Typeface = "serif",
        capitals: bool = False,
        right_to_left: bool = False,
    ) -> None:
        self.size, self.measure, self._lean = size, measure, _LEAN[align]
        text = text.replace("\t", " ").replace("\n", "\u2028")
        # Where each stretch with a colour of its own starts and ends, and how far `tint_next` has got.
        self._tints: list[tuple[int, int, QColor]] = []
        self._tinted = 0
        # Qt counts in UTF-16.
        self._units = text.encode("utf-16-le")
        apart = not _joins(text)
        self._layout = QTextLayout(text, typeface(italic and apart, face, capitals and apart))
        option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        if right_to_left:
            option.setTextDirection(Qt.LayoutDirection.RightToLeft)
        self._layout.setTextOption(option)
        self._layout.setCacheEnabled(True)
        self._layout.beginLayout()
        self._lines: list[QTextLine] = []
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(min(max(measure / size, 1), 10_000) * EM)
            self._lines.append(line)
        self._layout.endLayout()
        self.count = len(self._lines)
        self.leading = LEADING * size
        self.height = self.count * self.leading
        self.width = max(line.naturalTextWidth() for line in self._lines) * size / EM
        self.last_width = self._lines[-1].naturalTextWidth() * size / EM

    @classmethod
    def fitted(
        cls, text: str, size: float, measure: float, lines: int = 1, **manner: Unpack[ParagraphStyle]
    ) -> "Paragraph":
        """As large as keeps it to so many lines, up to `size`."""
        while (made := cls(text, size, measure, **manner)).count > lines and measure / size < 500:
            size *= 0.92
        return made

    def paint(self, painter: QPainter, x: float, y: float, colour: QColor) -> None:
        for number in range(self.count):
            self.paint_line(painter, number, x, y + number * self.leading, colour)

    def paint_line(self, painter: QPainter, number: int, x: float, y: float, colour: QColor) -> None:
        line, scale = self._lines[number], self.size / EM
        painter.save()
        painter.translate(x + self._indent(line), y + BASELINE * self.size - line.ascent() * scale)
        painter.scale(scale, scale)
        done, end = line.textStart(), line.textStart() + line.textLength()
        for first, last, tint in self._tints[bisect_right(self._tints, done, key=lambda each: each[1]) :]:
            if first >= end:
                break
            first = max(first, done)
            self._paint_letters(painter, line, done, first, colour)
            done = min(last, end)
            self._paint_letters(painter, line, first, done, tint)
        self._paint_letters(painter, line, done, end, colour)
        painter.restore()

    def lead_with(self, words: str, colour: QColor) -> "Paragraph":
        """Gives the words that it begins with a colour of their own."""
        self.tint_next(words, colour)
        return self

    def tint_next(self, words: str, colour: QColor | None) -> tuple[int, int]:
        """Moves on through the text by `words`, and gives them any colour of their own. Returns their positions."""
        start = self._tinted
        self._tinted += len(words.encode("utf-16-le")) // 2
        if colour is not None:
            self._tints.append((start, self._tinted, colour))
        return start, self._tinted

    def boxes(self, start: int, end: int) -> Iterator[tuple[int, Box]]:
        """The number of each line that has some of the text between two positions, and where on it that is."""
        first, last = (self._layout.lineForTextPosition(at).lineNumber() for at in (start, max(end - 1, start)))
        for number in range(first, last + 1):
            line, scale = self._lines[number], self.size / EM
            begins = max(start, line.textStart())
            runs = line.glyphRuns(begins, min(end, line.textStart() + line.textLength()) - begins)
            if boxes := [run.boundingRect() for run in runs]:
                left, right = min(box.left() for box in boxes), max(box.right() for box in boxes)
                yield (
                    number,
                    Box(self._indent(line) + left * scale, 0, self._indent(line) + right * scale, self.leading),
                )

    def _indent(self, line: QTextLine) -> float:
        return (self.measure - line.naturalTextWidth() * self.size / EM) * self._lean

    def _paint_letters(self, painter: QPainter, line: QTextLine, start: int, end: int, colour: QColor) -> None:
        if start == end:
            return
        painter.setPen(colour)
        on_paper = painter.paintEngine().type() == QPaintEngine.Type.Pdf
        runs = line.glyphRuns(start, end - start, QTextLayout.GlyphRunRetrievalFlag.RetrieveAll)
        # One glyph may stand for several letters, so a run's letters last until the next run's begin.
        firsts = [min(run.stringIndexes(), default=end) for run in runs]
        for first, run in sorted(zip(firsts, runs, strict=True), key=lambda pair: pair[1].boundingRect().left()):
            last = min((other for other in firsts if other > first), default=end)
            words = self._units[2 * first : 2 * last].decode("utf-16-le", "ignore").rstrip("\u2028")
            if on_paper and _joins(words):
                _paint_searchable(painter, run, words, colour)
            else:
                paint_run(painter, QPointF(), run)


def _paint_searchable(painter: QPainter, run: QGlyphRun, words: str, colour: QColor) -> None:
    """Qt's PDFs cannot say what letters a joined shape holds, so the bare letters lie unseen over its outline."""
    face = run.rawFont()
    outline = QPainterPath()
    outline.setFillRule(Qt.FillRule.WindingFill)
    for glyph, place in zip(run.glyphIndexes(), run.positions(), strict=True):
        outline.addPath(face.pathForGlyph(glyph).translated(place))
    painter.fillPath(outline, colour)
    glyphs = face.glyphIndexesForString(words[::-1] if run.isRightToLeft() else words)
    places, across = [], 0.0
    for advance in face.advancesForGlyphIndexes(glyphs):
        places.append(QPointF(across, 0))
        across += advance.x()
    bare = QGlyphRun()
    bare.setRawFont(face)
    bare.setGlyphIndexes(glyphs)
    bare.setPositions(places)
    box = run.boundingRect()
    painter.save()
    painter.translate(box.left(), run.positions()[0].y())
    painter.scale(max(box.width(), 1) / max(across, 1), 1)
    painter.setPen(QColor(0, 0, 0, 0))
    painter.drawGlyphRun(QPointF(), bare)
    painter.restore()


def _joins(text: str) -> bool:
    return any(_FIRST_JOINING <= letter < "\u1e00" for letter in text)


@cache
def typeface(italic: bool, kind: Typeface = "serif", capitals: bool = False) -> QFont:
    first = SERIF if kind == "serif" else SANS
    face = font(first, EM, italic=italic)
    if capitals:
        face.setCapitalization(QFont.Capitalization.AllUppercase)
        face.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.16 * EM)
    installed = QFontDatabase.families()
    face.setFamilies([first, *(family for family in COMPANIONS if family in installed)])
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    face.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    # A search in a PDF would not find the letters of a ligature.
    for feature in ("liga", "clig"):
        face.setFeature(QFont.Tag(feature), 0)
    return face
