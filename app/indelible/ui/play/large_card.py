"""The card in type that reads from across the room."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from indelible.games.core.protocol import Command
from indelible.render.fonts import SERIF, font
from indelible.ui.play.type_sizes import SOFA_CARD
from indelible.ui.widgets.card_face import CardFace, CardPassage, paint_card, paint_heading, paint_or
from indelible.ui.widgets.controls import Button, paint_panel
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.typeset import TextBlock

LEAST = 12
# Passages that are not in play just now are set at this share of the size.
ASIDE = 0.66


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
        self._margin = size * 0.66
        self.places: list[tuple[float, TextBlock, CardPassage]] = []
        top = self._margin + size * 1.3
        for passage in self._passages:
            aside = passage.style == "or" or passage.state in ("later", "passed")
            type_ = font(SERIF, size * (ASIDE if aside else 1), italic=passage.style == "vibe")
            words = TextBlock(
                "\n".join(filter(None, (passage.text, passage.effects))), type_, self.width - 2 * self._margin
            )
            self.places.append((top, words, passage))
            top += words.height + size * 0.25
        self.height = top + self._margin * 0.6
        return self.height

    def paint(self, painter: QPainter, left: float, top: float, buttons: bool = False) -> None:
        """With `buttons`, the passages that can be chosen look it."""
        c, margin, pad = colours(), self._margin, self.size * 0.2
        paint_card(painter, QRectF(left, top, self.width, self.height), self._face.mood, self.size / 30)
        heading = QRectF(left + margin, top + margin * 0.7, self.width - 2 * margin, self.size * 1.25)
        paint_heading(painter, heading, self._face)
        for down, words, passage in self.places:
            rect = QRectF(left + margin, top + down, self.width - 2 * margin, words.height)
            if passage.style == "or":
                paint_or(painter, rect, self.size)
            elif buttons and passage.command:
                paint_panel(painter, rect.adjusted(-pad, -pad / 2, pad, pad / 2), c.card_choice, radius=pad)
            words.paint(
                painter, rect.x(), rect.y(), c.faint_on_card if passage.state in ("later", "passed") else c.on_card
            )


class LargeCard(QWidget):
    """Lies over the map while one of its events is chosen, which is never while someone has to draw.

    With `choose` it is the laptop's: a click chooses an event, and a button puts it away.
    """

    def __init__(self, over: QWidget, choose: Callable[[Command], object] | None = None) -> None:
        super().__init__(over)
        self._over, self._choose = over, choose
        self._face: CardFace | None = None
        self._scale = 1.0
        self._put_down = ""
        self.card: SetCard | None = None
        self._away = (
            Button("Put the card away to see the map (Esc)", self.put_down, icon="eye-outline") if choose else None
        )
        if self._away:
            self._away.setParent(self)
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
        over, face, foot = self._over, self._face, 0
        if self._away:
            self._away.set_size(max(16, round(26 * self._scale)))
            foot = self._away.sizeHint().height() + 6
        self.card = face and SetCard(
            face, face.passages, over.width() * 0.92, over.height() * 0.96 - foot, SOFA_CARD * self._scale
        )
        if self.card and face:
            width, height = round(self.card.width), round(self.card.height) + foot
            self.setGeometry((over.width() - width) // 2, (over.height() - height) // 2, width, height)
            if self._away:
                across = min(width, round(self._away.natural_width()))
                self._away.setGeometry((width - across) // 2, height - foot + 6, across, foot - 6)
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
                self.card.paint(painter, 0, 0, buttons=self._choose is not None)
