"""Who is at the table, whose turn it is, and the contempt that each one holds."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QEasingCurve, QRectF, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from indelible.games.core.table import MOST_PLAYERS, AnyTable, Player
from indelible.games.quiet_year.contempt import ChangeContempt, voices
from indelible.ui.controller import GameController
from indelible.ui.games.quiet_year.voice_sheet import VoiceSheet
from indelible.ui.widgets.controls import Focusable, paint_panel, set_tip
from indelible.ui.widgets.key_names import contempt_keys, key_name
from indelible.ui.widgets.seats import paint_seat, pile_width, seat_places
from indelible.ui.widgets.theme import colours, paint_icon
from indelible.world.words import count_of

SLIDE_MILLISECONDS = 450


class Holder(NamedTuple):
    """A player, or under that player's number a voice that holds contempt."""

    player: Player
    voice: int = 0


def seated(table: AnyTable) -> tuple[Holder, ...]:
    """The players, and then the latest voices that hold contempt, as far as there are seats."""
    holding = [(figure, tokens) for figure, tokens in voices(table).items() if tokens]
    room = MOST_PLAYERS - len(table.present)
    speaking = (
        Holder(Player(table.active.id, figure.name, contempt=n), figure.id) for figure, n in holding[::-1][:room]
    )
    return (*map(Holder, table.present), *reversed(list(speaking)))


class Seat(Focusable):
    def __init__(self, player: Player, active: bool, socket: bool) -> None:
        super().__init__(player.name)
        self._player, self._active, self._socket = player, active, socket
        self._give_back: GiveBack | None = None
        held = f"Holds {count_of(player.contempt, 'contempt token')}. " * bool(player.contempt)
        self.setAccessibleDescription(held + "It is their turn." * active)

        self._slide = QVariantAnimation(self, startValue=1.0, endValue=0.0)
        self._slide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._slide.valueChanged.connect(self._step)
        self._to_slide = 0.0

    def slide_token_out(self, still: bool) -> None:
        self._slide.setDuration(0 if still else SLIDE_MILLISECONDS)
        self._slide.start()

    def _step(self, to_slide: float) -> None:
        self._to_slide = to_slide if self._slide.state() == QVariantAnimation.State.Running else 0
        self.update()

    def offer_return(self, name: str, on_press: Callable[[], object]) -> None:
        self._give_back = GiveBack(name, on_press)
        self._give_back.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._give_back:
            pile = round(pile_width(1, self.height()))
            self._give_back.setGeometry(self.width() - pile, 0, pile, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            lit = self.underMouse()
            paint_seat(painter, QRectF(self.rect()), self._player, self._active, self._socket, lit, self._to_slide)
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
    """`seat` counts the seats from 0, as the shortcuts do."""
    table = controller.table
    for holder in seated(table)[seat : seat + 1]:
        controller.send(ChangeContempt(holder.player.id, taken, holder.voice))


class Seats(QWidget):
    """`held` is each holder's tokens as they were last shown, so that a new one is seen to slide out."""

    def __init__(self, controller: GameController, contempt: bool, held: dict[tuple[int, int], int]) -> None:
        super().__init__()
        table = controller.table
        contempt = contempt and not table.play.setting_up and not table.play.over
        self._seats: list[Seat] = []
        for place, (player, voice) in enumerate(seated(table)):
            if contempt and table.alone and not voice and not player.contempt:
                seat = Seat(replace(player, name="Unheard"), False, socket=True)
                seat.clicked.connect(partial(controller.sheet_wanted.emit, VoiceSheet, seat))
                set_tip(seat, "Click when someone in the community goes unheard, to give them a contempt token.")
            elif contempt:
                seat = Seat(player, player.id == controller.prompt.player and not voice, socket=True)
                seat.clicked.connect(lambda _=False, place=place: change_contempt(controller, place, True))
                holds = f" holds {count_of(player.contempt, 'token')}" * bool(player.contempt)
                keys = key_name(contempt_keys(place, True))
                set_tip(seat, f"{player.name}{holds}\nClick to take a contempt token ({keys}).")
                if player.contempt:
                    name = f"{player.name} returns a token ({key_name(contempt_keys(place, False))})"
                    seat.offer_return(name, partial(change_contempt, controller, place, False))
                if player.contempt > held.get((player.id, voice), 0 if held else player.contempt):
                    seat.slide_token_out(controller.settings.reduced_motion)
            else:
                seat = Seat(player, player.id == controller.prompt.player and not voice, socket=False)
                seat.clicked.connect(lambda: controller.asked.emit("players"))
                set_tip(seat, f"{player.name}\nClick to change who is at the table.")
            seat.setParent(self)
            self._seats.append(seat)

    def resizeEvent(self, event: QResizeEvent) -> None:
        places = seat_places(len(self._seats), self.width(), self.height(), 3)
        for seat, place in zip(self._seats, places, strict=True):
            seat.setGeometry(place.toRect())
