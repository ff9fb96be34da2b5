"""The Quiet Year on the play page: the card, the controls that are due, the dice and the resources."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from indelible.cards.decks import BUNDLED_KEYS
from indelible.cards.effects import Pool, describe
from indelible.cards.oracle import KING_OF_SPADES, SEASONS, Option
from indelible.games.core.table import AnyTable
from indelible.games.core.turns import TakeBack
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.clauses import option_text
from indelible.games.quiet_year.prompts import REFLECTIONS, how_many_weeks
from indelible.games.quiet_year.state import YearTable, by_the_book, options_of, owed, project_title
from indelible.games.quiet_year.telling import changes_of, event_text
from indelible.ui.controller import GameController
from indelible.ui.games.panel import Form, Panel, PlaceUse
from indelible.ui.games.quiet_year.forms import Site, can_choose_again, form_for, site_at, speakers
from indelible.ui.games.quiet_year.project_sheet import ProjectSheet
from indelible.ui.games.quiet_year.resource_sheet import NewResourceSheet, ResourceSheet
from indelible.ui.games.quiet_year.screening_sheet import screen_by_agreement
from indelible.ui.games.quiet_year.tracker import ProjectRow, WeekSteps
from indelible.ui.widgets.card_face import Announcement, CardFace, CardPassage
from indelible.ui.widgets.controls import Button, Text, caption
from indelible.ui.widgets.layouts import Part
from indelible.ui.widgets.trays import Tray
from indelible.world.words import count_of, listed

POOLS: dict[str, Pool] = {"abundance": "abundance", "scarcity": "scarcity"}
CHANGES_SHOWN = 2


class YearPanel(Panel):
    has_contempt = True
    screens_in_play = True
    replace_label = "Replace the current card with bad weather"

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        # The place picked for a project that has not begun, and the step at which it was picked.
        self._site: Site | None = None
        self._site_task: object = None
        self._dice_shown: dict[int, int] = {}
        # Which question of the reflection is being asked, if any.
        self._question: int | None = None
        self._was_over = controller.table.play.over
        controller.changed.connect(self._follow)
        controller.moved.connect(partial(screen_by_agreement, controller))

    @property
    def _table(self) -> YearTable:
        return self.controller.table

    def _use_site(self, mark: int) -> None:
        self._site, self._site_task = site_at(self._table, mark, self.controller.picked_at), self.task()
        self.changed.emit()

    def place_use(self) -> PlaceUse | None:
        wants_site = self.controller.prompt.step in ("project", "start")
        return ("Start the project here", self._use_site) if wants_site else None

    def _follow(self) -> None:
        if (over := self._table.play.over) != self._was_over:
            self._was_over, self._question = over, 0 if over else None
        # Its Mark may have been veiled, put aside or undone.
        shown = (mark.id for mark in self._table.world.marks if not (mark.fog or mark.stray))
        if self._site and (self.task() != self._site_task or self._site.mark not in shown):
            self._site = None

    def task(self) -> object:
        return super().task(), self._table.play.agenda, self._question

    @property
    def is_discussing(self) -> bool:
        return self.controller.prompt.step == "discuss" and not self._table.alone

    def cancel(self) -> bool:
        if cancels := can_choose_again(self.controller):
            self.controller.send(TakeBack())
        return cancels

    def _reflect(self, question: int) -> None:
        self._question = question if question < len(REFLECTIONS) else None
        self.changed.emit()

    def _unfinished(self) -> str:
        titles = [f"“{project_title(self._table, project)}”" for project in self._table.play.running]
        return f"Left unfinished: {listed(titles)}." if titles else ""

    def heading(self) -> str:
        return "\n".join(speakers(self._table)) if self.is_discussing else super().heading()

    def words(self) -> list[str]:
        return [self._unfinished()] if self._table.play.over else super().words()

    def _after_the_end(self) -> Form:
        """The reflection is a conversation, one question at a time, and the closing follows it."""
        if (number := self._question) is None:
            return Form(notes=(), closing=[Button("Reflect again", partial(self._reflect, 0), size=14, wrap=True)])
        key, question = self.controller.prompt.notes[number]
        asked = Text(question, 24, "accent", serif=True)
        unfinished = [Text(words, 18, serif=True, italic=True) for words in self.words() if words]
        label = "Next question" if number < len(REFLECTIONS) - 1 else "Close the year"
        return Form(
            [caption(f"Looking back, {number + 1} of {len(REFLECTIONS)}"), asked],
            (label, partial(self._reflect, number + 1)),
            after_notes=unfinished,
            notes=((key, "Your answer (optional)"),),
            leading=[asked, *unfinished],
        )

    def line(self) -> str:
        table = self._table
        if self._question is not None:
            question = self.controller.prompt.notes[self._question][1]
            return f"{table.everyone}, look over the map. {question}"
        if self._site:
            return f"{table.active.name}, name the project, and {how_many_weeks(table)}."
        return super().line()

    def hint_key(self) -> str:
        step = super().hint_key()
        if step == "over" and self._question is not None:
            return "reflection"
        if step == "tell" and owed(self._table.play):
            return "effect"
        return "by-the-book" if step == "tell" and by_the_book(self._table) else step

    @staticmethod
    def variation(table: YearTable) -> list[str]:
        year = table.play
        if not year.variation or year.week > len(table.present):
            return []
        pace = f", and dice fall by {year.weeks_per_turn}" * (year.weeks_per_turn > 1)
        return [f"{year.variation}: {len(year.dealt) // len(SEASONS)} cards a season{pace}."]

    def face(self) -> CardFace | None:
        table, year = self._table, self._table.play
        if not year.mid_turn or year.finished_early:
            return None
        week, choosing = year.turns[-1], self.controller.prompt.step == "choose"
        passages: list[CardPassage] = []
        if choosing:
            options = options_of(table, week.face)
            for place, option in options.items():
                passages += [CardPassage("", "or"), self._option(place, option, len(options) > 1)]
            del passages[0]
        elif any(task.kind == "choose" for task in year.agenda):
            passages = [CardPassage("The event is still to be chosen.", state="later")]
        else:
            text = event_text(table, week)
            passages = [CardPassage(text or f"The {week.face}, in your booklet.", stands_in=not text)]
        told = not choosing and all(task.kind not in ("tell", "effect") and not task.granted for task in year.agenda)
        has_words = any(option.text for option in options_of(table, week.face).values())
        heading = f"{week.chapter} · Week {week.number}"
        reading, spent = choosing and has_words, told or year.over
        receded = year.over or (spent and self.is_discussing)
        return CardFace(str(week.face), heading, week.chapter, tuple(passages), reading, spent, week.face, receded)

    def _option(self, place: int, option: Option, pressable: bool) -> CardPassage:
        year = self._table.play
        text = option_text(self._table, option) or f"The {year.turns[-1].face}: choice {place + 1}"
        # Our own cards say what they do.
        effects = () if year.shelf_key in BUNDLED_KEYS else option.effects or ()
        choose = rules.ChooseOption(place) if pressable else None
        does = " ".join(f"{describe(effect)}." for effect in effects)
        return CardPassage(text, command=choose, effects=does, stands_in=not option.text)

    def form(self) -> Form:
        year, step = self._table.play, self.controller.prompt.step
        if year.over:
            return self._after_the_end()
        form = form_for(self.controller, self._site, self._use_site) or super().form()
        if not (year.turns or year.setting_up):
            # The rules screen the Oracle last of all, when the table knows its land.
            ask = partial(self.controller.asked.emit, "screening")
            return form._replace(parts=[*form.parts, Button("Screen the cards (optional)", ask, "quiet", size=15)])
        if not year.turns or step == "choose":
            return form
        steps: list[Part] = [WeekSteps(year)] if year.mid_turn else []
        return form._replace(parts=[*steps, *form.parts], after_notes=[*form.after_notes, *self._changes()])

    def _changes(self) -> list[Part]:
        """The latest of what the app did to the dice and the lists this week."""
        year = self._table.play
        week = year.turns[-1]
        # Once a changed die has fallen, saying what it was changed to would contradict the tracker.
        turns = [each for each in week.happenings if each.kind in ("changed", "corrected")]
        left_at = {each.project: each.value for each in turns}
        fallen = [each for each in turns if year.project(each.project).die != left_at[each.project]]
        standing = [each for each in week.happenings if each not in fallen]
        lines = changes_of(self._table, replace(week, happenings=tuple(standing)))
        changes = [f"{line.label}: {line.text}".rstrip(": ") for line in lines if not line.note and not line.veiled]
        if not year.yet_to_fall and any(project.fell == year.week for project in year.running):
            changes.insert(0, "The dice have fallen.")
        return [Text(change, 14, "muted", wrap=False) for change in changes[-CHANGES_SHOWN:] if year.mid_turn]

    def tracked(self) -> object:
        return self.dice(self._table), self._table.play.running, self._table.players

    def build_tracker(self) -> Sequence[QWidget]:
        table = self._table
        was = {} if self.controller.settings.reduced_motion else self._dice_shown
        self._dice_shown = table.play.dice_after(table.turn)
        rows = [ProjectRow(table, project, was.get(project.id, project.die)) for project in table.play.running]
        for row, project in zip(rows, table.play.running, strict=True):
            row.clicked.connect(partial(self._press_project, project.id, row))
        return rows

    def _press_project(self, project: int, row: QWidget) -> None:
        self.controller.sheet_wanted.emit(partial(ProjectSheet, number=project), row)

    @staticmethod
    def dice(table: YearTable) -> tuple[tuple[str, int], ...]:
        return tuple((project_title(table, project), project.die) for project in table.play.running)

    def trays(self) -> tuple[Tray, ...]:
        year = self._table.play
        if year.setting_up:
            named = tuple(name for _, name in year.resources)
            return Tray("resources", "Resources", "basket-outline", "raised", named), *super().trays()
        return (
            Tray("abundance", "Abundant", "barley", "abundance", year.abundances, "Add an abundance"),
            Tray("scarcity", "Scarce", "bowl-outline", "scarcity", year.scarcities, "Add a scarcity"),
            *super().trays(),
        )

    def press_tray(self, key: str, place: int | None, anchor: QWidget) -> None:
        """While the table chooses its first abundance, a click on a name in the tray picks it."""
        controller, pool = self.controller, POOLS.get(key)
        if key == "people":
            super().press_tray(key, place, anchor)
        elif place is not None:
            name = next(tray for tray in self.trays() if tray.key == key).names[place]
            answer = rules.ChooseAbundance(name)
            if answer in (move.command for move in controller.prompt.moves):
                controller.send(answer)
            else:
                controller.sheet_wanted.emit(partial(ResourceSheet, pool=pool, name=name), anchor)
        elif pool:
            controller.sheet_wanted.emit(partial(NewResourceSheet, pool=pool), anchor)

    def moment(self, before: AnyTable) -> Announcement | None:
        table = self._table
        if table.turn > before.turn and (week := table.play.turns[-1]).face == KING_OF_SPADES:
            words = f"{event_text(table, week)}\n{count_of(week.number, 'week')} have passed."
            return Announcement("The Frost Shepherds", words, SEASONS[week.face.suit])
        return None

    def finished_sites(self, before: AnyTable) -> list[int]:
        was_running = {project.id for project in before.play.running}
        return [
            p.mark for p in self._table.play.projects if p.id in was_running and p.outcome in ("completed", "early")
        ]
