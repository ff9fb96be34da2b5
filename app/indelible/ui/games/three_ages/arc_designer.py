"""Choosing an arc for Three Ages, or designing one."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from indelible.cards.ages import TONES, Tone
from indelible.games.three_ages.arcs import (
    AGES,
    FIRST_GAME,
    PRESETS,
    AgePlan,
    Arc,
    Mix,
    first_game_mixes,
    first_game_splits,
)
from indelible.games.three_ages.saved_arcs import all_arcs, forget_arc, save_arc
from indelible.refusal import Refusal
from indelible.ui.games.three_ages.arc_picture import ArcPicture
from indelible.ui.widgets.choosers import OneOf, Stepper
from indelible.ui.widgets.controls import Button, Switch, Text, caption
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import Part, RoundedPanel, Slot, column, row
from indelible.ui.widgets.screen_reader import Message
from indelible.world.words import one_line

OWN = "Our own arc"
ENDS: dict[Tone | None, str] = {**{tone: tone.title() for tone in TONES}, None: "Any"}


def rebalanced(mix: Mix, tone: int, count: int) -> Mix:
    """An Age always has the same number of cards, so one more of a Tone is one fewer of the commonest other."""
    counts = list(mix)
    others = [other for other in range(3) if other != tone]
    while counts[tone] != count:
        more = count > counts[tone]
        counts[(max if more else min)(others, key=counts.__getitem__)] += -1 if more else 1
        counts[tone] += 1 if more else -1
    return counts[0], counts[1], counts[2]


class AgeDials(RoundedPanel):
    changed = Signal()

    def __init__(self, name: str, age: AgePlan, players: int) -> None:
        super().__init__(fill="frame", edge="hover")
        self._mix: Mix = age.mix or (players, players, players)
        self._any = Switch("Ignore the Tones", age.mix is None)
        self._counts = [Stepper(f"{name}, {tone.title()} cards", 0, 0, 3 * players) for tone in TONES]
        self._end = OneOf(ENDS, age.end)
        self.guaranteed = Stepper(f"{name}, guaranteed turns", age.guaranteed, 0, 3 * players)
        for tone, count in enumerate(self._counts):
            count.changed.connect(partial(self._recount, tone))
        self._any.clicked.connect(self._show)
        self._end.changed.connect(self.changed)
        self.guaranteed.changed.connect(self.changed)
        counts = (row(Text(tone.title()), None, count) for tone, count in zip(TONES, self._counts, strict=True))
        turns = row(Text("Turns guaranteed"), None, self.guaranteed)
        parts: list[Part] = [Text(name, 23, serif=True), *counts, self._any, caption("Its End"), self._end, turns]
        self.setLayout(column(*parts, margin=12, spacing=4))
        self._show()

    @property
    def plan(self) -> AgePlan:
        return AgePlan(None if self._any.isChecked() else self._mix, self._end.value, self.guaranteed.value)

    def _recount(self, tone: int) -> None:
        self._mix = rebalanced(self._mix, tone, self._counts[tone].value)
        self._show()

    def _show(self) -> None:
        for stepper, count in zip(self._counts, self._mix, strict=True):
            stepper.set_value(count)
            stepper.setEnabled(not self._any.isChecked())
        self.changed.emit()


class ArcDesigner(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.arc: Arc = FIRST_GAME
        self.odd: dict[str, Tone] = {}
        self._players = 4
        self._designing = False
        self._presets, self._controls = Slot(), Slot()
        self._picture, self._about, self._message = ArcPicture(), Text("", 15, "muted"), Message("", 15, "warning")
        self.setLayout(column(self._presets, self._about, self._picture, self._controls, self._message))
        self._build()

    def set_players(self, players: int) -> None:
        if players != self._players:
            self._players, self.odd = players, {}
            self._build()

    def _choose(self, arc: Arc | None) -> None:
        """None starts a design from the arc on show."""
        self._designing = arc is None
        self.arc = arc or replace(self.arc.for_table(self._players), name=OWN, about="", first_game=False)
        self._build()

    def _build(self) -> None:
        choices: dict[Arc | None, str] = {**{arc: arc.name for arc in all_arcs()}, None: "Design our own…"}
        self._presets.hold(OneOf(choices, None if self._designing else self.arc, self._choose))
        self._controls.hold(self._build_dials() if self._designing else column(*self._options()))
        self._message.hide()
        self._show()

    def _options(self) -> list[Part]:
        if self.arc not in PRESETS:
            return [row(Button("Forget this arc", self._forget, "quiet", icon="delete-outline"), None)]
        lines: list[Part] = []
        for split in first_game_splits(self._players) if self.arc.first_game else ():
            if split.has_odd_card:
                choices: dict[Tone | None, str] = {None: "By chance", **{tone: tone.title() for tone in split.others}}
                where = OneOf(choices, self.odd.get(split.key), partial(self._place_odd, split.key))
                label = Text(f"The odd card in {split.what}", wrap=False)
                label.setFixedWidth(290)
                lines.append(row(label, where))
        why = "Optional. At this length some cards do not split evenly. You may place the odd ones."
        return [Text(why, 15, "muted"), *lines] if lines else []

    def _place_odd(self, key: str, tone: Tone | None) -> None:
        self.odd.pop(key, None)
        if tone:
            self.odd[key] = tone
        self._show()

    def _build_dials(self) -> QLayout:
        arc = self.arc = self.arc.for_table(self._players)
        dials = [AgeDials(name, age, self._players) for name, age in zip(AGES, arc.ages, strict=True)]
        seeds = Switch(f"Age I opens with {self._players} Seeds, taken from its mix", arc.opens_with_seeds)
        name = TextField("A name, to keep this arc for other games")

        def read() -> None:
            ages = (dials[0].plan, dials[1].plan, dials[2].plan)
            self.arc = replace(arc, ages=ages, opens_with_seeds=seeds.isChecked()).for_table(self._players)
            dials[0].guaranteed.set_value(self.arc.ages[0].guaranteed)
            self._show()

        for dial in dials:
            dial.changed.connect(read)
        seeds.clicked.connect(read)
        name.entered.connect(lambda: self._save(name.text()))
        return column(row(*dials), seeds, row(name, Button("Save this arc", lambda: self._save(name.text()))))

    def _save(self, name: str) -> None:
        arc = replace(self.arc, name=one_line(name))
        try:
            save_arc(arc)
        except Refusal as refusal:
            self._refuse(refusal)
        else:
            self._choose(arc)

    def _forget(self) -> None:
        try:
            forget_arc(self.arc)
        except Refusal as refusal:
            self._refuse(refusal)
        else:
            self._choose(FIRST_GAME)

    def _refuse(self, refusal: Refusal) -> None:
        self._message.setText(str(refusal))
        self._message.show()

    def _show(self) -> None:
        shown = self.arc.for_table(self._players)
        if shown.first_game:
            # A card left to chance is shown as neither Tone: count only what both outcomes share.
            splits = first_game_splits(self._players)
            one, other = (
                first_game_mixes(self._players, {s.key: s.others[way] for s in splits} | self.odd) for way in (0, 1)
            )
            sure = ((min(a[0], b[0]), min(a[1], b[1]), min(a[2], b[2])) for a, b in zip(one, other, strict=True))
            first, second, third = (replace(age, mix=mix) for age, mix in zip(shown.ages, sure, strict=True))
            shown = replace(shown, ages=(first, second, third))
        self._picture.show_arc(shown)
        fewest, most = self.arc.length(self._players)
        turns = f"{fewest} to {most}" if fewest < most else f"{most}"
        self._about.setText(f"{self.arc.about} The game takes {turns} turns.".strip())
        self.changed.emit()
