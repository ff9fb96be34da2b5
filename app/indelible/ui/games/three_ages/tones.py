"""Cards of Three Ages in miniature: each Tone has its colour and its symbol."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from indelible.cards.ages import Tone
from indelible.ui.widgets.controls import grow_with_text, paint_panel
from indelible.ui.widgets.theme import MOODS, colours, paint_icon

WIDE, HIGH, GAP = 26, 34, 4


def paint_tone(painter: QPainter, rect: QRectF, tone: Tone | None, end: bool = False) -> None:
    """None is a card of any Tone. An End of Age has a heavy edge."""
    c = colours()
    _, fill, symbol = MOODS[tone] if tone else ("", "#b5aa98", "help")
    paint_panel(painter, rect, fill, c.text if end else "", 4, 3)
    side = min(rect.width() - 4, 18)
    paint_icon(
        painter, QRectF(rect.center().x() - side / 2, rect.center().y() - side / 2, side, side), symbol, c.on_gold
    )


class ToneRow(QWidget):
    """The cards drawn in one Age, each a Tone and whether it was the End."""

    def __init__(self, cards: Sequence[tuple[Tone, bool]]) -> None:
        super().__init__()
        self._cards = cards
        self.setAccessibleName(", ".join(f"{tone.title()}{' End of Age' * end}" for tone, end in cards))
        grow_with_text(self)

    def _across(self, width: int) -> int:
        return max(1, (width + GAP) // (WIDE + GAP))

    def heightForWidth(self, width: int) -> int:
        return math.ceil(len(self._cards) / self._across(width)) * (HIGH + GAP)

    def sizeHint(self) -> QSize:
        return QSize(WIDE, HIGH)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for place, (tone, end) in enumerate(self._cards):
                down, across = divmod(place, self._across(self.width()))
                paint_tone(painter, QRectF(across * (WIDE + GAP), down * (HIGH + GAP), WIDE, HIGH), tone, end)
