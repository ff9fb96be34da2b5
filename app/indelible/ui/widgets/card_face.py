"""What a card shows, in a form that the panel and the projector both draw."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from indelible.cards.oracle import Face, Suit
from indelible.games.core.protocol import Command
from indelible.render.fonts import SERIF, font
from indelible.ui.widgets.controls import paint_panel
from indelible.ui.widgets.theme import colours, mood_look, paint_icon
from indelible.ui.widgets.typeset import TextBlock, fitted

RED = "#a8432b"
BACK = "#5a2f24"


class CardPassage(NamedTuple):
    text: str
    # main: the prompt or the event. vibe: read dramatically. item: a question, or one of three prompts.
    style: Literal["main", "vibe", "item", "or"] = "main"
    # later: its turn has not come. passed: another was chosen, or it is done.
    state: Literal["open", "chosen", "later", "passed"] = "open"
    # What choosing it does, if it can be chosen now.
    command: Command | None = None
    # Its effects, where its words do not say them.
    effects: str = ""
    # It only says where to find the card's words.
    stands_in: bool = False


class CardFace(NamedTuple):
    # Changes when a new card comes up.
    key: str
    heading: str
    mood: str
    passages: tuple[CardPassage, ...]
    # While one of its events is being chosen, large type lays it over the map.
    reading: bool = False
    # It has been resolved, so a full column may fold it away.
    spent: bool = False
    playing_card: Face | None = None
    # The talk has moved on, so only its heading shows.
    receded: bool = False


class Announcement(NamedTuple):
    """Something that deserves the whole screen."""

    title: str
    words: str
    mood: str


def suit_icon(suit: Suit) -> str:
    return f"cards-{suit.removesuffix('s')}"


def paint_card(painter: QPainter, rect: QRectF, mood: str, unit: float = 1) -> None:
    paint_panel(painter, rect, colours().card, radius=12 * unit)
    inset = 7 * unit
    paint_panel(painter, rect.adjusted(inset, inset, -inset, -inset), "", mood_look(mood).light, 7 * unit, 1.5 * unit)


def paint_heading(painter: QPainter, rect: QRectF, face: CardFace) -> None:
    """The Tone or season in colour, symbol and word."""
    colour, _, symbol = mood_look(face.mood)
    side = rect.height()
    type_ = font(SERIF, side * 0.74, bold=True)
    right = rect.right()
    if card := face.playing_card:
        ink = RED if card.suit in ("hearts", "diamonds") else colours().on_card
        rank = TextBlock(card.rank, type_, 4000)
        paint_icon(
            painter,
            QRectF(right - side * 0.8, rect.top() + side * 0.1, side * 0.8, side * 0.8),
            suit_icon(card.suit),
            ink,
        )
        right -= side * 0.85 + rank.width
        rank.paint(painter, right, rect.top() + (side - rank.height) / 2, ink)
    paint_icon(painter, QRectF(rect.left(), rect.top() + side * 0.1, side * 0.8, side * 0.8), symbol, colour)
    heading = fitted(face.heading, type_, right - rect.left() - side * 1.2, side, 9)
    heading.paint(painter, rect.left() + side, rect.top() + (side - heading.height) / 2, colour)


def paint_or(painter: QPainter, rect: QRectF, size: float) -> None:
    """Between a card's alternatives."""
    c, words = colours(), TextBlock("or", font(SERIF, size * 0.85, italic=True), 4000)
    middle, gap = rect.center(), size * 0.9
    words.paint(painter, middle.x() - words.width / 2, middle.y() - words.height * 0.56, c.faint_on_card)
    painter.setPen(QPen(QColor(c.faint_on_card), size / 28))
    for way in (-1, 1):
        painter.drawLine(middle + QPointF(way * gap, 0), middle + QPointF(way * gap * 3, 0))


def paint_back(painter: QPainter, rect: QRectF, words: str = "") -> None:
    c = colours()
    paint_panel(painter, rect, BACK, radius=12)
    paint_panel(painter, rect.adjusted(7, 7, -7, -7), "", c.gold, 7, 1.5)
    unit = min(max(rect.height() / 124, 1), 2)
    centre = rect.center() - QPointF(0, 14 * unit if words else 0)
    painter.setPen(QPen(QColor(c.gold), 1.2))
    for reach in (9 * unit, 17 * unit, 25 * unit):
        corners = ((0, -reach), (reach * 1.5, 0), (0, reach), (-reach * 1.5, 0))
        painter.drawPolygon(QPolygonF([centre + QPointF(*corner) for corner in corners]))
    name = TextBlock(words, font(SERIF, 21 * unit), rect.width(), centred=True)
    name.paint(painter, rect.left(), centre.y() + 29 * unit, c.card)
