"""What a game adds to the side column. A new game brings one of these, and a line in panels.py."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from indelible.games.core.protocol import Command
from indelible.games.core.table import AnyTable
from indelible.ui.controller import GameController
from indelible.ui.widgets.card_face import Announcement, CardFace
from indelible.ui.widgets.controls import Button
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import Part


class Form(NamedTuple):
    """The controls for the step that is due."""

    parts: Sequence[Part] = ()
    # The gold control's words and deed, where the rules' own gold move will not do.
    gold: tuple[str, Callable[[], object]] | None = None
    focus: QWidget | None = None


class Books(NamedTuple):
    """The counts that the sofa needs to see."""

    dice: tuple[tuple[str, int], ...] = ()
    lists: tuple[tuple[str, tuple[str, ...]], ...] = ()


class Panel(QObject):
    # Something that only the panel knows has changed, such as a half-made choice.
    changed = Signal()
    has_contempt = False
    screens_in_play = False
    replace_label = "Replace the current card"

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        self.controller = controller

    def face(self) -> CardFace | None:
        """The card in hand, or None while the deck is face down."""
        raise NotImplementedError

    def task(self) -> object:
        """Stays the same for as long as the table is at one step, whatever is corrected meanwhile."""
        return self.controller.table.turn, self.controller.prompt.step, self.controller.prompt.player

    def line(self) -> str:
        """The one sentence that leads."""
        return self.controller.prompt.line

    @staticmethod
    def variation(table: AnyTable) -> list[str]:
        """Reminders of any counts that differ from the usual game's."""
        return []

    def tracker(self) -> Sequence[Part]:
        raise NotImplementedError

    def tracked(self) -> object:
        """Changes whenever the tracker would."""
        raise NotImplementedError

    def moment(self, before: AnyTable) -> Announcement | None:
        raise NotImplementedError

    @staticmethod
    def books(table: AnyTable) -> Books:
        return Books()

    @staticmethod
    def real_cards(table: AnyTable) -> list[tuple[str, str]]:
        """How to stack them, if the table plays with its own: headings and paragraphs."""
        return []

    def finished_sites(self, before: AnyTable) -> list[int]:
        """The Marks that should pulse."""
        return []

    def choose(self, command: Command) -> None:
        """A passage on the card was pressed."""
        self.controller.send(command)

    def form(self) -> Form:
        """By default, a button for each legal move that is neither gold nor on the card."""
        face = self.face()
        on_card = [passage.command for passage in face.passages] if face else []
        moves = [move for move in self.controller.prompt.moves if not move.gold and move.command not in on_card]
        return Form([self.button(move.label, move.command) for move in moves])

    def button(self, label: str, command: Command, icon: str = "") -> Button:
        return Button(label, partial(self.controller.send, command), icon=icon, wrap=True)

    def typed(self, name: str, label: str, command: Callable[[str], Command]) -> Form:
        """One thing to type, and the gold control that sends it."""
        field = TextField(name)
        return Form([field], (label, lambda: self.controller.send(command(field.text()))), field)
