"""The first two steps of set-up: who is playing, and what they agree."""

from functools import partial

from PySide6.QtWidgets import QWidget

from indelible.games.core.table import MOST_PLAYERS, Agreement
from indelible.ui.sheets.players import NO_SUGGESTIONS, TERMS
from indelible.ui.widgets.controls import Button, IconButton, Switch, Text, caption
from indelible.ui.widgets.fields import Notes, TextField
from indelible.ui.widgets.layouts import Part, Slot, column, holding, in_pairs, row
from indelible.world.words import listed


class PlayersStep(QWidget):
    def __init__(self, best_with: str, names: list[str]) -> None:
        super().__init__()
        self.fields = [TextField(f"Player {place + 1}" + " (optional)" * (place > 0)) for place in range(MOST_PLAYERS)]
        self.title = TextField("The map’s title (it can wait)")
        self._first = 0
        self._firsts = [
            Button("Goes first", partial(self._go_first, place), "quiet", size=15) for place in range(MOST_PLAYERS)
        ]
        lines: list[Part] = []
        for place, (field, first) in enumerate(zip(self.fields, self._firsts, strict=True)):
            field.setText(names[place] if place < len(names) else "")
            first.setCheckable(True)
            first.setAccessibleName(f"Player {place + 1} goes first")
            first.setFixedWidth(130)
            up = IconButton("arrow-up", f"Move player {place + 1} up a seat", partial(self._move_up, place))
            lines.append(row(field, up, first))
        about = f"In the order that you sit, clockwise. {best_with} To play alone, type one name."
        self._offer = Slot()
        self.setLayout(column(Text(about), self._offer, *lines, 6, self.title, None, spacing=6))
        for before, after in zip(self.fields, (*self.fields[1:], self.title), strict=True):
            self.setTabOrder(before, after)
        self._go_first(0)

    @property
    def names(self) -> tuple[str, ...]:
        """Clockwise, from the first to play."""
        fields = self.fields[self._first :] + self.fields[: self._first]
        return tuple(field.text() for field in fields if field.text().strip())

    def offer(self, names: tuple[str, ...]) -> None:
        """Offers the last table in one click."""

        def seat() -> None:
            for field, name in zip(self.fields, (*names, *[""] * MOST_PLAYERS), strict=False):
                field.setText(name)
            self._go_first(0)
            self.title.setFocus()

        if names:
            self._offer.hold(row(Button(f"As last time: {listed(list(names))}", seat, icon="history"), None))

    def next_empty(self) -> TextField | None:
        """Enter after a name goes to the next seat; Enter on an empty seat goes on."""
        for field, following in zip(self.fields, self.fields[1:], strict=False):
            if field.hasFocus() and field.text().strip() and not following.text():
                return following
        return None

    def _go_first(self, place: int) -> None:
        self._first = place
        for at, button in enumerate(self._firsts):
            button.setChecked(at == place)
            button.glyph = "play" if at == place else ""

    def _move_up(self, place: int) -> None:
        above, below = self.fields[place - 1], self.fields[place]
        if place:
            upper, lower = above.text(), below.text()
            above.setText(lower)
            below.setText(upper)
            self._go_first({place: place - 1, place - 1: place}.get(self._first, self._first) if self._first else 0)


class AgreementStep(QWidget):
    def __init__(self, setting: str, agreed: Agreement, kinds: QWidget | None) -> None:
        super().__init__()
        self.fields: dict[str, Notes] = {}
        terms = []
        for term, (heading, example) in TERMS.items():
            field = self.fields[term] = Notes(heading, getattr(agreed, term))
            field.setPlaceholderText(example)
            terms.append(holding(column(caption(setting if term == "genre" else heading), field, None, spacing=2)))
        self._no_suggestions = Switch(f"House rule: {NO_SUGGESTIONS.lower()}", agreed.no_suggestions)
        about = Text("Note what you like. It stays one click away, and can grow in play.")
        pictures: list[Part] = [kinds] if kinds else []
        self.setLayout(column(*pictures, about, in_pairs(terms, 10), self._no_suggestions, None))

    def set_alone(self, alone: bool) -> None:
        self._no_suggestions.setHidden(alone)

    @property
    def agreement(self) -> Agreement:
        terms = {term: field.toPlainText().strip() for term, field in self.fields.items()}
        return Agreement(
            **terms, no_suggestions=self._no_suggestions.isChecked() and not self._no_suggestions.isHidden()
        )
