"""The card in type that reads from across the room."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from indelible.games.core.protocol import Command
from indelible.render.fonts import SERIF, font
from indelible.ui.play.type_sizes import SOFA_CARD
from indelible.ui.widgets.card_face import CardFace, CardPassage, paint_card, paint_heading
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.typeset import TextBlock

LEAST = 12


class SetCard:
    """A card set in `size` pixels, or in smaller type if that is the only way to fit the height."""

    def __init__(
        self, face: CardFace, passages: Sequence[CardPassage], width: float, height: float, size: float
    ) -> None:
        self._face, self._passages, self.width = face, passages, width
        self.size = max(round(size), LEAST)
        while self._set() > height and self.size > LEAST:
            self.size -= 1

    def _set(self) -> float:
        size = self.size
        self._margin = size * 0.8
        self.places: list[tuple[float, TextBlock, CardPassage]] = []
        top = self._margin + size * 1.5
        for passage in self._passages:
            is_or = passage.style == "or"
            type_ = font(SERIF, size * (0.75 if is_or else 1), italic=is_or or passage.style == "vibe")
            words = "— or —" if is_or else "\n".join(filter(None, (passage.text, passage.effects)))
            paragraph = TextBlock(words, type_, self.width - 2 * self._margin, is_or)
            self.places.append((top, paragraph, passage))
            top += paragraph.height + size * 0.25
        self.height = top + self._margin * 0.6
        return self.height

    def paint(self, painter: QPainter, left: float, top: float) -> None:
        c, margin = colours(), self._margin
        paint_card(painter, QRectF(left, top, self.width, self.height), self._face.mood, self.size / 26)
        heading = QRectF(left + margin, top + margin * 0.8, self.width - 2 * margin, self.size * 1.35)
        paint_heading(painter, heading, self._face)
        for down, paragraph, passage in self.places:
            faint = passage.state in ("later", "passed") or passage.style == "or"
            paragraph.paint(painter, left + margin, top + down, c.faint_on_card if faint else c.on_card)


class LargeCard(QWidget):
    """Lies over the map while the card is being read. On the laptop a click chooses an event, or puts the card down."""

    def __init__(self, over: QWidget, choose: Callable[[Command], object] | None = None) -> None:
        super().__init__(over)
        self._over, self._choose = over, choose
        self._face: CardFace | None = None
        self._scale = 1.0
        self._put_down = ""
        self.card: SetCard | None = None
        over.installEventFilter(self)
        self.hide()

    def show_face(self, face: CardFace | None, scale: float) -> None:
        if face is None:
            self._put_down = ""
        face = face if face and face.reading and face.key != self._put_down else None
        if (face, scale) != (self._face, self._scale):
            self._face, self._scale = face, scale
            self._set()

    def put_down(self) -> None:
        if self._face:
            self._put_down, self._face = self._face.key, None
            self._set()

    def _set(self) -> None:
        over, face = self._over, self._face
        self.card = face and SetCard(
            face, face.passages, over.width() * 0.92, over.height() * 0.96, SOFA_CARD * self._scale
        )
        if self.card and face:
            width, height = round(self.card.width), round(self.card.height)
            self.setGeometry((over.width() - width) // 2, (over.height() - height) // 2, width, height)
            self.setAccessibleName(" ".join(passage.text for passage in face.passages))
            self.update()
        self.setVisible(face is not None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._set()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._choose and self.card:
            y = event.position().y()
            under = (passage.command for top, words, passage in self.card.places if top <= y <= top + words.height)
            if command := next(under, None):
                self._choose(command)
            else:
                self.put_down()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.card:
            with QPainter(self) as painter:
                self.card.paint(painter, 0, 0)
