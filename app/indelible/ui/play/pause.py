"""The pause: it covers everything, and asks nobody for a reason."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QWidget

from indelible.games.chronicle import mark_name, provenance, stories
from indelible.games.commands import ReplaceCard
from indelible.games.company import VeilNote
from indelible.games.ink import LiftMarkVeil, VeilMark
from indelible.games.protocol import Command
from indelible.games.table import AnyTable
from indelible.ui.controls import ENTER, Button, Text
from indelible.ui.layouts import Part, Slot, column, row
from indelible.ui.sitting import Sitting
from indelible.ui.theme import colours, icon

PAUSED, ON_A_BREAK = "Paused", "Taking a break"


def veilable(table: AnyTable) -> list[tuple[str, bool, Command]]:
    """Every Mark and note, newest first: what to call it, whether it is veiled, and the command that flips that."""
    liftable = {mark.id for mark in table.world.withheld}
    found: list[tuple[str, bool, Command]] = []
    for story in stories(table):
        turns = [(entry.when, entry.marks, entry.lines) for entry in story.entries]
        for when, marks, lines in (
            ("set-up", story.opening_marks, story.opening),
            *turns,
            ("the end", (), story.closing),
        ):
            for mark in map(table.world.mark, marks):
                if not mark.fog or mark.id in liftable:
                    flip = LiftMarkVeil(mark.id) if mark.fog else VeilMark(mark.id)
                    found.append((f"Mark: {mark_name(mark)} ({provenance(table, mark)})", bool(mark.fog), flip))
            for line in lines:
                if (veiled := line.note in table.veiled_notes) or (line.note and line.text):
                    words = "Veiled" if veiled else " ".join(line.text.split())[:90]
                    found.append((f"Words: {words} ({when.lower()})", veiled, VeilNote(line.note, not veiled)))
    return found[::-1]


class Pause(QWidget):
    changed = Signal()

    def __init__(self, sitting: Sitting, over: QWidget) -> None:
        super().__init__(over)
        self._sitting = sitting
        # What both screens say; empty while play goes on.
        self.words = ""
        self._slot = Slot()
        self._slot.setFixedWidth(520)
        self._message = Text("", 16, "warning", centred=True)
        self.setLayout(column(None, row(None, self._slot, None), self._message, None, margin=16))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()
        sitting.hinted.connect(self._message.setText)

    def begin(self) -> None:
        self._show(
            PAUSED,
            Text("Nobody has to say why.", 18, "muted", centred=True),
            12,
            Button("Go on", self.end, "gold", size=18),
            Button("Take a break", self._take_a_break, icon="coffee-outline"),
            Button("Replace the current card", self._replace, icon="cards-outline"),
            Button("Veil a Mark or an answer", self._list_veils, icon="weather-fog"),
            Button("Add to our agreement", self._agree, icon="handshake-outline"),
        )

    def end(self) -> None:
        self.words = ""
        self.hide()
        self._slot.hold(None)
        self.changed.emit()

    def _show(self, words: str, *parts: Part) -> None:
        self.words = words
        self._message.setText("")
        self.show()
        self.raise_()
        self.setFocus()
        self._slot.hold(column(Text(words, 54, serif=True, centred=True), *parts, spacing=10))
        self.changed.emit()

    def _take_a_break(self) -> None:
        self._show(
            ON_A_BREAK,
            Text("The game will wait.", 18, "muted", centred=True),
            12,
            Button("We are back", self.end, "gold"),
        )

    def _replace(self) -> None:
        if self._sitting.send(ReplaceCard()):
            self.end()

    def _agree(self) -> None:
        self.end()
        self._sitting.asked.emit("agreement")

    def _list_veils(self, place: int = 0) -> None:
        things = veilable(self._sitting.table)
        listing = QListWidget()
        listing.setAccessibleName("Marks and answers")
        listing.setFixedHeight(min(330, self.height() - 340))
        listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        fog = icon("weather-fog")
        for words, veiled, _ in things:
            listing.addItem(QListWidgetItem(fog, words) if veiled else QListWidgetItem(words))

        def flip() -> None:
            if things and self._sitting.send(things[listing.currentRow()][2]):
                self._list_veils(listing.currentRow())

        button = Button("Nothing to veil yet", flip, icon="weather-fog")
        listing.currentRowChanged.connect(
            lambda at: button.set_label("Lift this veil" if things[at][1] else "Veil this")
        )
        listing.setCurrentRow(place)
        about = Text("What is veiled leaves every view and export. A veil can be lifted.", 16, "muted", centred=True)
        self._show(PAUSED, about, listing, button, Button("Go on", self.end, "gold"))

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab stays behind the curtain."""
        stops = [w for w in self._slot.findChildren(QWidget) if w.isVisible() and isinstance(w, Button | QListWidget)]
        if not stops:
            return False
        focus = QApplication.focusWidget()
        at = stops.index(focus) if focus in stops else -1 if forward else 0
        stops[(at + (1 if forward else -1)) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Escape) and not event.isAutoRepeat():
            self.end()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().frame))
