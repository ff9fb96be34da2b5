"""The Quiet Year in the side column: the card, the three steps of the week, and the controls that are due."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from indelible.cards.effects import Effect, describe
from indelible.cards.oracle import KING_OF_SPADES, SEASONS, Face, Option
from indelible.games.core.commands import ReplaceCard
from indelible.games.core.protocol import Command
from indelible.games.core.table import AnyTable
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.state import YearTable, options_of, project_title
from indelible.games.quiet_year.telling import books_of, event_text
from indelible.refusal import Refusal
from indelible.ui.controller import GameController
from indelible.ui.games.panel import Books, Form, Panel
from indelible.ui.games.quiet_year import forms
from indelible.ui.games.quiet_year.tracker import WeekSteps, projects, resources
from indelible.ui.widgets.card_face import Announcement, CardFace, CardPassage
from indelible.ui.widgets.controls import Button, Switch, Text
from indelible.ui.widgets.layouts import Part
from indelible.world.words import count_of


class YearPanel(Panel):
    has_contempt = True
    screens_in_play = True
    replace_label = "Replace the current card with bad weather"

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        # Half-made choices, which last only as long as their step.
        self.site: int | None = None
        self._picking_for: int | None = None
        self._pick_again = False
        self._picked: dict[tuple[Face, int], tuple[Effect, ...]] = {}
        self._task = self.task()
        self._half_picked: tuple[Effect, ...] | None = None
        self._dice_shown: dict[int, int] = {}

    def _table(self) -> YearTable:
        table: YearTable = self.controller.table
        if self.task() != self._task:
            self._task, self.site, self._picking_for, self._pick_again = self.task(), None, None, False
        return table

    def task(self) -> object:
        return super().task(), self.controller.table.play.agenda

    def line(self) -> str:
        table = self._table()
        if self.site:
            return f"{table.active.name}, name the project, and agree with the table how many weeks it will take."
        picking = f"{table.active.name}, pick what this event does to the dice, the resources or the week, if anything."
        return super().line() if self._picking_for is None else picking

    @staticmethod
    def variation(table: YearTable) -> list[str]:
        year = table.play
        pace = f", and dice fall by {year.weeks_per_turn}" * (year.weeks_per_turn > 1)
        return [f"{year.variation}: {len(year.dealt) // len(SEASONS)} cards a season{pace}."] if year.variation else []

    def face(self) -> CardFace | None:
        table = self._table()
        year = table.play
        if not year.mid_turn or year.finished_early:
            return None
        week, choosing = year.turns[-1], self.controller.prompt.step == "choose"
        passages: list[CardPassage] = []
        if choosing:
            options = options_of(table, week.face)
            for place, option in options.items():
                if self._picking_for in (None, place):
                    passages += [CardPassage("", "or"), self._option(week.face, place, option, len(options))]
            del passages[0]
        elif any(task.kind == "choose" for task in year.agenda):
            passages = [CardPassage("The event is still to be chosen.", state="later")]
        else:
            passages = [CardPassage(event_text(table, week) or f"The {week.face}, choice {(week.choice or 0) + 1}.")]
        told = not choosing and all(task.kind not in ("tell", "effect") and not task.granted for task in year.agenda)
        heading = f"{week.chapter} · Week {week.number}"
        return CardFace(str(week.face), heading, week.chapter, tuple(passages), choosing, told, week.face)

    def _known(self, face: Face, place: int, option: Option) -> tuple[Effect, ...] | None:
        return self._picked.get((face, place), option.effects)

    def _option(self, face: Face, place: int, option: Option, count: int) -> CardPassage:
        text = option.text or f"The {face}, {face.season}: choice {place + 1}" + " (or its only one)" * (not place)
        known = self._known(face, place, option)
        spelled_out = (
            self.controller.table.play.shelf_key != "bundled" and known is not None and self._picking_for is None
        )
        effects = (". ".join(map(describe, known or ())) or "No effect") + "." if spelled_out else ""
        pressable = count > 1 and self._picking_for is None
        return CardPassage(text, command=rules.ChooseOption(place) if pressable else None, effects=effects)

    def choose(self, command: Command) -> None:
        assert isinstance(command, rules.ChooseOption)
        table = self._table()
        face = table.play.turns[-1].face
        known = self._known(face, command.option, options_of(table, face)[command.option])
        if known is None or self._pick_again:
            self._pick_for(command.option)
        else:
            self.controller.send(rules.ChooseOption(command.option, known))

    def _pick_for(self, option: int | None) -> None:
        self._picking_for, self._half_picked = option, None
        self.changed.emit()

    def use_site(self, mark: int) -> None:
        self.site = mark
        self.changed.emit()

    def form(self) -> Form:
        table, step = self._table(), self.controller.prompt.step
        form = self._choosing(table) if step == "choose" else forms.form_for(self, self.site) or super().form()
        year = table.play
        if not (year.turns or year.setting_up or year.over):
            # The rules screen the Oracle last of all, when the table knows its land.
            ask = partial(self.controller.asked.emit, "screening")
            return form._replace(
                parts=[*form.parts, Button("Screen the cards (optional)", ask, "quiet", icon="cancel")]
            )
        if not year.turns or year.over or step == "choose":
            return form
        week = year.turns[-1]
        # Once a changed die has fallen, saying what it was changed to would contradict the tracker.
        standing = [h for h in week.happenings if h.kind != "changed" or year.project(h.project).die == h.value]
        lines = books_of(table, replace(week, happenings=tuple(standing)))
        changes = [f"{line.label}: {line.text}".rstrip(": ") for line in lines if not line.note]
        told: list[Part] = [Text(f"· {change}", 14, "muted") for change in changes[-3:]]
        steps: list[Part] = [WeekSteps(year)] if year.mid_turn else []
        return form._replace(parts=[*steps, *told, *form.parts])

    def _choosing(self, table: YearTable) -> Form:
        face = table.play.turns[-1].face
        options = options_of(table, face)
        if self._picking_for is not None:
            return self._effects_form(face, self._picking_for, options[self._picking_for])
        parts: list[Part] = []
        if table.play.shelf_key != "bundled":
            if any(self._known(face, place, option) is not None for place, option in options.items()):
                parts.append(Switch("Pick its effects again", self._pick_again, partial(setattr, self, "_pick_again")))
            parts.append(self.button("Neither suits us: call for the weather", ReplaceCard(), "weather-pouring"))
        only = rules.ChooseOption(next(iter(options)))
        return Form(parts, ("It is read: go on", partial(self.choose, only)) if len(options) == 1 else None)

    def _effects_form(self, face: Face, place: int, option: Option) -> Form:
        from indelible.cards.library import remember_effects
        from indelible.ui.decks.effects_picker import EffectsPicker

        picker = EffectsPicker()
        picker.set_effects(self._known(face, place, option) if self._half_picked is None else self._half_picked)
        picker.changed.connect(lambda: setattr(self, "_half_picked", picker.effects()))

        def confirm() -> None:
            effects = picker.effects()
            if self.controller.send(rules.ChooseOption(place, effects)):
                self._picked[face, place] = effects
                with suppress(Refusal):  # The game has them either way.
                    remember_effects(self.controller.table.play.shelf_key, face, place, effects)

        back = Button("Back to the choices", partial(self._pick_for, None), "quiet", icon="arrow-left")
        asked = Text("If it has no effect, just go on. The deck will remember either way.", 15)
        return Form([asked, picker, back], ("Go on", confirm))

    def tracked(self) -> object:
        table = self._table()
        year = table.play
        naming = year.resources if self.controller.prompt.step == "name-resource" else None
        return self.books(table), year.running, table.players, year.setting_up, year.over, naming

    def tracker(self) -> Sequence[Part]:
        table = self._table()
        if table.play.setting_up:
            named = [Text(f"{table.players[who].name}: {name}", 19, serif=True) for who, name in table.play.resources]
            return named if self.controller.prompt.step == "name-resource" else []
        was, self._dice_shown = self._dice_shown, table.play.dice_after(table.turn)
        return [
            *projects(self.controller, was),
            *resources(self.controller, "abundance"),
            *resources(self.controller, "scarcity"),
        ]

    @staticmethod
    def books(table: YearTable) -> Books:
        year = table.play
        friction = tuple(
            f"{p.name} {'•' * p.contempt if p.contempt < 6 else p.contempt}" for p in table.present if p.contempt
        )
        return Books(
            tuple((project_title(table, project), project.die) for project in year.running),
            (("Abundant", year.abundances), ("Scarce", year.scarcities), ("Contempt in the air", friction)),
        )

    def moment(self, before: AnyTable) -> Announcement | None:
        table = self._table()
        if table.turn > before.turn and (week := table.play.turns[-1]).face == KING_OF_SPADES:
            words = f"{event_text(table, week)}\n{count_of(week.number, 'week')} have passed."
            return Announcement("The Frost Shepherds", words, SEASONS[week.face.suit])
        return None

    def finished_sites(self, before: AnyTable) -> list[int]:
        was_running = {project.id for project in before.play.running}
        return [
            p.mark for p in self._table().play.projects if p.id in was_running and p.outcome in ("completed", "early")
        ]
