"""What an import found, shown before anything is kept."""

from itertools import groupby

from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from indelible.cards.decks import summary
from indelible.cards.oracle import FACES, Oracle
from indelible.cards.reading import DeckReport, Problem, read_pasted
from indelible.render.fonts import SERIF, font
from indelible.ui.decks.card_list import CardList, glances
from indelible.ui.decks.drops import pass_drops_on
from indelible.ui.widgets.controls import Button, Text, caption
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import RoundedPanel, Slot, column, holding, row, scrolling
from indelible.ui.widgets.theme import styled
from indelible.ui.widgets.touch import scroll_by_finger
from indelible.world.words import one_line

_EXAMPLE = (
    "Paste or type the cards here, in any usual form:\n\n7 of hearts\nThe first choice\nor\nThe second choice\n\n"
)
_EXAMPLE += "Bright, Seed\nThe prompt\n• A question?"


class ImportPreview(QWidget):
    """With no reading it offers a box to paste into, and reads that as it changes."""

    kept = Signal(object)
    cancelled = Signal()

    def __init__(self, reading: DeckReport | None = None) -> None:
        super().__init__()
        self._reading = DeckReport(None, ())
        self._name = TextField("Deck name", size=22)
        self._summary = Text("", 16, "muted")
        self._problems = Slot()
        self._cards = CardList(tiles=True)
        self.keep = Button("Keep this deck", self._keep, "gold", icon="check")
        self._box = scroll_by_finger(styled(QPlainTextEdit()))
        self._box.setAccessibleName("Cards to import")
        self._box.setPlaceholderText(_EXAMPLE)
        self._box.setFont(font(SERIF, 18))
        self._box.setTabChangesFocus(True)
        self._pause = QTimer(self, singleShot=True, interval=250)
        self._pause.timeout.connect(self._read_box)
        self._box.textChanged.connect(self._pause.start)
        side = column(self._box, scrolling(self._problems))
        side.setStretch(0, 3)
        side.setStretch(1, 2)
        self._box.setVisible(reading is None)
        holder = holding(side)
        holder.setFixedWidth(360)
        head = row(self._name, Button("Cancel", self.cancelled.emit), self.keep)
        head.setStretch(0, 1)
        self.setLayout(row(holder, column(head, self._summary, self._cards), spacing=16))
        self.setFocusProxy(self._box if reading is None else self.keep)
        pass_drops_on(self)
        self._show(reading or self._reading)

    def _read_box(self) -> None:
        self._pause.stop()
        text = self._box.toPlainText()
        self._show(read_pasted(text) if text.strip() else DeckReport(None, ()))

    def _show(self, reading: DeckReport) -> None:
        self._reading, deck = reading, reading.deck
        if deck and not self._name.isModified():
            self._name.setText(deck.name)
        self._cards.show_cards(sorted(glances(deck), key=lambda card: not card.words) if deck else [])
        self._summary.setText(f"{summary(deck)}. Nothing has been kept yet." if deck else "No cards to show.")
        self.keep.setEnabled(deck is not None)
        self.keep.set_label("Keep what was read" if deck and reading.failed else "Keep this deck")
        self.keep.updateGeometry()
        notes: list[QWidget] = []
        for level, problems in groupby(_condensed(reading), key=lambda problem: problem.level):
            notes.append(caption("Could not be read" if level == "error" else "Worth a look"))
            colour = "warning" if level == "error" else "text"
            notes += [RoundedPanel(column(Text(problem.message, 15, colour), margin=10)) for problem in problems]
        if deck and not notes:
            notes = [RoundedPanel(column(Text("Nothing is missing or doubled.", 16), margin=12))]
        self._problems.hold(column(*notes, None, spacing=6))

    def _keep(self) -> None:
        if self._pause.isActive():
            self._read_box()  # What was typed a moment ago has not been previewed yet.
        elif deck := self._reading.deck:
            self.kept.emit(replace(deck, name=one_line(self._name.text()) or deck.name))


def _condensed(reading: DeckReport) -> list[Problem]:
    """The missing cards of an Oracle in one note, not one each."""
    if not isinstance(reading.deck, Oracle):
        return list(reading.problems)
    present = {card.face for card in reading.deck.cards}
    suits = groupby((face for face in FACES if face not in present), key=lambda face: face.suit)
    missing = [(suit, [face.rank for face in faces]) for suit, faces in suits]
    named = "; ".join(f"{'all' if len(ranks) == 13 else ', '.join(ranks)} of {suit}" for suit, ranks in missing)
    others = [problem for problem in reading.problems if not problem.is_missing_card]
    note = Problem("warning", f"Missing, and so read from the booklet: {named}.")
    return [*others, note] if missing else others
