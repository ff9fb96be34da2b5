"""Who is at the table, whose turn it is, and the contempt that each one holds."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from indelible.games.core.table import Player
from indelible.games.quiet_year.events import ChangeContempt
from indelible.ui.controller import GameController
from indelible.ui.widgets.controls import Focusable, paint_panel, set_tip
from indelible.ui.widgets.key_names import contempt_keys, key_name
from indelible.ui.widgets.seats import paint_seat, pile_width, seat_places
from indelible.ui.widgets.theme import colours, paint_icon
from indelible.world.words import count_of


class Seat(Focusable):
    def __init__(self, player: Player, active: bool, socket: bool) -> None:
        super().__init__(player.name)
        self._player, self._active, self._socket = player, active, socket
        self._give_back: GiveBack | None = None
        held = f"Holds {count_of(player.contempt, 'contempt token')}. " * bool(player.contempt)
        self.setAccessibleDescription(held + "It is their turn." * active)

    def offer_return(self, name: str, on_press: Callable[[], object]) -> None:
        self._give_back = GiveBack(name, on_press)
        self._give_back.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._give_back:
            pile = round(pile_width(1, self.height()))
            self._give_back.setGeometry(self.width() - pile, 0, pile, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_seat(painter, QRectF(self.rect()), self._player, self._active, self._socket, self.underMouse())
            self.paint_focus(painter, colours().gold, self.height() / 2)


class GiveBack(Focusable):
    """Lies over a seat's top token, and badges it with a minus."""

    def __init__(self, name: str, on_press: Callable[[], object]) -> None:
        super().__init__(name, on_press)
        set_tip(self, name)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, side = colours(), self.height() * 0.38
        badge = QRectF(self.width() - side, self.height() - side, side, side)
        with QPainter(self) as painter:
            paint_panel(painter, badge, c.gold if self.underMouse() else c.card, c.on_card, side / 2, 1)
            paint_icon(painter, badge.adjusted(1, 1, -1, -1), "minus-thick", c.on_card)
            self.paint_focus(painter, c.gold, self.height() / 2)


def change_contempt(controller: GameController, seat: int, taken: bool) -> None:
    """`seat` counts the players present from 0, as the shortcuts do."""
    for player in controller.table.present[seat : seat + 1]:
        if controller.send(ChangeContempt(player.id, taken)):
            felt = "takes contempt: someone in the community goes unheard" if taken else "lets go of contempt"
            controller.hinted.emit(f"{player.name} {felt}.")


class Seats(QWidget):
    def __init__(self, controller: GameController, contempt: bool) -> None:
        super().__init__()
        table = controller.table
        contempt = contempt and not table.play.setting_up and not table.play.over
        self._seats = [Seat(player, player.id == controller.prompt.player, contempt) for player in table.present]
        for place, (seat, player) in enumerate(zip(self._seats, table.present, strict=True)):
            seat.setParent(self)
            if contempt:
                seat.clicked.connect(lambda _=False, place=place: change_contempt(controller, place, True))
                keys = key_name(contempt_keys(place, True))
                set_tip(seat, f"{player.name}\nClick to take a contempt token ({keys}).")
                if player.contempt:
                    name = f"{player.name} returns a token ({key_name(contempt_keys(place, False))})"
                    seat.offer_return(name, partial(change_contempt, controller, place, False))
            else:
                seat.clicked.connect(lambda: controller.asked.emit("players"))
                set_tip(seat, f"{player.name}\nClick to change who is at the table.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        places = seat_places(len(self._seats), self.width(), self.height(), 3)
        for seat, place in zip(self._seats, places, strict=True):
            seat.setGeometry(place.toRect())
