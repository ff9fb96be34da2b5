"""A game's decks at set-up: each with a line on its flavour, and the chosen one with a sample card."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QAccessible, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.widgets.card_face import CardFace, paint_back
from indelible.ui.widgets.controls import Focusable, grow_with_text, paint_panel
from indelible.ui.widgets.layouts import column, row
from indelible.ui.widgets.set_card import SetCard
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.typeset import TextBlock, elided, measured

PADDING, NAME, FLAVOUR = 12, 23, 15
SAMPLE = QSize(420, 230)


class DeckTile(Focusable):
    def __init__(self, name: str, flavour: str) -> None:
        super().__init__(name)
        self.setAccessibleDescription(flavour)
        self.setCheckable(True)
        self.setAutoExclusive(True)
        grow_with_text(self)

    def heightForWidth(self, width: int) -> int:
        return 46 + measured(self.accessibleDescription(), font(SANS, FLAVOUR), width - 2 * PADDING)[1]

    def sizeHint(self) -> QSize:
        return QSize(400, self.heightForWidth(400))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, chosen, room = colours(), self.isChecked(), self.width() - 2 * PADDING
        with QPainter(self) as painter:
            paint_panel(painter, QRectF(self.rect()), c.hover if self.underMouse() else c.raised, c.accent * chosen)
            name = TextBlock(elided(self.label, font(SERIF, NAME), room), font(SERIF, NAME), 4000)
            name.paint(painter, PADDING, 7, c.accent if chosen else c.text)
            TextBlock(self.accessibleDescription(), font(SANS, FLAVOUR), room).paint(painter, PADDING, 36, c.muted)
            self.paint_focus(painter)


class SampleCard(QWidget):
    """Face down for a deck that has no sample, since any of its cards might be one to screen out."""

    accessible_role = QAccessible.Role.StaticText

    def __init__(self) -> None:
        super().__init__()
        self._face: CardFace | None = None
        self.setFixedSize(SAMPLE)

    def show_face(self, face: CardFace | None) -> None:
        self._face = face
        words = " ".join(passage.text for passage in face.passages) if face else ""
        self.setAccessibleName(f"A sample card: {words}" if face else "A card, face down")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._face:
                SetCard(self._face, self._face.passages, self.width(), self.height(), 22).paint(painter, 0, 0)
            else:
                paint_back(painter, QRectF(self.rect()))


class DeckChooser(QWidget):
    changed = Signal()

    def __init__(self, decks: Mapping[str, tuple[str, str]]) -> None:
        """Each deck's name and flavour, by its key. The first is chosen."""
        super().__init__()
        self._tiles = {key: DeckTile(*words) for key, words in decks.items()}
        self.sample = SampleCard()
        self.setLayout(row(column(*self._tiles.values(), None, spacing=6), column(self.sample, None), spacing=14))
        next(iter(self._tiles.values())).setChecked(True)
        for tile in self._tiles.values():
            tile.toggled.connect(self._toggled)

    def _toggled(self, on: bool) -> None:
        if on:
            self.changed.emit()

    @property
    def key(self) -> str:
        return next(key for key, tile in self._tiles.items() if tile.isChecked())
