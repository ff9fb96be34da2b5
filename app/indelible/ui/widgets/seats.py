"""A player's name and contempt tokens, as the laptop and the projector both paint them."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from indelible.games.core.table import Player
from indelible.render.fonts import SANS, font
from indelible.ui.widgets.controls import paint_panel
from indelible.ui.widgets.theme import colours, paint_icon
from indelible.ui.widgets.typeset import TextBlock, elided, measured

TOKEN, TOKEN_SHADE, TOKEN_RIM = "#c2271d", "#5c0f0a", "#ffd9c2"
# Sizes are shares of the seat's height.
TOKEN_SIZE, TOKEN_STEP, NAME_SIZE, LEAST_NAME_SIZE = 0.8, 0.24, 0.41, 0.32
MOST_SPREAD = 3


def pile_width(tokens: int, height: float) -> float:
    return height * (1 + TOKEN_STEP * (min(max(tokens, 1), MOST_SPREAD) - 1))


def paint_token(painter: QPainter, rect: QRectF, number: int = 0) -> None:
    side = rect.width()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(TOKEN_SHADE), side * 0.06))
    painter.setBrush(QColor(TOKEN))
    painter.drawEllipse(rect)
    painter.setPen(QPen(QColor(TOKEN_RIM), side * 0.04))
    painter.drawEllipse(rect.center(), side * 0.38, side * 0.38)
    if number:
        figures = TextBlock(str(number), font(SANS, side * 0.52, bold=True), 4000)
        middle = rect.center() - QPointF(figures.width, figures.height) / 2
        figures.paint(painter, middle.x(), middle.y(), "#ffffff")
    else:
        paint_icon(painter, rect.adjusted(side * 0.2, side * 0.2, -side * 0.2, -side * 0.2), "fire", TOKEN_RIM)


def paint_seat(
    painter: QPainter, rect: QRectF, player: Player, active: bool, socket: bool, lit: bool = False, to_slide: float = 0
) -> None:
    """With `socket`, a player who holds no contempt has an empty ring where a token would lie.

    The top token still has `to_slide` of the way to come, from the far end of the seat.
    """
    c, height, tokens = colours(), rect.height(), player.contempt
    ink = c.frame if active else c.text
    paint_panel(painter, rect, c.text if active else c.hover if lit else c.raised, TOKEN * bool(tokens), height / 2)
    pile = pile_width(tokens, height) if tokens or socket else 0
    face = font(SANS, height * NAME_SIZE, bold=active)
    room = rect.width() - (pile + height * 0.3 if pile else height * 0.5)
    while measured(player.name, face, 4000)[0] > room and face.pixelSize() > height * LEAST_NAME_SIZE:
        face = font(SANS, face.pixelSize() - 1, bold=active)
    name = TextBlock(elided(player.name, face, room), face, 4000)
    left = rect.left() + height * 0.32 if pile else rect.center().x() - name.width / 2
    name.paint(painter, left, rect.center().y() - name.height / 2, ink)
    side = height * TOKEN_SIZE
    top = QRectF(rect.right() - (height + side) / 2, rect.center().y() - side / 2, side, side)
    for under in reversed(range(min(tokens, MOST_SPREAD))):
        back = under * height * TOKEN_STEP if under else to_slide * (rect.width() - height)
        paint_token(painter, top.translated(-back, 0), tokens * (tokens > MOST_SPREAD) * (not under))
    if socket and not tokens:
        faint = QColor(ink)
        faint.setAlphaF(0.9 if lit else 0.5)
        painter.setPen(QPen(faint, 1.3, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(top.center(), side * 0.42, side * 0.42)
        inset = side * 0.24
        paint_icon(painter, top.adjusted(inset, inset, -inset, -inset), "fire", faint.name(QColor.NameFormat.HexArgb))


def seat_places(players: int, width: float, height: float, gap: float = 4, rows: int = 2) -> list[QRectF]:
    """In one row or two, clockwise from the top left."""
    across = -(-players // rows)
    wide, high = (width - gap * (across - 1)) / across, (height - gap * (rows - 1)) / rows
    cells = [(place, 0) for place in range(across)] + [(place, 1) for place in reversed(range(across))]
    return [QRectF(x * (wide + gap), y * (high + gap), wide, high) for x, y in cells[:players]]
