"""The projector's column: the card in hand, the dice, the resources and the friction. It has no controls."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from indelible.render.dice import paint_die
from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.games.panel import Books
from indelible.ui.play.large_card import SetCard
from indelible.ui.widgets.card_face import CardFace
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.typeset import TextBlock, elided


class ColumnContent(NamedTuple):
    # The map's title, the Age or season, or what the step is about.
    heading: str
    words: tuple[str, ...]
    face: CardFace | None
    books: Books
    scale: float


class ProjectorColumn(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.showing: ColumnContent | None = None

    def show_books(self, showing: ColumnContent) -> None:
        if showing != self.showing:
            self.showing = showing
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.showing:
            scale = self.showing.scale
            while self._set(None, self.showing, scale) > self.height() and scale > 0.25:
                scale *= 0.94
            with QPainter(self) as painter:
                self._set(painter, self.showing, scale)

    def _set(self, painter: QPainter | None, showing: ColumnContent, scale: float) -> float:
        """Paints the column, or with no painter only measures it."""
        c, width, top = colours(), self.width(), 0.0

        def say(words: str, family: str, size: float, colour: str, gap: float = 6) -> None:
            nonlocal top
            paragraph = TextBlock(words, font(family, size * scale), width)
            if painter:
                paragraph.paint(painter, 0, top, colour)
            top += paragraph.height + gap * scale

        if (face := showing.face) and not face.reading:
            kept = [passage for passage in face.passages if passage.state in ("open", "chosen")]
            card = SetCard(face, kept, width, self.height() * 0.62, 34 * scale)
            if painter:
                card.paint(painter, 0, 0)
            top = card.height + 18 * scale
        else:
            say(showing.heading, SERIF, 48, c.accent, 14)
        for words in showing.words:
            say(words, SANS, 28, c.muted, 14)
        side, type_ = 58 * scale, font(SERIF, 34 * scale)
        for name, value in showing.books.dice:
            if painter:
                paint_die(painter, QRectF(0, top, side, side), value)
                label = TextBlock(elided(name, type_, width - side * 1.25), type_, 9000)
                label.paint(painter, side * 1.25, top + (side - label.height) / 2, c.text)
            top += side + 10 * scale
        for heading, things in showing.books.lists:
            if things:
                say(heading.upper(), SANS, 22, c.muted, 0)
                say(", ".join(things), SERIF, 34, c.text, 12)
        return top
