"""The card in the side column, and its turning over."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGraphicsEffect, QWidget

from indelible.games.core.protocol import Command
from indelible.ui.widgets.card_face import CardFace, CardPassage, paint_back, paint_card, paint_heading
from indelible.ui.widgets.controls import Button, Text, magnify
from indelible.ui.widgets.layouts import column, fill

TURN_MILLISECONDS = 320


class CardWidget(QWidget):
    def __init__(self, face: CardFace, size: int, choose: Callable[[Command], object]) -> None:
        super().__init__()
        self._face, self._heading_height = face, magnify(size * 1.45)
        self.setAccessibleName(f"{face.heading}, {face.playing_card}" if face.playing_card else face.heading)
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


def _passage(passage: CardPassage, size: int, choose: Callable[[Command], object]) -> QWidget:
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


class CardBack(QWidget):
    """The deck, face down."""

    def __init__(self, words: str) -> None:
        super().__init__()
        self._words = words
        self.setAccessibleName(f"{words}, face down")
        self.setFixedHeight(128)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_back(painter, QRectF(self.rect()), self._words)


class TurnOver(QGraphicsEffect):
    """Shows a new card turning over. It can be clicked all the while, so nobody waits for it."""

    def __init__(self, card: CardWidget) -> None:
        super().__init__(card)
        self._turn = QVariantAnimation(self, startValue=-1.0, endValue=1.0, duration=TURN_MILLISECONDS)
        self._turn.valueChanged.connect(self._step)
        self._turn.start()
        card.setGraphicsEffect(self)

    def _step(self, turn: float) -> None:
        self.setEnabled(turn < 1)
        self.update()

    def draw(self, painter: QPainter) -> None:
        turn, rect = self._turn.currentValue(), self.sourceBoundingRect()
        picture = self.sourcePixmap(Qt.CoordinateSystem.LogicalCoordinates)
        painter.save()
        painter.translate(rect.width() * (1 - abs(turn)) / 2, 0)
        painter.scale(max(abs(turn), 0.01), 1)
        if turn < 0:
            paint_back(painter, rect)
        else:
            painter.drawPixmap(0, 0, picture)
        painter.restore()
