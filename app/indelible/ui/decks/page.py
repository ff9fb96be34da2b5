"""The deck library: the list of decks beside the open deck, or the preview of an import."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from indelible.cards import library
from indelible.cards.ages import AgeDeck
from indelible.cards.decks import Deck
from indelible.cards.oracle import Oracle
from indelible.cards.reading import SUFFIXES, DeckReport, read_deck
from indelible.refusal import Refusal
from indelible.ui.decks.deck_list import DeckList
from indelible.ui.decks.editor import DeckEditor
from indelible.ui.decks.open_deck import copy_of
from indelible.ui.decks.preview import ImportPreview
from indelible.ui.widgets import file_dialogs
from indelible.ui.widgets.controls import ENTER, Button, Text
from indelible.ui.widgets.layouts import Slot, column, holding, row, scrolling
from indelible.ui.widgets.screen_reader import Message


class DecksPage(QWidget):
    closed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.preview: ImportPreview | None = None
        self._warned = False
        self._lead = Text("", 24, bold=True, wrap=False)
        self._imports = holding(
            row(
                Button("Paste text", lambda: self._look_over(None), icon="content-paste"),
                Button("Import a folder", self._choose_folder, icon="folder-open-outline"),
                Button("Import a file", self._choose_file, "gold", icon="file-import-outline"),
            )
        )
        head = row(Button("Back", self._back, icon="arrow-left"), 8, self._lead, None, self._imports)
        self.notice = Message("", 15, "muted")
        self._deck_list = DeckList()
        self._deck_list.chosen.connect(self._open)
        self._deck_list.new_wanted.connect(self._new)
        deck_list = scrolling(self._deck_list)
        deck_list.setFixedWidth(250)
        self._editor_slot, self._preview_slot = Slot(), Slot()
        self._library = holding(row(deck_list, self._editor_slot, spacing=16))
        layout = column(head, self._library, self._preview_slot, self.notice, spacing=10, margin=14)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._edit("three-ages", library.BUNDLED_KEY)
        self._show_preview(None)

    def offer(self, path: Path) -> None:
        """Previews a file or a folder."""
        self._look_over(read_deck(path))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._save_before_leaving())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._back()
        elif event.key() in ENTER and self.preview:
            self.preview.keep.click()
        else:
            super().keyPressEvent(event)

    def _say(self, words: str, colour: str = "muted") -> None:
        self.notice.colour = colour
        self.notice.setText(words)

    def _refuse(self, words: str) -> None:
        self._say(words, "warning")

    def _save_before_leaving(self) -> bool:
        """Whether the open deck may be left. If it cannot be saved, that takes asking twice."""
        if self.editor.open_deck.save() or self._warned:
            self._warned = False
            self.editor.open_deck.abandon()
            return True
        self._warned = True
        self._refuse(f"{self.notice.text()} Press again to leave without them.")
        self._mark()
        return False

    def _back(self) -> None:
        if self.preview:
            self._show_preview(None)
        elif self._save_before_leaving():
            self.closed.emit()

    def _open(self, game: str, key: str) -> None:
        if self._save_before_leaving():
            self._edit(game, key)

    def _edit(self, game: str, key: str) -> None:
        entries = library.list_decks(game)
        self.editor = DeckEditor(next((entry for entry in entries if entry.key == key), entries[0]))
        self.editor.said.connect(self._say)
        self.editor.refused.connect(self._refuse)
        self.editor.open_deck.saved.connect(self._saved)
        self.editor.copy_wanted.connect(lambda: self._add_to_library(copy_of(self.editor.open_deck.finished())))
        self.editor.delete_wanted.connect(self._delete)
        self._editor_slot.hold(self.editor)
        self._mark()
        self._say("Changes are saved as you type.")

    def _saved(self) -> None:
        if self.notice.colour == "warning":
            self._say("Your changes are saved.")
        self._warned = False
        self._mark()

    def _mark(self) -> None:
        open_deck = self.editor.open_deck
        self._deck_list.mark(library.game_of(open_deck.deck), open_deck.key, open_deck.deck.name)

    def _new(self, game: str) -> None:
        if self._add_to_library(AgeDeck("New deck", ()) if game == "three-ages" else Oracle("New Oracle", ())):
            self.editor.name.setFocus()
            self.editor.name.selectAll()

    def _add_to_library(self, deck: Deck) -> bool:
        """Adds a deck to the library, and opens it."""
        if not self._save_before_leaving():
            return False
        try:
            key = library.keep(deck)
        except Refusal as refusal:
            self._refuse(str(refusal))
            return False
        self._show_preview(None)
        self._edit(library.game_of(deck), key)
        self.editor.cards.setFocus()
        self._say(f"“{deck.name}” is in your library. Changes are saved as you type.")
        return True

    def _delete(self) -> None:
        open_deck = self.editor.open_deck
        try:
            if open_deck.key:
                library.remove(open_deck.key)
        except Refusal as refusal:
            self._refuse(str(refusal))
            return
        open_deck.abandon()
        self._deck_list.reload()
        self._edit(library.game_of(open_deck.deck), open_deck.key or library.BUNDLED_KEY)
        self._say(
            "The booklet’s effects are forgotten." if open_deck.bundled else f"“{open_deck.deck.name}” was deleted."
        )

    def _choose_file(self) -> None:
        kinds = f"Decks ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
        if chosen := file_dialogs.file_to_open(self, "Import a deck", kinds):
            self.offer(chosen)

    def _choose_folder(self) -> None:
        if chosen := file_dialogs.folder(self, "Import a folder of cards", file_dialogs.documents()):
            self.offer(chosen)

    def _look_over(self, reading: DeckReport | None) -> None:
        preview = ImportPreview(reading)
        preview.kept.connect(self._add_to_library)
        preview.cancelled.connect(self._back)
        self._say("")
        self._show_preview(preview)
        preview.setFocus()
        if reading is None:
            self._lead.setText("Paste your cards.")
        elif reading.deck is None:
            self._lead.setText("That could not be read as a deck.")

    def _show_preview(self, preview: ImportPreview | None) -> None:
        self.preview = preview
        self._preview_slot.hold(preview)
        self._preview_slot.setVisible(preview is not None)
        self._library.setVisible(preview is None)
        self._imports.setVisible(preview is None)
        self._lead.setText("Look the cards over, then keep them." if preview else "Bring a deck, or write your own.")
