"""The list of people and factions, which both games keep."""

from functools import partial

from PySide6.QtWidgets import QLayout

from indelible.book.topics import Fact, Topic
from indelible.games.core.cast import AddFigure, CorrectFigure, RemoveFigure, VeilFigure, cast_of
from indelible.games.core.table import AnyTable, Figure, FigureKind
from indelible.ui.controller import GameController
from indelible.ui.widgets.autosave_fields import AutosaveField, AutosaveNotes, DraftField
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import Button
from indelible.ui.widgets.layouts import Part, column, flowing, row
from indelible.ui.widgets.sheet import Popover
from indelible.ui.widgets.topics import PresentTask, fact_parts

KINDS: dict[FigureKind, str] = {"person": "A person", "faction": "A faction"}
ICONS: dict[FigureKind, str] = {"person": "account-outline", "faction": "flag-outline"}


def shown_cast(table: AnyTable) -> list[Figure]:
    return [figure for figure in cast_of(table) if not figure.veiled]


class CastSheet(Popover):
    def __init__(self, controller: GameController) -> None:
        super().__init__(controller, "People and factions")

    def shows(self) -> object:
        return shown_cast(self.controller.table)

    def build(self) -> QLayout:
        controller = self.controller
        self.first = field = DraftField(controller, "Someone’s name", None)

        def add(kind: FigureKind) -> None:
            if field.send(partial(AddFigure, kind=kind)):
                self.finished.emit()

        field.entered.connect(partial(add, "person"))
        adds = (Button(f"Add {label.lower()}", partial(add, kind), icon=ICONS[kind]) for kind, label in KINDS.items())
        names = [
            Button(
                figure.name,
                partial(controller.sheet_wanted.emit, partial(FigureSheet, number=figure.id), None),
                "quiet",
                icon=ICONS[figure.kind],
                tip=figure.note,
            )
            for figure in shown_cast(controller.table)
        ]
        listed: list[Part] = [flowing(names)] if names else []
        return column(field, row(*adds, spacing=6), *listed, spacing=6)


class FigureSheet(Popover):
    def __init__(self, controller: GameController, number: int) -> None:
        super().__init__(controller, "On the list")
        self._number = number
        self._said: list[Fact] = []
        self._task = PresentTask(self)
        self._task.finished.connect(self._take)
        self._task.ask(controller.table, lambda present: present.figure(number))
        controller.veiled.connect(self.finished)

    def _take(self, topic: Topic) -> None:
        self._said = [fact for fact in topic.facts if fact.passage][::-1]
        self.controller.places_lit.emit(topic.places)
        self.outgrown.emit()

    def shows(self) -> object:
        return len(self._said)

    def _figure(self) -> Figure:
        """One that has been struck or veiled has no words."""
        gone = Figure(self._number, "", "person")
        return next((figure for figure in shown_cast(self.controller.table) if figure.id == self._number), gone)

    def outdated(self) -> bool:
        return self.play_moved_on() or not self._figure().name

    def _corrected(self, field: str, value: str) -> CorrectFigure:
        figure = self._figure()
        name, note = (value if field == each else getattr(figure, each) for each in ("name", "note"))
        return CorrectFigure(figure.id, name, figure.kind, note)

    def _set_kind(self, kind: FigureKind) -> None:
        self.controller.flush_fields()
        figure = self._figure()
        self.controller.send(CorrectFigure(figure.id, figure.name, kind, figure.note))

    def build(self) -> QLayout:
        controller, number = self.controller, self._number
        name = AutosaveField(
            controller, "Their name", lambda: self._figure().name, partial(self._corrected, "name"), number
        )
        self.first = note = AutosaveNotes(
            controller, "Who are they? (optional)", lambda: self._figure().note, partial(self._corrected, "note")
        )
        strike = Button("Take off the list", partial(self.send, RemoveFigure(number)), "quiet", icon="close", size=15)
        veil = Button("Veil (hide)", partial(self.send, VeilFigure(number)), "quiet", icon="weather-fog", size=15)
        kinds = OneOf(KINDS, self._figure().kind, self._set_kind)
        said: list[Part] = [column(*fact_parts(self._said, dated=True), spacing=1)] if self._said else []
        return column(name, note, kinds, row(strike, veil), *said, spacing=6)
