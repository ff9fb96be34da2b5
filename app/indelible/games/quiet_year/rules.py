"""The steps that players take in The Quiet Year: setting the table, answering effects, and corrections.

The steps of an ordinary week are in week.py, and can be imported from here too.
"""

from typing import Literal

from indelible.cards.effects import Effect, EffectKind, Pool
from indelible.cards.oracle import KING_OF_SPADES
from indelible.games.core.players import NoteDropped
from indelible.games.core.protocol import GAME_OVER, Draft, StepTaken
from indelible.games.core.table import AnyTable
from indelible.games.core.turns import CardReplaced, ChapterBegan, PlayBegan, TakeBack, dry_unnamed
from indelible.games.quiet_year import events
from indelible.games.quiet_year.agenda import as_tasks, do_first, done, end_project
from indelible.games.quiet_year.effects import has_object, resolve
from indelible.games.quiet_year.state import MAX_DIE, Project, Year, by_the_book, options_of, yet_to_draw, yet_to_name
from indelible.games.quiet_year.week import (
    LONGEST_PROJECT,
    BeginSeason,
    ChooseAction,
    ChooseOption,
    Discover,
    DrawCard,
    GoOn,
    OpenWith,
    StartProject,
    YearStep,
    begin_week,
    least_weeks,
)
from indelible.refusal import require
from indelible.world.words import visible_name

__all__ = [
    "LONGEST_PROJECT", "BeginSeason", "ChangeResource", "ChooseAbundance", "ChooseAction", "ChooseOption", "CorrectDie",
    "Discover", "DoEffect", "DrawCard", "EndProject", "FailProjects", "FinishDetail", "GoOn", "NameResource",
    "OpenWith", "PickProject", "PickResource", "RenameProject", "RenameResource", "StartProject", "least_weeks",
    "replace_card",
]  # fmt: skip

_STAYS_UNFINISHED = "The year is over, and unfinished projects stay unfinished."


def _effect(year: Year) -> Effect:
    effect = year.agenda[0].effect
    assert effect is not None
    return effect


def _running(year: Year, number: int) -> Project:
    project = year.project(number)
    require(project.ended is None, "That project has already ended.")
    return project


def _resource_name(typed: str) -> str:
    require(visible_name(typed), "Give the resource a name.")
    return visible_name(typed)


class FinishDetail(YearStep, frozen=True):
    called, when, moves_on = "the last detail’s turn", ("detail",), False

    def act(self, draft: Draft[Year]) -> None:
        player = yet_to_draw(draft.table)[0].id
        dry_unnamed(draft, player)
        draft.do(events.DetailDrawn(player))


class NameResource(YearStep, frozen=True):
    name: str
    called, when = "the resource", ("name-resource",)

    def act(self, draft: Draft[Year]) -> None:
        name = _resource_name(self.name)
        taken = (other.casefold() for _, other in draft.play.resources)
        require(name.casefold() not in taken, f"Someone has already named {name}. Name another.")
        draft.do(events.ResourceNamed(yet_to_name(draft.table)[0].id, name))


class ChooseAbundance(YearStep, frozen=True):
    name: str
    called, when = "the choice of abundance", ("abundance",)

    def act(self, draft: Draft[Year]) -> None:
        require(self.name in dict(draft.play.resources).values(), "Choose one of the resources that were named.")
        draft.do(events.AbundanceAgreed(self.name), PlayBegan(), ChapterBegan(draft.play.deck[0].season))


class PickProject(YearStep, frozen=True):
    """The project that an effect acts on or, when all but one fail, the one that is spared."""

    project: int
    # For a take-over: what it becomes.
    name: str = ""
    called, when = "the choice of project", ("finish", "fail", "dice", "take-over")

    def act(self, draft: Draft[Year]) -> None:
        year, effect = draft.play, _effect(draft.play)
        project = _running(year, self.project)
        if effect.kind == "take-over":
            draft.do(events.ProjectTakenOver(project.id, draft.table.active.id, visible_name(self.name)))
        spared = effect.which == "all-but-one"
        resolve(draft, effect, [other for other in year.running if (other is project) != spared])


class FailProjects(YearStep, frozen=True):
    """Any that the player chooses, which may be none."""

    projects: tuple[int, ...]
    called, when = "the choice of projects", ("fail",)

    def act(self, draft: Draft[Year]) -> None:
        require(_effect(draft.play).which == "any", "Choose one project.")
        if self.projects:
            resolve(draft, _effect(draft.play), [_running(draft.play, number) for number in sorted(set(self.projects))])
        else:
            done(draft)


