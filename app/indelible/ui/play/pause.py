"""The pause: it covers everything, and asks nobody for a reason."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QWidget

from indelible.drawing.style import MapStyle
from indelible.games.commands import ReplaceCard
from indelible.games.core.protocol import Command
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.controller import GameController
from indelible.ui.play.veilable import veilable
from indelible.ui.sheets.life import VEIL_WARNING
from indelible.ui.widgets.controls import ENTER, Button, Text, magnified, magnify
from indelible.ui.widgets.layouts import Part, Slot, column, row
from indelible.ui.widgets.listing import Listing
from indelible.ui.widgets.theme import VEIL_ICON, colours

WIDTH = 520
PAUSED, ON_A_BREAK = "Paused", "Taking a break"


class Pause(QWidget):
    changed = Signal()

    def __init__(self, controller: GameController, over: QWidget, replace_label: str) -> None:
        super().__init__(over)
        self._controller, self._replace_label = controller, replace_label
        # What both screens say; empty while play goes on.
        self.words = ""
        self._slot = Slot()
        self._zoom = 1.0
        # Fills the list of veils again, while it is shown.
        self._relist: Callable[[], None] | None = None
        self._message = Text("", 16, "warning", centred=True)
        self.setLayout(column(None, row(None, self._slot, None), self._message, None, margin=8))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()
        controller.hinted.connect(self._message.setText)
        controller.veiled.connect(partial(self._message.setText, ""))
        controller.refitted.connect(self._show_refit)

    def _show_refit(self) -> None:
        if self._relist:
            self._relist()

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self._slot.setFixedWidth(round(WIDTH * zoom))

    def begin(self) -> None:
        self._zoomed(self._offer)

    def _zoomed(self, show: Callable[[], None]) -> None:
        with magnified(self._zoom):
            show()

    def _offer(self) -> None:
        self._show(
            PAUSED,
            Text("Nobody has to say why.", 18, "muted", centred=True),
            12,
            Button("Go on", self.end, "gold", size=18),
            Button("Take a break", partial(self._zoomed, self._take_a_break), icon="coffee-outline"),
            Button(self._replace_label, self._replace, icon="cards-outline"),
            Button("Veil (hide) a Mark or an answer", partial(self._zoomed, self._list_veils), icon=VEIL_ICON),
            Button("Add to our agreement", self._agree, icon="handshake-outline"),
        )

    def end(self) -> None:
        self.words, self._relist = "", None
        self.hide()
        self._slot.hold(None)
        self.changed.emit()

    def _show(self, words: str, *parts: Part) -> None:
        self.words, self._relist = words, None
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
        if self._controller.send(ReplaceCard()):
            self.end()
            in_hand = self._controller.table.play.mid_turn
            self._controller.hinted.emit("That card is set aside." + " Take an unused one of its Tone." * (not in_hand))

    def _agree(self) -> None:
        self.end()
        self._controller.asked.emit("open-agreement")

    def _list_veils(self) -> None:
        listing = Listing("Marks and answers")
        listing.setFixedHeight(min(magnify(440), self.height() - magnify(312)))
        swatches, world = SwatchCache(listing), self._controller.table.world
        swatches.style = MapStyle.of_world(world)
        swatches.ready.connect(listing.viewport().update)
        commands: list[Command] = []

        def show() -> None:
            things = veilable(self._controller.table, swatches)
            commands[:] = [command for _, command in things]
            listing.show_rows(shown for shown, _ in things)
            listing.viewport().update()
            label()

        def label() -> None:
            chosen = listing.rows[listing.currentRow()] if listing.currentRow() >= 0 else None
            button.setEnabled(chosen is not None)
            button.set_label("Lift this veil" if chosen and chosen.icon == VEIL_ICON else "Veil this")
            button.update()

        def flip() -> None:
            place = listing.currentRow()
            if self._controller.send(commands[place]):
                listing.setCurrentRow(-1)
                show()

        button = Button("", flip, icon=VEIL_ICON)
        listing.currentRowChanged.connect(label)
        show()
        about = f"Choose what to hide. It leaves every view and export, and mist stands in its place. {VEIL_WARNING}"
        self._show(PAUSED, Text(about, 16, "muted", centred=True), listing, button, Button("Go on", self.end, "gold"))
        self._relist = show

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab stays among the pause’s own controls."""
        stops = [
            w
            for w in self._slot.findChildren(QWidget)
            if w.isVisible() and w.isEnabled() and isinstance(w, Button | QAbstractScrollArea)
        ]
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
