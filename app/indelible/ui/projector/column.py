"""The projector's column and strip: what the laptop has beside and under the map, without the controls."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from indelible.games.core.table import Player
from indelible.render.dice import paint_die
from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.play.type_sizes import LARGE_CARD
from indelible.ui.widgets.card_face import CardFace
from indelible.ui.widgets.seats import paint_seat, seat_places
from indelible.ui.widgets.set_card import SetCard
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.trays import GAP, ROW, Tray, lay_out_trays, paint_item, paint_label, paint_tray
from indelible.ui.widgets.typeset import TextBlock, elided, fitted

SEAT_SHAPE, MOST_SEATS_SHARE = 3.5, 0.4


class ColumnContent(NamedTuple):
    # The map's title, or the Age or season.
    heading: str
    words: tuple[str, ...]
    face: CardFace | None
    # Each project's name and die.
    dice: tuple[tuple[str, int], ...]
    scale: float


class StripContent(NamedTuple):
    players: tuple[Player, ...] = ()
    active: int | None = None
    trays: tuple[Tray, ...] = ()
    rows: int = 2


class ProjectorColumn(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.showing: ColumnContent | None = None

    def show_content(self, showing: ColumnContent) -> None:
        if showing != self.showing:
            self.showing = showing
            self.update()

    def card(self, scale: float) -> SetCard | None:
        face = self.showing and self.showing.face
        if not face or face.reading:
            return None
        chosen = any(passage.state == "chosen" for passage in face.passages)
        kept = [passage for passage in face.passages if not (chosen and passage.state == "passed")]
        return SetCard(face, kept, self.width(), self.height(), LARGE_CARD * scale)

    def fitting_scale(self) -> float:
        assert self.showing
        scale = self.showing.scale
        while self._set(None, self.showing, scale) > self.height() and scale > 0.25:
            scale *= 0.95
        return scale

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.showing:
            with QPainter(self) as painter:
                self._set(painter, self.showing, self.fitting_scale())

    def _set(self, painter: QPainter | None, showing: ColumnContent, scale: float) -> float:
        """Paints the column, or with no painter only measures it."""
        c, width, top = colours(), self.width(), 0.0

        def say(words: str, family: str, size: float, colour: str) -> None:
            nonlocal top
            paragraph = TextBlock(words, font(family, size * scale), width)
            if painter:
                paragraph.paint(painter, 0, top, colour)
            top += paragraph.height + 14 * scale

        if card := self.card(scale):
            if painter:
                card.paint(painter, 0, 0)
            top = card.height + 18 * scale
        else:
            say(showing.heading, SERIF, 48, c.accent)
        for words in showing.words:
            say(words, SANS, 28, c.muted)
        side, room = 66 * scale, width - 80 * scale
        needed = top + len(showing.dice) * (side + 8 * scale)
        top += max(self.height() - needed, 0)
        for name, value in showing.dice if painter else ():
            assert painter
            paint_die(painter, QRectF(0, top, side, side), value)
            text = elided(name, font(SERIF, 28 * scale), 1.7 * room)
            label = fitted(text, font(SERIF, 36 * scale), room, side + 4 * scale, round(26 * scale))
            label.paint(painter, width - room, top + (side - label.height) / 2, c.text)
            top += side + 8 * scale
        return needed


class ProjectorStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.showing = StripContent()

    def show_content(self, showing: StripContent) -> None:
        if showing != self.showing:
            self.showing = showing
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        players, active, trays, rows = self.showing
        height = self.height()
        seats = min(-(-len(players) // rows) * height / rows * SEAT_SHAPE, self.width() * MOST_SEATS_SHARE)
        with QPainter(self) as painter:
            for player, rect in zip(players, seat_places(len(players), seats, height, rows=rows), strict=True):
                paint_seat(painter, rect, player, player.id == active, socket=False)
            if not trays:
                return
            painter.translate(seats + 2 * GAP, 0)
            # Nobody can scroll a projector, so the trays are laid out on ever more room and shrunk to fit.
            room, shrink = self.width() - seats - 2 * GAP, 1.0
            while True:
                layout = lay_out_trays(trays, round(room / shrink), round(height / shrink), height / (rows * ROW))
                if layout.height * shrink <= height + 2 or shrink < 0.2:
                    break
                shrink *= 0.85
            painter.scale(shrink, shrink)
            for tray, placed in zip(trays, layout.trays, strict=True):
                paint_tray(painter, QRectF(placed.box), tray)
                paint_label(painter, QRectF(placed.label), tray, layout.type_size)
                for place, item in placed.items.items():
                    paint_item(painter, QRectF(item), tray, place, layout.type_size)
