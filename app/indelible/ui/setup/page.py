"""Set-up, step by step. Every step but the names can be left as it is."""

from random import Random

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent, QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from indelible.drawing.catalogue import KINDS
from indelible.games import engine
from indelible.games.catalogue import GAMES
from indelible.games.closer import CloserMap
from indelible.games.core.ink import ChoosePaper
from indelible.games.core.opening import TableSet
from indelible.games.core.sheet import ChooseStyle
from indelible.games.core.table import Agreement, AnyTable
from indelible.games.core.titles import sequel_title
from indelible.refusal import Refusal
from indelible.ui.games.cards_page import CardsPage
from indelible.ui.games.catalogue import WIDGETS
from indelible.ui.setup.kinds import KindChooser
from indelible.ui.setup.players import AgreementStep, PlayersStep
from indelible.ui.setup.unfinished import UnfinishedSetup
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import ENTER, Button, Text
from indelible.ui.widgets.fields import Notes, TextField
from indelible.ui.widgets.layouts import Slot, centred, column, row, scrolling
from indelible.ui.widgets.screen_reader import Message
from indelible.world.marks import World
from indelible.world.words import listed

WIDTH = 980
QUESTIONS = ("Who is playing?", "What kind of story?", "Which cards? The defaults are a good first game.")
KIND_QUESTION = "What kind of map, and what kind of story?"


def chance() -> Random:
    return Random()


class SetupPage(QWidget):
    # The new game's opening events.
    begun = Signal(object)
    cancelled = Signal()
    decks_wanted = Signal()

    def __init__(self, game: str, cards: CardsPage, after: AnyTable | None, closer: CloserMap | None) -> None:
        """`cards` is the game's last step, made beforehand since it takes as long as all the rest."""
        super().__init__()
        self._closer = closer
        self._game, self._after, self._step = game, after, 0
        self.seating = PlayersStep(WIDGETS[game].best_with, [player.name for player in after.present] if after else [])
        # A map keeps its kind.
        self.kinds = None if after else KindChooser(GAMES[game].usual_kind)
        self.agreeing = AgreementStep(WIDGETS[game].setting, after.agreement if after else Agreement(), self.kinds)
        self._cards = Slot()
        self.cards = self._hold_cards(cards, after.struck_subjects if after else ())
        fields: list[TextField | Notes] = [*self.seating.fields, self.seating.title, *self.agreeing.fields.values()]
        self._unfinished = UnfinishedSetup(fields, self, restore=after is None)
        self._where, self._question = Text("", 15, "muted"), Text("", 34, serif=True)
        self.message = Message("", 17, "warning", bold=True)
        self.gold = Button("", self._forward, "gold", size=17)
        self.gold.setMinimumWidth(230)
        self._which = OneOf({key: each.name for key, each in GAMES.items()}, game, self._change_game)
        self._steps = [scrolling(centred(column(step), WIDTH)) for step in (self.seating, self.agreeing, self._cards)]
        foot = row(Button("Back", self._back, icon="arrow-left"), self.message, self.gold, spacing=16)
        foot.setStretch(1, 1)
        head = centred(column(self._where, self._question, self._which, spacing=2), WIDTH)
        layout = column(head, *self._steps, centred(foot, WIDTH), spacing=0)
        for place in range(len(self._steps)):
            layout.setStretch(place + 1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.seating.fields[0])
        self._show(0)

    def reload_decks(self) -> None:
        """Back from the deck library, with the names and the agreement as they were left."""
        if not self.cards.matches_library():
            self.cards = self._new_cards(self.cards.subjects)
        self._unfinished.keep()
        self._show(self._step)

    def _new_cards(self, subjects: tuple[str, ...]) -> CardsPage:
        return self._hold_cards(WIDGETS[self._game].cards_page(), subjects)

    def _hold_cards(self, cards: CardsPage, subjects: tuple[str, ...]) -> CardsPage:
        cards.strike(subjects)
        cards.decks_wanted.connect(self.decks_wanted)
        self._cards.hold(cards)
        return cards

    def _change_game(self, game: str) -> None:
        self._game = game
        self.cards = self._new_cards(self.cards.subjects)
        self._show(0)

    def _show(self, step: int) -> None:
        self._step = step
        if step:
            self.cards.set_agreement(self.agreeing.agreement)
            self.cards.set_players(len(self.seating.names))
        on = (
            f", closer to {self._closer.title or 'one place'}"
            if self._closer
            else ", on the same map"
            if self._after
            else ""
        )
        topic = ("the players", "the agreement", self.cards.topic)[step]
        self._where.setText(f"{GAMES[self._game].name}{on} · step {step + 1} of {len(QUESTIONS)}: {topic}")
        self._question.setText(KIND_QUESTION if step == 1 and self.kinds else QUESTIONS[step])
        self.agreeing.set_alone(len(self.seating.names) == 1)
        self._which.setVisible(self._after is not None and step == 0)
        self.gold.set_label("Unroll the map" if step == len(QUESTIONS) - 1 else "Next")
        self.gold.update()
        struck = self.cards.subjects if step == len(QUESTIONS) - 1 else ()
        self.message.setText(f"Struck from the cards: {listed(list(struck))}." if struck else "")
        for place, area in enumerate(self._steps):
            area.setVisible(place == step)
        (self.seating.fields[0], self.agreeing.fields["genre"], self.gold)[step].setFocus()

    def _sequel_title(self) -> str:
        if self._closer:
            return self._closer.title
        return sequel_title(self._after.title) if self._after else ""

    def _table(self) -> TableSet:
        title = self.seating.title.text().strip() or self._sequel_title()
        return TableSet(title, self.seating.names, self.agreeing.agreement, self.cards.twists, self.cards.subjects)

    def _forward(self) -> None:
        try:
            engine.fold([self._table()])
            if self._step < len(QUESTIONS) - 1:
                self._show(self._step + 1)
            else:
                self._begin()
        except Refusal as refusal:
            self.message.setText(str(refusal))

    def _begin(self) -> None:
        kind = self.kinds.kind if self.kinds else None
        closer = self._closer.events if self._closer else ()
        events = engine.begin(self._table(), self.cards.deal(chance()), self._after, kind, closer)
        paper = (ChoosePaper(KINDS[kind].paper),) if kind and KINDS[kind].paper != World().paper else ()
        style = self.kinds.chosen_style if self.kinds else World().style
        self.begun.emit((*events, *paper, *(ChooseStyle(style),) * (style != World().style)))

    def _back(self) -> None:
        if self._step:
            self._show(self._step - 1)
        else:
            self.cancelled.emit()

    def showEvent(self, event: QShowEvent) -> None:
        """The kinds' pictures are painted while the names are typed."""
        if self.kinds:
            self.kinds.paint_pictures()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.kinds:
            self.kinds.stop_painting()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._unfinished.forget()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER or event.isAutoRepeat():
            event.ignore()
        elif self._step == 0 and (seat := self.seating.next_empty()):
            seat.setFocus()
        else:
            self.gold.click()
