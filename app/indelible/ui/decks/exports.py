"""The buttons that save a deck as a spreadsheet, or as cards to print."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from indelible.cards.decks import Deck
from indelible.cards.sheet import write_sheet
from indelible.export.cards.print_and_play import write_cards
from indelible.export.encoding.file_names import safe_name
from indelible.refusal import Refusal, require
from indelible.ui.widgets import file_dialogs
from indelible.ui.widgets.controls import Button
from indelible.ui.widgets.layouts import row
from indelible.ui.widgets.theme import styled


class ExportButtons(QWidget):
    said = Signal(str)
    refused = Signal(str)

    def __init__(self, deck: Callable[[], Deck]) -> None:
        super().__init__()
        self._deck = deck
        sheet = Button("Spreadsheet", partial(self._export, ".xlsx", write_sheet), icon="table", tip="Export as .xlsx")
        self._print = Button("Print", self._open_menu, icon="printer-outline", tip="Export as a PDF with cut marks")
        self._papers = styled(QMenu(self))
        for paper in ("A4", "Letter"):
            write = partial(write_cards, paper=paper)
            self._papers.addAction(f"PDF for {paper} paper", partial(self._export, ".pdf", write))
        self.setLayout(row(sheet, self._print))

    def _open_menu(self) -> None:
        self._papers.popup(self._print.mapToGlobal(self._print.rect().bottomLeft()))

    def _export(self, suffix: str, write: Callable[[Deck, Path], None]) -> None:
        deck = self._deck()
        suggested = file_dialogs.documents() / f"{safe_name(deck.name, 'Deck')}{suffix}"
        if not (path := file_dialogs.file_to_save(self, "Export the deck", suggested, f"*{suffix}")):
            return
        try:
            if path.suffix.lower() != suffix:
                # The dialog has only asked about replacing the name as it was typed.
                path = Path(f"{path}{suffix}")
                require(not path.exists(), f"{path.name} already exists. Choose it by its whole name to replace it.")
            write(deck, path)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
        else:
            self.said.emit(f"Saved {path}.")
