"""The card in the side column, and its turning over."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QAccessible, QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGraphicsEffect, QWidget

from indelible.games.core.protocol import Command
from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.widgets.card_face import CardFace, CardPassage, paint_back, paint_card, paint_heading, paint_or
from indelible.ui.widgets.controls import TARGET, Focusable, Text, grow_with_text, magnify, paint_panel
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.typeset import TextBlock, measured

TURN_MILLISECONDS = 320
# Around the passages, and inside each.
MARGIN, PADDING = 10, 6
LEAST_TYPE = 15
# A size at which only the card's heading shows.
FOLDED = 0


def _type_of(passage: CardPassage, size: int) -> QFont:
    """What is not in play just now is set smaller, which leaves room for what is."""
    share = 0.82 if passage.state in ("later", "passed") else 0.94 if passage.style == "item" else 1
    return font(SERIF, max(size * share, min(size, LEAST_TYPE + 1)), italic=passage.style == "vibe")


def _effects_type(size: int) -> QFont:
    return font(SANS, max(size * 0.72, 13), bold=True)


class Choice(Focusable):
    """A passage that can be chosen."""

    def __init__(self, passage: CardPassage, on_press: Callable[[], object]) -> None:
        super().__init__(passage.text, on_press)
        self.face = QFont()
        self._chosen, self._faint = passage.state == "chosen", passage.state == "passed"
        self.setCheckable(self._chosen)
        self.setChecked(self._chosen)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, words = colours(), TextBlock(self.label, self.face, self.width() - 2 * PADDING)
        lit = self._chosen or self.underMouse()
        with QPainter(self) as painter:
            paint_panel(
                painter,
                QRectF(self.rect()),
                c.card_hover if lit else c.card_choice,
                c.gold if lit else c.card_edge,
                6,
                1.5,
            )
            words.paint(
                painter, PADDING, (self.height() - words.height) / 2, c.faint_on_card if self._faint else c.on_card
            )
            self.paint_focus(painter, c.on_card, 6)


class CardWidget(QWidget):
    """Its type size is set from outside, to whatever lets all of the column stay in sight."""

    accessible_role = QAccessible.Role.Grouping

    def __init__(self, face: CardFace, choose: Callable[[Command], object]) -> None:
        super().__init__()
        self.face, self._heading = face, magnify(27)
        self.type_size = LEAST_TYPE
        self.setAccessibleName(f"{face.heading}, {face.playing_card}" if face.playing_card else face.heading)
        self._words: list[Text | Choice | None] = [_passage(passage, choose) for passage in face.passages]
        self._effects = [Text(p.effects, colour="faint_on_card") if p.effects else None for p in face.passages]
        for widget in filter(None, (*self._words, *self._effects)):
            widget.setParent(self)
        grow_with_text(self)

    def set_type_size(self, size: int) -> None:
        if size != self.type_size:
            self.type_size = size
            self.updateGeometry()
            self._arrange()

    def height_at(self, width: int, size: int) -> int:
        places = self._places(width, size)
        return (places[-1][1].y() + places[-1][1].height() if places else MARGIN + self._heading + 2) + MARGIN

    def _places(self, width: int, size: int) -> list[tuple[QRect, QRect]]:
        """Of each passage's words, and of its effects."""
        places: list[tuple[QRect, QRect]] = []
        top, room = MARGIN + self._heading + 1, width - 2 * (MARGIN + PADDING)
        for passage in self.face.passages if size != FOLDED else ():
            height = measured(passage.text, _type_of(passage, size), room)[1] + 2
            if passage.style == "or":
                words = QRect(MARGIN, top, width - 2 * MARGIN, round(size * 0.8))
            elif passage.command:
                words = QRect(MARGIN, top + 3, width - 2 * MARGIN, max(height + PADDING, TARGET))
            else:
                words = QRect(MARGIN + PADDING, top + 3, room, height)
            effects = measured(passage.effects, _effects_type(size), room)[1] + 2 if passage.effects else 0
            top = words.y() + words.height() + effects
            places.append((words, QRect(MARGIN + PADDING, top - effects, room, effects)))
        return places

    def _arrange(self) -> None:
        size, places = self.type_size, self._places(self.width(), self.type_size)
        for widget in filter(None, (*self._words, *self._effects)):
            widget.setHidden(size == FOLDED)
        for passage, words, effects, rects in zip(self.face.passages, self._words, self._effects, places, strict=False):
            for part, face, rect in zip(
                (words, effects), (_type_of(passage, size), _effects_type(size)), rects, strict=True
            ):
                if part:
                    part.face = face
                    part.setGeometry(rect)
        self.update()

    def heightForWidth(self, width: int) -> int:
        return self.height_at(width, self.type_size)

    def sizeHint(self) -> QSize:
        return QSize(200, self.heightForWidth(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_card(painter, QRectF(self.rect()), self.face.mood, 0.75)
            left = MARGIN + PADDING - 2
            paint_heading(painter, QRectF(left, MARGIN + 1, self.width() - 2 * left, self._heading), self.face)
            for passage, (rect, _) in zip(self.face.passages, self._places(self.width(), self.type_size), strict=False):
                if passage.style == "or":
                    paint_or(painter, QRectF(rect).translated(0, 1), self.type_size)


def _passage(passage: CardPassage, choose: Callable[[Command], object]) -> Text | Choice | None:
    if passage.style == "or":
        return None
    if passage.command:
        return Choice(passage, partial(choose, passage.command))
    return Text(passage.text, colour="faint_on_card" if passage.state in ("later", "passed") else "on_card")


class DeckButton(Focusable):
    """The deck, face down. Pressing it draws, as the gold control does."""

    def __init__(self, words: str, on_press: Callable[[], object]) -> None:
        super().__init__(f"{words}, face down", on_press)
        self._words = words
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedHeight(magnify(132))

    def paintEvent(self, event: QPaintEvent) -> None:
        top = QRectF(self.rect()).adjusted(0, 0, 0, -8)
        with QPainter(self) as painter:
            for under in (2, 1):
                edge = top.adjusted(3 * under, 0, -3 * under, 4 * under)
                paint_panel(painter, edge, colours().card_hover, colours().faint_on_card, 11, 1)
            paint_back(painter, top, self._words)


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
