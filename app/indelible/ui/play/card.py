"""The card in the side column, and its turning over."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from indelible.games.protocol import Command
from indelible.ui.controls import Button, Text
from indelible.ui.layouts import column, fill
from indelible.ui.play.face import CardFace, Passage, paint_back, paint_card, paint_heading
from indelible.ui.theme import colours

TURN_MILLISECONDS = 320


class Card(QWidget):
    def __init__(self, face: CardFace, size: int, choose: Callable[[Command], object]) -> None:
        super().__init__()
        self._face, self._heading_height = face, round(size * 1.45)
        self.setAccessibleName(f"{face.heading} {face.corner}")
        layout = column(self._heading_height, spacing=4)
        layout.setContentsMargins(17, 14, 17, 16)
        for passage in face.passages:
            layout.addWidget(_passage(passage, size, choose))
            fill(layout, [Text(passage.effects, size - 5, "faint_on_card", bold=True)] if passage.effects else [])
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_card(painter, QRectF(self.rect()), self._face.mood)
            paint_heading(painter, QRectF(18, 13, self.width() - 38, self._heading_height), self._face)


def _passage(passage: Passage, size: int, choose: Callable[[Command], object]) -> QWidget:
    if passage.style == "or":
        return Text("— or —", size - 3, "faint_on_card", serif=True, italic=True, centred=True)
    size -= 2 * (passage.style == "item")
    if passage.command:
        tick = "check" if passage.state == "chosen" else ""
        button = Button(
            passage.text, partial(choose, passage.command), "paper", icon=tick, size=size - 1, wrap=True, serif=True
        )
        button.setCheckable(bool(tick))
        button.setChecked(bool(tick))
        return button
    colour = "faint_on_card" if passage.state in ("later", "passed") else "on_card"
    bold = passage.style == "item" and passage.state == "chosen"
    return Text(passage.text, size, colour, serif=True, italic=passage.style == "vibe", bold=bold)


class Back(QWidget):
    """The deck, face down."""

    def __init__(self, words: str) -> None:
        super().__init__()
        self._words = words
        self.setAccessibleName(f"{words}, face down")
        self.setFixedHeight(128)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_back(painter, QRectF(self.rect()), self._words)


class TurnOver(QWidget):
    """Lies on a new card for a moment. Clicks pass through, so nobody waits for it."""

    def __init__(self, card: Card) -> None:
        picture = card.grab()
        super().__init__(card)
        self._picture: QPixmap = picture
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(card.rect())
        self._turn = QVariantAnimation(self, startValue=-1.0, endValue=1.0, duration=TURN_MILLISECONDS)
        self._turn.valueChanged.connect(self._step)
        self._turn.finished.connect(self.deleteLater)
        self._turn.start()
        self.show()

    def _step(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        turn, rect = self._turn.currentValue(), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.fillRect(rect, QColor(colours().frame))
            painter.translate(rect.width() * (1 - abs(turn)) / 2, 0)
            painter.scale(max(abs(turn), 0.01), 1)
            if turn < 0:
                paint_back(painter, rect)
            else:
                painter.drawPixmap(0, 0, self._picture)
