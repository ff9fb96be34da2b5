"""For someone who plays alone: which voice in the community takes contempt."""

from functools import partial

from PySide6.QtWidgets import QLayout

from indelible.games.quiet_year.contempt import GoUnheard
from indelible.ui.controller import GameController
from indelible.ui.games.cast_sheet import shown_cast
from indelible.ui.widgets.controls import Button
from indelible.ui.widgets.layouts import Part, column, flowing
from indelible.ui.widgets.sheet import Popover


class VoiceSheet(Popover):
    def __init__(self, controller: GameController) -> None:
        super().__init__(controller, "Who goes unheard?")

    def shows(self) -> object:
        return shown_cast(self.controller.table)

    def build(self) -> QLayout:
        names = [figure.name for figure in shown_cast(self.controller.table)]
        known: list[Part] = [flowing(Button(name, partial(self.send, GoUnheard(name))) for name in names)]
        new = self.name_row("A person or a group", None, "", "Take contempt", GoUnheard)
        return column(new, *known * bool(names), spacing=6)
