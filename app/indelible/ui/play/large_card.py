"""The card in type that reads from across the room."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAccessible, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from indelible.games.core.protocol import Command
from indelible.ui.play.type_sizes import LARGE_CARD
from indelible.ui.widgets.card_face import CardFace
from indelible.ui.widgets.controls import Button
from indelible.ui.widgets.set_card import SetCard


class LargeCard(QWidget):
    """Lies over the map while one of its events is chosen, which is never while someone has to draw.

    With `choose` it is the laptop's: a click chooses an event, and a button puts it away.
    """

    accessible_role = QAccessible.Role.Grouping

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
            face, face.passages, over.width() * 0.92, over.height() * 0.96 - foot, LARGE_CARD * self._scale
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
