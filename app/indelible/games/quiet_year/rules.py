"""The steps that players take in The Quiet Year."""

from typing import ClassVar

from msgspec.structs import replace

from indelible.cards.effects import Action, Effect, Pool
from indelible.cards.oracle import KING_OF_SPADES, Face
from indelible.games.core.protocol import GAME_OVER, Draft, Step, StepTaken
from indelible.games.core.table import AnyTable
from indelible.games.core.turns import CardReplaced, ChapterBegan, PlayBegan, TakeBack, dry_unnamed
from indelible.games.quiet_year import events
from indelible.games.quiet_year.state import (
    FOR_DISCOVERY,
    MAX_DIE,
    Opening,
    Project,
    Task,
    Year,
    due,
    narrator_of,
    options_of,
    spare_marks,
    yet_to_draw,
    yet_to_name,
)
from indelible.games.quiet_year.week import as_tasks, begin_week, carry_on, done, end_project, resolve
from indelible.refusal import Refusal, require
from indelible.world.marks import Mark
from indelible.world.words import one_line

LONGEST_PROJECT = 6


class _YearStep(Step, frozen=True):
    # The steps at which it is due; none for a correction, which can come at any time in play.
    when: ClassVar[tuple[str, ...]] = ()

    def check(self, table: AnyTable) -> None:
        events.require_year(table)
        if self.when:
            require(due(table) in self.when, GAME_OVER if table.play.over else "That is not the next step.")
        else:
            require(not table.play.setting_up, "Finish setting the table first.")

    def take(self, draft: Draft[Year]) -> None:
        self.act(draft)
        carry_on(draft)

    def act(self, draft: Draft[Year]) -> None:
        raise NotImplementedError


def _effect(year: Year) -> Effect:
    effect = year.agenda[0].effect
    assert effect is not None
    return effect


def _running(year: Year, number: int) -> Project:
    project = year.project(number)
    require(project.ended is None, "That project has already ended.")
    return project


def _resource_name(typed: str) -> str:
    require(one_line(typed), "Give the resource a name.")
    return one_line(typed)


class FinishDetail(_YearStep, frozen=True):
    called, when, moves_on = "the last detail’s turn", ("detail",), False

    def act(self, draft: Draft[Year]) -> None:
        player = yet_to_draw(draft.table)[0].id
        dry_unnamed(draft, player)
        draft.do(events.DetailDrawn(player))


class NameResource(_YearStep, frozen=True):
    name: str
    called, when = "the resource", ("name-resource",)

    def act(self, draft: Draft[Year]) -> None:
        name = _resource_name(self.name)
        taken = (other.casefold() for _, other in draft.play.resources)
        require(name.casefold() not in taken, f"Someone has already named {name}. Name another.")
        draft.do(events.ResourceNamed(yet_to_name(draft.table)[0].id, name))


class ChooseAbundance(_YearStep, frozen=True):
    name: str
    called, when = "the choice of abundance", ("abundance",)

    def act(self, draft: Draft[Year]) -> None:
        require(self.name in dict(draft.play.resources).values(), "Choose one of the resources that were named.")
        draft.do(events.AbundanceAgreed(self.name), PlayBegan(), ChapterBegan(draft.play.deck[0].season))


class BeginSeason(_YearStep, frozen=True):
    called, when = "the new season", ("season",)

    def act(self, draft: Draft[Year]) -> None:
        draft.do(ChapterBegan(draft.play.deck[0].season))


class DrawCard(_YearStep, frozen=True):
    # Given only when the table draws real cards.
    face: Face | None = None
    called, when = "the draw", ("draw",)

    def act(self, draft: Draft[Year]) -> None:
        year = draft.play
        require(year.by_hand or not self.face, "The app holds the cards in this game.")
        require(self.face or (year.deck and not year.by_hand), "Draw from your own deck, and say what came up.")
        begin_week(draft, draft.table.active.id, self.face or year.deck[0])


class ChooseOption(_YearStep, frozen=True):
    option: int
    # Picked by the table, for a card whose effects the Oracle does not know.
    effects: tuple[Effect, ...] | None = None
    called, when = "the choice", ("choose",)

    def act(self, draft: Draft[Year]) -> None:
        option = options_of(draft.table, draft.play.turns[-1].face).get(self.option)
        if option is None:
            raise Refusal("The card has no such choice.")
        effects = option.effects if self.effects is None else self.effects
        if effects is None:
            raise Refusal("Pick what this choice does first.")
        draft.do(events.OptionChosen(self.option))
        done(draft, *as_tasks(effects))


class PickProject(_YearStep, frozen=True):
    """The project that an effect acts on or, when all but one fail, the one that is spared."""

    project: int
    # For a take-over: what it becomes.
    name: str = ""
    called, when = "the choice of project", ("finish", "fail", "dice", "take-over")

    def act(self, draft: Draft[Year]) -> None:
        year, effect = draft.play, _effect(draft.play)
        project = _running(year, self.project)
        if effect.kind == "take-over":
            draft.do(events.ProjectTakenOver(project.id, draft.table.active.id, one_line(self.name)))
        spared = effect.which == "all-but-one"
        resolve(draft, effect, [other for other in year.running if (other is project) != spared])


class FailProjects(_YearStep, frozen=True):
    """Any that the player chooses, which may be none."""

    projects: tuple[int, ...]
    called, when = "the choice of projects", ("fail",)

    def act(self, draft: Draft[Year]) -> None:
        require(_effect(draft.play).which == "any", "Choose one project.")
        if self.projects:
            resolve(draft, _effect(draft.play), [_running(draft.play, number) for number in sorted(set(self.projects))])
        else:
            done(draft)


