"""Says whether a Three Ages deck can fill an arc."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from indelible.cards.ages import AgeCard
from indelible.games.three_ages.dealing import shortfall
from indelible.games.three_ages.saved_arcs import all_arcs
from indelible.ui.widgets.choosers import Stepper
from indelible.ui.widgets.controls import Button, Text, set_tip
from indelible.ui.widgets.layouts import RoundedPanel, row
from indelible.ui.widgets.theme import styled

_LACKS_SHOWN = 3


class ArcCheck(RoundedPanel):
    def __init__(self) -> None:
        super().__init__(None, "frame", "hover")
        self._cards: Sequence[AgeCard] = ()
        self._arcs = all_arcs()
        self._arc = self._arcs[0]
        self._menu = styled(QMenu(self))
        for place, arc in enumerate(self._arcs):
            self._menu.addAction(arc.name.replace("&", "&&"), partial(self._choose, place))
        self._button = Button(self._arc.name, self._open_menu, icon="chevron-down", tip="Choose an arc to check")
        self._button.setFixedWidth(220)
        self._players = Stepper("Players", 4, 2, 6, lambda players: f"{players} players")
        self._players.setFixedWidth(180)
        self._players.changed.connect(self._say)
        self.verdict = Text("", 15)
        layout = row(self._button, self._players, self.verdict, spacing=12, margin=6)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def check(self, cards: Sequence[AgeCard]) -> None:
        self._cards = cards
        self._say()

    def _open_menu(self) -> None:
        self._menu.popup(self._button.mapToGlobal(self._button.rect().bottomLeft()))

    def _choose(self, place: int) -> None:
        self._arc = self._arcs[place]
        self._button.set_label(self._arc.name)
        self._say()

    def _say(self) -> None:
        lacks = shortfall(self._cards, self._arc, self._players.value)
        more = [f"And {len(lacks) - _LACKS_SHOWN} more."] if len(lacks) > _LACKS_SHOWN else []
        self.verdict.colour = "warning" if lacks else "text"
        self.verdict.setText(" ".join(lacks[:_LACKS_SHOWN] + more) or "This deck can fill that arc.")
        set_tip(self.verdict, "\n".join(lacks))
