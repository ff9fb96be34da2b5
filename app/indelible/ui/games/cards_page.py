"""What the two games' card pages share: a deck from the library, screening, real cards and twists."""

from random import Random

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from indelible.cards.library import Shelved, shelf
from indelible.cards.twists import Twist, bundled_twists
from indelible.games.core.protocol import Event
from indelible.games.core.table import Agreement
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import Button, Switch, Text
from indelible.ui.widgets.layouts import Part, column, flowing, row
from indelible.ui.widgets.screening import Screenable, Screening, ruled_out


def heading(text: str) -> Text:
    return Text(text, 25, "accent", serif=True)


class CardsPage(QWidget):
    decks_wanted = Signal()
    # What screening strikes.
    screened_by = "card"

    def __init__(self, game: str) -> None:
        super().__init__()
        self.players = 4
        self._shelf = {shelved.key: shelved for shelved in shelf(game)}
        self._deck = OneOf({key: self.deck_label(s) for key, s in self._shelf.items()}, next(iter(self._shelf)))
        self._credit = Text("", 15, "muted")
        self._screening_column, self._stacking = column(), Text("", 18, serif=True)
        self._ruled_out = Text("", 19, serif=True, italic=True)
        self._screenings: dict[str, Screening] = {}
        self.by_hand = Switch(
            "We will draw real cards, and tell the app what came up", on_change=lambda _: self.refresh()
        )
        self._twists = {twist: Button(twist.name, self._show_twists, tip=twist.about) for twist in bundled_twists(game)}
        for button in self._twists.values():
            button.setCheckable(True)
        self._twist_words = Text("", 18, serif=True)
        self._deck.changed.connect(self.refresh)

    def lay_out(self, *own: Part) -> None:
        library = Button("Import or edit decks…", self.decks_wanted.emit, "quiet", icon="cards-outline", size=15)
        self.setLayout(
            column(
                *(row(heading("The deck"), None, library), self._deck, self._credit, 6),
                *(heading("Screen the cards"), self._ruled_out, self._screening_column, 6),
                *(*own, self.by_hand, self._stacking, 6),
                *(heading("Story twists"), flowing(self._twists.values()), self._twist_words),
                None,
                spacing=6,
            )
        )
        self._show_twists()
        self.refresh()

    def is_stocked(self, game: str) -> bool:
        """False once the library has changed."""
        return list(self._shelf.values()) == shelf(game)

    @property
    def shelved(self) -> Shelved:
        return self._shelf[self._deck.value]

    @property
    def twists(self) -> tuple[Twist, ...]:
        return tuple(twist for twist, button in self._twists.items() if button.isChecked())

    @property
    def struck(self) -> set[int]:
        """Places in `screenables()`."""
        return self._screenings[self.shelved.key].struck

    def set_agreement(self, agreement: Agreement) -> None:
        self._ruled_out.setText(ruled_out(agreement))
        self._ruled_out.setVisible(bool(self._ruled_out.text()))

    def set_players(self, players: int) -> None:
        self.players = players
        self.refresh()

    def refresh(self) -> None:
        key = self.shelved.key
        if key not in self._screenings:
            self._screenings[key] = Screening(self.screenables(), self.screened_by)
            self._screenings[key].changed.connect(self.refresh)
            self._screening_column.addWidget(self._screenings[key])
        for deck, screening in self._screenings.items():
            screening.setVisible(deck == key)
        self._credit.setText(self.deck_credit(self.shelved))
        self._stacking.setText(self.stacking())
        self._stacking.setVisible(self.by_hand.isChecked())

    def _show_twists(self) -> None:
        chosen = "\n".join(f"{twist.name}: {twist.about}" for twist in self.twists)
        self._twist_words.setText(chosen or "Optional. A twist changes the story and none of the counts.")

    def deck_label(self, shelved: Shelved) -> str:
        return f"{shelved.deck.name} (ours)" if shelved.key == "bundled" else shelved.deck.name

    def deck_credit(self, shelved: Shelved) -> str:
        return shelved.deck.credit or "From your deck library."

    def screenables(self) -> list[Screenable]:
        raise NotImplementedError

    def stacking(self) -> str:
        """How to build the deck from real cards."""
        raise NotImplementedError

    def deal(self, chance: Random) -> Event:
        raise NotImplementedError
