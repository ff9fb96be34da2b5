"""Sets plain text in a width. Nothing here reads markup, and a word too long for the line is broken, not clipped."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption


class TextBlock:
    def __init__(self, text: str, face: QFont, width: float, centred: bool = False) -> None:
        self._layout = QTextLayout(text.replace("\n", "\u2028"), face)
        option = QTextOption(Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._layout.setTextOption(option)
        leading = face.pixelSize() * 1.24
        self.height = self.width = 0.0
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(max(width, 1))
            line.setPosition(QPointF(0, self.height + (leading - line.height()) / 2))
            self.height += leading
            self.width = max(self.width, line.naturalTextWidth())
        self._layout.endLayout()

    def paint(self, painter: QPainter, x: float, y: float, colour: str) -> None:
        painter.setPen(QColor(colour))
        self._layout.draw(painter, QPointF(x, y))


@lru_cache(maxsize=2048)
def measured(text: str, face: QFont, width: int) -> tuple[int, int]:
    """The width and height that the text takes. Layouts ask this many times for each paint."""
    paragraph = TextBlock(text, face, width)
    return math.ceil(paragraph.width), math.ceil(paragraph.height)


def elided(text: str, face: QFont, width: float) -> str:
    return QFontMetricsF(face).elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, width)


def fitted(text: str, face: QFont, width: float, height: float, least: int, centred: bool = False) -> TextBlock:
    """The text at the largest size, down to `least` pixels, at which it fits the height."""
    face = QFont(face)
    while (paragraph := TextBlock(text, face, width, centred)).height > height and face.pixelSize() > least:
        face.setPixelSize(face.pixelSize() - 1)
    return paragraph
