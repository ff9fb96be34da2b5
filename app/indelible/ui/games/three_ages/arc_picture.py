"""A picture of an arc: each Age's cards by Tone, its End, and the turns on which that End can come."""

from collections import Counter

from PySide6.QtCore import QRectF
from PySide6.QtGui import QAccessible, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from indelible.cards.ages import TONES, Tone
from indelible.games.three_ages.arcs import AGES, AgePlan, Arc
from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.games.three_ages.tones import paint_tone
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.typeset import TextBlock

LINE, LABEL, WORDS = 46, 70, 330


def tones_of(age: AgePlan, players: int) -> list[Tone | None]:
    """None for each card whose Tone is left to chance."""
    known = [tone for tone, count in zip(TONES, age.mix or (0, 0, 0), strict=True) for _ in range(count)]
    return [*known, *[None] * (3 * players - len(known))]


def in_words(age: AgePlan, players: int) -> tuple[str, str]:
    counts = Counter(tones_of(age, players))
    mix = ", ".join(f"{count} {tone.title() if tone else 'by chance'}" for tone, count in counts.items())
    first, last = age.guaranteed + 1, 3 * players + 1
    return mix, f"{age.end.title() if age.end else 'Any'} End on turn {first}" + f" to {last}" * (first < last)


class ArcPicture(QWidget):
    accessible_role = QAccessible.Role.Graphic

    def __init__(self) -> None:
        super().__init__()
        self._arc: Arc | None = None
        self.setFixedHeight(len(AGES) * LINE)

    def show_arc(self, arc: Arc) -> None:
        self._arc = arc
        told = (f"{name}: {'; '.join(in_words(age, arc.players))}" for name, age in zip(AGES, arc.ages, strict=True))
        self.setAccessibleName(". ".join(told))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (arc := self._arc):
            return
        c, cards = colours(), 3 * arc.players
        step = min(34.0, (self.width() - LABEL - WORDS) / (cards + 1.5))
        with QPainter(self) as painter:
            for line, (name, age) in enumerate(zip(AGES, arc.ages, strict=True)):
                top = line * LINE
                TextBlock(name, font(SERIF, 21), LABEL).paint(painter, 0, top + 7, c.text)
                for place, tone in enumerate(tones_of(age, arc.players)):
                    paint_tone(painter, QRectF(LABEL + place * step, top + 2, step - 4, 38), tone)
                paint_tone(painter, QRectF(LABEL + (cards + 0.3) * step, top + 2, step, 38), age.end, end=True)
                words = TextBlock("\n".join(in_words(age, arc.players)), font(SANS, 14), WORDS)
                words.paint(painter, LABEL + (cards + 1.8) * step, top + 3, c.muted)
