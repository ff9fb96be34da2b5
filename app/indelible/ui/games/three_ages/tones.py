"""Cards of Three Ages in miniature: each Tone has its colour and its symbol."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from indelible.cards.ages import Tone
from indelible.render.fonts import SERIF, font
from indelible.ui.widgets.controls import TARGET, Focusable, magnify, paint_panel, set_tip
from indelible.ui.widgets.theme import colours, mood_look, paint_icon
from indelible.ui.widgets.typeset import elided, fitted

WIDE, HIGH, GAP = 26, 34, 4
TILE, PADDING = 200, 10


def paint_tone(painter: QPainter, rect: QRectF, tone: Tone | None, end: bool = False) -> None:
    """None is a card of any Tone. An End of Age has a heavy edge."""
    c = colours()
    _, fill, symbol = mood_look(tone) if tone else ("", "#b5aa98", "help")
    paint_panel(painter, rect, fill, c.text if end else "", 4, 3)
    side = min(rect.width() - 1, 18)
    paint_icon(
        painter, QRectF(rect.center().x() - side / 2, rect.center().y() - side / 2, side, side), symbol, c.on_gold
    )


class AgeTile(Focusable):
    """One Age's name, over the cards drawn in it: each a Tone, and whether it was the End."""

    def __init__(self, age: str, name: str, cards: Sequence[tuple[Tone, bool]]) -> None:
        super().__init__(f"{age}: {name}" if name else age)
        self._named = bool(name)
        set_tip(self, f"{self.label}\nClick to name this Age.")
        self._cards, self._zoom = cards, magnify(100) / 100
        self.setAccessibleDescription(", ".join(f"{tone.title()}{' End of Age' * end}" for tone, end in cards))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)

    def sizeHint(self) -> QSize:
        return QSize(round(TILE * self._zoom), TARGET)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, zoom = colours(), self._zoom
        room, face = self.width() / zoom - 2 * PADDING, font(SERIF, 19)
        step = min(WIDE + GAP, room / max(len(self._cards), 1))
        with QPainter(self) as painter:
            paint_panel(painter, QRectF(self.rect()), c.hover if self.underMouse() else c.raised, radius=11)
            self.paint_focus(painter, radius=11)
            painter.scale(zoom, zoom)
            title = fitted(elided(self.label, font(SERIF, 14), 1.7 * room), face, room, 36, 14)
            # Under the name box, the tile has room for its title alone.
            middle, whole = min(21, self.height() / zoom / 2), self.height() / zoom >= 43 + HIGH
            title.paint(painter, PADDING, middle - title.height / 2, c.text)
            if not self._named:
                paint_icon(painter, QRectF(PADDING + title.width + 8, middle - 8, 16, 16), "pencil-outline", c.muted)
            for place, (tone, end) in enumerate(self._cards if whole else ()):
                paint_tone(painter, QRectF(PADDING + place * step, 43, step * 0.88, HIGH), tone, end)
