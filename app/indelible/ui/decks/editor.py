"""One deck, open: its name, its cards, and the form for the selected card."""

import secrets

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from indelible.cards.ages import SEED, AgeCard, AgeDeck
from indelible.cards.decks import Deck, summary
from indelible.cards.library import BOOKLET_KEY, LibraryEntry
from indelible.cards.limits import MAX_CARDS
from indelible.cards.oracle import FACES, Oracle
from indelible.ui.decks.arc_check import ArcCheck
from indelible.ui.decks.card_list import CardList, glances
from indelible.ui.decks.drops import pass_drops_on
from indelible.ui.decks.exports import ExportButtons
from indelible.ui.decks.forms import AgeCardForm, OracleCardForm
from indelible.ui.decks.open_deck import OpenDeck
from indelible.ui.widgets.controls import Button, IconButton, Text
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import Slot, column, holding, row, scrolling
from indelible.world.words import one_line

_BOOKLET = "The table reads each card from its own booklet. Effects picked here are done for it in play."


class DeckEditor(QWidget):
    said = Signal(str)
    refused = Signal(str)
    copy_wanted = Signal()
    delete_wanted = Signal()

    def __init__(self, entry: LibraryEntry) -> None:
        super().__init__()
        self.open_deck = OpenDeck(entry, self)
        self.open_deck.copied.connect(self._became_copy)
        self.open_deck.failed.connect(self.refused)
        self._place = -1
        # The deck as it was before a card or a choice was last deleted.
        self._before: Deck | None = None
        self.name = TextField("Deck name", entry.deck.name, size=22)
        self.name.textEdited.connect(self._rename)
        self._about = Text("", 14, "muted")
        exports = ExportButtons(self.open_deck.finished)
        exports.said.connect(self.said)
        exports.refused.connect(self.refused)
        copy = Button("Copy", self.copy_wanted.emit, icon="content-copy")
        self._delete = Button("Delete", self._ask_delete, icon="trash-can-outline")
        self._question = Slot()
        self._arc_check = ArcCheck() if isinstance(entry.deck, AgeDeck) else None
        self._form = Slot()
        self._form_area = scrolling(self._form)
        head = row(self.name, copy, exports, self._delete)
        head.setStretch(0, 1)
        body = row(self._card_column(), self._form_area, spacing=14)
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        layout = column(head, self._question, self._about, *filter(None, [self._arc_check]), body)
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)
        self._question.hide()
        self._show_deck()
        self._go_to(0)

    def _card_column(self) -> QWidget:
        self._search = TextField("Find a card", size=18)
        self.cards = CardList()
        self.cards.picked.connect(self._show_card)
        self._search.textChanged.connect(self.cards.keep_only)
        adds = [IconButton("plus", "Add a card", self._add_card, "plain")] if self._arc_check else []
        self._restore = Button("Put back what was deleted", self._put_back, icon="undo")
        holder = holding(column(row(self._search, *adds), self.cards, self._restore, spacing=6))
        holder.setMaximumWidth(350)
        return holder

    def hideEvent(self, event: QHideEvent) -> None:
        self.open_deck.save()
        super().hideEvent(event)

    def _show_deck(self) -> None:
        deck, booklet = self.open_deck.deck, self.open_deck.key == BOOKLET_KEY
        self.cards.show_cards(glances(deck))
        pass_drops_on(self)
        self.name.setReadOnly(self.open_deck.bundled)
        self._delete.set_label("Forget effects" if booklet else "Delete")
        self._delete.setVisible(not self.open_deck.bundled or (booklet and bool(deck.cards)))
        self._restore.setVisible(self._before is not None)
        finished = self.open_deck.finished()
        note = "Editing it makes a copy." if self.open_deck.bundled else ""
        self._about.setText(_BOOKLET if booklet else f"{summary(finished)}. {deck.credit[:300]} {note}".strip())
        if self._arc_check and isinstance(finished, AgeDeck):
            self._arc_check.check(finished.cards)

    def _change(self, deck: Deck, *, deletes: bool = False) -> None:
        self._before = self.open_deck.deck if deletes else None
        self.open_deck.change(deck)
        self._show_deck()

    def _became_copy(self) -> None:
        self.name.setText(self.open_deck.deck.name)
        self.said.emit(f"The bundled deck stays as it was. You are editing “{self.open_deck.deck.name}”.")

    def _rename(self, text: str) -> None:
        if name := one_line(text):
            self._change(replace(self.open_deck.deck, name=name))

    def _go_to(self, place: int) -> None:
        self._search.clear()
        self._place = -1
        if not self.cards.cards:
            add = Button("Write the first card", self._add_card, icon="plus")
            self._form.hold(column(Text("This deck has no cards yet.", 18, "muted"), row(add, None), None))
            return
        place = min(place, len(self.cards.cards) - 1)
        self.cards.go_to(place)
        self._show_card(place)

    def _show_card(self, place: int) -> None:
        if place == self._place:
            return
        self._place, deck = place, self.open_deck.deck
        self.form: AgeCardForm | OracleCardForm
        if isinstance(deck, Oracle):
            self.form = OracleCardForm(deck.entry(FACES[place]))
        else:
            self.form = AgeCardForm(deck.cards[place])
            self.form.deleted.connect(lambda: self._splice(self._place, 1, (), deletes=True))
        self.form.changed.connect(self._take_card)
        self._form.hold(self.form)
        pass_drops_on(self)
        self._form_area.verticalScrollBar().setValue(0)

    def _take_card(self) -> None:
        deck, card = self.open_deck.deck, self.form.card()
        if isinstance(deck, AgeDeck) and isinstance(card, AgeCard):
            self._change(replace(deck, cards=(*deck.cards[: self._place], card, *deck.cards[self._place + 1 :])))
        elif isinstance(deck, Oracle) and not isinstance(card, AgeCard):
            self._change(deck.with_entry(card), deletes=len(card.options) < len(deck.entry(card.face).options))

    def _splice(self, place: int, drop: int, added: tuple[AgeCard, ...], *, deletes: bool = False) -> None:
        deck = self.open_deck.deck
        assert isinstance(deck, AgeDeck)
        self._change(replace(deck, cards=(*deck.cards[:place], *added, *deck.cards[place + drop :])), deletes=deletes)
        self._go_to(place)

    def _add_card(self) -> None:
        """After the selected card, and like it, since cards tend to be written in runs."""
        if len(self.open_deck.deck.cards) >= MAX_CARDS:
            self.refused.emit(f"A deck holds at most {MAX_CARDS:,} cards.")
            return
        like = self.open_deck.deck.cards[self._place] if self._place >= 0 else None
        tone, verb = (like.tone, SEED if like.is_end else like.verb) if isinstance(like, AgeCard) else ("bright", SEED)
        self._splice(self._place + 1, 0, (AgeCard(f"card-{secrets.token_hex(4)}", tone, verb),))
        self.form.setFocus()

    def _put_back(self) -> None:
        if self._before:
            place = max(self._place, 0)
            self._change(replace(self._before, name=self.open_deck.deck.name))
            self._go_to(place)

    def _ask_delete(self) -> None:
        booklet = self.open_deck.key == BOOKLET_KEY
        question = "Forget every effect picked for the booklet?" if booklet else "Delete this deck for good?"
        yes = Button("Forget them" if booklet else "Delete it", self.delete_wanted.emit, "danger")
        no = Button("Cancel", self._question.hide)
        words = Text(f"{question} Saved games keep their cards.", 16, "warning", wrap=False)
        self._question.hold(row(None, words, no, yes))
        self._question.show()
        no.setFocus()
