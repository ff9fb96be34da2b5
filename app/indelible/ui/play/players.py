"""Who is at the table, whose turn it is, and the contempt that each one holds."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy

from indelible.games.core.table import Player
from indelible.games.quiet_year.events import ChangeContempt
from indelible.render.fonts import SANS, font
from indelible.ui.controller import GameController
from indelible.ui.widgets.controls import TARGET, Focusable, magnify, paint_panel, set_tip
from indelible.ui.widgets.key_names import contempt_keys, key_name
from indelible.ui.widgets.layouts import row
from indelible.ui.widgets.theme import colours, paint_icon
from indelible.ui.widgets.typeset import TextBlock, elided
from indelible.world.words import count_of

MOST_DOTS = 6
# Four names of this many letters fit on one row.
SHORT_NAME = 7


class Seat(Focusable):
    def __init__(self, player: Player, active: bool) -> None:
        super().__init__(player.name)
        self._player, self._active = player, active
        self._give_back: GiveBack | None = None
        self._size = magnify(100) / 100
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        held = f"Holds {count_of(player.contempt, 'contempt token')}. " * bool(player.contempt)
        self.setAccessibleDescription(held + "It is their turn." * active)

    @property
    def ink(self) -> str:
        return colours().frame if self._active else colours().text

    def offer_return(self, name: str, on_press: Callable[[], object]) -> None:
        self._give_back = GiveBack(self, name, on_press)
        self.setLayout(row(None, self._give_back))

    def sizeHint(self) -> QSize:
        return QSize(80, round((TARGET + 2) * self._size))

    def paintEvent(self, event: QPaintEvent) -> None:
        c, tokens, rect = colours(), self._player.contempt, QRectF(QPointF(), QSizeF(self.size()) / self._size)
        ink = self.ink
        type_ = font(SANS, 15, bold=self._active)
        whole = QRectF(rect)
        if self._give_back:
            rect.setRight(rect.right() - (TARGET - 12) / self._size)
        name = elided(self._player.name, type_, rect.width() - 16)
        words = TextBlock(name, type_, rect.width(), centred=True)
        with QPainter(self) as painter:
            painter.save()
            painter.scale(self._size, self._size)
            paint_panel(
                painter, whole, c.text if self._active else c.hover if self.underMouse() else c.raised, radius=21
            )
            words.paint(painter, 0, (rect.height() - words.height) / 2 - 6 * bool(tokens), ink)
            if tokens > MOST_DOTS:
                TextBlock(f"• × {tokens}", font(SANS, 12), rect.width(), centred=True).paint(painter, 0, 24, ink)
            else:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(ink))
                for dot in range(tokens):
                    painter.drawEllipse(QPointF(rect.center().x() + 9 * (dot - (tokens - 1) / 2), 32), 3, 3)
            painter.restore()
            self.paint_focus(painter, c.gold, self.height() / 2)


class GiveBack(Focusable):
    def __init__(self, seat: Seat, name: str, on_press: Callable[[], object]) -> None:
        super().__init__(name, on_press)
        self._seat = seat
        self.setFixedSize(TARGET, seat.sizeHint().height())
        set_tip(self, name)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            symbol = "minus-circle" if self.underMouse() else "minus-circle-outline"
            paint_icon(painter, QRectF(9, (self.height() - 22) / 2, 22, 22), symbol, self._seat.ink)
            self.paint_focus(painter, colours().gold, 20)


def change_contempt(controller: GameController, seat: int, taken: bool) -> None:
    """`seat` counts the players present from 0, as the shortcuts do."""
    for player in controller.table.present[seat : seat + 1]:
        if controller.send(ChangeContempt(player.id, taken)):
            felt = "takes contempt: someone in the community goes unheard" if taken else "lets go of contempt"
            controller.hinted.emit(f"{player.name} {felt}.")


def seats(controller: GameController, contempt: bool) -> QLayout:
    present = controller.table.present
    contempt = contempt and not controller.table.play.setting_up and not controller.table.play.over
    short = not contempt and all(len(player.name) <= SHORT_NAME for player in present)
    across = {4: 4 if short else 2, 5: 3, 6: 3}.get(len(present), len(present))
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(5)
    for place, player in enumerate(present):
        seat = Seat(player, player.id == controller.prompt.player)
        if contempt:
            seat.clicked.connect(lambda _=False, place=place: change_contempt(controller, place, True))
            set_tip(seat, f"{player.name}\nClick to take a contempt token ({key_name(contempt_keys(place, True))}).")
            if player.contempt:
                name = f"{player.name} returns a token ({key_name(contempt_keys(place, False))})"
                seat.offer_return(name, partial(change_contempt, controller, place, False))
        else:
            seat.clicked.connect(lambda: controller.asked.emit("players"))
            set_tip(seat, f"{player.name}\nClick to change who is at the table.")
        grid.addWidget(seat, *divmod(place, across))
        grid.setColumnStretch(place % across, 1)
    return grid
