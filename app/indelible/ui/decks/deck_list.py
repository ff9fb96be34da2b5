"""The list of decks, by game."""

from functools import partial

from PySide6.QtCore import Signal

from indelible.cards import library
from indelible.cards.decks import LIBRARY_GAMES
from indelible.games.catalogue import GAMES
from indelible.ui.widgets.controls import Button, IconButton, Text, caption
from indelible.ui.widgets.layouts import Part, Slot, column, row


class DeckList(Slot):
    chosen = Signal(str, str)
    new_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._buttons: dict[tuple[str, str | None], Button] = {}

    def reload(self) -> None:
        self._buttons = {}
        parts: list[Part] = []
        for game, title in ((game.key, game.name) for game in GAMES.values() if game.key in LIBRARY_GAMES):
            new = IconButton("plus", f"New deck for {title}", partial(self.new_wanted.emit, game))
            parts.append(row(caption(title), None, new))
            for key, deck, bundled in library.list_decks(game):
                icon = "book-open-variant" if key == library.BOOKLET_KEY else "cards" if bundled else "cards-outline"
                button = Button(deck.name, partial(self.chosen.emit, game, key), icon=icon, wrap=True)
                button.setCheckable(True)
                self._buttons[game, key] = button
                parts.append(button)
            parts.append(8)
        parts += [Text(message, 14, "warning") for message in library.unreadable()]
        hint = Text("To import a deck, you can also drop its file or folder on this window.", 14, "muted")
        self.hold(column(*parts, None, hint, spacing=6))

    def mark(self, game: str, key: str | None, name: str) -> None:
        """Shows which deck is open, under its present name."""
        if (game, key) not in self._buttons:
            self.reload()
        for place, button in self._buttons.items():
            button.setChecked(place == (game, key))
            if button.isChecked():
                button.set_label(name)
                button.updateGeometry()