class PickResource(YearStep, frozen=True):
    name: str
    called, when = "the resource", ("resource",)

    def act(self, draft: Draft[Year]) -> None:
        effect, name = _effect(draft.play), _resource_name(self.name)
        _require_change(draft.play, effect.pool, name, effect.remove)
        resolve(draft, effect, resource=name)


def _require_change(year: Year, pool: Pool, name: str, remove: bool) -> None:
    listed = "abundant" if pool == "abundance" else "scarce"
    require(year.holds(pool, name) == remove, f"{name} is {'not' if remove else 'already'} {listed}.")


class DoEffect(YearStep, frozen=True):
    """The table reads an instruction from its booklet, and does it."""

    effect: Effect
    called, when = "the card’s effect", ("tell",)

    def act(self, draft: Draft[Year]) -> None:
        require(by_the_book(draft.table), "The app has already done what this card says.")
        possible = has_object(draft.play, self.effect)
        require(
            possible or self.effect.kind != "discard", "The king of spades is never discarded, so the next card stays."
        )
        require(possible, "There is nothing for that to act on.")
        # Ending the week ends the telling too. After any other effect, the table may have more to do.
        (done if self.effect.kind == "end-week" else do_first)(draft, *as_tasks([self.effect]))


def _as_the_cards_doing(draft: Draft[Year], kind: EffectKind) -> bool:
    """While the table is reading from its booklet, what it does to the dice and the lists is the event's effect."""
    if reading := by_the_book(draft.table):
        draft.do(events.EffectTold(kind))
    return reading


class CorrectDie(YearStep, frozen=True):
    project: int
    value: int
    called, moves_on = "the turn of the die", False

    def act(self, draft: Draft[Year]) -> None:
        project = _running(draft.play, self.project)
        require(0 <= self.value <= MAX_DIE, f"A die shows 0 to {MAX_DIE} weeks.")
        require(self.value or not draft.play.over, _STAYS_UNFINISHED)
        by_card = _as_the_cards_doing(draft, "dice")
        draft.do(events.DieSet(project.id, self.value, corrected=not by_card))
        if self.value == 0:
            do_first(draft, *end_project(draft, project, "early" if by_card else "completed"))


class EndProject(YearStep, frozen=True):
    """Whenever the fiction, or a card in the booklet, ends a project before its time."""

    project: int
    outcome: Literal["early", "failed", "abandoned"] = "abandoned"
    called, moves_on = "the end of the project", False

    def act(self, draft: Draft[Year]) -> None:
        project = _running(draft.play, self.project)
        require(not draft.play.over, _STAYS_UNFINISHED)
        if self.outcome != "abandoned":
            _as_the_cards_doing(draft, "finish" if self.outcome == "early" else "fail")
        do_first(draft, *end_project(draft, project, self.outcome))


class RenameProject(YearStep, frozen=True):
    project: int
    name: str
    called, moves_on = "the project’s new name", False

    def act(self, draft: Draft[Year]) -> None:
        require(visible_name(self.name), "Give the project a name.")
        draft.do(events.ProjectRenamed(self.project, visible_name(self.name)))


class ChangeResource(YearStep, frozen=True):
    """Whenever the fiction changes what is abundant or scarce."""

    pool: Pool
    name: str
    remove: bool = False
    called, moves_on = "the change of resources", False

    def act(self, draft: Draft[Year]) -> None:
        name = _resource_name(self.name)
        _require_change(draft.play, self.pool, name, self.remove)
        _as_the_cards_doing(draft, "resource")
        draft.do(events.ResourceChanged(self.pool, name, self.remove))


class RenameResource(YearStep, frozen=True):
    """Mends a mistyped resource, in set-up too."""

    old: str
    new: str
    called, moves_on = "the resource’s new name", False

    def check(self, table: AnyTable) -> None:
        events.require_year(table)

    def act(self, draft: Draft[Year]) -> None:
        year, new = draft.play, _resource_name(self.new)
        listed = [name for _, name in year.resources] if year.setting_up else [*year.abundances, *year.scarcities]
        others = {name.casefold() for name in listed} - {self.old.casefold()}
        require(len(others) < len(listed), f"{self.old} is not among the resources.")
        require(new.casefold() not in others, f"{new} is already among the resources.")
        draft.do(events.ResourceRenamed(self.old, new))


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
    # What was said of the card's event would never show again.
    said = (key for key in draft.table.note_keys(week.number, "event") if key in draft.table.notes)
    draft.do(*map(NoteDropped, said), CardReplaced(str(week.face)), StepTaken(DrawCard.called))
    begin_week(draft, week.player, week.face)
