"""The face of one poker-size card. Measures are in points."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from indelible.book.moods import MOODS
from indelible.cards.ages import AgeCard, AgeDeck
from indelible.cards.decks import Deck
from indelible.cards.effects import describe
from indelible.cards.oracle import OracleCard
from indelible.export.layout.paragraph import Paragraph
from indelible.world.palette import Palette

WIDTH, HEIGHT = 180, 252
_BORDER, _MARGIN, _BAND = 8, 17, 28
_LARGEST = 13.0
Style = Literal["lead", "vibe", "item", "effect", "or"]


class PrintedCard(NamedTuple):
    # A Tone or a suit, which gives the symbol, and that Tone or the suit's season, which gives the colour.
    kind: str
    mood: str
    title: str
    corner: str
    texts: tuple[tuple[Style, str], ...]
    foot: str


def printed_cards(deck: Deck) -> list[PrintedCard]:
    if isinstance(deck, AgeDeck):
        return [_age_card(card, deck.name) for card in deck.cards]
    return [_oracle_card(card, deck.name) for card in deck.cards]


def _age_card(card: AgeCard, deck: str) -> PrintedCard:
    texts: list[tuple[Style, str]] = [("vibe", card.vibe) if card.is_end else ("lead", card.prompt)]
    texts += [("item", text) for text in (card.prompts if card.is_end else card.questions)]
    return PrintedCard(card.tone, card.tone, card.tone.title(), card.verb, tuple(texts), deck)


def _oracle_card(card: OracleCard, deck: str) -> PrintedCard:
    texts: list[tuple[Style, str]] = []
    for option in card.options:
        texts += [("or", "— or —"), ("lead", option.text) if option.text else ("vibe", "Read it from the booklet.")]
        if option.effects:
            texts.append(("effect", " · ".join(map(describe, option.effects))))
    season = card.face.season
    return PrintedCard(card.suit, season, season, f"{card.rank} of {card.suit}", tuple(texts[1:]), deck)


def paint_card(painter: QPainter, x: float, y: float, card: PrintedCard) -> None:
    colour, ink = (QColor(Palette("plain").ink(name)) for name in (MOODS[card.mood], "ink"))
    painter.save()
    painter.translate(x, y)
    _paint_frame(painter, card, colour)
    top, room = _BORDER + _BAND + 8, HEIGHT - _BORDER - _BAND - 8 - 26
    size = _LARGEST
    while _height(paragraphs := _set(card, size), size) > room:
        size *= 0.95 if size > 6 else 0.85
    y = top + (room - _height(paragraphs, size)) * 0.3
    for (style, _), paragraph in zip(card.texts, paragraphs, strict=True):
        left = WIDTH - _MARGIN - paragraph.measure
        if style == "item":
            dot = QPainterPath()
            dot.addEllipse(QPointF(_MARGIN + size * 0.2, y + size * 0.6), size * 0.13, size * 0.13)
            painter.fillPath(dot, colour)
        paragraph.paint(painter, left, y, colour if style in ("effect", "or") else ink)
        y += paragraph.height + size * 0.4
    painter.restore()


def _set(card: PrintedCard, size: float) -> list[Paragraph]:
    scales: dict[Style, float] = {"lead": 1, "vibe": 1, "item": 0.86, "effect": 0.76, "or": 0.8}
    return [
        Paragraph(
            text,
            size * scales[style],
            WIDTH - 2 * _MARGIN - (size * 0.8 if style == "item" else 0),
            italic=style in ("vibe", "effect", "or"),
            align="centre" if style == "or" else "left",
        )
        for style, text in card.texts
    ]


def _height(paragraphs: list[Paragraph], size: float) -> float:
    return sum(paragraph.height for paragraph in paragraphs) + size * 0.4 * (len(paragraphs) - 1)


def _paint_frame(painter: QPainter, card: PrintedCard, colour: QColor) -> None:
    frame, band, white = QPainterPath(), QPainterPath(), QColor("white")
    frame.addRoundedRect(QRectF(_BORDER, _BORDER, WIDTH - 2 * _BORDER, HEIGHT - 2 * _BORDER), 6, 6)
    band.addRect(QRectF(0, 0, WIDTH, _BORDER + _BAND))
    painter.fillPath(frame.intersected(band), colour)
    painter.strokePath(frame, QPen(colour, 0.8))
    middle = _BORDER + _BAND / 2
    painter.fillPath(QTransform(0.75, 0, 0, 0.75, _MARGIN + 6, middle).map(_symbol(card.kind)), white)
    title = Paragraph(card.title, 14)
    title.paint(painter, _MARGIN + 17, middle - title.height / 2, white)
    room = WIDTH - 2 * _MARGIN - 23 - title.width
    corner = Paragraph.fitted(card.corner, 12.5, room, 1 + len(card.corner) // 24, italic=True, align="right")
    corner.paint(painter, WIDTH - _MARGIN - room, middle - corner.height / 2, white)
    foot = Paragraph.fitted(card.foot, 7, WIDTH - 2 * _MARGIN, italic=True, align="centre")
    foot.paint(painter, _MARGIN, HEIGHT - _BORDER - 13, colour)


def _symbol(kind: str) -> QPainterPath:
    """Drawn, about 20 units across, because the typeface has no suits and a printer may have no fallback."""
    match kind:
        case "bright":
            rays = [QTransform().rotate(45 * n).map(_polygon((-1.6, -6.2), (0, -10.5), (1.6, -6.2))) for n in range(8)]
            return _together(_disc(0, 0, 4.8), *rays)
        case "twilight":
            moon = _disc(0, 0, 850).subtracted(_disc(450, -300, 720))  # Large, so that its curves stay smooth.
            return QTransform.fromScale(0.01, 0.01).map(moon)
        case "bleak":
            return _polygon((2.5, -10), (-6, 1.5), (-0.8, 1.5), (-2.5, 10), (6, -2), (0.8, -2))
        case "diamonds":
            return _polygon((0, -9.5), (7, 0), (0, 9.5), (-7, 0))
        case "hearts":
            return _heart()
    stem = _polygon((0, -1), (3.2, 9), (-3.2, 9))
    if kind == "clubs":
        return _together(_disc(0, -5, 4.2), _disc(-4.6, 1.5, 4.2), _disc(4.6, 1.5, 4.2), _disc(0, 0, 2), stem)
    return _together(QTransform(0.95, 0, 0, -0.88, 0, -2.2).map(_heart()).toReversed(), stem)


def _heart() -> QPainterPath:
    heart = QPainterPath(QPointF(0, -4))
    heart.cubicTo(3, -12, 16, -5, 0, 8.5)
    heart.cubicTo(-16, -5, -3, -12, 0, -4)
    return heart


def _disc(x: float, y: float, radius: float) -> QPainterPath:
    disc = QPainterPath()
    disc.addEllipse(QPointF(x, y), radius, radius)
    return disc


def _polygon(*corners: tuple[float, float]) -> QPainterPath:
    polygon = QPainterPath()
    polygon.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    polygon.closeSubpath()
    return polygon


def _together(*parts: QPainterPath) -> QPainterPath:
    whole = QPainterPath()
    whole.setFillRule(Qt.FillRule.WindingFill)
    for part in parts:
        whole.addPath(part)
    return whole
