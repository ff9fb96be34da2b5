"""The deck that is being edited, and the saving of it."""

from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from indelible.cards import library
from indelible.cards.ages import AgeDeck
from indelible.cards.decks import Deck
from indelible.cards.library import BOOKLET_KEY, LibraryEntry
from indelible.cards.oracle import Oracle
from indelible.refusal import Refusal
from indelible.world.words import MAX_NAME

_PAUSE_MS = 300


def copy_of(deck: Deck) -> Deck:
    return replace(deck, name=f"{deck.name[: MAX_NAME - 7]} (copy)")


class OpenDeck(QObject):
    """Saves at each pause in the typing. A failed save is reported, and tried again before the deck is closed."""

    copied = Signal()
    saved = Signal()
    failed = Signal(str)

    def __init__(self, entry: LibraryEntry, parent: QObject) -> None:
        super().__init__(parent)
        self.key: str | None = entry.key
        self.deck, self.bundled = entry.deck, entry.bundled
        self._unsaved = False
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self.save)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.save)

    def change(self, deck: Deck) -> None:
        """The first change to a bundled deck makes a copy. The booklet takes effects itself, but not words."""
        if deck == self.deck:
            return
        worded = isinstance(deck, Oracle) and any(option.text for card in deck.cards for option in card.options)
        copies = self.bundled and (self.key != BOOKLET_KEY or worded)
        self.deck, self._unsaved = copy_of(deck) if copies else deck, True
        if copies:
            self.key, self.bundled = None, False
            self.copied.emit()
        self._timer.start()

    def finished(self) -> Deck:
        """Without the cards that were added and never written on, which no game should deal."""
        if isinstance(self.deck, AgeDeck):
            cards = (card for card in self.deck.cards if any((card.prompt, card.vibe, *card.questions, *card.prompts)))
            return replace(self.deck, cards=tuple(cards))
        return self.deck

    def save(self) -> bool:
        self._timer.stop()
        if self._unsaved:
            try:
                self.key = library.keep(self.finished(), self.key)
            except Refusal as refusal:
                self.failed.emit(f"{refusal} Your changes are still here, and can be exported as a spreadsheet.")
                return False
            self._unsaved = False
            self.saved.emit()
        return True

    def abandon(self) -> None:
        self._unsaved = False