class PickResource(_YearStep, frozen=True):
    name: str
    called, when = "the resource", ("resource",)

    def act(self, draft: Draft[Year]) -> None:
        effect, name = _effect(draft.play), _resource_name(self.name)
        _require_change(draft.play, effect.pool, name, effect.remove)
        resolve(draft, effect, resource=name)


def _require_change(year: Year, pool: Pool, name: str, remove: bool) -> None:
    listed = "abundant" if pool == "abundance" else "scarce"
    require(year.holds(pool, name) == remove, f"{name} is {'not' if remove else 'already'} {listed}.")


class GoOn(_YearStep, frozen=True):
    """Moves past a step that is only talk, or a discard of real cards."""

    called, when = "the last step", ("tell", "narrate", "discuss", "discard")

    def act(self, draft: Draft[Year]) -> None:
        task = draft.play.agenda[0]
        if task.effect:
            resolve(draft, task.effect)
            return
        if task.kind == "discuss":
            draft.do(events.ActionTaken("discuss"))
        elif task.kind == "narrate":
            named = draft.play.project(task.project).narrator
            if (narrator := narrator_of(draft.table, named).id) != named:
                draft.do(events.NarratorChanged(task.project, narrator))
        done(draft)


class ChooseAction(_YearStep, frozen=True):
    action: Action
    # Someone who has already begun to draw may still say what the drawing is for.
    called, when, moves_on = "the choice of action", ("action",), False

    def act(self, draft: Draft[Year]) -> None:
        done(draft, Task(self.action, granted=draft.play.agenda[0].granted))


class OpenWith(_YearStep, frozen=True):
    opening: Opening
    called, when, moves_on = "the opening", ("discuss",), False

    def act(self, draft: Draft[Year]) -> None:
        done(draft, replace(draft.play.agenda[0], opening=self.opening))


class Discover(_YearStep, frozen=True):
    mark: int
    called, when = "the discovery", ("discover",)

    def act(self, draft: Draft[Year]) -> None:
        require(self.mark in (mark.id for mark in spare_marks(draft.table)), "Draw the discovery and name it first.")
        draft.do(events.ActionTaken("discover", self.mark))
        done(draft)


def least_weeks(year: Year) -> int:
    effect = year.agenda[0].effect
    return max(1, effect.weeks) if effect else 1


class StartProject(_YearStep, frozen=True):
    mark: int
    weeks: int
    # Empty to go by the name of the site.
    name: str = ""
    called, when = "the new project", ("project", "start")

    def act(self, draft: Draft[Year]) -> None:
        least, task = least_weeks(draft.play), draft.play.agenda[0]
        require(least <= self.weeks <= LONGEST_PROJECT, f"Agree on {least} to {LONGEST_PROJECT} weeks.")
        site, name = draft.table.world.mark(self.mark), one_line(self.name)
        require(name or site.name or site.fog, "Give the project a name.")
        draft.do(events.ProjectStarted(draft.table.active.id, site.id, self.weeks, "" if name == site.name else name))
        if task.effect:
            resolve(draft, task.effect)
        else:
            draft.do(events.ActionTaken("project"))
            done(draft)


class CorrectDie(_YearStep, frozen=True):
    project: int
    value: int
    called, moves_on = "the corrected die", False

    def act(self, draft: Draft[Year]) -> None:
        project = _running(draft.play, self.project)
        require(0 <= self.value <= MAX_DIE, f"A die shows 0 to {MAX_DIE} weeks.")
        require(self.value or not draft.play.over, "The year is over, and unfinished projects stay unfinished.")
        draft.do(events.DieSet(project.id, self.value, corrected=True))
        if self.value == 0:
            draft.do(events.Planned((end_project(draft, project, "completed"), *draft.play.agenda)))


class RenameProject(_YearStep, frozen=True):
    project: int
    name: str
    called, moves_on = "the project’s new name", False

    def act(self, draft: Draft[Year]) -> None:
        require(one_line(self.name), "Give the project a name.")
        draft.do(events.ProjectRenamed(self.project, one_line(self.name)))


class ChangeResource(_YearStep, frozen=True):
    """Whenever the fiction changes what is abundant or scarce."""

    pool: Pool
    name: str
    remove: bool = False
    called, moves_on = "the change of resources", False

    def act(self, draft: Draft[Year]) -> None:
        name = _resource_name(self.name)
        _require_change(draft.play, self.pool, name, self.remove)
        draft.do(events.ResourceChanged(self.pool, name, self.remove))


def after_mark(draft: Draft[Year], mark: Mark) -> None:
    """A discovery is its Mark, so naming it takes the action."""
    if mark.role == FOR_DISCOVERY:
        Discover(mark.id).decide(draft)


def replace_card(draft: Draft[Year]) -> None:
    """The card becomes the weather. Its week is wound back to the draw, which undoes whatever the card did."""
    require(draft.play.turns, "No card has been drawn yet.")
    week = draft.play.turns[-1]
    require(week.face != KING_OF_SPADES, "The king of spades is never replaced.")
    require(not draft.play.over, GAME_OVER)
    require(draft.play.mid_turn, "No card is in hand. Take back the end of its week first.")
    require(options_of(draft.table, week.face), "This card is already the weather.")
    while draft.play.week == week.number:
        draft.do(TakeBack())
    draft.do(CardReplaced(str(week.face)), StepTaken(DrawCard.called))
    begin_week(draft, week.player, week.face)
