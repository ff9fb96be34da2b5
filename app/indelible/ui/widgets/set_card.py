"""A card that is only painted: on the projector, over the map, or as a deck's sample."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from indelible.render.fonts import SERIF, font
from indelible.ui.widgets.card_face import CardFace, CardPassage, paint_card, paint_heading, paint_or
from indelible.ui.widgets.controls import paint_panel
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
                paint_panel(painter, rect.adjusted(-pad, -pad / 2, pad, pad / 2), c.card_choice, c.card_edge, pad)
            words.paint(
                painter, rect.x(), rect.y(), c.faint_on_card if passage.state in ("later", "passed") else c.on_card
            )
