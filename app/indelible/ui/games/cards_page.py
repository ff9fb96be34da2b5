"""What a game adds to set-up: its last step, which deals the cards."""

from random import Random

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from indelible.cards.twists import Twist
from indelible.games.core.protocol import Event
from indelible.games.core.table import Agreement


class CardsPage(QWidget):
    """A subclass lays out its own controls, and must give `deal`."""

    decks_wanted = Signal()
    # Names the step in set-up's heading.
    topic = "the cards"

    def __init__(self) -> None:
        super().__init__()
        self.players = 4
        # The subjects that the table has struck, whichever deck it was looking at.
        self.subjects: tuple[str, ...] = ()

    @property
    def twists(self) -> tuple[Twist, ...]:
        return ()

    def matches_library(self) -> bool:
        """False once the deck library has changed, and the page must be made again."""
        return True

    def set_agreement(self, agreement: Agreement) -> None:
        """Tells the page what the table has agreed to keep clear of."""

    def set_players(self, players: int) -> None:
        self.players = players

    def strike(self, subjects: tuple[str, ...]) -> None:
        self.subjects = subjects

    def deal(self, chance: Random) -> Event:
        """The game's `dealt` event, for the choices on the page."""
        raise NotImplementedError
